//! Writing a file from its predicted items, as they come, and the edits to them.

use super::differences::{Corrected, Differences, Edit, context};
use super::lists::ListDecoder;
use super::offsets::Offsets;
use crate::bitstream::{Coded, Composer, Decoder, Fields, Item};
use crate::error::{Error, Result, bail, ensure};
use crate::ir::Module;
use crate::limits::Budget;
use crate::llvm::codes::MAGIC;
use crate::llvm::export::prediction::Orders;

/// Stands for the block around what is in none.
pub(super) const NO_BLOCK: u32 = u32::MAX;

/// Bytes between streams, with the magic number of the next, as a record outside any block.
pub(super) fn gap(bytes: &[u8]) -> Item<'_> {
    Item::Record(Fields { blob: Some(bytes), ..Fields::default() })
}

/// The prediction for one module's share of a file.
pub(super) fn predict(orders: &Orders<'_>, listener: &mut dyn FnMut(Item<'_>)) -> Result<()> {
    listener(gap(&MAGIC));
    orders.predict(listener)
}

struct Output<'a> {
    composer: Composer<'a>,
    offsets: Offsets,
    /// The bits of the original.
    bit_len: u64,
}

impl Output<'_> {
    #[inline(always)]
    fn write(&mut self, item: Item<'_>) -> Result<()> {
        let (within, position) = (self.composer.block(), self.composer.position());
        ensure!(position <= self.bit_len, Malformed, "it gives more bytes than the original had");
        let worked = self.offsets.pass(within, item, position);
        let item = match (item, worked) {
            (Item::Record(fields), _) if within.is_none() => {
                self.composer.write_bytes(fields.blob.unwrap_or_default());
                return Ok(());
            }
            (Item::Record(fields), Some(worked)) if worked.stored == fields.operands.len() => {
                Item::Record(Fields { operands: worked.operands, ..fields })
            }
            _ => item,
        };
        self.composer.write(item)
    }
}

struct Replay<'a, 'o> {
    out: &'a mut Output<'o>,
    differences: Differences<'a, Coded<'a>>,
    corrected: Corrected,
    /// How many of the coming items are right.
    run: u64,
    failure: Option<Error>,
}

impl Replay<'_, '_> {
    #[inline(always)]
    fn take(&mut self, predicted: Item<'_>) {
        let outcome = if self.run > 0 {
            self.run -= 1;
            self.out.write(predicted)
        } else if self.failure.is_none() {
            self.edit(Some(predicted))
        } else {
            return;
        };
        if let Err(error) = outcome {
            (self.run, self.failure) = (0, Some(error));
        }
    }

    /// Makes edits up to the one that takes a predicted item, or after the last to the end.
    #[inline(never)]
    fn edit(&mut self, predicted: Option<Item<'_>>) -> Result<()> {
        loop {
            let (edit, block) = (self.differences.edit(Edit::End), self.out.composer.block().unwrap_or(NO_BLOCK));
            ensure!(!self.differences.coder.arithmetic.overran(), Malformed, "the edits end too early");
            let item = match (edit, predicted) {
                (Edit::Drop, Some(_)) | (Edit::End, None) => return Ok(()),
                (Edit::Keep(run), Some(item)) => {
                    self.run = run - 1;
                    item
                }
                (Edit::Patch, Some(Item::Record(guess))) => {
                    self.differences.patch(block, guess, Fields::default(), &mut self.corrected)?;
                    Item::Record(self.corrected.fields(guess.code))
                }
                (Edit::Insert(code), _) => {
                    self.differences.insert(block, Fields { code, ..Fields::default() }, &mut self.corrected)?;
                    Item::Record(self.corrected.fields(code))
                }
                (Edit::Enter(block), _) => Item::Enter(block),
                (Edit::Exit, _) => Item::Exit,
                _ => bail!(Malformed, "an edit does not fit what was predicted"),
            };
            self.out.write(item)?;
            if matches!(edit, Edit::Keep(_) | Edit::Patch) {
                return Ok(());
            }
        }
    }
}

/// The file of some modules, each with its script. Its length and checksum are left to the caller.
pub(super) fn replay<'a>(
    modules: impl Iterator<Item = (&'a Module, &'a Vec<u8>)>,
    form: &[u8],
    mut literals: &[u8],
    len: u64,
    budget: &Budget,
) -> Result<Vec<u8>> {
    budget.charge(len, 1)?;
    // The writer works a little ahead of what it has written.
    let capacity = len.min(1 << 30) as usize + (48 << 10);
    let mut out = Output { composer: Composer::new(form, capacity), offsets: Offsets::default(), bit_len: 8 * len };
    for (module, script) in modules {
        let (module, mut coder) = (module.packed()?, Decoder::new(script));
        let sorts_constants = coder.flag(context::SORTS_CONSTANTS, 0, false);
        let orders = Orders::of(&module, sorts_constants, &mut ListDecoder { coder: &mut coder, budget }, budget)?;
        let differences = Differences::new(coder, &mut literals, budget);
        let mut replay = Replay { out: &mut out, differences, corrected: Corrected::default(), run: 0, failure: None };
        predict(&orders, &mut |item| replay.take(item))?;
        replay.failure.take().map_or(Ok(()), Err)?;
        ensure!(replay.run == 0, Malformed, "more items are kept than were predicted");
        replay.edit(None)?;
        ensure!(replay.differences.coder.arithmetic.is_at_end(), Malformed, "the edits go on after their end");
    }
    ensure!(literals.is_empty(), Malformed, "some literal bytes are not used");
    out.composer.finish()
}
