//! Constants: the loop over those that nest, and those that do not.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::cursor::Name;
use super::integers::RecentIntegers;
use super::keywords::{Keywords, Operator, operators};
use super::parser::Parser;
use crate::error::Result;
use crate::ir::constants::Kind;
use crate::ir::instructions;
use crate::ir::release::Feature;
use crate::ir::types::{self, TypeKind};
use crate::ir::word::{Tag, TypeId, Word};
use crate::text::syntax::accepted::Accepted;

/// The keyword that starts a constant.
#[derive(Clone, Copy)]
pub(super) enum Start {
    Kind(Kind),
    Operator(Operator),
    /// `extractvalue` or `insertvalue`.
    Member(instructions::Kind),
    Bool(bool),
    Null,
    None,
    Zero,
    Splat,
    String,
}

pub(super) static CONSTANT_WORDS: LazyLock<Keywords<Start>> = LazyLock::new(|| {
    let kinds = Kind::ALL.iter().map(|&kind| (kind.schema().label, Start::Kind(kind)));
    let members = [instructions::Kind::ExtractValue, instructions::Kind::InsertValue];
    let others = [
        ("true", Start::Bool(true)),
        ("false", Start::Bool(false)),
        ("null", Start::Null),
        ("none", Start::None),
        ("zeroinitializer", Start::Zero),
        ("splat", Start::Splat),
        ("c", Start::String),
    ];
    let operators = operators().map(|(name, operator)| (name, Start::Operator(operator)));
    let members = members.map(|kind| (kind.schema().label, Start::Member(kind)));
    Keywords::new(others.into_iter().chain(kinds).chain(operators).chain(members))
});

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Aggregate,
    Splat,
    Expression(Kind),
    Member(instructions::Kind),
}

/// A constant whose operands are being read.
#[derive(Clone, Copy)]
pub(super) struct Open {
    pub(super) shape: Shape,
    pub(super) wanted: Option<TypeId>,
    /// Where its record is on the stack.
    pub(super) base: usize,
    pub(super) start: usize,
    /// Those of a binary operation, which follow its operands in the record.
    pub(super) flags: Word,
}

#[derive(Clone, Default)]
pub(super) struct Constants<'t> {
    open: Vec<Open>,
    pub(super) recent: RecentIntegers,
    /// By function and label: the constant, whose block is filled in last, and where it first stands.
    pub(super) block_addresses: HashMap<(Word, Name<'t>), (Word, usize)>,
    /// The constants that name a global of any type, and where they stand.
    pub(super) unchecked: Vec<(Word, usize)>,
}

impl<'t> Parser<'t> {
    /// The width of an integer or byte type.
    #[inline]
    pub(super) fn integer_width(&self, ty: TypeId) -> Option<u32> {
        match ty {
            TypeId::I32 => Some(32),
            TypeId::I64 => Some(64),
            _ => match self.module.ty(ty).kind() {
                TypeKind::Integer(integer) => Some(integer.bits()),
                TypeKind::Byte(byte) => Some(byte.bits()),
                _ => None,
            },
        }
    }

    #[inline]
    pub(super) fn constant(&mut self, ty: TypeId) -> Result<Word> {
        match self.peek() {
            b'0'..=b'9' | b'-' => self.number(ty),
            b'@' => self.global(ty),
            _ => self.any_constant(Some(ty)),
        }
    }

    pub(super) fn typed_constant(&mut self) -> Result<Word> {
        let ty = self.ty()?;
        self.constant(ty)
    }

    #[inline]
    pub(super) fn constant_type(&self, constant: Word) -> TypeId {
        TypeId(self.module.record(constant).word(0))
    }

    /// Reads a constant. Only an expression tells its own type.
    pub(super) fn any_constant(&mut self, mut wanted: Option<TypeId>) -> Result<Word> {
        loop {
            let mut finished = self.begin_constant(wanted)?;
            while let Some(word) = finished {
                let Some(&open) = self.constants.open.last() else { return Ok(word) };
                self.words.push(word);
                finished = None;
                if !self.has_next_operand(open)? {
                    self.constants.open.pop();
                    finished = Some(self.close_constant(open)?);
                }
            }
            self.tick()?;
            wanted = Some(self.ty()?);
        }
    }

    fn close_constant(&mut self, open: Open) -> Result<Word> {
        let word = match open.shape {
            Shape::Aggregate => self.close_aggregate(open)?,
            Shape::Splat => self.close_splat(open)?,
            Shape::Expression(kind) => self.close_expression(kind, open)?,
            Shape::Member(kind) => self.close_member(kind, open)?,
        };
        self.words.truncate(open.base);
        match (self.constant_type(word), open.wanted) {
            (found, Some(wanted)) if found != wanted => Err(self.wrong_type(open.start, found, wanted)),
            _ => Ok(word),
        }
    }

    /// Opens a constant, whose record starts with its type.
    pub(super) fn open_constant(
        &mut self,
        shape: Shape,
        wanted: Option<TypeId>,
        start: usize,
        flags: Word,
    ) -> Result<()> {
        self.check_nesting("a constant", self.constants.open.len())?;
        self.constants.open.push(Open { shape, wanted, base: self.words.len(), start, flags });
        self.words.push(wanted.into());
        Ok(())
    }

