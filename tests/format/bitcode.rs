//! A reader over LLVM's bitcode.

use irpack::fuzzing::{TOUR, assert_extracts_alike};
use irpack::summary::SummaryKind;
use irpack::{BitcodeFile, ErrorKind, Limits, Module, Reader};

use crate::program::program;

fn module() -> Module {
    program(0..60).parse().unwrap()
}

#[test]
fn extracts_are_those_of_the_whole_import() {
    for module in [module(), TOUR.clone()] {
        assert_extracts_alike(&module.to_bitcode().unwrap());
    }
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/summary/fixtures");
    let files = folder.read_dir().unwrap().map(|entry| std::fs::read(entry.unwrap().path()).unwrap_or_default());
    let compared = files.filter(|file| Module::from_bitcode(file).is_ok()).inspect(|file| assert_extracts_alike(file));
    assert!(compared.count() > 2);
}

#[test]
fn a_list_of_a_unit_that_holds_more_than_nodes_is_extracted_whole() {
    let text = r#"
        @g = global i8 0
        !named = !{!0, !3}
        !0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, producer: "a", globals: !2)
        !1 = !DIFile(filename: "a.c", directory: "")
        !2 = !{!3, !"a", !"only here", i32 7}
        !3 = !{}
    "#;
    let module: Module = text.parse().unwrap();
    for bytes in [module.to_bitcode().unwrap(), module.to_bytes().unwrap()] {
        let reader = Reader::new(&bytes).unwrap();
        let piece = reader.extract_globals(&[], &Default::default()).unwrap().to_string();
        assert!(piece.contains(r#", !"a", !"only here", i32 7}"#), "{piece}");
    }
}

#[test]
fn only_a_view_of_a_global_reads_the_attachments_in_its_body() {
    let bitcode = module().to_bitcode().unwrap();
    let reader = Reader::new(&bitcode).unwrap();
    assert!(reader.symbols().all(|global| global.unwrap().attachment("dbg").is_none()));
    assert!(reader.global_named("f7").unwrap().unwrap().attachment("dbg").is_some());
    let location = reader.function("f9").unwrap().instructions().next().unwrap().location().unwrap();
    let position = reader.source_position(location).unwrap();
    assert_eq!((position.filename(), position.line()), (&b"a.c"[..], 9));
    assert_eq!(reader.function("shared").unwrap_err().kind(), ErrorKind::NotFound);
}

#[test]
fn a_damaged_body_fails_each_time_and_keeps_no_other_from_being_read() {
    let mut bitcode = module().to_bitcode().unwrap();
    let at = bitcode.len() / 4 * 3;
    bitcode[at..at + 24].fill(0);
    let reader = Reader::new(&bitcode).unwrap();
    let failing = || Vec::from_iter((0..60).filter(|n| reader.function(format!("f{n}")).is_err()));
    assert!(Module::from_bitcode(&bitcode).is_err() && failing().len() == 1 && failing() == failing());
}

#[test]
fn it_has_the_summary_and_the_annotation_maps() {
    let mut module = module();
    module.set_summary(Some(SummaryKind::Thin));
    let bitcode = module.to_bitcode().unwrap();
    let imported = Module::from_bitcode(&bitcode).unwrap();
    assert!(Reader::new(&bitcode).unwrap().summary().unwrap() == imported.summary().as_deref());

    let annotated = irpack::generator::Modules::exportable();
    let annotated = (0..).map(|seed| annotated.from_seed(seed)).find(|it| it.annotation_maps().count() > 0).unwrap();
    let bitcode = annotated.to_bitcode().unwrap();
    assert_eq!(Reader::new(&bitcode).unwrap().annotation_map_names().len(), annotated.annotation_maps().count());
}

#[test]
fn a_file_of_two_modules_says_what_reads_it() {
    let one = module().to_bitcode().unwrap();
    let both = irpack::join_bitcode(&[one.clone(), one]).unwrap();
    assert!(Reader::new(&both).unwrap_err().message().contains("BitcodeModule::reader"));
    let second = BitcodeFile::parse(&both).unwrap().into_modules().remove(1).unwrap();
    assert_eq!(second.reader(&Limits::default()).unwrap().function("f1").unwrap().instructions().count(), 44);
}
