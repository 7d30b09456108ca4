//! Making the debug info of one compile unit, with its lists kept for the caller.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::fields::Fields;
use super::{NodeFields, di};
use crate::error::{Result, bail, ensure};
use crate::ir::dwarf::{self, EmissionKind, SubprogramFlags};
use crate::ir::nodes::{self, Kind, at};
use crate::ir::release::{InReleases, Releases, Rule, since};
use crate::ir::schema::Role;
use crate::ir::word::{GlobalId, NodeId, Word};
use crate::ir::{FlagBehavior, Metadata, Module, NodeKind};

/// The releases that list an import inside a function among its retained nodes, and not in its unit.
const LOCAL_IMPORTS: Releases = since(17);

/// Makes the debug info of one compile unit. It fills in what follows from the unit, sets the module's flags, and
/// lists each node where a debugger looks for it: in the unit, or among the retained nodes of a function.
///
/// It does not borrow the module, so it can be used beside a [`Builder`](super::Builder). Until
/// [`finish`](Self::finish) writes the lists, the module cannot be saved.
///
/// ```
/// use irpack::ir::build::{DebugInfoBuilder, di};
/// use irpack::ir::dwarf::{Encoding, Language};
/// use irpack::{Module, Release};
///
/// let mut module = Module::new(Release::LLVM_22);
/// let file = module.add_node(di::File::new().filename("a.c").directory("/src"))?;
/// let mut debug = DebugInfoBuilder::new(&mut module, di::CompileUnit::new().language(Language::C99).file(file))?;
/// let int = debug.add(&mut module, di::BasicType::new().name("int").size(32).encoding(Encoding::SIGNED))?;
///
/// let count = module.add_variable("count", irpack::ir::TypeId::I32)?;
/// debug.describe_variable(&mut module, count, di::GlobalVariable::new().line(1).ty(int))?;
/// debug.finish(&mut module)?;
/// module.verify()?;
/// # Ok::<(), irpack::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "the lists are written by `finish`"]
pub struct DebugInfoBuilder {
    unit: NodeId,
    file: NodeId,
    /// A temporary node, whose text a module that is saved too early has in its error.
    reminder: NodeId,
    /// By the node that has the list, and the position of its field.
    lists: BTreeMap<(NodeId, usize), Vec<NodeId>>,
}

/// Sets a field unless the caller did.
fn fill(fields: &mut Fields, position: usize, node: NodeId) {
    if !fields.sets(position) {
        fields.set::<Option<Metadata>>(position, node);
    }
}

impl DebugInfoBuilder {
    /// Adds and lists a compile unit, which has full debug info unless it says otherwise.
    ///
    /// A module that names no format for debug info gets `CodeView` if its triple is for MSVC, and else DWARF 5. Set
    /// the flag `Dwarf Version`, before or after, for another version.
    ///
    /// # Errors
    /// If the unit has no `file`.
    pub fn new(module: &mut Module, unit: di::CompileUnit) -> Result<Self> {
        let mut fields = NodeFields::from(unit).0;
        if !fields.sets(at::CompileUnit::emission_kind) {
            fields.set(at::CompileUnit::emission_kind, EmissionKind::FULL_DEBUG);
        }
        let unit = module.add_distinct_node(NodeFields(fields))?;
        let Some(file) = module.node(unit).file() else { bail!(Misuse, "a compile unit needs its `file`") };
        if module.module_flag("Dwarf Version").or(module.module_flag("CodeView")).is_none() {
            let is_msvc = module.target_triple().split(|&byte| byte == b'-').any(|part| part.starts_with(b"msvc"));
            let (behavior, key, value) =
                if is_msvc { (FlagBehavior::WARNING, "CodeView", 1) } else { (FlagBehavior::MAX, "Dwarf Version", 5) };
            let value = module.const_i32(value);
            module.set_module_flag(behavior, key, value)?;
        }
        module.register_compile_unit(unit)?;
        let reminder = module.add_temporary_node(di::Tuple::new().operands(["call `DebugInfoBuilder::finish`"]))?;
        Ok(Self { unit, file, reminder, lists: BTreeMap::new() })
    }

    /// The compile unit.
    pub fn unit(&self) -> NodeId {
        self.unit
    }

    /// The unit's file.
    pub fn file(&self) -> NodeId {
        self.file
    }

    /// Adds any node. A declaration that has a `line` and no `file` gets its scope's file, or the unit's. A lexical block is
    /// distinct. A local variable, a label, an enumeration or an import is [retained](Self::retain).
    ///
    /// # Errors
    /// As for [`Module::add_node`], and if a variable or label is in no function.
    pub fn add(&mut self, module: &mut Module, description: impl Into<NodeFields>) -> Result<NodeId> {
        let mut fields = description.into().0;
        let kind = Kind::of(fields.kind);
        self.fill_file(module, &mut fields)?;
        if kind == Kind::LexicalBlock {
            return module.add_distinct_node(NodeFields(fields));
        }
        let node = module.add_node(NodeFields(fields))?;
        if matches!(kind, Kind::LocalVariable | Kind::Label | Kind::ImportedEntity) || is_enumeration(module, node) {
            self.retain(module, node)?;
        }
        Ok(node)
    }

