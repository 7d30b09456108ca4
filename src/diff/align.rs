//! Pairing the items of two lists in linear time, after Heckel: by keys that occur once on each side, and from those
//! pairs outwards.

use std::collections::VecDeque;

use foldhash::HashMap;

/// The pairs of items whose key occurs exactly once on each side, in the first side's order.
pub(super) fn unique_pairs<T: Copy>(sides: [Vec<(u64, T)>; 2]) -> Vec<(T, T)> {
    let mut counts: HashMap<u64, ([u32; 2], T)> = HashMap::default();
    for (side, items) in sides.iter().enumerate() {
        for &(key, item) in items {
            let (count, last) = counts.entry(key).or_insert(([0, 0], item));
            count[side] += 1;
            *last = item;
        }
    }
    let partner = |&(key, item): &(u64, T)| Some((item, counts.get(&key).filter(|entry| entry.0 == [1, 1])?.1));
    sides[0].iter().filter_map(partner).collect()
}

/// Pairs the first of each key with the first, and so on. All of the first side comes first, then the rest.
pub(super) fn in_order<K: std::hash::Hash + Eq>(keys: [Vec<K>; 2]) -> Vec<[Option<usize>; 2]> {
    let mut waiting: HashMap<&K, VecDeque<usize>> = HashMap::default();
    keys[1].iter().enumerate().for_each(|(position, key)| waiting.entry(key).or_default().push_back(position));
    let partner = |(position, key)| [Some(position), waiting.get_mut(key).and_then(VecDeque::pop_front)];
    let mut pairs: Vec<_> = keys[0].iter().enumerate().map(partner).collect();
    let mut rest: Vec<usize> = waiting.into_values().flatten().collect();
    rest.sort_unstable();
    pairs.extend(rest.into_iter().map(|position| [None, Some(position)]));
    pairs
}

struct Aligner<'k, const N: usize> {
    keys: [&'k [[u64; N]]; 2],
    partners: [Vec<Option<usize>>; 2],
}

impl<const N: usize> Aligner<'_, N> {
    fn pair(&mut self, level: usize, left: usize, right: usize) {
        if self.partners[0][left].is_none()
            && self.partners[1].get(right) == Some(&None)
            && self.keys[0][left][level] == self.keys[1][right][level]
        {
            (self.partners[0][left], self.partners[1][right]) = (Some(right), Some(left));
        }
    }

    /// Pairs the neighbours of pairs. The starts and the ends of the lists count as paired.
    fn spread(&mut self, level: usize) {
        let mut next = Some(0);
        for left in 0..self.keys[0].len() {
            next.into_iter().for_each(|right| self.pair(level, left, right));
            next = self.partners[0][left].map(|right| right + 1);
        }
        let mut next = self.keys[1].len().checked_sub(1);
        for left in (0..self.keys[0].len()).rev() {
            next.into_iter().for_each(|right| self.pair(level, left, right));
            next = self.partners[0][left].and_then(|right| right.checked_sub(1));
        }
    }

    fn anchor(&mut self, level: usize) {
        let unpaired = [0, 1].map(|side| {
            let positions = (0..self.keys[side].len()).filter(|&at| self.partners[side][at].is_none());
            positions.map(|at| (self.keys[side][at][level], at)).collect()
        });
        unique_pairs(unpaired).into_iter().for_each(|(left, right)| self.pair(level, left, right));
    }
}

/// The positions that correspond. Each item has keys from the most telling to the least.
pub(super) fn align<const N: usize>(left: &[[u64; N]], right: &[[u64; N]]) -> Vec<(usize, usize)> {
    let mut aligner = Aligner { keys: [left, right], partners: [vec![None; left.len()], vec![None; right.len()]] };
    for level in 0..N {
        aligner.spread(level);
        aligner.anchor(level);
        aligner.spread(level);
    }
    aligner.partners[0].iter().enumerate().filter_map(|(left, right)| Some((left, (*right)?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(text: &str) -> Vec<[u64; 2]> {
        text.bytes().map(|byte| [byte.into(), byte.to_ascii_lowercase().into()]).collect()
    }

    #[test]
    fn repeated_items_follow_their_neighbours() {
        assert_eq!(align(&keys("xxaxx"), &keys("xxxaxx")), [(0, 0), (1, 1), (2, 3), (3, 4), (4, 5)]);
    }

    #[test]
    fn a_weaker_key_pairs_only_what_is_left() {
        assert_eq!(align(&keys("aB"), &keys("Aab")), [(0, 1), (1, 2)]);
    }

    #[test]
    fn equal_keys_pair_in_order() {
        let pairs = in_order([vec!['a', 'b', 'a'], vec!['c', 'a', 'a']]);
        assert_eq!(pairs, [[Some(0), Some(1)], [Some(1), None], [Some(2), Some(2)], [None, Some(0)]]);
    }
}
