//! Finding what a copy of some functions needs, and what each piece is in the module that receives it.

use foldhash::{HashMap, HashSet};

use super::{FLAGS, Original};
use crate::error::{Result, bail, ensure};
use crate::ir::edit::uses::Site;
use crate::ir::module::needs::{Need, Needs, Source, for_each_need, is_local, is_unlinkable};
use crate::ir::table::Storage;
use crate::ir::word::*;
use crate::ir::{Global, GlobalKind, Metadata, Module, TypeKind};

const UNITS: &str = "llvm.dbg.cu";

/// All words are the source's, but for the values of `bound`.
#[derive(Default)]
pub(super) struct Plan {
    /// The records to add or, where they are also `bound`, to define.
    pub(super) originals: Vec<Original>,
    /// The globals, structs and comdats that the target has already.
    pub(super) bound: HashMap<Word, Word>,
    pub(super) strings: Vec<Word>,
    pub(super) bodies: Vec<GlobalId>,
    /// Entries for named metadata.
    pub(super) named: Vec<(&'static str, NodeId)>,
    pub(super) annotated: HashSet<TypeId>,
}

struct Planner<'a> {
    source: &'a Module,
    target: &'a mut Module,
    plan: Plan,
    needs: Needs<'a, Module>,
    /// The records that are copied, and for a global whether it is copied whole rather than declared.
    copied: HashMap<Word, bool>,
    /// For pairs of a source's type and a target's.
    are_alike: HashMap<(Word, Word), bool>,
}

fn is_defined(module: &Module, global: Global<'_>) -> bool {
    match global.kind() {
        GlobalKind::Variable(variable) => variable.initializer().is_some(),
        GlobalKind::Function(_) => module.body_data(global.id()).is_some(),
        _ => true,
    }
}

fn is_opaque(module: &Module, ty: Word) -> bool {
    matches!(module.ty(TypeId(ty)).kind(), TypeKind::NamedStruct(named) if named.is_opaque())
}

impl Plan {
    pub(super) fn make(target: &mut Module, source: &Module, functions: &[GlobalId]) -> Result<Self> {
        let (plan, copied, are_alike) = Default::default();
        let mut planner = Planner { source, target, plan, needs: Needs::new(source), copied, are_alike };
        for &function in functions {
            source.existing(function.0)?;
            ensure!(
                source.global(function).as_function().is_some(),
                Misuse,
                "{} is not a function",
                source.at(function)
            );
            planner.needs.add(function.0, Need::ThisDefinition);
        }
        for (key, flag) in source.flag_nodes() {
            let is_plain = !source.node(flag).references().any(|operand| matches!(operand, Metadata::Node(_)));
            if is_plain && key.is_some_and(|key| planner.target.module_flag(key).is_none()) {
                planner.needs.add(flag.0, Need::Address);
                planner.plan.named.push((FLAGS, flag));
            }
        }
        while let Some((word, need)) = planner.needs.next() {
            planner.visit(word, need)?;
        }
        planner.finish()
    }
}

