//! Fitting a prefix code to one context, from a sample of its values.
//!
//! All arithmetic is on integers, so that every machine writes the same bytes.

use std::hint::select_unpredictable;

use super::steps::{Batch, Number, Step};
use crate::bitstream::{BitWriter, code_lengths, golomb_len};
use crate::format::prediction::{
    BASE_ORDER, BUCKET_RANGES, BUCKETS, INDEX_ORDER, MAX_CODE_LENGTH, NUMBER_ORDER, STEP_ORDER, Symbol, base,
    class_and_index, head, zigzag,
};

/// With fewer values than this, a code takes more room than it saves.
const MIN_VALUES: usize = 4;
const MAX_LITERALS: usize = 192;
const LITERAL_TABLE: usize = 1024;
const MIN_LITERAL_USES: u32 = 3;
const SYMBOLS: usize = (base::COUNT * BUCKETS).next_power_of_two() as usize;
const MAX_STEPS: usize = 256;
/// Costs are in sixteenths of a bit.
const BIT: u64 = 16;
/// What a literal must save in the whole block, since it takes room in the codebook and a lazy reader's time.
const LITERAL_COST: u64 = 128 * BIT;

/// Small numbers keep their value, so that those of a context never collide.
#[inline(always)]
pub(super) fn literal_hash(value: u32) -> u32 {
    value.wrapping_add((value >> 10).wrapping_mul(0x9e37_79b9) >> 16)
}

/// The smallest table in which the literals of a code do not collide. They were chosen so that there is one.
pub(super) fn literal_mask(values: impl Iterator<Item = u32> + Clone) -> u32 {
    let is_perfect = |&mask: &u32| {
        let mut taken = bitvec::bitarr![0; LITERAL_TABLE];
        values.clone().all(|value| !taken.replace((literal_hash(value) & mask) as usize, true))
    };
    (0..LITERAL_TABLE.ilog2()).map(|bits| (1 << bits) - 1).find(is_perfect).unwrap_or(LITERAL_TABLE as u32 - 1)
}

/// Straight between powers of two, which is near enough.
fn log2(value: u32) -> u64 {
    let whole = value.ilog2();
    u64::from(whole) * BIT + ((u64::from(value) * BIT) >> whole) - BIT
}

fn extra_bits(symbol: usize) -> u64 {
    BUCKET_RANGES[symbol % BUCKETS as usize].1.into()
}

/// A value of the sample.
#[derive(Clone, Copy, Default)]
struct Seen {
    value: u32,
    /// Its base and bucket.
    symbol: u16,
    /// Zero in a sample of part of a block, which is not weighed against having no code.
    escaped_len: u16,
}

impl Seen {
    /// Whether a register holds the very value, so that no literal would say it better.
    fn is_exact(&self) -> bool {
        u32::from(self.symbol) % BUCKETS == 0
    }

    fn literal_slot(&self) -> usize {
        literal_hash(self.value) as usize % LITERAL_TABLE
    }
}

/// The values of some pages.
pub(super) struct Sample {
    /// How many values of the block each one of the sample stands for.
    share: u64,
    values: Vec<(u16, Seen)>,
    /// By context.
    counts: Vec<u32>,
    highest_numbers: Vec<Option<u32>>,
}

/// The code of a context.
pub(super) struct Fitted {
    pub(super) context: usize,
    /// By length.
    pub(super) symbols: Vec<(u8, Symbol)>,
    /// Of those in the sample, if the context holds numbers.
    pub(super) highest_number: Option<u32>,
}

impl Sample {
    pub(super) fn new(contexts: usize, share: usize) -> Self {
        Self {
            share: share as u64,
            values: Vec::new(),
            counts: vec![0; contexts],
            highest_numbers: vec![None; contexts],
        }
    }

    #[inline(always)]
    fn add(&mut self, steps: impl Iterator<Item = Step>, escaped_len: impl Fn(Step) -> u32) {
        let (is_whole, counts) = (self.share == 1, &mut self.counts[..]);
        self.values.extend(steps.map(|step| {
            counts[step.context] += 1;
            let (symbol, escaped_len) =
                (step.base * BUCKETS + step.bucket, if is_whole { escaped_len(step) } else { 0 });
            (step.context as u16, Seen { value: step.value, symbol: symbol as u16, escaped_len: escaped_len as u16 })
        }));
    }

    pub(super) fn add_words(&mut self, batch: &Batch) {
        self.add(batch.steps(), |step| {
            golomb_len(step.base, BASE_ORDER) + golomb_len(zigzag(step.distance), STEP_ORDER)
        });
    }

