//! Fitting prefix codes to the counts of a block's symbols.
//!
//! All arithmetic is on integers, so that every machine writes the same bytes.

use super::literals::Literals;
use super::tally::{Key, ROW, Tally};
use crate::bitstream::{code_lengths, ones};
use crate::format::family::MAX_OWN_CODES;
use crate::format::prediction::{BUCKET_RANGES, BUCKETS, MAX_CODE_LENGTH, Symbol, base, bucket_of};
use crate::format::symbols::Listing;

/// Costs are in sixteenths of a bit.
pub(super) const BIT: u64 = 16;
/// What a symbol and a shape's own code must save, for their room in the codebook and a lazy reader's time.
const SYMBOL_COST: u64 = 20 * BIT;
const NUMBER_COST: u64 = 30 * BIT;
const CODE_COST: u64 = 200 * BIT;
/// A rarer step is escaped.
const MIN_USES: u32 = 4;
/// A table is not much larger than its symbols need, so that it is quick to build and stays in cache.
const SPARE_BITS: u32 = 3;
/// What an escaped value takes beyond its escape and its code among all the values of its home.
const ESCAPE_COST: u64 = 3 * BIT;
const MAX_STEPS: usize = 512;

/// Straight between powers of two, which is near enough.
pub(super) fn log2(value: u32) -> u64 {
    let whole = value.ilog2();
    u64::from(whole) * BIT + ((u64::from(value) * BIT) >> whole) - BIT
}

/// The code of a context.
pub(super) struct Fitted {
    pub(super) context: usize,
    pub(super) listing: Listing,
}

/// A symbol of a key, and how often it occurs.
type Counted = (u32, u32);

/// The codes of a block. `homes` has for each context that of a kind, which it is or may be merged into.
/// Each counted value stands for `weight` of them.
pub(super) fn fit(tally: &Tally, weight: u32, homes: &[u16], literals: &Literals) -> Vec<Fitted> {
    let mut rows: Vec<(Key, &[u32; ROW])> = tally.counted_rows().collect();
    rows.sort_unstable_by_key(|row| row.0);
    let (mut sorted, mut ranges, mut contexts) = (Vec::new(), vec![0..0; homes.len()], Vec::new());
    for rows in rows.chunk_by(|a, b| a.0.context() == b.0.context()) {
        let (context, start) = (rows[0].0.context(), sorted.len());
        for (first, counts) in rows {
            let used = counts.iter().enumerate().fold(0, |used, (at, &count)| used | u64::from(count > 0) << at);
            sorted.extend(ones(used).map(|at| (first.symbol() + at as u32, counts[at].saturating_mul(weight))));
        }
        ranges[context] = start..sorted.len();
        contexts.push(context);
    }
    let of = |context: usize| -> &[Counted] { &sorted[ranges[context].clone()] };
    contexts.sort_by_key(|&context| homes[context]);

    let (mut pool, mut fitted, mut own_codes) = (vec![0u32; Key::SYMBOLS], Vec::new(), 0);
    for group in contexts.chunk_by(|&a, &b| homes[a] == homes[b]) {
        let (home, all) = (usize::from(homes[group[0]]), || group.iter().flat_map(|&context| of(context)));
        all().for_each(|&(symbol, count)| pool[symbol as usize] = pool[symbol as usize].saturating_add(count));
        let total = sum(all().map(|counted| counted.1));
        let own = group.iter().filter(|&&context| context != home && pays(of(context), weight, &pool, total));
        let own: Vec<Fitted> = own
            .map(|&context| fit_code(context, of(context).to_vec(), weight, literals))
            .filter(|code| !code.listing.symbols.is_empty())
            .take(MAX_OWN_CODES - own_codes)
            .collect();
        own_codes += own.len();
        for code in own {
            of(code.context).iter().for_each(|&(symbol, count)| {
                pool[symbol as usize] -= count * u32::from(pool[symbol as usize] < u32::MAX)
            });
            fitted.push(code);
        }
        let left = all().map(|&(symbol, _)| (symbol, std::mem::take(&mut pool[symbol as usize])));
        let left: Vec<Counted> = left.filter(|counted| counted.1 > 0).collect();
        fitted.extend(Some(fit_code(home, left, weight, literals)).filter(|code| !code.listing.symbols.is_empty()));
    }
    fitted
}

fn sum(counts: impl Iterator<Item = u32>) -> u32 {
    counts.fold(0, u32::saturating_add)
}

