//! Deleting globals, bodies and comdats, and the constants that go with them.

use foldhash::{HashMap, HashSet};

use super::uses::Site;
use crate::error::{Result, bail, ensure};
use crate::ir::body::BodyData;
use crate::ir::module::needs::Source;
use crate::ir::word::*;
use crate::ir::{Module, groups};

/// Globals and constants that can be erased together, and the metadata that still names them.
pub(super) struct Removal {
    records: Vec<Word>,
    weak_sites: Vec<Site>,
}

/// Whether an instruction holds a value at this position only as metadata, which does not keep it alive.
pub(super) fn is_weak_use(body: &BodyData, inst: InstId, position: usize, used: Word) -> bool {
    fn is_operand(body: &BodyData, word: Word, used: Word) -> bool {
        match word.is(Tag::Group).then(|| body.group(word)) {
            Some((groups::Kind::Value | groups::Kind::ArgList, _)) => false,
            Some((_, words)) => words.iter().any(|&word| is_operand(body, word, used)),
            None => word == used,
        }
    }
    let data = &body.insts[inst.index()];
    data.kind.is_debug_record() || !is_operand(body, body.words[data.start as usize + position], used)
}

/// # Deleting
impl Module {
    /// Deletes a global, with its body or initializer.
    ///
    /// It is refused while code, another global or an annotation uses it, directly or through constants. Metadata
    /// does not keep it: a node that names it, or a constant made from it, gets null there and becomes distinct,
    /// and a debug record gets `poison`. Constants that were made from it and are not in use go with it.
    pub fn erase_global(&mut self, global: GlobalId) -> Result<()> {
        self.erase_globals(&[global])
    }

    /// Deletes globals that may use each other, all or none. See [`erase_global`](Self::erase_global).
    pub fn erase_globals(&mut self, globals: &[GlobalId]) -> Result<()> {
        let roots = self.own_all(globals)?;
        let doomed: HashSet<Word> = roots.iter().copied().collect();
        let removal = self.plan_removal(&roots, |site| match site {
            Site::Record { owner, .. } => doomed.contains(&owner),
            Site::Inst { function, .. } => doomed.contains(&function.0),
            _ => false,
        })?;
        for &global in globals {
            self.unlist_symbol(global);
            self.drop_body(global);
        }
        self.remove(removal);
        Ok(())
    }

    /// Makes a function an external declaration: it loses its body, comdat, personality, prefix, prologue and the
    /// attachments of the function itself. It is refused while the address of one of its blocks is used elsewhere.
    pub fn erase_body(&mut self, function: GlobalId) -> Result<()> {
        self.own_function(function)?;
        let blocks: Vec<BlockId> = self.defined_body(function)?.block_order().collect();
        let addresses: Vec<Word> = blocks.into_iter().flat_map(|block| self.addresses_of(function, block)).collect();
        let removal = self
            .plan_removal(&addresses, |site| matches!(site, Site::Inst { function: user, .. } if user == function))?;
        self.drop_body(function);
        self.remove(removal);
        let words = self.declaration_of(function)?.1;
        self.store_record(function.0, &words);
        Ok(())
    }

    pub(super) fn drop_body(&mut self, function: GlobalId) {
        if self.body_data(function).is_some() {
            self.set_body_data(function, None);
            self.forget_body(function);
        }
    }

    /// Deletes a comdat that no global is in.
    pub fn erase_comdat(&mut self, comdat: ComdatId) -> Result<()> {
        self.own(comdat)?;
        if let Some(&site) = self.sites(comdat.0).first() {
            bail!(Misuse, "${} is still used by {}", self.comdat(comdat).name().escape_ascii(), self.describe(site));
        }
        self.forget_name(Tag::Comdat, self.record(comdat.0).word(0));
        self.erase_record(comdat.0);
        Ok(())
    }

    /// Finds what must go with these globals or constants, or the use that forbids it. The sites for which
    /// `is_going` holds do not count.
    pub(super) fn plan_removal(&self, roots: &[Word], is_going: impl Fn(Site) -> bool) -> Result<Removal> {
        let mut removal = Removal { records: Vec::new(), weak_sites: Vec::new() };
        let mut seen = HashSet::default();
        let mut pending: Vec<(Word, Word)> = roots.iter().map(|&root| (root, root)).collect();
        while let Some((used, root)) = pending.pop() {
            if !seen.insert(used) {
                continue;
            }
            removal.records.push(used);
            for site in self.sites(used).into_iter().filter(|&site| !is_going(site)) {
                let is_weak = match site {
                    Site::Record { owner, .. } if owner.is(Tag::Constant) => {
                        pending.push((owner, root));
                        continue;
                    }
                    Site::Record { owner, position } => {
                        owner.is(Tag::Node) && self.can_hold(owner, position, Word::NULL)
                    }
                    Site::Inst { function, inst, position } => {
                        is_weak_use(self.defined_body(function)?, inst, position as usize, used)
                    }
                    _ => false,
                };
                let what = || if root.is(Tag::Global) { self.at(GlobalId(root)) } else { "a block's address".into() };
                ensure!(is_weak, Misuse, "{} is still used by {}", what(), self.describe(site));
                removal.weak_sites.push(site);
            }
        }
        Ok(removal)
    }

    pub(super) fn remove(&mut self, removal: Removal) {
        let mut poison: HashMap<Word, Word> = HashMap::default();
        for &record in &removal.records {
            let ty = self.constant(ConstId(record)).ty();
            poison.insert(record, self.intern_poison(ty).0);
        }
        for site in removal.weak_sites {
            match site {
                Site::Record { owner, position } => {
                    self.make_distinct(owner);
                    self.set_record_word(owner, position as usize, Word::NULL);
                }
                Site::Inst { function, inst, position } => {
                    self.change_inst_site((function, inst, position), &|_, word| *poison.get(&word).unwrap_or(&word));
                }
                Site::Named { .. } | Site::Annotation { .. } => {}
            }
        }
        removal.records.into_iter().for_each(|record| self.erase_record(record));
    }

    /// A user, for a message.
    pub(super) fn describe(&self, site: Site) -> String {
        match site {
            Site::Record { owner, .. } if owner.is(Tag::Global) => self.at(GlobalId(owner)),
            Site::Record { owner, .. } => format!("{owner:?}"),
            Site::Inst { function, inst, .. } => {
                let opcode = self.body(function).map_or("", |body| body.instruction(inst).opcode_name());
                format!("the `{opcode}` {inst:?} in {}", self.at(function))
            }
            Site::Named { name, .. } => format!("!{}", self.bytes(name).escape_ascii()),
            Site::Annotation { key } => format!("the annotation of {}", self.brief(key)),
        }
    }
}