impl Planner<'_> {
    fn visit(&mut self, word: Word, need: Need) -> Result<()> {
        let source = self.source;
        if !word.is_record() {
            self.plan.strings.push(word);
            return Ok(());
        }
        let record = source.record(word);
        ensure!(record.storage != Storage::Temporary, Unresolved, "the temporary node {word:?} was never replaced");
        match word.tag() {
            Tag::Global => return self.global(source.global(GlobalId(word)), need),
            Tag::Comdat => self.comdat(ComdatId(word))?,
            Tag::Type => self.ty(TypeId(word)),
            _ => _ = self.copied.insert(word, true),
        }
        self.needs.add_parts(word, need)
    }

    fn ty(&mut self, ty: TypeId) {
        let source = self.source;
        for value in source.annotation_maps().filter_map(|map| map.get(ty)) {
            self.plan.annotated.insert(ty);
            self.needs.add(value.0, Need::Address);
        }
        let name = if let TypeKind::NamedStruct(named) = source.ty(ty).kind() { named.name() } else { &[] };
        let namesake = self.target.struct_named(name).filter(|namesake| self.is_alike(ty.0, namesake.0));
        self.plan.bound.extend(namesake.map(|namesake| (ty.0, namesake.0)));
        if namesake.is_none_or(|namesake| is_opaque(self.target, namesake.0)) {
            self.copied.insert(ty.0, true);
        }
    }

    fn comdat(&mut self, id: ComdatId) -> Result<()> {
        let comdat = self.source.comdat(id);
        let name = self.target.bytes_word(comdat.name());
        if let Some(namesake) = self.target.named_entry(Tag::Comdat, name) {
            let is_alike = self.target.comdat(ComdatId(namesake)).selection() == comdat.selection();
            ensure!(is_alike, Misuse, "the comdat ${} has another selection here", comdat.name().escape_ascii());
            self.plan.bound.insert(id.0, namesake);
        } else {
            self.copied.insert(id.0, true);
        }
        // The group must be whole, as in `Needs::add_members`. The use lists spare each of many copies a pass over all
        // globals, and aliases are left out, since the target may have declared them as functions.
        for site in self.source.sites(id.0) {
            if let Site::Record { owner, .. } = site {
                self.needs.add(owner, Need::Definition);
            }
        }
        Ok(())
    }

    fn global(&mut self, global: Global<'_>, need: Need) -> Result<()> {
        let (source, id) = (self.source, global.id());
        let has_definition = is_defined(source, global);
        let mut is_whole = !has_definition || is_unlinkable(global.record) || need >= Need::Definition;
        let namesake = self.target.global_named(global.name()).filter(|_| !is_local(global.record));
        if let Some(namesake) = namesake {
            let (other, name) = (namesake.id(), source.at(id));
            ensure!(!is_local(namesake.record), Misuse, "{name} is internal or private here; rename it first");
            let (is_taken, is_same_kind) = (is_defined(self.target, namesake), namesake.code() == global.code());
            let (address, value_type) = (namesake.ty(), namesake.value_type());
            ensure!(self.is_alike(global.ty().0, address.0), Misuse, "the address of {name} has another type here");
            let can_define = !is_taken && is_same_kind && self.is_alike(global.value_type().0, value_type.0);
            match (need, has_definition && !can_define) {
                (Need::ThisDefinition, true) if is_taken => bail!(Misuse, "{name} is already defined here"),
                (Need::ThisDefinition | Need::Definition, true) if !is_taken => {
                    bail!(Misuse, "{name} has another type here")
                }
                _ => {}
            }
            self.plan.bound.insert(id.0, other.0);
            is_whole &= has_definition && can_define;
            if !is_whole {
                return Ok(());
            }
        }
        if self.copied.get(&id.0) == Some(&true) {
            return Ok(());
        }
        self.copied.insert(id.0, is_whole);
        if !is_whole {
            return self.needs.add_declaration(id);
        }
        self.needs.add_definition(id)?;
        self.body(id)
    }

    fn body(&mut self, function: GlobalId) -> Result<()> {
        let Some(body) = self.source.body_data(function) else { return Ok(()) };
        self.plan.bodies.push(function);
        let mut open = None;
        for_each_need(body, &mut |word, _| {
            if word.is(Tag::Instruction) && body.links.is_some() && body.block_of(InstId(word)).is_none() {
                open.get_or_insert(word);
            }
        });
        match open {
            Some(word) => bail!(Unresolved, "{} uses {word:?}, which was never defined", self.source.at(function)),
            None => Ok(()),
        }
    }

    /// Whether a type of the source can be one of the target. Structs go by name, and an opaque one fits any body.
    fn is_alike(&mut self, from: Word, to: Word) -> bool {
        let (source, target) = (self.source, &*self.target);
        // Each pair that is assumed alike, with the pair that it was found in.
        let mut assumed: HashMap<(Word, Word), Option<(Word, Word)>> = HashMap::from_iter([((from, to), None)]);
        let mut pending = vec![(from, to)];
        while let Some(pair) = pending.pop() {
            let (left, right) = (source.record(pair.0), target.record(pair.1));
            let is_named = left.storage == Storage::Distinct;
            let compare = || {
                if left.kind != right.kind || is_named && left.word(0).is_null() {
                    return false;
                }
                if is_opaque(source, pair.0) || is_opaque(target, pair.1) {
                    return source.bytes(left.word(0)) == target.bytes(right.word(0));
                }
                let mut parts = left.words.iter().copied().zip(right.words.iter().copied());
                left.words.len() == right.words.len()
                    && parts.all(|part| match part.0.tag() {
                        tag if tag != part.1.tag() => false,
                        Tag::Int => part.0 == part.1,
                        Tag::Type => {
                            assumed.entry(part).or_insert_with(|| {
                                pending.push(part);
                                Some(pair)
                            });
                            true
                        }
                        _ => source.bytes(part.0) == target.bytes(part.1),
                    })
            };
            if !self.are_alike.get(&pair).copied().unwrap_or_else(compare) {
                self.are_alike
                    .extend(std::iter::successors(Some(pair), |pair| assumed[pair]).map(|pair| (pair, false)));
                return false;
            }
        }
        self.are_alike.extend(assumed.into_keys().map(|pair| (pair, true)));
        true
    }

    fn finish(mut self) -> Result<Plan> {
        let source = self.source;
        let units = source.metadata_named(UNITS).into_iter().flat_map(|units| units.nodes());
        self.plan.named.extend(units.filter(|unit| self.copied.contains_key(&unit.0)).map(|unit| (UNITS, unit)));
        for (word, is_whole) in self.copied {
            self.plan.originals.push(if is_whole {
                Original::of(source, word)
            } else {
                let (kind, words) = source.declaration_of(GlobalId(word))?;
                Original { word, kind: kind as u8, storage: Storage::Distinct, words }
            });
        }
        // The order of globals is content.
        self.plan.originals.sort_unstable_by_key(|original| original.word);
        Ok(self.plan)
    }
}
