//! Pages of strings: their lengths, then their bytes under LZ4.

use super::container::{Page, read_varint, write_varint};
use crate::bitstream::{BitCursor, BitWriter, golomb_len};
use crate::error::{Result, bail, ensure, error};

/// What the first page of a block may refer back to, so that a small module need not spell out LLVM's vocabulary.
/// Files count on every byte of it.
pub(super) const DICTIONARY: &[u8] = include_bytes!("../../spec/dictionary.txt");

const STORED: u64 = 0;
const LZ4: u64 = 1;
const LZ4_WITH_DICTIONARY: u64 = 2;
const ORDER_BITS: u32 = 3;

/// LZ4 spends at least a byte on 255.
const MAX_RATIO: u64 = 255;

pub(super) fn encode_page<'s>(strings: impl Iterator<Item = &'s [u8]>, is_first: bool, raw: &mut Vec<u8>) -> Page {
    raw.clear();
    let lengths: Vec<u32> =
        strings.inspect(|string| raw.extend_from_slice(string)).map(|string| string.len() as u32).collect();
    let (method, packed) = if is_first {
        (LZ4_WITH_DICTIONARY, lz4_flex::block::compress_with_dict(raw, DICTIONARY))
    } else {
        (LZ4, lz4_flex::block::compress(raw))
    };
    let (method, payload) = if packed.len() < raw.len() { (method, &packed) } else { (STORED, &*raw) };

    let cost =
        |&order: &u32| lengths.iter().step_by(lengths.len() / 64 + 1).map(|&len| golomb_len(len, order)).sum::<u32>();
    let order = (0..1 << ORDER_BITS).min_by_key(cost).unwrap_or(0);
    let mut bits = BitWriter::new();
    bits.write(order.into(), ORDER_BITS);
    lengths.iter().for_each(|&length| bits.write_golomb(length, order));

    let mut bytes = Vec::with_capacity(payload.len() + bits.bit_len() as usize / 8 + 8);
    write_varint(&mut bytes, (raw.len() as u64) << 2 | method);
    bytes.extend(bits.into_bytes());
    bytes.extend_from_slice(payload);
    Page { bytes, items: lengths.len() }
}

/// A page whose sizes are known to be possible.
pub(super) struct StringPage<'a> {
    pub(super) raw_len: usize,
    method: u64,
    rest: &'a [u8],
}

impl<'a> StringPage<'a> {
    pub(super) fn new(mut page: &'a [u8], items: usize) -> Result<Self> {
        let head = read_varint(&mut page)?;
        let (raw_len, len) = (head >> 2, page.len() as u64);
        let is_possible = raw_len <= (len * MAX_RATIO).min(u32::MAX.into()) && items as u64 <= len * 8;
        ensure!(is_possible, Malformed, "a page of {len} bytes cannot hold {items} strings of {raw_len} bytes");
        Ok(Self { raw_len: raw_len as usize, method: head & 3, rest: page })
    }

    /// Fills `bytes`, and `ends` with where each string ends when the first starts at `start`.
    pub(super) fn decode(&self, start: u32, ends: &mut [u32], bytes: &mut [u8]) -> Result<()> {
        let mut cursor = BitCursor::new(self.rest);
        let order = cursor.read_short(ORDER_BITS) as u32;
        let mut total = 0u64;
        for end in ends {
            total += u64::from(cursor.read_golomb(order));
            *end = start.wrapping_add(total as u32);
        }
        ensure!(
            !cursor.overran() && total == bytes.len() as u64,
            Malformed,
            "the lengths of the strings do not add up"
        );
        let payload = &self.rest[cursor.position().div_ceil(8) as usize..];
        let written = match self.method {
            STORED if payload.len() == bytes.len() => {
                bytes.copy_from_slice(payload);
                Ok(bytes.len())
            }
            STORED => Ok(payload.len()),
            LZ4 => lz4_flex::block::decompress_into(payload, bytes),
            LZ4_WITH_DICTIONARY => lz4_flex::block::decompress_into_with_dict(payload, bytes, DICTIONARY),
            method => bail!(Unsupported, "strings are packed by the unknown method {method}; upgrade irpack"),
        };
        let written = written.map_err(|cause| error!(Malformed, "the strings do not decompress: {cause}"))?;
        ensure!(written == bytes.len(), Malformed, "the strings take {written} bytes, not {}", bytes.len());
        Ok(())
    }
}
