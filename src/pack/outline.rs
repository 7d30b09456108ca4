//! What makes one module of a pool: a named metadata without a name, whose nodes are these tuples.

use crate::error::{Result, error};
use crate::ir::module::NamedData;
use crate::ir::nodes::Kind;
use crate::ir::word::{Tag, Word};
use crate::ir::{ConstId, Module, constants};

/// All words are the pool's.
#[derive(Default)]
pub(super) struct Outline {
    pub(super) release: u32,
    pub(super) header: Vec<Word>,
    pub(super) globals: Vec<Word>,
    /// Each label whose content in this module is that of another record, and that record.
    pub(super) variants: Vec<[Word; 2]>,
    pub(super) custom_kinds: Vec<Word>,
    /// Each is a name and then nodes.
    pub(super) named_metadata: Vec<Vec<Word>>,
    /// Each is a name and then keys and values.
    pub(super) annotation_maps: Vec<Vec<Word>>,
    /// The named structs that nothing else reaches.
    pub(super) unused_types: Vec<Word>,
    /// The name and the selection of each comdat that nothing reaches.
    pub(super) unused_comdats: Vec<[Word; 2]>,
}

/// A tuple holds neither types nor numbers, so these stand as `undef` of the type and as an `i32`.
fn tuple(pool: &mut Module, words: &[Word]) -> Word {
    let as_operand = |&word: &Word| match word.tag() {
        Tag::Type => pool.intern_constant(constants::Kind::Undef, &[word]).0,
        Tag::Int if !word.is_null() => pool.const_i32(word.0 as i32).into(),
        _ => word,
    };
    let operands: Vec<Word> = words.iter().map(as_operand).collect();
    pool.intern(Tag::Node, Kind::Tuple as u8, &operands)
}

struct Tuples<'p>(&'p Module);

impl<'p> Tuples<'p> {
    fn operands(&self, word: Word) -> Option<&'p [Word]> {
        word.is(Tag::Node).then(|| self.0.record(word)).filter(|it| it.kind == Kind::Tuple as u8).map(|it| it.words)
    }

    fn of_tag(&self, word: Word, tag: Tag) -> Option<Vec<Word>> {
        self.operands(word)?.iter().map(|&word| self.as_tag(word, tag)).collect()
    }

    fn as_tag(&self, word: Word, tag: Tag) -> Option<Word> {
        match tag {
            Tag::Type => word.is(Tag::Constant).then(|| self.0.record(word).word(0)),
            Tag::Int if word.is(Tag::Constant) => {
                self.0.constant_u64(ConstId(word)).filter(|&it| it < Word::INT_LIMIT.into()).map(|it| Word(it as u32))
            }
            _ => (word.tag() == tag || word.is_null() && tag <= Tag::String).then_some(word),
        }
    }

    fn pairs(&self, word: Word, read: impl Fn([Word; 2]) -> Option<[Word; 2]>) -> Option<Vec<[Word; 2]>> {
        let (pairs, []) = self.operands(word)?.as_chunks::<2>() else { return None };
        pairs.iter().copied().map(read).collect()
    }

    /// Tuples that each start with a name. With `has_types`, pairs of a type and a constant follow it.
    fn lists(&self, word: Word, has_types: bool) -> Option<Vec<Vec<Word>>> {
        let list = |&list: &Word| {
            let operands =
                self.operands(list).filter(|words| !words.is_empty() && (!has_types || words.len() % 2 == 1))?;
            let word = |(position, &word): (usize, &Word)| match position {
                0 => self.as_tag(word, Tag::String),
                _ if has_types && position % 2 == 1 => self.as_tag(word, Tag::Type),
                _ => Some(word),
            };
            operands.iter().enumerate().map(word).collect()
        };
        self.operands(word)?.iter().map(list).collect()
    }

    fn outline(&self, nodes: &[Word]) -> Option<Outline> {
        let &[header, globals, variants, kinds, named, maps, types, comdats] = nodes else { return None };
        let (&release, header) = self.operands(header)?.split_first()?;
        let variant = |pair: [Word; 2]| {
            let tag = Some(pair[0].tag()).filter(|&tag| tag == Tag::Global || tag == Tag::Node).unwrap_or(Tag::Type);
            Some([self.as_tag(pair[0], tag)?, self.as_tag(pair[1], tag)?])
        };
        Some(Outline {
            release: self.as_tag(release, Tag::Int)?.0,
            header: header.iter().map(|&field| self.as_tag(field, Tag::String)).collect::<Option<_>>()?,
            globals: self.of_tag(globals, Tag::Global)?,
            variants: self.pairs(variants, variant)?,
            custom_kinds: self.of_tag(kinds, Tag::String)?,
            named_metadata: self.lists(named, false)?,
            annotation_maps: self.lists(maps, true)?,
            unused_types: self.of_tag(types, Tag::Type)?,
            unused_comdats: self
                .pairs(comdats, |[name, how]| Some([self.as_tag(name, Tag::String)?, self.as_tag(how, Tag::Int)?]))?,
        })
    }
}

impl Outline {
    pub(super) fn store(&self, pool: &mut Module) {
        let mut lists = |lists: &[Vec<Word>]| lists.iter().map(|list| tuple(pool, list)).collect::<Vec<_>>();
        let (named, maps) = (lists(&self.named_metadata), lists(&self.annotation_maps));
        let header = [&[Word(self.release)], &self.header[..]].concat();
        let (variants, comdats) = (self.variants.as_flattened(), self.unused_comdats.as_flattened());
        let parts =
            [&header[..], &self.globals, variants, &self.custom_kinds, &named, &maps, &self.unused_types, comdats];
        let nodes = parts.into_iter().map(|words| tuple(pool, words)).collect();
        pool.named_metadata.push(NamedData { name: Word::NULL, nodes });
    }

    /// That of the pool's module with this number.
    pub(super) fn of(pool: &Module, number: usize) -> Result<Self> {
        let outline = pool.named_metadata.get(number).and_then(|named| Tuples(pool).outline(&named.nodes));
        outline.ok_or_else(|| error!(Malformed, "the pool has no outline of its module {number}"))
    }
}
