//! Nothing recurses on the depth of its input: each of these would overflow a 2 MB stack many times over.

use irpack::{Limits, Module};

use crate::documents::*;

/// A frame takes at least 64 bytes in a debug build.
const DEPTH: usize = 40_000;

fn put_to_every_use(make: fn() -> Module) {
    let uses = move || {
        let module = make();
        for form in forms(&module) {
            assert!(form.load(Limits::default()).unwrap() == module, "{}", form.name);
        }
        module.verify().unwrap();
        assert!(module.to_string().len() > 2 * DEPTH);
        let shown = irpack::diff(&module, &Module::new(module.release()));
        assert!(shown.iter().map(|removed| removed.before().len()).sum::<usize>() > 2 * DEPTH);
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(uses).unwrap().join().unwrap();
}

#[test]
fn nested_arrays() {
    put_to_every_use(|| nested_type(DEPTH, array_of));
}

#[test]
fn nested_named_structs() {
    put_to_every_use(|| nested_type(DEPTH, |id| format!(r#"{{"kind":"NamedStruct","name":"s{id}","fields":[{id}]}}"#)));
}

#[test]
fn nested_expressions() {
    put_to_every_use(|| nested_constant(DEPTH));
}

#[test]
fn a_chain_of_uniqued_nodes() {
    put_to_every_use(|| chained_nodes(DEPTH, false, false));
}

#[test]
fn a_cycle_of_uniqued_nodes() {
    put_to_every_use(|| chained_nodes(DEPTH, false, true));
}

#[test]
fn a_cycle_of_distinct_nodes() {
    put_to_every_use(|| chained_nodes(DEPTH, true, true));
}

#[test]
fn a_chain_of_blocks() {
    put_to_every_use(|| chained_blocks(DEPTH));
}

#[test]
fn a_chain_of_aliases() {
    put_to_every_use(|| {
        let alias = |position: usize| {
            let (kind, next) = if position + 1 < DEPTH { ("alias", position + 1) } else { ("variable", 0) };
            format!(r#"{{"name":"a{position}","type":0,"value_type":1,"aliasee":{{"{kind}":{next}}}}}"#)
        };
        let variable = r#""variables":[{"name":"v","type":0,"value_type":1,"initializer":{"constant":0}}]"#;
        module(
            "",
            &format!(r#"{variable},"constants":[{{"kind":"Integer","type":1}}],"aliases":[{}]"#, list(DEPTH, alias)),
        )
    });
}
