//! Measures irpack beside LLVM 22, and prints Markdown tables. `docs/performance.md` gives the method.

mod chart;
mod compare;
mod exact;
mod figures;
mod heap;
mod linker;
mod linking;
mod operations;
mod packs;
mod parsing;
mod report;
mod scale;
mod shapes;
mod sizes;
mod subject;
mod table;
mod tools;

use std::path::Path;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
usage: cargo bench --bench performance -- COMMAND

  compare DIR [--rounds N] [--chart FILE.svg]   every .bc file of a folder, beside LLVM 22
  exact DIR... [--rounds N]                     exact bytes of every .bc and .o file under the folders, beside LLVM 22
  link DIR [--rounds N]                         `irpack link` of each folder of .o files in DIR, beside llvm-link-22
  parse [DIR] [--rounds N]                      reading the text of each .bc file beside LLVM 22, or else vast texts
  lower DIR [--rounds N]                        of `compare`, only reading, lowering to LLVM 14 and writing
  pack DIR [--rounds N]                         a pack of each folder of .o files in DIR, beside tar with xz or zstd
  sizes DIR...                                  the total size of the .bc and .o files under each folder, as .irp
  small DIR                                     a hundred of a folder's small .bc files, beside LLVM 22
  scale [FILE.bc] [--rounds N] [--count N]      growth with ten copies of a module, and from N to 10 N of one thing";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let is_cargo_bench = arguments.iter().any(|argument| argument == "--bench");
    let words: Vec<&str> = arguments.iter().map(String::as_str).filter(|&word| word != "--bench").collect();
    match run(&words) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => {
            eprintln!("{USAGE}");
            // `cargo test --all-targets` runs this too, with whatever arguments were meant for the tests.
            ExitCode::from(if is_cargo_bench && !words.is_empty() { 2 } else { 0 })
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Returns whether the words are a command.
fn run(words: &[&str]) -> Result<bool> {
    if let ["worker", request @ ..] = words {
        return operations::serve(request).map(|()| true);
    }
    let mut words = words.to_vec();
    let rounds = take_number(&mut words, "--rounds")?;
    let count = take_number(&mut words, "--count")?;
    let chart = take_option(&mut words, "--chart");
    match (&words[..], rounds, count, chart) {
        (["compare", folder], _, None, _) => compare::run(Path::new(folder), rounds, chart.map(Path::new))?,
        (["exact", folders @ ..], _, None, None) if !folders.is_empty() => exact::run(folders, rounds)?,
        (["link", folder], _, None, None) => linker::run(Path::new(folder), rounds)?,
        (["parse", folder], _, None, None) => parsing::run(Some(Path::new(folder)), rounds)?,
        (["parse"], _, None, None) if std::env::args().any(|word| word == "--bench") => parsing::run(None, rounds)?,
        (["lower", folder], _, None, None) => compare::run_lowering(Path::new(folder), rounds)?,
        (["pack", folder], _, None, None) => packs::run(Path::new(folder), rounds)?,
        (["sizes", folders @ ..], None, None, None) if !folders.is_empty() => sizes::run(folders)?,
        (["small", folder], None, None, None) => sizes::run_speeds(Path::new(folder))?,
        (["scale", file], _, _, None) => scale::run(Some(Path::new(file)), rounds, count)?,
        (["scale"], _, _, None) if std::env::args().any(|word| word == "--bench") => scale::run(None, rounds, count)?,
        _ => return Ok(false),
    }
    Ok(true)
}

fn take_option<'a>(words: &mut Vec<&'a str>, name: &str) -> Option<&'a str> {
    let position = words.windows(2).position(|pair| pair[0] == name)?;
    words.drain(position..position + 2).next_back()
}

fn take_number(words: &mut Vec<&str>, name: &str) -> Result<Option<usize>> {
    let parse = |text: &str| text.parse().ok().filter(|&number| number > 0);
    let number = take_option(words, name).map(|text| parse(text).ok_or(format!("{name} takes a number above zero")));
    Ok(number.transpose()?)
}
