//! Computing the summary of a module, as LLVM does.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::function::{FunctionWalk, declared_flags};
use super::profile::Profile;
use super::references::References;
use super::values::{alias_objects, number, text, tuple, without_casts};
use super::vtables;
use crate::ir::module::riders::summary::{
    Call, Entry, EntryFlags, FunctionFlags, FunctionSummary, Placed, ReferenceAccess, SPLIT_UNIT, Summary,
    SummaryFeature, SummaryKind, Target, TypeVtables, UNIFIED_LTO, VariableFlags, VariableSummary,
};
use crate::ir::{
    AssemblySymbols, Body, ConstId, ConstantKind, DataLayout, DllStorage, Global, GlobalId, GlobalKind, Linkage,
    Module, TypeKind, UnnamedAddr, Visibility, globals,
};

/// The lists of globals that must stay as they are, since assembly may name them.
const USED_LISTS: [&str; 2] = ["llvm.used", "llvm.compiler.used"];
/// With those, the variables that count although no object file has them.
const OTHER_ROOTS: [&str; 3] = ["llvm.global_ctors", "llvm.global_dtors", "llvm.global.annotations"];

/// What the summaries of all globals draw on.
pub(super) struct Context<'m> {
    pub(super) module: &'m Module,
    pub(super) is_thin: bool,
    version: u32,
    pub(super) profile: Profile,
    alias_objects: HashMap<GlobalId, Option<Global<'m>>>,
    layout: OnceCell<DataLayout>,
    by_guid: OnceCell<HashMap<u64, GlobalId>>,
}

impl<'m> Context<'m> {
    pub(super) fn layout(&self) -> &DataLayout {
        self.layout.get_or_init(|| DataLayout::with_first_fault(self.module).0)
    }

    /// Whether references with this access are told from plain ones.
    pub(super) fn tells(&self, access: ReferenceAccess) -> bool {
        self.is_thin && access.is_in_version(self.version)
    }

    /// What a profile means by a GUID.
    pub(super) fn target_of(&self, guid: u64) -> Target {
        let all = || self.module.globals().map(|global| (self.module.guid(global), global.id())).collect();
        self.by_guid.get_or_init(all).get(&guid).map_or(Target::Guid(guid), |&global| Target::Global(global))
    }

    /// The global itself or, for an alias, the one that it ends at.
    pub(super) fn object_of(&self, global: Global<'m>) -> Option<Global<'m>> {
        self.alias_objects.get(&global.id()).copied().unwrap_or(Some(global))
    }
}

struct Summariser<'c, 'm> {
    context: &'c Context<'m>,
    module: &'m Module,
    summary: Summary,
    /// Locals that cannot be renamed, so that nothing that uses one can be imported into another module.
    pinned: HashSet<GlobalId>,
    /// Whether inline assembly may name a local.
    has_named_locals: bool,
    /// The functions whose blocks have their address taken.
    addressed: HashSet<GlobalId>,
    /// Whether the compiler's flags let another definition replace even one that is not weak.
    has_semantic_interposition: bool,
    vtables: BTreeMap<&'m [u8], Vec<Placed>>,
}

/// `earlier` is the summary of the module before some edits.
pub(super) fn summarise(module: &Module, kind: SummaryKind, earlier: Option<&Summary>) -> Summary {
    let context = Context {
        module,
        is_thin: kind == SummaryKind::Thin,
        version: module.summary_version(),
        profile: Profile::of(module),
        alias_objects: alias_objects(module),
        layout: OnceCell::new(),
        by_guid: OnceCell::new(),
    };
    let flag = |name: &str| number(module, module.module_flag(name)).map(|value| value != 0);
    let mut summary = Summary { kind, version: context.version, ..Summary::default() };
    for (name, bit) in [("EnableSplitLTOUnit", SPLIT_UNIT), ("UnifiedLTO", UNIFIED_LTO)] {
        let is_set = flag(name).unwrap_or(earlier.is_some_and(|earlier| earlier.flags & bit != 0));
        summary.flags |= if is_set { bit } else { 0 };
    }
    if module.has(SummaryFeature::BlockCount) || earlier.is_some_and(|earlier| earlier.block_count != 0) {
        summary.block_count = module.bodies().map(|body| body.blocks().count() as u64).sum();
    }
    let summariser = Summariser {
        context: &context,
        module,
        summary,
        pinned: HashSet::default(),
        has_named_locals: false,
        addressed: HashSet::default(),
        has_semantic_interposition: flag("SemanticInterposition") == Some(true),
        vtables: BTreeMap::new(),
    };
    let mut summary = summariser.run(earlier.map_or(&[], Summary::entries));
    summary.fit_to(module.release());
    summary
}

fn can_auto_hide(global: Global<'_>) -> bool {
    let is_mutable = global.as_variable().is_some_and(|variable| !variable.is_constant());
    global.linkage() == Linkage::LINKONCE_ODR
        && (global.unnamed_addr() == UnnamedAddr::GLOBAL || global.unnamed_addr() == UnnamedAddr::LOCAL && !is_mutable)
}

fn has_section(global: Global<'_>) -> bool {
    let section = global.as_function().map(|it| it.section()).or_else(|| Some(global.as_variable()?.section()));
    section.is_some_and(|section| !section.is_empty())
}

fn is_dso_local(global: Global<'_>) -> bool {
    global.is_dso_local()
        || global.linkage().is_local()
        || global.visibility() != Visibility::DEFAULT && global.linkage() != Linkage::EXTERN_WEAK
}

impl Entry {
    fn of(global: Global<'_>) -> Self {
        let mut entry = Self {
            global: global.id(),
            linkage: global.linkage(),
            visibility: global.visibility(),
            flags: EntryFlags::EMPTY,
            references: Vec::new(),
            function: None,
            variable: None,
            aliasee: None,
        };
        entry.set_if(is_dso_local(global), EntryFlags::DSO_LOCAL);
        entry.set_if(can_auto_hide(global), EntryFlags::CAN_AUTO_HIDE);
        entry
    }

