//! Coding each debug location from an earlier one of its function.

use std::hint::select_unpredictable;

use super::order::Order;
use super::page::PageCoder;
use crate::format::family::{function_kind, lane, location, mode};
use crate::format::prediction::zigzag;
use crate::format::wide_cpu::on_best_cpu;
use crate::ir::DebugLoc;
use crate::ir::body::InstData;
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
    /// The context and value of all that follows the modes, after `len` of which come spare entries.
    values: Vec<(u32, u32)>,
    len: usize,
}

impl LocationCoder {
    pub(super) fn enter_page(&mut self) {
        self.current = usize::MAX;
    }

    fn enter_function(&mut self) {
        let line = self.list.get(self.current).map_or(0, |last| last.line);
        self.epoch += self.list.len() as u32;
        if self.epoch >= 1 << 31 {
            *self = Self::default();
        }
        self.list.clear();
        self.list.push(DebugLoc::new(line, 0, NodeId(Word::NULL)));
        (self.current, self.atom_group) = (0, 0);
    }

    /// Codes the mode of each instruction's location, and then the values that the modes announce.
    #[inline(never)]
    pub(super) fn code(
        &mut self,
        insts: &[InstData],
        locations: &[DebugLoc],
        order: &Order,
        coder: &mut PageCoder<'_>,
    ) {
        on_best_cpu!(self.code_all(insts, locations, order, coder));
    }

    #[inline(always)]
    fn code_all(&mut self, insts: &[InstData], locations: &[DebugLoc], order: &Order, coder: &mut PageCoder<'_>) {
        self.enter_function();
        self.len = 0;
        let mut last = 0;
        for inst in insts {
            let mut given = mode::SAME * u32::from(inst.location != 0);
            if (inst.location != 0) & (inst.location != last) {
                let new = &locations[inst.location as usize - 1];
                given = self.mode_of(DebugLoc {
                    scope: order.renumber(new.scope),
                    inlined_at: order.renumber(new.inlined_at),
                    ..*new
                });
                last = inst.location;
            }
            coder.number(
                coder.family.context(function_kind::INSTRUCTIONS + inst.kind as usize, lane::LOCATION_MODE),
                given,
            );
        }
        for &(context, value) in &self.values[..self.len] {
            match context as usize {
                context @ (location::SCOPE | location::INLINED_AT) => coder.word(context, Word(value)),
                context => coder.number(context, value),
            }
        }
    }

    #[inline(always)]
    fn push<const N: usize>(&mut self, values: [(bool, usize, u32); N]) {
        if self.values.len() < self.len + N {
            self.values.resize(2 * self.len + 1024, (0, 0));
        }
        let (room, mut len) = (&mut self.values[self.len..][..N], 0);
        for (is_given, context, value) in values {
            room[len % N] = (context as u32, value);
            len += usize::from(is_given);
        }
        self.len += len;
    }

    #[inline(always)]
    fn mode_of(&mut self, new: DebugLoc) -> u32 {
        if is_same(&new, &self.list[self.current]) {
            return mode::SAME;
        }
        let (epoch, position) = (self.epoch, self.list.len());
        let frame = u64::from(new.scope.0) << 32 | u64::from(new.inlined_at.0);
        let exact =
            self.by_all.slot(frame ^ u64::from(new.line) << 12 ^ u64::from(new.column) << 40 ^ new.atom_group << 52);
        let found = exact.saturating_sub(epoch) as usize;
        if is_same(&new, &self.list[found]) {
            self.current = found;
            self.push([(true, location::REPEAT_DISTANCE, (position - 1 - found) as u32)]);
            return mode::REPEAT;
        }
        let [in_frame, in_scope] = [self.by_frame.slot(frame), self.by_scope.slot(new.scope.0.into())]
            .map(|slot| std::mem::replace(slot, epoch + position as u32).saturating_sub(epoch) as usize);
        *exact = epoch + position as u32;

        let is_frame = |at: usize| (self.list[at].scope == new.scope) & (self.list[at].inlined_at == new.inlined_at);
        let is_scope = |at: usize| self.list[at].scope == new.scope;
        let mut base_position =
            select_unpredictable(is_scope(in_scope) & !is_scope(self.current), in_scope, self.current);
        base_position = select_unpredictable(is_frame(in_frame), in_frame, base_position);
        base_position = select_unpredictable(is_frame(self.current), self.current, base_position);
        let base = self.list[base_position];
        let flag = |flag: u32, is_set: bool| flag * u32::from(is_set);
        let flags = flag(mode::LINE, new.line != base.line)
            | flag(mode::SCOPE, new.scope != base.scope)
            | flag(mode::INLINED_AT, new.inlined_at != base.inlined_at)
            | flag(mode::EARLIER_BASE, base_position != self.current)
            | flag(mode::ATOM, new.atom_group | u64::from(new.atom_rank) != 0)
            | flag(mode::IMPLICIT, new.is_implicit);
        let has = |flag: u32| flags & flag != 0;
        let column_step = zigzag(u32::from(new.column).wrapping_sub(base.column.into()));
        let atom_step = crate::ir::field::zigzag(new.atom_group.wrapping_sub(self.atom_group) as i64);
        let is_long = atom_step >> 32 != 0;
        self.push([
            (has(mode::EARLIER_BASE), location::BASE_DISTANCE, (position - 1 - base_position) as u32),
            (has(mode::SCOPE), location::SCOPE, new.scope.0),
            (has(mode::INLINED_AT), location::INLINED_AT, new.inlined_at.0),
            (
                has(mode::LINE),
                select_unpredictable(has(mode::SCOPE), location::LINE_JUMP, location::LINE_STEP),
                zigzag(new.line.wrapping_sub(base.line)),
            ),
            (
                true,
                select_unpredictable(has(mode::LINE), location::COLUMN, location::COLUMN_STEP),
                select_unpredictable(has(mode::LINE), new.column.into(), column_step),
            ),
            (has(mode::ATOM), location::ATOM_RANK, u32::from(new.atom_rank) | flag(mode::LONG_ATOM_STEP, is_long)),
            (has(mode::ATOM), location::ATOM_STEP, atom_step as u32),
            (has(mode::ATOM) & is_long, location::ATOM_STEP_HIGH, (atom_step >> 32) as u32),
        ]);
        self.atom_group = select_unpredictable(has(mode::ATOM), new.atom_group, self.atom_group);
        self.current = position;
        self.list.push(new);
        mode::NEW + flags
    }
}

/// `==` with one branch rather than one for each field.
#[inline(always)]
fn is_same(a: &DebugLoc, b: &DebugLoc) -> bool {
    let small = |at: &DebugLoc| u32::from(at.column) | u32::from(at.atom_rank) << 16 | u32::from(at.is_implicit) << 24;
    let words = (a.line ^ b.line) | (a.scope.0 ^ b.scope.0) | (a.inlined_at.0 ^ b.inlined_at.0) | (small(a) ^ small(b));
    u64::from(words) | (a.atom_group ^ b.atom_group) == 0
}
