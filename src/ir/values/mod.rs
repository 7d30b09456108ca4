//! Types, constants and globals, and the operands that name them.

pub(super) mod codes;
pub mod constants;
pub(crate) mod constraints;
pub(super) mod data_layout;
mod fold;
pub mod globals;
pub mod types;
pub(super) mod value;
