//! Types and constants.

use super::remap::{Memo, Remap, is_named_struct, whole_record};
use super::{Lowerer, Lowering, Obstacle, obstacle};
use crate::ir::constants::{Kind, at};
use crate::ir::flags::FlagSet;
use crate::ir::release::{Feature, Releases, Rule, since};
use crate::ir::word::{Tag, Word};
use crate::ir::{CastOp, ConstId, Flags, Module, TypeId, TypeKind, types};

const NON_INTEGRAL_CASTS: Releases = since(13);

impl Remap for Lowerer<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn memo(&mut self) -> &mut Memo {
        &mut self.values
    }

    /// Null stands for what cannot be lowered.
    fn remake(&mut self, word: Word) -> Word {
        if is_named_struct(self.module, word) {
            return word;
        }
        let mut words = whole_record(self.module, word);
        let lowered = self.lower_parts(&mut words).and_then(|()| match word.tag() {
            Tag::Type => self.lower_type(word, &words),
            _ => self.lower_constant(word, &mut words),
        });
        lowered.unwrap_or_else(|obstacle| {
            self.refuse_for(obstacle.clone());
            self.obstacles.insert(word, obstacle);
            Word::NULL
        })
    }
}

impl Lowerer<'_> {
    fn lower_parts(&mut self, words: &mut [Word]) -> Result<(), Obstacle> {
        for word in words.iter_mut().filter(|word| word.is_record()) {
            if let Some(obstacle) = self.obstacles.get(word) {
                return Err(obstacle.clone());
            }
            *word = self.word(*word);
        }
        Ok(())
    }

    /// Each is written whether or not anything uses it, and keeps its id.
    pub(super) fn lower_named_structs(&mut self) {
        for ty in self.module.live(Tag::Type).filter(|&ty| is_named_struct(self.module, ty)).collect::<Vec<_>>() {
            for position in types::at::NamedStruct::fields..self.module.record(ty).words.len() {
                let field = self.word(self.module.record(ty).word(position));
                self.module.table_mut(Tag::Type).words_of_mut(ty.index())[position] = field;
            }
            if let Err(obstacle) = self.check_members(TypeId(ty)) {
                self.refuse_for(obstacle);
            }
        }
    }

    pub(super) fn is_scalable(&self, ty: TypeId) -> bool {
        self.module.vector_shape(ty).is_some_and(|shape| shape.1)
    }

    fn check_members(&self, ty: TypeId) -> Result<(), Obstacle> {
        let view = self.module.ty(ty);
        match view.kind() {
            TypeKind::Array(array) if !self.has(Rule::ScalableArrays) && self.is_scalable(array.element()) => {
                Err(obstacle("an array of scalable vectors", Rule::ScalableArrays))
            }
            _ if !self.has(Rule::ScalableStructs)
                && view.struct_fields().is_some_and(|mut fields| fields.any(|field| self.is_scalable(field))) =>
            {
                Err(obstacle("a struct of scalable vectors", Rule::ScalableStructs))
            }
            _ => Ok(()),
        }
    }

    fn lower_type(&mut self, word: Word, words: &[Word]) -> Result<Word, Obstacle> {
        let (ty, mut kind) = (TypeId(word), self.module.type_code(TypeId(word)));
        match kind {
            types::Kind::Pointer => {}
            types::Kind::Byte if !self.has(kind) => {
                self.note(Lowering::Provenance, Feature::ByteTypes.description());
                kind = types::Kind::Integer;
            }
            _ if self.loses(kind) => return Err(obstacle(format_args!("the type `{}`", self.module.brief(ty)), kind)),
            _ if self.is_scalable(ty) && !self.has(Feature::ScalableVectors) => {
                return Err(obstacle(Feature::ScalableVectors.description(), Feature::ScalableVectors));
            }
            _ => self.check_members(ty)?,
        }
        Ok(self.remade(word, kind as u8, words))
    }

    /// The record with this content, which as a rule is the one that it was made from.
    fn remade(&mut self, word: Word, kind: u8, words: &[Word]) -> Word {
        let old = self.module.record(word);
        let is_same = old.kind == kind && words.iter().enumerate().all(|(position, &new)| new == old.word(position));
        if is_same { word } else { self.module.intern(word.tag(), kind, words) }
    }

    fn lower_constant(&mut self, word: Word, words: &mut [Word]) -> Result<Word, Obstacle> {
        let (mut kind, ty) = (Kind::of(self.module.record(word).kind), TypeId(words[at::Null::ty]));
        match kind {
            Kind::Poison if !self.has(kind) => {
                self.note(Lowering::Poison, "`poison`");
                kind = Kind::Undef;
            }
            // The releases that first read this form do not make it, and their passes do not expect it.
            Kind::Integer | Kind::WideInteger | Kind::Float if self.module.vector_shape(ty).is_some() => {
                self.note(Lowering::Constant, Feature::SplatScalars.description());
                words[at::Null::ty] = self.module.scalar_type(ty).0;
                let lane = self.module.intern_constant(kind, words);
                return Ok(self.splat(ty, lane.0));
            }
            Kind::Cast => {
                let from = self.module.constant(ConstId(words[at::Cast::operand])).ty();
                words[at::Cast::op] = self.lower_cast(words[at::Cast::op], from, ty)?;
            }
            Kind::GetElementPtr => self.lower_constant_address(words),
            Kind::InlineAsm if !words[at::InlineAsm::can_unwind].is_null() && !self.has(Feature::UnwindingAsm) => {
                return Err(obstacle(Feature::UnwindingAsm.description(), Feature::UnwindingAsm));
            }
            Kind::InlineAsm => self.lower_inline_assembly(words)?,
            Kind::PointerAuth if self.has(kind) && !self.has(Feature::PtrAuthDeactivation) => {
                let symbol = std::mem::take(&mut words[at::PointerAuth::deactivation_symbol]);
                if !symbol.is_null() && !self.is_constant_of(symbol, Kind::Null) {
                    return Err(obstacle(Feature::PtrAuthDeactivation.description(), Feature::PtrAuthDeactivation));
                }
            }
            Kind::Unary if self.loses(kind) => return Err(obstacle("`fneg` as a constant expression", kind)),
            _ if self.loses(kind) => return Err(obstacle(format_args!("a `{}` constant", kind.schema().label), kind)),
            _ => {}
        }
        Ok(self.remade(word, kind as u8, words))
    }

    pub(super) fn is_constant_of(&self, word: Word, kind: Kind) -> bool {
        word.is(Tag::Constant) && self.module.record(word).kind == kind as u8
    }

    fn lower_constant_address(&mut self, words: &mut [Word]) {
        use at::GetElementPtr::{flags, in_range_end, in_range_start};
        let own = Flags(self.module.int(words[flags]) as u32);
        if let Some(kept) = self.lower_flags(FlagSet::ADDRESS, own) {
            words[flags] = Word(kept.0);
        }
        if !words[in_range_start].is_null() && !self.has(Feature::GepFlags) {
            self.note(Lowering::Flag, "`inrange` on `getelementptr`");
            (words[in_range_start], words[in_range_end]) = (Word::NULL, Word::NULL);
        }
    }

    /// The flags that are left, if any had to go.
    #[inline]
    pub(super) fn lower_flags(&mut self, set: FlagSet, flags: Flags) -> Option<Flags> {
        let run = if flags == Flags::EMPTY { None } else { set.lacking(flags, self.to) }?;
        self.note(Lowering::Flag, run.description);
        Some(set.decode(set.encode(flags, self.to)).map_or(Flags::EMPTY, |decoded| decoded.0))
    }

    /// The operation of a cast, between types that are already lowered.
    #[inline]
    pub(super) fn lower_cast(&mut self, op: Word, from: TypeId, to: TypeId) -> Result<Word, Obstacle> {
        let is = |other: CastOp| op == Word(other.0);
        if is(CastOp::PTRTOADDR) && !CastOp::NAMES.releases_of(op.0.into()).is_some_and(|row| self.has(row)) {
            self.note(Lowering::Provenance, "`ptrtoaddr`");
            return self.lower_cast(Word(CastOp::PTRTOINT.0), from, to);
        }
        let is_opaque_address =
            |ty| self.module.pointer_lane_space(ty).is_some_and(|space| !self.layout.is_integral(space));
        let is_numeric = is(CastOp::PTRTOINT) || is(CastOp::INTTOPTR);
        if is_numeric && self.loses(NON_INTEGRAL_CASTS) && [from, to].into_iter().any(is_opaque_address) {
            return Err(obstacle("a cast between an integer and a pointer that is not integral", NON_INTEGRAL_CASTS));
        }
        if is(CastOp::BITCAST)
            && !self.has(Rule::SinglePointerVectorCasts)
            && [from, to].iter().all(|&ty| self.module.pointer_lane_space(ty).is_some())
            && self.module.is_pointer(from) != self.module.is_pointer(to)
        {
            return Err(obstacle("a cast between a pointer and a vector of one", Rule::SinglePointerVectorCasts));
        }
        if !is(CastOp::BITCAST) || !self.loses(Feature::ByteTypes) {
            return Ok(op);
        }
        // Only bytes can be cast to and from pointers in this way.
        let op = match [from, to].map(|ty| self.module.pointer_lane_space(ty).is_some()) {
            [true, false] => CastOp::PTRTOINT,
            [false, true] => CastOp::INTTOPTR,
            _ => return Ok(op),
        };
        let is_by_lane = self.module.vector_shape(from) == self.module.vector_shape(to);
        let refusal = || obstacle("a cast between pointers and another number of bytes", Feature::ByteTypes);
        is_by_lane.then_some(Word(op.0)).ok_or_else(refusal)
    }
}
