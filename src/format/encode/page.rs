//! Turning the records of a page into numbers and words.

use super::codes::Codes;
use super::fields::Fields;
use super::fitting::Sample;
use super::search::{CHUNK, Search};
use super::shapes::{Census, NO_SHAPE, Shapes};
use super::steps::{Batch, Number};
use super::stored::{Pool, Record, Stored};
use crate::bitstream::BitWriter;
use crate::format::container::write_varint;
use crate::format::family::{Family, Layout, lane};
use crate::format::prediction::{PAGE_COUNT_ORDER, Registers};
use crate::format::slot::Place;
use crate::format::wide_cpu::on_best_cpu;
use crate::ir::word::Word;

/// What becomes of a page's records.
pub(super) enum Purpose<'a> {
    Counting(&'a mut Census),
    Sampling(&'a Shapes, &'a mut Sample),
    Writing(&'a Shapes, &'a Codes),
}

/// The encoder's side of `PageState` and `RecordReader`.
pub(super) struct PageCoder<'a> {
    pub(super) family: &'static Family,
    pub(super) numbers: Vec<Number>,
    purpose: Purpose<'a>,
    registers: Registers,
    place: Place,
    batch: Box<Batch>,
    fields: Box<Fields>,
    search: Box<Search<'a>>,
    shape_numbers: [Number; CHUNK],
    number_bits: BitWriter,
    word_bits: BitWriter,
}

impl<'a> PageCoder<'a> {
    pub(super) fn new(family: &'static Family, purpose: Purpose<'a>) -> Self {
        let (registers, place, batch) = (Registers::new(), Place::default(), Box::new(Batch::new()));
        let (fields, number_bits, word_bits) = (Box::new(Fields::new()), BitWriter::new(), BitWriter::new());
        Self {
            family,
            numbers: Vec::new(),
            purpose,
            registers,
            place,
            batch,
            fields,
            search: Box::new(Search::new()),
            shape_numbers: [Number::default(); CHUNK],
            number_bits,
            word_bits,
        }
    }

    /// Ends a page that starts with `count`. Its bytes are empty unless the purpose is writing.
    pub(super) fn finish_page(&mut self, count: u32) -> Vec<u8> {
        self.flush_words();
        let mut bytes: Vec<u8> = Vec::new();
        match &mut self.purpose {
            Purpose::Counting(_) => {}
            Purpose::Sampling(_, sample) => sample.add_numbers(&self.numbers),
            Purpose::Writing(_, codes) => {
                self.number_bits.write_golomb(count, PAGE_COUNT_ORDER);
                codes.write_numbers(&self.numbers, &mut self.fields, &mut self.number_bits);
                let (numbers, words) = (self.number_bits.take_bytes(), self.word_bits.take_bytes());
                bytes.reserve_exact(numbers.len() + words.len() + 8);
                write_varint(&mut bytes, numbers.len() as u64);
                bytes.extend_from_slice(numbers);
                bytes.extend_from_slice(words);
            }
        }
        self.numbers.clear();
        self.registers = Registers::new();
        bytes
    }

    #[inline(never)]
    fn flush_words(&mut self) {
        let (batch, registers) = (&mut *self.batch, &mut self.registers);
        if batch.steps().len() == 0 {
            return;
        }
        on_best_cpu!(batch.choose_steps(registers));
        match &mut self.purpose {
            Purpose::Counting(_) => {}
            Purpose::Sampling(_, sample) => sample.add_words(batch),
            Purpose::Writing(_, codes) => codes.write_words(batch, &mut self.fields, &mut self.word_bits),
        }
        batch.clear();
    }

    #[inline(never)]
    fn fetch(&mut self, pool: Pool<'_>) {
        on_best_cpu!(self.batch.fetch(pool.words, pool.renumbering));
        if self.batch.is_full() {
            self.flush_words();
        }
    }

    pub(super) fn enter_function(&mut self) {
        self.flush_words();
        self.registers.enter_function();
        self.place = Place::FUNCTION_START;
    }

    pub(super) fn is_counting(&self) -> bool {
        matches!(self.purpose, Purpose::Counting(_))
    }

    #[inline]
    pub(super) fn number(&mut self, context: usize, number: u32) {
        self.numbers.push(Number::new(context, number));
    }

    /// A word of the file.
    #[inline(always)]
    pub(super) fn word(&mut self, context: usize, word: Word) {
        self.batch.push(context, word, self.place);
        if self.batch.is_full() {
            self.flush_words();
        }
    }

    /// Codes a sequence of records, which are instructions if `CODE` is set.
    #[inline(never)]
    pub(super) fn records<const CODE: bool, R: Record>(&mut self, records: &[R], pool: Pool<'_>) {
        let shapes = match &mut self.purpose {
            Purpose::Sampling(shapes, _) | Purpose::Writing(shapes, _) => *shapes,
            Purpose::Counting(census) => {
                return on_best_cpu!(for record in records {
                    if let Some(candidate) = record.stored().as_candidate(pool.words, &mut self.search.spare) {
                        census.count(&candidate);
                    }
                });
            }
        };
        let mut context = lane::NEXT_SHAPE;
        for records in records.chunks(CHUNK) {
            on_best_cpu!(self.search.run(shapes, records, pool.words));
            let (found, mut done) = (self.search.found, 0);
            while done < records.len() {
                done += on_best_cpu!(self.shaped::<CODE, R>(&records[done..], &found[done..], shapes, &mut context));
                self.fetch(pool);
                if let Some(record) = records.get(done).filter(|_| found[done] == NO_SHAPE).map(R::stored) {
                    self.number(context, (shapes.len() + record.kind - self.family.first_kind()) as u32);
                    self.open_record(&record, pool);
                    (context, done) = (self.family.context(record.kind, lane::NEXT_SHAPE), done + 1);
                    self.place = self.place.after(record.advance);
                }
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
        let (family, batch, mut place, mut next) = (self.family, &mut *self.batch, self.place, *context);
        let (numbers, mut done) = (&mut self.shape_numbers, 0);
        for ((record, &shape), number) in records.iter().map(R::stored).zip(found).zip(&mut *numbers) {
            let Some(open) = shapes.open_words(shape).filter(|_| !batch.is_full()) else { break };
            *number = Number::new(next, shape.into());
            batch.push_open_words::<CODE>(open, record.start, place);
            (next, place, done) =
                (family.context(record.kind, lane::NEXT_SHAPE), place.after(record.advance), done + 1);
        }
        self.numbers.extend_from_slice(&numbers[..done]);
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
