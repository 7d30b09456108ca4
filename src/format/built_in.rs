//! The codebooks that a block may use without storing one. Files count on every bit of them.

use super::container::{BlockKind, read_varint};

/// For each of the blocks 1 to 12, a length and that many bytes.
pub(super) const CODEBOOKS: &[u8] = include_bytes!("../../spec/codebooks.bin");

/// The bytes of the built-in codebook of a block that has a family.
pub(super) fn codebook(block: BlockKind) -> &'static [u8] {
    let mut rest = CODEBOOKS;
    let mut all = std::iter::from_fn(|| read_varint(&mut rest).ok().and_then(|len| rest.split_off(..len as usize)));
    all.nth(block.number() - BlockKind::Strings.number()).expect("every family has a codebook")
}
