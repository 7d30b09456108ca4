//! The module that is being made: its symbols, the order of its globals, and replacing one global by another.
//!
//! A replaced global or constant is only marked, so stored words may name one until `finish`.

use foldhash::HashMap;

use super::unreachable::remove_all_but;
use crate::error::Result;
use crate::ir::constants::{self, at as constant_at};
use crate::ir::globals::at;
use crate::ir::module::needs::comdat_of;
use crate::ir::table::{Storage, Table};
use crate::ir::word::{ConstId, GlobalId, Tag, TypeId, Word};
use crate::ir::{CastOp, Module, Release};

/// The position of an input among all.
pub(super) type Origin = u32;

#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// Globals are sorted by this in the end.
    place: u64,
    pub(super) origin: Origin,
    /// Whether it goes in the end unless something uses it, as the members of a comdat that has lost do.
    pub(super) is_doomed: bool,
}

pub(super) struct Output {
    pub(super) module: Module,
    /// The names of the inputs. The last is the one at hand.
    pub(super) inputs: Vec<String>,
    pub(super) warnings: Vec<String>,
    /// By name.
    pub(super) symbols: HashMap<Word, Word>,
    pub(super) comdats: HashMap<Word, (Word, Origin)>,
    /// By the index of the global.
    pub(super) slots: Vec<Slot>,
    /// The constants that are the address of a block, by function.
    pub(super) block_addresses: HashMap<Word, Vec<Word>>,
    last_place: u64,
    pub(super) last_suffix: u64,
    has_replacements: bool,
}

impl Default for Output {
    fn default() -> Self {
        Self {
            module: Module::new(Release::NEWEST),
            inputs: Vec::new(),
            warnings: Vec::new(),
            symbols: HashMap::default(),
            comdats: HashMap::default(),
            slots: Vec::new(),
            block_addresses: HashMap::default(),
            last_place: 0,
            last_suffix: 0,
            has_replacements: false,
        }
    }
}

impl Output {
    pub(super) fn origin(&self) -> Origin {
        self.inputs.len().saturating_sub(1) as Origin
    }

    /// The names of an earlier input and of the one at hand.
    pub(super) fn both(&self, earlier: Origin) -> (&str, &str) {
        (&self.inputs[earlier as usize], &self.inputs[self.origin() as usize])
    }

    pub(super) fn move_last(&mut self, global: Word) {
        self.last_place += 1;
        self.slots[global.index()].place = self.last_place;
    }

    pub(super) fn set_field(&mut self, record: Word, position: usize, word: Word) {
        self.module.tables[record.table()].words_of_mut(record.index())[position] = word;
    }

    /// A name with a number after it, which no global or comdat has.
    pub(super) fn free_name(&mut self, name: Word) -> Word {
        // PTX has no dots in its names.
        let separator = if self.module.target_triple().starts_with(b"nvptx") { "" } else { "." };
        loop {
            self.last_suffix += 1;
            let numbered = [self.module.bytes(name), format!("{separator}{}", self.last_suffix).as_bytes()].concat();
            let numbered = self.module.string_word(&numbered);
            if !self.symbols.contains_key(&numbered) && !self.comdats.contains_key(&numbered) {
                return numbered;
            }
        }
    }

    /// Frees a name, by giving another to the global that has it and to the comdat of which that is the key.
    pub(super) fn vacate(&mut self, name: Word) {
        let Some(holder) = self.symbols.remove(&name) else { return };
        let new = self.free_name(name);
        self.set_field(holder, at::Variable::name, new);
        self.symbols.insert(new, holder);
        let own = comdat_of(self.module.record(holder));
        if let Some(&keyed) = self.comdats.get(&name).filter(|keyed| keyed.0 == own) {
            self.comdats.remove(&name);
            self.comdats.insert(new, keyed);
            self.set_field(own, 0, new);
        }
    }

    /// Adds a global, whose name must be free or null.
    pub(super) fn add_global(&mut self, kind: u8, words: &[Word]) -> Word {
        let global = self.module.push_record(Tag::Global, kind, Storage::Distinct, words);
        self.slots.push(Slot { place: 0, origin: self.origin(), is_doomed: false });
        self.move_last(global);
        if !words[at::Variable::name].is_null() {
            self.symbols.insert(words[at::Variable::name], global);
        }
        global
    }

    /// Puts another global of the same name in the place of one, without a body. If its address has another type, the
    /// uses of the old one get a cast.
    pub(super) fn redefine(&mut self, old: Word, kind: u8, words: &[Word]) -> Word {
        self.drop_body(old);
        let old_type = self.module.record(old).word(at::Variable::ty);
        if old_type == words[at::Variable::ty] {
            let table = self.module.table_mut(Tag::Global);
            table.rewrite(old.index(), words);
            table.entries[old.index()].kind = kind;
            return old;
        }
        let new = self.add_global(kind, words);
        self.slots[new.index()] = self.slots[old.index()];
        let cast = self.cast(new, old_type);
        self.replace(old, cast);
        new
    }

    fn drop_body(&mut self, function: Word) {
        if self.module.body_data(GlobalId(function)).is_none() {
            return;
        }
        self.module.set_body_data(GlobalId(function), None);
        for address in self.block_addresses.remove(&function).unwrap_or_default() {
            let dangling = self.dangling_address(self.module.record(address).word(constant_at::BlockAddress::ty));
            self.replace(address, dangling);
        }
    }

