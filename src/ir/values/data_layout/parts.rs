//! The syntax of a data layout string: parts, joined by `-`.

use crate::ir::Align;
use crate::ir::release::{Releases, between, since};

/// The alignment that the ABI requires, and one at least as large that is used where there is a choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Alignments {
    pub(super) abi: Align,
    pub(super) preferred: Align,
}

impl Alignments {
    /// Both are powers of two.
    pub(super) const fn of_bytes(abi: u64, preferred: u64) -> Self {
        Self { abi: Align::new(abi).unwrap(), preferred: Align::new(preferred).unwrap() }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pointer {
    pub(super) bits: u32,
    pub(super) index_bits: u32,
    pub(super) alignments: Alignments,
    pub(super) is_integral: bool,
}

/// The types whose alignment is listed by width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Class {
    Integer,
    Float,
    Vector,
}

pub(super) enum Part<'a> {
    BigEndian(bool),
    StackSpace(u32),
    ProgramSpace(u32),
    GlobalSpace(u32),
    StackAlign(Option<Align>),
    NativeIntegers(Vec<u32>),
    NonIntegral(Vec<u32>),
    Aligned(Class, u32, Alignments),
    Aggregates(Alignments),
    VectorsAlignAsElements,
    Mangling(Mangling),
    Pointer {
        space: u32,
        name: Option<&'a str>,
        pointer: Pointer,
    },
    /// It is well formed, and nothing here depends on it.
    Other,
}

/// How object files spell the name of a global that other files can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mangling {
    Plain,
    MachO,
    Windows,
    WindowsX86,
}

/// The text of each part.
pub(super) fn split(layout: &[u8]) -> impl Iterator<Item = &[u8]> {
    layout.split(|&byte| byte == b'-').filter(|_| !layout.is_empty())
}

fn number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|&number| number < 1 << 24 && !text.starts_with('+'))
}

fn positive(text: &str) -> Option<u32> {
    number(text).filter(|&number| number > 0)
}

/// An alignment that is given in bits.
fn align(text: &str) -> Option<Align> {
    number(text).filter(|bits| bits.is_multiple_of(8)).and_then(|bits| Align::new((bits / 8).into()))
}

fn align_or_zero(text: &str) -> Option<Option<Align>> {
    if number(text)? == 0 { Some(None) } else { align(text).map(Some) }
}

fn alignments(fields: &[&str], read: impl Fn(&str) -> Option<Align>) -> Option<Alignments> {
    let (&[abi @ preferred] | &[abi, preferred]) = fields else { return None };
    Some(Alignments { abi: read(abi)?, preferred: read(preferred)? }).filter(|both| both.abi <= both.preferred)
}

fn positives(fields: &[&str]) -> Option<Vec<u32>> {
    fields.iter().map(|field| positive(field)).collect()
}

impl<'a> Part<'a> {
    /// What a part says and the releases that read it, unless it is malformed.
    pub(super) fn parse(text: &'a [u8]) -> Option<(Self, Releases)> {
        let (letter, rest) = str::from_utf8(text).ok()?.split_at_checked(1)?;
        let fields: Vec<&str> = rest.split(':').collect();
        let aligned = |class, width, rest| Some(Self::Aligned(class, positive(width)?, alignments(rest, align)?));
        let always = |part| (part, Releases::ALL);
        Some(match (letter, &fields[..]) {
            ("e" | "E", [""]) => always(Self::BigEndian(letter == "E")),
            ("s", _) => always(Self::Other),
            ("m", ["", "o"]) => always(Self::Mangling(Mangling::MachO)),
            ("m", ["", "w"]) => always(Self::Mangling(Mangling::Windows)),
            ("m", ["", "x"]) => always(Self::Mangling(Mangling::WindowsX86)),
            ("m", ["", "e" | "m"]) => always(Self::Mangling(Mangling::Plain)),
            ("m", ["", "a"]) => (Self::Mangling(Mangling::Plain), since(11)),
            ("m", ["", "l"]) => (Self::Mangling(Mangling::Plain), since(14)),
            ("A", [space]) => always(Self::StackSpace(number(space)?)),
            ("P", [space]) => (Self::ProgramSpace(number(space)?), since(7)),
            ("G", [space]) => (Self::GlobalSpace(number(space)?), since(12)),
            // Those readers pass over the rest, and their own upgrade of AMDGPU's layouts writes some.
            ("G", [space, ..]) => (Self::GlobalSpace(number(space)?), between(12, 19)),
            ("S", [bits]) => always(Self::StackAlign(align_or_zero(bits)?)),
            ("F", [field]) => align(field.strip_prefix(['i', 'n'])?).map(|_| (Self::Other, since(9)))?,
            ("n", ["i", spaces @ ..]) if !spaces.is_empty() => always(Self::NonIntegral(positives(spaces)?)),
            ("n", widths) => always(Self::NativeIntegers(positives(widths)?)),
            ("v", ["e"]) => (Self::VectorsAlignAsElements, since(23)),
            ("i", [width, rest @ ..]) => always(aligned(Class::Integer, width, rest)?),
            ("f", [width, rest @ ..]) => always(aligned(Class::Float, width, rest)?),
            ("v", [width, rest @ ..]) => always(aligned(Class::Vector, width, rest)?),
            ("a", ["" | "0", rest @ ..]) => {
                always(Self::Aggregates(alignments(rest, |bits| align_or_zero(bits)?.or(Align::new(1)))?))
            }
            ("p", [head, bits, rest @ ..]) => Self::pointer(head, bits, rest)?,
            _ => return None,
        })
    }

    /// `p[flags][space][(name)]:bits:abi[:preferred[:index]]`
    fn pointer(head: &'a str, bits: &str, rest: &[&str]) -> Option<(Self, Releases)> {
        let (head, name) = match head.split_once('(') {
            Some((head, name)) => (head, Some(name.strip_suffix(')')?)),
            None => (head, None),
        };
        let digits = head.trim_start_matches(['u', 'e', 'z', 'o']);
        let flags = &head[..head.len() - digits.len()];
        let releases = match (flags, name) {
            _ if flags.contains(['z', 'o']) => since(23),
            ("", None) if !positive(bits)?.is_multiple_of(8) => since(14),
            ("", None) => Releases::ALL,
            _ => since(22),
        };
        let bits = positive(bits)?;
        let (listed, index_bits) = match rest {
            [listed @ .., index] if listed.len() == 2 => (listed, positive(index).filter(|&index| index <= bits)?),
            _ => (rest, bits),
        };
        let is_integral = !flags.contains(['u', 'e']);
        let pointer = Pointer { bits, index_bits, alignments: alignments(listed, align)?, is_integral };
        let space = if digits.is_empty() { 0 } else { number(digits)? };
        Some((Self::Pointer { space, name, pointer }, releases))
    }
}
