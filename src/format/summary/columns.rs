//! Columns of numbers, each in the shortest of a few codes.

use foldhash::HashMap;

use crate::bitstream::{BitCursor, BitWriter, golomb_len};
use crate::error::{Result, ensure, error};
use crate::limits::Budget;

const CONSTANT: u64 = 0;
const PLAIN: u64 = 1;
/// Each number is a step from the one before.
const STEPS: u64 = 2;
/// Each number is a position in a table, which has the most frequent first.
const RANKS: u64 = 3;
const METHOD_BITS: u32 = 2;

const ORDER_BITS: u32 = 4;
/// The orders below this are those of Golomb codes. This one stands for 32 bits, which suits hashes.
const FIXED: u32 = 8;

/// A constant column takes no room, so this bounds what a page decodes to. A writer pads the page to keep it.
const MAX_NUMBERS_PER_BYTE: usize = 64;

/// The best order for some numbers, and the bits that they then take.
fn best_order(numbers: &[u32]) -> (u64, u32) {
    let cost = |order| numbers.iter().map(|&number| u64::from(golomb_len(number, order))).sum();
    (0..FIXED).map(|order| (cost(order), order)).fold((32 * numbers.len() as u64, FIXED), Ord::min)
}

fn write_run(bits: &mut BitWriter, numbers: &[u32], order: u32) {
    bits.write(order.into(), ORDER_BITS);
    for &number in numbers {
        if order == FIXED { bits.write(number.into(), 32) } else { bits.write_golomb(number, order) }
    }
}

fn read_run(bits: &mut BitCursor<'_>, count: usize) -> Result<Vec<u32>> {
    let order = bits.read(ORDER_BITS) as u32;
    ensure!(order <= FIXED, Malformed, "there is no code of order {order}");
    ensure!(count as u64 <= bits.bits_left(), Malformed, "a column ends too early");
    Ok((0..count).map(|_| if order == FIXED { bits.read(32) as u32 } else { bits.read_golomb(order) }).collect())
}

fn write_column(bits: &mut BitWriter, numbers: &[u32]) {
    bits.write_golomb(numbers.len() as u32, 0);
    let Some(&first) = numbers.first() else { return };
    if numbers.iter().all(|&number| number == first) {
        bits.write(CONSTANT, METHOD_BITS);
        return bits.write_golomb(first, 0);
    }
    let steps = numbers.iter().scan(0, |last, &number| Some(number.wrapping_sub(std::mem::replace(last, number))));
    let steps: Vec<u32> = steps.map(|step| step << 1 ^ (step as i32 >> 31) as u32).collect();
    let mut counts: HashMap<u32, usize> = HashMap::default();
    numbers.iter().for_each(|&number| *counts.entry(number).or_default() += 1);
    let mut table: Vec<u32> = counts.keys().copied().collect();
    table.sort_by_cached_key(|number| (std::cmp::Reverse(counts[number]), *number));
    let positions: HashMap<u32, u32> = table.iter().copied().zip(0..).collect();
    let ranks: Vec<u32> = numbers.iter().map(|number| positions[number]).collect();

    let [plain, stepped, ranked, listed] = [numbers, &steps, &ranks, &table].map(best_order);
    let table_cost = listed.0 + u64::from(golomb_len(table.len() as u32, 0) + ORDER_BITS);
    let (_, method) = (plain.0, PLAIN).min((stepped.0, STEPS)).min((ranked.0 + table_cost, RANKS));
    bits.write(method, METHOD_BITS);
    match method {
        PLAIN => write_run(bits, numbers, plain.1),
        STEPS => write_run(bits, &steps, stepped.1),
        _ => {
            bits.write_golomb(table.len() as u32, 0);
            write_run(bits, &table, listed.1);
            write_run(bits, &ranks, ranked.1);
        }
    }
}

fn read_column(bits: &mut BitCursor<'_>, count: usize) -> Result<Vec<u32>> {
    match bits.read(METHOD_BITS) {
        CONSTANT => Ok(vec![bits.read_golomb(0); count]),
        PLAIN => read_run(bits, count),
        STEPS => {
            let add = |last: &mut u32, step: u32| {
                *last = last.wrapping_add(step >> 1 ^ (step & 1).wrapping_neg());
                Some(*last)
            };
            Ok(read_run(bits, count)?.into_iter().scan(0, add).collect())
        }
        _ => {
            let len = bits.read_golomb(0) as usize;
            ensure!(len <= count, Malformed, "a table is longer than its column");
            let table = read_run(bits, len)?;
            let numbers = read_run(bits, count)?.into_iter().map(|rank| table.get(rank as usize).copied());
            numbers.collect::<Option<_>>().ok_or_else(|| error!(Malformed, "a number lies outside its table"))
        }
    }
}

pub(super) fn encode(columns: &[Vec<u32>]) -> Vec<u8> {
    let mut bits = BitWriter::new();
    columns.iter().for_each(|column| write_column(&mut bits, column));
    let mut page = bits.into_bytes();
    page.resize(page.len().max(columns.iter().map(Vec::len).sum::<usize>().div_ceil(MAX_NUMBERS_PER_BYTE)), 0);
    page
}

pub(super) fn decode(page: &[u8], columns: usize, budget: &Budget) -> Result<Vec<Vec<u32>>> {
    let (mut bits, mut room) = (BitCursor::new(page), page.len().saturating_mul(MAX_NUMBERS_PER_BYTE));
    let column = |_| {
        let count = bits.read_golomb(0) as usize;
        ensure!(!bits.overran() && count <= room, Malformed, "the page is too short for its columns");
        room -= count;
        budget.charge(count as u64, size_of::<u32>())?;
        if count == 0 { Ok(Vec::new()) } else { read_column(&mut bits, count) }
    };
    let columns = (0..columns).map(column).collect::<Result<_>>()?;
    ensure!(!bits.overran(), Malformed, "a column ends too early");
    while bits.bits_left() > 0 {
        ensure!(bits.read(bits.bits_left().min(32) as u32) == 0, Malformed, "the page goes on after its last column");
    }
    Ok(columns)
}
