//! Blocks of constants. A constant may name later ones, so those wait until their block is read.

use std::ops::Range;

use super::importer::Importer;
use super::record::{Operands, bit_width, entry, known, missing, signed, text_into, unknown, unknown_record};
use super::support::too_old;
use super::values::{Ahead, Slot};
use crate::error::{Result, bail, ensure, error};
use crate::ir::constants::Kind;
use crate::ir::field::zigzag;
use crate::ir::flags::FlagSet;
use crate::ir::release::{Feature, InReleases, Release};
use crate::ir::types::{self, TypeKind};
use crate::ir::word::{Tag, TypeId, Word};
use crate::ir::{Predicate, UnaryOp};
use crate::llvm::codes::constant;
use crate::llvm::evidence::extends_with_zeros;

/// A constant some of whose operands were not known at its record.
struct Pending {
    value: usize,
    kind: Kind,
    words: Range<usize>,
    /// The first word that may still be a stand-in.
    next: usize,
    is_open: bool,
}

#[derive(Default)]
pub(super) struct PendingConstants {
    entries: Vec<Pending>,
    words: Vec<Word>,
    stack: Vec<usize>,
}

impl Importer<'_> {
    pub(super) fn read_constants(&mut self) -> Result<()> {
        let mut ty = TypeId::I32;
        self.each_record(|this, code, operands| {
            let word = match code {
                constant::SETTYPE => return this.ty(operands).map(|next| ty = next),
                constant::NULL => this.module.intern_zero(ty).0,
                constant::UNDEF => this.module.intern_constant(Kind::Undef, &[ty.0]).0,
                constant::POISON => {
                    this.evidence.uses(Kind::Poison);
                    this.module.intern_constant(Kind::Poison, &[ty.0]).0
                }
                constant::INTEGER | constant::BYTE => {
                    let (bits, word) = (this.integer_bits(ty)?, operands.next()?);
                    if bits > 64 && this.source.producer().is_some_and(extends_with_zeros) {
                        this.wide_integer(ty, bits, &[word])
                    } else {
                        this.integer(ty, bits, signed(word))
                    }
                }
                constant::WIDE_INTEGER | constant::WIDE_BYTE => {
                    let bits = this.integer_bits(ty)?;
                    this.wide_integer(ty, bits, operands.rest())
                }
                constant::FLOAT => this.read_float(ty, operands)?,
                constant::STRING | constant::CSTRING | constant::DATA => this.read_data(code, ty, operands.rest())?,
                _ => this.with_words(|this, words| {
                    words.push(ty.0);
                    let kind = this.read_compound(code, ty, operands, words)?;
                    this.intern_or_defer(kind, words)
                })?,
            };
            this.values.push(Slot { word, ty });
            Ok(())
        })
    }

    /// The type of a scalar constant, which under a vector type stands for a copy in each element.
    fn splatted(&mut self, ty: TypeId) -> TypeId {
        let scalar = self.module.scalar_type(ty);
        if scalar != ty {
            self.evidence.uses(Feature::SplatScalars);
        }
        scalar
    }

    fn integer_bits(&mut self, ty: TypeId) -> Result<u32> {
        let scalar = self.splatted(ty);
        match self.module.ty(scalar).kind() {
            TypeKind::Integer(integer) => Ok(integer.bits()),
            TypeKind::Byte(byte) => Ok(byte.bits()),
            _ => bail!(Malformed, "an integer constant has a type that is not an integer type"),
        }
    }

    /// The constant of a type whose integers have `bits` bits.
    pub(super) fn integer(&mut self, ty: TypeId, bits: u32, value: i64) -> Word {
        if bits > 64 {
            return self.module.intern_integer(ty, bits, &value.to_le_bytes()).0;
        }
        let value = self.module.int_word(zigzag(value << (64 - bits) >> (64 - bits)));
        self.module.intern_constant(Kind::Integer, &[ty.0, value]).0
    }

    /// The constant whose 64-bit words these are. Words that are left out are zero.
    pub(super) fn wide_integer(&mut self, ty: TypeId, bits: u32, words: &[u64]) -> Word {
        if let (..=64, &[word]) = (bits, words) {
            return self.integer(ty, bits, signed(word));
        }
        self.bytes.clear();
        self.bytes.extend(words.iter().flat_map(|&word| signed(word).to_le_bytes()).chain([0]));
        self.module.intern_integer(ty, bits, &self.bytes).0
    }

    pub(super) fn integer_type(&mut self, bits: u32) -> TypeId {
        self.module.intern_type(types::Kind::Integer, &[Word::small(bits)])
    }

    /// Reads the two bounds of a range, as integer constants.
    pub(super) fn read_range(&mut self, operands: &mut Operands<'_>, bits: u32) -> Result<[Word; 2]> {
        let ty = self.integer_type(bits);
        let lengths = if bits > 64 { operands.next()? } else { 1 << 32 | 1 };
        let (lower, upper) = (operands.take(lengths & 0xffff_ffff)?, operands.take(lengths >> 32)?);
        Ok([lower, upper].map(|words| self.wide_integer(ty, bits, words)))
    }

    fn read_float(&mut self, ty: TypeId, operands: &mut Operands<'_>) -> Result<Word> {
        let (scalar, first) = (self.splatted(ty), operands.next()?);
        let (low, high) = match self.module.ty(scalar).float_bits() {
            // The exponent and the top of the significand come first.
            Some(80) => (first << 16 | operands.next()? & 0xffff, first >> 48),
            Some(128) => (first, operands.next()?),
            Some(bits) => (first & u64::MAX >> (64 - bits), 0),
            None => bail!(Malformed, "a floating-point constant has a type that is not a floating-point type"),
        };
        let words = [ty.0, self.module.int_word(low), self.module.int_word(high)];
        Ok(self.module.intern_constant(Kind::Float, &words).0)
    }

    /// The element type and the length of an array or of a vector of fixed length.
    fn sequence(&self, ty: TypeId) -> Option<(TypeId, u64)> {
        match self.module.ty(ty).kind() {
            TypeKind::Array(array) => Some((array.element(), array.length())),
            TypeKind::Vector(vector) if !vector.is_scalable() => Some((vector.element(), vector.length().into())),
            _ => None,
        }
    }

    fn read_data(&mut self, code: u32, ty: TypeId, elements: &[u64]) -> Result<Word> {
        let misfit = || error!(Malformed, "a constant's data does not fit its type");
        let (element, length) = self.sequence(ty).ok_or_else(misfit)?;
        let bits = match self.module.ty(element).kind() {
            TypeKind::Integer(integer) => Some(integer.bits()),
            TypeKind::Byte(byte) => Some(byte.bits()),
            _ => self.module.ty(element).float_bits(),
        };
        let width = match (code, bits) {
            (_, Some(8)) => 1,
            (constant::DATA, Some(bits @ (16 | 32 | 64))) => bits as usize / 8,
            _ => return Err(misfit()),
        };
        self.account_bytes((elements.len() + 1) * width)?;
        self.bytes.clear();
        if code == constant::DATA {
            elements.iter().for_each(|element| self.bytes.extend_from_slice(&element.to_le_bytes()[..width]));
        } else {
            text_into(elements, &mut self.bytes)?;
            self.bytes.extend((code == constant::CSTRING).then_some(0));
        }
        if (self.bytes.len() / width) as u64 != length {
            return Err(misfit());
        }
        let bytes = self.module.bytes_word(&self.bytes);
        Ok(self.module.intern_constant(Kind::Data, &[ty.0, bytes]).0)
    }

    /// The constant of an id, or a stand-in if it is not yet made.
    fn part(&self, id: u64) -> Result<Word> {
        match usize::try_from(id).ok().and_then(|index| self.values.get(index)) {
            Some(slot) if !Ahead::Constant.is(slot.word) => Ok(slot.word),
            _ => Ahead::Value.word(id),
        }
    }

    /// Reads an operand that comes after its type.
    fn typed_part(&self, operands: &mut Operands<'_>) -> Result<Word> {
        self.ty(operands)?;
        self.part(operands.next()?)
    }

    fn parts(&self, ids: &[u64], words: &mut Vec<Word>) -> Result<()> {
        ids.iter().try_for_each(|&id| self.part(id).map(|word| words.push(word)))
    }

    /// Reads the fields after the type of a constant that has operands.
    fn read_compound(
        &mut self,
        code: u32,
        ty: TypeId,
        operands: &mut Operands<'_>,
        words: &mut Vec<Word>,
    ) -> Result<Kind> {
        Ok(match code {
            constant::AGGREGATE => {
                let fields = || self.module.ty(ty).struct_fields().map(|fields| fields.len() as u64);
                let length = self.sequence(ty).map(|(_, length)| length).or_else(fields);
                ensure!(length == Some(operands.0.len() as u64), Malformed, "an aggregate does not fit its type");
                self.parts(operands.rest(), words)?;
                Kind::Aggregate
            }
            constant::BINOP => {
                let (op, left, right) = (operands.next()?, self.part(operands.next()?)?, self.part(operands.next()?)?);
                let [op, flags] = self.binary_operation(op, ty, operands.or_zero())?;
                words.extend([op, left, right, flags]);
                Kind::Binary
            }
            constant::UNOP => {
                self.evidence.uses(Kind::Unary);
                words.extend([
                    known(UnaryOp::NAMES, operands.next()?, "unary operation")?,
                    self.part(operands.next()?)?,
                ]);
                Kind::Unary
            }
            constant::CAST => {
                words.extend([self.cast_operation(operands.next()?, 0)?[0], self.typed_part(operands)?]);
                Kind::Cast
            }
            constant::GEP_OLD
            | constant::INBOUNDS_GEP
            | constant::GEP_WITH_INRANGE_INDEX
            | constant::GEP_WITH_INRANGE
            | constant::GEP => self.read_address(code, operands, words).map(|()| Kind::GetElementPtr)?,
            constant::SELECT => self.parts(operands.take(3)?, words).map(|()| Kind::Select)?,
            constant::CMP => {
                let (left, right) = (self.typed_part(operands)?, self.part(operands.next()?)?);
                words.extend([known(Predicate::NAMES, operands.next()?, "predicate")?, left, right]);
                Kind::Compare
            }
            constant::EXTRACTELT => {
                words.extend([self.typed_part(operands)?, self.typed_part(operands)?]);
                Kind::ExtractElement
            }
            constant::INSERTELT => {
                self.parts(operands.take(2)?, words)?;
                words.push(self.typed_part(operands)?);
                Kind::InsertElement
            }
            constant::SHUFFLEVEC | constant::SHUFVEC_EX => {
                if code == constant::SHUFVEC_EX {
                    self.ty(operands)?;
                }
                self.parts(operands.take(3)?, words).map(|()| Kind::ShuffleVector)?
            }
            constant::BLOCKADDRESS => {
                let (function, block) = (self.typed_part(operands)?, operands.next()?);
                if block >= Word::INDEX_LIMIT as u64 {
                    return Err(missing("block", block));
                }
                words.extend([function, Word::new(Tag::Block, block as usize)]);
                Kind::BlockAddress
            }
            constant::DSO_LOCAL_EQUIVALENT | constant::NO_CFI => {
                words.push(self.typed_part(operands)?);
                let kind = if code == constant::NO_CFI { Kind::NoCfi } else { Kind::DsoLocalEquivalent };
                self.evidence.uses(kind);
                kind
            }
            constant::PTRAUTH | constant::PTRAUTH2 => {
                let has_symbol = code == constant::PTRAUTH2;
                self.evidence.uses(if has_symbol { Feature::PtrAuthDeactivation } else { Feature::PtrAuth });
                self.parts(operands.take(4 + u64::from(has_symbol))?, words).map(|()| Kind::PointerAuth)?
            }
            constant::INLINEASM | constant::INLINEASM_OLD2 | constant::INLINEASM_OLD3 => {
                let signature = if code == constant::INLINEASM {
                    self.evidence.needs(Release(Feature::AsmTypeFromPointer.releases().last.0 + 1));
                    self.ty(operands)?
                } else {
                    self.evidence.uses_old(Feature::AsmTypeFromPointer);
                    self.evidence.shape(Feature::UnwindingAsm, code == constant::INLINEASM_OLD3);
                    self.pointee(ty, "inline assembly")?
                };
                let options = operands.next()?;
                self.evidence.uses_if(Feature::UnwindingAsm, options >= 8);
                if options >= 16 {
                    return Err(unknown("options of inline assembly", options));
                }
                words.extend([signature.0, self.name_word(operands.counted()?)?, self.name_word(operands.counted()?)?]);
                words.extend((0..4).map(|bit| Word::from(options >> bit & 1 == 1)));
                Kind::InlineAsm
            }
            constant::INLINEASM_OLD => return Err(too_old("inline assembly without a dialect")),
            _ => return Err(unknown_record(code)),
        })
    }

    fn read_address(&mut self, code: u32, operands: &mut Operands<'_>, words: &mut Vec<Word>) -> Result<()> {
        if matches!(code, constant::GEP_OLD | constant::INBOUNDS_GEP) && operands.0.len().is_multiple_of(2) {
            return Err(too_old("a constant `getelementptr` without its source type"));
        }
        let source = self.ty(operands)?;
        let has_flags = matches!(code, constant::GEP | constant::GEP_WITH_INRANGE);
        self.evidence.shape(Feature::GepFlags, has_flags);
        self.evidence.uses_if(Feature::GepFlags, has_flags);
        let (mut range, mut index) = ([Word::NULL; 2], Word::NULL);
        let stored = match code {
            constant::GEP_OLD => 0,
            constant::INBOUNDS_GEP => 1,
            constant::GEP_WITH_INRANGE_INDEX => {
                let packed = operands.next()?;
                index = self.u32_word((packed >> 1) + 1)?;
                packed & 1
            }
            _ => operands.next()?,
        };
        if code == constant::GEP_WITH_INRANGE {
            let bits = bit_width(operands.next()?)?;
            range = self.read_range(operands, bits)?;
        }
        words.extend([
            source.0,
            self.flags(FlagSet::ADDRESS, stored)?,
            range[0],
            range[1],
            index,
            self.typed_part(operands)?,
        ]);
        while !operands.is_empty() {
            words.push(self.typed_part(operands)?);
        }
        Ok(())
    }

    fn intern_or_defer(&mut self, kind: Kind, words: &[Word]) -> Result<Word> {
        if !words.iter().any(|&word| Ahead::Value.is(word)) {
            check_operands(kind, words)?;
            return Ok(self.module.intern_constant(kind, words).0);
        }
        let pending = &mut self.constants;
        let (position, start) = (pending.entries.len(), pending.words.len());
        pending.words.extend_from_slice(words);
        let words = start..pending.words.len();
        pending.entries.push(Pending { value: self.values.len(), kind, words, next: start, is_open: false });
        Ahead::Constant.word(position as u64)
    }

    /// Makes the constants that wait, each after its operands.
    pub(super) fn resolve_constants(&mut self) -> Result<()> {
        self.account(self.constants.entries.len())?;
        let PendingConstants { entries, words, stack } = &mut self.constants;
        for root in 0..entries.len() {
            stack.extend((!entries[root].is_open).then_some(root));
            while let Some(&top) = stack.last() {
                let pending = &mut entries[top];
                pending.is_open = true;
                let mut waits_for = None;
                for word in &mut words[pending.next..pending.words.end] {
                    if Ahead::Value.is(*word) {
                        let found = entry(&self.values, word.index() as u64, "constant")?.word;
                        if Ahead::Constant.is(found) {
                            waits_for = Some(found.index());
                            break;
                        }
                        *word = found;
                    }
                    pending.next += 1;
                }
                if let Some(other) = waits_for {
                    ensure!(!entries[other].is_open, Malformed, "constant {} contains itself", entries[other].value);
                    stack.push(other);
                    continue;
                }
                let record = &words[pending.words.clone()];
                check_operands(pending.kind, record)?;
                self.values[pending.value].word = self.module.intern_constant(pending.kind, record).0;
                stack.pop();
            }
        }
        entries.clear();
        words.clear();
        Ok(())
    }
}

/// Any value has an id, so an id may name an argument where a constant belongs, or a constant where a global does.
fn check_operands(kind: Kind, words: &[Word]) -> Result<()> {
    let schema = kind.schema();
    let fits = |(position, &word)| schema.sort_at(position).is_some_and(|sort| sort.allows(word));
    ensure!(words.iter().enumerate().all(fits), Malformed, "a constant has an operand of the wrong sort");
    Ok(())
}
