//! `call`, `invoke` and `callbr`.

use super::attributes::Place;
use super::constants::{CONSTANT_WORDS, Start};
use super::cursor::Name;
use super::instructions::Read;
use super::parser::Parser;
use crate::error::Result;
use crate::ir::flags::FlagSet;
use crate::ir::instructions::{Kind, at};
use crate::ir::release::Feature;
use crate::ir::word::{TypeId, Word};
use crate::ir::{ConstantKind, TailCall, constants, groups, types};

/// A callee, whose type is known only after the arguments.
enum Callee<'t> {
    Global(Name<'t>),
    Local(Name<'t>),
    Assembly([Word; 6]),
    Expression(Word),
    /// A constant that takes its type from its place, and is read again.
    Postponed,
}

impl<'t> Parser<'t> {
    #[inline]
    fn callee(&mut self) -> Result<Callee<'t>> {
        use constants::Kind::{BlockAddress, DsoLocalEquivalent, InlineAsm, NoCfi, Poison, Undef};
        let start = self.at;
        match self.peek() {
            b'@' => return self.name().map(Callee::Global),
            b'%' => return self.name().map(Callee::Local),
            _ => {}
        }
        match self.eat_keyword(&CONSTANT_WORDS) {
            Some(Start::Kind(InlineAsm)) => self.inline_assembly().map(Callee::Assembly),
            Some(Start::Kind(DsoLocalEquivalent | NoCfi)) => self.global_of_any_type().map(|_| Callee::Postponed),
            Some(Start::Kind(BlockAddress)) => self.function_and_label().map(|_| Callee::Postponed),
            Some(Start::Kind(Undef | Poison) | Start::Null | Start::Zero) => Ok(Callee::Postponed),
            Some(_) => {
                self.at = start;
                self.any_constant(None).map(Callee::Expression)
            }
            None => Err(self.expected_among("a function to call", &CONSTANT_WORDS.words())),
        }
    }

    #[inline]
    fn callee_word(&mut self, callee: Callee<'t>, signature: TypeId, space: u32, start: usize) -> Result<Word> {
        let is_assembly = matches!(callee, Callee::Assembly(_));
        let ty = self.pointer_to(signature, if is_assembly { 0 } else { space });
        match callee {
            Callee::Global(name) => {
                if name.bytes().starts_with(b"llvm.dbg.") {
                    self.note_debug_form(false, start)?;
                }
                self.global_named(name, ty, start)
            }
            Callee::Local(name) if self.module.has(Feature::MixedPointers) => {
                let opaque = self.opaque_pointer(space);
                self.local_named(name.clone(), ty, start)
                    .or_else(|error| self.local_named(name, opaque, start).or(Err(error)))
            }
            Callee::Local(name) => self.local_named(name, ty, start),
            Callee::Assembly(fields) => {
                let words = [&[ty.0, signature.0][..], &fields].concat();
                let constant = self.module.intern_constant(constants::Kind::InlineAsm, &words);
                if let ConstantKind::InlineAsm(assembly) = self.module.constant(constant).kind() {
                    self.checked(self.module.check_constraints(assembly), start)?;
                }
                Ok(constant.0)
            }
            Callee::Expression(word) if self.constant_type(word) == ty => Ok(word),
            Callee::Expression(word) => Err(self.wrong_type(start, self.constant_type(word), ty)),
            Callee::Postponed => {
                let end = std::mem::replace(&mut self.at, start);
                let constant = self.constant(ty)?;
                self.at = end;
                Ok(constant)
            }
        }
    }

    pub(super) fn call(&mut self, kind: Kind, tail: TailCall, start: usize) -> Result<Read> {
        let flags = if kind == Kind::Call { self.flags(FlagSet::FAST_MATH)? } else { Word::NULL };
        let (convention, of_result) = (self.calling_convention()?, self.attribute_set(Place::Result)?);
        let space = if kind == Kind::CallBranch { None } else { self.address_space()? };
        let (type_start, stated) = (self.at, self.any_type()?);
        let (callee_start, callee) = (self.at, self.callee()?);
        self.words.resize(at::Call::arguments, Word::NULL);
        self.attributes.list.clear();
        self.attributes.list.extend([Word::NULL, of_result]);
        let (must_forward, mut forwards) = (tail == TailCall::MUSTTAIL && self.locals.is_variadic, false);
        self.list(*b"()", |this| {
            if must_forward && this.eat_ellipsis() {
                forwards = true;
                return if this.peek() == b')' { Ok(()) } else { Err(this.expected_mark(b')')) };
            }
            let (ty, set) = (this.ty()?, this.attribute_set(Place::Parameter)?);
            this.attributes.list.push(set);
            this.argument(ty).map(|argument| this.words.push(argument))
        })?;
        self.ensure(forwards == must_forward, start, "a `musttail` call in a variadic function must pass `...` last")?;
        let is_spelt_out = self.module.type_code(stated) == types::Kind::Function;
        let signature = if is_spelt_out { stated } else { self.signature_of_arguments(stated, type_start)? };
        self.words[at::Call::callee] =
            self.callee_word(callee, signature, space.unwrap_or(self.spaces.program), callee_start)?;
        self.words[at::Call::function_type] = signature.0;
        self.words[at::Call::calling_convention] = convention;
        self.attributes.list[0] = self.attribute_set(Place::Function)?;
        self.words[at::Call::attributes] = self.attribute_list();
        if self.peek() == b'[' {
            self.words[at::Call::bundles] = self.bundles()?;
        }
        if kind == Kind::Call {
            (self.words[at::Call::tail_call], self.words[at::Call::flags]) = (Word::small(tail.0), flags);
        } else {
            self.targets(kind)?;
        }
        if is_spelt_out || !flags.is_null() {
            self.checked_instruction(kind, stated, start)
        } else {
            Ok((kind, stated))
        }
    }

    fn signature_of_arguments(&mut self, result: TypeId, start: usize) -> Result<TypeId> {
        let base = self.words.len();
        self.words.extend([result.0, Word::NULL]);
        for position in at::Call::arguments..base {
            self.words.push(self.type_of(self.words[position]).0);
        }
        self.make_type(types::Kind::Function, base, start)
    }

    /// Makes a group of what `read` pushes.
    fn group(&mut self, kind: groups::Kind, read: impl FnOnce(&mut Self) -> Result<()>) -> Result<Word> {
        let base = self.words.len();
        read(self)?;
        let group = self.body.push_group(kind, &self.words[base..]);
        self.words.truncate(base);
        Ok(group)
    }

    fn bundles(&mut self) -> Result<Word> {
        let start = self.at;
        let bundles = self.group(groups::Kind::Bundles, |this| {
            this.list(*b"[]", |this| this.group(groups::Kind::Bundle, Self::bundle).map(|it| this.words.push(it)))
        })?;
        self.ensure(!self.body.group(bundles).1.is_empty(), start, "a list of bundles cannot be empty")
            .map(|()| bundles)
    }

    fn bundle(&mut self) -> Result<()> {
        self.bytes_word().map(|tag| self.words.push(tag))?;
        self.list(*b"()", |this| {
            let (start, ty) = (this.at, this.ty()?);
            if ty == TypeId::METADATA {
                this.require(Feature::MetadataInBundles, Feature::MetadataInBundles.description(), start)?;
            }
            this.argument(ty).map(|operand| this.words.push(operand))
        })
    }

    fn targets(&mut self, kind: Kind) -> Result<()> {
        self.expect_word("to")?;
        self.words[at::Invoke::normal] = self.block()?;
        self.words[at::Invoke::unwind] = match kind {
            Kind::CallBranch => self.group(groups::Kind::Blocks, Self::push_blocks)?,
            _ => self.expect_word("unwind").and_then(|()| self.block())?,
        };
        Ok(())
    }
}

const _: () = assert!(at::Invoke::unwind == at::CallBranch::indirect_targets);
