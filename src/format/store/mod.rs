//! The strings, records and bodies of a file, decoded a page at a time.

#[cfg(feature = "fs")]
pub(crate) mod file;
mod paged;

use std::sync::{Arc, OnceLock};

use self::paged::Paged;
pub(crate) use self::paged::cached;
use super::{Source, name_index};
use crate::error::{Result, ensure};
use crate::format::container::BlockKind;
use crate::format::decode::{Bodies, Book, Codebook, File, FunctionScratch, decode_functions, implicit_records};
use crate::ir::body::BodyData;
use crate::ir::module::Header;
use crate::ir::module::riders::summary::Summary;
use crate::ir::schema::Record;
use crate::ir::table::{Storage, StringSource, Strings, Table};
use crate::ir::word::{GlobalId, Tag, Word};
use crate::ir::{Release, globals, types};
use crate::limits::Limits;

/// How many records and strings after one are likely to be wanted with it.
const NEARBY_RECORDS: usize = 16;
const NEARBY_STRINGS: usize = 32;

/// A block that has a codebook.
struct Coded<T> {
    block: BlockKind,
    book: OnceLock<Book>,
    pages: Paged<T>,
}

impl<T> Coded<T> {
    fn new(file: &File<'_>, block: BlockKind) -> Self {
        // Globals are asked for by name.
        let neighbours =
            if [BlockKind::Functions, BlockKind::of(Tag::Global)].contains(&block) { 0 } else { NEARBY_RECORDS };
        Self { block, book: OnceLock::new(), pages: Paged::new(file, block, neighbours) }
    }

    fn book(&self, file: &File<'_>) -> Result<&Codebook> {
        cached(&self.book, || file.codebook(self.block)).map(|book| &**book)
    }
}

struct RecordsPage {
    table: Table,
    /// The positions of the globals that have a body.
    defined: Vec<usize>,
}

/// The two lists of records that are in no table.
#[derive(Clone, Copy)]
pub(crate) enum Listing {
    Roots,
    Annotations,
}

pub(crate) struct Pages<'a> {
    file: File<'a>,
    strings: Paged<Strings>,
    string_book: OnceLock<Option<Book>>,
    tables: [Coded<RecordsPage>; 8],
    roots: Coded<RecordsPage>,
    annotations: Coded<RecordsPage>,
    functions: Coded<Bodies>,
    name_index: Paged<Vec<u8>>,
}

impl<'a> Pages<'a> {
    pub(crate) fn open(source: Source<'a>, limits: &Limits) -> Result<Self> {
        let file = File::open(source, limits)?;
        Ok(Self {
            strings: Paged::new(&file, BlockKind::Strings, NEARBY_STRINGS),
            string_book: OnceLock::new(),
            tables: Tag::TABLES.map(|tag| Coded::new(&file, BlockKind::of(tag))),
            roots: Coded::new(&file, BlockKind::Roots),
            annotations: Coded::new(&file, BlockKind::Annotations),
            functions: Coded::new(&file, BlockKind::Functions),
            name_index: Paged::new(&file, BlockKind::NameIndex, 0),
            file,
        })
    }

    pub(crate) fn release(&self) -> Result<Release> {
        self.file.directory.release()
    }

    pub(crate) fn skipped_blocks(&self) -> Vec<u32> {
        self.file.directory.skipped_numbers()
    }

    pub(crate) fn header(&self) -> Result<Header> {
        self.file.header()
    }

    pub(crate) fn summary(&self) -> Result<Option<Arc<Summary>>> {
        Ok(self.file.summary()?.summary)
    }

    pub(crate) fn global_count(&self) -> usize {
        self.file.counts.of(Tag::Global)
    }

    fn check_exists(&self, word: Word) -> Result<()> {
        ensure!(self.file.counts.holds(word), NotFound, "the file has no {} {}", word.tag().name(), word.index());
        Ok(())
    }

    /// The bytes of a `String` or `Wide` word, or none for null.
    pub(crate) fn bytes(&self, word: Word) -> Result<&[u8]> {
        if word.is_null() {
            return Ok(&[]);
        }
        self.check_exists(word)?;
        let (page, position) = self.strings.get(&self.file, word.index(), |page, items| {
            let book = cached(&self.string_book, || self.file.string_codebook(BlockKind::Strings))?;
            self.file.string_page(BlockKind::Strings, book.as_deref(), page, items)
        })?;
        Ok(page.get(position))
    }

