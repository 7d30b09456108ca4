//! The prefix codes of a block, and writing tokens in them.

use super::fitting::{Fitter, literal_hash, literal_mask, write_code};
use super::steps::Token;
use crate::bitstream::{BitWriter, CodeSpace};
use crate::format::family::Family;
use crate::format::prediction::{BUCKET_RANGES, BUCKETS, Symbol, bucket_of};
use crate::format::wide_cpu::on_best_cpu;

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
        let mut fitter = Fitter::new(stride);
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
        on_best_cpu!({
            let mut fields = [0; 256];
            for tokens in tokens.chunks(fields.len()) {
                for (field, token) in fields.iter_mut().zip(tokens) {
                    *field = self.bits(token);
                }
                self.write_fields(&fields[..tokens.len()], tokens, out);
            }
        });
    }

    #[inline(always)]
    fn write_fields(&self, fields: &[u64], tokens: &[Token], out: &mut BitWriter) {
        let mut written = 0;
        while written < fields.len() {
            out.burst(
                fields.len() - written,
                #[inline(always)]
                |burst| {
                    for &field in fields[written..].iter().take_while(|&&field| field >> 48 <= 48) {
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

    #[cold]
    fn escape(&self, token: &Token, out: &mut BitWriter) {
        let escape = self.codes[usize::from(self.positions[usize::from(token.context)])].escape;
        out.write(escape.code.into(), escape.length.into());
        token.write_escaped(out);
    }
}
