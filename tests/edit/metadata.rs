//! Attachments, locations, and what transformations do with them.

use irpack::ir::build::di;
use irpack::ir::*;
use irpack::{Module, Release, Result};

use crate::samples::{describe, with_debug_info};
use crate::support::*;

/// The opcode, line and kinds of attachment of each instruction of `@f`.
fn summary(module: &Module) -> Vec<String> {
    let describe = |inst: Instruction| {
        let kinds: String = inst.attachments().map(|(kind, _)| format!(" !{}", kind.escape_ascii())).collect();
        format!("{} {}{kinds}", inst.opcode_name(), inst.location().map_or(0, |at| at.line()))
    };
    module.body(id(module, "f")).unwrap().instructions().map(describe).collect()
}

#[test]
fn metadata_attaches_to_globals_functions_and_arguments() -> Result<()> {
    let mut m = new_module();
    let signature = m.function_type(TypeId::VOID, &[TypeId::I32, TypeId::PTR])?;
    let (g, f) = (m.add_variable("g", TypeId::I8)?, m.add_function("f", signature)?);
    let (a, b) = (m.add_tuple(["a"])?, m.add_tuple(["b", "b"])?);
    m.add_attachment(g, "note", a)?;
    m.add_attachment(g, "note", b)?;
    m.set_argument_attachment(f, 1, "note", a)?;
    m.set_argument_attachment(f, 1, "note", b)?;
    m.set_argument_attachment(f, 0, "note", a)?;
    m.set_attachment(f, "note", a)?;
    m.set_argument_attachment(f, 0, "note", None)?;
    always(&m, |m| {
        let (g, f) = (m.global(id(m, "g")), m.global(id(m, "f")));
        let len = |(kind, node): (&[u8], NodeId)| (kind == b"note").then(|| m.node(node).references().count()).unwrap();
        assert_eq!(g.attachments().map(len).collect::<Vec<_>>(), [1, 2]);
        assert_eq!(f.attachments().map(len).collect::<Vec<_>>(), [1]);
        assert_eq!([0, 1].map(|at| f.argument_attachments(at).map(len).collect::<Vec<_>>()), [vec![], vec![2]]);
    });
    m.set_attachment(g, "note", None)?;
    has_lines(&m, &["@g = external global i8"]);
    Ok(())
}

#[test]
fn the_builder_stamps_and_adopts_and_moving_and_cloning_keep() -> Result<()> {
    let mut m = new_module();
    let (mut b, _) = define(&mut m, "f", TypeId::VOID, &[TypeId::I32])?;
    let (f, x) = (b.function(), b.argument(0)?);
    let (scope, note) = (describe(b.module_mut(), f)?.0, b.module_mut().add_tuple(["n"])?);
    let bare = b.freeze(x)?;
    b.set_location(DebugLoc::new(5, 1, scope))?;
    b.stamp("note", note)?;
    b.stamp("annotation", note)?;
    let add = b.add(x, x)?;
    b.set_location(DebugLoc::new(6, 1, scope))?;
    b.stamp("annotation", None)?;
    let sub = b.sub(x, x)?;
    b.stamp("note", None)?;
    let ret = b.ret_void()?;
    b.position_before(add)?;
    b.mul(x, x)?;
    b.position_after(bare)?;
    b.xor(x, x)?;
    b.move_here(sub)?;
    b.position_before(ret)?;
    b.clone_instruction(add)?;
    let add = "add 5 !annotation !note";
    always(&m, |m| assert_eq!(summary(m), ["freeze 0", "xor 0", "sub 6 !note", "mul 5", add, add, "ret 6"]));
    Ok(())
}

#[test]
fn one_call_drops_all_attachments_but_the_location_and_some_kinds() -> Result<()> {
    let mut m = new_module();
    let (mut b, _) = define(&mut m, "f", TypeId::VOID, &[])?;
    let f = b.function();
    let (scope, note) = (describe(b.module_mut(), f)?.0, b.module_mut().add_tuple(["n"])?);
    let ret = b.ret_void()?;
    b.set_location_of(ret, DebugLoc::new(9, 1, scope))?;
    ["a", "b", "annotation", "c"].into_iter().try_for_each(|kind| b.set_attachment(ret, kind, note))?;
    b.drop_attachments_except(ret, &["b", "annotation", "absent"])?;
    always(&m, |m| assert_eq!(summary(m), ["ret 9 !annotation !b"]));
    Ok(())
}

#[test]
fn stripping_leaves_no_debug_info_and_all_else() -> Result<()> {
    for release in [Release::LLVM_14, Release::LLVM_18, Release::LLVM_22] {
        let mut m = with_debug_info(release)?;
        let (level, file) = (m.const_i32(2), m.add_node(di::File::new().filename("b.c"))?);
        m.set_module_flag(FlagBehavior::MAX, "PIC Level", level)?;
        m.set_module_flag(FlagBehavior::MAX, "Dwarf Version", level)?;
        let inner = m.add_tuple([file])?;
        let (outer, g) = (m.add_tuple([inner])?, m.add_variable("g", TypeId::I8)?);
        m.set_attachment(g, "origin", outer)?;
        m.append_named_metadata("origins", outer)?;
        always(&m, |m| {
            let mut m = m.clone();
            assert!(m.strip_debug_info());
            assert!(!m.strip_debug_info());
            let text = m.to_string();
            assert!(["dbg", "!DI", "Version", "origin"].iter().all(|word| !text.contains(word)), "{text}");
            let nodes = ["!1 = !{!\"kept\"}", "!2 = distinct !{!2, !3}", "!3 = !{!\"llvm.loop.mustprogress\"}"];
            has_lines(
                &m,
                &[&["!llvm.module.flags = !{!0}", "!0 = !{i32 7, !\"PIC Level\", i32 2}"][..], &nodes].concat(),
            );
        });
    }
    Ok(())
}

#[test]
fn a_loop_that_had_only_locations_loses_its_attachment() -> Result<()> {
    let mut m = with_debug_info(Release::LLVM_22)?;
    let body = m.body(id(&m, "count")).unwrap();
    let hints = body.instructions().find_map(|inst| inst.attachment("llvm.loop")).unwrap();
    let location = m.node(hints).as_tuple().unwrap().get(1).unwrap();
    m.replace_operand(hints, 2, location)?;
    m.strip_debug_info();
    always(&m, |m| assert!(!m.to_string().contains("llvm.loop")));
    Ok(())
}

#[test]
fn named_metadata_and_flags_are_set_and_removed() -> Result<()> {
    let mut m = new_module();
    let (one, two, node) = (m.const_i32(1), m.const_i32(2), m.add_tuple([7])?);
    m.set_module_flag(FlagBehavior::ERROR, "a", one)?;
    m.set_module_flag(FlagBehavior::WARNING, "b", "text")?;
    m.set_module_flag(FlagBehavior::MAX, "a", two)?;
    m.append_named_metadata("gone", node)?;
    m.set_named_metadata("kept", &[node, node])?;
    assert!(m.remove_named_metadata("gone") && !m.remove_named_metadata("gone"));
    assert_eq!(m.module_flag("a"), Some(two.into()));
    let nodes = ["!0 = !{i32 7, !\"a\", i32 2}", "!1 = !{i32 2, !\"b\", !\"text\"}", "!2 = !{i64 7}"];
    has_lines(&m, &[&["!llvm.module.flags = !{!0, !1}", "!kept = !{!2, !2}"][..], &nodes].concat());
    Ok(())
}