    /// Decodes the strings that words name, so that a view of them cannot fail.
    pub(crate) fn fetch_strings<'w>(&self, words: impl IntoIterator<Item = &'w Word>) -> Result<()> {
        let mut named = words.into_iter().filter(|word| word.is(Tag::String) | word.is(Tag::Wide));
        let mut last = Word::NULL;
        named.try_for_each(
            |&word| if std::mem::replace(&mut last, word) == word { Ok(()) } else { self.bytes(word).map(drop) },
        )
    }

    fn records_page<'s>(&'s self, block: &'s Coded<RecordsPage>, item: usize) -> Result<(&'s RecordsPage, usize)> {
        block.pages.get(&self.file, item, |page, items| {
            let (table, findings) = self.file.record_page(block.book(&self.file)?, page, items)?;
            Ok(RecordsPage { table, defined: findings.defined })
        })
    }

    /// A record whose strings may not be decoded yet: read only its words.
    #[inline]
    pub(crate) fn bare_record(&self, word: Word) -> Result<Record<'_>> {
        self.check_exists(word)?;
        let Some(item) = word.index().checked_sub(implicit_records(Some(word.tag()))) else {
            let (kind, words) = types::BUILTIN[word.index()];
            return Ok(Record { kind: kind as u8, storage: Storage::Uniqued, words, strings: self });
        };
        let (page, position) = self.records_page(&self.tables[word.table()], item)?;
        Ok(page.table.record(position, self))
    }

    fn list(&self, list: Listing) -> &Coded<RecordsPage> {
        match list {
            Listing::Roots => &self.roots,
            Listing::Annotations => &self.annotations,
        }
    }

    pub(crate) fn list_len(&self, list: Listing) -> usize {
        self.file.directory.items(self.list(list).block)
    }

    /// A bare record of a list.
    pub(crate) fn listed(&self, list: Listing, item: usize) -> Result<Record<'_>> {
        let (page, position) = self.records_page(self.list(list), item)?;
        Ok(page.table.record(position, self))
    }

    pub(crate) fn has_body(&self, global: GlobalId) -> Result<bool> {
        self.check_exists(global.0)?;
        let page = self.records_page(&self.tables[Tag::Global.table()], global.index())?.0;
        Ok(page.defined.binary_search(&global.index()).is_ok())
    }

    /// A body whose strings may not be decoded yet.
    pub(crate) fn bare_body(&self, global: GlobalId) -> Result<Option<&BodyData>> {
        if !self.has_body(global)? {
            return Ok(None);
        }
        let file = &self.file;
        ensure!(file.directory.items(BlockKind::Functions) > 0, Malformed, "the file announces bodies, and has none");
        let (bodies, _) = self.functions.pages.get(file, global.index(), |page, items| {
            let (coding, globals) = ((self.functions.book(file)?, &file.counts), page.first..page.first + page.items);
            file.with_page(BlockKind::Functions, page, |bytes| {
                Ok(decode_functions(bytes, (globals, items), coding, &file.budget, &mut FunctionScratch::default())?.0)
            })
        })?;
        let body = bodies.binary_search_by_key(&global.index(), |body| body.0).ok().map(|found| &*bodies[found].1);
        ensure!(body.is_some(), Malformed, "the body of global {} is announced, and missing", global.index());
        Ok(body)
    }

    pub(crate) fn find(&self, name: &[u8]) -> Result<Option<GlobalId>> {
        let candidates = match (self.file.directory.items(BlockKind::NameIndex), self.global_count()) {
            (0, globals) => (0..globals).collect(),
            (pages, globals) => {
                let (page, fingerprint) = name_index::locate(name, pages);
                let read = |page: &_, _| self.file.with_page(BlockKind::NameIndex, page, |bytes| Ok(bytes.to_vec()));
                name_index::candidates(self.name_index.get(&self.file, page, read)?.0, fingerprint, globals)?
            }
        };
        for id in candidates.into_iter().map(GlobalId::at) {
            if self.bytes(self.bare_record(id.0)?.word(globals::at::Variable::name))? == name {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }
}

impl StringSource for Pages<'_> {
    fn string(&self, index: usize) -> &[u8] {
        let (page, position) = self.strings.get_decoded(index).expect("a view's strings are fetched before it is made");
        page.get(position)
    }
}
