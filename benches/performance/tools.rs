//! Other programs, and the folder where what they make is kept.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::Result;

const INSTALL: &str = "apt-get install -y --no-install-recommends llvm-22 llvm-22-dev g++ zstd";

/// Runs a command to its end, and returns what it printed.
pub fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.stderr(Stdio::inherit()).output().map_err(|error| match error.kind() {
        ErrorKind::NotFound => format!("{} is not on PATH; on Debian: {INSTALL}", command.get_program().display()),
        _ => format!("{command:?}: {error}"),
    })?;
    if output.status.success() { Ok(output.stdout) } else { Err(format!("{command:?}: {}", output.status).into()) }
}

pub fn text_of(program: &str, arguments: &[&str]) -> Result<String> {
    Ok(String::from_utf8(output(Command::new(program).args(arguments))?)?.trim().to_owned())
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?)
}

fn workspace() -> Result<&'static Path> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    fs::create_dir_all(folder)?;
    Ok(folder)
}

/// A folder that is removed when it is dropped.
pub fn scratch() -> Result<tempfile::TempDir> {
    Ok(tempfile::tempdir_in(workspace()?)?)
}

/// A file that `make` writes only if none was made from the same `source` before.
pub fn cached(name: &str, source: &[u8], make: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let path = workspace()?.join(format!("{:08x}-{name}", crc32fast::hash(source)));
    if !path.exists() {
        eprintln!("making {}", path.display());
        let scratch = scratch()?;
        let partial = scratch.path().join(name);
        make(&partial)?;
        fs::rename(partial, &path)?;
    }
    Ok(path)
}

/// The program of `llvm_side.cpp`.
pub fn llvm_side() -> Result<PathBuf> {
    const SOURCE: &str = include_str!("llvm_side.cpp");
    let flags = text_of("llvm-config-22", &["--cxxflags", "--ldflags", "--libs"])?;
    let version = text_of("llvm-config-22", &["--version"])?;
    cached("llvm-side", [SOURCE, &flags, &version].concat().as_bytes(), |program| {
        let source = program.with_extension("cpp");
        fs::write(&source, SOURCE)?;
        let mut compiler = Command::new("c++");
        compiler.arg("-O2").arg(source).args(flags.split_whitespace()).arg("-o").arg(program);
        output(&mut compiler).map_err(|error| format!("{error}\nit needs LLVM's headers; on Debian: {INSTALL}"))?;
        Ok(())
    })
}

/// The `.bc` files of a folder, by name.
pub fn bitcode_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "bc"));
    files.sort();
    if files.is_empty() { Err(format!("{} has no .bc files", folder.display()).into()) } else { Ok(files) }
}
