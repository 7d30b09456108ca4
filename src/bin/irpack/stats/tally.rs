//! Adding up the instructions, metadata and strings of modules, in groups.

use std::collections::{HashMap, HashSet};

use clap::ValueEnum;
use irpack::Module;
use irpack::ir::{Body, ConstId, ConstantKind, Metadata, NodeId, NodeKind, TypeKind, Value};
use irpack::text::Numbering;
use serde::Serialize;

use crate::names::{generic_name, path_of, without_arguments};
use crate::text::Name;

const UNNAMED: &str = "(unnamed)";
pub const NO_NAMESPACE: &str = "(no namespace)";
/// Scopes may form a cycle in a module that is not valid.
const DEEPEST_SCOPE: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq, Hash, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grouping {
    /// Instructions, by the template or generic function that they are a copy of
    Generic,
    /// Instructions, by outermost namespace or crate
    #[value(alias = "crate")]
    Namespace,
    /// Instructions, by the source file that they come from
    File,
    /// Instructions that were inlined, by the function that they were inlined from
    Inlined,
    /// Metadata nodes, by kind
    Metadata,
    /// Bytes of strings, by kind
    Strings,
}

impl Grouping {
    /// Its title, what it adds up, and what it counts beside that.
    pub fn words(self) -> [&'static str; 3] {
        match self {
            Self::Generic => ["Generic functions", "instructions", "copies"],
            Self::Namespace => ["Namespaces and crates", "instructions", "functions"],
            Self::File => ["Source files", "instructions", "functions"],
            Self::Inlined => ["Inlined functions", "instructions", "copies"],
            Self::Metadata => ["Metadata", "nodes", "distinct"],
            Self::Strings => ["Strings", "bytes", "strings"],
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Sum {
    pub amount: u64,
    pub count: u64,
}

/// The sums of one grouping, by name.
#[derive(Default)]
pub struct Sums(pub HashMap<String, Sum>);

impl Sums {
    fn add(&mut self, name: &str, amount: u64, count: u64) {
        let sum = match self.0.get_mut(name) {
            Some(sum) => sum,
            None => self.0.entry(name.into()).or_default(),
        };
        (sum.amount, sum.count) = (sum.amount + amount, sum.count + count);
    }
}

/// The sums of a build.
pub struct Tally {
    pub modules: usize,
    pub bytes: u64,
    pub groupings: Vec<(Grouping, Sums)>,
}

impl Tally {
    pub fn new(groupings: &[Grouping]) -> Self {
        Self {
            modules: 0,
            bytes: 0,
            groupings: groupings.iter().map(|&grouping| (grouping, Sums::default())).collect(),
        }
    }

    pub fn add(&mut self, module: &Module, bytes: u64) {
        (self.modules, self.bytes) = (self.modules + 1, self.bytes + bytes);
        for (grouping, sums) in &mut self.groupings {
            match grouping {
                Grouping::Generic => by_function(module, sums, |name| name),
                Grouping::Namespace => by_function(module, sums, |name| match path_of(&name)[..] {
                    [outermost, _, ..] => outermost.into(),
                    _ => NO_NAMESPACE.into(),
                }),
                Grouping::File => by_file(module, sums),
                Grouping::Inlined => by_inlined_function(module, sums),
                Grouping::Metadata => by_kind_of_node(module, sums),
                Grouping::Strings => by_kind_of_string(module, sums),
            }
        }
    }
}

fn by_function(module: &Module, sums: &mut Sums, group: impl Fn(String) -> String) {
    for body in module.bodies() {
        let name = module.global(body.function()).name();
        let name = if name.is_empty() { UNNAMED.into() } else { generic_name(name) };
        sums.add(&group(name), body.instructions().count() as u64, 1);
    }
}

/// Text as it is, and other bytes as escapes.
fn text(bytes: &[u8]) -> String {
    str::from_utf8(bytes).map_or_else(|_| Name::new(bytes).to_string(), String::from)
}

/// A file's whole path, without `.` and `..`.
fn path_of_file(module: &Module, file: Option<NodeId>) -> String {
    let Some(NodeKind::File(file)) = file.map(|file| module.node(file).kind()) else {
        return Some(text(module.source_filename())).filter(|name| !name.is_empty()).unwrap_or_else(|| UNNAMED.into());
    };
    let [directory, name] =
        [file.directory(), file.filename()].map(|part| text(part.unwrap_or_default()).replace('\\', "/"));
    let is_whole = name.starts_with('/') || name.get(1..3) == Some(":/") || directory.is_empty();
    let path = if is_whole { name } else { format!("{directory}/{name}") };
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    format!("{}{}", if path.starts_with('/') { "/" } else { "" }, parts.join("/"))
}

/// An instruction without a location counts for its function's file, and a function without one for its module's.
fn by_file(module: &Module, sums: &mut Sums) {
    let mut paths: HashMap<Option<NodeId>, String> = HashMap::new();
    for body in module.bodies() {
        let own = module.global(body.function()).attachment("dbg");
        let mut scopes: HashMap<Option<NodeId>, u64> = HashMap::new();
        body.instructions()
            .for_each(|inst| *scopes.entry(inst.location().map(|at| at.scope()).or(own)).or_default() += 1);
        let mut files = Sums::default();
        for (scope, amount) in scopes {
            let file = scope.and_then(|scope| module.node(scope).file());
            files.add(paths.entry(file).or_insert_with(|| path_of_file(module, file)), amount, 0);
        }
        files.0.iter().for_each(|(path, sum)| sums.add(path, sum.amount, 1));
    }
}

fn scopes_from(module: &Module, scope: NodeId) -> impl Iterator<Item = NodeKind<'_>> {
    let outward = std::iter::successors(Some(module.node(scope)), |node| Some(module.node(node.scope()?)));
    outward.take(DEEPEST_SCOPE).map(|node| node.kind())
}

/// The generic name of the function that a scope lies in.
fn function_of(module: &Module, scope: NodeId) -> String {
    let mut scopes = scopes_from(module, scope).skip_while(|kind| !matches!(kind, NodeKind::Subprogram(_))).peekable();
    if let Some(NodeKind::Subprogram(function)) = scopes.peek()
        && let Some(symbol) = function.linkage_name()
    {
        return generic_name(symbol);
    }
    let names = scopes.filter_map(|kind| match kind {
        NodeKind::Subprogram(function) => function.name(),
        NodeKind::Namespace(namespace) => Some(namespace.name().unwrap_or(b"(anonymous namespace)")),
        NodeKind::CompositeType(ty) => ty.name(),
        _ => None,
    });
    let mut names: Vec<String> = names.map(text).collect();
    names.reverse();
    if names.is_empty() { UNNAMED.into() } else { without_arguments(&names.join("::")) }
}

/// An instruction counts for the innermost function that it was inlined from.
fn by_inlined_function(module: &Module, sums: &mut Sums) {
    let mut names: HashMap<NodeId, String> = HashMap::new();
    for body in module.bodies() {
        let mut calls: HashMap<NodeId, (NodeId, u64)> = HashMap::new();
        for location in body.instructions().filter_map(|inst| inst.location()) {
            location
                .inlined_at()
                .into_iter()
                .for_each(|call| calls.entry(call).or_insert((location.scope(), 0)).1 += 1);
        }
        for (scope, amount) in calls.into_values() {
            sums.add(names.entry(scope).or_insert_with(|| function_of(module, scope)), amount, 1);
        }
    }
}

fn entries<'m>(body: Body<'m>) -> impl Iterator<Item = irpack::ir::Instruction<'m>> {
    body.blocks().flat_map(|block| block.entries())
}

