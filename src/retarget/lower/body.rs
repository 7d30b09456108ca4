//! The instructions of one function.

use foldhash::HashMap;

use super::globals::SMALL_ALIGNMENT;
use super::stream::read_record;
use super::{Lowerer, Lowering};
use crate::ir::body::{BodyData, InstData};
use crate::ir::flags::FlagSet;
use crate::ir::instructions::{Kind, at};
use crate::ir::release::Feature;
use crate::ir::word::{Tag, Word};
use crate::ir::{AttributeName, CastOp, GlobalId, TypeId, constants};

/// What is known of the function that is being lowered.
#[derive(Default)]
pub(super) struct Frame {
    /// The `alloca` that values of each type are frozen in.
    slots: HashMap<TypeId, Word>,
    pub(super) has_funclets: bool,
    /// Whether the last call must be followed by its `ret` and nothing else.
    pub(super) is_returning: bool,
    /// Whether an expansion has computed with lanes of the wrong sort, which an intrinsic's signature may allow.
    pub(super) is_ill_typed: bool,
    record: Vec<Word>,
    attachments: Vec<Word>,
}

impl Lowerer<'_> {
    pub(super) fn lower_body(&mut self, function: GlobalId) {
        self.check_branching_results(function);
        let Some(old) = self.out.open(self.module, function) else { return };
        for index in 0..old.insts.len() {
            self.out.types[index] = TypeId(self.word(old.insts[index].ty.0));
        }
        for index in 0..self.out.body.groups.words.len() {
            self.out.body.groups.words[index] = self.word(self.out.body.groups.words[index]);
        }
        self.lower_locations();
        self.find_assignments(&old);
        self.frame.has_funclets = old.insts.iter().any(|inst| matches!(inst.kind, Kind::CatchPad | Kind::CleanupPad));
        for block in 0..old.blocks.len() {
            self.out.begin_block(&old, block);
            if block == 0 && !self.has(Kind::Freeze) {
                self.make_slots(&old);
            }
            self.lower_block(&old, block);
        }
        self.out.close(self.module, function);
    }

    fn lower_block(&mut self, old: &BodyData, block: usize) {
        let range = old.packed_range(block);
        self.frame.is_returning = false;
        let is_head = |&index: &usize| !old.insts[index].kind.is_debug_record() && old.insts[index].kind != Kind::Phi;
        let pad = range.clone().find(is_head).filter(|&head| old.insts[head].kind.is_pad());
        let Some(pad) = pad.filter(|_| !self.has(Feature::DebugRecords)) else {
            return range.for_each(|index| self.lower_instruction(old, index));
        };
        // A record can stand before a pad, and a call cannot.
        let is_record = |&index: &usize| old.insts[index].kind.is_debug_record();
        (range.start..=pad).filter(|index| !is_record(index)).for_each(|index| self.lower_instruction(old, index));
        self.frame.is_returning = old.insts[pad].kind.is_terminator();
        (range.start..pad)
            .filter(is_record)
            .chain(pad + 1..range.end)
            .for_each(|index| self.lower_instruction(old, index));
    }

    fn lower_locations(&mut self) {
        let (has_atoms, has_implicit) = (self.has(Feature::LocationAtoms), self.has(Feature::ImplicitCode));
        let (mut atoms, mut implicit) = (0, 0);
        for location in &mut self.out.body.locations {
            if !has_atoms && (location.atom_group, location.atom_rank) != (0, 0) {
                (location.atom_group, location.atom_rank, atoms) = (0, 0, atoms + 1);
            }
            if !has_implicit && location.is_implicit {
                (location.is_implicit, implicit) = (false, implicit + 1);
            }
            self.nodes.reach(location.scope);
            self.nodes.reach(location.inlined_at);
        }
        self.log.count(Lowering::DebugField, Feature::LocationAtoms.description(), atoms);
        self.log.count(Lowering::DebugField, Feature::ImplicitCode.description(), implicit);
    }

    #[inline]
    fn lower_instruction(&mut self, old: &BodyData, index: usize) {
        let (inst, id) = (&old.insts[index], Word::new(Tag::Instruction, index));
        let (mut record, mut kind) = (std::mem::take(&mut self.frame.record), inst.kind);
        read_record(&mut record, old, inst);
        self.out.location = inst.location;
        let replacement = if kind.is_debug_record() {
            self.lower_record(&mut kind, &mut record)
        } else {
            // A callee that is an intrinsic has a rule of its own, and so have the nodes that describe a variable.
            let skipped = usize::from(kind.is_call());
            let drops_nodes =
                kind == Kind::Call && self.intrinsics.name_of(record[0]).is_some_and(|it| it.starts_with("dbg."));
            let words = record[skipped..].iter_mut().filter(|word| !drops_nodes || !word.is(Tag::Node));
            words.for_each(|word| *word = self.word(*word));
            self.lower_operation(old, inst, self.out.types[index], &mut record)
        };
        match replacement {
            Some(value) => self.out.replace(id, value, old.name_word(inst)),
            None => {
                let mut attachments = std::mem::take(&mut self.frame.attachments);
                self.lower_attachments(old.attachment_words(inst), self.out.types[index], &mut attachments);
                self.out.write(id, kind, &record, &attachments, old.name_word(inst));
                self.frame.attachments = attachments;
            }
        }
        self.frame.record = record;
    }

    /// Changes the record, or writes other code and returns the value that takes the instruction's place. That is null
    /// if it has no result.
    #[inline]
    fn lower_operation(&mut self, old: &BodyData, inst: &InstData, ty: TypeId, record: &mut Vec<Word>) -> Option<Word> {
        let kind = inst.kind;
        if let Some((set, flags)) = FlagSet::of_instruction(kind, record)
            && let Some(kept) = self.lower_flags(set, flags)
        {
            record[flags_position(kind)] = Word(kept.0);
        }
        match kind {
            Kind::Call | Kind::Invoke | Kind::CallBranch => return self.lower_call(kind, ty, record),
            Kind::Unary if !self.has(kind) => {
                self.note(Lowering::Instruction, "`fneg`");
                return self.negate(record[at::Unary::operand]);
            }
            Kind::Freeze if !self.has(kind) => {
                self.note(Lowering::Instruction, "`freeze`");
                return Some(self.freeze(old, inst, record[at::Freeze::operand]));
            }
            Kind::Cast => {
                let from = self.type_of(record[at::Cast::operand]);
                match self.lower_cast(record[at::Cast::op], from, ty) {
                    Ok(op) => record[at::Cast::op] = op,
                    Err(obstacle) => self.refuse_for(obstacle),
                }
            }
            Kind::Alloca => {
                self.check_object_alignment(record[at::Alloca::align]);
                if self.module.ty(ty).address_space() != Some(self.layout.alloca_address_space()) {
                    self.require(Feature::AllocaAddressSpace);
                }
            }
            Kind::Load => {
                self.lower_alignment(&mut record[at::Load::align]);
                return self.lower_atomic_load(ty, record);
            }
            Kind::Store => {
                self.lower_alignment(&mut record[at::Store::align]);
                self.lower_atomic_store(record);
            }
            Kind::CompareExchange => self.lower_compare_exchange(record),
            Kind::AtomicRmw => return self.lower_atomic_rmw(ty, record),
            _ => {}
        }
        None
    }

    #[inline]
    pub(super) fn lower_alignment(&mut self, align: &mut Word) {
        if *align > SMALL_ALIGNMENT && !self.has(Feature::LargeAlignments) {
            self.note(Lowering::Access, Feature::LargeAlignments.description());
            *align = SMALL_ALIGNMENT;
        }
    }

    /// Whether a value of the old body is known to be neither undefined nor poison.
    fn is_well_defined(&self, old: &BodyData, value: Word) -> bool {
        use constants::Kind::{Data, Float, Integer, Null, WideInteger};
        let has_noundef = |list: Word, set: usize| {
            let set = Some(list).filter(|list| !list.is_null()).map(|list| self.module.record(list).word(set));
            let set = set.filter(|set| !set.is_null()).map(crate::ir::AttributeSetId);
            self.module.find_attribute(set, AttributeName::NOUNDEF).is_some()
        };
        match value.tag() {
            Tag::Global => true,
            Tag::Constant => [Data, Float, Integer, Null, WideInteger].iter().any(|&it| self.is_constant_of(value, it)),
            Tag::Instruction => {
                let inst = &old.insts[value.index()];
                matches!(inst.kind, Kind::Freeze | Kind::Alloca)
                    || old.attachment_words(inst).contains(&self.attachments.noundef)
                    || inst.kind.is_call() && has_noundef(old.record_words(inst)[at::Call::attributes], 1)
            }
            _ => false,
        }
    }

    fn is_undefined(&self, value: Word) -> bool {
        self.is_constant_of(value, constants::Kind::Undef) || self.is_constant_of(value, constants::Kind::Poison)
    }

    /// The type in which a value is kept in a slot: every bit of a byte has to be part of it.
    fn slot_type(&mut self, ty: TypeId) -> TypeId {
        match self.module.integer_lane_bits(ty) {
            Some(bits) => self.integers_like(ty, bits.checked_next_power_of_two().unwrap_or(bits).max(8)),
            None => ty,
        }
    }

    fn make_slots(&mut self, old: &BodyData) {
        self.frame.slots = HashMap::default();
        for (index, inst) in old.insts.iter().enumerate().filter(|(_, inst)| inst.kind == Kind::Freeze) {
            let (operand, ty) = (old.words[inst.start as usize], self.slot_type(self.out.types[index]));
            if self.is_well_defined(old, operand) || self.is_undefined(operand) || self.frame.slots.contains_key(&ty) {
                continue;
            }
            let pointer = self.pointer_to(ty, self.layout.alloca_address_space());
            let record = [ty.0, self.module.const_i32(1).0, self.natural_alignment(ty)];
            self.frame.slots.insert(ty, self.out.emit(Kind::Alloca, pointer, &record));
        }
    }

    /// No optimiser sees through a volatile load, so all uses of its result see one and the same value.
    fn freeze(&mut self, old: &BodyData, inst: &InstData, operand: Word) -> Word {
        let (ty, original) = (self.type_of(operand), old.words[inst.start as usize]);
        if self.is_undefined(original) {
            return self.module.intern_zero(ty).0;
        }
        let wide = self.slot_type(ty);
        let slot = self.frame.slots.get(&wide).filter(|_| !self.is_well_defined(old, original));
        let Some(&slot) = slot else { return operand };
        let (value, align) = (self.cast(CastOp::ZEXT, operand, wide), self.natural_alignment(wide));
        self.out.emit(Kind::Store, TypeId::VOID, &[value, slot, align]);
        let frozen = self.out.emit(Kind::Load, wide, &[slot, align, true.into()]);
        self.cast(CastOp::TRUNC, frozen, ty)
    }

    fn natural_alignment(&self, ty: TypeId) -> Word {
        self.layout.of_type(self.module, ty).map_or(Word(1), |layout| layout.align().into())
    }
}

/// For the kinds that `FlagSet::of_instruction` knows.
fn flags_position(kind: Kind) -> usize {
    match kind {
        Kind::Unary => at::Unary::flags,
        Kind::Binary => at::Binary::flags,
        Kind::Cast => at::Cast::flags,
        Kind::Compare => at::Compare::flags,
        Kind::GetElementPtr => at::GetElementPtr::flags,
        Kind::Phi => at::Phi::flags,
        Kind::Select => at::Select::flags,
        _ => at::Call::flags,
    }
}
