//! Loading a whole file.

use std::borrow::Cow;
use std::sync::Arc;

use super::records::Findings;
use super::strings::StringPage;
use super::{BLANK, Bodies, File, FunctionScratch, RecordPage, RecordReader, WideUses, at, decode_functions};
use crate::error::{Error, Result, ensure, error};
use crate::format::container::{BlockKind, Encoding, Extent, Source};
use crate::format::family::CUSTOM_KINDS;
use crate::format::name_index;
use crate::ir::accessors;
use crate::ir::module::NamedData;
use crate::ir::module::exact::Exact;
use crate::ir::structure::check_string;
use crate::ir::table::{Entry, Strings, Table};
use crate::ir::word::{Tag, Word};
use crate::ir::{GlobalId, Module};
use crate::limits::Limits;
use crate::parallel::Workers;

/// Below this many bytes, threads cost more than they save.
const MIN_PARALLEL_LEN: usize = 64 << 10;

struct Loader<'a> {
    file: File<'a>,
    workers: Workers,
}

pub(crate) fn load(bytes: &[u8], limits: &Limits, reads_summary: bool) -> Result<Module> {
    let mut loader = Loader::new(bytes, limits)?;
    let mut module = load_module(&loader, limits, reads_summary)?;
    if let Some(exact) = loader.exact(limits, reads_summary)? {
        module.update_riders(|riders| riders.exact = Some(Arc::new(exact)));
    }
    Ok(module)
}

fn load_module(loader: &Loader<'_>, limits: &Limits, reads_summary: bool) -> Result<Module> {
    let (file, workers) = (&loader.file, loader.workers);
    let mut module = Module::new(file.directory.release()?);
    *module.header = file.header()?;
    module.skipped_blocks = file.directory.skipped_numbers();

    let seeds: Vec<(Tag, Table)> = Tag::TABLES.into_iter().zip(std::mem::take(&mut *module.tables)).collect();
    let table = |(): &mut (), (tag, seed): (Tag, Table)| loader.records(BlockKind::of(tag), seed);
    let (tables, (strings, functions)) =
        workers.join(|| workers.map(seeds, || (), table), || (loader.strings(), loader.functions()));
    *module.strings = strings?;
    let mut findings = Findings::default();
    for (slot, table) in module.tables.iter_mut().zip(tables) {
        let found;
        (*slot, found) = table?;
        findings.absorb(found);
    }
    accessors::exchange_all(module.release, module.table_mut(Tag::Node));
    let (bodies, wide_uses) = functions?;
    if !bodies.iter().map(|body| body.0).eq(findings.defined) {
        return Err(error!(Malformed, "the bodies are not those that the globals announce").in_block("functions"));
    }
    bodies.into_iter().rev().for_each(|(global, body)| module.set_body_data(GlobalId::at(global), Some(body)));
    loader.roots(&mut module)?;

    for (word, sort) in wide_uses.into_iter().chain(findings.wide_uses) {
        check_string(sort, word, module.bytes(word))?;
    }
    // Only metadata may name an empty string. Few records do, so the decoders do not look for it.
    let mut empty = module.strings.offsets.windows(2).enumerate().filter(|(_, ends)| ends[0] == ends[1]);
    match (empty.next(), empty.next()) {
        (Some((index, _)), None) => module.check_uses_of(Word::new(Tag::String, index))?,
        (Some(_), Some(_)) => module.check_words()?,
        (None, _) => {}
    }
    let (graph, index) = workers.join(|| module.check_graph(limits), || loader.check_other_blocks(&module));
    index.and(graph)?;
    module.canonicalize_attributes();
    if reads_summary {
        module.set_riders(file.summary()?);
    }
    Ok(module)
}

impl Findings {
    fn absorb(&mut self, other: Self) {
        self.wide_uses.extend(other.wide_uses);
        self.defined.extend(other.defined);
    }
}

fn pool_len(len: usize, block: BlockKind) -> Result<usize> {
    let too_large = || error!(LimitExceeded, "a module holds at most 2^32 items in one pool").in_block(block.name());
    u32::try_from(len).map(|_| len).map_err(|_| too_large())
}

