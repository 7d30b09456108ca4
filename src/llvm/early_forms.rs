//! The records of nodes whose operands stood elsewhere in early releases, for import and export.

use crate::ir::dwarf::SubprogramFlags;
use crate::ir::nodes::{Kind, at};
use crate::ir::schema::Field;

/// For each operand of a subprogram, where it stood up to LLVM 7. In the place of `spFlags` was the virtuality.
pub(super) const SUBPROGRAM_OPERANDS: [usize; 18] = [0, 1, 2, 3, 4, 5, 6, 9, 10, 11, 12, 13, 15, 16, 17, 18, 19, 20];
/// The other bits of `spFlags`, each of which was an operand.
pub(super) const SUBPROGRAM_FLAGS: [(usize, SubprogramFlags); 3] =
    [(7, SubprogramFlags::LOCAL_TO_UNIT), (8, SubprogramFlags::DEFINITION), (14, SubprogramFlags::OPTIMIZED)];
pub(super) const VIRTUALITY: u64 = (SubprogramFlags::VIRTUAL.0 | SubprogramFlags::PURE_VIRTUAL.0) as u64;

/// The form that LLVM 7 gives the first operand of a subprogram, a global variable and a subrange.
pub(super) const FIRST_VERSION: u64 = 1 << 1;

/// The operand of a field that has one.
pub(super) const fn operand_of(kind: Kind, field: usize) -> usize {
    crate::ir::nodes::SCHEMAS[kind as usize].fields[field].operand.expect("the field has an operand") as usize
}

/// The field that LLVM put into the middle of a kind's record. Without it, the later operands stand one lower.
pub(super) fn inserted_field(kind: Kind) -> Option<(usize, &'static Field)> {
    let position = match kind {
        Kind::StringType => at::StringType::string_location_expression,
        Kind::SourceModule => at::SourceModule::file,
        Kind::TemplateValueParameter => at::TemplateValueParameter::defaulted,
        _ => return None,
    };
    Some((operand_of(kind, position), &kind.schema().fields[position]))
}
