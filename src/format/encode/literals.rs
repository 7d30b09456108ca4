//! The words that are common enough in a context to be literals, chosen from a sample.

use std::hint::select_unpredictable;

use super::fitting::{BIT, log2};
use super::steps::Batch;
use super::tally::Key;
use crate::format::prediction::{BUCKET_RANGES, BUCKETS};

const MAX_LITERALS: usize = 192;
const LITERAL_TABLE: usize = Key::SYMBOLS - Key::LITERALS as usize;
const MIN_LITERAL_USES: u32 = 3;
const SYMBOLS: usize = Key::SYMBOLS;
/// What a literal must save in the whole block, since it takes room in the codebook and a lazy reader's time.
const LITERAL_COST: u64 = 64 * BIT;
/// No word has these top bits.
const NO_LITERAL: u32 = u32::MAX;

/// Small numbers keep their value, so that those of a context never collide.
#[inline(always)]
pub(super) fn literal_hash(value: u32) -> u32 {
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

/// For each context, a table in which no two literals collide.
pub(super) struct Literals {
    /// By context: where its table starts, and the mask for a hash.
    tables: Vec<(u32, u32)>,
    values: Vec<u32>,
}

impl Literals {
    pub(super) fn none(contexts: usize) -> Self {
        Self { tables: vec![(0, 0); contexts], values: vec![NO_LITERAL] }
    }

    pub(super) fn set(&mut self, context: usize, values: &[u32]) {
        let (start, mask) = (self.values.len() as u32, literal_mask(values.iter().copied()));
        self.values.resize((start + mask + 1) as usize, NO_LITERAL);
        values.iter().for_each(|&value| self.values[(start + (literal_hash(value) & mask)) as usize] = value);
        self.tables[context] = (start, mask);
    }

    #[inline(always)]
    pub(super) fn view(&self) -> LiteralView<'_> {
        LiteralView { tables: &self.tables, values: &self.values }
    }

    pub(super) fn value(&self, context: usize, symbol: u32) -> u32 {
        self.values[(self.tables[context].0 + symbol - Key::LITERALS) as usize]
    }
}

/// `Literals`, for a hot loop to keep in machine registers.
#[derive(Clone, Copy)]
pub(super) struct LiteralView<'a> {
    tables: &'a [(u32, u32)],
    values: &'a [u32],
}

impl LiteralView<'_> {
    /// The symbol that a word would have as a literal, and whether it is one.
    #[inline(always)]
    pub(super) fn symbol(self, context: usize, value: u32, hash: u32) -> (u32, bool) {
        let (start, mask) = self.tables[context];
        (Key::LITERALS + (hash & mask), self.values[(start + (hash & mask)) as usize] == value)
    }
}

fn extra_bits(symbol: usize) -> u64 {
    BUCKET_RANGES[symbol % BUCKETS as usize].1.into()
}

/// A word of the sample.
#[derive(Clone, Copy, Default)]
struct Seen {
    value: u32,
    /// Its base and bucket.
    symbol: u16,
    home: u16,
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

/// The words of some pages.
#[derive(Default)]
pub(super) struct Sample(Vec<Seen>);

impl Sample {
    pub(super) fn add(&mut self, batch: &Batch, homes: &[u16]) {
        self.0.extend(batch.steps().map(|step| Seen {
            value: step.value,
            symbol: step.symbol as u16,
            home: homes[step.context],
        }));
    }

    /// A shape's own context has the literals of its home. Each word of the sample stands for `share` of the block.
    pub(super) fn literals(&self, homes: &[u16], share: usize) -> Literals {
        // A counting sort.
        let (mut ends, mut sorted) = (vec![0u32; homes.len()], vec![Seen::default(); self.0.len()]);
        self.0.iter().for_each(|seen| ends[usize::from(seen.home)] += 1);
        ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for seen in &self.0 {
            let end = &mut ends[usize::from(seen.home)];
            sorted[*end as usize] = *seen;
            *end += 1;
        }
        let (mut literals, mut start) = (Literals::none(homes.len()), 0);
        let mut chooser =
            Chooser { share: share as u64, step_counts: Box::new([0; _]), leaders: Box::new([Leader::default(); _]) };
        for (context, &end) in ends.iter().enumerate() {
            let sample = &sorted[std::mem::replace(&mut start, end as usize)..end as usize];
            if sample.len() >= MIN_LITERAL_USES as usize {
                literals.set(context, &chooser.choose(sample));
            }
            literals.tables[context] = literals.tables[usize::from(homes[context])];
        }
        literals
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
}

struct Chooser {
    share: u64,
    /// By symbol. Zero between choices, as the leaders are.
    step_counts: Box<[u32; SYMBOLS]>,
    leaders: Box<[Leader; LITERAL_TABLE]>,
}

impl Chooser {
    /// The values that are cheaper as literals.
    fn choose(&mut self, sample: &[Seen]) -> Vec<u32> {
        let (mut inexact, mut len) = (vec![Seen::default(); sample.len()], 0);
        for seen in sample {
            self.step_counts[usize::from(seen.symbol) % SYMBOLS] += 1;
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
        let values = chosen.iter().map(|&(_, slot)| self.leaders[usize::from(slot)].value).collect();
        sample.iter().for_each(|seen| self.step_counts[usize::from(seen.symbol) % SYMBOLS] = 0);
        inexact.iter().for_each(|seen| self.leaders[seen.literal_slot()] = Leader::default());
        values
    }
}
