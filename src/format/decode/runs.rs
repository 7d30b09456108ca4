//! Reading a sequence of records, a run at a time.

use std::sync::OnceLock;

use super::page::PageState;
use super::shape::Form;
use super::slots::{RUN, RUN_WORDS, Run};
use crate::bitstream::on_best_cpu;
use crate::error::{Error, Result, ensure, error};
use crate::format::family::{Layout, MAX_SHAPE_WORDS, lane, usage};
use crate::format::place::Place;
use crate::ir::word::{Tag, TypeId, Word};

type RunWords = [Word; RUN_WORDS + 32];

/// The state of one run, at fixed offsets.
struct RunState {
    /// Where each record is in its function. A byte indexes it with no check.
    places: [Place; 256],
    slots: Run,
}

/// What is known of the next record.
#[derive(Clone, Copy)]
struct Next {
    /// The code of the number that starts it.
    code: u16,
    place: Place,
}

/// How much a run holds.
struct Extent {
    records: usize,
    words: usize,
    slots: usize,
    /// The number that ended it early, if one did, and the bit after that.
    end: Option<(usize, u64)>,
}

/// The words of the records read so far.
pub(crate) struct RecordReader {
    /// Longer than `len`, so that a template is copied without a loop.
    words: Vec<Word>,
    len: usize,
    /// The positions of the words that name an instruction, and then spare entries.
    instruction_uses: Vec<u32>,
    use_count: usize,
    run: RunState,
}

impl Default for RecordReader {
    fn default() -> Self {
        let run = RunState { places: [Place::default(); _], slots: Run::new() };
        Self { words: Vec::new(), len: 0, instruction_uses: Vec::new(), use_count: 0, run }
    }
}

impl RunState {
    /// Reads shapes until one is not ready. Copies their templates, lists their slots and describes the records.
    #[inline(always)]
    fn lay_out<const CODE: bool, T>(
        &mut self,
        state: &mut PageState<'_>,
        next: &mut Next,
        (words, out): (&mut RunWords, &mut [T]),
        describe: impl Fn(&Form, u32) -> T,
    ) -> Extent {
        let (codes, shapes, mut input) = (state.book.codes(), &state.book.shapes[..], state.number_input());
        let next_codes = &state.book.next_codes[..shapes.len()];
        let (Next { mut code, mut place }, mut position) = (*next, input.position());
        let (mut records, mut len, mut slots, mut end) = (out.len().min(RUN), 0, 0, None);
        for (record, out) in out[..records].iter_mut().enumerate() {
            let number = input.number(codes.for_numbers(code)) as usize;
            let Some(shape) = shapes.get(number).and_then(OnceLock::get) else {
                (records, end) = (record, Some((number, input.position())));
                break;
            };
            (code, position) = (next_codes[number], input.position());
            let to = &mut words[len % RUN_WORDS..][..MAX_SHAPE_WORDS];
            to[..16].copy_from_slice(&shape.template[..16]);
            if !CODE || shape.form.whole_len > 16 {
                to[16..].copy_from_slice(&shape.template[16..]);
            }
            slots = self.slots.add::<CODE>(slots, (record, len), &shape.slots);
            *out = describe(&shape.form, len as u32);
            len += shape.form.whole_len as usize;
            if CODE {
                self.places[record % 256] = place;
                place = place.after(shape.form.advance);
            }
        }
        state.numbers.seek(position);
        *next = Next { code, place };
        Extent { records, words: len, slots, end }
    }

    /// Reads the words that the shapes left open. Returns how many name an instruction, or `None` if a record ends in
    /// a null field.
    #[inline(always)]
    fn fill<const CODE: bool>(
        &self,
        state: &mut PageState<'_>,
        slots: usize,
        (words, start): (&mut RunWords, u32),
        uses: &mut [u32],
    ) -> Option<usize> {
        let uses = &mut uses[..if CODE { RUN_WORDS } else { 0 }];
        let (codes, mut input, mut use_count) = (state.book.codes(), state.word_input(), 0);
        for slot in self.slots.first(slots) {
            if CODE {
                state.registers.move_to(self.places[usize::from(slot.record())]);
            }
            let word = state.word_with(&mut input, codes.for_words(slot.code(), slot.context()), slot.context());
            if word.0 < slot.least() {
                state.words.seek(input.position());
                return None;
            }
            words[slot.position()] = word;
            if CODE {
                uses[use_count % RUN_WORDS] = start.wrapping_add(slot.position() as u32);
                use_count += usize::from(word.is(Tag::Instruction));
            }
        }
        state.words.seek(input.position());
        Some(use_count)
    }
}

impl RecordReader {
    pub(super) fn clear(&mut self) {
        (self.len, self.use_count) = (0, 0);
    }

    pub(super) fn words(&self) -> &[Word] {
        &self.words[..self.len]
    }

