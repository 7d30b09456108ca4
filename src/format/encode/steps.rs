//! Tokens: the values of a page, each as a step from the register that predicts it best.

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
}

/// By a word's top five bits: the two bases that predict it best, after its context's previous word.
const ORIGINS: [[Origin; 2]; 32] = {
    const fn origin(base: u32) -> Origin {
        let (register, offset) = prediction::base_source(base, 0);
        Origin { offset, register: register as u16, base: base as u8 }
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
        // A size over the base and the distance, so that the least one carries those along.
        let rank = |base: u32, from: u32, shift: u32, bias: u32| {
            let distance = word.0.wrapping_sub(from);
            let size = u64::from(distance ^ (distance >> 31).wrapping_neg()).min(1 << 22);
            ((size << shift) + u64::from(bias)) << 38 | u64::from(base) << 32 | u64::from(distance)
        };
        let from = |origin: Origin| registers.get(origin.register.into()).wrapping_add(origin.offset);
        let [likely, other] = ORIGINS[(word.0 >> Word::INDEX_BITS) as usize];
        let is_local = word.0 >= Word::new(Tag::Instruction, 0).0;
        let best = rank(likely.base.into(), from(likely), 0, 0)
            .min(rank(base::PREVIOUS, registers.get(register::PREVIOUS + context), 1, 8 * u32::from(is_local)))
            .min(rank(other.base.into(), from(other), 2, 2));
        registers.remember(context, word);
        Self {
            value: word.0,
            distance: best as u32,
            context: context as u16,
            base: (best >> 32) as u8 % 64,
            is_word: true,
        }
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
