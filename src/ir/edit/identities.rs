//! The nodes that stand for one piece of code, and that each copy of it must have afresh: alias scopes, loop ids,
//! access groups and assignment ids.

use foldhash::{HashMap, HashSet};

use super::clone::Treatment;
use crate::ir::nodes::Kind;
use crate::ir::word::{NodeId, Tag, Word};
use crate::ir::{Body, Instruction, Module, Node};

const SCOPE_LISTS: [&[u8]; 2] = [b"alias.scope", b"noalias"];
const LOOP_PARTS: [&[u8]; 3] = [b"llvm.loop", b"llvm.access.group", b"llvm.mem.parallel_loop_access"];

#[derive(Default)]
pub(super) struct Identities {
    roots: Vec<Word>,
    /// The alias scopes that a string identifies, and that would therefore be the same in every copy.
    named_scopes: HashSet<Word>,
}

impl Identities {
    pub(super) fn of(module: &Module, body: Body<'_>) -> Self {
        let (mut identities, mut seen) = (Self::default(), HashSet::default());
        for inst in body.blocks().flat_map(|block| block.entries()) {
            let is_declaration = module.callee_name(inst) == b"llvm.experimental.noalias.scope.decl";
            let operands = inst.record().words.iter().map(|&word| (word, is_declaration, false));
            let attached = inst
                .attachments()
                .map(|(kind, node)| (node.0, SCOPE_LISTS.contains(&kind), LOOP_PARTS.contains(&kind)));
            for (word, is_scopes, is_of_loop) in operands.chain(attached).filter(|it| it.0.is(Tag::Node)) {
                let node = module.node(NodeId(word));
                if !(is_scopes || is_of_loop || node.code() == Kind::AssignId) || !seen.insert(word) {
                    continue;
                }
                identities.roots.push(word);
                let is_named = |&scope: &Word| scope.is(Tag::Node) && module.record(scope).word(0).is(Tag::String);
                identities
                    .named_scopes
                    .extend(node.record.words.iter().copied().filter(|_| is_scopes).filter(is_named));
            }
        }
        identities
    }

    /// The locations that loop ids name.
    pub(super) fn locations(&self, module: &Module) -> Vec<Word> {
        let (mut pending, mut seen, mut locations) = (self.roots.clone(), HashSet::default(), Vec::new());
        while let Some(word) = pending.pop() {
            let node = module.node(NodeId(word));
            match node.code() {
                _ if !seen.insert(word) => {}
                Kind::Tuple => pending.extend(node.record.words.iter().filter(|word| word.is(Tag::Node))),
                Kind::Location => locations.push(word),
                _ => {}
            }
        }
        locations
    }

    /// Enters fresh nodes in `copies`, and with them copies of the debug info under `debug_roots` for which
    /// `is_copied` holds.
    pub(super) fn renew(
        self,
        module: &mut Module,
        debug_roots: &[Word],
        mut is_copied: impl FnMut(&Module, Node<'_>) -> bool,
        copies: &mut HashMap<Word, Word>,
    ) {
        let treat = |module: &Module, node: Node<'_>| match node.code() {
            Kind::Tuple if self.named_scopes.contains(&node.id().0) => Treatment::Renew,
            Kind::Tuple | Kind::AssignId => Treatment::Follow,
            _ if is_copied(module, node) => Treatment::Follow,
            _ => Treatment::Share,
        };
        module.clone_graph([&self.roots, debug_roots].concat(), treat, copies);
        for scope in &self.named_scopes {
            let Some(&copy) = copies.get(scope) else { continue };
            // It names itself now, and keeps its string as a description.
            let mut words = module.record(copy).words.to_vec();
            let name = std::mem::replace(&mut words[0], copy);
            words.extend((words.len() == 2).then_some(name));
            module.store_record(copy, &words);
        }
    }
}

impl Module {
    /// The name of the global that an instruction calls. It is empty for any other instruction.
    pub(super) fn callee_name(&self, inst: Instruction<'_>) -> &[u8] {
        inst.as_call().and_then(|call| call.callee().as_global()).map_or(&[], |callee| self.global(callee).name())
    }
}
