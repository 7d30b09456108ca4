//! The bridge to LLVM's bitcode.

pub(crate) mod blocks;
mod carried;
pub(crate) mod codes;
pub(crate) mod container;
mod export;
pub(crate) mod import;
pub(crate) mod node_codes;
pub(crate) mod release;
