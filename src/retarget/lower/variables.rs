//! Where variables are: debug records, and the intrinsics that came before them.

use foldhash::{HashMap, HashSet};

use super::attachments::ASSIGNMENT_TRACKING;
use super::{Lowerer, Lowering};
use crate::ir::body::BodyData;
use crate::ir::dwarf::Operation as Op;
use crate::ir::expression::{arguments_of, read_expression};
use crate::ir::instructions::{Kind, at};
use crate::ir::release::{Feature, Releases, Rule, since};
use crate::ir::word::{Tag, Word};
use crate::ir::{DebugLoc, NodeId, NodeKind, TypeId, constants, groups, nodes, types};

/// The releases whose `llc` does not crash on the location of a variable right after a label.
const COMPILED_LABELS: Releases = since(8);

const INTRINSICS: [(&str, usize); 5] =
    [("dbg.value", 3), ("dbg.declare", 3), ("dbg.label", 1), ("dbg.assign", 6), ("dbg.addr", 3)];
const VALUE: usize = 0;
const DECLARE: usize = 1;
const LABEL: usize = 2;
const ASSIGN: usize = 3;

#[derive(Default)]
pub(super) struct Variables {
    /// The function and the signature of each of `INTRINSICS`.
    callees: [Option<(Word, TypeId)>; INTRINSICS.len()],
    /// What each expression becomes, unless it cannot be expressed, for a plain value and for a list.
    expressions: HashMap<(Word, bool), Option<Word>>,
    /// The assignments of this function whose stores are still there.
    stored: HashSet<Word>,
    records: u64,
    assignments: u64,
}

