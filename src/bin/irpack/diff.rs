//! `irpack diff`.

mod lines;

use std::io::{self, Write};
use std::path::Path;

use anstyle::Style;
use serde::Serialize;
use similar::ChangeTag;
use similar::udiff::UnifiedHunkHeader;

use crate::arguments::Diff;
use crate::console::{ACCENT, BAD, GOOD, HEADING};
use crate::failure::{Failure, Outcome};
use crate::input::{Input, Loader, is_standard_stream};

/// How many unchanged lines are shown around a change.
const CONTEXT: usize = 3;

#[derive(Serialize)]
struct Report<'a> {
    equal: bool,
    differences: Vec<Difference<'a>>,
}

#[derive(Serialize)]
struct Difference<'a> {
    change: String,
    subject: String,
    name: &'a str,
    #[serde(flatten)]
    texts: Option<Texts<'a>>,
}

#[derive(Serialize)]
struct Texts<'a> {
    before: &'a str,
    after: &'a str,
}

pub fn run(Diff { a, b, brief, json }: &Diff, loader: &Loader) -> Outcome {
    if is_standard_stream(a) && is_standard_stream(b) {
        return Err(Failure::Usage("only one of the two modules can come from standard input".into()));
    }
    let load = |path: &Path| Ok(loader.load(&loader.only_unit(&Input::read(path)?)?)?.module);
    let found = irpack::diff(&load(a)?, &load(b)?);
    let differences = found.iter().map(|difference| Difference {
        change: difference.change().to_string(),
        subject: difference.subject().to_string(),
        name: difference.name(),
        texts: (!brief).then(|| Texts { before: difference.before(), after: difference.after() }),
    });
    let equal = !found.iter().any(|difference| difference.subject().is_significant());
    let report = Report { equal, differences: differences.collect() };
    if !report.equal {
        loader.console.fail();
    }
    if *json {
        return loader.console.print_json(&report);
    }
    loader.console.print(|out| {
        report.differences.iter().try_for_each(|Difference { change, subject, name, texts }| {
            writeln!(out, "{HEADING}{}{HEADING:#}", format!("{change} {subject} {name}").trim_end())?;
            texts.as_ref().map_or(Ok(()), |texts| texts.write(out))
        })
    })
}

impl Texts<'_> {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let [old, new] = [self.before, self.after].map(|text| Vec::from_iter(text.lines()));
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
