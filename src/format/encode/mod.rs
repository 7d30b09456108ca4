//! Encoding a module. Equal modules give equal bytes, on any number of threads.

mod block;
mod codes;
mod fields;
mod fitting;
mod functions;
mod locations;
mod order;
mod page;
mod patterns;
mod records;
mod search;
mod shapes;
mod steps;
mod stored;

use self::block::encode_block;
use self::functions::FunctionContent;
use self::order::Order;
use self::records::{ListContent, TableContent};
use super::container::{Block, BlockKind, Page, write_file};
use super::family::{CUSTOM_KINDS, NAMED_METADATA};
use super::parallel::Workers;
use super::{name_index, strings};
use crate::ir::accessors;
use crate::ir::table::{Storage, Table};
use crate::ir::word::{Tag, Word};
use crate::ir::{GlobalId, Module};

/// Larger pages compress better, and make a lazy reader decompress more for one name.
const STRING_PAGE_LEN: usize = 24 << 10;
/// Below this many words, threads cost more than they save.
const MIN_PARALLEL_WORDS: usize = 64 << 10;

struct Encoder<'m> {
    module: &'m Module,
    /// The module as it was given, of which its riders are true.
    given: &'m Module,
    order: Order,
    workers: Workers,
}

/// The module must be packed.
pub(super) fn encode(given: &Module) -> Vec<u8> {
    let module = &*accessors::as_stored(given);
    let bodies = module.bodies.iter().flatten().map(|body| body.words.len());
    let words: usize = module.tables.iter().map(|table| table.words.len()).chain(bodies).sum();
    let encoder =
        Encoder { module, given, order: Order::of(module), workers: Workers::new(words >= MIN_PARALLEL_WORDS) };
    let kinds = BlockKind::ALL.map(|entry| entry.0).to_vec();
    write_file(module.release, encoder.workers.map(kinds, || (), |(), kind| encoder.block(kind)))
}

impl Encoder<'_> {
    fn block(&self, kind: BlockKind) -> Block {
        let (module, order, workers) = (self.module, &self.order, self.workers);
        let plain = |pages: Vec<Page>| Block { kind, codebook: Vec::new(), pages };
        match kind {
            BlockKind::Header => {
                let mut header = module.header.clone();
                let fields = header.fields().map(|(_, field)| &*field);
                let stored = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
                plain(vec![strings::encode_page(
                    fields[..stored].iter().map(|field| &field[..]),
                    true,
                    &mut Vec::new(),
                )])
            }
            BlockKind::Strings => plain(self.string_pages()),
            BlockKind::Table(table) => {
                encode_block(kind, &TableContent { module, order, tag: Tag::TABLES[table] }, order, workers)
            }
            BlockKind::Functions => encode_block(kind, &FunctionContent { module, order }, order, workers),
            BlockKind::Roots => {
                encode_block(kind, &ListContent { records: self.roots(), per_page: 256, order }, order, workers)
            }
            BlockKind::Annotations => {
                encode_block(kind, &ListContent { records: self.annotations(), per_page: 1, order }, order, workers)
            }
            BlockKind::Exact => plain(Vec::from_iter(self.given.original().map(|it| super::exact::encode(it.0)))),
            BlockKind::Summary => {
                let numbers = || order.numbers(Tag::Global).iter().map(|number| number.wrapping_sub(1)).collect();
                plain(Vec::from_iter(
                    super::summary::encode_summary(self.given, numbers).map(|bytes| Page { bytes, items: 1 }),
                ))
            }
            BlockKind::NameIndex => {
                let globals = order.sequence(Tag::Global);
                let names = globals.iter().map(|&index| module.global(GlobalId::at(index as usize)).name());
                plain(name_index::build(names, name_index::page_count(globals.len())))
            }
        }
    }

    fn string_pages(&self) -> Vec<Page> {
        let sequence = self.order.sequence(Tag::String);
        let strings: Vec<&[u8]> = sequence.iter().map(|&index| self.order.string(self.module, index)).collect();
        let mut len = strings.first().map_or(0, |first| first.len());
        let pages = strings.chunk_by(|_, next| {
            len += next.len() + 1;
            let fits = len <= STRING_PAGE_LEN;
            len = if fits { len } else { next.len() };
            fits
        });
        self.workers.map(pages.enumerate().collect(), Vec::new, |raw, (number, page)| {
            strings::encode_page(page.iter().copied(), number == 0, raw)
        })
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
