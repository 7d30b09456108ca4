//! Encoding a block: shapes and literals from a sample of its pages, and codes fitted to the tokens of many more.

use std::ops::Range;

use super::Encoder;
use super::book::{Alphabet, BuiltIn};
use super::fitting::fit;
use super::literals::Sample;
use super::page::{Buffers, PageCoder, Purpose};
use super::patterns::Scope;
use super::shapes::{Census, Shapes};
use super::tally::Tally;
use super::tokens::{Output, PageTokens, TokenWriter};
use crate::bitstream::BitWriter;
use crate::format::adaptive::{self, Values};
use crate::format::container::{Block, BlockKind, Encoding, Page};
use crate::format::family::Family;

/// A block of up to this many records is its own sample. A larger one gives about one in `SAMPLE_SHARE`.
const MIN_SAMPLE: usize = 3072;
const MAX_SAMPLE: usize = 24 << 10;
const SAMPLE_SHARE: usize = 12;
/// The records that a sample takes from the start of a page, unless there are few pages.
const SAMPLE_OF_PAGE: usize = 192;
/// A counted value stands for at most this many, so that a codebook stops growing with its block.
const MAX_WEIGHT: usize = 2;

/// A page that is yet to be encoded.
pub(super) struct Plan {
    pub(super) items: Range<usize>,
    pub(super) records: usize,
}

/// What a block holds.
pub(super) trait Content: Sync + Sized {
    type Scratch: Default;

    const HAS_RECORDS: bool = true;

    fn pages(&self) -> Vec<Plan>;

    /// Codes a page, and returns the count that it starts with. For a sample, it may stop after `most` records.
    fn code(&self, items: Range<usize>, most: usize, coder: &mut PageCoder<'_>, scratch: &mut Self::Scratch) -> u32;

    fn encode(&self, kind: BlockKind, encoder: &Encoder<'_>, tools: &mut Tools) -> Block {
        let plans = self.pages();
        if plans.is_empty() {
            return Block::without_codebook(kind, Encoding::Original, Vec::new());
        }
        let (family, records) = (Family::of(kind), plans.iter().map(|plan| plan.records).sum());
        let block = BlockCoder { content: self, family, plans: &plans, records, encoder };
        let (is_small, mut codebook) = (records < encoder.effort.built_in_records, BitWriter::new());
        let built_in = is_small.then(|| (Encoding::BuiltIn, block.with_built_in_codes(tools)));
        let adaptive = encoder.effort.is_adaptive.then(|| {
            let page =
                |buffers: &mut Box<Buffers>, plan: &Plan| self.adaptive_page(family, plan.items.clone(), buffers);
            (Encoding::Adaptive, encoder.workers.map(plans.iter().collect(), Buffers::new, page))
        });
        let smallest =
            built_in.into_iter().chain(adaptive).min_by_key(|(_, pages)| pages.iter().map(Vec::len).sum::<usize>());
        let (encoding, pages) =
            smallest.unwrap_or_else(|| (Encoding::Indexed, block.with_fitted_codes(tools, &mut codebook)));
        let pages = pages.into_iter().zip(&plans).map(|(bytes, plan)| Page { bytes, items: plan.items.len() });
        Block { kind, encoding, codebook: codebook.into_bytes(), pages: pages.collect() }
    }

    fn adaptive_page(&self, family: &'static Family, items: Range<usize>, buffers: &mut Buffers) -> Vec<u8> {
        let (shapes, mut values) = (Shapes::none(family), Values::default());
        let mut coder = PageCoder::new(family, Purpose::Values(&shapes, &mut values), buffers);
        values.count = coder.page(|coder| self.code(items.clone(), usize::MAX, coder, &mut Default::default())).count;
        adaptive::encode_records(family, (items.start, items.len()), &mut values)
    }
}

/// What one thread keeps from block to block.
pub(super) struct Tools {
    buffers: Box<Buffers>,
    output: Output,
}

impl Default for Tools {
    fn default() -> Self {
        Self { buffers: Buffers::new(), output: Output::default() }
    }
}

struct BlockCoder<'a, C> {
    content: &'a C,
    family: &'static Family,
    plans: &'a [Plan],
    records: usize,
    encoder: &'a Encoder<'a>,
}

