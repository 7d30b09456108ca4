//! The bridge to LLVM's bitcode.

pub(crate) mod codes;
pub(crate) mod release;
pub(crate) mod container;