    pub(super) fn add_numbers(&mut self, numbers: &[Number]) {
        for number in numbers {
            let highest = &mut self.highest_numbers[number.context as usize];
            *highest = Some(number.value.max(highest.unwrap_or(0)));
        }
        self.add(numbers.iter().map(|number| number.step()), |step| golomb_len(step.value, NUMBER_ORDER));
    }

    /// The codes worth having, by context.
    pub(super) fn fit(self) -> Vec<Fitted> {
        if self.counts.iter().all(|&count| (count as usize) < MIN_VALUES) {
            return Vec::new();
        }
        // A counting sort.
        let (mut ends, mut sorted) = (self.counts, vec![Seen::default(); self.values.len()]);
        ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for (context, seen) in self.values {
            let end = &mut ends[usize::from(context)];
            sorted[*end as usize] = seen;
            *end += 1;
        }
        let (mut fitter, mut start) = (Fitter::new(self.share), 0);
        let fitted =
            ends.into_iter().zip(self.highest_numbers).enumerate().filter_map(|(context, (end, highest_number))| {
                let sample = &sorted[std::mem::replace(&mut start, end as usize)..end as usize];
                Some(Fitted { context, symbols: fitter.fit(sample)?, highest_number })
            });
        fitted.collect()
    }
}

/// The value that leads among those of one slot of the table of literals, which holds only one.
#[derive(Clone, Copy, Default)]
struct Leader {
    value: u32,
    /// Its uses, less those of the slot's other values.
    votes: u32,
    /// What its uses cost as steps.
    cost: u64,
    uses: u32,
    is_literal: bool,
}

struct Fitter {
    share: u64,
    /// By symbol. Zero between fits, as the leaders are.
    step_counts: Box<[u32; SYMBOLS]>,
    leaders: Box<[Leader; LITERAL_TABLE]>,
}

impl Fitter {
    fn new(share: u64) -> Self {
        Self { share, step_counts: Box::new([0; SYMBOLS]), leaders: Box::new([Leader::default(); LITERAL_TABLE]) }
    }

    /// Counts the steps, and returns the symbols that occur.
    fn count_steps(&mut self, sample: &[Seen]) -> Vec<u16> {
        let (mut used, mut len) = (vec![0; sample.len().min(SYMBOLS) + 1], 0);
        for seen in sample {
            let count = &mut self.step_counts[usize::from(seen.symbol) % SYMBOLS];
            used[len] = seen.symbol;
            len += usize::from(*count == 0);
            *count += 1;
        }
        used.truncate(len);
        used
    }

    /// Finds the values that are cheaper as literals, and takes them out of the counts of steps.
    fn choose_literals(&mut self, sample: &[Seen]) -> Vec<(u32, Symbol)> {
        let (mut inexact, mut len) = (vec![Seen::default(); sample.len()], 0);
        for seen in sample {
            inexact[len] = *seen;
            len += usize::from(!seen.is_exact());
        }
        let (inexact, total) = (&inexact[..len], log2(sample.len() as u32));
        let (mut repeated, mut len) = (vec![0u16; inexact.len().min(LITERAL_TABLE) + 1], 0);
        for seen in inexact {
            let leader = &mut self.leaders[seen.literal_slot()];
            leader.value = select_unpredictable(leader.votes == 0, seen.value, leader.value);
            leader.votes = leader.votes + 2 * u32::from(leader.value == seen.value) - 1;
        }
        for seen in inexact {
            let (symbol, leader) = (usize::from(seen.symbol) % SYMBOLS, &mut self.leaders[seen.literal_slot()]);
            let (is_leader, cost) =
                (leader.value == seen.value, total - log2(self.step_counts[symbol]) + extra_bits(symbol) * BIT);
            leader.cost += cost * u64::from(is_leader);
            leader.uses += u32::from(is_leader);
            repeated[len] = seen.literal_slot() as u16;
            len += usize::from(is_leader & (leader.uses == MIN_LITERAL_USES));
        }
        let gain = |slot: &u16| {
            let Leader { cost, uses, .. } = self.leaders[usize::from(*slot)];
            (cost.saturating_sub(u64::from(uses) * (total - log2(uses) + BIT / 4)), *slot)
        };
        let mut chosen: Vec<(u64, u16)> =
            repeated[..len].iter().map(gain).filter(|gain| gain.0 * self.share > LITERAL_COST).collect();
        if chosen.len() > MAX_LITERALS {
            chosen.sort_unstable_by(|a, b| b.cmp(a));
            chosen.truncate(MAX_LITERALS);
        }
        let literal = |&(_, slot): &(u64, u16)| {
            let leader = &mut self.leaders[usize::from(slot)];
            leader.is_literal = true;
            (leader.uses, Symbol::Literal(leader.value))
        };
        let literals: Vec<(u32, Symbol)> = chosen.iter().map(literal).collect();
        for seen in inexact.iter().filter(|_| !literals.is_empty()) {
            let leader = &self.leaders[seen.literal_slot()];
            self.step_counts[usize::from(seen.symbol) % SYMBOLS] -=
                u32::from(leader.is_literal & (leader.value == seen.value));
        }
        literals
    }

