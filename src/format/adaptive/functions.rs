//! Going through the values of a page of function bodies.

use super::mixer::mix;
use super::values::{History, Sort};
use super::walk::Walk;
use crate::bitstream::Channel;
use crate::error::{Result, ensure};
use crate::format::family::{function_kind, has, header, lane, location, mode};
use crate::format::place::Place;
use crate::format::prediction::{unzigzag, zigzag};
use crate::ir::word::{Tag, TypeId, Word};
use crate::ir::{groups, instructions};

/// An instruction as its location's values see it.
#[derive(Clone, Copy)]
struct Located {
    kind: usize,
    tokens: u32,
    values: u32,
}

#[derive(Clone, Copy, Default)]
struct Spot {
    scope: u32,
    line: u32,
    column: u32,
}

impl Spot {
    fn hash(self) -> u32 {
        mix(mix(self.scope, self.line), self.column)
    }
}

impl<C: Channel> Walk<'_, C> {
    pub(super) fn bodies(&mut self, count: u32) -> Result<()> {
        let (mut line, mut instructions) = (0, Vec::new());
        (0..count).try_for_each(|_| self.body(&mut line, &mut instructions))
    }

    fn names(&mut self, context: usize, count: u32) -> Result<()> {
        (0..count).try_for_each(|_| {
            self.begin(0);
            self.word(context).map(drop)
        })
    }

    fn body(&mut self, line: &mut u32, located: &mut Vec<Located>) -> Result<()> {
        self.model.registers.enter_function();
        self.definitions.clear();
        self.begin(0);
        self.number(header::GAP)?;
        let (flags, arguments) = (self.number(header::FLAGS)?, self.number(header::ARGUMENTS)?);
        self.names(header::ARGUMENT_NAME, if flags & has::ARGUMENT_NAMES == 0 { 0 } else { arguments })?;
        for _ in 0..if flags & has::GROUPS == 0 { 0 } else { self.number(header::GROUPS)? } {
            self.begin(0);
            let kind = self.number(header::GROUP_KIND)? as usize;
            ensure!(kind < groups::Kind::ALL.len(), Unsupported, "groups of kind {kind} are unknown; upgrade irpack");
            self.record(function_kind::GROUPS + kind)?;
        }
        let (mut kind, mut place) = (0, Place::FUNCTION_START);
        located.clear();
        for _ in 0..self.number(header::INSTRUCTIONS)? {
            self.begin(self.history.last);
            kind = self.kind_after(kind)?;
            let (ty, History { tokens, values, .. }) = (TypeId(self.record(kind)?), self.history);
            let advance = Place::advance_of(instructions::Kind::of((kind - function_kind::INSTRUCTIONS) as u8), ty);
            self.definitions.extend((advance.here == 1).then_some(values));
            located.push(Located { kind, tokens, values });
            ensure!(located.len() < Word::INDEX_LIMIT, Malformed, "a body has 2^27 instructions or more");
            place = place.after(advance);
            self.model.registers.move_to(place);
        }
        if flags & has::LOCATIONS != 0 {
            self.locations(line, located)?;
        }
        let mut blocks = place.block - Word::new(Tag::Block, 0).0;
        if flags & has::BLOCK_SIZES != 0 {
            blocks = self.number(header::BLOCKS)?;
            (0..blocks).try_for_each(|_| self.number(header::BLOCK_SIZE).map(drop))?;
        }
        self.names(header::BLOCK_NAME, if flags & has::BLOCK_NAMES == 0 { 0 } else { blocks })
    }

    /// Codes a number that the page has as a zigzag step from `origin`, as the sum.
    fn stepped(&mut self, context: usize, origin: u32) -> Result<u32> {
        let at = self.number;
        self.number += 1;
        let wanted = origin.wrapping_add(unzigzag(*self.number_at(at)));
        self.code(context, Sort::Near(origin), wanted)
            .inspect(|sum| *self.number_at(at) = zigzag(sum.wrapping_sub(origin)))
    }

    /// Each mode comes with the values that it announces, though the page has all the modes first.
    fn locations(&mut self, line: &mut u32, located: &[Located]) -> Result<()> {
        let (first_mode, mut list, mut current) =
            (self.number, Vec::<Spot>::new(), Spot { line: *line, ..Spot::default() });
        let (mut modes, mut before) = (0, 0);
        self.number += located.len();
        for (at, instruction) in (first_mode..).zip(located) {
            let (tokens, here) = (self.history.tokens, current.hash());
            let (near, far) = (mix(before, modes & 0xffff), mix(mix(before, tokens), instruction.values));
            self.history = History {
                tokens: instruction.tokens,
                outline: modes & 255,
                values: mix(here, instruction.kind as u32),
                last: instruction.values,
                near,
                far,
            };
            let wanted = *self.number_at(at);
            let given = self.code(self.family.context(instruction.kind, lane::LOCATION_MODE), Sort::Number, wanted)?;
            *self.number_at(at) = given;
            (modes, before) = (modes << 8 | given & 255, instruction.tokens);
            let has = |flag: u32| given >= mode::NEW && (given - mode::NEW) & flag != 0;
            if given == mode::REPEAT || has(mode::EARLIER_BASE) {
                let distance = self.number(if given == mode::REPEAT {
                    location::REPEAT_DISTANCE
                } else {
                    location::BASE_DISTANCE
                })?;
                current = list.iter().nth_back(distance as usize).copied().unwrap_or_default();
            }
            if given < mode::NEW {
                continue;
            }
            self.history.values = mix(here, given);
            if has(mode::SCOPE) {
                current.scope = self.word(location::SCOPE)?.0;
            }
            if has(mode::INLINED_AT) {
                self.word(location::INLINED_AT)?;
            }
            (self.history.values, self.history.last) = (mix(current.hash(), instruction.kind as u32), current.scope);
            if has(mode::LINE) {
                current.line = self
                    .stepped(if has(mode::SCOPE) { location::LINE_JUMP } else { location::LINE_STEP }, current.line)?;
                (self.history.values, self.history.last) =
                    (mix(mix(current.scope, current.line), instruction.kind as u32), current.column);
                current.column = self.number(location::COLUMN)?;
            } else {
                self.history.last = mix(current.column, instruction.kind as u32);
                current.column = self.stepped(location::COLUMN_STEP, current.column)?;
            }
            (self.history.values, self.history.last) = (current.hash(), modes);
            let atom = [
                (mode::ATOM, location::ATOM_RANK),
                (mode::ATOM, location::ATOM_STEP),
                (mode::LONG_ATOM_STEP, location::ATOM_STEP_HIGH),
            ];
            atom.into_iter().filter(|value| has(value.0)).try_for_each(|value| self.number(value.1).map(drop))?;
            list.push(current);
        }
        *line = current.line;
        Ok(())
    }
}
