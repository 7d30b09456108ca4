//! Reading the numbers and words of one page.

use super::Counts;
use super::codebook::{Code, Codebook, Context, Tables};
use crate::bitstream::BitCursor;
use crate::error::{Result, bail, ensure};
use crate::format::prediction::{self, BASE_ORDER, NUMBER_ORDER, Registers, STEP_ORDER, base, register};
use crate::ir::field::Sort;
use crate::ir::word::{Tag, Word};

/// A cursor that has the next code in hand before it has loaded the bits after it, which halves the wait from one
/// symbol to the next. Hot loops keep one in machine registers, so it is passed to cold code by value.
#[derive(Clone, Copy)]
pub(super) struct Symbols<'a> {
    pub(super) cursor: BitCursor<'a>,
    /// At least `MAX_CODE_LENGTH` bits from the cursor on.
    ahead: u64,
    tables: Tables<'a>,
}

impl<'a> Symbols<'a> {
    #[inline(always)]
    pub(super) fn new(cursor: BitCursor<'a>, book: &'a Codebook) -> Self {
        Self { cursor, ahead: cursor.peek(), tables: Tables::of(book) }
    }

    /// The next symbol's register, and what to add to it.
    #[inline(always)]
    fn next(&mut self, code: &Code) -> (usize, u32) {
        let ((symbol, consumed), bits) = (self.tables.look_up(code, self.ahead), self.cursor.peek());
        self.ahead = bits >> consumed;
        self.cursor.skip(consumed);
        let extra = ((bits & !(u64::MAX << consumed)) >> (symbol.length % 64)) as u32;
        (symbol.register.into(), symbol.offset.wrapping_add(extra))
    }

    #[inline(always)]
    fn resume(&mut self, position: u64) {
        self.cursor.seek(position);
        self.ahead = self.cursor.peek();
    }

    /// A word's register, and its step from that.
    #[inline(always)]
    fn step(&mut self, code: &Code, context: usize) -> Step {
        let (register, distance) = self.next(code);
        if register != register::ESCAPE {
            return Step { register: register as u32, distance };
        }
        let (step, position) = escaped_step(self.cursor, context);
        self.resume(position);
        step
    }

    /// A number's symbols read no register.
    #[inline(always)]
    pub(super) fn number(&mut self, code: &Code) -> u32 {
        let (register, number) = self.next(code);
        if register != register::ESCAPE {
            return number;
        }
        let (number, position) = escaped_number(self.cursor);
        self.resume(position);
        number
    }
}

#[cold]
#[inline(never)]
fn escaped_number(mut cursor: BitCursor<'_>) -> (u32, u64) {
    (cursor.read_golomb(NUMBER_ORDER), cursor.position())
}

struct Step {
    register: u32,
    distance: u32,
}

/// An unknown base gives a word that fits no field.
#[cold]
#[inline(never)]
fn escaped_step(mut cursor: BitCursor<'_>, context: usize) -> (Step, u64) {
    let (base, distance) = (cursor.read_golomb(BASE_ORDER), prediction::unzigzag(cursor.read_golomb(STEP_ORDER)));
    if base >= base::COUNT {
        return (Step { register: register::ZERO as u32, distance: u32::MAX }, cursor.position());
    }
    let (register, offset) = prediction::base_source(base, context);
    (Step { register: register as u32, distance: offset.wrapping_add(distance) }, cursor.position())
}

/// What a page's decoder remembers.
pub(super) struct PageState<'b> {
    pub(super) book: &'b Codebook,
    pub(super) registers: Registers,
    /// The wide integers and groups, which need more than a look at their tag, and any word of a wrong sort.
    pub(super) unusual: Vec<(Word, Sort)>,
}

impl<'b> PageState<'b> {
    pub(super) fn new(book: &'b Codebook) -> Self {
        Self { book, registers: Registers::new(), unusual: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn number(&self, input: &mut Symbols<'_>, context: usize) -> u32 {
        input.number(&self.book.contexts[context].code)
    }

    #[inline(always)]
    pub(super) fn word(&mut self, input: &mut Symbols<'_>, context: usize) -> Word {
        let book = self.book;
        self.word_under(input, &book.contexts[context], context)
    }

    /// The word is not to be trusted until `unusual` and the registers' reach are checked.
    #[inline(always)]
    pub(super) fn word_under(&mut self, input: &mut Symbols<'_>, rules: &Context, context: usize) -> Word {
        let step = input.step(&rules.code, context);
        let word = Word(self.registers.get(step.register as usize).wrapping_add(step.distance));
        self.registers.remember(context, word);
        if !rules.is_plain(word) {
            self.set_aside(word, context);
        }
        word
    }

    #[cold]
    #[inline(never)]
    fn set_aside(&mut self, word: Word, context: usize) {
        self.unusual.push((word, self.book.family.sorts[context]));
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
