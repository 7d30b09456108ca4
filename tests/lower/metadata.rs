//! Debug info, attachments and module flags.

use irpack::Retarget;
use irpack::fuzzing::TOUR;
use irpack::summary::SummaryKind;

use crate::{Lowered, lower, release};

fn tour(to: u32) -> Lowered {
    Lowered::by(Retarget::new(release(to)), TOUR.clone())
}

#[test]
fn every_release_keeps_every_variable_location() {
    for to in 7..=22 {
        let text = tour(to).text;
        let lines = text.lines().filter(|line| line.contains("#dbg_") || line.contains("call void @llvm.dbg."));
        assert_eq!(lines.filter(|line| !line.contains("label(")).count(), 4, "{text}");
    }
}

#[test]
fn a_location_that_cannot_be_expressed_ends_the_one_before() {
    tour(21).has(&["#dbg_value(!DIArgList(i32 %four, i32 1)", "#dbg_value(i32 undef"]).lacks(&["DW_OP_neg"]);
    tour(13).has(&["metadata !DIArgList(i32 %four, i32 1)"]);
    assert_eq!(tour(12).text.matches("dbg.value(metadata i32 undef").count(), 2);
}

#[test]
fn an_assignment_to_memory_leaves_its_variable_there() {
    tour(17).has(&["@llvm.dbg.assign(", "debug-info-assignment-tracking"]);
    tour(16).has(&["dbg.value(metadata ptr %pair", "(DW_OP_deref)"]).lacks(&["DIAssignID", "assignment-tracking"]);
}

#[test]
fn debug_nodes_take_their_older_forms() {
    tour(20).has(&["DW_TAG_typedef, name: \"small\"", "DW_LANG_C17"]).lacks(&["atomGroup", "keyInstructions"]);
    tour(14).has(&["DW_LANG_C11", "imports: !", "name: \"<unnamed>\""]);
    tour(8).has(&["!DISubrange(count: 2, lowerBound: 1)", "flags: DIFlagMainSubprogram", "filename: \"<unknown>\""]);
}

#[test]
fn module_flags_are_those_of_the_release_s_own_compilers() {
    tour(16).has(&["!{i32 8, !\"PIC Level\"", "!{i32 7, !\"Dwarf Version\", i32 5}"]);
    tour(15).has(&["!{i32 7, !\"PIC Level\""]);
    tour(9).has(&["!{i32 2, !\"Dwarf Version\", i32 4}"]);
}

#[test]
fn a_promise_that_was_only_poison_does_not_become_undefined_behaviour() {
    let text = "define void @f(ptr %p) {
        %sure = load ptr, ptr %p, !nonnull !{}, !noundef !{}
        %speculated = load i8, ptr %p, !range !{i8 0, i8 2}
        ret void
    }";
    lower(22, 16, text).has(&["!range"]).loses(&[]);
    lower(22, 15, text).has(&["!nonnull"]).lacks(&["!range"]).loses(&[("attachment", 1)]);
}

#[test]
fn a_subprogram_is_attached_to_a_declaration_only_where_it_may_be() {
    let text = r#"declare !dbg !0 void @f()
        !0 = !DISubprogram(name: "f", spFlags: 0)
        !llvm.module.flags = !{!1}
        !1 = !{i32 2, !"Debug Info Version", i32 3}"#;
    lower(22, 9, text).has(&["!dbg"]);
    lower(22, 8, text).lacks(&["!dbg"]).loses(&[("debug-node", 1)]);
}

#[test]
fn the_kind_of_the_summary_survives() {
    for (kind, to) in [(SummaryKind::Thin, 7), (SummaryKind::Thin, 14), (SummaryKind::Full, 19)] {
        let mut module = TOUR.clone();
        module.set_summary(Some(kind));
        let bitcode = Lowered::by(Retarget::new(release(to)), module).module.to_bitcode().unwrap();
        assert_eq!(irpack::Module::from_bitcode(&bitcode).unwrap().summary_kind(), Some(kind));
    }
}

#[test]
fn a_string_type_becomes_an_array_of_its_length() {
    let text = r#"!types = !{!0, !1}
        !0 = !DIStringType(name: "fixed", size: 80)
        !1 = !DIStringType(name: "varying", stringLength: !2)
        !2 = distinct !DIGlobalVariable(name: "length", isLocal: true, isDefinition: true, type: !3)
        !3 = !DIBasicType(name: "integer", size: 32, encoding: DW_ATE_signed)"#;
    lower(22, 11, text)
        .has(&["DW_TAG_array_type, name: \"fixed\"", "!DISubrange(count: 10, lowerBound: 1)", "!DISubrange(count: !"])
        .has(&["name: \"length\""])
        .loses(&[("debug-node", 2)]);
}

#[test]
fn nodes_get_and_lose_what_an_older_verifier_asks() {
    let text = "!types = !{!0, !1}
        !0 = !DIGenericSubrange(lowerBound: !DIExpression(DW_OP_push_object_address), stride: 4)
        !1 = !DIDerivedType(tag: DW_TAG_rvalue_reference_type, baseType: null, dwarfAddressSpace: 1)";
    lower(22, 14, text).has(&["count: !DIExpression()", "dwarfAddressSpace: 1"]);
    lower(22, 8, text).lacks(&["dwarfAddressSpace"]);
}

#[test]
fn variants_lose_their_values_where_the_reader_loses_the_discriminator() {
    let text = "!types = !{!0}
        !0 = !DICompositeType(tag: DW_TAG_variant_part, elements: !{!1}, discriminator: !2)
        !1 = !DIDerivedType(tag: DW_TAG_member, scope: !0, baseType: null, extraData: i64 3)
        !2 = !DIDerivedType(tag: DW_TAG_member, baseType: null, size: 8)";
    lower(22, 8, text).has(&["discriminator: !", "extraData: i64 3"]);
    lower(22, 7, text).lacks(&["discriminator", "extraData"]).loses(&[("debug-field", 1)]);
}

#[test]
fn a_label_has_no_place_where_the_code_generator_would_crash_on_it() {
    tour(8).has(&["@llvm.dbg.label("]);
    tour(7).lacks(&["@llvm.dbg.label("]).has(&["@llvm.dbg.value("]);
}

#[test]
fn nodes_that_differ_only_in_what_is_dropped_become_one() {
    let text = "!named = !{!0, !1}\n!0 = !{!2}\n!1 = !{!3}\n\
                !2 = !DIBasicType(name: \"a\", size: 8, num_extra_inhabitants: 1)\n\
                !3 = !DIBasicType(name: \"a\", size: 8)\n";
    lower(22, 19, text).has(&["!named = !{!0, !0}"]);
}

#[test]
fn a_field_that_only_the_older_kind_checks_is_dropped() {
    let text = "!named = !{!0}\n!0 = !DISubrangeType(name: \"a\", file: !1, scope: !1)\n!1 = distinct !{}";
    lower(22, 19, text).has(&["!DIDerivedType(tag: DW_TAG_typedef, name: \"a\", baseType: null)"]);
}
