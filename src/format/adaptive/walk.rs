//! Going through the values of a page of records, in both directions, and saying what each follows.

use super::Values;
use super::mixer::mix;
use super::values::{History, Sort, ValueModel};
use crate::bitstream::Channel;
use crate::error::{Result, ensure};
use crate::format::family::{Family, Layout, lane};
use crate::ir::word::{Tag, Word};

pub(super) struct Walk<'a, C> {
    pub(super) model: ValueModel<C>,
    pub(super) family: &'static Family,
    /// Whole when writing, and filled when reading.
    values: &'a mut Values,
    /// The next of each.
    pub(super) number: usize,
    word: usize,
    /// How many more values the page says it has.
    pub(super) left: usize,
    pub(super) history: History,
    /// The hash of the values of each instruction that has a result.
    pub(super) definitions: Vec<u32>,
    /// The page's first record, and for each the hash of the tokens up to the first word that named it.
    first: Word,
    namers: Vec<u32>,
}

/// Makes a list long enough for a position.
#[inline(always)]
fn reach<T: Default + Clone>(list: &mut Vec<T>, at: usize) -> &mut T {
    if at >= list.len() {
        list.resize(at + 1, T::default());
    }
    &mut list[at]
}

impl<'a, C: Channel> Walk<'a, C> {
    pub(super) fn new(model: ValueModel<C>, family: &'static Family, values: &'a mut Values, left: usize) -> Self {
        let (history, first) = (History::default(), Word::NULL);
        Self {
            model,
            family,
            values,
            number: 0,
            word: 0,
            left,
            history,
            definitions: Vec::new(),
            first,
            namers: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn code(&mut self, context: usize, sort: Sort, wanted: u32) -> Result<u32> {
        ensure!(self.left > 0, Malformed, "a page has more values than it states");
        self.left -= 1;
        let (value, token) = self.model.code(context, sort, &self.history, wanted);
        let (word, history) = (Word(value), &mut self.history);
        let is_local = sort == Sort::Word && word.is(Tag::Instruction);
        let meaning = if is_local { self.definitions.get(word.index()).copied().unwrap_or(0) } else { value };
        (history.tokens, history.values) = (mix(history.tokens, token), mix(history.values, meaning));
        history.outline = mix(
            history.outline,
            if value < 16 || sort == Sort::Number && value < 64 { value } else { 64 + (value >> Word::INDEX_BITS) },
        );
        if value >= 64 && !word.is(Tag::Block) {
            history.last = meaning;
        }
        if let Some(namer @ 0) = self.namers.get_mut(value.wrapping_sub(self.first.0) as usize) {
            *namer = history.tokens;
        }
        Ok(value)
    }

    #[inline(always)]
    pub(super) fn number_at(&mut self, at: usize) -> &mut u32 {
        reach(&mut self.values.numbers, at)
    }

    #[inline(never)]
    pub(super) fn number(&mut self, context: usize) -> Result<u32> {
        let at = self.number;
        self.number += 1;
        let wanted = *self.number_at(at);
        self.code(context, Sort::Number, wanted).inspect(|&number| *self.number_at(at) = number)
    }

    #[inline(never)]
    pub(super) fn word(&mut self, context: usize) -> Result<Word> {
        let wanted = *reach(&mut self.values.words, self.word);
        self.values.words[self.word] = Word(self.code(context, Sort::Word, wanted.0)?);
        self.word += 1;
        Ok(self.values.words[self.word - 1])
    }

    /// Starts the history of a record. `hint` is something that is known of it.
    pub(super) fn begin(&mut self, hint: u32) {
        let History { tokens, values, near, .. } = self.history;
        let far = mix(mix(tokens, near), hint);
        self.history = History { tokens: 0, outline: 0, values, last: hint, near: tokens, far };
    }

    /// Codes the layout and the words of a record, and returns the last word.
    pub(super) fn record(&mut self, kind: usize) -> Result<Word> {
        let (family, mut counts) = (self.family, [0; 3]);
        family.schema(kind)?;
        for (count, lane) in counts.iter_mut().zip(family.layout_lanes(kind)) {
            *count = lane.map_or(Ok(0), |lane| self.number(family.context(kind, lane)))?;
        }
        let layout = Layout { kind, extra: counts[0], fields: counts[1], tail: counts[2] };
        layout.check(family)?;
        ensure!(layout.tail as usize <= self.left, Malformed, "a record is longer than its page");
        self.history.values = self.history.tokens;
        let mut last = Ok(Word::NULL);
        layout.for_each_word(family, |_, context| {
            if last.is_ok() {
                last = self.word(context);
            }
        });
        last
    }

    /// Codes the number that starts a record after one of a kind, and returns its own kind.
    pub(super) fn kind_after(&mut self, kind: usize) -> Result<usize> {
        Ok((self.number(self.family.context(kind, lane::NEXT_SHAPE))? as usize)
            .saturating_add(self.family.first_kind()))
    }

    /// Codes a page of a block other than the functions, whose first record has an index.
    pub(super) fn records(&mut self, first: usize, count: usize) -> Result<()> {
        ensure!(count <= self.left, Malformed, "a page has more records than values");
        if let Some(tag) = self.family.tag {
            (self.first, self.namers) = (Word::new(tag, first), vec![0; count]);
        }
        let mut kind = 0;
        for record in 0..count {
            let namer = self.namers.get(record).copied().unwrap_or(0);
            self.begin(namer);
            if namer != 0 {
                self.history.near = namer;
            }
            kind = self.kind_after(kind)?;
            self.record(kind)?;
        }
        Ok(())
    }
}
