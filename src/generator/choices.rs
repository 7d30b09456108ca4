//! Choices made from a stream of bytes. A zero always makes the simplest one, so that inputs shrink well.

/// An endless stream of bytes, by SplitMix64.
pub(crate) fn seeded_bytes(mut state: u64) -> impl FnMut() -> u8 {
    move || {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb) >> 56) as u8
    }
}

pub(crate) struct Choices<'a> {
    next_byte: &'a mut dyn FnMut() -> u8,
}

impl<'a> Choices<'a> {
    pub(crate) fn new(next_byte: &'a mut dyn FnMut() -> u8) -> Self {
        Self { next_byte }
    }

    pub(crate) fn byte(&mut self) -> u8 {
        (self.next_byte)()
    }

    /// A number of at most `bits` bits, all equally likely.
    pub(crate) fn bits(&mut self, bits: u32) -> u64 {
        let value = (0..bits.div_ceil(8)).fold(0, |value, _| value << 8 | u64::from(self.byte()));
        if bits == 0 { 0 } else { value & u64::MAX >> (64 - bits) }
    }

    /// A number below `count`, or zero if there is none.
    pub(crate) fn below(&mut self, count: usize) -> usize {
        if count <= 1 { 0 } else { (self.bits((count - 1).ilog2() + 1 + 2) % count as u64) as usize }
    }

    pub(crate) fn up_to(&mut self, most: usize) -> usize {
        self.below(most + 1)
    }

    pub(crate) fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub(crate) fn try_pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// The length of a list: mostly short, now and then long enough to need another encoding.
    pub(crate) fn length(&mut self) -> usize {
        if self.one_in(32) { self.below(70) } else { self.below(5) }
    }

    /// A number up to `max`: often small, often beside a power of two, and of any width.
    pub(crate) fn integer(&mut self, max: u64) -> u64 {
        let width = 64 - max.leading_zeros();
        let value = match self.below(8) {
            0..=2 => self.bits(3),
            3 | 4 => self.bits(8),
            5 => (1u64 << self.below(width as usize)).wrapping_add(self.below(3) as u64).wrapping_sub(1),
            6 => max.saturating_sub(self.bits(1)),
            _ => {
                let width = self.up_to(width as usize);
                self.bits(width as u32)
            }
        };
        value.min(max)
    }

    /// Bytes of each class that formats tell apart: identifiers, ASCII, UTF-8 and any at all.
    pub(crate) fn bytes(&mut self) -> Vec<u8> {
        const WORDS: &[&str] = &["", "a", "x.1", "main", "0", "_ZN4core3fmt5write", "a b", "\"\\\n", "größe→𝄞", "\0"];
        match self.below(16) {
            0..=8 => self.pick(WORDS).into(),
            9..=11 => format!("{}{}", self.pick(WORDS), self.byte()).into(),
            12 => (0..self.length()).map(|_| self.byte() & 0x7f).collect(),
            13 | 14 => (0..self.length()).map(|_| self.byte()).collect(),
            _ => self.pick(WORDS).repeat(self.below(40)).into(),
        }
    }
}
