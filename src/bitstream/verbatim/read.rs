//! Reading items, and noting their form.

use foldhash::HashMap;

use super::definition::{Definition, MOST_BITS};
use super::{Form, MOST_DEFINITIONS, MOST_IN_SCOPE, context};
use crate::bitstream::abbreviation::{Abbreviation, Scalar, Tail, too_wide};
use crate::bitstream::block_writer::{DEFINE_ABBREVIATION, END_BLOCK, ENTER_BLOCK, UNABBREVIATED};
use crate::bitstream::record_buffer::{RecordBuffer, ShortRecord};
use crate::bitstream::{BitCursor, Encoder, Fields, Item};
use crate::error::{Result, bail, ensure, error};

/// It trusts no stated length and checks no padding, so only composing the bits again shows that they are the same.
pub(crate) struct Dissector {
    form: Form,
    numbers: HashMap<(Vec<u8>, u64), u16>,
    /// How many of the definitions the surprises have spelt out.
    spelt: usize,
    surprises: Encoder,
    calm: u64,
}

impl Dissector {
    pub(crate) fn new() -> Self {
        Self { form: Form::new(), numbers: HashMap::default(), spelt: 0, surprises: Encoder::new(), calm: 0 }
    }

    /// The id of the innermost open block.
    pub(crate) fn block(&self) -> Option<u32> {
        self.form.block()
    }

    /// The form of all that was read.
    pub(crate) fn finish(mut self) -> Vec<u8> {
        self.surprises.number(context::CALM, self.calm);
        self.surprises.arithmetic.finish()
    }

    /// Reads the next item, with the definitions before it.
    pub(crate) fn read<'a, 'b: 'a>(
        &mut self,
        cursor: &mut BitCursor<'b>,
        operands: &'a mut RecordBuffer,
    ) -> Result<Item<'a>> {
        let (mut defined, mut before, form) = (Vec::new(), None, &self.form);
        let layout_of = |id: u32| form.definitions[form.frame.scope.definition(id)?].layout.short();
        let short = operands.read_short(cursor, form.frame.width, layout_of);
        let id = loop {
            match cursor.read_short(self.form.frame.width) {
                DEFINE_ABBREVIATION => {
                    ensure!(defined.len() < MOST_IN_SCOPE, Malformed, "a block has too many abbreviations");
                    before.get_or_insert(self.form.frame.scope);
                    let number = self.read_definition(cursor)?;
                    self.form.define(number)?;
                    defined.push(number);
                }
                id => break id,
            }
        };
        let (item, choice) = match id {
            END_BLOCK => (Item::Exit, 0),
            ENTER_BLOCK => (Item::Enter(narrow(cursor.read_vbr(8))?), narrow(cursor.read_vbr(4))?),
            _ => match short {
                Some(ShortRecord { code, end, .. }) => {
                    cursor.seek(end);
                    (Item::Record(Fields { code, operands, blob: None }), id as u32)
                }
                None => (Item::Record(self.read_record(cursor, id, operands.long())?), id as u32),
            },
        };
        // A habit is judged by the abbreviations that there were before.
        let after = before.map(|before| std::mem::replace(&mut self.form.frame.scope, before));
        let habit = self.form.habit(item);
        after.into_iter().for_each(|after| self.form.frame.scope = after);
        // Both are nearly always empty, and `memcmp` is slow on what points nowhere.
        if defined.iter().eq(habit.as_slice()) && self.form.choice(item) == choice {
            self.calm += 1;
        } else {
            self.note_surprise(&defined, choice);
            self.form.learn(item, defined.last().copied(), choice);
        }
        match item {
            Item::Record(fields) => self.form.pass_record(fields),
            Item::Exit => self.form.exit().map(|_| cursor.align_to_word())?,
            Item::Enter(block) => {
                cursor.align_to_word();
                cursor.skip(32);
                self.form.enter(block, choice, cursor.position())?;
            }
        }
        ensure!(!cursor.overran(), Truncated, "the bitcode ends too early");
        Ok(item)
    }

    fn note_surprise(&mut self, defined: &[u16], choice: u32) {
        self.surprises.number(context::CALM, std::mem::take(&mut self.calm));
        self.surprises.number(context::DEFINITIONS, defined.len() as u64);
        for number in defined.iter().map(|&number| usize::from(number)) {
            if self.surprises.number(context::DEFINITION, (self.spelt - number) as u64) == 0 {
                let Definition { bytes, len, .. } = &self.form.definitions[number];
                self.surprises.number(context::DEFINITION_LEN, *len);
                for (at, &byte) in (0..).step_by(8).zip(bytes) {
                    self.surprises.arithmetic.bits(byte.into(), (len - at).min(8) as u32);
                }
                self.spelt += 1;
            }
        }
        self.surprises.number(context::CHOICE, choice.into());
    }

    fn read_definition(&mut self, cursor: &mut BitCursor<'_>) -> Result<u16> {
        let mut start = *cursor;
        Abbreviation::define(cursor, start.position() + MOST_BITS)?;
        let (len, known) = (cursor.position() - start.position(), self.form.definitions.len());
        let bytes: Vec<u8> = (0..len).step_by(8).map(|at| start.read_short((len - at).min(8) as u32) as u8).collect();
        let number = *self.numbers.entry((bytes.clone(), len)).or_insert(known as u16);
        if usize::from(number) == known {
            ensure!(len <= MOST_BITS && known < MOST_DEFINITIONS, Malformed, "abbreviations are too long or too many");
            self.form.definitions.push(Definition::new(bytes, len)?);
        }
        Ok(number)
    }

    fn read_record<'a, 'b: 'a>(
        &self,
        cursor: &mut BitCursor<'b>,
        id: u64,
        operands: &'a mut Vec<u64>,
    ) -> Result<Fields<'a>> {
        let (code, scalars, tail) = match self.form.frame.scope.definition(id as u32) {
            Some(number) => {
                let layout = &self.form.definitions[number].layout;
                (layout.code, &layout.scalars[..], layout.tail)
            }
            None if id == UNABBREVIATED => (Scalar::Vbr6, &[][..], Tail::Array(Scalar::Vbr6)),
            None => bail!(Malformed, "abbreviation {id} is not defined"),
        };
        let (code, mut blob) = (narrow(code.read(cursor))?, None);
        operands.clear();
        for scalar in scalars {
            operands.push(scalar.read(cursor).ok_or_else(too_wide)?);
        }
        let cut = || error!(Truncated, "the bitcode ends too early");
        match tail {
            Tail::None => {}
            Tail::Unusable => bail!(Malformed, "abbreviation {id} has an array or a blob out of place"),
            Tail::Array(element) => {
                let count = cursor.read_vbr6().filter(|&count| count <= cursor.bits_left() / element.min_width());
                element
                    .read_many(cursor, count.ok_or_else(cut)? as usize, operands)
                    .then_some(())
                    .ok_or_else(too_wide)?;
            }
            Tail::Blob => {
                let len = cursor.read_vbr6().ok_or_else(too_wide)?;
                cursor.align_to_word();
                blob = Some(cursor.read_bytes(len).ok_or_else(cut)?);
                cursor.align_to_word();
            }
        }
        Ok(Fields { code, operands, blob })
    }
}

fn narrow(number: Option<u64>) -> Result<u32> {
    number.and_then(|number| u32::try_from(number).ok()).ok_or_else(too_wide)
}
