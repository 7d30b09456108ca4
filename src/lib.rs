//! LLVM IR in pure Rust.

#![deny(missing_docs)]

mod bitstream;
mod error;
#[cfg(feature = "generator")]
pub mod generator;
pub mod ir;
mod limits;
mod llvm;

pub use error::{Error, ErrorKind, Result};
pub use ir::{Module, Release};
pub use limits::Limits;
