//! Coding each debug location from an earlier one of its function.

use std::hint::select_unpredictable;

use super::page::PageCoder;
use super::steps::Number;
use crate::bitstream::on_best_cpu;
use crate::format::family::{Companions, location, mode, usage};
use crate::format::prediction::zigzag;
use crate::ir::DebugLoc;
use crate::ir::body::InstData;
use crate::ir::word::{Tag, Word};

/// Instructions are taken this many at a time, so that what they announce fits in arrays.
const CHUNK: usize = 128;
/// The most numbers that one mode announces.
const MAX_NUMBERS: usize = 6;

/// Remembers the latest position with each hash. A collision only costs bits.
struct Recent([u32; 1 << Self::BITS]);

impl Recent {
    const BITS: u32 = 10;

    #[inline(always)]
    fn slot(&mut self, key: u64) -> &mut u32 {
        &mut self.0[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - Self::BITS)) as usize]
    }
}

/// A location in the file's words, packed for comparing.
#[derive(Clone, Copy, Default)]
struct Packed {
    /// The scope, above the node that it is inlined at.
    frame: u64,
    /// From the lowest bit: the line, the column, the atom's rank, and whether it is implicit.
    spot: u64,
    atom_group: u64,
}

impl Packed {
    #[inline(always)]
    fn new(at: &DebugLoc, node_numbers: &[u32]) -> Self {
        let node = |word: Word| node_numbers[word.index()] + (Word::new(Tag::Node, 0).0 - 1);
        let small = u32::from(at.column) | u32::from(at.atom_rank) << 16 | u32::from(at.is_implicit) << 24;
        Self {
            frame: u64::from(node(at.scope)) << 32
                | u64::from(select_unpredictable(at.inlined_at.is_null(), 0, node(at.inlined_at))),
            spot: u64::from(small) << 32 | u64::from(at.line),
            atom_group: at.atom_group,
        }
    }

    /// `==` with one branch rather than one for each field.
    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        (self.frame ^ other.frame) | (self.spot ^ other.spot) | (self.atom_group ^ other.atom_group) == 0
    }

    #[inline(always)]
    fn column(&self) -> u32 {
        u32::from((self.spot >> 32) as u16)
    }
}

struct Tables {
    by_all: Recent,
    by_frame: Recent,
    by_scope: Recent,
    packed: [Packed; CHUNK],
    numbers: [Number; (CHUNK * MAX_NUMBERS).next_power_of_two() + MAX_NUMBERS],
    words: [Number; 2 * CHUNK + 2],
}

pub(super) struct LocationCoder {
    /// As `LocationReader` will have it.
    list: Vec<Packed>,
    /// The line that the page's previous function left off at.
    line: u32,
    /// What positions are offset by in the tables, so that those of earlier functions need no clearing.
    epoch: u32,
    tables: Box<Tables>,
}

impl Default for LocationCoder {
    fn default() -> Self {
        let tables = Box::new(
            const {
                let [by_all, by_frame, by_scope] = [const { Recent([0; _]) }; 3];
                let packed = [Packed { frame: 0, spot: 0, atom_group: 0 }; _];
                Tables { by_all, by_frame, by_scope, packed, numbers: [Number::ZERO; _], words: [Number::ZERO; _] }
            },
        );
        Self { list: Vec::new(), line: 0, epoch: 0, tables }
    }
}

/// What changes from one location to the next.
#[derive(Default)]
struct Progress {
    current: usize,
    atom_group: u64,
    /// How many of `Tables::numbers` and `Tables::words` are in use.
    numbers: usize,
    words: usize,
}

impl LocationCoder {
    pub(super) fn enter_page(&mut self) {
        self.line = 0;
    }

    /// Codes the mode of each instruction's location, and then the values that the modes announce.
    #[inline(never)]
    pub(super) fn code(
        &mut self,
        insts: &[InstData],
        locations: &[DebugLoc],
        node_numbers: &[u32],
        companions: &[Companions],
        coder: &mut PageCoder<'_>,
    ) {
        self.epoch += self.list.len() as u32;
        if self.epoch >= 1 << 31 {
            *self = Self { line: self.line, ..Self::default() };
        }
        self.list.clear();
        self.list.push(Packed { spot: self.line.into(), ..Packed::default() });
        let (first_mode, mut progress) = (coder.buffers.numbers.len(), Progress::default());
        coder.buffers.numbers.extend(insts.iter().zip(&coder.buffers.starts).map(|(inst, &start)| {
            Number::new(
                companions[usize::from(start)][usage::LOCATION_MODE].into(),
                mode::SAME * u32::from(inst.location != 0),
            )
        }));
        for (insts, first) in insts.chunks(CHUNK).zip((0..).step_by(CHUNK)) {
            let (modes, starts) = (&mut coder.buffers.numbers[first_mode + first..], &coder.buffers.starts[first..]);
            progress = on_best_cpu!({
                let mut progress = Progress { numbers: 0, words: 0, ..progress };
                let (mut moved, mut len, mut last) = ([0u8; CHUNK], 0, 0);
                for (at, inst) in insts.iter().enumerate() {
                    moved[len % CHUNK] = at as u8;
                    len += usize::from((inst.location != 0) & (inst.location != last));
                    last = inst.location;
                }
                // In a loop of their own, the cache misses overlap.
                for (new, &at) in self.tables.packed.iter_mut().zip(&moved[..len]) {
                    *new = Packed::new(&locations[insts[usize::from(at)].location as usize - 1], node_numbers);
                }
                for (next, at) in moved[..len].iter().map(|&at| usize::from(at)).enumerate() {
                    let new = self.tables.packed[next % CHUNK];
                    modes[at].value = self.mode_of(new, &companions[usize::from(starts[at])], &mut progress);
                }
                progress
            });
            coder.buffers.numbers.extend_from_slice(&self.tables.numbers[..progress.numbers]);
            for word in &self.tables.words[..progress.words] {
                coder.word(word.context as usize, Word(word.value));
            }
        }
        self.line = self.list[progress.current].spot as u32;
    }

