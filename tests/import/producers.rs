//! Valid bitcode that clang would not write, and telling the release without LLVM's producer string.

use irpack::ir::*;

use crate::craft::*;
use crate::{assert_has_lines, body, initializer, listed, view};

fn release_of(producer: &str, items: impl IntoIterator<Item = Item>) -> u32 {
    Module::from_bitcode(&file(producer, items)).unwrap().release().number()
}

#[test]
fn the_records_decide_the_release_of_a_producer_with_its_own_numbers() {
    let attribute = |code| block(ATTRIBUTE_GROUPS, [record(3, &[1, 1, 0, code])]);
    for producer in ["APPLE_1_1500.3.9.4_0", "zig 0.14.1", ""] {
        assert_eq!(release_of(producer, []), 14);
        assert_eq!(release_of(producer, [types()]), 15, "opaque pointers");
        assert_eq!(release_of(producer, [types(), attribute(91)]), 18, "dead_on_unwind");
        let same_sign = returning([record(28, &[1, 1, 32, 1])]);
        assert_eq!(release_of(producer, [types(), function(0), same_sign]), 20);
    }
}

#[test]
fn the_producer_decides_only_within_what_the_records_allow() {
    let location = |operands: &[u64]| block(METADATA, [record(3, &[]), record(7, operands)]);
    assert_eq!(release_of("LLVM19.1.7", [location(&[0, 1, 1, 0, 0, 0])]), 19);
    assert_eq!(release_of("LLVM22.0.0git", [location(&[0, 1, 1, 0, 0, 0])]), 20);
    assert_eq!(release_of("LLVM15.0.6", [location(&[0, 1, 1, 0, 0, 0, 0, 0])]), 21);
    assert_eq!(release_of("LLVM22.1.2-rust-1.95.0-stable", [location(&[0, 1, 1, 0, 0, 0, 0, 0])]), 22);
}

#[test]
fn blocks_may_come_in_another_order() {
    let module = read([
        types(),
        function(0),
        // Metadata and a body before the constants and the global that they name.
        block(METADATA, [record(2, &[I32, 2]), record(3, &[1])].into_iter().chain(named_metadata(&[1]))),
        returning([record(2, &[1, 2, 0])]),
        block(CONSTANTS, [record(1, &[I64]), record(11, &[9, PTR, 3])]),
        block(CONSTANTS, [record(4, &[14])]),
        record(7, &[1, 1, I64, 2, 2, 0, 0, 0]),
        variable(2, I32, 3),
    ]);
    assert_has_lines(&module, &["@b = global i64 ptrtoint (ptr @b to i64)", "@c = global i32 7", "!0 = !{i32 7}"]);
}

#[test]
fn the_symbol_table_says_which_body_is_whose() {
    let bodies = [returning([record(58, &[1])]), returning([])];
    let offsets = block(NAMES, [record(3, &[0, 200]), record(3, &[1, 100])]);
    let module = read([types(), function(0), function(1)].into_iter().chain(bodies).chain([offsets]));
    assert_eq!(["a", "b"].map(|name| body(&module, name).instructions().count()), [1, 2]);
}

#[test]
fn an_abbreviation_that_cannot_be_used_is_harmless_until_it_is() {
    // [literal 2, array, char6, char6], as Zig defines one.
    let definition = Item::Fields(vec![(2, ID_WIDTH), (4, 5), (1, 1), (2, 8), (6, 4), (8, 4), (8, 4)]);
    assert_eq!(read([definition.clone(), text(2, &[], "z80")]).target_triple(), b"z80");
    assert!(refuse([definition, Item::Fields(vec![(4, ID_WIDTH)])]).message().contains("out of place"));
}

#[test]
fn a_string_may_be_a_blob_or_six_bit_characters() {
    // [literal 16, array, char6] with "a_9".
    let fields =
        vec![(2, ID_WIDTH), (3, 5), (1, 1), (16, 8), (6, 4), (8, 4), (4, ID_WIDTH), (3, 6), (0, 6), (63, 6), (61, 6)];
    assert_eq!(read([Item::Fields(fields)]).source_filename(), b"a_9");
    let tags = block(21, [Item::Blob(b"tag".to_vec())]);
    let call = [record(55, &[0]), record(34, &[0, 1 << 15, SIGNATURE, 2, 1])];
    assert_has_lines(&read([types(), tags, function(0), returning(call)]), &["%2 = call i32 @a(i32 %0) [ \"tag\"() ]"]);
}

