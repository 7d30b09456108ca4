//! Finding equal records without building the interner.

use std::hash::{BuildHasher, Hash};

use bitvec::vec::BitVec;
use foldhash::HashSet;
use foldhash::quality::RandomState;

use crate::ir::module::Module;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};

impl Module {
    /// The chosen uniqued records of a table that equal an earlier one.
    pub(crate) fn repeated_records(&self, tag: Tag, chosen: &BitVec) -> Vec<Word> {
        let table = self.table(tag);
        let content = |index: usize| {
            let entry = &table.entries[index];
            (entry.storage == Storage::Uniqued).then(|| (entry.kind, table.words_of(index)))
        };
        repeats(chosen, content).into_iter().map(|index| Word::new(tag, index)).collect()
    }

    /// Merges the records that were made equal behind the back of the interner.
    pub(crate) fn merge_repeats(&mut self, tags: &[Tag]) {
        let has_repeats =
            |tag: Tag| !self.repeated_records(tag, &BitVec::repeat(true, self.table(tag).len())).is_empty();
        if tags.iter().copied().any(has_repeats) {
            self.merge_duplicates();
        }
    }
}

/// The chosen indexes whose key equals that of an earlier one.
///
/// A set of all the keys of a large module outgrows the cache. So a bitmap of hashes first finds the few that can be
/// equal.
pub(crate) fn repeats<K: Hash + Eq>(chosen: &BitVec, key: impl Fn(usize) -> Option<K>) -> Vec<usize> {
    let (hasher, count) = (RandomState::default(), chosen.count_ones());
    let slots = count.saturating_mul(16).min(u32::MAX as usize / 8);
    let mut hashed: Vec<(u32, u32)> = Vec::with_capacity(count);
    for index in chosen.iter_ones() {
        hashed.extend(key(index).map(|key| (hasher.hash_one(key) as u32, index as u32)));
    }
    // Two bits for each slot: taken, and shared. In a loop this short, the cache misses overlap.
    let mut marks = vec![0u8; slots.div_ceil(4)];
    let place = |hash: u32| {
        let slot = ((u64::from(hash) * slots as u64) >> 32) as usize;
        (slot / 4, 2 * (slot % 4))
    };
    for (byte, shift) in hashed.iter().map(|entry| place(entry.0)) {
        marks[byte] |= (marks[byte] & 1 << shift) << 1 | 1 << shift;
    }
    let is_shared = |(byte, shift): (usize, usize)| marks[byte] >> shift & 2 != 0;
    hashed.retain(|entry| is_shared(place(entry.0)));
    hashed.sort_unstable();
    let suspects = hashed.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1).flatten();
    let mut seen = HashSet::default();
    let mut found: Vec<usize> =
        suspects.map(|entry| entry.1 as usize).filter(|&index| !seen.insert(key(index))).collect();
    found.sort_unstable();
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_are_the_later_chosen_indexes_of_each_key() {
        let chosen: BitVec = (0..5000).map(|index| index != 3).collect();
        let found = repeats(&chosen, |index| (index != 5).then_some(index % 4990));
        assert_eq!(found, [4990, 4991, 4992, 4994, 4996, 4997, 4998, 4999]);
        assert!(repeats(&BitVec::new(), Some).is_empty());
    }
}
