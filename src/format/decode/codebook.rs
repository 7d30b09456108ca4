//! Reading a block's codebook: its prefix codes as look-up tables, and its shapes as templates.

use super::Counts;
use crate::bitstream::{BitCursor, CodeSpace};
use crate::error::{Result, bail, ensure, error};
use crate::format::family::{Family, Layout, MAX_SHAPE_WORDS, lane};
use crate::format::prediction::{self, BUCKET_RANGES, MAX_CODE_LENGTH, MAX_SYMBOLS, base, register};
use crate::format::slot::{Place, Slot, Slots};
use crate::ir::field::Sort;
use crate::ir::instructions;
use crate::ir::word::{Tag, TypeId, Word};

/// Where a prefix code is in a codebook's tables. The default escapes every value.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Code {
    table: u32,
    symbols: u32,
    mask: u32,
}

/// A context's code, and the words that need no closer look in it.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Context {
    pub(super) code: Code,
    /// By a word's top five bits.
    plain_tags: u32,
    /// Words below this are plain too.
    plain_below: u32,
}

/// A symbol's value is a register, plus an offset, plus the bits after its code.
#[derive(Clone, Copy, Debug)]
pub(super) struct SymbolData {
    pub(super) offset: u32,
    pub(super) register: u16,
    pub(super) length: u8,
}

/// An entry of a look-up table has the bits to consume below this, and the symbol above.
const SYMBOL_SHIFT: u32 = 6;

/// What a record's layout says of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Form {
    pub(super) record_len: u32,
    pub(super) whole_len: u32,
    pub(super) extra: u32,
    /// Counted from the family's first kind.
    pub(super) kind: u8,
    /// The rest is only for an instruction.
    pub(super) instruction: instructions::Kind,
    pub(super) ty: TypeId,
    pub(super) advance: Place,
}

impl Form {
    #[inline]
    pub(super) fn of(layout: Layout, ty: TypeId, family: &Family) -> Self {
        let (record_len, whole_len) = (layout.record_len(family) as u32, layout.whole_len(family) as u32);
        let kind = layout.kind.wrapping_sub(family.first_kind()) as u8;
        let instruction = instructions::Kind::of(if family.is_instruction(layout.kind) { kind } else { 0 });
        Self {
            record_len,
            whole_len,
            extra: layout.extra,
            kind,
            instruction,
            ty,
            advance: Place::advance_of(instruction, ty),
        }
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Shape {
    pub(super) template: [Word; MAX_SHAPE_WORDS],
    pub(super) form: Form,
    pub(super) slots: Slots,
}

#[derive(Debug)]
pub(crate) struct Codebook {
    pub(super) family: &'static Family,
    pub(super) contexts: Vec<Context>,
    entries: Vec<u16>,
    symbols: Vec<SymbolData>,
    pub(super) shapes: Vec<Shape>,
    /// By shape: the code of the next record's shape.
    pub(super) next_codes: Vec<Code>,
}

const MAX_SHAPES: u32 = 4096;
const ESCAPE: SymbolData = SymbolData { offset: 0, register: register::ESCAPE as u16, length: 0 };

/// The look-up tables of a codebook.
#[derive(Clone, Copy)]
pub(super) struct Tables<'a> {
    entries: &'a [u16],
    symbols: &'a [SymbolData],
}

impl<'a> Tables<'a> {
    #[inline(always)]
    pub(super) fn of(book: &'a Codebook) -> Self {
        Self { entries: &book.entries, symbols: &book.symbols }
    }

    /// The symbol whose code the bits start with, and the number of bits that it takes with those after its code.
    #[inline(always)]
    pub(super) fn look_up(&self, code: &Code, bits: u64) -> (&'a SymbolData, u32) {
        let entry = u32::from(self.entries[(code.table + (bits as u32 & code.mask)) as usize]);
        (&self.symbols[(code.symbols + (entry >> SYMBOL_SHIFT)) as usize], entry % (1 << SYMBOL_SHIFT))
    }
}

impl Context {
    #[inline]
    fn without_code(sort: Sort) -> Self {
        let plain_below = sort.max_int().map_or(0, |max| max.min(u64::from(Word::INT_LIMIT) - 1) as u32 + 1);
        let ints = if plain_below == Word::INT_LIMIT { (Tag::Int.bit() << 1) - 1 } else { 0 };
        Self {
            plain_tags: sort.tags() & !(Tag::Wide.bit() | Tag::Group.bit()) | ints,
            plain_below,
            code: Code::default(),
        }
    }

    #[inline(always)]
    pub(super) fn is_plain(&self, word: Word) -> bool {
        self.plain_tags >> (word.0 >> Word::INDEX_BITS) & 1 != 0 || word.0 < self.plain_below
    }
}

#[inline(always)]
fn read_literal(cursor: &mut BitCursor<'_>) -> u32 {
    let top = if cursor.read_flag() { cursor.read_short(5) as u32 } else { 0 };
    (top << Word::INDEX_BITS).wrapping_add(cursor.read_golomb(if top == 0 { 0 } else { 4 }))
}

impl Codebook {
    /// `page` is `None` for a block without a codebook.
    pub(crate) fn read(family: &'static Family, page: Option<&[u8]>, counts: &Counts) -> Result<Self> {
        let room = page.map_or(0, <[u8]>::len);
        let mut book = Self {
            family,
            contexts: family.sorts.iter().map(|&sort| Context::without_code(sort)).collect(),
            entries: Vec::with_capacity(4 * room.min(1 << 16) + 1),
            symbols: Vec::with_capacity(room.min(1 << 16) + 1),
            shapes: Vec::new(),
            next_codes: Vec::new(),
        };
        book.entries.push(0);
        book.symbols.push(ESCAPE);
        if let Some(page) = page {
            let mut cursor = BitCursor::new(page);
            let read = book.read_shapes(&mut cursor, counts).and_then(|()| book.read_codes(&mut cursor));
            super::check_end(&cursor, read)?;
        }
        let next = |shape: &Shape| family.context(family.first_kind() + usize::from(shape.form.kind), lane::NEXT_SHAPE);
        book.next_codes = book.shapes.iter().map(|shape| book.contexts[next(shape)].code).collect();
        Ok(book)
    }

