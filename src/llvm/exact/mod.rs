//! Giving a file back byte for byte: what its modules predict, and the differences. `spec/exact.md` defines it.
//!
//! Three things are corrected, each before the next is judged: the lists that number types, values and metadata; the
//! records; and the form of their bits.

mod align;
mod differences;
mod keep;
mod lists;
mod offsets;
mod replay;
mod tape;

use byteorder::{ByteOrder, LittleEndian};

pub(super) use self::keep::{keep, keep_without_ir};
use self::replay::replay;
use crate::error::{Error, Result, bail, ensure, error};
use crate::ir::Module;
use crate::ir::module::exact::Exact;
use crate::limits::Budget;

/// The file is its literal bytes.
const NO_PREDICTOR: u64 = 0;
/// Any change to what is predicted, or to how differences are coded, needs a new number beside this one.
const PREDICTOR: u64 = 1;

/// The file that a module came from, checked against its checksum.
pub(crate) fn original(module: &Module, exact: &Exact) -> Result<Vec<u8>> {
    let budget = Budget::new(exact.limits, exact.input_len);
    let file = match (exact.predictor, &exact.parts[..]) {
        (NO_PREDICTOR, [literals]) => expand(literals, &budget),
        (PREDICTOR, [literals, form, scripts @ ..]) if scripts.len() == 1 + exact.others.len() => {
            let modules = std::iter::once(module).chain(&exact.others);
            expand(literals, &budget)
                .and_then(|literals| replay(modules.zip(scripts), form, &literals, exact.len, &budget))
        }
        (NO_PREDICTOR | PREDICTOR, parts) => Err(error!(Malformed, "it has {} parts", parts.len())),
        (newer, _) => {
            bail!(
                Unsupported,
                "the exact bytes need predictor {newer}, and this irpack has only {PREDICTOR}; upgrade it"
            )
        }
    };
    let checked = file.and_then(|file| {
        let is_same = file.len() as u64 == exact.len && crc32fast::hash(&file) == exact.checksum;
        ensure!(is_same, Checksum, "the bytes that it gives are not those of the original file");
        Ok(file)
    });
    checked.map_err(|error: Error| error.in_block("exact bytes"))
}

/// The parts of an original that is predicted from its modules, with the literal bytes, which come first, as they are.
#[cfg(feature = "pack")]
pub(crate) fn plain_parts(exact: &Exact) -> Option<Vec<Vec<u8>>> {
    let (literals, others) = exact.parts.split_first().filter(|_| exact.predictor != NO_PREDICTOR)?;
    let literals = expand(literals, &Budget::new(exact.limits, exact.input_len)).ok()?;
    Some([literals].into_iter().chain(others.iter().cloned()).collect())
}

/// Undoes [`plain_parts`].
#[cfg(feature = "pack")]
pub(crate) fn stored_parts(parts: &[&[u8]]) -> Vec<Vec<u8>> {
    (0..).zip(parts).map(|(position, part)| if position == 0 { compress(part) } else { part.to_vec() }).collect()
}

fn compress(literals: &[u8]) -> Vec<u8> {
    [&(literals.len() as u64).to_le_bytes()[..], &lz4_flex::compress(literals)].concat()
}

fn expand(part: &[u8], budget: &Budget) -> Result<Vec<u8>> {
    let damaged = || error!(Malformed, "the literal bytes cannot be decompressed");
    let (len, compressed) = part.split_at_checked(8).ok_or_else(damaged)?;
    let len = LittleEndian::read_u64(len);
    budget.charge(len, 1)?;
    let len = usize::try_from(len).ok().filter(|&len| len / 256 <= compressed.len()).ok_or_else(damaged)?;
    lz4_flex::decompress(compressed, len).ok().filter(|literals| literals.len() == len).ok_or_else(damaged)
}