    fn fill_file(&self, module: &mut Module, fields: &mut Fields) -> Result<()> {
        let kind = Kind::of(fields.kind);
        let (schema, line) = (kind.schema(), line_of(kind));
        let (Some(file), Some(line)) = (schema.position_of(Role::File), line) else { return Ok(()) };
        module.ensure_interner();
        let words = module.apply_fields(None, schema, &[], fields)?;
        if !words[line].is_null() {
            let scope = schema.position_of(Role::Scope).and_then(|at| Metadata::from_word(words[at])?.as_node());
            fill(fields, file, scope.and_then(|scope| module.node(scope).file()).unwrap_or(self.file));
        }
        Ok(())
    }

    /// The type of a function, whose result is `None` for `void`.
    ///
    /// # Errors
    /// If a node is not of the module.
    pub fn function_type(&self, module: &mut Module, result: Option<NodeId>, parameters: &[NodeId]) -> Result<NodeId> {
        let types = [result].into_iter().chain(parameters.iter().copied().map(Some));
        let types = module.add_tuple(types.map(|ty| ty.map(Metadata::Node)))?;
        module.add_node(di::SubroutineType::new().types(types))
    }

    /// Makes the subprogram that defines a function, and attaches it. It is the scope for the function's locations.
    ///
    /// Unless they are set, its name is the function's, its file and scope are the unit's file, its type is `void ()`,
    /// and its `scopeLine` is its line. A name other than the function's makes that the `linkageName`. The flags for a
    /// definition, for internal linkage and for an optimised unit are added.
    ///
    /// # Errors
    /// If the global is not a function, or a field holds what it cannot.
    pub fn describe_function(
        &mut self,
        module: &mut Module,
        function: GlobalId,
        subprogram: di::Subprogram,
    ) -> Result<NodeId> {
        use at::Subprogram as field;
        let function = module.own_function(function)?;
        let mut fields = NodeFields::from(subprogram).0;
        let given = fill_names(module, function, &mut fields, [field::name, field::linkage_name])?;
        let ty = self.function_type(module, None, &[])?;
        let known = [(field::unit, self.unit), (field::file, self.file), (field::scope, self.file), (field::ty, ty)];
        known.into_iter().for_each(|(position, node)| fill(&mut fields, position, node));
        if !fields.sets(field::scope_line) {
            fields.set::<u32>(field::scope_line, module.int(given[field::line]) as u32);
        }
        let implied = [
            (true, SubprogramFlags::DEFINITION),
            (module.global(function).linkage().is_local(), SubprogramFlags::LOCAL_TO_UNIT),
            (
                nodes::CompileUnit(module.node(module.current(self.unit)?).record).is_optimized(),
                SubprogramFlags::OPTIMIZED,
            ),
        ];
        let flags = SubprogramFlags(module.int(given[field::subprogram_flags]) as u32);
        let flags = implied.into_iter().filter(|row| row.0).fold(flags, |flags, row| flags | row.1);
        fields.set(field::subprogram_flags, flags);
        let subprogram = module.add_distinct_node(NodeFields(fields))?;
        module.set_attachment(function, "dbg", subprogram).map(|()| subprogram)
    }

    /// Describes a global variable, attaches the description and lists it. It gives the `DIGlobalVariableExpression`.
    ///
    /// Names and file are filled in as for a [function](Self::describe_function). Unless they are set, the scope is the
    /// unit, and `isLocal` and `isDefinition` follow from the variable as it now is.
    ///
    /// # Errors
    /// If the global is not a variable, or the description has no `ty`.
    pub fn describe_variable(
        &mut self,
        module: &mut Module,
        variable: GlobalId,
        description: di::GlobalVariable,
    ) -> Result<NodeId> {
        use at::GlobalVariable as field;
        let variable = module.own(variable)?;
        ensure!(module.global(variable).as_variable().is_some(), Misuse, "{} is not a variable", module.at(variable));
        let mut fields = NodeFields::from(description).0;
        let given = fill_names(module, variable, &mut fields, [field::name, field::linkage_name])?;
        ensure!(!given[field::ty].is_null(), Misuse, "the description of {} needs its `ty`", module.at(variable));
        fill(&mut fields, field::scope, self.unit);
        fill(&mut fields, field::file, self.file);
        let is_local = module.global(variable).linkage().is_local();
        for (position, value) in [(field::is_local, is_local), (field::is_definition, !module.is_declaration(variable))]
        {
            if !fields.sets(position) {
                fields.set::<bool>(position, value);
            }
        }
        let described = module.add_distinct_node(NodeFields(fields))?;
        let pair = module.add_node(di::GlobalVariableExpression::new().variable(described))?;
        self.retain(module, pair)?;
        module.add_attachment(variable, "dbg", pair).map(|()| pair)
    }

