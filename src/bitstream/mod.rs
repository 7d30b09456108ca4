//! Bit-level coding that knows no IR.

mod abbreviation;
mod adaptive;
mod arithmetic;
mod block_reader;
mod block_writer;
mod cursor;
mod golomb;
mod item;
mod packing;
mod prefix_code;
mod record_buffer;
mod verbatim;
mod wide_cpu;
mod window;
mod writer;

pub(crate) use adaptive::{Adaptive, Decoder, Encoder};
pub(crate) use arithmetic::{Arithmetic, Channel, Coded, Coding};
pub(crate) use block_reader::{BlockReader, Bookmark, Entry, Inside};
pub(crate) use block_writer::{BlockFormat, BlockWriter, Operand, Rest};
pub(crate) use cursor::{BitCursor, PEEK_BITS, ones};
pub(crate) use golomb::{golomb_halves, golomb_len};
pub(crate) use item::{Fields, Item};
pub(crate) use prefix_code::{CodeSpace, code_lengths};
pub(crate) use record_buffer::RecordBuffer;
pub(crate) use verbatim::{Composer, Dissector};
pub(crate) use wide_cpu::{on_best_cpu, rarely, run_on_best_cpu};
pub(crate) use writer::BitWriter;
