//! Computing a summary: on request, and after an edit.

use irpack::ir::TypeId;
use irpack::summary::{EntryFlags, Hotness, SummaryKind};
use irpack::{Module, Release};

use crate::*;

fn hotness_of_calls(module: &Module, function: &str) -> Vec<(String, Hotness)> {
    let summary = module.summary().unwrap();
    let calls = entry(module, &summary, function).unwrap().calls().iter();
    calls.map(|call| (name_of(module, call.callee()), call.hotness())).collect()
}

#[test]
fn it_is_the_one_that_llvm_computes() {
    for Fixture { name, bitcode, lines } in Fixture::all() {
        let options = irpack::ImportOptions::default().with_summary(false);
        let mut module = irpack::import(&bitcode, &options).unwrap().remove(0).into_module();
        assert!(module.summary().is_none());
        module.set_summary(Some(SummaryKind::Thin));
        // Stack safety is not computed, so a linker takes every access to be unsafe.
        let without_accesses = |line: String| match line.split_once(", params: ") {
            Some((start, rest)) => format!("{start}))){}", &rest[rest.find(" ; guid").unwrap()..]),
            None => line,
        };
        let expected: Vec<String> = lines.into_iter().map(without_accesses).collect();
        assert_lines(&module, &expected, &name);
        assert_lines(&through_bitcode(&module), &expected, &name);
    }
}

#[test]
fn an_edit_gives_a_new_summary_and_hash_in_every_form() {
    let mut module = Fixture::named("everything-22").module();
    let old = exported_hash(&module).unwrap();
    let [function, callee] = ["resolver", "unwinds"].map(|name| module.global_named(name).unwrap().id());
    let end = module.body(function).unwrap().instructions().last().unwrap().id();
    let mut builder = module.builder(function).unwrap();
    builder.position_before(end).unwrap();
    builder.call(callee, &[]).unwrap();
    assert_eq!(module.summary().unwrap().hash(), None);
    for copy in [module.clone(), through_irp(&module), through_json(&module), through_bitcode(&module)] {
        assert_eq!(hotness_of_calls(&copy, "resolver"), [("unwinds".into(), Hotness::UNKNOWN)]);
        assert_ne!(exported_hash(&copy).unwrap(), old);
    }
    let first = exported_hash(&module);
    module.set_source_filename("other.c");
    assert_ne!(exported_hash(&module), first);
}

#[test]
fn the_calls_that_remain_keep_their_hotness() {
    let mut module = Fixture::named("profile-22").module();
    // Without the profile, only the old summary knows it.
    assert!(module.remove_named_metadata("llvm.module.flags"));
    let function = module.global_named("loops").unwrap().id();
    let first_call = module.body(function).unwrap().instructions().next().unwrap().id();
    module.builder(function).unwrap().erase(first_call).unwrap();
    let expected = [("often".into(), Hotness::HOT), ("rarely".into(), Hotness::COLD)];
    for mut copy in [module.clone(), through_irp(&module), through_json(&module), through_bitcode(&module)] {
        assert_eq!(hotness_of_calls(&copy, "loops"), expected);
        copy.set_summary(Some(SummaryKind::Full));
        assert_eq!(hotness_of_calls(&copy, "loops"), expected);
    }
}

#[test]
fn an_erased_global_leaves_the_summary() {
    let mut module = Fixture::named("profile-22").module();
    module.erase_global(module.global_named("loops").unwrap().id()).unwrap();
    for copy in [through_irp(&module), through_json(&module), through_bitcode(&module)] {
        let summary = copy.summary().unwrap();
        assert!(summary.entries().len() == 1 && entry(&copy, &summary, "tagged").is_some());
    }
}

#[test]
fn a_built_module_takes_either_kind_or_none() {
    let mut module = Module::new(Release::LLVM_22);
    let (zero, variable) = (module.const_i32(0), module.add_variable("", TypeId::I32).unwrap());
    module.set_initializer(variable, zero).unwrap();
    assert!(through_bitcode(&module).summary().is_none());

    module.set_summary(Some(SummaryKind::Thin));
    let thin = through_bitcode(&module);
    let summary = thin.summary().unwrap();
    assert!(summary.kind() == SummaryKind::Thin && summary.hash().is_some());
    assert!(thin.global(summary.entries()[0].global()).name().starts_with(b"anon."));
    assert_eq!(thin.source_filename(), b"<unknown>");

    module.set_source_filename("built.c");
    module.set_summary(Some(SummaryKind::Full));
    let full = through_bitcode(&module);
    let summary = full.summary().unwrap();
    assert!(full == module && summary.kind() == SummaryKind::Full && summary.hash().is_none());
    assert!(summary.entries()[0].flags().contains(EntryFlags::NOT_IMPORTABLE));

    module.set_summary(None);
    assert!(through_bitcode(&module).summary().is_none() && !module.to_string().contains('^'));
}

#[test]
fn a_split_unit_stays_one() {
    let text = "@a = global i8 0\n!llvm.module.flags = !{!0}\n!0 = !{i32 1, !\"EnableSplitLTOUnit\", i32 1}";
    let mut module = Module::from_text(text.as_bytes()).unwrap();
    module.set_summary(Some(SummaryKind::Thin));
    let mut module = through_bitcode(&module);
    assert!(module.remove_named_metadata("llvm.module.flags"));
    assert!(through_bitcode(&module).summary().unwrap().is_split_unit());
}
