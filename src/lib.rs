//! LLVM IR in pure Rust: a model of the IR, readers and writers for the bitcode and text of LLVM 7 to 23, and `.irp`,
//! a small checksummed format that gives up one function without reading the rest.
//!
//! ```
//! use irpack::ir::TypeId;
//! use irpack::{Module, Reader, Release};
//!
//! let mut module = Module::new(Release::LLVM_22);
//! let signature = module.function_type(TypeId::I32, &[TypeId::I32])?;
//! let twice = module.add_function("twice", signature)?;
//!
//! let mut builder = module.builder(twice)?;
//! let entry = builder.append_block("entry")?;
//! builder.position_at_end(entry)?;
//! let x = builder.argument(0)?;
//! let sum = builder.add(x, x)?;
//! builder.ret(sum)?;
//! module.verify()?;
//! assert!(module.to_string().contains("%1 = add i32 %0, %0"));
//!
//! let bitcode = module.to_bitcode()?; // for LLVM's tools
//! assert!(Module::from_bitcode(&bitcode)? == module);
//!
//! let bytes = module.to_bytes()?; // the .irp format
//! assert!(Module::from_bytes(&bytes)? == module);
//! assert_eq!(Reader::new(&bytes)?.function("twice")?.instructions().count(), 2);
//! # Ok::<(), irpack::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Walk, build or edit a module | [`Module`], [`ir`] |
//! | Write a pass | [`analysis`], [`ir::DataLayout`] |
//! | Read or write LLVM bitcode | [`Module::from_bitcode`], [`import`], [`Module::to_bitcode`] |
//! | Replace the bitcode in an archive or an object file | [`Rewriter`] |
//! | Read or write `.irp` | [`Module::from_bytes`], [`Module::to_bytes`] |
//! | Read a part of a large `.irp` or bitcode file | [`Reader`] |
//! | Keep a whole build in one file | [`pack`] |
//! | Read LLVM's text | [`Module::from_text`] |
//! | Write for another release of LLVM | [`Retarget`] |
//! | Check, print or compare | [`Module::verify`], [`text`], [`diff()`] |
//! | Link modules, and drop what is unused | [`Linker`], [`link`] |
//! | Keep, read or compute an LTO summary | [`summary`] |
//! | Bound what untrusted input may cost | [`Limits`] |
//!
//! # Features
//!
//! With `default-features = false` the crate has the model, `.irp`, bitcode, the verifier and the printer, on bytes in memory.
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `cli` | yes | The `irpack` command |
//! | `containers` | yes | Bitcode inside object files and archives |
//! | `fs` | yes | `Module::save`, `Module::load`, `Reader::open` and `write_atomically` |
//! | `json` | yes | `Module::to_json` and `Module::from_json` |
//! | `link` | yes | `Linker` and the rest of `link`: linking, internalising and removing unreachable globals |
//! | `mmap` | yes | `Reader::map` |
//! | `pack` | yes | `Pack` and `PackWriter`: the files of a whole build in one |
//! | `parse` | yes | `Module::from_text`, which reads LLVM's text |
//! | `retarget` | yes | `Retarget`, which takes a module to another release of LLVM |
//! | `serde` | yes | `Serialize` and `Deserialize` for `Module` |
//! | `target-intrinsics` | yes | The intrinsics of the targets, such as `llvm.x86.*` |
//! | `threads` | yes | Work on large modules is shared among threads |
//! | `generator` | no | Random modules for property tests and fuzzers |

#![deny(missing_docs)]

pub mod analysis;
mod bitstream;
pub mod diff;
mod error;
#[cfg(feature = "fs")]
mod file;
mod format;
#[cfg(feature = "unstable-fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(feature = "generator")]
pub mod generator;
pub mod ir;
mod limits;
#[cfg(feature = "link")]
pub mod link;
mod llvm;
mod magics;
#[cfg(feature = "pack")]
pub mod pack;
mod parallel;
mod reader;
#[cfg(feature = "retarget")]
pub mod retarget;
#[cfg(feature = "serde")]
mod serde_form;
pub mod summary;
pub mod text;
mod text_position;
mod verify;

pub use diff::diff;
pub use error::{Error, ErrorKind, Result};
#[cfg(feature = "fs")]
pub use file::write_atomically;
pub use format::{FileBlock, FileBlocks, SaveOptions, is_irp};
pub use ir::{Module, Release};
pub use limits::Limits;
#[cfg(feature = "link")]
pub use link::Linker;
pub use llvm::blocks::{BitcodeBlock, BitcodeBlocks};
pub use llvm::container::{ContainerKind, Rewriter, join_bitcode};
pub use llvm::export::ExportOptions;
pub use llvm::import::{BitcodeFile, BitcodeModule, ImportNote, ImportOptions, Imported, LeftOut, import};
pub use reader::{ExtractOptions, Reader, SourcePosition};
#[cfg(feature = "retarget")]
pub use retarget::Retarget;
pub use text_position::TextPosition;
pub use verify::Fault;

#[cfg(all(doctest, feature = "fs"))]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(all(doctest, feature = "fs"))]
#[doc = include_str!("../docs/guide.md")]
struct Guide;

#[cfg(all(doctest, feature = "link", feature = "parse"))]
#[doc = include_str!("../docs/linking.md")]
struct Linking;

#[cfg(all(doctest, feature = "retarget"))]
#[doc = include_str!("../docs/retargeting.md")]
struct Retargeting;
