//! Giving a new file the owner, permissions and extended attributes of the one that it replaces.

use std::fs::File;
use std::io;

#[cfg(not(unix))]
pub(super) fn inherit(file: &File, old: &File) -> io::Result<()> {
    file.set_permissions(old.metadata()?.permissions())
}

#[cfg(unix)]
pub(super) fn inherit(file: &File, old: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    let (new, wanted) = (file.metadata()?, old.metadata()?);
    let mut mode = wanted.mode() & 0o7777;
    if new.uid() != wanted.uid() && fchown(file, Some(wanted.uid()), None).is_err() {
        mode &= !0o4000;
    }
    if new.gid() != wanted.gid() && fchown(file, None, Some(wanted.gid())).is_err() {
        // The caller's own group gets what everyone had, and not what the old group had.
        mode = (mode & !0o2070) | ((mode & 0o007) << 3);
    }
    inherit_attributes(file, old)?;
    // File systems with one fixed mode refuse the call.
    if mode == file.metadata()?.mode() & 0o7777 {
        Ok(())
    } else {
        file.set_permissions(PermissionsExt::from_mode(mode))
    }
}

#[cfg(unix)]
fn inherit_attributes(file: &File, old: &File) -> io::Result<()> {
    use std::ffi::OsStr;

    use xattr::FileExt;
    /// These vouch for the old bytes.
    const OF_THE_CONTENT: [&str; 3] = ["security.capability", "security.evm", "security.ima"];
    let is_access_list = |name: &OsStr| name.as_encoded_bytes().starts_with(b"system.");
    let names = |file: &File| match file.list_xattr() {
        Err(error) if error.kind() == io::ErrorKind::Unsupported => Ok(Vec::new()),
        names => names.map(Vec::from_iter),
    };
    let mut wanted = names(old)?;
    // A folder hands its default list to each new file.
    for name in names(file)?.iter().filter(|name| is_access_list(name) && !wanted.contains(name)) {
        file.remove_xattr(name)?;
    }
    // A list may take away the right to set the others.
    wanted.sort_by_key(|name| is_access_list(name));
    for name in wanted.iter().filter(|name| !OF_THE_CONTENT.iter().any(|stale| name == stale)) {
        match old.get_xattr(name).and_then(|value| value.map_or(Ok(()), |value| file.set_xattr(name, &value))) {
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied && !is_access_list(name) => {}
            outcome => outcome?,
        }
    }
    Ok(())
}
