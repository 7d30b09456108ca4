//! `expanded_size` bounds the text, whatever it is that the text repeats, and a diff stays in proportion to its input.

use std::io;

use irpack::{ErrorKind, Limits, Module};

use crate::documents::*;

const USES: usize = 200;
const LENGTH: usize = 4000;

/// The type `i8`, at id 4, is followed by `types`.
fn with_types(types: &str, rest: &str) -> Module {
    module(&format!(r#"{{"kind":"Integer","bits":8}}{types}"#), rest)
}

fn variables(fields: &str) -> String {
    format!(r#""variables":[{}]"#, list(USES, |at| format!(r#"{{"name":"v{at}","type":0,{fields}}}"#)))
}

/// A function `void (ptr)`, whose type is the next after `i8`, with one instruction many times between two others.
fn function(argument: &str, block: &str, first: &str, repeated: &str) -> String {
    let instructions = format!(r#"{first},{},{{"kind":"Return","type":3}}"#, list(USES, |_| repeated.into()));
    let body = format!(r#""arguments":["{argument}"],"blocks":[{{"name":"{block}","instructions":[{instructions}]}}]"#);
    format!(r#""functions":[{{"name":"f","type":0,"value_type":5,{body}}}]"#)
}

fn tuple_of(operand: &str, more: &str) -> String {
    let operands = list(USES, |_| operand.into());
    format!(
        r#""named_metadata":[{{"name":"n","nodes":[0]}}],"nodes":[{{"kind":"Tuple","operands":[{operands}]}}{more}]"#
    )
}

/// Modules that each store one long thing, and print it many times.
fn repeating() -> Vec<(&'static str, Module)> {
    let long = "x".repeat(LENGTH);
    let signature = r#",{"kind":"Function","result":3,"parameters":[0]}"#;
    let freeze = |operand: &str, fields: &str| format!(r#"{{"kind":"Freeze","type":0,"operand":{operand}{fields}}}"#);
    let (argument, result) = (r#"{"argument":0}"#, r#"{"instruction":0}"#);
    let plain = freeze(argument, "");
    let call = |fields: &str| {
        format!(r#"{{"kind":"Call","type":3,"callee":{argument},"function_type":5,"arguments":[{argument}],{fields}}}"#)
    };
    let code =
        |first: &str, repeated: &str, rest: &str| with_types(signature, &(function("", "", first, repeated) + rest));
    let chain = list(LENGTH / 4, |level| array_of(level + 4));
    let deepest = LENGTH / 4 + 4;
    let wide = format!(r#"{signature},{{"kind":"Struct","fields":[{}]}}"#, list(LENGTH / 4, |_| "4".into()));
    let numbers = list(LENGTH / 2, |_| r#"{"integer":7}"#.into());
    let attributes = format!(
        r#","attributes":[{{"kind":"Text","key":"{long}"}}],"attribute_sets":[{{"attributes":[0]}}],
        "attribute_lists":[{{"parameters":[0]}}]"#
    );
    let cases = list(USES, |_| r#"{"value":{"constant":0},"block":1}"#.into());
    let switch = format!(
        r#""constants":[{{"kind":"Integer","type":4}}],"functions":[{{"name":"f","type":0,"value_type":2,"blocks":[
        {{"name":"{long}","instructions":[{{"kind":"Switch","type":3,"value":{{"constant":0}},"default":1,"cases":[{cases}]}}]}},
        {{"instructions":[{{"kind":"Return","type":3}}]}}]}}]"#
    );
    let address = r#","constants":[{"kind":"BlockAddress","type":0,"function":{"function":0},"block":0}],"#;
    let expression = format!(r#",{{"kind":"Expression","elements":[{}]}}"#, list(LENGTH / 2, |_| "6".into()));
    let named_variable = format!(r#","variables":[{{"name":"{long}","type":0,"value_type":4}}]"#);
    let attachment = format!(r#","attachments":[{{"kind":"{long}","node":0}}]"#);
    let comdat = format!(r#","comdats":[{{"name":"{long}"}}]"#);
    vec![
        (
            "a struct's name",
            with_types(&format!(r#",{{"kind":"NamedStruct","name":"{long}"}}"#), &variables(r#""value_type":5"#)),
        ),
        ("a chain of types", with_types(&format!(",{chain}"), &variables(&format!(r#""value_type":{deepest}"#)))),
        (
            "a target type's numbers",
            with_types(
                &format!(r#",{{"kind":"Target","name":"t","parameters":[{numbers}]}}"#),
                &variables(r#""value_type":5"#),
            ),
        ),
        ("a section", with_types("", &variables(&format!(r#""value_type":4,"section":"{long}""#)))),
        ("a comdat's name", with_types("", &(variables(r#""value_type":4,"comdat":0"#) + &comdat))),
        ("a global's name", code(&plain, &freeze(r#"{"variable":0}"#, ""), &named_variable)),
        ("an argument's name", with_types(signature, &function(&long, "", &plain, &plain))),
        ("a result's name", code(&freeze(argument, &format!(r#","name":"{long}""#)), &freeze(result, ""), "")),
        ("an operand's type", with_types(&wide, &function("", "", &plain.replace(":0,", ":6,"), &freeze(result, "")))),
        ("a predecessor's name", with_types("", &switch)),
        (
            "a block address",
            with_types(
                signature,
                &(function("", &long, &plain, &plain) + address + &tuple_of(r#"{"constant":0}"#, "")),
            ),
        ),
        ("an attribute", code(&plain, &call(r#""attributes":0"#), &attributes)),
        ("a bundle's tag", code(&plain, &call(&format!(r#""bundles":[{{"tag":"{long}"}}]"#)), "")),
        ("an attachment's kind", code(&plain, &freeze(argument, &attachment), r#","nodes":[{"kind":"Tuple"}]"#)),
        ("a string in metadata", with_types("", &tuple_of(&format!(r#"{{"string":"{long}"}}"#), ""))),
        ("an expression", with_types("", &tuple_of(r#"{"node":1}"#, &expression))),
    ]
}

#[test]
fn a_limit_too_low_for_the_text_refuses_the_module_and_a_high_one_does_not() {
    for (what, module) in repeating() {
        let (printed, form) = (module.to_string().len() as u64, irp_form(&module));
        assert!(printed > (USES * LENGTH) as u64 && printed > 20 * form.bytes.len() as u64, "{what}: {printed}");
        let load = |limit: u64| form.load(Limits::default().with_expanded_size(limit));
        assert_eq!(load(printed / 32).expect_err(what).kind(), ErrorKind::LimitExceeded, "{what}");
        assert!(load(printed).expect(what) == module);
    }
}

/// A variable of 2^30 leaves, which is within the default limits.
fn vast(leaf: &str) -> Module {
    let doublings = list(30, |level| format!(r#"{{"kind":"Struct","fields":[{0},{0}]}}"#, level + 4));
    let variables = r#""variables":[{"name":"a","type":0,"value_type":34},{"name":"b","type":0,"value_type":4}]"#;
    module(&format!("{leaf},{doublings}"), variables)
}

#[test]
fn printing_holds_little_at_a_time_and_stops_with_its_writer() {
    struct Fills(usize);
    impl io::Write for Fills {
        fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
            assert!(piece.len() < 100_000, "a piece of {} bytes", piece.len());
            self.0 = self.0.checked_sub(piece.len()).ok_or(io::ErrorKind::StorageFull)?;
            Ok(piece.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let long = "x".repeat(LENGTH);
    let attachments = list(USES, |_| format!(r#"{{"kind":"{long}","node":0}}"#));
    let on_one_line = format!(
        r#""variables":[{{"type":0,"value_type":1,"attachments":[{attachments}]}}],"nodes":[{{"kind":"Tuple"}}]"#
    );
    let others = [vast(r#"{"kind":"Float"}"#), module("", &on_one_line)];
    for module in repeating().into_iter().map(|case| case.1).chain(others) {
        assert_eq!(module.write_text(Fills(300_000)).unwrap_err().kind(), io::ErrorKind::StorageFull);
    }
}

fn length_of_diff(before: &Module, after: &Module) -> usize {
    irpack::diff(before, after).iter().map(|found| found.name().len() + found.before().len()).sum()
}

#[test]
fn a_diff_cuts_a_vast_text_and_shows_the_next_whole() {
    let found = irpack::diff(&vast(r#"{"kind":"Float"}"#), &vast(r#"{"kind":"Double"}"#));
    assert!(found[0].before().len() < 4 << 20 && found[0].before().ends_with("\n; The rest is too long to show.\n"));
    assert_eq!(
        [found[1].before(), found[1].after()],
        ["@b = external global float\n", "@b = external global double\n"]
    );
}

#[test]
fn a_diff_stays_in_proportion_when_many_globals_share_a_long_cause() {
    let sharing = |letter: &str| {
        let variable =
            |at| format!(r#"{{"name":"v{at}","type":0,"value_type":1,"attachments":[{{"kind":"k","node":0}}]}}"#);
        let node = format!(r#"{{"kind":"Tuple","operands":[{{"string":"{}"}}]}}"#, letter.repeat(100_000));
        module("", &format!(r#""variables":[{}],"nodes":[{node}]"#, list(1000, variable)))
    };
    let (before, after) = (sharing("a"), sharing("b"));
    assert_eq!(irpack::diff(&before, &after).len(), 1000);
    // Shown for each of them, it would take 100 MB.
    assert!(length_of_diff(&before, &after) < 20 << 20);
}
