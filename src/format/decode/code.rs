//! A prefix code as look-up tables, and reading values with one.

use std::hint::select_unpredictable;

use super::rules::Rule;
use crate::bitstream::{BitCursor, CodeSpace, PEEK_BITS, rarely};
use crate::error::Result;
use crate::format::container::Encoding;
use crate::format::prediction::{
    self, BASE_ORDER, BUCKET_RANGES, ESCAPE_ORDER, MAX_CODE_LENGTH, MAX_SYMBOLS, NUMBER_ORDER, Registers, STEP_ORDER,
    base, head,
};
use crate::format::symbols::{Listed, SymbolReader};
use crate::ir::word::Word;

/// The value of an escape is this, less what it adds to the Golomb order of what follows. No table is so long, so the
/// check of a position finds it too.
const ESCAPE: u16 = u16::MAX;
/// In a code of numbers, an entry from this value on names a cell. Below it, the value is the symbol's offset.
const FIRST_INDIRECT: u16 = ESCAPE - ESCAPE_ORDER as u16 - MAX_SYMBOLS as u16;
/// No table has fewer entries, so that the first doublings are copies of one length.
const SMALL_TABLE: usize = 32;

/// An [`Entry`], or the offset or the register of a symbol.
type Cell = [u8; 4];

/// What the next bits start with.
#[derive(Clone, Copy)]
struct Entry {
    /// The code, with the extra bits after it.
    width: u8,
    length: u8,
    /// An offset, or the position of a symbol's first cell.
    value: u16,
}

impl Entry {
    const ESCAPE: Self = Self { width: 0, length: 0, value: ESCAPE };

    #[inline(always)]
    fn of(cell: &Cell) -> Self {
        Self { width: cell[0], length: cell[1], value: u16::from_le_bytes([cell[2], cell[3]]) }
    }

    #[inline(always)]
    fn cell(self) -> Cell {
        (u32::from(self.width) | u32::from(self.length) << 8 | u32::from(self.value) << 16).to_le_bytes()
    }

    #[inline(always)]
    fn extra_bits(self, bits: u64) -> u32 {
        ((bits & !(u64::MAX << (self.width % 64))) >> (self.length % 64)) as u32
    }
}

/// A symbol's value is a register, plus an offset, plus the extra bits. A number reads no register.
struct Meaning {
    offset: u32,
    register: u32,
    extra_bits: u8,
}

impl Meaning {
    #[inline(always)]
    fn of(symbol: Listed, home: usize) -> Self {
        let (register, offset) = prediction::source(symbol.head, home);
        let (least, bits) = BUCKET_RANGES[symbol.bucket() as usize % BUCKET_RANGES.len()];
        let offset = offset.wrapping_add(least).wrapping_add(symbol.index - symbol.bucket());
        Self { offset, register: register.into(), extra_bits: bits as u8 }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Code {
    /// The entries, by the next bits, and then the cells of symbols. One allocation, since a lazy reader spends much of
    /// its time on building codes.
    table: Box<[Cell]>,
    mask: u32,
    /// That of its context, or a stricter one.
    pub(super) rule: Rule,
}

impl Code {
    /// What a context without a code is read with: every value is escaped, in no bits.
    pub(super) fn none() -> Self {
        Self { table: Box::new([Entry::ESCAPE.cell()]), mask: 0, rule: Rule::NOTHING }
    }

    /// Reads a code of numbers, or of the words of a context that is, or stands in for, the one given with its rule.
    #[inline(always)]
    pub(super) fn read(cursor: &mut BitCursor<'_>, encoding: Encoding, context: Option<(usize, Rule)>) -> Result<Self> {
        let (has_words, (home, rule)) = (context.is_some(), context.unwrap_or((0, Rule::NOTHING)));
        let (lengths, mut symbols) = SymbolReader::open(*cursor, encoding)?;
        let (mask, mut space) = ((1 << lengths.counts().len()) - 1, CodeSpace::default());
        let escape = ESCAPE - if encoding == Encoding::Original { 0 } else { ESCAPE_ORDER as u16 };
        let mut free = Self::first_symbol(mask);
        let mut table = vec![Entry::ESCAPE.cell(); free + if has_words { 2 * lengths.total } else { 0 }];
        for (length, &count) in (1u8..).zip(lengths.counts()) {
            // The entries are doubled for each length, so that a symbol is written once.
            match 1 << (length - 1) {
                half @ ..SMALL_TABLE => table.copy_within(..SMALL_TABLE / 2, half),
                half => table.copy_within(..half, half),
            }
            symbols.start_length();
            for _ in 0..count {
                let symbol = symbols.symbol();
                let Meaning { offset, register, extra_bits } = Meaning::of(symbol, home);
                let mut value = if has_words { free as u16 } else { offset as u16 };
                if has_words {
                    table[free..free + 2].copy_from_slice(&[offset, register].map(u32::to_le_bytes));
                    free += 2;
                } else if offset >= FIRST_INDIRECT.into() {
                    rarely();
                    value = FIRST_INDIRECT + (table.len() - free) as u16;
                    table.push(offset.to_le_bytes());
                }
                let value = select_unpredictable(symbol.head == head::ESCAPE, escape, value);
                table[usize::from(space.take(length.into()))] =
                    Entry { width: length + extra_bits, length, value }.cell();
            }
        }
        *cursor = symbols.finish()?;
        Ok(Self { table: table.into(), mask, rule })
    }

    fn first_symbol(mask: u32) -> usize {
        SMALL_TABLE.max(mask as usize + 1)
    }

    #[inline(always)]
    fn entry(&self, bits: u64) -> Entry {
        Entry::of(&self.table[(bits as u32 & self.mask) as usize])
    }
}

/// A cursor that has the next code in hand before it has loaded the bits after it, which halves the wait from one
/// symbol to the next. Hot loops keep one in machine registers.
#[derive(Clone, Copy)]
pub(super) struct Symbols<'a> {
    cursor: BitCursor<'a>,
    /// At least `MAX_CODE_LENGTH` bits from the cursor on.
    ahead: u64,
}

impl<'a> Symbols<'a> {
    #[inline(always)]
    pub(super) fn new(cursor: BitCursor<'a>) -> Self {
        Self { cursor, ahead: cursor.peek() }
    }

