//! The `.irp` format. `spec/format.md` defines it.

mod adaptive;
mod built_in;
mod container;
mod decode;
mod encode;
mod exact;
mod family;
mod name_index;
mod options;
mod outline;
mod place;
mod prediction;
pub(crate) mod store;
mod strings;
mod summary;
mod symbols;
#[cfg(test)]
mod tests;

pub(crate) use container::Source;
#[cfg(any(test, feature = "unstable-fuzzing"))]
pub(crate) use container::repair_checksums;
#[cfg(feature = "pack")]
pub(crate) use container::{checksum, read_varint, write_varint};
pub(crate) use decode::annotation_map;
pub(crate) use family::{CUSTOM_KINDS, NAMED_METADATA};
pub use options::SaveOptions;
pub use outline::{FileBlock, FileBlocks};
#[cfg(any(feature = "serde", feature = "pack"))]
pub(crate) use summary::{decode_summary, encode_summary};

use crate::error::Result;
use crate::ir::Module;
use crate::limits::Limits;

/// Whether the bytes start as an `.irp` file does, so that they are for [`Module::from_bytes`] to judge.
pub fn is_irp(bytes: &[u8]) -> bool {
    bytes.starts_with(&container::MAGIC[..4])
}

/// The module's file with built-in codes, with fitted ones, and in the adaptive encoding.
#[cfg(any(test, feature = "unstable-fuzzing"))]
pub(crate) fn in_every_encoding(module: &Module) -> Result<[Vec<u8>; encode::Effort::EACH.len()]> {
    let packed = module.packed()?;
    Ok(encode::Effort::EACH.each_ref().map(|effort| encode::encode(&packed, effort)))
}

/// The file of a module that is only ever loaded whole.
#[cfg(feature = "pack")]
pub(crate) fn to_solid_bytes(module: &Module, options: &SaveOptions) -> Vec<u8> {
    encode::encode(module, &options.effort().solid())
}

impl Module {
    /// The module in the `.irp` format. Equal modules give equal bytes, but for their
    /// [`summary`](Self::summary) and [`original`](Self::original).
    ///
    /// It fails only if the module holds a temporary node or a forward reference that was never resolved.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        self.to_bytes_with(&SaveOptions::default())
    }

    /// As [`to_bytes`](Self::to_bytes), with options.
    pub fn to_bytes_with(&self, options: &SaveOptions) -> Result<Vec<u8>> {
        Ok(encode::encode(&*self.packed()?, options.effort()))
    }

    /// Decodes and checks a whole `.irp` file, within the default [`Limits`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_bytes_with(bytes, &Limits::default())
    }

    /// Decodes and checks a whole `.irp` file.
    pub fn from_bytes_with(bytes: &[u8], limits: &Limits) -> Result<Self> {
        decode::load(bytes, limits, true)
    }

    /// As [`from_bytes_with`](Self::from_bytes_with), but passes over the LTO summary, so that damage to it is no error.
    /// The [`original`](Self::original), if there is one, still has it.
    ///
    /// # Errors
    /// If anything else is damaged, too new or past a limit.
    pub fn from_bytes_without_summary(bytes: &[u8], limits: &Limits) -> Result<Self> {
        decode::load(bytes, limits, false)
    }

    /// The numbers of the blocks that loading passed over: a later version wrote them, and marked them as safe to
    /// skip. Saving does not write them again.
    pub fn skipped_blocks(&self) -> &[u32] {
        &self.skipped_blocks
    }
}
