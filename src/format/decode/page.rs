//! Reading the numbers and words of one page.

use super::Counts;
use super::code::{Code, Symbols};
use super::codebook::Codebook;
use crate::bitstream::BitCursor;
use crate::error::{Result, bail, ensure, error};
use crate::format::container::read_varint;
use crate::format::prediction::{PAGE_COUNT_ORDER, Registers};
use crate::ir::field::Sort;
use crate::ir::word::{Tag, Word};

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
        Symbols::new(self.numbers)
    }

    /// As `number_input`.
    #[inline(always)]
    pub(super) fn word_input(&self) -> Symbols<'b> {
        Symbols::new(self.words)
    }

    #[inline(never)]
    pub(super) fn number(&mut self, context: usize) -> u32 {
        let mut input = self.number_input();
        let number = input.number(self.book.codes().of(context));
        self.numbers.seek(input.position());
        number
    }

    /// The word is not to be trusted until `unusual` and the registers' reach are checked.
    #[inline(always)]
    pub(super) fn word(&mut self, input: &mut Symbols<'_>, context: usize) -> Word {
        self.word_in(input, self.book.code_number(context), context)
    }

    /// As `word`, with a code that may be a shape's own.
    #[inline(always)]
    pub(super) fn word_in(&mut self, input: &mut Symbols<'_>, code: u16, context: usize) -> Word {
        self.word_with(input, self.book.codes().for_words(code, context), context)
    }

    #[inline(always)]
    pub(super) fn word_with(&mut self, input: &mut Symbols<'_>, code: &Code, context: usize) -> Word {
        let word = input.word(code, context, &mut self.registers);
        if !code.rule.is_plain(word) {
            self.look_closer(word, context);
        }
        word
    }

    #[cold]
    #[inline(never)]
    fn look_closer(&mut self, word: Word, context: usize) {
        if !self.book.rules[context].is_plain(word) {
            self.unusual.push((word, self.book.family.sorts[context]));
        }
    }

    /// Checks that the page was read with codes that are well formed, and to its end if `is_whole`.
    pub(super) fn check_end(&self, read: Result<()>, is_whole: bool) -> Result<()> {
        self.book.check_used()?;
        super::check_end(&[self.numbers, self.words], read, is_whole)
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
