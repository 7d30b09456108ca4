//! `irpack stats --by`, `--since` and `--html`: a whole build in groups, or the change from one build to another.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::ValueEnum;
use serde::Serialize;

use super::page;
use super::tally::{Grouping, Sum, Sums, Tally};
use crate::arguments::Stats;
use crate::console::{ACCENT, BAD, GOOD, HEADING};
use crate::failure::{Failure, Outcome};
use crate::input::{Input, Loader, is_standard_stream};
use crate::output::Output;
use crate::text::{bar, counted, escaped, grouped, path_label};
use crate::tree::with_folders_opened;

const BAR_WIDTH: u64 = 12;

#[derive(Serialize)]
pub struct Report {
    pub inputs: Vec<String>,
    pub modules: usize,
    pub bytes: u64,
    /// The other build, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Earlier>,
    pub groupings: Vec<Table>,
}

#[derive(Serialize)]
pub struct Earlier {
    inputs: Vec<String>,
    modules: usize,
    bytes: u64,
}

#[derive(Serialize)]
pub struct Table {
    pub by: Grouping,
    unit: &'static str,
    pub total: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total_before: Option<u64>,
    /// How many rows there are before `--top` cuts them.
    groups: usize,
    /// The largest first. Between two builds only those that changed, by the size of that.
    pub rows: Vec<Row>,
}

#[derive(Serialize)]
pub struct Row {
    pub name: String,
    pub amount: u64,
    pub count: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<i64>,
}

pub fn run(arguments: &Stats, loader: &Loader) -> Outcome {
    let console = loader.console;
    if arguments.report.json && arguments.html.as_deref().is_some_and(is_standard_stream) {
        return Err(Failure::Usage("--json and `--html -` both need standard output".into()));
    }
    let mut groupings =
        if arguments.by.is_empty() { Grouping::value_variants().to_vec() } else { arguments.by.clone() };
    groupings.dedup();
    let loader = &Loader { reads_summary: false, selection: loader.selection.clone(), ..*loader };
    let labels = |paths: &[PathBuf]| paths.iter().map(|path| path_label(path)).collect();
    let old =
        (!arguments.since.is_empty()).then(|| tally(&arguments.since, &groupings, arguments, loader)).transpose()?;
    let new = tally(&arguments.report.files, &groupings, arguments, loader)?;
    let tables = new
        .groupings
        .iter()
        .enumerate()
        .map(|(position, (by, sums))| Table::new(*by, sums, old.as_ref().map(|old| &old.groupings[position].1)));
    let mut report = Report {
        inputs: labels(&arguments.report.files),
        modules: new.modules,
        bytes: new.bytes,
        before: old.as_ref().map(|old| Earlier {
            inputs: labels(&arguments.since),
            modules: old.modules,
            bytes: old.bytes,
        }),
        groupings: tables.collect(),
    };
    if let Some(path) = &arguments.html {
        let bytes =
            Output::new(path, Some(crate::output::Format::Ll))?.write_bytes(page::of(&report).as_bytes(), console)?;
        console.summarize(format_args!(
            "{} -> {} ({} bytes)",
            counted(report.modules, "module"),
            Output::label_of(path),
            grouped(bytes)
        ));
    }
    report.groupings.iter_mut().for_each(|table| table.rows.truncate(arguments.top));
    match (arguments.report.json, &arguments.html) {
        (true, _) => console.print_json(&report),
        (false, None) => console.print(|out| report.write(out)),
        (false, Some(_)) => Ok(()),
    }
}

/// A sum that lacks a module would mislead, so one that cannot be read ends the command.
fn tally(paths: &[PathBuf], groupings: &[Grouping], arguments: &Stats, loader: &Loader) -> Outcome<Tally> {
    let mut tally = Tally::new(groupings);
    for path in with_folders_opened(paths, loader.console)? {
        let input = Input::read(&path)?;
        if arguments.html.as_ref().is_some_and(|page| input.is_at(page)) {
            return Err(Failure::Usage(format!("the page would replace the input {}", input.label)));
        }
        for unit in loader.units_or_only(&input) {
            let unit = unit?;
            tally.add(&loader.load(&unit)?.module, unit.size());
        }
    }
    Ok(tally)
}

impl Table {
    fn new(by: Grouping, new: &Sums, old: Option<&Sums>) -> Self {
        let total = |sums: &Sums| sums.0.values().map(|sum| sum.amount).sum();
        let gone = old.into_iter().flat_map(|old| old.0.keys()).filter(|name| !new.0.contains_key(*name));
        let rows = new.0.keys().chain(gone).map(|name| {
            let sum_in = |sums: &Sums| sums.0.get(name).copied().unwrap_or_default();
            let Sum { amount, count } = sum_in(new);
            Row { name: name.clone(), amount, count, change: old.map(|old| amount as i64 - sum_in(old).amount as i64) }
        });
        let mut rows: Vec<Row> = rows.filter(|row| row.weight() > 0).collect();
        rows.sort_unstable_by(|a, b| (Reverse(a.weight()), &a.name).cmp(&(Reverse(b.weight()), &b.name)));
        Self { by, unit: by.words()[1], total: total(new), total_before: old.map(total), groups: rows.len(), rows }
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let [title, unit, counted] = self.by.words();
        let change = self
            .total_before
            .map_or(String::new(), |before| format!(" ({})", signed(self.total as i64 - before as i64)));
        writeln!(out, "\n{HEADING}{title}: {} {unit}{change}{HEADING:#}", grouped(self.total))?;
        let Some(first) = self.rows.first() else { return Ok(()) };
        let lead = if first.change.is_some() { "change" } else { "share" };
        writeln!(out, "  {unit:>12} {lead:>9} {counted:>10}")?;
        for row in &self.rows {
            let (style, lead) = match row.change {
                Some(change) => (if change > 0 { BAD } else { GOOD }, signed(change)),
                None => (ACCENT, format!("{:.1}%", 100.0 * row.amount as f64 / self.total as f64)),
            };
            let (amount, count, bar) =
                (grouped(row.amount), grouped(row.count), bar(row.weight(), first.weight(), BAR_WIDTH));
            let (name, width) = (escaped(&row.name), BAR_WIDTH as usize);
            writeln!(out, "  {amount:>12} {lead:>9} {count:>10}  {style}{bar:<width$}{style:#}  {name}")?;
        }
        match self.groups - self.rows.len() {
            0 => Ok(()),
            more => writeln!(out, "  and {} more; --top N lists them", grouped(more as u64)),
        }
    }
}

impl Row {
    /// What it is sorted by.
    pub fn weight(&self) -> u64 {
        self.change.map_or(self.amount, i64::unsigned_abs)
    }
}

fn signed(number: i64) -> String {
    format!("{}{}", if number < 0 { "-" } else { "+" }, grouped(number.unsigned_abs()))
}

impl Report {
    /// Its size, and that of the other build.
    pub fn summary(&self) -> String {
        let size = |modules, bytes| format!("{}, {} bytes", counted(modules, "module"), grouped(bytes));
        let before = self.before.as_ref().map(|before| format!("; before, {}", size(before.modules, before.bytes)));
        size(self.modules, self.bytes) + &before.unwrap_or_default()
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{HEADING}{}{HEADING:#}", self.summary())?;
        self.groupings.iter().try_for_each(|table| table.write(out))
    }
}
