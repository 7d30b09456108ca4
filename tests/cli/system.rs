//! Pipes, descriptors, signals, file attributes and threads, as Linux has them.

use std::fs::{self, OpenOptions};
use std::io::{Seek, SeekFrom};
use std::os::fd::AsRawFd;
use std::path::Path;
use std::process::Command;

use irpack::ir::TypeId;
use irpack::{Module, Release, write_atomically};

use crate::support::{IRPACK, Ran, Sandbox, sample};

const ACCESS_LIST: &str = "system.posix_acl_access";

fn write(path: impl AsRef<Path>) {
    write_atomically(path, |out| Ok(out.write_all(b"new")?)).unwrap();
}

/// `user::rw- user:1234:rw- group::--- mask::rw- other::---`
fn access_list() -> Vec<u8> {
    let entries = [(1u16, 6u16, u32::MAX), (2, 6, 1234), (4, 0, u32::MAX), (16, 6, u32::MAX), (32, 0, u32::MAX)];
    let entries =
        entries.map(|(tag, rights, id)| [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat());
    [2u32.to_le_bytes().to_vec(), entries.concat()].concat()
}

/// Not the system's folder for temporary files, which may be on a file system without extended attributes.
fn folder() -> tempfile::TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

#[test]
fn a_file_keeps_its_access_list_and_extended_attributes() {
    let folder = folder();
    let path = folder.path().join("a");
    fs::write(&path, "old").unwrap();
    let attributes = [("user.origin", b"nightly".to_vec()), (ACCESS_LIST, access_list())];
    attributes.iter().for_each(|(name, value)| xattr::set(&path, name, value).unwrap());
    write(&path);
    for (name, value) in attributes {
        assert_eq!(xattr::get(&path, name).unwrap(), Some(value));
    }
}

#[test]
fn only_a_new_file_gets_the_access_list_of_its_folder() {
    let folder = folder();
    let [old, new] = ["old", "new"].map(|name| folder.path().join(name));
    fs::write(&old, "old").unwrap();
    xattr::set(folder.path(), "system.posix_acl_default", &access_list()).unwrap();
    write(&old);
    write(&new);
    assert_eq!([old, new].map(|path| xattr::get(path, ACCESS_LIST).unwrap()), [None, Some(access_list())]);
}

#[test]
fn there_is_nothing_for_a_kill_to_leave_behind() {
    let folder = folder();
    let seen = write_atomically(folder.path().join("a"), |out| {
        out.write_all(&[0; 1 << 20])?;
        Ok(fs::read_dir(folder.path())?.count())
    });
    assert_eq!(seen.unwrap(), 0);
}

#[test]
fn a_descriptor_is_written_from_its_position_on() {
    let sandbox = Sandbox::new();
    for (position, expected) in [(0, "new"), (2, "a new")] {
        sandbox.write("out", "a longer old content");
        let mut file = OpenOptions::new().write(true).open(sandbox.path("out")).unwrap();
        file.seek(SeekFrom::Start(position)).unwrap();
        write(format!("/dev/fd/{}", file.as_raw_fd()));
        assert_eq!(sandbox.read("out"), expected.as_bytes());
    }
    sandbox.shell("{ echo a; \"$IRPACK\" convert sample.bc --to ll -o /dev/stdout; echo z; } > out").exits(0);
    assert_eq!(sandbox.read("out"), format!("a\n{}z\n", sample()).as_bytes());
}

#[test]
fn a_pipe_is_read_as_a_file_is_and_an_endless_device_is_not() {
    let sandbox = Sandbox::new();
    let expected = sandbox.run("symbols sample.bc").exits(0).stdout;
    for blank in [4095, 4096, 50_000] {
        sandbox.write("a.json", format!("\u{feff}{}{}", "\n".repeat(blank), sample().to_json().unwrap()));
        for path in ["-", "/dev/stdin"] {
            assert_eq!(sandbox.shell(&format!("cat a.json | \"$IRPACK\" symbols {path}")).exits(0).stdout, expected);
        }
    }
    for input in ["/dev/zero", "- < /dev/zero"] {
        sandbox.shell(&format!("\"$IRPACK\" symbols {input}")).exits(1).says("00 00 00 00");
    }
}

/// No thread can start with a stack that is larger than the address space.
fn without_threads(mut command: Command) -> Ran {
    command.env("RUST_MIN_STACK", (isize::MAX as usize / 2 + 1).to_string());
    Ran::of(command, b"")
}

#[test]
fn the_command_works_where_no_thread_can_start() {
    let sandbox = Sandbox::new();
    // Large enough for the library to want threads for it alone.
    let mut large = Module::new(Release::LLVM_22);
    let signature = large.function_type(TypeId::I32, &[TypeId::I32]).unwrap();
    for number in 0..100 {
        let function = large.add_function(format!("f{number}"), signature).unwrap();
        let mut builder = large.builder(function).unwrap();
        let entry = builder.append_block("").unwrap();
        builder.position_at_end(entry).unwrap();
        let x = builder.argument(0).unwrap();
        (0..400).for_each(|_| _ = builder.add(x, x).unwrap());
        builder.ret(x).unwrap();
    }
    sandbox.write("large.irp", large.to_bytes().unwrap());
    for arguments in ["large.irp -o out/large.irp", "sample.bc sample.bc -o out/"] {
        for jobs in ["", "-j1", "-j3"] {
            fs::create_dir_all(sandbox.path("out")).unwrap();
            let mut command = sandbox.command(IRPACK);
            command.arg("convert").args(arguments.split(' ')).args(jobs.split_whitespace());
            without_threads(command).exits(0);
        }
    }
    assert!(sandbox.read("out/large.irp") == sandbox.read("large.irp") && sandbox.load("out/sample-2.irp") == sample());
}
