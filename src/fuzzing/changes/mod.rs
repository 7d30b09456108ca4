//! One small random change to a module, made behind the builder's back so that it may break any rule.

mod attributes;
mod code;
mod metadata;

use crate::generator::choices::{Choices, seeded_bytes};
use crate::ir::field::Sort;
use crate::ir::word::Word;
use crate::ir::{GlobalId, InstId, Instruction, Module, TypeId};

/// What a change is made to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// A value that an instruction uses.
    Operand,
    /// A block that a terminator leads to.
    Successor,
    /// Where an instruction stands.
    Place,
    /// A number or a flag of an instruction or a global.
    Setting,
    /// The attributes of a function or a call.
    Attribute,
    /// The attachments of an instruction or a global.
    Attachment,
    /// A field or an operand of a metadata node.
    Node,
    /// An argument of an intrinsic.
    IntrinsicArgument,
}

impl Change {
    /// Every kind of change.
    pub const ALL: [Self; 8] = {
        use Change::*;
        [Operand, Successor, Place, Setting, Attribute, Attachment, Node, IntrinsicArgument]
    };

    /// The changed module and what was done to it, unless it has no room for the change that the seed picks.
    ///
    /// `module` must be as it was loaded or imported, without edits.
    pub fn apply(self, module: &Module, seed: u64) -> Option<(Module, String)> {
        let mut bytes = seeded_bytes(seed);
        let mut changer = Changer { old: module, new: module.clone(), choose: Choices::new(&mut bytes) };
        changer.new.ensure_interner();
        let done = match self {
            Self::Operand => changer.change_operand(),
            Self::Successor => changer.change_successor(),
            Self::Place => changer.change_place(),
            Self::Setting => changer.change_setting(),
            Self::Attribute => changer.change_attribute(),
            Self::Attachment => changer.change_attachment(),
            Self::Node => changer.change_node(),
            Self::IntrinsicArgument => changer.change_intrinsic_argument(),
        }?;
        (changer.new != *module).then_some((changer.new, done))
    }
}

/// Ids are the same in both modules, so `old` is read while `new` is written.
struct Changer<'a, 'c> {
    old: &'a Module,
    new: Module,
    choose: Choices<'c>,
}

impl<'a> Changer<'a, '_> {
    fn pick<T: Copy>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        self.choose.try_pick(&Vec::from_iter(items))
    }

    fn pick_instruction(&mut self, is_wanted: impl Fn(Instruction<'a>) -> bool) -> Option<Instruction<'a>> {
        self.pick(self.old.bodies().flat_map(|body| body.instructions()).filter(|&inst| is_wanted(inst)))
    }

    fn name_of(&self, global: GlobalId) -> String {
        format!("@{}", self.old.global(global).name().escape_ascii())
    }

    fn place_of(&self, inst: Instruction<'_>) -> String {
        format!("{:?} ({}) of {}", inst.id(), inst.opcode_name(), self.name_of(inst.body.function()))
    }

    /// Gives an instruction another word, even past the end of its trimmed record.
    fn set_field(&mut self, function: GlobalId, inst: InstId, position: usize, word: Word) {
        let (mut record, attachments, name) = self.new.inst_parts(function, inst);
        record.resize(record.len().max(position + 1), Word::NULL);
        record[position] = word;
        self.new.store_inst(function, inst, &record, &attachments, name);
    }

    /// Mostly a number at which some rule changes its mind.
    fn number(&mut self) -> i64 {
        self.choose.pick(&[0, 0, 1, 1, 2, 3, 4, 5, 7, 8, 16, 24, 32, 33, 64, 255, 1024, 1 << 20, -1, -2])
    }

    fn integer(&mut self, ty: TypeId) -> Option<Word> {
        let (bits, number) = (self.old.ty(ty).integer_bits()?, self.number());
        Some(self.new.intern_integer(ty, bits, &number.to_le_bytes()).0)
    }

    /// A value for a field that is no reference and no string.
    fn setting(&mut self, sort: Sort, old: Word) -> Option<Word> {
        let value = match sort {
            Sort::Bool => old.is_null().into(),
            Sort::Align => self.choose.pick(&[0, 1, 2, 3, 4, 5, 16, 33]),
            Sort::Named(names) if names.is_flags => self.old.int(old) ^ u64::from(self.choose.pick(names.values).0),
            Sort::Named(names) => self.choose.pick(names.values).0.into(),
            Sort::U32 | Sort::U64 | Sort::I64 | Sort::OptionalU32 => self.number().unsigned_abs(),
            Sort::Bytes | Sort::Text | Sort::Reference { .. } => return None,
        };
        Some(self.new.int_word(value))
    }
}
