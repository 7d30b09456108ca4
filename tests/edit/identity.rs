//! Which metadata nodes are one, and which stay apart.

use irpack::ir::build::di;
use irpack::ir::*;
use irpack::{ErrorKind, Release, Result};

use crate::samples::with_debug_info;
use crate::support::*;

fn temporary(module: &mut irpack::Module) -> Result<NodeId> {
    module.add_temporary_node(di::Tuple::new())
}

#[test]
fn equal_uniqued_nodes_are_one_and_distinct_nodes_stay_apart() -> Result<()> {
    let mut m = new_module();
    let distinct = di::Tuple::new().operands(["a"]);
    let nodes = [
        m.add_tuple(["a"])?,
        m.add_tuple(["a"])?,
        m.add_distinct_node(distinct.clone())?,
        m.add_distinct_node(distinct)?,
    ];
    m.set_named_metadata("roots", &nodes)?;
    has_lines(
        &m,
        &["!roots = !{!0, !0, !1, !2}", "!0 = !{!\"a\"}", "!1 = distinct !{!\"a\"}", "!2 = distinct !{!\"a\"}"],
    );
    always(&m, |m| assert_eq!(m.clone().add_tuple(["a"]).unwrap(), roots(m)[0]));
    Ok(())
}

#[test]
fn a_node_made_to_name_itself_becomes_distinct() -> Result<()> {
    let mut m = new_module();
    let (first, forward) = (m.add_tuple(["a"])?, temporary(&mut m)?);
    let second = m.add_tuple([forward])?;
    m.replace_operand(first, 0, first)?;
    m.replace_temporary(forward, second)?;
    m.set_named_metadata("roots", &[first, second])?;
    has_lines(&m, &["!0 = distinct !{!0}", "!1 = distinct !{!1}"]);
    Ok(())
}

#[test]
fn temporaries_build_uniqued_cycles_and_two_of_one_shape_stay_apart() -> Result<()> {
    let mut m = new_module();
    for _ in 0..2 {
        let forward = temporary(&mut m)?;
        let inner = m.add_tuple([forward])?;
        let outer = m.add_tuple([inner])?;
        m.replace_temporary(forward, outer)?;
        m.append_named_metadata("roots", forward)?;
    }
    has_lines(&m, &["!roots = !{!0, !2}", "!0 = !{!1}", "!1 = !{!0}", "!2 = !{!3}", "!3 = !{!2}"]);
    Ok(())
}

#[test]
fn nodes_that_become_equal_through_a_temporary_merge_and_old_ids_resolve() -> Result<()> {
    let mut m = new_module();
    let (forward, real) = (temporary(&mut m)?, m.add_tuple(["real"])?);
    let (a, b) = (m.add_tuple([forward])?, m.add_tuple([real])?);
    let (above_a, above_b) = (m.add_tuple([a])?, m.add_tuple([b])?);
    let holder = m.add_distinct_node(di::Tuple::new().operands([above_a]))?;
    m.set_named_metadata("roots", &[above_a, above_b, holder])?;
    m.replace_temporary(forward, real)?;
    assert_eq!([forward, a, above_a].map(|id| m.node(id).id()), [real, b, above_b]);
    assert_eq!(m.add_tuple([a])?, above_b);
    has_lines(&m, &["!roots = !{!0, !0, !3}", "!0 = !{!1}", "!1 = !{!2}", "!2 = !{!\"real\"}", "!3 = distinct !{!0}"]);
    Ok(())
}

#[test]
fn a_temporary_is_replaced_in_attachments_locations_and_records() -> Result<()> {
    let mut m = new_module();
    let (mut b, _) = define(&mut m, "f", TypeId::VOID, &[TypeId::I32])?;
    let (f, x) = (b.function(), b.argument(0)?);
    let [scope, variable, note] = [(); 3].map(|()| temporary(b.module_mut()).unwrap());
    let as_is = b.module_mut().add_node(di::Expression::new())?;
    b.set_location(DebugLoc::new(3, 4, scope))?;
    b.stamp("note", note)?;
    b.debug_value(x, variable, as_is)?;
    b.freeze(x)?;
    let module = b.module_mut();
    module.set_argument_attachment(f, 0, "note", note)?;
    let ((real_scope, real_variable), real_note) = (crate::samples::describe(module, f)?, module.add_tuple(["n"])?);
    for (old, new) in [(scope, real_scope), (variable, real_variable), (note, real_note)] {
        module.replace_temporary(old, new)?;
    }
    b.ret_void()?;
    always(&m, |m| {
        let (f, body) = (m.global(id(m, "f")), m.body(id(m, "f")).unwrap());
        let note = f.argument_attachments(0).next().unwrap().1;
        assert_eq!(m.node(note).as_tuple().unwrap().len(), 1);
        for entry in body.entry().unwrap().entries() {
            assert_eq!(Some(entry.location().unwrap().scope()), f.attachment("dbg"));
            assert_eq!(entry.attachment("note"), (!entry.is_debug_record()).then_some(note));
        }
    });
    Ok(())
}

