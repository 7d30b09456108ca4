//! Reading the debug location of each instruction.

use super::page::PageState;
use crate::bitstream::BitCursor;
use crate::error::{Result, ensure, error};
use crate::format::family::{location, mode};
use crate::format::prediction::unzigzag;
use crate::ir::DebugLoc;
use crate::ir::word::{NodeId, Word};

#[derive(Default)]
pub(super) struct LocationReader {
    /// The function's locations, after one that holds the line that the previous function left off at.
    list: Vec<DebugLoc>,
    /// The position in `list` of the last location used.
    current: usize,
    atom_group: u64,
}

impl LocationReader {
    pub(super) fn enter_page(&mut self) {
        self.list.clear();
    }

    pub(super) fn enter_function(&mut self) {
        let line = self.list.get(self.current).map_or(0, |last| last.line);
        self.list.clear();
        self.list.push(DebugLoc::new(line, 0, NodeId(Word::NULL)));
        (self.current, self.atom_group) = (0, 0);
    }

    pub(super) fn all(&self) -> &[DebugLoc] {
        &self.list[1..]
    }

    #[inline(always)]
    fn earlier(&self, distance: u32) -> Result<usize> {
        let position = (self.list.len() - 1).checked_sub(distance as usize).filter(|&position| position > 0);
        position.ok_or_else(|| error!(Malformed, "a location refers to one before its function's first"))
    }

    /// Returns the value for `InstData::location`.
    #[inline(always)]
    pub(super) fn read(
        &mut self,
        state: &mut PageState<'_>,
        cursor: &mut BitCursor<'_>,
        context: usize,
    ) -> Result<u32> {
        let given = state.number(cursor, context);
        if given <= mode::SAME {
            return Ok(self.current as u32 * given);
        }
        if given == mode::REPEAT {
            self.current = self.earlier(state.number(cursor, location::REPEAT_DISTANCE))?;
            return Ok(self.current as u32);
        }
        let flags = given - mode::NEW;
        let mut new = self.list[self.current];
        let mut line_context = location::LINE_STEP;
        if flags & !(mode::LINE | mode::ATOM) != 0 {
            ensure!(flags <= mode::ALL, Unsupported, "a location has the unknown mode {given}; upgrade irpack");
            if flags & mode::EARLIER_BASE != 0 {
                new = self.list[self.earlier(state.number(cursor, location::BASE_DISTANCE))?];
            }
            if flags & mode::SCOPE != 0 {
                new.scope = state.word(cursor, location::SCOPE);
                line_context = location::LINE_JUMP;
            }
            if flags & mode::INLINED_AT != 0 {
                new.inlined_at = state.word(cursor, location::INLINED_AT);
            }
        }
        let column = if flags & mode::LINE != 0 {
            new.line = new.line.wrapping_add(unzigzag(state.number(cursor, line_context)));
            state.number(cursor, location::COLUMN)
        } else {
            u32::from(new.column).wrapping_add(unzigzag(state.number(cursor, location::COLUMN_STEP)))
        };
        ensure!(
            (column <= u16::MAX.into()) & !new.scope.is_null(),
            Malformed,
            "a location has no scope, or too large a column"
        );
        (new.column, new.is_implicit, new.atom_group, new.atom_rank) =
            (column as u16, flags & mode::IMPLICIT != 0, 0, 0);
        if flags & mode::ATOM != 0 {
            let rank = state.number(cursor, location::ATOM_RANK);
            ensure!(rank < 2 * mode::LONG_ATOM_STEP, Malformed, "a location's atom has the rank {rank}");
            let mut step = u64::from(state.number(cursor, location::ATOM_STEP));
            if rank & mode::LONG_ATOM_STEP != 0 {
                step |= u64::from(state.number(cursor, location::ATOM_STEP_HIGH)) << 32;
            }
            self.atom_group = self.atom_group.wrapping_add_signed(crate::ir::field::unzigzag(step));
            (new.atom_group, new.atom_rank) = (self.atom_group, rank as u8);
        }
        self.current = self.list.len();
        self.list.push(new);
        Ok(self.current as u32)
    }
}
