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

impl Listed {
    /// Zero unless it is a step.
    #[inline(always)]
    pub(super) fn bucket(self) -> u32 {
        select_unpredictable(self.head < head::LITERAL, self.index, 0)
    }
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

/// How many symbols of a complete code have each length.
#[derive(Clone, Copy, Default)]
pub(super) struct Lengths {
    counts: [u16; MAX_CODE_LENGTH as usize],
    longest: usize,
    pub(super) total: usize,
}

impl Lengths {
    /// From a length of one to the longest.
    #[inline(always)]
    pub(super) fn counts(&self) -> &[u16] {
        &self.counts[..self.longest]
    }

    /// Outside an indexed codebook, symbols follow each count. It passes over them.
    #[inline(always)]
    pub(super) fn read(cursor: &mut BitCursor<'_>, encoding: Encoding) -> Result<Self> {
        let (mut lengths, mut free) = (Self::default(), 1);
        while free > 0 {
            let Some(count) = lengths.counts.get_mut(lengths.longest) else { bail!(Malformed, "a code is incomplete") };
            let more = cursor.read_golomb(0) as usize;
            ensure!(more <= (2 * free).min(MAX_SYMBOLS - lengths.total), Malformed, "a code has too many symbols");
            (*count, free) = (more as u16, 2 * free - more);
            (lengths.longest, lengths.total) = (lengths.longest + 1, lengths.total + more);
            for _ in (0..more).take_while(|_| encoding != Encoding::Indexed) {
                cursor.read_short_and_golomb(head::BITS, INDEX_ORDER);
            }
        }
        Ok(lengths)
    }
}

/// The symbols of a complete code, from the shortest. The default has none.
#[derive(Clone, Default)]
pub(super) struct Listing {
    lengths: Lengths,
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
        let longest = keys.last().map_or(0, |key| (key >> 40) as usize);
        Self { lengths: Lengths { counts, longest, total: keys.len() }, symbols }
    }

    pub(super) fn counts(&self) -> &[u16] {
        self.lengths.counts()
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
        on_best_cpu!(Self::collect(cursor, encoding))
    }

    #[inline(always)]
    fn collect(cursor: &mut BitCursor<'_>, encoding: Encoding) -> Result<Self> {
        let (lengths, mut reader) = SymbolReader::open(*cursor, encoding)?;
        let mut symbols = vec![Listed::default(); lengths.total];
        let mut left = &mut symbols[..];
        for &count in lengths.counts() {
            reader.start_length();
            for symbol in left.split_off_mut(..count.into()).unwrap_or_default() {
                *symbol = reader.symbol();
            }
        }
        *cursor = reader.finish()?;
        Ok(Self { lengths, symbols })
    }
}

/// Reads the symbols of a code one by one, so that a decoder can put each in its table at once.
pub(super) struct SymbolReader<'a> {
    cursor: BitCursor<'a>,
    is_indexed: bool,
    /// What a gap of zero gives.
    next: Listed,
    /// The bits of all buckets so far.
    buckets: u32,
}

impl<'a> SymbolReader<'a> {
    #[inline(always)]
    pub(super) fn open(start: BitCursor<'a>, encoding: Encoding) -> Result<(Lengths, Self)> {
        let (mut after, is_indexed) = (start, encoding == Encoding::Indexed);
        let lengths = Lengths::read(&mut after, encoding)?;
        let cursor = if is_indexed { after } else { start };
        Ok((lengths, Self { cursor, is_indexed, next: Listed::default(), buckets: 0 }))
    }

    /// Comes before the symbols of each length, even if it has none.
    #[inline(always)]
    pub(super) fn start_length(&mut self) {
        if !self.is_indexed {
            self.cursor.read_golomb(0);
        }
    }

    #[inline(always)]
    pub(super) fn symbol(&mut self) -> Listed {
        let (head, index) = if self.is_indexed {
            // No branch on the form of a symbol, since either is as likely.
            let bits = self.cursor.peek();
            let choose = |same: u32, new: u32| select_unpredictable(bits & 1 == 1, same, new);
            let gap = self.cursor.read_golomb_after(bits, choose(1, 1 + head::BITS), GAP_ORDER);
            (
                choose(self.next.head, (bits as u32 >> 1) % (1 << head::BITS)),
                gap.wrapping_add(choose(self.next.index, 0)),
            )
        } else {
            self.cursor.read_short_and_golomb(head::BITS, INDEX_ORDER)
        };
        self.next = Listed { head, index: index.wrapping_add(1) };
        let symbol = Listed { head, index };
        self.buckets |= symbol.bucket();
        symbol
    }

    /// Returns the cursor after the code.
    #[inline(always)]
    pub(super) fn finish(self) -> Result<BitCursor<'a>> {
        ensure!(self.buckets < BUCKETS, Malformed, "a code has an unknown symbol");
        Ok(self.cursor)
    }
}
