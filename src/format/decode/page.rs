//! Reading the numbers and words of one page.

use super::Counts;
use super::codebook::{Code, Codebook, Context, Tables};
use crate::bitstream::BitCursor;
use crate::error::{Result, bail, ensure, error};
use crate::format::container::read_varint;
use crate::format::prediction::{
    self, BASE_ORDER, NUMBER_ORDER, PAGE_COUNT_ORDER, Registers, STEP_ORDER, base, register,
};
use crate::ir::field::Sort;
use crate::ir::word::{Tag, Word};

/// A cursor that has the next code in hand before it has loaded the bits after it, which halves the wait from one
/// symbol to the next. Hot loops keep one in machine registers.
#[derive(Clone, Copy)]
pub(super) struct Symbols<'a> {
    cursor: BitCursor<'a>,
    /// At least `MAX_CODE_LENGTH` bits from the cursor on.
    ahead: u64,
    tables: Tables<'a>,
}

impl<'a> Symbols<'a> {
    #[inline(always)]
    pub(super) fn new(cursor: BitCursor<'a>, book: &'a Codebook) -> Self {
        Self { cursor, ahead: cursor.peek(), tables: Tables::of(book) }
    }

    #[inline(always)]
    pub(super) fn position(&self) -> u64 {
        self.cursor.position()
    }

    /// The step that the next symbol gives, unless it is the escape.
    #[inline(always)]
    fn next(&mut self, code: &Code) -> Option<Step> {
        let ((symbol, consumed), bits) = (self.tables.look_up(code, self.ahead), self.cursor.peek());
        self.ahead = bits >> consumed;
        self.cursor.skip(consumed);
        let symbol = symbol?;
        let extra = ((bits & !(u64::MAX << consumed)) >> (symbol.length % 64)) as u32;
        Some(Step { register: symbol.register.into(), distance: symbol.offset.wrapping_add(extra) })
    }

    #[inline(always)]
    pub(super) fn step(&mut self, context: &Context) -> Step {
        if let Some(step) = self.next(&context.code) {
            return step;
        }
        let order = STEP_ORDER + self.tables.escape_order(&context.code);
        let (base, distance) = (self.cursor.read_golomb(BASE_ORDER), self.cursor.read_golomb(order));
        self.ahead = self.cursor.peek();
        let (register, offset) = prediction::source(base, context.home as usize);
        if base < base::COUNT {
            Step { register: register.into(), distance: offset.wrapping_add(prediction::unzigzag(distance)) }
        } else {
            // A word that fits no field.
            Step { register: register::ZERO as u32, distance: u32::MAX }
        }
    }

    /// A number's symbols read no register.
    #[inline(always)]
    pub(super) fn number(&mut self, code: &Code) -> u32 {
        if let Some(step) = self.next(code) {
            return step.distance;
        }
        let number = self.cursor.read_golomb(NUMBER_ORDER + self.tables.escape_order(code));
        self.ahead = self.cursor.peek();
        number
    }
}

/// A word as a register, and what to add to it.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    register: u32,
    distance: u32,
}

impl Step {
    #[inline(always)]
    pub(super) fn take(self, registers: &mut Registers, context: &Context) -> Word {
        let word = Word(registers.get(self.register as usize).wrapping_add(self.distance));
        registers.remember(context.home as usize, word);
        word
    }
}

/// The two streams of a page, after the count that it starts with.
#[derive(Clone, Copy)]
pub(super) struct Streams<'a> {
    pub(super) count: u32,
    pub(super) numbers: BitCursor<'a>,
    pub(super) words: BitCursor<'a>,
}

impl<'a> Streams<'a> {
    pub(super) fn of(mut page: &'a [u8]) -> Result<Self> {
        let len = usize::try_from(read_varint(&mut page)?).unwrap_or(usize::MAX);
        let (numbers, words) = page.split_at_checked(len).ok_or_else(|| error!(Malformed, "a page ends too early"))?;
        let mut numbers = BitCursor::new(numbers);
        Ok(Self { count: numbers.read_golomb(PAGE_COUNT_ORDER), numbers, words: BitCursor::new(words) })
    }
}

/// What a page's decoder remembers.
pub(super) struct PageState<'b> {
    pub(super) numbers: BitCursor<'b>,
    pub(super) words: BitCursor<'b>,
    pub(super) book: &'b Codebook,
    pub(super) registers: Registers,
    /// The wide integers and groups, which need more than a look at their tag, and any word of a wrong sort.
    pub(super) unusual: Vec<(Word, Sort)>,
}

impl<'b> PageState<'b> {
    pub(super) fn new(Streams { numbers, words, .. }: Streams<'b>, book: &'b Codebook) -> Self {
        Self { numbers, words, book, registers: Registers::new(), unusual: Vec::new() }
    }

    /// A copy of the cursor for a hot loop, which must `seek` the page's own afterwards.
    #[inline(always)]
    pub(super) fn number_input(&self) -> Symbols<'b> {
        Symbols::new(self.numbers, self.book)
    }

    /// As `number_input`.
    #[inline(always)]
    pub(super) fn word_input(&self) -> Symbols<'b> {
        Symbols::new(self.words, self.book)
    }

    #[inline(never)]
    pub(super) fn number(&mut self, context: usize) -> u32 {
        let mut input = self.number_input();
        let number = input.number(self.book.code(context));
        self.numbers.seek(input.position());
        number
    }

    /// The word is not to be trusted until `unusual` and the registers' reach are checked.
    #[inline(always)]
    pub(super) fn word(&mut self, input: &mut Symbols<'_>, context: usize) -> Word {
        let rules = &self.book.contexts[context];
        let word = input.step(rules).take(&mut self.registers, rules);
        if !rules.is_plain(word) {
            self.set_aside(word, context);
        }
        word
    }

    #[cold]
    #[inline(never)]
    pub(super) fn set_aside(&mut self, word: Word, context: usize) {
        self.unusual.push((word, self.book.family.sorts[self.book.contexts[context].home as usize]));
    }

    /// Checks that no word so far is past the end of a table.
    pub(super) fn check_reach(&self, tags: impl IntoIterator<Item = (Tag, usize)>) -> Result<()> {
        for (tag, count) in tags {
            let reach = self.registers.reach(tag);
            ensure!(reach <= count, Malformed, "there is no {} {}", tag.name(), reach - 1);
        }
        Ok(())
    }

    /// Makes the checks that wait for the end of the page. The wide integers are left to check against their strings.
    pub(super) fn finish(&mut self, counts: &Counts) -> Result<Vec<(Word, Sort)>> {
        if let Some((word, _)) = self.unusual.iter().find(|(word, sort)| !(word.is(Tag::Wide) && sort.allows(*word))) {
            bail!(Malformed, "{word:?} is not of the sort that belongs in its field");
        }
        self.check_reach([Tag::Wide, Tag::String].into_iter().chain(Tag::TABLES).map(|tag| (tag, counts.of(tag))))?;
        Ok(std::mem::take(&mut self.unusual))
    }
}
