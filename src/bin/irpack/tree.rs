//! Finding the files with modules in a folder.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use irpack::{BitcodeFile, ContainerKind, ErrorKind};

use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::input::is_standard_stream;
use crate::output::Format;
use crate::text::{counted, path_label};

/// The files of a folder and of those within it that hold modules, by path. Links to folders are not followed.
pub fn files_with_modules(folder: &Path, console: &Console) -> Outcome<Vec<PathBuf>> {
    let (mut pending, mut files, mut others) = (vec![folder.to_owned()], Vec::new(), 0);
    while let Some(folder) = pending.pop() {
        let failure = |error| Failure::at(path_label(&folder), error);
        for entry in folder.read_dir().map_err(failure)? {
            let entry = entry.map_err(failure)?;
            let path = entry.path();
            if entry.file_type().map_err(failure)?.is_dir() {
                pending.push(path);
            } else if path.is_file() && holds_modules(&path).map_err(|error| Failure::at(path_label(&path), error))? {
                files.push(path);
            } else {
                others += 1;
            }
        }
    }
    if others > 0 {
        console.note(format_args!("{}: passed over {} without modules", path_label(folder), counted(others, "file")));
    }
    files.sort();
    Ok(files)
}

/// A file that is named as a module counts even if it is damaged, so that it gets its error.
fn holds_modules(path: &Path) -> io::Result<bool> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    (&file).take(4096).read_to_end(&mut bytes)?;
    Ok(match (Format::of(path), ContainerKind::of(&bytes)) {
        (Some(Format::Json), _) => bytes.windows(8).any(|word| word == b"\"irpack\""),
        (Some(_), _) | (_, Some(ContainerKind::Bitcode)) => true,
        (None, None) => irpack::is_irp(&bytes) || irpack::pack::is_pack(&bytes),
        (None, Some(_)) => {
            file.read_to_end(&mut bytes)?;
            !BitcodeFile::parse(&bytes).is_err_and(|error| error.kind() == ErrorKind::NoBitcode)
        }
    })
}

/// The paths, with the files of each folder in its place.
pub fn with_folders_opened(paths: &[PathBuf], console: &Console) -> Outcome<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        match (!is_standard_stream(path) && path.is_dir()).then(|| files_with_modules(path, console)).transpose()? {
            Some(found) if found.is_empty() => {
                return Err(Failure::at(path_label(path), "the folder holds no modules"));
            }
            Some(found) => files.extend(found),
            None => files.push(path.clone()),
        }
    }
    Ok(files)
}
