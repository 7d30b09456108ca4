//! The blocks of an `.irp` file, even of a damaged one.

use std::borrow::Cow;

use super::container::{BlockEntry, Directory, Extent, Source};
use crate::error::Error;

/// One block of an `.irp` file, or its directory.
#[derive(Clone, Debug)]
pub struct FileBlock {
    name: Cow<'static, str>,
    offset: u64,
    size: u64,
    items: u64,
    pages: u64,
    checksum: u32,
    is_intact: bool,
}

impl FileBlock {
    /// What the block holds, such as `strings`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where the block starts, in bytes.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The block's length in bytes, with its checksums.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// The number of strings, records or other items in the block.
    pub fn items(&self) -> u64 {
        self.items
    }

    /// The number of pages, each under its own checksum, that could be found.
    pub fn pages(&self) -> u64 {
        self.pages
    }

    /// The exclusive or of the checksums stored in the block's pages.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// Whether all the block's pages are there and match their checksums.
    pub fn is_intact(&self) -> bool {
        self.is_intact
    }
}

/// The structure of an `.irp` file, as far as it can be read. Checksums are checked, and nothing is decoded.
#[derive(Debug, Default)]
pub struct FileBlocks {
    blocks: Vec<FileBlock>,
    errors: Vec<Error>,
}

fn stored_checksum(file: &[u8], page_end: u64) -> u32 {
    let page = usize::try_from(page_end).ok().and_then(|end| file.get(..end));
    page.and_then(<[u8]>::last_chunk).map_or(0, |&sum| u32::from_le_bytes(sum))
}

impl FileBlocks {
    /// Lists the blocks of a file.
    pub fn of(file: &[u8]) -> Self {
        let (source, mut listing) = (Source::Memory(file[..].into()), Self::default());
        match Directory::read_unchecked(&source) {
            Err(error) => listing.errors.push(error),
            Ok(directory) => {
                let (size, items) = (directory.header_len, directory.blocks.len() as u64);
                let (name, checksum) = ("directory".into(), stored_checksum(file, size));
                listing.blocks.push(FileBlock { name, offset: 0, size, items, pages: 1, checksum, is_intact: true });
                directory.blocks.iter().for_each(|block| listing.add(file, block));
                listing.errors.extend(directory.check(&source).err());
            }
        }
        listing
    }

    fn add(&mut self, file: &[u8], entry: &BlockEntry) {
        let (source, range, items) = (Source::Memory(file[..].into()), entry.range(), entry.items() as u64);
        let (offset, size) = (range.start, range.end - range.start);
        let mut block = FileBlock { name: entry.name(), offset, size, items, pages: 0, checksum: 0, is_intact: true };
        let mut pending: Vec<Extent> = entry.extents().into_iter().rev().collect();
        while let Some(page) = pending.pop() {
            block.pages += 1;
            block.checksum ^= stored_checksum(file, page.offset + page.own_len());
            match if page.is_directory() { page.children(&source) } else { page.read(&source).map(|_| Vec::new()) } {
                Ok(children) => pending.extend(children.into_iter().rev()),
                Err(error) => {
                    block.is_intact = false;
                    // A file that is cut short gets one error for that, not one for each page.
                    if error.kind() != crate::ErrorKind::Truncated {
                        self.errors.push(error.in_block(entry.name()));
                    }
                }
            }
        }
        self.blocks.push(block);
    }

    /// The blocks, in the file's order.
    pub fn blocks(&self) -> &[FileBlock] {
        &self.blocks
    }

    /// The damage that was found.
    pub fn errors(&self) -> &[Error] {
        &self.errors
    }
}
