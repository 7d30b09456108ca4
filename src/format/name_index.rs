//! The index from a global's name to its position: a hash table with one bucket to a page.

use super::container::Page;
use crate::bitstream::{BitCursor, BitWriter};
use crate::error::{Result, ensure};

/// A module with no more globals than this has no index, since a scan is as quick.
const MAX_UNINDEXED: usize = 32;
const NAMES_PER_PAGE: usize = 256;
const FINGERPRINT_BITS: u32 = 12;

/// The page that a name is in, and its fingerprint.
pub(super) fn locate(name: &[u8], pages: usize) -> (usize, u64) {
    let hash = crc32fast::hash(name);
    ((hash >> FINGERPRINT_BITS) as usize % pages, u64::from(hash % (1 << FINGERPRINT_BITS)))
}

fn position_bits(globals: usize) -> u32 {
    globals.next_power_of_two().ilog2()
}

pub(super) fn page_count(globals: usize) -> usize {
    if globals <= MAX_UNINDEXED { 0 } else { globals.div_ceil(NAMES_PER_PAGE) }
}

/// The pages for the names of all globals, in order. Each page is one item.
pub(super) fn build<'n>(names: impl ExactSizeIterator<Item = &'n [u8]>, pages: usize) -> Vec<Page> {
    let width = FINGERPRINT_BITS + position_bits(names.len());
    let mut buckets = vec![BitWriter::new(); pages];
    for (position, name) in names.enumerate().filter(|(_, name)| pages > 0 && !name.is_empty()) {
        let (page, fingerprint) = locate(name, pages);
        buckets[page].write((position as u64) << FINGERPRINT_BITS | fingerprint, width);
    }
    buckets.into_iter().map(|bucket| Page { bytes: bucket.into_bytes(), items: 1 }).collect()
}

/// The positions in a page that have a fingerprint.
pub(super) fn candidates(page: &[u8], fingerprint: u64, globals: usize) -> Result<Vec<usize>> {
    let (mut cursor, width) = (BitCursor::new(page), FINGERPRINT_BITS + position_bits(globals));
    let entries = (0..cursor.bit_len() / u64::from(width)).map(|_| cursor.read_short(width));
    let matching = entries.filter(|entry| entry % (1 << FINGERPRINT_BITS) == fingerprint);
    let positions: Vec<usize> = matching.map(|entry| (entry >> FINGERPRINT_BITS) as usize).collect();
    ensure!(
        positions.iter().all(|&position| position < globals),
        Malformed,
        "the index names a global that is not there"
    );
    Ok(positions)
}
