//! What forbids inlining a call.

use std::fmt;

use super::Site;
use super::frame::ByValue;
use crate::error::{Result, bail};
use crate::ir::build::{AttributePlace, Builder};
use crate::ir::instructions::{Kind, at};
use crate::ir::word::{GlobalId, InstId, Tag, TypeId, Word};
use crate::ir::{AttributeName as Name, Body, CallSite, Instruction, Metadata, Module, TailCall};

macro_rules! obstacles {
    ($($name:ident = $text:literal;)*) => {
        /// Why a call cannot be inlined. It displays as a sentence.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum InlineObstacle {
            $(#[doc = concat!("Because ", $text, ".")] $name),*
        }

        impl fmt::Display for InlineObstacle {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self { $(Self::$name => $text),* })
            }
        }
    };
}

obstacles! {
    Indirect = "the call does not name a function";
    Declaration = "the callee has no body";
    Mismatch = "the call has another signature or calling convention than its callee";
    Interposable = "the linker may choose another definition of the callee";
    Unfinished = "a block lacks its terminator, or the callee has an open forward reference or is malformed";
    Varargs = "the callee reads its variadic arguments";
    MustTail = "the callee makes a `musttail` call, which must stay last in its own frame";
    Tokens = "a token would have to cross the call, as for convergence control or a coroutine that is not yet split";
    Funclets = "the callee has funclet pads, and the call is an `invoke` or is in a funclet";
    Bundle = "the call has an operand bundle that the inlined code cannot carry";
    Exceptions = "caller and callee have different personalities, or landing pads of different types";
    GarbageCollector = "caller and callee have different garbage collectors";
    BlockAddress = "the address of one of the callee's blocks is taken";
    OwnFrame = "the callee needs a frame of its own: it is `naked`, has a prologue, or calls `setjmp` or its kin";
    ByValue = "a `byval` argument has no fixed size, or is outside the address space of the stack";
    Target = "the callee is compiled for a processor or features that the caller lacks";
    Attributes = "caller and callee differ in sanitizers, `strictfp` or the treatment of denormals";
}

use InlineObstacle as Obstacle;

/// The intrinsics that tie a function to its own frame, by the start of their names.
const OF_OWN_FRAME: [(&str, Obstacle); 7] = [
    ("llvm.va_start", Obstacle::Varargs),
    ("llvm.experimental.convergence.", Obstacle::Tokens),
    ("llvm.coro.id", Obstacle::Tokens),
    ("llvm.localescape", Obstacle::OwnFrame),
    ("llvm.icall.branch.funnel", Obstacle::OwnFrame),
    ("llvm.experimental.deoptimize", Obstacle::OwnFrame),
    ("llvm.experimental.guard", Obstacle::OwnFrame),
];

/// The bundles that pass to the calls of the copy, or that mean nothing on a direct call.
const CARRIED_BUNDLES: [&[u8]; 3] = [b"funclet", b"deopt", b"kcfi"];

pub(super) type Judged<T = ()> = Result<T, Obstacle>;

pub(super) fn forbid(condition: bool, obstacle: Obstacle) -> Judged {
    if condition { Err(obstacle) } else { Ok(()) }
}

impl Builder<'_> {
    pub(super) fn survey_call(&mut self, call: InstId) -> Result<Judged<(Site, Vec<ByValue>)>> {
        self.module.own(self.function)?;
        let Some(view) = self.instruction(call)?.as_call() else { bail!(Misuse, "{call:?} is not a call") };
        let callee = match self.module.judge_call(view) {
            Ok(callee) => callee,
            Err(obstacle) => return Ok(Err(obstacle)),
        };
        let addresses = self.module.block_addresses(callee.0);
        if addresses.into_iter().any(|address| self.module.is_in_use(address)) {
            return Ok(Err(Obstacle::BlockAddress));
        }
        Ok(Ok((self.site(call, callee.0)?, callee.1)))
    }
}

