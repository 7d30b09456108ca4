//! Coding the edits that turn predicted items into a file's. Each function here serves both directions.

use byteorder::{ByteOrder, LittleEndian};
use foldhash::HashMap;

use crate::bitstream::{Adaptive, Channel, Fields};
use crate::error::{Result, ensure, error};
use crate::limits::Budget;
use crate::llvm::codes::block;

/// The contexts of a script. Those of operands come after all these.
pub(super) mod context {
    /// One for each edit that may have come before.
    pub(crate) const EDIT: usize = 0;
    pub(crate) const RUN: usize = 8;
    pub(crate) const BLOCK: usize = 10;
    pub(crate) const CODE: usize = 11;
    pub(crate) const BLOB: usize = 12;
    pub(crate) const SORTS_CONSTANTS: usize = 13;
    /// Four for each of the five kinds of list.
    pub(crate) const LIST: usize = 16;
    /// 24 for the orders of uses.
    pub(crate) const USES: usize = 40;
    pub(crate) const OPERANDS: usize = 64;
}

const OPERAND_CONTEXTS: usize = 448;
/// Past this many, operands share contexts.
const OWN_COLUMNS: usize = 24;
/// The words of one symbol in the symbol table.
const SYMBOL_WORDS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edit {
    /// The next this many predicted items are right.
    Keep(u64),
    /// The next predicted record has other operands.
    Patch,
    /// A record with this code was not predicted.
    Insert(u32),
    /// The next predicted item is not in the file.
    Drop,
    Enter(u32),
    Exit,
    End,
}

/// The bytes that no prediction gives, in the order of their use.
pub(super) trait Literals {
    /// Passes `len` bytes, which in encoding are `wanted`.
    fn pass<'a>(&'a mut self, wanted: &'a [u8], len: u64) -> Option<&'a [u8]>;
}

impl Literals for Vec<u8> {
    fn pass<'a>(&'a mut self, wanted: &'a [u8], _: u64) -> Option<&'a [u8]> {
        self.extend(wanted);
        Some(wanted)
    }
}

impl Literals for &[u8] {
    fn pass<'a>(&'a mut self, _: &'a [u8], len: u64) -> Option<&'a [u8]> {
        self.split_off(..usize::try_from(len).ok()?)
    }
}

/// A record as it was last coded.
#[derive(Default)]
pub(super) struct Corrected {
    operands: Vec<u64>,
    blob: Option<Vec<u8>>,
}

impl Corrected {
    pub(super) fn fields(&self, code: u32) -> Fields<'_> {
        Fields { code, operands: &self.operands, blob: self.blob.as_deref() }
    }
}

pub(super) struct Differences<'a, C> {
    pub(super) coder: Adaptive<C>,
    literals: &'a mut dyn Literals,
    budget: &'a Budget,
    last_edit: usize,
    /// By context, the last step from a guess to an operand that was not zero.
    steps: Vec<u64>,
    /// By block and code, the operands that were last inserted.
    inserted: HashMap<(u32, u32), Vec<u64>>,
}

/// Where the contexts of some operands start.
fn place(block: u32, code: u32, role: usize) -> usize {
    (block as usize % 64 * 101 + code as usize % 128 * 37 + role * 211) % OPERAND_CONTEXTS
}

impl<'a, C: Channel> Differences<'a, C> {
    pub(super) fn new(coder: Adaptive<C>, literals: &'a mut dyn Literals, budget: &'a Budget) -> Self {
        Self { coder, literals, budget, last_edit: 0, steps: vec![0; OPERAND_CONTEXTS], inserted: HashMap::default() }
    }

    pub(super) fn edit(&mut self, edit: Edit) -> Edit {
        let (kind, number) = match edit {
            Edit::Keep(run) => (0, run.wrapping_sub(1)),
            Edit::Patch => (1, 0),
            Edit::Insert(code) => (2, code.into()),
            Edit::Drop => (3, 0),
            Edit::Enter(block) => (4, block.into()),
            Edit::Exit => (5, 0),
            Edit::End => (6, 0),
        };
        let (after, coder) = (self.last_edit, &mut self.coder);
        self.last_edit = coder.count(context::EDIT + after, kind, 6) as usize;
        match self.last_edit {
            0 => Edit::Keep(coder.number(context::RUN + usize::from(after == 1), number).saturating_add(1)),
            1 => Edit::Patch,
            2 => Edit::Insert(coder.number(context::CODE, number) as u32),
            3 => Edit::Drop,
            4 if coder.flag(context::BLOCK, 0, number == u64::from(block::USELIST)) => Edit::Enter(block::USELIST),
            4 => Edit::Enter(coder.number(context::BLOCK, number) as u32),
            5 => Edit::Exit,
            _ => Edit::End,
        }
    }

    pub(super) fn patch(
        &mut self,
        block: u32,
        guess: Fields<'_>,
        wanted: Fields<'_>,
        out: &mut Corrected,
    ) -> Result<()> {
        self.operands(place(block, guess.code, 0), guess.operands, wanted.operands, &mut out.operands)?;
        self.blob(block, guess.blob.unwrap_or_default(), wanted.blob, out)
    }

