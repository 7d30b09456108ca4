//! Changing instructions without the builder's checks, since a module is of no one release while it is raised.

use foldhash::HashSet;

use crate::error::Result;
use crate::ir::field::FromWord;
use crate::ir::instructions::Kind;
use crate::ir::word::{Tag, Word};
use crate::ir::{BlockId, GlobalId, InstId, Instruction, Module, TypeId, Value};

/// One instruction of a module.
pub(super) struct Site<'m> {
    pub(super) module: &'m mut Module,
    pub(super) function: GlobalId,
    pub(super) id: InstId,
}

/// Changes each instruction that `pick` gives something for. All are picked before the first is changed.
pub(super) fn for_each_picked<T>(
    module: &mut Module,
    pick: impl Fn(&Module, Instruction<'_>) -> Option<T>,
    mut change: impl FnMut(&mut Site<'_>, T) -> Result<()>,
) -> Result<()> {
    let instructions = module.bodies().flat_map(|body| body.instructions());
    let picked = instructions.filter_map(|inst| Some((inst.body.function(), inst.id(), pick(module, inst)?)));
    let picked: Vec<(GlobalId, InstId, T)> = picked.collect();
    picked.into_iter().try_for_each(|(function, id, found)| change(&mut Site { module, function, id }, found))
}

/// The function that an instruction calls by that function's own type.
pub(super) fn direct_callee(module: &Module, inst: Instruction<'_>) -> Option<GlobalId> {
    let call = inst.as_call()?;
    call.callee().as_global().filter(|&callee| module.global(callee).value_type() == call.function_type())
}

/// Erases those of some declarations that nothing names.
pub(super) fn erase_unused(module: &mut Module, declarations: impl Iterator<Item = GlobalId>) {
    let mut unused: HashSet<Word> = declarations.map(Word::from).collect();
    if unused.is_empty() {
        return;
    }
    let mut keep = |word: Word| _ = word.is(Tag::Global) && unused.remove(&word);
    for inst in module.bodies().flat_map(|body| body.instructions()) {
        inst.body.data.for_each_leaf(inst.record().words, &mut keep);
    }
    let records = [Tag::Constant, Tag::Global, Tag::Node].into_iter().flat_map(|tag| module.live(tag));
    records.flat_map(|record| module.record(record).words).copied().for_each(&mut keep);
    module.annotation_maps().flat_map(|map| map.iter()).for_each(|(_, value)| keep(value.0));
    for declaration in unused {
        module.unlist_symbol(GlobalId(declaration));
        module.erase_record(declaration);
    }
}

impl Site<'_> {
    pub(super) fn view(&self) -> Instruction<'_> {
        self.view_of(self.id)
    }

    pub(super) fn view_of(&self, inst: InstId) -> Instruction<'_> {
        self.module.body(self.function).expect("a site is in a body").instruction(inst)
    }

    pub(super) fn kind(&self) -> Kind {
        self.view().data.kind
    }

    /// The instruction's record, with every field.
    pub(super) fn words(&self) -> Vec<Word> {
        let mut words = self.view().record().words.to_vec();
        words.resize(words.len().max(self.kind().schema().fields.len()), Word::NULL);
        words
    }

    pub(super) fn type_of(&self, value: Word) -> TypeId {
        self.module.value_type(self.function, <Value as FromWord>::from_word(value, &self.module.strings))
    }

    pub(super) fn set_words(&mut self, words: &[Word]) {
        let (_, attachments, name) = self.module.inst_parts(self.function, self.id);
        self.module.store_inst(self.function, self.id, words, &attachments, name);
    }

    /// Makes it another instruction, without attachments. Its users stay, and so does its name if it gives a value.
    pub(super) fn turn_into(&mut self, kind: Kind, ty: TypeId, words: &[Word]) {
        let (.., name) = self.module.inst_parts(self.function, self.id);
        let data = &mut self.module.body_mut(self.function).insts[self.id.index()];
        (data.kind, data.ty) = (kind, ty);
        self.module.store_inst(self.function, self.id, words, &[], if ty == TypeId::VOID { Word::NULL } else { name });
    }

    pub(super) fn drop_name(&mut self) {
        let (words, attachments, _) = self.module.inst_parts(self.function, self.id);
        self.module.store_inst(self.function, self.id, &words, &attachments, Word::NULL);
    }

    pub(super) fn block(&mut self) -> BlockId {
        self.module.body_mut(self.function).block_of(self.id).expect("a site is in a block")
    }

    /// Adds an instruction before this one, with its location.
    pub(super) fn precede(&mut self, kind: Kind, ty: TypeId, words: &[Word]) -> Word {
        let block = self.block();
        let body = self.module.body_mut(self.function);
        let new = body.push_inst(kind, ty, words);
        body.insts[new.index()].location = body.insts[self.id.index()].location;
        body.place_inst(new, block, Some(self.id));
        new.0
    }

    /// Takes out an instruction that gives no value.
    pub(super) fn remove(&mut self) {
        self.module.body_mut(self.function).detach_inst(self.id);
    }
}
