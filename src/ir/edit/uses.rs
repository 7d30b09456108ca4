//! Finding where something is used.
//!
//! A use list may hold sites that have since changed or gone, and the same site twice. Asking for it drops those, so
//! no edit has to look for the entry that it makes stale.

use std::sync::{MutexGuard, PoisonError};

use foldhash::{HashMap, HashSet};

use crate::error::{Result, ensure};
use crate::ir::table::Storage;
use crate::ir::word::*;
use crate::ir::{Module, Value};

/// A place that stores a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Site {
    Record {
        owner: Word,
        position: u32,
    },
    /// The position counts through the record and the attachments, or is [`LOCATION`]. A group there is one site.
    Inst {
        function: GlobalId,
        inst: InstId,
        position: u32,
    },
    Named {
        name: Word,
        position: u32,
    },
    /// The entries of this key in all maps.
    Annotation {
        key: TypeId,
    },
}

pub(crate) const LOCATION: u32 = u32::MAX;
const END: u32 = u32::MAX;

/// For each word, a linked list of sites.
#[derive(Default)]
struct UseLists {
    heads: [Vec<u32>; Tag::ALL.len()],
    entries: Vec<(Site, u32)>,
}

impl UseLists {
    fn head(&mut self, used: Word) -> &mut u32 {
        let heads = &mut self.heads[used.tag() as usize - Tag::Int as usize];
        if heads.len() <= used.index() {
            heads.resize(used.index() + 1, END);
        }
        &mut heads[used.index()]
    }

    fn add(&mut self, used: Word, site: Site) {
        let entry = crate::ir::table::pool_offset(self.entries.len());
        let next = std::mem::replace(self.head(used), entry);
        self.entries.push((site, next));
    }

    /// The sites that still hold a word, each once and in order.
    fn current(&mut self, module: &Module, used: Word) -> Vec<Site> {
        let (mut found, mut next) = (Vec::new(), *self.head(used));
        while let Some(&(site, after)) = self.entries.get(next as usize) {
            if module.holds(site, used) {
                found.push((site, next));
            }
            next = after;
        }
        found.sort_unstable();
        found.dedup_by_key(|&mut (site, _)| site);
        let relink = |next, &(_, entry): &(Site, u32)| {
            self.entries[entry as usize].1 = next;
            entry
        };
        *self.head(used) = found.iter().fold(END, relink);
        found.into_iter().map(|(site, _)| site).collect()
    }
}

#[derive(Default)]
pub(super) struct Uses {
    /// The uses of what can be replaced or erased: all records but types and distinct nodes.
    shared: Option<UseLists>,
    /// How many records of each table `shared` has seen.
    seen: [usize; 8],
    /// The uses of instructions, arguments and blocks, for the functions that were asked about.
    locals: HashMap<GlobalId, UseLists>,
}

/// What uses a constant or a global.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum User {
    /// An instruction or debug record, in a function.
    Instruction(GlobalId, InstId),
    /// A larger constant, which is itself in use.
    Constant(ConstId),
    /// A global, as its initializer, aliasee, personality or the like.
    Global(GlobalId),
    /// A metadata node, whether or not anything names that node.
    Node(NodeId),
    /// An attribute, as a bound of its range.
    Attribute(AttributeId),
    /// The annotation of this type, in some map.
    Annotation(TypeId),
}

impl Module {
    fn lock_uses(&self) -> MutexGuard<'_, Uses> {
        self.edits.uses.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Calls `visit` on what a site holds now: nothing, if it is gone.
    pub(super) fn for_each_at(&self, site: Site, visit: &mut impl FnMut(Word)) {
        match site {
            Site::Record { owner, position } => {
                if self.tables[owner.table()].entries[owner.index()].is_live() {
                    visit(self.record(owner).word(position as usize));
                }
            }
            Site::Inst { function, inst, position } => {
                let Some(body) = self.body_data(function) else { return };
                let is_placed = |_: &_| body.links.is_none() || body.block_of(inst).is_some();
                let Some(data) = body.insts.get(inst.index()).filter(is_placed) else { return };
                if position == LOCATION {
                    body.location(data).into_iter().flat_map(|at| [at.scope, at.inlined_at]).for_each(visit);
                } else if let Some(&word) = body.words[data.whole_range()].get(position as usize) {
                    body.for_each_leaf(&[word], visit);
                }
            }
            Site::Named { name, position } => {
                let named = self.named_metadata.iter().filter(|named| named.name == name);
                named.filter_map(|named| named.nodes.get(position as usize).copied()).for_each(visit);
            }
            Site::Annotation { key } => {
                self.annotation_maps.iter().filter_map(|map| map.get(key)).for_each(|value| visit(value.0));
            }
        }
    }

    pub(crate) fn holds(&self, site: Site, used: Word) -> bool {
        let mut is_held = false;
        self.for_each_at(site, &mut |word| is_held |= word == used);
        is_held
    }

    fn is_tracked(&self, word: Word) -> bool {
        word.is_record() && !word.is(Tag::Type) && !(word.is(Tag::Node) && self.is_stored_as(word, Storage::Distinct))
    }

    pub(crate) fn is_stored_as(&self, record: Word, storage: Storage) -> bool {
        self.tables[record.table()].entries[record.index()].storage == storage
    }

    fn add_shared(&self, lists: &mut UseLists, site: Site) {
        self.for_each_at(site, &mut |word| {
            if self.is_tracked(word) {
                lists.add(word, site);
            }
        });
    }

    fn add_local(&self, lists: &mut UseLists, site: Site) {
        self.for_each_at(site, &mut |word| {
            if word.tag() >= Tag::Instruction {
                lists.add(word, site);
            }
        });
    }

