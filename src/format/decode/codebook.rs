//! Reading a block's codebook: its prefix codes as look-up tables, and its shapes as templates.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use super::Counts;
use crate::bitstream::{BitCursor, CodeSpace};
use crate::error::{Result, bail, ensure, error};
use crate::format::container::BlockKind;
use crate::format::family::{Family, Layout, MAX_SHAPE_WORDS, lane};
use crate::format::prediction::{
    self, BUCKET_RANGES, CLASS_BITS, INDEX_ORDER, MAX_CODE_LENGTH, MAX_SYMBOLS, first_of, head,
};
use crate::format::slot::{Place, Slot, Slots};
use crate::format::wide_cpu::on_best_cpu;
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
pub(super) struct Context {
    pub(super) code: Code,
    /// By a word's top five bits.
    plain_tags: u32,
    /// Words below this are plain too.
    plain_below: u32,
}

/// A symbol's value is a register, plus an offset, plus the bits after its code.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SymbolData {
    pub(super) offset: u32,
    pub(super) register: u16,
    pub(super) length: u8,
}

/// An entry of a look-up table has the bits to consume below this, and the symbol above. Symbol zero is the escape.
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

    /// The symbol whose code the bits start with, unless it is the escape, and the number of bits that it takes with
    /// those after its code.
    #[inline(always)]
    pub(super) fn look_up(&self, code: &Code, bits: u64) -> (Option<&'a SymbolData>, u32) {
        let entry = u32::from(self.entries[(code.table + (bits as u32 & code.mask)) as usize]);
        let (symbol, consumed) = (entry >> SYMBOL_SHIFT, entry % (1 << SYMBOL_SHIFT));
        if symbol == 0 { (None, consumed) } else { (Some(&self.symbols[(code.symbols + symbol) as usize]), consumed) }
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
        self.plain_tags >> (word.0 >> Word::INDEX_BITS) & 1 | u32::from(word.0 < self.plain_below) != 0
    }
}

/// The positions of the set bits, from the lowest.
#[inline(always)]
fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        position
    })
}

/// The contexts of a family before it has any code.
fn blank_contexts(family: &Family) -> &'static [Context] {
    static BLANK: [OnceLock<Vec<Context>>; BlockKind::ALL.len()] = [const { OnceLock::new() }; _];
    BLANK[family.block.number()].get_or_init(|| family.sorts.iter().map(|&sort| Context::without_code(sort)).collect())
}

impl Codebook {
    /// `page` is `None` for a block without a codebook.
    pub(crate) fn read(family: &'static Family, page: Option<&[u8]>, counts: &Counts) -> Result<Self> {
        let room = page.map_or(0, <[u8]>::len);
        let mut book = Self {
            family,
            contexts: blank_contexts(family).to_vec(),
            entries: Vec::with_capacity(4 * room.min(1 << 16) + 1),
            symbols: Vec::with_capacity(room.min(1 << 16) + 1),
            shapes: Vec::new(),
            next_codes: Vec::new(),
        };
        book.entries.push(0);
        book.symbols.push(SymbolData::default());
        if let Some(page) = page {
            let mut cursor = BitCursor::new(page);
            let read = on_best_cpu!(book.read_shapes(&mut cursor, counts));
            let read = read.and_then(|()| on_best_cpu!(book.read_codes(&mut cursor)));
            super::check_end(&[cursor], read)?;
        }
        let next = |shape: &Shape| family.context(family.first_kind() + usize::from(shape.form.kind), lane::NEXT_SHAPE);
        book.next_codes = book.shapes.iter().map(|shape| book.contexts[next(shape)].code).collect();
        Ok(book)
    }

    #[inline(always)]
    pub(super) fn code(&self, context: usize) -> &Code {
        &self.contexts[context].code
    }

