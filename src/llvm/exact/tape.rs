//! Items held in memory, to be compared.

use std::ops::Range;

use crate::bitstream::{Fields, Item};

enum Held {
    /// With the position after the block's end.
    Enter(u32, usize),
    Exit,
    /// With the position of its first operand, and how many it has.
    Record(u32, usize, u32),
    /// One with a blob or a vast number of operands, by its position among those.
    Large(usize),
}

type LargeRecord = (u32, Box<[u64]>, Option<Box<[u8]>>);

#[derive(Default)]
pub(super) struct Tape {
    items: Vec<Held>,
    operands: Vec<u64>,
    large: Vec<LargeRecord>,
    open: Vec<usize>,
}

impl Tape {
    /// Makes room for what this many bytes of bitcode usually hold, since growing would copy it all.
    pub(super) fn reserve_for(&mut self, bytes: usize) {
        self.items.reserve(bytes / 8);
        self.operands.reserve(bytes * 2 / 3);
    }

    pub(super) fn with_room_of(other: &Self) -> Self {
        let room = |len: usize| len + len / 16;
        let (items, operands) = (Vec::with_capacity(room(other.len())), Vec::with_capacity(room(other.operands.len())));
        Self { items, operands, ..Self::default() }
    }

    /// About the memory that an item takes.
    pub(super) fn cost(item: Item<'_>) -> u64 {
        let Item::Record(fields) = item else { return size_of::<Held>() as u64 };
        (size_of::<Held>() + size_of_val(fields.operands) + fields.blob.map_or(0, <[u8]>::len)) as u64
    }

    pub(super) fn push(&mut self, item: Item<'_>) {
        let position = self.items.len();
        let held = match item {
            Item::Enter(block) => {
                self.open.push(position);
                Held::Enter(block, position + 1)
            }
            Item::Exit => {
                if let Some(Held::Enter(_, end)) = self.open.pop().map(|start| &mut self.items[start]) {
                    *end = position + 1;
                }
                Held::Exit
            }
            Item::Record(Fields { code, operands, blob: None }) if u32::try_from(operands.len()).is_ok() => {
                self.operands.extend_from_slice(operands);
                Held::Record(code, self.operands.len() - operands.len(), operands.len() as u32)
            }
            Item::Record(Fields { code, operands, blob }) => {
                self.large.push((code, operands.into(), blob.map(Box::from)));
                Held::Large(self.large.len() - 1)
            }
        };
        self.items.push(held);
    }

    pub(super) fn len(&self) -> usize {
        self.items.len()
    }

    pub(super) fn item(&self, position: usize) -> Item<'_> {
        match &self.items[position] {
            Held::Enter(block, _) => Item::Enter(*block),
            Held::Exit => Item::Exit,
            &Held::Record(code, start, len) => {
                Item::Record(Fields { code, operands: &self.operands[start..][..len as usize], blob: None })
            }
            &Held::Large(position) => {
                let (code, operands, blob) = &self.large[position];
                Item::Record(Fields { code: *code, operands, blob: blob.as_deref() })
            }
        }
    }

    /// The items of the record or the whole block at a position.
    pub(super) fn extent(&self, position: usize) -> Range<usize> {
        position..if let Held::Enter(_, end) = self.items[position] { end } else { position + 1 }
    }

    /// The positions of the records and blocks that tile some items.
    pub(super) fn children(&self, items: Range<usize>) -> Vec<usize> {
        let inside = |position: usize| (position < items.end).then_some(position);
        std::iter::successors(inside(items.start), |&position| inside(self.extent(position).end)).collect()
    }
}
