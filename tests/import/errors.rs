//! What is refused, and what the user is told.

use irpack::{Error, ErrorKind, Module};

use crate::craft::*;

#[track_caller]
fn assert_error(error: &Error, kind: ErrorKind, phrases: &[&str]) {
    let message = error.to_string();
    assert!(error.kind() == kind && phrases.iter().all(|phrase| message.contains(phrase)), "{error:?}");
}

fn error_of(bytes: &[u8]) -> Error {
    Module::from_bitcode(bytes).unwrap_err()
}

fn in_body(items: impl IntoIterator<Item = Item>) -> Error {
    refuse([types(), function(0), returning(items)])
}

#[test]
fn what_is_not_bitcode_is_named() {
    assert_error(&error_of(b""), ErrorKind::UnknownFormat, &["empty"]);
    assert_error(&error_of(b"\x89PNG\r\n\x1a\n"), ErrorKind::UnknownFormat, &["89 50 4e 47"]);
    let text = include_bytes!("fixtures/llvm-22.ll");
    assert_error(&error_of(text), ErrorKind::UnknownFormat, &["this is LLVM text; assemble it with llvm-as"]);
}

#[test]
fn an_old_file_is_refused_with_its_producer_the_range_and_a_remedy() {
    let before_llvm_3_8 = stream([block(MODULE, [record(1, &[1]), types(), text(2, &[], "x86_64-linux")])]);
    let phrases = ["does not name itself", "too old", "LLVM 3.7 or earlier", "LLVM 3.8 to 23", "`opt "];
    assert_error(&error_of(&before_llvm_3_8), ErrorKind::Unsupported, &phrases);
    let dxil = stream([block(MODULE, [record(1, &[1]), types(), text(2, &[], "dxil-ms-dx")])]);
    assert_error(&error_of(&dxil), ErrorKind::Unsupported, &["too old", "DXIL"]);
    let old_record = file("APPLE_1_602.0.53_0", [types(), function(0), returning([record(24, &[1, 1, 0, 0])])]);
    assert_error(&error_of(&old_record), ErrorKind::Unsupported, &["APPLE_1_602", "too old", "record 24"]);
}

#[test]
fn a_new_file_is_refused_with_its_producer_the_range_and_a_remedy() {
    let phrases = ["\"LLVM24.1.0\"", "too new", "LLVM 3.8 to 23", "upgrade irpack"];
    assert_error(&error_of(&file("LLVM24.1.0", [])), ErrorKind::Unsupported, &phrases);
    assert_error(&error_of(&file("LLVM24.1.0", [record(99, &[])])), ErrorKind::Unsupported, &phrases);
    let next_epoch = stream([block(IDENTIFICATION, [text(1, &[], "LLVM24.1.0"), record(2, &[1])]), module([])]);
    assert_error(&error_of(&next_epoch), ErrorKind::Unsupported, &phrases);
}

#[test]
fn an_unknown_record_or_block_is_an_error_wherever_it_is() {
    let in_module = [TYPES, ATTRIBUTE_LISTS, ATTRIBUTE_GROUPS, CONSTANTS, NAMES, METADATA, KINDS, 0, 21, 26];
    for (stranger, phrase) in [(record(99, &[1, 1]), "unknown record 99"), (block(99, []), "block 99")] {
        let mut errors = vec![refuse([stranger.clone()]), in_body([stranger.clone()])];
        errors.extend(in_module.map(|id| refuse([block(id, [stranger.clone()])])));
        errors.extend([CONSTANTS, METADATA, ATTACHMENTS, NAMES].map(|id| in_body([block(id, [stranger.clone()])])));
        errors.extend([IDENTIFICATION, STRING_TABLE].map(|id| error_of(&stream([block(id, [stranger.clone()])]))));
        for error in errors {
            assert_error(&error, ErrorKind::Unsupported, &[phrase]);
            assert!(error.offset().is_some() && error.block().is_some(), "{error}");
        }
    }
    assert_error(&error_of(&stream([module([]), block(99, [])])), ErrorKind::Unsupported, &["block 99"]);
}

