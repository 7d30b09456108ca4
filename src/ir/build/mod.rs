//! Making types, constants, globals, metadata and code.
//!
//! Most of it is methods of [`Module`](super::Module), and of the [`Builder`] that
//! [`Module::builder`](super::Module::builder) gives for one function. Nodes, globals and instructions can also be
//! described by field name, with the structs of [`di`], [`global`] and [`inst`]. Such a description makes a new item,
//! whose other fields are zero or absent, or changes the named fields of an existing one.
//!
//! A call that is refused returns [`ErrorKind::Misuse`](crate::ErrorKind::Misuse) and leaves the module as it was.
//! That covers ids of what was erased, and ids that the module never gave out. Debug builds also refuse
//! [ids of other modules](super#ids-of-other-modules).

mod attributes;
pub(crate) mod builder;
mod constants;
mod debug_info;
mod debug_records;
pub(crate) mod fields;
mod globals;
mod idioms;
mod ids;
mod instructions;
mod nodes;
mod scalars;
mod types;

pub use attributes::AttributePlace;
pub use builder::Builder;
pub use constants::AsmOptions;
pub use debug_info::DebugInfoBuilder;
pub use fields::{GlobalFields, InstructionFields, IntoField, NodeFields};

/// Metadata nodes by field name, for [`Module::add_node`](super::Module::add_node) and its kin.
///
/// A field that holds metadata also takes a `&str`, and a `u64` for an `i64` constant.
pub mod di {
    use super::NodeFields as Family;
    use super::fields::descriptions;
    use crate::ir::dwarf::*;
    use crate::ir::nodes::{Kind, at, node_table};
    use crate::ir::*;

    node_table!(descriptions);
}

/// Globals by field name, for [`Module::add_global`](super::Module::add_global) and
/// [`Module::update_global`](super::Module::update_global).
pub mod global {
    use super::GlobalFields as Family;
    use super::fields::descriptions;
    use crate::ir::globals::{Kind, at, global_table};
    use crate::ir::*;

    global_table!(descriptions);

    macro_rules! in_address_space {
        ($($kind:ident),*) => {$(
            impl $kind {
                /// Puts a new global in an address space. That sets `ty`, which is otherwise inferred.
                pub fn address_space(mut self, address_space: u32) -> Self {
                    self.0.address_space = Some(address_space);
                    self
                }
            }
        )*};
    }

    in_address_space!(Variable, Function, Alias, IFunc);
}

/// Instructions and debug records by field name, for [`Builder::insert`] and [`Builder::update`].
pub mod inst {
    use super::InstructionFields as Family;
    use super::fields::descriptions;
    use crate::ir::instructions::{Kind, at, instruction_table};
    use crate::ir::*;

    instruction_table!(descriptions);

    macro_rules! with_result_type {
        ($($kind:ident),*) => {$(
            impl $kind {
                /// Sets the type of the result, which the operands do not tell.
                pub fn result_type(mut self, ty: TypeId) -> Self {
                    self.0.result_type = Some(ty);
                    self
                }
            }
        )*};
    }

    with_result_type!(Load, Cast, Alloca, Phi, VaArg, LandingPad);
}
