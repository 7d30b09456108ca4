//! Turning the records of a page into numbers and words, and those into tokens.

use super::book::Alphabet;
use super::literals::Sample;
use super::search::{CHUNK, Search};
use super::shapes::{Census, NO_SHAPE, Shapes};
use super::steps::{Batch, Number, ROOM};
use super::stored::{Pool, Record, Stored};
use super::tally::{Key, Tally};
use super::tokens::{PageTokens, Stream};
use crate::bitstream::on_best_cpu;
use crate::format::adaptive::Values;
use crate::format::family::{Family, Layout, lane, usage};
use crate::format::place::Place;
use crate::format::prediction::Registers;
use crate::ir::word::Word;

/// What becomes of a page's records.
pub(super) enum Purpose<'a> {
    /// Their layouts are counted, to choose shapes.
    Census(&'a mut Census),
    /// Their words are kept, to choose literals.
    Sample(&'a Shapes, &'a mut Sample),
    /// They become tokens, whose keys are counted.
    Tally(&'a Alphabet, &'a mut Tally),
    /// They become tokens, for codes that are there already.
    Known(&'a Alphabet, &'a Tally),
    /// They are kept as they are. There must be no shapes.
    Values(&'a Shapes, &'a mut Values),
}

/// Some values on their way to being tokens.
struct Keys {
    keys: [Key; ROOM],
    ids: [u32; ROOM],
}

impl Keys {
    #[inline(always)]
    fn add_to(&mut self, stream: &mut Stream, distances: &[u32], purpose: &mut Purpose<'_>) {
        let (keys, ids) = (&self.keys[..distances.len()], &mut self.ids[..distances.len()]);
        match purpose {
            Purpose::Census(_) | Purpose::Sample(..) => return,
            Purpose::Values(_, values) => return values.numbers.extend_from_slice(distances),
            Purpose::Tally(_, tally) => tally.count_all(keys, ids),
            Purpose::Known(_, tally) => tally.find_all(keys, ids),
        }
        stream.extend(keys, ids, distances);
    }
}

/// What a coder works in. It serves any block, one after the other.
pub(super) struct Buffers {
    registers: Registers,
    batch: Batch,
    keys: Keys,
    search: Search,
    shape_numbers: [Number; CHUNK],
    pub(super) numbers: Vec<Number>,
    /// The number that started each record of the last sequence of instructions.
    pub(super) starts: Vec<u16>,
    pub(super) tokens: PageTokens,
}

impl Buffers {
    pub(super) fn new() -> Box<Self> {
        // As a constant it is copied once, and not again at each level.
        Box::new(
            const {
                Self {
                    registers: Registers::ZERO,
                    batch: Batch::new(),
                    keys: Keys { keys: [Key(0); _], ids: [0; _] },
                    search: Search::new(),
                    shape_numbers: [Number::ZERO; _],
                    numbers: Vec::new(),
                    starts: Vec::new(),
                    tokens: PageTokens::EMPTY,
                }
            },
        )
    }
}

/// The encoder's side of `PageState` and `RecordReader`.
pub(super) struct PageCoder<'a> {
    family: &'static Family,
    purpose: Purpose<'a>,
    place: Place,
    pub(super) buffers: &'a mut Buffers,
}

impl<'a> PageCoder<'a> {
    pub(super) fn new(family: &'static Family, purpose: Purpose<'a>, buffers: &'a mut Buffers) -> Self {
        buffers.batch.forget_places();
        Self { family, purpose, place: Place::default(), buffers }
    }

    /// `code` gives the values of a page, and returns the count that it starts with.
    pub(super) fn page(&mut self, code: impl FnOnce(&mut Self) -> u32) -> &PageTokens {
        let Buffers { registers, numbers, tokens, .. } = &mut *self.buffers;
        registers.reset(self.family.sorts.len());
        numbers.clear();
        tokens.numbers.clear();
        tokens.words.clear();
        tokens.plain.take_bytes();
        self.buffers.tokens.count = code(self);
        self.flush_words();
        self.flush_numbers(false);
        &self.buffers.tokens
    }

    /// `are_among_words` puts the numbers in the stream of words, on a page that has no words.
    #[inline(never)]
    pub(super) fn flush_numbers(&mut self, are_among_words: bool) {
        let Buffers { numbers, keys, tokens, batch, .. } = &mut *self.buffers;
        let stream = if are_among_words { &mut tokens.words } else { &mut tokens.numbers };
        on_best_cpu!(for numbers in numbers.chunks(ROOM) {
            for ((key, distance), number) in keys.keys.iter_mut().zip(&mut batch.distances).zip(numbers) {
                (*key, *distance) = (number.key(), number.value);
            }
            keys.add_to(stream, &batch.distances[..numbers.len()], &mut self.purpose);
        });
        numbers.clear();
    }

    #[inline(never)]
    fn flush_words(&mut self) {
        let (shapes, Buffers { batch, registers, keys, tokens, .. }) = (self.shapes(), &mut *self.buffers);
        let Some(shapes) = shapes.filter(|_| batch.steps().len() > 0) else { return batch.clear() };
        on_best_cpu!(batch.choose_steps(registers, &shapes.homes));
        match self.purpose {
            Purpose::Census(_) => {}
            Purpose::Values(_, ref mut values) => values.words.extend(batch.steps().map(|step| Word(step.value))),
            Purpose::Sample(_, ref mut sample) => sample.add(batch, &shapes.homes),
            Purpose::Tally(alphabet, _) | Purpose::Known(alphabet, _) => on_best_cpu!({
                let len = batch.make_keys(&alphabet.literals, &mut keys.keys);
                keys.add_to(&mut tokens.words, &batch.distances[..len], &mut self.purpose);
            }),
        }
        batch.clear();
    }

