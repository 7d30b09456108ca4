//! Replacing the bitcode sections of an ELF file. What follows them moves, and nothing else changes.
//!
//! Parsing the file into a model and writing that out would renumber symbols, which `.llvm_addrsig` names by number.

use std::collections::BTreeMap;
use std::ops::Range;

use object::read::elf::{FileHeader, ProgramHeader, SectionHeader, Sym};
use object::{Endian, Endianness, elf};

use super::{Changes, bitcode};
use crate::error::{Result, ensure, error};
use crate::llvm::container::Stream;
use crate::llvm::container::objects::{damaged, place_in};

/// A section's place in the file need not be aligned beyond a page, whatever its address must be.
const MAX_ALIGN: u64 = 4096;

pub(super) fn is_elf(file: &[u8]) -> bool {
    file.starts_with(&elf::ELFMAG)
}

/// Where the fields that change are.
struct Fields {
    e_shoff: usize,
    sh_offset: usize,
    sh_size: usize,
}

macro_rules! fields {
    ($file:ident, $section:ident) => {
        Fields {
            e_shoff: std::mem::offset_of!(elf::$file<Endianness>, e_shoff),
            sh_offset: std::mem::offset_of!(elf::$section<Endianness>, sh_offset),
            sh_size: std::mem::offset_of!(elf::$section<Endianness>, sh_size),
        }
    };
}

pub(super) fn rewrite(part: &Stream<'_>, changes: &Changes<'_>) -> Result<Vec<u8>> {
    if matches!(object::FileKind::parse(part.bytes), Ok(object::FileKind::Elf32)) {
        rewrite_as::<elf::FileHeader32<Endianness>>(part, changes, &fields!(FileHeader32, SectionHeader32))
    } else {
        rewrite_as::<elf::FileHeader64<Endianness>>(part, changes, &fields!(FileHeader64, SectionHeader64))
    }
}

/// A section that changes.
struct Splice {
    old: Range<u64>,
    new: Vec<u8>,
}

fn rewrite_as<Elf: FileHeader<Endian = Endianness>>(
    part: &Stream<'_>,
    changes: &Changes<'_>,
    fields: &Fields,
) -> Result<Vec<u8>> {
    let (file, bad) = (part.bytes, damaged("object file"));
    let header = Elf::parse(file).map_err(&bad)?;
    let endian = header.endian().map_err(&bad)?;
    let sections = header.section_headers(endian, file).map_err(&bad)?;
    let mut changed = BTreeMap::new();
    for (number, section) in sections.iter().enumerate() {
        let bytes = section.data(endian, file).map_err(&bad)?;
        let content =
            Stream { name: None, offset: part.offset.saturating_add(section.sh_offset(endian).into()), bytes };
        if !bytes.is_empty() && changes.touch(&content) {
            changed.insert(number, content);
        }
    }
    check_movable(header, endian, file, |number| changed.contains_key(&number))?;
    let splices = changed.into_iter().map(|(number, content)| {
        let start = content.offset - part.offset;
        Ok((
            number,
            Splice { old: start..start + content.bytes.len() as u64, new: bitcode::rewrite(&content, changes)? },
        ))
    });
    let splices = splices.collect::<Result<BTreeMap<_, _>>>()?;

    let align = sections.iter().map(|section| section.sh_addralign(endian).into()).fold(8, u64::max);
    let align = align.min(MAX_ALIGN).next_power_of_two();
    let mut in_order = Vec::from_iter(splices.values());
    in_order.sort_by_key(|splice| splice.old.start);
    // For each run of bytes that is kept, where it started and where it starts.
    let (mut out, mut runs, mut at) = (Vec::with_capacity(file.len()), vec![(0, 0)], 0);
    for Splice { old, new } in in_order {
        out.extend_from_slice(&file[at as usize..old.start as usize]);
        out.extend_from_slice(new);
        out.resize(out.len() + (old.end.wrapping_sub(out.len() as u64) % align) as usize, 0);
        at = old.end;
        runs.push((at, out.len() as u64));
    }
    out.extend_from_slice(&file[at as usize..]);
    ensure!(
        header.is_type_64() || u32::try_from(out.len()).is_ok(),
        Unsupported,
        "the file would be larger than 4 GiB"
    );

    let moved = |offset: u64| {
        let (old, new) = runs[runs.partition_point(|run| run.0 <= offset) - 1];
        (offset - old).wrapping_add(new)
    };
    let mut set = |at: usize, value: u64| {
        let (word, at) = (size_of::<Elf::Word>(), moved(at as u64) as usize);
        let bytes =
            if endian.is_big_endian() { &value.to_be_bytes()[8 - word..] } else { &value.to_le_bytes()[..word] };
        out[at..at + word].copy_from_slice(bytes);
    };
    set(fields.e_shoff, moved(header.e_shoff(endian).into()));
    for (number, section) in sections.iter().enumerate() {
        let at = place_in(file, section);
        set(at + fields.sh_offset, moved(section.sh_offset(endian).into()));
        if let Some(splice) = splices.get(&number) {
            set(at + fields.sh_size, splice.new.len() as u64);
        }
    }
    Ok(out)
}

