//! The blocks of a bitcode file, without their meaning.

use std::borrow::Cow;

use super::codes::{MAGIC, block};
use super::container::{Stream, find_bitcode};
use crate::bitstream::{BlockReader, Entry, RecordBuffer};
use crate::error::{Error, Result, ensure};

/// LLVM nests three deep.
const MAX_DEPTH: usize = 64;

/// The name of a block in listings and errors.
pub(crate) fn block_name(id: u32) -> Cow<'static, str> {
    Cow::Borrowed(match id {
        block::BLOCKINFO => "block info",
        block::MODULE => "module",
        block::PARAMATTR => "attribute lists",
        block::PARAMATTR_GROUP => "attribute groups",
        block::CONSTANTS => "constants",
        block::FUNCTION => "function",
        block::IDENTIFICATION => "identification",
        block::VALUE_SYMTAB => "value names",
        block::METADATA => "metadata",
        block::METADATA_ATTACHMENT => "metadata attachments",
        block::TYPE => "types",
        block::USELIST => "use-list orders",
        block::MODULE_STRTAB => "module paths",
        block::SUMMARY => "ThinLTO summary",
        block::OPERAND_BUNDLE_TAGS => "bundle tags",
        block::METADATA_KIND => "metadata kinds",
        block::STRTAB => "string table",
        block::FULL_LTO_SUMMARY => "full LTO summary",
        block::SYMTAB => "symbol table",
        block::SYNC_SCOPE_NAMES => "sync scopes",
        _ => return Cow::Owned(format!("#{id}")),
    })
}

/// Gives an error the offset and the block at which a reader of `stream` stands.
#[cold]
pub(crate) fn locate(error: Error, reader: &BlockReader<'_>, stream: &Stream<'_>) -> Error {
    let error = error.at_offset(stream.offset + reader.entry_offset());
    match reader.block() {
        Some(id) => error.in_block(block_name(id)),
        None => error,
    }
}

/// One block of a bitcode file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitcodeBlock {
    member: Option<String>,
    id: u32,
    depth: usize,
    offset: u64,
    size: u64,
    nested_size: u64,
    records: u64,
}

impl BitcodeBlock {
    /// The archive member that holds it, as the archive spells it. Given for top-level blocks only.
    pub fn member(&self) -> Option<&str> {
        self.member.as_deref()
    }

    /// LLVM's number for this kind of block.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// What this kind of block holds, or `#` and its id if that is not known.
    pub fn name(&self) -> Cow<'static, str> {
        block_name(self.id)
    }

    /// How many blocks lie around it.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The byte of the file in which its header starts.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The bytes that it says it has, with its header and the blocks inside it.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// Its bytes without the blocks inside it.
    pub fn own_size(&self) -> u64 {
        self.size.saturating_sub(self.nested_size)
    }

    /// The records that were read directly inside it.
    pub fn records(&self) -> u64 {
        self.records
    }
}

/// The blocks of a bitcode file, as far as they can be read.
///
/// ```
/// let listing = irpack::BitcodeBlocks::of(b"BC\xc0\xde\x35\x14\x00\x00\x05\x00\x00\x00");
/// assert_eq!(listing.blocks()[0].name(), "identification");
/// assert_eq!(listing.errors()[0].kind(), irpack::ErrorKind::Truncated);
/// ```
#[derive(Debug, Default)]
pub struct BitcodeBlocks {
    blocks: Vec<BitcodeBlock>,
    errors: Vec<Error>,
}

impl BitcodeBlocks {
    /// Lists the blocks of raw or wrapped bitcode, or of the bitcode in an object file or archive.
    pub fn of(file: &[u8]) -> Self {
        let mut listing = Self::default();
        for stream in find_bitcode(file).map_or_else(|error| vec![Err(error)], |contents| contents.streams) {
            let outcome = stream.and_then(|stream| {
                let mut reader = BlockReader::new(stream.bytes, MAGIC.len());
                listing.walk(&stream, &mut reader).map_err(|error| stream.name(locate(error, &reader, &stream)))
            });
            listing.errors.extend(outcome.err());
        }
        listing
    }

    /// The blocks in file order, each before those inside it.
    pub fn blocks(&self) -> &[BitcodeBlock] {
        &self.blocks
    }

    /// What stopped the listing: at most one error for each stream of bitcode, and none if the file is whole.
    pub fn errors(&self) -> &[Error] {
        &self.errors
    }

    fn walk(&mut self, stream: &Stream<'_>, reader: &mut BlockReader<'_>) -> Result<()> {
        let (mut open, mut operands) = (Vec::<usize>::new(), RecordBuffer::new());
        while !open.is_empty() || reader.bits_left() > 0 {
            match reader.next(&mut operands)? {
                Entry::Record(_) => {
                    ensure!(!open.is_empty(), Malformed, "a record lies outside any block");
                    self.blocks[open[open.len() - 1]].records += 1;
                }
                Entry::Block(id) => {
                    ensure!(open.len() < MAX_DEPTH, Malformed, "blocks are nested more than {MAX_DEPTH} deep");
                    let size = reader.announced_end() - reader.entry_offset();
                    if let Some(&parent) = open.last() {
                        self.blocks[parent].nested_size += size;
                    }
                    self.blocks.push(BitcodeBlock {
                        member: if open.is_empty() { stream.name.clone() } else { None },
                        id,
                        depth: open.len(),
                        offset: stream.offset + reader.entry_offset(),
                        size,
                        nested_size: 0,
                        records: 0,
                    });
                    if id == block::BLOCKINFO {
                        reader.read_block_info()?;
                    } else {
                        reader.enter();
                        open.push(self.blocks.len() - 1);
                    }
                }
                Entry::End => drop(open.pop()),
            }
        }
        Ok(())
    }
}
