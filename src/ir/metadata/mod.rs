//! Metadata: nodes, DWARF's numbers and expressions, and the kinds of attachment.

pub(crate) mod accessors;
pub mod dwarf;
pub(crate) mod expression;
pub(crate) mod kinds;
pub mod nodes;
mod vendor;
