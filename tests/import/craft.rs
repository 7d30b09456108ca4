//! Writing bitcode record by record, one bit at a time. It shares nothing with the crate.

use irpack::{Error, Module};

pub const MODULE: u64 = 8;
pub const ATTRIBUTE_LISTS: u64 = 9;
pub const ATTRIBUTE_GROUPS: u64 = 10;
pub const CONSTANTS: u64 = 11;
pub const FUNCTION: u64 = 12;
pub const IDENTIFICATION: u64 = 13;
pub const NAMES: u64 = 14;
pub const METADATA: u64 = 15;
pub const ATTACHMENTS: u64 = 16;
pub const TYPES: u64 = 17;
pub const KINDS: u64 = 22;
pub const STRING_TABLE: u64 = 23;

/// The width of abbreviation ids inside every block.
pub const ID_WIDTH: u32 = 4;

#[derive(Clone)]
pub enum Item {
    Block(u64, Vec<Item>),
    Record(u64, Vec<u64>),
    /// Fields as a value and a width, for abbreviations and the records that use them.
    Fields(Vec<(u64, u32)>),
    /// A string table's record.
    Blob(Vec<u8>),
}

pub fn block(id: u64, items: impl IntoIterator<Item = Item>) -> Item {
    Item::Block(id, items.into_iter().collect())
}

pub fn record(code: u64, operands: &[u64]) -> Item {
    Item::Record(code, operands.to_vec())
}

/// A record that ends in a string.
pub fn text(code: u64, operands: &[u64], text: &str) -> Item {
    Item::Record(code, operands.iter().copied().chain(text.bytes().map(u64::from)).collect())
}

#[derive(Default)]
struct Bits {
    bytes: Vec<u8>,
    len: usize,
}

impl Bits {
    fn fixed(&mut self, value: u64, width: u32) {
        for bit in 0..width {
            self.bytes.resize(self.len / 8 + 1, 0);
            self.bytes[self.len / 8] |= ((value >> bit & 1) as u8) << (self.len % 8);
            self.len += 1;
        }
    }

    fn vbr(&mut self, value: u64, width: u32) {
        let rest = value >> (width - 1);
        self.fixed(value, width - 1);
        self.fixed((rest != 0).into(), 1);
        if rest != 0 {
            self.vbr(rest, width);
        }
    }

    fn align(&mut self) {
        self.fixed(0, (self.len.wrapping_neg() % 32) as u32);
    }

    fn item(&mut self, item: &Item, id_width: u32) {
        match item {
            Item::Block(id, items) => {
                self.fixed(1, id_width);
                self.vbr(*id, 8);
                self.vbr(ID_WIDTH.into(), 4);
                self.align();
                self.fixed(0, 32);
                let start = self.bytes.len();
                items.iter().for_each(|item| self.item(item, ID_WIDTH));
                self.fixed(0, ID_WIDTH);
                self.align();
                let words = (self.bytes.len() - start) as u32 / 4;
                self.bytes[start - 4..start].copy_from_slice(&words.to_le_bytes());
            }
            Item::Record(code, operands) => {
                self.fixed(3, id_width);
                [*code, operands.len() as u64].iter().chain(operands).for_each(|&value| self.vbr(value, 6));
            }
            Item::Fields(fields) => fields.iter().for_each(|&(value, width)| self.fixed(value, width)),
            Item::Blob(bytes) => {
                // Defines the abbreviation [literal 1, blob], and uses it.
                let fields = vec![(2, id_width), (2, 5), (1, 1), (1, 8), (0, 1), (5, 3), (4, id_width)];
                self.item(&Item::Fields(fields), id_width);
                self.vbr(bytes.len() as u64, 6);
                self.align();
                bytes.iter().for_each(|&byte| self.fixed(byte.into(), 8));
                self.align();
            }
        }
    }
}

pub fn stream(items: impl IntoIterator<Item = Item>) -> Vec<u8> {
    let mut bits = Bits { bytes: b"BC\xc0\xde".to_vec(), len: 32 };
    items.into_iter().for_each(|item| bits.item(&item, 2));
    bits.bytes
}

pub fn identification(producer: &str) -> Item {
    block(IDENTIFICATION, [text(1, &[], producer), record(2, &[0])])
}

pub fn module(items: impl IntoIterator<Item = Item>) -> Item {
    block(MODULE, [record(1, &[2])].into_iter().chain(items))
}

/// A whole file, whose string table is the alphabet.
pub fn file(producer: &str, items: impl IntoIterator<Item = Item>) -> Vec<u8> {
    stream([identification(producer), module(items), block(STRING_TABLE, [Item::Blob((b'a'..=b'z').collect())])])
}

/// The ids of [`types`].
pub const I32: u64 = 0;
pub const PTR: u64 = 1;
pub const SIGNATURE: u64 = 2;
pub const I64: u64 = 3;

/// `i32`, `ptr`, `i32 (i32)` and `i64`.
pub fn types() -> Item {
    block(TYPES, [record(7, &[32]), record(25, &[0]), record(21, &[0, I32, I32]), record(7, &[64])])
}

/// An external variable named by one letter. `initializer` counts from one.
pub fn variable(letter: u64, ty: u64, initializer: u64) -> Item {
    record(7, &[letter, 1, ty, 2, initializer, 0, 0, 0])
}

/// A defined function of [`SIGNATURE`], named by one letter.
pub fn function(letter: u64) -> Item {
    record(8, &[letter, 1, SIGNATURE, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0])
}

/// A body of one block that holds `items` and then returns the last value.
pub fn returning(items: impl IntoIterator<Item = Item>) -> Item {
    block(FUNCTION, [record(1, &[1])].into_iter().chain(items).chain([record(10, &[1])]))
}

/// `!n = !{...}`
pub fn named_metadata(ids: &[u64]) -> [Item; 2] {
    [text(4, &[], "n"), record(10, ids)]
}

#[track_caller]
pub fn read(items: impl IntoIterator<Item = Item>) -> Module {
    Module::from_bitcode(&file("LLVM22.1.0", items)).unwrap()
}

#[track_caller]
pub fn refuse(items: impl IntoIterator<Item = Item>) -> Error {
    Module::from_bitcode(&file("LLVM22.1.0", items)).unwrap_err()
}
