//! Changes to instructions, and to the settings of globals.

use super::Changer;
use crate::ir::word::{Tag, Word};
use crate::ir::{ArgId, Body, GlobalId, Instruction, TypeId, Value};

fn is_value(word: Word) -> bool {
    matches!(word.tag(), Tag::Constant | Tag::Global | Tag::Instruction | Tag::Argument)
}

/// The positions of the operands that may be any value.
fn operand_positions(inst: Instruction<'_>) -> impl Iterator<Item = usize> {
    let (schema, words) = (inst.data.kind.schema(), inst.record().words);
    let takes_any = move |position: usize| schema.sort_at(position).is_some_and(|sort| sort.allows(ArgId::at(0).0));
    (0..words.len()).filter(move |&position| is_value(words[position]) && takes_any(position))
}

impl<'a> Changer<'a, '_> {
    fn type_of(&self, body: Body<'_>, word: Word) -> Option<TypeId> {
        Some(self.old.value_type(body.function(), Value::from_word(word)?))
    }

    /// A value that the function has or uses, other than `old`.
    fn other_value(&mut self, body: Body<'a>, old: Word, keeps_type: bool) -> Option<Word> {
        let results = body.instructions().filter(|inst| inst.ty() != TypeId::VOID).map(|inst| inst.id().0);
        let used = body.instructions().flat_map(|inst| operand_positions(inst).map(move |at| inst.record().word(at)));
        let mut values: Vec<Word> = results.chain(body.arguments().map(Word::from)).chain(used).collect();
        values.retain(|&new| new != old && (!keeps_type || self.type_of(body, new) == self.type_of(body, old)));
        self.pick(values)
    }

    fn replace(&mut self, inst: Instruction<'a>, position: usize, new: Word) -> String {
        self.set_field(inst.body.function(), inst.id(), position, new);
        let field = inst.data.kind.schema().name_at(position);
        format!("{}: word {position} ({field}) from {:?} to {new:?}", self.place_of(inst), inst.record().word(position))
    }

    pub(super) fn change_operand(&mut self) -> Option<String> {
        let inst = self.pick_instruction(|inst| operand_positions(inst).next().is_some())?;
        let position = self.pick(operand_positions(inst))?;
        // A value of another type is nearly always a plain fault, so most changes keep the type.
        let keeps_type = !self.choose.one_in(4);
        let new = self.other_value(inst.body, inst.record().word(position), keeps_type)?;
        Some(self.replace(inst, position, new))
    }

    pub(super) fn change_successor(&mut self) -> Option<String> {
        let inst = self.pick_instruction(|inst| inst.successors().next().is_some())?;
        let position = self.pick((0..inst.record().words.len()).filter(|&at| inst.record().word(at).is(Tag::Block)))?;
        let new = self.pick(inst.body.blocks())?.id().0;
        Some(self.replace(inst, position, new))
    }

    pub(super) fn change_place(&mut self) -> Option<String> {
        // Bitcode has no way to say that a terminator is out of place, so those stay.
        let moved = self.pick_instruction(|inst| !inst.is_terminator())?;
        let before = self.pick(moved.body.instructions().filter(|inst| inst.id() != moved.id()))?;
        self.new.body_mut(moved.body.function()).place_inst(moved.id(), before.block()?, Some(before.id()));
        Some(format!("{}: moved before {:?}", self.place_of(moved), before.id()))
    }

    pub(super) fn change_setting(&mut self) -> Option<String> {
        if self.choose.one_in(2) {
            let inst = self.pick_instruction(|_| true)?;
            let (position, field) = self.pick(inst.data.kind.schema().fields.iter().enumerate())?;
            let new = self.setting(field.sort, inst.record().word(position))?;
            return Some(self.replace(inst, position, new));
        }
        let global = self.pick(self.old.globals())?;
        let (position, field) = self.pick(global.code().schema().fields.iter().enumerate())?;
        let new = self.setting(field.sort, global.record.word(position))?;
        self.new.set_record_word(global.id().0, position, new);
        Some(format!("{}: {} to {new:?}", self.name_of(global.id()), field.name))
    }

    pub(super) fn change_intrinsic_argument(&mut self) -> Option<String> {
        let old = self.old;
        let callee_of = |inst: Instruction<'_>| {
            let callee = Word::from(inst.as_call().filter(|call| !call.arguments().is_empty())?.callee());
            (callee.is(Tag::Global) && old.global(GlobalId(callee)).name().starts_with(b"llvm.")).then_some(callee)
        };
        let inst = self.pick_instruction(|inst| callee_of(inst).is_some())?;
        let position = self.pick(inst.data.kind.schema().fields.len()..inst.record().words.len())?;
        let argument = inst.record().word(position);
        let ty = self.type_of(inst.body, argument)?;
        let new = match self.choose.below(4) {
            _ if !is_value(argument) => self.some_metadata().filter(|word| !is_value(*word) && !word.is_null())?,
            0 => self.other_value(inst.body, argument, true)?,
            1 => self.new.const_poison(ty).ok()?.0,
            _ => self.integer(ty).or_else(|| Some(self.new.const_zero(ty).ok()?.0))?,
        };
        let (done, callee) = (self.replace(inst, position, new), self.name_of(GlobalId(callee_of(inst)?)));
        Some(format!("{done}, calling {callee} with {}", self.describe(new)))
    }
}
