//! How a codebook lists the symbols of a prefix code.

use std::hint::select_unpredictable;

use super::container::Encoding;
use super::prediction::{BUCKETS, INDEX_ORDER, MAX_CODE_LENGTH, MAX_SYMBOLS, Symbol, class_and_index, first_of, head};
use crate::bitstream::{BitCursor, BitWriter, on_best_cpu};
use crate::error::{Result, bail, ensure};

/// The Golomb order of an index or a gap in an indexed codebook.
const GAP_ORDER: u32 = 2;

/// A symbol as a codebook has it: a head, and an index.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Listed {
    pub(super) head: u32,
    pub(super) index: u32,
}

impl From<Symbol> for Listed {
    fn from(symbol: Symbol) -> Self {
        match symbol {
            Symbol::Step { base, bucket } => Self { head: base, index: bucket },
            Symbol::Literal(value) => {
                let (class, index) = class_and_index(value);
                Self { head: head::LITERAL + class, index }
            }
            Symbol::Escape => Self { head: head::ESCAPE, index: 0 },
        }
    }
}

impl From<Listed> for Symbol {
    fn from(Listed { head, index }: Listed) -> Self {
        match head {
            head::ESCAPE => Self::Escape,
            head::LITERAL.. => Self::Literal(first_of(head - head::LITERAL).wrapping_add(index)),
            base => Self::Step { base, bucket: index },
        }
    }
}

/// The symbols of a complete code, from the shortest. The default has none.
#[derive(Clone, Default)]
pub(super) struct Listing {
    /// How many have each length, from one to `longest`.
    counts: [u16; MAX_CODE_LENGTH as usize],
    longest: usize,
    pub(super) symbols: Vec<Listed>,
}

impl Listing {
    /// Puts symbols, each with its length, in the order that takes the fewest bits.
    pub(super) fn new(symbols: impl Iterator<Item = (u8, Listed)>) -> Self {
        // Integers sort fastest.
        let key = |(length, Listed { head, index })| u64::from(length) << 40 | u64::from(head) << 32 | u64::from(index);
        let (mut keys, mut counts): (Vec<u64>, _) = (symbols.map(key).collect(), [0; _]);
        keys.sort_unstable();
        keys.iter().for_each(|key| counts[(key >> 40) as usize - 1] += 1);
        let symbols =
            keys.iter().map(|&key| Listed { head: u32::from((key >> 32) as u8), index: key as u32 }).collect();
        Self { counts, longest: keys.last().map_or(0, |key| (key >> 40) as usize), symbols }
    }

    pub(super) fn counts(&self) -> &[u16] {
        &self.counts[..self.longest]
    }

    /// Each symbol after its length.
    pub(super) fn iter(&self) -> impl Iterator<Item = (u8, Symbol)> {
        let lengths = (1..).zip(self.counts()).flat_map(|(length, &count)| std::iter::repeat_n(length, count.into()));
        lengths.zip(self.symbols.iter().map(|&symbol| symbol.into()))
    }

    /// Writes it for an indexed codebook.
    pub(super) fn write(&self, out: &mut BitWriter) {
        self.counts().iter().for_each(|&count| out.write_golomb(count.into(), 0));
        let mut next = Listed::default();
        for &symbol in &self.symbols {
            if symbol.head == next.head && symbol.index >= next.index {
                out.write(1, 1);
                out.write_golomb(symbol.index - next.index, GAP_ORDER);
            } else {
                out.write(u64::from(symbol.head) << 1, 1 + head::BITS);
                out.write_golomb(symbol.index, GAP_ORDER);
            }
            next = Listed { index: symbol.index.wrapping_add(1), ..symbol };
        }
    }

    pub(super) fn read(cursor: &mut BitCursor<'_>, encoding: Encoding) -> Result<Self> {
        let (mut listing, mut free, mut total) = (Self::default(), 1, 0);
        while free > 0 {
            let Some(count) = listing.counts.get_mut(listing.longest) else { bail!(Malformed, "a code is incomplete") };
            let more = cursor.read_golomb(0) as usize;
            ensure!(more <= (2 * free).min(MAX_SYMBOLS - total), Malformed, "a code has too many symbols");
            (*count, free, total) = (more as u16, 2 * free - more, total + more);
            listing.longest += 1;
            if encoding != Encoding::Indexed {
                let read = (0..more).map(|_| cursor.read_short_and_golomb(head::BITS, INDEX_ORDER));
                listing.symbols.extend(read.map(|(head, index)| Listed { head, index }));
            }
        }
        if encoding == Encoding::Indexed {
            listing.symbols.resize(total, Listed::default());
            *cursor = on_best_cpu!(read_gaps(*cursor, &mut listing.symbols));
        }
        let is_unknown = |symbol: &Listed| (symbol.head < head::LITERAL) & (symbol.index >= BUCKETS);
        let has_unknown = listing.symbols.iter().fold(false, |any, symbol| any | is_unknown(symbol));
        ensure!(!has_unknown, Malformed, "a code has an unknown symbol");
        Ok(listing)
    }
}

/// Has no branch on the form of a symbol, since either is as likely.
#[inline(always)]
fn read_gaps<'a>(mut cursor: BitCursor<'a>, symbols: &mut [Listed]) -> BitCursor<'a> {
    let mut next = Listed::default();
    for symbol in symbols {
        let bits = cursor.peek();
        let choose = |same: u32, new: u32| select_unpredictable(bits & 1 == 1, same, new);
        let gap = cursor.read_golomb_after(bits, choose(1, 1 + head::BITS), GAP_ORDER);
        let head = choose(next.head, (bits as u32 >> 1) % (1 << head::BITS));
        *symbol = Listed { head, index: gap.wrapping_add(choose(next.index, 0)) };
        next = Listed { head, index: symbol.index.wrapping_add(1) };
    }
    cursor
}
