//! Reading files, and writing them so that a failure leaves the old one whole.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, bail, error};
use crate::{Limits, Module};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

impl Module {
    /// Writes the module to a file in the `.irp` format, all at once or not at all; see [`write_atomically`].
    ///
    /// # Errors
    /// As [`to_bytes`](Self::to_bytes), or if the file cannot be written. An old file is then as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let bytes = self.to_bytes().map_err(|error| error.within(path.display()))?;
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
/// error, a panic, a full disk or a kill leaves the old file whole, and `write` may read the old file. Only a kill
/// leaves the temporary file, `.irpack-*.tmp`, behind.
///
/// - An existing file keeps its permissions and, as far as the caller may set them, its owner and group. Other hard
///   links to it keep the old bytes. A new file gets the permissions that the umask allows.
/// - A symbolic link stays, and the file that it names is replaced or created.
/// - A device or a pipe, such as `/dev/null` or `/dev/stdout`, is written to directly.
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
        Destination::File { path, old } => replace(&path, old.as_ref(), write),
    });
    outcome.map_err(|error| error.within(path.display()))
}

/// What a path leads to.
enum Destination {
    /// Something that a rename would destroy, or not reach.
    Stream,
    /// A regular file or nothing yet, with links followed.
    File { path: PathBuf, old: Option<Metadata> },
}

impl Destination {
    fn of(path: &Path) -> Result<Self> {
        let old = match fs::metadata(path) {
            Ok(old) if old.is_dir() => return Err(io::Error::from(io::ErrorKind::IsADirectory).into()),
            Ok(old) if !old.is_file() => return Ok(Self::Stream),
            Ok(old) => Some(old),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error.into()),
        };
        let mut path = path.to_owned();
        for _ in 0..=MAX_LINKS {
            if is_descriptor(&path) {
                return Ok(Self::Stream);
            }
            if !path.is_symlink() {
                return Ok(Self::File { path, old });
            }
            path = folder_of(&path).join(fs::read_link(&path)?);
        }
        bail!(Io, "there are too many levels of symbolic links")
    }
}

/// Whether a path names an open file descriptor. Whoever holds it would not see a file renamed into its place.
fn is_descriptor(path: &Path) -> bool {
    let is_table =
        |folder: PathBuf| folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev/fd"));
    cfg!(unix) && fs::canonicalize(folder_of(path)).is_ok_and(is_table)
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

fn replace<T>(path: &Path, old: Option<&Metadata>, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut options = OpenOptions::new();
    options.write(true);
    if old.is_some() {
        // A rename asks only the folder, so it would replace a file that is read-only.
        options.open(path)?;
        // Nobody else may open the new bytes before they have the old file's permissions.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options.create_new(true);
    let folder = folder_of(path);
    let temporary = tempfile::Builder::new()
        .prefix(".irpack-")
        .suffix(".tmp")
        .make_in(folder, |path| options.open(path))
        .map_err(|cause| failed(format_args!("cannot create a file in {}", folder.display()), cause))?;
    let value = write_buffered(temporary.as_file(), write)?;
    if let Some(old) = old {
        inherit_access(temporary.as_file(), old)?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(path).map_err(|refusal| refusal.error)?;
    sync_folder(folder).map_err(|cause| failed("the file is written, but its folder could not be synced", cause))?;
    Ok(value)
}

fn failed(what: impl std::fmt::Display, cause: io::Error) -> Error {
    error!(Io, "{what}: {cause}").with_source(cause)
}

#[cfg(unix)]
fn inherit_access(file: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    let new = file.metadata()?;
    let mut mode = old.mode() & 0o7777;
    if new.uid() != old.uid() && fchown(file, Some(old.uid()), None).is_err() {
        mode &= !0o4000;
    }
    if new.gid() != old.gid() && fchown(file, None, Some(old.gid())).is_err() {
        // The caller's own group gets what everyone had, and not what the old group had.
        mode = (mode & !0o2070) | ((mode & 0o007) << 3);
    }
    // File systems with one fixed mode refuse the call.
    if mode == new.mode() & 0o7777 { Ok(()) } else { file.set_permissions(fs::Permissions::from_mode(mode)) }
}

#[cfg(not(unix))]
fn inherit_access(file: &File, old: &Metadata) -> io::Result<()> {
    file.set_permissions(old.permissions())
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
