//! `call`, `invoke` and `callbr`.

use super::groups::Group;
use super::instructions::CONTINUATION;
use super::printer::{Printer, keyword};
use super::types::end_of_parameters;
use crate::ir::instructions::{Kind, at};
use crate::ir::word::{Tag, Word};
use crate::ir::{CallSite, CallingConvention, ConstId, GlobalId, InstId, Instruction, InstructionKind, TailCall};

impl<'m> Printer<'m, '_> {
    /// A space and the convention, unless it is C's.
    pub(super) fn calling_convention(&mut self, convention: CallingConvention) {
        if convention == CallingConvention::C {
            return;
        }
        match CallingConvention::NAMES.name_in(self.module.release, convention.number()) {
            Some(name) => self.out.text(" ").text(name),
            None => self.out.text(" cc").unsigned(convention.number()),
        };
        // LLVM spells these two with a space at the end.
        self.out.text_if(matches!(convention, CallingConvention::AVR_INTERRUPT | CallingConvention::AVR_SIGNAL), " ");
    }

    pub(super) fn call(&mut self, call: CallSite<'m>) {
        let (module, inst, record) = (self.module, call.0, call.0.record());
        let plain = if let InstructionKind::Call(plain) = inst.kind() { Some(plain) } else { None };
        let tail_call = plain.map_or(TailCall::NONE, |plain| plain.tail_call());
        if tail_call != TailCall::NONE {
            keyword!(self, TailCall, tail_call).text(" ");
        }
        self.out.text(inst.data.kind.schema().label);
        self.flags(plain.map(|plain| plain.flags()).unwrap_or_default());
        self.calling_convention(call.calling_convention());
        let (callee, attributes) =
            (record.word(at::Call::callee), call.attributes().map(|id| module.attribute_list(id)));
        self.spaced_attributes(attributes.and_then(|list| list.result()));
        if inst.data.kind != Kind::CallBranch {
            self.code_address_space(self.type_of(callee));
        }
        self.out.text(" ");
        let fixed = module.ty(call.function_type()).as_function().filter(|signature| !signature.is_variadic());
        self.ty(fixed.map_or(call.function_type(), |signature| signature.result()).0);
        self.out.text(" ");
        self.value(callee);
        self.out.text("(");
        let arguments = call.arguments().words();
        let commented = self.commented_intrinsic(callee);
        self.list(arguments.iter().enumerate(), |printer, (position, &argument)| {
            if let Some(intrinsic) = commented {
                printer.argument_comment(intrinsic, position, argument);
            }
            printer.ty(printer.type_of(argument).0);
            printer.spaced_attributes(attributes.and_then(|list| list.parameter(position)));
            printer.out.text(" ");
            printer.value(argument);
        });
        let caller = || module.ty(module.global(inst.body.function).value_type()).as_function();
        let forwards_the_rest = tail_call == TailCall::MUSTTAIL && caller().is_some_and(|caller| caller.is_variadic());
        self.out.text(end_of_parameters(forwards_the_rest, arguments.len()));
        self.attribute_group(attributes.and_then(|list| list.function()).map(Group::Stored));
        self.bundles(call);
        if plain.is_none() {
            self.targets(inst);
        }
    }

    fn bundles(&mut self, call: CallSite<'m>) {
        if call.bundles().len() > 0 {
            self.out.text(" [ ");
            self.list(call.bundles(), |printer, bundle| {
                printer.out.quoted(bundle.tag()).text("(");
                printer.typed_values(bundle.operands().words());
                printer.out.text(")");
            });
            self.out.text(" ]");
        }
    }

    fn targets(&mut self, inst: Instruction<'m>) {
        const _: () = assert!(at::Invoke::normal == at::CallBranch::default);
        self.out.text(CONTINUATION).text("to ");
        self.typed_value(inst.record().word(at::Invoke::normal));
        if let InstructionKind::CallBranch(branch) = inst.kind() {
            self.out.text(" [");
            self.typed_values(inst.body.block_list(branch.indirect_targets()).words());
            self.out.text("]");
        } else {
            self.out.text(" unwind ");
            self.typed_value(inst.record().word(at::Invoke::unwind));
        }
    }

    /// ` ; (%base, %derived)`, after a call of `llvm.experimental.gc.relocate`.
    pub(super) fn relocation_comment(&mut self, inst: Instruction<'m>) {
        let words = inst.record().words;
        let (callee, &[token, base, derived]) = (words[at::Call::callee], &words[at::Call::arguments..]) else {
            return;
        };
        if !callee.is(Tag::Global)
            || !self.module.global(GlobalId(callee)).name().starts_with(b"llvm.experimental.gc.relocate")
        {
            return;
        }
        let live = self.statepoint(inst, token).map(|statepoint| {
            let bundle = statepoint.bundles().find(|bundle| bundle.tag() == b"gc-live");
            bundle.map_or(statepoint.arguments(), |bundle| bundle.operands()).words()
        });
        self.out.text(" ; (");
        self.list([base, derived], |printer, index| {
            let index = index.is(Tag::Constant).then(|| printer.module.constant(ConstId(index)).as_i64()).flatten();
            match live.zip(index).and_then(|(live, index)| live.get(usize::try_from(index).ok()?)) {
                Some(&value) => printer.value(value),
                None => _ = printer.out.text(if token.is(Tag::Constant) { "undef" } else { "invalid" }),
            }
        });
        self.out.text(")");
    }

    /// The call that a token comes from. A landing pad stands for the `invoke` that unwinds to it.
    fn statepoint(&mut self, user: Instruction<'m>, token: Word) -> Option<CallSite<'m>> {
        let producer = token.is(Tag::Instruction).then(|| user.body.instruction(InstId(token)))?;
        if producer.data.kind != Kind::LandingPad {
            return producer.as_call();
        }
        let source = self.locals(user.body).predecessors(user.body.block(producer.block()?)).next()?;
        user.body.block(source).terminator()?.as_call()
    }
}
