//! Blocks, instructions and debug records.

use super::printer::{Printer, Step, keyword};
use crate::ir::instructions::{Kind, at, traits};
use crate::ir::release::Spelling;
use crate::ir::word::{Tag, Word};
use crate::ir::{
    Align, BinaryOp, Block, CastOp, ConstId, Instruction, InstructionKind as Inst, Ordering, RmwOp, TypeId, UnaryOp,
};
use crate::text::syntax::implied::location_position;

/// The column of the comment on a block's predecessors.
const COMMENT_COLUMN: usize = 50;
/// What starts each further line of an instruction.
pub(super) const CONTINUATION: &str = "\n          ";

/// The node that stands for a debug record's location, or null.
#[inline]
pub(super) fn location_node(inst: Instruction<'_>) -> Word {
    if inst.is_debug_record() { inst.record().word(location_position(inst.data.kind)) } else { Word::NULL }
}

/// The fields of a debug record before and after its `location_node`.
#[inline]
pub(super) fn debug_operands(record: Instruction<'_>) -> (&[Word], &[Word]) {
    let (words, location) = (record.record().words, location_position(record.data.kind));
    (&words[..location.min(words.len())], words.get(location + 1..).unwrap_or_default())
}

impl<'m> Printer<'m, '_> {
    /// Each line comes after a newline, but for the first of a block that stands alone.
    pub(super) fn block(&mut self, block: Block<'m>, stands_alone: bool) {
        let is_entry = block.body.data.first_block() == Some(block.id);
        if stands_alone || !is_entry || !block.name().is_empty() {
            self.out.text_if(!stands_alone, if is_entry { "\n" } else { "\n\n" });
            let mark = self.out.mark();
            let is_comment =
                block.name().is_empty() && !self.module.has(Spelling::NumberedLabels) && !self.numbering.is_for_diff;
            if !is_comment || stands_alone || self.locals(block.body).predecessors(block).next().is_some() {
                self.local(block.body, block.id.0, if is_comment { "; <label>:" } else { "" });
                self.out.text(":");
            }
            if !is_entry && !self.numbering.is_for_diff {
                self.out.pad(mark, COMMENT_COLUMN);
                let locals = self.locals(block.body).clone();
                let has_any = locals.predecessors(block).next().is_some();
                self.out.text(if has_any { "; preds = " } else { "; No predecessors!" });
                self.list(locals.predecessors(block), |printer, source| printer.value(source.0));
            }
        }
        for inst in block.entries() {
            if !self.out.proceed() {
                return;
            }
            self.out.text("\n  ").text_if(inst.is_debug_record(), "  ");
            self.instruction(inst);
        }
    }

    pub(super) fn instruction(&mut self, inst: Instruction<'m>) {
        if inst.ty() != TypeId::VOID || inst.data.is_named {
            self.local(inst.body, inst.id.0, "%");
            self.out.text(" = ");
        }
        if inst.is_debug_record() {
            self.debug_record(inst);
        } else {
            self.operation(inst);
            if inst.data.location != 0 {
                self.out.text(", !dbg ");
                self.location(inst);
            }
        }
        for attachment in inst.body.data.attachment_words(inst.data).chunks_exact(2) {
            self.out.text(", ");
            self.attachment(attachment[0], attachment[1]);
        }
        if inst.data.kind == Kind::Call && !self.numbering.is_for_diff {
            self.relocation_comment(inst);
        }
    }

    fn location(&mut self, inst: Instruction<'m>) {
        let Some(location) = inst.body.data.location(inst.data) else {
            self.out.text("(null)");
            return;
        };
        let nodes = (!self.numbering.is_for_diff).then(|| self.numbering.nodes());
        match nodes.and_then(|nodes| nodes.location_number(inst.body.function, inst.data.location)) {
            Some(number) => _ = self.out.text("!").unsigned(number),
            None => self.location_body(location),
        }
    }

    fn debug_record(&mut self, record: Instruction<'m>) {
        self.out.text(record.data.kind.schema().label).text("(");
        let (before, after) = debug_operands(record);
        for &operand in before.iter().chain(after) {
            self.metadata(operand);
            self.out.text(", ");
        }
        match location_node(record) {
            Word::NULL => self.location(record),
            node => self.metadata(node),
        }
        self.out.text(")");
    }

    /// `lead`, and then typed values.
    #[inline]
    fn operands(&mut self, lead: &str, values: &[Word]) {
        self.out.text(lead);
        self.typed_values(values);
    }

    #[inline]
    fn operand(&mut self, lead: &str, value: Word) {
        self.out.text(lead);
        self.typed_value(value);
    }

    #[inline]
    fn led_type(&mut self, lead: &str, ty: TypeId) {
        self.out.text(lead);
        self.ty(ty.0);
    }

    /// Two operands that should have one type.
    fn pair(&mut self, left: Word, right: Word) {
        self.operand(" ", left);
        self.out.text(", ");
        if self.type_of(left) == self.type_of(right) { self.value(right) } else { self.typed_value(right) }
    }

    fn unwind_target(&mut self, block: Word) {
        if block.is_null() { _ = self.out.text(" unwind to caller") } else { self.operand(" unwind ", block) }
    }

    fn ordering(&mut self, scope: &[u8], orderings: &[Ordering], align: Option<Align>) {
        if !scope.is_empty() {
            self.out.text(" syncscope(").quoted(scope).text(")");
        }
        for &ordering in orderings.iter().filter(|&&ordering| ordering != Ordering::NOT_ATOMIC) {
            self.out.text(" ");
            keyword!(self, Ordering, ordering);
        }
        self.align(", align ", align);
    }

    fn access(&mut self, ordering: Ordering, is_volatile: bool) {
        self.out.text_if(ordering != Ordering::NOT_ATOMIC, " atomic").text_if(is_volatile, " volatile");
    }

    // Operands are read as words, not through the views: in a body that is packed for a diff, one may be null.
    fn operation(&mut self, inst: Instruction<'m>) {
        let (record, schema) = (inst.record(), inst.data.kind.schema());
        let word = |position: usize| record.word(position);
        let tail = record.words.get(schema.fields.len()..).unwrap_or_default();
        if let Some(call) = inst.as_call() {
            return self.call(call);
        }
        self.out.text(schema.label);
        match inst.kind() {
            Inst::Return(_) if record.words.is_empty() => _ = self.out.text(" void"),
            Inst::Return(_) => self.operands(" ", record.words),
            Inst::Switch(_) => {
                self.operands(" ", &record.words[..at::Switch::cases]);
                self.out.text(" [");
                for case in tail.chunks_exact(2) {
                    self.operands("\n    ", case);
                }
                self.out.text("\n  ]");
            }
            Inst::IndirectBranch(_) => {
                self.operand(" ", word(at::IndirectBranch::address));
                self.operands(", [", tail);
                self.out.text("]");
            }
            Inst::CleanupReturn(_) => {
                self.out.text(" from ");
                self.value(word(at::CleanupReturn::pad));
                self.unwind_target(word(at::CleanupReturn::unwind));
            }
            Inst::CatchReturn(_) => {
                self.out.text(" from ");
                self.value(word(at::CatchReturn::pad));
                self.operand(" to ", word(at::CatchReturn::target));
            }
            Inst::CatchSwitch(_) | Inst::CleanupPad(_) | Inst::CatchPad(_) => {
                self.out.text(" within ");
                self.value(word(at::CatchPad::parent));
                self.operands(" [", tail);
                self.out.text("]");
                if inst.is_terminator() {
                    self.unwind_target(word(at::CatchSwitch::unwind));
                }
            }
            Inst::Unary(unary) => {
                keyword!(self, UnaryOp, unary.op());
                self.flags(unary.flags());
                self.operand(" ", word(at::Unary::operand));
            }
            Inst::Binary(binary) => {
                keyword!(self, BinaryOp, binary.op());
                self.flags(binary.flags());
                self.pair(word(at::Binary::left), word(at::Binary::right));
            }
            Inst::Cast(cast) => {
                keyword!(self, CastOp, cast.op());
                self.flags(cast.flags());
                self.operand(" ", word(at::Cast::operand));
                self.led_type(" to ", inst.ty());
            }
            Inst::Compare(compare) => {
                self.predicate(compare.predicate(), compare.flags());
                self.pair(word(at::Compare::left), word(at::Compare::right));
            }
            Inst::Alloca(alloca) => {
                self.out.text_if(alloca.is_inalloca(), " inalloca").text_if(alloca.is_swifterror(), " swifterror");
                self.led_type(" ", alloca.allocated_type());
                let count = word(at::Alloca::count);
                let constant = count.is(Tag::Constant).then(|| self.module.constant(ConstId(count)));
                if !constant.is_some_and(|count| count.ty() == TypeId::I32 && count.as_i64() == Some(1)) {
                    self.operand(", ", count);
                }
                self.align(", align ", alloca.align());
                if let space @ 1.. = self.address_space_of(inst.ty()) {
                    self.out.text(", addrspace(").unsigned(space).text(")");
                }
            }
            Inst::Load(load) => {
                self.access(load.ordering(), load.is_volatile());
                self.led_type(" ", inst.ty());
                self.operand(", ", word(at::Load::pointer));
                self.ordering(load.sync_scope(), &[load.ordering()], load.align());
            }
            Inst::Store(store) => {
                self.access(store.ordering(), store.is_volatile());
                self.operands(" ", &[word(at::Store::value), word(at::Store::pointer)]);
                self.ordering(store.sync_scope(), &[store.ordering()], store.align());
            }
            Inst::GetElementPtr(gep) => {
                self.flags(gep.flags());
                self.led_type(" ", gep.source_type());
                self.operands(", ", &record.words[at::GetElementPtr::pointer..]);
            }
            Inst::Fence(fence) => self.ordering(fence.sync_scope(), &[fence.ordering()], None),
            Inst::CompareExchange(exchange) => {
                self.out.text_if(exchange.is_weak(), " weak").text_if(exchange.is_volatile(), " volatile");
                use at::CompareExchange::{expected, pointer, replacement};
                self.operands(" ", &[pointer, expected, replacement].map(word));
                let orderings = [exchange.success_ordering(), exchange.failure_ordering()];
                self.ordering(exchange.sync_scope(), &orderings, exchange.align());
            }
            Inst::AtomicRmw(rmw) => {
                self.out
                    .text_if(rmw.is_volatile(), " volatile")
                    .text_if(rmw.is_elementwise(), " elementwise")
                    .text(" ");
                keyword!(self, RmwOp, rmw.op());
                self.operands(" ", &[word(at::AtomicRmw::pointer), word(at::AtomicRmw::value)]);
                self.ordering(rmw.sync_scope(), &[rmw.ordering()], rmw.align());
            }
            Inst::Phi(phi) => {
                self.flags(phi.flags());
                self.led_type(" ", inst.ty());
                self.out.text(" ");
                self.list(tail.chunks_exact(2), |printer, incoming| {
                    printer.out.text("[ ");
                    printer.list(incoming, |printer, &value| printer.value(value));
                    printer.out.text(" ]");
                });
            }
            Inst::Select(select) => {
                self.flags(select.flags());
                self.operands(" ", &[at::Select::condition, at::Select::if_true, at::Select::if_false].map(word));
            }
            Inst::VaArg(_) => {
                self.operands(" ", record.words);
                self.led_type(", ", inst.ty());
            }
            Inst::ShuffleVector(shuffle) => {
                self.operands(" ", &record.words[..at::ShuffleVector::mask]);
                self.complete(|printer| printer.then(&[Step::Text(", "), Step::Mask(shuffle.mask().0)]));
            }
            Inst::ExtractValue(_) | Inst::InsertValue(_) => {
                self.operands(" ", &record.words[..schema.fields.len()]);
                tail.iter().for_each(|&index| _ = self.out.text(", ").unsigned(self.module.int(index)));
            }
            Inst::LandingPad(pad) => {
                self.led_type(" ", inst.ty());
                self.out.text_if(pad.is_cleanup(), CONTINUATION).text_if(pad.is_cleanup(), "cleanup");
                for (is_filter, clause) in pad.clauses() {
                    self.out.text(CONTINUATION);
                    self.operand(if is_filter { "filter " } else { "catch " }, clause.0);
                }
            }
            Inst::Placeholder(_) => self.led_type("<placeholder> ", inst.ty()),
            _ => {
                debug_assert!(inst.data.kind.is::<{ traits::PLAIN }>(), "{} has no syntax", schema.name);
                self.operands(if record.words.is_empty() { "" } else { " " }, record.words);
            }
        }
    }
}
