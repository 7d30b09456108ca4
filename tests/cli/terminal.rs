//! Pipes, terminals, colour and help.

use std::process::Stdio;

use irpack::Module;

use crate::support::{IRPACK, Ran, SAMPLE, Sandbox, archive, sample};

const COMMANDS: [&str; 10] =
    ["convert", "dump", "stats", "symbols", "annotations", "verify", "diff", "extract", "strip", "completions"];

#[test]
fn every_command_has_examples_in_its_help_and_a_section_in_the_manual() {
    let sandbox = Sandbox::new();
    let manual = include_str!("../../docs/commands.md").replace('\r', "");
    for command in COMMANDS {
        sandbox.run("--help").exits(0).prints(&format!("\n  {command} "));
        let help = sandbox.run(&format!("{command} --help")).exits(0).prints(&format!("Examples:\n  irpack {command}"));
        assert!(manual.contains(&format!("\n## {command}\n")), "{command}");
        let words = help.text().split(|character: char| !character.is_alphanumeric() && character != '-');
        for flag in words.filter(|word| word.starts_with("--")) {
            assert!(manual.contains(flag), "docs/commands.md lacks {flag}");
        }
    }
    sandbox.run("").exits(2).says("Usage: irpack");
    sandbox.run("--version").exits(0).prints(env!("CARGO_PKG_VERSION"));
}

#[test]
fn completions_know_the_flags() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        sandbox.run(&format!("completions {shell}")).exits(0).prints("demangle");
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly_and_hides_no_failure() {
    let sandbox = Sandbox::with_all_formats();
    sandbox.write("changed.bc", &*crate::support::CHANGED);
    for (arguments, status) in [
        ("dump sample.irp", 0),
        ("dump sample.irp --json", 0),
        ("dump sample.irp --blocks", 0),
        ("stats sample.irp", 0),
        ("symbols sample.irp --json", 0),
        ("convert sample.irp --to bc -o -", 0),
        ("completions bash", 0),
        ("diff sample.irp changed.bc", 1),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = sandbox.command(IRPACK);
        let output = command.args(arguments.split(' ')).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(status), &b""[..]), "{arguments}");
    }
}

#[test]
fn colour_is_off_in_a_pipe_and_no_color_beats_forcing_it() {
    let sandbox = Sandbox::new();
    let is_coloured = |variables: &[&str]| {
        let mut command = sandbox.command(IRPACK);
        command.args(["stats", "sample.bc"]).envs(variables.iter().map(|name| (name, "1")));
        Ran::of(command, b"").exits(0).stdout.contains(&0x1b)
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[cfg(target_os = "linux")]
#[test]
fn binary_output_is_not_written_to_a_terminal() {
    let sandbox = Sandbox::new();
    // Each opening of this device makes a new terminal that nobody else has.
    for format in ["irp", "bc"] {
        sandbox
            .shell(&format!("\"$IRPACK\" convert sample.bc --to {format} -o - >/dev/ptmx"))
            .exits(2)
            .says("terminal");
        sandbox.run(&format!("convert sample.bc --to {format} -o /dev/ptmx")).exits(2).says("terminal");
    }
}

#[test]
fn names_cannot_send_control_codes() {
    let sandbox = Sandbox::new();
    let name = "evil\x1b[2J\x07\u{9b}\u{202e}\x7f\nname";
    let json = sample().to_json().unwrap().replace("\"other\"", &serde_json::to_string(name).unwrap());
    let mut module = Module::from_json(json).unwrap();
    module.set_source_filename(name);
    module.set_target_triple(b"\xff\x1b");
    sandbox.write("evil.irp", module.to_bytes().unwrap());
    sandbox.write("evil.a", archive(&[(name, &module.to_bitcode().unwrap()), (name, &SAMPLE[..99])]));
    let reports = ["stats", "symbols -C", "stats --json", "symbols --json", "verify", "dump", "diff sample.bc"];
    for arguments in reports.into_iter().chain(["dump --blocks", "convert -o out/"]) {
        for file in ["evil.irp", "evil.a"] {
            let mut command = sandbox.command(IRPACK);
            // Without colour every escape sequence would be stripped, whatever its source.
            command.args(arguments.split(' ')).arg(file).env("CLICOLOR_FORCE", "1");
            let ran = Ran::of(command, b"");
            let all = format!("{}{}", ran.text(), ran.stderr);
            let is_raw = all.contains("\x1b[2J") || all.contains(['\x07', '\u{9b}', '\u{202e}', '\x7f']);
            assert!(!is_raw && !all.contains("\nname"), "{arguments} {file}: {all:?}");
        }
    }
    let shown = r"evil\1B[2J\07\C2\9B\E2\80\AE\7F\0Aname";
    sandbox.run("symbols evil.irp").exits(0).prints(shown);
    sandbox.run(&format!("dump evil.irp --function {shown}")).exits(0).prints("ret i32 7");
    let report = sandbox.run("symbols evil.irp --json").json();
    assert!(report["symbols"].as_array().unwrap().iter().any(|symbol| symbol["name"] == name));
}
