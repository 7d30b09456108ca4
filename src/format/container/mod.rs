//! The container: a header, and blocks of checksummed pages that tile the rest of the file.

mod read;
mod write;

pub(crate) use read::{BlockEntry, Directory, Extent, Source};
pub(crate) use write::{Block, Page, write_file};

use crate::error::{Result, bail};
use crate::ir::word::Tag;

/// Its high bit and line ending show up transfers that treat the file as text.
pub(crate) const MAGIC: [u8; 6] = *b"\x89IRP\r\n";
pub(crate) const VERSION: u16 = 1;
/// The magic, the version and the length of the directory.
const PREFIX_LEN: usize = MAGIC.len() + 2 + 4;
const CHECKSUM_LEN: usize = 4;
/// Directory pages nest at most this deep.
const MAX_DEPTH: usize = 8;

/// A reader that does not know the block may pass over it.
pub(crate) const SKIPPABLE: u64 = 1;
/// The block stays true when the module is edited.
const SURVIVES_EDITS: u64 = 2;
const FLAG_BITS: u32 = 2;

/// What a block holds. Blocks come in this order, each at most once, and an empty one is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BlockKind {
    Header,
    Strings,
    /// The records of the table at this position in `Tag::TABLES`.
    Table(usize),
    Functions,
    Roots,
    Annotations,
    NameIndex,
    Exact,
    Summary,
}

/// How the pages of a block are coded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Original,
    /// With a codebook, in which a shape may have codes of its own.
    Fitted,
    /// As `Fitted`, with a codebook that no file stores.
    BuiltIn,
    /// Each page stands for one of the original encoding that has no codebook.
    Adaptive,
    /// As `Fitted`, with a codebook that says how long each shape and code is, so that a reader can pass over it.
    Indexed,
}

impl Encoding {
    /// By number.
    pub(crate) const ALL: [Self; 5] = [Self::Original, Self::Fitted, Self::BuiltIn, Self::Adaptive, Self::Indexed];
}

impl BlockKind {
    /// By number, with the name that errors and listings use.
    pub(crate) const ALL: [(Self, &'static str); 16] = [
        (Self::Header, "header"),
        (Self::Strings, "strings"),
        (Self::Table(0), "types"),
        (Self::Table(1), "constants"),
        (Self::Table(2), "globals"),
        (Self::Table(3), "metadata"),
        (Self::Table(4), "attributes"),
        (Self::Table(5), "attribute sets"),
        (Self::Table(6), "attribute lists"),
        (Self::Table(7), "comdats"),
        (Self::Functions, "functions"),
        (Self::Roots, "named metadata"),
        (Self::Annotations, "annotations"),
        (Self::NameIndex, "name index"),
        (Self::Exact, "exact bytes"),
        (Self::Summary, "LTO summary"),
    ];

    pub(crate) const fn of(tag: Tag) -> Self {
        Self::Table(tag.table())
    }

    pub(crate) const fn number(self) -> usize {
        match self {
            Self::Header => 0,
            Self::Strings => 1,
            Self::Table(table) => 2 + table,
            Self::Functions => 10,
            Self::Roots => 11,
            Self::Annotations => 12,
            Self::NameIndex => 13,
            Self::Exact => 14,
            Self::Summary => 15,
        }
    }

    /// Whether it holds strings or records, which every encoding can. The others have only the original one.
    pub(crate) fn has_family(self) -> bool {
        self.number() <= Self::Annotations.number()
    }

    pub(crate) fn name(self) -> &'static str {
        Self::ALL[self.number()].1
    }
}

/// Seeding with the offset catches pages that have changed places.
pub(crate) fn checksum(offset: u64, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(offset as u32);
    hasher.update(bytes);
    hasher.finalize()
}

pub(crate) fn write_varint(out: &mut Vec<u8>, mut value: u64) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

/// Reads a LEB128 number below 2^56, so that sums of a few cannot overflow.
#[inline]
pub(crate) fn read_varint(bytes: &mut &[u8]) -> Result<u64> {
    let mut value = 0;
    for (position, &byte) in bytes.iter().take(8).enumerate() {
        value |= u64::from(byte & 0x7f) << (7 * position);
        if byte < 0x80 {
            *bytes = &bytes[position + 1..];
            return Ok(value);
        }
    }
    bail!(Malformed, "a number is cut off or too long")
}

/// Makes every checksum match that can be found, so that a fuzzer's damage reaches the decoders.
#[cfg(any(test, feature = "unstable-fuzzing"))]
pub(crate) fn repair_checksums(file: &mut [u8]) {
    fn repair(file: &mut [u8], offset: u64, len: u64) {
        let page = file.get_mut(offset as usize..).and_then(|rest| rest.get_mut(..len as usize));
        if let Some((content, sum)) = page.and_then(|page| page.split_last_chunk_mut()) {
            *sum = checksum(offset, content).to_le_bytes();
        }
    }

    let Ok(header_len) = read::header_len(file) else { return };
    repair(file, 0, header_len);
    let Ok(directory) = Directory::read_unchecked(&Source::Memory(file[..].into())) else { return };
    let mut pending: Vec<Extent> = directory.blocks.into_iter().flat_map(|block| block.extents()).collect();
    while let Some(extent) = pending.pop() {
        repair(file, extent.offset, extent.own_len());
        if extent.is_directory() {
            pending.extend(extent.children(&Source::Memory(file[..].into())).unwrap_or_default());
        }
    }
}
