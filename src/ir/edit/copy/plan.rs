//! Finding what a copy of some functions needs, and what each piece is in the module that receives it.

use foldhash::{HashMap, HashSet};

use super::{FLAGS, Original};
use crate::error::{Result, bail, ensure};
use crate::ir::edit::uses::Site;
use crate::ir::table::Storage;
use crate::ir::word::*;
use crate::ir::{Global, GlobalKind, Linkage, Metadata, Module, TypeKind, constants};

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

/// How much of a global is needed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Need {
    Address,
    /// A definition, which may be the target's own.
    Definition,
    /// The source's definition.
    Copy,
}

struct Planner<'a> {
    source: &'a Module,
    target: &'a mut Module,
    plan: Plan,
    pending: Vec<(Word, Need)>,
    seen: HashSet<(Word, Need)>,
    /// The records that are copied, and for a global whether it is copied whole rather than declared.
    copied: HashMap<Word, bool>,
    /// For pairs of a source's type and a target's.
    are_alike: HashMap<(Word, Word), bool>,
}

fn is_local(global: Global<'_>) -> bool {
    matches!(global.linkage(), Linkage::INTERNAL | Linkage::PRIVATE) || global.name().is_empty()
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
        let (plan, pending, seen, copied, are_alike) = Default::default();
        let mut planner = Planner { source, target, plan, pending, seen, copied, are_alike };
        for &function in functions {
            source.existing(function.0)?;
            ensure!(
                source.global(function).as_function().is_some(),
                Misuse,
                "{} is not a function",
                source.at(function)
            );
            planner.need(function.0, Need::Copy);
        }
        for (key, flag) in source.flag_nodes() {
            let is_plain = !source.node(flag).references().any(|operand| matches!(operand, Metadata::Node(_)));
            if is_plain && key.is_some_and(|key| planner.target.module_flag(key).is_none()) {
                planner.need(flag.0, Need::Address);
                planner.plan.named.push((FLAGS, flag));
            }
        }
        while let Some((word, need)) = planner.pending.pop() {
            planner.visit(word, need)?;
        }
        Ok(planner.finish())
    }
}

impl Planner<'_> {
    fn need(&mut self, word: Word, need: Need) {
        // Only a global, or a constant on the way to one, can be needed for more than its address.
        let need = if word.is(Tag::Global) || word.is(Tag::Constant) { need } else { Need::Address };
        if !word.is_int() && word.tag() < Tag::Instruction && self.seen.insert((word, need)) {
            self.pending.push((word, need));
        }
    }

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
        if source.is_block_address(word) {
            self.need(record.word(constants::at::BlockAddress::function), Need::Copy);
        }
        record.words.iter().for_each(|&part| self.need(part, need));
        Ok(())
    }

    fn ty(&mut self, ty: TypeId) {
        let source = self.source;
        for value in source.annotation_maps().filter_map(|map| map.get(ty)) {
            self.plan.annotated.insert(ty);
            self.need(value.0, Need::Address);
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
        // A linker may keep this copy of the group and drop all others, so it must be whole.
        for site in self.source.sites(id.0) {
            if let Site::Record { owner, .. } = site {
                self.need(owner, Need::Definition);
            }
        }
        Ok(())
    }

    fn global(&mut self, global: Global<'_>, need: Need) -> Result<()> {
        let (source, id) = (self.source, global.id());
        let is_unlinkable = is_local(global) || matches!(global.linkage(), Linkage::LINKONCE | Linkage::LINKONCE_ODR);
        let has_definition = is_defined(source, global);
        let mut is_whole = !has_definition || is_unlinkable || need != Need::Address;
        let namesake = self.target.global_named(global.name()).filter(|_| !is_local(global));
        if let Some(namesake) = namesake {
            let (other, name) = (namesake.id(), source.at(id));
            ensure!(!is_local(namesake), Misuse, "{name} is internal or private here; rename it first");
            let (is_taken, is_same_kind) = (is_defined(self.target, namesake), namesake.code() == global.code());
            let (address, value_type) = (namesake.ty(), namesake.value_type());
            ensure!(self.is_alike(global.ty().0, address.0), Misuse, "the address of {name} has another type here");
            let can_define = !is_taken && is_same_kind && self.is_alike(global.value_type().0, value_type.0);
            match (need, has_definition && !can_define) {
                (Need::Copy, true) if is_taken => bail!(Misuse, "{name} is already defined here"),
                (Need::Copy | Need::Definition, true) if !is_taken => bail!(Misuse, "{name} has another type here"),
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
            source.as_declaration(id).1.into_iter().for_each(|part| self.need(part, Need::Address));
            return Ok(());
        }
        global.record.words.iter().for_each(|&part| self.need(part, Need::Address));
        match global.kind() {
            GlobalKind::Alias(alias) => self.need(alias.aliasee().0, Need::Definition),
            GlobalKind::IFunc(ifunc) => self.need(ifunc.resolver().0, Need::Definition),
            _ => {}
        }
        self.body(id)
    }

    fn body(&mut self, function: GlobalId) -> Result<()> {
        let source = self.source;
        let Some(body) = source.body_data(function) else { return Ok(()) };
        self.plan.bodies.push(function);
        let mut words = body.argument_names.clone();
        words.extend(body.block_order().map(|block| body.blocks[block.index()].name));
        words.extend(
            body.block_order().flat_map(|block| body.inst_order(block)).map(|inst| body.insts[inst.index()].ty.0),
        );
        source.sites_of_body(function).for_each(|site| source.for_each_at(site, &mut |word| words.push(word)));
        for word in words {
            let is_open = word.is(Tag::Instruction) && body.links.is_some() && body.block_of(InstId(word)).is_none();
            ensure!(!is_open, Unresolved, "{} uses {word:?}, which was never defined", source.at(function));
            self.need(word, Need::Address);
        }
        // This intrinsic reads the frame of the function that it is given, which must be in the same module.
        let recover = source.global_named("llvm.localrecover").map(|recover| recover.id());
        for call in
            source.body(function).into_iter().flat_map(|body| body.instructions()).filter_map(|inst| inst.as_call())
        {
            if let Some(parent) =
                call.arguments().next().filter(|_| recover.is_some() && call.callee().as_global() == recover)
            {
                self.need(parent.into(), Need::Definition);
            }
        }
        Ok(())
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

    fn finish(mut self) -> Plan {
        let source = self.source;
        let units = source.metadata_named(UNITS).into_iter().flat_map(|units| units.nodes());
        self.plan.named.extend(units.filter(|unit| self.copied.contains_key(&unit.0)).map(|unit| (UNITS, unit)));
        for (word, is_whole) in self.copied {
            self.plan.originals.push(if is_whole {
                Original::of(source, word)
            } else {
                let (kind, words) = source.as_declaration(GlobalId(word));
                Original { word, kind: kind as u8, storage: Storage::Distinct, words }
            });
        }
        // The order of globals is content.
        self.plan.originals.sort_unstable_by_key(|original| original.word);
        self.plan
    }
}