impl Module {
    fn judge_call(&self, call: CallSite<'_>) -> Judged<(GlobalId, Vec<ByValue>)> {
        let id =
            call.callee().as_global().filter(|_| call.0.data.kind != Kind::CallBranch).ok_or(Obstacle::Indirect)?;
        let callee = self.global(id).as_function().ok_or(Obstacle::Indirect)?;
        let body = self.body(id).ok_or(Obstacle::Declaration)?;
        let signature = self.ty(callee.value_type()).as_function().ok_or(Obstacle::Mismatch)?;
        let types = call.arguments().map(|argument| self.value_type(call.0.body.function, argument));
        let fits = call.function_type() == callee.value_type()
            && call.calling_convention() == callee.calling_convention()
            && call.0.ty() == signature.result()
            && types.take(signature.parameters().len()).eq(signature.parameters());
        forbid(!fits, Obstacle::Mismatch)?;
        let flag = self.module_flag("SemanticInterposition").and_then(Metadata::as_constant);
        forbid(
            self.global(id).is_interposable(flag.is_some_and(|flag| self.constant_i64(flag) != Some(0))),
            Obstacle::Interposable,
        )?;
        let is_token = |ty: TypeId| self.is_token_like(ty);
        forbid(is_token(signature.result()) || signature.parameters().any(is_token), Obstacle::Tokens)?;
        for bundle in call.bundles() {
            forbid(bundle.tag() == b"convergencectrl", Obstacle::Tokens)?;
            forbid(!CARRIED_BUNDLES.contains(&bundle.tag()), Obstacle::Bundle)?;
        }

        let caller = self.global(call.0.body.function).as_function().ok_or(Obstacle::Unfinished)?;
        let (own, other) = (caller.garbage_collector(), callee.garbage_collector());
        forbid(own != other && !own.is_empty() && !other.is_empty(), Obstacle::GarbageCollector)?;
        let personalities = caller.personality().zip(callee.personality());
        forbid(personalities.is_some_and(|(own, other)| own != other), Obstacle::Exceptions)?;
        let set = self.attributes_at(id, AttributePlace::Function);
        let has = |name| self.find_attribute(set, name).is_some();
        forbid(has(Name::NAKED) || callee.prologue().is_some(), Obstacle::OwnFrame)?;
        forbid(has(Name::PRESPLITCOROUTINE), Obstacle::Tokens)?;
        self.judge_attributes(call.0.body.function, id)?;
        self.judge_body(call, body, signature.result())?;
        Ok((id, self.by_value_arguments(call, id)?))
    }

    fn judge_body(&self, call: CallSite<'_>, body: Body<'_>, result: TypeId) -> Judged {
        let (site, caller) = (call.0, call.0.body);
        let is_finished = body.entry().is_some() && body.blocks().all(|block| block.terminator().is_some());
        forbid(!is_finished, Obstacle::Unfinished)?;
        let unwind = (site.data.kind == Kind::Invoke).then(|| site.record().get(at::Invoke::unwind));
        let unwind = unwind.map(|unwind| caller.block(unwind));
        let outer_pad =
            unwind.map(|block| block.terminator().and(block.pad()).ok_or(Obstacle::Unfinished)).transpose()?;
        let is_enclosed = unwind.is_some() || call.bundles().any(|bundle| bundle.tag() == b"funclet");
        let mut exception = None;
        for inst in body.blocks().flat_map(|block| block.entries()) {
            forbid(!is_closed(inst), Obstacle::Unfinished)?;
            let operand_type = || inst.operands().next().map(|value| self.value_type(body.function, value));
            match inst.data.kind {
                Kind::Return => forbid(operand_type().unwrap_or(TypeId::VOID) != result, Obstacle::Unfinished)?,
                Kind::IndirectBranch => return Err(Obstacle::BlockAddress),
                Kind::LandingPad => exception = Some(inst.ty()),
                Kind::Resume => exception = operand_type(),
                kind if kind.is_pad() => forbid(is_enclosed, Obstacle::Funclets)?,
                kind if kind.is_call() => self.judge_inner_call(CallSite(inst), caller.function)?,
                _ => {}
            }
        }
        let Some(exception) = exception else { return Ok(()) };
        let has_pads = self.global(caller.function).as_function().is_some_and(|it| it.personality().is_some());
        let own = outer_pad.or_else(|| caller.blocks().take_while(|_| has_pads).find_map(|block| block.pad()));
        forbid(own.is_some_and(|own| own.ty() != exception), Obstacle::Exceptions)
    }

    fn judge_inner_call(&self, call: CallSite<'_>, caller: GlobalId) -> Judged {
        let is_musttail = call.0.data.kind == Kind::Call
            && call.0.record().get::<TailCall>(at::Call::tail_call) == TailCall::MUSTTAIL;
        forbid(is_musttail, Obstacle::MustTail)?;
        let name = self.callee_name(call.0);
        OF_OWN_FRAME.iter().try_for_each(|row| forbid(name.starts_with(row.0.as_bytes()), row.1))?;
        let returns_twice =
            || self.find_attribute(self.attributes_at(caller, AttributePlace::Function), Name::RETURNS_TWICE).is_some();
        forbid(self.call_has(call, Name::RETURNS_TWICE) && !returns_twice(), Obstacle::OwnFrame)
    }

    /// Whether a call, or the function that it names, has an attribute.
    pub(super) fn call_has(&self, call: CallSite<'_>, name: Name) -> bool {
        let own = call.attributes().and_then(|list| self.attribute_list(list).function());
        let of_callee =
            call.callee().as_global().and_then(|callee| self.attributes_at(callee, AttributePlace::Function));
        [own, of_callee].into_iter().any(|set| self.find_attribute(set, name).is_some())
    }
}

/// Whether every instruction and block that an instruction names is in the body.
fn is_closed(inst: Instruction<'_>) -> bool {
    let (data, mut is_closed) = (inst.body.data, true);
    data.for_each_leaf(inst.record().words, &mut |word: Word| match word.tag() {
        Tag::Instruction => is_closed &= data.block_of(InstId(word)).is_some(),
        Tag::Block => is_closed &= data.has_block(crate::ir::BlockId(word)),
        _ => {}
    });
    is_closed
}
