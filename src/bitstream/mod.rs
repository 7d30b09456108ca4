//! Bit-level coding that knows no IR.

mod abbreviation;
mod block_reader;
mod block_writer;
mod cursor;
mod golomb;
mod prefix_code;
mod writer;

pub(crate) use block_reader::{BlockReader, Bookmark, Entry};
pub(crate) use block_writer::{BlockFormat, BlockWriter, Operand, Rest};
pub(crate) use cursor::BitCursor;
pub(crate) use golomb::{golomb_halves, golomb_len};
pub(crate) use prefix_code::{CodeSpace, code_lengths};
pub(crate) use writer::BitWriter;
