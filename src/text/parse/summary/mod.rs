//! The `^` entries of an LTO summary.
//!
//! Entries name globals and each other in any order. So the pass over the text only notes where each one stands, and
//! they are read when the module is complete: first what each one names, and then what it says.

mod entries;

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::parser::Parser;
use crate::error::Result;
use crate::ir::GlobalId;
use crate::ir::module::riders::Riders;
use crate::ir::module::riders::summary::{
    Entry, FunctionFlags, HASH_WORDS, Placed, Reference, ReferenceAccess, Summary, SummaryKind, Target, TypeVtables,
    guid_of_name,
};

const KINDS: [&str; 6] = ["module", "gv", "typeid", "typeidCompatibleVTable", "flags", "blockcount"];

/// What the number of an entry stands for.
#[derive(Clone, Copy)]
enum Named {
    Module,
    Global(Target),
    /// With its GUID.
    Type(u64),
    Nothing,
}

#[derive(Default)]
pub(super) struct Summaries {
    /// Where each entry starts.
    starts: Vec<usize>,
    named: HashMap<u32, Named>,
    /// Whether an entry says what only a linker's index of several modules can hold.
    is_index: bool,
    pub(super) is_left_out: bool,
    pub(super) is_outdated: bool,
}

/// The globals of the module, as entries name them.
struct Directory {
    by_guid: HashMap<u64, GlobalId>,
    by_name: HashMap<Vec<u8>, GlobalId>,
}

impl<'t> Parser<'t> {
    /// Passes over `^N = kind: ...`.
    pub(super) fn note_summary_entry(&mut self) -> Result<()> {
        self.summaries.starts.push(self.at);
        self.budget.charge(1, size_of::<usize>() + size_of::<(u32, Named)>())?;
        self.summary_head()?;
        if self.peek() != b'(' {
            return self.unsigned(u64::MAX).map(drop);
        }
        self.skip_parentheses()
    }

    fn skip_parentheses(&mut self) -> Result<()> {
        self.expect(b'(')?;
        let mut depth = 1usize;
        while depth != 0 {
            match self.peek() {
                b'(' => depth += 1,
                b')' => depth -= 1,
                byte if byte == b'=' || self.is_at_end() => return Err(self.expected_mark(b')')),
                _ => {}
            }
            self.skip_token();
        }
        Ok(())
    }

    /// Reads `^N = kind:`.
    fn summary_head(&mut self) -> Result<(u32, &'static str)> {
        let number = self.entry_number()?;
        self.expect(b'=')?;
        Ok((number, self.label_among("a kind of summary entry", &KINDS)?))
    }

    fn entry_number(&mut self) -> Result<u32> {
        if !matches!(self.rest(), [b'^', b'0'..=b'9', ..]) {
            return Err(self.expected("the number of an entry, such as `^1`"));
        }
        self.at += 1;
        self.u32()
    }

    /// Reads `label:`. Here the colon is a token of its own.
    fn summary_label(&mut self, label: &'static str) -> Result<()> {
        self.expect_word(label).and_then(|()| self.expect(b':'))
    }

    /// Reads `, label:`.
    fn next_label(&mut self, label: &'static str) -> Result<()> {
        self.expect(b',').and_then(|()| self.summary_label(label))
    }

    fn label_among(&mut self, what: &str, labels: &[&'static str]) -> Result<&'static str> {
        let label = labels.iter().find(|label| self.eat_word(label));
        let label = label.ok_or_else(|| self.expected_among(what, labels))?;
        self.expect(b':').map(|()| *label)
    }

    /// Reads a list in parentheses.
    fn items<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.list(*b"()", |this| {
            this.budget.charge(1, size_of::<T>()).map_err(|error| error.at_offset(this.at as u64))?;
            item(this).map(|item| items.push(item))
        })?;
        Ok(items)
    }

    /// Reads a list of items that are each in parentheses.
    fn tuples<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.items(|this| this.in_parentheses(&mut item))
    }

