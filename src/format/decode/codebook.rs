//! Reading a block's codebook: its prefix codes as look-up tables, and its shapes as templates.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use super::Counts;
use crate::bitstream::{BitCursor, CodeSpace, ones};
use crate::error::{Result, bail, ensure, error};
use crate::format::built_in;
use crate::format::container::{BlockKind, Encoding};
use crate::format::family::{Companions, Family, Layout, MAX_OWN_CODES, MAX_SHAPE_WORDS, usage};
use crate::format::prediction::{
    self, BUCKET_RANGES, CLASS_BITS, ESCAPE_ORDER, INDEX_ORDER, MAX_CODE_LENGTH, MAX_SYMBOLS, first_of, head,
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
    /// The context of a kind that this one is, or stands in for. That has the sort and the register.
    pub(super) home: u32,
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

#[derive(Clone, Debug)]
pub(crate) struct Codebook {
    pub(in crate::format) family: &'static Family,
    /// The family's, and then those of the codes that shapes have for themselves.
    pub(super) contexts: Vec<Context>,
    escape_order: u32,
    /// The bit at which the shapes end.
    pub(in crate::format) codes_start: u64,
    /// By the number that starts a record, whether it has a shape or not.
    pub(super) companions: Vec<Companions>,
    entries: Vec<u16>,
    symbols: Vec<SymbolData>,
    /// How many entries are in use, and the last symbol that is.
    used: (usize, usize),
    pub(super) shapes: Vec<Shape>,
    /// By shape: the code of the next record's shape.
    pub(super) next_codes: Vec<Code>,
}

const MAX_SHAPES: u32 = 4096;
const MOST_ENTRIES: usize = 1 << MAX_CODE_LENGTH;

/// The look-up tables of a codebook.
#[derive(Clone, Copy)]
pub(super) struct Tables<'a> {
    entries: &'a [u16],
    symbols: &'a [SymbolData],
    escape_order: &'a u32,
}

impl<'a> Tables<'a> {
    #[inline(always)]
    pub(super) fn of(book: &'a Codebook) -> Self {
        Self { entries: &book.entries, symbols: &book.symbols, escape_order: &book.escape_order }
    }

    /// What is added to the order of a value that is escaped in a code.
    #[inline(always)]
    pub(super) fn escape_order(&self, code: &Code) -> u32 {
        if code.mask == 0 { 0 } else { *self.escape_order }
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
    fn without_code(sort: Sort, home: u32) -> Self {
        let plain_below = sort.max_int().map_or(0, |max| max.min(u64::from(Word::INT_LIMIT) - 1) as u32 + 1);
        let ints = if plain_below == Word::INT_LIMIT { (Tag::Int.bit() << 1) - 1 } else { 0 };
        Self {
            plain_tags: sort.tags() & !(Tag::Wide.bit() | Tag::Group.bit()) | ints,
            plain_below,
            home,
            code: Code::default(),
        }
    }

    #[inline(always)]
    pub(super) fn is_plain(&self, word: Word) -> bool {
        self.plain_tags >> (word.0 >> Word::INDEX_BITS) & 1 | u32::from(word.0 < self.plain_below) != 0
    }
}

/// The contexts of a family before it has any code.
fn blank_contexts(family: &Family) -> &'static [Context] {
    static BLANK: [OnceLock<Vec<Context>>; BlockKind::ALL.len()] = [const { OnceLock::new() }; _];
    BLANK[family.block.number()]
        .get_or_init(|| family.sorts.iter().zip(0..).map(|(&sort, home)| Context::without_code(sort, home)).collect())
}

