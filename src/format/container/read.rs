//! Finding and checking the pages of a file.

use std::borrow::Cow;

use byteorder::{ByteOrder, LittleEndian};

use super::{
    BlockKind, CHECKSUM_LEN, Encoding, FLAG_BITS, MAGIC, MAX_DEPTH, PREFIX_LEN, SKIPPABLE, VERSION, checksum,
    read_varint,
};
use crate::error::{Error, Result, bail, ensure, error};
use crate::ir::Release;

/// Where the bytes of a file are.
#[derive(Debug)]
pub(crate) enum Source<'a> {
    Memory(Cow<'a, [u8]>),
    #[cfg(feature = "fs")]
    File(crate::format::store::file::SharedFile),
    #[cfg(feature = "mmap")]
    Map(memmap2::Mmap),
}

impl Source<'_> {
    pub(crate) fn len(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            #[cfg(feature = "fs")]
            Self::File(file) => file.len(),
            #[cfg(feature = "mmap")]
            Self::Map(map) => map.len() as u64,
        }
    }

    pub(crate) fn read(&self, offset: u64, len: u64) -> Result<Cow<'_, [u8]>> {
        if offset + len > self.len() {
            let error =
                error!(Truncated, "the file ends after {} bytes, but has at least {}", self.len(), offset + len);
            return Err(error.at_offset(self.len()));
        }
        let range = offset as usize..(offset + len) as usize;
        Ok(match self {
            Self::Memory(bytes) => Cow::Borrowed(&bytes[range]),
            #[cfg(feature = "fs")]
            Self::File(file) => Cow::Owned(file.read(offset, range.len())?),
            #[cfg(feature = "mmap")]
            Self::Map(map) => Cow::Borrowed(&map[range]),
        })
    }

    /// The content of a page whose checksum matches.
    pub(crate) fn page(&self, offset: u64, len: u64) -> Result<Cow<'_, [u8]>> {
        let mut page = self.read(offset, len)?;
        let Some((content, stored)) = page.split_last_chunk() else {
            return Err(error!(Malformed, "a page is shorter than its checksum").at_offset(offset));
        };
        let (stored, computed, content_len) = (u32::from_le_bytes(*stored), checksum(offset, content), content.len());
        if stored != computed {
            let error = error!(
                Checksum,
                "the file is damaged: the checksum of {len} bytes is {computed:08x}, not {stored:08x}"
            );
            return Err(error.at_offset(offset));
        }
        match &mut page {
            Cow::Borrowed(bytes) => *bytes = &bytes[..content_len],
            Cow::Owned(bytes) => bytes.truncate(content_len),
        }
        Ok(page)
    }
}

/// A page, or a directory page with all the pages below it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub(crate) offset: u64,
    pub(crate) len: u64,
    /// The number of items in the block's earlier pages.
    pub(crate) first: usize,
    pub(crate) items: usize,
    directory_len: Option<u64>,
    depth: usize,
}

impl Extent {
    fn start(offset: u64) -> Self {
        Self { offset, len: 0, first: 0, items: 0, directory_len: None, depth: 0 }
    }

    fn end(&self) -> u64 {
        self.offset + self.len
    }

    pub(crate) fn is_directory(&self) -> bool {
        self.directory_len.is_some()
    }

    /// The length of the first page.
    pub(crate) fn own_len(&self) -> u64 {
        self.directory_len.unwrap_or(self.len)
    }

    /// The checked content of the first page.
    pub(crate) fn read<'s>(&self, source: &'s Source<'_>) -> Result<Cow<'s, [u8]>> {
        source.page(self.offset, self.own_len())
    }

    /// Reads a list of extents that follow this one.
    fn read_list(mut self, bytes: &mut &[u8]) -> Result<Vec<Self>> {
        let count = read_varint(bytes)?;
        ensure!(count > 0 && count <= bytes.len() as u64, Malformed, "a directory lists {count} pages");
        ensure!(self.depth <= MAX_DEPTH, Malformed, "directories nest more than {MAX_DEPTH} deep");
        let mut extents = Vec::with_capacity(count as usize);
        for _ in 0..count {
            let (len, items) = (read_varint(bytes)?, read_varint(bytes)?);
            let directory_len = if len & 1 == 1 { Some(read_varint(bytes)?) } else { None };
            let (offset, len, first) = (self.end(), len >> 1, self.first + self.items);
            let is_sane = offset < 1 << 56 && directory_len.is_none_or(|own| own < len) && len >= CHECKSUM_LEN as u64;
            ensure!(is_sane, Malformed, "a directory gives a page an impossible length");
            ensure!(first as u64 + items < 1 << 31, Malformed, "a block has 2^31 items or more");
            self = Self { offset, len, first, items: items as usize, directory_len, depth: self.depth };
            extents.push(self);
        }
        Ok(extents)
    }

