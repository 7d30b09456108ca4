//! Writing items in the form that a file had.

use super::definition::{Definition, MOST_BITS};
use super::{CODES, Form, MOST_DEFINITIONS, MOST_IN_SCOPE, context};
use crate::bitstream::block_writer::{
    BLOCK_INFO, DEFINE_ABBREVIATION, END_BLOCK, ENTER_BLOCK, FIRST_ABBREVIATION, UNABBREVIATED,
};
use crate::bitstream::{BitWriter, Decoder, Fields, Item};
use crate::error::{Result, bail, ensure};

pub(crate) struct Composer<'a> {
    bits: BitWriter,
    /// The bit from which words are counted, as a stream may start at any byte of a file.
    origin: u64,
    form: Form,
    surprises: Decoder<'a>,
    /// How many items come before the next surprise.
    calm: u64,
}

impl<'a> Composer<'a> {
    /// `form` is what a [`Dissector`](super::Dissector) finished with.
    pub(crate) fn new(form: &'a [u8], capacity: usize) -> Self {
        let mut surprises = Decoder::new(form);
        let calm = surprises.number(context::CALM, 0);
        Self { bits: BitWriter::with_capacity(capacity), origin: 0, form: Form::new(), surprises, calm }
    }

    #[inline]
    pub(crate) fn position(&self) -> u64 {
        self.bits.bit_len()
    }

    /// The id of the innermost open block.
    #[inline]
    pub(crate) fn block(&self) -> Option<u32> {
        self.form.block()
    }

    /// Writes what stands between streams, with the magic number of the next.
    pub(crate) fn write_bytes(&mut self, bytes: &[u8]) {
        self.bits.write_bytes(bytes);
        self.origin = self.bits.bit_len();
    }

    #[inline(always)]
    pub(crate) fn write(&mut self, item: Item<'_>) -> Result<()> {
        match item {
            Item::Record(Fields { code, operands, blob: None }) if self.calm > 0 && self.try_write(code, operands) => {
                self.calm -= 1;
                Ok(())
            }
            _ => self.write_any(item),
        }
    }

    /// Writes most records as `write_any` would, only faster. False if nothing was written.
    #[inline(always)]
    fn try_write(&mut self, code: u32, operands: &[u64]) -> bool {
        let (form, scope) = (&self.form, &self.form.frame.scope);
        let Some(&(mut at)) = scope.last[..CODES].get(code as usize) else { return false };
        while at != 0 {
            let definition = &form.definitions[usize::from(scope.definitions[usize::from(at)])];
            if !definition.is_shunned && definition.has_room_for(operands.len()) {
                let (id, width) = (FIRST_ABBREVIATION as u32 + u32::from(at) - 1, form.frame.width);
                return u64::from(id) >> width == 0 && definition.try_write(&mut self.bits, (id, width), operands);
            }
            at = scope.previous[usize::from(at)];
        }
        let item = Item::Record(Fields { code, operands, blob: None });
        let is_plain = scope.last[CODES] == 0 && form.frame.block != BLOCK_INFO && form.habit(item).is_none();
        if is_plain {
            self.bits.write_unabbreviated(form.frame.width, code, operands);
        }
        is_plain
    }

    #[inline(never)]
    fn write_any(&mut self, item: Item<'_>) -> Result<()> {
        let choice = if self.calm == 0 {
            self.surprise(item)?
        } else {
            self.calm -= 1;
            if let Some(number) = self.form.habit(item) {
                self.define(number)?;
            }
            self.form.choice(item)
        };
        match item {
            Item::Record(fields) => self.record(fields, choice),
            Item::Enter(block) => self.enter(block, choice),
            Item::Exit => self.exit(),
        }
    }

    pub(crate) fn finish(self) -> Result<Vec<u8>> {
        ensure!(self.block().is_none(), Malformed, "a block is left open");
        ensure!(
            self.calm == 0 && self.surprises.arithmetic.is_at_end(),
            Malformed,
            "the form is not that of the records"
        );
        Ok(self.bits.into_bytes())
    }

