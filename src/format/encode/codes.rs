//! Fitting a prefix code to each context of a block, from a sample of its values.
//!
//! All arithmetic is on integers, so that every machine writes the same bytes.

use foldhash::HashMap;

use super::steps::Step;
use crate::bitstream::{BitWriter, CodeSpace, code_lengths};
use crate::format::family::Family;
use crate::format::prediction::{BUCKET_RANGES, BUCKETS, MAX_CODE_LENGTH, Symbol, base};
use crate::ir::word::Word;

const MAX_LITERALS: usize = 256;
const MAX_STEPS: usize = 256;
/// Costs are in sixteenths of a bit.
const BIT: u64 = 16;
/// What a literal must save in the whole block, since it takes room in the codebook and a lazy reader's time.
const LITERAL_COST: u64 = 48 * BIT;

/// One value that the sample had in a context.
#[derive(Clone, Copy)]
pub(super) struct Observation {
    pub(super) value: u32,
    pub(super) symbol: u16,
    pub(super) is_exact: bool,
    /// Known only where the sample is the whole block.
    pub(super) escaped_bits: u8,
}

/// A code and its length, which is zero for none.
#[derive(Clone, Copy, Default)]
pub(super) struct Bits {
    pub(super) code: u16,
    pub(super) length: u8,
}

#[derive(Clone, Copy)]
pub(super) struct ContextCode {
    /// For each base, its row of `Codes::steps`. The first row is empty.
    rows: [u16; base::COUNT as usize],
    pub(super) escape: Bits,
    has_literals: bool,
}

const NO_CODE: ContextCode =
    ContextCode { rows: [0; base::COUNT as usize], escape: Bits { code: 0, length: 0 }, has_literals: false };

pub(super) struct Codes {
    /// For each context, its position in `codes`. The first of those is no code.
    positions: Vec<u16>,
    codes: Vec<ContextCode>,
    steps: Vec<[Bits; BUCKETS as usize]>,
    literals: HashMap<u64, Bits>,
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
    u64::from(whole) * BIT + (u64::from(value) * BIT >> whole) - BIT
}

