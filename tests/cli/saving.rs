//! Saving, loading and atomic writes, through the library.

use std::error::Error as _;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use irpack::{ErrorKind, Limits, Module, write_atomically};
use tempfile::TempDir;

use crate::support::sample;

fn write(path: impl AsRef<Path>, bytes: &[u8]) -> irpack::Result<()> {
    write_atomically(path, |out| Ok(out.write_all(bytes)?))
}

/// A folder with one file that holds `old`.
fn folder_with_file() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("module.irp");
    fs::write(&path, "old").unwrap();
    (folder, path)
}

fn assert_alone_with(path: &Path, content: &str) {
    assert_eq!(fs::read_to_string(path).unwrap(), content);
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1, "a temporary file is left");
}

#[test]
fn a_module_is_saved_over_the_file_that_it_came_from() {
    let (_folder, path) = folder_with_file();
    sample().save(&path).unwrap();
    let mut module = Module::load(&path).unwrap();
    assert!(module == sample());
    module.set_source_filename("renamed");
    module.save(&path).unwrap();
    assert_eq!(fs::read(&path).unwrap(), module.to_bytes().unwrap());
    let error = Module::load_with(&path, &Limits::default().with_count(1)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded);
}

#[test]
fn a_failure_to_load_names_the_path() {
    let (folder, foreign) = folder_with_file();
    for (path, kind) in [(foreign, ErrorKind::UnknownFormat), (folder.path().join("missing"), ErrorKind::Io)] {
        let error = Module::load(&path).unwrap_err();
        assert_eq!(error.kind(), kind);
        assert!(error.to_string().starts_with(path.to_str().unwrap()), "{error}");
    }
}

#[test]
fn the_old_file_stays_until_the_new_one_is_whole() {
    let (_folder, path) = folder_with_file();
    let seen = write_atomically(&path, |out| {
        out.write_all(b"new")?;
        out.flush()?;
        Ok(fs::read_to_string(&path)?)
    });
    assert_eq!(seen.unwrap(), "old");
    assert_alone_with(&path, "new");
}

#[test]
fn a_failing_writer_leaves_the_old_file() {
    let (_folder, path) = folder_with_file();
    let error = write_atomically::<()>(&path, |out| {
        out.write_all(&[0; 1 << 20])?;
        Err(io::Error::from(io::ErrorKind::StorageFull).into())
    })
    .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
    assert!(error.to_string().starts_with(path.to_str().unwrap()), "{error}");
    assert_eq!(error.source().unwrap().downcast_ref::<io::Error>().unwrap().kind(), io::ErrorKind::StorageFull);
    assert_alone_with(&path, "old");
}

#[test]
fn a_panicking_writer_leaves_the_old_file() {
    let (_folder, path) = folder_with_file();
    assert!(std::panic::catch_unwind(|| write_atomically::<()>(&path, |_| panic!("on purpose"))).is_err());
    assert_alone_with(&path, "old");
}

#[test]
fn a_folder_or_a_missing_folder_is_an_error_that_names_the_path() {
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path().to_owned(), folder.path().join("missing/module.irp")] {
        let error = write(&path, b"new").unwrap_err().to_string();
        assert!(error.starts_with(path.to_str().unwrap()), "{error}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_read_only_file_is_replaced_only_by_who_may_write_to_it() {
    let (_folder, path) = folder_with_file();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let is_superuser = fs::OpenOptions::new().write(true).open(&path).is_ok();
    assert_eq!(write(&path, b"new").is_ok(), is_superuser);
    assert_alone_with(&path, if is_superuser { "new" } else { "old" });
    assert!(fs::metadata(&path).unwrap().permissions().readonly());
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt, symlink};

    use super::*;

    fn mode(path: &Path) -> u32 {
        fs::metadata(path).unwrap().mode() & 0o7777
    }

    #[test]
    fn an_existing_file_keeps_its_permissions() {
        let (_folder, path) = folder_with_file();
        for wanted in [0o600, 0o640, 0o666, 0o755] {
            fs::set_permissions(&path, fs::Permissions::from_mode(wanted)).unwrap();
            write(&path, b"new").unwrap();
            assert_eq!(mode(&path), wanted);
        }
    }

    #[test]
    fn a_new_file_gets_the_permissions_of_any_other() {
        let (folder, plain) = folder_with_file();
        let path = folder.path().join("n".repeat(255));
        write(&path, b"new").unwrap();
        assert_eq!(mode(&path), mode(&plain));
    }

    #[test]
    fn links_are_written_through_even_if_they_dangle() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        fs::create_dir(at("store")).unwrap();
        symlink("store/inner", at("outer")).unwrap();
        symlink("../module.irp", at("store/inner")).unwrap();
        for content in ["created", "replaced"] {
            write(at("outer"), content.as_bytes()).unwrap();
            assert_eq!(fs::read_to_string(at("module.irp")).unwrap(), content);
            assert!(at("outer").is_symlink() && at("store/inner").is_symlink());
        }
    }

    #[test]
    fn a_cycle_of_links_is_an_error() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("cycle");
        symlink("cycle", &path).unwrap();
        assert_eq!(write(&path, b"new").unwrap_err().kind(), ErrorKind::Io);
        assert!(path.is_symlink());
    }

    #[test]
    fn a_pipe_is_written_to_and_stays_a_pipe() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("pipe");
        assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
        let reader = std::thread::spawn({
            let path = path.clone();
            move || fs::read_to_string(path).unwrap()
        });
        write(&path, b"new").unwrap();
        assert!(fs::metadata(&path).unwrap().file_type().is_fifo());
        assert_eq!(reader.join().unwrap(), "new");
    }

    #[test]
    fn an_open_descriptor_is_appended_to() {
        let (_folder, path) = folder_with_file();
        let file = fs::OpenOptions::new().append(true).open(&path).unwrap();
        write(format!("/dev/fd/{}", std::os::fd::AsRawFd::as_raw_fd(&file)), b", new").unwrap();
        assert_alone_with(&path, "old, new");
    }
}