/// Whether the values of one shape differ enough from all those of their home to pay for a code of their own.
fn pays(own: &[Counted], weight: u32, pool: &[u32], total: u32) -> bool {
    let (own_total, mut saved, mut singles) = (sum(own.iter().map(|counted| counted.1)), 0i64, 0);
    let price = |count: u32, total: u32| (log2(total) - log2(count)).max(BIT) as i64;
    for &(symbol, count) in own {
        if count == weight {
            singles += weight;
        } else {
            saved +=
                i64::from(count) * (price(pool[symbol as usize], total) - price(count, own_total)) - SYMBOL_COST as i64;
        }
    }
    saved - i64::from(singles) * (price(singles.max(1), own_total) + ESCAPE_COST as i64) > CODE_COST as i64
}

fn fit_code(context: usize, mut counted: Vec<Counted>, weight: u32, literals: &Literals) -> Fitted {
    counted.sort_unstable();
    let (steps, rest) = counted.split_at(counted.partition_point(|counted| counted.0 < Key::NUMBERS));
    let (numbers, words) = rest.split_at(rest.partition_point(|counted| counted.0 < Key::LITERALS));
    let mut symbols: Vec<(u32, Symbol)> = Vec::with_capacity(counted.len() + 2);
    symbols.extend(
        steps.iter().map(|&(step, count)| (count, Symbol::Step { base: step / BUCKETS, bucket: step % BUCKETS })),
    );
    for bucket in numbers.chunk_by(|a, b| bucket_of(a.0 - Key::NUMBERS) == bucket_of(b.0 - Key::NUMBERS)) {
        add_numbers(bucket, &mut symbols);
    }
    if symbols.len() > MAX_STEPS {
        symbols.sort_by_key(|symbol| std::cmp::Reverse(symbol.0));
    }
    let (mut escapes, mut rank) = (0u32, 0);
    symbols.retain(|&(count, _)| {
        rank += 1;
        let is_kept = count >= MIN_USES && rank <= MAX_STEPS;
        escapes = escapes.saturating_add(if is_kept { 0 } else { count });
        is_kept
    });
    symbols.extend(words.iter().map(|&(symbol, count)| (count, Symbol::Literal(literals.value(context, symbol)))));
    // Values that were not counted may need it.
    if escapes > 0 || symbols.len() < 2 || weight > 1 {
        symbols.push((escapes, Symbol::Escape));
    }
    if symbols.len() < 2 {
        return Fitted { context, listing: Listing::default() };
    }
    // Each count above its symbol's position, since integers sort fastest.
    let mut ranks: Vec<u64> = symbols.iter().zip(0..).map(|(symbol, at)| u64::from(symbol.0) << 32 | at).collect();
    ranks.sort_unstable();
    let counts: Vec<u32> = ranks.iter().map(|rank| (rank >> 32) as u32).collect();
    let limit = (symbols.len().next_power_of_two().ilog2() + SPARE_BITS).clamp(SPARE_BITS + 4, MAX_CODE_LENGTH - 2);
    let lengths = code_lengths(&counts, limit);
    let code = lengths.iter().zip(ranks).map(|(&length, rank)| (length, symbols[rank as u32 as usize].1.into()));
    Fitted { context, listing: Listing::new(code) }
}

/// Gives the small numbers of one bucket a symbol, and a literal to each that stands out among them.
fn add_numbers(numbers: &[Counted], symbols: &mut Vec<(u32, Symbol)>) {
    let (bucket, total) = (bucket_of(numbers[0].0 - Key::NUMBERS), sum(numbers.iter().map(|counted| counted.1)));
    let (extra_bits, mut left) = (BUCKET_RANGES[bucket as usize].1, total);
    for &(symbol, count) in numbers.iter().filter(|_| extra_bits > 0) {
        let saved = (u64::from(extra_bits) * BIT + log2(count)).saturating_sub(log2(total));
        // What the literal saves is partly lost to the others, whose code still has room for it.
        if u64::from(count) * saved.saturating_sub(BIT / 4) > NUMBER_COST {
            symbols.push((count, Symbol::Literal(symbol - Key::NUMBERS)));
            left = left.saturating_sub(count).max(u32::from(total == u32::MAX));
        }
    }
    symbols.extend((left > 0).then_some((left, Symbol::Step { base: base::FIRST, bucket })));
}
