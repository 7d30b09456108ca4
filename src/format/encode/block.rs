//! Encoding a block of records: a codebook from a sample of its pages, and then every page.

use std::ops::Range;

use super::codes::Codes;
use super::page::{PageCoder, Sampler, Sink, Writer};
use super::shapes::{Census, Shapes};
use crate::bitstream::BitWriter;
use crate::format::container::{Block, BlockKind, Page};
use crate::format::family::Family;
use crate::format::parallel::Workers;

/// A block of up to this many records is its own sample. A larger one gives about one in `SAMPLE_SHARE`.
const MIN_SAMPLE: usize = 4096;
const MAX_SAMPLE: usize = 48 << 10;
const SAMPLE_SHARE: usize = 7;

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

    /// Codes a page. For a sample, it may stop after `most` records.
    fn code<S: Sink>(&self, items: Range<usize>, most: usize, coder: PageCoder<'_, S>, scratch: &mut Self::Scratch);
}

pub(super) fn encode_block<C: Content>(kind: BlockKind, content: &C, workers: Workers) -> Block {
    let plans = content.pages();
    if plans.is_empty() {
        return Block { kind, codebook: Vec::new(), pages: Vec::new() };
    }
    let family = Family::of(kind);
    let records: usize = plans.iter().map(|plan| plan.records).sum();
    let stride = (records / (records / SAMPLE_SHARE).clamp(MIN_SAMPLE, MAX_SAMPLE)).clamp(1, plans.len());
    // One huge function must not be the whole sample.
    let most = if stride == 1 { usize::MAX } else { MIN_SAMPLE };
    let sample = || plans.iter().skip(stride / 2).step_by(stride).map(|plan| plan.items.clone());

    let (mut codebook, mut scratch) = (BitWriter::new(), C::Scratch::default());
    let (mut shapes, mut census) = (Shapes::none(family), Census::default());
    sample().for_each(|items| content.code(items, most, PageCoder::new(family, &shapes, &mut census), &mut scratch));
    shapes.choose(census, &mut codebook);
    let mut sampler = Sampler { family, is_whole_block: stride == 1, samples: vec![Vec::new(); family.sorts.len()] };
    sample().for_each(|items| content.code(items, most, PageCoder::new(family, &shapes, &mut sampler), &mut scratch));
    let codes = Codes::fit(family, &sampler.samples, stride, &mut codebook);
    drop(sampler);

    let pages = workers.map(plans, C::Scratch::default, |scratch, plan| {
        let mut writer = Writer { family, codes: &codes, out: BitWriter::with_capacity(8 * plan.records + 64) };
        content.code(plan.items.clone(), usize::MAX, PageCoder::new(family, &shapes, &mut writer), scratch);
        Page { bytes: writer.out.into_bytes(), items: plan.items.len() }
    });
    let is_needed = shapes.len() > 0 || !codes.is_empty();
    Block { kind, codebook: if is_needed { codebook.into_bytes() } else { Vec::new() }, pages }
}
