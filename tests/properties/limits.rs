//! Both sides of each limit, in each form.

use irpack::{ErrorKind, Limits, Module};

use crate::documents::*;

type Setter = fn(Limits, u64) -> Limits;

#[track_caller]
fn assert_past(form: &Form, limits: Limits, name: &str) {
    let error = form.load(limits).expect_err(form.name);
    assert_eq!(error.kind(), ErrorKind::LimitExceeded, "{}: {error}", form.name);
    let way_to_raise = format!("Limits::with_{name} or --max-{}", name.replace('_', "-"));
    assert!(error.to_string().contains(&format!("`{name}`")) && error.to_string().contains(&way_to_raise), "{error}");
}

/// Checks that each form loads with the limit at `needed`, and not with one less.
#[track_caller]
fn assert_needs(module: &Module, name: &str, set: Setter, needed: u64) {
    for form in forms(module) {
        assert!(form.load(set(Limits::default(), needed)).expect(form.name) == *module);
        assert_past(&form, set(Limits::default(), needed - 1), name);
    }
}

/// The lowest limit under which a form loads, for limits whose use depends on the form.
fn lowest(form: &Form, set: Setter, mut high: u64) -> u64 {
    let mut low = 0;
    while low < high {
        let middle = (low + high) / 2;
        if form.load(set(Limits::default(), middle)).is_ok() { high = middle } else { low = middle + 1 }
    }
    low
}

fn doubling_type(levels: usize) -> Module {
    nested_type(levels + 1, |half| format!(r#"{{"kind":"Struct","fields":[{half},{half}]}}"#))
}

#[test]
fn nesting_of_types() {
    assert_needs(&nested_type(50, array_of), "nesting", Limits::with_nesting, 50);
}

#[test]
fn nesting_of_constants() {
    // Under the sums are a cast and its type.
    assert_needs(&nested_constant(50), "nesting", Limits::with_nesting, 52);
}

#[test]
fn chains_of_nodes_are_not_nesting() {
    for form in forms(&chained_nodes(100, false, false)) {
        form.load(Limits::default().with_nesting(3)).expect(form.name);
    }
}

#[test]
fn count_of_nodes() {
    assert_needs(&chained_nodes(100, true, true), "count", Limits::with_count, 100);
}

#[test]
fn count_of_constants() {
    assert_needs(&nested_constant(98), "count", Limits::with_count, 100);
}

#[test]
fn count_of_instructions() {
    assert_needs(&chained_blocks(100), "count", Limits::with_count, 100);
}

#[test]
fn count_of_globals() {
    let variable = |_| r#"{"type":0,"value_type":1}"#.into();
    assert_needs(&module("", &format!(r#""variables":[{}]"#, list(100, variable))), "count", Limits::with_count, 100);
}

#[test]
fn expanded_size() {
    // The leaves of the largest type, and then those of each use: the variable's address and its value.
    assert_needs(&doubling_type(10), "expanded_size", Limits::with_expanded_size, 1024 + 1 + 1024);
}

#[test]
fn forty_doublings_are_past_the_default() {
    let module = doubling_type(40);
    for form in forms(&module) {
        assert_past(&form, Limits::default(), "expanded_size");
        assert!(form.load(unlimited()).unwrap() == module);
    }
}

#[test]
fn decoded_bytes() {
    const NODES: u64 = 1000;
    for form in forms(&chained_nodes(NODES as usize, true, true)) {
        let needed = lowest(&form, Limits::with_decoded_bytes, 1 << 22);
        assert!((8 * NODES..1000 * NODES).contains(&needed), "{}: {needed}", form.name);
        assert_past(&form, Limits::default().with_decoded_bytes(needed - 1), "decoded_bytes");
    }
}

#[test]
fn decoded_ratio() {
    // Every input may decode to 64 MiB, so only a larger one meets this limit.
    let mut module = Module::new(irpack::Release::LLVM_22);
    module.set_assembly(vec![b'\n'; 65 << 20]);
    let form = irp_form(&module);
    assert_past(&form, Limits::default().with_decoded_ratio(0), "decoded_ratio");
    assert!(form.load(Limits::default()).unwrap() == module);
}
