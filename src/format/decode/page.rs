//! Reading the numbers, words and records of one page.

use super::Counts;
use super::codebook::{Codebook, Context, Form, SYMBOL_SHIFT};
use crate::bitstream::BitCursor;
use crate::error::{Result, bail, ensure};
use crate::format::family::{Layout, MAX_SHAPE_WORDS, lane};
use crate::format::prediction::{self, ESCAPE_ORDER, NUMBER_ORDER, Registers, register};
use crate::ir::field::Sort;
use crate::ir::word::{Tag, Word};

/// A buffer that always has room for a whole template, so that one is copied without a loop.
#[derive(Debug, Default)]
pub(super) struct WordBuffer {
    words: Vec<Word>,
    pub(super) len: usize,
}

impl WordBuffer {
    #[inline(always)]
    fn room<const N: usize>(&mut self) -> &mut [Word; N] {
        if self.words.len() < self.len + N {
            self.grow(N);
        }
        self.words[self.len..].first_chunk_mut().expect("it has just grown")
    }

    #[cold]
    fn grow(&mut self, more: usize) {
        self.words.resize((self.len + more + 1024).max(self.words.len() * 3 / 2), Word::NULL);
    }

    #[inline]
    pub(super) fn filled(&mut self) -> &mut [Word] {
        &mut self.words[..self.len]
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Word {
        self.len -= 1;
        self.words[self.len]
    }
}

/// What a page's coder remembers. The cursor is apart from it, so that it can stay in machine registers.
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

    /// The value of the next symbol, or `None` for an escape.
    #[inline(always)]
    fn symbol(&self, cursor: &mut BitCursor<'_>, code: &Context) -> Option<u32> {
        let bits = cursor.peek();
        let entry = u32::from(self.book.entries[(code.table + (bits as u32 & code.mask)) as usize]);
        let consumed = entry % (1 << SYMBOL_SHIFT);
        cursor.skip(consumed);
        let symbol = self.book.symbols[(code.symbols + (entry >> SYMBOL_SHIFT)) as usize];
        let extra = ((bits & !(u64::MAX << consumed)) >> (symbol.length % 64)) as u32;
        let register = usize::from(symbol.register);
        (register != register::ESCAPE)
            .then(|| self.registers.get(register).wrapping_add(symbol.offset).wrapping_add(extra))
    }

    #[inline(always)]
    pub(super) fn number(&self, cursor: &mut BitCursor<'_>, context: usize) -> u32 {
        self.symbol(cursor, &self.book.contexts[context]).unwrap_or_else(|| {
            let number;
            (number, *cursor) = escaped_number(*cursor);
            number
        })
    }

    /// The word is not to be trusted until `unusual` and the registers' reach are checked.
    #[inline(always)]
    pub(super) fn word(&mut self, cursor: &mut BitCursor<'_>, context: usize) -> Word {
        let code = &self.book.contexts[context];
        let word = Word(self.symbol(cursor, code).unwrap_or_else(|| {
            let value;
            (value, *cursor) = self.escaped_word(*cursor, context);
            value
        }));
        self.registers.remember(context, word);
        if !code.is_plain(word) {
            self.set_aside(word, context);
        }
        word
    }

    #[cold]
    #[inline(never)]
    fn set_aside(&mut self, word: Word, context: usize) {
        self.unusual.push((word, self.book.family.sorts[context]));
    }

