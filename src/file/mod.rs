//! Reading files, and writing them so that a failure leaves the old one whole.

mod access;
mod descriptor;
mod temporary;

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use self::temporary::Temporary;
use crate::error::{Error, Result, bail, error};
use crate::{Limits, Module, SaveOptions};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

impl Module {
    /// Writes the module to a file in the `.irp` format, all at once or not at all; see [`write_atomically`].
    ///
    /// # Errors
    /// As [`to_bytes`](Self::to_bytes), or if the file cannot be written. An old file is then as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_with(path, &SaveOptions::default())
    }

    /// As [`save`](Self::save), with options.
    pub fn save_with(&self, path: impl AsRef<Path>, options: &SaveOptions) -> Result<()> {
        let path = path.as_ref();
        let bytes = self.to_bytes_with(options).map_err(|error| error.within(path.display()))?;
        write_atomically(path, |out| Ok(out.write_all(&bytes)?))
    }

    /// Reads an `.irp` file, and decodes and checks it in full.
    ///
    /// # Errors
    /// As [`from_bytes`](Self::from_bytes), or if the file cannot be read. The error names the path.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with(path, &Limits::default())
    }

    /// As [`load`](Self::load), under other limits.
    pub fn load_with(path: impl AsRef<Path>, limits: &Limits) -> Result<Self> {
        let path = path.as_ref();
        let bytes = read_irp(path).map_err(Error::from);
        bytes.and_then(|bytes| Self::from_bytes_with(&bytes, limits)).map_err(|error| error.within(path.display()))
    }
}

/// The whole of an `.irp` file. Of anything else, which may be huge or endless, only enough for the error.
fn read_irp(path: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    (&file).take(4096).read_to_end(&mut bytes)?;
    if crate::is_irp(&bytes) {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// Replaces the file at `path` with what `write` writes, all at once or not at all.
///
/// The bytes go through a buffer to a temporary file in the same folder, which is synced and then renamed. So an
/// error, a panic, a full disk or a kill leaves the old file whole, and `write` may read the old file. On Linux the
/// temporary file has no name until it is whole. Elsewhere, and on file systems that lack this, such as NFS, a kill
/// leaves a file `.irpack-*.tmp` behind.
///
/// - An existing file keeps its permissions, on Linux its access control list, and, as far as the caller may set them,
///   its owner, group and extended attributes. Other hard links to it keep the old bytes. A new file gets the
///   permissions that the umask allows.
/// - A symbolic link stays, and the file that it names is replaced or created.
/// - A device or a pipe, such as `/dev/null`, is written to directly.
/// - So is an open descriptor, such as `/dev/stdout` or `/dev/fd/3`. If that is of a regular file, the bytes replace
///   all from the descriptor's position on, or are appended if it was opened for appending.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("note.txt");
/// irpack::write_atomically(&path, |out| Ok(out.write_all(b"whole")?))?;
/// assert_eq!(std::fs::read(&path)?, b"whole");
/// # Ok::<(), irpack::Error>(())
/// ```
///
/// # Errors
/// If `write` fails, or the caller may not write to the file or to its folder. The error names the path.
pub fn write_atomically<T>(path: impl AsRef<Path>, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let path = path.as_ref();
    let outcome = Destination::of(path).and_then(|destination| match destination {
        Destination::Stream => write_buffered(&OpenOptions::new().append(true).open(path)?, write),
        Destination::Descriptor(path) => descriptor::write(&path, write),
        Destination::File { path, exists } => replace(&path, exists, write),
    });
    outcome.map_err(|error| error.within(path.display()))
}

/// Puts a new file in the place of whatever is at `path`, a link too, in one step. It does not wait for the disk.
#[cfg(feature = "pack")]
pub(crate) fn put_new(path: &Path, bytes: &[u8], is_executable: bool) -> io::Result<()> {
    let mut new = Temporary::new(folder_of(path), false)?;
    new.file.write_all(bytes)?;
    #[cfg(unix)]
    if is_executable {
        use std::os::unix::fs::PermissionsExt;
        // Whoever may read it may run it, so that the umask holds.
        let mode = new.file.metadata()?.permissions().mode();
        new.file.set_permissions(fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))?;
    }
    #[cfg(not(unix))]
    let _ = is_executable;
    new.persist(path)
}

/// What a path leads to.
enum Destination {
    /// Something that a rename would destroy.
    Stream,
    /// A regular file that a rename would not reach, by the path of its descriptor.
    Descriptor(PathBuf),
    /// A regular file or nothing yet, with links followed.
    File { path: PathBuf, exists: bool },
}

impl Destination {
    fn of(path: &Path) -> Result<Self> {
        let exists = match fs::metadata(path) {
            Ok(old) if old.is_dir() => return Err(io::Error::from(io::ErrorKind::IsADirectory).into()),
            Ok(old) if !old.is_file() => return Ok(Self::Stream),
            Ok(_) => true,
            Err(error) if error.kind() == io::ErrorKind::NotFound => false,
            Err(error) => return Err(error.into()),
        };
        let mut path = path.to_owned();
        for _ in 0..=MAX_LINKS {
            if descriptor::is_descriptor(&path) {
                return Ok(Self::Descriptor(path));
            }
            if !path.is_symlink() {
                return Ok(Self::File { path, exists });
            }
            path = folder_of(&path).join(fs::read_link(&path)?);
        }
        bail!(Io, "there are too many levels of symbolic links")
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn write_buffered<T>(file: &File, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut out = BufWriter::with_capacity(64 << 10, file);
    let value = write(&mut out)?;
    out.flush()?;
    Ok(value)
}

fn replace<T>(path: &Path, exists: bool, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    // A rename asks only the folder, so it would replace a file that is read-only.
    let old = exists.then(|| OpenOptions::new().write(true).open(path)).transpose()?;
    let folder = folder_of(path);
    // Nobody else may open the new bytes before they have the old file's permissions.
    let temporary = Temporary::new(folder, exists)
        .map_err(|cause| failed(format_args!("cannot create a file in {}", folder.display()), cause))?;
    let value = write_buffered(&temporary.file, write)?;
    if let Some(old) = old {
        access::inherit(&temporary.file, &old).map_err(|cause| failed("cannot keep the file's attributes", cause))?;
    }
    temporary.file.sync_all()?;
    temporary.persist(path)?;
    sync_folder(folder).map_err(|cause| failed("the file is written, but its folder could not be synced", cause))?;
    Ok(value)
}

fn failed(what: impl std::fmt::Display, cause: io::Error) -> Error {
    error!(Io, "{what}: {cause}").with_source(cause)
}

/// Makes a rename last through a power cut, where the system and the folder's permissions allow it.
fn sync_folder(folder: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    if cfg!(not(unix)) {
        return Ok(());
    }
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => Ok(()),
        outcome => outcome,
    }
}