    /// Lists a node, so that it is kept even if no code uses it: a local variable or a label in its function, and a
    /// type, a `DIGlobalVariableExpression`, an import, a macro or a declared subprogram where the release lists those.
    ///
    /// # Errors
    /// For a node of any other kind, and for a variable or label that is in no function.
    pub fn retain(&mut self, module: &Module, node: NodeId) -> Result<()> {
        use Kind::*;
        use at::CompileUnit as unit;
        let view = module.node(module.current(node)?);
        let scoped = match view.kind() {
            NodeKind::GlobalVariableExpression(pair) => pair.variable().and_then(Metadata::as_node).unwrap_or(node),
            _ => node,
        };
        let local = Rule::NoLocalsInUnits.releases();
        let in_function =
            module.owner_of(scoped, &mut HashMap::default()).map(|owner| (owner, at::Subprogram::retained_nodes));
        let either =
            |releases: Releases, list| in_function.filter(|_| module.has(releases)).unwrap_or((self.unit, list));
        let list = match (view.code(), in_function) {
            (LocalVariable | Label, Some(list)) => list,
            (LocalVariable | Label, None) => bail!(Misuse, "this {} needs a `scope` in a function", view.kind_name()),
            (ImportedEntity, _) => either(LOCAL_IMPORTS, unit::imports),
            (GlobalVariableExpression, _) => either(local, unit::globals),
            (Macro | MacroFile, _) => (self.unit, unit::macros),
            (CompositeType, _) if is_enumeration(module, node) => either(local, unit::enums),
            (Subprogram, _) if !view.is_distinct() => (self.unit, unit::retained_types),
            (
                BasicType | FixedPointType | StringType | SubrangeType | DerivedType | CompositeType | SubroutineType,
                _,
            ) => either(local, unit::retained_types),
            _ => bail!(Misuse, "no list retains this {}", view.code().schema().name),
        };
        self.lists.entry(list).or_default().push(node);
        Ok(())
    }

    /// Writes the lists. What they already held stays, and each node is listed once.
    ///
    /// # Errors
    /// If the module is not the one that the builder was made with.
    pub fn finish(self, module: &mut Module) -> Result<()> {
        let reminder = module.own(self.reminder)?;
        ensure!(module.node(reminder).is_temporary(), Misuse, "the debug info is not of this module");
        for ((owner, position), added) in self.lists {
            let owner = module.own(owner)?;
            let old = Metadata::from_word(module.record(owner.0).word(position)).and_then(Metadata::as_node);
            let mut all = old.map_or_else(Vec::new, |old| module.node(old).references().collect());
            all.extend(added.into_iter().map(|node| Metadata::Node(module.node(node).id())));
            let mut seen = HashSet::default();
            all.retain(|&node| seen.insert(node));
            let mut fields = Fields::of_kind(module.node(owner).code() as u8);
            fields.set::<Option<Metadata>>(position, module.add_tuple(all)?);
            module.replace_fields(owner, NodeFields(fields))?;
        }
        module.erase_record(reminder.0);
        Ok(())
    }
}

/// The position of `line` in the kinds that source code declares.
fn line_of(kind: Kind) -> Option<usize> {
    macro_rules! among {
        ($($kind:ident),*) => {
            [$((Kind::$kind, at::$kind::line)),*].into_iter().find(|row| row.0 == kind).map(|row| row.1)
        };
    }
    among!(
        SubrangeType,
        DerivedType,
        CompositeType,
        Subprogram,
        LexicalBlock,
        CommonBlock,
        GlobalVariable,
        LocalVariable,
        Label,
        ObjCProperty,
        ImportedEntity
    )
}

fn is_enumeration(module: &Module, node: NodeId) -> bool {
    matches!(module.node(node).kind(), NodeKind::CompositeType(ty) if ty.tag() == dwarf::Tag::ENUMERATION_TYPE)
}

/// Names a description after its global, and gives the words that the caller set.
fn fill_names(module: &mut Module, global: GlobalId, fields: &mut Fields, positions: [usize; 2]) -> Result<Vec<Word>> {
    let given = module.apply_fields(None, Kind::of(fields.kind).schema(), &[], fields)?;
    let ([name, linkage_name], symbol) = (positions, module.global(global).name());
    if !fields.sets(name) {
        fields.set::<Option<&[u8]>>(name, symbol);
    } else if !fields.sets(linkage_name) && module.bytes(given[name]) != symbol {
        fields.set::<Option<&[u8]>>(linkage_name, symbol);
    }
    Ok(given)
}
