//! Inlining a call. `obstacles.rs` finds all that could go wrong, and only then is the caller changed.

mod attributes;
mod copy;
mod frame;
mod locations;
mod obstacles;
mod unwinding;

pub use obstacles::InlineObstacle;

use crate::error::{Result, bail, error};
use crate::ir::body::BodyData;
use crate::ir::build::Builder;
use crate::ir::instructions::{Kind, at};
use crate::ir::word::{BlockId, GlobalId, InstId, TypeId, Word};
use crate::ir::{Body, DebugLoc, Module, TailCall, Value};

/// What [`Builder::inline_call`] put in place of a call.
#[derive(Clone, Debug)]
pub struct InlinedCall {
    calls: Vec<InstId>,
    result: Option<Value>,
}

impl InlinedCall {
    /// The calls and invokes that came with the callee's body, for an inliner that goes on with them.
    pub fn calls(&self) -> &[InstId] {
        &self.calls
    }

    /// What stands for the call's result, if it had one.
    pub fn result(&self) -> Option<Value> {
        self.result
    }
}

/// The call that is being inlined, read before anything changes.
struct Site {
    call: InstId,
    callee: GlobalId,
    location: Option<DebugLoc>,
    /// One for each parameter.
    arguments: Vec<Word>,
    is_tail: bool,
    /// The normal and the unwind destination of an `invoke`.
    destinations: Option<[BlockId; 2]>,
    /// The groups of these two bundles, or null.
    funclet: Word,
    deopt: Word,
}

/// The callee's body, apart from the module, since the callee may be the caller.
struct Source(BodyData, GlobalId);

impl Source {
    fn body<'a>(&'a self, module: &'a Module) -> Body<'a> {
        Body { function: self.1, data: &self.0, strings: &module.strings }
    }
}

