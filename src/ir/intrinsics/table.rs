//! Reading the tables that `tools/intrinsics/generate.py` writes.
//!
//! They are sorted text, searched where they lie, so a look-up reads a few lines and nothing is parsed beforehand.
//!
//! | File | A line holds |
//! |---|---|
//! | `names.txt` | Names without `llvm.`, each as `S:REST=H`: it shares `S` bytes with the one before it on the line, and has the history `H`. Without `=H`, it has that one's history |
//! | `histories.txt` | Its number, and runs of releases, each as `RUN:S:F:O`: the signature `S`, the function's attributes `F` and the other attributes `O`. What is left out is as in the run before. `RUN` is `15`, `15-18` or `15-` |
//! | `signatures.txt` | Its number, and a signature in the words of `pattern.rs` |
//! | `attributes.txt` | Its number, and the attributes of a function, or those of a result and of each parameter with `\|` between them. They are in LLVM's text and order, but that `range` has no type |

use crate::ir::release::{Release, Releases, between, since};

/// No name is longer, which bounds the work for a hostile one.
pub(super) const LONGEST_NAME: usize = 127;

pub(super) struct Table {
    names: &'static str,
    histories: &'static str,
    signatures: &'static str,
    attributes: &'static str,
}

macro_rules! table {
    ($folder:literal) => {
        Table {
            names: include_str!(concat!("tables/", $folder, "/names.txt")),
            histories: include_str!(concat!("tables/", $folder, "/histories.txt")),
            signatures: include_str!(concat!("tables/", $folder, "/signatures.txt")),
            attributes: include_str!(concat!("tables/", $folder, "/attributes.txt")),
        }
    };
}

static COMMON: Table = table!("common");
#[cfg(feature = "target-intrinsics")]
static OF_TARGETS: Option<Table> = Some(table!("targets"));
#[cfg(not(feature = "target-intrinsics"))]
static OF_TARGETS: Option<Table> = None;

/// What a run of releases says of one intrinsic.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub(super) signature: &'static str,
    pub(super) function_attributes: &'static str,
    pub(super) other_attributes: &'static str,
}

impl Table {
    /// The table that would list a name, given without `llvm.`, unless the build leaves it out.
    pub(super) fn of(name: &[u8]) -> Option<&'static Self> {
        let prefix = name.split(|&byte| byte == b'.').next();
        let mut targets = include_str!("tables/targets.txt").split_ascii_whitespace();
        if targets.any(|target| Some(target.as_bytes()) == prefix) { OF_TARGETS.as_ref() } else { Some(&COMMON) }
    }

    /// The row of exactly this name in a release.
    pub(super) fn row(&self, name: &str, release: Release) -> Option<Row> {
        let line = last_line(self.names, |line| line[2..].split('=').next() <= Some(name))?;
        let history = find_in_line(line, |listed, history| (listed == name).then_some(history))?;
        let mut numbers = [0; 3];
        for run in numbered_line(self.histories, history)?.split(' ') {
            let mut parts = run.split(':');
            let releases = releases_of(parts.next()?)?;
            for (number, part) in numbers.iter_mut().zip(parts) {
                *number = part.parse().unwrap_or(*number);
            }
            if release.has(releases) {
                return Some(Row {
                    signature: numbered_line(self.signatures, numbers[0])?,
                    function_attributes: numbered_line(self.attributes, numbers[1])?,
                    other_attributes: numbered_line(self.attributes, numbers[2])?,
                });
            }
        }
        None
    }

    /// Every name of every table in the build.
    #[cfg(test)]
    pub(super) fn all_names() -> Vec<String> {
        let mut names = Vec::new();
        for line in std::iter::once(&COMMON).chain(&OF_TARGETS).flat_map(|table| table.names.lines()) {
            find_in_line(line, |name, _| {
                names.push(name.to_owned());
                None::<()>
            });
        }
        names
    }
}

/// The first answer that `ask` gives to a name on a line and the number of its history.
fn find_in_line<T>(line: &str, mut ask: impl FnMut(&str, u32) -> Option<T>) -> Option<T> {
    let (mut name, mut history) = (String::with_capacity(LONGEST_NAME), "");
    line.split(' ').find_map(|word| {
        let (shared, mut rest) = word.split_once(':')?;
        (rest, history) = rest.split_once('=').unwrap_or((rest, history));
        name.truncate(shared.parse().ok()?);
        name.push_str(rest);
        ask(&name, history.parse().ok()?)
    })
}

fn releases_of(run: &str) -> Option<Releases> {
    let (first, last) = run.split_once('-').unwrap_or((run, run));
    let first = first.parse().ok()?;
    Some(last.parse().map_or(since(first), |last| between(first, last)))
}

/// What follows a number on the line that starts with it.
fn numbered_line(text: &'static str, number: u32) -> Option<&'static str> {
    let split = |line: &'static str| line.split_once(' ').unwrap_or((line, ""));
    last_line(text, |line| split(line).0.parse().is_ok_and(|own: u32| own <= number)).map(|line| split(line).1)
}

/// The last line for which `is_early` holds, where it holds for all lines up to some point.
fn last_line(mut text: &'static str, is_early: impl Fn(&'static str) -> bool) -> Option<&'static str> {
    let mut found = None;
    while !text.is_empty() {
        let start = text[..text.len() / 2].rfind('\n').map_or(0, |end| end + 1);
        let (line, rest) = text[start..].split_once('\n')?;
        // Git may have checked the file out with CRLF.
        let line = line.trim_ascii_end();
        (found, text) = if is_early(line) { (Some(line), rest) } else { (found, &text[..start]) };
    }
    found
}
