//! Tests that need LLVM's tools. Run them with `cargo test --test llvm_tools`.

mod text;
mod tools;
