//! Fitting a prefix code to one context, from a sample of its values.
//!
//! All arithmetic is on integers, so that every machine writes the same bytes.

use foldhash::HashMap;

use super::steps::Token;
use crate::bitstream::{BitWriter, code_lengths};
use crate::format::prediction::{BUCKET_RANGES, BUCKETS, MAX_CODE_LENGTH, Symbol};
use crate::ir::word::Word;

/// With fewer values than this, a code takes more room than it saves.
const MIN_VALUES: usize = 4;
const MAX_LITERALS: usize = 192;
const LITERAL_TABLE: usize = 1024;
const MAX_STEPS: usize = 256;
/// Costs are in sixteenths of a bit.
const BIT: u64 = 16;
/// What a literal must save in the whole block, since it takes room in the codebook and a lazy reader's time.
const LITERAL_COST: u64 = 96 * BIT;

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

pub(super) fn write_literal(out: &mut BitWriter, value: u32) {
    let top = value >> Word::INDEX_BITS;
    if top == 0 {
        out.write(0, 1)
    } else {
        out.write(u64::from(top) << 1 | 1, 6)
    }
    out.write_golomb(value % (1 << Word::INDEX_BITS), if top == 0 { 0 } else { 4 });
}

/// Straight between powers of two, which is near enough.
fn log2(value: u32) -> u64 {
    let whole = value.ilog2();
    u64::from(whole) * BIT + ((u64::from(value) * BIT) >> whole) - BIT
}

fn extra_bits(symbol: usize) -> u64 {
    BUCKET_RANGES[symbol % BUCKETS as usize].1.into()
}

#[derive(Clone, Copy, Default)]
struct Tally {
    count: u32,
    /// For a value, its cost as steps. For a step, its bits if escaped.
    cost: u64,
}

impl Tally {
    fn add(&mut self, cost: u64) {
        (self.count, self.cost) = (self.count + 1, self.cost + cost);
    }
}

pub(super) struct Fitter {
    /// How many values of the block each one of the sample stands for.
    stride: u64,
    steps: Vec<Tally>,
    values: HashMap<u32, Tally>,
}

impl Fitter {
    pub(super) fn new(stride: usize) -> Self {
        Self { stride: stride as u64, steps: Vec::new(), values: HashMap::default() }
    }

