//! Items held in memory, to be compared.

use std::ops::Range;

use crate::bitstream::{Fields, Item};

enum Held {
    /// With the position after the block's end.
    Enter(u32, usize),
    Exit,
    Record {
        code: u32,
        operands: Range<usize>,
        blob: Option<Box<[u8]>>,
    },
}

#[derive(Default)]
pub(super) struct Tape {
    items: Vec<Held>,
    operands: Vec<u64>,
    open: Vec<usize>,
}

impl Tape {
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
            Item::Record(Fields { code, operands, blob }) => {
                let start = self.operands.len();
                self.operands.extend(operands);
                Held::Record { code, operands: start..self.operands.len(), blob: blob.map(Box::from) }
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
            Held::Record { code, operands, blob } => {
                Item::Record(Fields { code: *code, operands: &self.operands[operands.clone()], blob: blob.as_deref() })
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
