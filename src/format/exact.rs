//! The block of exact bytes: one page, whose parts only the predictor that it names can read.

use super::container::{Page, read_varint, write_varint};
use super::encode::Effort;
use crate::error::{Result, ensure, error};
use crate::ir::Module;
use crate::ir::module::exact::Exact;
use crate::limits::Budget;

/// Ends the page if the file holds no IR.
const NO_IR: u8 = 1;

pub(super) fn encode(exact: &Exact, effort: &Effort) -> Page {
    let mut bytes = Vec::new();
    [exact.predictor, exact.len, exact.checksum.into()].into_iter().for_each(|field| write_varint(&mut bytes, field));
    // Import and loading make only packed modules, and nothing can edit these.
    let others: Vec<Vec<u8>> = exact.others.iter().map(|other| super::encode::encode(other, effort)).collect();
    for list in [&exact.parts, &others] {
        write_varint(&mut bytes, list.len() as u64);
        for part in list {
            write_varint(&mut bytes, part.len() as u64);
            bytes.extend(part);
        }
    }
    bytes.extend((!exact.holds_ir).then_some(NO_IR));
    Page { bytes, items: 1 }
}

/// The data without its other modules, and the `.irp` file of each of those.
pub(super) fn decode<'a>(mut page: &'a [u8], budget: &Budget, input_len: u64) -> Result<(Exact, Vec<&'a [u8]>)> {
    budget.charge(page.len() as u64, 1)?;
    let bytes = &mut page;
    let (predictor, len, checksum) = (read_varint(bytes)?, read_varint(bytes)?, read_varint(bytes)?);
    let checksum = u32::try_from(checksum).map_err(|_| error!(Malformed, "the checksum is not a 32-bit number"))?;
    let parts = read_parts(bytes, budget, size_of::<Vec<u8>>())?.into_iter().map(<[u8]>::to_vec).collect();
    let others = read_parts(bytes, budget, size_of::<Module>())?;
    ensure!(matches!(bytes, [] | [NO_IR]), Malformed, "a page goes on after its last item");
    let (holds_ir, limits) = (bytes.is_empty(), *budget.limits());
    Ok((Exact { predictor, len, checksum, holds_ir, parts, others: Vec::new(), limits, input_len }, others))
}

/// `cost` is the memory that each will take beside its bytes.
fn read_parts<'a>(bytes: &mut &'a [u8], budget: &Budget, cost: usize) -> Result<Vec<&'a [u8]>> {
    let count = read_varint(bytes)?;
    ensure!(count <= bytes.len() as u64, Malformed, "a page ends too early");
    budget.charge(count, size_of::<&[u8]>() + cost)?;
    let part = |_| {
        let len = usize::try_from(read_varint(bytes)?).ok();
        len.and_then(|len| bytes.split_off(..len)).ok_or_else(|| error!(Malformed, "a page ends too early"))
    };
    (0..count).map(part).collect()
}
