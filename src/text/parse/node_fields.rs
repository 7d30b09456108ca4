//! The fields of debug-info nodes, read by their rows in the model's table.

use std::sync::LazyLock;

use super::keywords::{Keywords, head, mask, rows};
use super::metadata::Open;
use super::parser::Parser;
use crate::error::Result;
use crate::ir::dwarf::{Encoding, Operation, SubprogramFlags};
use crate::ir::field::{Sort, zigzag};
use crate::ir::named::Names;
use crate::ir::nodes::{Kind, at};
use crate::ir::release::{Feature, Releases};
use crate::ir::word::{TypeId, Word};
use crate::text::syntax::accepted::Accepted;
use crate::text::syntax::early_labels::{OLD_SUBPROGRAM_FLAGS, VIRTUALITIES, labels_of};
use crate::text::syntax::node_layout::{ENUM_KINDS, Layout, POINTER_AUTH, Rule};
use crate::text::syntax::node_rules;

pub(super) static NODE_WORDS: LazyLock<Keywords<Kind>> =
    LazyLock::new(|| Keywords::new(Kind::ALL.iter().map(|&kind| (kind.schema().label, kind))));

type NameTable = Keywords<(u32, Releases)>;

/// How the value after a label is read.
enum Value {
    Metadata,
    Text,
    Bool,
    /// With its largest value.
    Unsigned(u64),
    Signed,
    Optional,
    /// With the largest number, and whether these are flags.
    Named(NameTable, u32, bool),
    /// An integer of any width.
    Integer,
    /// Some bits of a field.
    Bits(u32),
    /// Some bits of what `spFlags` is by default.
    OldFlag(u32),
    /// The list that ends a node.
    Operands,
}

struct Label {
    /// The first eight bytes of `name:`, and their bits.
    head: u64,
    mask: u64,
    name: &'static str,
    position: usize,
    value: Value,
    rule: Rule,
    releases: Releases,
    may_be_null: bool,
}

struct Syntax {
    /// In the order in which they are printed.
    labels: Vec<Label>,
    /// The labels that must be written, as bits.
    required: u64,
    /// The fields that are not null when they are left out: the label, the position and the value.
    defaults: Vec<(usize, usize, Word)>,
}

impl Syntax {
    fn new(kind: Kind) -> Self {
        let (schema, mut labels, mut defaults) = (kind.schema(), Vec::new(), Vec::new());
        let label = |name: &'static str, position: usize, value: Value, rule: Rule| Label {
            head: head(format!("{name}:").as_bytes()),
            mask: mask(name.len() + 1),
            name,
            position,
            value,
            rule,
            releases: schema.fields.get(position).map_or(Releases::ALL, |field| field.releases),
            may_be_null: node_rules::never_null(kind) != Some(position),
        };
        for field in &Layout::of(kind as u8).fields {
            let (position, rule) = (field.position, field.rule);
            if (kind, position) == (Kind::DerivedType, at::DerivedType::pointer_auth) {
                labels.extend(POINTER_AUTH.map(|(name, bits)| label(name, position, Value::Bits(bits), rule)));
                continue;
            }
            let value = match field.sort {
                Sort::Reference { .. } if rule == Rule::Dependent => Value::Integer,
                Sort::Reference { .. } => Value::Metadata,
                Sort::Bytes | Sort::Text => Value::Text,
                Sort::Bool => Value::Bool,
                sort @ (Sort::U32 | Sort::U64 | Sort::Align) => {
                    Value::Unsigned(node_rules::largest(kind, position).or(sort.max_int()).unwrap_or(0))
                }
                Sort::I64 => Value::Signed,
                Sort::OptionalU32 => Value::Optional,
                Sort::Named(names) => {
                    Value::Named(Keywords::new(rows(names)), node_rules::largest_unnamed(names), names.is_flags)
                }
            };
            let default = if let Rule::Default(value) = rule { value } else { node_rules::default(kind, position) };
            defaults.extend((default != 0).then_some((labels.len(), position, Word::small(default))));
            let present = label(schema.fields[position].label, position, value, rule);
            let (releases, earlier) = labels_of(kind, position).unwrap_or((present.releases, &[]));
            labels.push(Label { releases, ..present });
            labels.extend(earlier.iter().map(|early| {
                let value = if early.is_bool { Value::Bool } else { Value::Text };
                Label { releases: early.releases, ..label(early.label, position, value, rule) }
            }));
        }
        if kind == Kind::Subprogram {
            labels.extend(
                OLD_SUBPROGRAM_FLAGS.map(|(name, bits)| label(name, usize::MAX, Value::OldFlag(bits), Rule::Always)),
            );
        }
        labels.extend(schema.tail.as_ref().map(|tail| label(tail.name, usize::MAX, Value::Operands, Rule::Always)));
        let required =
            labels.iter().enumerate().filter(|(_, label)| node_rules::required(kind).contains(&label.position));
        Self { required: required.map(|(index, _)| 1 << index).sum(), labels, defaults }
    }

    #[inline(always)]
    fn of(kind: Kind) -> &'static Self {
        static ALL: LazyLock<Vec<Syntax>> = LazyLock::new(|| Kind::ALL.iter().copied().map(Syntax::new).collect());
        &ALL[kind as usize]
    }
}

