//! Bit-level coding that knows no IR.

mod abbreviation;
mod block_reader;
mod cursor;
mod writer;

pub(crate) use block_reader::{BlockReader, Bookmark, Entry};
pub(crate) use cursor::BitCursor;
pub(crate) use writer::BitWriter;
