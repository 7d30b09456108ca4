//! Declaring intrinsics by name. The expected text is what each release's `llvm-dis` prints.

use irpack::ir::{GlobalId, TypeId};
use irpack::{ErrorKind, Module, Release, Result};

/// The function's attributes and declaration as the module holds them. Under its own name it would print LLVM's.
fn held(module: &Module, function: GlobalId) -> String {
    let mut copy = module.clone();
    copy.rename_global(function, module.global(function).name().strip_prefix(b"llvm.").unwrap()).unwrap();
    copy.display(function).to_string().replace('@', "@llvm.")
}

#[test]
fn an_intrinsic_has_the_name_signature_and_attributes_of_its_release() -> Result<()> {
    let (old, new) = ("nocallback nofree nosync nounwind willreturn", "memory(argmem: readwrite)");
    let rows = [
        (14, "argmemonly nofree nosync nounwind willreturn".to_owned(), "p0i8(i64 immarg, i8* nocapture)"),
        (15, format!("argmemonly {old}"), "p0(i64 immarg, ptr nocapture)"),
        (20, format!("{old} {new}"), "p0(i64 immarg, ptr nocapture)"),
        (21, format!("{old} {new}"), "p0(i64 immarg, ptr captures(none))"),
        (23, format!("{old} {new}"), "p0(ptr captures(none))"),
    ];
    for (release, attributes, rest) in rows {
        let mut module = Module::new(Release::new(release)?);
        let pointer = module.pointer_to(TypeId::I8, 0)?;
        let start = module.declare_intrinsic("llvm.lifetime.start", &[pointer])?;
        let expected = format!("; Function Attrs: {attributes}\ndeclare void @llvm.lifetime.start.{rest} #0");
        assert_eq!([held(&module, start), module.display(start).to_string()], [&expected[..]; 2]);
        assert_eq!(module.declare_intrinsic("llvm.lifetime.start", &[pointer])?, start);
        assert!(module.faults().is_empty() && module.warnings().is_empty());
    }
    Ok(())
}

#[test]
fn types_follow_from_the_overloaded_ones() -> Result<()> {
    let mut module = Module::new(Release::LLVM_22);
    let (words, flags) = (module.scalable_vector_type(TypeId::I32, 4)?, module.int_type(2)?);
    let pointers = module.scalable_vector_type(TypeId::PTR, 4)?;
    let rows: [(&str, &[TypeId], &str); 5] = [
        ("llvm.trap", &[], "void @llvm.trap()"),
        ("llvm.scmp", &[flags, TypeId::I8], "range(i2 -1, -2) i2 @llvm.scmp.i2.i8(i8, i8)"),
        ("llvm.vector.reduce.add", &[words], "i32 @llvm.vector.reduce.add.nxv4i32(<vscale x 4 x i32>)"),
        ("llvm.vector.deinterleave2", &[words], "{ <vscale x 2 x i32>, <vscale x 2 x i32> } @llvm.vector.deint"),
        (
            "llvm.masked.scatter",
            &[words, pointers],
            ".nxv4p0(<vscale x 4 x i32>, <vscale x 4 x ptr>, <vscale x 4 x i1>)",
        ),
    ];
    for (name, overloads, expected) in rows {
        let function = module.declare_intrinsic(name, overloads)?;
        assert!(held(&module, function).contains(expected), "{}", held(&module, function));
    }
    Ok(())
}

#[test]
fn structs_are_spelt_by_name_or_else_numbered() -> Result<()> {
    let mut module = Module::new(Release::LLVM_22);
    let named = module.add_struct("Pair", &[TypeId::I8])?;
    let literal = module.struct_type(&[named, TypeId::FLOAT])?;
    let (first, second) = (module.add_struct("", &[TypeId::I8])?, module.add_struct("", &[TypeId::I16])?);
    for (ty, suffix) in [(literal, "sl_s_Pairsf32s"), (first, "s_s.0"), (second, "s_s.1"), (first, "s_s.0")] {
        let function = module.declare_intrinsic("llvm.is.constant", &[ty])?;
        assert_eq!(module.global(function).name(), format!("llvm.is.constant.{suffix}").as_bytes());
    }
    assert!(module.warnings().is_empty());
    Ok(())
}

#[test]
#[cfg(feature = "target-intrinsics")]
fn the_targets_have_theirs() -> Result<()> {
    let mut module = Module::new(Release::LLVM_19);
    let shorts = module.vector_type(TypeId::I16, 8)?;
    let rows: [(&str, &[TypeId], &str); 3] = [
        ("llvm.aarch64.neon.smull", &[shorts], "<8 x i16> @llvm.aarch64.neon.smull.v8i16(<8 x i8>, <8 x i8>)"),
        ("llvm.x86.sse2.psad.bw", &[], "<2 x i64> @llvm.x86.sse2.psad.bw(<16 x i8>, <16 x i8>)"),
        ("llvm.amdgcn.dispatch.ptr", &[], "align 4 ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()"),
    ];
    for (name, overloads, expected) in rows {
        let function = module.declare_intrinsic(name, overloads)?;
        assert!(held(&module, function).contains(expected), "{}", held(&module, function));
    }
    Ok(())
}

#[test]
fn a_refusal_says_why_and_declares_nothing() -> Result<()> {
    let mut module = Module::new(Release::LLVM_18);
    module.add_variable("llvm.ctpop.i8", TypeId::I8)?;
    let huge = (0..64).try_fold(TypeId::I8, |ty, _| module.struct_type(&[ty, ty]))?;
    let rows: [(&str, &[TypeId], &str); 10] = [
        ("ctpop", &[TypeId::I32], "starts with `llvm.`"),
        ("llvm.ctpoop", &[], "LLVM 18 has no intrinsic `llvm.ctpoop`"),
        ("llvm.trap.i32", &[], "has no intrinsic"),
        ("llvm.ctpop.i32", &[], "without its types, as `llvm.ctpop`"),
        ("llvm.scmp", &[], "needs LLVM 19"),
        ("llvm.flt.rounds", &[], "only up to LLVM 15"),
        ("llvm.ctpop", &[], "takes 1 overloaded type in LLVM 18, not 0"),
        ("llvm.ctpop", &[TypeId::FLOAT], "cannot be overloaded on float"),
        ("llvm.ctpop", &[TypeId::I8], "is not a function of type i8 (i8)"),
        ("llvm.is.constant", &[huge], "cannot spell"),
    ];
    for (name, overloads, expected) in rows {
        let error = module.declare_intrinsic(name, overloads).unwrap_err();
        assert!(error.kind() == ErrorKind::Misuse && error.to_string().contains(expected), "{error}");
    }
    assert_eq!(module.functions().count(), 0);
    Ok(())
}
