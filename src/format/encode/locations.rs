//! Coding each debug location from an earlier one of its function.

use super::page::{PageCoder, Sink};
use crate::format::family::{location, mode};
use crate::format::prediction::zigzag;
use crate::ir::DebugLoc;
use crate::ir::word::{NodeId, Word};

/// Remembers the latest position with each hash. A collision only costs bits.
struct Recent(Vec<u32>);

impl Recent {
    const BITS: u32 = 10;

    #[inline(always)]
    fn slot(&mut self, key: u64) -> &mut u32 {
        &mut self.0[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - Self::BITS)) as usize]
    }
}

impl Default for Recent {
    fn default() -> Self {
        Self(vec![0; 1 << Self::BITS])
    }
}

#[derive(Default)]
pub(super) struct LocationCoder {
    /// As `LocationReader` will have it.
    list: Vec<DebugLoc>,
    current: usize,
    atom_group: u64,
    /// What positions are offset by in the tables, so that those of earlier functions need no clearing.
    epoch: u32,
    by_all: Recent,
    by_frame: Recent,
    by_scope: Recent,
}

impl LocationCoder {
    pub(super) fn enter_page(&mut self) {
        self.current = usize::MAX;
    }

    pub(super) fn enter_function(&mut self) {
        let line = self.list.get(self.current).map_or(0, |last| last.line);
        self.epoch += self.list.len() as u32;
        if self.epoch >= 1 << 31 {
            *self = Self::default();
        }
        self.list.clear();
        self.list.push(DebugLoc::new(line, 0, NodeId(Word::NULL)));
        (self.current, self.atom_group) = (0, 0);
    }

    #[inline(always)]
    pub(super) fn code<S: Sink>(&mut self, new: Option<DebugLoc>, context: usize, coder: &mut PageCoder<'_, S>) {
        match new {
            None => coder.sink.number(context, mode::NONE),
            Some(new) if new == self.list[self.current] => coder.sink.number(context, mode::SAME),
            Some(new) => self.code_other(new, context, coder),
        }
    }

    fn code_other<S: Sink>(&mut self, new: DebugLoc, context: usize, coder: &mut PageCoder<'_, S>) {
        let (epoch, position) = (self.epoch, self.list.len());
        let frame = u64::from(new.scope.0) << 32 | u64::from(new.inlined_at.0);
        let exact =
            self.by_all.slot(frame ^ u64::from(new.line) << 12 ^ u64::from(new.column) << 40 ^ new.atom_group << 52);
        let found = exact.saturating_sub(epoch) as usize;
        if self.list[found] == new {
            self.current = found;
            coder.sink.number(context, mode::REPEAT);
            return coder.sink.number(location::REPEAT_DISTANCE, (position - 1 - found) as u32);
        }
        let [in_frame, in_scope] = [self.by_frame.slot(frame), self.by_scope.slot(new.scope.0.into())]
            .map(|slot| std::mem::replace(slot, epoch + position as u32).saturating_sub(epoch) as usize);
        *exact = epoch + position as u32;

        let is_frame = |at: usize| (self.list[at].scope, self.list[at].inlined_at) == (new.scope, new.inlined_at);
        let base_position = match () {
            () if is_frame(self.current) => self.current,
            () if is_frame(in_frame) => in_frame,
            () if self.list[self.current].scope != new.scope && self.list[in_scope].scope == new.scope => in_scope,
            () => self.current,
        };
        let base = self.list[base_position];
        let flag = |flag: u32, is_set: bool| flag * u32::from(is_set);
        let flags = flag(mode::LINE, new.line != base.line)
            | flag(mode::SCOPE, new.scope != base.scope)
            | flag(mode::INLINED_AT, new.inlined_at != base.inlined_at)
            | flag(mode::EARLIER_BASE, base_position != self.current)
            | flag(mode::ATOM, (new.atom_group, new.atom_rank) != (0, 0))
            | flag(mode::IMPLICIT, new.is_implicit);
        coder.sink.number(context, mode::NEW + flags);
        if flags & mode::EARLIER_BASE != 0 {
            coder.sink.number(location::BASE_DISTANCE, (position - 1 - base_position) as u32);
        }
        if flags & mode::SCOPE != 0 {
            coder.word(location::SCOPE, new.scope);
        }
        if flags & mode::INLINED_AT != 0 {
            coder.word(location::INLINED_AT, new.inlined_at);
        }
        if flags & mode::LINE != 0 {
            let line_context = if flags & mode::SCOPE != 0 { location::LINE_JUMP } else { location::LINE_STEP };
            coder.sink.number(line_context, zigzag(new.line.wrapping_sub(base.line)));
            coder.sink.number(location::COLUMN, new.column.into());
        } else {
            coder.sink.number(location::COLUMN_STEP, zigzag(u32::from(new.column).wrapping_sub(base.column.into())));
        }
        if flags & mode::ATOM != 0 {
            let step = crate::ir::field::zigzag(new.atom_group.wrapping_sub(self.atom_group) as i64);
            coder
                .sink
                .number(location::ATOM_RANK, u32::from(new.atom_rank) | flag(mode::LONG_ATOM_STEP, step >> 32 != 0));
            coder.sink.number(location::ATOM_STEP, step as u32);
            if step >> 32 != 0 {
                coder.sink.number(location::ATOM_STEP_HIGH, (step >> 32) as u32);
            }
            self.atom_group = new.atom_group;
        }
        self.current = position;
        self.list.push(new);
    }
}