/// Which fields of a node have been read.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    /// The labels, as bits.
    seen: u64,
    /// The label after the last one, which is the likeliest to come.
    next: u8,
    /// The field of the last one.
    position: u8,
    old_flags: u32,
}

impl Default for Progress {
    fn default() -> Self {
        Self { seen: 0, next: 0, position: 0, old_flags: SubprogramFlags::DEFINITION.0 }
    }
}

impl Progress {
    pub(super) fn position(self) -> usize {
        self.position.into()
    }
}

impl Parser<'_> {
    /// Reads a name within an expression.
    pub(super) fn dwarf_name(&mut self, names: &'static Names) -> Result<u32> {
        static TABLES: LazyLock<[NameTable; 2]> =
            LazyLock::new(|| [Operation::NAMES, Encoding::NAMES].map(|names| Keywords::new(rows(names))));
        self.name_in(&TABLES[usize::from(names.type_name == Encoding::NAMES.type_name)], u32::MAX)
    }

    #[inline]
    fn name_in(&mut self, table: &NameTable, max: u32) -> Result<u32> {
        if self.peek().is_ascii_digit() {
            return self.unsigned(max.into()).map(|number| number as u32);
        }
        let (start, (value, releases)) = (self.at, self.keyword(table, "a name that this field takes")?);
        self.require_keyword(releases, start).map(|()| value)
    }

    #[inline]
    fn bool(&mut self) -> Result<bool> {
        match self.eat_word("true") {
            false if !self.eat_word("false") => Err(self.expected_among("`true` or `false`", &["true", "false"])),
            value => Ok(value),
        }
    }

    /// Reads the position of one of some names, or a number up to `max`.
    fn position_among(&mut self, names: &[&'static str], max: u32) -> Result<u32> {
        match names.iter().position(|name| self.eat_word(name)) {
            Some(position) => Ok(position as u32),
            None if self.peek().is_ascii_digit() => self.unsigned(max.into()).map(|number| number as u32),
            None => Err(self.expected_among("a name that this field takes", names)),
        }
    }

    #[inline(always)]
    fn find_label(&self, labels: &[Label], next: usize) -> Option<usize> {
        let chunk = self.chunk();
        let is_next = |label: &Label| {
            let has_tail =
                || self.rest().starts_with(label.name.as_bytes()) && self.byte(self.at + label.name.len()) == b':';
            chunk & label.mask == label.head && (label.name.len() < 8 || has_tail())
        };
        labels[next..]
            .iter()
            .position(is_next)
            .map(|found| next + found)
            .or_else(|| labels[..next].iter().position(is_next))
    }

    /// Reads `label: value` and says so, or else stops at a value that is a node written out.
    #[inline(always)]
    pub(super) fn field(&mut self, open: &mut Open) -> Result<bool> {
        let (start, labels) = (self.at, &Syntax::of(open.kind).labels);
        let Some(index) = self.find_label(labels, open.progress.next.into()) else {
            let names: Vec<_> = labels.iter().map(|label| label.name).collect();
            return Err(self.expected_among(format_args!("a field of `!{}`", open.kind.schema().label), &names));
        };
        let (label, progress) = (&labels[index], &mut open.progress);
        if progress.seen >> index & 1 == 1 {
            return Err(self.error_at(start, format_args!("the field `{}` is given twice", label.name)));
        }
        (progress.seen, progress.next) = (progress.seen | 1 << index, index as u8 + 1);
        self.require_keyword(label.releases, start)?;
        self.advance(label.name.len() + 1);
        let word = match &label.value {
            Value::Metadata => match self.numbered_node()? {
                Some(node) if label.rule != Rule::Size => node,
                numbered => {
                    progress.position = label.position as u8;
                    let Some(word) = self.metadata_value(label, numbered, start)? else { return Ok(false) };
                    word
                }
            },
            &Value::Unsigned(max) => self.unsigned(max).map(|number| self.module.int_word(number))?,
            Value::Named(table, max, is_flags) => {
                let mut value = self.name_in(table, *max)?;
                while *is_flags && self.eat(b'|') {
                    value |= self.name_in(table, *max)?;
                }
                self.module.int_word(value.into())
            }
            Value::Text if label.rule == Rule::MayBeEmpty => self.text_word()?,
            Value::Text => self.bytes_word().and_then(|text| self.unless_null(text, label, start))?,
            _ => match self.rarer_value(open, label)? {
                Some(word) => word,
                None => return Ok(true),
            },
        };
        self.words[open.base + label.position] = word;
        Ok(true)
    }

    #[inline]
    fn unless_null(&self, word: Word, label: &Label, start: usize) -> Result<Word> {
        self.ensure(label.may_be_null || !word.is_null(), start, "this field cannot be null or empty").map(|()| word)
    }

    fn metadata_value(&mut self, label: &Label, numbered: Option<Word>, start: usize) -> Result<Option<Word>> {
        let is_number = numbered.is_none() && self.is_at_integer();
        Ok(Some(match label.rule {
            Rule::Size if is_number => match self.unsigned(u64::MAX)? {
                0 if !self.module.has(Feature::SizesAsMetadata) => Word::NULL,
                size => self.small_integer(TypeId::I64, size as i64),
            },
            Rule::Bound if is_number => self.signed().map(|bound| self.small_integer(TypeId::I64, bound))?,
            Rule::ExpressionBound if is_number => {
                let (base, bound) = (self.words.len(), self.signed()?);
                self.words.extend([Word::small(Operation::CONSTS.0), self.module.int_word(bound as u64)]);
                self.intern_node(Kind::Expression, base, start)
            }
            rule => {
                if rule == Rule::Size {
                    self.require(Feature::SizesAsMetadata, Feature::SizesAsMetadata.description(), start)?;
                }
                if rule == Rule::Bound && label.position != at::Subrange::count {
                    self.require_feature(Feature::BoundsAsMetadata, start)?;
                }
                match numbered {
                    None if self.eat_word("null") => self.unless_null(Word::NULL, label, start)?,
                    None if is_number => return Err(self.expected("metadata")),
                    None => return self.leaf(),
                    Some(node) => node,
                }
            }
        }))
    }

    /// `None` for a value that is no field's own.
    #[inline(never)]
    fn rarer_value(&mut self, open: &mut Open, label: &Label) -> Result<Option<Word>> {
        let number = match label.value {
            Value::Signed => zigzag(self.number_within(i32::MIN.into(), i32::MAX.into())? as i64),
            Value::Optional => {
                let names = if label.rule == Rule::Dependent { &ENUM_KINDS[..] } else { &[] };
                self.position_among(names, u32::MAX)?.wrapping_add(1).into()
            }
            Value::Integer => return self.wide_value(open).map(Some),
            Value::Bits(bits) => {
                let max = bits >> bits.trailing_zeros();
                let value = if max == 1 { self.bool()?.into() } else { self.unsigned(max.into())? };
                value << bits.trailing_zeros() | u64::from(self.words[open.base + label.position].0)
            }
            Value::OldFlag(bits) => {
                let is_bool = bits.is_power_of_two();
                let value =
                    if is_bool { bits * u32::from(self.bool()?) } else { self.position_among(&VIRTUALITIES, 2)? };
                open.progress.old_flags = open.progress.old_flags & !bits | value;
                return Ok(None);
            }
            Value::Operands => {
                (open.is_in_list, open.is_fresh) = (true, true);
                return self.expect(b'{').map(|()| None);
            }
            _ => self.bool()?.into(),
        };
        Ok(Some(self.module.int_word(number)))
    }

    /// An integer constant that is as narrow as LLVM makes it. The width of an enumerator depends on `isUnsigned`, which
    /// may come later, so until then `old_flags` tells whether the number had a sign.
    fn wide_value(&mut self, open: &mut Open) -> Result<Word> {
        let (start, literal) = (self.at, self.literal()?);
        open.progress.old_flags = literal.is_signed.into();
        self.integer_of_width(&literal, literal.bits(), start)
    }

    fn complete_enumerator(&mut self, open: &Open) -> Result<()> {
        let value = self.words[open.base + at::Enumerator::value];
        let is_unsigned = !self.words[open.base + at::Enumerator::is_unsigned].is_null();
        let (constant, has_sign) = (self.module.constant(crate::ir::ConstId(value)), open.progress.old_flags == 1);
        let mut bytes = match constant.kind() {
            crate::ir::ConstantKind::WideInteger(wide) => wide.bytes().to_vec(),
            _ => constant.as_i64().unwrap_or(0).to_le_bytes().to_vec(),
        };
        let (bits, is_high) = (self.integer_width(constant.ty()).unwrap_or(1) as usize, bytes.last() >= Some(&0x80));
        self.ensure(!(is_unsigned && has_sign && is_high), open.start, "an unsigned enumerator cannot be negative")?;
        if !self.module.has(Feature::WideEnumerators) {
            if bits + usize::from(is_high && !has_sign && !is_unsigned) > 64 {
                self.require_feature(Feature::WideEnumerators, open.start)?;
            }
            let narrow = constant.as_i64().unwrap_or(0);
            let value = if has_sign { narrow } else { (narrow as u64 & u64::MAX >> (64 - bits)) as i64 };
            self.words[open.base + at::Enumerator::value] = self.small_integer(TypeId::I64, value);
        } else if is_high && !has_sign && !is_unsigned {
            bytes.resize(bits / 8 + 1, 0xff);
            bytes[bits / 8] &= (1 << (bits % 8)) - 1;
            let literal = super::integers::Literal { bytes, is_signed: false };
            self.words[open.base + at::Enumerator::value] = self.integer_of_width(&literal, bits + 1, open.start)?;
        }
        Ok(())
    }

    /// Fills in and checks what depends on all the fields.
    #[inline]
    pub(super) fn complete_fields(&mut self, open: &Open) -> Result<()> {
        let (syntax, seen, base) = (Syntax::of(open.kind), open.progress.seen, open.base);
        if let Some(missing) = syntax.labels.get((syntax.required & !seen).trailing_zeros() as usize) {
            let kind = open.kind.schema().label;
            return Err(self.error_at(open.start, format_args!("a `!{kind}` needs the field `{}`", missing.name)));
        }
        for &(_, position, value) in syntax.defaults.iter().filter(|default| seen >> default.0 & 1 == 0) {
            self.words[base + position] = value;
        }
        let has = |position| {
            syntax.labels.iter().position(|it| it.position == position).is_some_and(|at| seen >> at & 1 == 1)
        };
        let must_be_distinct = match open.kind {
            Kind::Enumerator => return self.complete_enumerator(open),
            Kind::Subrange if !self.module.has(Feature::BoundsAsMetadata) => {
                if !has(at::Subrange::lower_bound) {
                    self.words[base + at::Subrange::lower_bound] = self.small_integer(TypeId::I64, 0);
                }
                return self.ensure(has(at::Subrange::count), open.start, "a `!DISubrange` needs the field `count`");
            }
            Kind::ObjCProperty if self.module.has(Feature::ExchangedAccessors) => {
                self.words.swap(base + at::ObjCProperty::getter, base + at::ObjCProperty::setter);
                false
            }
            Kind::File => {
                let is_whole = has(at::File::checksum_kind) == has(at::File::checksum);
                return self.ensure(is_whole, open.start, "`checksumkind` and `checksum` go together");
            }
            // Without a key there is nothing to authenticate.
            Kind::DerivedType if self.words[base + at::DerivedType::pointer_auth].0 & POINTER_AUTH[0].1 == 0 => {
                self.words[base + at::DerivedType::pointer_auth] = Word::NULL;
                false
            }
            Kind::Subprogram => {
                if !has(at::Subprogram::ty) {
                    self.accept(Accepted::UntypedSubprograms, open.start)?;
                }
                let flags = &mut self.words[base + at::Subprogram::subprogram_flags];
                if !has(at::Subprogram::subprogram_flags) {
                    *flags = Word::small(open.progress.old_flags);
                }
                let flags = *flags;
                SubprogramFlags(self.module.int(flags) as u32).contains(SubprogramFlags::DEFINITION)
            }
            Kind::CompileUnit => {
                let has_one = has(at::CompileUnit::language) != has(at::CompileUnit::source_language_name);
                self.ensure(has_one, open.start, "a unit needs either `language` or `sourceLanguageName`")
                    .map(|()| true)?
            }
            kind => kind == Kind::AssignId,
        };
        self.ensure(open.is_distinct || !must_be_distinct, open.start, "this node must be `distinct`")
    }
}
