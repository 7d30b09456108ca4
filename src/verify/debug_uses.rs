//! Debug info where code uses it: attachments, locations, records and the intrinsics that came before records.

use super::Verifier;
use super::body::BodyVerifier;
use super::calls::Call;
use super::debug_shapes::{LOCAL_SCOPE, LOCATION};
use crate::ir::dwarf::DebugFlags;
use crate::ir::instructions::{self, at as field};
use crate::ir::nodes::{self, Kind, at};
use crate::ir::release::{Feature, InReleases, Rule};
use crate::ir::typing::{Checked, require};
use crate::ir::word::{Tag, Word};
use crate::ir::{AttributeName, Global, GlobalId, GlobalKind, Instruction, NodeId, groups};

/// The operands of a record or an intrinsic about a variable, null where it has none.
struct VariableUse {
    is_declare: bool,
    value: Word,
    variable: Word,
    expression: Word,
    /// The id, the address and its expression.
    assignment: Option<[Word; 3]>,
}

/// Where one `DIAssignID` has been met.
#[derive(Default)]
pub(super) struct AssignmentUses {
    first_function: Option<GlobalId>,
    is_spread: bool,
    has_store: bool,
    has_record: bool,
}

impl AssignmentUses {
    /// Adds the uses that another thread met, and says whether all may stand together.
    pub(super) fn absorb(&mut self, other: &Self) -> bool {
        self.is_spread |= other.is_spread || self.first_function.is_some_and(|own| Some(own) != other.first_function);
        self.first_function = other.first_function;
        (self.has_store, self.has_record) = (self.has_store | other.has_store, self.has_record | other.has_record);
        !(self.is_spread && self.has_store && self.has_record)
    }
}

impl<'a> Verifier<'a> {
    /// Files the outcome of a rule of an attachment that the reader drops if the debug info has no version.
    pub(super) fn check_debug_attachment(&self, checked: Checked) {
        if checked.is_ok() || self.has_debug_version() { _ = self.check_debug(checked) } else { self.warn(|| checked) }
    }

    pub(super) fn check_global_debug_attachment(&self, global: Global<'a>, node: Word) -> Checked {
        let (kind, is_distinct) = (self.node_kind(node), self.module.node(NodeId(node)).is_distinct());
        match global.kind() {
            GlobalKind::Variable(_) => {
                // The reader wraps a bare variable in an expression.
                let fits = matches!(kind, Some(Kind::GlobalVariableExpression | Kind::GlobalVariable));
                require!(fits, "the `!dbg` of a variable must be a global variable expression");
            }
            GlobalKind::Function(_) => {
                if self.is_declaration(global) {
                    require!(!is_distinct, "the subprogram of a declaration cannot be distinct");
                } else {
                    require!(kind == Some(Kind::Subprogram), "the `!dbg` of a function must be a subprogram");
                    require!(is_distinct, "the subprogram of a definition must be distinct");
                    require!(self.claim(node, global.id().0), "the subprogram is attached to another function too");
                }
            }
            _ => return Err("only a variable or a function can have `!dbg`".into()),
        }
        Ok(())
    }

    /// Makes a function the owner of a node, and says whether no other is.
    fn claim(&self, node: Word, function: Word) -> bool {
        *self.across_functions.borrow_mut().owners.entry(NodeId(node)).or_insert(function) == function
    }
}

