//! Reading a sequence of records, a run at a time.

use super::codebook::{Code, Form, Shape};
use super::page::{PageState, Step};
use crate::error::{Result, ensure};
use crate::format::family::{Layout, MAX_SHAPE_WORDS, lane};
use crate::format::slot::{Place, RUN, RUN_WORDS, Run};
use crate::format::wide_cpu::on_best_cpu;
use crate::ir::word::{Tag, TypeId, Word};

type RunWords = [Word; RUN_WORDS + 32];

/// The state of one run, at fixed offsets.
struct RunState {
    shapes: [u16; RUN],
    /// Where each record is in its function.
    places: [Place; RUN],
    slots: Run,
    /// For each slot.
    steps: [Step; RUN_WORDS],
}

/// The words of the records read so far.
pub(crate) struct RecordReader {
    /// Longer than `len`, so that a template is copied without a loop.
    words: Vec<Word>,
    len: usize,
    /// The positions of the words that name an instruction, and then spare entries.
    instruction_uses: Vec<u32>,
    use_count: usize,
    run: Box<RunState>,
}

impl Default for RecordReader {
    fn default() -> Self {
        let places = [Place::default(); RUN];
        let run = RunState { shapes: [0; RUN], places, slots: Run::new(), steps: [Step::default(); RUN_WORDS] };
        Self { words: Vec::new(), len: 0, instruction_uses: Vec::new(), use_count: 0, run: Box::new(run) }
    }
}

impl RunState {
    /// Reads up to `most` shapes. Returns how many, and the number that ended the run early, if one did.
    #[inline(always)]
    fn read_shapes(&mut self, state: &mut PageState<'_>, first: &Code, most: usize) -> (usize, Option<usize>) {
        let (next_codes, mut input, mut code, mut end) =
            (&state.book.next_codes[..], state.number_input(), first, (most, None));
        for (record, shape) in self.shapes[..most.min(RUN)].iter_mut().enumerate() {
            let number = input.number(code) as usize;
            let Some(next) = next_codes.get(number) else {
                end = (record, Some(number));
                break;
            };
            (*shape, code) = (number as u16, next);
        }
        state.numbers.seek(input.position());
        end
    }

    /// Copies the templates, lists the slots and describes the records. Returns the number of words and of slots.
    #[inline(always)]
    fn lay_out<const CODE: bool, T>(
        &mut self,
        shapes: &[Shape],
        words: &mut RunWords,
        place: &mut Place,
        out: &mut [T],
        describe: impl Fn(&Form, u32, u32) -> T,
    ) -> (usize, usize) {
        let (mut len, mut slots, mut next, records) = (0, 0, *place, out.len().min(RUN));
        for (record, out) in out[..records].iter_mut().enumerate() {
            let shape: &Shape = &shapes[usize::from(self.shapes[record])];
            let to = &mut words[len % RUN_WORDS..][..MAX_SHAPE_WORDS];
            to[..16].copy_from_slice(&shape.template[..16]);
            if shape.form.whole_len > 16 {
                to[16..].copy_from_slice(&shape.template[16..]);
            }
            slots = self.slots.add::<CODE>(slots, (record, len), &shape.slots);
            *out = describe(&shape.form, self.shapes[record].into(), len as u32);
            len += shape.form.whole_len as usize;
            if CODE {
                self.places[record] = next;
                next = next.after(shape.form.advance);
            }
        }
        *place = next;
        (len, slots)
    }

    /// Reads the steps to the words that the shapes left open. Reading waits for no register in a loop of its own.
    #[inline(always)]
    fn read_steps(&mut self, state: &mut PageState<'_>, slots: usize) {
        let (contexts, mut input) = (&state.book.contexts[..], state.word_input());
        for (step, slot) in self.steps.iter_mut().zip(self.slots.first(slots)) {
            *step = input.step(&contexts[slot.context()]);
        }
        state.words.seek(input.position());
    }

    /// Takes the steps. Returns how many words name an instruction, and whether none needs a closer look.
    #[inline(always)]
    fn fill<const CODE: bool>(
        &self,
        state: &mut PageState<'_>,
        slots: usize,
        (words, start): (&mut RunWords, u32),
        uses: &mut [u32; RUN_WORDS],
    ) -> (usize, bool) {
        let (contexts, mut use_count, mut are_plain) = (&state.book.contexts[..], 0, true);
        for (&step, &slot) in self.steps.iter().zip(self.slots.first(slots)) {
            if CODE {
                state.registers.move_to(self.places[slot.record()]);
            }
            let context = &contexts[slot.context()];
            let word = step.take(&mut state.registers, context);
            are_plain &= context.is_plain(word) & (word.0 >= slot.is_required().into());
            words[slot.position()] = word;
            if CODE {
                uses[use_count % RUN_WORDS] = start.wrapping_add(slot.position() as u32);
                use_count += usize::from(word.is(Tag::Instruction));
            }
        }
        (use_count, are_plain)
    }

