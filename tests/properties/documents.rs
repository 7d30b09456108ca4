//! Modules of extreme shapes, and the forms that they can be loaded from.

use irpack::{ImportOptions, Limits, Module, Result};

/// A form of a module, with the way to load it.
pub struct Form {
    pub name: &'static str,
    pub bytes: Vec<u8>,
    load: fn(&[u8], &Limits) -> Result<Module>,
}

impl Form {
    pub fn load(&self, limits: Limits) -> Result<Module> {
        (self.load)(&self.bytes, &limits)
    }
}

pub fn irp_form(module: &Module) -> Form {
    Form { name: ".irp", bytes: module.to_bytes().unwrap(), load: Module::from_bytes_with }
}

pub fn forms(module: &Module) -> [Form; 3] {
    [
        irp_form(module),
        Form {
            name: "JSON",
            bytes: module.to_json().unwrap().into(),
            load: |bytes, limits| Module::from_json_with(bytes, limits),
        },
        Form {
            name: "bitcode",
            bytes: module.to_bitcode().unwrap(),
            load: |bytes, limits| {
                Ok(irpack::import(bytes, &ImportOptions::default().with_limits(*limits))?.remove(0).into_module())
            },
        },
    ]
}

pub fn unlimited() -> Limits {
    Limits::default().with_expanded_size(u64::MAX).with_nesting(u64::MAX)
}

/// The entries of a list, each made from its position.
pub fn list(len: usize, entry: impl Fn(usize) -> String) -> String {
    (0..len).map(entry).collect::<Vec<_>>().join(",")
}

/// A module whose first types are `ptr`, `i64` and `void ()` with its `void`, and then `types`.
pub fn module(types: &str, rest: &str) -> Module {
    let first = r#"{"kind":"Pointer"},{"kind":"Integer","bits":64},{"kind":"Function","result":3},{"kind":"Void"}"#;
    let comma = if types.is_empty() { "" } else { "," };
    let json = format!(r#"{{"format":"irpack","version":1,"release":22,"types":[{first}{comma}{types}],{rest}}}"#);
    Module::from_json_with(json, &unlimited()).unwrap()
}

/// A variable whose type is `depth` types, one in another. `wrap` makes a type around the one with an id.
pub fn nested_type(depth: usize, wrap: fn(usize) -> String) -> Module {
    let types = list(depth - 1, |level| wrap(if level == 0 { 1 } else { level + 3 }));
    module(&types, &format!(r#""variables":[{{"name":"v","type":0,"value_type":{}}}]"#, depth + 2))
}

pub fn array_of(element: usize) -> String {
    format!(r#"{{"kind":"Array","element":{element},"length":1}}"#)
}

/// A variable whose value is `depth` sums, one in another, of the address of the variable.
pub fn nested_constant(depth: usize) -> Module {
    let leaves =
        r#"{"kind":"Integer","type":1,"value":1},{"kind":"Cast","type":1,"op":"ptrtoint","operand":{"variable":0}}"#;
    let sum = |level: usize| {
        format!(r#"{{"kind":"Binary","type":1,"left":{{"constant":{}}},"right":{{"constant":0}}}}"#, level + 1)
    };
    let variable = format!(r#"{{"name":"v","type":0,"value_type":1,"initializer":{{"constant":{}}}}}"#, depth + 1);
    module("", &format!(r#""variables":[{variable}],"constants":[{leaves},{}]"#, list(depth, sum)))
}

/// Tuples that each name the next. The last names the first if they are a cycle.
pub fn chained_nodes(len: usize, is_distinct: bool, is_cycle: bool) -> Module {
    let node = |position: usize| {
        let next =
            if position + 1 < len || is_cycle { format!(r#"{{"node":{}}}"#, (position + 1) % len) } else { "".into() };
        format!(r#"{{"kind":"Tuple","distinct":{is_distinct},"operands":[{next}]}}"#)
    };
    module("", &format!(r#""named_metadata":[{{"name":"chain","nodes":[0]}}],"nodes":[{}]"#, list(len, node)))
}

/// A function whose blocks each branch to the next.
pub fn chained_blocks(len: usize) -> Module {
    let block = |position: usize| {
        let end =
            if position + 1 < len { format!(r#""Branch","target":{}"#, position + 1) } else { r#""Return""#.into() };
        format!(r#"{{"instructions":[{{"type":3,"kind":{end}}}]}}"#)
    };
    module("", &format!(r#""functions":[{{"name":"f","type":0,"value_type":2,"blocks":[{}]}}]"#, list(len, block)))
}