/// Checks that the sections with these numbers may take another size.
fn check_movable<Elf: FileHeader<Endian = Endianness>>(
    header: &Elf,
    endian: Endianness,
    file: &[u8],
    changes: impl Fn(usize) -> bool,
) -> Result<()> {
    let bad = damaged("object file");
    let (sections, segments) =
        (header.sections(endian, file).map_err(&bad)?, header.program_headers(endian, file).map_err(&bad)?);
    let range = |(start, len): (u64, u64)| start..start.saturating_add(len);
    let table = range((header.e_shoff(endian).into(), (sections.len() * size_of::<Elf::SectionHeader>()) as u64));
    let mut parts = vec![(0..size_of::<Elf>() as u64, false), (table, false)];
    for (number, section) in sections.iter().enumerate() {
        parts.extend(section.file_range(endian).map(|place| (range(place), changes(number))));
        let relocates = [elf::SHT_REL, elf::SHT_RELA, elf::SHT_CREL].contains(&section.sh_type(endian));
        let is_relocated = relocates && changes(section.sh_info(endian) as usize);
        ensure!(!is_relocated, Unsupported, "the bitcode section cannot be rewritten, as it has relocations");
    }
    parts.retain(|(range, _)| !range.is_empty());
    parts.sort_by_key(|(range, _)| range.start);
    // How far any part reaches, and how far a changed one does.
    let (mut end, mut changed_end) = (0, 0);
    for (range, is_changed) in &parts {
        let is_apart = range.start >= if *is_changed { end } else { changed_end };
        ensure!(is_apart, Malformed, "the bitcode section overlaps another part of the file");
        end = end.max(range.end);
        changed_end = if *is_changed { range.end } else { changed_end };
    }
    let first = parts.iter().find(|part| part.1).ok_or_else(|| error!(Malformed, "the bitcode is in no section"))?;
    let segment_table = (header.e_phoff(endian).into(), size_of_val(segments) as u64);
    let mut loaded = segments.iter().map(|segment| segment.file_range(endian)).chain([segment_table]).map(range);
    let is_loaded = loaded.any(|range| !range.is_empty() && range.end > first.0.start);
    ensure!(!is_loaded, Unsupported, "the bitcode section cannot be rewritten, as it is among what the program loads");
    let symbols = sections.symbols(endian, file, elf::SHT_SYMTAB).map_err(&bad)?;
    for (index, symbol) in symbols.enumerate() {
        let section = symbols.symbol_section(endian, symbol, index).map_err(&bad)?;
        let is_inside = section.is_some_and(|section| changes(section.0));
        let has_extent = symbol.st_size(endian).into() > 0u64;
        ensure!(
            !(is_inside && has_extent),
            Unsupported,
            "the bitcode section cannot be rewritten, as a symbol covers it"
        );
    }
    Ok(())
}