    #[inline(never)]
    fn look_closer(&self, state: &mut PageState<'_>, slots: usize, words: &RunWords) -> Result<()> {
        for slot in self.slots.first(slots) {
            let word = words[slot.position()];
            ensure!(word.0 >= slot.is_required().into(), Malformed, "a record ends in a null field");
            if !state.book.contexts[slot.context()].is_plain(word) {
                state.set_aside(word, slot.context());
            }
        }
        Ok(())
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

    /// Fills `out` with what `describe` makes of each record's form, of the number that starts it and of where its words start. The records are
    /// instructions if `CODE` is set. Returns the place after the last.
    #[inline(always)]
    pub(super) fn read<const CODE: bool, T>(
        &mut self,
        state: &mut PageState<'_>,
        mut out: &mut [T],
        describe: impl Fn(&Form, u32, u32) -> T,
    ) -> Result<Place> {
        let book = state.book;
        let (mut code, mut place) = (book.code(lane::NEXT_SHAPE), Place::FUNCTION_START);
        while !out.is_empty() {
            let (records, open) = on_best_cpu!(self.run.read_shapes(state, code, RUN.min(out.len())));
            let shaped;
            (shaped, out) = out.split_at_mut(records);
            if records > 0 {
                self.read_run::<CODE, T>(state, &mut place, shaped, &describe)?;
                code = &book.next_codes[usize::from(self.run.shapes[records - 1])];
            }
            if CODE {
                state.registers.move_to(place);
            }
            if let Some(number) = open {
                let (kind, start) =
                    (book.family.first_kind().saturating_add(number - book.shapes.len()), self.len as u32);
                let form = self.read_open(state, kind)?;
                (out[0], place) = (describe(&form, number as u32, start), place.after(form.advance));
                (out, code) = (&mut out[1..], book.code(book.family.context(kind, lane::NEXT_SHAPE)));
            }
        }
        if CODE {
            state.registers.move_to(place);
        }
        Ok(place)
    }

    /// Reads the words of the records whose shapes were just read.
    #[inline(always)]
    fn read_run<const CODE: bool, T>(
        &mut self,
        state: &mut PageState<'_>,
        place: &mut Place,
        out: &mut [T],
        describe: impl Fn(&Form, u32, u32) -> T,
    ) -> Result<()> {
        self.make_room(size_of::<RunWords>() / size_of::<Word>());
        let (run, words) = (&mut *self.run, self.words[self.len..].first_chunk_mut().expect("there is room"));
        let (shapes, start) = (&state.book.shapes[..], self.len as u32);
        let describe = move |form: &Form, number: u32, offset: u32| describe(form, number, start.wrapping_add(offset));
        let (len, slots) = on_best_cpu!(run.lay_out::<CODE, T>(shapes, words, place, out, describe));
        on_best_cpu!(run.read_steps(state, slots));
        let uses = Self::room_for_uses(&mut self.instruction_uses, self.use_count, RUN_WORDS);
        let uses = uses.first_chunk_mut().expect("there is room");
        let (uses, are_plain) = on_best_cpu!(run.fill::<CODE>(state, slots, (words, start), uses));
        if !are_plain {
            run.look_closer(state, slots, words)?;
        }
        self.use_count += uses;
        self.len += len;
        Ok(())
    }

    /// Reads a record that has no shape.
    #[inline(never)]
    pub(super) fn read_open(&mut self, state: &mut PageState<'_>, kind: usize) -> Result<Form> {
        on_best_cpu!(self.read_layout_and_words(state, kind))
    }

    #[inline(always)]
    fn read_layout_and_words(&mut self, state: &mut PageState<'_>, kind: usize) -> Result<Form> {
        let (family, mut input) = (state.book.family, state.number_input());
        let schema = family.schema(kind)?;
        let mut counts = [0; 3];
        for (count, lane) in counts.iter_mut().zip(family.layout_lanes(kind)) {
            if let Some(lane) = lane {
                *count = input.number(state.book.code(family.context(kind, lane)));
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
        let ends_in_null = layout.required_position(family).is_some_and(|last| words[last].is_null());
        ensure!(!ends_in_null, Malformed, "a record ends in a null field");
        if family.tag.is_none() {
            let (uses, mut count) = (Self::room_for_uses(&mut self.instruction_uses, self.use_count, len), 0);
            for (position, word) in (self.len..).zip(&words[..len]) {
                uses[count] = position as u32;
                count += usize::from(word.is(Tag::Instruction));
            }
            self.use_count += count;
        }
        self.len += len;
        Ok(Form::of(layout, TypeId(words[len]), family))
    }
}