fn by_kind_of_node(module: &Module, sums: &mut Sums) {
    for node in Numbering::new(module).numbered_nodes() {
        let kind = if node.kind_name().is_empty() { "tuple" } else { node.kind_name() };
        sums.add(kind, 1, node.is_distinct().into());
    }
    for body in module.bodies() {
        let locations: HashSet<_> = entries(body).filter_map(|inst| inst.location()).collect();
        sums.add("locations of instructions", locations.len() as u64, 0);
        sums.add("debug records", entries(body).filter(|inst| inst.is_debug_record()).count() as u64, 0);
    }
}

/// A string counts once for each kind and module.
fn by_kind_of_string<'m>(module: &'m Module, sums: &mut Sums) {
    let mut seen: HashSet<(&str, &[u8])> = HashSet::new();
    let mut add = |kind: &'static str, string: &'m [u8]| {
        if !string.is_empty() && seen.insert((kind, string)) {
            sums.add(kind, string.len() as u64, 1);
        }
    };
    let mut constants: Vec<ConstId> = Vec::new();
    for global in module.globals() {
        add("symbol names", global.name());
        constants.extend(global.as_variable().and_then(|variable| variable.initializer()));
    }
    for body in module.bodies() {
        body.arguments().for_each(|argument| add("names of values", body.argument_name(argument)));
        body.blocks().for_each(|block| add("names of values", block.name()));
        for inst in body.instructions() {
            add("names of values", inst.name());
            constants.extend(
                inst.operands().filter_map(|value| if let Value::Constant(it) = value { Some(it) } else { None }),
            );
        }
    }
    let mut visited = HashSet::new();
    while let Some(constant) = constants.pop() {
        match visited.insert(constant).then(|| module.constant(constant).kind()) {
            Some(ConstantKind::Data(data)) => add("constant data", data.bytes()),
            Some(ConstantKind::InlineAsm(assembly)) => add("assembly", assembly.assembly()),
            Some(ConstantKind::Aggregate(aggregate)) => constants.extend(aggregate.elements()),
            _ => {}
        }
    }
    add("assembly", module.assembly());
    for ty in module.named_types() {
        if let TypeKind::NamedStruct(named) = module.ty(ty).kind() {
            add("names of structs", named.name());
        }
    }
    for node in Numbering::new(module).numbered_nodes() {
        let (kind, special) = match node.kind() {
            NodeKind::Tuple(_) => ("strings in tuples", None),
            NodeKind::File(_) => ("debug info: files", None),
            NodeKind::Macro(_) => ("debug info: macros", None),
            NodeKind::Subprogram(it) => {
                ("debug info: names of functions", it.linkage_name().zip(Some("debug info: linkage names")))
            }
            NodeKind::GlobalVariable(it) => {
                ("debug info: names of variables", it.linkage_name().zip(Some("debug info: linkage names")))
            }
            NodeKind::LocalVariable(_) => ("debug info: names of variables", None),
            NodeKind::CompositeType(it) => {
                ("debug info: names of types", it.identifier().zip(Some("debug info: identifiers of types")))
            }
            NodeKind::DerivedType(_) | NodeKind::BasicType(_) => ("debug info: names of types", None),
            _ => ("debug info: other", None),
        };
        for string in node.references().filter_map(Metadata::as_string).map(|string| module.string(string)) {
            add(special.filter(|special| special.0 == string).map_or(kind, |special| special.1), string);
        }
    }
}
