//! The bridge to LLVM's bitcode.
