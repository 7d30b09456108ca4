//! Reading the debug location of each instruction.
//!
//! The modes say which values follow. Those are listed, read and applied in three loops, so that no branch depends on
//! a mode.

use std::hint::select_unpredictable;

use super::page::PageState;
use crate::error::{Result, bail, ensure};
use crate::format::family::{Companions, location, mode, usage};
use crate::format::prediction::unzigzag;
use crate::format::wide_cpu::on_best_cpu;
use crate::ir::DebugLoc;
use crate::ir::body::InstData;
use crate::ir::word::{NodeId, Word};

/// Instructions are taken this many at a time, so that their values fit in arrays.
const CHUNK: usize = 64;
/// Room for the fields of one location, by `usage`.
const FIELDS: usize = usage::WORDS;
/// While locations are read, an instruction's has its mode above the number that started the instruction.
const MODE_SHIFT: u32 = 16;

/// The fields that a mode announces, in order.
#[derive(Clone, Copy)]
struct Announced {
    numbers: [u16; 8],
    words: [u16; 2],
    number_count: u8,
    word_count: u8,
    has_distance: bool,
    is_known: bool,
}

impl Announced {
    const fn number(&mut self, is_given: bool, context: usize) {
        self.numbers[self.number_count as usize] = usage::of_location(context) as u16;
        self.number_count += is_given as u8;
    }

    const fn word(&mut self, is_given: bool, context: usize) {
        self.words[self.word_count as usize] = usage::of_location(context) as u16;
        self.word_count += is_given as u8;
    }

    const fn by(given: u32) -> Self {
        let (is_new, flags) = (given >= mode::NEW, given.saturating_sub(mode::NEW));
        let [has_line, has_scope] = [flags & mode::LINE != 0, flags & mode::SCOPE != 0];
        let [has_atom, is_long] = [flags & mode::ATOM != 0, flags & mode::LONG_ATOM_STEP != 0];
        let (numbers, words, is_known) = ([0; 8], [0; 2], has_atom || !is_long);
        let mut this = Self { numbers, words, number_count: 0, word_count: 0, has_distance: false, is_known };
        this.number(given == mode::REPEAT, location::REPEAT_DISTANCE);
        this.number(flags & mode::EARLIER_BASE != 0, location::BASE_DISTANCE);
        this.has_distance = this.number_count > 0;
        this.word(has_scope, location::SCOPE);
        this.word(flags & mode::INLINED_AT != 0, location::INLINED_AT);
        this.number(has_line, if has_scope { location::LINE_JUMP } else { location::LINE_STEP });
        this.number(is_new, if has_line { location::COLUMN } else { location::COLUMN_STEP });
        this.number(has_atom, location::ATOM_RANK);
        this.number(has_atom, location::ATOM_STEP);
        this.number(is_long, location::ATOM_STEP_HIGH);
        this
    }
}

static ANNOUNCED: [Announced; (mode::NEW + mode::ALL + 1) as usize] = {
    let (mut all, mut given) = ([Announced::by(0); _], 0);
    while given < all.len() {
        all[given] = Announced::by(given as u32);
        given += 1;
    }
    all
};

/// The values of some instructions.
struct Chunk {
    /// By instruction and field. One that is not given is zero.
    values: [u32; CHUNK * FIELDS],
    /// Positions in `values`, in the order of the file.
    numbers: [u16; CHUNK * 8 + 8],
    words: [u16; CHUNK * 2 + 2],
    has_distance: [bool; CHUNK],
    contexts: [Companions; CHUNK],
}

pub(super) struct LocationReader {
    /// The function's locations, after one that holds only `line`, and then room for more.
    list: Vec<DebugLoc>,
    /// The line that the page's previous function left off at.
    line: u32,
    chunk: Box<Chunk>,
}

impl Default for LocationReader {
    fn default() -> Self {
        let chunk =
            Chunk { values: [0; _], numbers: [0; _], words: [0; _], has_distance: [false; _], contexts: [[0; _]; _] };
        Self { list: Vec::new(), line: 0, chunk: Box::new(chunk) }
    }
}

/// Positions in the list, and the function's last atom group.
#[derive(Clone, Copy, Default)]
struct Progress {
    current: usize,
    last: usize,
    atom_group: u64,
}

impl LocationReader {
    pub(super) fn enter_page(&mut self) {
        self.line = 0;
    }