    #[inline(never)]
    fn fetch(&mut self, pool: Pool<'_>) {
        on_best_cpu!(self.buffers.batch.fetch(pool.words, pool.renumbering));
        if self.buffers.batch.is_full() {
            self.flush_words();
        }
    }

    pub(super) fn enter_function(&mut self) {
        self.flush_words();
        self.buffers.registers.enter_function();
        self.place = Place::FUNCTION_START;
    }

    pub(super) fn is_census(&self) -> bool {
        self.shapes().is_none()
    }

    /// There are none during a census.
    fn shapes(&self) -> Option<&'a Shapes> {
        match self.purpose {
            Purpose::Census(_) => None,
            Purpose::Sample(shapes, _) | Purpose::Values(shapes, _) => Some(shapes),
            Purpose::Tally(alphabet, _) | Purpose::Known(alphabet, _) => Some(&alphabet.shapes),
        }
    }

    /// The shapes, if the values become tokens. Otherwise only records matter.
    pub(super) fn final_shapes(&self) -> Option<&'a Shapes> {
        self.shapes().filter(|_| !matches!(self.purpose, Purpose::Sample(..)))
    }

    #[inline]
    pub(super) fn number(&mut self, context: usize, number: u32) {
        self.buffers.numbers.push(Number::new(context, number));
    }

    /// A word of the file.
    #[inline(always)]
    pub(super) fn word(&mut self, context: usize, word: Word) {
        self.buffers.batch.push(context, word, self.place);
        if self.buffers.batch.is_full() {
            self.flush_words();
        }
    }

    /// Codes a sequence of records, which are instructions if `CODE` is set.
    #[inline(never)]
    pub(super) fn records<const CODE: bool, R: Record>(&mut self, records: &[R], pool: Pool<'_>) {
        if let Purpose::Census(census) = &mut self.purpose {
            on_best_cpu!(for record in records {
                if let Some(candidate) = record.stored().as_candidate(pool.words, &mut self.buffers.search.spare) {
                    census.count(&candidate);
                }
            });
        }
        let Some(shapes) = self.shapes() else { return };
        let mut context = lane::NEXT_SHAPE;
        self.buffers.starts.clear();
        for records in records.chunks(CHUNK) {
            on_best_cpu!(self.buffers.search.run(shapes, records, pool.words));
            let (mut found, mut done) = (self.buffers.search.found, 0);
            while done < records.len() {
                done += on_best_cpu!(self.shaped::<CODE, R>(&records[done..], &found[done..], shapes, &mut context));
                self.fetch(pool);
                if let Some(record) = records.get(done).filter(|_| found[done] == NO_SHAPE).map(R::stored) {
                    found[done] = (shapes.len() + record.kind - self.family.first_kind()) as u16;
                    self.number(context, found[done].into());
                    self.open_record(&record, pool);
                    (context, done) = (self.family.context(record.kind, lane::NEXT_SHAPE), done + 1);
                    self.place = self.place.after(record.advance);
                }
            }
            if CODE {
                self.buffers.starts.extend_from_slice(&found[..records.len()]);
            }
        }
    }

    /// Codes records until one has no shape or the batch is full, and returns how many.
    #[inline(always)]
    fn shaped<const CODE: bool, R: Record>(
        &mut self,
        records: &[R],
        found: &[u16],
        shapes: &Shapes,
        context: &mut usize,
    ) -> usize {
        let (batch, mut place, mut next) = (&mut self.buffers.batch, self.place, *context);
        let (numbers, mut done) = (&mut self.buffers.shape_numbers, 0);
        for ((record, &shape), number) in records.iter().map(R::stored).zip(found).zip(&mut *numbers) {
            let Some(open) = shapes.open_words(shape).filter(|_| !batch.is_full()) else { break };
            *number = Number::new(next, shape.into());
            batch.push_open_words::<CODE>(open, record.start, place);
            next = shapes.companions[usize::from(shape)][usage::NEXT_SHAPE].into();
            (place, done) = (place.after(record.advance), done + 1);
        }
        self.buffers.numbers.extend_from_slice(&numbers[..done]);
        (self.place, *context) = (place, next);
        done
    }

    /// Codes a record without a shape.
    #[inline(never)]
    pub(super) fn open_record(&mut self, record: &Stored, pool: Pool<'_>) {
        let &Stored { kind, extra, start, len, ty, .. } = record;
        let (family, words) = (self.family, &pool.words[start as usize..][..len as usize]);
        let record_len = words.len() - if family.is_instruction(kind) { extra as usize } else { 0 };
        let layout = Layout::of(family, kind, extra, &words[..record_len]);
        for (lane, count) in family.layout_lanes(kind).into_iter().zip([layout.extra, layout.fields, layout.tail]) {
            if let Some(lane) = lane {
                self.number(family.context(kind, lane), count);
            }
        }
        layout.for_each_word(
            family,
            #[inline(always)]
            |at, context| self.word(context, pool.renumbering.of(*words.get(at).unwrap_or(&ty))),
        );
    }
}