    #[cold]
    #[inline(never)]
    fn escaped_word<'a>(&self, mut cursor: BitCursor<'a>, context: usize) -> (u32, BitCursor<'a>) {
        if cursor.read_flag() {
            return (self.registers.get(register::PREVIOUS + context), cursor);
        }
        let sort = self.book.family.sorts[context];
        let mut tags = prediction::escape_order(sort.tags() | sort.max_int().map_or(0, |_| Tag::Int.bit())).peekable();
        let mut tag = tags.next().unwrap_or(Tag::Int);
        while tags.peek().is_some() && !cursor.read_flag() {
            tag = tags.next().unwrap_or(tag);
        }
        let value = match (tag, sort.max_int()) {
            (Tag::Int, Some(0)) => 0,
            _ if cursor.read_flag() => {
                let origin = prediction::escape_origin(&self.registers, context, tag);
                origin.wrapping_add(prediction::unzigzag(cursor.read_golomb(0)))
            }
            (Tag::Int, _) => cursor.read_golomb(ESCAPE_ORDER),
            _ => Word::new(tag, 0).0.wrapping_add(cursor.read_golomb(ESCAPE_ORDER)),
        };
        (value, cursor)
    }

    /// Appends the words of the record that follows one whose contexts start at `previous`.
    #[inline(always)]
    pub(super) fn record(&mut self, cursor: &mut BitCursor<'_>, previous: usize, out: &mut WordBuffer) -> Result<Form> {
        let (book, number) = (self.book, self.number(cursor, previous + lane::NEXT_SHAPE) as usize);
        let Some(shape) = book.shapes.get(number) else {
            let form;
            let kind = book.family.first_kind().saturating_add(number - book.shapes.len());
            (form, *cursor) = self.open_record(*cursor, kind, out)?;
            return Ok(form);
        };
        const ROOM: usize = MAX_SHAPE_WORDS.next_power_of_two();
        let words = out.room::<ROOM>();
        words[..MAX_SHAPE_WORDS].copy_from_slice(&book.templates[shape.template as usize..][..MAX_SHAPE_WORDS]);
        for slot in &book.slots[shape.slots.0 as usize..shape.slots.1 as usize] {
            words[usize::from(slot.position) % ROOM] = self.word(cursor, slot.context.into());
        }
        if shape.form.ends_in_field & words[(shape.form.record_len as usize).wrapping_sub(1) % ROOM].is_null() {
            bail!(Malformed, "a record ends in a null field");
        }
        out.len += shape.form.whole_len as usize;
        Ok(shape.form)
    }

    /// Appends the words of a record that has no shape.
    #[inline(never)]
    pub(super) fn open_record<'a>(
        &mut self,
        mut cursor: BitCursor<'a>,
        kind: usize,
        out: &mut WordBuffer,
    ) -> Result<(Form, BitCursor<'a>)> {
        let (family, schema) = (self.book.family, self.book.family.schema(kind)?);
        let mut count = |is_stored: bool, lane: usize| {
            if is_stored { self.number(&mut cursor, family.context(kind, lane)) } else { 0 }
        };
        let extra = count(family.has_extra(kind), lane::EXTRA);
        let fields = count(!schema.fields.is_empty(), lane::FIELD_COUNT);
        let layout = Layout { kind, extra, fields, tail: count(schema.tail.is_some(), lane::TAIL_COUNT) };
        layout.check(family)?;
        // Every word takes a bit at least.
        ensure!(
            u64::from(layout.tail + extra) <= cursor.bits_left() + 1,
            Malformed,
            "a record is longer than its page"
        );
        let form = Form::of(layout, family);
        if out.words.len() < out.len + form.whole_len as usize {
            out.grow(form.whole_len as usize);
        }
        let words = &mut out.words[out.len..][..form.whole_len as usize];
        if schema.tail.is_some() {
            words[layout.fields as usize..schema.fields.len()].fill(Word::NULL);
        }
        layout.for_each_word(
            family,
            #[inline(always)]
            |position, context| words[position] = self.word(&mut cursor, context),
        );
        let ends_in_null = form.ends_in_field && words[form.record_len as usize - 1].is_null();
        ensure!(!ends_in_null, Malformed, "a record ends in a null field");
        out.len += form.whole_len as usize;
        Ok((form, cursor))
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
    pub(super) fn finish(self, counts: &Counts) -> Result<Vec<(Word, Sort)>> {
        if let Some((word, _)) = self.unusual.iter().find(|(word, sort)| !(word.is(Tag::Wide) && sort.allows(*word))) {
            bail!(Malformed, "{word:?} is not of the sort that belongs in its field");
        }
        self.check_reach([Tag::Wide, Tag::String].into_iter().chain(Tag::TABLES).map(|tag| (tag, counts.of(tag))))?;
        Ok(self.unusual)
    }
}

#[cold]
#[inline(never)]
fn escaped_number(mut cursor: BitCursor<'_>) -> (u32, BitCursor<'_>) {
    (cursor.read_golomb(NUMBER_ORDER), cursor)
}
