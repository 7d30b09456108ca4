//! Adding strings and records to a module, so that equal ones are one.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::OnceLock;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::reserve::Reserved;
use crate::ir::field::zigzag;
use crate::ir::module::Module;
use crate::ir::schema::schemas;
use crate::ir::table::{Storage, Strings, Table};
use crate::ir::word::{AttributeId, ConstId, Tag, TypeId, Word};
use crate::ir::{constants, types};

/// An index and half of its hash, so that growing a table reads no record.
#[derive(Clone, Copy, Debug)]
struct Slot {
    index: u32,
    hash: u32,
}

fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Finds the strings and uniqued records of a module by content. It is built at the first edit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interner {
    hasher: RandomState,
    strings: HashTable<Slot>,
    tables: [HashTable<Slot>; 8],
    pub(super) reserved: OnceLock<Box<Reserved>>,
}

/// The kind and the words of a record.
#[derive(PartialEq, Eq)]
pub(super) struct Content<'a>(pub(super) u8, pub(super) &'a [Word]);

impl Hash for Content<'_> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let joined =
            |start: u32, words: &[Word]| words.iter().fold(start.into(), |all: u128, it| all << 32 | u128::from(it.0));
        // Four words take one multiplication.
        let (fours, rest) = self.1.as_chunks::<4>();
        fours.iter().for_each(|four| hasher.write_u128(joined(0, four)));
        hasher.write_u128(joined(u32::from(self.0) | (self.1.len() as u32) << 8, rest));
    }
}

impl Interner {
    #[inline]
    fn hash_record(&self, kind: u8, words: &[Word]) -> u32 {
        self.hasher.hash_one(Content(kind, words)) as u32
    }

    pub(super) fn find_string(&self, strings: &Strings, string: &[u8]) -> Option<usize> {
        find(&self.strings, self.hasher.hash_one(string) as u32, |other| strings.get(other) == string)
    }

    pub(super) fn find_record(&self, table: &Table, tag: Tag, kind: u8, words: &[Word]) -> Option<usize> {
        let is_equal = |other: usize| table.entries[other].kind == kind && table.words_of(other) == words;
        find(&self.tables[tag.table()], self.hash_record(kind, words), is_equal)
    }

    /// The index of an equal string, or `None` after entering this one as `index`.
    #[inline]
    fn enter_string(&mut self, strings: &Strings, string: &[u8], index: usize) -> Option<usize> {
        let hash = self.hasher.hash_one(string) as u32;
        enter(&mut self.strings, hash, index, |other| strings.get(other) == string)
    }

    /// The index of an equal record, or `None` after entering this one as `new`.
    #[inline]
    fn enter_record(&mut self, table: &Table, new: Word, kind: u8, words: &[Word]) -> Option<usize> {
        let hash = self.hash_record(kind, words);
        let is_equal = |other: usize| table.entries[other].kind == kind && table.words_of(other) == words;
        enter(&mut self.tables[new.table()], hash, new.index(), is_equal)
    }
}

fn find(slots: &HashTable<Slot>, hash: u32, is_equal: impl Fn(usize) -> bool) -> Option<usize> {
    slots.find(spread(hash), |slot| slot.hash == hash && is_equal(slot.index as usize)).map(|slot| slot.index as usize)
}

#[inline]
fn enter(slots: &mut HashTable<Slot>, hash: u32, index: usize, is_equal: impl Fn(usize) -> bool) -> Option<usize> {
    let matches = |slot: &Slot| slot.hash == hash && is_equal(slot.index as usize);
    match slots.entry(spread(hash), matches, |slot| spread(slot.hash)) {
        Entry::Occupied(found) => Some(found.get().index as usize),
        Entry::Vacant(vacant) => {
            vacant.insert(Slot { index: index as u32, hash });
            None
        }
    }
}

