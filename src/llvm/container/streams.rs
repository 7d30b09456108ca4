//! Splitting bytes that start with bitcode into streams, past wrappers and padding.

use byteorder::{ByteOrder, LittleEndian};

use super::Stream;
use crate::error::{Result, ensure, error};
use crate::llvm::codes::MAGIC;

/// Starts the header that Darwin targets put before bitcode.
const WRAPPER_MAGIC: [u8; 4] = 0x0b17_c0de_u32.to_le_bytes();
/// The header's five words: magic, version, offset, size and CPU type.
const WRAPPER_LEN: usize = 20;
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
    streams.extend(each(part).map(|found| Ok(found?.1)));
}

/// Each stream of `part` after the bytes of its wrapper, which may be none. An error is the last item.
pub(super) fn each<'a>(part: &Stream<'a>) -> impl Iterator<Item = Result<(&'a [u8], Stream<'a>)>> {
    let mut rest = skip_padding(part.bytes);
    std::iter::from_fn(move || {
        let bytes = Some(std::mem::take(&mut rest)).filter(|bytes| !bytes.is_empty())?;
        let at = part.bytes.len() - bytes.len();
        Some(bounds(bytes).map_err(|error| part.locate(error, at)).map(|(start, end, next)| {
            rest = Some(skip_padding(&bytes[next..])).filter(|tail| !is_ignorable(tail)).unwrap_or_default();
            let offset = part.offset + (at + start) as u64;
            (&bytes[..start], Stream { name: part.name.clone(), offset, bytes: &bytes[start..end] })
        }))
    })
}

/// Puts a stream in the wrapper for a CPU.
pub(crate) fn wrap(mut stream: Vec<u8>, cpu_type: u32) -> Vec<u8> {
    let fields = [0, WRAPPER_LEN as u32, stream.len() as u32, cpu_type].map(u32::to_le_bytes);
    stream.splice(..0, [&WRAPPER_MAGIC, fields.as_flattened()].concat());
    stream.resize(stream.len().next_multiple_of(16), 0);
    stream
}

/// Wraps a stream if `model` starts with a wrapper, and for the same CPU.
pub(super) fn wrap_like(model: &[u8], stream: Vec<u8>) -> Vec<u8> {
    match model.get(..WRAPPER_LEN).filter(|header| header.starts_with(&WRAPPER_MAGIC)) {
        Some(header) => wrap(stream, LittleEndian::read_u32(&header[WRAPPER_LEN - 4..])),
        None => stream,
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

/// The id and the bytes of the top-level block that `bytes` starts with, if that is whole. No id there is above 127.
pub(super) fn first_block(bytes: &[u8]) -> Option<(u32, &[u8])> {
    let header = bytes.get(..BLOCK_HEADER_LEN).filter(|header| is_block(header))?;
    let len = (LittleEndian::read_u32(&header[4..]) as usize).checked_mul(4)?.checked_add(BLOCK_HEADER_LEN)?;
    Some(((LittleEndian::read_u32(header) >> 2) & 0xff, bytes.get(..len)?))
}

/// Walks the top-level blocks. Damage is left in the stream for its reader, which can say more about it.
fn stream_len(bytes: &[u8]) -> usize {
    let mut rest = &bytes[MAGIC.len()..];
    while is_block(rest) {
        let Some((_, block)) = first_block(rest) else { return bytes.len() };
        rest = &rest[block.len()..];
    }
    let next = skip_padding(rest);
    if is_bitcode(next) || is_ignorable(next) { bytes.len() - rest.len() } else { bytes.len() }
}
