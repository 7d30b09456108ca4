//! Reading a sequence of records, a run at a time.

use super::codebook::{Code, Codebook, Form, Shape};
use super::page::{PageState, Symbols};
use crate::bitstream::BitCursor;
use crate::error::{Result, ensure};
use crate::format::family::{Layout, MAX_SHAPE_WORDS, lane};
use crate::format::slot::{Place, RUN, Run};
use crate::format::wide_cpu::on_best_cpu;
use crate::ir::word::{Tag, TypeId, Word};

/// Room for the words of a run, so that a masked position needs no other check.
const RUN_WORDS: usize = (RUN * MAX_SHAPE_WORDS).next_power_of_two();
type RunWords = [Word; RUN_WORDS + 32];

/// The state of one run, at fixed offsets.
struct RunState {
    shapes: [u16; RUN],
    /// For each record, where its words start in the run's, and where it is in its function.
    starts: [u32; RUN],
    places: [Place; RUN],
    slots: Run,
    /// Where the run's words name an instruction.
    uses: [u16; RUN_WORDS],
}

/// The words of the records read so far.
pub(crate) struct RecordReader {
    /// Longer than `len`, so that a template is copied without a loop.
    words: Vec<Word>,
    len: usize,
    /// The positions of the words that name an instruction.
    instruction_uses: Vec<u32>,
    run: Box<RunState>,
}

impl Default for RecordReader {
    fn default() -> Self {
        let places = [Place::default(); RUN];
        let run = RunState { shapes: [0; RUN], starts: [0; RUN], places, slots: Run::new(), uses: [0; RUN_WORDS] };
        Self { words: Vec::new(), len: 0, instruction_uses: Vec::new(), run: Box::new(run) }
    }
}

impl RunState {
    /// Reads up to `most` shapes. Returns how many, and the number that ended the run early, if one did.
    #[inline(always)]
    fn read_shapes(
        &mut self,
        book: &Codebook,
        input: &mut Symbols<'_>,
        first: &Code,
        most: usize,
    ) -> (usize, Option<usize>) {
        let mut code = first;
        for (record, shape) in self.shapes.iter_mut().enumerate().take(most) {
            let number = input.number(code) as usize;
            let Some(next) = book.next_codes.get(number) else { return (record, Some(number)) };
            (*shape, code) = (number as u16, next);
        }
        (most, None)
    }

    /// Copies the templates and lists the slots. Returns the number of words and of slots.
    #[inline(always)]
    fn lay_out<const CODE: bool>(
        &mut self,
        book: &Codebook,
        records: usize,
        words: &mut RunWords,
        place: &mut Place,
    ) -> (usize, usize) {
        let (mut len, mut slots, shapes) = (0, 0, &book.shapes[..]);
        for record in 0..records.min(RUN) {
            let shape: &Shape = &shapes[usize::from(self.shapes[record])];
            let to = &mut words[len % RUN_WORDS..][..MAX_SHAPE_WORDS];
            to[..16].copy_from_slice(&shape.template[..16]);
            if shape.form.whole_len > 16 {
                to[16..].copy_from_slice(&shape.template[16..]);
            }
            slots = self.slots.add::<CODE>(slots, record, &shape.slots);
            self.starts[record] = len as u32;
            len += shape.form.whole_len as usize;
            if CODE {
                self.places[record] = *place;
                *place = place.after(shape.form.advance);
            }
        }
        (len, slots)
    }

    /// Reads the words that the shapes left open. Returns how many name an instruction, if none is a null that a
    /// record may not end in.
    #[inline(always)]
    fn fill<const CODE: bool>(
        &mut self,
        state: &mut PageState<'_>,
        input: &mut Symbols<'_>,
        slots: usize,
        words: &mut RunWords,
    ) -> Option<usize> {
        let (contexts, mut uses) = (&state.book.contexts[..], 0);
        for slot in self.slots.first(slots) {
            if CODE {
                state.registers.move_to(self.places[slot.record()]);
            }
            let word = state.word_under(input, &contexts[slot.context()], slot.context());
            if word.is_null() && slot.is_required() {
                return None;
            }
            let position = (self.starts[slot.record()] as usize + slot.position()) % RUN_WORDS;
            words[position] = word;
            if CODE {
                self.uses[uses % RUN_WORDS] = position as u16;
                uses += usize::from(word.is(Tag::Instruction));
            }
        }
        Some(uses)
    }
}

