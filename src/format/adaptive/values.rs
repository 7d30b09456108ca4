//! The model of numbers and words: each is one that followed the same context before, or else a step from a register.

use super::mixer::{Mixer, each, index_of, mix, table_bits};
use crate::bitstream::Channel;
use crate::bitstream::on_best_cpu;
use crate::format::prediction::{self, Registers, base, class_and_index, register};
use crate::ir::word::{Tag, Word};

const GUESSES: usize = 4;
/// Whether each context of a guess remembers the value itself, and not its token.
const IS_ABSOLUTE: [bool; GUESSES] = [false, true, false, true];
/// A value that came this often in a row after the same outline is asked about alone.
const SURE: u8 = 8;
const LONG_HABIT: u8 = 16;
const HABIT_BITS: u32 = 12;
/// Instructions and blocks this near are remembered by their distance.
const NEAR: u32 = 16;

/// The top bits of the tokens that are no words.
const FROM_HERE: u32 = 22;
const FROM_BLOCK: u32 = 23;
const NEXT: u32 = 24;
const FROM_ORIGIN: u32 = 25;
const MIDDLE: u32 = 1 << 20;

/// The last value of a context, with some bits of its hash above how often in a row it came again.
#[derive(Clone, Copy, Default)]
struct Guess {
    token: u32,
    check: u32,
}

/// What followed an outline the last times.
#[derive(Clone, Copy, Default)]
struct Habit {
    token: u32,
    doubt: u16,
    run: u8,
}

/// Hashes of what came before a value.
#[derive(Clone, Copy, Default)]
pub(super) struct History {
    /// The tokens of the record so far, and its values.
    pub(super) tokens: u32,
    pub(super) values: u32,
    /// Its small values, and the tags of the others.
    pub(super) outline: u32,
    /// The last value that told much.
    pub(super) last: u32,
    /// The record before, and more than that.
    pub(super) near: u32,
    pub(super) far: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Number,
    /// A number that is likely to be near this one.
    Near(u32),
    Word,
}

pub(super) struct ValueModel<C> {
    pub(super) mixer: Mixer<C>,
    pub(super) registers: Registers,
    guesses: Vec<Guess>,
    habits: Box<[Habit; 1 << HABIT_BITS]>,
    bits: u32,
    /// By context.
    doubts: Vec<u16>,
    /// By context: the base of its last step.
    bases: Vec<u8>,
}

/// One bit for each guess.
#[inline(always)]
fn mask(holds: impl Fn(usize) -> bool) -> u32 {
    (0..GUESSES).fold(0, |mask, at| mask | u32::from(holds(at)) << at)
}

impl<C: Channel> ValueModel<C> {
    pub(super) fn new(mixer: Mixer<C>, values: usize, contexts: usize) -> Self {
        let bits = table_bits(values) - 2;
        Self {
            mixer,
            registers: Registers::new(),
            guesses: vec![Guess::default(); 1 << bits],
            habits: Box::new([Habit::default(); _]),
            bits,
            doubts: vec![1 << 12; contexts],
            bases: vec![0; contexts],
        }
    }

    fn next_of(&self, top: u32) -> u32 {
        self.registers.get(register::HIGHEST + top as usize % 32).wrapping_add(1)
    }

    /// A form of a value that recurs where the value itself does not.
    #[inline(always)]
    fn token(&self, value: u32, sort: Sort) -> u32 {
        let top = value >> Word::INDEX_BITS;
        let near = |mark: u32, from: u32, reach: u32| {
            let distance = value.wrapping_sub(from);
            (distance.wrapping_add(reach) <= 2 * reach)
                .then(|| mark << Word::INDEX_BITS | distance.wrapping_add(MIDDLE))
        };
        let token = match sort {
            Sort::Number => None,
            Sort::Near(origin) => near(FROM_ORIGIN, origin, 1 << 16),
            Sort::Word if top == Tag::Instruction as u32 => near(FROM_HERE, self.registers.get(register::HERE), NEAR),
            Sort::Word if top == Tag::Block as u32 => near(FROM_BLOCK, self.registers.get(register::BLOCK), NEAR),
            Sort::Word => {
                (top > Tag::Int as u32 && value == self.next_of(top)).then_some(NEXT << Word::INDEX_BITS | top)
            }
        };
        token.unwrap_or(value)
    }

