//! Compile units and subprograms, and the lists that they keep.

use super::Verifier;
use super::debug_nodes::check_reference_flags;
use super::debug_shapes::LOCAL_SCOPE;
use crate::ir::dwarf::{DebugFlags, Language, SubprogramFlags};
use crate::ir::nodes::{self, Kind, at};
use crate::ir::release::Rule;
use crate::ir::typing::{Checked, require};
use crate::ir::word::Word;
use crate::ir::{Node, NodeId};

pub(super) fn is_of_fortran(unit: nodes::CompileUnit<'_>) -> bool {
    use Language as L;
    [L::FORTRAN77, L::FORTRAN90, L::FORTRAN95, L::FORTRAN03, L::FORTRAN08, L::FORTRAN18].contains(&unit.language())
}

impl<'a> Verifier<'a> {
    /// The elements of a list that a rule has not yet been applied to.
    fn new_elements(&self, rule: &'static str, list: Word) -> &'a [Word] {
        self.tuple(list).filter(|elements| !elements.is_empty() && self.is_new(rule, [list])).unwrap_or_default()
    }

    pub(super) fn check_unit(&self, unit: nodes::CompileUnit<'_>) -> Checked {
        // As in LLVM, a type is taken to be of the language of the last unit that was met.
        self.is_fortran.set(is_of_fortran(unit));
        let filename = self.field_of(unit.0.word(at::CompileUnit::file), Kind::File, at::File::filename);
        require!(unit.0.storage == crate::ir::table::Storage::Distinct, "a compile unit must be distinct");
        require!(
            filename.is_some_and(|name| !self.module.bytes(name).is_empty()),
            "the file of a compile unit needs a name"
        );
        require!(unit.emission_kind().name().is_some(), "there is no kind of emission {}", unit.emission_kind().0);
        let enums = self.new_elements("enumerations", unit.0.word(at::CompileUnit::enums));
        require!(enums.iter().all(|&ty| self.is_enumeration(ty)), "`enums:` can hold only enumerations");
        let retained = self.new_elements("retained declarations", unit.0.word(at::CompileUnit::retained_types));
        require!(
            retained.iter().all(|&it| self.is_definition(it) != Some(true)),
            "`retainedTypes:` cannot hold the definition of a subprogram"
        );
        if self.has(Rule::NoLocalsInUnits) {
            let lists = [at::CompileUnit::enums, at::CompileUnit::globals, at::CompileUnit::imports];
            let mut listed = lists.iter().flat_map(|&list| self.new_elements("global entities", unit.0.word(list)));
            require!(
                !listed.any(|&entity| self.is_local(entity)),
                "a compile unit cannot list what is local to a function"
            );
        }
        Ok(())
    }

    fn is_local(&self, entity: Word) -> bool {
        let variable = self.field_of(entity, Kind::GlobalVariableExpression, at::GlobalVariableExpression::variable);
        let entity = Some(variable.unwrap_or(entity)).filter(|&it| self.node_kind(it).is_some());
        entity.and_then(|it| self.module.node(NodeId(it)).scope()).is_some_and(|it| self.is_in_class(it.0, LOCAL_SCOPE))
    }

    fn check_embedded_source(&self, subprogram: Node<'_>) -> Checked {
        let has_source = |file| self.field_of(file, Kind::File, at::File::source).map(|source| !source.is_null());
        let unit_file =
            self.field_of(subprogram.record.word(at::Subprogram::unit), Kind::CompileUnit, at::CompileUnit::file);
        let both = has_source(subprogram.record.word(at::Subprogram::file)).zip(unit_file.and_then(has_source));
        require!(
            both.is_none_or(|(own, units)| own == units),
            "the file of a subprogram must hold its source just if that of its unit does"
        );
        Ok(())
    }

    pub(super) fn check_subprogram(&self, node: Node<'a>, subprogram: nodes::Subprogram<'a>) -> Checked {
        require!(
            subprogram.file().is_some() || subprogram.line() == 0,
            "a subprogram cannot have a line without a file"
        );
        require!(subprogram.ty().is_some() || !self.has(Rule::TypedSubprograms), "a subprogram needs a type");
        check_reference_flags(subprogram.flags())?;
        let declaration = node.record.word(at::Subprogram::declaration);
        require!(self.is_definition(declaration) != Some(true), "`declaration:` cannot be a definition");
        if subprogram.subprogram_flags().contains(SubprogramFlags::DEFINITION) {
            require!(node.is_distinct(), "the definition of a subprogram must be distinct");
            require!(subprogram.unit().is_some(), "the definition of a subprogram needs a unit");
            if self.has(Rule::UniformEmbeddedSource) {
                self.check_embedded_source(node)?;
            }
        } else {
            require!(subprogram.unit().is_none(), "the declaration of a subprogram cannot have a unit");
            require!(
                declaration.is_null() || !self.has(Rule::DeclarationHasNoDeclaration),
                "the declaration of a subprogram cannot have `declaration:`"
            );
            require!(
                !subprogram.flags().contains(DebugFlags::ALL_CALLS_DESCRIBED),
                "only a definition can have `DIFlagAllCallsDescribed`"
            );
        }
        self.check_retained(node.id(), node.record.word(at::Subprogram::retained_nodes))
    }

    fn check_retained(&self, subprogram: NodeId, list: Word) -> Checked {
        // From LLVM 23 on, local types and static variables are retained too.
        let is_classic = |&word: &Word| match self.node_kind(word) {
            Some(Kind::ImportedEntity) => self.has(Rule::RetainedImports),
            kind => matches!(kind, Some(Kind::LocalVariable | Kind::Label)),
        };
        let is_own = |&word: &Word| {
            self.module.node(NodeId(word)).scope().and_then(|scope| self.subprogram_of(scope.0)) == Some(subprogram.0)
        };
        let unchecked = self.new_elements("retained nodes", list);
        require!(
            !self.has(Rule::NoRetainedTypes) || unchecked.iter().all(is_classic),
            "`retainedNodes:` can hold only variables, labels and imports"
        );
        // A list that another subprogram has retained is that one's, as its first node shows.
        let sample = if unchecked.is_empty() {
            self.tuple(list).and_then(|all| all.get(..1)).unwrap_or_default()
        } else {
            unchecked
        };
        require!(
            !self.has(Rule::RetainedInOwnScope) || sample.iter().filter(|word| is_classic(word)).all(is_own),
            "`retainedNodes:` holds a node of another scope"
        );
        Ok(())
    }
}