    /// What LLVM makes of the address of a block that is gone.
    pub(super) fn dangling_address(&mut self, ty: Word) -> Word {
        let one = self.module.const_i32(1).0;
        self.module.intern_constant(constants::Kind::Cast, &[ty, Word::small(CastOp::INTTOPTR.0), one]).0
    }

    fn replace(&mut self, old: Word, new: Word) {
        if old.is(Tag::Constant) {
            self.module.forget(old);
        }
        self.module.mark_replaced(old, new);
        self.has_replacements = true;
    }

    /// An address as another type of pointer.
    pub(super) fn cast(&mut self, address: Word, ty: Word) -> Word {
        let own = self.module.constant(ConstId(address)).ty();
        if own.0 == ty {
            return address;
        }
        // A constant that must name a global itself may now hold this.
        self.has_replacements = true;
        let is_same_space = self.module.ty(own).address_space() == self.module.ty(TypeId(ty)).address_space();
        let op = if is_same_space { CastOp::BITCAST } else { CastOp::ADDRSPACECAST };
        self.module.intern_constant(constants::Kind::Cast, &[ty, Word::small(op.0), address]).0
    }

    /// What a constant is made from by casts of these kinds.
    pub(super) fn without_casts(module: &Module, mut constant: Word, ops: &[CastOp]) -> Word {
        loop {
            constant = module.resolve(constant);
            let cast = constant.is(Tag::Constant).then(|| module.record(constant));
            match cast.filter(|cast| cast.kind == constants::Kind::Cast as u8) {
                Some(cast) if ops.contains(&cast.get(constant_at::Cast::op)) => {
                    constant = cast.word(constant_at::Cast::operand);
                }
                _ => return constant,
            }
        }
    }

    /// Joins the casts that now stand on casts, and takes the casts out of the constants that can only hold a global.
    fn settle_casts(&mut self) {
        use constants::Kind::{Cast, DsoLocalEquivalent, NoCfi};
        for constant in self.module.live(Tag::Constant).collect::<Vec<_>>() {
            let record = self.module.record(constant);
            let (kind, ty) = (constants::Kind::of(record.kind), record.word(constant_at::Null::ty));
            let inner = match kind {
                Cast if record.get::<CastOp>(constant_at::Cast::op) == CastOp::BITCAST => {
                    let base = Self::without_casts(&self.module, constant, &[CastOp::BITCAST]);
                    if !base.is(Tag::Global) {
                        continue;
                    }
                    base
                }
                DsoLocalEquivalent | NoCfi => {
                    let global =
                        Self::without_casts(&self.module, record.word(constant_at::NoCfi::global), POINTER_CASTS);
                    let own_type = self.module.record(global).word(at::Variable::ty);
                    self.module.intern_constant(kind, &[own_type, global]).0
                }
                _ => continue,
            };
            let settled = self.cast(inner, ty);
            if settled != constant {
                self.replace(constant, settled);
            }
        }
    }

    pub(super) fn finish(mut self) -> Result<Module> {
        if self.has_replacements {
            self.settle_casts();
        }
        let Self { mut module, slots, has_replacements, .. } = self;
        module.interner = None;
        let mut order: Vec<Word> = module.live(Tag::Global).collect();
        order.sort_unstable_by_key(|global| slots[global.index()].place);
        reorder_globals(&mut module, &order, has_replacements);
        if has_replacements {
            module.merge_duplicates();
        }
        if slots.iter().any(|slot| slot.is_doomed) {
            remove_all_but(&mut module, |global| !slots[order[global.id().index()].index()].is_doomed)?;
        }
        module.shrink_to_fit();
        Ok(module)
    }
}

pub(super) const POINTER_CASTS: &[CastOp] = &[CastOp::BITCAST, CastOp::ADDRSPACECAST];

/// Gives the globals the ids of this order, and makes every word name what has replaced it.
fn reorder_globals(module: &mut Module, order: &[Word], has_replacements: bool) {
    let mut moved = vec![Word::NULL; module.table(Tag::Global).len()];
    order.iter().enumerate().for_each(|(index, old)| moved[old.index()] = Word::new(Tag::Global, index));
    let current = |tag: Tag| -> Vec<Word> {
        let resolved = (0..module.table(tag).len()).map(|index| module.resolve(Word::new(tag, index)));
        resolved.map(|word| if word.is(Tag::Global) { moved[word.index()] } else { word }).collect()
    };
    let (globals, constants) = (current(Tag::Global), has_replacements.then(|| current(Tag::Constant)));

    let (old, mut bodies) = (std::mem::take(module.table_mut(Tag::Global)), std::mem::take(&mut *module.bodies));
    let mut table = Table::default();
    for index in order.iter().map(|global| global.index()) {
        table.push(old.entries[index].kind, Storage::Distinct, old.words_of(index));
        module.bodies.push(bodies.get_mut(index).and_then(Option::take));
    }
    *module.table_mut(Tag::Global) = table;
    module.symbols = Default::default();
    module.rewrite_words(|word| match &constants {
        _ if word.is(Tag::Global) => globals[word.index()],
        Some(constants) if word.is(Tag::Constant) => constants[word.index()],
        _ => word,
    });
    // A replaced entry holds the old id of what stands for it.
    let entries = module.table_mut(Tag::Constant).entries.iter_mut();
    entries
        .zip(constants.unwrap_or_default())
        .filter(|(entry, _)| !entry.is_live())
        .for_each(|(entry, new)| entry.start = new.0);
}
