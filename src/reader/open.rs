//! Readers over files.

use std::fs::File;
use std::path::Path;

use super::Reader;
use crate::error::{Result, ensure};
use crate::format::Source;
use crate::format::store::file::SharedFile;
use crate::limits::Limits;

impl Reader<'static> {
    fn over_file(
        path: &Path,
        limits: &Limits,
        source: impl FnOnce(File, u64) -> Result<Source<'static>>,
    ) -> Result<Self> {
        let open = || {
            let file = File::open(path)?;
            let metadata = file.metadata()?;
            ensure!(metadata.is_file(), Io, "this is not a regular file; read it into memory and use Reader::new");
            Self::over(source(file, metadata.len())?, limits)
        };
        open().map_err(|error| error.within(path.display()))
    }

    /// Opens a file. Of `.irp` it reads only the directory, and bitcode it reads into memory.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, &Limits::default())
    }

    /// As [`open`](Self::open), with limits on all that the reader will decode.
    pub fn open_with(path: impl AsRef<Path>, limits: &Limits) -> Result<Self> {
        Self::over_file(path.as_ref(), limits, |file, len| Ok(Source::File(SharedFile::new(file, len))))
    }

    /// Maps a file into memory, which saves a copy of each page that is read.
    ///
    /// # Safety
    ///
    /// The file must not be changed or cut short while the reader lives. [`Module::save`](crate::Module::save) does
    /// neither: it puts a new file in its place.
    #[cfg(feature = "mmap")]
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<Self> {
        // SAFETY: the contract is the same.
        unsafe { Self::map_with(path, &Limits::default()) }
    }

    /// As [`map`](Self::map), with limits on all that the reader will decode.
    ///
    /// # Safety
    ///
    /// As for [`map`](Self::map).
    #[cfg(feature = "mmap")]
    pub unsafe fn map_with(path: impl AsRef<Path>, limits: &Limits) -> Result<Self> {
        // SAFETY: the caller vouches that the file stays as it is, so the mapping is an ordinary byte slice.
        Self::over_file(path.as_ref(), limits, |file, _| Ok(Source::Map(unsafe { memmap2::Mmap::map(&file) }?)))
    }
}
