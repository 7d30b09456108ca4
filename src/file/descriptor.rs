//! Paths such as `/dev/fd/3`, which name a file that somebody holds open.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{folder_of, write_buffered};
use crate::error::Result;

/// Whether a path names an open file descriptor. Whoever holds it would not see a file renamed into its place.
pub(super) fn is_descriptor(path: &Path) -> bool {
    let is_table =
        |folder: PathBuf| folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev/fd"));
    cfg!(unix) && fs::canonicalize(folder_of(path)).is_ok_and(is_table)
}

/// Writes to a regular file where its holder would: at the end if it is open for appending, and otherwise in place of
/// all that lies past the descriptor's position.
pub(super) fn write<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let (mut file, appends) = open(path)?;
    let value = write_buffered(&file, write)?;
    if !appends {
        let end = file.stream_position()?;
        file.set_len(end)?;
    }
    Ok(value)
}

/// Linux opens the file anew, and tells the descriptor's state in `fdinfo`. Other systems share that state.
fn open(path: &Path) -> io::Result<(File, bool)> {
    let table = fs::canonicalize(folder_of(path))?;
    let number = path.file_name().unwrap_or_default();
    let state = fs::read_to_string(table.with_file_name("fdinfo").join(number)).unwrap_or_default();
    let field =
        |name, radix| state.lines().find_map(|line| u64::from_str_radix(line.strip_prefix(name)?.trim(), radix).ok());
    let appends = field("flags:", 8).is_some_and(is_appending);
    // Through the descriptor itself, so that what is written to it next follows.
    #[cfg(unix)]
    if number == "1" && fs::canonicalize("/dev/fd").is_ok_and(|own| own == table) {
        return Ok((std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?.into(), appends));
    }
    let mut file = OpenOptions::new().write(true).append(appends).open(path)?;
    if let Some(position) = field("pos:", 10) {
        file.seek(SeekFrom::Start(position))?;
    }
    Ok((file, appends))
}

#[cfg(target_os = "linux")]
fn is_appending(flags: u64) -> bool {
    flags & u64::from(rustix::fs::OFlags::APPEND.bits()) != 0
}

#[cfg(not(target_os = "linux"))]
fn is_appending(_flags: u64) -> bool {
    false
}