#[test]
fn zig_s_short_records_and_old_numbers_are_read() {
    // Attribute group 0, an empty list, linkage 10 for weak_odr, and 2 for "implicitly local".
    let module = read([
        types(),
        block(ATTRIBUTE_GROUPS, [record(3, &[0, 0xffff_ffff, 0, 18])]),
        block(ATTRIBUTE_LISTS, [record(2, &[]), record(2, &[0])]),
        record(7, &[0, 1, I32, 2, 3, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2]),
        record(8, &[1, 1, SIGNATURE, 0, 1, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
        block(CONSTANTS, [record(4, &[0])]),
    ]);
    assert_has_lines(
        &module,
        &["@a = weak_odr global i32 0", "declare i32 @b(i32) #0", "attributes #0 = { nounwind }"],
    );
    assert_eq!(initializer(&module, "a").as_i64(), Some(0));
}

#[test]
fn numbers_in_old_nodes_become_constants() {
    let nodes = [record(13, &[2, 0, 5]), record(14, &[0, 7, 0]), record(15, &[0, 36, 0, 32, 0, 5, 0])];
    let module = read([block(METADATA, nodes.into_iter().chain(named_metadata(&[0, 1, 2])))]);
    let number = |operand: Option<Metadata>| module.constant(operand?.as_constant()?).as_i64();
    assert_eq!(number(view!(listed(&module, "n", 0), NodeKind::Subrange).lower_bound()), Some(-3));
    assert_eq!(number(Some(view!(listed(&module, "n", 1), NodeKind::Enumerator).value().into())), Some(-4));
    assert_eq!(number(view!(listed(&module, "n", 2), NodeKind::BasicType).size()), Some(32));
}

#[test]
fn equal_uniqued_nodes_merge_and_one_that_names_itself_is_distinct() {
    let nodes = [record(3, &[3]), record(3, &[4]), record(3, &[]), record(3, &[]), record(3, &[5])];
    let module = read([block(METADATA, nodes.into_iter().chain(named_metadata(&[0, 1, 4])))]);
    assert_has_lines(&module, &["!n = !{!0, !0, !2}", "!2 = distinct !{!2}"]);
}

#[test]
fn groups_for_one_position_are_joined_and_align_zero_is_no_attribute() {
    let groups = block(ATTRIBUTE_GROUPS, [record(3, &[1, 1, 0, 68]), record(3, &[2, 1, 0, 24, 1, 1, 0])]);
    let declaration = record(8, &[0, 1, SIGNATURE, 0, 1, 0, 1, 0, 0, 0]);
    let module = read([types(), groups, block(ATTRIBUTE_LISTS, [record(2, &[1, 2])]), declaration]);
    assert_has_lines(&module, &["declare i32 @a(i32 noundef signext)"]);
}

#[test]
fn attachments_are_put_in_llvm_s_order_and_dbg_is_the_location() {
    let kinds = block(KINDS, [text(6, &[7], "mine"), text(6, &[1], "range"), text(6, &[90], "dbg")]);
    let nodes = block(METADATA, [record(3, &[]), record(5, &[]), record(7, &[0, 4, 2, 0, 0, 0])]);
    let attachments = block(ATTACHMENTS, [record(11, &[0, 1, 0, 7, 0, 90, 2, 1, 1])]);
    let module = read([types(), kinds, nodes, function(0), returning([record(58, &[1]), attachments])]);
    let freeze = body(&module, "a").instructions().next().unwrap();
    let found: Vec<_> = freeze.attachments().map(|(kind, node)| (kind, module.node(node).is_distinct())).collect();
    assert_eq!(found, [(&b"range"[..], true), (b"mine", false)]);
    assert_eq!(freeze.location().map(|at| (at.line(), at.column())), Some((4, 2)));
}

#[test]
fn an_unused_named_type_is_kept() {
    let module = read([block(TYPES, [text(19, &[], "unused"), record(6, &[0])])]);
    let named: Vec<_> = module.named_types().map(|ty| view!(module.ty(ty).kind(), TypeKind::NamedStruct)).collect();
    assert!(matches!(&named[..], [only] if only.name() == b"unused" && only.is_opaque()));
}

#[test]
fn one_word_under_a_wide_type_is_extended_as_its_producer_means_it() {
    let items =
        || [block(TYPES, [record(7, &[65])]), variable(0, 0, 2), block(CONSTANTS, [record(1, &[0]), record(4, &[3])])];
    let read = |producer| Module::from_bitcode(&file(producer, items())).unwrap();
    assert_has_lines(&read("zig 0.15.2"), &["@a = global i65 18446744073709551615"]);
    assert_has_lines(&read("zig 0.17.0"), &["@a = global i65 -1"]);
}
