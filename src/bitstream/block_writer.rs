//! Writing LLVM's blocks and records. Each record takes the first abbreviation that it fits.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::packing::Packing;
use super::writer::{BitWriter, Burst};
use super::{Fields, Item};

pub(super) const END_BLOCK: u64 = 0;
pub(super) const ENTER_BLOCK: u64 = 1;
pub(super) const DEFINE_ABBREVIATION: u64 = 2;
pub(super) const UNABBREVIATED: u64 = 3;
pub(super) const FIRST_ABBREVIATION: usize = 4;
pub(super) const BLOCK_INFO: u32 = 0;
pub(super) const SET_BLOCK_ID: u32 = 1;

pub(super) const NOT_CHAR6: u8 = u8::MAX;
pub(super) const CHAR6_CODES: [u8; 256] = {
    let (alphabet, mut codes) = (b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._", [NOT_CHAR6; 256]);
    let mut code = 0;
    while code < alphabet.len() {
        codes[alphabet[code] as usize] = code as u8;
        code += 1;
    }
    codes
};

/// How an abbreviation writes one operand.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Operand {
    Literal(u32),
    /// From 1 to 32 bits.
    Fixed(u32),
    Vbr6,
    Vbr8,
}

/// How an abbreviation writes all the operands after its fields.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Rest {
    None,
    Fixed(u32),
    Vbr6,
    Char6,
    /// Only for [`BlockWriter::record_with_blob`].
    Blob,
}

#[derive(Clone, Debug)]
struct Abbreviation {
    code: u32,
    fields: Vec<Operand>,
    /// Without the literal zeros at the end, which are quicker to check than to pack.
    packings: Vec<Packing>,
    rest: Rest,
    /// How many operands it may have, and the bits that those after `packings` may not.
    lengths: RangeInclusive<usize>,
    forbidden: u64,
}

impl Abbreviation {
    /// The operands for `packings` and the others, if those fit.
    #[inline(always)]
    fn split<'o>(&self, operands: &'o [u64]) -> Option<(&'o [u64], &'o [u64])> {
        let is_as_long = *self.lengths.start() <= operands.len() && operands.len() <= *self.lengths.end();
        let (fields, others) = operands.split_at_checked(self.packings.len()).filter(|_| is_as_long)?;
        let is_char6 = |&value: &u64| CHAR6_CODES[usize::from(value as u8)] != NOT_CHAR6;
        let fits = self.forbidden == 0
            || others.iter().all(|value| value & self.forbidden == 0)
                && (!matches!(self.rest, Rest::Char6) || others.iter().all(is_char6));
        fits.then_some((fields, others))
    }
}

/// A kind of block, with its abbreviations.
#[derive(Clone, Debug)]
pub(crate) struct BlockFormat {
    id: u32,
    abbreviations: Vec<Abbreviation>,
    /// For each code, the positions of its abbreviations.
    by_code: Vec<std::ops::Range<usize>>,
    /// Whether the block info defines the abbreviations, rather than each block.
    is_shared: bool,
    /// The bits that define them, once they have been written.
    definitions: OnceLock<BitWriter>,
}

impl BlockFormat {
    pub(crate) const fn new(id: u32) -> Self {
        Self { id, abbreviations: Vec::new(), by_code: Vec::new(), is_shared: false, definitions: OnceLock::new() }
    }

    /// A format that must be passed to [`BlockWriter::block_info`] before its first block.
    pub(crate) const fn shared(id: u32) -> Self {
        Self { id, abbreviations: Vec::new(), by_code: Vec::new(), is_shared: true, definitions: OnceLock::new() }
    }