    #[inline(always)]
    fn mode_of(&mut self, new: Packed, contexts: &Companions, progress: &mut Progress) -> u32 {
        let (list, tables, epoch) = (&self.list[..], &mut *self.tables, self.epoch);
        let (current, last) = (progress.current, list.len() - 1);
        if new.is_same(&list[current]) {
            return mode::SAME;
        }
        let exact = tables.by_all.slot(new.frame ^ new.spot.rotate_left(12) ^ new.atom_group << 22);
        let found = exact.saturating_sub(epoch) as usize;
        if new.is_same(&list[found]) {
            progress.current = found;
            push(
                &mut tables.numbers,
                &mut progress.numbers,
                contexts,
                [(true, location::REPEAT_DISTANCE, (last - found) as u32)],
            );
            return mode::REPEAT;
        }
        *exact = epoch + list.len() as u32;
        let swap = |slot: &mut u32| std::mem::replace(slot, epoch + list.len() as u32).saturating_sub(epoch) as usize;
        let (in_frame, in_scope) = (swap(tables.by_frame.slot(new.frame)), swap(tables.by_scope.slot(new.frame >> 32)));

        // Zero in the same frame, and below 2^32 in the same scope.
        let change = |at: usize| list[at].frame ^ new.frame;
        let mut from = select_unpredictable(change(in_scope) >> 32 == 0, in_scope, current);
        from = select_unpredictable(change(current) >> 32 == 0, current, from);
        from = select_unpredictable(change(in_frame) == 0, in_frame, from);
        from = select_unpredictable(change(current) == 0, current, from);

        let base = &list[from];
        let (line_step, rank) = ((new.spot as u32).wrapping_sub(base.spot as u32), u32::from((new.spot >> 48) as u8));
        let (has_line, has_scope, has_inlined_at) = (line_step != 0, change(from) >> 32 != 0, change(from) as u32 != 0);
        let (has_base, has_atom) = (from != current, new.atom_group | u64::from(rank) != 0);
        let atom_step = crate::ir::field::zigzag(new.atom_group.wrapping_sub(progress.atom_group) as i64);
        let column = select_unpredictable(has_line, new.column(), zigzag(new.column().wrapping_sub(base.column())));
        push(
            &mut tables.words,
            &mut progress.words,
            contexts,
            [
                (has_scope, location::SCOPE, (new.frame >> 32) as u32),
                (has_inlined_at, location::INLINED_AT, new.frame as u32),
            ],
        );
        push(
            &mut tables.numbers,
            &mut progress.numbers,
            contexts,
            [
                (has_base, location::BASE_DISTANCE, (last - from) as u32),
                (
                    has_line,
                    select_unpredictable(has_scope, location::LINE_JUMP, location::LINE_STEP),
                    zigzag(line_step),
                ),
                (true, select_unpredictable(has_line, location::COLUMN, location::COLUMN_STEP), column),
                (has_atom, location::ATOM_RANK, rank),
                (has_atom, location::ATOM_STEP, atom_step as u32),
            ],
        );
        let flag = |flag: u32, is_set: bool| flag * u32::from(is_set);
        let mut flags = flag(mode::LINE, has_line)
            | flag(mode::SCOPE, has_scope)
            | flag(mode::INLINED_AT, has_inlined_at)
            | flag(mode::EARLIER_BASE, has_base)
            | flag(mode::ATOM, has_atom)
            | flag(mode::IMPLICIT, new.spot >> 56 != 0);
        if atom_step >> 32 != 0 && has_atom {
            push(
                &mut tables.numbers,
                &mut progress.numbers,
                contexts,
                [(true, location::ATOM_STEP_HIGH, (atom_step >> 32) as u32)],
            );
            flags |= mode::LONG_ATOM_STEP;
        }
        progress.atom_group = select_unpredictable(has_atom, new.atom_group, progress.atom_group);
        progress.current = last + 1;
        self.list.push(new);
        mode::NEW + flags
    }
}

/// Appends the values that are given, without a branch. The buffer has a power of two and some spare entries.
#[inline(always)]
fn push<const ROOM: usize, const N: usize>(
    buffer: &mut [Number; ROOM],
    len: &mut usize,
    contexts: &Companions,
    values: [(bool, usize, u32); N],
) {
    let mut at = *len % (1 << ROOM.ilog2());
    for (is_given, context, value) in values {
        buffer[at] = Number::new(contexts[usage::of_location(context) % usage::WORDS].into(), value);
        at += usize::from(is_given);
    }
    *len = at;
}
