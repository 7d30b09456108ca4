//! Canonical prefix codes, whose first bit is read first.

/// The length of each symbol's code in a complete prefix code, at most `limit`, for counts in rising order.
///
/// There must be at least two symbols, and at most `2^limit`. The lengths come in falling order.
pub(crate) fn code_lengths(counts: &[u32], limit: u32) -> Vec<u8> {
    debug_assert!(counts.len() >= 2 && counts.len() <= 1 << limit && counts.is_sorted());
    // Huffman's tree, from two queues: the leaves, and the inner nodes in the order made.
    let leaves = counts.len();
    let mut weights: Vec<u64> = counts.iter().map(|&count| u64::from(count)).collect();
    let mut parents = vec![0; 2 * leaves - 1];
    let (mut leaf, mut inner) = (0, leaves);
    for node in leaves..parents.len() {
        let mut weight = 0;
        for _ in 0..2 {
            let takes_leaf = leaf < leaves && (inner == node || weights[leaf] <= weights[inner]);
            let child = if takes_leaf { &mut leaf } else { &mut inner };
            weight += weights[*child];
            parents[*child] = node;
            *child += 1;
        }
        weights.push(weight);
    }
    let mut depths = vec![0u32; parents.len()];
    for node in (0..parents.len() - 1).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    let mut per_length = vec![0u32; limit as usize + 1];
    depths[..leaves].iter().for_each(|&depth| per_length[depth.min(limit) as usize] += 1);
    // Cutting the long codes overfilled the code space. Each step frees one unit of it, at the least cost.
    let used: u32 = per_length.iter().enumerate().map(|(length, count)| count << (limit - length as u32)).sum();
    for _ in 1 << limit..used {
        let shorter = per_length[..limit as usize].iter().rposition(|&count| count > 0).unwrap_or(0);
        per_length[limit as usize] -= 1;
        per_length[shorter] -= 1;
        per_length[shorter + 1] += 2;
    }
    let lengths = per_length.iter().enumerate().rev();
    lengths.flat_map(|(length, &count)| std::iter::repeat_n(length as u8, count as usize)).collect()
}

/// Hands out the codes of symbols that come in order of length.
#[derive(Debug, Default)]
pub(crate) struct CodeSpace {
    /// In codes of the greatest length.
    used: usize,
}

impl CodeSpace {
    pub(crate) const LONGEST: u32 = 12;

    /// The next code of 1 to `LONGEST` bits, with its first bit lowest. The space must not be full.
    #[inline(always)]
    pub(crate) fn take(&mut self, length: u32) -> u16 {
        let code = REVERSED[self.used % REVERSED.len()];
        self.used += REVERSED.len() >> length;
        code
    }
}

/// Most processors take ten instructions to reverse bits.
static REVERSED: [u16; 1 << CodeSpace::LONGEST] = {
    let (mut reversed, mut code) = ([0; _], 0);
    while code < 1 << CodeSpace::LONGEST {
        reversed[code] = (code as u16).reverse_bits() >> (u16::BITS - CodeSpace::LONGEST);
        code += 1;
    }
    reversed
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_huffmans_where_the_limit_allows() {
        assert_eq!(code_lengths(&[1, 1, 2, 4, 9], 8), [4, 4, 3, 2, 1]);
        assert_eq!(code_lengths(&[1, 1, 2, 4, 9], 3), [3, 3, 3, 3, 1]);
    }

    #[test]
    fn any_counts_fill_the_code_space_exactly() {
        bolero::check!().with_iterations(2000).with_type::<(Vec<(u32, u8)>, u8)>().for_each(|(counts, slack)| {
            let mut counts: Vec<u32> =
                counts.iter().map(|(count, shift)| count >> (shift % 32)).chain([1, 1]).collect();
            counts.sort_unstable();
            let limit = CodeSpace::LONGEST.min(counts.len().next_power_of_two().ilog2() + u32::from(slack % 4));
            let (mut space, mut uses) = (CodeSpace::default(), vec![0; 1 << limit]);
            for &length in code_lengths(&counts, limit).iter().rev() {
                assert!(u32::from(length) <= limit);
                uses[space.take(length.into()).into()..].iter_mut().step_by(1 << length).for_each(|uses| *uses += 1);
            }
            assert!(uses.iter().all(|&uses| uses == 1));
        });
    }
}
