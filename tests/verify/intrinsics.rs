//! Intrinsics against their release's definitions. None of these is declared with attributes.

use irpack::ir::{TypeId, Value};
use irpack::{Module, Release};

/// A module that calls `name`. An argument is an integer of its type, or else an `alloca` or a parameter.
fn calling(release: u32, name: &str, result: TypeId, arguments: &[(TypeId, Option<i64>)]) -> Module {
    let build = || -> irpack::Result<Module> {
        let mut module = Module::new(Release::new(release)?);
        let types: Vec<TypeId> = arguments.iter().map(|argument| argument.0).collect();
        let (signature, own) = (module.function_type(result, &types)?, module.function_type(TypeId::VOID, &types)?);
        let (callee, caller) = (module.add_function(name, signature)?, module.add_function("f", own)?);
        let mut builder = module.builder(caller)?;
        builder.append_block("").and_then(|entry| builder.position_at_end(entry))?;
        let mut values: Vec<Value> = Vec::new();
        for (position, &(ty, number)) in arguments.iter().enumerate() {
            values.push(match number {
                Some(number) => builder.module_mut().const_int(ty, number)?.into(),
                None if ty == TypeId::PTR => builder.alloca(TypeId::I32)?.into(),
                None => builder.argument(position)?.into(),
            });
        }
        builder.call(callee, &values)?;
        builder.ret_void()?;
        Ok(module)
    };
    build().unwrap()
}

#[track_caller]
fn assert_fault(module: &Module, expected: &str) {
    let faults = module.faults();
    assert!(faults.iter().any(|fault| fault.message().contains(expected)), "{faults:#?}");
}

#[test]
fn a_signature_is_the_one_of_the_release() {
    calling(22, "llvm.readcyclecounter", TypeId::I64, &[]).verify().unwrap();
    assert_fault(&calling(22, "llvm.readcyclecounter", TypeId::I32, &[]), "cannot have type i32 ()");
    assert_fault(&calling(22, "llvm.smax.i8", TypeId::I8, &[(TypeId::I8, None), (TypeId::I16, None)]), "cannot have");
    let marker = |release| calling(release, "llvm.lifetime.start.p0", TypeId::VOID, &[(TypeId::PTR, None)]);
    marker(22).verify().unwrap();
    assert_fault(&marker(21), "cannot have type void (ptr)");
    // To a release without it, it is some function.
    calling(18, "llvm.scmp", TypeId::VOID, &[]).verify().unwrap();
}

#[test]
fn from_llvm_23_even_an_unused_declaration_must_fit() {
    let verdicts = [Release::LLVM_22, Release::LLVM_23].map(|release| {
        let mut module = Module::new(release);
        module.function_type(TypeId::I32, &[]).and_then(|ty| module.add_function("llvm.trap", ty)).unwrap();
        module.verify().is_ok()
    });
    assert_eq!(verdicts, [true, false]);
}

#[test]
fn what_llvm_s_reader_mends_is_a_warning() {
    let sized = calling(22, "llvm.lifetime.start.p0", TypeId::VOID, &[(TypeId::I64, Some(4)), (TypeId::PTR, None)]);
    let misspelt = calling(22, "llvm.ctpop.i64", TypeId::I8, &[(TypeId::I8, None)]);
    for (module, expected) in [(sized, "earlier release"), (misspelt, "to @llvm.ctpop.i8")] {
        module.verify().unwrap();
        assert!(module.warnings().iter().any(|warning| warning.message().contains(expected)), "{expected}");
    }
}

#[test]
fn an_immediate_is_a_constant() {
    let abs = |flag| calling(19, "llvm.abs.i8", TypeId::I8, &[(TypeId::I8, None), (TypeId::I1, flag)]);
    abs(Some(0)).verify().unwrap();
    assert_fault(&abs(None), "argument 1 must be a plain number");
}

#[test]
#[cfg(feature = "target-intrinsics")]
fn an_immediate_is_within_the_range_of_its_definition() {
    let name = "llvm.nvvm.setmaxnreg.inc.sync.aligned.u32";
    let with = |count| calling(22, name, TypeId::VOID, &[(TypeId::I32, Some(count))]);
    [24, 256].into_iter().for_each(|count| with(count).verify().unwrap());
    [16, 264, -8].into_iter().for_each(|count| assert_fault(&with(count), "outside its `range`"));
    assert_fault(&calling(22, name, TypeId::VOID, &[(TypeId::I64, Some(24))]), "cannot have type");
}