    #[inline(always)]
    fn value(&self, token: u32, sort: Sort) -> u32 {
        let from = |start: u32| start.wrapping_add(Word(token).index() as u32).wrapping_sub(MIDDLE);
        match (token >> Word::INDEX_BITS, sort) {
            (FROM_ORIGIN, Sort::Near(origin)) => from(origin),
            (FROM_HERE, Sort::Word) => from(self.registers.get(register::HERE)),
            (FROM_BLOCK, Sort::Word) => from(self.registers.get(register::BLOCK)),
            (NEXT, Sort::Word) => self.next_of(token),
            _ => token,
        }
    }

    /// Returns the value and its token.
    #[inline(always)]
    pub(super) fn code(&mut self, context: usize, sort: Sort, history: &History, wanted: u32) -> (u32, u32) {
        let slot = index_of(mix(mix(0, context as u32), history.outline), HABIT_BITS);
        let (Habit { token, run, .. }, mut refused) = (self.habits[slot], None);
        if run >= SURE {
            let value = self.value(token, sort);
            if self.mixer.likely(&mut self.habits[slot].doubt, value == wanted) {
                self.habits[slot].run = run.saturating_add(1);
                self.remember(context, sort, value);
                return (value, token);
            }
            refused = Some(value);
        }
        let (value, new) = on_best_cpu!(self.code_unsure(context, sort, history, refused, wanted));
        let habit = &mut self.habits[slot];
        match run {
            // One exception does not end a long habit.
            _ if run >= LONG_HABIT => habit.run = SURE,
            _ if new == token => (habit.run, habit.doubt) = (run + 1, habit.doubt.max(1 << 10)),
            _ => (habit.token, habit.run) = (new, 0),
        }
        (value, new)
    }

    #[inline(always)]
    fn remember(&mut self, context: usize, sort: Sort, value: u32) {
        if sort == Sort::Word {
            self.registers.remember(context, Word(value));
        }
    }

    #[inline(always)]
    fn code_unsure(
        &mut self,
        context: usize,
        sort: Sort,
        history: &History,
        mut refused: Option<u32>,
        wanted: u32,
    ) -> (u32, u32) {
        let of_context = |tag: u32, hash: u32| mix(((context as u32) << 4 | tag).wrapping_mul(0x85eb_ca6b), hash);
        let own = of_context(0, history.tokens);
        let hashes = [
            mix(own, history.far),
            of_context(1, history.values),
            mix(own, !history.near),
            of_context(2, history.last),
        ];
        let outline = of_context(3, history.outline);
        let slots = each(hashes, |hash| index_of(hash, self.bits));
        let Guess { token, check } = self.guesses[slots[0]];
        if refused.is_none() && (1..256).contains(&(check ^ hashes[0].rotate_right(15) << 8)) {
            let value = self.value(token, sort);
            if self.mixer.likely(&mut self.doubts[context], value == wanted) {
                self.remember(context, sort, value);
                return (value, token);
            }
            refused = Some(value);
        }
        let stored = each(slots, |slot| self.guesses[slot]);
        let values: [u32; GUESSES] =
            each(
                [0, 1, 2, 3],
                |at: usize| if IS_ABSOLUTE[at] { stored[at].token } else { self.value(stored[at].token, sort) },
            );
        let same_as = |value: u32| mask(|at| values[at] == value);
        let known = mask(|at| (stored[at].check ^ hashes[at].rotate_right(15) << 8) >> 8 == 0);
        let (mut left, mut rank, mut found) = (known & !refused.map_or(0, same_as), u32::from(refused.is_some()), None);
        while left != 0 && found.is_none() {
            let at = left.trailing_zeros() as usize % GUESSES;
            let (value, run) = (values[at], (stored[at].check & 255).min(3));
            let (agreeing, token) = (left & same_as(value), self.token(value, sort));
            let asking = |at: usize| mix(hashes[at], if IS_ABSOLUTE[at] { value } else { token });
            let vote = of_context(4, ((known << 6 | agreeing) << 2 | run) << 2 | rank.min(3));
            let inputs = [vote, asking(1), asking(2), asking(3), mix(outline, token)];
            found = self.mixer.flag(inputs, value == wanted).then_some(value);
            (left, rank) = (left & !agreeing, rank + 1);
        }
        let value = found
            .unwrap_or_else(|| self.spell(context, sort, [hashes[2], hashes[3], outline, of_context(6, 0)], wanted));
        let token = self.token(value, sort);
        for at in 0..GUESSES {
            let is_again = known >> at & 1 == 1 && values[at] == value;
            let run = if is_again { ((stored[at].check & 255) + 1).min(255) } else { 0 };
            self.guesses[slots[at]] = Guess {
                token: if IS_ABSOLUTE[at] { value } else { token },
                check: hashes[at].rotate_right(15) << 8 | run,
            };
        }
        self.remember(context, sort, value);
        (value, token)
    }

