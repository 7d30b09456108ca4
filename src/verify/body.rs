//! A function's body: its blocks, phis, operands and dominance.

use std::cell::{Cell, RefCell};
use std::ops::Deref;

use foldhash::{HashMap, HashSet};

use super::Verifier;
use super::calls::Call;
use super::fault::Place;
use crate::analysis::graph::NONE;
use crate::analysis::{Cfg, Dominators, node_of};
use crate::ir::instructions::{self, Kind, at};
use crate::ir::release::Rule;
use crate::ir::typing::{Abridged, Checked, require};
use crate::ir::word::{Tag, Word};
use crate::ir::{
    AttributeName, BlockId, Body, ConstId, GlobalId, InstId, Instruction, InstructionKind, Ordering, TypeId, globals,
    types,
};

/// Where an instruction stands.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// The block's index, or `NONE`.
    pub(super) block: u32,
    order: u32,
}

/// What the instructions of one function leave for later ones.
#[derive(Default)]
pub(super) struct Seen {
    /// The type of the first `landingpad` or `resume`.
    pub(super) exception_type: Cell<Option<TypeId>>,
    pub(super) has_funclets: Cell<bool>,
    pub(super) has_convergence_tokens: Cell<bool>,
    /// The scopes of locations, each with where it is inlined.
    pub(super) scopes: RefCell<HashSet<(Word, Word)>>,
    /// The variable that describes each argument.
    pub(super) argument_variables: RefCell<HashMap<u64, Word>>,
}

pub(super) struct BodyVerifier<'v, 'a> {
    verifier: &'v Verifier<'a>,
    pub(super) function: globals::Function<'a>,
    pub(super) signature: types::Function<'a>,
    pub(super) body: Body<'a>,
    pub(super) entry: BlockId,
    pub(super) cfg: Cfg,
    pub(super) dominators: Dominators,
    /// By the index of the instruction.
    pub(super) spots: Vec<Spot>,
    /// By the index of the block: its first instruction that is not a phi.
    heads: Vec<Option<InstId>>,
    pub(super) seen: Seen,
}

impl<'a> Deref for BodyVerifier<'_, 'a> {
    type Target = Verifier<'a>;

    fn deref(&self) -> &Verifier<'a> {
        self.verifier
    }
}

impl<'a> Verifier<'a> {
    pub(super) fn check_body(&self, function: globals::Function<'a>, body: Body<'a>) {
        let Some(entry) = body.data.first_block() else {
            self.check(Err("a function that is defined needs a block".into()));
            return;
        };
        let mut spots = vec![Spot { block: NONE, order: 0 }; body.data.insts.len()];
        let mut heads = vec![None; body.data.blocks.len()];
        for block in body.blocks() {
            for (inst, order) in block.entries().zip(0..) {
                spots[inst.id().index()] = Spot { block: node_of(block.id()), order };
            }
            heads[block.id().index()] = block.instructions().find(|inst| inst.data.kind != Kind::Phi).map(|it| it.id());
        }
        let cfg = Cfg::new(body);
        let dominators = Dominators::new(&cfg);
        let signature = types::Function(self.module.record(function.value_type().0));
        BodyVerifier {
            verifier: self,
            function,
            signature,
            body,
            entry,
            cfg,
            dominators,
            spots,
            heads,
            seen: Seen::default(),
        }
        .run();
    }
}

