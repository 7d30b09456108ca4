//! Values that bitcode stores in another form or order than the model.

use irpack::ir::*;

use crate::{LLVM_22, assert_has_lines, body, initializer, listed, named, view};

fn module() -> Module {
    Module::from_bitcode(LLVM_22).unwrap()
}

#[test]
fn numbers_are_exact() {
    let module = module();
    assert_eq!(initializer(&module, "least").as_i64(), Some(i64::MIN));
    assert_eq!(initializer(&module, "yes").as_i64(), Some(-1));
    let wide = view!(initializer(&module, "wide").kind(), ConstantKind::WideInteger);
    assert_eq!(wide.bytes(), [255, 255, 255, 255, 255, 255, 255, 255, 0], "the words left out are zero, not the sign");
    let extended = view!(initializer(&module, "extended").kind(), ConstantKind::Float);
    assert_eq!((extended.high_bits(), extended.bits()), (0x4000, 0xc000_0000_0000_0001));
    assert_eq!(view!(initializer(&module, "text").kind(), ConstantKind::Data).bytes(), b"\xffa\0");
    assert_eq!(view!(initializer(&module, "halves").kind(), ConstantKind::Data).bytes(), [1, 0, 0xfe, 0xff]);
}

#[test]
fn debug_records_come_before_their_instruction_in_order() {
    let module = module();
    let body = body(&module, "loop");
    let [count, next] = ["count", "next"].map(|name| named(&body, name).id());
    let entries: Vec<Instruction<'_>> = body.blocks().nth(1).unwrap().entries().collect();
    let subject = |at: usize| view!(entries[at].kind(), InstructionKind::DebugValue).value();
    assert_eq!((entries[0].id(), subject(1), subject(2), entries[3].id()), (count, next.into(), count.into(), next));
    assert_eq!(entries[1].location(), entries[3].location());
    assert_eq!(entries[3].location().map(|at| (at.atom_group(), at.atom_rank())), Some((3, 1)));
    assert_eq!(view!(entries[0].kind(), InstructionKind::Phi).incoming().next_back().unwrap().0, next.into());
    assert_eq!(view!(entries[4].kind(), InstructionKind::AtomicRmw).value(), next.into());
}

#[test]
fn attachments_count_instructions_without_the_debug_records() {
    let module = module();
    let kinds: Vec<&[u8]> = named(&body(&module, "loop"), "next").attachments().map(|(kind, _)| kind).collect();
    assert_eq!(kinds, [&b"annotation"[..], b"mine"]);
    assert_eq!(module.custom_metadata_kinds().collect::<Vec<_>>(), [b"mine"]);
}

#[test]
fn a_cycle_of_uniqued_nodes_stays_uniqued() {
    let module = module();
    let first = module.metadata_named("cycle").unwrap().nodes().get(0).unwrap();
    let second = view!(listed(&module, "cycle", 0), NodeKind::Tuple).operands().get(0).flatten().unwrap();
    let second = module.node(second.as_node().unwrap());
    assert_eq!(second.references().next(), Some(first.into()));
    assert!(!second.is_distinct() && !module.node(first).is_distinct());
}

#[test]
fn packed_fields_are_taken_apart() {
    let module = module();
    assert_has_lines(
        &module,
        &[
            "$group = comdat largest",
            "@label = constant ptr blockaddress(@loop, %again)",
            "@alias = weak_odr hidden alias i64, ptr @least",
            "declare void @sink(i32 range(i32 -1, 5), ptr initializes((0, 4), (8, 12)), ...)",
            "%slot = alloca i32, align 4294967296, addrspace(5)",
            "%old = atomicrmw volatile umax ptr %cell, i32 %next syncscope(\"agent\") acq_rel, align 4",
            "%done = icmp samesign ult i32 %next, %old",
            "invoke void (i32, ptr, ...) @sink(i32 %next, ptr %cell, double 1.000000e+00) \
             [ \"tag\"(i32 %old, metadata !\"why\") ]",
            "catch ptr @yes",
        ],
    );
    let subprogram = module.global_named("loop").unwrap().attachment("dbg").unwrap();
    assert_eq!(view!(module.node(subprogram).kind(), NodeKind::Subprogram).this_adjustment(), -8);
}