    /// The symbols worth having with their counts, and the bits that follow their codes in all.
    fn symbols(&mut self, sample: &[Token]) -> (Vec<(u32, Symbol)>, u64) {
        // Only a sample that is the whole block is weighed against having no code.
        let escaped_len = |seen: &Token| if self.stride == 1 { u64::from(seen.escaped_len()) } else { 0 };
        let total = log2(sample.len() as u32);
        let mut used: Vec<usize> = Vec::new();
        for seen in sample {
            if self.steps.len() <= seen.symbol() {
                self.steps.resize(seen.symbol() + 1, Tally::default());
            }
            let tally = &mut self.steps[seen.symbol()];
            if tally.count == 0 {
                used.push(seen.symbol());
            }
            tally.add(escaped_len(seen));
        }
        self.values.clear();
        for seen in sample.iter().filter(|seen| !seen.is_exact()) {
            let cost = total - log2(self.steps[seen.symbol()].count) + extra_bits(seen.symbol()) * BIT;
            self.values.entry(seen.value).or_default().add(cost);
        }
        let gain =
            |tally: &Tally| tally.cost.saturating_sub(u64::from(tally.count) * (total - log2(tally.count) + BIT / 4));
        let mut literals: Vec<(u64, u32, u32)> = (self.values.iter())
            .filter(|(_, tally)| tally.count >= 3 && gain(tally) * self.stride > LITERAL_COST)
            .map(|(&value, tally)| (gain(tally), value, tally.count))
            .collect();
        literals.sort_unstable_by(|a, b| b.cmp(a));
        let mut taken = bitvec::bitarr![0; LITERAL_TABLE];
        literals.retain(|literal| !taken.replace(literal_hash(literal.1) as usize % LITERAL_TABLE, true));
        literals.truncate(MAX_LITERALS);
        if !literals.is_empty() {
            self.values.clear();
            self.values.extend(literals.iter().map(|literal| (literal.1, Tally::default())));
            for seen in sample.iter().filter(|seen| !seen.is_exact() && self.values.contains_key(&seen.value)) {
                let tally = &mut self.steps[seen.symbol()];
                (tally.count, tally.cost) = (tally.count - 1, tally.cost - escaped_len(seen));
            }
        }

        let mut symbols: Vec<(u32, Symbol)> =
            literals.iter().map(|&(_, value, count)| (count, Symbol::Literal(value))).collect();
        used.sort_unstable_by_key(|&symbol| (std::cmp::Reverse(self.steps[symbol].count), symbol));
        let (mut escapes, mut trailing_bits) = (u32::from(self.stride > 1), 0);
        for (rank, symbol) in used.into_iter().enumerate() {
            let tally = std::mem::take(&mut self.steps[symbol]);
            if tally.count > u32::from(self.stride == 1) && rank < MAX_STEPS {
                symbols.push((
                    tally.count,
                    Symbol::Step { base: symbol as u32 / BUCKETS, bucket: symbol as u32 % BUCKETS },
                ));
                trailing_bits += u64::from(tally.count) * extra_bits(symbol);
            } else {
                escapes += tally.count;
                trailing_bits += tally.cost;
            }
        }
        if escapes > 0 || symbols.len() == 1 {
            symbols.push((escapes, Symbol::Escape));
        }
        (symbols, trailing_bits)
    }

    /// The symbols by length, unless escaping every value is as short.
    pub(super) fn fit(&mut self, sample: &[Token]) -> Option<Vec<(u8, Symbol)>> {
        let (mut symbols, trailing_bits) =
            (sample.len() >= MIN_VALUES).then(|| self.symbols(sample)).filter(|fit| fit.0.len() >= 2)?;
        symbols.sort_unstable();
        // A table is not much larger than its symbols need, so that it is quick to build and stays in cache.
        let limit = (symbols.len().next_power_of_two().ilog2() + 2).clamp(6, MAX_CODE_LENGTH - 2);
        let lengths = code_lengths(&symbols.iter().map(|symbol| symbol.0).collect::<Vec<u32>>(), limit);
        let code_bits: u64 =
            symbols.iter().zip(&lengths).map(|(symbol, &length)| u64::from(symbol.0) * u64::from(length)).sum();
        let code: Vec<(u8, Symbol)> =
            lengths.into_iter().zip(symbols).map(|(length, symbol)| (length, symbol.1)).rev().collect();
        if self.stride > 1 {
            return Some(code);
        }
        let mut description = BitWriter::new();
        write_code(&mut description, &code);
        let escaped: u64 = sample.iter().map(|seen| u64::from(seen.escaped_len())).sum();
        (description.bit_len() + 8 + code_bits + trailing_bits < escaped).then_some(code)
    }
}

pub(super) fn write_code(out: &mut BitWriter, mut symbols: &[(u8, Symbol)]) {
    for length in 1..=symbols[symbols.len() - 1].0 {
        let of_length;
        (of_length, symbols) = symbols.split_at(symbols.partition_point(|symbol| symbol.0 == length));
        out.write_golomb(of_length.len() as u32, 0);
        for &(_, symbol) in of_length {
            out.write(matches!(symbol, Symbol::Literal(_)).into(), 1);
            match symbol {
                Symbol::Literal(value) => write_literal(out, value),
                Symbol::Escape => out.write_golomb(0, 2),
                Symbol::Step { base, bucket } => {
                    out.write_golomb(base + 1, 2);
                    out.write_golomb(bucket, 3);
                }
            }
        }
    }
}
