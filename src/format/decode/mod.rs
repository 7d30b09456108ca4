//! Decoding pages. A full load and the lazy reader both go through here.

mod code;
mod codebook;
mod functions;
mod load;
mod locations;
mod page;
mod records;
mod rules;
mod runs;
mod sequences;
mod shape;
mod slots;
pub(super) mod strings;

use std::borrow::Cow;

pub(super) use codebook::Codebook;
pub(super) use functions::{Bodies, FunctionScratch, decode_functions};
pub(super) use load::load;
pub(super) use records::{BLANK, RecordPage, implicit_records};
use runs::RecordReader;
pub(super) use shape::Shape;
use strings::StringPage;

use super::adaptive;
use super::container::{BlockEntry, BlockKind, Directory, Encoding, Extent, Source};
use super::family::Family;
use crate::bitstream::BitCursor;
use crate::error::{Error, Result, ensure, error};
use crate::ir::AnnotationMap;
use crate::ir::accessors;
use crate::ir::field::Sort;
use crate::ir::module::Header;
use crate::ir::module::riders::Riders;
use crate::ir::table::{Entry, Strings, Table};
use crate::ir::word::{ConstId, Tag, TypeId, Word};
use crate::limits::{Budget, Limits};

/// No encoding is denser.
const MOST_ITEMS_PER_BYTE: u64 = adaptive::MAX_VALUES_PER_BYTE as u64;

/// A codebook that is the file's own, or shared by all files.
pub(super) type Book = Cow<'static, Codebook>;

/// Wide integers, each with the sort of its field.
type WideUses = Vec<(Word, Sort)>;

/// How many strings and records a file has, by a word's top five bits.
#[derive(Clone, Debug)]
pub(super) struct Counts([usize; 32]);

impl Counts {
    /// Those of a file that stores nothing.
    fn built_in() -> Self {
        Self(std::array::from_fn(|top| implicit_records((top == Tag::Type as usize).then_some(Tag::Type))))
    }

    pub(super) fn of(&self, tag: Tag) -> usize {
        self.0[tag as usize]
    }

    /// Whether the word is an integer, or names something that exists outside any function.
    #[inline]
    pub(super) fn holds(&self, word: Word) -> bool {
        word.is_int() || word.index() < self.0[(word.0 >> Word::INDEX_BITS) as usize]
    }
}

/// Checks that a page was read to its end, if `is_whole`. Running past that explains any other fault, so it comes first.
fn check_end(streams: &[BitCursor<'_>], read: Result<()>, is_whole: bool) -> Result<()> {
    ensure!(!streams.iter().any(BitCursor::overran), Malformed, "a page ends too early");
    read?;
    let is_spent = |stream: &BitCursor<'_>| stream.bits_left() < 8 && stream.peek() == 0;
    ensure!(!is_whole || streams.iter().all(is_spent), Malformed, "a page goes on after its last item");
    Ok(())
}

/// Adds the place of a page to an error.
pub(super) fn at(block: BlockKind, page: &Extent) -> impl Fn(Error) -> Error + use<> {
    let offset = page.offset;
    move |error| error.at_offset(offset).in_block(block.name())
}

/// An open file: its directory, and what may still be spent on it.
#[derive(Debug)]
pub(super) struct File<'a> {
    pub(super) source: Source<'a>,
    pub(super) directory: Directory,
    pub(super) counts: Counts,
    pub(super) budget: Budget,
}

impl<'a> File<'a> {
    pub(super) fn open(source: Source<'a>, limits: &Limits) -> Result<Self> {
        let directory = Directory::read(&source)?;
        directory.release()?;
        let mut counts = Counts([0; 32]);
        for tag in [Tag::Wide, Tag::String].into_iter().chain(Tag::TABLES) {
            let block = if tag <= Tag::String { BlockKind::Strings } else { BlockKind::of(tag) };
            let count = directory.items(block) + implicit_records(Some(tag));
            counts.0[tag as usize] = limits.check_count(block.name(), count as u64)?;
        }
        for block in &directory.blocks {
            let (items, range) = (block.items(), block.range());
            let is_possible = match block.kind() {
                Some(BlockKind::Functions) => items == counts.of(Tag::Global),
                Some(BlockKind::Exact | BlockKind::Summary) if items != 1 => false,
                Some(BlockKind::Header | BlockKind::Exact | BlockKind::Summary) => {
                    block.top.len() == 1 && !block.top[0].is_directory()
                }
                Some(_) => items as u64 / MOST_ITEMS_PER_BYTE <= range.end - range.start,
                None => true,
            };
            let may_have_codebook = match (block.kind(), block.encoding()) {
                (None, _) | (_, Some(Encoding::Fitted | Encoding::Indexed)) => true,
                (Some(kind), Some(Encoding::Original)) => {
                    kind.has_family() && Family::of(kind).block != BlockKind::Strings
                }
                _ => false,
            };
            if !is_possible || block.codebook.is_some() && !may_have_codebook {
                let error = error!(Malformed, "the block cannot have {items} items in these pages");
                return Err(error.at_offset(range.start).in_block(block.name()));
            }
        }
        Ok(Self { budget: Budget::new(*limits, source.len()), source, directory, counts })
    }

    /// The pages of a block that hold items.
    pub(super) fn pages(&self, block: BlockKind) -> Result<Vec<Extent>> {
        self.directory.block(block).map_or(Ok(Vec::new()), |entry| entry.pages(&self.source))
    }

    /// Checks a page, and decodes it with `decode`. Errors get its place.
    pub(super) fn with_page<T>(
        &self,
        block: BlockKind,
        page: &Extent,
        decode: impl FnOnce(&[u8]) -> Result<T>,
    ) -> Result<T> {
        decode(&self.content(block, page)?).map_err(at(block, page))
    }

