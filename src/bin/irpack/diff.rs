//! `irpack diff`.

mod lines;
mod members;

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;
use std::sync::LazyLock;

use anstyle::Style;
use irpack::Module;
use irpack::diff::{DiffOptions, Subject};
use regex_lite::{Captures, Regex};
use serde::Serialize;
use similar::udiff::UnifiedHunkHeader;
use similar::{ChangeTag, DiffOp};

use self::members::{Members, named};
use crate::arguments::Diff;
use crate::choice::Term;
use crate::console::{ACCENT, BAD, GOOD, HEADING};
use crate::failure::{Failure, Outcome};
use crate::input::{Input, Loader, Unit, is_standard_stream};
use crate::names::{source_form, without_hashes};
use crate::text::{escaped, unescaped};

/// How many unchanged lines are shown around a change.
const CONTEXT: usize = 3;

#[derive(Serialize)]
struct Report<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    module: Option<&'a str>,
    equal: bool,
    differences: Vec<Difference<'a>>,
}

#[derive(Serialize)]
struct Difference<'a> {
    change: String,
    subject: String,
    name: Cow<'a, str>,
    #[serde(flatten)]
    texts: Option<Texts<'a>>,
    #[serde(flatten)]
    counts: Option<Counts>,
}

#[derive(Serialize)]
struct Texts<'a> {
    before: Cow<'a, str>,
    after: Cow<'a, str>,
}

#[derive(Serialize)]
struct Counts {
    added_lines: usize,
    removed_lines: usize,
}

struct Job<'a> {
    arguments: &'a Diff,
    loader: &'a Loader<'a>,
    /// Each with whether any module has had a global for it.
    terms: Vec<(Term<'a>, bool)>,
}

pub fn run(arguments: &Diff, loader: &Loader) -> Outcome {
    let paths = [&*arguments.a, &*arguments.b];
    if paths.iter().all(|path| is_standard_stream(path)) {
        return Err(Failure::Usage("only one of the two modules can come from standard input".into()));
    }
    let terms = arguments.choice.terms()?;
    let mut job = Job { arguments, loader, terms: terms.into_iter().map(|term| (term, false)).collect() };
    let members = Members { loader, ignores_hashes: arguments.ignore_hashes };
    let is_folder = paths.map(|path| !is_standard_stream(path) && path.is_dir());
    if is_folder == [true; 2] {
        members.of_folders(paths, &mut |name, units| job.compare(Some(name), units))?;
    } else {
        job.compare_files(&members, paths, is_folder)?;
    }
    match job.terms.iter().find(|(_, is_met)| !is_met) {
        Some((term, _)) => Err(Failure::Error(format!("nothing on either side matches `{}`", term.text))),
        None => Ok(()),
    }
}

