//! The JSON form, through the public API.

#![cfg(feature = "json")]

mod attributes;
mod faults;
mod form;

/// The module of spec/json.md.
fn example() -> &'static str {
    let spec = include_str!("../../spec/json.md");
    spec.split("```json\n").nth(1).and_then(|rest| rest.split("```").next()).expect("the spec has an example")
}

/// The example with one piece of its text replaced.
fn example_with(old: &str, new: &str) -> String {
    assert_eq!(example().matches(old).count(), 1, "{old}");
    example().replace(old, new)
}
