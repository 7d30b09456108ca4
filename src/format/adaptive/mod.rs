//! The adaptive encoding, in which a page stands for one of the original encoding. `spec/adaptive.md` defines it.
//!
//! The models work in both directions, so the format is written down once. What they decode is checked by the
//! decoders of the original encoding.

mod functions;
mod mixer;
mod text;
mod values;
mod walk;

use self::mixer::Mixer;
use self::text::TextModel;
use self::values::ValueModel;
use self::walk::Walk;
use super::container::{BlockKind, read_varint, write_varint};
use super::decode::implicit_records;
use super::decode::strings::{ORDER_BITS, STORED};
use super::family::Family;
use super::prediction::{BASE_ORDER, NUMBER_ORDER, PAGE_COUNT_ORDER, STEP_ORDER, base, class_and_index, zigzag};
use super::strings::DICTIONARY;
use crate::bitstream::on_best_cpu;
use crate::bitstream::{Arithmetic, BitWriter, Channel};
use crate::error::{Result, ensure, error};
use crate::ir::word::Word;
use crate::limits::Budget;

/// This bounds what a page decodes to, and the time that takes. A writer pads the page to keep it.
pub(super) const MAX_VALUES_PER_BYTE: usize = 64;
/// What is charged for a value, while it is held as a number and as bits.
const VALUE_BYTES: usize = 2;
/// Trusting shorter matches would cost more in size than it saves in time.
const TRUSTED_MATCH: u32 = 8;

/// The values of a page of records that has no codebook.
#[derive(Default)]
pub(super) struct Values {
    pub(super) count: u32,
    pub(super) numbers: Vec<u32>,
    pub(super) words: Vec<Word>,
}

impl Values {
    /// The page, with every value escaped.
    pub(super) fn to_page(&self) -> Vec<u8> {
        let (mut numbers, mut words, mut page) = (BitWriter::new(), BitWriter::new(), Vec::new());
        numbers.write_golomb(self.count, PAGE_COUNT_ORDER);
        numbers.write_golombs(&self.numbers, |number| [(number, NUMBER_ORDER)]);
        words.write_golombs(&self.words, |word| {
            let (class, index) = class_and_index(word.0);
            [(base::FIRST + 3 * class, BASE_ORDER), (zigzag(index), STEP_ORDER)]
        });
        write_varint(&mut page, numbers.bit_len().div_ceil(8));
        [&page[..], numbers.take_bytes(), words.take_bytes()].concat()
    }
}

fn page(values: usize, count: u32, coded: &[u8]) -> Vec<u8> {
    let mut page = Vec::new();
    [values as u64, count.into(), coded.len() as u64].into_iter().for_each(|field| write_varint(&mut page, field));
    page.extend_from_slice(coded);
    page.resize(page.len().max(values.div_ceil(MAX_VALUES_PER_BYTE)), 0);
    page
}

fn text_model<C: Channel>(coder: Arithmetic<C>, values: usize, first: usize, trusted: u32) -> TextModel<C> {
    TextModel::new(Mixer::new(coder, values), values, if first == 0 { DICTIONARY } else { &[] }, trusted)
}

/// Codes all the values of a page of these items, and returns the coder.
fn walk<C: Channel>(
    coder: Arithmetic<C>,
    family: &'static Family,
    (first, items): (usize, usize),
    total: usize,
    values: &mut Values,
) -> Result<Arithmetic<C>> {
    let (model, count) = (ValueModel::new(Mixer::new(coder, total), total, family.sorts.len()), values.count);
    let mut walk = Walk::new(model, family, values, total);
    match family.block {
        BlockKind::Functions => walk.bodies(count)?,
        _ => walk.records(first + implicit_records(family.tag), items)?,
    }
    ensure!(walk.left == 0, Malformed, "a page has fewer values than it states");
    Ok(walk.model.mixer.coder)
}

/// The page for the strings from the `first` of a block on.
pub(super) fn encode_strings(first: usize, strings: &[&[u8]]) -> Vec<u8> {
    let values = strings.iter().map(|string| string.len() + 1).sum();
    let mut model = text_model(Arithmetic::writer(), values, first, TRUSTED_MATCH);
    let symbols = strings.iter().flat_map(|string| string.iter().copied().map(Some).chain([None]));
    on_best_cpu!(for symbol in symbols {
        model.code(symbol);
    });
    page(values, TRUSTED_MATCH, &model.mixer.coder.finish())
}

pub(super) fn encode_records(family: &'static Family, items: (usize, usize), values: &mut Values) -> Vec<u8> {
    let total = values.numbers.len() + values.words.len();
    let coder = walk(Arithmetic::writer(), family, items, total, values).expect("the values are those of a page");
    page(total, values.count, &coder.finish())
}

/// The page of the original encoding that a page with these items stands for.
pub(super) fn expand(page: &[u8], family: &'static Family, items: (usize, usize), budget: &Budget) -> Result<Vec<u8>> {
    let rest = &mut &*page;
    let (total, count, len) = (read_varint(rest)?, read_varint(rest)?, read_varint(rest)?);
    let coded = rest.split_off(..usize::try_from(len).unwrap_or(usize::MAX));
    let (coded, len) = (coded.ok_or_else(|| error!(Malformed, "a page ends too early"))?, page.len());
    let is_possible = total <= (len * MAX_VALUES_PER_BYTE).min(u32::MAX as usize) as u64 && count <= u32::MAX.into();
    ensure!(is_possible, Malformed, "a page of {len} bytes cannot hold {total} values");
    budget.charge(total, VALUE_BYTES)?;
    let (coder, total) = (Arithmetic::reader(coded), total as usize);
    let (coder, plain) = if family.block == BlockKind::Strings {
        decode_strings(text_model(coder, total, items.0, count as u32), total, items.1)?
    } else {
        let mut values = Values { count: count as u32, ..Values::default() };
        (walk(coder, family, items, total, &mut values)?, values.to_page())
    };
    ensure!(!coder.overran(), Malformed, "a page ends too early");
    ensure!(coder.is_at_end() && rest.iter().all(|&byte| byte == 0), Malformed, "a page goes on after its last item");
    Ok(plain)
}

fn decode_strings<C: Channel>(mut model: TextModel<C>, total: usize, items: usize) -> Result<(Arithmetic<C>, Vec<u8>)> {
    let (mut lengths, mut bytes, mut start, mut found) = (BitWriter::new(), Vec::with_capacity(total), 0, 0);
    lengths.write(0, ORDER_BITS);
    on_best_cpu!(for _ in 0..total {
        match model.code(None) {
            Some(byte) => bytes.push(byte),
            None => {
                lengths.write_golomb((bytes.len() - start) as u32, 0);
                (start, found) = (bytes.len(), found + 1);
            }
        }
    });
    ensure!(found == items && start == bytes.len(), Malformed, "a page has {found} strings, not {items}");
    let mut head = Vec::new();
    write_varint(&mut head, (bytes.len() as u64) << 2 | STORED);
    Ok((model.mixer.coder, [&head[..], lengths.take_bytes(), &bytes].concat()))
}
