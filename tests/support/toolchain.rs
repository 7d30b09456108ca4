//! The Rust toolchain that runs the tests, whose LLVM may be newer than irpack knows.

use std::process::Command;

pub fn rustc(arguments: &[&str]) -> Command {
    let mut command = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    command.args(arguments);
    command
}

/// Where this is false, a test requires a refusal in place of a module.
pub fn has_known_llvm() -> bool {
    let versions = String::from_utf8(rustc(&["-vV"]).output().unwrap().stdout).unwrap();
    let major = versions.split_once("LLVM version: ").unwrap().1.split('.').next().unwrap();
    irpack::Release::new(major.parse().unwrap()).is_ok()
}
