//! Removing all debug info.

use foldhash::{HashMap, HashSet};

use super::EditState;
use super::named_metadata::FLAGS;
use crate::ir::Module;
use crate::ir::nodes::Kind;
use crate::ir::word::{GlobalId, InstId, NodeId, Tag, Word};

const DEBUG_FLAGS: [&[u8]; 6] = [
    b"Debug Info Version",
    b"Dwarf Version",
    b"DWARF64",
    b"CodeView",
    b"CodeViewGHash",
    b"debug-info-assignment-tracking",
];

impl Module {
    /// Removes all debug info, and tells whether there was any.
    ///
    /// That is: locations, debug records, the `llvm.dbg.*` functions and their calls, compile units, the module flags
    /// of debug info, and every attachment or entry of named metadata that reaches a debug-info node. Loops lose
    /// their locations and keep their hints.
    pub fn strip_debug_info(&mut self) -> bool {
        self.ensure_interner();
        // Nearly every instruction changes, so the side tables are cheaper to build again than to keep true.
        self.edits = EditState::default();
        let mut changed = self.strip_loops();
        let debug = self.nodes_with_debug_info();
        let is_debug = |word: Word| word.is(Tag::Node) && debug[word.index()];
        for global in self.live(Tag::Global).map(GlobalId).collect::<Vec<_>>() {
            changed |= self.strip_global(global, &is_debug) | self.strip_body(global, &is_debug);
        }
        changed |= self.strip_named_metadata(&is_debug);
        let intrinsics = self.functions().filter(|function| function.name().starts_with(b"llvm.dbg."));
        for intrinsic in intrinsics.map(|function| function.id()).collect::<Vec<_>>() {
            // Only invalid IR has other uses of one, which then keep it.
            changed |= self.erase_global(intrinsic).is_ok();
        }
        self.edits = EditState::default();
        changed
    }

    fn is_tuple(&self, word: Word) -> bool {
        word.is(Tag::Node) && self.node(NodeId(word)).code() == Kind::Tuple
    }

    fn is_debug_node(&self, word: Word) -> bool {
        word.is(Tag::Node) && !self.is_tuple(word)
    }

    /// For each node, whether it is debug info or a tuple that reaches some.
    fn nodes_with_debug_info(&self) -> Vec<bool> {
        let mut debug = vec![false; self.table(Tag::Node).len()];
        let mut parents: HashMap<Word, Vec<Word>> = HashMap::default();
        let mut pending: Vec<Word> = Vec::new();
        for node in self.live(Tag::Node) {
            let operands = self.record(node).words;
            if self.is_debug_node(node) || operands.iter().any(|&operand| self.is_debug_node(operand)) {
                pending.push(node);
            } else {
                let tuples = operands.iter().filter(|operand| operand.is(Tag::Node));
                tuples.for_each(|&tuple| parents.entry(tuple).or_default().push(node));
            }
        }
        while let Some(node) = pending.pop() {
            debug[node.index()] = true;
            pending.extend(parents.remove(&node).unwrap_or_default());
        }
        debug
    }

