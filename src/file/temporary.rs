//! The file that takes the new bytes until they are whole.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

use tempfile::{Builder, TempPath};

use super::folder_of;

pub(super) struct Temporary {
    pub(super) file: File,
    /// A file without a name goes with its process, whatever ends that.
    name: Option<TempPath>,
}

impl Temporary {
    /// A new file in `folder`. If it `is_private`, nobody else may open it.
    pub(super) fn new(folder: &Path, is_private: bool) -> io::Result<Self> {
        let mut options = OpenOptions::new();
        options.write(true);
        if is_private {
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        #[cfg(target_os = "linux")]
        if let Some(file) = nameless::create(folder, options.clone()) {
            return Ok(Self { file, name: None });
        }
        let (file, name) = names().make_in(folder, |path| options.create_new(true).open(path))?.into_parts();
        Ok(Self { file, name: Some(name) })
    }

    /// Puts the file in the place of whatever is at `path`, in one step.
    pub(super) fn persist(self, path: &Path) -> io::Result<()> {
        let name = match self.name {
            Some(name) => name,
            // A link cannot replace a file, as a rename can.
            None => names().make_in(folder_of(path), |name| nameless::link(&self.file, name))?.into_temp_path(),
        };
        name.persist(path).map_err(|refusal| refusal.error)
    }
}

fn names() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(".irpack-").suffix(".tmp");
    builder
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::OpenOptionsExt;
    use std::path::PathBuf;

    use rustix::fs::{AtFlags, CWD, OFlags, linkat};

    use super::{File, OpenOptions, Path, io};

    /// None if the file system cannot do this, or there is no `/proc` to link the file from.
    pub(super) fn create(folder: &Path, mut options: OpenOptions) -> Option<File> {
        let file = options.custom_flags(OFlags::TMPFILE.bits().cast_signed()).open(folder).ok()?;
        path_of(&file).exists().then_some(file)
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, path_of(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn path_of(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::{File, Path, io};

    pub(super) fn link(_file: &File, _name: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