#[test]
fn unknown_operands_flags_and_values_are_not_dropped() {
    let cases = [
        (in_body([record(58, &[1, 0])]), "1 unknown operands"),
        (in_body([record(2, &[1, 1, 0, 4])]), "instruction flags 4"),
        (in_body([record(3, &[1, I64, 14])]), "cast 14"),
        (refuse([block(METADATA, [record(22, &[0, 0, 0, 0, 0, 0])])]), "1 unknown operands"),
        (refuse([block(METADATA, [record(29, &[8])])]), "form of DIExpression"),
        (refuse([block(ATTRIBUTE_GROUPS, [record(3, &[1, 0, 0, 110])])]), "attribute 110"),
        (refuse([block(ATTRIBUTE_GROUPS, [record(3, &[1, 0, 1, 86, 3 << 56])])]), "version of `memory`"),
        (refuse([types(), record(7, &[0, 1, I32, 2, 0, 20, 0, 0])]), "linkage 20"),
        (refuse([text(19, &[], "target_abi\0x")]), "property \"target_abi\""),
    ];
    for (error, phrase) in cases {
        assert_error(&error, ErrorKind::Unsupported, &[phrase, "LLVM22.1.0"]);
    }
}

#[test]
fn references_that_lead_nowhere_are_malformed() {
    let ahead = u64::from(u32::MAX);
    let cases = [
        (refuse([types(), variable(0, 9, 0)]), "no type 9"),
        (refuse([types(), variable(0, I32, 9)]), "no constant 8"),
        (refuse([types(), variable(26, I32, 0)]), "outside the string table"),
        (refuse([types(), function(0)]), "defines 1 functions but has 0 bodies"),
        (refuse([block(TYPES, [record(11, &[2, 0])])]), "not a named struct"),
        (refuse([types(), block(CONSTANTS, [record(10, &[0, 1, 1]), record(10, &[0, 0, 0])])]), "contains itself"),
        (refuse([types(), block(CONSTANTS, [record(1, &[PTR]), record(4, &[2])])]), "not an integer type"),
        (refuse([block(METADATA, [record(3, &[5])])]), "no metadata 4"),
        (refuse([block(METADATA, [record(16, &[0, 2, 0]), record(3, &[])])]), "must be a string"),
        (refuse([types(), block(ATTRIBUTE_GROUPS, [record(3, &[1, 1 << 20, 0, 68])])]), "parameter 1048575"),
        (in_body([record(11, &[1])]), "no block 1"),
        (in_body([record(15, &[])]), "declares 1 blocks but has 2"),
        (in_body([record(2, &[1, ahead - 5, 0])]), "no value 8"),
        (in_body([record(58, &[ahead, I64]), record(58, &[2])]), "another type than it has"),
        (in_body([record(33, &[])]), "before any instruction"),
        (in_body([block(METADATA, [record(2, &[I32, 1]), record(3, &[1])])]), "local to a function"),
        (in_body([block(CONSTANTS, [record(10, &[0, 1, 1])])]), "wrong sort"),
    ];
    for (error, phrase) in cases {
        assert_error(&error, ErrorKind::Malformed, &[phrase]);
        assert!(error.offset().is_some() && error.block().is_some(), "{error}");
    }
}

#[test]
fn an_error_names_its_function_block_and_byte() {
    let bytes = file("LLVM22.1.0", [types(), function(5), returning([block(CONSTANTS, [record(1, &[77])])])]);
    let listing = irpack::BitcodeBlocks::of(&bytes);
    let constants = listing.blocks().iter().find(|block| block.name() == "constants").unwrap();
    let error = error_of(&bytes);
    let offset = error.offset().unwrap();
    assert!((constants.offset()..constants.offset() + constants.size()).contains(&offset));
    assert_eq!(error.to_string(), format!("@f: there is no type 77 (in the constants block, at byte {offset})"));
}
