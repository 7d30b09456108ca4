//! The `irpack` command.

mod annotations;
mod arguments;
mod blocks;
mod choice;
mod console;
mod convert;
mod diff;
mod dump;
mod extract;
mod failure;
mod folder;
mod input;
mod link;
mod names;
mod output;
mod pack;
mod retarget;
mod stats;
mod symbols;
mod target;
mod text;
mod threads;
mod tree;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use arguments::{Arguments, Command};
use console::Console;
use failure::Outcome;
use input::Loader;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let console = Console::new(arguments.common.quiet);
    if let Err(failure) = run(arguments, &console) {
        console.report(&failure);
    }
    console.exit_code()
}

fn run(Arguments { command, common }: Arguments, console: &Console) -> Outcome {
    if common.jobs.is_some() {
        threads::start(common.jobs);
    }
    let loader = &Loader {
        limits: common.limits.limits(),
        reads_summary: true,
        selection: common.module,
        from_llvm: common.from_llvm,
        console,
    };
    match command {
        Command::Convert(arguments) => convert::run(&arguments, loader, |_| {}),
        Command::Strip(arguments) => convert::run(&arguments, loader, |module| _ = module.strip_debug_info()),
        Command::Extract(arguments) => extract::run(&arguments, loader),
        Command::Link(arguments) => link::run(&arguments, loader),
        Command::Pack(arguments) => pack::pack(&arguments, loader),
        Command::Unpack(arguments) => pack::unpack(&arguments, loader),
        Command::Dump(arguments) => dump::run(&arguments, loader),
        Command::Stats(arguments) => stats::run(&arguments, loader),
        Command::Symbols(arguments) => symbols::run(&arguments, loader),
        Command::Annotations(arguments) => annotations::run(&arguments, loader),
        Command::Verify(arguments) => verify::run(&arguments, loader),
        Command::Diff(arguments) => diff::run(&arguments, loader),
        Command::Completions { shell } => {
            // The generator panics if its writer fails.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "irpack", &mut script);
            console.print_plain(|out| Ok(out.write_all(&script)?))
        }
    }
}