impl Module {
    /// Builds the interner if there is none, which merges any duplicates that a foreign writer left.
    ///
    /// That rewrites stored words, so an edit calls this before it reads any. It also settles the constants that were
    /// reserved, which must come before any other is added.
    #[inline]
    pub(crate) fn ensure_interner(&mut self) {
        match &mut self.interner {
            None => self.merge_duplicates(),
            Some(interner) => {
                if interner.reserved.get_mut().is_some() {
                    self.settle_reserved();
                }
            }
        }
    }

    /// Builds the interner anew. Of equal strings or uniqued records the first stays, and replaces the others.
    #[cold]
    pub(crate) fn merge_duplicates(&mut self) {
        self.settle_reserved();
        let mut interner = Box::<Interner>::default();
        interner.strings.reserve(self.strings.len(), |slot| spread(slot.hash));
        let first_equal: Vec<usize> = (0..self.strings.len())
            .map(|index| interner.enter_string(&self.strings, self.strings.get(index), index).unwrap_or(index))
            .collect();
        if interner.strings.len() < self.strings.len() {
            self.rewrite_words(|word| match word.tag() {
                tag @ (Tag::String | Tag::Wide) => Word::new(tag, first_equal[word.index()]),
                _ => word,
            });
        }
        self.interner = Some(interner);
        let mut duplicates: Vec<(Word, Word)> = Vec::new();
        for tag in Tag::TABLES {
            for word in (0..self.table(tag).len()).map(|index| Word::new(tag, index)) {
                if self.table(tag).entries[word.index()].storage == Storage::Uniqued {
                    duplicates.extend(self.unique(word).map(|first| (word, first)));
                }
            }
        }
        if !duplicates.is_empty() {
            self.merge_all(duplicates);
        }
    }

    /// Replaces each record by its equal, and so on with the records that this makes equal.
    pub(crate) fn merge_all(&mut self, mut duplicates: Vec<(Word, Word)>) {
        let mut users: foldhash::HashMap<Word, Vec<Word>> = foldhash::HashMap::default();
        for user in Tag::TABLES.into_iter().flat_map(|tag| self.live(tag)) {
            let record = self.record(user);
            if record.storage == Storage::Uniqued {
                record.words.iter().filter(|word| word.is_record()).for_each(|&used| {
                    users.entry(used).or_default().push(user);
                });
            }
        }
        // The shortest first, so that a wide record is hashed again after a cascade of merges, not at each of them.
        let mut changed: BTreeSet<(usize, Word)> = BTreeSet::new();
        loop {
            for (duplicate, first) in duplicates.drain(..) {
                let first = self.resolve(first);
                self.mark_replaced(duplicate, first);
                let moved = users.remove(&duplicate).unwrap_or_default();
                changed.extend(moved.iter().map(|&user| (self.record(user).words.len(), user)));
                users.entry(first).or_default().extend(moved);
            }
            let Some((_, user)) = changed.pop_first() else { break };
            if self.record(user).storage == Storage::Uniqued {
                self.forget(user);
                let words: Vec<Word> = self.record(user).words.iter().map(|&word| self.resolve(word)).collect();
                self.tables[user.table()].rewrite(user.index(), &words);
                duplicates.extend(self.unique(user).map(|first| (user, first)));
            }
        }
        let resolved = Tag::TABLES.map(|tag| -> Vec<Word> {
            (0..self.table(tag).len()).map(|index| self.resolve(Word::new(tag, index))).collect()
        });
        self.rewrite_words(|word| {
            if word.is_record() { resolved[word.table()].get(word.index()).copied().unwrap_or(word) } else { word }
        });
    }

    /// Passes every stored word through `change`. The interner is the caller's to keep true.
    pub(crate) fn rewrite_words(&mut self, change: impl Fn(Word) -> Word) {
        self.edits = Default::default();
        let update = |word: &mut Word| *word = change(*word);
        self.tables.iter_mut().flat_map(|table| &mut table.words).for_each(update);
        self.bodies.iter_mut().flatten().for_each(|body| body.for_each_word_mut(update));
        for named in &mut self.named_metadata {
            named.nodes.iter_mut().chain([&mut named.name]).for_each(update);
        }
        self.custom_kinds.iter_mut().for_each(update);
        for map in &mut self.annotation_maps {
            map.rewrite(|(key, value)| (TypeId(change(key.0)), ConstId(change(value.0))));
        }
    }

