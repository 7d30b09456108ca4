//! What misleads about the release, what other producers count on, and files that hold no IR.

use irpack::ir::*;
use irpack::{ErrorKind, Module, Reader, Release};

use crate::craft::*;
use crate::{assert_has_lines, listed, view};

/// The kinds that LLVM numbers itself: 31 in LLVM 14, 36 in 15 and 39 in 16.
const FIXED_KINDS: &str = "dbg tbaa prof fpmath range tbaa.struct invariant.load alias.scope noalias nontemporal \
    llvm.mem.parallel_loop_access nonnull dereferenceable dereferenceable_or_null make.implicit unpredictable \
    invariant.group align llvm.loop type section_prefix absolute_symbol associated callees irr_loop llvm.access.group \
    callback llvm.preserve.access.index vcall_visibility noundef annotation nosanitize func_sanitize exclude memprof \
    callsite kcfi_type pcsections DIAssignID";

fn kinds(count: usize) -> Item {
    block(KINDS, (0..).zip(FIXED_KINDS.split(' ')).take(count).map(|(id, name)| text(6, &[id], name)))
}

fn import(producer: &str, items: impl IntoIterator<Item = Item>) -> Module {
    Module::from_bitcode(&file(producer, items)).unwrap()
}

/// The lengths of the records with a code in the blocks of metadata, as another crate reads them.
fn record_lengths(bitcode: &[u8], code: u64) -> Vec<usize> {
    use llvm_bitcode::bitcode::{Bitcode, BitcodeElement};
    let stream = Bitcode::new(bitcode).unwrap();
    let blocks = stream.elements.iter().filter_map(BitcodeElement::as_block).flat_map(|module| &module.elements);
    let metadata = blocks.filter_map(BitcodeElement::as_block).filter(|block| u64::from(block.id) == METADATA);
    let records = metadata.flat_map(|block| &block.elements).filter_map(BitcodeElement::as_record);
    records.filter(|record| record.id == code).map(|record| record.fields().len()).collect()
}

#[test]
fn a_vendor_s_extra_operand_decides_nothing_and_comes_back() {
    let derived = |pointer_auth| record(17, &[0, 15, 0, 0, 0, 0, 0, 64, 0, 0, 0, 0, 0, 0, pointer_auth]);
    let basic = |inhabitants| record(15, &[0, 36, 0, 32, 0, 5, 0, inhabitants]);
    for (producer, extra) in [("APPLE_1_1500.1.0.2.5_0", 0), ("APPLE_1_1403.0.22.14.1_0", 37), ("LLVM15.0.0", 37)] {
        let nodes = block(METADATA, [derived(extra), basic(extra)].into_iter().chain(named_metadata(&[0, 1])));
        let module = import(producer, [kinds(36), nodes]);
        assert_eq!(module.release(), Release::LLVM_15, "{producer}");
        assert_eq!(u64::from(view!(listed(&module, "n", 0), NodeKind::DerivedType).pointer_auth()), extra);
        let stored = Module::from_bytes(&module.to_bytes().unwrap()).unwrap();
        let bitcode = Module::from_json(stored.to_json().unwrap().as_bytes()).unwrap().to_bitcode().unwrap();
        assert_eq!([record_lengths(&bitcode, 17), record_lengths(&bitcode, 15)], [[15], [8]]);
        assert!(Module::from_bitcode(&bitcode).unwrap() == module);
    }
}

#[test]
fn a_module_s_own_kinds_do_not_outweigh_its_producer() {
    for (producer, release) in [("LLVM14.0.6", 14), ("LLVM15.0.6", 15), ("APPLE_1_1600.0.26.3_0", 16)] {
        let module = import(producer, [kinds(39)]);
        assert_eq!(module.release().number(), release);
        assert!(Module::from_bitcode(&module.to_bitcode().unwrap()).unwrap() == module);
    }
}

#[test]
fn llvm_14_may_have_opaque_pointers() {
    let mut module = import("LLVM14.0.6", [types(), kinds(31), variable(0, PTR, 0)]);
    assert_eq!(module.release(), Release::LLVM_14);
    module.add_variable("b", TypeId::I8).unwrap();
    assert_eq!(module.global_named("b").unwrap().ty(), TypeId::PTR);
    module.verify().unwrap();
    assert!(Module::from_bitcode(&module.to_bitcode().unwrap()).unwrap() == module);
}

