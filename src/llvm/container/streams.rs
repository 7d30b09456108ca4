//! Splitting bytes that start with bitcode into streams, past wrappers and padding.

use byteorder::{ByteOrder, LittleEndian};

use super::Stream;
use crate::error::{Result, ensure, error};
use crate::llvm::codes::MAGIC;

/// Starts the header that Darwin targets put before bitcode.
pub(crate) const WRAPPER_MAGIC: [u8; 4] = 0x0b17_c0de_u32.to_le_bytes();
/// The header's five words: magic, version, offset, size and CPU type.
pub(crate) const WRAPPER_LEN: usize = 20;
/// The words that start a block: its id and its length. LLVM ignores a tail that is no longer than they are.
const BLOCK_HEADER_LEN: usize = 8;

pub(super) fn is_bitcode(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC) || bytes.starts_with(&WRAPPER_MAGIC)
}

pub(super) fn is_cut_magic(bytes: &[u8]) -> bool {
    MAGIC.starts_with(bytes) || WRAPPER_MAGIC.starts_with(bytes)
}

/// Linkers pad with zeros and archivers with newlines.
pub(super) fn skip_padding(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.iter().take_while(|byte| matches!(byte, 0 | b'\n')).count()..]
}

/// Adds the streams of `part`, which starts with bitcode after any padding.
pub(super) fn split<'a>(part: &Stream<'a>, streams: &mut Vec<Result<Stream<'a>>>) {
    let mut rest = skip_padding(part.bytes);
    while !rest.is_empty() {
        let at = part.bytes.len() - rest.len();
        let (start, end, next) = match bounds(rest) {
            Ok(bounds) => bounds,
            Err(error) => return streams.push(Err(part.locate(error, at))),
        };
        let offset = part.offset + (at + start) as u64;
        streams.push(Ok(Stream { name: part.name.clone(), offset, bytes: &rest[start..end] }));
        rest = skip_padding(&rest[next..]);
        if is_ignorable(rest) {
            return;
        }
    }
}

fn is_ignorable(tail: &[u8]) -> bool {
    tail.is_empty() || (tail.len() <= BLOCK_HEADER_LEN && !is_bitcode(tail) && !is_cut_magic(tail) && !is_block(tail))
}

/// Whether the first abbreviation id, which is two bits wide at the top level, enters a block.
fn is_block(bytes: &[u8]) -> bool {
    bytes.first().is_some_and(|byte| byte & 3 == 1)
}

/// The start and end of the first stream, and where to look for the next.
fn bounds(bytes: &[u8]) -> Result<(usize, usize, usize)> {
    if bytes.starts_with(&MAGIC) {
        let end = stream_len(bytes);
        return Ok((0, end, end));
    }
    ensure!(bytes.starts_with(&WRAPPER_MAGIC), Malformed, "found bytes that are neither LLVM bitcode nor padding");
    ensure!(bytes.len() >= WRAPPER_LEN, Truncated, "the input ends inside the bitcode wrapper's header");
    let [start, size] = [8, 12].map(|field| LittleEndian::read_u32(&bytes[field..]) as usize);
    let wrapped = bytes.get(start..).and_then(|rest| rest.get(..size)).ok_or_else(|| {
        let len = bytes.len();
        error!(Truncated, "the bitcode wrapper promises {size} bytes at offset {start}, but the input has only {len}")
    })?;
    ensure!(start >= WRAPPER_LEN && wrapped.starts_with(&MAGIC), Malformed, "the bitcode wrapper holds no bitcode");
    let len = stream_len(wrapped);
    let more = is_bitcode(skip_padding(&wrapped[len..]));
    Ok((start, start + len, start + if more { len } else { size }))
}

/// Walks the top-level blocks. Damage is left in the stream for its reader, which can say more about it.
fn stream_len(bytes: &[u8]) -> usize {
    let mut rest = &bytes[MAGIC.len()..];
    while is_block(rest) {
        let Some((header, body)) = rest.split_at_checked(BLOCK_HEADER_LEN) else { return bytes.len() };
        let len = (LittleEndian::read_u32(&header[4..]) as usize).checked_mul(4);
        let Some(after) = len.and_then(|len| body.get(len..)) else { return bytes.len() };
        rest = after;
    }
    let next = skip_padding(rest);
    if is_bitcode(next) || is_ignorable(next) { bytes.len() - rest.len() } else { bytes.len() }
}
