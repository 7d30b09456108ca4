//! The content of the blocks that are lists of records.

use std::ops::Range;

use super::block::{Content, Plan};
use super::order::Order;
use super::page::{PageCoder, Pool, Stored};
use crate::format::decode::implicit_records;
use crate::ir::table::{Storage, Table};
use crate::ir::word::{Tag, Word};
use crate::ir::{GlobalId, Module};

fn plan(count: usize, per_page: usize) -> Vec<Plan> {
    let pages = (0..count).step_by(per_page).map(|first| first..count.min(first + per_page));
    pages.map(|items| Plan { records: items.len(), items }).collect()
}

/// Codes records of a table, each given by its index and its `extra` number. Returns how many words they have.
fn code_page(
    table: &Table,
    records: impl Iterator<Item = (usize, bool)>,
    order: &Order,
    coder: &mut PageCoder<'_>,
) -> u32 {
    let stored = |(index, extra): (usize, bool)| {
        let entry = table.entries[index];
        Stored::new(entry.kind.into(), extra.into(), entry.range().start as u32, entry.len)
    };
    let mut records: Vec<Stored> = records.map(stored).collect();
    coder.records(&mut records, Pool { words: &table.words, order, instructions: &[Word::NULL] });
    records.iter().map(|record| record.len).sum()
}

/// One of a module's tables.
pub(super) struct TableContent<'m> {
    pub(super) module: &'m Module,
    pub(super) order: &'m Order,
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
        plan(self.stored().len(), if self.tag == Tag::Global { 64 } else { 160 })
    }

    fn code(&self, items: Range<usize>, _: usize, coder: &mut PageCoder<'_>, (): &mut ()) -> u32 {
        let table = self.module.table(self.tag);
        let extra = |index: usize| match self.tag {
            Tag::Node => table.entries[index].storage == Storage::Distinct,
            Tag::Global => self.module.body_data(GlobalId::at(index)).is_some(),
            _ => false,
        };
        code_page(
            table,
            self.stored()[items].iter().map(|&index| (index as usize, extra(index as usize))),
            self.order,
            coder,
        )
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
        code_page(&self.records, items.map(|index| (index, false)), self.order, coder)
    }
}
