//! What the writer and the reader of a page of strings agree on.

use std::hint::select_unpredictable;

use super::family::string;

/// What the first page of a block may refer back to, so that a small module need not spell out LLVM's vocabulary.
/// Files count on every byte of it.
pub(super) const DICTIONARY: &[u8] = include_bytes!("../../spec/dictionary.txt");

/// A token has the length of a run of bytes above that of a match. The highest of either says that more follows.
pub(super) const LONG_RUN: usize = 7;
pub(super) const LONG_MATCH: usize = 31;
pub(super) const MIN_MATCH: usize = 4;
/// This bounds what a page decodes to.
pub(super) const MAX_MATCH: usize = MIN_MATCH + LONG_MATCH + 1023;

/// The distance of a match that stands for hexadecimal digits.
pub(super) const DIGITS: usize = 0;
pub(super) const DIGIT_BITS: u32 = 4;

/// The context of a distance, by the match's part of its token.
#[inline(always)]
pub(super) fn distance_context(length: usize) -> usize {
    let longer = select_unpredictable(length >= 12, string::LONG_DISTANCE, string::MIDDLE_DISTANCE);
    select_unpredictable(length >= 4, longer, string::SHORT_DISTANCE)
}

pub(super) const EACH_BYTE: u64 = u64::MAX / 255;