impl RecordReader {
    pub(super) fn clear(&mut self) {
        self.len = 0;
        self.instruction_uses.clear();
    }

    pub(super) fn words(&self) -> &[Word] {
        &self.words[..self.len]
    }

    /// Replaces each word that names an instruction by the entry of `numbering` at its index.
    pub(super) fn renumber(&mut self, numbering: &[Word]) {
        for &position in &self.instruction_uses {
            let word = &mut self.words[position as usize];
            *word = numbering[word.index()];
        }
    }

    #[inline]
    fn make_room(&mut self, more: usize) {
        if self.words.len() < self.len + more {
            self.words.resize((self.len + more).max(self.words.len() * 3 / 2), Word::NULL);
        }
    }

    /// Reads `count` records, which are instructions if `CODE` is set. Each adds to `out` what `describe` makes of its
    /// form and of where its words start. Returns the place after the last.
    #[inline(always)]
    pub(super) fn read<const CODE: bool, T>(
        &mut self,
        (state, cursor): (&mut PageState<'_>, &mut BitCursor<'_>),
        count: usize,
        out: &mut Vec<T>,
        describe: impl Fn(&Form, u32) -> T,
    ) -> Result<Place> {
        let (book, end) = (state.book, out.len() + count);
        let (mut code, mut place) = (&book.contexts[lane::NEXT_SHAPE].code, Place::FUNCTION_START);
        while out.len() < end {
            let start = self.len as u32;
            let (records, open) = self.read_run::<CODE>(state, cursor, code, RUN.min(end - out.len()), &mut place)?;
            let shapes = self.run.shapes[..records].iter().map(|&shape| &book.shapes[usize::from(shape)].form);
            out.extend(shapes.zip(&self.run.starts).map(|(form, offset)| describe(form, start.wrapping_add(*offset))));
            if CODE {
                state.registers.move_to(place);
            }
            if let Some(number) = open {
                let (kind, start) =
                    (book.family.first_kind().saturating_add(number - book.shapes.len()), self.len as u32);
                let form = self.read_open(state, cursor, kind)?;
                out.push(describe(&form, start));
                place = place.after(form.advance);
                code = &book.contexts[book.family.context(kind, lane::NEXT_SHAPE)].code;
            } else {
                code = &book.next_codes[usize::from(self.run.shapes[records - 1])];
            }
        }
        if CODE {
            state.registers.move_to(place);
        }
        Ok(place)
    }

    #[inline(never)]
    fn read_run<const CODE: bool>(
        &mut self,
        state: &mut PageState<'_>,
        cursor: &mut BitCursor<'_>,
        code: &Code,
        most: usize,
        place: &mut Place,
    ) -> Result<(usize, Option<usize>)> {
        self.make_room(size_of::<RunWords>() / size_of::<Word>());
        let (run, words) = (&mut *self.run, self.words[self.len..].first_chunk_mut().expect("there is room"));
        let (records, open, len, uses) = on_best_cpu!({
            let (mut input, mut next) = (Symbols::new(*cursor, state.book), *place);
            let (records, open) = run.read_shapes(state.book, &mut input, code, most);
            let (len, slots) = run.lay_out::<CODE>(state.book, records, words, &mut next);
            *place = next;
            let uses = run.fill::<CODE>(state, &mut input, slots, words);
            cursor.seek(input.cursor.position());
            (records, open, len, uses)
        });
        let Some(uses) = uses else { crate::error::bail!(Malformed, "a record ends in a null field") };
        self.instruction_uses
            .extend(run.uses[..uses].iter().map(|&position| (self.len as u32).wrapping_add(position.into())));
        self.len += len;
        Ok((records, open))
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
        let len = layout.whole_len(family);
        self.make_room(len + 1);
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
        if family.tag.is_none() {
            let uses = (self.len..).zip(&words[..len]).filter(|(_, word)| word.is(Tag::Instruction));
            self.instruction_uses.extend(uses.map(|(position, _)| position as u32));
        }
        self.len += len;
        Ok(Form::of(layout, TypeId(words[len]), family))
    }
}