impl Lowerer<'_> {
    pub(super) fn find_assignments(&mut self, old: &BodyData) {
        if self.from.has(nodes::Kind::AssignId) && !self.has(ASSIGNMENT_TRACKING) {
            let pairs = old.insts.iter().flat_map(|inst| old.attachment_words(inst).as_chunks().0);
            self.variables.stored =
                pairs.filter(|[kind, _]| *kind == self.attachments.assign_id).map(|it| it[1]).collect();
        }
    }

    pub(super) fn count_records(&mut self) {
        self.log.count(Lowering::DebugRecord, Feature::DebugRecords.description(), self.variables.records);
        self.log.count(Lowering::Assignment, "a tracked assignment", self.variables.assignments);
    }

    /// Changes a record, or writes a call and returns null.
    pub(super) fn lower_record(&mut self, kind: &mut Kind, record: &mut [Word]) -> Option<Word> {
        use at::DebugAssign::{address, address_expression, assign_id, expression, value, variable};
        if *kind == Kind::DebugDeclareValue && !self.has(*kind) {
            self.note(Lowering::VariableLocation, Feature::DeclareValueRecords.description());
            *kind = Kind::DebugValue;
        }
        if self.has(Feature::DebugRecords) {
            for (place, how) in [(value, expression), (address, address_expression)] {
                if how < record.len() && self.lower_expression(record[how], true).is_none() {
                    [record[place], record[how]] = self.nowhere(record[place], record[how]);
                }
            }
            record.iter_mut().for_each(|word| *word = self.word(*word));
            return None;
        }
        self.variables.records += 1;
        self.take_location(record[kind.location_node()?]);
        let (which, positions): (_, &[usize]) = match *kind {
            Kind::DebugLabel => (LABEL, &[at::DebugLabel::label]),
            Kind::DebugDeclare => (DECLARE, &[value, variable, expression]),
            Kind::DebugAssign => (ASSIGN, &[value, variable, expression, assign_id, address, address_expression]),
            _ => (VALUE, &[value, variable, expression]),
        };
        let mut arguments = [Word::NULL; 6];
        for (argument, &position) in arguments.iter_mut().zip(positions) {
            let word = record[position];
            *argument = if matches!(word.tag(), Tag::Node | Tag::String | Tag::Group) {
                word
            } else {
                let lowered = self.word(word);
                self.out.wrap(lowered)
            };
        }
        self.place_variable(which, arguments)
    }

    /// A call holds its location by value, even if that was a distinct node.
    fn take_location(&mut self, node: Word) {
        if node.is(Tag::Node)
            && let NodeKind::Location(at) = self.module.node(NodeId(node)).kind()
            && let Some(scope) = at.scope().and_then(|scope| scope.as_node())
        {
            let location = DebugLoc::new(at.line(), at.column().try_into().unwrap_or(0), scope);
            let location = location.with_inlined_at(at.inlined_at().and_then(|call| call.as_node()));
            self.nodes.reach(location.scope);
            self.nodes.reach(location.inlined_at);
            self.out.location = self.out.body.push_location(location);
        }
    }

    pub(super) fn lower_debug_call(&mut self, name: &str, given: &[Word]) -> Option<Word> {
        let which = INTRINSICS.iter().position(|row| row.0.ends_with(name))?;
        self.place_variable(which, std::array::from_fn(|position| given.get(position).copied().unwrap_or_default()))
    }

    /// Calls one of `INTRINSICS`. The values among the arguments are lowered, and the nodes are not yet reached.
    fn place_variable(&mut self, mut which: usize, mut arguments: [Word; 6]) -> Option<Word> {
        if self.frame.is_returning {
            self.note(Lowering::VariableLocation, "a debug record where no call can stand");
            return Some(Word::NULL);
        }
        if which == LABEL && !self.has(COMPILED_LABELS) {
            self.note(Lowering::VariableLocation, "the place of a label");
            return Some(Word::NULL);
        }
        if which == ASSIGN && !self.has(ASSIGNMENT_TRACKING) {
            (which, self.variables.assignments) = (VALUE, self.variables.assignments + 1);
            [arguments[0], arguments[2]] = self.home_of(arguments).unwrap_or([arguments[0], arguments[2]]);
        }
        for (value, expression) in [(0, 2), (4, 5)].into_iter().filter(|pair| pair.1 < INTRINSICS[which].1) {
            [arguments[value], arguments[expression]] = self.location_of(arguments[value], arguments[expression]);
        }
        let (name, count) = INTRINSICS[which];
        arguments[..count].iter().for_each(|&word| self.nodes.reach(word));
        if self.variables.callees[which].is_none() {
            let words = [&[TypeId::VOID.0, false.into()], &[TypeId::METADATA.0; 6][..count]].concat();
            let signature = self.module.intern_type(types::Kind::Function, &words);
            self.variables.callees[which] = self.declared(name, signature).map(|callee| (callee, signature));
        }
        match self.variables.callees[which] {
            Some((callee, signature)) => _ = self.call(callee, signature, TypeId::VOID, &arguments[..count]),
            None => self.note(Lowering::VariableLocation, format!("`llvm.{name}`")),
        }
        Some(Word::NULL)
    }

    /// While the store of an assignment is there, its variable is in memory. That stays true when code writes to it
    /// through a pointer, which the assigned value would not.
    fn home_of(&mut self, [_, _, expression, id, address, offset]: [Word; 6]) -> Option<[Word; 2]> {
        let pointer = self.unwrapped(address).filter(|_| self.variables.stored.contains(&id))?;
        let is_gone =
            [constants::Kind::Undef, constants::Kind::Poison].iter().any(|&it| self.is_constant_of(pointer, it));
        let mut elements = self.elements_of(offset).filter(|_| !is_gone)?;
        elements.push(Op::DEREF.0.into());
        elements.extend(fragment_of(&self.elements_of(expression)?));
        Some([address, self.expression(&elements)])
    }

    /// The value that a metadata operand wraps, or the only one that it lists.
    fn unwrapped(&self, operand: Word) -> Option<Word> {
        let (_, words) = operand.is(Tag::Group).then(|| self.out.body.group(operand))?;
        <[Word; 1]>::try_from(words).ok().map(|[value]| value)
    }

    /// A value and an expression that the release takes.
    #[inline]
    fn location_of(&mut self, operand: Word, expression: Word) -> [Word; 2] {
        let is_list = operand.is(Tag::Group) && self.out.body.group(operand).0 == groups::Kind::ArgList;
        if !expression.is(Tag::Node) || !is_list && self.module.record(expression).words.is_empty() {
            return [operand, expression];
        }
        let only = self.unwrapped(operand).filter(|_| is_list && !self.has(Feature::ArgumentLists));
        match self.lower_expression(expression, is_list && only.is_none()) {
            Some(lowered) => [only.map_or(operand, |value| self.out.wrap(value)), lowered],
            None => {
                let [undef, fragment] = self.nowhere(self.unwrapped(operand).unwrap_or(operand), expression);
                [self.out.wrap(undef), fragment]
            }
        }
    }

    /// Says that a variable is nowhere. Without a word of it, it would seem to stay where it was.
    fn nowhere(&mut self, value: Word, expression: Word) -> [Word; 2] {
        self.note(Lowering::VariableLocation, "a location that the release cannot express");
        let ty = Some(self.type_of(value)).filter(|&ty| ty != TypeId::METADATA).unwrap_or(TypeId::I32);
        let elements = self.elements_of(expression).unwrap_or_default();
        [self.undef(ty), self.expression(fragment_of(&elements))]
    }

    fn lower_expression(&mut self, expression: Word, is_of_list: bool) -> Option<Word> {
        if let Some(&known) = self.variables.expressions.get(&(expression, is_of_list)) {
            return known;
        }
        let mut lowered = expression;
        if !is_of_list && !self.has(Feature::ArgumentLists) {
            let elements = self.elements_of(expression).unwrap_or_default();
            lowered =
                elements.strip_prefix(&[Op::LLVM_ARG.0.into(), 0]).map_or(expression, |rest| self.expression(rest));
        }
        let is_entry_value = self.facts_of(lowered).is_some_and(|facts| facts.is_entry_value);
        let fits = self.is_expressible(lowered)
            && (!is_of_list || self.has(Feature::ArgumentLists))
            && !(is_entry_value && self.loses(Rule::EntryValueOfContext));
        self.variables.expressions.insert((expression, is_of_list), fits.then_some(lowered));
        fits.then_some(lowered)
    }

    fn facts_of(&self, word: Word) -> Option<crate::ir::expression::ExpressionFacts> {
        read_expression(self.as_expression(word)?).ok()
    }

    /// Whether this is anything but an expression that the release lacks.
    pub(super) fn is_expressible(&self, word: Word) -> bool {
        self.facts_of(word).is_none_or(|facts| !self.loses(facts.releases))
    }

    fn as_expression(&self, word: Word) -> Option<nodes::Expression<'_>> {
        let record = word.is(Tag::Node).then(|| self.module.record(word))?;
        (record.kind == nodes::Kind::Expression as u8).then_some(nodes::Expression(record))
    }

    fn elements_of(&self, expression: Word) -> Option<Vec<u64>> {
        Some(self.as_expression(expression)?.elements().collect())
    }

    pub(super) fn expression(&mut self, elements: &[u64]) -> Word {
        let words: Vec<Word> = elements.iter().map(|&element| self.module.int_word(element)).collect();
        self.module.intern(Tag::Node, nodes::Kind::Expression as u8, &words)
    }
}

/// The operation that says which part of its variable an expression is about, or nothing.
fn fragment_of(mut elements: &[u64]) -> &[u64] {
    while let Some(op) = elements.first().map(|&code| Op(code as u32)).filter(|&op| op != Op::LLVM_FRAGMENT) {
        elements = elements.get(1 + arguments_of(op).unwrap_or(0)..).unwrap_or_default();
    }
    elements
}
