//! Annotation maps and argument attachments, through export and import.

use irpack::ir::build::di;
use irpack::ir::{Metadata, TypeId};
use irpack::{ErrorKind, Module, Release, Result};

use crate::round_trip;
use crate::samples::{annotated, annotation_lines, define, releases};

#[test]
fn maps_come_back_in_every_release_and_leave_no_global() -> Result<()> {
    for release in releases() {
        let module = annotated(release)?;
        let again = round_trip(&module);
        assert_eq!(again.globals().count(), 1);
        assert_eq!(annotation_lines(&again), annotation_lines(&module));
        assert_eq!(annotation_lines(&again).len(), 9);
    }
    Ok(())
}

#[test]
fn a_module_without_either_carries_nothing() -> Result<()> {
    let mut module = annotated(Release::LLVM_22)?;
    let mentions = |module: &Module| module.to_bitcode().unwrap().windows(7).any(|bytes| bytes == b"irpack.");
    assert!(mentions(&module));
    for name in ["", "empty", "llvm.gc.root"] {
        module.remove_annotation_map(name);
    }
    assert!(!mentions(&module));
    Ok(())
}

#[test]
fn holders_step_aside_for_the_module_s_own_names() -> Result<()> {
    let mut module = annotated(Release::LLVM_22)?;
    module.add_variable("irpack.annotations.0", TypeId::I8)?;
    module.add_variable("", TypeId::I8)?;
    round_trip(&module);
    module.add_variable("irpack.annotations", TypeId::I8)?;
    assert!(module.to_bitcode().unwrap_err().to_string().contains("@irpack.annotations: this name is reserved"));
    Ok(())
}

#[test]
fn a_key_or_value_that_no_global_can_have_is_refused_by_name() -> Result<()> {
    let mut module = Module::new(Release::LLVM_22);
    let scalable = module.scalable_vector_type(TypeId::I32, 4)?;
    let (one, none) = (module.const_i32(1), module.const_zero(TypeId::TOKEN)?);
    for (key, value, expected) in [
        (TypeId::TOKEN, one, "the key token cannot be exported"),
        (TypeId::VOID, one, "the key void cannot be exported"),
        (scalable, one, "the key <vscale x 4 x i32> cannot be exported"),
        (TypeId::I8, none, "the value for i8 cannot be exported"),
    ] {
        module.remove_annotation_map("m");
        module.create_annotation_map("m")?.put(key, value)?;
        let error = module.to_bitcode().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unexportable);
        assert!(error.to_string().starts_with(&format!("the annotation map \"m\": {expected}")), "{error}");
    }
    Ok(())
}

#[test]
fn argument_attachments_come_back_in_every_release() -> Result<()> {
    for release in releases() {
        let mut module = Module::new(release);
        let defined = define(&mut module, "f", &[TypeId::I32, TypeId::DOUBLE], |_| Ok(()))?;
        let signature = module.variadic_function_type(TypeId::TOKEN, &[TypeId::METADATA, TypeId::I8])?;
        let declared = module.add_function("llvm.made.up", signature)?;
        let text = module.add_string("metres");
        let node = module.add_tuple([Some(Metadata::from(text))])?;
        for (function, position, kind) in
            [(defined, 1, "unit"), (defined, 1, "range"), (defined, 0, "z"), (declared, 1, "unit")]
        {
            module.set_argument_attachment(function, position, kind, node)?;
        }
        module.set_attachment(defined, "own", node)?;

        let again = round_trip(&module);
        let kinds: Vec<_> = again.global_named("f").unwrap().argument_attachments(1).map(|(kind, _)| kind).collect();
        assert_eq!(kinds, [&b"range"[..], b"unit"]);
        assert_eq!(again.custom_metadata_kinds().collect::<Vec<_>>(), [&b"unit"[..], b"z", b"own"]);
    }
    Ok(())
}

#[test]
fn a_debug_record_that_names_a_holder_gets_poison() -> Result<()> {
    let renamed = |mut bitcode: Vec<u8>, from: &str, to: &str| {
        let at = bitcode.windows(from.len()).rposition(|name| name == from.as_bytes()).unwrap();
        bitcode[at..at + to.len()].copy_from_slice(to.as_bytes());
        Module::from_bitcode(&bitcode)
    };
    let mut module = Module::new(Release::LLVM_22);
    let one = module.const_i32(1);
    module.create_annotation_map("sizes")?.put(TypeId::I8, one)?;
    // Under another name, the table and its holders are ordinary globals.
    let mut plain = renamed(module.to_bitcode()?, "irpack.annotations", "hidden.annotations")?;
    let holder = plain.globals().find(|global| global.name() != b"hidden.annotations").unwrap().id();
    let (signature, scope) = (plain.function_type(TypeId::VOID, &[])?, plain.add_distinct_node(di::Subprogram::new())?);
    let variable = plain.add_node(di::LocalVariable::new().name("x").scope(scope))?;
    let (function, expression) = (plain.add_function("f", signature)?, plain.add_node(di::Expression::new())?);
    let mut builder = plain.builder(function)?;
    let entry = builder.append_block("")?;
    builder.position_at_end(entry)?;
    builder.set_location(irpack::ir::DebugLoc::new(1, 1, scope))?;
    builder.debug_value(holder, variable, expression)?;
    builder.ret_void()?;

    let imported = renamed(plain.to_bitcode()?, "hidden.annotations", "irpack.annotations")?;
    assert_eq!((imported.annotation_map("sizes").unwrap().len(), imported.globals().count()), (1, 1));
    assert!(imported.to_string().contains("#dbg_value(ptr poison, "), "{imported}");
    assert!(Module::from_bytes(&imported.to_bytes()?)? == imported);
    Ok(())
}
