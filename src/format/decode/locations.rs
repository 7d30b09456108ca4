//! Reading the debug location of each instruction.

use super::page::{PageState, Symbols};
use crate::bitstream::BitCursor;
use crate::error::{Result, ensure, error};
use crate::format::family::{function_kind, lane, location, mode};
use crate::format::prediction::unzigzag;
use crate::format::wide_cpu::on_best_cpu;
use crate::ir::DebugLoc;
use crate::ir::body::InstData;
use crate::ir::word::{NodeId, Word};

#[derive(Default)]
pub(super) struct LocationReader {
    /// The function's locations, after one that holds only `line`.
    list: Vec<DebugLoc>,
    /// The line that the page's previous function left off at.
    line: u32,
}

#[inline(always)]
fn earlier(list: &[DebugLoc], distance: u32) -> Result<usize> {
    let position = (list.len() - 1).checked_sub(distance as usize).filter(|&position| position > 0);
    position.ok_or_else(|| error!(Malformed, "a location refers to one before its function's first"))
}

impl LocationReader {
    pub(super) fn enter_page(&mut self) {
        self.line = 0;
    }

    /// Gives each instruction its location, and returns the function's list of them.
    #[inline(never)]
    pub(super) fn read(
        &mut self,
        state: &mut PageState<'_>,
        cursor: &mut BitCursor<'_>,
        insts: &mut [InstData],
    ) -> Result<&[DebugLoc]> {
        on_best_cpu!(self.read_all(state, cursor, insts))?;
        Ok(&self.list[1..])
    }

    #[inline(always)]
    fn read_all(
        &mut self,
        state: &mut PageState<'_>,
        cursor: &mut BitCursor<'_>,
        insts: &mut [InstData],
    ) -> Result<()> {
        let (family, mut input, list) = (state.book.family, Symbols::new(*cursor, state.book), &mut self.list);
        // The modes come first, so that a branch on one does not wait for its decoding.
        for inst in &mut *insts {
            let context = family.context(function_kind::INSTRUCTIONS + inst.kind as usize, lane::LOCATION_MODE);
            inst.location = state.number(&mut input, context);
        }
        list.clear();
        list.push(DebugLoc::new(self.line, 0, NodeId(Word::NULL)));
        let (mut current, mut atom_group) = (0, 0u64);
        for inst in insts {
            let given = inst.location;
            if given == mode::REPEAT {
                current = earlier(list, state.number(&mut input, location::REPEAT_DISTANCE))?;
            } else if let Some(flags) = given.checked_sub(mode::NEW) {
                ensure!(flags <= mode::ALL, Unsupported, "a location has the unknown mode {given}; upgrade irpack");
                if flags & mode::EARLIER_BASE != 0 {
                    current = earlier(list, state.number(&mut input, location::BASE_DISTANCE))?;
                }
                let mut new = read_position(state, &mut input, list[current], flags)?;
                if flags & mode::ATOM != 0 {
                    (new.atom_group, new.atom_rank) = read_atom(state, &mut input, atom_group)?;
                    atom_group = new.atom_group;
                }
                current = list.len();
                list.push(new);
            }
            inst.location = current as u32 * u32::from(given != mode::NONE);
        }
        cursor.seek(input.cursor.position());
        self.line = list[current].line;
        Ok(())
    }
}

#[inline(always)]
fn read_position(
    state: &mut PageState<'_>,
    input: &mut Symbols<'_>,
    mut new: DebugLoc,
    flags: u32,
) -> Result<DebugLoc> {
    if flags & mode::SCOPE != 0 {
        new.scope = state.word(input, location::SCOPE);
    }
    if flags & mode::INLINED_AT != 0 {
        new.inlined_at = state.word(input, location::INLINED_AT);
    }
    let column = if flags & mode::LINE != 0 {
        let context = if flags & mode::SCOPE != 0 { location::LINE_JUMP } else { location::LINE_STEP };
        new.line = new.line.wrapping_add(unzigzag(state.number(input, context)));
        state.number(input, location::COLUMN)
    } else {
        u32::from(new.column).wrapping_add(unzigzag(state.number(input, location::COLUMN_STEP)))
    };
    ensure!(
        (column <= u16::MAX.into()) & !new.scope.is_null(),
        Malformed,
        "a location has no scope, or too large a column"
    );
    Ok(DebugLoc { column: column as u16, is_implicit: flags & mode::IMPLICIT != 0, atom_group: 0, atom_rank: 0, ..new })
}

#[inline(always)]
fn read_atom(state: &PageState<'_>, input: &mut Symbols<'_>, last_group: u64) -> Result<(u64, u8)> {
    let rank = state.number(input, location::ATOM_RANK);
    ensure!(rank < 2 * mode::LONG_ATOM_STEP, Malformed, "a location's atom has the rank {rank}");
    let mut step = u64::from(state.number(input, location::ATOM_STEP));
    if rank & mode::LONG_ATOM_STEP != 0 {
        step |= u64::from(state.number(input, location::ATOM_STEP_HIGH)) << 32;
    }
    Ok((last_group.wrapping_add_signed(crate::ir::field::unzigzag(step)), rank as u8))
}