    /// What a checked page holds or, in the adaptive encoding, stands for.
    fn content(&self, block: BlockKind, page: &Extent) -> Result<Cow<'_, [u8]>> {
        let content = page.read(&self.source).and_then(|bytes| match self.encoding(block) {
            Encoding::Adaptive => {
                adaptive::expand(&bytes, Family::of(block), (page.first, page.items), &self.budget).map(Cow::Owned)
            }
            _ => Ok(bytes),
        });
        content.map_err(at(block, page))
    }

    /// The summary, and whether the module has a hash.
    pub(super) fn summary(&self) -> Result<Riders> {
        const REMEDY: &str = "convert with `--summary none`, or load with `Module::from_bytes_without_summary`";
        let Some(block) = self.directory.block(BlockKind::Summary) else { return Ok(Riders::default()) };
        let decode = |page: &[u8]| super::summary::decode_summary(page, self.counts.of(Tag::Global), &self.budget);
        self.with_page(BlockKind::Summary, &block.top[0], decode).map_err(|error| error.without_summary(REMEDY))
    }

    pub(super) fn encoding(&self, block: BlockKind) -> Encoding {
        self.directory.block(block).and_then(BlockEntry::encoding).unwrap_or(Encoding::Original)
    }

    pub(super) fn codebook(&self, block: BlockKind) -> Result<Book> {
        let (family, encoding) = (Family::of(block), self.encoding(block));
        match self.directory.block(block).and_then(|entry| entry.codebook) {
            Some(page) => {
                let bytes = self.content(block, &page)?.into_owned();
                Codebook::open(family, encoding, bytes.into(), &self.counts).map(Cow::Owned).map_err(at(block, &page))
            }
            None if encoding == Encoding::BuiltIn => Ok(Cow::Borrowed(Codebook::built_in(family))),
            None => Ok(Cow::Borrowed(Codebook::empty(family))),
        }
    }

    /// Checks what the pages of a block have left unread of its codebook. A fault there explains any of theirs.
    fn check_codebook(&self, block: BlockKind, book: Option<&Codebook>) -> Result<()> {
        let stored = self.directory.block(block).and_then(|entry| entry.codebook).zip(book);
        stored.map_or(Ok(()), |(page, book)| book.check_all().map_err(at(block, &page)))
    }

    /// The codebook of a block of strings, if its pages are made of sequences.
    pub(super) fn string_codebook(&self, block: BlockKind) -> Result<Option<Book>> {
        matches!(self.encoding(block), Encoding::Fitted | Encoding::BuiltIn | Encoding::Indexed)
            .then(|| self.codebook(block))
            .transpose()
    }

    /// The first `items` strings of one page.
    pub(super) fn string_page(
        &self,
        block: BlockKind,
        book: Option<&Codebook>,
        page: &Extent,
        items: usize,
    ) -> Result<Strings> {
        self.with_page(block, page, |bytes| {
            let sized = StringPage::new(bytes, page, book)?;
            self.budget.charge((sized.raw_len + 4 * page.items) as u64, 1)?;
            let mut strings = Strings { bytes: vec![0; sized.raw_len], offsets: vec![0; page.items + 1] };
            sized.decode(0, (&mut strings.offsets[1..], items), &mut strings.bytes)?;
            strings.offsets.truncate(items + 1);
            Ok(strings)
        })
    }

    /// The first `items` records of one page.
    pub(super) fn record_page(
        &self,
        book: &Codebook,
        page: &Extent,
        items: usize,
    ) -> Result<(Table, records::Findings)> {
        self.with_page(book.family.block, page, |bytes| {
            let sized = RecordPage::new(bytes, page.items)?;
            self.budget.charge((4 * sized.words + size_of::<Entry>() * page.items) as u64, 1)?;
            let (mut entries, reader) = (vec![BLANK; items], &mut RecordReader::default());
            let place = (page.first + implicit_records(book.family.tag), 0);
            let findings = sized.decode((book, &self.counts), place, &mut entries, reader)?;
            let mut table = Table { entries, words: reader.words().to_vec() };
            if book.family.tag == Some(Tag::Node) {
                accessors::exchange_all(self.directory.release()?, &mut table);
            }
            Ok((table, findings))
        })
    }

    pub(super) fn header(&self) -> Result<Header> {
        let Some(block) = self.directory.block(BlockKind::Header) else { return Ok(Header::default()) };
        let book = self.string_codebook(BlockKind::Header)?;
        self.check_codebook(BlockKind::Header, book.as_deref())?;
        let strings = self.string_page(BlockKind::Header, book.as_deref(), &block.top[0], block.items())?;
        let mut stored = (0..strings.len()).map(|index| strings.get(index).to_vec());
        let mut header = Header::default();
        header.fields().into_iter().for_each(|(_, field)| *field = stored.next().unwrap_or_default());
        if stored.next().is_some() {
            let error =
                error!(Unsupported, "the header has {} fields, which is too new; upgrade irpack", strings.len());
            return Err(at(BlockKind::Header, &block.top[0])(error));
        }
        Ok(header)
    }
}

/// The map that a record of the annotations block stands for.
pub(crate) fn annotation_map(name: &[u8], entries: &[Word]) -> Result<AnnotationMap> {
    let mut map = AnnotationMap::new(name);
    for entry in entries.chunks_exact(2) {
        let is_new = map.put(TypeId(entry[0]), ConstId(entry[1])).is_none();
        ensure!(is_new, Malformed, "the annotation map \"{}\" has a key twice", name.escape_ascii());
    }
    Ok(map)
}
