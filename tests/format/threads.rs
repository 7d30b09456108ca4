//! Threads change nothing but the time, whatever the operation.

use irpack::text::ParseOptions;
use irpack::{Module, Release};

use crate::program::program;

fn assert_same_on_any_threads<T: PartialEq + Send>(work: impl Fn() -> T + Sync) -> T {
    let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(&work);
    let alone = on(1);
    assert!(on(2) == alone && on(5) == alone);
    alone
}

fn parse(text: &str) -> Result<Module, String> {
    let options = ParseOptions::default().with_release(Some(Release::LLVM_22));
    let parsed = Module::from_text_with(text.as_bytes(), &options);
    parsed.map(|parsed| parsed.into_module()).map_err(|error| error.to_string())
}

fn with_ids(module: Module) -> (Module, Vec<String>) {
    let ids = module.bodies().flat_map(|body| body.instructions());
    let ids = ids.map(|inst| format!("{:?} {:?}", Vec::from_iter(inst.operands()), inst.location())).collect();
    (module, ids)
}

#[test]
fn parsing_printing_export_import_and_verify_give_the_same() {
    let text = program(0..700);
    let module = assert_same_on_any_threads(|| parse(&text)).unwrap();
    let printed = assert_same_on_any_threads(|| module.to_string());
    assert!(parse(&printed).unwrap() == module);
    let bitcode = assert_same_on_any_threads(|| module.to_bitcode().unwrap());
    assert!(bitcode.len() > 300_000, "the module is too small for threads to be used");
    assert!(assert_same_on_any_threads(|| with_ids(Module::from_bitcode(&bitcode).unwrap())).0 == module);
    assert_eq!(assert_same_on_any_threads(|| module.faults().len()), 0);
}

#[test]
fn a_fault_that_spans_the_shares_of_two_threads_is_found() {
    let text = program(0..500).replace("declare void @shared()", "define void @shared() !dbg !10 { ret void }");
    let module = parse(&text).unwrap();
    assert!(assert_same_on_any_threads(|| module.verify().unwrap_err().to_string()).contains("@shared"));
}

#[test]
fn a_mistake_in_a_later_share_is_named_alike() {
    let text = program(0..400);
    for (old, new, cause) in [
        ("define i32 @f390(", "define i32 @f3(", "defined twice"),
        ("\n!3904 = ", "\n!14 = ", "defined twice"),
        ("call i32 @f391(", "call i32 @absent(", "never defined"),
    ] {
        let error = assert_same_on_any_threads(|| parse(&text.replace(old, new))).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_string_that_looks_like_functions_stays_a_string() {
    let quoted = "define void @inside() { ret void }\n".repeat(20_000);
    let text = format!("define void @f() {{ ret void }}\n!a = !{{!1}}\n!1 = !{{!\"\n{quoted}\"}}");
    assert_eq!(assert_same_on_any_threads(|| parse(&text)).unwrap().globals().count(), 1);
}

#[test]
fn damage_to_a_later_body_is_named_alike() {
    let mut bitcode = parse(&program(0..700)).unwrap().to_bitcode().unwrap();
    let at = bitcode.len() / 8 * 7;
    bitcode[at..at + 64].fill(0);
    assert!(assert_same_on_any_threads(|| Module::from_bitcode(&bitcode).unwrap_err().to_string()).contains("@f"));
}