impl Job<'_> {
    /// One of the paths may be a folder, whose files then stand for the members of the other.
    fn compare_files(&mut self, members: &Members, paths: [&Path; 2], is_folder: [bool; 2]) -> Outcome {
        let list = |side: usize| {
            if is_folder[side] { members.files(paths[side]) } else { Ok(vec![(paths[side].into(), String::new())]) }
        };
        let files = [list(0)?, list(1)?];
        let [old, new] =
            files.each_ref().map(|files| files.iter().map(|(path, _)| Input::read(path)).collect::<Outcome<Vec<_>>>());
        let inputs = [old?, new?];
        let mut sides = [Vec::new(), Vec::new()];
        for side in 0..2 {
            for (input, (_, name)) in inputs[side].iter().zip(&files[side]) {
                let mut units = named(self.loader.units_or_only(input).into_iter().collect::<Outcome<_>>()?);
                if let ([(only, _)], true) = (&mut units[..], is_folder[side]) {
                    only.clone_from(name);
                }
                sides[side].extend(units);
            }
        }
        let is_set = [0, 1].map(|side| is_folder[side] || sides[side].len() > 1);
        let is_archive = [0, 1].map(|side| sides[side].iter().all(|(_, unit)| unit.member().is_some()));
        match [0, 1].into_iter().find(|&side| is_set[side] && !is_set[1 - side] && !is_archive[1 - side]) {
            _ if is_set == [false; 2] => self.compare(None, sides.each_ref().map(|units| Some(&units[0].1))),
            None => members.of_units(sides, &mut |name, units| self.compare(Some(name), units)),
            Some(side) if is_folder[side] => {
                Err(Failure::Usage("a folder is compared with a folder or an archive".into()))
            }
            Some(side) => {
                let (label, count) = (&inputs[side][0].label, sides[side].len());
                Err(Failure::Usage(format!("{label} holds {count} modules; choose one with --module")))
            }
        }
    }

    fn compare(&mut self, member: Option<&str>, units: [Option<&Unit>; 2]) -> Outcome {
        let load = |side: usize| units[side].map(|unit| Ok(self.loader.load(unit)?.module)).transpose();
        let modules = match units {
            [Some(_), Some(_)] => [load(0)?, load(1)?],
            // Its globals matter only if some are chosen.
            _ if self.terms.is_empty() => return self.report_lone_member(member, units[0].is_none()),
            _ => [load(0)?, load(1)?],
        };
        let release = modules.iter().flatten().map(Module::release).next().expect("one side has the member");
        let modules = modules.map(|module| module.unwrap_or_else(|| Module::new(release)));

        let Diff { ignore_debug_info, ignore_hashes, .. } = *self.arguments;
        // A name that both have is the same thing in both, unless it is a constant's number.
        let is_shared =
            |name: &[u8]| !name.starts_with(b"anon.") && modules.iter().all(|it| it.global_named(name).is_some());
        let spelling = |name: &[u8]| match without_hashes(str::from_utf8(name).ok().filter(|_| !is_shared(name))?) {
            Cow::Owned(spelled) => Some(spelled.into_bytes()),
            Cow::Borrowed(_) => None,
        };
        let options = DiffOptions::default().with_debug_info(!ignore_debug_info).with_private_names(!ignore_hashes);
        let options = if ignore_hashes { options.with_spelling(&spelling) } else { options };
        let mut found = irpack::diff::diff_with(&modules[0], &modules[1], &options);
        // rustc sorts its symbols by their names, hashes included.
        found.retain(|difference| !ignore_hashes || difference.subject() != Subject::Order);

        if !self.terms.is_empty() {
            let mut chosen = HashSet::new();
            for (term, is_met) in &mut self.terms {
                for global in modules.iter().flat_map(Module::globals).filter(|&global| term.matches(global)) {
                    chosen.insert(
                        spelling(global.name()).filter(|_| ignore_hashes).unwrap_or_else(|| global.name().into()),
                    );
                    *is_met = true;
                }
            }
            found.retain(|difference| {
                difference.name().starts_with('@') && chosen.contains(&unescaped(difference.name()))
            });
        }
        let equal = !found.iter().any(|difference| difference.subject().is_significant());
        self.print(&Report { module: member, equal, differences: found.iter().map(|it| self.describe(it)).collect() })
    }

    fn report_lone_member(&self, member: Option<&str>, is_added: bool) -> Outcome {
        let (change, name) = (if is_added { "added" } else { "removed" }.into(), member.unwrap_or_default().into());
        let difference = Difference { change, subject: "module".into(), name, texts: None, counts: None };
        self.print(&Report { module: member, equal: false, differences: vec![difference] })
    }

    fn describe<'d>(&self, difference: &'d irpack::diff::Difference) -> Difference<'d> {
        let Diff { brief, count, demangle, .. } = *self.arguments;
        let shown = |text: &'d str| if demangle { with_source_forms(text) } else { text.into() };
        let (before, after) = (difference.before(), difference.after());
        Difference {
            change: difference.change().to_string(),
            subject: difference.subject().to_string(),
            name: shown(difference.name()),
            texts: (!brief && !count).then(|| Texts { before: shown(before), after: shown(after) }),
            counts: count.then(|| Counts::of(before, after)),
        }
    }

    fn print(&self, report: &Report) -> Outcome {
        let console = self.loader.console;
        if !report.equal {
            console.fail();
        }
        if self.arguments.json {
            return console.print_json(report);
        }
        console.print(|out| {
            let has_parts = report.differences.first().is_some_and(|first| first.subject != "module");
            if let Some(member) = report.module.filter(|_| has_parts) {
                writeln!(out, "{ACCENT}==== {} ===={ACCENT:#}", escaped(member))?;
            }
            report.differences.iter().try_for_each(|Difference { change, subject, name, texts, counts }| {
                if let Some(Counts { added_lines, removed_lines }) = counts {
                    let (added, removed) = (format!("+{added_lines}"), format!("-{removed_lines}"));
                    write!(out, "{GOOD}{added:>7}{GOOD:#} {BAD}{removed:>7}{BAD:#}  ")?;
                }
                writeln!(out, "{HEADING}{}{HEADING:#}", escaped(format!("{change} {subject} {name}").trim_end()))?;
                texts.as_ref().map_or(Ok(()), |texts| texts.write(out))
            })
        })
    }
}

/// LLVM's text with the mangled names of its globals and comdats demangled.
fn with_source_forms(text: &str) -> Cow<'_, str> {
    static SYMBOL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"([@$])(_[\w.$-]+|"(?:_|\\01)[^"]*")"#).expect("the pattern is valid"));
    SYMBOL.replace_all(text, |found: &Captures| match source_form(&unescaped(&found[2])) {
        Some(form) => format!("{}\"{}\"", &found[1], escaped(form)),
        None => found[0].into(),
    })
}

impl Counts {
    fn of(before: &str, after: &str) -> Self {
        let [old, new] = [before, after].map(|text| Vec::from_iter(text.lines()));
        let runs = lines::compare(&old, &new);
        let equal: usize =
            runs.iter().filter(|run| matches!(run, DiffOp::Equal { .. })).map(|run| run.old_range().len()).sum();
        Self { added_lines: new.len() - equal, removed_lines: old.len() - equal }
    }
}

impl Texts<'_> {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let [old, new] = [&self.before, &self.after].map(|text| Vec::from_iter(text.lines()));
        for hunk in similar::group_diff_ops(lines::compare(&old, &new), CONTEXT) {
            writeln!(out, "{ACCENT}{}{ACCENT:#}", UnifiedHunkHeader::new(&hunk))?;
            for line in hunk.iter().flat_map(|run| run.iter_changes(&old, &new)) {
                let style = match line.tag() {
                    ChangeTag::Delete => BAD,
                    ChangeTag::Insert => GOOD,
                    ChangeTag::Equal => Style::new(),
                };
                writeln!(out, "{style}{}{}{style:#}", line.tag(), line.value())?;
            }
        }
        writeln!(out)
    }
}