impl<'a> BodyVerifier<'_, 'a> {
    fn run(&self) {
        let data = self.body.data;
        self.reach(&data.argument_names);
        data.argument_names.iter().for_each(|&name| _ = self.check(self.check_name(name)));
        self.warn(|| self.check_names_differ());
        let mut location = 0;
        for block in self.body.blocks() {
            let place = Place { global: Some(self.id()), block: Some(block.id()), ..Place::default() };
            self.place.set(place);
            self.check(self.check_block(block.id()));
            let mut sources = Vec::new();
            let mut previous: Option<Kind> = None;
            for inst in block.entries() {
                self.place.set(Place { instruction: Some(inst.id()), ..place });
                self.reach(&[inst.ty().0]);
                self.reach(&data.words[inst.data.whole_range()]);
                if inst.data.kind == Kind::Phi {
                    self.check(self.check_phi(inst, previous, &mut sources));
                }
                self.check_instruction(inst);
                if std::mem::replace(&mut location, inst.data.location) != location {
                    self.check_location(inst);
                }
                previous = Some(inst.data.kind);
            }
        }
        if self.seen.has_funclets.get() {
            self.check_funclets();
        }
        if self.seen.has_convergence_tokens.get() {
            self.check_convergence();
        }
    }

    pub(super) fn id(&self) -> GlobalId {
        self.body.function()
    }

    /// Makes an instruction the place of the faults that follow.
    pub(super) fn move_to(&self, inst: Instruction<'_>) {
        let block = Some(self.block_of(inst));
        self.place.set(Place { global: Some(self.id()), block, instruction: Some(inst.id()), ..Place::default() });
    }

    /// The block of an instruction that is in one.
    pub(super) fn block_of(&self, inst: Instruction<'_>) -> BlockId {
        BlockId::at(self.spots[inst.id().index()].block as usize)
    }

    /// The instruction that a word names, if it is one and is in a block.
    #[inline]
    pub(super) fn placed(&self, word: Word) -> Option<Instruction<'a>> {
        let is_placed = word.is(Tag::Instruction) && self.spots[word.index()].block != NONE;
        is_placed.then(|| self.body.instruction(InstId(word)))
    }

    #[inline]
    pub(super) fn kind_of(&self, word: Word) -> Option<Kind> {
        self.placed(word).map(|inst| inst.data.kind)
    }

    /// A block's first instruction that is not a phi.
    pub(super) fn head(&self, block: BlockId) -> Option<Instruction<'a>> {
        self.heads[block.index()].map(|id| self.body.instruction(id))
    }

    /// The terminator of each edge into a block.
    pub(super) fn edges_into(&self, block: BlockId) -> impl Iterator<Item = Instruction<'a>> {
        self.cfg.predecessors(block).filter_map(|from| self.body.block(from).terminator())
    }

    /// The instruction after one, not counting debug records.
    pub(super) fn after(&self, inst: Instruction<'a>) -> Option<Instruction<'a>> {
        let (block, data) = (self.block_of(inst), self.body.data);
        let following = std::iter::successors(data.next_inst(block, inst.id()), |&id| data.next_inst(block, id));
        following.map(|id| self.body.instruction(id)).find(|next| !next.is_debug_record())
    }

    #[inline]
    pub(super) fn type_of(&self, word: Word) -> TypeId {
        match word.tag() {
            Tag::Instruction => self.body.data.insts[word.index()].ty,
            Tag::Argument => TypeId(self.signature.parameters().words()[word.index()]),
            Tag::Constant | Tag::Global => self.module.constant(ConstId(word)).ty(),
            Tag::Block => TypeId::LABEL,
            _ => TypeId::METADATA,
        }
    }

    pub(super) fn block_name(&self, block: BlockId) -> String {
        self.report.borrow_mut().local_name(self.body, block.0, self.body.block(block).name())
    }

    fn check_name(&self, name: Word) -> Checked {
        let name = self.module.bytes(name);
        require!(!name.contains(&0), "the name %{} has a zero byte in it", Abridged(name));
        Ok(())
    }

    fn check_names_differ(&self) -> Checked {
        let arguments = self.body.arguments().map(|argument| self.body.argument_name(argument));
        let names =
            arguments.chain(self.body.blocks().map(|it| it.name())).chain(self.body.instructions().map(|it| it.name()));
        let mut seen = HashSet::default();
        let repeated = names.filter(|name| !name.is_empty()).find(|&name| !seen.insert(name));
        repeated.map_or(Ok(()), |name| Err(format!("two values are named %{}", Abridged(name))))
    }

    fn check_block(&self, block: BlockId) -> Checked {
        let name = self.body.data.blocks[block.index()].name;
        self.reach(&[name]);
        require!(self.body.block(block).terminator().is_some(), "the block does not end in a terminator");
        let has_predecessors = self.cfg.predecessors(block).next().is_some();
        require!(block != self.entry || !has_predecessors, "the entry block cannot have a predecessor");
        self.check_name(name)
    }

    /// `sources` holds the block's predecessors, sorted, once its first phi has been checked.
    fn check_phi(&self, phi: Instruction<'a>, previous: Option<Kind>, sources: &mut Vec<u32>) -> Checked {
        require!(!previous.is_some_and(Kind::is_debug_record), "a debug record cannot stand before a `phi`");
        require!(
            previous.is_none_or(|kind| kind == Kind::Phi),
            "a `phi` must come before the block's other instructions"
        );
        if previous.is_none() || sources.is_empty() {
            sources.extend(self.cfg.predecessors(self.block_of(phi)).map(node_of));
            sources.sort_unstable();
        }
        let pairs = phi.record().words[at::Phi::incoming..].as_chunks().0;
        let (values, edges) = (pairs.len(), sources.len());
        require!(values == edges, "the `phi` has {values} incoming values, but {edges} edges come to its block");
        let mut incoming: Vec<(u32, Word)> =
            pairs.iter().map(|&[value, block]| (block.index() as u32, value)).collect();
        incoming.sort_unstable();
        let name = |block: u32| self.block_name(BlockId::at(block as usize));
        if let Some((&(listed, _), &source)) = incoming.iter().zip(&*sources).find(|(pair, source)| pair.0 != **source)
        {
            require!(listed > source, "the `phi` has a value for an edge from {} that does not exist", name(listed));
            return Err(format!("the `phi` has no value for an edge from {}", name(source)));
        }
        let differing = incoming.windows(2).find(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1);
        differing.map_or(Ok(()), |pair| Err(format!("the `phi` has two different values for {}", name(pair[0].0))))
    }

    fn check_instruction(&self, inst: Instruction<'a>) {
        let (kind, words) = (inst.data.kind, inst.record().words);
        let is_well_typed =
            self.check(self.module.check_operand_types(kind, inst.ty(), words, |word| self.type_of(word)));
        self.check(self.check_instruction_form(inst));
        let call = Call::of(inst);
        for (position, &word) in words.iter().enumerate() {
            if word.is(Tag::Group) || kind.is_debug_record() {
                self.body.data.for_each_leaf(&[word], &mut |leaf| {
                    self.reach(&[leaf]);
                    self.check(self.check_is_placed(leaf));
                    if self.placed(leaf).is_some_and(|it| it.ty() == TypeId::VOID) {
                        self.check(Err("an operand is an instruction that has no result".into()));
                    }
                });
            } else if !word.is_int() {
                let source = (kind == Kind::Phi).then(|| words.get(position + 1).copied()).flatten();
                self.check(self.check_operand(inst, position, word, source));
            }
        }
        if kind.is_debug_record() {
            return self.check_debug_record(inst);
        }
        self.check(self.check_standing(inst));
        if is_well_typed {
            self.check(self.check_in_context(inst));
            self.check(self.check_exception_handling(inst));
            call.inspect(|&call| self.check_call(call));
        }
        self.check_attachments(inst);
    }

    #[inline]
    fn check_is_placed(&self, word: Word) -> Checked {
        let is_missing = word.is(Tag::Instruction) && self.placed(word).is_none();
        require!(!is_missing, "an operand was never defined, or is an instruction that is in no block");
        let is_missing = word.is(Tag::Block) && !self.body.data.has_block(BlockId(word));
        require!(!is_missing, "an operand is a block that is not in the function");
        Ok(())
    }

    /// Checks one use. `position` is that in the record, and `source` is a phi's incoming block.
    #[inline]
    pub(super) fn check_operand(
        &self,
        user: Instruction<'a>,
        position: usize,
        word: Word,
        source: Option<Word>,
    ) -> Checked {
        self.check_is_placed(word)?;
        if let Some(definition) = self.placed(word) {
            self.check_dominance(definition, user, source)?;
            if definition.ty() == TypeId::TOKEN {
                self.check_token_use(definition, user)?;
            }
            if definition.data.kind == Kind::Alloca && instructions::Alloca(definition.record()).is_swifterror() {
                self.check_swifterror_use(user, position)?;
            }
        } else if word.is(Tag::Argument) {
            let is_naked = self.function_names(self.function.attributes()).has(AttributeName::NAKED);
            require!(!is_naked || !self.has(Rule::NakedArguments), "a `naked` function cannot use its arguments");
            if self.parameter_names(self.function.attributes(), word.index()).has(AttributeName::SWIFTERROR)
                && self.module.is_pointer(self.type_of(word))
            {
                self.check_swifterror_use(user, position)?;
            }
        } else if !(user.data.kind.is_call() && position == at::Call::callee) {
            let name = || Abridged(self.module.global(GlobalId(word)).name());
            require!(self.intrinsic(word).is_none(), "the intrinsic @{} has no address", name());
            self.check_address_use(word)?;
        }
        Ok(())
    }

    #[inline]
    fn check_dominance(&self, definition: Instruction<'a>, user: Instruction<'a>, source: Option<Word>) -> Checked {
        let (defined, used) = (self.spots[definition.id().index()], self.spots[user.id().index()]);
        let (home, place) = (self.block_of(definition), self.block_of(user));
        let block = source.map_or(place, BlockId);
        // The result of an `invoke` exists only on its normal edge, as did that of a `callbr`.
        let is_on_edge = definition.data.kind == Kind::Invoke
            || definition.data.kind == Kind::CallBranch && self.has(Rule::CallBranchResultOnEdge);
        let dominates = if !self.dominators.is_reachable(block) {
            true
        } else if is_on_edge {
            let edge = (home, BlockId(definition.record().word(at::Invoke::normal)));
            source.is_some() && edge == (block, place) || self.dominators.edge_dominates(edge, block)
        } else if home == block {
            source.is_some() || defined.order < used.order
        } else {
            self.dominators.dominates(home, block)
        };
        if dominates {
            return Ok(());
        }
        require!(definition.id() != user.id() || source.is_some(), "only a `phi` can use its own result");
        let name = self.report.borrow_mut().local_name(self.body, definition.id().0, definition.name());
        Err(format!("the definition of {name} does not dominate this use"))
    }

    fn check_swifterror_use(&self, user: Instruction<'a>, position: usize) -> Checked {
        let is_allowed = match (user.data.kind, Call::of(user)) {
            (Kind::Load, _) => true,
            (Kind::Store, _) => position == at::Store::pointer,
            (Kind::Call | Kind::Invoke, Some(call)) => {
                let argument = position.checked_sub(at::Call::arguments).filter(|&it| it < call.arguments.len());
                argument.is_none_or(|argument| self.argument_names(call, argument).has(AttributeName::SWIFTERROR))
            }
            _ => false,
        };
        require!(is_allowed, "a `swifterror` address can only be loaded from, stored to or passed as `swifterror`");
        Ok(())
    }

    fn check_standing(&self, inst: Instruction<'a>) -> Checked {
        require!(inst.data.kind != Kind::Placeholder, "a forward reference was never resolved");
        let is_early = inst.is_terminator() && self.body.data.last_inst(self.block_of(inst)) != Some(inst.id());
        require!(!is_early, "a terminator must be the last instruction of its block");
        if inst.data.is_named {
            require!(inst.ty() != TypeId::VOID, "an instruction without a result cannot have a name");
            self.check_name(self.body.data.name_word(inst.data))?;
        }
        Ok(())
    }

    /// The rules of single instructions that need more than the types of their operands.
    fn check_in_context(&self, inst: Instruction<'a>) -> Checked {
        let module = self.module;
        let check_access = |what: &str, ty: TypeId, ordering: Ordering| {
            self.check_sized(what, ty)?;
            if ordering == Ordering::NOT_ATOMIC { Ok(()) } else { self.check_atomic_pointer(ty) }
        };
        match inst.kind() {
            InstructionKind::Return(ret) => {
                let returned = ret.value().map_or(TypeId::VOID, |value| self.type_of(value.into()));
                module.expect_type("the value returned", returned, self.signature.result())
            }
            InstructionKind::Switch(switch) => {
                let mut values = HashSet::default();
                require!(switch.cases().all(|case| values.insert(case.0)), "two cases of the `switch` have one value");
                Ok(())
            }
            InstructionKind::Alloca(alloca) => {
                self.check_on_stack("`alloca`", alloca.allocated_type())?;
                if alloca.is_swifterror() && self.has(Rule::SwiftErrorSlot) {
                    let is_one_pointer =
                        module.is_pointer(alloca.allocated_type()) && self.unsigned(alloca.count().into()) == Some(1);
                    require!(is_one_pointer, "a `swifterror` `alloca` must be of one pointer");
                }
                let is_amdgpu = self.has(Rule::AmdgpuStack) && self.is_for(&["amdgcn", "r600"]);
                require!(
                    !is_amdgpu || module.ty(inst.ty()).address_space() == Some(5),
                    "an `alloca` on AMDGPU must be in address space 5"
                );
                Ok(())
            }
            InstructionKind::Load(load) => check_access("`load`", inst.ty(), load.ordering()),
            InstructionKind::Store(store) => {
                check_access("`store`", self.type_of(store.value().into()), store.ordering())
            }
            InstructionKind::CompareExchange(it) => self.check_atomic_pointer(self.type_of(it.expected().into())),
            InstructionKind::AtomicRmw(_) => self.check_atomic_pointer(inst.ty()),
            InstructionKind::Cast(cast) => {
                self.check_address_width(cast.op(), self.type_of(cast.operand().into()), inst.ty())
            }
            InstructionKind::GetElementPtr(gep) => {
                let source = gep.source_type();
                self.check_sized("`getelementptr`", source)?;
                let is_refused = self.types[source.index()].is_scalable && module.ty(source).struct_fields().is_some();
                require!(!is_refused, "`getelementptr` cannot index a struct of scalable vectors");
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
