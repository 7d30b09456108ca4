//! Fitting a prefix code to each context of a block, from a sample of its values.
//!
//! All arithmetic is on integers, so that every machine writes the same bytes.

use foldhash::HashMap;

use super::steps::Token;
use crate::bitstream::{BitWriter, CodeSpace, code_lengths};
use crate::format::family::Family;
use crate::format::prediction::{BUCKET_RANGES, BUCKETS, MAX_CODE_LENGTH, Symbol, base, bucket_of};
use crate::format::wide_cpu::on_best_cpu;
use crate::ir::word::Word;

const MAX_LITERALS: usize = 192;
const LITERAL_TABLE: usize = 1024;
const MAX_STEPS: usize = 256;
/// Costs are in sixteenths of a bit.
const BIT: u64 = 16;
/// What a literal must save in the whole block, since it takes room in the codebook and a lazy reader's time.
const LITERAL_COST: u64 = 96 * BIT;

/// A code and its length.
#[derive(Clone, Copy)]
struct Bits {
    code: u16,
    length: u8,
}

/// Longer than any symbol with its extra bits.
const ABSENT: Bits = Bits { code: 0, length: 64 };

#[derive(Clone, Copy)]
struct ContextCode {
    /// Where the context's literals are in `Codes::literals`, and a mask for their hash.
    literals: u32,
    mask: u32,
    escape: Bits,
    /// For each base, its row of `Codes::steps`. The first row is empty.
    rows: [u16; 64],
}

const NO_CODE: ContextCode = ContextCode { literals: 0, mask: 0, escape: Bits { code: 0, length: 0 }, rows: [0; 64] };

pub(super) struct Codes {
    /// For each context, its position in `codes`. The first of those is no code.
    positions: Vec<u16>,
    codes: Vec<ContextCode>,
    steps: Vec<[Bits; BUCKETS as usize]>,
    /// A table for each context, in which no two literals collide.
    literals: Vec<(u32, Bits)>,
}

/// Small numbers keep their value, so that those of a context never collide.
#[inline(always)]
fn literal_hash(value: u32) -> u32 {
    value.wrapping_add((value >> 10).wrapping_mul(0x9e37_79b9) >> 16)
}

