//! Packs: the files of a whole build in one, each of which comes back byte for byte.
//!
//! Bitcode is stored as modules, also where it is inside an archive or an object file, and what neighbouring modules
//! share is stored once. Any other file is stored as compressed bytes. `spec/pack.md` defines the format.
//!
//! ```
//! use irpack::pack::{Pack, PackWriter};
//! use irpack::{Module, Release};
//!
//! let bitcode = Module::new(Release::LLVM_22).to_bitcode()?;
//! let (mut writer, mut bytes) = (PackWriter::new(), Vec::new());
//! writer.add_bytes("build/empty.o", bitcode.clone(), false)?;
//! writer.write(&mut bytes, |_| ())?;
//!
//! let pack = Pack::new(&bytes)?;
//! let member = pack.member_named("build/empty.o")?.expect("it was added");
//! assert_eq!(pack.read(&member)?, bitcode);
//! assert_eq!(pack.modules(&member)?[0].release(), Release::LLVM_22);
//! # Ok::<(), irpack::Error>(())
//! ```

mod carve;
mod directory;
mod group;
mod labels;
mod member;
mod outline;
mod pool;
mod read;
mod symbols;
mod unpack;
mod write;

#[cfg(feature = "unstable-fuzzing")]
pub(crate) use directory::repair_checksums;
pub use member::Member;
pub use read::Pack;
pub use write::{PackReport, PackWriter};

/// Whether the bytes start as a pack does, so that they are for [`Pack`] to judge.
pub fn is_pack(bytes: &[u8]) -> bool {
    bytes.starts_with(&crate::magics::PACK[..4])
}