    /// Takes the locations out of the tuples of loops, and drops a loop's attachment if nothing else was in it.
    fn strip_loops(&mut self) -> bool {
        let loops = |body: crate::ir::Body<'_>| -> Vec<(GlobalId, InstId, Word)> {
            let with_node =
                |inst: crate::ir::Instruction<'_>| Some((body.function, inst.id, inst.attachment("llvm.loop")?.0));
            body.instructions().filter_map(with_node).collect()
        };
        let loops: Vec<_> = self.bodies().flat_map(loops).collect();
        let mut pending: Vec<Word> = loops.iter().map(|&(_, _, node)| node).collect();
        let (mut seen, mut stripped) = (HashSet::default(), HashSet::default());
        while let Some(tuple) = pending.pop() {
            if !self.is_tuple(tuple) || !seen.insert(tuple) {
                continue;
            }
            let old = self.record(tuple).words;
            let kept: Vec<Word> = old.iter().copied().filter(|&operand| !self.is_debug_node(operand)).collect();
            pending.extend(&kept);
            if kept.len() < old.len() {
                self.store_node(tuple, &kept);
                stripped.insert(tuple);
            }
        }
        for (function, inst, node) in loops {
            if stripped.contains(&node) && self.record(node).words.iter().all(|&operand| operand == node) {
                self.drop_attachments(function, inst, &|other| other == node);
            }
        }
        !stripped.is_empty()
    }

    fn drop_attachments(&mut self, function: GlobalId, inst: InstId, is_dropped: &impl Fn(Word) -> bool) {
        let (record, old, name) = self.inst_parts(function, inst);
        let kept: Vec<Word> = old.chunks_exact(2).filter(|pair| !is_dropped(pair[1])).flatten().copied().collect();
        self.store_inst(function, inst, &record, &kept, name);
    }

    fn strip_global(&mut self, id: GlobalId, is_debug: &impl Fn(Word) -> bool) -> bool {
        let global = self.global(id);
        let kept = global.attachment_words().chunks_exact(3).filter(|attachment| !is_debug(attachment[2]));
        let fields = &global.record.words[..global.code().schema().fields.len()];
        let words: Vec<Word> = fields.iter().chain(kept.flatten()).copied().collect();
        let changed = words.len() < global.record.words.len();
        self.store_record(id.0, &words);
        changed
    }

    fn strip_body(&mut self, function: GlobalId, is_debug: &impl Fn(Word) -> bool) -> bool {
        let Some(body) = self.body(function) else { return false };
        let (mut erased, mut with_debug_nodes, mut has_locations) = (Vec::new(), Vec::new(), false);
        for inst in body.blocks().flat_map(|block| block.entries()) {
            has_locations |= inst.data.location != 0;
            let mut names_debug_node = false;
            body.data.for_each_leaf(&body.data.words[inst.data.whole_range()], &mut |word| {
                names_debug_node |= is_debug(word)
            });
            if inst.is_debug_record() || self.is_debug_call(inst) && inst.ty() == crate::ir::TypeId::VOID {
                erased.push(inst.id());
            } else if names_debug_node {
                with_debug_nodes.push(inst.id());
            }
        }
        if !has_locations && erased.is_empty() && with_debug_nodes.is_empty() {
            return false;
        }
        let body = self.body_mut(function);
        erased.into_iter().for_each(|inst| body.detach_inst(inst));
        body.insts.iter_mut().for_each(|inst| inst.location = 0);
        body.locations = Vec::new();
        for inst in with_debug_nodes {
            self.drop_attachments(function, inst, is_debug);
            // What is left is a metadata operand of some other intrinsic.
            let empty = self.intern(Tag::Node, Kind::Tuple as u8, &[]);
            self.change_inst(function, inst, &|_, word| if word != empty && is_debug(word) { empty } else { word });
        }
        true
    }

    fn strip_named_metadata(&mut self, is_debug: &impl Fn(Word) -> bool) -> bool {
        let flags = self.flag_nodes().filter(|(key, _)| key.is_some_and(|key| DEBUG_FLAGS.contains(&key)));
        let flags: Vec<Word> = flags.map(|(_, node)| node.0).collect();
        let mut changed = false;
        for mut named in std::mem::take(&mut *self.named_metadata) {
            let (name, count) = (self.bytes(named.name), named.nodes.len());
            named.nodes.retain(|node| !(is_debug(*node) || name == FLAGS.as_bytes() && flags.contains(node)));
            let is_gone = name.starts_with(b"llvm.dbg.") || name == b"llvm.gcov" || count > 0 && named.nodes.is_empty();
            changed |= is_gone || named.nodes.len() < count;
            if !is_gone {
                self.named_metadata.push(named);
            }
        }
        changed
    }
}
