//! Rewriting the members of an archive. Each keeps its header but for the size, and the table of long names is copied.

use std::borrow::Cow;

use object::read::archive::{ArchiveFile, ArchiveKind};

use super::Changes;
use super::index::{self, Entry, Flavour, HEADER_LEN, SIZE_FIELD};
use super::symbols::Symbols;
use crate::error::{Result, bail, ensure};
use crate::llvm::container::Stream;
use crate::llvm::container::objects::{damaged, member_name, place_in};

/// Darwin's linker wants each member's content at a multiple of this.
const BSD_ALIGN: usize = 8;

struct Member<'a> {
    /// With a BSD name, which follows it.
    header: Vec<u8>,
    content: Cow<'a, [u8]>,
    padding: usize,
}

pub(super) fn rewrite(part: &Stream<'_>, changes: &Changes<'_>) -> Result<Vec<u8>> {
    let (file, bad) = (part.bytes, damaged("archive"));
    let archive = ArchiveFile::parse(file).map_err(&bad)?;
    let old_members = archive.members().collect::<Result<Vec<_>, _>>().map_err(&bad)?;
    let header_offsets = old_members.iter().map(|member| Some(place_in(file, member.header()?)));
    let (Some(starts), false) = (header_offsets.collect::<Option<Vec<_>>>(), archive.kind() == ArchiveKind::Zos) else {
        bail!(Unsupported, "an archive of AIX or z/OS cannot be rewritten; take its members out with llvm-ar x")
    };
    let flavour = match archive.kind() {
        ArchiveKind::Coff => Flavour::Coff,
        ArchiveKind::Bsd | ArchiveKind::Bsd64 => Flavour::Bsd,
        // Without an index the names tell: GNU's end in a slash, or are one and a number.
        ArchiveKind::Unknown if starts.iter().any(|&at| is_bsd_name(&file[at..][..16])) => Flavour::Bsd,
        _ => Flavour::Gnu,
    };
    let long_names = long_names(&file[..starts.first().copied().unwrap_or(file.len())])?;
    let mut symbols = Symbols::new(&archive, file.len(), changes.options)?;

    let (mut members, mut entries) = (Vec::new(), Vec::new());
    for (old, start) in old_members.iter().zip(starts) {
        let (offset, bytes) = (old.file_range().0, old.data(file).map_err(&bad)?);
        let within = |error: crate::Error| error.within(member_name(old.name()).escape_debug());
        let content = changes.apply(&Stream { name: None, offset: part.offset + offset, bytes }).map_err(within)?;
        let symbols = symbols.of_member(start as u64, bytes, &content).map_err(within)?;
        let mut header = file[start..offset as usize].to_vec();
        // The members after this one keep their alignment.
        let filler = if flavour == Flavour::Bsd { bytes.len().wrapping_sub(content.len()) % BSD_ALIGN } else { 0 };
        let size = header.len() - HEADER_LEN + content.len() + filler;
        header[SIZE_FIELD].copy_from_slice(&index::size_field(size).map_err(within)?);
        entries.push(Entry { len: (HEADER_LEN + size).next_multiple_of(2) as u64, symbols });
        members.push(Member { header, content, padding: filler + size % 2 });
    }

    let mut out =
        [&object::archive::MAGIC[..], &index::write(flavour, long_names.len(), &entries)?, long_names].concat();
    for Member { header, content, padding } in members {
        out.extend(header);
        out.extend_from_slice(&content);
        out.resize(out.len() + padding, b'\n');
    }
    Ok(out)
}

fn is_bsd_name(field: &[u8]) -> bool {
    (field.starts_with(b"#1/") && field[3].is_ascii_digit()) || !field.contains(&b'/')
}

/// The member with the long names, header and all, from among those that precede the first ordinary one.
fn long_names(start: &[u8]) -> Result<&[u8]> {
    let (mut rest, mut found) = (&start[object::archive::MAGIC.len()..], &[][..]);
    // A number ends at the first space, whatever follows.
    let number = |field: &[u8]| str::from_utf8(field.split(|&byte| byte == b' ').next()?).ok()?.parse::<usize>().ok();
    while !rest.is_empty() {
        let Some(size) = rest.get(SIZE_FIELD).and_then(number) else {
            bail!(Malformed, "the size of the archive's index or table of names is no number")
        };
        let member;
        (member, rest) = rest.split_at(size.saturating_add(HEADER_LEN + size % 2).min(rest.len()));
        ensure!(!member.starts_with(b"/<ECSYMBOLS>/"), Unsupported, "a library for ARM64EC cannot be rewritten");
        found = if member.starts_with(b"// ") { member } else { found };
    }
    Ok(found)
}