#[test]
fn the_accessors_of_a_property_are_the_source_s_in_every_form() {
    for producer in ["LLVM19.1.7", "LLVM22.1.0"] {
        let nodes = [text(1, &[], "put:"), text(1, &[], "fetch"), record(30, &[0, 0, 0, 0, 1, 2, 0, 0])];
        let module = import(producer, [block(METADATA, nodes.into_iter().chain(named_metadata(&[2])))]);
        let check = |node: NodeKind<'_>| {
            let property = view!(node, NodeKind::ObjCProperty);
            assert_eq!((property.setter(), property.getter()), (Some(&b"put:"[..]), Some(&b"fetch"[..])), "{producer}");
        };
        let (irp, json) = (module.to_bytes().unwrap(), module.to_json().unwrap());
        assert!(json.contains(r#""setter":"put:","getter":"fetch""#), "{json}");
        let copies = [
            Module::from_bytes(&irp),
            Module::from_json(json.as_bytes()),
            Module::from_bitcode(&module.to_bitcode().unwrap()),
        ];
        copies.into_iter().for_each(|copy| check(listed(&copy.unwrap(), "n", 0)));
        let stored = Module::from_bytes(&irp).unwrap().metadata_named("n").unwrap().nodes().next().unwrap();
        check(Reader::new(&irp).unwrap().node(stored).unwrap().kind());
    }
}

#[test]
fn json_that_does_not_say_otherwise_has_the_accessors_exchanged_up_to_llvm_21() {
    for (release, setter) in [(21, "b"), (22, "a")] {
        let json = format!(
            r#"{{"format":"irpack","version":1,"release":{release},"named_metadata":[{{"name":"n","nodes":[0]}}],
            "nodes":[{{"kind":"ObjCProperty","setter":"a","getter":"b"}}]}}"#
        );
        let module = Module::from_json(json.as_bytes()).unwrap();
        assert_eq!(view!(listed(&module, "n", 0), NodeKind::ObjCProperty).setter(), Some(setter.as_bytes()));
        assert_has_lines(&module, &[r#"!0 = !DIObjCProperty(setter: "a", getter: "b")"#]);
    }
}

#[test]
fn the_cases_of_a_switch_are_folded() {
    // From 2 on: null, 77, inttoptr of 77, ptrtoint of each pointer, and the sum of 77 and the last.
    let pointers = [
        record(1, &[PTR]),
        record(2, &[]),
        record(1, &[I32]),
        record(4, &[154]),
        record(1, &[PTR]),
        record(11, &[10, I32, 3]),
    ];
    let cases = [record(1, &[I32]), record(11, &[9, PTR, 2]), record(11, &[9, PTR, 4]), record(10, &[0, 3, 6])];
    let code = [
        record(1, &[2]),
        block(CONSTANTS, pointers.into_iter().chain(cases)),
        record(12, &[I32, 7, 1, 5, 1, 6, 1, 7, 1]),
        record(10, &[7]),
    ];
    let module = import("zig 0.15.2", [types(), function(0), block(FUNCTION, code)]);
    assert_has_lines(&module, &["i32 0, label %2", "i32 77, label %2", "i32 154, label %2"]);
    module.verify().unwrap();
}

#[test]
fn an_argument_far_down_a_call_may_have_attributes() {
    let signature = block(TYPES, [record(7, &[32]), record(25, &[0]), record(21, &[1, I32, I32])]);
    let call: Vec<u64> = [1, 1 << 15, SIGNATURE, 2].into_iter().chain(std::iter::repeat_n(1, 70_000)).collect();
    let attributes =
        [block(ATTRIBUTE_GROUPS, [record(3, &[1, 70_000, 0, 68])]), block(ATTRIBUTE_LISTS, [record(2, &[1])])];
    let module = read([signature].into_iter().chain(attributes).chain([function(0), returning([record(34, &call)])]));
    assert!(module.to_string().contains("i32 %0, i32 noundef %0)"));
    assert!(Module::from_bitcode(&module.to_bitcode().unwrap()).unwrap() == module);
}

#[test]
fn files_for_a_thin_link_are_named_for_what_they_are() {
    let summary = || block(20, [record(10, &[12])]);
    for (items, name) in
        [([block(19, []), summary()], "a ThinLTO index"), ([record(8, &[0, 1, 0, 0, 0, 0]), summary()], "a thin link")]
    {
        let error = refuse(items);
        assert!(error.kind() == ErrorKind::UnknownFormat && error.message().contains(name), "{error}");
    }
    assert_eq!(refuse([record(8, &[0, 1, 0, 0, 0, 0])]).kind(), ErrorKind::Malformed);
}
