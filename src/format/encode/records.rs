//! The content of the blocks that are lists of records.

use std::ops::Range;

use super::block::{Content, Plan};
use super::effort::Effort;
use super::order::Order;
use super::page::PageCoder;
use super::stored::Pool;
use crate::format::decode::implicit_records;
use crate::ir::table::{Entry, Storage, Table};
use crate::ir::word::Tag;
use crate::ir::{GlobalId, Module};

fn plan(count: usize, per_page: usize) -> Vec<Plan> {
    let pages = (0..count).step_by(per_page).map(|first| first..count.min(first + per_page));
    pages.map(|items| Plan { records: items.len(), items }).collect()
}

/// Returns how many words the records have.
fn code_page(table: &Table, entries: &[Entry], order: &Order, coder: &mut PageCoder<'_>) -> u32 {
    coder.records::<false, _>(entries, Pool { words: &table.words, renumbering: &order.renumbering(&[]) });
    entries.iter().map(|entry| entry.len).sum()
}

/// One of a module's tables.
pub(super) struct TableContent<'m> {
    pub(super) module: &'m Module,
    pub(super) order: &'m Order,
    pub(super) effort: &'m Effort,
    pub(super) tag: Tag,
}

impl TableContent<'_> {
    fn stored(&self) -> &[u32] {
        &self.order.sequence(self.tag)[implicit_records(Some(self.tag))..]
    }
}

impl Content for TableContent<'_> {
    type Scratch = ();

    fn pages(&self) -> Vec<Plan> {
        plan(self.stored().len(), if self.tag == Tag::Global { self.effort.globals } else { self.effort.records })
    }

    fn code(&self, items: Range<usize>, _: usize, coder: &mut PageCoder<'_>, (): &mut ()) -> u32 {
        let (table, indexes) = (self.module.table(self.tag), &self.stored()[items]);
        // The entries are fetched first, so that their cache misses overlap.
        let mut entries: Vec<Entry> = indexes.iter().map(|&index| table.entries[index as usize]).collect();
        for (entry, &index) in entries.iter_mut().zip(indexes).filter(|_| self.tag != Tag::Node) {
            let has_body = self.tag == Tag::Global && self.module.body_data(GlobalId::at(index as usize)).is_some();
            entry.storage = if has_body { Storage::Distinct } else { Storage::Uniqued };
        }
        code_page(table, &entries, self.order, coder)
    }
}

/// Records that no word names.
pub(super) struct ListContent<'m> {
    pub(super) records: Table,
    pub(super) per_page: usize,
    pub(super) order: &'m Order,
}

impl Content for ListContent<'_> {
    type Scratch = ();

    fn pages(&self) -> Vec<Plan> {
        plan(self.records.len(), self.per_page)
    }

    fn code(&self, items: Range<usize>, _: usize, coder: &mut PageCoder<'_>, (): &mut ()) -> u32 {
        code_page(&self.records, &self.records.entries[items], self.order, coder)
    }
}
