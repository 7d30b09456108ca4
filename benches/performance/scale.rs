//! The `scale` command: how time and memory grow with ten times the input.

use std::path::Path;

use crate::shapes::{self, SHAPES};
use crate::subject::Subject;
use crate::table::{self, number, whole};
use crate::{Result, linking, tools};

const FACTOR: usize = 10;
const ROUNDS: usize = 7;
const COUNT: usize = 20_000;

const OPERATIONS: [&str; 6] = ["import", "save", "load", "export", "verify", "dump"];
/// Reading one function is too quick for a single run to be timed well.
const FUNCTION_RUNS: usize = 50;

pub fn run(file: Option<&Path>, rounds: Option<usize>, count: Option<usize>) -> Result<()> {
    let (rounds, scratch) = (rounds.unwrap_or(ROUNDS), tools::scratch()?);
    if let Some(file) = file {
        copies(file, rounds, scratch.path())?;
    }
    one_thing(count.unwrap_or(COUNT), rounds, scratch.path())
}

/// A module, and one ten times as large.
struct Pair([Subject; 2]);

impl Pair {
    fn measure(&mut self, operation: &str, rounds: usize, runs: usize) -> Result<()> {
        for subject in &mut self.0 {
            subject.count_heap(operation)?;
        }
        for _ in 0..rounds {
            self.0.iter_mut().try_for_each(|subject| subject.measure(operation, runs))?;
        }
        Ok(())
    }

    /// Each process makes one run. Later runs would find the small module's pages already mapped, and not the large
    /// one's, which the allocator hands back.
    fn measure_all(&mut self, label: &str, rounds: usize) -> Result<()> {
        OPERATIONS.iter().try_for_each(|operation| {
            eprintln!("{label}: {operation}");
            self.measure(operation, rounds, 1)
        })
    }

    /// The small figure, the large one, and the growth.
    fn figures(&self, operation: &str, unit: &str) -> Result<[f64; 3]> {
        let name = format!("{operation}.{unit}");
        let [small, large] = [&self.0[0].figures, &self.0[1].figures];
        let figures = || Some([small.get(&name)?, large.get(&name)?, large.ratio_to(&name, small, &name)?]);
        Ok(figures().ok_or_else(|| format!("{name} was not measured"))?)
    }
}

fn copies(file: &Path, rounds: usize, scratch: &Path) -> Result<()> {
    let linked = |copies| Subject::new(&linking::link_copies(file, copies)?, scratch);
    let mut pair = Pair([linked(1)?, linked(FACTOR)?]);
    pair.0[1].function = pair.0[0].function.clone();
    pair.measure_all("ten copies", rounds)?;
    let mut operations = OPERATIONS.to_vec();
    if pair.0[0].function.is_some() {
        pair.measure("function", rounds, FUNCTION_RUNS)?;
        operations.push("function");
    }

    let mut rows = Vec::new();
    for format in ["bc", "irp"] {
        let [small, large, growth] = pair.figures(format, "bytes")?;
        rows.push(vec![format!("`.{format}`"), whole(small), whole(large), number(growth)]);
    }
    table::print("scale-size", &["File", "One copy, bytes", "Ten copies, bytes", "Growth"], &rows);

    rows.clear();
    for operation in operations {
        let (time, [small, large, growth]) = (pair.figures(operation, "cpu")?, pair.figures(operation, "peak")?);
        let mut row = vec![operation.replace("function", "one function")];
        row.extend(time.into_iter().chain([small / 1e6, large / 1e6, growth]).map(number));
        rows.push(row);
    }
    let headings = ["Operation", "One, ms", "Ten, ms", "Growth", "One, MB", "Ten, MB", "Growth"];
    table::print("scale-copies", &headings, &rows);
    Ok(())
}

fn one_thing(count: usize, rounds: usize, scratch: &Path) -> Result<()> {
    let mut tables = [("scale-time", "cpu", Vec::new()), ("scale-memory", "peak", Vec::new())];
    for &(label, fill) in SHAPES {
        let built = |count| {
            let path = scratch.join(format!("shape-{count}.bc"));
            std::fs::write(&path, shapes::build(fill, count)?.to_bitcode()?)?;
            Subject::new(&path, scratch)
        };
        let mut pair = Pair([built(count)?, built(count * FACTOR)?]);
        // These runs are short, so they are cheap to repeat and more easily disturbed.
        pair.measure_all(label, 2 * rounds)?;
        for (_, unit, rows) in &mut tables {
            let mut row = vec![label.to_owned()];
            for operation in OPERATIONS {
                let [.., growth] = pair.figures(operation, unit)?;
                row.push(number(growth));
            }
            rows.push(row);
        }
    }
    let range = format!("From {} to {}", whole(count as f64), whole((count * FACTOR) as f64));
    let headings: Vec<&str> = [range.as_str()].into_iter().chain(OPERATIONS).collect();
    tables.iter().for_each(|(name, _, rows)| table::print(name, &headings, rows));
    Ok(())
}
