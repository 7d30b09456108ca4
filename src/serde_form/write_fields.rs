//! Writing fields by their sorts.

use std::fmt::Write as _;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::spelling::{self, GLOBALS, MAX_EXACT, REFERENCES, WRAPPERS};
use super::write::Writer;
use crate::ir::body::BodyData;
use crate::ir::field::{Sort, unzigzag};
use crate::ir::groups;
use crate::ir::named::Names;
use crate::ir::schema::{Schema, Tail};
use crate::ir::word::{Tag, Word};

/// A list of what an iterator gives.
pub(super) struct Sequence<I>(pub(super) I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Sequence<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// A number or, where a double would round it, a string of its digits.
pub(super) struct Integer(pub(super) i128);

impl Serialize for Integer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.unsigned_abs() <= MAX_EXACT.into() {
            serializer.serialize_i64(self.0 as i64)
        } else {
            serializer.collect_str(&self.0)
        }
    }
}

/// A string or, for what is not UTF-8, `{"hex": ...}`.
pub(super) struct Bytes<'a>(pub(super) &'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Ok(text) = str::from_utf8(self.0) {
            return serializer.serialize_str(text);
        }
        let mut hex = String::with_capacity(2 * self.0.len());
        self.0.iter().try_for_each(|byte| write!(hex, "{byte:02x}")).map_err(serde::ser::Error::custom)?;
        serializer.collect_map([("hex", hex)])
    }
}

/// A value by its name, if it has one that no other value has.
#[derive(Clone, Copy)]
struct Choice(&'static Names, u32);

impl Serialize for Choice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.name_of(self.1).filter(|name| self.0.value_of(name) == Some(self.1)) {
            Some(name) => serializer.serialize_str(name),
            None => serializer.serialize_u32(self.1),
        }
    }
}

/// The named parts of a set of flags, those of several bits first, and then any bits that have no name.
fn split_flags(names: &'static Names, mut left: u32) -> Vec<Choice> {
    let mut parts = Vec::new();
    for is_one_bit in [false, true] {
        // A bit is spelt alike in every release, so one that has lost its name is a number.
        let named = names.values.iter().zip(names.releases).filter(|row| row.1.last >= crate::Release::PRESUMED);
        for (&(value, _), _) in named.filter(|row| row.0.0.is_power_of_two() == is_one_bit) {
            if value != 0 && left & value == value {
                left &= !value;
                parts.push(Choice(names, value));
            }
        }
    }
    parts.extend((left != 0).then_some(Choice(names, left)));
    parts
}

/// Where the words being written belong.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) writer: &'a Writer<'a>,
    pub(super) body: Option<&'a BodyData>,
}

impl<'a> Scope<'a> {
    pub(super) fn field(self, sort: Sort, word: Word) -> impl Serialize + 'a {
        Field { scope: self, sort, word }
    }

    pub(super) fn list(self, tail: &'a Tail, words: &'a [Word]) -> impl Serialize + 'a {
        Sequence(words.chunks(tail.sorts.len()).map(move |words| Element { scope: self, tail, words }))
    }

    pub(super) fn entry<M: SerializeMap>(self, map: &mut M, key: &str, sort: Sort, word: Word) -> Result<(), M::Error> {
        if word.is_null() && spelling::is_left_out_if_null(sort) {
            return Ok(());
        }
        map.serialize_entry(key, &self.field(sort, word))
    }

    /// Writes the fields and the list of a record.
    pub(super) fn entries<M: SerializeMap>(self, map: &mut M, schema: &Schema, words: &[Word]) -> Result<(), M::Error> {
        for (position, field) in schema.fields.iter().enumerate() {
            self.entry(map, spelling::key(field.name), field.sort, words.get(position).copied().unwrap_or_default())?;
        }
        let Some(tail) = &schema.tail else { return Ok(()) };
        map.serialize_entry(spelling::key(tail.name), &self.list(tail, &words[schema.fields.len()..]))
    }
}

struct Element<'a> {
    scope: Scope<'a>,
    tail: &'a Tail,
    words: &'a [Word],
}

impl Serialize for Element<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let (&[sort], &[word]) = (self.tail.sorts, self.words) {
            return self.scope.field(sort, word).serialize(serializer);
        }
        let mut map = serializer.serialize_map(None)?;
        for ((key, &sort), &word) in spelling::element_keys(self.tail).iter().zip(self.tail.sorts).zip(self.words) {
            self.scope.entry(&mut map, key, sort, word)?;
        }
        map.end()
    }
}

/// A group without the key that says its kind: its one field, its list, or both by name.
struct Group<'a>(Scope<'a>, groups::Kind, &'a [Word]);

impl Serialize for Group<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(scope, kind, words) = *self;
        let schema = &groups::SCHEMAS[kind as usize];
        match (schema.fields, &schema.tail) {
            ([field], None) => scope.field(field.sort, words[0]).serialize(serializer),
            ([], Some(tail)) => scope.list(tail, words).serialize(serializer),
            _ => {
                let mut map = serializer.serialize_map(None)?;
                scope.entries(&mut map, schema, words)?;
                map.end()
            }
        }
    }
}

struct Field<'a> {
    scope: Scope<'a>,
    sort: Sort,
    word: Word,
}

impl Field<'_> {
    fn reference<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { scope, sort, word } = *self;
        let (module, number) = (scope.writer.module, scope.writer.numbering.number(word));
        if spelling::only_target(sort).is_some() {
            return serializer.serialize_u32(number);
        }
        if let Some(body) = scope.body.filter(|_| word.is(Tag::Group)) {
            let (kind, words) = body.group(word);
            return match WRAPPERS.iter().find(|wrapper| wrapper.0 == kind) {
                Some((_, key)) => serializer.collect_map([(key, Group(scope, kind, words))]),
                None => Group(scope, kind, words).serialize(serializer),
            };
        }
        match REFERENCES.iter().find(|reference| word.is(reference.0)) {
            Some((Tag::String, key)) => serializer.collect_map([(key, Bytes(module.bytes(word)))]),
            Some((_, key)) => serializer.collect_map([(key, number)]),
            None => serializer.collect_map([(GLOBALS[usize::from(module.record(word).kind)].0, number)]),
        }
    }
}

impl Serialize for Field<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (module, word) = (self.scope.writer.module, self.word);
        let integer = |value: u64, serializer| Integer(value.into()).serialize(serializer);
        match self.sort {
            Sort::Bool => serializer.serialize_bool(!word.is_null()),
            Sort::U32 | Sort::U64 => integer(module.int(word), serializer),
            Sort::I64 => Integer(unzigzag(module.int(word)).into()).serialize(serializer),
            Sort::Named(names) if names.is_flags => serializer.collect_seq(split_flags(names, module.int(word) as u32)),
            Sort::Named(names) => Choice(names, module.int(word) as u32).serialize(serializer),
            Sort::OptionalU32 | Sort::Align | Sort::Text | Sort::Reference { .. } if word.is_null() => {
                serializer.serialize_unit()
            }
            Sort::OptionalU32 => integer(module.int(word) - 1, serializer),
            Sort::Align => integer(1 << (word.0 - 1), serializer),
            Sort::Bytes | Sort::Text => Bytes(module.bytes(word)).serialize(serializer),
            Sort::Reference { .. } => self.reference(serializer),
        }
    }
}
