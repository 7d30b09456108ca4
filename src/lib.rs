//! LLVM IR in pure Rust.

#![deny(missing_docs)]

mod bitstream;
pub mod diff;
mod error;
#[cfg(feature = "generator")]
pub mod generator;
#[cfg(feature = "fs")]
mod file;
mod format;
pub mod ir;
mod limits;
mod llvm;
pub mod text;
mod verify;
#[cfg(feature = "serde")]
mod serde_form;

pub use diff::diff;
pub use error::{Error, ErrorKind, Result};
#[cfg(feature = "fs")]
pub use file::write_atomically;
pub use format::{ExtractOptions, FileBlock, FileBlocks, Reader, SourcePosition, is_irp};
pub use ir::{Module, Release};
pub use limits::Limits;
pub use llvm::blocks::{BitcodeBlock, BitcodeBlocks};
pub use llvm::import::{BitcodeFile, BitcodeModule, ImportNote, ImportOptions, Imported, LeftOut, import};
pub use verify::Fault;