/// Cuts the next `len` items off `rest`.
fn take<'a, T>(rest: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    rest.split_off_mut(..len).expect("the pool was sized for all pages")
}

impl<'a> Loader<'a> {
    fn new(bytes: &'a [u8], limits: &Limits) -> Result<Self> {
        let file = File::open(Source::Memory(bytes[..].into()), limits)?;
        Ok(Self { file, workers: Workers::new(bytes.len() >= MIN_PARALLEL_LEN) })
    }

    fn exact(&mut self, limits: &Limits, reads_summary: bool) -> Result<Option<Exact>> {
        let Some(&page) = self.file.pages(BlockKind::Exact)?.first() else { return Ok(None) };
        let (File { source, budget, .. }, place) = (&mut self.file, at(BlockKind::Exact, &page));
        let bytes = page.read(source).map_err(&place)?;
        let (mut exact, others) = crate::format::exact::decode(&bytes, budget, source.len()).map_err(&place)?;
        for (number, other) in (2..).zip(others) {
            let loaded = Loader::new(other, limits).and_then(|mut inner| {
                let is_plain = inner.file.directory.block(BlockKind::Exact).is_none();
                ensure!(is_plain, Malformed, "a module that rides along has exact bytes of its own");
                // One budget holds for all the modules.
                std::mem::swap(&mut inner.file.budget, budget);
                let module = load_module(&inner, limits, reads_summary);
                std::mem::swap(&mut inner.file.budget, budget);
                module
            });
            exact.others.push(loaded.map_err(|error| place(error.within(format_args!("module {number}"))))?);
        }
        Ok(Some(exact))
    }

    fn checked_pages(&self, block: BlockKind) -> Result<Vec<(Extent, Cow<'_, [u8]>)>> {
        let read = |(): &mut (), page: Extent| Ok((page, self.file.content(block, &page)?));
        let workers = if self.file.encoding(block) == Encoding::Adaptive { self.workers } else { Workers::new(false) };
        workers.map(self.file.pages(block)?, || (), read).into_iter().collect()
    }

