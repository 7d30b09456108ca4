//! What came between LLVM 8 and 14 is read, verified and written from its first release on, and never before.

use irpack::text::ParseOptions;
use irpack::{ErrorKind, Module, Release, Result};

use crate::early_samples::constructs;
use crate::round_trip;

fn parse(release: u32, text: &str) -> Result<Module> {
    let options = ParseOptions::default().with_release(Release::new(release)?);
    Ok(Module::from_text_with(text.as_bytes(), &options)?.into_module())
}

/// The same module, said to be of the release before.
fn one_older(module: &Module) -> Module {
    let [own, older] = [0, 1].map(|less| format!("\"release\":{}", module.release().number() - less));
    let older = Module::from_json(module.to_json().unwrap().replacen(&own, &older, 1)).unwrap();
    assert_ne!(older.release(), module.release());
    older
}

#[test]
fn a_construct_is_refused_by_name_before_its_first_release() {
    for (first, phrase, text) in constructs() {
        let module = parse(first, &text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        module.verify().unwrap_or_else(|error| panic!("{error}\n{text}"));
        round_trip(&module);
        assert!(parse(first - 1, &text).is_err(), "parsed: {text}");

        let (older, needs) = (one_older(&module), format!("needs LLVM {first}"));
        let Err(refusal) = older.to_bitcode() else { panic!("exported: {text}") };
        let message = refusal.to_string();
        let is_named = message.contains(phrase) && message.contains(&needs);
        assert!(refusal.kind() == ErrorKind::Unexportable && is_named, "{message}\n{text}");
        assert!(older.faults().iter().any(|fault| fault.message().contains(&needs)), "verified: {text}");
    }
}

#[test]
fn the_verifier_knows_what_the_reader_lets_through() {
    let code = |body: &str| format!("define void @f(float %x, i32* %p, float* %q) {{\n{body}\nret void\n}}");
    let rows = [
        (9, code("atomicrmw xchg float* %q, float %x seq_cst")),
        (10, "declare void @f(i32* nofree)".into()),
        (12, "declare void @f({ <vscale x 1 x i8> })".into()),
        (12, "!n = !{!0}\n!0 = !DIExpression(DW_OP_consts, 1)".into()),
        (13, "declare void @f(i32* alignstack(8))".into()),
        (13, "!n = !{!0}\n!0 = !DIDerivedType(tag: DW_TAG_set_type, baseType: null)".into()),
    ];
    for (first, text) in rows {
        let module = parse(first, &text).unwrap();
        assert!(module.faults().is_empty() && !one_older(&module).faults().is_empty(), "{text}");
    }
}

#[test]
fn an_erased_value_leaves_undef_where_there_is_no_poison() {
    let text = "declare void @llvm.use(metadata)\n\
        define void @f(i32 %x) {\n%y = add i32 %x, 1\ncall void @llvm.use(metadata i32 %y)\nret void\n}";
    for (release, left) in [(11, "metadata i32 undef"), (12, "metadata i32 poison")] {
        let mut module = parse(release, text).unwrap();
        let function = module.global_named("f").unwrap().id();
        let first = module.body(function).unwrap().instructions().next().unwrap().id();
        module.builder(function).unwrap().erase(first).unwrap();
        assert!(round_trip(&module).to_string().contains(left));
    }
}
