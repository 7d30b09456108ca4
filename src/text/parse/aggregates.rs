//! Structs, arrays and vectors, each in the shortest of its forms, as LLVM holds them.

use super::constants::{Open, Shape};
use super::cursor::unescape;
use super::parser::Parser;
use crate::error::Result;
use crate::ir::constants::{Kind, at, sign_extend};
use crate::ir::field::unzigzag;
use crate::ir::word::{Tag, TypeId, Word};
use crate::ir::{TypeKind, instructions, types};
use crate::text::syntax::accepted::Accepted;

/// The elements of an array or vector that is held as bytes.
#[derive(Clone, Copy)]
struct Lanes {
    ty: TypeId,
    size: usize,
    is_float: bool,
}

impl Parser<'_> {
    /// The element and length of an array, or of a vector of fixed length.
    fn sequence(&self, ty: TypeId) -> Option<(TypeId, u64)> {
        match self.module.ty(ty).kind() {
            TypeKind::Array(array) => Some((array.element(), array.length())),
            TypeKind::Vector(vector) if !vector.is_scalable() => Some((vector.element(), vector.length().into())),
            _ => None,
        }
    }

    fn lanes(&self, sequence: TypeId) -> Option<Lanes> {
        let ty = self.sequence(sequence)?.0;
        let float_bits = self.module.ty(ty).float_bits();
        let bits = float_bits.or(self.integer_width(ty)).filter(|bits| matches!(bits, 8 | 16 | 32 | 64))?;
        Some(Lanes { ty, size: bits as usize / 8, is_float: float_bits.is_some() })
    }

    /// The marks that open and close a constant of a type.
    fn brackets(&self, ty: TypeId) -> Option<[&'static [u8]; 2]> {
        let of_struct = |is_packed| -> [&[u8]; 2] { if is_packed { [b"<{", b"}>"] } else { [b"{", b"}"] } };
        match self.module.ty(ty).kind() {
            TypeKind::Array(_) => Some([b"[", b"]"]),
            TypeKind::Vector(_) => Some([b"<", b">"]),
            TypeKind::Struct(literal) => Some(of_struct(literal.is_packed())),
            TypeKind::NamedStruct(named) => Some(of_struct(named.is_packed())),
            _ => None,
        }
    }

    pub(super) fn begin_aggregate(&mut self, ty: TypeId) -> Result<Option<Word>> {
        let start = self.at;
        let Some([_, close]) = self.brackets(ty).filter(|[open, _]| open.iter().all(|&mark| self.eat(mark))) else {
            return Err(self.misfit(start, ty));
        };
        if self.peek() == close[0] {
            let open =
                Open { shape: Shape::Aggregate, wanted: Some(ty), base: self.words.len(), start, flags: Word::NULL };
            self.words.push(ty.0);
            let empty = self.close_aggregate(open)?;
            self.words.truncate(open.base);
            return Ok(Some(empty));
        }
        if let Some(lanes) = self.lanes(ty) {
            let first = self.at;
            if self.plain_numbers(lanes, close[0])? {
                return self.data(ty, start).map(Some);
            }
            self.at = first;
        }
        self.open_constant(Shape::Aggregate, Some(ty), start, Word::NULL).map(|()| None)
    }

    /// Reads a list into `bytes`, and tells whether it was all numbers.
    fn plain_numbers(&mut self, lanes: Lanes, close: u8) -> Result<bool> {
        self.bytes.clear();
        loop {
            if self.any_type()? != lanes.ty {
                return Ok(false);
            }
            let bits = match self.rest() {
                [b'z', ..] if self.eat_word("zeroinitializer") => 0,
                [b'0'..=b'9' | b'-' | b'+', ..] | [b'u' | b's' | b'f', b'0', b'x', ..] => {
                    if lanes.is_float {
                        self.float_bits(lanes.ty)? as u64
                    } else {
                        self.low_bits()? as u64
                    }
                }
                _ => return Ok(false),
            };
            self.bytes.extend_from_slice(&bits.to_le_bytes()[..lanes.size]);
            if !self.more_until(close)? {
                return Ok(true);
            }
        }
    }

    /// `c"..."`
    pub(super) fn string_constant(&mut self, ty: TypeId, start: usize) -> Result<Word> {
        let raw = self.raw_string()?;
        if self.module.type_code(ty) != types::Kind::Array || self.lanes(ty).is_none_or(|lanes| lanes.size != 1) {
            return Err(self.misfit(start, ty));
        }
        self.bytes.clear();
        unescape(raw, self.has_crlf, &mut self.bytes);
        self.data(ty, start)
    }

    /// The constant that `bytes` holds.
    fn data(&mut self, ty: TypeId, start: usize) -> Result<Word> {
        let (length, size) = (self.sequence(ty).map_or(0, |it| it.1), self.lanes(ty).map_or(1, |lanes| lanes.size));
        let count = self.bytes.len() / size;
        if count as u64 != length {
            let ty = self.module.brief(ty);
            return Err(self.error_at(start, format_args!("a {ty} has {length} elements, not {count}")));
        }
        if self.bytes.iter().all(|&byte| byte == 0) {
            return Ok(self.module.intern_zero(ty).0);
        }
        self.make_room(self.bytes.len())?;
        let bytes = self.module.bytes_word(&self.bytes);
        Ok(self.module.intern_constant(Kind::Data, &[ty.0, bytes]).0)
    }

    pub(super) fn close_aggregate(&mut self, open: Open) -> Result<Word> {
        let ty = TypeId(self.words[open.base]);
        for (position, &mark) in self.brackets(ty).map_or(&[][..], |brackets| brackets[1]).iter().enumerate() {
            if !self.eat(mark) {
                return Err(if position == 0 { self.expected_comma_or(mark) } else { self.expected_mark(mark) });
            }
        }
        if self.words.len() == open.base + 1 && self.sequence(ty).is_some_and(|sequence| sequence.1 == 0) {
            let kind = if self.module.has(Accepted::EmptyArraysAsPoison) { Kind::Poison } else { Kind::Undef };
            return Ok(self.module.intern_constant(kind, &[ty.0]).0);
        }
        self.aggregate(open)
    }

    /// The kind of a constant that is its type alone: a zero, `undef` or `poison`.
    fn bare_kind(&self, constant: Word) -> Option<Kind> {
        let record = self.module.record(constant);
        let kind = (constant.is(Tag::Constant) && record.words.len() == 1).then(|| Kind::of(record.kind))?;
        Some(if matches!(kind, Kind::Undef | Kind::Poison) { kind } else { Kind::Null })
    }

    fn number_bits(&self, constant: Word) -> Option<u64> {
        let record = self.module.record(constant);
        match constant.is(Tag::Constant).then(|| Kind::of(record.kind))? {
            Kind::Integer => Some(unzigzag(self.module.int(record.word(at::Integer::value))) as u64),
            Kind::Float => Some(self.module.int(record.word(at::Float::bits))),
            _ => None,
        }
    }

    /// The constant whose type and elements are on top of the stack.
    fn aggregate(&mut self, Open { base, start, .. }: Open) -> Result<Word> {
        self.checked(self.module.check_constant_types(Kind::Aggregate, &self.words[base..]), start)?;
        let (ty, elements) = (TypeId(self.words[base]), &self.words[base + 1..]);
        let first = elements.first().map_or(Some(Kind::Null), |&first| self.bare_kind(first));
        if let Some(kind) = first.filter(|_| elements.iter().all(|&element| self.bare_kind(element) == first)) {
            return Ok(self.module.intern_constant(kind, &[ty.0]).0);
        }
        match self.lanes(ty).filter(|_| elements.iter().all(|&element| self.number_bits(element).is_some())) {
            Some(lanes) => {
                let numbers = elements.iter().filter_map(|&element| self.number_bits(element));
                self.bytes = numbers.flat_map(|bits| bits.to_le_bytes().into_iter().take(lanes.size)).collect();
                self.data(ty, start)
            }
            None => Ok(self.intern_top(Tag::Constant, Kind::Aggregate as u8, base)),
        }
    }

    pub(super) fn close_splat(&mut self, open: Open) -> Result<Word> {
        self.expect(b')')?;
        let element = self.words[open.base + 1];
        let shape = open.wanted.and_then(|ty| Some((ty, self.module.vector_shape(ty)?)));
        let Some((ty, (length, is_scalable))) = shape else {
            return Err(self.error_at(open.start, "`splat` makes only vectors"));
        };
        let found = self.constant_type(element);
        self.checked(self.module.expect_type("the element", found, self.module.scalar_type(ty)), open.start)?;
        if let Some(kind) = self.bare_kind(element) {
            return Ok(self.module.intern_constant(kind, &[ty.0]).0);
        }
        if !is_scalable {
            self.repeat(element, u64::from(length) - 1)?;
            return self.aggregate(open);
        }
        let (poison, first) =
            (self.module.intern_constant(Kind::Poison, &[ty.0]).0, self.small_integer(TypeId::I64, 0));
        let one = self.module.intern_constant(Kind::InsertElement, &[ty.0, poison, element, first]).0;
        let mask = self.vector_of(TypeId::I32, ty);
        let mask = self.module.intern_zero(mask).0;
        Ok(self.module.intern_constant(Kind::ShuffleVector, &[ty.0, one, poison, mask]).0)
    }

    /// Pushes copies of an element. They count as decoded even if an equal constant exists.
    fn repeat(&mut self, element: Word, count: u64) -> Result<()> {
        self.budget.charge(count, size_of::<u64>()).map_err(|error| error.at_offset(self.at as u64))?;
        self.make_room(usize::try_from(count.saturating_mul(4)).unwrap_or(usize::MAX))?;
        self.words.extend(std::iter::repeat_n(element, count as usize));
        Ok(())
    }

    /// Pushes the type and the members of an array or struct that is no expression.
    fn push_members(&mut self, aggregate: Word, start: usize) -> Result<()> {
        let (ty, record) = (self.constant_type(aggregate), self.module.record(aggregate));
        if aggregate.is(Tag::Constant) && record.kind == Kind::Aggregate as u8 {
            self.budget.charge(record.words.len() as u64, size_of::<Word>())?;
            self.words.extend_from_slice(record.words);
            return Ok(());
        }
        let is_data = aggregate.is(Tag::Constant) && record.kind == Kind::Data as u8;
        let (bare, bytes) = (self.bare_kind(aggregate), record.word(at::Data::bytes));
        self.ensure(is_data || bare.is_some(), start, "irpack cannot hold a member of a constant expression")?;
        let fields = self.module.ty(ty).struct_fields().map_or(0, |fields| fields.len() as u64);
        self.words.push(ty.0);
        let first = self.words.len();
        self.repeat(Word::NULL, self.sequence(ty).map_or(fields, |sequence| sequence.1))?;
        for position in 0..self.words.len() - first {
            let member = self.module.ty(ty).member(position as u64).unwrap_or(ty);
            self.make_room(size_of::<u64>())?;
            self.words[first + position] = match (bare, self.lanes(ty)) {
                (None, Some(lanes)) => {
                    let value = sign_extend(&self.module.bytes(bytes)[position * lanes.size..][..lanes.size]);
                    let bits = u128::from(value as u64 & u64::MAX >> (64 - 8 * lanes.size));
                    if lanes.is_float { self.float_constant(member, bits) } else { self.small_integer(member, value) }
                }
                (Some(kind @ (Kind::Undef | Kind::Poison)), _) => self.module.intern_constant(kind, &[member.0]).0,
                _ => self.module.intern_zero(member).0,
            };
        }
        Ok(())
    }

    /// Folds an `extractvalue` or `insertvalue`, which bitcode has no constant for.
    pub(super) fn close_member(&mut self, kind: instructions::Kind, open: Open) -> Result<Word> {
        let (mut member, element) = (self.words[open.base + 1], self.words.get(open.base + 2).copied());
        let mut path = Vec::new();
        self.expect(b',')?;
        loop {
            let (base, start, index) = (self.words.len(), self.at, self.u32()?);
            let exists = self.module.ty(self.constant_type(member)).member(index.into()).is_some();
            self.ensure(exists, start, "this index selects no member of the aggregate")?;
            self.push_members(member, open.start)?;
            path.push((base, base + 1 + index as usize));
            member = self.words[base + 1 + index as usize];
            if !self.more_until(b')')? {
                break;
            }
        }
        if kind == instructions::Kind::ExtractValue {
            return Ok(member);
        }
        member = element.ok_or_else(|| self.error_at(open.start, "`insertvalue` needs an element"))?;
        for (base, position) in path.into_iter().rev() {
            self.words[position] = member;
            member = self.aggregate(Open { base, ..open })?;
            self.words.truncate(base);
        }
        Ok(member)
    }
}