    fn read_shapes(&mut self, cursor: &mut BitCursor<'_>, counts: &Counts) -> Result<()> {
        let (count, family) = (cursor.read_golomb(0), self.family);
        ensure!(count <= MAX_SHAPES, Malformed, "a codebook has {count} shapes, and may have {MAX_SHAPES}");
        self.shapes.reserve(count as usize);
        for _ in 0..count {
            let kind = family.first_kind().saturating_add(cursor.read_golomb(3) as usize);
            let [extra, fields, tail] = [0, 1, 0].map(|order| cursor.read_golomb(order));
            let layout = Layout { kind, extra, fields, tail };
            layout.check(family)?;
            self.read_shape(cursor, layout, counts)?;
        }
        Ok(())
    }

    #[inline]
    fn read_shape(&mut self, outer: &mut BitCursor<'_>, layout: Layout, counts: &Counts) -> Result<()> {
        let (family, mut cursor, mut slots) = (self.family, *outer, Slots::default());
        let (len, required) = (layout.whole_len(family), layout.required_position(family));
        ensure!(len < MAX_SHAPE_WORDS, Malformed, "a shape has {len} words");
        let (mut words, mut fits) = ([Word::NULL; MAX_SHAPE_WORDS], true);
        layout.for_each_word(
            family,
            #[inline(always)]
            |position, context| {
                let is_required = Some(position) == required;
                if cursor.read_flag() {
                    let word = Word(read_literal(&mut cursor));
                    fits &=
                        self.contexts[context].is_plain(word) & counts.holds(word) & !(is_required & word.is_null());
                    words[position] = word;
                } else {
                    // An instruction's type, which is last, is never left open.
                    fits &= position < len;
                    slots.push(Slot::new(context, position, is_required));
                }
            },
        );
        *outer = cursor;
        ensure!(fits, Malformed, "a shape of a {} holds a word that does not fit", family.schemas[layout.kind].name);
        self.shapes.push(Shape { template: words, form: Form::of(layout, TypeId(words[len]), family), slots });
        Ok(())
    }

    fn read_codes(&mut self, cursor: &mut BitCursor<'_>) -> Result<()> {
        let (mut kind, mut next_lane) = (0usize, 0usize);
        for _ in 0..cursor.read_golomb(0) {
            let kind_step = cursor.read_golomb(0) as usize;
            kind = kind.saturating_add(kind_step);
            let lane = (cursor.read_golomb(1) as usize).saturating_add(if kind_step == 0 { next_lane } else { 0 });
            let context = self.family.find_context(kind, lane);
            let context =
                context.ok_or_else(|| error!(Unsupported, "lane {lane} of kind {kind} is unknown; upgrade irpack"))?;
            self.read_code(cursor, context)?;
            next_lane = lane + 1;
        }
        Ok(())
    }

    /// Builds the table by doubling it for each length, so that a symbol is written once.
    fn read_code(&mut self, outer: &mut BitCursor<'_>, context: usize) -> Result<()> {
        let (table, symbols) = (self.entries.len(), self.symbols.len());
        let (mut cursor, mut space) = (*outer, CodeSpace::default());
        self.entries.push(0);
        for length in 1..=MAX_CODE_LENGTH {
            self.entries.extend_from_within(table..);
            for _ in 0..cursor.read_golomb(0) {
                let (register, offset, extra_bits) = if cursor.read_flag() {
                    (register::ZERO, read_literal(&mut cursor), 0)
                } else if let Some(base) = cursor.read_golomb(2).checked_sub(1) {
                    let range = BUCKET_RANGES.get(cursor.read_golomb(3) as usize).filter(|_| base < base::COUNT);
                    let &(least, extra_bits) =
                        range.ok_or_else(|| error!(Malformed, "a code has an unknown symbol"))?;
                    let (register, offset) = prediction::base_source(base, context);
                    (register, offset.wrapping_add(least), extra_bits)
                } else {
                    (register::ESCAPE, 0, 0)
                };
                let symbol = self.symbols.len() - symbols;
                let code = space.take(length).filter(|_| symbol < MAX_SYMBOLS);
                let code = code.ok_or_else(|| error!(Malformed, "a code has too many symbols"))?;
                self.entries[table + usize::from(code)] =
                    ((symbol as u32) << SYMBOL_SHIFT | (length + extra_bits)) as u16;
                self.symbols.push(SymbolData { offset, register: register as u16, length: length as u8 });
            }
            if space.is_full() {
                let (table, symbols, mask) = (table as u32, symbols as u32, (1 << length) - 1);
                self.contexts[context].code = Code { table, symbols, mask };
                *outer = cursor;
                return Ok(());
            }
        }
        bail!(Malformed, "a code is incomplete")
    }
}
