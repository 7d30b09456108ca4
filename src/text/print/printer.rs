//! The printer's state, and what all its parts share.

use std::sync::Arc;

use super::locals::Locals;
use super::numbering::Numbering;
use super::output::{Output, Sink};
use crate::ir::named::Names;
use crate::ir::release::Spelling;
use crate::ir::word::{Tag, Word};
use crate::ir::{Align, Body, ConstId, Flags, GlobalId, Module, TypeId, Value, groups};
use crate::text::Part;

/// What is left to write of the types and constants that are open. They nest too deeply for recursion.
#[derive(Clone, Copy)]
pub(super) enum Step<'m> {
    Text(&'static str),
    Number(u64),
    Type(Word),
    /// A constant after its type.
    Constant(Word),
    /// Types or constants, with commas between them.
    List(&'m [Word]),
    /// A comma, and then a list.
    Rest(&'m [Word]),
    /// The mask of a `shufflevector`.
    Mask(Word),
}

pub(in crate::text) struct Printer<'m, 's> {
    pub(super) module: &'m Module,
    pub(super) numbering: &'m Numbering<'m>,
    pub(super) out: Output<'s>,
    /// The function whose values are in scope.
    pub(super) body: Option<Body<'m>>,
    locals: Option<Arc<Locals>>,
    steps: Vec<Step<'m>>,
}

/// Writes the name of a value of one of the model's named integer types.
macro_rules! keyword {
    ($printer:expr, $ty:ident, $value:expr) => {
        $printer.keyword($ty::NAMES, $ty::number($value))
    };
}

pub(super) use keyword;

impl<'m, 's> Printer<'m, 's> {
    pub(in crate::text) fn new(numbering: &'m Numbering<'m>, sink: Sink<'s>) -> Self {
        let (module, mut out) = (numbering.module, Output::new(sink));
        out.doubles_backslash = module.has(Spelling::DoubledBackslash);
        Self { module, numbering, out, body: None, locals: None, steps: Vec::new() }
    }

    /// Returns whether the sink took all the text.
    pub(in crate::text) fn print(mut self, part: Part) -> bool {
        if let Part::Block(function, _) | Part::Instruction(function, _) | Part::Value(function, _) = part {
            self.enter(function);
        }
        match (part, self.body) {
            (Part::Module, _) => self.whole_module(),
            (Part::Header, _) => self.header(),
            (Part::Global(id), _) => self.global(self.module.resolve(id.0)),
            (Part::Block(_, id), Some(body)) => self.block(body.block(id), true),
            (Part::Instruction(_, id), Some(body)) => self.instruction(body.instruction(id)),
            (Part::Block(..) | Part::Instruction(..), None) => self.bad_reference(),
            (Part::Value(_, value), _) => self.typed_value(value.into()),
            (Part::Type(id), _) => self.ty(id.0),
            (Part::TypeDefinition(id), _) => self.type_definition(id),
            (Part::Constant(id), _) => self.typed_value(id.0),
            (Part::BareConstant(id), _) => self.value(id.0),
            (Part::Node(id), _) => self.node_definition(self.module.resolve(id.0)),
            (Part::Metadata(operand), _) => self.metadata(operand.into()),
            (Part::Location(location), _) => self.location_body(&location),
            (Part::AttributeSet(id), _) => self.attribute_set(id, false),
            (Part::Attribute(id), _) => self.attribute(self.module.attribute(id), false),
            (Part::Comdat(id), _) => self.comdat_definition(id),
            (Part::NamedMetadata(position), _) => self.named_metadata(&self.module.named_metadata[position]),
            (Part::AnnotationMap(position), _) => self.annotation_map(&self.module.annotation_maps[position]),
        }
        self.out.flush()
    }

    pub(super) fn enter(&mut self, function: GlobalId) {
        (self.body, self.locals) = (self.module.body(function), None);
    }

    /// The numbers and edges of the function in scope.
    #[inline]
    pub(super) fn locals(&mut self, body: Body<'m>) -> &Arc<Locals> {
        self.locals.get_or_insert_with(|| self.numbering.locals(body))
    }

    /// Has `steps` written, in order, after whatever the current step writes.
    #[inline]
    pub(super) fn then(&mut self, steps: &[Step<'m>]) {
        self.steps.extend(steps.iter().rev());
    }

    /// Calls `start`, and takes the steps that it leaves.
    #[inline]
    pub(super) fn complete(&mut self, start: impl FnOnce(&mut Self)) {
        let base = self.steps.len();
        start(self);
        if self.steps.len() > base {
            self.take_steps(base);
        }
    }

    fn take_steps(&mut self, base: usize) {
        while self.steps.len() > base && self.out.proceed() {
            match self.steps.pop() {
                Some(Step::Text(text)) => _ = self.out.text(text),
                Some(Step::Number(number)) => _ = self.out.unsigned(number),
                Some(Step::Type(word) | Step::Constant(word)) => self.open(word),
                Some(step @ (Step::List([first, rest @ ..]) | Step::Rest([first, rest @ ..]))) => {
                    self.out.text_if(matches!(step, Step::Rest(_)), ", ");
                    self.steps.push(Step::Rest(rest));
                    self.open(*first);
                }
                Some(Step::Mask(mask)) => self.open_mask(mask),
                Some(Step::List([]) | Step::Rest([])) | None => {}
            }
        }
        self.steps.truncate(base);
    }

    /// Starts a type, or a constant with its type.
    pub(super) fn open(&mut self, word: Word) {
        if word.is(Tag::Type) {
            return self.open_type(word);
        }
        self.ty(self.type_of(word).0);
        self.out.text(" ");
        self.open_constant(word);
    }

    #[inline]
    pub(super) fn ty(&mut self, ty: Word) {
        self.complete(|printer| printer.open_type(ty));
    }

    #[inline]
    pub(super) fn type_of(&self, value: Word) -> TypeId {
        match (value.tag(), self.body) {
            (Tag::Instruction, Some(body)) => body.data.insts[value.index()].ty,
            (Tag::Constant | Tag::Global, _) => self.module.constant(ConstId(value)).ty(),
            (_, Some(body)) => {
                Value::from_word(value).map_or(TypeId::VOID, |value| self.module.value_type(body.function, value))
            }
            (Tag::Node | Tag::String, None) => TypeId::METADATA,
            (_, None) => TypeId::VOID,
        }
    }

    pub(super) fn typed_value(&mut self, value: Word) {
        self.ty(self.type_of(value).0);
        self.out.text(" ");
        self.value(value);
    }

    /// Writes each of `items`, with commas between them.
    #[inline]
    pub(super) fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        for (position, item) in items.into_iter().enumerate() {
            if !self.out.proceed() {
                return;
            }
            self.out.text_if(position > 0, ", ");
            write(self, item);
        }
    }

    pub(super) fn typed_values(&mut self, values: &[Word]) {
        self.list(values, |printer, &value| printer.typed_value(value));
    }

    /// An operand, without its type.
    pub(super) fn value(&mut self, value: Word) {
        match (value.tag(), self.body) {
            (Tag::Constant | Tag::Global, _) => self.complete(|printer| printer.open_constant(value)),
            (Tag::Instruction | Tag::Argument | Tag::Block, Some(body)) => self.local(body, value, "%"),
            (Tag::Node | Tag::String, _) => self.metadata(value),
            (Tag::Group, Some(body)) => {
                let (kind, values) = body.data.group(value);
                self.out.text_if(kind == groups::Kind::ArgList, "!DIArgList(");
                self.typed_values(values);
                self.out.text_if(kind == groups::Kind::ArgList, ")");
            }
            _ => self.bad_reference(),
        }
    }

    /// The name or number of an argument, block or instruction of the function in scope.
    #[inline]
    pub(super) fn local(&mut self, body: Body<'m>, local: Word, sigil: &str) {
        let name = super::locals::name_of(body.data, local);
        let number = if name.is_null() { self.locals(body).number(local) } else { None };
        self.name_or_number(sigil, name, number);
    }

    #[inline]
    pub(super) fn name_or_number(&mut self, sigil: &str, name: Word, number: Option<u32>) {
        match number {
            Some(number) => _ = self.out.text(sigil).unsigned(number),
            None if name.is_null() => self.bad_reference(),
            None => _ = self.out.text(sigil).name(self.module.bytes(name)),
        }
    }

    #[cold]
    pub(super) fn bad_reference(&mut self) {
        self.out.text("<badref>");
    }

    pub(super) fn keyword(&mut self, names: &Names, value: u32) -> &mut Output<'s> {
        match names.name_of(value) {
            Some(name) => self.out.text(name),
            None => self.out.text("<").text(names.type_name).text(" ").unsigned(value).text(">"),
        }
    }

    /// Each flag after a space.
    #[inline]
    pub(super) fn flags(&mut self, flags: Flags) {
        for flag in flags.keywords() {
            self.out.text(" ");
            keyword!(self, Flags, flag);
        }
    }

    #[inline]
    pub(super) fn align(&mut self, label: &str, align: Option<Align>) {
        if let Some(align) = align {
            self.out.text(label).unsigned(align.bytes());
        }
    }

    /// The address space of a pointer type, or zero.
    pub(super) fn address_space_of(&self, pointer: TypeId) -> u32 {
        self.module.ty(pointer).address_space().unwrap_or(0)
    }

    /// The address space of code. It is left out only where the data layout implies zero.
    pub(super) fn code_address_space(&mut self, pointer: TypeId) {
        let space = self.address_space_of(pointer);
        if space != 0 || self.numbering.has_program_address_space() {
            self.out.text(" addrspace(").unsigned(space).text(")");
        }
    }
}