impl<C: Content> BlockCoder<'_, C> {
    /// Codes some pages, each up to `most` records, and hands their tokens to `take`.
    fn code<'p, T>(
        &self,
        (plans, most): (impl Iterator<Item = &'p Plan>, usize),
        purpose: Purpose<'_>,
        buffers: &mut Buffers,
        mut take: impl FnMut(&PageTokens) -> T,
    ) -> Vec<T> {
        let (mut coder, mut scratch) = (PageCoder::new(self.family, purpose, buffers), C::Scratch::default());
        plans
            .map(|plan| take(coder.page(|coder| self.content.code(plan.items.clone(), most, coder, &mut scratch))))
            .collect()
    }

    fn with_built_in_codes(&self, Tools { buffers, output }: &mut Tools) -> Vec<Vec<u8>> {
        let BuiltIn { alphabet, codes } = BuiltIn::of(self.family);
        let writer = TokenWriter::new(alphabet, codes, &codes.tally, C::HAS_RECORDS);
        let purpose = Purpose::Known(alphabet, &codes.tally);
        self.code((self.plans.iter(), usize::MAX), purpose, buffers, |tokens| writer.write(tokens, output))
    }

    /// Chooses shapes and literals, and writes the first part of a codebook.
    fn alphabet(&self, buffers: &mut Buffers, out: &mut BitWriter) -> Alphabet {
        let plans = if C::HAS_RECORDS { self.plans } else { &[] };
        let wanted = (self.records / SAMPLE_SHARE).clamp(MIN_SAMPLE, MAX_SAMPLE);
        let is_whole = self.encoder.effort.is_thorough;
        // The starts of many functions say more than the whole of a few.
        let most = if is_whole { usize::MAX } else { SAMPLE_OF_PAGE.max(wanted / self.plans.len()) };
        let offered: usize = self.plans.iter().map(|plan| plan.records.min(most)).sum();
        let stride = if is_whole { 1 } else { (offered / wanted).clamp(1, self.plans.len()) };
        let share = (self.records * stride).div_ceil(offered.max(1));
        let pages = || (plans.iter().skip(stride / 2).step_by(stride), most);

        let (mut census, mut sample) = (Census::new(self.family, Scope::Module), Sample::default());
        self.code(pages(), Purpose::Census(&mut census), buffers, |_| ());
        let shapes = Shapes::choose(census, share, &self.encoder.order, out);
        self.code(pages(), Purpose::Sample(&shapes, &mut sample), buffers, |_| ());
        Alphabet { literals: sample.literals(&shapes.homes, share), shapes }
    }

    fn with_fitted_codes(&self, tools: &mut Tools, codebook: &mut BitWriter) -> Vec<Vec<u8>> {
        let (alphabet, workers) = (self.alphabet(&mut tools.buffers, codebook), self.encoder.workers);
        let stride = self.records.div_ceil(self.encoder.effort.counted_records);
        let are_counted = one_in(stride, self.plans.iter().map(|plan| plan.records));
        let [counted, others]: [Vec<&Plan>; 2] = [true, false].map(|wanted| {
            self.plans.iter().zip(&are_counted).filter(|plan| *plan.1 == wanted).map(|plan| plan.0).collect()
        });
        // Counts add up to the same however the pages are shared out.
        let tally = |buffers: &mut Box<Buffers>, plans: &[&Plan]| {
            let mut tally = Tally::new(alphabet.shapes.contexts());
            let (plans, purpose) = ((plans.iter().copied(), usize::MAX), Purpose::Tally(&alphabet, &mut tally));
            let pages = self.code(plans, purpose, buffers, PageTokens::clone);
            (tally, pages)
        };
        let (mut tallies, tokens): (Vec<Tally>, Vec<Vec<PageTokens>>) =
            workers.map(workers.cut(&counted), Buffers::new, tally).into_iter().unzip();
        let (all, later) = tallies.split_first_mut().expect("a block has pages");
        later.iter().for_each(|tally| all.absorb(tally));
        let mut fitted = fit(all, stride.min(MAX_WEIGHT) as u32, &alphabet.shapes.homes, &alphabet.literals);
        alphabet.write_codes(self.family, &mut fitted, codebook);
        let codes = alphabet.codes(self.family, &fitted);
        let writers: Vec<TokenWriter<'_>> =
            tallies.iter().map(|tally| TokenWriter::new(&alphabet, &codes, tally, C::HAS_RECORDS)).collect();
        let counted = workers.map(writers.iter().zip(tokens).collect(), Output::default, |output, (writer, pages)| {
            pages.into_iter().map(|tokens| writer.write(&tokens, output)).collect::<Vec<_>>()
        });
        let others = workers.map(workers.cut(&others), Tools::default, |Tools { buffers, output }, plans| {
            let (plans, purpose) = ((plans.iter().copied(), usize::MAX), Purpose::Known(&alphabet, &tallies[0]));
            self.code(plans, purpose, buffers, |tokens| writers[0].write(tokens, output))
        });
        let [mut counted, mut others] = [counted, others].map(|parts| parts.into_iter().flatten());
        are_counted
            .into_iter()
            .filter_map(|is_counted| if is_counted { counted.next() } else { others.next() })
            .collect()
    }
}

/// Chooses pages that hold about one record in `stride`, by their sizes, so that a vast function is not passed over.
fn one_in(stride: usize, sizes: impl Iterator<Item = usize>) -> Vec<bool> {
    let (mut seen, mut chosen) = (0, 0);
    let choose = |size: usize| {
        seen += size;
        let is_chosen = chosen < seen.div_ceil(stride);
        chosen += if is_chosen { size } else { 0 };
        is_chosen
    };
    sizes.map(choose).collect()
}

#[cfg(test)]
mod tests {
    use super::one_in;

    #[test]
    fn pages_are_chosen_evenly_and_a_vast_one_always() {
        assert_eq!(one_in(1, [5, 1, 9].into_iter()), [true; 3]);
        assert_eq!(one_in(3, [10; 7].into_iter()), [true, false, false, true, false, false, true]);
        assert_eq!(one_in(2, [10, 9000, 10].into_iter()), [true, true, false]);
    }
}
