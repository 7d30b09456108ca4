//! Comparing two texts line by line, in time that is in proportion to their length.
//!
//! The search for the fewest changed lines is quadratic, so it only ever sees a window of each text. Long texts are
//! first cut at lines that occur once in each, which keeps the windows in step.

use std::collections::HashMap;

use similar::{Algorithm, DiffOp};

/// How many lines of each text one search sees.
const WINDOW: usize = 512;

/// The runs of equal and of changed lines, in turn, that make `new` of `old`.
pub fn compare(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let mut numbers: HashMap<&str, usize> = HashMap::default();
    let texts = [old, new].map(|lines| {
        Vec::from_iter(lines.iter().map(|&line| {
            let next = numbers.len();
            *numbers.entry(line).or_insert(next)
        }))
    });
    let is_long = old.len().max(new.len()) > WINDOW;
    let anchors = if is_long { longest_ascent(&unique_pairs(&texts, numbers.len())) } else { Vec::new() };
    let mut script = Script { texts: &texts, at: [0, 0], runs: Vec::new() };
    for anchor in anchors {
        script.compare_up_to(anchor);
        script.advance([1, 1], true);
    }
    script.compare_up_to([old.len(), new.len()]);
    script.runs
}

/// The positions of the lines that occur once in each text, in the order of the first.
fn unique_pairs(texts: &[Vec<usize>; 2], distinct: usize) -> Vec<[usize; 2]> {
    let (mut counts, mut in_new) = (vec![[0usize; 2]; distinct], vec![0; distinct]);
    (0..2).for_each(|side| texts[side].iter().for_each(|&line| counts[line][side] += 1));
    texts[1].iter().enumerate().for_each(|(position, &line)| in_new[line] = position);
    let unique = texts[0].iter().enumerate().filter(|&(_, &line)| counts[line] == [1, 1]);
    unique.map(|(position, &line)| [position, in_new[line]]).collect()
}

/// As many of the pairs as can be kept in the order of both texts.
fn longest_ascent(pairs: &[[usize; 2]]) -> Vec<[usize; 2]> {
    // For each length, the pair that ends the lowest ascent of it; and for each pair, the one before it in its ascent.
    let (mut ends, mut previous) = (Vec::<usize>::new(), Vec::new());
    for (index, pair) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end][1] < pair[1]);
        previous.push(ends[..length].last().copied());
        if length == ends.len() { ends.push(index) } else { ends[length] = index }
    }
    let backwards = std::iter::successors(ends.last().copied(), |&index| previous[index]);
    let mut ascent: Vec<_> = backwards.map(|index| pairs[index]).collect();
    ascent.reverse();
    ascent
}

struct Script<'t> {
    texts: &'t [Vec<usize>; 2],
    /// The first line of each text that no run has yet.
    at: [usize; 2],
    runs: Vec<DiffOp>,
}

impl<'t> Script<'t> {
    fn rest(&self, ends: [usize; 2]) -> [&'t [usize]; 2] {
        [0, 1].map(|side| &self.texts[side][self.at[side]..ends[side]])
    }

    fn advance(&mut self, [old, new]: [usize; 2], is_equal: bool) {
        let [old_index, new_index] = self.at;
        self.at = [old_index + old, new_index + new];
        match (self.runs.last_mut(), is_equal) {
            _ if old + new == 0 => {}
            (Some(DiffOp::Equal { len, .. }), true) => *len += old,
            (Some(DiffOp::Replace { old_len, new_len, .. }), false) => {
                (*old_len, *new_len) = (*old_len + old, *new_len + new)
            }
            (_, true) => self.runs.push(DiffOp::Equal { old_index, new_index, len: old }),
            (_, false) => self.runs.push(DiffOp::Replace { old_index, old_len: old, new_index, new_len: new }),
        }
    }

    fn compare_up_to(&mut self, ends: [usize; 2]) {
        let [old, new] = self.rest(ends);
        let shared_start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        self.advance([shared_start; 2], true);
        let [old, new] = self.rest(ends);
        let shared_end = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
        let ends = ends.map(|end| end - shared_end);
        while self.at != ends {
            self.compare_window(ends);
        }
        self.advance([shared_end; 2], true);
    }

    fn compare_window(&mut self, ends: [usize; 2]) {
        let rest = self.rest(ends);
        let is_last = rest.iter().all(|lines| lines.len() <= WINDOW);
        let [old, new] = rest.map(|lines| &lines[..lines.len().min(WINDOW)]);
        let mut taken = 0;
        for run in similar::capture_diff_slices(Algorithm::Myers, old, new) {
            // What the search found near the window's end may be a poor choice, so the next window starts half way.
            if taken >= (old.len() + new.len()).div_ceil(2) && !is_last {
                break;
            }
            let lengths = [run.old_range().len(), run.new_range().len()];
            self.advance(lengths, matches!(run, DiffOp::Equal { .. }));
            taken += lengths[0] + lengths[1];
        }
    }
}
