//! Tokens: the values of a page, each as a step from the register that predicts it best.

use std::hint::select_unpredictable;

use crate::bitstream::{BitWriter, golomb_len};
use crate::format::prediction::{
    self, BASE_ORDER, BUCKETS, NUMBER_ORDER, Registers, STEP_ORDER, base, bucket_of, class, register, zigzag,
};
use crate::ir::word::{Tag, Word};

/// A base that is tried for words of some tag.
#[derive(Clone, Copy)]
struct Origin {
    offset: u32,
    register: u16,
    base: u8,
    /// How much longer its step may be than the previous word's, and still be taken.
    lead: u8,
}

/// By a word's top five bits: the two bases that predict it best, after its context's previous word.
const ORIGINS: [[Origin; 2]; 32] = {
    const fn origin(base: u32) -> Origin {
        let (register, offset) = prediction::base_source(base, 0);
        Origin { offset, register: register as u16, base: base as u8, lead: if base < base::FIRST { 8 } else { 0 } }
    }

    let mut origins = [[origin(base::FIRST), origin(base::LATEST)]; 32];
    let mut index = 1;
    while index < Tag::ALL.len() {
        let (tag, bases) = (Tag::ALL[index], 3 * class(Tag::ALL[index]));
        let (first, next, latest) =
            (origin(base::FIRST + bases), origin(base::NEXT + bases), origin(base::LATEST + bases));
        origins[tag as usize] = match tag {
            Tag::Instruction => [origin(base::HERE), first],
            Tag::Block => [origin(base::BLOCK), next],
            Tag::Argument => [first, first],
            Tag::Node | Tag::String => [next, latest],
            _ => [next, first],
        };
        index += 1;
    }
    origins
};

/// A value in its context, with a base and its distance from that.
#[derive(Clone, Copy, Default)]
pub(super) struct Token {
    pub(super) value: u32,
    pub(super) distance: u32,
    pub(super) context: u16,
    pub(super) base: u8,
    is_word: bool,
}

impl Token {
    #[inline(always)]
    pub(super) fn number(context: usize, number: u32) -> Self {
        Self { value: number, distance: number, context: context as u16, base: base::FIRST as u8, is_word: false }
    }

    /// Takes the shortest step to a word, and remembers it. Near ties go to the bases that predict best.
    #[inline(always)]
    pub(super) fn word(context: usize, word: Word, registers: &mut Registers) -> Self {
        let step = |from: u32| {
            let distance = word.0.wrapping_sub(from);
            (distance, u64::from(distance ^ (distance >> 31).wrapping_neg()))
        };
        let from = |origin: &Origin| step(registers.get(origin.register.into()).wrapping_add(origin.offset));
        let [likely, other] = &ORIGINS[(word.0 >> Word::INDEX_BITS) as usize];
        let (mut base, (mut distance, size)) = (likely.base, from(likely));
        let (to_previous, previous_size) = step(registers.get(register::PREVIOUS + context));
        let (to_other, other_size) = from(other);
        let (previous_size, other_size) = (2 * previous_size + u64::from(likely.lead), 4 * other_size + 3);
        base = select_unpredictable(previous_size < size, base::PREVIOUS as u8, base);
        distance = select_unpredictable(previous_size < size, to_previous, distance);
        base = select_unpredictable(other_size <= size.min(previous_size), other.base, base);
        distance = select_unpredictable(other_size <= size.min(previous_size), to_other, distance);
        registers.remember(context, word);
        Self { value: word.0, distance, context: context as u16, base, is_word: true }
    }

    /// The base and bucket as one number.
    #[inline(always)]
    pub(super) fn symbol(&self) -> usize {
        (u32::from(self.base) * BUCKETS + bucket_of(self.distance)) as usize
    }

    /// Whether a register holds the very value, so that no literal would say it better.
    #[inline(always)]
    pub(super) fn is_exact(&self) -> bool {
        self.distance == 0
    }

    pub(super) fn escaped_len(&self) -> u32 {
        if self.is_word {
            golomb_len(self.base.into(), BASE_ORDER) + golomb_len(zigzag(self.distance), STEP_ORDER)
        } else {
            golomb_len(self.value, NUMBER_ORDER)
        }
    }

    pub(super) fn write_escaped(&self, out: &mut BitWriter) {
        if self.is_word {
            out.write_golomb(self.base.into(), BASE_ORDER);
            out.write_golomb(zigzag(self.distance), STEP_ORDER);
        } else {
            out.write_golomb(self.value, NUMBER_ORDER);
        }
    }
}