    #[inline(always)]
    pub(super) fn position(&self) -> u64 {
        self.cursor.position()
    }

    /// The value of the next entry, and its extra bits.
    #[inline(always)]
    fn next(&mut self, code: &Code) -> (u16, u32) {
        let (bits, entry) = (self.cursor.peek(), code.entry(self.ahead));
        self.ahead = bits >> (entry.width % 64);
        self.cursor.skip(entry.width.into());
        (entry.value, entry.extra_bits(bits))
    }

    /// Reads a word of a context that is, or stands in for, `home`, and remembers it.
    #[inline(always)]
    pub(super) fn word(&mut self, code: &Code, home: usize, registers: &mut Registers) -> Word {
        let (value, extra) = self.next(code);
        let word = match code.table.get(usize::from(value)..usize::from(value) + 2) {
            Some([offset, register]) => {
                let step = u32::from_le_bytes(*offset).wrapping_add(extra);
                registers.get(u32::from_le_bytes(*register) as usize).wrapping_add(step)
            }
            _ => {
                rarely();
                let base = self.cursor.read_golomb(BASE_ORDER);
                let distance = prediction::unzigzag(self.cursor.read_golomb(STEP_ORDER + u32::from(ESCAPE - value)));
                self.ahead = self.cursor.peek();
                let (register, offset) = prediction::source(base, home);
                let word = registers.get(register.into()).wrapping_add(offset).wrapping_add(distance);
                // The highest word fits no field.
                if base < base::COUNT { word } else { u32::MAX }
            }
        };
        registers.remember(home, Word(word));
        Word(word)
    }

    /// Reads four numbers with one load, unless one is large or escaped.
    #[inline(always)]
    pub(super) fn four_numbers(&mut self, code: &Code) -> [u32; 4] {
        let (mut bits, mut total, mut all, mut numbers) = (self.cursor.peek(), 0, 0, [0; 4]);
        for number in &mut numbers {
            let entry = code.entry(bits);
            *number = u32::from(entry.value) + entry.extra_bits(bits);
            (bits, total, all) = (bits >> (entry.width % 64), total + u32::from(entry.width), all | entry.value);
        }
        if all < FIRST_INDIRECT && total + MAX_CODE_LENGTH <= PEEK_BITS {
            self.cursor.skip(total);
            self.ahead = bits;
        } else {
            rarely();
            for number in &mut numbers {
                *number = self.number(code);
            }
        }
        numbers
    }

    #[inline(always)]
    pub(super) fn number(&mut self, code: &Code) -> u32 {
        let (value, extra) = self.next(code);
        if value < FIRST_INDIRECT {
            return u32::from(value) + extra;
        }
        rarely();
        if let Some(&offset) = code.table.get(Code::first_symbol(code.mask) + usize::from(value - FIRST_INDIRECT)) {
            return u32::from_le_bytes(offset).wrapping_add(extra);
        }
        let number = self.cursor.read_golomb(NUMBER_ORDER + u32::from(ESCAPE - value));
        self.ahead = self.cursor.peek();
        number
    }
}
