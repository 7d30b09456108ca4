//! Reading a shape of a codebook, as a template for its records.

use super::Counts;
use super::rules::Rule;
use super::slots::{Slot, Slots};
use crate::bitstream::{BitCursor, ones};
use crate::error::{Result, ensure};
use crate::format::family::{Family, Layout, MAX_SHAPE_WORDS};
use crate::format::place::Place;
use crate::format::prediction::{CLASS_BITS, INDEX_ORDER, first_of};
use crate::ir::body::InstData;
use crate::ir::instructions;
use crate::ir::table::{Entry, Storage};
use crate::ir::word::{TypeId, Word};

/// What a record's layout says of it: all but where its words start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Form {
    /// For a record of a table. Its kind is counted from the family's first.
    pub(super) entry: Entry,
    /// For an instruction. Its location is the number that starts the record.
    pub(super) inst: InstData,
    pub(super) advance: Place,
    pub(super) whole_len: u32,
}

impl Form {
    #[inline]
    pub(super) fn of(layout: Layout, number: usize, ty: TypeId, family: &Family) -> Self {
        let (len, whole_len) = (layout.record_len(family) as u32, layout.whole_len(family) as u32);
        let kind = layout.kind.wrapping_sub(family.first_kind()) as u8;
        let storage = if layout.extra == 0 { Storage::Uniqued } else { Storage::Distinct };
        let entry = Entry { start: 0, len, kind, storage };
        let kind = instructions::Kind::of(if family.is_instruction(layout.kind) { kind } else { 0 });
        let (attachments, is_named) = ((layout.extra >> 1) as u16, layout.extra & 1 == 1);
        let inst = InstData { start: 0, len, ty, location: number as u32, attachments, is_named, kind };
        Self { entry, inst, advance: Place::advance_of(kind, ty), whole_len }
    }
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(in crate::format) struct Shape {
    pub(super) template: [Word; MAX_SHAPE_WORDS],
    pub(super) form: Form,
    pub(super) slots: Slots,
    layout: Layout,
}

impl Shape {
    /// Reads what follows the kind. Its slots have no codes yet.
    #[inline(always)]
    pub(super) fn read(
        cursor: &mut BitCursor<'_>,
        (number, kind): (usize, usize),
        family: &Family,
        counts: &Counts,
    ) -> Result<Box<Self>> {
        let (extra, fields, tail) = (cursor.read_golomb(0), cursor.read_golomb(1), cursor.read_golomb(0));
        let layout = Layout { kind, extra, fields, tail };
        layout.check(family)?;
        let (len, required, rules) = (layout.whole_len(family), layout.required_position(family), Rule::all(family));
        ensure!(len < MAX_SHAPE_WORDS, Malformed, "a shape has {len} words");
        let (mut places, mut count) = ([(0u8, 0u16); 32], 0);
        layout.for_each_word(
            family,
            #[inline(always)]
            |position, context| {
                places[count % 32] = (position as u8, context as u16);
                count += 1;
            },
        );
        let place = |at: usize| (usize::from(places[at % 32].0), usize::from(places[at % 32].1));
        let (open, literal) = (cursor.read_short(count as u32), cursor.read_short(count as u32));
        let (mut template, mut slots, mut fits) =
            ([Word::NULL; MAX_SHAPE_WORDS], Slots::default(), open & literal == 0);
        for (position, context) in ones(open).map(place) {
            // An instruction's type, which is last, is never left open.
            fits &= position < len;
            slots.push(Slot::new(context, position, Some(position) == required));
        }
        for (position, context) in ones(literal).map(place) {
            let (class, index) = cursor.read_short_and_golomb(CLASS_BITS, INDEX_ORDER);
            let word = Word(first_of(class).wrapping_add(index));
            fits &= rules[context].is_plain(word) & counts.holds(word) & !word.is_null();
            template[position] = word;
        }
        for (position, context) in ones(!(open | literal) & ((1 << count) - 1)).map(place) {
            fits &= rules[context].is_plain(Word::NULL) & (Some(position) != required);
        }
        ensure!(fits, Malformed, "a shape of a {} holds a word that does not fit", family.schemas[kind].name);
        Ok(Box::new(Self { template, form: Form::of(layout, number, TypeId(template[len]), family), slots, layout }))
    }

    pub(in crate::format) fn layout(&self) -> Layout {
        self.layout
    }

    pub(in crate::format) fn ty(&self) -> Word {
        self.form.inst.ty.0
    }

    /// Its words, with `open` in the place of those that it leaves open and after the last.
    pub(in crate::format) fn words(&self, open: Word) -> [Word; MAX_SHAPE_WORDS] {
        let mut words = self.template;
        words[self.form.whole_len as usize..].fill(open);
        self.slots.list().iter().for_each(|slot| words[slot.position()] = open);
        words
    }
}
