//! The `link` command: the processor time and peak memory of `irpack link` and of `llvm-link`, as whole processes.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::exact::files_under;
use crate::figures::{Figures, geometric_mean};
use crate::table::{self, ABSENT, number, whole};
use crate::{Result, linking, subject, tools};

pub const IRPACK: &str = env!("CARGO_BIN_EXE_irpack");
const ROUNDS: usize = 9;
const INPUT_COUNTS: [usize; 2] = [100, 1000];

/// `struct rusage` of 64-bit Linux: two times in seconds and microseconds, the peak in KiB, and 13 more numbers.
type Usage = [i64; 18];

unsafe extern "C" {
    fn wait4(process: i32, status: &mut i32, options: i32, usage: &mut Usage) -> i32;
}

/// Runs a command, and notes its `NAME.cpu` and `NAME.peak`.
fn measure(name: &str, command: &mut Command, figures: &mut Figures) -> Result<()> {
    if !cfg!(all(target_os = "linux", target_pointer_width = "64")) {
        return Err("this needs 64-bit Linux".into());
    }
    let child = command
        .stdout(Stdio::null())
        .spawn()
        .map_err(|error| format!("{}: {error}", command.get_program().display()))?;
    let (mut status, mut usage) = (0, Usage::default());
    // SAFETY: both references are valid for writing, and `Usage` has the layout that this system expects.
    if unsafe { wait4(child.id() as i32, &mut status, 0, &mut usage) } < 0 || status != 0 {
        return Err(format!("{} failed", command.get_program().display()).into());
    }
    figures.put(format!("{name}.cpu"), (usage[0] + usage[2]) as f64 * 1e3 + (usage[1] + usage[3]) as f64 / 1e3);
    figures.put(format!("{name}.peak"), usage[4] as f64 * 1024.0 / 1e6);
    Ok(())
}

fn irpack(inputs: &[PathBuf], scratch: &Path) -> Command {
    let mut command = Command::new(IRPACK);
    command.args(["link", "--quiet", "-o"]).arg(scratch.join("ours.bc")).args(inputs);
    command
}

pub fn in_rounds<const N: usize>(rounds: usize, mut commands: [(&str, Command); N]) -> Result<Figures> {
    let mut figures = Figures::default();
    for _ in 0..rounds {
        let mut round = Figures::default();
        commands.iter_mut().try_for_each(|(name, command)| measure(name, command, &mut round))?;
        figures.add_round(round);
    }
    Ok(figures)
}

/// Both figures of a unit, and the first over the second.
pub fn cells(figures: &Figures, names: [&str; 2], unit: &str) -> [Option<f64>; 3] {
    let [above, below] = names.map(|name| format!("{name}.{unit}"));
    [figures.get(&above), figures.get(&below), figures.ratio(&above, &below)]
}

pub fn row(labels: &[String], values: impl IntoIterator<Item = Option<f64>>) -> Vec<String> {
    labels.iter().cloned().chain(values.into_iter().map(|value| value.map_or(ABSENT.into(), number))).collect()
}

pub fn run(folder: &Path, rounds: Option<usize>) -> Result<()> {
    let (scratch, rounds, files) = (tools::scratch()?, rounds.unwrap_or(ROUNDS), files_under(folder)?);
    let (mut rows, mut ratios) = (Vec::new(), [Vec::new(), Vec::new()]);
    for build in files.chunk_by(|first, second| first.parent() == second.parent()) {
        let mut llvm = Command::new("llvm-link-22");
        llvm.args(["--disable-verify", "-o"]).arg(scratch.path().join("theirs.bc")).args(build);
        let figures = in_rounds(rounds, [("llvm", llvm), ("irpack", irpack(build, scratch.path()))])?;
        let (time, memory) = (cells(&figures, ["llvm", "irpack"], "cpu"), cells(&figures, ["irpack", "llvm"], "peak"));
        ratios[0].extend(time[2]);
        ratios[1].extend(memory[2]);
        let name = build[0].parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        rows.push(row(&[name.into(), whole(build.len() as f64)], time.into_iter().chain(memory)));
    }
    let [time, memory] = ratios.map(|ratios| geometric_mean(&ratios).map_or(ABSENT.into(), number));
    rows.push(["Geometric mean", "", "", "", &time, "", "", &memory].map(String::from).into());
    let headings = ["Build", "Inputs", "LLVM, ms", "irpack, ms", "Speed-up", "irpack, MB", "LLVM, MB", "Share"];
    table::print("link", &headings, &rows);
    growth(files, scratch.path(), rounds)
}

/// Links renamed copies of the module of median size.
fn growth(mut files: Vec<PathBuf>, scratch: &Path, rounds: usize) -> Result<()> {
    files.sort_by_cached_key(|file| file.metadata().map_or(0, |found| found.len()));
    let file = files.get(files.len() / 2).ok_or("the folder has no .o or .bc files")?;
    let mut original = subject::import(file, &tools::read(file)?)?;
    original.set_summary(None);
    let mut copies = Vec::new();
    for copy in 0..INPUT_COUNTS[1] {
        copies.push(scratch.join(format!("{copy}.bc")));
        std::fs::write(
            &copies[copy],
            linking::renamed(original.clone(), format!(".copy{copy}").as_bytes())?.to_bitcode()?,
        )?;
    }
    let [few, many] = INPUT_COUNTS.map(|count| irpack(&copies[..count], scratch));
    let figures = in_rounds(rounds.min(3), [("few", few), ("many", many)])?;
    let values =
        ["cpu", "peak"].map(|unit| cells(&figures, ["many", "few"], unit)).map(|[many, few, ratio]| [few, many, ratio]);
    let name = format!("`{}`", file.file_name().unwrap_or_default().display());
    let headings = ["Copies of", "100, ms", "1,000, ms", "Growth", "100, MB", "1,000, MB", "Growth"];
    table::print("link-growth", &headings, &[row(&[name], values.into_iter().flatten())]);
    Ok(())
}
