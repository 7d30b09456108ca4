//! Linking, internalising, and removing unreachable globals.

mod linker;
mod reducing;
#[path = "../support/link_rules.rs"]
mod rules;