    /// The symbols worth having with their counts, and for a whole block the bits that follow their codes in all.
    fn symbols(&mut self, sample: &[Seen]) -> (Vec<(u32, Symbol)>, u64) {
        let (mut used, is_whole) = (self.count_steps(sample), self.share == 1);
        let mut symbols = self.choose_literals(sample);
        if used.len() > MAX_STEPS {
            used.sort_unstable_by_key(|&symbol| (std::cmp::Reverse(self.step_counts[usize::from(symbol)]), symbol));
        }
        let mut escapes = u32::from(!is_whole);
        for (rank, &symbol) in used.iter().enumerate() {
            let (count, symbol) = (&mut self.step_counts[usize::from(symbol)], u32::from(symbol));
            if *count > u32::from(is_whole) && rank < MAX_STEPS {
                symbols.push((*count, Symbol::Step { base: symbol / BUCKETS, bucket: symbol % BUCKETS }));
            } else {
                escapes += std::mem::take(count);
            }
        }
        if escapes > 0 || symbols.len() == 1 {
            symbols.push((escapes, Symbol::Escape));
        }
        let trailing_bits = |seen: &Seen| match (&self.leaders[seen.literal_slot()], usize::from(seen.symbol)) {
            (leader, _) if leader.is_literal && leader.value == seen.value => 0,
            (_, symbol) if self.step_counts[symbol] > 0 => extra_bits(symbol),
            _ => seen.escaped_len.into(),
        };
        let trailing_bits = if is_whole { sample.iter().map(trailing_bits).sum() } else { 0 };
        used.iter().for_each(|&symbol| self.step_counts[usize::from(symbol)] = 0);
        if sample.len() < LITERAL_TABLE / 8 {
            sample.iter().for_each(|seen| self.leaders[seen.literal_slot()] = Leader::default());
        } else {
            self.leaders.fill(Leader::default());
        }
        (symbols, trailing_bits)
    }

    /// The symbols by length, unless escaping every value is as short.
    fn fit(&mut self, sample: &[Seen]) -> Option<Vec<(u8, Symbol)>> {
        let (symbols, trailing_bits) =
            (sample.len() >= MIN_VALUES).then(|| self.symbols(sample)).filter(|fit| fit.0.len() >= 2)?;
        // Each count above its symbol's position, since integers sort fastest.
        let mut ranks: Vec<u64> = symbols.iter().zip(0..).map(|(symbol, at)| u64::from(symbol.0) << 32 | at).collect();
        ranks.sort_unstable();
        let counts: Vec<u32> = ranks.iter().map(|rank| (rank >> 32) as u32).collect();
        // A table is not much larger than its symbols need, so that it is quick to build and stays in cache.
        let limit = (symbols.len().next_power_of_two().ilog2() + 2).clamp(6, MAX_CODE_LENGTH - 2);
        let lengths = code_lengths(&counts, limit);
        let code: Vec<(u8, Symbol)> =
            lengths.iter().zip(ranks).map(|(&length, rank)| (length, symbols[rank as u32 as usize].1)).rev().collect();
        if self.share > 1 {
            return Some(code);
        }
        let code_bits: u64 =
            counts.iter().zip(lengths).map(|(&count, length)| u64::from(count) * u64::from(length)).sum();
        let mut description = BitWriter::new();
        write_code(&mut description, &code);
        let escaped: u64 = sample.iter().map(|seen| u64::from(seen.escaped_len)).sum();
        (description.bit_len() + 8 + code_bits + trailing_bits < escaped).then_some(code)
    }
}

pub(super) fn write_code(out: &mut BitWriter, mut symbols: &[(u8, Symbol)]) {
    for length in 1..=symbols[symbols.len() - 1].0 {
        let of_length;
        (of_length, symbols) = symbols.split_at(symbols.partition_point(|symbol| symbol.0 == length));
        out.write_golomb(of_length.len() as u32, 0);
        for &(_, symbol) in of_length {
            let (head, index) = match symbol {
                Symbol::Step { base, bucket } => (base, bucket),
                Symbol::Literal(value) => {
                    let (class, index) = class_and_index(value);
                    (head::LITERAL + class, index)
                }
                Symbol::Escape => (head::ESCAPE, 0),
            };
            out.write(head.into(), head::BITS);
            out.write_golomb(index, INDEX_ORDER);
        }
    }
}