    fn named_entry(&mut self) -> Result<(usize, Named)> {
        let (start, number) = (self.at, self.entry_number()?);
        self.summaries.named.get(&number).map(|&named| (start, named)).ok_or_else(|| self.undefined(start))
    }

    #[cold]
    fn wrong_entry(&self, at: usize, wanted: &str) -> crate::Error {
        self.error_at(at, format_args!("{} is not the entry of a {wanted}", self.shown(at)))
    }

    fn target(&mut self) -> Result<Target> {
        match self.named_entry()? {
            (_, Named::Global(target)) => Ok(target),
            (start, _) => Err(self.wrong_entry(start, "global")),
        }
    }

    /// Reads `(name: "..."`.
    fn opening_name(&mut self) -> Result<Cow<'t, [u8]>> {
        self.expect(b'(')?;
        self.summary_label("name")?;
        self.string()
    }

    /// Reads `(name: "..."` or `(guid: N`.
    fn opening_global(&mut self, globals: &Directory) -> Result<Target> {
        self.expect(b'(')?;
        if self.label_among("`name` or `guid`", &["name", "guid"])? == "guid" {
            let guid = self.unsigned(u64::MAX)?;
            return Ok(globals.by_guid.get(&guid).map_or(Target::Guid(guid), |&global| Target::Global(global)));
        }
        let (start, name) = (self.at, self.string()?);
        let missing = || self.error_at(start, format_args!("the module has no global {}", self.shown(start)));
        globals.by_name.get(&*name).map(|&global| Target::Global(global)).ok_or_else(missing)
    }

    fn name_entries(&mut self, starts: &[usize], globals: &Directory) -> Result<()> {
        let mut has_module = false;
        for &start in starts {
            self.at = start;
            let (number, kind) = self.summary_head()?;
            let named = match kind {
                "module" => {
                    self.summaries.is_index |= std::mem::replace(&mut has_module, true);
                    Named::Module
                }
                "gv" => Named::Global(self.opening_global(globals)?),
                "typeid" | "typeidCompatibleVTable" => Named::Type(guid_of_name(&self.opening_name()?)),
                _ => Named::Nothing,
            };
            if self.summaries.named.insert(number, named).is_some() {
                return Err(self.defined_twice(start));
            }
        }
        Ok(())
    }

    /// The hash is that of a bitcode file, which the text may no longer match. It is not kept.
    fn module_entry(&mut self) -> Result<()> {
        self.summary_label("path")?;
        self.raw_string()?;
        self.next_label("hash")?;
        let (start, hash) = (self.at, self.items(Self::u32)?);
        self.ensure(hash.len() == HASH_WORDS, start, "a module hash is five numbers")
    }

    fn global_entry(&mut self, globals: &Directory, entries: &mut Vec<Entry>) -> Result<()> {
        let target = self.opening_global(globals)?;
        if self.peek() == b',' {
            self.next_label("summaries")?;
            entries.extend(self.items(|this| this.entry_of(target))?.into_iter().flatten());
        }
        self.expect(b')')
    }

    fn vtables_entry(&mut self) -> Result<TypeVtables> {
        let name = self.opening_name()?.into_owned();
        self.next_label("summary")?;
        let vtables = self.tuples(|this| {
            let offset = this.summary_label("offset").and_then(|()| this.unsigned(u64::MAX))?;
            this.expect(b',')?;
            Ok(Placed { target: this.target()?, offset })
        })?;
        self.expect(b')').map(|()| TypeVtables { name, vtables })
    }

    fn read_entries(&mut self, starts: &[usize], globals: &Directory) -> Result<Summary> {
        let kind = if self.module.is_marked_for_full_lto() { SummaryKind::Full } else { SummaryKind::Thin };
        let mut summary = Summary::new(kind, self.module.release);
        for &start in starts {
            self.at = start;
            match self.summary_head()?.1 {
                "module" => self.in_parentheses(Self::module_entry)?,
                "gv" => self.global_entry(globals, &mut summary.entries)?,
                "typeidCompatibleVTable" => summary.types.push(self.vtables_entry()?),
                "flags" => summary.flags = self.unsigned(u64::MAX)?,
                "blockcount" => summary.block_count = self.unsigned(u64::MAX)?,
                // How a link resolved the tests of a type.
                _ => self.summaries.is_index = true,
            }
        }
        Ok(summary)
    }

    /// Gives the finished module the summary of the text, if it has one.
    pub(super) fn read_summary(&mut self, is_wanted: bool) -> Result<()> {
        let starts = std::mem::take(&mut self.summaries.starts);
        let Some(&first) = starts.first() else { return Ok(()) };
        self.summaries.is_left_out = true;
        if !is_wanted {
            return Ok(());
        }
        let module = &self.module;
        let globals = Directory {
            by_guid: module.globals().map(|global| (module.guid(global), global.id())).collect(),
            by_name: module.globals().map(|global| (global.name().to_vec(), global.id())).collect(),
        };
        self.name_entries(&starts, &globals)?;
        let mut summary = self.read_entries(&starts, &globals)?;
        let has_module = self.summaries.named.values().any(|named| matches!(named, Named::Module));
        if self.summaries.is_index || !has_module {
            return Ok(());
        }
        summary.entries.sort_by_key(|entry| entry.global.index());
        summary.types.sort_by(|left, right| left.name.cmp(&right.name));
        summary.fit_to(self.module.release);
        summary.settle().map_err(|error| self.error_at(first, error.message()))?;
        let (is_hashed, written) = (summary.kind == SummaryKind::Thin, Arc::new(summary));
        let riders = |is_summary_stale| Riders {
            summary: Some(written.clone()),
            is_summary_stale,
            is_hashed,
            ..Riders::default()
        };
        self.module.set_riders(riders(true));
        let is_true = covers(&written, &self.module.summary_for(written.kind));
        self.module.set_riders(riders(!is_true));
        (self.summaries.is_left_out, self.summaries.is_outdated) = (false, !is_true);
        Ok(())
    }
}

