//! The printer.

mod argument_comments;
mod attributes;
mod calls;
mod constants;
mod early_nodes;
mod expression;
mod floats;
mod globals;
mod groups;
mod instructions;
pub(crate) mod locals;
mod module;
mod node_order;
mod nodes;
mod numbering;
mod numbers;
mod output;
pub(super) mod printer;
pub(crate) mod spelling;
mod summary;
mod threads;
mod type_order;
mod types;

pub(crate) use globals::implies_dso_local;
pub(crate) use nodes::has_unsigned_ratio;
pub use numbering::Numbering;
