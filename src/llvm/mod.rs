//! The bridge to LLVM's bitcode.

pub(crate) mod blocks;
mod carried;
pub(crate) mod codes;
pub(crate) mod container;
mod early_forms;
mod evidence;
pub(crate) mod exact;
pub(crate) mod export;
pub(crate) mod import;
mod node_codes;
mod summary_codes;