    /// What a directory page lists.
    pub(crate) fn children(&self, source: &Source<'_>) -> Result<Vec<Self>> {
        let page = self.read(source)?;
        let (mut bytes, own) = (&*page, Self { len: self.own_len(), items: 0, depth: self.depth + 1, ..*self });
        let children = own.read_list(&mut bytes).map_err(|error| error.at_offset(self.offset))?;
        let last = children[children.len() - 1];
        if !bytes.is_empty() || last.end() != self.end() || last.first + last.items != self.first + self.items {
            return Err(error!(Malformed, "a directory page disagrees with its entry").at_offset(self.offset));
        }
        Ok(children)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct BlockEntry {
    pub(crate) number: u64,
    flags: u64,
    encoding: u64,
    pub(crate) codebook: Option<Extent>,
    /// Never empty.
    pub(crate) top: Vec<Extent>,
}

impl BlockEntry {
    /// `None` if this version does not know the block or its encoding.
    pub(crate) fn kind(&self) -> Option<BlockKind> {
        let entry = BlockKind::ALL.get(usize::try_from(self.number).ok()?)?;
        self.encoding().filter(|&encoding| encoding == Encoding::Original || entry.0.has_family()).map(|_| entry.0)
    }

    pub(crate) fn encoding(&self) -> Option<Encoding> {
        Encoding::ALL.get(usize::try_from(self.encoding).ok()?).copied()
    }

    pub(crate) fn name(&self) -> Cow<'static, str> {
        self.kind().map_or_else(|| format!("unknown {}", self.number).into(), |kind| kind.name().into())
    }

    pub(crate) fn extents(&self) -> Vec<Extent> {
        self.codebook.iter().chain(&self.top).copied().collect()
    }

    pub(crate) fn range(&self) -> std::ops::Range<u64> {
        self.codebook.unwrap_or(self.top[0]).offset..self.top[self.top.len() - 1].end()
    }

    pub(crate) fn items(&self) -> usize {
        self.top.iter().map(|extent| extent.items).sum()
    }

    /// The pages that hold items, in order.
    pub(crate) fn pages(&self, source: &Source<'_>) -> Result<Vec<Extent>> {
        let (mut pages, mut pending): (Vec<Extent>, Vec<Extent>) =
            (Vec::new(), self.top.iter().rev().copied().collect());
        while let Some(extent) = pending.pop() {
            if extent.is_directory() {
                pending.extend(extent.children(source).map_err(|error| error.in_block(self.name()))?.iter().rev());
            } else {
                pages.push(extent);
            }
        }
        Ok(pages)
    }
}

/// The length of the header with its checksum, from the first bytes of a file.
pub(super) fn header_len(start: &[u8]) -> Result<u64> {
    if start.is_empty() || !MAGIC.starts_with(&start[..start.len().min(MAGIC.len())]) {
        return Err(foreign(start));
    }
    if start.len() < PREFIX_LEN {
        return Err(error!(Truncated, "the file ends within its header").at_offset(start.len() as u64));
    }
    Ok((PREFIX_LEN + CHECKSUM_LEN) as u64 + u64::from(LittleEndian::read_u32(&start[PREFIX_LEN - 4..])))
}

fn foreign(start: &[u8]) -> Error {
    if let Some(foreign) = crate::magics::Foreign::of(start) {
        return error!(UnknownFormat, "{}", foreign.refusal());
    }
    const TEXT: [&[u8]; 8] = [b";", b"source_file", b"target ", b"define ", b"declare ", b"@", b"%", b"!"];
    let begins = |magics: &[&[u8]]| magics.iter().any(|magic| start.trim_ascii_start().starts_with(magic));
    let cause = match start {
        [] => "the input is empty",
        _ if begins(&[b"BC\xc0\xde", b"\xde\xc0\x17\x0b"]) => "this is LLVM bitcode, not .irp; import or convert it",
        _ if begins(&[b"!<", b"\x7fELF"]) => "this is an object file or archive, not .irp; import or convert it",
        _ if begins(&TEXT) => "this is LLVM text; assemble it with llvm-as, or read it with Module::from_text",
        [_, b'I', b'R', b'P', ..] => "this .irp file's magic is damaged; was it copied as text?",
        _ => "this is not an .irp file: it does not start with the magic",
    };
    error!(UnknownFormat, "{cause}").at_offset(0)
}

/// What the header says.
#[derive(Clone, Debug)]
pub(crate) struct Directory {
    release: u64,
    pub(crate) header_len: u64,
    pub(crate) blocks: Vec<BlockEntry>,
}

impl Directory {
    /// Reads the header, and checks that the blocks tile the file and that all the required ones are known.
    pub(crate) fn read(source: &Source<'_>) -> Result<Self> {
        let directory = Self::read_unchecked(source)?;
        directory.check(source)?;
        Ok(directory)
    }

