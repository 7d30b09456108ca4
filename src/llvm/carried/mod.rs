//! What the model holds and LLVM has no place for, carried through bitcode as ordinary IR.
//!
//! `spec/llvm-encoding.md` defines both forms.

mod annotations;
mod arguments;

use std::borrow::Cow;

use super::import::ImportNote;
use crate::error::Result;
use crate::ir::Module;
use crate::ir::typing::carried::{ANNOTATION_TABLE, ARGUMENTS_KIND};

/// The module with its annotation maps and argument attachments turned into globals and function attachments.
pub(super) fn lower(mut module: Cow<'_, Module>) -> Result<Cow<'_, Module>> {
    if arguments::are_present(&module) {
        arguments::lower(module.to_mut())?;
    }
    if !module.annotation_maps.is_empty() {
        annotations::lower(module.to_mut())?;
    }
    Ok(module)
}

/// Whether [`restore`] may change a module. It needs only the globals and the kinds of metadata.
pub(super) fn may_be_in(module: &Module) -> bool {
    module.custom_metadata_kinds().any(|kind| kind == ARGUMENTS_KIND)
        || module.globals().any(|global| global.name() == ANNOTATION_TABLE.as_bytes())
}

/// Undoes [`lower`]. What is not in the form that it makes stays in the module as it is.
pub(super) fn restore(module: &mut Module) -> Vec<ImportNote> {
    let mut notes = Vec::new();
    arguments::restore(module, &mut notes);
    annotations::restore(module, &mut notes);
    notes
}
