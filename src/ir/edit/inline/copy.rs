//! Copying a callee's instructions into its caller.

use foldhash::HashMap;

use super::frame::is_static_alloca;
use super::locations::Locations;
use super::{Site, Source};
use crate::error::Result;
use crate::ir::build::Builder;
use crate::ir::dwarf::Operation;
use crate::ir::edit::identities::Identities;
use crate::ir::instructions::{Kind, at};
use crate::ir::word::{BlockId, InstId, NodeId, Tag, TypeId, Word};
use crate::ir::{Instruction, Module, NodeKind, TailCall, groups};

/// These hold the stack of calls that led to an instruction, which inlining makes longer.
const OF_CALL_STACKS: [&[u8]; 2] = [b"memprof", b"callsite"];

pub(super) struct Copied {
    /// All instructions and debug records.
    pub(super) entries: Vec<InstId>,
    /// The `ret`s among them, which are still to be replaced.
    pub(super) returns: Vec<InstId>,
}

impl Builder<'_> {
    /// Copies the callee's entry block to the end of `head` and its other blocks before `tail`. Without a tail, the
    /// one block goes before the call.
    pub(super) fn copy_callee(
        &mut self,
        site: &Site,
        source: &Source,
        mut locations: Locations,
        (head, tail): (BlockId, Option<BlockId>),
    ) -> Result<Copied> {
        let identities = Identities::of(self.module, source.body(self.module));
        let mut copies: HashMap<Word, Word> = HashMap::default();
        for location in identities.locations(self.module) {
            copies.insert(location, locations.inlined_node(self.module, location));
        }
        identities.renew(self.module, &[], |_, _| false, &mut copies);
        copies.extend(site.arguments.iter().enumerate().map(|(index, &word)| (Word::new(Tag::Argument, index), word)));

        // All get their ids first, as a phi may name what comes later.
        let (entry, mut pairs) = (self.entry_block()?, Vec::new());
        let frame_end = self.data()?.first_inst(entry);
        for (position, old_block) in source.0.block_order().enumerate() {
            let (block, before) = match tail {
                None => (head, Some(site.call)),
                Some(_) if position == 0 => (head, None),
                Some(_) => {
                    let name = self.inlined_name(source.0.blocks[old_block.index()].name);
                    let body = self.module.body_mut(self.function);
                    let block = body.add_block(name);
                    body.place_block(block, tail);
                    (block, None)
                }
            };
            copies.insert(old_block.0, block.0);
            for old in source.0.inst_order(old_block) {
                let view = source.body(self.module).instruction(old);
                if self.module.is_lost_by_inlining(view, &locations) {
                    continue;
                }
                // In the caller's entry block, one is static wherever it stands.
                let is_hoisted = position == 0 && head != entry && is_static_alloca(self.module, view);
                let (data, body) = (*view.data, self.module.body_mut(self.function));
                let new = body.push_inst(data.kind, data.ty, source.0.record_words(&data));
                let (block, before) = if is_hoisted { (entry, frame_end) } else { (block, before) };
                body.place_inst(new, block, before);
                copies.insert(old.0, new.0);
                pairs.push((old, new));
            }
        }
        for &(old, new) in &pairs {
            self.fill_copy(site, source, (old, new), &copies, &mut locations)?;
        }
        let entries: Vec<InstId> = pairs.into_iter().map(|(_, new)| new).collect();
        let body = self.data()?;
        let returns = entries.iter().copied().filter(|inst| body.insts[inst.index()].kind == Kind::Return).collect();
        Ok(Copied { entries, returns })
    }

    fn inlined_name(&mut self, name: Word) -> Word {
        if name.is_null() {
            return name;
        }
        let name = [self.module.bytes(name), b".i"].concat();
        self.module.claim_local_name(self.function, &name)
    }

    fn fill_copy(
        &mut self,
        site: &Site,
        source: &Source,
        (old, new): (InstId, InstId),
        copies: &HashMap<Word, Word>,
        locations: &mut Locations,
    ) -> Result<()> {
        let view = source.body(self.module).instruction(old);
        let (data, is_intrinsic) = (source.0.insts[old.index()], self.module.is_plain_intrinsic(view));
        let is_bare_alloca = data.kind == Kind::Alloca && (data.location == 0 || locations.is_flat);
        let is_kept = |pair: &&[Word]| {
            let kind = self.module.bytes(pair[0]);
            !(OF_CALL_STACKS.contains(&kind) || locations.is_flat && kind == b"DIAssignID")
        };
        let attachments = source.0.attachment_words(&data).chunks_exact(2).filter(is_kept).flatten();
        let attachments: Vec<Word> = attachments.map(|word| *copies.get(word).unwrap_or(word)).collect();
        let mut words: Vec<Word> =
            source.0.record_words(&data).iter().map(|&word| self.copy_word(source, word, copies)).collect();

        if let Some(position) = data.kind.location_node().filter(|&at| words.get(at).is_some_and(|it| !it.is_null())) {
            words[position] = locations.inlined_node(self.module, source.0.record_words(&data)[position]);
        }
        // Otherwise it could be handed what is on the caller's stack.
        if data.kind == Kind::Call && !site.is_tail && words[at::Call::tail_call] == Word::small(TailCall::TAIL.0) {
            words[at::Call::tail_call] = Word::small(TailCall::NONE.0);
        }
        if data.kind.is_call() {
            let funclet = if is_intrinsic { Word::NULL } else { site.funclet };
            words[at::Call::bundles] = self.inherit_bundles(words[at::Call::bundles], funclet, site.deopt);
        }
        let location = locations.inlined(self.module, source.0.location(&data).copied());
        let name = self.inlined_name(source.0.name_word(&data));
        self.module.store_inst(self.function, new, &words, &attachments, name);
        self.module.store_location(self.function, new, location.filter(|_| !is_bare_alloca));
        Ok(())
    }

    fn copy_word(&mut self, source: &Source, word: Word, copies: &HashMap<Word, Word>) -> Word {
        if !word.is(Tag::Group) {
            return *copies.get(&word).unwrap_or(&word);
        }
        let (kind, words) = source.0.group(word);
        let words: Vec<Word> = words.iter().map(|&word| self.copy_word(source, word, copies)).collect();
        self.module.body_mut(self.function).push_group(kind, &words)
    }

    /// A call's bundles, with the `funclet` of the call that it was inlined at, and that one's `deopt` before its own.
    fn inherit_bundles(&mut self, bundles: Word, funclet: Word, deopt: Word) -> Word {
        if funclet.is_null() && deopt.is_null() {
            return bundles;
        }
        let body = self.module.body_mut(self.function);
        let mut all = if bundles.is_null() { Vec::new() } else { body.group(bundles).1.to_vec() };
        for bundle in all.iter_mut().filter(|_| !deopt.is_null()) {
            let (outer, inner) = (body.group(deopt).1, body.group(*bundle).1);
            if outer[0] == inner[0] {
                *bundle = body.push_group(groups::Kind::Bundle, &[outer, &inner[1..]].concat());
            }
        }
        all.extend((!funclet.is_null()).then_some(funclet));
        if all.is_empty() { Word::NULL } else { body.push_group(groups::Kind::Bundles, &all) }
    }
}