    /// Reads a whole constant, or opens one whose first operand comes next.
    fn begin_constant(&mut self, wanted: Option<TypeId>) -> Result<Option<Word>> {
        let start = self.at;
        let untold = |this: &Self| this.error_at(start, "expected a global or a constant expression");
        let Some(keyword) = self.eat_keyword(&CONSTANT_WORDS) else {
            let ty = wanted.ok_or_else(|| untold(self))?;
            return match self.rest() {
                [b'[' | b'{' | b'<', ..] => self.begin_aggregate(ty),
                [b'@', ..] => self.global(ty).map(Some),
                [b'%', ..] => Err(self.error_at(start, "expected a constant, but this is local to a function")),
                [b'0'..=b'9' | b'-' | b'+', ..] | [b'u' | b's' | b'f', b'0', b'x', ..] => self.number(ty).map(Some),
                _ => Err(self.expected_among("a value", &CONSTANT_WORDS.words())),
            };
        };
        let kind = match keyword {
            Start::Kind(Kind::BlockAddress) => return self.block_address(wanted, start).map(Some),
            Start::Kind(Kind::InlineAsm) => return Err(self.error_at(start, "inline assembly can only be called")),
            Start::Kind(kind @ (Kind::Undef | Kind::Poison | Kind::DsoLocalEquivalent | Kind::NoCfi)) => {
                self.require_keyword(kind, start).map(|()| kind)?
            }
            Start::Kind(_) | Start::Operator(_) | Start::Member(_) | Start::Splat => {
                return self.begin_expression(keyword, wanted, start).map(|()| None);
            }
            Start::Bool(_) | Start::Null | Start::None | Start::Zero | Start::String => Kind::Null,
        };
        let ty = wanted.ok_or_else(|| untold(self))?;
        let fits = match keyword {
            Start::String => return self.string_constant(ty, start).map(Some),
            Start::Bool(value) if ty == TypeId::I1 => return Ok(Some(self.small_integer(ty, -i64::from(value)))),
            Start::Bool(_) => false,
            Start::Null => self.module.is_pointer(ty),
            Start::None => ty == TypeId::TOKEN,
            _ => self.module.is_storable(ty) || ty == TypeId::TOKEN,
        };
        if !fits {
            return Err(self.misfit(start, ty));
        }
        if matches!(self.module.ty(ty).kind(), TypeKind::NamedStruct(named) if named.is_opaque()) {
            self.accept(Accepted::OpaqueConstants, start)?;
        }
        Ok(Some(match kind {
            Kind::Null => self.module.intern_zero(ty).0,
            Kind::Undef | Kind::Poison => self.module.intern_constant(kind, &[ty.0]).0,
            _ => {
                let global = self.global(ty)?;
                let constant = self.module.intern_constant(kind, &[ty.0, global]).0;
                self.constants.unchecked.push((constant, start));
                constant
            }
        }))
    }

    #[inline]
    fn number(&mut self, ty: TypeId) -> Result<Word> {
        if let Some(bits) = self.integer_width(ty) {
            return self.integer(ty, bits);
        }
        if self.module.ty(ty).float_bits().is_none() {
            return Err(self.misfit(self.at, ty));
        }
        self.float_bits(ty).map(|bits| self.float_constant(ty, bits))
    }

    pub(super) fn float_constant(&mut self, ty: TypeId, bits: u128) -> Word {
        let words = [ty.0, self.module.int_word(bits as u64), self.module.int_word((bits >> 64) as u64)];
        self.module.intern_constant(Kind::Float, &words).0
    }

    /// What follows `blockaddress`.
    pub(super) fn function_and_label(&mut self) -> Result<(Word, Name<'t>)> {
        self.expect(b'(')?;
        let function = self.global_of_any_type()?;
        self.expect(b',')?;
        let label = self.name_after(b'%', "the label of a block")?;
        self.expect(b')').map(|()| (function, label))
    }

    fn block_address(&mut self, wanted: Option<TypeId>, start: usize) -> Result<Word> {
        let (function, label) = self.function_and_label()?;
        let ty = wanted.unwrap_or_else(|| self.pointer_to(TypeId::I8, self.spaces.program));
        let is_address = self.module.may_point_to(ty, TypeId::I8);
        // Until the block is known, a number of its own keeps this constant apart from the others.
        let block = Word::new(Tag::Block, self.constants.block_addresses.len());
        let new = || (self.module.intern_constant(Kind::BlockAddress, &[ty.0, function, block]).0, start);
        let constant = self.constants.block_addresses.entry((function, label)).or_insert_with(new).0;
        if is_address && self.constant_type(constant) == ty { Ok(constant) } else { Err(self.misfit(start, ty)) }
    }

    /// Reads what follows `asm`, and gives the fields after the two types.
    pub(super) fn inline_assembly(&mut self) -> Result<[Word; 6]> {
        let [a, b, c] = ["sideeffect", "alignstack", "inteldialect"].map(|word| self.eat_word(word).into());
        if self.is_at_word("unwind") {
            self.require_feature(Feature::UnwindingAsm, self.at)?;
        }
        let d = self.eat_word("unwind").into();
        let assembly = self.bytes_word()?;
        self.expect(b',')?;
        Ok([assembly, self.bytes_word()?, a, b, c, d])
    }

    pub(super) fn vector_of(&mut self, element: TypeId, like: TypeId) -> TypeId {
        let mut words = self.module.record(like.0).words.to_vec();
        words[types::at::Vector::element] = element.0;
        self.module.intern_type(types::Kind::Vector, &words)
    }
}
