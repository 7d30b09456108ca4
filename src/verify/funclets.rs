//! The nest of a function's funclet pads, and the edges that unwind through it.

use super::body::BodyVerifier;
use super::calls::Call;
use super::exceptions::{is_funclet_pad, is_nesting_pad, unwind_target};
use crate::analysis::graph::{Adjacency, NONE, Search};
use crate::ir::instructions::{Kind, at};
use crate::ir::release::Rule;
use crate::ir::typing::{Checked, require};
use crate::ir::word::Word;
use crate::ir::{AttributeName, BlockId, InstId, Instruction};

/// The personalities under which handlers are funclets.
const SCOPED_PERSONALITIES: [&[u8]; 6] = [
    b"__CxxFrameHandler3",
    b"__C_specific_handler",
    b"_except_handler3",
    b"_except_handler4",
    b"ProcessCLRException",
    b"__gxx_wasm_personality_v0",
];

const _: () = assert!(at::CleanupPad::parent == 0 && at::CatchPad::parent == 0 && at::CatchSwitch::parent == 0);

/// A tree whose nodes are the indices of pads. The root stands for the function itself, and for its caller.
struct Nest {
    root: u32,
    parents: Vec<u32>,
    tree: Search,
    /// By pad: the pad that the edges which leave it go to, the root for the caller, or `NONE` if there is no edge.
    exits: Vec<u32>,
}

/// Whether an intrinsic becomes a call of the Objective-C runtime.
fn is_runtime_call(intrinsic: &str) -> bool {
    intrinsic.strip_prefix("objc.").is_some_and(|rest| !rest.starts_with("arc.") && !rest.starts_with("clang."))
}

