//! Which record holds which kind of node, for import and export.

use super::codes::metadata;
use super::early_forms::inserted_field;
use crate::ir::nodes::Kind;
use crate::ir::schema::{Field, Role};
use crate::ir::{Module, Release};

/// Marks the language of a compile unit as a name that has versions.
pub(super) const VERSIONED_LANGUAGE: u64 = 1 << 63;

/// The code of a kind's record, and the bits above `distinct` in its first operand, which say what form it has.
pub(crate) const fn code_and_form(kind: Kind) -> (u32, u64) {
    match kind {
        Kind::Tuple => (metadata::NODE, 0),
        Kind::Location => (metadata::LOCATION, 0),
        Kind::Expression => (metadata::EXPRESSION, 3 << 1),
        Kind::GlobalVariableExpression => (metadata::GLOBAL_VAR_EXPR, 0),
        Kind::Generic => (metadata::GENERIC_DEBUG, 0),
        Kind::Subrange => (metadata::SUBRANGE, 2 << 1),
        Kind::GenericSubrange => (metadata::GENERIC_SUBRANGE, 0),
        Kind::Enumerator => (metadata::ENUMERATOR, 1 << 2),
        Kind::BasicType => (metadata::BASIC_TYPE, 0),
        Kind::FixedPointType => (metadata::FIXED_POINT_TYPE, 0),
        Kind::StringType => (metadata::STRING_TYPE, 0),
        Kind::SubrangeType => (metadata::SUBRANGE_TYPE, 0),
        Kind::DerivedType => (metadata::DERIVED_TYPE, 0),
        Kind::CompositeType => (metadata::COMPOSITE_TYPE, 1 << 1),
        Kind::SubroutineType => (metadata::SUBROUTINE_TYPE, 1 << 1),
        Kind::File => (metadata::FILE, 0),
        Kind::CompileUnit => (metadata::COMPILE_UNIT, 0),
        Kind::Subprogram => (metadata::SUBPROGRAM, 3 << 1),
        Kind::LexicalBlock => (metadata::LEXICAL_BLOCK, 0),
        Kind::LexicalBlockFile => (metadata::LEXICAL_BLOCK_FILE, 0),
        Kind::Namespace => (metadata::NAMESPACE, 0),
        Kind::CommonBlock => (metadata::COMMON_BLOCK, 0),
        Kind::SourceModule => (metadata::MODULE, 0),
        Kind::TemplateTypeParameter => (metadata::TEMPLATE_TYPE, 0),
        Kind::TemplateValueParameter => (metadata::TEMPLATE_VALUE, 0),
        Kind::GlobalVariable => (metadata::GLOBAL_VAR, 2 << 1),
        Kind::LocalVariable => (metadata::LOCAL_VAR, 1 << 1),
        Kind::Label => (metadata::LABEL, 0),
        Kind::ObjCProperty => (metadata::OBJC_PROPERTY, 0),
        Kind::ImportedEntity => (metadata::IMPORTED_ENTITY, 0),
        Kind::Macro => (metadata::MACRO, 0),
        Kind::MacroFile => (metadata::MACRO_FILE, 0),
        Kind::AssignId => (metadata::ASSIGN_ID, 0),
    }
}

/// The bit of the first operand that says that a kind's sizes and offsets are metadata.
pub(super) fn size_bit(kind: Kind) -> u64 {
    match kind {
        Kind::CompositeType => 1 << 2,
        _ => u64::from(kind.schema().position_of(Role::Size).is_some()) << 1,
    }
}

/// How many operands `release` writes for a kind of node, up to the last field that the table gives a place. The last
/// of a file's, its source, is written only when there is one. `None` if the length varies.
pub(super) fn node_length(kind: Kind, release: Release) -> Option<usize> {
    length_with(kind, |field| release.has(field.releases))
}

/// As [`node_length`], for the LLVM that a module came from, which may be a vendor's.
pub(super) fn node_length_for(kind: Kind, module: &Module) -> Option<usize> {
    length_with(kind, |field| module.has_node_field(kind, field))
}

fn length_with(kind: Kind, has: impl Fn(&Field) -> bool) -> Option<usize> {
    let is_open_ended = kind.schema().tail.is_some() || matches!(kind, Kind::Enumerator | Kind::FixedPointType);
    let operands = kind.schema().fields.iter().filter(|field| has(field)).filter_map(|field| field.operand);
    let gap = inserted_field(kind).filter(|(_, field)| !has(field)).map_or(0, |_| 1);
    (!is_open_ended).then(|| operands.max().map_or(1, |last| usize::from(last) + 1 - gap))
}

/// The fewest operands that a kind of node is read with. Other writers leave out some that LLVM writes.
pub(super) fn shortest_node(kind: Kind) -> usize {
    let left_out = match kind {
        Kind::CompositeType => 6,
        Kind::CompileUnit => 5,
        Kind::File => 3,
        Kind::SourceModule => 3,
        Kind::Subrange | Kind::DerivedType => 2,
        Kind::Location | Kind::BasicType | Kind::SubroutineType | Kind::TemplateTypeParameter => 1,
        Kind::Subprogram | Kind::GlobalVariable | Kind::LocalVariable | Kind::ImportedEntity => 1,
        _ => 0,
    };
    node_length(kind, Release::PRESUMED).map_or(1, |len| len - left_out)
}
