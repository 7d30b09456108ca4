//! One pass over a module in the order of LLVM's writer, which lists each thing where it is first met.

use std::ops::Range;

use foldhash::HashMap;

use super::metadata::MetadataOrder;
use super::values::{ConstantOrder, TypeOrder};
use crate::ir::body::{BodyData, InstData};
use crate::ir::instructions::{Kind, at};
use crate::ir::word::{Tag, Word};
use crate::ir::{ComdatId, Global, GlobalId, Module, TypeId, globals, groups, types};

/// One defined function, with its parts of the lists of the [`Census`].
pub(super) struct Counted<'m> {
    pub(super) id: GlobalId,
    pub(super) body: &'m BodyData,
    pub(super) operands: Range<usize>,
    pub(super) wrapped: Range<usize>,
    pub(super) located: Range<usize>,
}

pub(super) struct Census<'m> {
    module: &'m Module,
    pub(super) types: TypeOrder<'m>,
    pub(super) of_module: ConstantOrder<'m>,
    pub(super) of_code: ConstantOrder<'m>,
    pub(super) metadata: MetadataOrder<'m>,
    pub(super) comdats: Vec<ComdatId>,
    /// With the sets of variables among them.
    pub(super) attribute_lists: Vec<Word>,
    is_list_known: Vec<bool>,
    /// The kinds of attachment, each with its place in the order of first use.
    pub(super) kinds: HashMap<Word, usize>,
    pub(super) functions: Vec<Counted<'m>>,
    /// Each constant that is an operand of an instruction.
    pub(super) operands: Vec<Word>,
    /// Each value and argument list that code has as metadata. A list's values stand before it.
    pub(super) wrapped: Vec<Word>,
    /// For debug records: the `InstData::location`, and the position in `MetadataOrder::locations`.
    pub(super) located: Vec<(u32, u32)>,
}

impl<'m> Census<'m> {
    pub(super) fn of(module: &'m Module, globals: &[GlobalId]) -> Self {
        let mut census = Self {
            module,
            types: TypeOrder::new(module),
            of_module: ConstantOrder::new(module),
            of_code: ConstantOrder::new(module),
            metadata: MetadataOrder::new(module),
            comdats: Vec::new(),
            attribute_lists: Vec::new(),
            is_list_known: vec![false; module.table(Tag::AttributeList).len()],
            kinds: HashMap::default(),
            functions: Vec::new(),
            operands: Vec::new(),
            wrapped: Vec::new(),
            located: Vec::new(),
        };
        let globals: Vec<Global<'m>> = globals.iter().map(|&id| module.global(id)).collect();
        census.declarations(&globals);
        module.named_metadata.iter().flat_map(|named| &named.nodes).for_each(|&node| census.node(node));
        for &global in &globals {
            let body = module.body_data(global.id());
            census.metadata.switch_to(body.map(|_| census.functions.len()));
            global.attachment_words().chunks_exact(3).for_each(|words| census.attachment(words[1], words[2]));
            body.into_iter().for_each(|body| census.body(global, body));
        }
        census
    }

