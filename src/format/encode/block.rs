//! Encoding a block of records: a codebook from a sample of its pages, and then every page.

use std::ops::Range;
use std::sync::LazyLock;

use super::codes::Codes;
use super::fitting::Sample;
use super::order::Order;
use super::page::{PageCoder, Purpose};
use super::shapes::{Census, Shapes};
use crate::bitstream::BitWriter;
use crate::format::container::{Block, BlockKind, Page};
use crate::format::family::{Family, MAX_CONTEXTS};
use crate::format::parallel::Workers;

/// A block of up to this many records is its own sample. A larger one gives about one in `SAMPLE_SHARE`.
const MIN_SAMPLE: usize = 3072;
const MAX_SAMPLE: usize = 24 << 10;
const SAMPLE_SHARE: usize = 12;

/// A block this small gains too little from a codebook to be worth the time of fitting one.
const MAX_PLAIN_RECORDS: usize = 32;
const MAX_PLAIN_LEN: usize = 128;
static PLAIN: LazyLock<(Shapes, Codes)> = LazyLock::new(|| (Shapes::none(), Codes::none(MAX_CONTEXTS)));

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
    if records <= MAX_PLAIN_RECORDS {
        let pages = write_pages(content, family, plans.clone(), (&PLAIN.0, &PLAIN.1), workers);
        if pages.iter().map(|page| page.bytes.len()).sum::<usize>() <= MAX_PLAIN_LEN {
            return Block { kind, codebook: Vec::new(), pages };
        }
    }
    let wanted = (records / SAMPLE_SHARE).clamp(MIN_SAMPLE, MAX_SAMPLE);
    let share = (records / wanted).max(1);
    let stride = share.min(plans.len());
    // One huge function must not be the whole sample.
    let most = if share == 1 { usize::MAX } else { (wanted * stride / plans.len()).max(MIN_SAMPLE / 2) };
    let mut scratch = C::Scratch::default();
    let mut visit_sample = |purpose: Purpose<'_>| {
        let mut coder = PageCoder::new(family, purpose);
        for plan in plans.iter().skip(stride / 2).step_by(stride) {
            let count = content.code(plan.items.clone(), most, &mut coder, &mut scratch);
            coder.finish_page(count);
        }
    };

    let (mut codebook, mut census) = (BitWriter::new(), Census::new(family));
    visit_sample(Purpose::Counting(&mut census));
    let shapes = Shapes::choose(census, order, &mut codebook);
    let mut sample = Sample::new(family.sorts.len(), share);
    visit_sample(Purpose::Sampling(&shapes, &mut sample));
    let fitted = sample.fit();
    let codes = Codes::new(family, &fitted, &mut codebook);

    let pages = write_pages(content, family, plans, (&shapes, &codes), workers);
    let is_needed = shapes.len() > 0 || !fitted.is_empty();
    Block { kind, codebook: if is_needed { codebook.into_bytes() } else { Vec::new() }, pages }
}

fn write_pages<C: Content>(
    content: &C,
    family: &'static Family,
    plans: Vec<Plan>,
    (shapes, codes): (&Shapes, &Codes),
    workers: Workers,
) -> Vec<Page> {
    let state = || (PageCoder::new(family, Purpose::Writing(shapes, codes)), C::Scratch::default());
    workers.map(plans, state, |(coder, scratch), plan| {
        let count = content.code(plan.items.clone(), usize::MAX, coder, scratch);
        Page { bytes: coder.finish_page(count), items: plan.items.len() }
    })
}
