//! Bit-level coding that knows no IR.

mod abbreviation;
mod block_reader;
mod cursor;

pub(crate) use block_reader::{BlockReader, Entry};
pub(crate) use cursor::BitCursor;
