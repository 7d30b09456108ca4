//! The `exact` command: what exact bytes add to `.irp` files, and how fast they come out.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::figures::geometric_mean;
use crate::report::{EXACT, EXACT_SIZE, Ratio};
use crate::subject::Subject;
use crate::table::{self, ABSENT, number, whole};
use crate::{Result, tools};

const ROUNDS: usize = 5;
/// In each process.
const RUNS: usize = 5;

/// The `.bc` and `.o` files of a folder and of those within it, by name.
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut files = Vec::new();
    for entry in entries {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_under(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "bc" || extension == "o") {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

pub fn run(folders: &[&str], rounds: Option<usize>) -> Result<()> {
    let (llvm_side, mut subjects, mut rows) = (tools::llvm_side()?, Vec::new(), Vec::new());
    for folder in folders.iter().map(Path::new) {
        let (first, scratch) = (subjects.len(), tools::scratch()?);
        for file in files_under(folder)? {
            eprintln!("{}", file.display());
            let mut subject = Subject::new(&file, scratch.path())?;
            for _ in 0..rounds.unwrap_or(ROUNDS) {
                let mut llvm = Command::new(&llvm_side);
                subject.figures.collect("llvm.", llvm.args(["write", &RUNS.to_string()]).arg(&file))?;
                subject.measure("exact", RUNS)?;
            }
            subjects.push(subject);
        }
        if subjects.len() == first {
            return Err(format!("{} has no .bc or .o files", folder.display()).into());
        }
        rows.push(row(&folder.file_name().unwrap_or_default().to_string_lossy(), &subjects[first..]));
    }
    rows.push(row("All", &subjects));
    let headings =
        ["Folder", "Modules", "`.bc`, bytes", "Added / `.bc`, in all", "Mean", "Speed-up, in all", "Mean", "Worst"];
    table::print("exact", &headings, &rows);
    Ok(())
}

fn row(name: &str, subjects: &[Subject]) -> Vec<String> {
    let total = |figure| subjects.iter().filter_map(|subject| subject.figures.get(figure)).sum::<f64>();
    let both = |ratio: Ratio| [Some(total(ratio.0) / total(ratio.1)), geometric_mean(&ratio.values(subjects))];
    let worst = EXACT.values(subjects).into_iter().reduce(f64::min);
    let ratios = both(EXACT_SIZE).into_iter().chain(both(EXACT)).chain([worst]);
    let counts = [name.to_owned(), whole(subjects.len() as f64), whole(total("bc.bytes"))];
    counts.into_iter().chain(ratios.map(|ratio| ratio.map_or(ABSENT.into(), number))).collect()
}