#[test]
fn only_a_temporary_can_be_replaced_everywhere() -> Result<()> {
    let mut m = new_module();
    let (a, b, forward) = (m.add_tuple(["a"])?, m.add_distinct_node(di::Tuple::new())?, temporary(&mut m)?);
    refused(&mut m, "is not temporary", |m| m.replace_temporary(a, b));
    refused(&mut m, "is not temporary", |m| m.replace_temporary(b, a));
    refused(&mut m, "cannot replace itself", |m| m.replace_temporary(forward, forward));
    m.replace_temporary(forward, a)?;
    refused(&mut m, "already replaced", |m| m.replace_temporary(forward, b));
    Ok(())
}

#[test]
fn saving_with_a_temporary_is_an_error_that_names_it() -> Result<()> {
    let mut m = new_module();
    m.add_temporary_node(di::CompositeType::new().name("Widget"))?;
    for error in [m.to_bytes().unwrap_err(), m.to_bitcode().unwrap_err()] {
        assert!(error.kind() == ErrorKind::Unresolved && error.to_string().contains("Widget"), "{error}");
    }
    Ok(())
}

#[test]
fn a_node_like_another_leaves_the_original_alone() -> Result<()> {
    let mut m = new_module();
    let (pair, file) = (m.add_tuple(["a", "b"])?, m.add_node(di::File::new().filename("a.c").directory("/"))?);
    let distinct = m.add_distinct_node(di::Tuple::new().operands(["a"]))?;
    let like = [
        m.with_operand(pair, 1, "c")?,
        m.with_fields(file, di::File::new().filename("b.c"))?,
        m.with_operand(distinct, 0, "a")?,
    ];
    assert_eq!(m.with_operand(like[0], 1, "b")?, pair);
    m.set_named_metadata("roots", &[pair, like[0], file, like[1], distinct, like[2]])?;
    has_lines(
        &m,
        &[
            "!0 = !{!\"a\", !\"b\"}",
            "!1 = !{!\"a\", !\"c\"}",
            "!2 = !DIFile(filename: \"a.c\", directory: \"/\")",
            "!3 = !DIFile(filename: \"b.c\", directory: \"/\")",
            "!4 = distinct !{!\"a\"}",
            "!5 = distinct !{!\"a\"}",
        ],
    );
    Ok(())
}

#[test]
fn a_change_in_place_that_collides_makes_the_changed_node_distinct() -> Result<()> {
    let mut m = new_module();
    let [a, b, c] = ["a", "b", "c"].map(|text| m.add_tuple([text]).unwrap());
    let [x, y] = ["x", "y"].map(|name| m.add_node(di::BasicType::new().name(name)).unwrap());
    m.set_named_metadata("roots", &[a, b, c, x, y])?;
    m.replace_operand(a, 0, "b")?;
    m.replace_operand(c, 0, "d")?;
    m.replace_fields(x, di::BasicType::new().name("y"))?;
    assert_eq!([m.add_tuple(["b"])?, m.add_tuple(["d"])?], [b, c]);
    assert_ne!(m.add_tuple(["c"])?, c);
    has_lines(
        &m,
        &[
            "!0 = distinct !{!\"b\"}",
            "!1 = !{!\"b\"}",
            "!2 = !{!\"d\"}",
            "!3 = distinct !DIBasicType(name: \"y\")",
            "!4 = !DIBasicType(name: \"y\")",
        ],
    );
    Ok(())
}

#[test]
fn replacing_a_global_makes_a_colliding_node_distinct() -> Result<()> {
    let mut m = new_module();
    let (g1, g2) = (m.add_variable("g1", TypeId::I8)?, m.add_variable("g2", TypeId::I8)?);
    let nodes = [m.add_tuple([g1])?, m.add_tuple([g2])?];
    m.set_named_metadata("roots", &nodes)?;
    always(&m, |m| {
        let mut m = m.clone();
        m.replace_global(id(&m, "g1"), id(&m, "g2")).unwrap();
        has_lines(&m, &["!0 = distinct !{ptr @g2}", "!1 = !{ptr @g2}"]);
    });
    Ok(())
}

