//! Taking a module to a newer release, as that release's reader of bitcode does.
//!
//! The old intrinsics of targets, and the upgrades that only add or drop a hint, are left for that reader.

mod accesses;
mod attributes;
mod branches;
mod calls;
mod code;
mod debug_nodes;
mod debug_records;
mod expressions;
mod flags;
mod intrinsics;
mod kernels;
mod layout;
mod pointees;
mod types;

use std::borrow::Cow;

use super::report::Log;
use crate::error::Result;
use crate::ir::body::BodyData;
use crate::ir::release::{Feature, InReleases};
use crate::ir::word::{Tag, Word};
use crate::ir::{self, Module, Release, TypeId};

/// The releases that a module comes from and goes to.
#[derive(Clone, Copy)]
struct Step {
    from: Release,
    to: Release,
}

impl Step {
    /// Whether only the new release has something.
    fn gains(self, row: impl InReleases) -> bool {
        !self.from.has(row) && self.to.has(row)
    }

    /// Whether only the old release has something.
    fn loses(self, row: impl InReleases) -> bool {
        self.from.has(row) && !self.to.has(row)
    }
}

/// Whether a module of a release with typed pointers also names an opaque one.
pub(super) fn has_mixed_pointers(module: &Module) -> bool {
    let is_opaque = |word: &Word| word.is(Tag::Type) && module.type_code(TypeId(*word)) == ir::types::Kind::Pointer;
    let in_body = |body: &BodyData| body.words.iter().chain(body.insts.iter().map(|inst| &inst.ty.0)).any(is_opaque);
    module.has(Feature::MixedPointers)
        && (Tag::TABLES.iter().any(|&tag| module.table(tag).words.iter().any(is_opaque))
            || module.bodies().any(|body| in_body(body.data)))
}

/// Pointers become opaque if `wants_opaque_pointers`, and else stay as they are. After an error the module is of no use.
pub(super) fn raise(module: &mut Module, to: Release, wants_opaque_pointers: bool, log: &mut Log) -> Result<()> {
    if let Cow::Owned(packed) = module.packed()? {
        *module = packed;
    }
    let step = Step { from: module.release, to };
    // Bodies are changed behind the lists of uses, so none may be kept.
    module.edits = Default::default();
    module.ensure_interner();
    attributes::raise(module, step)?;
    module.release = to;
    module.header.producer = Module::new(to).producer().to_vec();
    module.set_data_layout(layout::raised(module.data_layout(), module.target_triple(), to));
    if step.from.has(Feature::TypedPointers) {
        pointees::state(module, step)?;
    }
    types::raise(module, wants_opaque_pointers, log)?;
    accesses::align(module, step)?;
    branches::raise(module, step)?;
    expressions::raise(module, step, log)?;
    debug_records::raise(module, log)?;
    intrinsics::raise(module, log)?;
    debug_nodes::raise(module, step)?;
    flags::raise(module)?;
    kernels::raise(module)?;
    if step.loses(Feature::ConstructorsWithoutData) {
        types::complete_constructors(module)?;
    }
    module.edits = Default::default();
    Ok(())
}