impl<'a> BodyVerifier<'_, 'a> {
    fn subprogram(&self) -> Option<NodeId> {
        self.globals[self.id().index()].subprogram
    }

    pub(super) fn check_location(&self, inst: Instruction<'a>) {
        let Some(location) = inst.location() else { return };
        self.reach(&[location.scope, location.inlined_at]);
        if self.seen.scopes.borrow_mut().insert((location.scope, location.inlined_at)) {
            self.check_debug(self.check_scope_in_function(location.scope, location.inlined_at));
        }
        if location.atom_group != 0 || location.atom_rank != 0 {
            self.check_debug(self.require(Feature::LocationAtoms));
        }
        if location.atom_group != 0 && self.has(Feature::LocationAtoms) {
            let flag = |owner| self.field_of(owner, Kind::Subprogram, at::Subprogram::key_instructions);
            if self.subprogram_of(location.scope).and_then(flag) == Some(Word::NULL) {
                self.check_debug(Err(
                    "a location can have an atom group only under a subprogram with key instructions".into(),
                ));
            }
        }
    }

    /// Checks a node that is a location in this function. Any other passes.
    pub(super) fn check_location_node(&self, node: Word) -> Checked {
        let parts = self.location_parts(node);
        parts.map_or(Ok(()), |(scope, inlined_at)| self.check_scope_in_function(scope, inlined_at))
    }

    fn location_parts(&self, node: Word) -> Option<(Word, Word)> {
        let part = |position: usize| self.field_of(node, Kind::Location, position);
        part(at::Location::scope).zip(part(at::Location::inlined_at))
    }

    fn check_scope_in_function(&self, scope: Word, inlined_at: Word) -> Checked {
        self.check_class("scope", scope, LOCAL_SCOPE)?;
        self.check_class("inlinedAt", inlined_at, LOCATION)?;
        self.check_code_scope(scope)?;
        let outer = if inlined_at.is_null() {
            Some(scope)
        } else {
            self.outermost_location(inlined_at).and_then(|it| Some(self.location_parts(it)?.0))
        };
        let (found, own) = (outer.and_then(|scope| self.subprogram_of(scope)), self.subprogram());
        require!(
            found.zip(own).is_none_or(|(found, own)| found == own.0),
            "the location is in the subprogram of another function"
        );
        Ok(())
    }

    pub(super) fn check_inlinable_has_location(&self, call: Call<'a>) -> Checked {
        if call.inst.data.location == 0 && self.subprogram().is_some() && self.called_function(call).is_some() {
            let is_inlinable = |callee: Global<'_>| !self.is_declaration(callee) && !self.is_interposable(callee);
            let is_described = self.globals[call.callee.index()].subprogram.is_some();
            let needs_location = is_described && self.as_global(call.callee).is_some_and(is_inlinable);
            require!(!needs_location, "a call between functions that have debug info needs a location");
        }
        Ok(())
    }

    pub(super) fn check_assignment_attachment(&self, inst: Instruction<'a>, node: Word) -> Checked {
        use instructions::Kind::{Alloca, Store};
        let is_intrinsic = Call::of(inst).is_some_and(|call| self.intrinsic(call.callee).is_some());
        require!(
            is_intrinsic || matches!(inst.data.kind, Alloca | Store),
            "`{}` cannot have `!DIAssignID`",
            inst.opcode_name()
        );
        require!(self.node_kind(node) == Some(Kind::AssignId), "`!DIAssignID` must be an assignment id");
        self.check_assignment_function(node, true)
    }

    /// An id ties the stores that have it to the records that name it, and all those must be in one function.
    fn check_assignment_function(&self, id: Word, is_store: bool) -> Checked {
        let mut across = self.across_functions.borrow_mut();
        let uses = across.assignments.entry(id).or_default();
        *if is_store { &mut uses.has_store } else { &mut uses.has_record } = true;
        uses.is_spread |= *uses.first_function.get_or_insert(self.id()) != self.id();
        require!(
            !(uses.is_spread && uses.has_store && uses.has_record),
            "the assignment id is also used in another function"
        );
        Ok(())
    }

    pub(super) fn check_debug_record(&self, record: Instruction<'a>) {
        use instructions::Kind::{DebugAssign, DebugDeclare, DebugLabel};
        self.across_functions.borrow_mut().has_debug_records = true;
        let (kind, word) = (record.data.kind, |position: usize| record.record().word(position));
        let node =
            word(if kind == DebugLabel { field::DebugLabel::location_node } else { field::DebugValue::location_node });
        self.check_debug(self.check_location_node(node));
        let place =
            self.location_parts(node).or(record.location().map(|location| (location.scope, location.inlined_at)));
        if kind == DebugLabel {
            self.check_debug(self.check_label_use(word(field::DebugLabel::label), place));
            return;
        }
        let assignment =
            [field::DebugAssign::assign_id, field::DebugAssign::address, field::DebugAssign::address_expression];
        let variable_use = VariableUse {
            is_declare: kind == DebugDeclare,
            value: word(field::DebugValue::value),
            variable: word(field::DebugValue::variable),
            expression: word(field::DebugValue::expression),
            assignment: (kind == DebugAssign).then(|| assignment.map(word)),
        };
        self.check_debug(self.check_variable_use(&variable_use, place));
    }

    /// Checks a call of `llvm.dbg.` and then `name`.
    pub(super) fn check_debug_intrinsic(&self, call: Call<'a>, name: &str) {
        if !["label", "declare", "value", "addr", "assign"].contains(&name) {
            return;
        }
        self.across_functions.borrow_mut().has_debug_intrinsics = true;
        let place = call.inst.location().map(|location| (location.scope, location.inlined_at));
        if name == "label" {
            self.check_debug(self.check_label_use(call.argument(0), place));
        } else if name != "value" || call.arguments.len() == 3 {
            let [value, variable, expression] = [0, 1, 2].map(|position| call.argument(position));
            let assignment = (name == "assign").then(|| [3, 4, 5].map(|position| call.argument(position)));
            let variable_use = VariableUse { is_declare: name == "declare", value, variable, expression, assignment };
            self.check_debug(self.check_variable_use(&variable_use, place));
        }
    }

    fn check_same_subprogram(&self, what: &str, scope: Word, place: Option<(Word, Word)>) -> Checked {
        let (location_scope, _) = place.ok_or_else(|| format!("the description of a {what} needs a location"))?;
        let owners = (scope != location_scope)
            .then(|| self.subprogram_of(scope).zip(self.subprogram_of(location_scope)))
            .flatten();
        require!(
            owners.is_none_or(|(left, right)| left == right),
            "the {what} and the location are in different subprograms"
        );
        Ok(())
    }

    fn check_label_use(&self, label: Word, place: Option<(Word, Word)>) -> Checked {
        let scope = self.field_of(label, Kind::Label, at::Label::scope).ok_or("the label must be a `DILabel`")?;
        self.check_same_subprogram("label", scope, place)
    }

    /// The one value that an operand holds, wrapped or not.
    fn single_value(&self, word: Word) -> Option<Word> {
        match word.tag() {
            Tag::Group => match self.body.data.group(word) {
                (groups::Kind::Value, &[value]) => Some(value),
                _ => None,
            },
            Tag::Constant | Tag::Global | Tag::Instruction | Tag::Argument => Some(word),
            _ => None,
        }
    }

    fn check_variable_use(&self, it: &VariableUse, place: Option<(Word, Word)>) -> Checked {
        let is_value_or_gone = |word: Word| self.single_value(word).is_some() || self.operands(word).is_empty();
        require!(
            is_value_or_gone(it.value) || it.value.is(Tag::Group),
            "the value must be a value, a list of them or an empty node"
        );
        let scope = self.field_of(it.variable, Kind::LocalVariable, at::LocalVariable::scope);
        let scope = scope.ok_or("the variable must be a `DILocalVariable`")?;
        require!(self.node_kind(it.expression) == Some(Kind::Expression), "the expression must be a `DIExpression`");
        let value = self.single_value(it.value);
        if let Some(ty) =
            value.filter(|_| it.is_declare && self.has(Rule::DeclaredAddressType)).map(|value| self.type_of(value))
        {
            require!(
                self.module.is_pointer(ty) || self.module.ty(ty).integer_bits().is_some(),
                "a declared address must be a pointer or an integer"
            );
        }
        if let Some([id, address, expression]) = it.assignment {
            require!(self.node_kind(id) == Some(Kind::AssignId), "the id must be a `DIAssignID`");
            require!(is_value_or_gone(address), "the address must be a value or an empty node");
            require!(
                self.node_kind(expression) == Some(Kind::Expression),
                "the address's expression must be a `DIExpression`"
            );
            self.check_assignment_function(id, false)?;
        }
        self.check_same_subprogram("variable", scope, place)?;
        let variable = nodes::LocalVariable(self.module.record(it.variable));
        if variable.arg() != 0
            && self.subprogram().is_some()
            && place.is_some_and(|(_, inlined_at)| inlined_at.is_null())
        {
            let earlier = self.seen.argument_variables.borrow_mut().insert(variable.arg().into(), it.variable);
            require!(
                earlier.is_none_or(|earlier| earlier == it.variable),
                "two variables describe argument {}",
                variable.arg()
            );
        }
        if self.expression_facts(it.expression).is_some_and(|facts| facts.is_entry_value) {
            self.require_in(Rule::EntryValueOfContext.releases(), "an entry value in code")?;
            let is_context = |value: Word| {
                value.is(Tag::Argument)
                    && self.parameter_names(self.function.attributes(), value.index()).has(AttributeName::SWIFTASYNC)
            };
            require!(
                value.is_some_and(|value| is_context(value) || self.is_undefined(value)),
                "an entry value can only be of a `swiftasync` argument"
            );
        }
        // The members of an anonymous union are artificial variables that share its storage.
        if variable.flags().contains(DebugFlags::ARTIFICIAL) {
            Ok(())
        } else {
            self.check_fragment(it.variable, it.expression)
        }
    }
}
