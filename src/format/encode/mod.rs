//! Encoding a module. Equal modules give equal bytes, on any number of threads.

mod block;
mod book;
mod effort;
mod fields;
mod fitting;
mod functions;
mod literals;
mod locations;
mod matches;
mod order;
mod page;
mod patterns;
mod records;
mod search;
mod shapes;
mod steps;
mod stored;
mod strings;
mod tally;
mod tokens;

use std::cell::Cell;

use self::block::{Content, Tools};
pub(crate) use self::effort::Effort;
use self::functions::FunctionContent;
use self::order::Order;
use self::records::{ListContent, TableContent};
use self::strings::StringContent;
use super::container::{Block, BlockKind, Encoding, Page, write_file};
use super::family::{CUSTOM_KINDS, NAMED_METADATA};
use super::name_index;
use crate::ir::accessors;
use crate::ir::table::{Storage, Table};
use crate::ir::word::{Tag, Word};
use crate::ir::{GlobalId, Module};
use crate::parallel::Workers;

const MIN_STRINGS_FOR_CUT: usize = 4096;
/// Below this many words, threads cost more than they save.
const MIN_PARALLEL_WORDS: usize = 64 << 10;
/// Up to this many words and bytes, making tools costs much of what using them does, and they do not grow large.
const MAX_SMALL: usize = 16 << 10;

thread_local! {
    /// Those of the last small module.
    static SPARE_TOOLS: Cell<Option<Tools>> = const { Cell::new(None) };
}

struct Encoder<'m> {
    module: &'m Module,
    /// The module as it was given, of which its riders are true.
    given: &'m Module,
    order: Order,
    effort: &'m Effort,
    workers: Workers,
}

/// The module must be packed.
pub(super) fn encode(given: &Module, effort: &Effort) -> Vec<u8> {
    let module = &*accessors::as_stored(given);
    let bodies = module.bodies.iter().flatten().map(|body| body.words.len());
    let words: usize = module.tables.iter().map(|table| table.words.len()).chain(bodies).sum();
    let encoder =
        Encoder { module, given, order: Order::of(module), effort, workers: Workers::new(words >= MIN_PARALLEL_WORDS) };
    let kinds = BlockKind::ALL.map(|entry| entry.0).to_vec();
    let blocks = if words + module.strings.bytes.len() <= MAX_SMALL {
        let mut tools = SPARE_TOOLS.try_with(Cell::take).ok().flatten().unwrap_or_default();
        let blocks = kinds.into_iter().map(|kind| encoder.block(kind, &mut tools)).collect();
        SPARE_TOOLS.try_with(|spare| spare.set(Some(tools))).ok();
        blocks
    } else {
        encoder.workers.map(kinds, Tools::default, |tools, kind| encoder.block(kind, tools))
    };
    write_file(module.release, blocks)
}

impl Encoder<'_> {
    fn block(&self, kind: BlockKind, tools: &mut Tools) -> Block {
        let &Self { module, ref order, effort, .. } = self;
        let plain = |pages: Vec<Page>| Block::without_codebook(kind, Encoding::Original, pages);
        match kind {
            BlockKind::Header => {
                let mut header = module.header.clone();
                let fields = header.fields().map(|(_, field)| &field[..]);
                let stored = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
                let effort = &Effort { string_bytes: usize::MAX, ..*effort };
                StringContent { strings: fields[..stored].to_vec(), first_cut: 0, effort }.encode(kind, self, tools)
            }
            BlockKind::Strings => {
                let strings = order.sequence(Tag::String).iter().map(|&index| order.string(module, index)).collect();
                // What every lazy reader needs gets a page of its own, where that is small beside the rest.
                let is_large = !effort.is_thorough && order.sequence(Tag::String).len() > MIN_STRINGS_FOR_CUT;
                StringContent { strings, first_cut: if is_large { order.hoisted_strings } else { 0 }, effort }
                    .encode(kind, self, tools)
            }
            BlockKind::Table(table) => {
                TableContent { module, order, effort, tag: Tag::TABLES[table] }.encode(kind, self, tools)
            }
            BlockKind::Functions => FunctionContent { module, order, effort }.encode(kind, self, tools),
            BlockKind::Roots => ListContent { records: self.roots(), per_page: 256, order }.encode(kind, self, tools),
            BlockKind::Annotations => {
                ListContent { records: self.annotations(), per_page: 1, order }.encode(kind, self, tools)
            }
            BlockKind::Exact => {
                plain(Vec::from_iter(self.given.original().map(|it| super::exact::encode(it.0, effort))))
            }
            BlockKind::Summary => {
                let numbers = || order.numbers(Tag::Global).iter().map(|number| number.wrapping_sub(1)).collect();
                plain(Vec::from_iter(
                    super::summary::encode_summary(self.given, numbers).map(|bytes| Page { bytes, items: 1 }),
                ))
            }
            BlockKind::NameIndex if !effort.has_name_index => plain(Vec::new()),
            BlockKind::NameIndex => {
                let globals = order.sequence(Tag::Global);
                let names = globals.iter().map(|&index| module.global(GlobalId::at(index as usize)).name());
                plain(name_index::build(names, name_index::page_count(globals.len())))
            }
        }
    }

    fn push(records: &mut Table, kind: u8, words: impl Iterator<Item = Word>) {
        records.push(kind, Storage::Uniqued, &words.collect::<Vec<Word>>());
    }

    fn roots(&self) -> Table {
        let mut records = Table::default();
        if !self.module.custom_kinds.is_empty() {
            Self::push(&mut records, CUSTOM_KINDS, self.module.custom_kinds.iter().copied());
        }
        for named in &self.module.named_metadata {
            Self::push(&mut records, NAMED_METADATA, [named.name].iter().chain(&named.nodes).copied());
        }
        records
    }

    fn annotations(&self) -> Table {
        let mut records = Table::default();
        for (map, &name) in self.module.annotation_maps.iter().zip(self.order.map_names()) {
            Self::push(
                &mut records,
                0,
                std::iter::once(name).chain(map.iter().flat_map(|(key, value)| [key.0, value.0])),
            );
        }
        records
    }
}
