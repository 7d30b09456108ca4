//! Constants.

use super::printer::{Printer, Step, keyword};
use crate::ir::constants::{self, at, sign_extend};
use crate::ir::release::Spelling;
use crate::ir::word::{Tag, Word};
use crate::ir::{
    BinaryOp, CastOp, ConstId, ConstantKind, Flags, GlobalId, Predicate, Type, TypeId, TypeKind, UnaryOp, globals,
};

/// The widest integer type that LLVM allows.
const WIDEST_INTEGER: u32 = 1 << 23;

impl<'m> Printer<'m, '_> {
    fn kind_of(&self, constant: Word) -> ConstantKind<'m> {
        self.module.constant(ConstId(constant)).kind()
    }

    /// Starts a constant, without its type.
    pub(super) fn open_constant(&mut self, word: Word) {
        let constant = self.module.constant(ConstId(word));
        let (ty, words) = (constant.ty(), constant.record.words);
        match constant.kind() {
            ConstantKind::Global(global) => self.global_name(global),
            ConstantKind::Null(_) => {
                self.out.text(match self.module.ty(ty).kind() {
                    TypeKind::Pointer(_) | TypeKind::TypedPointer(_) => "null",
                    TypeKind::Token(_) => "none",
                    _ => "zeroinitializer",
                });
            }
            ConstantKind::Undef(_) => _ = self.out.text("undef"),
            ConstantKind::Poison(_) => _ = self.out.text("poison"),
            ConstantKind::Integer(integer) => self.scalar(ty, |printer, ty| match ty.integer_bits() {
                Some(1) => _ = printer.out.text(if integer.value() == 0 { "false" } else { "true" }),
                _ => _ = printer.out.signed(integer.value()),
            }),
            ConstantKind::WideInteger(wide) => self.scalar(ty, |printer, _| printer.out.wide_integer(wide.bytes())),
            ConstantKind::Float(float) => {
                self.scalar(ty, |printer, ty| printer.float(ty, float.bits(), float.high_bits()));
            }
            ConstantKind::Aggregate(aggregate) => self.open_aggregate(ty, aggregate.elements().words()),
            ConstantKind::Data(data) => self.data(ty, data.bytes(), true),
            ConstantKind::Binary(binary) => {
                keyword!(self, BinaryOp, binary.op());
                self.flags(binary.flags());
                self.open_operands(&words[at::Binary::left..=at::Binary::right]);
            }
            ConstantKind::Unary(unary) => {
                keyword!(self, UnaryOp, unary.op());
                self.open_operands(&words[at::Unary::operand..]);
            }
            ConstantKind::Cast(cast) => {
                keyword!(self, CastOp, cast.op()).text(" (");
                self.then(&[Step::Constant(cast.operand().0), Step::Text(" to "), Step::Type(ty.0), Step::Text(")")]);
            }
            ConstantKind::Compare(compare) => {
                self.predicate(compare.predicate(), Flags::EMPTY);
                self.open_operands(&words[at::Compare::left..]);
            }
            ConstantKind::GetElementPtr(gep) => self.open_gep(gep),
            ConstantKind::Select(_) | ConstantKind::ExtractElement(_) | ConstantKind::InsertElement(_) => {
                self.out.text(constants::Kind::of(constant.record.kind).schema().label);
                self.open_operands(&words[1..]);
            }
            ConstantKind::ShuffleVector(shuffle) => match self.shuffled_splat(shuffle) {
                Some(element) => self.open_splat(element),
                None => {
                    self.out.text("shufflevector (");
                    let vectors = Step::List(&words[at::ShuffleVector::left..=at::ShuffleVector::right]);
                    self.then(&[vectors, Step::Text(", "), Step::Mask(shuffle.mask().0), Step::Text(")")]);
                }
            },
            ConstantKind::BlockAddress(address) => self.block_address(address),
            ConstantKind::DsoLocalEquivalent(equivalent) => {
                self.out.text("dso_local_equivalent ");
                self.global_name(equivalent.global());
            }
            ConstantKind::NoCfi(no_cfi) => {
                self.out.text("no_cfi ");
                self.global_name(no_cfi.global());
            }
            ConstantKind::PointerAuth(_) => {
                let mut operands = &words[at::PointerAuth::pointer..];
                while let [rest @ .., last] = operands
                    && rest.len() >= 2
                    && self.is_zero(*last)
                {
                    operands = rest;
                }
                self.out.text("ptrauth");
                self.open_operands(operands);
            }
            ConstantKind::InlineAsm(asm) => {
                self.out.text("asm ").text_if(asm.has_side_effects(), "sideeffect ");
                self.out.text_if(asm.aligns_stack(), "alignstack ").text_if(asm.is_intel_dialect(), "inteldialect ");
                self.out.text_if(asm.can_unwind(), "unwind ").quoted(asm.assembly());
                self.out.text(", ").quoted(asm.constraints());
            }
        }
    }

    pub(super) fn global_name(&mut self, global: GlobalId) {
        let word = self.module.resolve(global.0);
        if !word.is(Tag::Global) {
            return self.bad_reference();
        }
        let name = self.module.record(word).word(globals::at::Variable::name);
        self.name_or_number("@", name, name.is_null().then(|| self.numbering.number(word)));
    }

    /// `icmp` or `fcmp`, the flags, and the condition.
    pub(super) fn predicate(&mut self, predicate: Predicate, flags: Flags) {
        self.out.text(if predicate.is_float() { "fcmp" } else { "icmp" });
        self.flags(flags);
        self.out.text(" ");
        match predicate.name().and_then(|name| name.split_once(' ')) {
            Some((_, condition)) => self.out.text(condition),
            None => keyword!(self, Predicate, predicate),
        };
    }

    fn float(&mut self, ty: Type<'m>, low: u64, high: u64) {
        if self.module.has(Spelling::FloatLiterals) {
            self.out.float_literal(ty.code(), u128::from(high) << 64 | u128::from(low));
        } else {
            self.out.float(ty.code(), low, high);
        }
    }

    /// A number, which fills every lane if its type is a vector.
    #[inline]
    fn scalar(&mut self, ty: TypeId, write: impl FnOnce(&mut Self, Type<'m>)) {
        let ty = self.module.ty(ty);
        let Some(vector) = ty.as_vector() else { return write(self, ty) };
        self.out.text("splat (");
        self.ty(vector.element().0);
        self.out.text(" ");
        write(self, self.module.ty(vector.element()));
        self.out.text(")");
    }

    /// The value of an integer constant, with no type. Any other constant is written in full.
    pub(super) fn bare_integer(&mut self, constant: Word, is_unsigned: bool) {
        let bits = self.module.ty(self.type_of(constant)).integer_bits().filter(|&bits| bits <= WIDEST_INTEGER);
        let unsigned_bits = bits.filter(|&bits| is_unsigned && bits > 0);
        match (self.kind_of(constant), unsigned_bits) {
            (ConstantKind::Integer(integer), Some(bits)) => {
                self.out.unsigned(integer.value() as u64 & u64::MAX >> 64u32.saturating_sub(bits));
            }
            (ConstantKind::Integer(integer), None) => _ = self.out.signed(integer.value()),
            (ConstantKind::WideInteger(wide), Some(bits)) if wide.bytes().last().is_some_and(|&top| top >= 0x80) => {
                let mut bytes = wide.bytes().to_vec();
                bytes.resize(bits as usize / 8 + 1, 0xff);
                bytes[bits as usize / 8] &= (1 << (bits % 8)) - 1;
                self.out.wide_integer(&bytes);
            }
            (ConstantKind::WideInteger(wide), _) => self.out.wide_integer(wide.bytes()),
            _ => self.typed_value(constant),
        }
    }

    pub(super) fn is_zero(&self, constant: Word) -> bool {
        match self.kind_of(constant) {
            ConstantKind::Null(_) => true,
            ConstantKind::Integer(integer) => integer.value() == 0,
            ConstantKind::WideInteger(wide) => wide.bytes().is_empty(),
            ConstantKind::Float(float) => float.bits() | float.high_bits() == 0,
            ConstantKind::Data(data) => data.bytes().iter().all(|&byte| byte == 0),
            _ => false,
        }
    }

    fn is_undefined(&self, constant: Word) -> bool {
        matches!(self.kind_of(constant), ConstantKind::Undef(_) | ConstantKind::Poison(_))
    }

    fn can_splat(&self, element: Word) -> bool {
        use ConstantKind::{Float, Integer, WideInteger};
        self.module.has(Spelling::Splats) && matches!(self.kind_of(element), Integer(_) | WideInteger(_) | Float(_))
    }

    fn open_splat(&mut self, element: Word) {
        self.out.text("splat (");
        self.then(&[Step::Constant(element), Step::Text(")")]);
    }

    /// The number that a shuffle copies into every lane, which is how a scalable splat is held.
    fn shuffled_splat(&self, shuffle: constants::ShuffleVector<'m>) -> Option<Word> {
        let ConstantKind::InsertElement(insert) = self.kind_of(shuffle.left().0) else { return None };
        let is_splat = self.is_zero(shuffle.mask().0) && self.is_zero(insert.index().0);
        let is_alone = self.is_undefined(shuffle.right().0) && self.is_undefined(insert.vector().0);
        (is_splat && is_alone && self.can_splat(insert.element().0)).then_some(insert.element().0)
    }

    fn open_operands(&mut self, operands: &'m [Word]) {
        self.out.text(" (");
        self.then(&[Step::List(operands), Step::Text(")")]);
    }

    /// LLVM reads an aggregate into the shortest of its forms, and prints that.
    fn open_aggregate(&mut self, ty: TypeId, elements: &'m [Word]) {
        if elements.iter().all(|&element| self.is_zero(element)) {
            self.out.text("zeroinitializer");
            return;
        }
        let (first, code) = (elements[0], |element: Word| self.module.constant(ConstId(element)).record.kind);
        if elements.iter().all(|&element| self.is_undefined(element) && code(element) == code(first)) {
            return self.open_constant(first);
        }
        let byte = |&element: &Word| match self.kind_of(element) {
            ConstantKind::Integer(integer) if integer.ty() == TypeId::I8 => Some(integer.value() as u8),
            _ => None,
        };
        match self.module.ty(ty).kind() {
            TypeKind::Vector(_) if self.can_splat(first) && elements.iter().all(|&element| element == first) => {
                self.open_splat(first);
            }
            TypeKind::Vector(_) => self.then(&[Step::Text("<"), Step::List(elements), Step::Text(">")]),
            TypeKind::Struct(literal) => self.open_struct(literal.is_packed(), elements),
            TypeKind::NamedStruct(named) => self.open_struct(named.is_packed(), elements),
            _ => match elements.iter().map(byte).collect::<Option<Vec<u8>>>() {
                Some(string) => self.string(&string),
                None => self.then(&[Step::Text("["), Step::List(elements), Step::Text("]")]),
            },
        }
    }

    fn string(&mut self, bytes: &[u8]) {
        self.out.text("c\"");
        for piece in bytes.chunks(4096) {
            self.out.escaped(piece).proceed();
        }
        self.out.text("\"");
    }

    fn data(&mut self, ty: TypeId, bytes: &[u8], may_splat: bool) {
        if bytes.iter().all(|&byte| byte == 0) {
            self.out.text("zeroinitializer");
            return;
        }
        let (element, is_vector) = match self.module.ty(ty).kind() {
            TypeKind::Vector(vector) => (vector.element(), true),
            TypeKind::Array(array) => (array.element(), false),
            _ => return self.string(bytes),
        };
        let view = self.module.ty(element);
        let bits = if let TypeKind::Byte(byte) = view.kind() { Some(byte.bits()) } else { view.integer_bits() };
        let size = match bits.or(view.float_bits()) {
            Some(bits @ (16 | 32 | 64)) => bits as usize / 8,
            Some(8) if is_vector => 1,
            _ => return self.string(bytes),
        };
        let is_splat = is_vector
            && may_splat
            && self.module.has(Spelling::Splats)
            && bytes.chunks(size).all(|lane| bytes.starts_with(lane));
        let (open, close, shown) = match (is_splat, is_vector) {
            (true, _) => ("splat (", ")", &bytes[..size.min(bytes.len())]),
            (false, true) => ("<", ">", bytes),
            (false, false) => ("[", "]", bytes),
        };
        self.out.text(open);
        self.list(shown.chunks(size), |printer, lane| {
            printer.ty(element.0);
            printer.out.text(" ");
            match bits {
                Some(_) => _ = printer.out.signed(sign_extend(lane)),
                None => printer.float(view, lane.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)), 0),
            }
        });
        self.out.text(close);
    }

    /// LLVM holds a mask as plain numbers, so it prints no splat and only one kind of gap.
    pub(super) fn open_mask(&mut self, mask: Word) {
        let (ty, gap) = (self.type_of(mask), if self.module.has(Spelling::PoisonInMasks) { "poison" } else { "undef" });
        self.ty(ty.0);
        self.out.text(" ");
        let is_lane =
            |lane: ConstId| self.is_undefined(lane.0) || matches!(self.kind_of(lane.0), ConstantKind::Integer(_));
        match self.kind_of(mask) {
            ConstantKind::Undef(_) | ConstantKind::Poison(_) => _ = self.out.text(gap),
            ConstantKind::Data(data) => self.data(ty, data.bytes(), false),
            ConstantKind::Aggregate(lanes)
                if lanes.elements().all(is_lane) && !lanes.elements().all(|lane| self.is_zero(lane.0)) =>
            {
                if lanes.elements().all(|lane| self.is_undefined(lane.0)) {
                    self.out.text(gap);
                    return;
                }
                self.out.text("<");
                self.list(lanes.elements(), |printer, lane| match printer.is_undefined(lane.0) {
                    true => _ = printer.out.text("i32 ").text(gap),
                    false => printer.typed_value(lane.0),
                });
                self.out.text(">");
            }
            _ => self.open_constant(mask),
        }
    }

    fn open_gep(&mut self, gep: constants::GetElementPtr<'m>) {
        self.then(&[Step::Text(")")]);
        let indices = gep.indices().words();
        let marked = gep.in_range_index().map_or(indices.len(), |index| indices.len().min(index as usize));
        if marked < indices.len() {
            self.then(&[Step::Text(", inrange "), Step::List(&indices[marked..])]);
        }
        let (source, pointer) = (Step::Type(gep.source_type().0), Step::Constant(gep.pointer().0));
        self.then(&[Step::Text(" ("), source, Step::Text(", "), pointer, Step::Rest(&indices[..marked])]);
        self.out.text("getelementptr");
        self.flags(gep.flags());
        if let (Some(start), Some(end)) = (gep.in_range_start(), gep.in_range_end()) {
            self.out.text(" inrange(");
            if [start, end].iter().all(|&bound| self.module.constant(bound).as_i64().is_some()) {
                self.list([start, end], |printer, bound| printer.bare_integer(bound.0, false));
                self.out.text(")");
            } else {
                self.then(&[Step::Constant(start.0), Step::Text(", "), Step::Constant(end.0), Step::Text(")")]);
            }
        }
    }

    fn block_address(&mut self, address: constants::BlockAddress<'m>) {
        self.out.text("blockaddress(");
        self.global_name(address.function());
        self.out.text(", ");
        let (block, body) = (address.block().0, self.module.body(address.function()));
        let name = body.map_or(Word::NULL, |body| super::locals::name_of(body.data, block));
        let number = body.filter(|_| name.is_null()).and_then(|body| self.numbering.locals(body).number(block));
        self.name_or_number("%", name, number);
        self.out.text(")");
    }
}