fn extra_bits(symbol: u16) -> u64 {
    BUCKET_RANGES[usize::from(symbol) % BUCKETS as usize].1.into()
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

struct Fitter {
    /// How many values of the block each one of the sample stands for.
    stride: u64,
    steps: Vec<Tally>,
    values: HashMap<u32, Tally>,
}

impl Fitter {
    /// The symbols worth having with their counts, and the bits that follow their codes in all.
    fn symbols(&mut self, sample: &[Observation]) -> (Vec<(u32, Symbol)>, u64) {
        let total = log2(sample.len() as u32);
        let mut used: Vec<u16> = Vec::new();
        for seen in sample {
            let tally = &mut self.steps[usize::from(seen.symbol)];
            if tally.count == 0 {
                used.push(seen.symbol);
            }
            tally.add(seen.escaped_bits.into());
        }
        self.values.clear();
        for seen in sample.iter().filter(|seen| !seen.is_exact) {
            let cost = total - log2(self.steps[usize::from(seen.symbol)].count) + extra_bits(seen.symbol) * BIT;
            self.values.entry(seen.value).or_default().add(cost);
        }
        let gain =
            |tally: &Tally| tally.cost.saturating_sub(u64::from(tally.count) * (total - log2(tally.count) + BIT / 4));
        let mut literals: Vec<(u64, u32, u32)> = (self.values.iter())
            .filter(|(_, tally)| tally.count >= 3 && gain(tally) * self.stride > LITERAL_COST)
            .map(|(&value, tally)| (gain(tally), value, tally.count))
            .collect();
        literals.sort_unstable_by(|a, b| b.cmp(a));
        literals.truncate(MAX_LITERALS);
        if !literals.is_empty() {
            self.values.clear();
            self.values.extend(literals.iter().map(|literal| (literal.1, Tally::default())));
            for seen in sample.iter().filter(|seen| !seen.is_exact && self.values.contains_key(&seen.value)) {
                let tally = &mut self.steps[usize::from(seen.symbol)];
                (tally.count, tally.cost) = (tally.count - 1, tally.cost - u64::from(seen.escaped_bits));
            }
        }

        let mut symbols: Vec<(u32, Symbol)> =
            literals.iter().map(|&(_, value, count)| (count, Symbol::Literal(value))).collect();
        used.sort_unstable_by_key(|&symbol| (std::cmp::Reverse(self.steps[usize::from(symbol)].count), symbol));
        let (mut escapes, mut trailing_bits) = (u32::from(self.stride > 1), 0);
        for (rank, symbol) in used.into_iter().enumerate() {
            let tally = std::mem::take(&mut self.steps[usize::from(symbol)]);
            if tally.count >= 2 && rank < MAX_STEPS {
                symbols.push((
                    tally.count,
                    Symbol::Step { base: u32::from(symbol) / BUCKETS, bucket: u32::from(symbol) % BUCKETS },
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
    fn fit(&mut self, sample: &[Observation]) -> Option<Vec<(u8, Symbol)>> {
        let (mut symbols, trailing_bits) =
            (sample.len() >= 4).then(|| self.symbols(sample)).filter(|fit| fit.0.len() >= 2)?;
        symbols.sort_unstable();
        // A table is not much larger than its symbols need, so that it is quick to build and stays in cache.
        let limit = (symbols.len().next_power_of_two().ilog2() + 3).clamp(6, MAX_CODE_LENGTH - 1);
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
        let escaped: u64 = sample.iter().map(|seen| u64::from(seen.escaped_bits)).sum();
        (description.bit_len() + 8 + code_bits + trailing_bits < escaped).then_some(code)
    }
}

fn write_code(out: &mut BitWriter, mut symbols: &[(u8, Symbol)]) {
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

impl Codes {
    /// Fits the codes, and writes them as the second part of a codebook.
    pub(super) fn fit(family: &Family, samples: &[Vec<Observation>], stride: usize, out: &mut BitWriter) -> Self {
        let steps = vec![Tally::default(); (base::COUNT * BUCKETS) as usize];
        let mut fitter = Fitter { stride: stride as u64, steps, values: HashMap::default() };
        let fitted: Vec<(usize, Vec<(u8, Symbol)>)> =
            samples.iter().enumerate().filter_map(|(context, sample)| Some((context, fitter.fit(sample)?))).collect();
        let steps = vec![[Bits::default(); BUCKETS as usize]];
        let mut codes =
            Self { positions: vec![0; samples.len()], codes: vec![NO_CODE], steps, literals: HashMap::default() };
        out.write_golomb(fitted.len() as u32, 0);
        let (mut last_kind, mut next_lane) = (0, 0);
        for (context, symbols) in fitted {
            let (kind, lane) = family.kind_and_lane(context);
            out.write_golomb((kind - last_kind) as u32, 0);
            out.write_golomb((lane - if kind == last_kind { next_lane } else { 0 }) as u32, 1);
            (last_kind, next_lane) = (kind, lane + 1);
            write_code(out, &symbols);
            codes.add(context, &symbols);
        }
        codes
    }

    fn add(&mut self, context: usize, symbols: &[(u8, Symbol)]) {
        let (mut code, mut space) = (NO_CODE, CodeSpace::default());
        for &(length, symbol) in symbols {
            let bits = Bits { code: space.take(length.into()).expect("the lengths are a prefix code's"), length };
            match symbol {
                Symbol::Escape => code.escape = bits,
                Symbol::Literal(value) => {
                    code.has_literals = true;
                    self.literals.insert((context as u64) << 32 | u64::from(value), bits);
                }
                Symbol::Step { base, bucket } => {
                    let row = &mut code.rows[base as usize];
                    if *row == 0 {
                        *row = self.steps.len() as u16;
                        self.steps.push([Bits::default(); BUCKETS as usize]);
                    }
                    self.steps[usize::from(*row)][bucket as usize] = bits;
                }
            }
        }
        self.positions[context] = self.codes.len() as u16;
        self.codes.push(code);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.codes.len() == 1
    }

    /// Writes a value if its context has a symbol for it. Otherwise writes the escape, and returns false.
    #[inline(always)]
    pub(super) fn write(&self, out: &mut BitWriter, context: usize, value: u32, step: Step) -> bool {
        let code = &self.codes[usize::from(self.positions[context])];
        let bucket = (step.symbol() % BUCKETS) as usize;
        let (bits, (least, extra)) =
            (self.steps[usize::from(code.rows[step.base as usize])][bucket], BUCKET_RANGES[bucket]);
        let mut written = (
            u64::from(bits.code) | u64::from(step.distance.wrapping_sub(least)) << bits.length,
            u32::from(bits.length) + extra,
        );
        if (code.has_literals & !step.is_exact()) | (bits.length == 0) {
            match self.literals.get(&((context as u64) << 32 | u64::from(value))) {
                Some(literal) if bits.length == 0 || u32::from(literal.length) < written.1 => {
                    written = (literal.code.into(), literal.length.into());
                }
                None if bits.length == 0 => {
                    out.write(code.escape.code.into(), code.escape.length.into());
                    return false;
                }
                _ => {}
            }
        }
        out.write(written.0, written.1 % 64);
        true
    }
}
