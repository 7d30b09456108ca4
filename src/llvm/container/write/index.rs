//! An archive's symbol index, which tells a linker the member that defines each name.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::error::{Result, ensure};

pub(super) const HEADER_LEN: usize = size_of::<object::archive::Header>();
pub(super) const SIZE_FIELD: Range<usize> = 48..58;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flavour {
    Gnu,
    /// Darwin's too.
    Bsd,
    Coff,
}

/// One member.
pub(super) struct Entry {
    /// With its header and padding.
    pub(super) len: u64,
    pub(super) symbols: Vec<Vec<u8>>,
}

pub(super) fn size_field(size: usize) -> Result<Vec<u8>> {
    let field = format!("{size:<10}");
    ensure!(field.len() == SIZE_FIELD.len(), Unsupported, "a member of {size} bytes is too large for an archive");
    Ok(field.into())
}

/// The members that hold the index. They follow the magic number, and `gap` bytes lie between them and `entries`.
pub(super) fn write(flavour: Flavour, gap: usize, entries: &[Entry]) -> Result<Vec<u8>> {
    let mut index = Index { symbols: Vec::new(), offsets: vec![0; entries.len()], width: 4 };
    for (member, entry) in entries.iter().enumerate() {
        // A name ends at a zero byte, here as in an object file.
        let names = entry.symbols.iter().filter_map(|name| name.split(|&byte| byte == 0).next());
        index.symbols.extend(names.map(|name| (name, member)));
    }
    // The length of the index does not depend on the offsets in it.
    index.place(index.write(flavour)?.len() + gap, entries);
    if index.offsets.last().is_some_and(|&last| last > u32::MAX.into()) {
        ensure!(flavour != Flavour::Coff, Unsupported, "a COFF library cannot be larger than 4 GiB");
        index.width = 8;
        index.place(index.write(flavour)?.len() + gap, entries);
    }
    index.write(flavour)
}

struct Index<'a> {
    /// Each name with the position of its member, in the order of the members.
    symbols: Vec<(&'a [u8], usize)>,
    /// Of each member's header.
    offsets: Vec<u64>,
    /// The bytes of a number.
    width: usize,
}

impl Index<'_> {
    fn place(&mut self, gap: usize, entries: &[Entry]) {
        let mut at = (object::archive::MAGIC.len() + gap) as u64;
        for (offset, entry) in self.offsets.iter_mut().zip(entries) {
            (*offset, at) = (at, at + entry.len);
        }
    }

    fn write(&self, flavour: Flavour) -> Result<Vec<u8>> {
        match flavour {
            Flavour::Gnu => self.gnu(),
            Flavour::Bsd => self.bsd(),
            Flavour::Coff => Ok([self.gnu()?, self.coff()?].concat()),
        }
    }

    /// A count, an offset for each symbol, and the names. Numbers are big-endian.
    fn gnu(&self) -> Result<Vec<u8>> {
        let offsets = self.symbols.iter().map(|&(_, member)| self.offsets[member]);
        let numbers = [self.symbols.len() as u64].into_iter().chain(offsets);
        let mut content =
            Vec::from_iter(numbers.flat_map(|number| number.to_be_bytes().into_iter().skip(8 - self.width)));
        content.extend(terminated(self.symbols.iter().map(|symbol| symbol.0)));
        member(if self.width == 4 { "/" } else { "/SYM64/" }, content)
    }

    /// For each symbol the offsets of its name and its member, and then the names. Both parts follow their length.
    fn bsd(&self) -> Result<Vec<u8>> {
        let mut content = if self.width == 4 { b"__.SYMDEF\0\0\0" } else { b"__.SYMDEF_64" }.to_vec();
        let name = format!("#1/{}", content.len());
        let mut push = |number: u64| content.extend(&number.to_le_bytes()[..self.width]);
        push((2 * self.width * self.symbols.len()) as u64);
        let mut name_offset = 0;
        for &(name, member) in &self.symbols {
            push(name_offset);
            push(self.offsets[member]);
            name_offset += name.len() as u64 + 1;
        }
        let mut names = terminated(self.symbols.iter().map(|symbol| symbol.0));
        // This makes the whole member a multiple of 8 bytes, which keeps the others aligned.
        names.resize(names.len().next_multiple_of(8), 0);
        push(names.len() as u64);
        content.extend(names);
        member(&name, content)
    }

    /// The members' offsets, and then the symbols sorted by name, each with the number of the first member that has it.
    fn coff(&self) -> Result<Vec<u8>> {
        let count = self.offsets.len();
        ensure!(count < u16::MAX.into(), Unsupported, "a COFF library cannot have {count} members");
        let mut sorted = BTreeMap::new();
        for &(name, member) in &self.symbols {
            sorted.entry(name).or_insert(member as u16 + 1);
        }
        let numbers = [count as u64].into_iter().chain(self.offsets.iter().copied()).chain([sorted.len() as u64]);
        let mut content = Vec::from_iter(numbers.flat_map(|number| (number as u32).to_le_bytes()));
        content.extend(sorted.values().flat_map(|member| member.to_le_bytes()));
        content.extend(terminated(sorted.into_keys()));
        member("/", content)
    }
}

fn terminated<'a>(names: impl Iterator<Item = &'a [u8]>) -> Vec<u8> {
    names.flat_map(|name| name.iter().copied().chain([0])).collect()
}

/// A member without date, owner or mode.
fn member(name: &str, mut content: Vec<u8>) -> Result<Vec<u8>> {
    content.resize(content.len().next_multiple_of(2), 0);
    let start = format!("{name:<16}{:<12}{:<6}{:<6}{:<8}", 0, 0, 0, 0);
    Ok([start.as_bytes(), &size_field(content.len())?, &object::archive::TERMINATOR, &content].concat())
}
