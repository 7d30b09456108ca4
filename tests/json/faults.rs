//! Bad input gets an error that names its line or its path.

use irpack::{ErrorKind, Module};

use crate::{example, example_with};

#[track_caller]
fn assert_refused(json: impl AsRef<[u8]>, kind: ErrorKind, message: &str) {
    let error = Module::from_json(json).unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(message), "{error:?}");
}

#[test]
fn a_wrong_value_is_named_by_its_path() {
    let first = "at .functions[0].blocks[0].instructions[0]";
    for (old, new, message) in [
        (r#""op":"mul""#, r#""op":"times""#, format!("{first}.op: expected a number or a name of BinaryOp")),
        (r#""op":"mul""#, r#""op":"mul","opp":1"#, format!("{first}.opp: unknown key; expected id, kind, name")),
        (r#""op":"mul""#, r#""op":"mul","op":"add""#, format!("{first}.op: this key is given twice")),
        (r#""left":{"argument":0},"#, "", format!("{first}: the key \"left\" is missing")),
        (r#"{"argument":0}"#, r#"{"argument":1}"#, format!("{first}.left.argument: there is no argument 1")),
        (r#"{"argument":0}"#, "0", format!("{first}.left: expected an object with one of the keys constant")),
        (
            r#""column":12"#,
            r#""column":65536"#,
            format!("{first}.location.column: expected an integer from 0 to 65535"),
        ),
        (r#""Binary""#, r#""Add""#, format!("{first}.kind: expected a kind of instruction, found \"Add\"")),
        (r#""Binary""#, r#""Placeholder""#, format!("{first}: a block cannot hold a placeholder")),
        (r#""value":2"#, r#""value":2.5"#, "at .constants[0].value: expected an integer".into()),
        (r#""value":2"#, r#""value":"9223372036854775808""#, "at .constants[0].value: expected an integer".into()),
        (r#""value":2"#, r#""value":1e17"#, "found a number with a fraction, or too large to be exact".into()),
        (r#""align":8"#, r#""align":6"#, "at .variables[0].align: expected a power of two, found 6".into()),
        (r#""nan""#, r#"{"hex":"f"}"#, "at .variables[0].name.hex: expected pairs of hexadecimal digits".into()),
        (
            r#""id":1,"kind":"Float""#,
            r#""id":2,"kind":"Float""#,
            "at .constants[1].id: expected its position, 1".into(),
        ),
        (r#""aliases""#, r#""\u001baliases""#, "at .\\u{1b}aliases: unknown key".into()),
    ] {
        assert_refused(example_with(old, new), ErrorKind::Malformed, &message);
    }
}

#[test]
fn what_loading_checks_is_checked() {
    for (old, new, message) in [
        (r#""result":0"#, r#""result":4"#, "at .types[4]: a type contains itself"),
        (r#""value_type":4"#, r#""value_type":0"#, "the type of @twice is not a function type"),
        (r#""arguments":["x"]"#, r#""arguments":["x","y"]"#, "@twice has more or fewer arguments than its type"),
        (
            r#""kind":"Integer","type":0,"value":2"#,
            r#""kind":"BlockAddress","type":2,"function":{"function":0},"block":1"#,
            "at .constants[0]: a block address names a block that does not exist",
        ),
    ] {
        assert_refused(example_with(old, new), ErrorKind::Malformed, message);
        let error = serde_json::from_str::<Module>(&example_with(old, new)).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn no_annotation_is_dropped_for_another() {
    let entry = r#"{"type":0,"value":{"constant":0}}"#;
    for (maps, message) in [
        (format!(r#"{{"name":"m","entries":[{entry},{entry}]}}"#), "[0]: a type has two entries"),
        (r#"{"name":"m"},{"name":"m"}"#.into(), "[1]: an earlier map has the same name"),
    ] {
        let json = example_with(r#""annotation_maps":[]"#, &format!(r#""annotation_maps":[{maps}]"#));
        assert_refused(json, ErrorKind::Malformed, message);
    }
}

#[test]
fn bad_syntax_is_named_by_its_line() {
    assert_refused(example_with(r#""release":22,"#, r#""release":22"#), ErrorKind::Malformed, "line 5 column 3");
    assert_refused(format!("{}{{}}", example()), ErrorKind::Malformed, "trailing characters at line");
    assert_refused(b"{\"format\":\n\"\xff\"}", ErrorKind::Malformed, "line 2");
    assert_refused("[".repeat(100_000), ErrorKind::Malformed, "nested deeper than in any module at line 1");
    for len in 1..example().trim_end().len() {
        assert_refused(&example()[..len], ErrorKind::Truncated, "at line");
    }
}

#[test]
fn foreign_and_newer_documents_are_told_apart() {
    assert_refused(" \n", ErrorKind::UnknownFormat, "empty");
    assert_refused("[1]", ErrorKind::UnknownFormat, "not an irpack module");
    assert_refused(r#"{"name": "a package", "version": 1}"#, ErrorKind::UnknownFormat, "not an irpack module");
    assert_refused(b"\xff\xfe{\0}\0", ErrorKind::UnknownFormat, "save the JSON as UTF-8");
    assert_refused(example_with(r#""version":1"#, r#""new":1,"version":2"#), ErrorKind::Unsupported, "upgrade irpack");
    assert_refused(example_with(r#""release":22"#, r#""release":99"#), ErrorKind::Unsupported, "LLVM 99");
}
