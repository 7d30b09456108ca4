//! Encoding a block of records: a codebook from a sample of its pages, and then every page.

use std::ops::Range;

use super::codes::Codes;
use super::order::Order;
use super::page::{PageCoder, Purpose};
use super::shapes::{Census, Shapes};
use super::steps::Token;
use crate::bitstream::BitWriter;
use crate::format::container::{Block, BlockKind, Page};
use crate::format::family::Family;
use crate::format::parallel::Workers;
use crate::format::prediction::PAGE_COUNT_ORDER;

/// A block of up to this many records is its own sample. A larger one gives about one in `SAMPLE_SHARE`.
const MIN_SAMPLE: usize = 3072;
const MAX_SAMPLE: usize = 24 << 10;
const SAMPLE_SHARE: usize = 12;

/// A page that is yet to be encoded.
#[derive(Clone)]
pub(super) struct Plan {
    pub(super) items: Range<usize>,
    pub(super) records: usize,
}

/// What a block holds.
pub(super) trait Content: Sync {
    type Scratch: Default;

    fn pages(&self) -> Vec<Plan>;

    /// Codes a page, and returns the count that it starts with. For a sample, it may stop after `most` records.
    fn code(&self, items: Range<usize>, most: usize, coder: &mut PageCoder<'_>, scratch: &mut Self::Scratch) -> u32;
}

pub(super) fn encode_block<C: Content>(kind: BlockKind, content: &C, order: &Order, workers: Workers) -> Block {
    let plans = content.pages();
    if plans.is_empty() {
        return Block { kind, codebook: Vec::new(), pages: Vec::new() };
    }
    let family = Family::of(kind);
    let records: usize = plans.iter().map(|plan| plan.records).sum();
    let stride = (records / (records / SAMPLE_SHARE).clamp(MIN_SAMPLE, MAX_SAMPLE)).clamp(1, plans.len());
    // One huge function must not be the whole sample.
    let most = if stride == 1 { usize::MAX } else { MIN_SAMPLE / 2 };
    let mut scratch = C::Scratch::default();
    let mut sample = |purpose: Purpose<'_>, observe: &mut dyn FnMut(&[Token])| {
        let mut coder = PageCoder::new(family, purpose);
        for plan in plans.iter().skip(stride / 2).step_by(stride) {
            coder.enter_page();
            content.code(plan.items.clone(), most, &mut coder, &mut scratch);
            observe(&coder.tokens);
        }
    };

    let (mut codebook, mut census) = (BitWriter::new(), Census::new(family));
    sample(Purpose::Counting(&mut census), &mut |_| {});
    let shapes = Shapes::choose(census, order, &mut codebook);
    let mut tokens: Vec<Token> = Vec::new();
    sample(Purpose::Coding(&shapes), &mut |page| tokens.extend_from_slice(page));
    let codes = Codes::fit(family, tokens, stride, &mut codebook);

    let state = || (PageCoder::new(family, Purpose::Coding(&shapes)), C::Scratch::default());
    let pages = workers.map(plans, state, |(coder, scratch), plan| {
        coder.enter_page();
        let count = content.code(plan.items.clone(), usize::MAX, coder, scratch);
        let mut out = BitWriter::with_capacity(2 * coder.tokens.len() + 64);
        out.write_golomb(count, PAGE_COUNT_ORDER);
        codes.write(&coder.tokens, &mut out);
        Page { bytes: out.into_bytes(), items: plan.items.len() }
    });
    let is_needed = shapes.len() > 0 || !codes.is_empty();
    Block { kind, codebook: if is_needed { codebook.into_bytes() } else { Vec::new() }, pages }
}
