//! The `sizes` and `small` commands: what folders of small modules take in all, and how fast those are.

use std::path::Path;
use std::process::Command;

use crate::exact::files_under;
use crate::figures::geometric_mean;
use crate::report::{EXPORT, IMPORT, LOAD, SAVE};
use crate::subject::Subject;
use crate::table::{self, ABSENT, number, whole};
use crate::{Result, subject, tools};

/// So many modules are timed, spread evenly over the folder.
const TIMED: usize = 100;
const RUNS: usize = 20;

pub fn run(folders: &[&str]) -> Result<()> {
    let mut rows = Vec::new();
    for folder in folders.iter().map(Path::new) {
        let (files, mut totals) = (files_under(folder)?, [0.0; 3]);
        for file in &files {
            let bitcode = tools::read(file)?;
            // A ThinLTO index holds no module.
            let Ok(module) = subject::import(file, &bitcode).inspect_err(|error| eprintln!("left out {error}")) else {
                continue;
            };
            totals = [totals[0] + 1.0, totals[1] + bitcode.len() as f64, totals[2] + module.to_bytes()?.len() as f64];
        }
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        rows.push([name].into_iter().chain(totals.map(whole)).chain([number(totals[2] / totals[1])]).collect());
    }
    table::print("sizes", &["Folder", "Modules", "`.bc`, bytes", "`.irp`, bytes", "Ratio"], &rows);
    Ok(())
}

pub fn run_speeds(folder: &Path) -> Result<()> {
    let (files, llvm_side, scratch) = (tools::bitcode_files(folder)?, tools::llvm_side()?, tools::scratch()?);
    let mut subjects = Vec::new();
    for file in files.iter().step_by(files.len().div_ceil(TIMED)) {
        let mut subject = Subject::new(file, scratch.path())?;
        for (theirs, ours) in [("read", ["load", "import"]), ("write", ["save", "export"])] {
            subject.figures.collect("llvm.", Command::new(&llvm_side).args([theirs, &RUNS.to_string()]).arg(file))?;
            ours.into_iter().try_for_each(|operation| subject.measure(operation, RUNS))?;
        }
        subjects.push(subject);
    }
    let means = [LOAD, SAVE, IMPORT, EXPORT]
        .map(|ratio| geometric_mean(&ratio.values(&subjects)).map_or(ABSENT.into(), number));
    let row = [whole(subjects.len() as f64)].into_iter().chain(means).collect();
    table::print("small", &["Modules", "`from_bytes`", "`to_bytes`", "`from_bitcode`", "`to_bitcode`"], &[row]);
    Ok(())
}
