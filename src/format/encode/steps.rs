//! The two ways to give a word: as a step from a register, or escaped.

use crate::bitstream::{BitWriter, golomb_len};
use crate::format::prediction::{self, BUCKETS, ESCAPE_ORDER, Registers, base, bucket_of, class, register, zigzag};
use crate::ir::field::Sort;
use crate::ir::word::{Tag, Word};

/// A value as a base and a distance from it.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) base: u32,
    pub(super) distance: u32,
}

impl Step {
    #[inline(always)]
    pub(super) fn of_number(number: u32) -> Self {
        Self { base: base::FIRST, distance: number }
    }

    /// The shortest step to a word. Ties, and near ones, go to the bases that predict best.
    #[inline(always)]
    pub(super) fn to(word: Word, context: usize, registers: &Registers) -> Self {
        let tag = word.tag();
        let (bases, top) = (3 * class(tag), if word.is_int() { 0 } else { tag as usize });
        let (near_base, near) =
            if tag == Tag::Block { (base::BLOCK, register::BLOCK) } else { (base::HERE, register::HERE) };
        let is_local = (tag == Tag::Block) | (tag == Tag::Instruction);
        // Each is ranked by its size times a weight, and carries its base and step along.
        let rank = |origin: u32, base: u32, weight: u64, bias: u64| {
            let distance = word.0.wrapping_sub(origin);
            let size = (u64::from(zigzag(distance)) * weight + bias).min((1 << 26) - 1);
            size << 38 | u64::from(base) << 32 | u64::from(distance)
        };
        let far = |is_far: bool| u64::from(is_far) << 26;
        let best = rank((top as u32) << Word::INDEX_BITS, base::FIRST + bases, 2, 5)
            .min(rank(registers.get(register::PREVIOUS + context), base::PREVIOUS, 4, 1 + 12 * u64::from(is_local)))
            .min(rank(
                registers.get(register::HIGHEST + top) + 1,
                base::NEXT + bases,
                2,
                far((top == 0) | (tag == Tag::Instruction)),
            ))
            .min(rank(registers.get(register::LATEST + top), base::LATEST + bases, 6, 3 + 12 * u64::from(is_local)))
            .min(rank(registers.get(near), near_base, 2, 2));
        Self { base: (best >> 32) as u32 & 63, distance: best as u32 }
    }

    /// The base and bucket as one number.
    #[inline(always)]
    pub(super) fn symbol(self) -> u32 {
        self.base * BUCKETS + bucket_of(self.distance)
    }

    /// Whether a register holds the very value, so that no literal would say it better.
    #[inline(always)]
    pub(super) fn is_exact(self) -> bool {
        self.distance == 0
    }
}

/// An escaped word: some flags, and perhaps a Golomb code.
pub(super) struct Escaped {
    flags: u64,
    flag_count: u32,
    golomb: Option<(u32, u32)>,
}

impl Escaped {
    pub(super) fn new(word: Word, context: usize, sort: Sort, registers: &Registers) -> Self {
        if word.0 == registers.get(register::PREVIOUS + context) {
            return Self { flags: 1, flag_count: 1, golomb: None };
        }
        let (tag, mut tags) =
            (word.tag(), prediction::escape_order(sort.tags() | sort.max_int().map_or(0, |_| Tag::Int.bit())));
        let passed = tags.position(|other| other == tag).expect("a module's words fit their sorts") as u32;
        let mut escaped = Self { flags: 0, flag_count: 1 + passed, golomb: None };
        if tags.next().is_some() {
            escaped.push(true);
        }
        if (tag, sort.max_int()) != (Tag::Int, Some(0)) {
            let step = (zigzag(word.0.wrapping_sub(prediction::escape_origin(registers, context, tag))), 0);
            let whole = (if word.is_int() { word.0 } else { word.index() as u32 }, ESCAPE_ORDER);
            let is_step = golomb_len(step.0, step.1) < golomb_len(whole.0, whole.1);
            escaped.push(is_step);
            escaped.golomb = Some(if is_step { step } else { whole });
        }
        escaped
    }

    fn push(&mut self, flag: bool) {
        self.flags |= u64::from(flag) << self.flag_count;
        self.flag_count += 1;
    }

    pub(super) fn len(&self) -> u32 {
        self.flag_count + self.golomb.map_or(0, |(value, order)| golomb_len(value, order))
    }

    pub(super) fn write(&self, out: &mut BitWriter) {
        out.write(self.flags, self.flag_count);
        if let Some((value, order)) = self.golomb {
            out.write_golomb(value, order);
        }
    }
}
