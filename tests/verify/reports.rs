//! What a caller learns of a fault, on modules that were built and edited.

use irpack::ir::build::di;
use irpack::ir::dwarf::Tag;
use irpack::ir::{BinaryOp, Flags, TypeId};
use irpack::{ErrorKind, Result};

use crate::with_function;

#[test]
fn a_fault_names_its_function_block_and_instruction() -> Result<()> {
    let (mut module, function) = with_function();
    let mut builder = module.builder(function)?;
    let (entry, argument) = (builder.append_block("entry")?, builder.argument(1)?);
    builder.position_at_end(entry)?;
    let first = builder.binary(BinaryOp::ADD, argument, argument, Flags::EMPTY)?;
    let second = builder.binary(BinaryOp::MUL, first, argument, Flags::EMPTY)?;
    builder.ret(second)?;
    builder.module().verify()?;

    builder.position_before(first)?;
    builder.move_here(second)?;
    let [fault] = &module.faults()[..] else { panic!("{:?}", module.faults()) };
    assert_eq!((fault.function(), fault.block(), fault.instruction()), (Some(function), Some(entry), Some(second)));
    let line = "@f, block %entry, instruction 1 (%2 = mul): the definition of %3 does not dominate this use";
    assert_eq!(fault.to_string(), line);
    let error = module.verify().unwrap_err();
    assert_eq!((error.kind(), error.to_string().as_str()), (ErrorKind::Invalid, line));
    Ok(())
}

#[test]
fn every_fault_is_given_and_the_error_lists_the_first_hundred() -> Result<()> {
    let (mut module, function) = with_function();
    let mut builder = module.builder(function)?;
    (0..103).try_for_each(|_| builder.append_block("").map(drop))?;
    assert_eq!(module.faults().len(), 103);
    let message = module.verify().unwrap_err().to_string();
    assert!(message.starts_with("103 faults:\n  @f, block %2: the block does not end in a terminator\n"), "{message}");
    assert!(message.ends_with("\n  and 3 more") && message.lines().count() == 102, "{message}");
    Ok(())
}

#[test]
fn a_forward_reference_is_a_fault_until_it_is_resolved() -> Result<()> {
    let (mut module, function) = with_function();
    let mut builder = module.builder(function)?;
    let (entry, later) = (builder.append_block("")?, builder.forward_reference(TypeId::I32)?);
    builder.position_at_end(entry)?;
    builder.ret(later)?;
    assert!(builder.module().verify().unwrap_err().message().contains("an operand was never defined"));
    builder.replace_all_uses(later, builder.argument(1)?)?;
    module.verify()
}

#[test]
fn a_node_is_checked_only_once_a_root_reaches_it() -> Result<()> {
    let (mut module, _) = with_function();
    let node = module.add_node(di::BasicType::new().tag(Tag::MEMBER).name("odd"))?;
    module.verify()?;
    module.set_named_metadata("kept", &[node, node])?;
    let [fault] = &module.faults()[..] else { panic!("{:?}", module.faults()) };
    assert_eq!((fault.node(), fault.global(), fault.is_debug_info()), (Some(node), None, true));
    assert!(fault.to_string().starts_with("!kept, !DIBasicType \"odd\": "), "{fault}");
    Ok(())
}

/// LLVM 23's reader mends these, so no tool of its can judge them.
#[test]
fn forms_that_a_release_only_upgrades_are_faults_in_it() {
    let cast = "define i32 @f() { %a = musttail call i32 @f()  %b = bitcast i32 %a to i32  ret i32 %b }";
    let import = r#"!llvm.dbg.cu = !{!0}  !llvm.module.flags = !{!3}  !3 = !{i32 2, !"Debug Info Version", i32 3}
        !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""), imports: !{!1})
        !1 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !2)
        !2 = distinct !DISubprogram(unit: !0, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition)"#;
    for (text, message) in [(cast, "must be followed by `ret`"), (import, "what is local to a function")] {
        let options = irpack::text::ParseOptions::default().with_release(irpack::Release::LLVM_23);
        let module = irpack::Module::from_text_with(text.as_bytes(), &options).unwrap().into_module();
        assert!(module.faults().iter().any(|fault| fault.message().contains(message)), "{:?}", module.faults());
    }
}

#[test]
fn named_metadata_that_llvm_crashes_on_is_a_fault() {
    for (text, message) in [
        ("!llvm.dependent-libraries = !{!0}  !0 = !{}", "the name of a library"),
        (r#"!llvm.module.flags = !{!0}  !0 = !{i32 1, !"Code Model", !{}}"#, "must be an integer"),
    ] {
        let error = text.parse::<irpack::Module>().unwrap().verify().unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}