/// Reads a count of codes, and before each its kind and lane, or its shape and use. `read` takes the code itself.
#[inline(always)]
pub(in crate::format) fn read_code_places(
    cursor: &mut BitCursor<'_>,
    mut read: impl FnMut(&mut BitCursor<'_>, (usize, usize)) -> Result<()>,
) -> Result<()> {
    let (mut first, mut next) = (0usize, 0usize);
    for _ in 0..cursor.read_golomb(0) {
        let step = cursor.read_golomb(0) as usize;
        first = first.saturating_add(step);
        let second = (cursor.read_golomb(1) as usize).saturating_add(if step == 0 { next } else { 0 });
        read(cursor, (first, second))?;
        next = second + 1;
    }
    Ok(())
}

type Shared = [OnceLock<Codebook>; BlockKind::ALL.len()];

impl Codebook {
    pub(crate) fn built_in(family: &'static Family) -> &'static Self {
        static BOOKS: Shared = [const { OnceLock::new() }; _];
        BOOKS[family.block.number()].get_or_init(|| {
            let page = built_in::codebook(family.block);
            Self::read(family, Encoding::BuiltIn, page, &Counts::built_in())
                .expect("a test reads every built-in codebook")
        })
    }

    /// What a block without a codebook is read with.
    pub(in crate::format) fn empty(family: &'static Family) -> &'static Self {
        static BOOKS: Shared = [const { OnceLock::new() }; _];
        BOOKS[family.block.number()].get_or_init(|| {
            // Two counts of zero.
            Self::read(family, Encoding::Original, &[0b11], &Counts::built_in()).expect("the codebook is well formed")
        })
    }

    pub(super) fn read(family: &'static Family, encoding: Encoding, page: &[u8], counts: &Counts) -> Result<Self> {
        let (room, is_original) = (page.len().min(1 << 16), encoding == Encoding::Original);
        let mut book = Self {
            family,
            contexts: Vec::with_capacity(family.sorts.len() + MAX_OWN_CODES.min(room)),
            escape_order: if is_original { 0 } else { ESCAPE_ORDER },
            codes_start: 0,
            companions: Vec::new(),
            entries: Vec::with_capacity(6 * room + 2 * MOST_ENTRIES),
            symbols: Vec::with_capacity(room * 2 / 3 + 2 * MAX_SYMBOLS),
            used: (1, 0),
            shapes: Vec::new(),
            next_codes: Vec::new(),
        };
        book.contexts.extend_from_slice(blank_contexts(family));
        book.entries.push(0);
        book.symbols.push(SymbolData::default());
        let mut cursor = BitCursor::new(page);
        let read = on_best_cpu!(book.read_shapes(&mut cursor, counts));
        book.codes_start = cursor.position();
        let read = read.and_then(|()| on_best_cpu!(book.read_codes(&mut cursor, !is_original)));
        super::check_end(&[cursor], read)?;
        let next = |companions: &Companions| *book.code(companions[usage::NEXT_SHAPE].into());
        book.next_codes = book.companions[..book.shapes.len()].iter().map(next).collect();
        Ok(book)
    }

    /// The shapes in order, each with its layout's kind and `extra`, its words, its type and its open words.
    pub(in crate::format) fn shapes(&self) -> impl Iterator<Item = (usize, u32, &[Word], Word, &[Slot])> {
        self.shapes.iter().map(|Shape { template, form, slots }| {
            let kind = self.family.first_kind() + usize::from(form.kind);
            (kind, form.extra, &template[..form.whole_len as usize], form.ty.0, slots.list())
        })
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
        let of_shapes = self.shapes.iter().map(|shape| &family.companions[usize::from(shape.form.kind)]);
        self.companions = of_shapes.chain(&family.companions).copied().collect();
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
            let (class, index) = cursor.read_short_and_golomb(CLASS_BITS, INDEX_ORDER);
            let word = Word(first_of(class).wrapping_add(index));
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
    fn read_codes(&mut self, cursor: &mut BitCursor<'_>, has_own: bool) -> Result<()> {
        for &is_own in &[false, true][..=usize::from(has_own)] {
            read_code_places(
                cursor,
                #[inline(always)]
                |cursor, (first, second)| {
                    let context = if is_own {
                        self.add_own_context(first, second)?
                    } else {
                        let context = self.family.find_context(first, second);
                        context.ok_or_else(|| {
                            error!(Unsupported, "lane {second} of kind {first} is unknown; upgrade irpack")
                        })?
                    };
                    self.read_code(cursor, context)
                },
            )?;
        }
        Ok(())
    }

    fn add_own_context(&mut self, shape: usize, usage: usize) -> Result<usize> {
        let context = self.contexts.len();
        let has_room = context < self.family.sorts.len() + MAX_OWN_CODES;
        ensure!(has_room, Malformed, "the shapes have more than {MAX_OWN_CODES} codes of their own");
        let home = self.shapes.get_mut(shape).and_then(|found| match usage.checked_sub(usage::WORDS) {
            Some(slot) => found.slots.move_slot(slot, context),
            None => {
                let companion = self.companions[shape][..self.family.companion_count()].get_mut(usage)?;
                Some(std::mem::replace(companion, context as u16).into())
            }
        });
        let home =
            home.ok_or_else(|| error!(Malformed, "a code is for use {usage} of shape {shape}, which is not there"))?;
        self.contexts.push(self.contexts[home]);
        Ok(context)
    }

    /// Makes the tables long enough for the largest code there can be.
    #[inline(always)]
    fn make_room(&mut self) {
        if self.entries.len() < self.used.0 + MOST_ENTRIES {
            self.entries.resize(self.used.0 + 2 * MOST_ENTRIES, 0);
        }
        if self.symbols.len() <= self.used.1 + MAX_SYMBOLS {
            self.symbols.resize(self.used.1 + MAX_SYMBOLS + 256, SymbolData::default());
        }
    }

    /// Builds the table by doubling it for each length, so that a symbol is written once.
    #[inline(always)]
    fn read_code(&mut self, outer: &mut BitCursor<'_>, context: usize) -> Result<()> {
        let (table, symbols) = self.used;
        let (mut cursor, mut space) = (*outer, CodeSpace::default());
        let home = self.contexts[context].home as usize;
        self.make_room();
        let entries: &mut [u16; MOST_ENTRIES] = self.entries[table..].first_chunk_mut().expect("there is room");
        let (data, mut count) = (&mut self.symbols[symbols..][..=MAX_SYMBOLS], 0);
        for length in 1..=MAX_CODE_LENGTH {
            match 1 << (length - 1) {
                // What is copied beyond the half is overwritten later.
                half @ ..=32 => entries.copy_within(..32, half),
                half => entries.copy_within(..half, half),
            }
            let more = cursor.read_golomb(0);
            ensure!(more <= MAX_SYMBOLS as u32 - count, Malformed, "a code has too many symbols");
            count += more;
            for symbol in count - more + 1..count + 1 {
                let data = &mut data[symbol as usize % (MAX_SYMBOLS + 1)];
                let (head, index) = cursor.read_short_and_golomb(head::BITS, INDEX_ORDER);
                let (is_step, (register, offset)) = (head < head::LITERAL, prediction::source(head, home));
                let range = BUCKET_RANGES.get(select_unpredictable(is_step, index as usize, 0));
                let &(least, extra_bits) = range.ok_or_else(|| error!(Malformed, "a code has an unknown symbol"))?;
                let code = space.take(length).ok_or_else(|| error!(Malformed, "a code has too many symbols"))?;
                let symbol = select_unpredictable(head == head::ESCAPE, 0, symbol);
                entries[usize::from(code) % MOST_ENTRIES] = (symbol << SYMBOL_SHIFT | (length + extra_bits)) as u16;
                let offset = offset.wrapping_add(select_unpredictable(is_step, least, index));
                *data = SymbolData { offset, register, length: length as u8 };
            }
            if space.is_full() {
                self.used = (table + (1 << length), symbols + count as usize);
                let (table, symbols, mask) = (table as u32, symbols as u32, (1 << length) - 1);
                self.contexts[context].code = Code { table, symbols, mask };
                *outer = cursor;
                return Ok(());
            }
        }
        bail!(Malformed, "a code is incomplete")
    }
}
