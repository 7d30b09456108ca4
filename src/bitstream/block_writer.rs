//! Writing LLVM's blocks and records. Each record takes the first abbreviation that it fits.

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
    /// For each field, the bits that it cannot choose and their values.
    forced: Vec<(u64, u64)>,
    rest: Rest,
    /// For the fields, if there is no rest and all are short enough.
    packings: Option<Vec<Packing>>,
}

impl Abbreviation {
    #[inline]
    fn fits(&self, operands: &[u64]) -> bool {
        let Some((fields, rest)) = operands.split_at_checked(self.forced.len()) else { return false };
        let misfit =
            fields.iter().zip(&self.forced).fold(0, |misfit, (value, (mask, bits))| misfit | value & mask ^ bits);
        misfit == 0
            && match self.rest {
                Rest::None | Rest::Blob => rest.is_empty(),
                Rest::Vbr6 => true,
                Rest::Fixed(width) => rest.iter().fold(0, |all, value| all | value) >> width == 0,
                Rest::Char6 => rest.iter().all(|&value| value < 256 && CHAR6_CODES[value as usize] != NOT_CHAR6),
            }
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
}

impl BlockFormat {
    pub(crate) const fn new(id: u32) -> Self {
        Self { id, abbreviations: Vec::new(), by_code: Vec::new(), is_shared: false }
    }

    /// A format that must be passed to [`BlockWriter::block_info`] before its first block.
    pub(crate) const fn shared(id: u32) -> Self {
        Self { id, abbreviations: Vec::new(), by_code: Vec::new(), is_shared: true }
    }

    /// Adds an abbreviation. Those of one code must follow each other, the shortest first.
    pub(crate) fn with(mut self, code: u32, fields: &[Operand], rest: Rest) -> Self {
        self.by_code.resize(self.by_code.len().max(code as usize + 1), 0..0);
        let (positions, position) = (&mut self.by_code[code as usize], self.abbreviations.len());
        *positions = if positions.end == position { positions.start } else { position }..position + 1;
        let forced = fields.iter().map(|field| match *field {
            Operand::Literal(value) => (u64::MAX, value.into()),
            Operand::Fixed(width) => (u64::MAX << width, 0),
            Operand::Vbr6 | Operand::Vbr8 => (0, 0),
        });
        let packing = |field: &Operand| match *field {
            Operand::Literal(value) => Some(Packing::literal(value.into())),
            Operand::Fixed(width) => Packing::fixed(width),
            Operand::Vbr6 => Packing::vbr(6),
            Operand::Vbr8 => Packing::vbr(8),
        };
        let packings = matches!(rest, Rest::None).then(|| fields.iter().map(packing).collect()).flatten();
        self.abbreviations.push(Abbreviation {
            code,
            fields: fields.to_vec(),
            forced: forced.collect(),
            rest,
            packings,
        });
        self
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

    fn define(&mut self, format: &BlockFormat) {
        // An encoding's number stands above a clear bit, which says that it is no literal.
        const FIXED: u64 = 1 << 1;
        const VBR: u64 = 2 << 1;
        const ARRAY: u64 = 3 << 1;
        const CHAR6: u64 = 4 << 1;
        const BLOB: u64 = 5 << 1;
        for abbreviation in &format.abbreviations {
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
            self.bits.write(DEFINE_ABBREVIATION, self.id_width);
            self.bits.write_vbr(count as u64, 5);
            define_operand(&mut self.bits, &Operand::Literal(abbreviation.code));
            abbreviation.fields.iter().for_each(|field| define_operand(&mut self.bits, field));
            encodings.iter().for_each(|&encoding| self.bits.write(encoding, 4));
            element.iter().for_each(|element| define_operand(&mut self.bits, element));
        }
    }

    #[inline]
    pub(crate) fn record(&mut self, code: u32, operands: &[u64]) {
        match &mut self.listener {
            Some(listener) => listener(Item::Record(Fields { code, operands, blob: None })),
            None => self.write_record(code, operands),
        }
    }

    fn write_record(&mut self, code: u32, operands: &[u64]) {
        let (format, id_width) = (self.format, self.id_width);
        let mut candidates = format.by_code.get(code as usize).cloned().unwrap_or_default();
        if let Some(first) = candidates.clone().next()
            && let Some(packings) =
                format.abbreviations[first].packings.as_ref().filter(|it| it.len() == operands.len())
            && self.bits.try_write_packed(((FIRST_ABBREVIATION + first) as u32, id_width), packings, operands)
        {
            return;
        }
        let Some(position) = candidates.find(|&position| format.abbreviations[position].fits(operands)) else {
            return self.bits.write_unabbreviated(id_width, code, operands);
        };
        let abbreviation = &format.abbreviations[position];
        let (fields, rest) = operands.split_at(abbreviation.fields.len());
        self.bits.burst(1 + fields.len(), |bits| {
            bits.write((FIRST_ABBREVIATION + position) as u64, id_width);
            for (field, &value) in abbreviation.fields.iter().zip(fields) {
                match *field {
                    Operand::Literal(_) => {}
                    Operand::Fixed(width) => bits.write(value, width),
                    Operand::Vbr6 => bits.write_vbr(value, 6),
                    Operand::Vbr8 => bits.write_vbr(value, 8),
                }
            }
        });
        match abbreviation.rest {
            Rest::None | Rest::Blob => {}
            Rest::Fixed(width) => self.array(rest, |bits, value| bits.write(value, width)),
            Rest::Char6 => self.array(rest, |bits, value| bits.write(CHAR6_CODES[value as usize].into(), 6)),
            Rest::Vbr6 => self.bits.write_vbr6_array((0, 0), rest),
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
