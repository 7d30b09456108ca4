//! Giving each value of a function its type, and casting it where a use needs another.

use super::Typer;
use crate::ir::body::{BodyData, InstData};
use crate::ir::instructions::{Kind, at};
use crate::ir::intrinsics::Intrinsic;
use crate::ir::word::{Tag, Word};
use crate::ir::{CastOp, GlobalId, TailCall, TypeId, constants, types};
use crate::retarget::lower::declarations::reserved_name;
use crate::retarget::lower::remap::{Remap, whole_record};
use crate::retarget::lower::stream::read_record;

/// What is known of the values of the function at hand. The arguments follow the instructions.
#[derive(Default)]
pub(super) struct Frame {
    arguments_start: usize,
    /// The last cast of each value, and the block that it is in.
    last_casts: Vec<(usize, Word)>,
    /// The plain form that a phi takes of each value, or null. It follows the definition: the end of a predecessor may
    /// have no room for it.
    plain_forms: Vec<Word>,
    block: usize,
    result: Word,
    pub(super) casts: u64,
}

impl Frame {
    #[inline]
    fn index_of(&self, value: Word) -> Option<usize> {
        match value.tag() {
            Tag::Instruction => Some(value.index()),
            Tag::Argument => Some(self.arguments_start + value.index()),
            _ => None,
        }
    }
}

