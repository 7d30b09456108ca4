//! Running the command in a folder of its own, on modules that rustc compiled.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use irpack::Module;
use tempfile::TempDir;

pub const IRPACK: &str = env!("CARGO_BIN_EXE_irpack");

/// `sum` calls the internal `twice`, and `other` stands alone.
pub static SAMPLE: LazyLock<Vec<u8>> = LazyLock::new(|| include_bytes!("fixtures/sample.bc").to_vec());
/// `SAMPLE` but for one constant in `twice`.
pub static CHANGED: LazyLock<Vec<u8>> = LazyLock::new(|| include_bytes!("fixtures/changed.bc").to_vec());

pub fn sample() -> Module {
    Module::from_bitcode(&SAMPLE).unwrap()
}

/// An `ar` archive with long names as BSD writes them, which may hold any byte.
pub fn archive(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut file = b"!<arch>\n".to_vec();
    for (name, data) in members {
        let size = name.len() + data.len();
        write!(file, "#1/{:<13}{:<12}{:<6}{:<6}{:<8}{size:<10}`\n{name}", name.len(), 0, 0, 0, 644).unwrap();
        file.extend_from_slice(data);
        file.resize(file.len().next_multiple_of(2), b'\n');
    }
    file
}

/// An ELF object for x86-64 that defines the function `answer`. If it `is_fat`, it has `SAMPLE` before its other sections.
pub fn elf_object(is_fat: bool) -> Vec<u8> {
    let numbers = |fields: &[(usize, usize)]| {
        Vec::from_iter(fields.iter().flat_map(|&(value, width)| (value as u64).to_le_bytes().into_iter().take(width)))
    };
    let names = "\0.llvmbc\0.comment\0.text\0.symtab\0.strtab\0answer\0";
    let name = |name: &str| names.find(name).unwrap();
    let symbols = [vec![0; 24], numbers(&[(name("answer"), 4), (0x12, 2), (2, 2), (0, 8), (1, 8)])].concat();
    let first = if is_fat { (".llvmbc", 1, &SAMPLE[..]) } else { (".comment", 1, &b"native"[..]) };
    let (mut file, mut headers) = (vec![0; 64], vec![0; 64]);
    for (section, kind, bytes) in
        [first, (".text", 1, b"\xc3"), (".symtab", 2, &symbols), (".strtab", 3, names.as_bytes())]
    {
        let (link, info, entry) = if kind == 2 { (4, 1, 24) } else { (0, 0, 0) };
        headers.extend(numbers(&[(name(section), 4), (kind, 4), (0, 8), (0, 8), (file.len(), 8), (bytes.len(), 8)]));
        headers.extend(numbers(&[(link, 4), (info, 4), (16, 8), (entry, 8)]));
        file.extend(bytes);
        file.resize(file.len().next_multiple_of(16), 0);
    }
    let start = numbers(&[(0, 8), (1, 2), (62, 2), (1, 4), (0, 8), (0, 8), (file.len(), 8)]);
    let sizes = numbers(&[(0, 4), (64, 2), (0, 4), (64, 2), (5, 2), (4, 2)]);
    [&b"\x7fELF\x02\x01\x01\0"[..], &start, &sizes, &file[64..], &headers].concat()
}

/// A folder that starts with `sample.bc` in it.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        sandbox.write("sample.bc", &*SAMPLE);
        sandbox
    }

    /// A folder that also has `sample.irp` and `sample.json`.
    pub fn with_all_formats() -> Self {
        let (sandbox, module) = (Self::new(), sample());
        sandbox.write("sample.irp", module.to_bytes().unwrap());
        sandbox.write("sample.json", module.to_json().unwrap());
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn load(&self, name: &str) -> Module {
        Module::load(self.path(name)).unwrap()
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_remove("CLICOLOR_FORCE").env_remove("CLICOLOR").env_remove("NO_COLOR");
        command
    }

    /// Runs `irpack` with arguments that are apart by spaces.
    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe(arguments, b"")
    }

    pub fn pipe(&self, arguments: &str, input: &[u8]) -> Ran {
        let mut command = self.command(IRPACK);
        command.args(arguments.split_whitespace());
        Ran::of(command, input)
    }

    /// Runs a shell script in which `$IRPACK` is the command.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        let mut command = self.command("sh");
        command.args(["-c", script]).env("IRPACK", IRPACK);
        Ran::of(command, b"")
    }
}

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Ran {
    pub fn of(mut command: Command, input: &[u8]) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A command that fails early closes its input; its status tells.
        child.stdin.take().unwrap().write_all(input).ok();
        let output = child.wait_with_output().unwrap();
        Self { status: output.status.code(), stdout: output.stdout, stderr: String::from_utf8(output.stderr).unwrap() }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        self
    }

    /// Asserts that standard error holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no `{text}` in:\n{}", self.stderr);
        self
    }

    /// Asserts that standard output holds `text`.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.text().contains(text), "no `{text}` in:\n{}", self.text());
        self
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.stdout).unwrap()
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_slice(&self.stdout).unwrap()
    }
}
