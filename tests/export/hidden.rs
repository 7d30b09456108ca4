//! What survives although LLVM's reader discards it, so that comparing the text of `llvm-dis` cannot tell.

use irpack::ir::build::{AttributePlace, di};
use irpack::ir::{AttributeName, BinaryOp, CastOp, ComdatSelection, ConstantKind, Flags, TypeId};
use irpack::{Module, Release, Result};

use crate::round_trip;
use crate::samples::releases;

#[test]
fn an_intrinsic_keeps_its_own_attributes() -> Result<()> {
    let mut module = Module::new(Release::LLVM_22);
    let signature = module.function_type(TypeId::I32, &[TypeId::I32])?;
    let intrinsic = module.add_function("llvm.ctpop.i32", signature)?;
    // LLVM would give it other attributes, and drop `nonnull` from an integer.
    let (cold, nonnull) = (module.flag_attribute(AttributeName::COLD)?, module.flag_attribute(AttributeName::NONNULL)?);
    module.add_attribute(intrinsic, AttributePlace::Function, cold)?;
    module.add_attribute(intrinsic, AttributePlace::Parameter(0), nonnull)?;
    let again = round_trip(&module);
    let list = again.attribute_list(again.functions().next().unwrap().as_function().unwrap().attributes().unwrap());
    let names = |set: Option<_>| -> Vec<_> {
        again.attribute_set(set.unwrap()).attributes().filter_map(|id| again.attribute(id).name()).collect()
    };
    assert_eq!([names(list.function()), names(list.parameter(0))], [[AttributeName::COLD], [AttributeName::NONNULL]]);
    Ok(())
}

#[test]
fn unused_named_types_and_comdats_stay() -> Result<()> {
    let mut module = Module::new(Release::LLVM_22);
    let inner = module.add_struct("Inner", &[TypeId::I16])?;
    module.add_struct("Outer", &[inner, TypeId::DOUBLE])?;
    module.declare_struct("Opaque")?;
    module.add_comdat("lonely", ComdatSelection::LARGEST)?;
    let again = round_trip(&module);
    assert_eq!(again.named_types().count(), 3);
    assert_eq!(again.comdats().map(|id| again.comdat(id).selection()).collect::<Vec<_>>(), [ComdatSelection::LARGEST]);
    Ok(())
}

#[test]
fn constants_are_not_folded() -> Result<()> {
    let mut module = Module::new(Release::LLVM_22);
    let (two, zero) = (module.const_i32(2), module.const_i32(0));
    let sum = module.const_binary(BinaryOp::ADD, two, two, Flags::NSW)?;
    let narrow = module.const_cast(CastOp::TRUNC, sum, TypeId::I8)?;
    let zero_bytes = module.const_bytes([0; 3]);
    let zero_fields = module.const_struct(&[zero, zero])?;
    let all = module.const_struct(&[narrow, zero_bytes, zero_fields])?;
    let variable = module.add_variable("g", module.constant(all).ty())?;
    module.set_initializer(variable, all)?;

    let again = round_trip(&module);
    let initializer = again.global_named("g").unwrap().as_variable().unwrap().initializer().unwrap();
    let ConstantKind::Aggregate(all) = again.constant(initializer).kind() else { panic!("the struct was folded") };
    let parts: Vec<_> = all.elements().map(|part| again.constant(part).kind()).collect();
    let [ConstantKind::Cast(cast), ConstantKind::Data(data), ConstantKind::Aggregate(fields)] = parts[..] else {
        panic!("{parts:?}")
    };
    assert!(matches!(again.constant(cast.operand()).kind(), ConstantKind::Binary(sum) if sum.flags() == Flags::NSW));
    assert_eq!((data.bytes(), fields.elements().len()), (&[0; 3][..], 2));
    Ok(())
}

#[test]
fn an_absent_numerator_stays_absent() -> Result<()> {
    let mut module = Module::new(Release::LLVM_22);
    let node = module.add_node(di::FixedPointType::new().factor(-3))?;
    module.set_named_metadata("n", &[node])?;
    round_trip(&module);
    Ok(())
}

#[test]
fn an_empty_module_keeps_its_release_whatever_its_kinds_suggest() -> Result<()> {
    for release in releases() {
        let mut module = Module::new(release);
        assert_eq!(round_trip(&module).release(), release);
        let (variable, node) = (module.add_variable("g", TypeId::I8)?, module.add_node(di::Tuple::new())?);
        // Each is numbered by some release, in this order.
        for kind in ["mmra", "noalias.addrspace", "callee_type", "nofree", "captures", "alloc_token", "implicit.ref"] {
            module.set_attachment(variable, kind, node)?;
        }
        assert_eq!(round_trip(&module).release(), release);
    }
    Ok(())
}
