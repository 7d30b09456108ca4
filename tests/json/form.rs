//! What is written, and the other spellings that are read.

use irpack::generator::Modules;
use irpack::ir::{ConstantKind, Flags, InstructionKind, Linkage};
use irpack::{ErrorKind, Module};
use serde_json::{Value, json};

use crate::{example, example_with};

fn tree(module: &Module) -> Value {
    serde_json::from_str(&module.to_json().unwrap()).unwrap()
}

#[test]
fn the_example_of_the_spec_is_what_is_written() {
    let module = Module::from_json(example()).unwrap();
    assert_eq!(module.to_json().unwrap(), example());
    let function = module.global_named("twice").unwrap();
    assert_eq!(function.linkage(), Linkage::INTERNAL);
    let first = module.body(function.id()).unwrap().instructions().next().unwrap();
    assert!(matches!(first.kind(), InstructionKind::Binary(binary) if binary.flags() == Flags::NSW));
    assert_eq!(first.location().map(|at| (at.line(), at.column())), Some((2, 12)));
}

#[test]
fn wide_integers_and_nan_payloads_are_strings() {
    let module = Module::from_json(example()).unwrap();
    let initializer = module.globals().next().unwrap().as_variable().unwrap().initializer().unwrap();
    assert!(
        matches!(module.constant(initializer).kind(), ConstantKind::Float(nan) if nan.bits() == 0x7ff8_0000_0000_0001)
    );
    for (value, written) in [
        (9_007_199_254_740_991_i64, json!(9_007_199_254_740_991_i64)),
        (9_007_199_254_740_992, json!("9007199254740992")),
        (-9_007_199_254_740_991, json!(-9_007_199_254_740_991_i64)),
        (i64::MIN, json!("-9223372036854775808")),
    ] {
        let module = Module::from_json(example_with(r#""value":2"#, &format!(r#""value":{value}"#))).unwrap();
        assert_eq!(tree(&module)["constants"][0]["value"], written);
    }
}

#[test]
fn bytes_and_values_without_a_name_are_kept() {
    let module = Module::from_json(example_with(r#""twice","value"#, r#"{"hex":"FF00"},"value"#)).unwrap();
    assert_eq!(module.functions().next().unwrap().name(), b"\xff\0");
    assert_eq!(tree(&module)["functions"][0]["name"], json!({"hex": "ff00"}));
    let module = Module::from_json(example_with(r#""ccc""#, "999")).unwrap();
    assert_eq!(tree(&module)["functions"][0]["calling_convention"], 999);
    let module = Module::from_json(example_with(r#"["nsw"]"#, "[2147483650]")).unwrap();
    assert_eq!(tree(&module)["functions"][0]["blocks"][0]["instructions"][0]["flags"], json!(["nsw", 1u32 << 31]));
}

#[test]
fn a_whole_number_may_have_a_point_or_an_exponent() {
    let json = example_with(r#""line":2,"column":12"#, r#""line":2.0,"column":1.2e1"#);
    assert_eq!(Module::from_json(json).unwrap(), Module::from_json(example()).unwrap());
}

#[test]
fn a_byte_order_mark_and_crlf_are_accepted() {
    let windows = format!("\u{feff}{}", example().replace('\n', "\r\n"));
    assert_eq!(Module::from_json(windows).unwrap(), Module::from_json(example()).unwrap());
}

#[test]
fn keys_are_read_in_any_order_and_through_any_deserializer() {
    for seed in 0..40 {
        let module = Modules::any().from_seed(seed);
        // A `Value` sorts its keys.
        let sorted = serde_json::to_value(&module).unwrap();
        assert!(sorted.to_string().starts_with(r#"{"aliases""#));
        assert_eq!(Module::from_json(format!("{sorted:#}")).unwrap(), module);
        assert_eq!(serde_json::from_value::<Module>(sorted).unwrap(), module);
    }
}

#[test]
fn a_module_can_be_part_of_a_callers_type() {
    let pair = (7, vec![Module::from_json(example()).unwrap()]);
    assert_eq!(serde_json::from_str::<(u8, Vec<Module>)>(&serde_json::to_string(&pair).unwrap()).unwrap(), pair);
}

#[test]
fn a_binary_format_holds_the_irp_bytes_and_checks_them() {
    let module = Module::from_json(example()).unwrap();
    let mut bytes = postcard::to_allocvec(&module).unwrap();
    assert_eq!(postcard::from_bytes::<&[u8]>(&bytes).unwrap(), module.to_bytes().unwrap());
    assert_eq!(postcard::from_bytes::<Module>(&bytes).unwrap(), module);
    *bytes.last_mut().unwrap() ^= 1;
    assert!(postcard::from_bytes::<Module>(&bytes).is_err());
}

#[test]
fn ids_and_empty_parts_may_be_left_out() {
    let module = Module::from_json(
        r#"{"format": "irpack", "version": 1, "release": 19, "comdats": null,
            "types": [{"kind": "Pointer"}, {"kind": "Integer", "bits": 7}],
            "variables": [{"name": "v", "type": 0, "value_type": 1}]}"#,
    )
    .unwrap();
    let variable = module.global_named("v").unwrap();
    assert_eq!((variable.ty(), module.ty(variable.value_type()).integer_bits()), (irpack::ir::TypeId::PTR, Some(7)));
}

#[test]
fn a_failing_writer_is_an_io_error() {
    let error = Module::from_json(example()).unwrap().write_json(&mut [0; 100][..]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
}
