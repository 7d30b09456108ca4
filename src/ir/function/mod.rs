//! The body of a function: its instructions, their order, and the views of them.

pub(crate) mod body;
pub(super) mod body_view;
pub(crate) mod flags;
pub(crate) mod groups;
pub mod instructions;
pub(super) mod location;
mod order;
