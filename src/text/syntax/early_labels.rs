//! The labels that the fields of debug-info nodes had in early releases.

use crate::ir::dwarf::SubprogramFlags as Flags;
use crate::ir::nodes::{Kind, at};
use crate::ir::release::{Feature, InReleases, Releases, between, since, until};

/// The labels that said what `spFlags` says, each with its bits there. They count only where that is absent.
pub(crate) const OLD_SUBPROGRAM_FLAGS: [(&str, u32); 4] = [
    ("isLocal", Flags::LOCAL_TO_UNIT.0),
    ("isDefinition", Flags::DEFINITION.0),
    ("isOptimized", Flags::OPTIMIZED.0),
    ("virtuality", Flags::VIRTUAL.0 | Flags::PURE_VIRTUAL.0),
];

pub(crate) const VIRTUALITIES: [&str; 3] =
    ["DW_VIRTUALITY_none", "DW_VIRTUALITY_virtual", "DW_VIRTUALITY_pure_virtual"];

/// A label that a field had before the one in the model's table.
pub(crate) struct EarlyLabel {
    pub(crate) label: &'static str,
    pub(crate) releases: Releases,
    /// Whether its value is `true` or `false`, for the field's one and zero.
    pub(crate) is_bool: bool,
}

/// The releases that give a field the label of the model's table, where they have the field at all, and its labels
/// before those.
pub(crate) fn labels_of(kind: Kind, position: usize) -> Option<(Releases, &'static [EarlyLabel])> {
    const ROOTS: [EarlyLabel; 2] = [
        EarlyLabel { label: "isysroot", releases: until(9), is_bool: false },
        EarlyLabel { label: "sysroot", releases: between(10, 10), is_bool: false },
    ];
    const NAMES: [EarlyLabel; 1] = [EarlyLabel { label: "gnuPubnames", releases: until(7), is_bool: true }];
    match (kind, position) {
        (Kind::SourceModule, at::SourceModule::apinotes) => Some((since(11), &ROOTS)),
        (Kind::CompileUnit, at::CompileUnit::name_table_kind) => Some((Feature::NameTableKinds.releases(), &NAMES)),
        (Kind::Subprogram, at::Subprogram::subprogram_flags) => Some((Feature::SubprogramFlags.releases(), &[])),
        _ => None,
    }
}
