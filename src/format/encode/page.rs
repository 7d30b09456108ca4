//! Turning the records of a page into tokens, a run at a time.

use super::order::Order;
use super::patterns::Candidate;
use super::shapes::{Census, Shapes};
use super::steps::Token;
use crate::format::family::{Family, Layout, MAX_SHAPE_WORDS, lane};
use crate::format::prediction::Registers;
use crate::format::slot::{Place, RUN, Run};
use crate::format::wide_cpu::on_best_cpu;
use crate::ir::word::{Tag, Word};

/// The words of some records, and how they become the file's.
#[derive(Clone, Copy)]
pub(super) struct Pool<'a> {
    pub(super) words: &'a [Word],
    pub(super) order: &'a Order,
    /// The word of each instruction of the function being coded. Never empty.
    pub(super) instructions: &'a [Word],
}

impl Pool<'_> {
    #[inline(always)]
    fn renumber(&self, word: Word) -> Word {
        let is_instruction = word.is(Tag::Instruction);
        let local = self.instructions[std::hint::select_unpredictable(is_instruction, word.index(), 0)];
        std::hint::select_unpredictable(is_instruction, local, self.order.renumber(word))
    }
}

/// A record of the module.
#[derive(Clone, Copy)]
pub(super) struct Stored {
    pub(super) kind: u16,
    /// The number of its shape, once that is looked for.
    pub(super) shape: u16,
    pub(super) extra: u32,
    pub(super) start: u32,
    /// With an instruction's attachments and name.
    pub(super) len: u32,
    /// Null but for an instruction.
    pub(super) ty: Word,
    pub(super) place: Place,
}

impl Stored {
    const NO_SHAPE: u16 = u16::MAX;

    #[inline(always)]
    pub(super) fn new(kind: usize, extra: u32, start: u32, len: u32) -> Self {
        Self { kind: kind as u16, shape: Self::NO_SHAPE, extra, start, len, ty: Word::NULL, place: Place::default() }
    }

    /// Calls `visit` if the record is small enough to have a shape.
    #[inline(always)]
    fn as_candidate<R>(&self, pool: &[Word], visit: impl FnOnce(&Candidate<'_>) -> R) -> Option<R> {
        let (rest, len) = (&pool[self.start as usize..], self.len as usize);
        let padded: [Word; MAX_SHAPE_WORDS];
        let words = match rest.first_chunk() {
            _ if !Candidate::fits(self.extra, len) => return None,
            Some(words) => words,
            None => {
                padded = std::array::from_fn(|at| rest.get(at).copied().unwrap_or_default());
                &padded
            }
        };
        Some(visit(&Candidate::new(self.kind.into(), self.extra, len, self.ty, words)))
    }
}

/// What becomes of a page's records.
pub(super) enum Purpose<'a> {
    Counting(&'a mut Census),
    Coding(&'a Shapes),
}

/// The encoder's side of `PageState` and `RecordReader`.
pub(super) struct PageCoder<'a> {
    pub(super) family: &'static Family,
    pub(super) registers: Registers,
    pub(super) tokens: Vec<Token>,
    purpose: Purpose<'a>,
    run: Box<Run>,
}

impl<'a> PageCoder<'a> {
    pub(super) fn new(family: &'static Family, purpose: Purpose<'a>) -> Self {
        Self { family, registers: Registers::new(), tokens: Vec::new(), purpose, run: Box::new(Run::new()) }
    }

    pub(super) fn enter_page(&mut self) {
        self.registers = Registers::new();
        self.tokens.clear();
    }

    pub(super) fn is_coding(&self) -> bool {
        matches!(self.purpose, Purpose::Coding(_))
    }

    #[inline]
    pub(super) fn number(&mut self, context: usize, number: u32) {
        self.tokens.push(Token::number(context, number));
    }

    /// A word of the file.
    #[inline(never)]
    pub(super) fn word(&mut self, context: usize, word: Word) {
        self.tokens.push(Token::word(context, word, &mut self.registers));
    }

    /// Codes a sequence of records.
    #[inline(never)]
    pub(super) fn records(&mut self, mut records: &mut [Stored], pool: Pool<'_>) {
        let shapes = match &mut self.purpose {
            Purpose::Coding(shapes) => *shapes,
            Purpose::Counting(census) => {
                for record in records {
                    record.as_candidate(pool.words, |candidate| census.count(candidate));
                }
                return;
            }
        };
        on_best_cpu!({
            for record in &mut *records {
                let found = record.as_candidate(
                    pool.words,
                    #[inline(always)]
                    |candidate| shapes.find(candidate),
                );
                record.shape = found.flatten().unwrap_or(Stored::NO_SHAPE);
            }
        });
        let (family, mut context) = (self.family, lane::NEXT_SHAPE);
        while !records.is_empty() {
            let shaped = records.iter().take(RUN).take_while(|record| record.shape != Stored::NO_SHAPE).count();
            let len = records.len().min(RUN).min(shaped + 1);
            let run;
            (run, records) = records.split_at_mut(len);
            self.tokens.extend(run.iter().map(|record| {
                let open = (shapes.len() + usize::from(record.kind) - family.first_kind()) as u32;
                let number = if record.shape == Stored::NO_SHAPE { open } else { record.shape.into() };
                Token::number(
                    std::mem::replace(&mut context, family.context(record.kind.into(), lane::NEXT_SHAPE)),
                    number,
                )
            }));
            self.slots(&run[..shaped], shapes, pool);
            if let Some(open) = run.get(shaped) {
                self.registers.move_to(open.place);
                self.open_record(open, pool);
            }
        }
    }

    #[inline(never)]
    fn slots(&mut self, run: &[Stored], shapes: &Shapes, pool: Pool<'_>) {
        let Self { registers, tokens, run: slots, .. } = self;
        on_best_cpu!({
            let mut len = 0;
            for (at, record) in run.iter().enumerate() {
                len = slots.add::<false>(len, at, shapes.slots_of(record.shape));
            }
            let (first, slots) = (tokens.len(), slots.first(len));
            // The words are fetched first, so that their cache misses overlap rather than each holding up a step.
            tokens.resize(first + len, Token::default());
            for (token, slot) in tokens[first..].iter_mut().zip(slots) {
                token.value = pool.renumber(pool.words[run[slot.record()].start as usize + slot.position()]).0;
            }
            for (token, slot) in tokens[first..].iter_mut().zip(slots) {
                registers.move_to(run[slot.record()].place);
                *token = Token::word(slot.context(), Word(token.value), registers);
            }
        });
    }

    /// Codes a record without a shape.
    #[inline(never)]
    pub(super) fn open_record(&mut self, record: &Stored, pool: Pool<'_>) {
        let (family, kind) = (self.family, usize::from(record.kind));
        let words = &pool.words[record.start as usize..][..record.len as usize];
        let record_len = words.len() - if family.is_instruction(kind) { record.extra as usize } else { 0 };
        let layout = Layout::of(family, kind, record.extra, &words[..record_len]);
        for (lane, count) in family.layout_lanes(kind).into_iter().zip([layout.extra, layout.fields, layout.tail]) {
            if let Some(lane) = lane {
                self.number(family.context(kind, lane), count);
            }
        }
        layout.for_each_word(family, |at, context| {
            self.word(context, pool.renumber(*words.get(at).unwrap_or(&record.ty)))
        });
    }
}