    pub(crate) fn read_unchecked(source: &Source<'_>) -> Result<Self> {
        let header_len = header_len(&source.read(0, source.len().min(PREFIX_LEN as u64))?)?;
        let directory = source.page(0, header_len).and_then(|page| Self::parse(&page, header_len));
        directory.map_err(|error| error.at_offset(MAGIC.len() as u64).in_block("directory"))
    }

    fn parse(header: &[u8], header_len: u64) -> Result<Self> {
        let version = LittleEndian::read_u16(&header[MAGIC.len()..]);
        ensure!(version != 0, Malformed, "there is no format version 0");
        ensure!(
            version <= VERSION,
            Unsupported,
            "the file has format version {version}, and this irpack reads up to {VERSION}; upgrade irpack"
        );
        let bytes = &mut &header[PREFIX_LEN..];
        let mut directory = Self { release: read_varint(bytes)?, header_len, blocks: Vec::new() };
        while !bytes.is_empty() {
            let (kind, encoding) = (read_varint(bytes)?, read_varint(bytes)?);
            let (number, flags) = (kind >> FLAG_BITS, kind & ((1 << FLAG_BITS) - 1));
            let is_in_order = directory.blocks.last().is_none_or(|last| last.number < number);
            ensure!(is_in_order, Malformed, "block {number} is repeated or out of order");
            let mut start = Extent::start(directory.end());
            let mut codebook = None;
            if encoding & 1 == 1 {
                start.len = read_varint(bytes)?;
                codebook = Some(start);
            }
            directory.blocks.push(BlockEntry {
                number,
                flags,
                encoding: encoding >> 1,
                codebook,
                top: start.read_list(bytes)?,
            });
        }
        Ok(directory)
    }

    fn end(&self) -> u64 {
        self.blocks.last().map_or(self.header_len, |last| last.range().end)
    }

    pub(crate) fn check(&self, source: &Source<'_>) -> Result<()> {
        let (len, end) = (source.len(), self.end());
        if let Some(cut) = self.blocks.iter().find(|block| block.range().end > len) {
            let error = error!(Truncated, "the file ends after {len} of its {end} bytes");
            return Err(error.at_offset(len).in_block(cut.name()));
        }
        if len > end {
            return Err(error!(Malformed, "{} bytes follow the last block", len - end).at_offset(end));
        }
        if let Some(block) = self.blocks.iter().find(|block| block.kind().is_none() && block.flags & SKIPPABLE == 0) {
            let (number, encoding) = (block.number, block.encoding);
            let error = error!(Unsupported, "the file needs block {number} in encoding {encoding}; upgrade irpack");
            return Err(error.at_offset(block.range().start).in_block(block.name()));
        }
        Ok(())
    }

    pub(crate) fn release(&self) -> Result<Release> {
        let Ok(major) = u32::try_from(self.release) else { bail!(Malformed, "the release is not a 32-bit number") };
        Release::new(major).map_err(|error| error.at_offset(PREFIX_LEN as u64).in_block("directory"))
    }

    pub(crate) fn block(&self, kind: BlockKind) -> Option<&BlockEntry> {
        self.blocks.iter().find(|block| block.kind() == Some(kind))
    }

    pub(crate) fn items(&self, kind: BlockKind) -> usize {
        self.block(kind).map_or(0, BlockEntry::items)
    }

    /// The blocks that a load passes over.
    pub(crate) fn skipped(&self) -> impl Iterator<Item = &BlockEntry> {
        self.blocks.iter().filter(|block| block.kind().is_none())
    }

    pub(crate) fn skipped_numbers(&self) -> Vec<u32> {
        self.skipped().map(|block| u32::try_from(block.number).unwrap_or(u32::MAX)).collect()
    }
}