    fn declarations(&mut self, all: &[Global<'m>]) {
        use globals::at::{Alias, Function, IFunc, Variable};
        let mut is_comdat_known = vec![false; self.module.table(Tag::Comdat).len()];
        for global in all {
            let is_new = |comdat: &ComdatId| !std::mem::replace(&mut is_comdat_known[comdat.0.index()], true);
            self.comdats.extend(global.comdat().filter(is_new));
            self.types.add(global.ty());
            self.types.add(global.value_type());
            global.as_function().into_iter().for_each(|function| self.attribute_list(function.attributes().into()));
        }
        let operands: [(globals::Kind, &[usize]); 4] = [
            (globals::Kind::Variable, &[Variable::initializer, Variable::attributes]),
            (globals::Kind::Alias, &[Alias::aliasee]),
            (globals::Kind::IFunc, &[IFunc::resolver]),
            (globals::Kind::Function, &[Function::personality, Function::prefix, Function::prologue]),
        ];
        for (kind, fields) in operands {
            for global in all.iter().filter(|global| global.code() == kind) {
                for word in fields.iter().map(|&field| global.record.word(field)) {
                    self.of_module.add(word, &mut self.types);
                    self.attribute_lists.extend(word.is(Tag::AttributeSet).then_some(word));
                }
            }
        }
        self.types.add(TypeId::METADATA);
    }

    #[inline]
    fn attribute_list(&mut self, list: Word) {
        if list.is_null() || std::mem::replace(&mut self.is_list_known[list.index()], true) {
            return;
        }
        let module = self.module;
        self.attribute_lists.push(list);
        let sets = module.record(list).words.iter().filter(|set| !set.is_null());
        let words =
            sets.flat_map(|&set| module.record(set).words).flat_map(|&attribute| module.record(attribute).words);
        words.filter(|word| word.is(Tag::Type)).for_each(|&ty| self.types.add(ty));
    }

    /// The values in any metadata are the module's.
    #[inline(always)]
    fn take_values(&mut self) {
        if !self.metadata.new_values.is_empty() {
            self.metadata.new_values.drain(..).for_each(|value| self.of_module.add(value, &mut self.types));
        }
    }

    #[inline(always)]
    fn node(&mut self, word: Word) {
        if !word.is_null() {
            self.metadata.add(word);
            self.take_values();
        }
    }

    #[inline]
    fn attachment(&mut self, kind: Word, node: Word) {
        let place = self.kinds.len();
        self.kinds.entry(kind).or_insert(place);
        self.node(node);
    }

    fn body(&mut self, function: Global<'m>, body: &'m BodyData) {
        let (operands, wrapped, located) = (self.operands.len(), self.wrapped.len(), self.located.len());
        let parameters = &self.module.record(function.value_type().0).words[types::at::Function::parameters..];
        parameters.iter().for_each(|&ty| self.types.add(ty));
        let mut settled = wrapped;
        for inst in &body.insts {
            if inst.kind.is_debug_record() {
                self.debug_record(body, inst);
                continue;
            }
            let of_records = self.wrapped.len() - settled;
            self.instruction(body, inst);
            // What an instruction wraps is numbered before what its debug records do.
            if self.wrapped.len() > settled + of_records {
                self.wrapped[settled..].rotate_left(of_records);
            }
            settled = self.wrapped.len();
        }
        self.functions.push(Counted {
            id: function.id(),
            body,
            operands: operands..self.operands.len(),
            wrapped: wrapped..self.wrapped.len(),
            located: located..self.located.len(),
        });
    }

    #[inline(always)]
    fn instruction(&mut self, body: &BodyData, inst: &InstData) {
        let words = body.record_words(inst);
        if inst.kind.is_call() {
            let (fields, arguments) = words.split_at(inst.kind.schema().fields.len());
            arguments.iter().for_each(|&word| self.argument(body, word));
            if !fields[at::Call::bundles].is_null() {
                let bundles = body.group(fields[at::Call::bundles]).1.iter();
                bundles.flat_map(|&bundle| &body.group(bundle).1[1..]).for_each(|&word| self.argument(body, word));
            }
            if inst.kind != Kind::Call {
                self.types.add(TypeId::LABEL);
            }
            self.operand(body, fields[at::Call::callee]);
            self.types.add(inst.ty);
            self.attribute_list(fields[at::Call::attributes]);
            self.types.add(fields[at::Call::function_type]);
        } else {
            // The blocks of a phi are not its operands.
            let step = if inst.kind == Kind::Phi { 2 } else { 1 };
            let first = if inst.kind == Kind::Phi { at::Phi::incoming } else { 0 };
            words[first..].iter().step_by(step).for_each(|&word| self.operand(body, word));
            words.first().filter(|word| word.is(Tag::Type)).into_iter().for_each(|&stated| self.types.add(stated));
            self.types.add(inst.ty);
        }
        body.attachment_words(inst).chunks_exact(2).for_each(|words| self.attachment(words[0], words[1]));
        if let Some(location) = body.location(inst) {
            self.node(location.scope);
            self.node(location.inlined_at);
        }
    }

    #[inline(always)]
    fn operand(&mut self, body: &BodyData, word: Word) {
        if word.is(Tag::Instruction) {
            self.types.add(body.insts[word.index()].ty);
        } else if word.is(Tag::Constant) {
            self.of_code.add(word, &mut self.types);
            self.operands.push(word);
        } else if word.is(Tag::Block) {
            self.types.add(TypeId::LABEL);
        }
    }

    #[inline(always)]
    fn argument(&mut self, body: &BodyData, word: Word) {
        if crate::llvm::export::operands::is_metadata(word) {
            self.metadata_operand(body, word);
        } else {
            self.operand(body, word);
        }
    }

    /// Groups nest at most twice here.
    fn metadata_operand(&mut self, body: &BodyData, word: Word) {
        match word.tag() {
            Tag::Node | Tag::String => self.node(word),
            Tag::Constant | Tag::Global => {
                self.node(word);
                self.wrapped.push(word);
            }
            Tag::Instruction | Tag::Argument => self.wrapped.push(word),
            Tag::Group => {
                let (kind, values) = body.group(word);
                values.iter().for_each(|&value| self.metadata_operand(body, value));
                self.wrapped.extend((kind == groups::Kind::ArgList).then_some(word));
            }
            _ => {}
        }
    }

    fn debug_record(&mut self, body: &BodyData, inst: &InstData) {
        use at::DebugAssign::{address, address_expression, assign_id, expression, location_node, value, variable};
        let word = |field: usize| body.record_words(inst).get(field).copied().unwrap_or_default();
        if inst.kind == Kind::DebugLabel {
            self.node(word(at::DebugLabel::label));
            self.node(word(at::DebugLabel::location_node));
        } else {
            self.metadata_operand(body, word(value));
            [expression, variable, location_node].into_iter().for_each(|field| self.node(word(field)));
        }
        if let Some(location) = body.location(inst) {
            self.located.push((inst.location, self.metadata.add_location(location)));
            self.take_values();
        }
        if inst.kind == Kind::DebugAssign {
            self.metadata_operand(body, word(address));
            [assign_id, address_expression].into_iter().for_each(|field| self.node(word(field)));
        }
    }
}