#[test]
fn deleting_a_global_leaves_null_in_a_distinct_node() -> Result<()> {
    let mut m = new_module();
    let g = m.add_variable("g", TypeId::I8)?;
    let address = m.const_cast(CastOp::PTRTOINT, g, TypeId::I64)?;
    let parameter = di::TemplateValueParameter::new().name("P").value(g);
    let nodes = [m.add_tuple([g])?, m.add_tuple([address])?, m.add_node(parameter)?];
    m.set_named_metadata("roots", &nodes)?;
    always(&m, |m| {
        let mut m = m.clone();
        m.erase_global(id(&m, "g")).unwrap();
        let parameter = "!2 = distinct !DITemplateValueParameter(name: \"P\", value: null)";
        has_lines(&m, &["!0 = distinct !{null}", "!1 = distinct !{null}", parameter]);
    });
    Ok(())
}

#[test]
fn a_cloned_subgraph_has_fresh_distinct_nodes() -> Result<()> {
    let mut m = new_module();
    let name = m.add_tuple(["domain"])?;
    let domain = m.add_distinct_node(di::Tuple::new().operands([name, name]))?;
    let scope = m.add_distinct_node(di::Tuple::new().operands([domain, domain]))?;
    m.replace_operand(domain, 0, domain)?;
    m.replace_operand(scope, 0, scope)?;
    let list = m.add_tuple([scope])?;
    let copies = m.clone_nodes(&[list])?;
    assert_eq!((copies.get(name), copies.iter().len()), (name, 3));
    m.set_named_metadata("roots", &[list, copies.get(list)])?;
    has_lines(&m, &["!3 = !{!\"domain\"}", "!4 = !{!5}", "!5 = distinct !{!5, !6}", "!6 = distinct !{!6, !3}"]);
    Ok(())
}

#[test]
fn a_uniqued_cycle_is_cloned_only_if_it_reaches_a_distinct_node() -> Result<()> {
    let mut m = new_module();
    for leaf in [m.add_tuple(["plain"])?, m.add_distinct_node(di::Tuple::new())?] {
        let forward = temporary(&mut m)?;
        let inner = m.add_tuple([forward, leaf])?;
        let outer = m.add_tuple([inner])?;
        m.replace_temporary(forward, outer)?;
        let copy = m.clone_nodes(&[forward])?.get(forward);
        m.append_named_metadata("roots", outer)?;
        m.append_named_metadata("roots", copy)?;
    }
    has_lines(&m, &["!roots = !{!0, !0, !3, !6}"]);
    has_lines(&m, &["!5 = distinct !{}", "!6 = !{!7}", "!7 = !{!6, !8}", "!8 = distinct !{}"]);
    Ok(())
}

#[test]
fn cloning_can_share_nodes_and_instructions_can_take_the_copies() -> Result<()> {
    let mut m = with_debug_info(Release::LLVM_22)?;
    let f = id(&m, "count");
    let entries: Vec<_> = m.body(f).unwrap().blocks().flat_map(|block| block.entries()).collect();
    let old = m.global(f).attachment("dbg").unwrap();
    let mut used = vec![old];
    used.extend(entries.iter().flat_map(|entry| entry.attachments()).map(|(_, node)| node));
    for entry in &entries {
        used.extend(match entry.kind() {
            InstructionKind::DebugValue(record) => Some(record.variable()),
            InstructionKind::DebugLabel(record) => Some(record.label()),
            _ => None,
        });
    }
    let (entries, before) = (entries.iter().map(|entry| entry.id()).collect::<Vec<_>>(), m.clone());
    let copies = m.clone_nodes_except(&used, |node| matches!(node.kind(), NodeKind::CompileUnit(_)))?;
    m.set_attachment(f, "dbg", copies.get(old))?;
    let mut b = m.builder(f)?;
    entries.into_iter().try_for_each(|entry| b.remap_metadata(entry, &copies))?;
    assert_ne!(m.global(f).attachment("dbg"), Some(old));
    always(&m, |m| assert!(*m == before, "all moved to the copies, so the module has the shape that it had"));
    Ok(())
}