    /// Adds an abbreviation. Those of one code must follow each other, the shortest first.
    pub(crate) fn with(mut self, code: u32, fields: &[Operand], rest: Rest) -> Self {
        self.by_code.resize(self.by_code.len().max(code as usize + 1), 0..0);
        let (positions, position) = (&mut self.by_code[code as usize], self.abbreviations.len());
        *positions = if positions.end == position { positions.start } else { position }..position + 1;
        let packing = |field: &Operand| match *field {
            Operand::Literal(value) => Packing::literal(value.into()),
            Operand::Fixed(width) => Packing::fixed(width),
            Operand::Vbr6 => Packing::vbr(6),
            Operand::Vbr8 => Packing::vbr(8),
        };
        let zeros = fields.iter().rev().take_while(|field| matches!((field, rest), (Operand::Literal(0), Rest::None)));
        let packings = fields[..fields.len() - zeros.count()].iter().map(packing).collect();
        let (most, forbidden) = match rest {
            Rest::None | Rest::Blob => (fields.len(), u64::MAX),
            Rest::Fixed(width) => (usize::MAX, u64::MAX << width),
            Rest::Char6 => (usize::MAX, u64::MAX << 8),
            Rest::Vbr6 => (usize::MAX, 0),
        };
        let (lengths, fields) = (fields.len()..=most, fields.to_vec());
        self.abbreviations.push(Abbreviation { code, fields, packings, rest, lengths, forbidden });
        self
    }

    fn define(&self, id_width: u32) -> BitWriter {
        // An encoding's number stands above a clear bit, which says that it is no literal.
        const FIXED: u64 = 1 << 1;
        const VBR: u64 = 2 << 1;
        const ARRAY: u64 = 3 << 1;
        const CHAR6: u64 = 4 << 1;
        const BLOB: u64 = 5 << 1;
        let mut bits = BitWriter::new();
        for abbreviation in &self.abbreviations {
            let (encodings, element): (&[u64], _) = match abbreviation.rest {
                Rest::None => (&[], None),
                Rest::Fixed(width) => (&[ARRAY], Some(Operand::Fixed(width))),
                Rest::Vbr6 => (&[ARRAY], Some(Operand::Vbr6)),
                Rest::Char6 => (&[ARRAY, CHAR6], None),
                Rest::Blob => (&[BLOB], None),
            };
            let define_operand = |bits: &mut BitWriter, operand: &Operand| {
                let (head, head_width, value, value_width) = match *operand {
                    Operand::Literal(value) => (1, 1, value, 8),
                    Operand::Fixed(width) => (FIXED, 4, width, 5),
                    Operand::Vbr6 => (VBR, 4, 6, 5),
                    Operand::Vbr8 => (VBR, 4, 8, 5),
                };
                bits.write(head, head_width);
                bits.write_vbr(value.into(), value_width);
            };
            let count = 1 + abbreviation.fields.len() + encodings.len() + element.iter().len();
            bits.write(DEFINE_ABBREVIATION, id_width);
            bits.write_vbr(count as u64, 5);
            define_operand(&mut bits, &Operand::Literal(abbreviation.code));
            abbreviation.fields.iter().for_each(|field| define_operand(&mut bits, field));
            encodings.iter().for_each(|&encoding| bits.write(encoding, 4));
            element.iter().for_each(|element| define_operand(&mut bits, element));
        }
        bits
    }

    fn id_width(&self) -> u32 {
        (FIRST_ABBREVIATION + self.abbreviations.len() - 1).ilog2() + 1
    }
}

static TOP_LEVEL: BlockFormat = BlockFormat::new(u32::MAX);
static BLOCK_INFO_FORMAT: BlockFormat = BlockFormat::new(BLOCK_INFO);

/// Writes nested blocks of records.
pub(crate) struct BlockWriter<'a> {
    pub(crate) bits: BitWriter,
    format: &'a BlockFormat,
    id_width: u32,
    /// For each open block, the format around it and the bit at which its content starts.
    open: Vec<(&'a BlockFormat, u64)>,
    /// What takes the items, if they are not to become bits.
    listener: Option<&'a mut dyn FnMut(Item<'_>)>,
}

impl<'a> BlockWriter<'a> {
    pub(crate) fn new() -> Self {
        Self::inside(&TOP_LEVEL, BitWriter::new())
    }

    /// A writer for content that will be appended, at a word boundary, to an open block of this format.
    pub(crate) fn inside(format: &'a BlockFormat, bits: BitWriter) -> Self {
        Self { bits, format, id_width: format.id_width(), open: Vec::new(), listener: None }
    }