/// # Inlining
impl Builder<'_> {
    /// Replaces a direct `call` or `invoke` by a copy of its callee's body. The callee stays, and may be the caller.
    ///
    /// - Locations are chained through one distinct `inlinedAt`. Code without debug info gets the call's location, and
    ///   a caller without debug info gets none.
    /// - The copy has its own alias scopes, loop ids, access groups and assignment ids. The call's own attachments and
    ///   attributes are dropped.
    /// - Static `alloca`s go to the caller's entry. If there are others, the stack is restored where the copy ends.
    /// - A `byval` argument is copied. `funclet` and `deopt` bundles pass to the calls of the copy.
    /// - At an `invoke`, whatever unwinds out of the copy goes to its landing pad.
    /// - The caller takes the personality, garbage collector and attributes that the copy needs.
    ///
    /// It judges only whether inlining is correct: `noinline`, `optnone` and size are the caller's to weigh. The
    /// builder is left without a position.
    ///
    /// # Errors
    /// If the instruction is not a call, or with the reason that [`inline_obstacle`](Self::inline_obstacle) gives.
    /// Nothing has then changed.
    pub fn inline_call(&mut self, call: InstId) -> Result<InlinedCall> {
        let (site, by_value) = match self.survey_call(call)? {
            Ok(found) => found,
            Err(obstacle) => bail!(Misuse, "{call:?} in {} cannot be inlined: {obstacle}", self.name()),
        };
        self.position = None;
        // A builder of its own stamps nothing of the caller's choice.
        self.module.builder(self.function)?.inline(site, &by_value)
    }

    /// Why [`inline_call`](Self::inline_call) would refuse a call, or `None` if it would not.
    ///
    /// # Errors
    /// If the instruction is not a call of this function.
    pub fn inline_obstacle(&mut self, call: InstId) -> Result<Option<InlineObstacle>> {
        Ok(self.survey_call(call)?.err())
    }

    fn site(&self, call: InstId, callee: GlobalId) -> Result<Site> {
        let view = self.instruction(call)?;
        let (words, body) = (view.record().words, self.data()?);
        let parameters = self.module.defined_body(callee)?.argument_names.len();
        let is_tail = view.data.kind == Kind::Call
            && matches!(view.record().get(at::Call::tail_call), TailCall::TAIL | TailCall::MUSTTAIL);
        let bundle = |tag: &[u8]| {
            let bundles = Some(words[at::Call::bundles]).filter(|bundles| !bundles.is_null());
            let mut bundles = bundles.into_iter().flat_map(|bundles| body.group(bundles).1.iter().copied());
            bundles.find(|&bundle| self.module.bytes(body.group(bundle).1[0]) == tag).unwrap_or_default()
        };
        Ok(Site {
            call,
            callee,
            location: view.location(),
            arguments: words[view.data.kind.schema().fields.len()..][..parameters].to_vec(),
            is_tail,
            destinations: (view.data.kind == Kind::Invoke)
                .then(|| [at::Invoke::normal, at::Invoke::unwind].map(|position| BlockId(words[position]))),
            funclet: bundle(b"funclet"),
            deopt: bundle(b"deopt"),
        })
    }

    fn inline(&mut self, mut site: Site, by_value: &[frame::ByValue]) -> Result<InlinedCall> {
        let source = Source(self.module.defined_body(site.callee)?.clone(), site.callee);
        self.module.merge_into_caller(self.function, site.callee)?;
        let locations = self.plan_locations(&mut site);
        self.copy_by_value(&mut site, by_value)?;
        let saved_stack = self.save_stack(&site, &source)?;

        // One block that returns needs no block of its own.
        let head = self.block_of(site.call)?;
        let only_exit = source.0.first_block().filter(|&entry| source.0.next_block(entry).is_none());
        let only_exit = only_exit.and_then(|entry| source.0.last_inst(entry));
        let is_straight = site.destinations.is_none()
            && only_exit.is_some_and(|exit| source.0.insts[exit.index()].kind == Kind::Return);
        let tail = if is_straight { None } else { Some(self.split_at_call(&site)?) };
        let copied = self.copy_callee(&site, &source, locations, (head, tail))?;
        if let Some(saved) = saved_stack {
            self.restore_stack(&site, saved, &copied.entries)?;
        }
        let result = self.join_returns(&site, &copied.returns, tail)?;
        let (body, mut calls) = (self.data()?, copied.entries);
        calls.retain(|&inst| body.block_of(inst).is_some());
        if let Some([normal, unwind]) = site.destinations {
            self.forward_unwinding(&site, unwind, &mut calls)?;
            self.put(Kind::Branch, TypeId::VOID, &[normal.0], site.call)?;
        }
        self.discard(site.call);
        let body = self.data()?;
        calls.retain(|&inst| body.block_of(inst).is_some() && body.insts[inst.index()].kind.is_call());
        Ok(InlinedCall { calls, result: Value::from_word(result) })
    }

    /// Leaves the call first in a new block, and its old block without a terminator.
    fn split_at_call(&mut self, site: &Site) -> Result<BlockId> {
        self.keep_entry_allocas(site.call)?;
        let name = [self.module.global(site.callee).name(), b".exit"].concat();
        let has_names = !self.body()?.block(self.block_of(site.call)?).name().is_empty();
        self.split_before(site.call, if has_names { &name } else { &[] })
    }

    /// Takes out the copy's returns, and gives the call's uses what they returned. That is null for `void`.
    fn join_returns(&mut self, site: &Site, returns: &[InstId], tail: Option<BlockId>) -> Result<Word> {
        let mut incoming = Vec::new();
        for &exit in returns {
            incoming.extend([self.instruction(exit)?.record().word(at::Return::value), self.block_of(exit)?.0]);
            if let Some(tail) = tail {
                let branch = self.put(Kind::Branch, TypeId::VOID, &[tail.0], exit)?;
                self.module.store_location(self.function, branch, self.instruction(exit)?.location().or(site.location));
            }
            self.discard(exit);
        }
        let ty = self.type_of(site.call.0);
        let result = match incoming[..] {
            _ if ty == TypeId::VOID => return Ok(Word::NULL),
            // Only code that cannot be reached gives a call its own result.
            [value, _] if value != site.call.0 => value,
            [] | [_, _] => self.module.intern_poison(ty).0,
            _ => self.put(Kind::Phi, ty, &[&[Word::NULL], &incoming[..]].concat(), site.call)?.0,
        };
        self.replace_local(site.call.0, result);
        Ok(result)
    }

    /// Inserts an instruction, unchecked, before another and with that one's location.
    fn put(&mut self, kind: Kind, ty: TypeId, words: &[Word], before: InstId) -> Result<InstId> {
        let block = self.data()?.block_of(before).ok_or_else(|| error!(Misuse, "{before:?} is in no block"))?;
        let body = self.module.body_mut(self.function);
        let inst = body.push_inst(kind, ty, words);
        body.insts[inst.index()].location = body.insts[before.index()].location;
        body.place_inst(inst, block, Some(before));
        self.module.note_uses(self.module.sites_of_inst(self.function, inst));
        Ok(inst)
    }
}
