//! Rewriting the members of an archive. Each keeps its header but for the size, and the table of long names is copied.

use std::borrow::Cow;
use std::collections::HashMap;

use foldhash::HashSet;
use object::read::archive::{ArchiveFile, ArchiveKind};
use object::{Object, ObjectSymbol};

use super::Changes;
use super::index::{self, Entry, Flavour, HEADER_LEN, SIZE_FIELD};
use crate::error::{Result, bail, ensure};
use crate::ir::symbols::linker_names;
use crate::llvm::container::objects::{damaged, member_name, parse_object, place_in};
use crate::llvm::container::{Stream, streams};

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
    let mut listed = HashMap::<u64, Vec<&[u8]>>::new();
    for symbol in archive.symbols().map_err(&bad)?.into_iter().flatten() {
        let symbol = symbol.map_err(&bad)?;
        listed.entry(symbol.offset().0).or_default().push(symbol.name());
    }

    let (mut members, mut entries) = (Vec::new(), Vec::new());
    for (old, start) in old_members.iter().zip(starts) {
        let (offset, bytes) = (old.file_range().0, old.data(file).map_err(&bad)?);
        let within = |error: crate::Error| error.within(member_name(old.name()).escape_debug());
        let content = changes.apply(&Stream { name: None, offset: part.offset + offset, bytes }).map_err(within)?;
        let listed = listed.remove(&(start as u64)).unwrap_or_default();
        let symbols = symbols(bytes, &content, &listed, changes).map_err(within)?;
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
    while let Some(size) = rest.get(SIZE_FIELD).and_then(|size| str::from_utf8(size).ok()?.trim().parse::<usize>().ok())
    {
        let member;
        (member, rest) = rest.split_at(size.saturating_add(HEADER_LEN + size % 2).min(rest.len()));
        ensure!(!member.starts_with(b"/<ECSYMBOLS>/"), Unsupported, "a library for ARM64EC cannot be rewritten");
        found = if member.starts_with(b"// ") { member } else { found };
    }
    Ok(found)
}

/// What the index is to say of a member that held `old` and holds `new`, given what it said before.
fn symbols(old: &[u8], new: &[u8], listed: &[&[u8]], changes: &Changes<'_>) -> Result<Vec<Vec<u8>>> {
    let is_bitcode = streams::is_bitcode(new);
    // Machine code has not changed, and the archiver knew it best.
    if !listed.is_empty() && (!is_bitcode || std::ptr::eq(old, new)) {
        return Ok(listed.iter().map(|name| name.to_vec()).collect());
    }
    if !is_bitcode {
        return Ok(native_symbols(new));
    }
    let (mut names, has_assembly) = bitcode_symbols(new, changes)?;
    // The archiver had an assembler, and so saw what macros and the like define.
    if has_assembly && !listed.is_empty() {
        let old_names = bitcode_symbols(old, changes)?.0;
        let known: HashSet<&[u8]> = old_names.iter().chain(&names).map(Vec::as_slice).collect();
        let hidden = Vec::from_iter(listed.iter().filter(|name| !known.contains(*name)).map(|name| name.to_vec()));
        names.extend(hidden);
    }
    Ok(names)
}

/// The symbols of all the modules, and whether any has module-level assembly.
fn bitcode_symbols(bitcode: &[u8], changes: &Changes<'_>) -> Result<(Vec<Vec<u8>>, bool)> {
    let (mut names, mut has_assembly) = (Vec::new(), false);
    for imported in crate::import(bitcode, changes.options)? {
        names.extend(linker_names(imported.module())?);
        has_assembly |= !imported.module().assembly().is_empty();
    }
    Ok((names, has_assembly))
}

fn native_symbols(member: &[u8]) -> Vec<Vec<u8>> {
    if let Ok(stub) = object::read::coff::ImportFile::parse(member) {
        let is_data = stub.import_type() == object::read::coff::ImportType::Data;
        return [[b"__imp_", stub.symbol()].concat()]
            .into_iter()
            .chain((!is_data).then(|| stub.symbol().into()))
            .collect();
    }
    let Ok(file) = parse_object(member) else { return Vec::new() };
    let defined = file.symbols().filter(|symbol| symbol.is_global() && !symbol.is_undefined());
    defined.filter_map(|symbol| Some(symbol.name_bytes().ok().filter(|name| !name.is_empty())?.to_vec())).collect()
}