    /// Makes old ids of a record that is not in the interner resolve to `replacement`.
    pub(crate) fn mark_replaced(&mut self, record: Word, replacement: Word) {
        let entry = &mut self.tables[record.table()].entries[record.index()];
        (entry.storage, entry.start, entry.len) = (Storage::Replaced, replacement.0, 0);
    }

    /// Enters a uniqued record that was pushed or changed. If another is equal to it, returns that one instead.
    pub(crate) fn unique(&mut self, record: Word) -> Option<Word> {
        let (table, index) = (&self.tables[record.table()], record.index());
        let found =
            self.interner.as_mut()?.enter_record(table, record, table.entries[index].kind, table.words_of(index));
        found.filter(|&other| other != index).map(|other| Word::new(record.tag(), other))
    }

    /// Takes a record out of the interner, as must be done before its words change.
    pub(crate) fn forget(&mut self, record: Word) {
        let (table, index) = (&self.tables[record.table()], record.index());
        if let Some(interner) = &mut self.interner {
            let hash = interner.hash_record(table.entries[index].kind, table.words_of(index));
            if let Ok(found) =
                interner.tables[record.table()].find_entry(spread(hash), |slot| slot.index as usize == index)
            {
                found.remove();
            }
        }
    }

    /// Makes room for more strings (`Tag::String`) or uniqued records.
    pub(crate) fn reserve_interned(&mut self, tag: Tag, additional: usize) {
        self.ensure_interner();
        let interner = self.interner.get_or_insert_default();
        let slots = if tag == Tag::String { &mut interner.strings } else { &mut interner.tables[tag.table()] };
        slots.reserve(additional, |slot| spread(slot.hash));
    }

    /// Adds a record without looking for an equal one. A uniqued one still needs `unique`.
    #[inline]
    pub(crate) fn push_record(&mut self, tag: Tag, kind: u8, storage: Storage, words: &[Word]) -> Word {
        let words = schemas(tag)[usize::from(kind)].trim(words);
        Word::new(tag, self.table_mut(tag).push(kind, storage, words))
    }

    /// The uniqued record with this content.
    #[inline]
    pub(crate) fn intern(&mut self, tag: Tag, kind: u8, words: &[Word]) -> Word {
        self.ensure_interner();
        let words = schemas(tag)[usize::from(kind)].trim(words);
        let table = &mut self.tables[tag.table()];
        let new = Word::new(tag, crate::ir::table::next_index(table.len()));
        let found = self.interner.get_or_insert_default().enter_record(table, new, kind, words);
        Word::new(tag, found.unwrap_or_else(|| table.push(kind, Storage::Uniqued, words)))
    }

    /// The word for a metadata string, even an empty one.
    #[inline]
    pub(crate) fn string_word(&mut self, string: &[u8]) -> Word {
        self.ensure_interner();
        let found = self.interner.get_or_insert_default().enter_string(&self.strings, string, self.strings.len());
        Word::new(Tag::String, found.unwrap_or_else(|| self.strings.push(string)))
    }

    /// The word for a name or other bytes: null if there are none.
    #[inline]
    pub(crate) fn bytes_word(&mut self, bytes: &[u8]) -> Word {
        if bytes.is_empty() { Word::NULL } else { self.string_word(bytes) }
    }

    /// The word for any integer.
    #[inline]
    pub(crate) fn int_word(&mut self, value: u64) -> Word {
        if value < u64::from(Word::INT_LIMIT) {
            Word(value as u32)
        } else {
            Word::new(Tag::Wide, self.string_word(&value.to_le_bytes()).index())
        }
    }

