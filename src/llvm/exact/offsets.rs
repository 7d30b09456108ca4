//! The two indexes of a module, which say where earlier items were written.

use crate::bitstream::{Fields, Item};
use crate::llvm::codes::{block, metadata, symtab};

#[derive(Default)]
pub(super) struct Offsets {
    /// The bit that functions are counted from: a word before the identification block.
    origin: u64,
    /// The word at which each function of the module starts, and how many of them the index has named.
    functions: Vec<u64>,
    named: usize,
    is_in_metadata_index: bool,
    /// The bit at which the last record under that index starts.
    last: Option<u64>,
    operands: Vec<u64>,
}

/// The operands of an index, and how many of the first are stored even when the rest can be worked out.
pub(super) struct Worked<'a> {
    pub(super) operands: &'a [u64],
    pub(super) stored: usize,
}

impl Offsets {
    /// Takes note of an item that starts at a bit. If it is an index, says what it should hold.
    #[inline(always)]
    pub(super) fn pass(&mut self, within: Option<u32>, item: Item<'_>, position: u64) -> Option<Worked<'_>> {
        match (within, item) {
            (Some(block::METADATA | block::VALUE_SYMTAB), Item::Record(fields)) => {
                return self.pass_record(within == Some(block::METADATA), fields, position);
            }
            (_, Item::Enter(block::IDENTIFICATION)) => self.origin = position.saturating_sub(32),
            (_, Item::Enter(block::MODULE)) => (self.functions, self.named) = (Vec::new(), 0),
            (_, Item::Enter(block::FUNCTION)) => self.functions.push(position.wrapping_sub(self.origin) / 32),
            (_, Item::Exit) => self.is_in_metadata_index = false,
            _ => {}
        }
        None
    }

    #[inline(always)]
    fn pass_record(&mut self, is_metadata: bool, fields: Fields<'_>, position: u64) -> Option<Worked<'_>> {
        match (is_metadata, fields.code) {
            (true, metadata::INDEX_OFFSET) => {
                (self.is_in_metadata_index, self.last) = (true, None);
                self.operands.clear();
            }
            (true, metadata::INDEX) if self.is_in_metadata_index => {
                self.is_in_metadata_index = false;
                return Some(Worked { operands: &self.operands, stored: 0 });
            }
            (true, _) if self.is_in_metadata_index => {
                self.operands.push(position - self.last.replace(position).unwrap_or(position));
            }
            (false, symtab::FNENTRY) => {
                self.operands = vec![*fields.operands.first()?, *self.functions.get(self.named)?];
                self.named += 1;
                return Some(Worked { operands: &self.operands, stored: 1 });
            }
            _ => {}
        }
        None
    }
}