    /// A writer that hands its items to a listener, and writes no bits.
    pub(crate) fn diverted(listener: &'a mut dyn FnMut(Item<'_>)) -> Self {
        Self { listener: Some(listener), ..Self::new() }
    }

    pub(crate) fn enter(&mut self, format: &'a BlockFormat) {
        if let Some(listener) = &mut self.listener {
            return listener(Item::Enter(format.id));
        }
        self.bits.write(ENTER_BLOCK, self.id_width);
        self.bits.write_vbr(format.id.into(), 8);
        self.id_width = format.id_width();
        self.bits.write_vbr(self.id_width.into(), 4);
        self.bits.align(32);
        self.bits.write(0, 32);
        self.open.push((std::mem::replace(&mut self.format, format), self.bits.bit_len()));
        if !format.is_shared {
            self.define(format);
        }
    }

    /// Ends the innermost block, whose length must be below 2^32 words.
    pub(crate) fn exit(&mut self) {
        if let Some(listener) = &mut self.listener {
            return listener(Item::Exit);
        }
        let (outer, start) = self.open.pop().expect("a block is open");
        self.bits.write(END_BLOCK, self.id_width);
        self.bits.align(32);
        self.bits.patch_u32(start - 32, ((self.bits.bit_len() - start) / 32) as u32);
        (self.format, self.id_width) = (outer, outer.id_width());
    }

    /// Writes the block that defines the abbreviations of shared formats.
    pub(crate) fn block_info(&mut self, formats: &[&BlockFormat]) {
        self.enter(&BLOCK_INFO_FORMAT);
        for format in formats {
            self.record(SET_BLOCK_ID, &[format.id.into()]);
            self.define(format);
        }
        self.exit();
    }

    /// A format is only ever defined in one kind of block, so with ids of one width.
    fn define(&mut self, format: &BlockFormat) {
        self.bits.append(format.definitions.get_or_init(|| format.define(self.id_width)));
    }

    /// Writes records that a writer `inside` the open block's format has made. False if it must be given their items.
    pub(crate) fn try_append(&mut self, records: &BitWriter) -> bool {
        self.listener.is_none().then(|| self.bits.append(records)).is_some()
    }

    #[inline]
    pub(crate) fn record(&mut self, code: u32, operands: &[u64]) {
        match &mut self.listener {
            Some(listener) => listener(Item::Record(Fields { code, operands, blob: None })),
            None => self.write_record(code, operands),
        }
    }

    #[inline(never)]
    fn write_record(&mut self, code: u32, operands: &[u64]) {
        let (format, id_width) = (self.format, self.id_width);
        for position in format.by_code.get(code as usize).cloned().unwrap_or_default() {
            let (abbreviation, id) = (&format.abbreviations[position], (FIRST_ABBREVIATION + position) as u32);
            if let Some((fields, values)) = abbreviation.split(operands)
                && self.bits.try_write_packed((id, id_width), &abbreviation.packings, fields)
            {
                if !matches!(abbreviation.rest, Rest::None) {
                    self.write_rest(abbreviation.rest, values);
                }
                return;
            }
        }
        self.bits.write_unabbreviated(id_width, code, operands);
    }

    #[inline(never)]
    fn write_rest(&mut self, rest: Rest, values: &[u64]) {
        match rest {
            Rest::None | Rest::Blob => {}
            Rest::Fixed(width) => self.array(values, |bits, value| bits.write(value, width)),
            Rest::Char6 => self.array(values, |bits, value| bits.write(CHAR6_CODES[value as usize].into(), 6)),
            Rest::Vbr6 => self.bits.write_vbr6_array((0, 0), values),
        }
    }

    #[inline(always)]
    fn array(&mut self, values: &[u64], write: impl Fn(&mut Burst<'_>, u64)) {
        self.bits.write_vbr(values.len() as u64, 6);
        for run in values.chunks(1024) {
            self.bits.burst(run.len(), |bits| run.iter().for_each(|&value| write(bits, value)));
        }
    }

    /// Writes a record whose only abbreviation ends in a blob, which is given in parts.
    pub(crate) fn record_with_blob<'p>(
        &mut self,
        code: u32,
        operands: &[u64],
        parts: impl Iterator<Item = &'p [u8]> + Clone,
    ) {
        if let Some(listener) = &mut self.listener {
            let blob = parts.collect::<Vec<_>>().concat();
            return listener(Item::Record(Fields { code, operands, blob: Some(&blob) }));
        }
        self.write_record(code, operands);
        self.bits.write_vbr(parts.clone().map(|part| part.len() as u64).sum(), 6);
        self.bits.align(32);
        parts.for_each(|part| self.bits.write_bytes(part));
        self.bits.align(32);
    }
}
