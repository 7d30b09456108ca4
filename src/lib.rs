//! LLVM IR in pure Rust.

#![deny(missing_docs)]

mod bitstream;
mod error;
mod limits;
mod llvm;

pub use error::{Error, ErrorKind, Result};
pub use limits::Limits;