    fn set_if(&mut self, condition: bool, flags: EntryFlags) {
        if condition {
            self.flags = self.flags | flags;
        }
    }
}

impl<'m> Summariser<'_, 'm> {
    fn run(mut self, earlier: &[Entry]) -> Summary {
        let module = self.module;
        let in_assembly = self.pin_locals();
        let earlier: HashMap<GlobalId, &[Call]> = earlier.iter().map(|entry| (entry.global, entry.calls())).collect();
        let mut entries = Vec::new();
        for global in module.functions().chain(module.globals_of(globals::Kind::Variable)) {
            let initializer = global.as_variable().and_then(|variable| variable.initializer());
            entries.extend(match (module.body(global.id()), initializer) {
                (Some(body), _) => Some(self.function(body, earlier.get(&global.id()).copied().unwrap_or_default())),
                (_, Some(initializer)) => Some(self.variable(global, initializer)),
                _ => in_assembly.contains(&global.id()).then(|| self.defined_by_assembly(global)),
            });
        }
        let described: HashSet<GlobalId> = entries.iter().map(|entry| entry.global).collect();
        for alias in module.globals_of(globals::Kind::Alias) {
            let is_known = |object: &Global<'_>| described.contains(&object.id()) && !object.name().is_empty();
            let object = self.context.object_of(alias).filter(is_known);
            entries
                .extend(object.map(|object| Entry { aliasee: Some(Target::Global(object.id())), ..Entry::of(alias) }));
        }
        let live = self.live_roots();
        for entry in &mut entries {
            let used = entry.references.iter().map(|it| it.target).chain(entry.calls().iter().map(|call| call.callee));
            let is_pinned = |target| matches!(target, Target::Global(global) if self.pinned.contains(&global));
            let stays = used.chain([Target::Global(entry.global)]).any(is_pinned);
            let stays = stays || self.addressed.contains(&entry.global) || !self.context.is_thin;
            entry.set_if(stays, EntryFlags::NOT_IMPORTABLE);
            entry.set_if(live.contains(&entry.global), EntryFlags::LIVE);
        }
        let types = self.vtables.into_iter().map(|(name, vtables)| TypeVtables { name: name.to_vec(), vtables });
        Summary { entries, types: types.collect(), ..self.summary }
    }

    /// Finds the locals that cannot be renamed, and returns the declarations that module assembly defines as locals.
    fn pin_locals(&mut self) -> HashSet<GlobalId> {
        let module = self.module;
        for list in USED_LISTS.into_iter().filter_map(|name| module.global_named(name)?.as_variable()?.initializer()) {
            let ConstantKind::Aggregate(list) = module.constant(list).kind() else { continue };
            let members = list.elements().filter_map(|member| without_casts(module, None, member.into()).as_global());
            self.pinned.extend(members.filter(|&member| module.global(member).linkage().is_local()));
        }
        let assembly = AssemblySymbols::of(module.assembly());
        let locals =
            || assembly.symbols().iter().filter(|symbol| symbol.is_defined() && symbol.linkage() == Linkage::INTERNAL);
        self.has_named_locals = !self.pinned.is_empty() || locals().next().is_some() || !assembly.is_complete();
        let in_assembly: HashSet<GlobalId> =
            locals().filter_map(|symbol| Some(module.global_named(symbol.name())?.id())).collect();
        self.pinned.extend(&in_assembly);
        let is_placed = |&global: &Global<'m>| self.context.object_of(global).is_some_and(has_section);
        let placed = module.globals().filter(|global| global.linkage().is_local()).filter(is_placed);
        self.pinned.extend(placed.map(|global| global.id()));
        in_assembly
    }

    fn live_roots(&self) -> HashSet<GlobalId> {
        let module = self.module;
        let lists = USED_LISTS.into_iter().chain(OTHER_ROOTS).filter_map(|name| module.global_named(name));
        let mut live: HashSet<GlobalId> = lists.map(|list| list.id()).collect();
        for ifunc in module.globals_of(globals::Kind::IFunc).filter(|_| module.has(SummaryFeature::LiveResolvers)) {
            let mut at = ifunc.kind();
            loop {
                let next = match at {
                    GlobalKind::IFunc(ifunc) => ifunc.resolver(),
                    GlobalKind::Alias(alias) => alias.aliasee(),
                    GlobalKind::Function(_) | GlobalKind::Variable(_) => break,
                };
                let next = without_casts(module, None, next.into()).as_global();
                let Some(next) = next.filter(|&next| live.insert(next)) else { break };
                at = module.global(next).kind();
            }
        }
        live
    }

