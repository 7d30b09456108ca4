//! The `compare` command: measuring each module of a folder on both sides.

use std::path::Path;
use std::process::{Command, Stdio};

use irpack::{Module, SaveOptions};

use crate::figures::Figures;
use crate::subject::{Subject, best_path};
use crate::{Result, chart, parsing, report, table, tools};

const ROUNDS: usize = 9;
/// In each process.
const RUNS: usize = 3;
/// Reading one function is so quick that a process takes more runs to warm up.
const FUNCTION_RUNS: usize = 15;

pub fn run(folder: &Path, rounds: Option<usize>, chart: Option<&Path>) -> Result<()> {
    let (rounds, files) = (rounds.unwrap_or(ROUNDS), tools::bitcode_files(folder)?);
    let (llvm_side, scratch) = (tools::llvm_side()?, tools::scratch()?);
    let mut subjects = files.iter().map(|file| prepare(file, scratch.path())).collect::<Result<Vec<_>>>()?;
    // Rounds are outermost, so that a spell of noise cannot spoil all the runs of one module or one side.
    for round in 1..=rounds {
        for subject in &mut subjects {
            eprintln!("round {round} of {rounds}: {}", subject.name);
            measure(subject, &llvm_side)?;
            if round % 3 == 1 {
                measure_text_and_edits(subject)?;
                parsing::measure(subject, &llvm_side)?;
            }
        }
    }

    print_machine(rounds)?;
    report::print(&subjects);
    if let Some(path) = chart {
        std::fs::write(path, chart::draw(&subjects)).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    Ok(())
}

/// Only the table of lowering.
pub fn run_lowering(folder: &Path, rounds: Option<usize>) -> Result<()> {
    let (files, llvm_side, scratch) = (tools::bitcode_files(folder)?, tools::llvm_side()?, tools::scratch()?);
    let mut subjects = files.iter().map(|file| Subject::new(file, scratch.path())).collect::<Result<Vec<_>>>()?;
    for _ in 0..rounds.unwrap_or(ROUNDS) {
        for subject in &mut subjects {
            for operation in ["read", "write"] {
                let mut llvm = Command::new(&llvm_side);
                subject.figures.collect("llvm.", llvm.args([operation, &RUNS.to_string()]).arg(&subject.bitcode))?;
            }
            subject.figures.add_latest("llvm.both.ms", ["llvm.read.ms", "llvm.write.ms"]);
            subject.measure("lower", RUNS)?;
        }
    }
    report::print_lowering(&subjects);
    Ok(())
}

/// Takes the figures that do not vary.
fn prepare(file: &Path, scratch: &Path) -> Result<Subject> {
    let mut subject = Subject::new(file, scratch)?;
    let compressed = tools::output(Command::new("zstd").args(["-19", "--stdout", "--force", "--"]).arg(file))?;
    subject.figures.put("zstd.bytes", compressed.len() as f64);
    let module = Module::load(&subject.irp)?;
    let best = module.to_bytes_with(&SaveOptions::default().with_best(true))?;
    if Module::from_bytes(&best)? != module {
        return Err(format!("{} does not load as it was saved with --best", subject.name).into());
    }
    subject.figures.put("best.bytes", best.len() as f64);
    std::fs::write(best_path(&subject.irp), best)?;
    subject.count_heap("load")?;
    parsing::prepare(&mut subject)?;
    Ok(subject)
}

/// Each operation runs right before or after the one that it is compared with.
fn measure(subject: &mut Subject, llvm_side: &Path) -> Result<()> {
    let llvm = |subject: &mut Subject, operation: &str, runs: usize| {
        let mut llvm = Command::new(llvm_side);
        llvm.args([operation, &runs.to_string()]).arg(&subject.bitcode).args(&subject.function);
        subject.figures.collect("llvm.", &mut llvm)
    };
    subject.measure("load_best", 1)?;
    subject.measure_threads("load", RUNS)?;
    llvm(subject, "read", RUNS)?;
    subject.measure_threads("import", RUNS)?;
    ["scan", "save"].into_iter().try_for_each(|operation| subject.measure(operation, RUNS))?;
    llvm(subject, "write", RUNS)?;
    subject.measure_threads("export", RUNS)?;
    subject.measure("exact", RUNS)?;
    subject.figures.add_latest("llvm.both.ms", ["llvm.read.ms", "llvm.write.ms"]);
    subject.measure("lower", RUNS)?;
    llvm(subject, "function", FUNCTION_RUNS)?;
    subject.measure("bc_function", FUNCTION_RUNS)?;
    subject.measure("function", FUNCTION_RUNS)
}

fn measure_text_and_edits(subject: &mut Subject) -> Result<()> {
    ["dump", "verify"].into_iter().try_for_each(|operation| subject.measure_threads(operation, RUNS))?;
    subject.measure("edit", RUNS)?;
    subject.measure("annotations", RUNS)?;
    let mut round = Figures::default();
    let mut llvm_dis = Command::new("llvm-dis-22");
    llvm_dis.arg(&subject.bitcode).args(["-o", "-"]);
    for (name, mut command) in [("llvm.text", llvm_dis), ("text", subject.worker("disassemble", 1, 1)?)] {
        round.time(name, || tools::output(command.stdout(Stdio::null())))?;
    }
    subject.figures.add_round(round);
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
        rounds.to_string(),
    ];
    table::print("machine", &["Processor", "Cores", "System", "Rust", "LLVM", "Rounds"], &[row.into()]);
    Ok(())
}
