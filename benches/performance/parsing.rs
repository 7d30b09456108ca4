//! Reading text: beside LLVM's parser, and on texts that are a great deal of one thing.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::figures::Figures;
use crate::subject::Subject;
use crate::table::{self, number};
use crate::{Result, report, tools};

const ROUNDS: usize = 5;
const RUNS: usize = 3;

/// Each makes a text of a million of one thing, or of a tenth of that.
type Shape = fn(usize) -> String;

const SHAPES: &[(&str, Shape)] = &[
    ("A line of 100 MB: a string", |count| {
        format!("@x = global [{} x i8] c\"{}\"", 98 * count, format!("{}\\00", "a".repeat(97)).repeat(count))
    }),
    ("A line of 100 MB: an array", |count| {
        format!("@x = global [{} x ptr] [{}ptr @x]", 10 * count + 1, "ptr null, ".repeat(10 * count))
    }),
    ("A million values used before they are defined", |count| {
        let lines = String::from_iter((0..count).map(|at| format!("%v{at} = freeze i8 %v{}\n", count + at)));
        let later = String::from_iter((0..count).map(|at| format!("%v{} = freeze i8 0\n", count + at)));
        format!("define void @f() {{\n{lines}{later}ret void }}")
    }),
    ("A million globals, likewise", |count| {
        String::from_iter((0..count).map(|at| format!("@g{at} = global ptr @g{}\n", (at + 1) % count)))
    }),
    ("A million nodes, likewise", |count| {
        String::from_iter((0..count).map(|at| format!("!{at} = !{{!{}, i32 {at}}}\n", (at + 1) % count)))
    }),
    ("A million hexadecimal digits", |count| format!("@x = global i8388608 u0x{}", "9".repeat(count))),
];

/// Where the text of the module in an `.irp` file is.
pub fn text_path(irp: &Path) -> PathBuf {
    irp.with_extension("ll")
}

pub fn prepare(subject: &mut Subject) -> Result<()> {
    let text = text_path(&subject.irp);
    tools::output(Command::new("llvm-dis-22").arg(&subject.bitcode).arg("-o").arg(&text))?;
    subject.figures.put("ll.bytes", text.metadata()?.len() as f64);
    subject.count_heap("parse")
}

pub fn measure(subject: &mut Subject, llvm_side: &Path) -> Result<()> {
    let mut llvm = Command::new(llvm_side);
    llvm.args(["parse", &RUNS.to_string()]).arg(text_path(&subject.irp));
    subject.figures.collect("llvm.", &mut llvm)?;
    subject.measure_threads("parse", RUNS)
}

/// The `parse` command.
pub fn run(folder: Option<&Path>, rounds: Option<usize>) -> Result<()> {
    let (rounds, scratch) = (rounds.unwrap_or(ROUNDS), tools::scratch()?);
    let Some(folder) = folder else { return shapes(rounds, scratch.path()) };
    let (llvm_side, mut subjects) = (tools::llvm_side()?, Vec::new());
    for file in tools::bitcode_files(folder)? {
        let mut subject = Subject::new(&file, scratch.path())?;
        subject.count_heap("load")?;
        prepare(&mut subject)?;
        subjects.push(subject);
    }
    for round in 1..=rounds {
        eprintln!("round {round} of {rounds}");
        subjects.iter_mut().try_for_each(|subject| measure(subject, &llvm_side))?;
    }
    report::print_parsing(&subjects);
    Ok(())
}

fn shapes(rounds: usize, scratch: &Path) -> Result<()> {
    let mut rows = Vec::new();
    for &(label, shape) in SHAPES {
        let subject = |count: usize| -> Result<Subject> {
            let irp = scratch.join(format!("{count}.irp"));
            std::fs::write(text_path(&irp), shape(count))?;
            let figures = Figures::default();
            let mut subject = Subject { name: label.into(), bitcode: irp.clone(), irp, function: None, figures };
            subject.count_heap("parse").map(|()| subject)
        };
        let mut pair = [subject(100_000)?, subject(1_000_000)?];
        for _ in 0..rounds {
            pair.iter_mut().try_for_each(|subject| subject.measure("parse", 1))?;
        }
        let [small, large] = pair.map(|subject| subject.figures);
        let cells = |name, unit: f64| [large.get(name).map(|it| it * unit), large.ratio_to(name, &small, name)];
        let cells = [cells("parse.cpu", 1.0), cells("parse.peak", 1e-6)].concat().into_iter().flatten().map(number);
        rows.push([label.to_owned()].into_iter().chain(cells).collect());
    }
    table::print("parse-scale", &["Text", "Time, ms", "Over a tenth's", "Peak heap, MB", "Over a tenth's"], &rows);
    Ok(())
}
