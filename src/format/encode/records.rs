//! The content of the blocks that are lists of records.

use std::ops::Range;

use super::block::{Content, Plan};
use super::order::Order;
use super::page::{PageCoder, Sink};
use crate::format::decode::implicit_records;
use crate::format::prediction::register;
use crate::ir::table::{Storage, Table};
use crate::ir::word::{Tag, Word};
use crate::ir::{GlobalId, Module};

fn plan(count: usize, per_page: usize) -> Vec<Plan> {
    let pages = (0..count).step_by(per_page).map(|first| first..count.min(first + per_page));
    pages.map(|items| Plan { records: items.len(), items }).collect()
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
    type Scratch = Vec<Word>;

    fn pages(&self) -> Vec<Plan> {
        plan(self.stored().len(), if self.tag == Tag::Global { 128 } else { 384 })
    }

    fn code<S: Sink>(&self, items: Range<usize>, _: usize, mut coder: PageCoder<'_, S>, words: &mut Vec<Word>) {
        let first = items.start + implicit_records(Some(self.tag));
        let (table, indexes) = (self.module.table(self.tag), &self.stored()[items]);
        coder.sink.golomb(indexes.iter().map(|&index| table.entries[index as usize].len).sum(), 4);
        coder.registers.set(register::HERE, Word::new(self.tag, first).0);
        for &index in indexes {
            let entry = table.entries[index as usize];
            let extra = match self.tag {
                Tag::Node => entry.storage == Storage::Distinct,
                Tag::Global => self.module.body_data(GlobalId::at(index as usize)).is_some(),
                _ => false,
            };
            words.clear();
            words.extend(table.words[entry.range()].iter().map(|&word| self.order.renumber(word)));
            coder.record(coder.layout(entry.kind.into(), extra.into(), words), words);
            coder.registers.advance(register::HERE, true);
        }
    }
}

/// Records that no word names, already in the file's numbering.
pub(super) struct ListContent {
    pub(super) records: Table,
    pub(super) per_page: usize,
}

impl Content for ListContent {
    type Scratch = ();

    fn pages(&self) -> Vec<Plan> {
        plan(self.records.len(), self.per_page)
    }

    fn code<S: Sink>(&self, items: Range<usize>, _: usize, mut coder: PageCoder<'_, S>, (): &mut ()) {
        coder.sink.golomb(self.records.entries[items.clone()].iter().map(|entry| entry.len).sum(), 4);
        for index in items {
            let words = self.records.words_of(index);
            coder.record(coder.layout(self.records.entries[index].kind.into(), 0, words), words);
            coder.registers.advance(register::HERE, true);
        }
    }
}
