//! The attributes of LLVM 22's intrinsics.
//!
//! LLVM's reader gives a declared intrinsic these, whatever the file says, so they are what `llvm-dis` prints.
//!
//! The tables come from `generate.cpp`. A line of `attributes.txt` holds the attributes of a function, its result and
//! its parameters, with `|` between them. The names are sorted, without `llvm.`, and each is written `S:REST=LrP*`: it
//! shares `S` bytes with the one before, has the attributes on line `L`, a result (`r`) or none (`v`) and `P`
//! parameters, and with `*` is overloaded. Without `=`, it is like the one before.

use std::sync::LazyLock;

use crate::ir::{Module, Release, TypeId, types};

pub(super) const RELEASE: Release = Release::LLVM_22;

/// An intrinsic's attributes as text.
#[derive(Clone, Copy)]
pub(super) struct Attributes(&'static str);

impl Attributes {
    /// Those of the function (0), its result (1) or a parameter (from 2). A `range` is of `i64`, whatever its place.
    pub(super) fn at(self, place: usize) -> Option<&'static str> {
        self.0.split('|').nth(place).filter(|set| !set.is_empty())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Intrinsic {
    pub(super) attributes: Attributes,
    has_result: bool,
    parameters: usize,
    is_overloaded: bool,
}

impl Intrinsic {
    /// LLVM leaves a declaration of the wrong signature alone, such as the `llvm.lifetime.start.i64` that its own
    /// upgrades leave behind. The tables hold no types, so only a wrong shape, or an integer for a pointer, is noticed.
    pub(super) fn fits(self, module: &Module, signature: types::Function<'_>) -> bool {
        let mut parameters = signature.parameters().zip(self.attributes.0.split('|').skip(2));
        // An overloaded result may be `void`.
        let result_fits =
            if signature.result() == TypeId::VOID { !self.has_result || self.is_overloaded } else { self.has_result };
        result_fits
            && signature.parameters().len() == self.parameters
            && parameters.all(|(ty, set)| module.ty(ty).integer_bits().is_none() || !set.contains("captures("))
    }
}

/// The names end to end, and where each is among them.
struct Table {
    names: String,
    rows: Vec<(std::ops::Range<usize>, Intrinsic)>,
}

impl Table {
    fn parse(text: &str) -> Option<Self> {
        let lists: Vec<&str> = include_str!("attributes.txt").lines().collect();
        let mut table = Self { names: String::new(), rows: Vec::new() };
        for word in text.split_ascii_whitespace() {
            let (shared, rest) = word.split_once(':')?;
            let (rest, intrinsic) = match rest.split_once('=') {
                Some((rest, facts)) => {
                    let (list, parameters) = facts.trim_end_matches('*').split_once(['r', 'v'])?;
                    let intrinsic = Intrinsic {
                        attributes: Attributes(lists.get(list.parse::<usize>().ok()?)?),
                        has_result: facts.contains('r'),
                        parameters: parameters.parse().ok()?,
                        is_overloaded: facts.ends_with('*'),
                    };
                    (rest, intrinsic)
                }
                None => (rest, table.rows.last()?.1),
            };
            let (previous, start) = (table.rows.last().map_or(0, |row| row.0.start), table.names.len());
            table.names.extend_from_within(previous..previous + shared.parse::<usize>().ok()?);
            table.names.push_str(rest);
            table.rows.push((start..table.names.len(), intrinsic));
        }
        Some(table)
    }

    /// The longest name that is `name` up to a dot decides. Only an overloaded one may be followed by more.
    fn find(&self, name: &[u8]) -> Option<Intrinsic> {
        let ends = (0..=name.len()).rev().filter(|&end| name.get(end).is_none_or(|&byte| byte == b'.'));
        let row = |end: usize| self.rows.binary_search_by(|row| self.names[row.0.clone()].as_bytes().cmp(&name[..end]));
        let (end, intrinsic) = ends.into_iter().find_map(|end| Some((end, self.rows[row(end).ok()?].1)))?;
        (intrinsic.is_overloaded || end == name.len()).then_some(intrinsic)
    }
}

static COMMON: LazyLock<Option<Table>> = LazyLock::new(|| Table::parse(include_str!("names.txt")));
static OF_TARGETS: LazyLock<Option<Table>> = LazyLock::new(|| Table::parse(include_str!("target-names.txt")));

/// The intrinsic of this name, if there is one.
pub(super) fn find(name: &[u8]) -> Option<Intrinsic> {
    let name = name.strip_prefix(b"llvm.")?;
    [&COMMON, &OF_TARGETS].into_iter().find_map(|table| table.as_ref()?.find(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_parse_and_are_sorted() {
        for table in [&COMMON, &OF_TARGETS].map(|table| table.as_ref().unwrap()) {
            assert!(table.rows.len() > 400 && table.rows.is_sorted_by_key(|row| &table.names[row.0.clone()]));
        }
    }

    #[test]
    fn only_an_overloaded_name_takes_a_suffix() {
        assert_eq!(find(b"llvm.abs.i32").unwrap().attributes.at(3), Some("immarg"));
        assert_eq!(find(b"llvm.x86.sse2.pause").unwrap().attributes.at(0), Some("nounwind"));
        assert!(find(b"llvm.trap").is_some());
        assert!([&b"llvm.trap.i32"[..], b"llvm.absent", b"llvm.", b"abs"].iter().all(|name| find(name).is_none()));
    }
}
