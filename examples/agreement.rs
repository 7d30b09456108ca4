//! Changes real modules at random, and compares the verdicts of `verify` and of LLVM's `opt`.
//!
//!     cargo run --example agreement -- FOLDER COUNT [SEED [KEEP]]
//!
//! FOLDER holds valid `.bc` files of one release, whose `opt-N` must be on `PATH`. Each module on which the verdicts
//! differ is written to the folder KEEP. The exit status is 1 if there is one.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use irpack::fuzzing::Change;
use irpack::{Fault, Module};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// How many files a round may try before it finds one with room for its change.
const ATTEMPTS: u64 = 500;

/// The faults that LLVM's verifier cannot see: its reader drops part of the instruction, or it takes a node for an
/// expression unchecked. They are counted apart.
const HIDDEN: [&str; 3] =
    ["cannot have fast-math flags", "has two different values for", "`expr:` must be an expression"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Accepted,
    Rejected,
    /// LLVM objects only to the debug info, and strips it with a warning.
    DebugInfoStripped,
    /// LLVM was not asked, since bitcode cannot say it. `verify` must reject it all the same.
    RefusedByExport,
}

/// The verdict, the first line that LLVM said, and the bitcode of what it read.
fn ask_llvm(module: &Module) -> Result<(Verdict, String, Vec<u8>)> {
    let bitcode = match module.to_bitcode() {
        Ok(bitcode) => bitcode,
        Err(error) => return Ok((Verdict::RefusedByExport, error.to_string(), Vec::new())),
    };
    let tool = format!("opt-{}", module.release().number());
    let mut opt = Command::new(&tool);
    // With its map of types on, `opt` merges debug types as a linker would.
    opt.args(["-passes=verify", "-o", "-", "-disable-debug-info-type-map"]);
    opt.env("LLVM_DISABLE_SYMBOLIZATION", "1").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = opt.spawn().map_err(|error| format!("cannot run {tool}: {error}"))?;
    child.stdin.take().ok_or("opt has no input")?.write_all(&bitcode)?;
    let output = child.wait_with_output()?;
    let said = String::from_utf8_lossy(&output.stderr);
    let verdict = match output.status.success() {
        true if said.contains("ignoring invalid debug info") => Verdict::DebugInfoStripped,
        true => Verdict::Accepted,
        false => Verdict::Rejected,
    };
    Ok((verdict, said.lines().next().unwrap_or_default().to_owned(), output.stdout))
}

fn bitcode_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|path| path.extension() == Some("bc".as_ref()));
    files.sort();
    if files.is_empty() { Err(format!("{} holds no .bc file", folder.display()).into()) } else { Ok(files) }
}

/// A changed module, and its file and change. Each round stands alone, so a short run is the start of a longer one.
fn changed(files: &[PathBuf], change: Change, round_seed: u64) -> Result<(Module, String)> {
    for attempt in 0..ATTEMPTS {
        let seed = (round_seed * ATTEMPTS + attempt).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let path = &files[(seed >> 32) as usize % files.len()];
        // A folder may also hold bitcode that is no module, such as a ThinLTO index.
        let Ok(module) = Module::from_bitcode(&fs::read(path)?) else { continue };
        // LLVM's upgrade of the data layout spoils a few files before any change.
        if let Some((changed, done)) = change.apply(&module, seed)
            && ask_llvm(&module)?.0 == Verdict::Accepted
        {
            return Ok((changed, format!("{}: {done}", path.display())));
        }
    }
    Err(format!("none of {ATTEMPTS} modules has room for a change of the kind {change:?}").into())
}

fn main() -> Result<ExitCode> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [folder, count, rest @ ..] = &arguments[..] else {
        return Err("usage: agreement FOLDER COUNT [SEED [KEEP]]".into());
    };
    let (files, count) = (bitcode_files(folder.as_ref())?, count.parse::<u32>()?);
    let seed: u16 = rest.first().map_or(Ok(1), |seed| seed.parse())?;
    let (mut agreed, mut hidden, mut differing) = (BTreeMap::<Change, BTreeMap<Verdict, u32>>::new(), 0, 0);
    for (round, change) in (0..count).zip(Change::ALL.into_iter().cycle()) {
        let (module, done) = changed(&files, change, u64::from(seed) << 32 | u64::from(round))?;
        let (faults, (theirs, said, read)) = (module.faults(), ask_llvm(&module)?);
        if faults.is_empty() == (theirs == Verdict::Accepted) {
            *agreed.entry(change).or_default().entry(theirs).or_default() += 1;
            continue;
        }
        // The reader moves some debug info, and what nothing then reaches is not verified.
        let is_gone = Module::from_bitcode(&read).is_ok_and(|read| read.faults().is_empty());
        let is_hidden = |fault: &Fault| {
            is_gone && fault.is_debug_info() || HIDDEN.iter().any(|part| fault.message().contains(part))
        };
        if !faults.is_empty() && faults.iter().all(is_hidden) {
            hidden += 1;
            continue;
        }
        differing += 1;
        let ours = faults.first().map_or_else(|| "ok".into(), ToString::to_string);
        println!("round {round}: {done}\n  LLVM: {theirs:?} {said}\n  irpack: {ours}");
        if let Some(keep) = rest.get(1) {
            fs::write(Path::new(keep).join(format!("{}-{round}.irp", module.release().number())), module.to_bytes()?)?;
        }
    }
    agreed.iter().for_each(|(change, counts)| println!("{change:?}: {counts:?}"));
    println!("of {count} verdicts, {differing} differ, and {hidden} are of faults that LLVM cannot see");
    Ok(if differing == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
