//! The word-at-a-time bit writer and cursor, against a plain vector of bits.

use bitvec::prelude::{BitSlice, BitVec, Lsb0};

use crate::bitstream::{BitCursor, BitWriter};

/// The reference for reading: one bit at a time, with zeros past the end.
struct PlainCursor<'a> {
    bits: &'a BitSlice<u8, Lsb0>,
    position: usize,
}

impl PlainCursor<'_> {
    fn read(&mut self, width: u32) -> u64 {
        let start = self.position;
        self.position += width as usize;
        (start..self.position)
            .rev()
            .fold(0, |value, at| value << 1 | u64::from(self.bits.get(at).is_some_and(|bit| *bit)))
    }

    fn read_vbr(&mut self, width: u32) -> Option<u64> {
        let mut value = 0u128;
        for shift in (0..).step_by(width as usize - 1) {
            value |= u128::from(self.read(width - 1)) << shift;
            let has_more = self.read(1) == 1;
            let fitting = u64::try_from(value).ok().filter(|_| shift < 64)?;
            if !has_more {
                return Some(fitting);
            }
        }
        None
    }
}

fn push_bits(bits: &mut BitVec<u8, Lsb0>, value: u64, width: u32) {
    bits.extend((0..width).map(|at| value >> at & 1 == 1));
}

/// Reads the input with both cursors and writes what is read with both writers. The input also says how, backwards.
pub fn bit_cursor(input: &[u8]) {
    let (mut fast, mut plain) = (BitCursor::new(input), PlainCursor { bits: BitSlice::from_slice(input), position: 0 });
    let (mut writer, mut written) = (BitWriter::new(), BitVec::<u8, Lsb0>::new());
    for step in input.rchunks_exact(2).take(256) {
        let (width, chunk) = (u32::from(step[1]) % 65, 2 + u32::from(step[1]) % 31);
        match step[0] % 8 {
            0..=2 => {
                let value = fast.read(width);
                assert_eq!(value, plain.read(width));
                writer.write(value, width);
                push_bits(&mut written, value, width);
            }
            3..=5 => {
                let (value, chunk) =
                    if step[0] % 8 == 3 { (fast.read_vbr6(), 6) } else { (fast.read_vbr(chunk), chunk) };
                assert_eq!(value, plain.read_vbr(chunk));
                let mut rest = value.unwrap_or(u64::MAX);
                writer.write_vbr(rest, chunk);
                loop {
                    push_bits(&mut written, rest, chunk - 1);
                    rest >>= chunk - 1;
                    written.push(rest != 0);
                    if rest == 0 {
                        break;
                    }
                }
            }
            6 => {
                fast.align_to_word();
                plain.position = plain.position.next_multiple_of(32);
                let bytes = fast.read_bytes(width.into());
                assert_eq!(bytes, input.get(plain.position / 8..plain.position / 8 + width as usize));
                let bytes = bytes.unwrap_or_default();
                plain.position += 8 * bytes.len();
                writer.write_bytes(bytes);
                written.resize(written.len().next_multiple_of(8), false);
                written.extend_from_raw_slice(bytes);
            }
            _ => {
                plain.position = usize::from(step[1]) * (input.len() * 8 + 70) / 255;
                fast.seek(plain.position as u64);
            }
        }
        assert_eq!((fast.position(), fast.overran()), (plain.position as u64, plain.position > plain.bits.len()));
        assert_eq!(writer.bit_len(), written.len() as u64);
    }
    written.set_uninitialized(false);
    assert_eq!(writer.into_bytes(), written.into_vec());
}