    fn start(&self, base: u32, context: usize) -> u32 {
        let (register, offset) = prediction::source(base, context);
        self.registers.get(register.into()).wrapping_add(offset)
    }

    /// The writer's choice of the base for a word.
    fn best_base(&self, context: usize, word: u32) -> u32 {
        let (class, top) = (3 * class_and_index(word).0, word >> Word::INDEX_BITS);
        let likely = match top {
            _ if top == Tag::Instruction as u32 => base::HERE,
            _ if top == Tag::Block as u32 => base::BLOCK,
            _ if class == 0 => base::FIRST,
            _ => base::NEXT + class,
        };
        let size = |base: u32| u64::from((word.wrapping_sub(self.start(base, context)) as i32).unsigned_abs()) + 1;
        let others =
            [(base::PREVIOUS, 3), (base::FIRST + class, 4), (base::LATEST + class, 6), (base::NEXT + class, 8)];
        let costs = others.into_iter().chain([(likely, 1)]).map(|(base, weight)| (weight * size(base), base));
        costs.min().map_or(likely, |best| best.1)
    }

    /// Codes a value that was not guessed.
    #[inline(never)]
    fn spell(&mut self, context: usize, sort: Sort, hashes: [u32; 4], wanted: u32) -> u32 {
        let salted = |salt: u32| each(hashes, |hash| mix(hash, salt << 20));
        let (base, start) = match sort {
            Sort::Number => (0, 0),
            Sort::Near(origin) => (0, origin),
            Sort::Word => {
                let (last, best) =
                    (u32::from(self.bases[context]), if C::IS_WRITING { self.best_base(context, wanted) } else { 0 });
                let mut base = last;
                if !self.mixer.flag(salted(64 + last), best == last) {
                    base = self.mixer.bits(salted(128 + last), 3, best >> 3);
                    base = base << 3 | self.mixer.bits(salted(192 + base), 3, best & 7);
                }
                self.bases[context] = base as u8;
                (base, self.start(base, context))
            }
        };
        let (hashes, step) = (salted(base), wanted.wrapping_sub(start));
        let salted = |salt: u32| each(hashes, |hash| mix(hash, salt));
        let is_down = sort != Sort::Number && self.mixer.flag(hashes, step >> 31 == 1);
        let size = if is_down { !step } else { step };
        // A size has this many bits, which are given in parts of at most 7 and then 15.
        let (length, sign) = (32 - size.leading_zeros(), u32::from(is_down) << 16);
        let mut bits = self.mixer.bits(salted(sign | 1), 3, length.min(7));
        while bits % 15 == 7 && bits < 32 {
            let more = self.mixer.bits(salted(sign | bits), 4, length.wrapping_sub(bits).min(15));
            bits += more;
            if more < 15 {
                break;
            }
        }
        let (mut left, mut found) = (bits.min(32).saturating_sub(1), u32::from(bits > 0));
        for most in if sort == Sort::Word && left > 4 { [3, 0] } else { [4, 4] } {
            let width = left.min(most);
            if width > 0 {
                left -= width;
                let hashes = salted(sign | bits << 20 | found << 8);
                found = found << width | self.mixer.bits(hashes, width, size >> left & ((1 << width) - 1));
            }
        }
        let size = found << left | self.mixer.coder.bits(size.into(), left) as u32;
        start.wrapping_add(if is_down { !size } else { size })
    }
}
