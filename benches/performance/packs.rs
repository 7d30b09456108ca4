//! The `pack` command: packs beside `tar` with `xz` or `zstd`, as whole processes on one core, and their growth.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::exact::files_under;
use crate::figures::geometric_mean;
use crate::linker::{IRPACK, cells, in_rounds, row};
use crate::table::{self, whole};
use crate::{Result, linking, subject, tools};

const ROUNDS: usize = 3;
const MEMBER_COUNTS: [usize; 2] = [1000, 10_000];

/// A command that runs in a folder.
fn command(folder: &Path, program: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).args(arguments);
    command
}

fn irpack(folder: &Path, arguments: &[&str]) -> Command {
    command(folder, IRPACK, &[arguments, &["--quiet", "--jobs", "1"]].concat())
}

pub fn run(folder: &Path, rounds: Option<usize>) -> Result<()> {
    let (scratch, rounds, files) = (tools::scratch()?, rounds.unwrap_or(ROUNDS), files_under(folder)?);
    let (here, mut rows, mut ratios) = (scratch.path(), Vec::new(), [const { Vec::new() }; 4]);
    for build in files.chunk_by(|first, second| first.parent() == second.parent()) {
        let path = build[0].parent().unwrap_or(folder).canonicalize()?;
        let (name, whole_path) = (path.file_name().unwrap_or_default().to_string_lossy(), path.to_string_lossy());
        let tar = tools::output(&mut command(path.parent().unwrap_or(&path), "tar", &["c", "--sort=name", &name]))?;
        std::fs::write(here.join("a.tar"), tar)?;
        tools::output(&mut command(here, "zstd", &["-19", "--long", "-qf", "a.tar"]))?;
        tools::output(&mut irpack(here, &["pack", &whole_path, "--best", "-o", "best.irpk"]))?;
        let figures = in_rounds(
            rounds,
            [
                ("xz", command(here, "xz", &["-9", "-T1", "-kf", "a.tar"])),
                ("pack", irpack(here, &["pack", &whole_path, "-o", "a.irpk"])),
                ("unxz", command(here, "xz", &["-d", "-T1", "-kf", "a.tar.xz"])),
                ("unpack", irpack(here, &["unpack", "a.irpk", "-o", "out"])),
            ],
        )?;
        let size = |file: &str| -> Result<f64> { Ok(here.join(file).metadata()?.len() as f64) };
        let peer = size("a.tar.xz")?.min(size("a.tar.zst")?);
        let times = [figures.ratio("xz.cpu", "pack.cpu"), figures.ratio("unpack.cpu", "unxz.cpu")];
        let values = [Some(size("a.irpk")? / peer), Some(size("best.irpk")? / peer), times[0], times[1]];
        ratios.iter_mut().zip(values).for_each(|(all, value)| all.extend(value));
        rows.push(row(&[name.into(), whole(size("a.irpk")?)], values));
    }
    rows.push(row(&["Geometric mean".into(), String::new()], ratios.map(|all| geometric_mean(&all))));
    let headings =
        ["Build", "Pack, bytes", "Size", "With `--best`", "Packing speed / `xz -9`", "Unpacking time / `xz -d`"];
    table::print("pack", &headings, &rows);
    growth(files, here, rounds)
}

/// Packs renamed copies of a small module.
fn growth(mut files: Vec<PathBuf>, here: &Path, rounds: usize) -> Result<()> {
    files.sort_by_cached_key(|file| file.metadata().map_or(0, |found| found.len()));
    let file = files.get(files.len() / 8).ok_or("the folder has no .o or .bc files")?;
    let original = subject::import(file, &tools::read(file)?)?;
    for copy in 0..MEMBER_COUNTS[1] {
        let folder = here.join(if copy < MEMBER_COUNTS[0] { "all/few" } else { "all/more" });
        std::fs::create_dir_all(&folder)?;
        let renamed = linking::renamed(original.clone(), format!(".copy{copy}").as_bytes())?;
        std::fs::write(folder.join(format!("{copy}.o")), renamed.to_bitcode()?)?;
    }
    let both = |arguments: &dyn Fn(&str, &str) -> Command, rounds: usize| {
        in_rounds(rounds, [("few", arguments("all/few", "few.irpk")), ("many", arguments("all", "many.irpk"))])
    };
    let measured = [
        ("`pack`", both(&|folder, pack| irpack(here, &["pack", folder, "-o", pack]), rounds)?),
        ("`unpack`", both(&|_, pack| irpack(here, &["unpack", pack, "-o", "out"]), rounds)?),
        ("One member", both(&|_, pack| irpack(here, &["unpack", pack, "all/few/500.o", "-o", "out"]), 7 * rounds)?),
    ];
    let rows = measured.map(|(name, figures)| {
        let values = ["cpu", "peak"].map(|unit| cells(&figures, ["many", "few"], unit));
        row(&[name.into()], values.into_iter().flat_map(|[many, few, ratio]| [few, many, ratio]))
    });
    let name = format!("Copies of `{}`", file.file_name().unwrap_or_default().display());
    table::print(
        "pack-growth",
        &[&name, "1,000, ms", "10,000, ms", "Growth", "1,000, MB", "10,000, MB", "Growth"],
        &rows,
    );
    Ok(())
}
