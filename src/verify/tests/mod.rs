//! Tests that need modules which the builder refuses to make.

mod raw;
mod structure;
mod typing;