impl Typer<'_> {
    #[inline]
    fn type_of(&self, value: Word) -> TypeId {
        self.out.type_of(self.module, value)
    }

    pub(super) fn retype_body(&mut self, function: GlobalId) {
        let Some(mut old) = self.out.open(self.module, function) else { return };
        let mut groups = std::mem::take(&mut self.out.body.groups.words);
        for word in old.words.iter_mut().chain(&mut groups).filter(|word| word.is_record()) {
            *word = self.remapped(*word);
        }
        self.out.body.groups.words = groups;
        for (index, inst) in old.insts.iter().enumerate() {
            self.out.types[index] = self.result_of(&old, inst);
        }
        self.frame.result = self.module.record(self.module.global(function).value_type().0).word(0);
        self.plan_plain_forms(&old);

        let mut record = Vec::new();
        for block in 0..old.blocks.len() {
            self.out.begin_block(&old, block);
            self.frame.block = block;
            if block == 0 {
                (0..self.out.body.argument_names.len())
                    .for_each(|at| self.write_plain_form(Word::new(Tag::Argument, at)));
            }
            for index in old.packed_range(block) {
                let (inst, id) = (&old.insts[index], Word::new(Tag::Instruction, index));
                read_record(&mut record, &old, inst);
                self.out.location = inst.location;
                self.cast_operands(inst.kind, self.out.types[index], &mut record);
                self.out.write(id, inst.kind, &record, old.attachment_words(inst), old.name_word(inst));
                self.write_plain_form(id);
            }
        }
        self.out.close(self.module, function);
    }

    /// It depends on no other instruction, so the order of blocks does not matter.
    #[inline]
    fn result_of(&mut self, old: &BodyData, inst: &InstData) -> TypeId {
        let plain = TypeId(self.remapped(inst.ty.0));
        if plain == inst.ty {
            return plain;
        }
        let record = old.record_words(inst);
        let pointee = match inst.kind {
            Kind::Alloca => Some(TypeId(record[at::Alloca::allocated_type])),
            Kind::GetElementPtr => {
                let source = TypeId(record[at::GetElementPtr::source_type]);
                self.module.indexed_type(source, &record[at::GetElementPtr::indices..]).ok()
            }
            // No cast could follow another kind of call.
            Kind::Call if record[at::Call::tail_call] != Word(TailCall::MUSTTAIL.0) => {
                let signature = self.module.ty(self.own_signature(record)).as_function();
                signature.and_then(|signature| self.pointee(signature.result()))
            }
            _ => None,
        };
        pointee.map_or(plain, |pointee| self.repointed(plain, pointee))
    }

    /// The signature of the function that is called by its own type, or else the plain one of the call.
    #[inline]
    fn own_signature(&self, call: &[Word]) -> TypeId {
        let (callee, plain) = (call[at::Call::callee], TypeId(call[at::Call::function_type]));
        let is_own = callee.is(Tag::Global) && self.plain_types.get(callee.index()) == Some(&plain);
        if is_own { self.module.global(GlobalId(callee)).value_type() } else { plain }
    }

    fn plan_plain_forms(&mut self, old: &BodyData) {
        let count = old.insts.len() + self.out.body.argument_names.len();
        self.frame.arguments_start = old.insts.len();
        self.frame.last_casts.clear();
        self.frame.last_casts.resize(count, (usize::MAX, Word::NULL));
        self.frame.plain_forms.clear();
        self.frame.plain_forms.resize(count, Word::NULL);
        for &value in old.insts.iter().filter(|inst| inst.kind == Kind::Phi).flat_map(|phi| old.record_words(phi)) {
            let Some(index) = self.frame.index_of(value).filter(|&at| self.frame.plain_forms[at].is_null()) else {
                continue;
            };
            let plain = self.plain(self.type_of(value));
            if plain != self.type_of(value) {
                self.frame.plain_forms[index] = self.out.reserve(plain);
            }
        }
    }

    #[inline]
    fn write_plain_form(&mut self, value: Word) {
        let Some(index) = self.frame.index_of(value).filter(|&at| !self.frame.plain_forms[at].is_null()) else {
            return;
        };
        let cast = self.frame.plain_forms[index];
        self.out.write(cast, Kind::Cast, &[Word(CastOp::BITCAST.0), value], &[], Word::NULL);
        self.frame.last_casts[index] = (self.frame.block, cast);
        self.frame.casts += 1;
    }

    /// Makes an operand a pointer of another type, if it is one of any.
    #[inline]
    fn cast(&mut self, operand: &mut Word, ty: TypeId) {
        let own = self.type_of(*operand);
        if own != ty && self.pointee(own).is_some() && self.pointee(ty).is_some() {
            *operand = self.new_cast(*operand, ty);
        }
    }

    fn new_cast(&mut self, value: Word, ty: TypeId) -> Word {
        let Some(index) = self.frame.index_of(value) else { return self.cast_constant(value, ty) };
        let (block, last) = self.frame.last_casts[index];
        if block == self.frame.block && self.type_of(last) == ty {
            return last;
        }
        let cast = self.out.emit(Kind::Cast, ty, &[Word(CastOp::BITCAST.0), value]);
        self.frame.last_casts[index] = (self.frame.block, cast);
        self.frame.casts += 1;
        cast
    }

    #[inline]
    fn point_to(&mut self, operand: &mut Word, pointee: TypeId) {
        let ty = self.repointed(self.type_of(*operand), pointee);
        self.cast(operand, ty);
    }

    /// Any word but a pointer stays as it is.
    #[inline]
    fn make_plain(&mut self, operand: &mut Word) {
        if matches!(operand.tag(), Tag::Instruction | Tag::Argument | Tag::Constant | Tag::Global) {
            let ty = self.plain(self.type_of(*operand));
            self.cast(operand, ty);
        }
    }

    /// The pointer of an access points to the plain type of its values.
    #[inline]
    fn cast_access(&mut self, record: &mut [Word], pointer: usize, values: std::ops::RangeInclusive<usize>) {
        record[values.clone()].iter_mut().for_each(|value| self.make_plain(value));
        let pointee = self.type_of(record[*values.start()]);
        self.point_to(&mut record[pointer], pointee);
    }

    #[inline]
    fn cast_operands(&mut self, kind: Kind, ty: TypeId, record: &mut [Word]) {
        match kind {
            Kind::Call | Kind::Invoke | Kind::CallBranch => self.cast_call(kind, ty, record),
            Kind::Load => self.point_to(&mut record[at::Load::pointer], ty),
            Kind::Store => self.cast_access(record, at::Store::pointer, at::Store::value..=at::Store::value),
            Kind::AtomicRmw => {
                self.cast_access(record, at::AtomicRmw::pointer, at::AtomicRmw::value..=at::AtomicRmw::value)
            }
            Kind::CompareExchange => {
                use at::CompareExchange::{expected, pointer, replacement};
                self.cast_access(record, pointer, expected..=replacement);
            }
            Kind::GetElementPtr => {
                let source = TypeId(record[at::GetElementPtr::source_type]);
                self.point_to(&mut record[at::GetElementPtr::pointer], source);
            }
            Kind::Compare => {
                let (left, right) = (at::Compare::left, at::Compare::right);
                let (kept, cast) = if record[left].is(Tag::Constant) { (right, left) } else { (left, right) };
                let ty = self.type_of(record[kept]);
                self.cast(&mut record[cast], ty);
            }
            Kind::Return if !record[at::Return::value].is_null() => {
                self.cast(&mut record[at::Return::value], TypeId(self.frame.result));
            }
            Kind::Phi => {
                for value in record {
                    match self.frame.index_of(*value).map(|index| self.frame.plain_forms[index]) {
                        Some(Word::NULL) => {}
                        Some(plain) => *value = plain,
                        None => self.make_plain(value),
                    }
                }
            }
            // These take no pointer, or a pointer of any type.
            Kind::Binary | Kind::Branch | Kind::CondBranch | Kind::Alloca | Kind::Cast => {}
            Kind::CatchPad | Kind::CleanupPad => {}
            _ if kind.is_debug_record() => {}
            _ => record.iter_mut().for_each(|operand| self.make_plain(operand)),
        }
    }

    fn cast_call(&mut self, kind: Kind, ty: TypeId, record: &mut [Word]) {
        let (own, list) = (self.own_signature(record), record[at::Call::attributes]);
        let mut signature = self.under_attributes(own, list);
        let Some(function) = self.module.ty(signature).as_function() else { return };
        let count = function.parameters().len();
        if function.result() != ty && self.pointee(ty).is_some() {
            let words = [&[ty.0], &function.0.words[1..]].concat();
            signature = self.module.intern_type(types::Kind::Function, &words);
        }
        let (fields, arguments) = record.split_at_mut(kind.schema().fields.len());
        for (position, argument) in arguments.iter_mut().enumerate() {
            if matches!(argument.tag(), Tag::Node | Tag::Group) {
            } else if position < count {
                self.cast(
                    argument,
                    TypeId(self.module.record(signature.0).words[types::at::Function::parameters + position]),
                );
            } else if let Some(pointee) = self.stated_pointee(list, position) {
                self.point_to(argument, pointee);
            } else {
                self.make_plain(argument);
            }
        }
        fields[at::Call::function_type] = signature.0;
        let callee = &mut fields[at::Call::callee];
        if self.pointee(self.type_of(*callee)) != Some(signature) {
            self.fit_callee(callee, signature);
        }
    }

    /// Neither inline assembly nor an intrinsic can be cast, so each is made anew with the signature.
    fn fit_callee(&mut self, callee: &mut Word, signature: TypeId) {
        use constants::at::InlineAsm;
        let name = callee.is(Tag::Global).then(|| reserved_name(self.module, *callee)).flatten().map(Vec::from);
        if callee.is(Tag::Constant) && self.module.record(*callee).kind == constants::Kind::InlineAsm as u8 {
            let mut words = whole_record(self.module, *callee);
            words[InlineAsm::ty] = self.repointed(TypeId(words[InlineAsm::ty]), signature).0;
            words[InlineAsm::function_type] = signature.0;
            *callee = self.module.intern_constant(constants::Kind::InlineAsm, &words).0;
        } else if let Some(name) = name {
            let intrinsic = Intrinsic::find(self.module.release(), &name);
            match intrinsic.and_then(|intrinsic| self.declare_like(*callee, intrinsic, signature, false)) {
                Some(declared) => *callee = declared,
                None => self.refuse_intrinsic(&name),
            }
        } else {
            self.point_to(callee, signature);
        }
    }
}