    pub(super) fn insert(&mut self, block: u32, wanted: Fields<'_>, out: &mut Corrected) -> Result<()> {
        let (place, key) = (place(block, wanted.code, 1), (block, wanted.code));
        let mut last = self.inserted.remove(&key).unwrap_or_default();
        if block == block::USELIST {
            self.use_order(place, last.last().copied().unwrap_or(0), wanted.operands, &mut out.operands)?;
        } else {
            self.operands(place, &last, wanted.operands, &mut out.operands)?;
        }
        self.budget.charge(8, size_of::<u64>())?;
        last.clone_from(&out.operands);
        self.inserted.insert(key, last);
        self.blob(block, &[], wanted.blob, out)
    }

    #[inline(always)]
    fn operand(&mut self, place: usize, guess: u64, wanted: u64) -> u64 {
        let (place, step) = (place % OPERAND_CONTEXTS, wanted.wrapping_sub(guess));
        if self.coder.flag(context::OPERANDS + place, 0, step == 0) {
            return guess;
        }
        if !self.coder.flag(context::OPERANDS + place, 1, step == self.steps[place]) {
            self.steps[place] = self.coder.step(context::OPERANDS + place, step);
        }
        guess.wrapping_add(self.steps[place])
    }

    fn operands(&mut self, place: usize, guesses: &[u64], wanted: &[u64], out: &mut Vec<u64>) -> Result<()> {
        let len = self.operand(place, guesses.len() as u64, wanted.len() as u64);
        self.budget.charge(len, size_of::<u64>())?;
        out.clear();
        for at in 0..len as usize {
            let column = if at < OWN_COLUMNS { at } else { OWN_COLUMNS + at % SYMBOL_WORDS };
            // Long records are mostly of pairs.
            let guess = guesses.get(at).or_else(|| out.get(at.wrapping_sub(2))).copied().unwrap_or(0);
            out.push(self.operand(place + 1 + column, guess, wanted.get(at).copied().unwrap_or(0)));
        }
        Ok(())
    }

    /// A permutation, which is mostly runs, and then the number of a value.
    fn use_order(&mut self, place: usize, last_value: u64, wanted: &[u64], out: &mut Vec<u64>) -> Result<()> {
        let len = self.coder.number(context::USES, (wanted.len() as u64).wrapping_sub(3)).wrapping_add(3);
        self.budget.charge(len, size_of::<u64>())?;
        out.clear();
        let (uses, mut previous, mut trend) = ((len as usize).saturating_sub(1), 0u64, 0);
        for at in 0..uses {
            let context = context::USES + 1 + if uses <= 4 { 3 + 4 * uses + at } else { trend };
            let step = wanted.get(at).map_or(0, |index| index.wrapping_sub(previous));
            let step = match () {
                () if self.coder.flag(context, 0, step == 1) => 1,
                () if self.coder.flag(context, 1, step == u64::MAX) => u64::MAX,
                () => self.coder.step(context, step),
            };
            trend = if step == 1 { 1 } else { 2 + usize::from(step == u64::MAX) };
            previous = previous.wrapping_add(step);
            out.push(previous);
        }
        if len > 0 {
            let step = wanted.last().map_or(0, |value| value.wrapping_sub(last_value));
            out.push(last_value.wrapping_add(self.coder.step(context::OPERANDS + place, step)));
        }
        Ok(())
    }

    fn blob(&mut self, block: u32, guess: &[u8], wanted: Option<&[u8]>, out: &mut Corrected) -> Result<()> {
        out.blob = None;
        if !self.coder.flag(context::BLOB, 0, wanted.is_some()) {
            return Ok(());
        }
        let wanted = wanted.unwrap_or_default();
        let has_words = block == block::SYMTAB && self.coder.flag(context::BLOB, 1, wanted.len().is_multiple_of(4));
        out.blob = Some(if has_words { self.words(guess, wanted)? } else { self.bytes(guess, wanted)? });
        Ok(())
    }

    fn words(&mut self, guess: &[u8], wanted: &[u8]) -> Result<Vec<u8>> {
        let words = |bytes: &[u8]| bytes.chunks_exact(4).map(|word| LittleEndian::read_u32(word).into()).collect();
        let (guess, wanted, mut out): (Vec<u64>, Vec<u64>, _) = (words(guess), words(wanted), Vec::new());
        self.operands(place(block::SYMTAB, 0, 0), &guess, &wanted, &mut out)?;
        Ok(out.into_iter().flat_map(|word| (word as u32).to_le_bytes()).collect())
    }

    /// The start and the end of the guess, with literal bytes between.
    fn bytes(&mut self, guess: &[u8], wanted: &[u8]) -> Result<Vec<u8>> {
        let head = guess.iter().zip(wanted).take_while(|(a, b)| a == b).count();
        let tail = guess[head..].iter().rev().zip(wanted[head..].iter().rev()).take_while(|(a, b)| a == b).count();
        let middle = &wanted[head..wanted.len() - tail];
        let [head, tail, len] = [head, tail, middle.len()].map(|len| self.coder.number(context::BLOB, len as u64));
        ensure!(head.saturating_add(tail) <= guess.len() as u64, Malformed, "a blob has more than was predicted");
        let middle =
            self.literals.pass(middle, len).ok_or_else(|| error!(Malformed, "the literal bytes end too early"))?;
        Ok([&guess[..head as usize], middle, &guess[guess.len() - tail as usize..]].concat())
    }
}
