//! Sizes, alignments and offsets. `tests/llvm_tools/analysis.rs` compares many more with LLVM's.

use irpack::ir::{DataLayout, Flags, TypeId};
use irpack::{ErrorKind, Module, Release, Result};

fn with_layout(release: Release, text: &str) -> Result<(Module, DataLayout)> {
    let mut module = Module::new(release);
    module.set_data_layout(text);
    DataLayout::new(&module).map(|layout| (module, layout))
}

/// The bits, store size, size, alignment and preferred alignment.
fn measures(release: Release, text: &str, make: impl FnOnce(&mut Module) -> Result<TypeId>) -> Result<[u64; 5]> {
    let (mut module, layout) = with_layout(release, text)?;
    let ty = make(&mut module)?;
    let it = layout.of_type(&module, ty)?;
    Ok([it.bits(), it.store_size(), it.size(), it.align().bytes(), it.preferred_align().bytes()])
}

#[test]
fn the_string_and_the_defaults_give_each_type_its_measures() -> Result<()> {
    let new = Release::LLVM_22;
    assert_eq!(measures(new, "", |_| Ok(TypeId::I128))?, [128, 16, 16, 4, 8]);
    assert_eq!(measures(new, "i128:128", |module| module.int_type(65))?, [65, 9, 16, 16, 16]);
    assert_eq!(measures(new, "f80:32", |module| Ok(module.x86_fp80_type()))?, [80, 10, 12, 4, 4]);
    assert_eq!(measures(new, "p:32:32-p7:160:256:256:32", |module| module.pointer_type(7))?, [160, 20, 32, 32, 32]);
    assert_eq!(measures(new, "p:16:8", |module| module.pointer_type(3))?, [16, 2, 2, 1, 1]);
    assert_eq!(measures(new, "", |module| module.vector_type(TypeId::I1, 17))?, [17, 3, 4, 4, 4]);
    assert_eq!(measures(new, "a:32", |module| module.struct_type(&[TypeId::I8]))?, [8, 1, 4, 4, 4]);
    assert_eq!(measures(new, "", |module| module.packed_struct_type(&[TypeId::I8, TypeId::I32]))?, [40, 5, 5, 1, 8]);
    Ok(())
}

#[test]
fn some_measures_depend_on_the_release() -> Result<()> {
    let padding = |module: &mut Module| module.target_type("dx.Padding", &[], &[12]);
    assert_eq!(measures(Release::LLVM_21, "", padding)?[2], 8);
    assert_eq!(measures(Release::LLVM_22, "", padding)?[2], 12);
    assert_eq!(measures(Release::LLVM_23, "ve", |module| module.vector_type(TypeId::I32, 4))?[3], 4);
    let error = with_layout(Release::LLVM_22, "e-ve").unwrap_err();
    assert_eq!(error.to_string(), "\"ve\" in a data layout needs LLVM 23, and the module is for LLVM 22");
    Ok(())
}

#[test]
fn what_is_not_about_types() -> Result<()> {
    let (_, layout) = with_layout(Release::LLVM_22, "E-m:e-p3(shared):32:32:32:24-pu4:64:64-n16:32-S64-A5-P1-G2-ni:7")?;
    assert!(layout.is_big_endian());
    assert_eq!(
        [layout.alloca_address_space(), layout.program_address_space(), layout.globals_address_space()],
        [5, 1, 2]
    );
    assert_eq!(["shared", "A", "other"].map(|name| layout.address_space_named(name)), [Some(3), Some(5), None]);
    assert_eq!([layout.pointer_bits(3), layout.index_bits(3), layout.index_bits(9)], [32, 24, 64]);
    assert_eq!([3, 4, 7].map(|space| layout.is_integral(space)), [true, false, false]);
    assert_eq!((layout.native_integer_bits(), layout.stack_align().unwrap().bytes()), (&[16, 32][..], 8));
    for text in ["e-", "p:64", "i32:24", "A16777216", "p3(x:8:8", "é"] {
        assert_eq!(with_layout(Release::LLVM_22, text).unwrap_err().kind(), ErrorKind::Invalid, "{text}");
    }
    Ok(())
}

#[test]
fn a_type_without_a_size_is_an_error_until_it_has_one() -> Result<()> {
    let (mut module, layout) = with_layout(Release::LLVM_22, "")?;
    let (inner, other) = (module.declare_struct("inner")?, module.declare_struct("other")?);
    let outer = module.array_type(inner, 3)?;
    assert_eq!(layout.of_type(&module, outer).unwrap_err().to_string(), "%inner has no size");
    module.define_struct(inner, &[TypeId::I8, TypeId::I16])?;
    assert_eq!(layout.of_type(&module, outer)?.size(), 12);
    assert_eq!(layout.field_offset(&module, inner, 2).unwrap_err().to_string(), "%inner has no field 2");

    let around = module.struct_type(&[other])?;
    module.define_struct(other, &[around])?;
    assert_eq!(layout.of_type(&module, other).unwrap_err().to_string(), "%other contains itself");
    let scalable = module.scalable_vector_type(TypeId::I32, 4)?;
    let [alike, mixed] = [module.struct_type(&[scalable; 2])?, module.struct_type(&[scalable, TypeId::I8])?];
    assert!(layout.of_type(&module, alike)?.is_scalable() && layout.of_type(&module, mixed).is_err());
    Ok(())
}

#[test]
fn nesting_takes_neither_stack_nor_time_and_sizes_do_not_wrap() -> Result<()> {
    let (mut module, layout) = with_layout(Release::LLVM_22, "")?;
    let deep = (0..40_000).try_fold(TypeId::I16, |ty, _| module.array_type(ty, 1))?;
    let wide = (0..59).try_fold(deep, |half, _| module.struct_type(&[half, half]))?;
    assert_eq!(layout.of_type(&module, wide)?.size(), 1 << 60);
    for too_large in [module.struct_type(&[wide, wide])?, module.array_type(wide, u64::MAX)?] {
        assert!(layout.of_type(&module, too_large).unwrap_err().to_string().ends_with("2^64 bits or more"));
    }
    Ok(())
}

#[test]
fn an_offset_wraps_at_the_index_width() -> Result<()> {
    let (mut module, layout) = with_layout(Release::LLVM_22, "p:64:64:64:16")?;
    let row = module.array_type(TypeId::I32, 10)?;
    let ty = module.struct_type(&[TypeId::I8, row])?;
    let signature = module.function_type(TypeId::VOID, &[TypeId::PTR, TypeId::I32])?;
    let function = module.add_function("f", signature)?;
    let [back, one, far] = [-1, 1, 1000].map(|index| module.const_i32(index));
    let constant = module.const_gep(ty, function, &[back, one, one], Flags::EMPTY)?;
    assert_eq!(layout.constant_gep_offset(&module, constant), Some(-44 + 4 + 4));
    assert_eq!(layout.constant_gep_offset(&module, one), None);

    let mut builder = module.builder(function)?;
    let entry = builder.append_block("")?;
    builder.position_at_end(entry)?;
    let (pointer, unknown) = (builder.argument(0)?, builder.argument(1)?);
    builder.gep(ty, pointer, &[far.into()])?;
    builder.gep(ty, pointer, &[unknown.into()])?;
    let offsets = module.body(function).unwrap().instructions().map(|gep| layout.gep_offset(&module, gep));
    assert_eq!(offsets.collect::<Vec<_>>(), [Some(44_000 - 65_536), None]);
    Ok(())
}
