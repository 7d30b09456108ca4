//! The globals that code and initialisers refer to.
//!
//! As in LLVM, a walk goes through instructions as it does through constants. So an address that is computed and then
//! loaded from counts as a plain use, and a load or a store sees only what no earlier walk has taken.

use foldhash::HashSet;

use super::compute::Context;
use super::ordered_set::OrderedSet;
use super::profile::{VTABLE_TARGETS, profiled_values};
use crate::ir::module::riders::summary::{Reference, ReferenceAccess, SummaryFeature, Target};
use crate::ir::word::{Tag, Word};
use crate::ir::{Body, ConstId, ConstantKind, GlobalId, Instruction, InstructionKind, Value, globals, instructions};

type Targets = OrderedSet<Target>;

/// Gathers the references of one global.
pub(super) struct References<'c, 'm> {
    context: &'c Context<'m>,
    body: Option<Body<'m>>,
    visited: HashSet<Word>,
    pending: Vec<Word>,
    plain: Targets,
    loads: Vec<Instruction<'m>>,
    stores: Vec<Instruction<'m>>,
    /// The functions whose blocks it takes the address of.
    pub(super) block_owners: Vec<GlobalId>,
    /// An ifunc has no entry, so a local one cannot be promoted.
    pub(super) uses_local_ifunc: bool,
}

impl<'c, 'm> References<'c, 'm> {
    /// Starts with the global's own operands: an initialiser, or a personality, prefix and prologue.
    pub(super) fn of(context: &'c Context<'m>, global: GlobalId) -> Self {
        let mut references = Self {
            context,
            body: context.module.body(global),
            visited: HashSet::default(),
            pending: Vec::new(),
            plain: Targets::default(),
            loads: Vec::new(),
            stores: Vec::new(),
            block_owners: Vec::new(),
            uses_local_ifunc: false,
        };
        references.add_plain(global.0);
        references
    }

    /// Takes the instructions in order.
    pub(super) fn add(&mut self, instruction: Instruction<'m>) {
        let is_new = self.visited.insert(instruction.id().0);
        match instruction.kind() {
            InstructionKind::Load(load) if self.context.tells(ReferenceAccess::READ_ONLY) && !load.is_volatile() => {
                self.loads.push(instruction)
            }
            InstructionKind::Store(store)
                if self.context.tells(ReferenceAccess::WRITE_ONLY) && !store.is_volatile() =>
            {
                self.stores.push(instruction);
                self.add_stored(store.value());
            }
            _ if is_new => self.add_plain(instruction.id().0),
            _ => {}
        }
    }

    /// A value that is stored escapes.
    fn add_stored(&mut self, value: Value) {
        let module = self.context.module;
        if let Some(ConstantKind::BlockAddress(address)) = value.as_constant().map(|id| module.constant(id).kind())
            && module.has(SummaryFeature::FunctionInBlockAddress)
        {
            self.plain.insert(Target::Global(address.function()));
        }
        let mut plain = std::mem::take(&mut self.plain);
        self.operand(value.into(), &mut plain);
        self.drain(&mut plain);
        self.plain = plain;
    }

    fn add_plain(&mut self, user: Word) {
        let mut plain = std::mem::take(&mut self.plain);
        self.pending.push(user);
        self.drain(&mut plain);
        self.plain = plain;
    }

    fn operand(&mut self, word: Word, found: &mut Targets) {
        let module = self.context.module;
        if word.is(Tag::Global) {
            let global = module.global(GlobalId(word));
            if global.code() == globals::Kind::IFunc && global.linkage().is_local() {
                self.uses_local_ifunc = true;
            } else {
                found.insert(Target::Global(global.id()));
            }
        } else if word.is(Tag::Constant)
            && let ConstantKind::BlockAddress(address) = module.constant(ConstId(word)).kind()
        {
            self.block_owners.push(address.function());
        } else if (word.is(Tag::Constant) || word.is(Tag::Instruction)) && self.visited.insert(word) {
            self.pending.push(word);
        }
    }

    fn drain(&mut self, found: &mut Targets) {
        let module = self.context.module;
        while let Some(user) = self.pending.pop() {
            let instruction = Value::from_word(user).and_then(Value::as_instruction);
            let Some(instruction) = self.body.zip(instruction).map(|(body, id)| body.instruction(id)) else {
                module.record(user).words.iter().for_each(|&word| self.operand(word, found));
                continue;
            };
            let is_direct_call = instruction.as_call().is_some_and(|call| call.callee().as_global().is_some());
            let taken = self.block_owners.len();
            instruction.operands().skip(is_direct_call.into()).for_each(|value| self.operand(value.into(), found));
            if instruction.data.kind == instructions::Kind::CallBranch {
                // Its labels do not escape.
                self.block_owners.truncate(taken);
            }
        }
    }

    fn reached_by(&mut self, instructions: Vec<Instruction<'m>>) -> Targets {
        let mut found = Targets::default();
        for instruction in instructions {
            self.pending.push(instruction.id().0);
            self.drain(&mut found);
            for (vtable, _) in profiled_values(self.context.module, instruction, VTABLE_TARGETS) {
                found.insert(self.context.target_of(vtable));
            }
        }
        found
    }

    /// The references: plain ones, then those only loaded from, then those only stored to.
    pub(super) fn finish(&mut self) -> Vec<Reference> {
        let (loads, stores) = (std::mem::take(&mut self.loads), std::mem::take(&mut self.stores));
        let loaded = self.reached_by(loads);
        self.visited.clear();
        let stored = self.reached_by(stores);
        let both = stored.items.iter().filter(|target| loaded.contains(target));
        let mut all = Targets::default();
        (self.plain.items.iter().chain(both).map(|&target| (target, ReferenceAccess::ANY)))
            .chain(loaded.items.iter().map(|&target| (target, ReferenceAccess::READ_ONLY)))
            .chain(stored.items.iter().map(|&target| (target, ReferenceAccess::WRITE_ONLY)))
            .filter(|&(target, _)| all.insert(target))
            .map(|(target, access)| Reference { target, access })
            .collect()
    }
}
