//! Taking a stream of blocks apart into its items and its *form*, and putting the very same bits together again.
//!
//! The form is all that items do not say: the definitions of abbreviations, which one each record takes, and the width
//! of each block's abbreviation ids. Both directions foresee it alike, and only the surprises are stored.
//! `spec/exact.md` defines the rules, and stored files depend on every one of them.

mod definition;
mod read;
mod write;

use self::definition::Definition;
pub(crate) use self::read::Dissector;
pub(crate) use self::write::Composer;
use super::block_writer::{BLOCK_INFO, FIRST_ABBREVIATION, SET_BLOCK_ID, UNABBREVIATED};
use super::{Fields, Item};
use crate::error::{Result, bail, ensure};

/// Only blocks and records below these have shared abbreviations and habits.
const BLOCKS: usize = 32;
const CODES: usize = 72;
const MOST_IN_SCOPE: usize = 127;
const MOST_DEFINITIONS: usize = 4096;
const MOST_DEPTH: usize = 16;

/// By block id, the width of abbreviation ids that is foreseen at first.
const WIDTHS: [u32; BLOCKS] =
    [2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4, 5, 5, 4, 4, 3, 4, 3, 3, 4, 3, 3, 3, 4, 3, 2, 3, 3, 3, 3, 3];

/// The contexts in which the form is coded.
mod context {
    pub(super) const CALM: usize = 0;
    pub(super) const DEFINITIONS: usize = 1;
    pub(super) const DEFINITION: usize = 2;
    pub(super) const DEFINITION_LEN: usize = 3;
    pub(super) const CHOICE: usize = 4;
}

/// The abbreviations of a block. They count from one, so that zero is none.
#[derive(Clone, Copy)]
struct Scope {
    len: u8,
    definitions: [u16; MOST_IN_SCOPE + 1],
    /// The last abbreviation of each code, and at the end that of any other code or of none in particular.
    last: [u8; CODES + 1],
    /// The abbreviation before each that has the same place in `last`.
    previous: [u8; MOST_IN_SCOPE + 1],
}

impl Scope {
    const EMPTY: Self =
        Self { len: 0, definitions: [0; MOST_IN_SCOPE + 1], last: [0; CODES + 1], previous: [0; MOST_IN_SCOPE + 1] };

    fn add(&mut self, number: u16, definition: &Definition) -> Result<()> {
        ensure!(usize::from(self.len) < MOST_IN_SCOPE, Malformed, "a block has too many abbreviations");
        self.len += 1;
        let chain = definition.code().map_or(CODES, |code| code.min(CODES as u64) as usize);
        self.definitions[usize::from(self.len)] = number;
        self.previous[usize::from(self.len)] = std::mem::replace(&mut self.last[chain], self.len);
        Ok(())
    }

    /// The number of the definition that an abbreviation id stands for.
    #[inline]
    fn definition(&self, id: u32) -> Option<usize> {
        let position = (id as usize).checked_sub(FIRST_ABBREVIATION).filter(|&at| at < self.len.into())?;
        Some(self.definitions[position + 1].into())
    }
}

#[derive(Clone, Copy)]
struct Frame {
    block: u32,
    width: u32,
    /// The bit at which its content starts.
    start: u64,
    scope: Scope,
}

/// What both directions know of the form so far.
struct Form {
    definitions: Vec<Definition>,
    frame: Frame,
    outer: Vec<Frame>,
    shared: Vec<Scope>,
    /// The block that a definition in BLOCKINFO is for.
    target: u64,
    widths: [u32; BLOCKS],
    /// By block and code, what was last defined just for such a record.
    habits: Vec<[Option<u16>; CODES]>,
}

impl Form {
    fn new() -> Self {
        Self {
            definitions: Vec::new(),
            frame: Frame { block: u32::MAX, width: 2, start: 0, scope: Scope::EMPTY },
            outer: Vec::new(),
            shared: Vec::new(),
            target: u64::MAX,
            widths: WIDTHS,
            habits: vec![[None; CODES]; BLOCKS],
        }
    }

