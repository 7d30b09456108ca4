//! What the text says.

use std::io;

use irpack::ir::build::di;
use irpack::ir::{Linkage, Metadata, TypeId, Value};
use irpack::text::Numbering;
use irpack::{Module, Release, Result};

use crate::{assert_printable, define, tour};

const TOUR: &str = include_str!("fixtures/tour.ll");

#[test]
fn a_module_prints_as_llvm_dis_printed_it() {
    let (module, mut written) = (tour(), Vec::new());
    assert_eq!(module.to_string(), TOUR);
    module.write_text(&mut written).unwrap();
    assert_eq!(written, TOUR.as_bytes());
}

#[test]
fn each_part_prints_as_it_stands_in_the_module() {
    let module = tour();
    let numbering = Numbering::new(&module);
    let mut parts: Vec<String> = module.globals().map(|global| module.display(global.id()).to_string()).collect();
    parts.extend(numbering.numbered_nodes().map(|node| module.display(node.id()).to_string()));
    parts.extend(module.comdats().map(|comdat| module.display(comdat).to_string()));
    for block in module.bodies().flat_map(|body| body.blocks()) {
        parts.extend(block.entries().map(|inst| numbering.display(inst).to_string()));
    }
    assert_eq!(parts.len(), 28);
    for part in parts {
        assert!(TOUR.contains(&format!("{part}\n")), "{part}");
    }
}

#[test]
fn small_things_print_by_themselves() {
    let module = tour();
    let (first, function) = (module.global_named("1st").unwrap(), module.global_named("loop").unwrap());
    assert_eq!(module.display(first.value_type()).to_string(), "%\"a pair\"");
    assert_eq!(module.display(function.value_type()).to_string(), "i32 (i32, ptr)");
    let initializer = first.as_variable().unwrap().initializer().unwrap();
    assert_eq!(module.display(initializer).to_string(), "%\"a pair\" <{ %0 { i8 -1 }, [2 x %hidden] undef }>");
    assert_eq!(module.display(Metadata::Node(first.attachment("note").unwrap())).to_string(), "!0");
    let attributes = module.attribute_list(function.as_function().unwrap().attributes().unwrap());
    assert_eq!(module.display(attributes.parameter(1).unwrap()).to_string(), "align 8 captures(address)");
    let body = module.body(function.id()).unwrap();
    let call = body.instructions().next().unwrap();
    assert_eq!(module.display((function.id(), Value::from(call.id()))).to_string(), "i32 %2");
    assert_eq!(module.display(call.location().unwrap()).to_string(), "!DILocation(line: 2, column: 3, scope: !4)");
    let entry = module.display((function.id(), body.entry().unwrap().id())).to_string();
    assert!(entry.starts_with("1:\n  %2 = call") && entry.ends_with("\n  br label %3"), "{entry}");
}

#[test]
fn an_edited_body_is_numbered_by_its_order() -> Result<()> {
    let mut module = Module::new(Release::LLVM_22);
    let function = define(&mut module, "f", |builder| {
        let x = builder.argument(0)?;
        let product = builder.mul(x, x)?;
        builder.ret(product)?;
        builder.position_before(product)?;
        builder.add(x, x).map(drop)
    })?;
    let expected = "define i32 @f(i32 %0) {\n  %2 = add i32 %0, %0\n  %3 = mul i32 %0, %0\n  ret i32 %3\n}";
    assert_eq!(module.display(function).to_string(), expected);
    Ok(())
}

#[test]
fn unfinished_things_are_marked() -> Result<()> {
    let mut module = Module::new(Release::LLVM_22);
    let temporary = module.add_temporary_node(di::Tuple::new())?;
    module.append_named_metadata("list", temporary)?;
    let function = define(&mut module, "f", |builder| {
        let later = builder.forward_reference(TypeId::I32)?;
        builder.ret(later).map(drop)
    })?;
    module.set_linkage(function, Linkage::from_number(99))?;
    let text = module.to_string();
    for expected in ["define <Linkage 99> i32 @f", "  ret i32 <badref>\n", "!0 = <temporary!> !{}\n"] {
        assert!(text.contains(expected), "{text}");
    }
    Ok(())
}

#[test]
fn unused_nodes_have_numbers_of_their_own() -> Result<()> {
    let mut module = Module::new(Release::LLVM_22);
    let unused = module.add_distinct_node(di::Tuple::new())?;
    let used = module.add_distinct_node(di::Tuple::new())?;
    module.append_named_metadata("list", used)?;
    let both = module.add_tuple([unused, used])?;
    assert_eq!(module.display(both).to_string(), "!3 = !{!1, !0}");
    Ok(())
}

#[test]
fn what_llvm_has_no_syntax_for_is_in_comments() -> Result<()> {
    let mut module = Module::new(Release::LLVM_22);
    module.set_source_filename("\x1b[2J\n");
    let (key, value) = (module.add_struct("key\r", &[TypeId::PTR])?, module.const_bytes("\n\u{9b}"));
    module.create_annotation_map("roots\n")?.put(key, value)?;
    let function = define(&mut module, "f", |builder| builder.unreachable().map(drop))?;
    let node = module.add_tuple(["why"])?;
    module.set_argument_attachment(function, 0, "odd\nkind", node)?;
    let text = module.to_string();
    assert_printable(&text);
    assert!(text.contains("\n%\"key\\0D\" = type { ptr }\n"), "{text}");
    assert!(text.contains("\n; Argument 0: !odd\\0Akind !0\ndefine i32 @f("), "{text}");
    let end = "\n!0 = !{!\"why\"}\n\n; Annotation map \"roots\\0A\"\n;   %\"key\\0D\" -> [3 x i8] c\"\\0A\\C2\\9B\"\n";
    assert!(text.ends_with(end), "{text}");
    Ok(())
}

/// Takes some bytes, and then fails.
struct Pipe {
    room: usize,
    largest_write: usize,
}

impl io::Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.largest_write = self.largest_write.max(bytes.len());
        self.room = self.room.checked_sub(bytes.len()).ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn endless_text_streams_and_stops_at_the_first_error() -> Result<()> {
    let mut module = Module::new(Release::LLVM_22);
    let ty = (0..60).try_fold(TypeId::I8, |ty, _| module.struct_type(&[ty, ty]))?;
    module.add_variable("huge", ty)?;
    let mut pipe = Pipe { room: 1 << 20, largest_write: 0 };
    assert_eq!(module.write_text(&mut pipe).unwrap_err().kind(), io::ErrorKind::BrokenPipe);
    assert!(pipe.room < 1 << 17 && pipe.largest_write < 1 << 17);
    Ok(())
}