    /// Tells the use lists that exist what these sites now hold.
    pub(crate) fn note_uses(&self, sites: impl IntoIterator<Item = Site>) {
        let uses = &mut *self.lock_uses();
        if uses.shared.is_none() && uses.locals.is_empty() {
            return;
        }
        for site in sites {
            if let Some(lists) = &mut uses.shared {
                self.add_shared(lists, site);
            }
            if let Site::Inst { function, .. } = site
                && let Some(lists) = uses.locals.get_mut(&function)
            {
                self.add_local(lists, site);
            }
        }
    }

    pub(crate) fn sites_of_inst(&self, function: GlobalId, inst: InstId) -> impl Iterator<Item = Site> + use<> {
        let len = self.body_data(function).map_or(0, |body| body.insts[inst.index()].whole_range().len());
        (0..len as u32).chain([LOCATION]).map(move |position| Site::Inst { function, inst, position })
    }

    pub(crate) fn sites_of_body(&self, function: GlobalId) -> impl Iterator<Item = Site> {
        let count = self.body_data(function).map_or(0, |body| body.insts.len());
        (0..count).flat_map(move |inst| self.sites_of_inst(function, InstId::at(inst)))
    }

    /// Where a constant, global, comdat or node that is not distinct is stored.
    pub(crate) fn sites(&self, used: Word) -> Vec<Site> {
        let uses = &mut *self.lock_uses();
        let lists = uses.shared.get_or_insert_with(|| {
            let mut lists = UseLists::default();
            let bodies = (0..self.bodies.len()).flat_map(|index| self.sites_of_body(GlobalId::at(index)));
            let named = self.named_metadata.iter().flat_map(|named| {
                (0..named.nodes.len() as u32).map(|position| Site::Named { name: named.name, position })
            });
            let annotations = self.annotation_maps.iter().flat_map(|map| map.iter());
            let annotations = annotations.map(|(key, _)| Site::Annotation { key });
            bodies.chain(named).chain(annotations).for_each(|site| self.add_shared(&mut lists, site));
            lists
        });
        for (tag, seen) in Tag::TABLES.into_iter().zip(&mut uses.seen) {
            for index in std::mem::replace(seen, self.table(tag).len())..self.table(tag).len() {
                for position in 0..self.table(tag).entries[index].len {
                    self.add_shared(lists, Site::Record { owner: Word::new(tag, index), position });
                }
            }
        }
        lists.current(self, used)
    }

    /// Which instructions hold an instruction, argument or block, and at which position.
    pub(crate) fn local_sites(&self, function: GlobalId, used: Word) -> Vec<(InstId, usize)> {
        let mut uses = self.lock_uses();
        let lists = uses.locals.entry(function).or_insert_with(|| {
            let mut lists = UseLists::default();
            self.sites_of_body(function).for_each(|site| self.add_local(&mut lists, site));
            lists
        });
        let place =
            |site| if let Site::Inst { inst, position, .. } = site { Some((inst, position as usize)) } else { None };
        lists.current(self, used).into_iter().filter_map(place).collect()
    }

    /// Drops all that is known of a body that is gone.
    pub(crate) fn forget_body(&mut self, function: GlobalId) {
        self.lock_uses().locals.remove(&function);
        self.edits.local_names.remove(&function);
        self.edits.rooms.remove(&function);
    }

    /// Whether anything but a constant uses this one, directly or through other constants.
    pub(crate) fn is_in_use(&self, constant: Word) -> bool {
        let (mut pending, mut seen) = (vec![constant], HashSet::default());
        while let Some(constant) = pending.pop() {
            for site in self.sites(constant) {
                match site {
                    Site::Record { owner, .. } if owner.is(Tag::Constant) => {
                        pending.extend(seen.insert(owner).then_some(owner));
                    }
                    _ => return true,
                }
            }
        }
        false
    }

    /// What uses a global or constant directly, each once.
    ///
    /// The first call indexes the module. After that a call costs about as much as its answer is long.
    pub fn users(&self, constant: impl Into<ConstId>) -> Result<Vec<User>> {
        let user = |site| match site {
            Site::Inst { function, inst, .. } => Some(User::Instruction(function, inst)),
            Site::Annotation { key } => Some(User::Annotation(key)),
            Site::Record { owner, .. } => match owner.tag() {
                Tag::Constant => Some(User::Constant(ConstId(owner))),
                Tag::Global => Some(User::Global(GlobalId(owner))),
                Tag::Node => Some(User::Node(NodeId(owner))),
                _ => Some(User::Attribute(AttributeId(owner))),
            },
            Site::Named { .. } => None,
        };
        let constant = constant.into();
        if self.reserved_record(self.word_of(constant)).is_some() {
            return Ok(Vec::new());
        }
        let mut users: Vec<User> = self.sites(self.current(constant)?.0).into_iter().filter_map(user).collect();
        users.dedup();
        users.retain(|&user| !matches!(user, User::Constant(constant) if !self.is_in_use(constant.0)));
        Ok(users)
    }

    /// The instructions and debug records that use an instruction, argument or block of a function, each once.
    ///
    /// The first call indexes the function. After that a call costs about as much as its answer is long.
    pub fn local_users(&self, function: GlobalId, value: impl Into<Value>) -> Result<Vec<InstId>> {
        let used = self.word_of(value.into());
        let is_local = matches!(used.tag(), Tag::Instruction | Tag::Argument | Tag::Block);
        ensure!(is_local, Misuse, "{used:?} is not an instruction, argument or block; for a constant use `users`");
        self.current(function)?;
        self.check_local(function, used)?;
        let mut users: Vec<InstId> = self.local_sites(function, used).into_iter().map(|(inst, _)| inst).collect();
        users.dedup();
        Ok(users)
    }
}
