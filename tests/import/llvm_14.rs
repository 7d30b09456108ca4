//! Old forms are held as they came.

use irpack::ir::*;

use crate::{LLVM_14, body, initializer, listed, named, view};

fn module() -> Module {
    Module::from_bitcode(LLVM_14).unwrap()
}

#[test]
fn pointers_keep_their_pointees() {
    let module = module();
    assert_eq!((module.release(), &module.producer()[..7]), (Release::LLVM_14, &b"LLVM14."[..]));
    let pointee = |ty| view!(module.ty(ty).kind(), TypeKind::TypedPointer).pointee();
    let head = module.global_named("head").unwrap();
    assert_eq!(pointee(head.ty()), head.value_type());
    assert_eq!(module.ty(head.value_type()).member(0), Some(head.ty()), "the struct names itself");
    let body = body(&module, "second");
    assert_eq!(pointee(named(&body, "cell").ty()), TypeId::I32);
    assert_eq!(pointee(named(&body, "address").ty()), TypeId::I32);
}

#[test]
fn removed_constant_expressions_stay_expressions() {
    let module = module();
    assert_eq!(view!(initializer(&module, "ratio").kind(), ConstantKind::Binary).op(), BinaryOp::UDIV);
    assert_eq!(view!(initializer(&module, "negated").kind(), ConstantKind::Unary).op(), UnaryOp::FNEG);
    let condition = view!(initializer(&module, "choice").kind(), ConstantKind::Select).condition();
    assert_eq!(view!(module.constant(condition).kind(), ConstantKind::Compare).predicate(), Predicate::ULT);
    let slot = view!(initializer(&module, "slot").kind(), ConstantKind::GetElementPtr);
    assert_eq!((slot.in_range_index(), slot.flags()), (Some(1), Flags::INBOUNDS | Flags::NUSW));
}

#[test]
fn old_attributes_are_not_upgraded() {
    let module = module();
    let attributes = |name| module.global_named(name).unwrap().as_function().unwrap().attributes().unwrap();
    let mmx = module.attribute_list(attributes("mmx"));
    assert!(module.find_attribute(mmx.function(), AttributeName::ARGMEMONLY).is_some());
    assert!(module.find_attribute(mmx.parameter(0), AttributeName::NOCAPTURE).is_some());
    let table = module.find_attribute(module.attribute_list(attributes("second")).function(), AttributeName::UWTABLE);
    view!(table.unwrap().kind(), AttributeKind::Flag);
}

#[test]
fn debug_intrinsics_wrap_values_even_before_their_definition() {
    let module = module();
    let body = body(&module, "second");
    let value = Value::Instruction(named(&body, "value").id());
    let first_arguments = body.instructions().filter_map(|inst| inst.as_call()?.arguments().next()?.as_wrapped());
    let wrapped: Vec<Wrapped<'_>> = first_arguments.map(|id| body.wrapped(id)).collect();
    assert!(matches!(wrapped[0], Wrapped::Value(inner) if inner == value));
    assert!(matches!(&wrapped[1], Wrapped::ArgList(list) if list.len() == 2 && list.get(0) == Some(value)));
    let location = named(&body, "value").location().unwrap();
    assert_eq!((location.line(), location.column()), (2, 5));
    assert_eq!(view!(listed(&module, "llvm.dbg.cu", 0), NodeKind::CompileUnit).language(), dwarf::Language::C99);
}