    #[inline]
    pub(crate) fn intern_type(&mut self, kind: types::Kind, words: &[Word]) -> TypeId {
        let word = self.intern(Tag::Type, kind as u8, words);
        self.marked(TypeId(word))
    }

    #[inline]
    pub(crate) fn intern_constant(&mut self, kind: constants::Kind, words: &[Word]) -> ConstId {
        let word = self.intern(Tag::Constant, kind as u8, words);
        self.marked(ConstId(word))
    }

    /// The integer constant of type `ty`, whose integers have `bits` bits, from little-endian two's complement.
    pub(crate) fn intern_integer(&mut self, ty: TypeId, bits: u32, bytes: &[u8]) -> ConstId {
        let bytes = constants::shortest_signed(bytes, bits);
        if bits > 64 {
            let bytes = self.bytes_word(&bytes);
            return self.intern_constant(constants::Kind::WideInteger, &[ty.0, bytes]);
        }
        let value = self.int_word(zigzag(constants::sign_extend(&bytes)));
        self.intern_constant(constants::Kind::Integer, &[ty.0, value])
    }

    /// The zero of any type, in its one form.
    pub(crate) fn intern_zero(&mut self, ty: TypeId) -> ConstId {
        self.intern_constant(self.zero_kind(ty), &[ty.0])
    }

    /// `poison`, or `undef` in a release without that.
    pub(crate) fn intern_poison(&mut self, ty: TypeId) -> ConstId {
        let kind = if self.has(constants::Kind::Poison) { constants::Kind::Poison } else { constants::Kind::Undef };
        self.intern_constant(kind, &[ty.0])
    }

    pub(crate) fn zero_kind(&self, ty: TypeId) -> constants::Kind {
        let view = self.ty(ty);
        match view.kind() {
            types::TypeKind::Integer(integer) if integer.bits() > 64 => constants::Kind::WideInteger,
            types::TypeKind::Byte(byte) if byte.bits() > 64 => constants::Kind::WideInteger,
            types::TypeKind::Integer(_) | types::TypeKind::Byte(_) => constants::Kind::Integer,
            _ if view.float_bits().is_some() => constants::Kind::Float,
            _ => constants::Kind::Null,
        }
    }

    /// The set of these attributes, or null for none. Of two with one name or key, the later one stays.
    pub(crate) fn attribute_set_word(&mut self, attributes: &[Word]) -> Word {
        let key = |word: &Word| self.attribute(AttributeId(*word)).sort_key();
        let mut sorted: Vec<Word> = attributes.iter().rev().copied().collect();
        sorted.sort_by_key(key);
        sorted.dedup_by_key(|word| key(word));
        if sorted.is_empty() { Word::NULL } else { self.intern(Tag::AttributeSet, 0, &sorted) }
    }

    /// The list of these sets (the function's, the result's, each parameter's), or null if all are null.
    pub(crate) fn attribute_list_word(&mut self, sets: &[Word]) -> Word {
        let Some(last) = sets.iter().rposition(|set| !set.is_null()) else { return Word::NULL };
        let function_only = [sets[0], Word::NULL];
        self.intern(Tag::AttributeList, 0, if last == 0 { &function_only } else { &sets[..=last] })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{Release, nodes};

    #[test]
    fn long_chains_of_duplicates_merge_under_wide_tuples() {
        let mut module = Module::new(Release::LLVM_22);
        let mut tuple =
            |words: &[Word]| module.push_record(Tag::Node, nodes::Kind::Tuple as u8, Storage::Uniqued, words);
        let [first, second] = [(); 2].map(|()| {
            let mut chain = vec![tuple(&[])];
            for link in 0..50_000 {
                chain.push(tuple(&[chain[link]]));
            }
            tuple(&chain)
        });
        module.merge_duplicates();
        assert_eq!(module.resolve(second), module.resolve(first));
        assert_eq!(module.live(Tag::Node).count(), 50_002);
        module.check_words().unwrap();
    }
}
