//! The tables of `docs/retargeting.md`, against the code.

use std::collections::BTreeSet;

use super::Lowering;
use super::expand::EXPANSIONS;
use crate::ir::Release;
use crate::ir::intrinsics::Intrinsic;
use crate::retarget::history::intrinsics::{ARGUMENTS, RENAMED};

/// The cells of the table that follows a comment.
fn table(name: &str) -> Vec<Vec<&'static str>> {
    let rest = include_str!("../../../docs/retargeting.md").split_once(&format!("<!-- {name} -->")).unwrap().1;
    let rows = rest.trim_start().lines().take_while(|line| line.starts_with('|')).skip(2);
    rows.map(|row| row.trim().trim_matches('|').split('|').map(str::trim).collect()).collect()
}

fn quoted(cell: &str) -> impl Iterator<Item = &str> {
    cell.split('`').skip(1).step_by(2)
}

#[test]
fn the_page_lists_each_rule_with_its_effect() {
    let listed: Vec<(String, &str)> = table("rules").iter().map(|row| (row[0].into(), row[1])).collect();
    let rules = Lowering::ALL.iter().map(|rule| (format!("`{}`", rule.name()), rule.effect().name()));
    assert_eq!(listed, Vec::from_iter(rules));
}

#[test]
fn the_page_lists_each_expansion_under_its_rule() {
    let rows = table("expansions");
    let listed = rows.iter().flat_map(|row| quoted(row[0]).map(|name| (name, row[1].trim_matches('`'))));
    let all = EXPANSIONS.iter().flat_map(|row| row.names.iter().map(|&name| (name, row.rule.name())));
    // The page says once that an intrinsic's former name, with `experimental.`, has the same rule.
    let is_former =
        |name: &str| name.strip_prefix("experimental.").is_some_and(|it| all.clone().any(|row| row.0 == it));
    assert_eq!(BTreeSet::from_iter(listed), all.clone().filter(|row| !is_former(row.0)).collect());
}

#[test]
fn each_row_names_an_intrinsic_of_its_releases() {
    let has = |release: Release, name: &str| {
        let name = format!("llvm.{name}");
        Intrinsic::find(release, name.as_bytes()).is_some_and(|found| found.name == name)
    };
    for name in EXPANSIONS.iter().flat_map(|row| row.names).filter(|name| !name.ends_with('.')) {
        assert!(Release::ALL.iter().any(|&release| has(release, name)), "{name}");
    }
    for &(old, new, releases) in RENAMED {
        let before = Release(releases.first.0 - 1);
        assert!(has(before, old) && !has(before, new) && has(releases.first, new), "{old} to {new}");
    }
    assert!(ARGUMENTS.iter().all(|row| has(row.3.first, row.0)));
}
