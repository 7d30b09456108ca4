//! Turning the records of a page into values, and the three uses of those: counting, sampling and writing.

use super::codes::{Codes, Observation};
use super::shapes::{Candidate, Census, Shapes};
use super::steps::{Escaped, Step};
use crate::bitstream::{BitWriter, golomb_len};
use crate::format::family::{Family, Layout, MAX_SHAPE_WORDS, lane};
use crate::format::prediction::{NUMBER_ORDER, Registers};
use crate::ir::word::Word;

/// Where the values of a page go.
pub(super) trait Sink {
    /// A sink that takes no values is given each record that could have a shape.
    const TAKES_VALUES: bool = true;

    fn candidate(&mut self, _shapes: &Shapes, _record: &Candidate) {}

    /// A count at the start of a page.
    fn golomb(&mut self, _value: u32, _order: u32) {}

    fn number(&mut self, _context: usize, _number: u32) {}

    fn word(&mut self, _context: usize, _word: Word, _registers: &Registers) {}
}

impl Sink for Census {
    const TAKES_VALUES: bool = false;

    fn candidate(&mut self, shapes: &Shapes, record: &Candidate) {
        shapes.count(record, self);
    }
}

pub(super) struct Sampler {
    pub(super) family: &'static Family,
    pub(super) is_whole_block: bool,
    pub(super) samples: Vec<Vec<Observation>>,
}

impl Sampler {
    #[inline(always)]
    fn observe(&mut self, context: usize, value: u32, step: Step, escaped_bits: u32) {
        let (symbol, is_exact) = (step.symbol() as u16, step.is_exact());
        self.samples[context].push(Observation { value, symbol, is_exact, escaped_bits: escaped_bits as u8 });
    }
}

impl Sink for Sampler {
    fn number(&mut self, context: usize, number: u32) {
        self.observe(context, number, Step::of_number(number), golomb_len(number, NUMBER_ORDER));
    }

    fn word(&mut self, context: usize, word: Word, registers: &Registers) {
        let escaped =
            self.is_whole_block.then(|| Escaped::new(word, context, self.family.sorts[context], registers).len());
        self.observe(context, word.0, Step::to(word, context, registers), escaped.unwrap_or(0));
    }
}

pub(super) struct Writer<'c> {
    pub(super) family: &'static Family,
    pub(super) codes: &'c Codes,
    pub(super) out: BitWriter,
}

impl Writer<'_> {
    #[cold]
    #[inline(never)]
    fn escape(&mut self, context: usize, word: Word, registers: &Registers) {
        Escaped::new(word, context, self.family.sorts[context], registers).write(&mut self.out);
    }
}

impl Sink for Writer<'_> {
    fn golomb(&mut self, value: u32, order: u32) {
        self.out.write_golomb(value, order);
    }

    #[inline]
    fn number(&mut self, context: usize, number: u32) {
        if !self.codes.write(&mut self.out, context, number, Step::of_number(number)) {
            self.out.write_golomb(number, NUMBER_ORDER);
        }
    }

    #[inline(always)]
    fn word(&mut self, context: usize, word: Word, registers: &Registers) {
        if !self.codes.write(&mut self.out, context, word.0, Step::to(word, context, registers)) {
            self.escape(context, word, registers);
        }
    }
}

/// The encoder's side of `PageState`.
pub(super) struct PageCoder<'a, S> {
    pub(super) family: &'static Family,
    pub(super) sink: &'a mut S,
    pub(super) registers: Registers,
    /// The kind of the previous record.
    pub(super) previous: usize,
    shapes: &'a Shapes,
    candidate: Candidate,
}

impl<'a, S: Sink> PageCoder<'a, S> {
    pub(super) fn new(family: &'static Family, shapes: &'a Shapes, sink: &'a mut S) -> Self {
        Self { family, sink, registers: Registers::new(), previous: 0, shapes, candidate: Candidate::new() }
    }

    #[inline]
    pub(super) fn word(&mut self, context: usize, word: Word) {
        self.sink.word(context, word, &self.registers);
        self.registers.remember(context, word);
    }

    /// The layout of a record whose first `record_len` words are its fields and tail.
    #[inline]
    pub(super) fn layout(&self, kind: usize, extra: u32, record: &[Word]) -> Layout {
        let schema = self.family.schemas[kind];
        let Some(tail) = &schema.tail else { return Layout { kind, extra, fields: record.len() as u32, tail: 0 } };
        let (fields, rest) = record.split_at(schema.fields.len());
        let fields = fields.iter().rposition(|word| !word.is_null()).map_or(0, |last| last as u32 + 1);
        Layout { kind, extra, fields, tail: rest.len() as u32 / tail.sorts.len() as u32 }
    }

    #[inline]
    pub(super) fn record(&mut self, layout: Layout, words: &[Word]) {
        let context = self.family.context(std::mem::replace(&mut self.previous, layout.kind), lane::NEXT_SHAPE);
        if words.len() <= MAX_SHAPE_WORDS {
            self.candidate.fill(self.family, layout, words);
            if !S::TAKES_VALUES {
                return self.sink.candidate(self.shapes, &self.candidate);
            }
            if let Some(mut shape) = self.shapes.find(&self.candidate) {
                self.sink.number(context, shape.number);
                while shape.slots != 0 {
                    let slot = shape.slots.trailing_zeros() as usize % 32;
                    self.word(self.candidate.contexts[slot].into(), self.candidate.words[slot]);
                    shape.slots &= shape.slots - 1;
                }
                return;
            }
        }
        self.sink.number(context, (self.shapes.len() + layout.kind - self.family.first_kind()) as u32);
        self.open_record(layout, words);
    }

    #[inline(never)]
    pub(super) fn open_record(&mut self, layout: Layout, words: &[Word]) {
        if !S::TAKES_VALUES {
            return;
        }
        let (family, schema) = (self.family, self.family.schemas[layout.kind]);
        for (is_stored, lane, count) in [
            (family.has_extra(layout.kind), lane::EXTRA, layout.extra),
            (!schema.fields.is_empty(), lane::FIELD_COUNT, layout.fields),
            (schema.tail.is_some(), lane::TAIL_COUNT, layout.tail),
        ] {
            if is_stored {
                self.sink.number(family.context(layout.kind, lane), count);
            }
        }
        layout.for_each_word(family, |position, context| self.word(context, words[position]));
    }
}
