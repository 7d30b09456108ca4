//! The `compare` command: measuring each module of a folder on both sides.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::subject::Subject;
use crate::{Result, chart, report, table, tools};

const ROUNDS: usize = 3;
/// In each process.
const RUNS: usize = 5;

pub fn run(folder: &Path, rounds: Option<usize>, chart: Option<&Path>) -> Result<()> {
    let (rounds, files) = (rounds.unwrap_or(ROUNDS), tools::bitcode_files(folder)?);
    let (llvm_side, scratch) = (tools::llvm_side()?, tools::scratch()?);
    let mut subjects = files.iter().map(|file| prepare(file, scratch.path())).collect::<Result<Vec<_>>>()?;
    // Rounds are outermost, so that a spell of noise cannot spoil all the runs of one module or one side.
    for round in 1..=rounds {
        for subject in &mut subjects {
            eprintln!("round {round} of {rounds}: {}", subject.name);
            measure(subject, &llvm_side)?;
        }
    }

    print_machine(rounds)?;
    report::print(&subjects);
    if let Some(path) = chart {
        std::fs::write(path, chart::draw(&subjects)).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    Ok(())
}

/// Takes the figures that do not vary.
fn prepare(file: &Path, scratch: &Path) -> Result<Subject> {
    let mut subject = Subject::new(file, scratch)?;
    let compressed = tools::output(Command::new("zstd").args(["-19", "--stdout", "--force", "--"]).arg(file))?;
    subject.figures.put("zstd.bytes", compressed.len() as f64);
    subject.count_heap("load")?;
    Ok(subject)
}

fn measure(subject: &mut Subject, llvm_side: &Path) -> Result<()> {
    let mut llvm = Command::new(llvm_side);
    subject.figures.collect("llvm.", llvm.arg(RUNS.to_string()).arg(&subject.bitcode).args(&subject.function))?;
    for operation in ["load", "save", "import", "export", "function", "scan", "edit", "annotations"] {
        subject.measure(operation, RUNS)?;
    }
    if std::thread::available_parallelism()?.get() > 1 && cfg!(feature = "threads") {
        let mut worker = subject.worker("load", RUNS, 2)?;
        subject.figures.collect("two.", &mut worker)?;
    }

    let mut llvm_dis = Command::new("llvm-dis-22");
    llvm_dis.arg(&subject.bitcode).args(["-o", "-"]);
    for (name, mut command) in [("llvm.text", llvm_dis), ("text", subject.worker("disassemble", 1, 1)?)] {
        subject.figures.time(name, || tools::output(command.stdout(Stdio::null())))?;
    }
    Ok(())
}

fn print_machine(rounds: usize) -> Result<()> {
    let processors = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = processors.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let row = [
        model.map_or("unknown", |(_, model)| model).to_owned(),
        std::thread::available_parallelism()?.to_string(),
        format!("{} {}", std::env::consts::ARCH, std::env::consts::OS),
        tools::text_of("rustc", &["--version"])?.split(' ').nth(1).unwrap_or_default().to_owned(),
        tools::text_of("llvm-config-22", &["--version"])?,
        format!("best of {rounds} rounds of {RUNS}"),
    ];
    table::print("machine", &["Processor", "Cores", "System", "Rust", "LLVM", "Runs"], &[row.into()]);
    Ok(())
}