/// Whether a linker can rely on a written summary. People edit a text and leave its `^` entries as they were, and
/// a linker trusts those: it drops a function that no entry calls. A profile or the assembler may have added more.
fn covers(written: &Summary, computed: &Summary) -> bool {
    let entries: HashMap<GlobalId, &Entry> = written.entries.iter().map(|entry| (entry.global, entry)).collect();
    let says_all = |written: &Entry, computed: &Entry| {
        let callees: HashSet<Target> = written.calls().iter().map(|call| call.callee).collect();
        let uses: HashSet<_> = written.references.iter().map(|it| (it.target, it.access)).collect();
        let has_use = |it: &Reference| {
            [it.access, ReferenceAccess::ANY].iter().any(|&access| uses.contains(&(it.target, access)))
        };
        let facts = |entry: &Entry| (entry.linkage, entry.function.is_some(), entry.aliasee);
        let [said, found] = [written, computed].map(|entry| entry.function_flags().unwrap_or_default());
        let doubts = FunctionFlags::MAY_THROW | FunctionFlags::HAS_UNKNOWN_CALL;
        let promises =
            FunctionFlags::READ_NONE | FunctionFlags::READ_ONLY | FunctionFlags::NO_RECURSE | FunctionFlags::NO_UNWIND;
        let types: HashSet<&u64> = written.type_tests().iter().collect();
        facts(written) == facts(computed)
            && said.0 & promises.0 & !found.0 == 0
            && found.0 & doubts.0 & !said.0 == 0
            && computed.type_tests().iter().all(|ty| types.contains(ty))
            && computed.calls().iter().all(|call| callees.contains(&call.callee))
            && computed.references.iter().all(has_use)
    };
    entries.len() == written.entries.len()
        && entries.len() == computed.entries.len()
        && computed.entries.iter().all(|entry| entries.get(&entry.global).is_some_and(|it| says_all(it, entry)))
}
