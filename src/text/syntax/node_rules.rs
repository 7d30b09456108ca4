//! What LLVM's parser asks of the fields of a debug-info node, beyond their sorts. Any other field is optional.

use super::node_layout::fields;
use crate::ir::named::Names;
use crate::ir::nodes::{Kind, at};

/// The fields that must be written.
pub(crate) fn required(kind: Kind) -> &'static [usize] {
    match kind {
        Kind::Location => fields!(Location: scope),
        Kind::GlobalVariableExpression => fields!(GlobalVariableExpression: variable, expression),
        Kind::Generic => fields!(Generic: tag),
        Kind::Enumerator => fields!(Enumerator: name, value),
        Kind::DerivedType => fields!(DerivedType: tag, base_type),
        Kind::CompositeType => fields!(CompositeType: tag),
        Kind::SubroutineType => fields!(SubroutineType: types),
        Kind::File => fields!(File: filename, directory),
        Kind::CompileUnit => fields!(CompileUnit: file),
        Kind::LexicalBlock => fields!(LexicalBlock: scope),
        Kind::LexicalBlockFile => fields!(LexicalBlockFile: scope, discriminator),
        Kind::Namespace => fields!(Namespace: scope),
        Kind::CommonBlock => fields!(CommonBlock: scope),
        Kind::SourceModule => fields!(SourceModule: scope, name),
        Kind::TemplateTypeParameter => fields!(TemplateTypeParameter: ty),
        Kind::TemplateValueParameter => fields!(TemplateValueParameter: value),
        Kind::LocalVariable => fields!(LocalVariable: scope),
        Kind::Label => fields!(Label: scope, name, file, line),
        Kind::ImportedEntity => fields!(ImportedEntity: tag, scope),
        Kind::Macro => fields!(Macro: kind, name),
        Kind::MacroFile => fields!(MacroFile: file),
        _ => &[],
    }
}

/// The field that cannot be `null` or empty where it is written.
pub(crate) fn never_null(kind: Kind) -> Option<usize> {
    Some(match kind {
        Kind::Location => at::Location::scope,
        Kind::Subrange => at::Subrange::count,
        Kind::CompileUnit => at::CompileUnit::file,
        Kind::LexicalBlock => at::LexicalBlock::scope,
        Kind::LexicalBlockFile => at::LexicalBlockFile::scope,
        Kind::GlobalVariable => at::GlobalVariable::name,
        Kind::LocalVariable => at::LocalVariable::scope,
        Kind::Label => at::Label::scope,
        _ => return None,
    })
}

/// The largest value of a number that LLVM holds in fewer bits than the model does.
pub(crate) fn largest(kind: Kind, position: usize) -> Option<u64> {
    match (kind, position) {
        (Kind::Location, at::Location::atom_rank) => Some(u8::MAX.into()),
        (Kind::Location, at::Location::column)
        | (Kind::LexicalBlock, at::LexicalBlock::column)
        | (Kind::Label, at::Label::column)
        | (Kind::LocalVariable, at::LocalVariable::arg) => Some(u16::MAX.into()),
        _ => None,
    }
}

/// The largest number that may stand for one of some names.
pub(crate) fn largest_unnamed(names: &Names) -> u32 {
    use crate::ir::dwarf::*;
    let is_among = |tables: &[&Names]| tables.iter().any(|table| table.type_name == names.type_name);
    match () {
        () if is_among(&[Tag::NAMES, Language::NAMES, LanguageName::NAMES]) => u16::MAX.into(),
        () if is_among(&[Encoding::NAMES, Convention::NAMES, MacroKind::NAMES]) => u8::MAX.into(),
        () if is_among(&[ChecksumKind::NAMES, EmissionKind::NAMES, FixedPointKind::NAMES, NameTableKind::NAMES]) => {
            names.values.iter().map(|row| row.0).max().unwrap_or(0)
        }
        () => u32::MAX,
    }
}

/// The value of a field that is left out, where the printer never leaves it out.
pub(crate) fn default(kind: Kind, position: usize) -> u32 {
    ((kind, position) == (Kind::GlobalVariable, at::GlobalVariable::is_definition)).into()
}