    /// Replaces each word that names an instruction by the entry of `numbering` at its index.
    pub(super) fn renumber(&mut self, numbering: &[Word]) {
        for &position in &self.instruction_uses[..self.use_count] {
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

    /// The spare entries of `instruction_uses`, which are at least `more`.
    #[inline]
    fn room_for_uses(uses: &mut Vec<u32>, count: usize, more: usize) -> &mut [u32] {
        if uses.len() < count + more {
            uses.resize((count + more).max(uses.len() * 3 / 2), 0);
        }
        &mut uses[count..]
    }

    /// Fills `out` with what `describe` makes of each record's form and of where its words start. The records are
    /// instructions if `CODE` is set. Returns the place after the last.
    #[inline(always)]
    pub(super) fn read<const CODE: bool, T>(
        &mut self,
        state: &mut PageState<'_>,
        mut out: &mut [T],
        describe: impl Fn(&Form, u32) -> T,
    ) -> Result<Place> {
        let book = state.book;
        let mut next = Next { code: book.code_number(lane::NEXT_SHAPE), place: Place::FUNCTION_START };
        while !out.is_empty() {
            let run = self.read_run::<CODE, T>(state, &mut next, out, &describe)?;
            out = &mut out[run.records..];
            if CODE {
                state.registers.move_to(next.place);
            }
            let Some((number, after)) = run.end else { continue };
            let Some(kind) = number.checked_sub(book.shapes.len()) else {
                // The next run finds it ready.
                book.shape(number)?;
                continue;
            };
            state.numbers.seek(after);
            let (kind, start) = (book.family.first_kind().saturating_add(kind), self.len as u32);
            let form = self.read_open(state, number, kind)?;
            out[0] = describe(&form, start);
            out = &mut out[1..];
            next = Next { code: book.companions[number][usage::NEXT_SHAPE], place: next.place.after(form.advance) };
        }
        if CODE {
            state.registers.move_to(next.place);
        }
        Ok(next.place)
    }

    #[inline(always)]
    fn read_run<const CODE: bool, T>(
        &mut self,
        state: &mut PageState<'_>,
        next: &mut Next,
        out: &mut [T],
        describe: impl Fn(&Form, u32) -> T,
    ) -> Result<Extent> {
        self.make_room(size_of::<RunWords>() / size_of::<Word>());
        let (run, words) = (&mut self.run, self.words[self.len..].first_chunk_mut().expect("there is room"));
        let start = self.len as u32;
        let describe = move |form: &Form, offset: u32| describe(form, start.wrapping_add(offset));
        let extent = on_best_cpu!(run.lay_out::<CODE, T>(state, next, (words, out), describe));
        if extent.slots > 0 {
            let uses = Self::room_for_uses(&mut self.instruction_uses, self.use_count, usize::from(CODE) * RUN_WORDS);
            let uses = on_best_cpu!(run.fill::<CODE>(state, extent.slots, (words, start), uses));
            self.use_count += uses.ok_or_else(ends_in_null)?;
        }
        self.len += extent.words;
        Ok(extent)
    }

    /// Reads a record that has no shape.
    #[inline(never)]
    pub(super) fn read_open(&mut self, state: &mut PageState<'_>, number: usize, kind: usize) -> Result<Form> {
        on_best_cpu!(self.read_layout_and_words(state, number, kind))
    }

    #[inline(always)]
    fn read_layout_and_words(&mut self, state: &mut PageState<'_>, number: usize, kind: usize) -> Result<Form> {
        let (family, mut input) = (state.book.family, state.number_input());
        let schema = family.schema(kind)?;
        let mut counts = [0; 3];
        for (count, lane) in counts.iter_mut().zip(family.layout_lanes(kind)) {
            if let Some(lane) = lane {
                *count = input.number(state.book.codes().of(family.context(kind, lane)));
            }
        }
        state.numbers.seek(input.position());
        let layout = Layout { kind, extra: counts[0], fields: counts[1], tail: counts[2] };
        layout.check(family)?;
        // Every word takes a bit at least.
        let is_possible = u64::from(layout.tail + layout.extra) <= state.words.bits_left() + 1;
        ensure!(is_possible, Malformed, "a record is longer than its page");
        let len = layout.whole_len(family);
        self.make_room(len + 1);
        let (words, mut input) = (&mut self.words[self.len..], state.word_input());
        if schema.tail.is_some() {
            words[layout.fields as usize..schema.fields.len()].fill(Word::NULL);
        }
        layout.for_each_word(
            family,
            #[inline(always)]
            |position, context| words[position] = state.word(&mut input, context),
        );
        state.words.seek(input.position());
        if layout.required_position(family).is_some_and(|last| words[last].is_null()) {
            return Err(ends_in_null());
        }
        if family.tag.is_none() {
            let (uses, mut count) = (Self::room_for_uses(&mut self.instruction_uses, self.use_count, len), 0);
            for (position, word) in (self.len..).zip(&words[..len]) {
                uses[count] = position as u32;
                count += usize::from(word.is(Tag::Instruction));
            }
            self.use_count += count;
        }
        self.len += len;
        Ok(Form::of(layout, number, TypeId(words[len]), family))
    }
}

#[cold]
fn ends_in_null() -> Error {
    error!(Malformed, "a record ends in a null field")
}