impl<'a> BodyVerifier<'_, 'a> {
    pub(super) fn check_funclets(&self) {
        let root = self.spots.len() as u32;
        let pads: Vec<Instruction<'a>> =
            self.body.instructions().filter(|inst| is_nesting_pad(inst.data.kind)).collect();
        let mut parents = vec![NONE; root as usize + 1];
        for pad in &pads {
            parents[pad.id().index()] = self.pad_node(pad.record().word(0)).unwrap_or(root);
        }
        let children = pads.iter().map(|pad| (parents[pad.id().index()], pad.id().index() as u32));
        let tree = Search::new(&Adjacency::new(parents.len(), children), root);
        if let Some(&pad) = pads.iter().find(|pad| !tree.reaches(pad.id().index() as u32)) {
            self.move_to(pad);
            self.check(Err("the pad is nested in a cycle of pads".into()));
            return;
        }
        let mut nest = Nest { root, exits: vec![NONE; parents.len()], parents, tree };
        for last in self.body.blocks().filter_map(|block| block.terminator()) {
            self.move_to(last);
            self.check(self.check_unwind_edge(last, &mut nest));
        }
        // Inner pads come first, so that their exits count as exits of the pads around them.
        for pad in nest.tree.postorder.clone().into_iter().filter(|&pad| pad != root) {
            self.move_to(self.pad(pad));
            self.check(self.check_exit_with_parent(pad, &mut nest));
        }
        self.check_sibling_cycles(&pads, &nest);
        self.check_runtime_calls(&pads);
    }

    fn pad(&self, node: u32) -> Instruction<'a> {
        self.body.instruction(InstId::at(node as usize))
    }

    fn pad_node(&self, word: Word) -> Option<u32> {
        self.kind_of(word).is_some_and(is_nesting_pad).then_some(word.index() as u32)
    }

    fn check_unwind_edge(&self, last: Instruction<'a>, nest: &mut Nest) -> Checked {
        let (kind, call) = (last.data.kind, Call::of(last));
        let from = match kind {
            Kind::Invoke => call.and_then(|call| call.bundle(b"funclet")?.first().copied()),
            Kind::CleanupReturn => Some(last.record().word(at::CleanupReturn::pad)),
            Kind::CatchSwitch => Some(last.id().0),
            _ => return Ok(()),
        };
        let from = from.and_then(|from| self.pad_node(from)).unwrap_or(nest.root);
        let to = match unwind_target(last) {
            None => nest.root,
            Some(target) => match self.head(target).and_then(|head| self.pad_node(head.id().0)) {
                Some(pad) => pad,
                None => return Ok(()),
            },
        };
        let around = nest.parents[to as usize];
        let never_unwinds = call.is_some_and(|call| {
            let is_inline = self.intrinsic(self.strip_casts(call.callee)).is_some_and(|name| !is_runtime_call(name));
            is_inline && self.call_names(call).has(AttributeName::NOUNWIND)
        });
        if to != nest.root && self.pad(to).data.kind != Kind::CatchPad && !never_unwinds {
            require!(kind != Kind::CleanupReturn || from != around, "a `cleanupret` must leave its pad");
            require!(!nest.tree.is_within(from, to), "a pad cannot handle an exception raised within itself");
            require!(
                nest.tree.is_within(from, around),
                "an unwind edge can enter only one pad, but this enters its target's parent too"
            );
        }
        // An `invoke` that only passes a pad's token counts as within the pad, too.
        let passed = call.iter().flat_map(|call| call.arguments).filter_map(|&argument| self.pad_node(argument));
        let mut left = passed.filter(|&pad| is_funclet_pad(self.pad(pad).data.kind)).chain([from]);
        left.try_for_each(|pad| if pad == nest.root || pad == around { Ok(()) } else { self.add_exit(pad, to, nest) })
    }

    fn add_exit(&self, pad: u32, to: u32, nest: &mut Nest) -> Checked {
        let earlier = nest.exits[pad as usize];
        if earlier == NONE {
            nest.exits[pad as usize] = to;
        }
        let name =
            |to: u32| if to == nest.root { "the caller".into() } else { self.block_name(self.block_of(self.pad(to))) };
        require!(
            earlier == NONE || earlier == to,
            "the exits of one pad unwind to both {} and {}",
            name(earlier),
            name(to)
        );
        Ok(())
    }

    fn check_exit_with_parent(&self, pad: u32, nest: &mut Nest) -> Checked {
        let (to, parent) = (nest.exits[pad as usize], nest.parents[pad as usize]);
        if to == NONE || parent == nest.root || nest.parents[to as usize] == parent {
            return Ok(());
        }
        match self.pad(pad).data.kind {
            Kind::CatchPad => {
                require!(nest.exits[parent as usize] == to, "a `catchpad` must unwind to where its `catchswitch` does");
                Ok(())
            }
            // A `catchswitch` cannot say that it never unwinds, so "to caller" may mean that.
            Kind::CatchSwitch if to == nest.root => Ok(()),
            _ => self.add_exit(parent, to, nest),
        }
    }

    fn check_sibling_cycles(&self, pads: &[Instruction<'a>], nest: &Nest) {
        let sibling = |pad: u32| {
            let to = nest.exits[pad as usize];
            (to != NONE && nest.parents[to as usize] == nest.parents[pad as usize]).then_some(to)
        };
        let mut walked_from = vec![NONE; nest.parents.len()];
        for start in pads.iter().map(|pad| pad.id().index() as u32) {
            let mut next = Some(start);
            while let Some(pad) = next.filter(|&pad| walked_from[pad as usize] == NONE) {
                walked_from[pad as usize] = start;
                next = sibling(pad);
            }
            if let Some(pad) = next.filter(|&pad| walked_from[pad as usize] == start) {
                self.move_to(self.pad(pad));
                self.check(Err("pads cannot handle each other's exceptions in a cycle".into()));
            }
        }
    }

    /// Checks that each intrinsic that becomes a call says which funclet it is in.
    fn check_runtime_calls(&self, pads: &[Instruction<'a>]) {
        let personality = self.function.personality().and_then(|it| self.as_global(self.strip_casts(it.0)));
        if !self.has(Rule::RuntimeCallsInFunclets)
            || !personality.is_some_and(|global| SCOPED_PERSONALITIES.contains(&global.name()))
        {
            return;
        }
        let mut is_inside = vec![false; self.body.data.blocks.len()];
        let starts = pads.iter().filter(|pad| is_funclet_pad(pad.data.kind)).map(|&pad| self.block_of(pad));
        let mut pending: Vec<BlockId> = starts.filter(|&block| self.dominators.is_reachable(block)).collect();
        while let Some(block) = pending.pop() {
            if std::mem::replace(&mut is_inside[block.index()], true) {
                continue;
            }
            for call in self.body.block(block).instructions().filter_map(Call::of) {
                if self.intrinsic(call.callee).is_some_and(is_runtime_call) && call.bundle(b"funclet").is_none() {
                    self.move_to(call.inst);
                    self.check(Err("this intrinsic needs a `funclet` bundle within a funclet".into()));
                }
            }
            let Some(last) = self.body.block(block).terminator() else { continue };
            let parent = |word: Word| self.placed(word).map(|pad| pad.record().word(0));
            let around_catch = parent(last.id().0).and_then(parent).and_then(parent);
            if last.data.kind != Kind::CatchReturn || around_catch.is_some_and(|around| self.placed(around).is_some()) {
                let is_plain = |&next: &BlockId| self.head(next).is_none_or(|head| !is_nesting_pad(head.data.kind));
                pending.extend(last.successors().filter(is_plain));
            }
        }
    }
}
