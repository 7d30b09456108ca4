//! Finding equal records without building the interner.

use std::hash::{BuildHasher, Hash};

use foldhash::HashSet;
use foldhash::quality::RandomState;

use super::intern::Content;
use crate::ir::module::Module;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};

impl Module {
    /// The chosen uniqued records of a table that equal an earlier one.
    pub(crate) fn repeated_records(&self, tag: Tag, chosen: impl Iterator<Item = usize>) -> Vec<Word> {
        let table = self.table(tag);
        let uniqued = chosen.filter(|&index| table.entries[index].storage == Storage::Uniqued);
        let content = |index: usize| Content(table.entries[index].kind, table.words_of(index));
        repeats(uniqued, content).into_iter().map(|index| Word::new(tag, index)).collect()
    }

    pub(crate) fn has_repeats(&self, tag: Tag) -> bool {
        !self.repeated_records(tag, 0..self.table(tag).len()).is_empty()
    }

    /// Merges the records that were made equal behind the back of the interner.
    #[cfg(any(feature = "parse", feature = "retarget"))]
    pub(crate) fn merge_repeats(&mut self, tags: &[Tag]) {
        if tags.iter().any(|&tag| self.has_repeats(tag)) {
            self.merge_duplicates();
        }
    }
}

/// The chosen indexes whose key equals that of an earlier one.
///
/// A set of all the keys of a large module outgrows the cache. So a bitmap of hashes first finds the few that can be
/// equal.
pub(crate) fn repeats<K: Hash + Eq>(chosen: impl Iterator<Item = usize>, key: impl Fn(usize) -> K) -> Vec<usize> {
    let hasher = RandomState::default();
    let mut hashed: Vec<(u32, u32)> = Vec::with_capacity(chosen.size_hint().1.unwrap_or(0));
    chosen.for_each(|index| hashed.push((hasher.hash_one(key(index)) as u32, index as u32)));
    let slots = hashed.len().saturating_mul(16).min(u32::MAX as usize / 8);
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
        let found = repeats((0..5000).filter(|index| ![3, 5].contains(index)), |index| index % 4990);
        assert_eq!(found, [4990, 4991, 4992, 4994, 4996, 4997, 4998, 4999]);
        assert!(repeats(0..0, Some).is_empty());
    }
}
