//! Reading fields by their sorts. Every index is checked here, where its path is known.

use std::borrow::Cow;

use super::read::Reader;
use super::spelling::{self, GLOBALS, REFERENCES, WRAPPERS};
use super::tape::{Item, Keys};
use crate::error::Result;
use crate::ir::field::{Sort, zigzag};
use crate::ir::named::Names;
use crate::ir::schema::{Schema, Tail};
use crate::ir::word::{Tag, Word};
use crate::ir::{Align, groups};

pub(super) fn bytes(item: Item<'_>) -> Result<Cow<'_, [u8]>> {
    if let Some(text) = item.as_text() {
        return Ok(text.as_bytes().into());
    }
    let mut keys = Keys::of(item).map_err(|_| item.expected("a string or {\"hex\": ...}"))?;
    let hex = keys.require("hex")?;
    keys.finish()?;
    let digit = |pair: &[u8], at: usize| char::from(*pair.get(at)?).to_digit(16);
    let byte = |pair: &[u8]| Some((digit(pair, 0)? << 4 | digit(pair, 1)?) as u8);
    let bytes: Option<Vec<u8>> = hex.as_text().and_then(|text| text.as_bytes().chunks(2).map(byte).collect());
    bytes.map(Cow::Owned).ok_or_else(|| hex.expected("pairs of hexadecimal digits"))
}

fn choice(names: &Names, item: Item<'_>) -> Result<u64> {
    let value = item.as_text().and_then(|name| names.value_of(name)).map(u64::from);
    value.or_else(|| item.unsigned(u32::MAX.into()).ok()).ok_or_else(|| {
        let examples: Vec<&str> = names.values.iter().take(3).map(|named| named.1).collect();
        item.expected(format_args!("a number or a name of {}, such as {}", names.type_name, examples.join(", ")))
    })
}

/// An index into a list of `count` things.
fn index(item: Item<'_>, count: usize, what: &str) -> Result<usize> {
    let index = item.unsigned(u32::MAX.into()).map_err(|_| item.expected(format_args!("the id of a {what}")))? as usize;
    if index < count { Ok(index) } else { Err(item.fault(format_args!("there is no {what} {index}"))) }
}

impl Reader<'_> {
    /// A string, even an empty one.
    fn string(&mut self, item: Item<'_>) -> Result<Word> {
        let bytes = bytes(item)?;
        self.budget.charge(bytes.len() as u64, 1)?;
        Ok(self.module.string_word(&bytes))
    }

    pub(super) fn word(&mut self, sort: Sort, item: Item<'_>) -> Result<Word> {
        // Any field may add a string, for a wide integer if nothing else.
        self.check_room(item, "strings", self.module.strings.len())?;
        let value = match sort {
            _ if item.is_null() && sort.allows(Word::NULL) => 0,
            Sort::Bool => item.bool()?.into(),
            Sort::U32 => item.unsigned(u32::MAX.into())?,
            Sort::U64 => item.unsigned(u64::MAX)?,
            Sort::I64 => zigzag(item.integer(i64::MIN.into(), i64::MAX as u64)? as i64),
            Sort::OptionalU32 => item.unsigned(u32::MAX.into())? + 1,
            Sort::Align => {
                let align = Align::new(item.unsigned(u64::MAX)?);
                return align.map(Word::from).ok_or_else(|| item.expected("a power of two"));
            }
            Sort::Named(names) if names.is_flags => {
                item.elements()?.try_fold(0, |all, flag| choice(names, flag).map(|flag| all | flag))?
            }
            Sort::Named(names) => choice(names, item)?,
            Sort::Bytes if bytes(item)?.is_empty() => 0,
            Sort::Bytes | Sort::Text => return self.string(item),
            Sort::Reference { .. } => return self.reference(sort, item),
        };
        Ok(self.module.int_word(value))
    }

    fn target(&mut self, tag: Tag, item: Item<'_>) -> Result<Word> {
        let count = match tag {
            Tag::String => return self.string(item),
            Tag::Type => return Ok(self.types[index(item, self.types.len(), tag.name())?]),
            _ => self.counts[tag as usize],
        };
        Ok(Word::new(tag, index(item, count, tag.name())?))
    }

    fn reference(&mut self, sort: Sort, item: Item<'_>) -> Result<Word> {
        if let Some(tag) = spelling::only_target(sort) {
            return self.target(tag, item);
        }
        if let Some(kind) = spelling::only_group(sort) {
            return self.group(kind, item);
        }
        let targets = REFERENCES.iter().filter(|reference| sort.tags() & reference.0.bit() != 0);
        let globals = GLOBALS.iter().enumerate().filter(|_| sort.tags() & Tag::Global.bit() != 0);
        let wrappers = WRAPPERS.iter().filter(|wrapper| sort.allows_group(wrapper.0));
        if let Some(mut entries) = item.as_entries()
            && let (Some((key, value)), None) = (entries.next(), entries.next())
        {
            if let Some(&(tag, _)) = targets.clone().find(|target| target.1 == key) {
                return self.target(tag, value);
            }
            if let Some((kind, _)) = globals.clone().find(|global| global.1.0 == key) {
                let range = self.globals[kind].clone();
                return Ok(Word::new(Tag::Global, range.start + index(value, range.len(), key)?));
            }
            if let Some(&(kind, _)) = wrappers.clone().find(|wrapper| wrapper.1 == key) {
                return self.group(kind, value);
            }
        }
        let keys = targets.map(|key| key.1).chain(globals.map(|key| key.1.0)).chain(wrappers.map(|key| key.1));
        Err(item.expected(format_args!("an object with one of the keys {}", keys.collect::<Vec<_>>().join(", "))))
    }

    fn group(&mut self, kind: groups::Kind, item: Item<'_>) -> Result<Word> {
        let schema = &groups::SCHEMAS[kind as usize];
        let words = match (schema.fields, &schema.tail) {
            ([field], None) => vec![self.word(field.sort, item)?],
            ([], Some(tail)) => self.elements(tail, item.elements()?)?,
            _ => {
                let mut keys = Keys::of(item)?;
                let words = self.record(schema, &mut keys)?;
                keys.finish()?;
                words
            }
        };
        self.check_room(item, "groups of operands", self.body.groups.len())?;
        let is_absent = kind == groups::Kind::Bundles && words.is_empty();
        Ok(if is_absent { Word::NULL } else { self.body.push_group(kind, &words) })
    }

    /// The word for a key, which may be absent if its field may be null.
    pub(super) fn field(&mut self, keys: &mut Keys<'_>, key: &'static str, sort: Sort) -> Result<Word> {
        let item = if sort.allows(Word::NULL) { keys.take(key) } else { Some(keys.require(key)?) };
        item.map_or(Ok(Word::NULL), |item| self.word(sort, item))
    }

    fn elements<'i>(&mut self, tail: &Tail, elements: impl Iterator<Item = Item<'i>>) -> Result<Vec<Word>> {
        let mut words = Vec::new();
        for element in elements {
            if let &[sort] = tail.sorts {
                words.push(self.word(sort, element)?);
                continue;
            }
            let mut keys = Keys::of(element)?;
            for (key, &sort) in spelling::element_keys(tail).iter().zip(tail.sorts) {
                words.push(self.field(&mut keys, key, sort)?);
            }
            keys.finish()?;
        }
        self.charge_words(words.len())?;
        Ok(words)
    }

    pub(super) fn list(&mut self, keys: &mut Keys<'_>, tail: &Tail) -> Result<Vec<Word>> {
        keys.take(spelling::key(tail.name)).map_or(Ok(Vec::new()), |list| self.elements(tail, list.elements()?))
    }

    /// The words of a record, not yet trimmed.
    pub(super) fn record(&mut self, schema: &Schema, keys: &mut Keys<'_>) -> Result<Vec<Word>> {
        self.charge_words(schema.fields.len() + RECORD_OVERHEAD)?;
        let fields = schema.fields.iter().map(|field| self.field(keys, spelling::key(field.name), field.sort));
        let mut words = fields.collect::<Result<Vec<Word>>>()?;
        if let Some(tail) = &schema.tail {
            words.extend(self.list(keys, tail)?);
        }
        Ok(words)
    }
}

/// The words that a record takes beside its fields, at most: an instruction with its name and location.
const RECORD_OVERHEAD: usize = 12;
