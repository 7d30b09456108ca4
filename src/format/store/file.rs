//! Reading a file at any offset, from any number of threads.

use std::fs::File;
use std::io;

use crate::error::{Error, Result, error};

#[derive(Debug)]
pub(crate) struct SharedFile {
    #[cfg(unix)]
    file: File,
    #[cfg(not(unix))]
    file: std::sync::Mutex<File>,
    len: u64,
}

impl SharedFile {
    pub(crate) fn new(file: File, len: u64) -> Self {
        #[cfg(not(unix))]
        let file = std::sync::Mutex::new(file);
        Self { file, len }
    }

    pub(crate) fn len(&self) -> u64 {
        self.len
    }

    #[cfg(unix)]
    fn fill(&self, bytes: &mut [u8], offset: u64) -> io::Result<()> {
        std::os::unix::fs::FileExt::read_exact_at(&self.file, bytes, offset)
    }

    #[cfg(not(unix))]
    fn fill(&self, bytes: &mut [u8], offset: u64) -> io::Result<()> {
        use std::io::{Read, Seek};
        let mut file = self.file.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        file.seek(io::SeekFrom::Start(offset))?;
        file.read_exact(bytes)
    }

    pub(crate) fn read(&self, offset: u64, len: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; len];
        self.fill(&mut bytes, offset).map_err(|cause| match cause.kind() {
            io::ErrorKind::UnexpectedEof => error!(Truncated, "the file has become shorter since it was opened"),
            _ => Error::from(cause),
        })?;
        Ok(bytes)
    }
}
