//! Tests that need LLVM's tools. Run them with `cargo test --test llvm_tools`.

mod analysis;
mod builds;
mod carried;
mod containers;
mod early;
#[path = "../support/early.rs"]
mod early_samples;
mod edits;
mod expansions;
mod extract;
mod intrinsics;
mod link;
#[path = "../support/link_rules.rs"]
mod link_rules;
mod lowering;
mod releases;
mod rewriting;
mod roundtrip;
mod text;
mod token_changes;
mod tools;
mod verifier;