    #[inline(never)]
    fn surprise(&mut self, item: Item<'_>) -> Result<u32> {
        let (count, mut last) = (self.surprises.number(context::DEFINITIONS, 0), None);
        ensure!(count <= MOST_IN_SCOPE as u64, Malformed, "a block has too many abbreviations");
        for _ in 0..count {
            let number = self.read_definition()?;
            self.define(*last.insert(number))?;
        }
        let choice = self.surprises.number(context::CHOICE, 0).min(u32::MAX.into()) as u32;
        self.calm = self.surprises.number(context::CALM, 0);
        ensure!(!self.surprises.arithmetic.overran(), Malformed, "the form ends too early");
        if let Item::Record(fields) = item {
            let fits = |number: usize| self.form.definitions[number].fits(fields);
            let is_possible =
                u64::from(choice) == UNABBREVIATED || self.form.frame.scope.definition(choice).is_some_and(fits);
            ensure!(is_possible, Malformed, "a record does not fit abbreviation {choice}");
        }
        self.form.learn(item, last, choice);
        Ok(choice)
    }

    fn read_definition(&mut self) -> Result<u16> {
        let (known, age) = (self.form.definitions.len(), self.surprises.number(context::DEFINITION, 0));
        ensure!(age <= known as u64, Malformed, "an abbreviation was never defined");
        if age == 0 {
            let len = self.surprises.number(context::DEFINITION_LEN, 0);
            ensure!(len <= MOST_BITS && known < MOST_DEFINITIONS, Malformed, "abbreviations are too long or too many");
            let bytes = (0..len as u32)
                .step_by(8)
                .map(|at| self.surprises.arithmetic.bits(0, (len as u32 - at).min(8)) as u8)
                .collect();
            self.form.definitions.push(Definition::new(bytes, len)?);
        }
        Ok((known - age as usize) as u16)
    }

    #[inline(never)]
    fn define(&mut self, number: u16) -> Result<()> {
        let definition = &self.form.definitions[usize::from(number)];
        self.bits.write(DEFINE_ABBREVIATION, self.form.frame.width);
        for (at, &byte) in (0..).step_by(8).zip(&definition.bytes) {
            self.bits.write(byte.into(), (definition.len - at).min(8) as u32);
        }
        self.form.define(number)
    }

    fn align(&mut self) {
        self.bits.write(0, (self.origin.wrapping_sub(self.bits.bit_len()) % 32) as u32);
    }

    #[inline(never)]
    fn enter(&mut self, block: u32, width: u32) -> Result<()> {
        self.bits.write(ENTER_BLOCK, self.form.frame.width);
        self.bits.write_vbr(block.into(), 8);
        self.bits.write_vbr(width.into(), 4);
        self.align();
        self.bits.write(0, 32);
        self.form.enter(block, width, self.bits.bit_len())
    }

    #[inline(never)]
    fn exit(&mut self) -> Result<()> {
        self.bits.write(END_BLOCK, self.form.frame.width);
        self.align();
        let start = self.form.exit()?;
        self.bits.patch_u32(start - 32, ((self.bits.bit_len() - start) / 32) as u32);
        Ok(())
    }

    #[inline(always)]
    fn record(&mut self, fields: Fields<'_>, id: u32) -> Result<()> {
        let width = self.form.frame.width;
        match self.form.frame.scope.definition(id) {
            Some(number) if u64::from(id) >> width == 0 => {
                self.form.definitions[number].write(&mut self.bits, (id, width), fields);
            }
            None if fields.blob.is_none() => self.bits.write_unabbreviated(width, fields.code, fields.operands),
            _ => bail!(Malformed, "a record cannot be written with abbreviation {id}"),
        }
        if let Some(blob) = fields.blob {
            self.bits.write_vbr(blob.len() as u64, 6);
            self.align();
            self.bits.write_bytes(blob);
            self.align();
        }
        self.form.pass_record(fields);
        Ok(())
    }
}
