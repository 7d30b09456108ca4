//! Reading the debug location of each instruction: first all the modes, and then the values that they announce.

use std::hint::select_unpredictable;

use super::page::PageState;
use crate::bitstream::on_best_cpu;
use crate::error::{Result, bail, ensure};
use crate::format::family::{location, mode, usage};
use crate::format::prediction::unzigzag;
use crate::ir::DebugLoc;
use crate::ir::body::InstData;
use crate::ir::word::{NodeId, Word};

/// An instruction whose mode announces values.
#[derive(Clone, Copy, Default)]
struct Move {
    mode: u32,
    /// The number that started the instruction and, once the values are read, the location that they give.
    number: u32,
}

#[derive(Default)]
pub(super) struct LocationReader {
    /// The function's locations, after one that holds only `line`.
    list: Vec<DebugLoc>,
    /// The line that the page's previous function left off at.
    line: u32,
    /// The first stands for no location.
    moves: Vec<Move>,
}

impl LocationReader {
    pub(super) fn enter_page(&mut self) {
        self.line = 0;
    }

    /// Gives each instruction its location in the place of the number that started it, and returns the function's
    /// list of them.
    #[inline(never)]
    pub(super) fn read(&mut self, state: &mut PageState<'_>, insts: &mut [InstData]) -> Result<&[DebugLoc]> {
        self.moves.resize(self.moves.len().max(insts.len() + 2), Move::default());
        let last = on_best_cpu!(read_modes(state, insts, &mut self.moves));
        self.list.clear();
        self.list.reserve(last + 1);
        self.list.push(DebugLoc::new(self.line, 0, NodeId(Word::NULL)));
        let moves = &mut self.moves[..=last];
        on_best_cpu!(read_values(state, &mut moves[1..], &mut self.list))?;
        insts.iter_mut().for_each(|inst| inst.location = moves[inst.location as usize].number);
        // The others have their scope from the file or from an earlier one.
        ensure!(self.list.get(1).is_none_or(|first| !first.scope.is_null()), Malformed, "a location has no scope");
        self.line = self.list[moves[last].number as usize].line;
        Ok(&self.list[1..])
    }
}

/// Lists the moves, gives each instruction the position of the one that holds for it, and returns that of the last.
#[inline(always)]
fn read_modes(state: &mut PageState<'_>, insts: &mut [InstData], moves: &mut [Move]) -> usize {
    let (codes, companions, mut input, mut last) =
        (state.book.codes(), &state.book.companions[..], state.number_input(), 0);
    for inst in insts {
        let number = inst.location;
        let mode = input.number(codes.for_numbers(companions[number as usize][usage::LOCATION_MODE]));
        moves[last + 1] = Move { mode, number };
        last += usize::from(mode >= mode::REPEAT);
        inst.location = select_unpredictable(mode == mode::NONE, 0, last as u32);
    }
    state.numbers.seek(input.position());
    last
}

#[inline(always)]
fn read_values(state: &mut PageState<'_>, moves: &mut [Move], list: &mut Vec<DebugLoc>) -> Result<()> {
    let (codes, companions, mut input) = (state.book.codes(), &state.book.companions[..], state.number_input());
    let (mut current, mut atom_group, mut excess) = (0, 0u64, 0);
    for Move { mode, number: found } in moves {
        let (companions, flags) = (&companions[*found as usize], mode.wrapping_sub(mode::NEW));
        let code = |context: usize| companions[usage::of_location(context) % usage::WORDS];
        macro_rules! number {
            ($context:expr) => {
                input.number(codes.for_numbers(code($context)))
            };
        }
        let (is_repeat, has) = (*mode == mode::REPEAT, |flag: u32| flags & flag != 0);
        if (*mode > mode::NEW + mode::ALL) | (flags & (mode::ATOM | mode::LONG_ATOM_STEP) == mode::LONG_ATOM_STEP) {
            state.numbers.seek(input.position());
            bail!(Unsupported, "a location has the unknown mode {}; upgrade irpack", { *mode });
        }
        if has(mode::EARLIER_BASE) {
            let distance = number!(select_unpredictable(is_repeat, location::REPEAT_DISTANCE, location::BASE_DISTANCE));
            current = (list.len() - 1).saturating_sub(distance as usize);
            if current == 0 {
                state.numbers.seek(input.position());
                bail!(Malformed, "a location refers to one before its function's first");
            }
            if is_repeat {
                *found = current as u32;
                continue;
            }
        }
        let mut new = DebugLoc { atom_group: 0, atom_rank: 0, is_implicit: has(mode::IMPLICIT), ..list[current] };
        if has(mode::SCOPE | mode::INLINED_AT) {
            let mut words = state.word_input();
            if has(mode::SCOPE) {
                new.scope = state.word_in(&mut words, code(location::SCOPE), location::SCOPE);
            }
            if has(mode::INLINED_AT) {
                new.inlined_at = state.word_in(&mut words, code(location::INLINED_AT), location::INLINED_AT);
            }
            state.words.seek(words.position());
        }
        let column = if has(mode::LINE) {
            let step = number!(select_unpredictable(has(mode::SCOPE), location::LINE_JUMP, location::LINE_STEP));
            new.line = new.line.wrapping_add(unzigzag(step));
            number!(location::COLUMN)
        } else {
            u32::from(new.column).wrapping_add(unzigzag(number!(location::COLUMN_STEP)))
        };
        (new.column, excess) = (column as u16, excess | column >> 8);
        if has(mode::ATOM) {
            let (rank, low) = (number!(location::ATOM_RANK), number!(location::ATOM_STEP));
            let high = if has(mode::LONG_ATOM_STEP) { number!(location::ATOM_STEP_HIGH) } else { 0 };
            let step = crate::ir::field::unzigzag(u64::from(high) << 32 | u64::from(low));
            atom_group = atom_group.wrapping_add_signed(step);
            (new.atom_group, new.atom_rank, excess) = (atom_group, rank as u8, excess | rank);
        }
        current = list.len();
        *found = current as u32;
        list.push(new);
    }
    state.numbers.seek(input.position());
    ensure!(excess >> 8 == 0, Malformed, "a location has too large a column or rank");
    Ok(())
}

// So that the mode `REPEAT` has every flag.
const _: () = assert!(mode::REPEAT + 1 == mode::NEW);