    fn block(&self) -> Option<u32> {
        (!self.outer.is_empty()).then_some(self.frame.block)
    }

    /// The definition that is foreseen before an item.
    #[inline(always)]
    fn habit(&self, item: Item<'_>) -> Option<u16> {
        let Item::Record(Fields { code, .. }) = item else { return None };
        let habit = (*self.habits.get(self.frame.block as usize)?.get(code as usize)?)?;
        (self.frame.scope.last[code as usize] == 0).then_some(habit)
    }

    fn define(&mut self, number: u16) -> Result<()> {
        let scope = match self.frame.block {
            BLOCK_INFO if self.target >= BLOCKS as u64 => None,
            BLOCK_INFO => {
                self.shared.resize(self.shared.len().max(self.target as usize + 1), Scope::EMPTY);
                self.shared.get_mut(self.target as usize)
            }
            _ => Some(&mut self.frame.scope),
        };
        scope.map_or(Ok(()), |scope| scope.add(number, &self.definitions[usize::from(number)]))
    }

    /// The abbreviation id that is foreseen for a record, or the width of ids for a block.
    #[inline(always)]
    fn choice(&self, item: Item<'_>) -> u32 {
        let fields = match item {
            Item::Enter(block) => return self.widths[block as usize % BLOCKS],
            Item::Exit => return 0,
            Item::Record(fields) => fields,
        };
        let scope = &self.frame.scope;
        for mut at in [scope.last[(fields.code as usize).min(CODES)], scope.last[CODES]].map(usize::from) {
            while at != 0 {
                let definition = &self.definitions[usize::from(scope.definitions[at])];
                if !definition.is_shunned && definition.fits(fields) {
                    return (FIRST_ABBREVIATION + at - 1) as u32;
                }
                at = scope.previous[at].into();
            }
        }
        UNABBREVIATED as u32
    }

    /// Takes note of a surprise, whose definitions are made.
    fn learn(&mut self, item: Item<'_>, last_defined: Option<u16>, choice: u32) {
        match item {
            Item::Enter(block) => self.widths[block as usize % BLOCKS] = choice,
            Item::Exit => {}
            Item::Record(fields) => {
                let [foreseen, chosen] = [self.choice(item), choice].map(|id| self.frame.scope.definition(id));
                foreseen.into_iter().for_each(|number| self.definitions[number].is_shunned = true);
                chosen.into_iter().for_each(|number| self.definitions[number].is_shunned = false);
                let habits = self.habits.get_mut(self.frame.block as usize);
                if let Some(habit) = habits.and_then(|habits| habits.get_mut(fields.code as usize)) {
                    *habit = last_defined.filter(|&number| chosen == Some(number.into()));
                }
            }
        }
    }

    fn enter(&mut self, block: u32, width: u32, start: u64) -> Result<()> {
        ensure!(self.outer.len() < MOST_DEPTH, Malformed, "blocks nest too deeply");
        ensure!((2..=32).contains(&width), Malformed, "abbreviation ids have {width} bits");
        if block == BLOCK_INFO {
            self.shared.clear();
            self.target = u64::MAX;
        }
        let scope = self.shared.get(block as usize).copied().unwrap_or(Scope::EMPTY);
        self.outer.push(std::mem::replace(&mut self.frame, Frame { block, width, start, scope }));
        Ok(())
    }

    /// Returns the bit at which the block's content started.
    fn exit(&mut self) -> Result<u64> {
        let Some(outer) = self.outer.pop() else { bail!(Malformed, "a block ends, but none is open") };
        Ok(std::mem::replace(&mut self.frame, outer).start)
    }

    #[inline(always)]
    fn pass_record(&mut self, fields: Fields<'_>) {
        if self.frame.block == BLOCK_INFO && fields.code == SET_BLOCK_ID {
            self.target = fields.operands.first().copied().unwrap_or(u64::MAX);
        }
    }
}
