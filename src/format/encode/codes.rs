//! The prefix codes of a block, and writing values in them.

use super::fields::{Entry, Field, Fields, joined};
use super::fitting::{Fitted, literal_hash, literal_mask, write_code};
use super::steps::{Batch, Number, ROOM, Step};
use crate::bitstream::{BitWriter, CodeSpace, golomb_halves};
use crate::format::family::Family;
use crate::format::prediction::{BASE_ORDER, BUCKET_RANGES, BUCKETS, NUMBER_ORDER, STEP_ORDER, Symbol, base, zigzag};
use crate::format::wide_cpu::on_best_cpu;

/// Larger numbers are looked up as steps.
const MAX_DIRECT: u32 = 2048;

/// Where a context's symbols are in the tables. The default has none.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct ContextCode {
    rows: u32,
    literals: u32,
    literal_mask: u32,
    direct: u32,
    direct_len: u32,
    escape: u32,
}

pub(super) struct Codes {
    contexts: Vec<ContextCode>,
    /// For each code and base, where its buckets start in `steps`.
    rows: Vec<u32>,
    steps: Vec<Entry>,
    /// A table for each code, in which no two literals collide. Each is above its entry.
    literals: Vec<u64>,
    /// For each code of numbers, the entries of the small ones.
    direct: Vec<Entry>,
}

impl Codes {
    /// Escapes every value.
    pub(super) fn none(contexts: usize) -> Self {
        Self {
            contexts: vec![ContextCode::default(); contexts],
            rows: vec![0; base::COUNT as usize],
            steps: vec![Entry::ABSENT; BUCKETS as usize],
            literals: vec![Entry::ABSENT.0.into()],
            direct: Vec::new(),
        }
    }

    /// Writes the codes as the second part of a codebook.
    pub(super) fn new(family: &Family, fitted: &[Fitted], out: &mut BitWriter) -> Self {
        let mut codes = Self::none(family.sorts.len());
        out.write_golomb(fitted.len() as u32, 0);
        let (mut last_kind, mut next_lane) = (0, 0);
        for code in fitted {
            let (kind, lane) = family.kind_and_lane(code.context);
            out.write_golomb((kind - last_kind) as u32, 0);
            out.write_golomb((lane - if kind == last_kind { next_lane } else { 0 }) as u32, 1);
            (last_kind, next_lane) = (kind, lane + 1);
            write_code(out, &code.symbols);
            codes.add(code);
        }
        codes
    }

    fn add(&mut self, fitted: &Fitted) {
        let values = fitted.symbols.iter().filter_map(|symbol| match symbol.1 {
            Symbol::Literal(value) => Some(value),
            _ => None,
        });
        let mut code = ContextCode {
            rows: self.rows.len() as u32,
            literals: self.literals.len() as u32,
            literal_mask: literal_mask(values),
            direct: self.direct.len() as u32,
            direct_len: fitted.highest_number.map_or(0, |highest| highest.min(MAX_DIRECT) + 1),
            escape: 0,
        };
        self.rows.resize((code.rows + base::COUNT) as usize, 0);
        self.literals.resize((code.literals + code.literal_mask + 1) as usize, Entry::ABSENT.0.into());
        self.direct.resize((code.direct + code.direct_len) as usize, Entry::ABSENT);
        let (direct, mut space) =
            (&mut self.direct[code.direct as usize..][..code.direct_len as usize], CodeSpace::default());
        for &(length, symbol) in &fitted.symbols {
            let bits = space.take(length.into()).expect("the lengths are a prefix code's");
            let (least, extra_bits) = match symbol {
                Symbol::Escape => {
                    code.escape = Entry::new(bits, length, 0).0;
                    continue;
                }
                Symbol::Literal(value) => {
                    self.literals[(code.literals + (literal_hash(value) & code.literal_mask)) as usize] =
                        u64::from(value) << 32 | u64::from(Entry::new(bits, length, 0).0);
                    (value, 0)
                }
                Symbol::Step { base, bucket } => {
                    let (row, range) = (&mut self.rows[(code.rows + base) as usize], BUCKET_RANGES[bucket as usize]);
                    if *row == 0 {
                        *row = self.steps.len() as u32;
                        self.steps.extend([Entry::ABSENT; BUCKETS as usize]);
                    }
                    self.steps[(*row + bucket) as usize] = Entry::new(bits, length, range.1);
                    range
                }
            };
            let entry = Entry::new(bits, length, extra_bits);
            let covered = direct.get_mut(least as usize..).unwrap_or_default().iter_mut().take(1 << extra_bits);
            covered.for_each(|best| *best = entry.min(*best));
        }
        self.contexts[fitted.context] = code;
    }

    #[inline(always)]
    fn tables(&self) -> Tables<'_> {
        Tables { contexts: &self.contexts, rows: &self.rows, steps: &self.steps, literals: &self.literals }
    }

    /// The escape, `head`, and a Golomb code.
    #[inline(always)]
    fn escaped(&self, context: usize, head: Field, value: u32, order: u32) -> [Field; 2] {
        let [zeros, rest] = golomb_halves(value, order);
        [joined(joined(Entry(self.contexts[context].escape).field(0), head), zeros), rest]
    }

    #[inline(never)]
    pub(super) fn write_words(&self, batch: &Batch, fields: &mut Fields, out: &mut BitWriter) {
        on_best_cpu!({
            let tables = self.tables();
            for (at, step) in batch.steps().enumerate() {
                (fields.entries[at], fields.distances[at]) = (tables.entry(step), step.distance);
            }
        });
        on_best_cpu!(fields.write(
            batch.steps().len(),
            out,
            #[inline(always)]
            |at| {
                let step = batch.step(at);
                let [zeros, rest] = golomb_halves(step.base, BASE_ORDER);
                self.escaped(step.context, joined(zeros, rest), zigzag(step.distance), STEP_ORDER)
            }
        ));
    }

    #[inline(never)]
    pub(super) fn write_numbers(&self, numbers: &[Number], fields: &mut Fields, out: &mut BitWriter) {
        on_best_cpu!(for numbers in numbers.chunks(ROOM) {
            let (contexts, direct) = (&self.contexts[..], &self.direct[..]);
            for (at, number) in numbers.iter().enumerate().take(ROOM) {
                let code = &contexts[number.context as usize];
                fields.entries[at] = match number.value {
                    small if small < code.direct_len => direct[(code.direct + small) as usize],
                    _ => self.tables().entry(number.step()),
                };
                fields.distances[at] = number.value;
            }
            fields.write(
                numbers.len(),
                out,
                #[inline(always)]
                |at| self.escaped(numbers[at].context as usize, (0, 0), numbers[at].value, NUMBER_ORDER),
            );
        });
    }
}

/// What a hot loop keeps in machine registers.
#[derive(Clone, Copy)]
struct Tables<'a> {
    contexts: &'a [ContextCode],
    rows: &'a [u32],
    steps: &'a [Entry],
    literals: &'a [u64],
}

impl Tables<'_> {
    /// The shorter of a step's symbol and its value's literal.
    #[inline(always)]
    fn entry(self, step: Step) -> Entry {
        let code = &self.contexts[step.context];
        let stepped = self.steps[(self.rows[(code.rows + step.base) as usize] + step.bucket) as usize];
        let literal = self.literals[(code.literals + (step.literal_hash & code.literal_mask)) as usize];
        Entry(u64::from(stepped.0).min(literal ^ u64::from(step.value) << 32) as u32)
    }
}
