//! Reading a sequence of records, a run at a time.

use super::codebook::Form;
use super::page::{PageState, Step, Symbols};
use crate::bitstream::BitCursor;
use crate::error::{Result, ensure};
use crate::format::family::{Layout, MAX_SHAPE_WORDS, lane};
use crate::format::slot::{Place, RUN, Run};
use crate::ir::instructions;
use crate::ir::word::{TypeId, Word};

/// The words of the records read so far.
pub(crate) struct RecordReader {
    /// Longer than `len`, so that a template is copied without a loop.
    words: Vec<Word>,
    len: usize,
    run: Box<Run>,
    steps: Vec<Step>,
    /// For each record of the run, where its words start and where it is in its function.
    starts: [(usize, Place); RUN],
}

impl Default for RecordReader {
    fn default() -> Self {
        Self {
            words: Vec::new(),
            len: 0,
            run: Box::new(Run::new()),
            steps: Vec::new(),
            starts: [Default::default(); RUN],
        }
    }
}

impl RecordReader {
    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    pub(super) fn words(&self) -> &[Word] {
        &self.words[..self.len]
    }

    #[inline]
    fn make_room(&mut self, more: usize) {
        if self.words.len() < self.len + more {
            self.words.resize((self.len + more).max(self.words.len() * 3 / 2), Word::NULL);
        }
    }

    /// Reads `count` records, which are instructions if `CODE` is set. `each` is told the form of each and where its
    /// words start, perhaps before they are read. Returns the place after the last.
    #[inline(always)]
    pub(super) fn read<const CODE: bool>(
        &mut self,
        state: &mut PageState<'_>,
        cursor: &mut BitCursor<'_>,
        mut count: usize,
        mut each: impl FnMut(&Form, usize),
    ) -> Result<Place> {
        let book = state.book;
        let (mut code, mut place) = (&book.contexts[lane::NEXT_SHAPE].code, Place::FUNCTION_START);
        let mut note = |form: &Form, start: usize, place: &mut Place| {
            each(form, start);
            if CODE {
                place.advance(form.ty != TypeId::VOID, instructions::Kind::of(form.kind).is_terminator());
            }
        };
        while count > 0 {
            self.make_room(RUN * MAX_SHAPE_WORDS);
            let (mut input, mut len, mut slots) = (Symbols::new(*cursor, book), self.len, 0);
            let (words, mut open_kind): (&mut [Word], Option<usize>) = (&mut self.words, None);
            for record in 0..count.min(RUN) {
                count -= 1;
                let number = input.number(code) as usize;
                let Some(shape) = book.shapes.get(number) else {
                    open_kind = Some(book.family.first_kind().saturating_add(number - book.shapes.len()));
                    break;
                };
                let to = &mut words[len..][..MAX_SHAPE_WORDS];
                let from = &book.templates[shape.template as usize..][..MAX_SHAPE_WORDS];
                let usual = if CODE { 12 } else { 16 };
                to[..usual].copy_from_slice(&from[..usual]);
                if shape.form.whole_len as usize > usual {
                    to[usual..].copy_from_slice(&from[usual..]);
                }
                slots = self.run.add(slots, record, &book.slots, shape.slots);
                self.starts[record] = (len, place);
                note(&shape.form, len, &mut place);
                len += shape.form.whole_len as usize;
                code = &shape.next;
            }
            self.len = len;
            cursor.seek(input.cursor.position());
            self.fill_slots::<CODE>(state, cursor, slots)?;
            if let Some(kind) = open_kind {
                if CODE {
                    state.registers.move_to(place);
                }
                let form = self.read_open(state, cursor, kind)?;
                note(&form, len, &mut place);
                code = &book.contexts[book.family.context(kind, lane::NEXT_SHAPE)].code;
            }
        }
        if CODE {
            state.registers.move_to(place);
        }
        Ok(place)
    }

    /// Symbols are read in one loop and turned into words in another. Where a load must wait for the address of every
    /// earlier store, as on machines that guard against speculation, one loop for both would overlap nothing.
    #[inline(never)]
    fn fill_slots<const CODE: bool>(
        &mut self,
        state: &mut PageState<'_>,
        cursor: &mut BitCursor<'_>,
        slots: usize,
    ) -> Result<()> {
        let (contexts, slots, words) = (&state.book.contexts[..], self.run.first(slots), &mut self.words[..]);
        if self.steps.len() < slots.len() {
            self.steps.resize(slots.len().next_multiple_of(256), Step::default());
        }
        let mut input = Symbols::new(*cursor, state.book);
        for (step, slot) in self.steps.iter_mut().zip(slots) {
            *step = input.step(&contexts[slot.context()].code, slot.context());
        }
        cursor.seek(input.cursor.position());
        let mut is_trimmed = true;
        for (&step, slot) in self.steps.iter().zip(slots) {
            let (start, place) = self.starts[slot.record()];
            if CODE {
                state.registers.move_to(place);
            }
            let word = state.take_step(step, &contexts[slot.context()], slot.context());
            is_trimmed &= !(word.is_null() & slot.is_required());
            words[start + slot.position()] = word;
        }
        ensure!(is_trimmed, Malformed, "a record ends in a null field");
        Ok(())
    }

    /// Reads a record that has no shape.
    #[inline(never)]
    pub(super) fn read_open(
        &mut self,
        state: &mut PageState<'_>,
        cursor: &mut BitCursor<'_>,
        kind: usize,
    ) -> Result<Form> {
        let (family, mut input) = (state.book.family, Symbols::new(*cursor, state.book));
        let schema = family.schema(kind)?;
        let mut counts = [0; 3];
        for (count, lane) in counts.iter_mut().zip(family.layout_lanes(kind)) {
            if let Some(lane) = lane {
                *count = state.number(&mut input, family.context(kind, lane));
            }
        }
        cursor.seek(input.cursor.position());
        let layout = Layout { kind, extra: counts[0], fields: counts[1], tail: counts[2] };
        layout.check(family)?;
        // Every word takes a bit at least.
        let is_possible = u64::from(layout.tail + layout.extra) <= cursor.bits_left() + 1;
        ensure!(is_possible, Malformed, "a record is longer than its page");
        let mut form = Form::of(layout, family);
        self.make_room(form.whole_len as usize + 1);
        let words = &mut self.words[self.len..];
        if schema.tail.is_some() {
            words[layout.fields as usize..schema.fields.len()].fill(Word::NULL);
        }
        layout.for_each_word(
            family,
            #[inline(always)]
            |position, context| words[position] = state.word(&mut input, context),
        );
        cursor.seek(input.cursor.position());
        let ends_in_null = layout.required_position(family).is_some_and(|last| words[last].is_null());
        ensure!(!ends_in_null, Malformed, "a record ends in a null field");
        form.ty = TypeId(words[form.whole_len as usize]);
        self.len += form.whole_len as usize;
        Ok(form)
    }
}
