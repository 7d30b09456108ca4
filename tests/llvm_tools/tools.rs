//! Running LLVM's tools.

use std::io::{ErrorKind, Write};
use std::process::{Command, Output, Stdio};

/// Runs a tool such as `llvm-as-22` on standard input, whatever its exit status.
pub fn attempt(tool: &str, arguments: &[&str], input: &[u8]) -> Output {
    let mut command = Command::new(tool);
    command.args(arguments).env("LLVM_DISABLE_SYMBOLIZATION", "1");
    let mut child = match command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let release = tool.rsplit('-').next().filter(|last| last.parse::<u32>().is_ok()).unwrap_or("22");
            panic!("{tool} is not on PATH; run `apt-get install llvm-{release} clang-{release} lld-22`")
        }
        spawned => spawned.unwrap(),
    };
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // A tool that fails early closes its input; its status tells.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    })
}

/// Runs a tool that must succeed without a warning, and returns its output.
pub fn run(tool: &str, arguments: &[&str], input: &[u8]) -> Vec<u8> {
    let output = attempt(tool, arguments, input);
    assert!(output.status.success() && output.stderr.is_empty(), "{tool}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

pub fn assemble(release: u32, text: &str) -> Vec<u8> {
    run(&format!("llvm-as-{release}"), &["-", "-o", "-"], text.as_bytes())
}

pub fn disassemble(release: u32, bitcode: &[u8]) -> String {
    String::from_utf8(run(&format!("llvm-dis-{release}"), &["-", "-o", "-"], bitcode)).unwrap()
}
