//! Reading a page of strings. The original encoding has their lengths, then their bytes under LZ4.

use super::Codebook;
use super::page::Streams;
use crate::bitstream::BitCursor;
use crate::error::{Result, bail, ensure, error};
use crate::format::container::{Extent, read_varint};
use crate::format::strings::{DICTIONARY, MAX_MATCH};

pub(in crate::format) const STORED: u64 = 0;
const LZ4: u64 = 1;
const LZ4_WITH_DICTIONARY: u64 = 2;
pub(in crate::format) const ORDER_BITS: u32 = 3;

/// LZ4 spends at least a byte on 255, and a sequence takes at least two bits.
const MAX_LZ4_RATIO: u64 = 255;
const MAX_SEQUENCE_RATIO: u64 = 4 * MAX_MATCH as u64;

enum Form<'a> {
    Original { method: u64, rest: &'a [u8] },
    Sequences { streams: Streams<'a>, book: &'a Codebook, dictionary: &'static [u8] },
}

/// A page whose sizes are known to be possible.
pub(super) struct StringPage<'a> {
    pub(super) raw_len: usize,
    form: Form<'a>,
}

impl<'a> StringPage<'a> {
    /// The original encoding has no `book`.
    pub(super) fn new(mut page: &'a [u8], place: &Extent, book: Option<&'a Codebook>) -> Result<Self> {
        let (raw_len, ratio, form) = match book {
            None => {
                let head = read_varint(&mut page)?;
                (head >> 2, MAX_LZ4_RATIO, Form::Original { method: head & 3, rest: page })
            }
            Some(book) => {
                let (streams, dictionary) = (Streams::of(page)?, if place.first == 0 { DICTIONARY } else { &[] });
                (streams.count.into(), MAX_SEQUENCE_RATIO, Form::Sequences { streams, book, dictionary })
            }
        };
        let (len, items) = (page.len() as u64, place.items);
        let is_possible = raw_len <= (len * ratio).min(u32::MAX.into()) && items as u64 <= len * 8;
        ensure!(is_possible, Malformed, "a page of {len} bytes cannot hold {items} strings of {raw_len} bytes");
        Ok(Self { raw_len: raw_len as usize, form })
    }

    /// Fills `ends` with where each string ends when the first starts at `start`, and `bytes` with at least the first
    /// `wanted` strings.
    pub(super) fn decode(&self, start: u32, (ends, wanted): (&mut [u32], usize), bytes: &mut [u8]) -> Result<()> {
        let (method, rest) = match self.form {
            Form::Original { method, rest } => (method, rest),
            Form::Sequences { streams, book, dictionary } => {
                return super::sequences::decode(streams, (book, dictionary), start, (ends, wanted), bytes);
            }
        };
        let mut cursor = BitCursor::new(rest);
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
        let payload = &rest[cursor.position().div_ceil(8) as usize..];
        let written = match method {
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
