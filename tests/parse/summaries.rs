//! The `^` entries of a summary.

use irpack::Module;
use irpack::summary::SummaryKind;
use irpack::text::{ParseOptions, ParsedText};

/// It has each part of an entry, as `llvm-dis-22` prints it.
const TEXT: &str = include_str!("summary.ll");

fn parsed(text: &str) -> ParsedText {
    let options = ParseOptions::default().with_release(irpack::Release::LLVM_22);
    Module::from_text_with(text.as_bytes(), &options).unwrap()
}

fn entries(text: &str) -> Vec<&str> {
    text.lines().filter(|line| line.starts_with('^')).collect()
}

#[test]
fn entries_come_back_as_written() {
    let read = parsed(TEXT);
    assert!(!read.had_outdated_summary() && !read.left_out_summary());
    let imported = Module::from_bitcode(&read.module().to_bitcode().unwrap()).unwrap();
    assert_eq!(entries(&read.module().to_string()), entries(TEXT));
    assert_eq!(entries(&imported.to_string())[1..], entries(TEXT)[1..]);
}

#[test]
fn entries_may_stand_in_any_order() {
    let (code, _) = TEXT.split_once("\n^0").unwrap();
    let reversed = Vec::from_iter(entries(TEXT).into_iter().rev().chain([code])).join("\n");
    let (header, rest): (Vec<_>, Vec<_>) = reversed.lines().partition(|line| line.starts_with("source_filename"));
    assert_eq!(entries(&parsed(&[header, rest].concat().join("\n")).module().to_string()), entries(TEXT));
}

#[test]
fn the_hash_of_another_file_is_not_kept() {
    let module = parsed(&TEXT.replace("hash: (0,", "hash: (7,")).into_module();
    assert_eq!(module.summary().unwrap().hash(), None);
    assert!(Module::from_bitcode(&module.to_bitcode().unwrap()).unwrap().summary().unwrap().hash().is_some());
}

#[test]
fn entries_that_an_edit_outdated_are_computed_anew() {
    let calls = |read: &ParsedText| read.module().summary().unwrap().entries()[0].calls().len();
    let edited = parsed(&TEXT.replacen("  ret void", "  call void @outside()\n  ret void", 1));
    assert_eq!((edited.had_outdated_summary(), calls(&parsed(TEXT)), calls(&edited)), (true, 0, 1));
    assert!(parsed(&format!("{TEXT}@new = global i8 0")).had_outdated_summary());
    assert!(parsed(&TEXT.replace("noRecurse: 0", "noRecurse: 1")).had_outdated_summary());
}

#[test]
fn the_module_flag_gives_the_kind() {
    let flagged = format!("{TEXT}!llvm.module.flags = !{{!9}}\n!9 = !{{i32 1, !\"ThinLTO\", i32 0}}");
    let kinds = [TEXT, &flagged].map(|text| parsed(text).module().summary_kind());
    assert_eq!(kinds, [Some(SummaryKind::Thin), Some(SummaryKind::Full)]);
}

#[test]
fn an_index_or_an_unwanted_summary_is_reported_as_left_out() {
    let index = parsed(&format!("{TEXT}^99 = module: (path: \"other.o\", hash: (0, 0, 0, 0, 0))"));
    let damaged = TEXT.replace("insts", "inst");
    let unwanted = Module::from_text_with(damaged.as_bytes(), &ParseOptions::default().with_summary(false)).unwrap();
    assert!([index, unwanted].iter().all(|read| read.left_out_summary() && read.module().summary().is_none()));
}

#[test]
fn a_mistake_in_an_entry_is_named() {
    let rows = [
        ("insts", "inst", "expected `insts`, found `inst`; did you mean `insts`?"),
        ("name: \"outside\"", "name: \"gone\"", "the module has no global `\"gone\"`"),
        ("module: ^0", "module: ^1", "`^1` is not the entry of a module"),
        ("aliasee: ^", "aliasee: ^9", "is used, but never defined"),
        ("^1 =", "^2 =", "`^2` is defined twice"),
        ("0, 0, 0, 0, 0))", "0))", "a module hash is five numbers"),
        ("0, 0, 0, 0, 0))", "0, 0, 0, 0, 0)", "expected `)`"),
    ];
    for (old, new, cause) in rows {
        let error = crate::read(22, TEXT.replacen(old, new, 1)).unwrap_err();
        assert!(error.message().contains(cause) && error.position().is_some(), "{error}");
    }
    assert!(crate::read(18, TEXT).unwrap_err().message().contains("`importType` needs LLVM 19"));
}
