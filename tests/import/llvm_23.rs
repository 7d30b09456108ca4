//! Each construct that is new in LLVM 23.

use irpack::ir::*;

use crate::{LLVM_23, body, initializer, listed, named, view};

fn module() -> Module {
    Module::from_bitcode(LLVM_23).unwrap()
}

#[test]
fn assembly_has_parts_with_targets() {
    let module = module();
    assert_eq!(module.release(), Release::LLVM_23);
    let parts = module.assembly_parts().map(|part| [part.text(), part.target_cpu(), part.target_features()]);
    assert_eq!(parts.collect::<Vec<_>>(), [[&b"nop\n"[..], b"k8", b"+avx"], [b"ret\n", b"", b""]]);
}

#[test]
fn byte_types_have_constants_of_every_form() {
    let module = module();
    let bits = |name| view!(module.ty(initializer(&module, name).ty()).kind(), TypeKind::Byte).bits();
    assert_eq!((bits("byte"), initializer(&module, "byte").as_i64()), (8, Some(3)));
    assert_eq!((bits("wide_byte"), initializer(&module, "wide_byte").as_i64()), (128, Some(-5)));
    assert_eq!(view!(initializer(&module, "bytes").kind(), ConstantKind::Data).bytes(), [1, 0, 2, 0]);
    assert_eq!(view!(initializer(&module, "byte_string").kind(), ConstantKind::Data).bytes(), b"ab");
}

#[test]
fn a_splat_is_one_scalar_under_a_vector_type() {
    let module = module();
    let (bytes, floats) = (initializer(&module, "byte_splat"), initializer(&module, "float_splat"));
    assert_eq!(view!(bytes.kind(), ConstantKind::Integer).value(), 7);
    assert_eq!(view!(floats.kind(), ConstantKind::Float).bits(), u64::from(1f32.to_bits()));
    assert_eq!(module.ty(floats.ty()).as_vector().unwrap().length(), 2);
}

#[test]
fn attributes_are_new_or_have_new_values() {
    let module = module();
    let list = module.global_named("attributes").unwrap().as_function().unwrap().attributes().unwrap();
    let list = module.attribute_list(list);
    for name in [AttributeName::FLATTEN, AttributeName::NOIPA, AttributeName::NOOUTLINE] {
        view!(module.find_attribute(list.function(), name).unwrap().kind(), AttributeKind::Flag);
    }
    let value = |set, name| view!(module.find_attribute(set, name).unwrap().kind(), AttributeKind::Integer).value();
    assert_eq!(value(list.function(), AttributeName::DENORMAL_FPENV), 0b10_11_01);
    assert_eq!(value(list.function(), AttributeName::MEMORY), 2 << 56 | 0b01_00_01_01_01_01);
    assert_eq!(value(list.parameter(0), AttributeName::DEAD_ON_RETURN), 4);
    assert_eq!(module.global_named("instructions").unwrap().as_function().unwrap().preferred_align(), Align::new(16));
}

#[test]
fn instructions_have_new_operations_and_flags() {
    let module = module();
    let body = body(&module, "instructions");
    let atomic = |name| view!(named(&body, name).kind(), InstructionKind::AtomicRmw);
    let atomics = ["each", "most", "least"].map(atomic).map(|atomic| (atomic.op(), atomic.is_elementwise()));
    assert_eq!(atomics, [(RmwOp::ADD, true), (RmwOp::FMAXIMUMNUM, false), (RmwOp::FMINIMUMNUM, false)]);
    let flags = |name| view!(named(&body, name).kind(), InstructionKind::Cast).flags();
    assert_eq!([flags("unsigned"), flags("signed")], [Flags::NNAN | Flags::NNEG, Flags::NSZ]);
}

#[test]
fn new_metadata_kinds_are_llvm_s_own() {
    let module = module();
    assert!(module.global_named("byte").unwrap().attachment("guid").is_some());
    assert!(named(&body(&module, "instructions"), "float").attachment("nofpclass").is_some());
    assert!(module.custom_metadata_kinds().all(|kind| kind != b"guid" && kind != b"nofpclass"));
}

#[test]
fn nodes_have_new_fields() {
    let module = module();
    let unit = view!(listed(&module, "llvm.dbg.cu", 0), NodeKind::CompileUnit);
    assert_eq!(unit.dialect(), dwarf::LanguageDialect::TILE);
    let scope = module.metadata_named("llvm.dbg.cu").unwrap().nodes().get(0).map(Metadata::from);
    let basic = view!(listed(&module, "types", 0), NodeKind::BasicType);
    assert_eq!((basic.file(), basic.line(), basic.scope()), (unit.file(), 7, scope));
    let fixed = view!(listed(&module, "types", 1), NodeKind::FixedPointType);
    assert_eq!((fixed.file(), fixed.line(), fixed.scope(), fixed.factor()), (unit.file(), 8, scope, -4));
}
