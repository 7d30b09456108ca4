//! The pages of a pack, and the directory at its end that finds them.

use std::borrow::Cow;
use std::io::Write;

use super::member::PER_PAGE;
use crate::error::{Result, ensure, error};
use crate::format::{Source, checksum, read_varint, write_varint};
use crate::limits::Limits;
use crate::magics::{Foreign, PACK};

const VERSION: u16 = 1;
const CHECKSUM_LEN: u64 = 4;
/// The magic, the version and their checksum.
const HEADER_LEN: u64 = 12;
/// The length of the directory, and its checksum.
const FOOTER_LEN: u64 = 8;

/// The sorts of page, in the order in which a pack has them.
#[derive(Clone, Copy)]
pub(super) enum Section {
    Groups,
    Members,
    Symbols,
}

impl Section {
    fn name(self) -> &'static str {
        ["group", "members", "symbols"][self as usize]
    }
}

pub(super) fn push_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    write_varint(out, bytes.len() as u64);
    out.extend_from_slice(bytes);
}

pub(super) fn read_bytes<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8]> {
    let len = usize::try_from(read_varint(rest)?).ok();
    len.and_then(|len| rest.split_off(..len)).ok_or_else(|| error!(Malformed, "a page ends too early"))
}

/// Writes the pages of each section in turn.
pub(super) struct PageWriter<W> {
    out: W,
    offset: u64,
    lengths: [Vec<u64>; 3],
}

impl<W: Write> PageWriter<W> {
    pub(super) fn new(out: W) -> Result<Self> {
        let mut writer = Self { out, offset: 0, lengths: Default::default() };
        writer.page(&[&PACK[..], &VERSION.to_le_bytes()].concat()).map(|_| writer)
    }

    fn page(&mut self, content: &[u8]) -> Result<u64> {
        self.out.write_all(content)?;
        self.out.write_all(&checksum(self.offset, content).to_le_bytes())?;
        let len = content.len() as u64 + CHECKSUM_LEN;
        self.offset += len;
        Ok(len)
    }

    pub(super) fn add(&mut self, section: Section, content: &[u8]) -> Result<()> {
        self.page(content).map(|len| self.lengths[section as usize].push(len))
    }

    /// Returns the size of the pack.
    pub(super) fn finish(mut self, members: usize) -> Result<u64> {
        let mut directory = Vec::new();
        write_varint(&mut directory, members as u64);
        for lengths in &self.lengths {
            [lengths.len() as u64].iter().chain(lengths).for_each(|&number| write_varint(&mut directory, number));
        }
        let len =
            u32::try_from(self.page(&directory)?).map_err(|_| error!(LimitExceeded, "the pack has too many pages"))?;
        self.page(&len.to_le_bytes())?;
        self.out.flush()?;
        Ok(self.offset)
    }
}

#[derive(Debug)]
pub(super) struct Directory {
    pub(super) members: usize,
    /// For each section, where each page starts and where the last one ends.
    offsets: [Vec<u64>; 3],
}

impl Directory {
    pub(super) fn read(source: &Source<'_>, limits: &Limits) -> Result<Self> {
        let start = source.read(0, source.len().min(512))?;
        if !super::is_pack(&start) {
            let other = error!(UnknownFormat, "this is not a pack: it does not start with the magic");
            return Err(Foreign::of(&start).map_or(other, Foreign::refusal));
        }
        let header = source.page(0, HEADER_LEN).map_err(|error| error.in_block("header"))?;
        ensure!(header.starts_with(PACK), UnknownFormat, "this pack's magic is damaged; was it copied as text?");
        let version = u16::from_le_bytes([header[6], header[7]]);
        ensure!(
            version == VERSION,
            Unsupported,
            "the pack has version {version}, and this irpack reads {VERSION}; upgrade irpack"
        );
        let cut = || error!(Truncated, "the pack does not end in its directory: it is cut short, or damaged there");
        let footer = source.len().checked_sub(FOOTER_LEN).ok_or_else(cut)?;
        let len = source.page(footer, FOOTER_LEN).map_err(|_| cut().at_offset(footer))?;
        let len = u64::from(u32::from_le_bytes([len[0], len[1], len[2], len[3]]));
        let end = footer.checked_sub(len).ok_or_else(cut)?;
        let directory = source.page(end, len).and_then(|page| Self::parse(&page, end, limits));
        directory.map_err(|error| error.at_offset(end).in_block("directory"))
    }

    fn parse(mut page: &[u8], end: u64, limits: &Limits) -> Result<Self> {
        let (rest, mut offset) = (&mut page, HEADER_LEN);
        let mut directory =
            Self { members: limits.check_count("members", read_varint(rest)?)?, offsets: Default::default() };
        for offsets in &mut directory.offsets {
            offsets.push(offset);
            for _ in 0..read_varint(rest)? {
                offset = offset.saturating_add(read_varint(rest)?);
                offsets.push(offset);
            }
        }
        let has_members =
            directory.len(Section::Members) == directory.members.div_ceil(PER_PAGE) && directory.members as u64 <= end;
        ensure!(rest.is_empty() && offset == end && has_members, Malformed, "the pages do not add up to the pack");
        Ok(directory)
    }

    /// The number of pages.
    pub(super) fn len(&self, section: Section) -> usize {
        self.offsets[section as usize].len() - 1
    }

    /// Checks a page, and decodes it. Errors get its place.
    pub(super) fn with_page<T>(
        &self,
        source: &Source<'_>,
        (section, number): (Section, usize),
        decode: impl FnOnce(Cow<'_, [u8]>) -> Result<T>,
    ) -> Result<T> {
        ensure!(number < self.len(section), Malformed, "the pack has no {} {number}", section.name());
        let offsets = &self.offsets[section as usize][number..];
        let decoded = source.page(offsets[0], offsets[1] - offsets[0]).and_then(decode);
        decoded.map_err(|error| error.at_offset(offsets[0]).in_block(section.name()))
    }
}

/// Gives every page that can be found the checksum of its content, and so too those of each pool.
#[cfg(feature = "unstable-fuzzing")]
pub(crate) fn repair_checksums(pack: &mut [u8]) {
    fn repair(pack: &mut [u8], start: u64, end: u64) {
        if let Some((content, stored)) =
            pack.get_mut(start as usize..end as usize).and_then(<[u8]>::split_last_chunk_mut)
        {
            *stored = checksum(start, content).to_le_bytes();
        }
    }
    let Some(footer) = (pack.len() as u64).checked_sub(FOOTER_LEN) else { return };
    let len = pack[footer as usize..].first_chunk().map_or(0, |len| u32::from_le_bytes(*len));
    repair(pack, 0, HEADER_LEN);
    repair(pack, footer.saturating_sub(len.into()), footer);
    repair(pack, footer, footer + FOOTER_LEN);
    let Ok(directory) = Directory::read(&Source::Memory(pack[..].into()), &Limits::default()) else { return };
    for page in directory.offsets[Section::Groups as usize].windows(2) {
        let mut rest = &pack[page[0] as usize..page[1] as usize];
        if let Ok(len) = read_bytes(&mut rest).map(<[u8]>::len) {
            let end = page[1] as usize - rest.len();
            crate::format::repair_checksums(&mut pack[end - len..end]);
        }
    }
    directory.offsets.iter().flat_map(|offsets| offsets.windows(2)).for_each(|page| repair(pack, page[0], page[1]));
}