impl Module {
    /// Whether this describes a variable or label in a way that the caller cannot hold.
    fn is_lost_by_inlining(&self, inst: Instruction<'_>, locations: &Locations) -> bool {
        // A value on entry is one on entry to the callee.
        let is_entry_value = |&word: &Word| {
            word.is(Tag::Node)
                && matches!(self.node(NodeId(word)).kind(), NodeKind::Expression(expression)
                    if expression.elements().next() == Some(Operation::LLVM_ENTRY_VALUE.number().into()))
        };
        let is_debug = inst.is_debug_record() || self.is_debug_call(inst) && inst.ty() == TypeId::VOID;
        is_debug && (locations.is_flat || inst.record().words.iter().any(is_entry_value))
    }

    /// Whether this calls an intrinsic that neither unwinds nor becomes a call that needs to know its funclet.
    pub(super) fn is_plain_intrinsic(&self, inst: Instruction<'_>) -> bool {
        const CALLING: [&str; 8] = [
            "llvm.objc.",
            "llvm.coro.resume",
            "llvm.coro.destroy",
            "llvm.coro.await.suspend.",
            "llvm.experimental.gc.statepoint",
            "llvm.experimental.patchpoint",
            "llvm.wasm.throw",
            "llvm.wasm.rethrow",
        ];
        let name = self.callee_name(inst);
        name.starts_with(b"llvm.") && !CALLING.iter().any(|start| name.starts_with(start.as_bytes()))
    }
}