    fn strings(&self) -> Result<Strings> {
        const BLOCK: BlockKind = BlockKind::Strings;
        let (pages, book) = (self.checked_pages(BLOCK)?, self.file.string_codebook(BLOCK)?);
        let sized = pages
            .iter()
            .map(|(page, bytes)| Ok((page, StringPage::new(bytes, page, book.as_deref()).map_err(at(BLOCK, page))?)));
        let sized: Vec<(&Extent, StringPage<'_>)> = sized.collect::<Result<_>>()?;
        let len = pool_len(sized.iter().map(|page| page.1.raw_len).fold(0, usize::saturating_add), BLOCK)?;
        let count = self.file.counts.of(Tag::String);
        self.file.budget.charge(len as u64 + 4 * count as u64, 1)?;

        let mut strings = Strings { bytes: vec![0; len], offsets: vec![0; count + 1] };
        let (mut bytes, mut ends) = (&mut strings.bytes[..], &mut strings.offsets[1..]);
        let jobs = sized.into_iter().map(|(page, sized)| {
            let start = (len - bytes.len()) as u32;
            (page, start, take(&mut ends, page.items), take(&mut bytes, sized.raw_len), sized)
        });
        let decoded = self.workers.map(
            jobs.collect(),
            || (),
            |(), (page, start, ends, bytes, sized)| {
                sized.decode(start, (ends, page.items), bytes).map_err(at(BLOCK, page))
            },
        );
        self.file.check_codebook(BLOCK, book.as_deref())?;
        decoded.into_iter().collect::<Result<()>>()?;
        Ok(strings)
    }

    /// Appends the records of a block to `table`.
    fn records(&self, block: BlockKind, mut table: Table) -> Result<(Table, Findings)> {
        let (pages, mut findings) = (self.checked_pages(block)?, Findings::default());
        if pages.is_empty() {
            return Ok((table, findings));
        }
        let book = self.file.codebook(block)?;
        let sized =
            pages.iter().map(|(page, bytes)| Ok((page, RecordPage::new(bytes, page.items).map_err(at(block, page))?)));
        let sized: Vec<(&Extent, RecordPage<'_>)> = sized.collect::<Result<_>>()?;
        let (implicit, implicit_words, count) = (table.len(), table.words.len(), self.file.directory.items(block));
        let len = pool_len(sized.iter().map(|page| page.1.words).fold(implicit_words, usize::saturating_add), block)?;
        self.file.budget.charge(4 * len as u64 + size_of::<Entry>() as u64 * count as u64, 1)?;

        table.entries.reserve_exact(count);
        table.entries.resize(implicit + count, BLANK);
        table.words.reserve_exact(len - implicit_words);
        table.words.resize(len, Word::NULL);
        let (mut entries, mut words) = (&mut table.entries[implicit..], &mut table.words[implicit_words..]);
        let jobs = sized.into_iter().map(|(page, sized)| {
            let place = (implicit + page.first, (len - words.len()) as u32);
            (page, place, take(&mut entries, page.items), take(&mut words, sized.words), sized)
        });
        let decoded =
            self.workers.map(jobs.collect(), RecordReader::default, |reader, (page, place, entries, words, sized)| {
                let found = sized.decode((&book, &self.file.counts), place, entries, reader).map_err(at(block, page));
                found.inspect(|_| words.copy_from_slice(reader.words()))
            });
        self.file.check_codebook(block, Some(&book))?;
        for found in decoded {
            findings.absorb(found?);
        }
        Ok((table, findings))
    }

    fn functions(&self) -> Result<(Bodies, WideUses)> {
        let (file, mut all) = (&self.file, (Bodies::new(), WideUses::new()));
        let (pages, book) = (file.pages(BlockKind::Functions)?, file.codebook(BlockKind::Functions)?);
        let decoded = self.workers.map(pages, FunctionScratch::default, |scratch, page| {
            file.with_page(BlockKind::Functions, &page, |bytes| {
                decode_functions(
                    bytes,
                    (page.first..page.first + page.items, page.items),
                    (&book, &file.counts),
                    &file.budget,
                    scratch,
                )
            })
        });
        file.check_codebook(BlockKind::Functions, Some(&book))?;
        for page in decoded {
            let (bodies, wide_uses) = page?;
            all.0.extend(bodies);
            all.1.extend(wide_uses);
        }
        Ok(all)
    }

    fn roots(&self, module: &mut Module) -> Result<()> {
        let roots = self.records(BlockKind::Roots, Table::default())?.0;
        for (index, entry) in roots.entries.iter().enumerate() {
            match roots.words_of(index) {
                kinds if entry.kind == CUSTOM_KINDS => module.custom_kinds.extend_from_slice(kinds),
                words => module.named_metadata.push(NamedData { name: words[0], nodes: words[1..].to_vec() }),
            }
        }
        let maps = self.records(BlockKind::Annotations, Table::default())?.0;
        for words in (0..maps.len()).map(|index| maps.words_of(index)) {
            let name = module.bytes(words[0]);
            self.file
                .budget
                .charge((size_of::<crate::ir::AnnotationMap>() + name.len()) as u64 + 16 * words.len() as u64, 1)?;
            let map = super::annotation_map(name, &words[1..]).map_err(|error| error.in_block("annotations"))?;
            if module.annotation_maps.last().is_some_and(|last| last.name() >= name) {
                return Err(error!(Malformed, "the maps are not in order of name").in_block("annotations"));
            }
            module.annotation_maps.push(map);
        }
        Ok(())
    }

    /// Checks what adds nothing to the module: the blocks passed over, and the index that a lazy reader trusts.
    fn check_other_blocks(&self, module: &Module) -> Result<()> {
        for block in self.file.directory.skipped() {
            for page in block.pages(&self.file.source)?.iter().chain(&block.codebook) {
                page.read(&self.file.source).map_err(|error: Error| error.in_block(block.name()))?;
            }
        }
        let stored = self.file.pages(BlockKind::NameIndex)?;
        let names = (0..module.table(Tag::Global).len()).map(|index| module.global(GlobalId::at(index)).name());
        for (page, expected) in stored.iter().zip(name_index::build(names, stored.len())) {
            self.file.with_page(BlockKind::NameIndex, page, |bytes| {
                ensure!(page.items == 1 && bytes == expected.bytes, Malformed, "the index does not match the globals");
                Ok(())
            })?;
        }
        Ok(())
    }
}