    #[inline(always)]
    fn read_shapes(&mut self, cursor: &mut BitCursor<'_>, counts: &Counts) -> Result<()> {
        let (count, family) = (cursor.read_golomb(0), self.family);
        ensure!(count <= MAX_SHAPES, Malformed, "a codebook has {count} shapes, and may have {MAX_SHAPES}");
        self.shapes.reserve(count as usize);
        for _ in 0..count {
            let kind = family.first_kind().saturating_add(cursor.read_golomb(3) as usize);
            let (extra, fields, tail) = (cursor.read_golomb(0), cursor.read_golomb(1), cursor.read_golomb(0));
            let layout = Layout { kind, extra, fields, tail };
            layout.check(family)?;
            self.read_shape(cursor, layout, counts)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn read_shape(&mut self, outer: &mut BitCursor<'_>, layout: Layout, counts: &Counts) -> Result<()> {
        let (family, mut cursor, mut slots) = (self.family, *outer, Slots::default());
        let (len, required) = (layout.whole_len(family), layout.required_position(family));
        ensure!(len < MAX_SHAPE_WORDS, Malformed, "a shape has {len} words");
        let (mut places, mut count) = ([(0u8, 0u16); 32], 0);
        layout.for_each_word(
            family,
            #[inline(always)]
            |position, context| {
                places[count % 32] = (position as u8, context as u16);
                count += 1;
            },
        );
        let place = |at: usize| (usize::from(places[at % 32].0), usize::from(places[at % 32].1));
        let (open, literal) = (cursor.read_short(count as u32), cursor.read_short(count as u32));
        let (mut words, mut fits) = ([Word::NULL; MAX_SHAPE_WORDS], open & literal == 0);
        for (position, context) in ones(open).map(place) {
            // An instruction's type, which is last, is never left open.
            fits &= position < len;
            slots.push(Slot::new(context, position, Some(position) == required));
        }
        for (position, context) in ones(literal).map(place) {
            let word =
                Word(first_of(cursor.read_short(CLASS_BITS) as u32).wrapping_add(cursor.read_golomb(INDEX_ORDER)));
            fits &= self.contexts[context].is_plain(word) & counts.holds(word) & !word.is_null();
            words[position] = word;
        }
        for (position, context) in ones(!(open | literal) & ((1 << count) - 1)).map(place) {
            fits &= self.contexts[context].is_plain(Word::NULL) & (Some(position) != required);
        }
        *outer = cursor;
        ensure!(fits, Malformed, "a shape of a {} holds a word that does not fit", family.schemas[layout.kind].name);
        self.shapes.push(Shape { template: words, form: Form::of(layout, TypeId(words[len]), family), slots });
        Ok(())
    }

    #[inline(always)]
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
    #[inline(always)]
    fn read_code(&mut self, outer: &mut BitCursor<'_>, context: usize) -> Result<()> {
        let (table, symbols) = (self.entries.len(), self.symbols.len() - 1);
        let (mut cursor, mut space) = (*outer, CodeSpace::default());
        self.entries.push(0);
        for length in 1..=MAX_CODE_LENGTH {
            self.entries.extend_from_within(table..);
            let (count, first) = (cursor.read_golomb(0) as usize, self.symbols.len());
            ensure!(count <= MAX_SYMBOLS + 1 - (first - symbols), Malformed, "a code has too many symbols");
            self.symbols.resize(first + count, SymbolData::default());
            let entries = &mut self.entries[table..];
            for (data, symbol) in self.symbols[first..].iter_mut().zip((first - symbols) as u32..) {
                let (head, index) = (cursor.read_short(head::BITS) as u32, cursor.read_golomb(INDEX_ORDER));
                let (is_step, (register, offset)) = (head < head::LITERAL, prediction::source(head, context));
                let range = BUCKET_RANGES.get(select_unpredictable(is_step, index as usize, 0));
                let &(least, extra_bits) = range.ok_or_else(|| error!(Malformed, "a code has an unknown symbol"))?;
                let code = space.take(length).ok_or_else(|| error!(Malformed, "a code has too many symbols"))?;
                let symbol = select_unpredictable(head == head::ESCAPE, 0, symbol);
                entries[usize::from(code)] = (symbol << SYMBOL_SHIFT | (length + extra_bits)) as u16;
                let offset = offset.wrapping_add(select_unpredictable(is_step, least, index));
                *data = SymbolData { offset, register, length: length as u8 };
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