    fn function(&mut self, body: Body<'m>, earlier: &[Call]) -> Entry {
        let mut references = References::of(self.context, body.function());
        let walk = FunctionWalk::run(self.context, body, &mut references);
        let mut entry = Entry { references: references.finish(), ..Entry::of(self.module.global(body.function())) };
        let may_name_local = walk.has_inline_assembly && self.has_named_locals;
        entry.set_if(
            may_name_local || walk.calls_local_ifunc || references.uses_local_ifunc,
            EntryFlags::NOT_IMPORTABLE,
        );
        self.addressed.extend(references.block_owners);
        let function = walk.finish(earlier);
        if self.module.has(SummaryFeature::ImportsOnlyToInline) {
            let signature = self.module.ty(self.module.global(body.function()).value_type()).kind();
            let varies = matches!(signature, TypeKind::Function(signature) if signature.is_variadic());
            entry.set_if(varies || function.flags.contains(FunctionFlags::NO_INLINE), EntryFlags::NOT_IMPORTABLE);
        }
        Entry { function: Some(function), ..entry }
    }

    fn variable(&mut self, global: Global<'m>, initializer: ConstId) -> Entry {
        let module = self.module;
        let mut references = References::of(self.context, global.id());
        let mut entry = Entry { references: references.finish(), ..Entry::of(global) };
        entry.references.sort_by_key(|reference| match reference.target {
            Target::Global(id) => Some((module.global(id).code() as u8, id)),
            Target::Guid(_) => None,
        });
        entry.set_if(!references.block_owners.is_empty() || references.uses_local_ifunc, EntryFlags::NOT_IMPORTABLE);
        self.addressed.extend(references.block_owners);

        let is_constant = global.as_variable().is_some_and(|variable| variable.is_constant());
        let is_never_written = is_constant && !module.has(SummaryFeature::WriteOnlyConstants);
        let flags = match (self.can_be_internalised(global), is_never_written) {
            (true, true) => VariableFlags::MAYBE_READ_ONLY | VariableFlags::CONSTANT,
            (true, false) => VariableFlags::MAYBE_READ_ONLY | VariableFlags::MAYBE_WRITE_ONLY,
            (false, true) => VariableFlags::CONSTANT,
            (false, false) => VariableFlags::EMPTY,
        };
        let visibility = tuple(module, global.attachment("vcall_visibility")).and_then(|it| number(module, it.get(0)?));
        let mut variable =
            VariableSummary { flags, call_visibility: visibility.unwrap_or(0) as u32 & 3, functions: vec![] };
        // In a split unit, the linker sees the vtables themselves.
        if module.has(SummaryFeature::Vtables) && !self.summary.is_split_unit() && global.attachment("type").is_some() {
            self.list_under_types(global);
            if is_constant {
                variable.functions = vtables::functions_in(self.context, global.id(), initializer);
            }
        }
        Entry { variable: Some(variable), ..entry }
    }

    fn can_be_internalised(&self, variable: Global<'_>) -> bool {
        !variable.is_interposable(self.has_semantic_interposition)
            && !matches!(variable.linkage(), Linkage::APPENDING | Linkage::AVAILABLE_EXTERNALLY)
            && variable.comdat().is_none()
            && variable.dll_storage() != DllStorage::DLLEXPORT
    }

    fn list_under_types(&mut self, vtable: Global<'m>) {
        let module = self.module;
        let types = vtable.attachments().filter(|it| it.0 == b"type").filter_map(|it| tuple(module, Some(it.1)));
        for pair in types {
            if let Some((offset, name)) = number(module, pair.get(0).flatten()).zip(text(module, pair.get(1).flatten()))
            {
                self.vtables.entry(name).or_default().push(Placed { target: Target::Global(vtable.id()), offset });
            }
        }
    }

    /// Nothing is known of what such a definition does.
    fn defined_by_assembly(&self, global: Global<'m>) -> Entry {
        let mut entry = Entry { linkage: Linkage::INTERNAL, visibility: Visibility::DEFAULT, ..Entry::of(global) };
        entry.flags = entry.flags | EntryFlags::LIVE;
        if let Some(variable) = global.as_variable() {
            let flags = if variable.is_constant() { VariableFlags::CONSTANT } else { VariableFlags::EMPTY };
            return Entry { variable: Some(VariableSummary { flags, ..VariableSummary::default() }), ..entry };
        }
        let flags = declared_flags(self.module, global).without(FunctionFlags::NO_INLINE);
        let flags = flags | FunctionFlags::MAY_THROW | FunctionFlags::HAS_UNKNOWN_CALL;
        Entry { function: Some(FunctionSummary { flags, ..FunctionSummary::default() }), ..entry }
    }
}
