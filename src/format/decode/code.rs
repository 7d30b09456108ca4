//! A prefix code as look-up tables, and reading values with one.

use std::hint::select_unpredictable;

use crate::bitstream::{BitCursor, CodeSpace, PEEK_BITS, rarely};
use crate::format::container::Encoding;
use crate::format::prediction::{
    self, BASE_ORDER, BUCKET_RANGES, ESCAPE_ORDER, MAX_CODE_LENGTH, MAX_SYMBOLS, NUMBER_ORDER, Registers, STEP_ORDER,
    base, head,
};
use crate::format::symbols::{Listed, Listing};
use crate::ir::word::Word;

/// In a code of numbers, an entry from this value on names a symbol. Below it, the value is the symbol's offset.
const FIRST_INDIRECT: u16 = u16::MAX - MAX_SYMBOLS as u16;
/// No table is shorter, so that the first doublings are copies of one length.
const SMALL_TABLE: usize = 32;

/// What the next bits start with.
#[derive(Clone, Copy, Debug)]
#[repr(align(4))]
struct Entry {
    /// The code, with the extra bits after it.
    width: u8,
    length: u8,
    /// An offset, or the position of a symbol.
    value: u16,
}

impl Entry {
    /// Its value is past the symbols of any code, so the check of a position finds it too.
    const ESCAPE: Self = Self { width: 0, length: 0, value: u16::MAX };
}

/// A symbol's value is a register, plus an offset, plus the extra bits. A number reads no register.
#[derive(Clone, Copy, Debug)]
struct SymbolData {
    offset: u32,
    register: u16,
    extra_bits: u8,
    is_escape: bool,
}

impl SymbolData {
    #[inline(always)]
    fn of(Listed { head, index }: Listed, home: usize) -> Self {
        let (is_step, (register, offset)) = (head < head::LITERAL, prediction::source(head, home));
        let (least, bits) = BUCKET_RANGES[select_unpredictable(is_step, index as usize, 0) % BUCKET_RANGES.len()];
        let offset = offset.wrapping_add(select_unpredictable(is_step, least, index));
        Self { offset, register, extra_bits: bits as u8, is_escape: head == head::ESCAPE }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Code {
    /// By the next bits.
    entries: Box<[Entry]>,
    symbols: Vec<SymbolData>,
    mask: u32,
    /// What is added to the order of an escaped value.
    escape_order: u32,
}

impl Code {
    /// What a context without a code is read with: every value is escaped, in no bits.
    pub(super) fn none() -> Self {
        Self { entries: Box::new([Entry::ESCAPE]), symbols: Vec::new(), mask: 0, escape_order: 0 }
    }

    /// The tables of a code of numbers, or with `WORDS` of the words of a context that is, or stands in for, `home`.
    #[inline(always)]
    pub(super) fn new<const WORDS: bool>(mut listing: Listing, encoding: Encoding, home: usize) -> Self {
        // This takes over the listing's memory.
        let symbols = std::mem::take(&mut listing.symbols).into_iter().map(|symbol| SymbolData::of(symbol, home));
        let (mut symbols, len): (Vec<SymbolData>, usize) = (symbols.collect(), 1 << listing.counts().len());
        let (mut entries, mut space, mut position) =
            (Vec::with_capacity(len.max(SMALL_TABLE)), CodeSpace::default(), 0);
        let (mut left, mut is_direct) = (&symbols[..], !WORDS);
        entries.extend([Entry::ESCAPE; SMALL_TABLE]);
        for (length, &count) in (1u8..).zip(listing.counts()) {
            // The table is doubled for each length, so that a symbol is written once.
            match 1 << (length - 1) {
                half @ ..SMALL_TABLE => entries.copy_within(..SMALL_TABLE / 2, half),
                _ => entries.extend_from_within(..),
            }
            let entries = &mut entries[..];
            for &SymbolData { offset, extra_bits, is_escape, .. } in left.split_off(..count.into()).unwrap_or_default()
            {
                let mut value = if WORDS { position } else { offset as u16 };
                if !WORDS && offset >= FIRST_INDIRECT.into() {
                    (value, is_direct) = (FIRST_INDIRECT + position, false);
                }
                value |= u16::from(is_escape) * Entry::ESCAPE.value;
                entries[usize::from(space.take(length.into()))] = Entry { width: length + extra_bits, length, value };
                position += 1;
            }
        }
        if is_direct {
            symbols = Vec::new();
        }
        let escape_order = if encoding == Encoding::Original { 0 } else { ESCAPE_ORDER };
        Self { mask: len as u32 - 1, entries: entries.into(), symbols, escape_order }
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
        let bits = self.cursor.peek();
        let Entry { width, length, value } = &code.entries[(self.ahead as u32 & code.mask) as usize];
        self.ahead = bits >> (width % 64);
        self.cursor.skip((*width).into());
        (*value, ((bits & !(u64::MAX << (width % 64))) >> (length % 64)) as u32)
    }

    /// Reads a word of a context that is, or stands in for, `home`, and remembers it.
    #[inline(always)]
    pub(super) fn word(&mut self, code: &Code, home: usize, registers: &mut Registers) -> Word {
        let (position, extra) = self.next(code);
        let word = match code.symbols.get(usize::from(position)) {
            Some(symbol) => registers.get(symbol.register.into()).wrapping_add(symbol.offset.wrapping_add(extra)),
            None => {
                rarely();
                let base = self.cursor.read_golomb(BASE_ORDER);
                let distance = prediction::unzigzag(self.cursor.read_golomb(STEP_ORDER + code.escape_order));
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
            let Entry { width, length, value } = &code.entries[(bits as u32 & code.mask) as usize];
            *number = u32::from(*value) + ((bits & !(u64::MAX << (width % 64))) >> (length % 64)) as u32;
            (bits, total, all) = (bits >> (width % 64), total + u32::from(*width), all | value);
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
        if let Some(symbol) = code.symbols.get(usize::from(value - FIRST_INDIRECT)) {
            return symbol.offset.wrapping_add(extra);
        }
        let number = self.cursor.read_golomb(NUMBER_ORDER + code.escape_order);
        self.ahead = self.cursor.peek();
        number
    }
}
