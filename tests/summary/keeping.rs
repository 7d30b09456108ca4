//! A module that came with a summary and a hash goes out with them.

use irpack::summary::{EntryFlags, FunctionFlags, SummaryKind};
use irpack::{ExportOptions, FileBlocks, ImportOptions, Module, Reader};

use crate::*;

fn exactly(file: &[u8]) -> Module {
    irpack::import(file, &ImportOptions::default().with_exact(true)).unwrap().remove(0).into_module()
}

#[test]
fn every_form_keeps_the_lines_that_llvm_prints_and_the_hash() {
    for fixture in Fixture::all() {
        let module = fixture.module();
        let hash = module.summary().unwrap().hash().unwrap();
        let chained = through_bitcode(&through_json(&through_irp(&module)));
        for copy in [module.clone(), through_irp(&module), through_json(&module), through_bitcode(&module), chained] {
            assert_lines(&copy, &fixture.lines, &fixture.name);
            assert_eq!(copy.summary().unwrap().hash(), Some(hash), "{}", fixture.name);
            assert!(copy.to_bytes().unwrap() == module.to_bytes().unwrap(), "{}", fixture.name);
        }
    }
}

#[test]
fn the_first_line_has_the_hash() {
    let line = "hash: (575149134, 1134765420, 372669659, 3969255002, 608542108))\n";
    assert!(include_str!("fixtures/profile-22.txt").contains(line));
    assert!(Fixture::named("profile-22").module().to_string().contains(line));
}

#[test]
fn a_reader_gives_the_summary_although_the_functions_are_damaged() {
    let module = Fixture::named("everything-22").module();
    let mut irp = module.to_bytes().unwrap();
    let functions = FileBlocks::of(&irp).blocks().iter().find(|block| block.name() == "functions").unwrap().clone();
    irp[functions.offset() as usize..][..functions.size() as usize].fill(0xff);
    let reader = Reader::new(&irp).unwrap();
    assert!(reader.function("accesses").is_err());

    let summary = reader.summary().unwrap().unwrap();
    let module = through_irp(&module);
    assert_eq!((summary.kind(), summary.is_split_unit()), (SummaryKind::Thin, false));
    let accesses = entry(&module, summary, "accesses").unwrap();
    assert_eq!(accesses.instruction_count(), Some(7));
    assert!(accesses.function_flags().unwrap().contains(FunctionFlags::HAS_UNKNOWN_CALL));
    let calls = accesses.calls().iter().map(|call| (name_of(&module, call.callee()), call.is_tail()));
    assert_eq!(Vec::from_iter(calls), [("other_name".into(), true)]);
    let special = accesses.references().iter().filter(|it| it.is_read_only() || it.is_write_only());
    let special = special.map(|it| (name_of(&module, it.target()), it.is_read_only()));
    assert_eq!(Vec::from_iter(special), [("read".into(), true), ("written".into(), false)]);
    assert!(entry(&module, summary, "pinned").unwrap().flags().contains(EntryFlags::NOT_IMPORTABLE));
    assert_eq!(name_of(&module, entry(&module, summary, "other_name").unwrap().aliasee().unwrap()), "virtual");
    assert!(entry(&module, summary, "outside").is_none());
}

#[test]
fn a_property_that_files_hold_exchanged_does_not_count_as_an_edit() {
    let text = "@a = global i8 0\n!n = !{!0}\n!0 = !DIObjCProperty(setter: \"put:\", getter: \"fetch\")";
    let options = irpack::text::ParseOptions::default().with_release(Some(irpack::Release::LLVM_19));
    let mut module = Module::from_text_with(text.as_bytes(), &options).unwrap().into_module();
    module.set_summary(Some(SummaryKind::Thin));
    let module = through_bitcode(&module);
    let hash = module.summary().unwrap().hash().unwrap();
    for copy in [through_irp(&module), through_json(&module)] {
        assert_eq!(copy.summary().unwrap().hash(), Some(hash));
    }
}

#[test]
fn json_that_was_edited_goes_out_with_a_new_summary_and_hash() {
    let module = Fixture::named("everything-22").module();
    let (json, old) = (module.to_json().unwrap(), exported_hash(&module).unwrap());
    let edited = |from: &str, to: &str| {
        assert!(json.contains(from), "{from}");
        Module::from_json(json.replacen(from, to, 1)).unwrap()
    };
    assert_eq!(exported_hash(&edited("{\n", "{\r\n\t")), Some(old));
    for (from, to) in [
        (r#""name":"outside""#, r#""name":"elsewhere""#),
        (r#""name":"done""#, r#""name":"over""#),
        (r#""arguments":["object"]"#, r#""arguments":["this"]"#),
        (r#""producer":"LLVM22"#, r#""producer":"LLVM22.9"#),
        (r#""kind":"Tuple""#, r#""kind":"Tuple","distinct":true"#),
    ] {
        assert_ne!(exported_hash(&edited(from, to)).unwrap(), old, "{to}");
    }
    let linked = through_bitcode(&edited(r#""linkage":"weak""#, r#""linkage":"weak_odr""#));
    assert_eq!(entry(&linked, &linked.summary().unwrap(), "both").unwrap().linkage(), irpack::ir::Linkage::WEAK_ODR);
}

#[test]
fn exact_bytes_and_summaries_go_together() {
    for fixture in Fixture::all() {
        let module = through_irp(&exactly(&fixture.bitcode));
        assert_lines(&module, &fixture.lines, &fixture.name);
        let export = |kind| module.to_bitcode_with(&ExportOptions::default().with_summary(kind)).unwrap();
        assert!(module.to_bitcode().unwrap() == fixture.bitcode && export(Some(SummaryKind::Thin)) == fixture.bitcode);
        for kind in [None, Some(SummaryKind::Full)] {
            assert_eq!(Module::from_bitcode(&export(kind)).unwrap().summary_kind(), kind);
        }
    }
}

#[test]
fn the_other_modules_of_an_original_keep_their_summaries() {
    let [first, second] = ["profile-22", "everything-22"].map(Fixture::named);
    let saved = exactly(&irpack::join_bitcode(&[&first.bitcode, &second.bitcode]).unwrap()).to_bytes().unwrap();
    let loaded = Module::from_bytes(&saved).unwrap();
    assert_lines(&loaded.original().unwrap().other_modules()[0], &second.lines, &second.name);
    assert!(loaded.to_bytes().unwrap() == saved);
}
