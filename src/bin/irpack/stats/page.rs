//! The page of `irpack stats --html`. Its script sets names only as text, and they reach it only as JSON.

use std::collections::HashMap;

use serde::Serialize;

use super::groups::{Report, Table};
use super::tally::{Grouping, NO_NAMESPACE};
use crate::names::path_of;
use crate::text::{counted, escaped};

/// Of each grouping. The rest become one row, so that the page of any build opens at once.
const MOST_ROWS: usize = 10_000;
const LONGEST_NAME: usize = 400;

#[derive(Serialize)]
struct Data {
    title: String,
    summary: String,
    is_change: bool,
    views: Vec<View>,
}

#[derive(Serialize)]
struct View {
    title: &'static str,
    unit: &'static str,
    counted: &'static str,
    total: u64,
    total_before: Option<u64>,
    /// The tree. Each is the position of its parent and its label. The first is the root.
    folders: Vec<(usize, String)>,
    rows: Vec<Leaf>,
}

/// Its name, its folder, where its label starts in the name in UTF-16, its amount, its count, and its change.
type Leaf = (String, usize, usize, u64, u64, i64);

fn shortened(name: &str) -> String {
    let end = name.char_indices().nth(LONGEST_NAME).map(|(end, _)| end);
    escaped(end.map_or_else(|| name.into(), |end| format!("{}…", &name[..end])))
}

impl View {
    fn of(table: &Table) -> Self {
        let [title, unit, counted_as] = table.by.words();
        let (mut folders, mut positions) = (vec![(0, String::new())], HashMap::new());
        let (shown, rest) = table.rows.split_at(table.rows.len().min(MOST_ROWS));
        let mut rows: Vec<Leaf> = Vec::new();
        for row in shown {
            let name = shortened(&row.name);
            let mut path = match table.by {
                Grouping::Generic | Grouping::Inlined => path_of(&name),
                Grouping::File => name.split('/').filter(|part| !part.is_empty()).collect(),
                Grouping::Strings => name.split(": ").collect(),
                Grouping::Namespace | Grouping::Metadata => Vec::new(),
            };
            let label = path.pop().filter(|label| name.ends_with(label)).unwrap_or(&name);
            if path.is_empty() && matches!(table.by, Grouping::Generic | Grouping::Inlined) {
                path.push(NO_NAMESPACE);
            }
            let folder = path.into_iter().fold(0, |parent, part| {
                *positions.entry((parent, part.to_owned())).or_insert_with(|| {
                    folders.push((parent, part.into()));
                    folders.len() - 1
                })
            });
            let start = name[..name.len() - label.len()].encode_utf16().count();
            rows.push((name, folder, start, row.amount, row.count, row.change.unwrap_or(0)));
        }
        if !rest.is_empty() {
            let name = format!("({})", counted(rest.len(), "smaller one"));
            let sums = rest.iter().fold((0, 0, 0), |sums, row| {
                (sums.0 + row.amount, sums.1 + row.count, sums.2 + row.change.unwrap_or(0))
            });
            rows.push((name, 0, 0, sums.0, sums.1, sums.2));
        }
        Self { title, unit, counted: counted_as, total: table.total, total_before: table.total_before, folders, rows }
    }
}

pub fn of(report: &Report) -> String {
    // The page is for passing on, so it does not tell where its inputs lay.
    let first = report.inputs.first().and_then(|path| path.rsplit(['/', '\\']).find(|part| !part.is_empty()));
    let more = if report.inputs.len() > 1 { format!(" and {} more", report.inputs.len() - 1) } else { String::new() };
    let data = Data {
        title: escaped(first.unwrap_or_default()) + &more,
        summary: report.summary(),
        is_change: report.before.is_some(),
        views: report.groupings.iter().map(View::of).collect(),
    };
    // No `<` may stand in a script: `</script` would end it, and `<!--` would change how it ends.
    let data = serde_json::to_string(&data).expect("it has only strings and numbers").replace('<', "\\u003c");
    let (style, script) = (include_str!("page.css"), include_str!("page.js"));
    format!(include_str!("page.html"), style = style, script = script, data = data)
}
