//! `--llvm`, `--strict` and `--check` of `convert` and `strip`.

use std::collections::BTreeMap;

use irpack::Module;
use irpack::retarget::{Change, Effect, Report, Retarget};
use serde::Serialize;

use crate::arguments::Convert;
use crate::console::{BAD, Console, GOOD, HEADING};
use crate::failure::{Failure, Outcome};
use crate::input::{Input, Loader};
use crate::text::{counted, escaped, grouped};

/// The report of one module, as `--json` prints it.
#[derive(Serialize)]
pub struct Retargeting {
    from: u32,
    to: u32,
    changes: Vec<Entry>,
    losses: Vec<Entry>,
    refusals: Vec<Refused>,
}

#[derive(Serialize)]
struct Entry {
    kind: &'static str,
    rule: &'static str,
    construct: String,
    count: u64,
}

#[derive(Serialize)]
struct Refused {
    construct: String,
    global: Option<String>,
    oldest_release: u32,
}

#[derive(Serialize)]
struct Checked<'a> {
    input: &'a str,
    retarget: Retargeting,
}

impl Retargeting {
    fn of(report: &Report) -> Self {
        let entry = |change: &Change| Entry {
            kind: change.effect().name(),
            rule: change.rule(),
            construct: change.construct().into(),
            count: change.count(),
        };
        let refusals = report.refusals().iter().map(|refusal| Refused {
            construct: refusal.construct().into(),
            global: refusal.global().map(|name| String::from_utf8_lossy(name).into()),
            oldest_release: refusal.oldest_release().number(),
        });
        Self {
            from: report.source_release().number(),
            to: report.target_release().number(),
            changes: report.changes().iter().filter(|change| change.effect() == Effect::Exact).map(entry).collect(),
            losses: report.losses().map(entry).collect(),
            refusals: refusals.collect(),
        }
    }
}

/// What the command line asks for, if it names a release.
pub fn requested(arguments: &Convert) -> Outcome<Option<Retarget>> {
    let Some(release) = arguments.llvm else { return Ok(None) };
    let retarget = Retarget::new(release).with_typed_pointers(arguments.typed_pointers).with_strict(arguments.strict);
    retarget.check(&Module::new(release)).map_err(|error| Failure::Usage(error.to_string()))?;
    Ok(Some(retarget))
}

pub fn apply(retarget: Option<&Retarget>, module: Module, label: &str) -> Outcome<(Module, Option<Retargeting>)> {
    let Some(retarget) = retarget else { return Ok((module, None)) };
    let (module, report) = retarget.run(module).map_err(|error| failure(label, &error))?.into_parts();
    Ok((module, Some(Retargeting::of(&report))))
}

/// An error that lists refusals keeps its lines.
fn failure(label: &str, error: &irpack::Error) -> Failure {
    let text = error.to_string();
    let Some((head, lines)) = text.split_once('\n') else { return Failure::at(label, text) };
    let lines: Vec<String> = lines.lines().map(|line| escaped(line).to_string()).collect();
    Failure::InText { message: format!("{label}: {head}"), excerpt: lines.join("\n") }
}

/// One line for all that these modules lost, if they lost anything.
pub fn note_losses<'a>(reports: impl Iterator<Item = &'a Retargeting>, console: &Console) {
    let (mut totals, mut release) = (BTreeMap::<&str, usize>::new(), 0);
    for report in reports {
        release = report.to;
        report.losses.iter().for_each(|loss| *totals.entry(loss.kind).or_default() += loss.count as usize);
    }
    if !totals.is_empty() {
        let totals: Vec<String> = totals.into_iter().map(|(kind, count)| counted(count, kind)).collect();
        console.note(format_args!("lost for LLVM {release}: {}; --check lists them", totals.join(", ")));
    }
}

/// Lists what each module would lose and what would be refused. It fails where converting would.
pub fn check(arguments: &Convert, retarget: &Retarget, loader: &Loader, change: fn(&mut Module)) -> Outcome {
    let console = loader.console;
    loader.for_each(arguments.inputs.iter().map(|path| Input::read(path)), |unit, _| {
        let mut module = loader.load(unit)?.module;
        change(&mut module);
        let report = retarget.check(&module).map_err(|error| unit.failure(error))?;
        let is_refused = !report.refusals().is_empty() || arguments.strict && report.losses().next().is_some();
        if is_refused {
            console.fail();
        }
        if arguments.json {
            return console.print_json(&Checked { input: &unit.label, retarget: Retargeting::of(&report) });
        }
        console.print(|out| {
            let (style, verdict) = if is_refused { (BAD, "cannot") } else { (GOOD, "can") };
            let (label, from, to) = (escaped(&unit.label), report.source_release(), report.target_release());
            let ending = if is_refused || report.losses().next().is_some() { "" } else { " without loss" };
            writeln!(out, "{HEADING}{label}{HEADING:#}: {style}{verdict}{style:#} go from {from} to {to}{ending}")?;
            for refusal in report.refusals() {
                writeln!(out, "  {BAD}{:<12}{BAD:#}  {}", "refused", escaped(refusal.to_string()))?;
            }
            report.losses().try_for_each(|loss| {
                let (kind, count) = (loss.effect().name(), grouped(loss.count()));
                writeln!(out, "  {kind:<12}  {count:>9}  {}", escaped(loss.construct()))
            })
        })
    })
}