    /// Gives each instruction its location, and returns the function's list of them.
    #[inline(never)]
    pub(super) fn read(&mut self, state: &mut PageState<'_>, insts: &mut [InstData]) -> Result<&[DebugLoc]> {
        on_best_cpu!({
            let (book, mut input) = (state.book, state.number_input());
            for inst in &mut *insts {
                let code = book.code(book.companions[inst.location as usize][usage::LOCATION_MODE].into());
                inst.location |= input.number(code).min(u16::MAX.into()) << MODE_SHIFT;
            }
            state.numbers.seek(input.position());
        });
        let (start, mut progress) = (DebugLoc::new(self.line, 0, NodeId(Word::NULL)), Progress::default());
        for insts in insts.chunks_mut(CHUNK) {
            self.list.resize(self.list.len().max(progress.last + 1 + insts.len()), start);
            self.list[0] = start;
            on_best_cpu!(self.chunk.read(state, insts))?;
            progress = on_best_cpu!(self.chunk.apply(insts, &mut self.list, progress))?;
        }
        let Some(list) = self.list.get(1..=progress.last).filter(|list| !list.is_empty()) else { return Ok(&[]) };
        // The others have their scope from the file or from an earlier one.
        ensure!(!list[0].scope.is_null(), Malformed, "a location has no scope");
        self.line = list[progress.current - 1].line;
        Ok(list)
    }
}

impl Chunk {
    #[inline(always)]
    fn read(&mut self, state: &mut PageState<'_>, insts: &[InstData]) -> Result<()> {
        let (mut numbers, mut words) = (0, 0);
        for (at, inst) in insts.iter().enumerate().take(CHUNK) {
            let given = inst.location >> MODE_SHIFT;
            self.contexts[at] = state.book.companions[usize::from(inst.location as u16)];
            let Some(announced) = ANNOUNCED.get(given as usize).filter(|announced| announced.is_known) else {
                bail!(Unsupported, "a location has the unknown mode {given}; upgrade irpack")
            };
            let first = (at * FIELDS) as u16;
            self.values[at * FIELDS..][..FIELDS].fill(0);
            self.numbers[numbers % (CHUNK * 8)..][..8].copy_from_slice(&announced.numbers.map(|field| first | field));
            self.words[words % (CHUNK * 2)..][..2].copy_from_slice(&announced.words.map(|field| first | field));
            self.has_distance[at] = announced.has_distance;
            numbers += usize::from(announced.number_count);
            words += usize::from(announced.word_count);
        }
        let (rules, mut input) = (&state.book.contexts[..], state.number_input());
        let context = |at: usize| usize::from(self.contexts.as_flattened()[at % (CHUNK * FIELDS)]);
        for at in self.numbers[..numbers].iter().map(|&at| usize::from(at)) {
            self.values[at % (CHUNK * FIELDS)] = input.number(&rules[context(at)].code);
        }
        state.numbers.seek(input.position());
        let mut input = state.word_input();
        for at in self.words[..words].iter().map(|&at| usize::from(at)) {
            self.values[at % (CHUNK * FIELDS)] = state.word(&mut input, context(at)).0;
        }
        state.words.seek(input.position());
        Ok(())
    }

    /// Makes a new location for every instruction, and keeps it if the mode says so.
    #[inline(always)]
    fn apply(&self, insts: &mut [InstData], list: &mut [DebugLoc], progress: Progress) -> Result<Progress> {
        let (Progress { mut current, mut last, mut atom_group }, mut excess) = (progress, 0);
        for ((inst, values), &has_distance) in
            insts.iter_mut().zip(self.values.as_chunks::<FIELDS>().0).zip(&self.has_distance)
        {
            let (given, value) = (inst.location >> MODE_SHIFT, |context: usize| values[usage::of_location(context)]);
            let has = |flag: u32| given.wrapping_sub(mode::NEW) & flag != 0;
            let distance = (value(location::REPEAT_DISTANCE) | value(location::BASE_DISTANCE)) as usize;
            let is_possible = distance + usize::from(has_distance) <= last;
            ensure!(is_possible, Malformed, "a location refers to one before its function's first");
            current = select_unpredictable(has_distance, last - distance, current);

            let base = &list[current];
            let from_column = u32::from(base.column).wrapping_add(unzigzag(value(location::COLUMN_STEP)));
            let column = select_unpredictable(has(mode::LINE), value(location::COLUMN), from_column);
            let atom_step = u64::from(value(location::ATOM_STEP_HIGH)) << 32 | u64::from(value(location::ATOM_STEP));
            atom_group = atom_group.wrapping_add_signed(crate::ir::field::unzigzag(atom_step));
            excess |= column >> 8 | value(location::ATOM_RANK);
            list[last + 1] = DebugLoc {
                scope: select_unpredictable(has(mode::SCOPE), Word(value(location::SCOPE)), base.scope),
                inlined_at: select_unpredictable(
                    has(mode::INLINED_AT),
                    Word(value(location::INLINED_AT)),
                    base.inlined_at,
                ),
                line: base.line.wrapping_add(unzigzag(value(location::LINE_STEP) | value(location::LINE_JUMP))),
                column: column as u16,
                atom_group: select_unpredictable(has(mode::ATOM), atom_group, 0),
                atom_rank: value(location::ATOM_RANK) as u8,
                is_implicit: has(mode::IMPLICIT),
            };
            last += usize::from(given >= mode::NEW);
            current = select_unpredictable(given >= mode::NEW, last, current);
            inst.location = select_unpredictable(given == mode::NONE, 0, current as u32);
        }
        ensure!(excess >> 8 == 0, Malformed, "a location has too large a column or rank");
        Ok(Progress { current, last, atom_group })
    }
}
