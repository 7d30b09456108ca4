//! The bridge to LLVM's bitcode.

pub(crate) mod codes;