/// The smallest table in which the literals of a code do not collide. They were chosen so that there is one.
fn literal_mask(values: impl Iterator<Item = u32> + Clone) -> u32 {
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

struct Fitter {
    /// How many values of the block each one of the sample stands for.
    stride: u64,
    steps: Vec<Tally>,
    values: HashMap<u32, Tally>,
}

impl Fitter {
    /// The symbols worth having with their counts, and the bits that follow their codes in all.
    fn symbols(&mut self, sample: &[Token]) -> (Vec<(u32, Symbol)>, u64) {
        // Only a sample that is the whole block is weighed against having no code.
        let escaped_len = |seen: &Token| if self.stride == 1 { u64::from(seen.escaped_len()) } else { 0 };
        let total = log2(sample.len() as u32);
        let mut used: Vec<usize> = Vec::new();
        for seen in sample {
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
    fn fit(&mut self, sample: &[Token]) -> Option<Vec<(u8, Symbol)>> {
        let (mut symbols, trailing_bits) =
            (sample.len() >= 4).then(|| self.symbols(sample)).filter(|fit| fit.0.len() >= 2)?;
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

/// A counting sort.
fn by_context(tokens: Vec<Token>, contexts: usize) -> Vec<Token> {
    let mut next = vec![0u32; contexts];
    tokens.iter().for_each(|token| next[usize::from(token.context)] += 1);
    next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    let mut sorted = vec![Token::default(); tokens.len()];
    for token in tokens {
        let at = &mut next[usize::from(token.context)];
        sorted[*at as usize] = token;
        *at += 1;
    }
    sorted
}

impl Codes {
    /// Fits the codes, and writes them as the second part of a codebook.
    pub(super) fn fit(family: &Family, sample: Vec<Token>, stride: usize, out: &mut BitWriter) -> Self {
        let sample = by_context(sample, family.sorts.len());
        let steps = vec![Tally::default(); (base::COUNT * BUCKETS) as usize];
        let mut fitter = Fitter { stride: stride as u64, steps, values: HashMap::default() };
        let fitted: Vec<(usize, Vec<(u8, Symbol)>)> = (sample.chunk_by(|a, b| a.context == b.context))
            .filter_map(|tokens| Some((tokens[0].context.into(), fitter.fit(tokens)?)))
            .collect();
        let steps = vec![[ABSENT; BUCKETS as usize]];
        let mut codes =
            Self { positions: vec![0; family.sorts.len()], codes: vec![NO_CODE], steps, literals: vec![(0, ABSENT)] };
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
        let literals =
            symbols.iter().filter_map(|symbol| if let Symbol::Literal(value) = symbol.1 { Some(value) } else { None });
        (code.literals, code.mask) = (self.literals.len() as u32, literal_mask(literals));
        self.literals.resize((code.literals + code.mask + 1) as usize, (0, ABSENT));
        for &(length, symbol) in symbols {
            let bits = Bits { code: space.take(length.into()).expect("the lengths are a prefix code's"), length };
            match symbol {
                Symbol::Escape => code.escape = bits,
                Symbol::Literal(value) => {
                    self.literals[(code.literals + (literal_hash(value) & code.mask)) as usize] = (value, bits)
                }
                Symbol::Step { base, bucket } => {
                    let row = &mut code.rows[base as usize];
                    if *row == 0 {
                        *row = self.steps.len() as u16;
                        self.steps.push([ABSENT; BUCKETS as usize]);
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

    /// The shorter of a token's step and its literal, under its width. With neither, the width is above 48.
    #[inline(always)]
    fn bits(&self, token: &Token) -> u64 {
        let code = &self.codes[usize::from(self.positions[usize::from(token.context)])];
        let bucket = (bucket_of(token.distance) % BUCKETS) as usize;
        let (bits, (least, extra)) =
            (self.steps[usize::from(code.rows[usize::from(token.base) % 64])][bucket], BUCKET_RANGES[bucket]);
        let stepped = u64::from(bits.code) | u64::from(token.distance.wrapping_sub(least)) << (bits.length % 64);
        let (literal, literal_bits) = self.literals[(code.literals + (literal_hash(token.value) & code.mask)) as usize];
        let literal_width = u32::from(literal_bits.length) + 64 * u32::from(literal != token.value);
        (u64::from(u32::from(bits.length) + extra) << 48 | stepped)
            .min(u64::from(literal_width) << 48 | u64::from(literal_bits.code))
    }

    #[inline(never)]
    pub(super) fn write(&self, tokens: &[Token], out: &mut BitWriter) {
        on_best_cpu(
            #[inline(always)]
            || {
                let mut fields = [0; 256];
                for tokens in tokens.chunks(fields.len()) {
                    for (field, token) in fields.iter_mut().zip(tokens) {
                        *field = self.bits(token);
                    }
                    let mut written = 0;
                    while written < tokens.len() {
                        out.burst(
                            tokens.len() - written,
                            #[inline(always)]
                            |burst| {
                                for &field in
                                    fields[written..tokens.len()].iter().take_while(|&&field| field >> 48 <= 48)
                                {
                                    burst.write(field % (1 << 48), (field >> 48) as u32);
                                    written += 1;
                                }
                            },
                        );
                        if let Some(token) = tokens.get(written) {
                            self.escape(token, out);
                            written += 1;
                        }
                    }
                }
            },
        );
    }

    #[cold]
    fn escape(&self, token: &Token, out: &mut BitWriter) {
        let escape = self.codes[usize::from(self.positions[usize::from(token.context)])].escape;
        out.write(escape.code.into(), escape.length.into());
        token.write_escaped(out);
    }
}
