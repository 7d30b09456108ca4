//! What a diff blames, and what it shows.

use irpack::ir::build::di;
use irpack::ir::dwarf::{ChecksumKind, Language, SubprogramFlags};
use irpack::ir::{ComdatSelection, DebugLoc, GlobalId, Linkage, TypeId};
use irpack::{Module, Release, Result};

use crate::{define, tour};

fn summary(before: &Module, after: &Module) -> Vec<String> {
    let line = |found: &irpack::diff::Difference| format!("{} {} {}", found.change(), found.subject(), found.name());
    irpack::diff(before, after).iter().map(|found| line(found).trim_end().to_owned()).collect()
}

/// The lines that only the second text has.
fn new_lines<'t>(old: &str, new: &'t str) -> Vec<&'t str> {
    new.lines().filter(|line| !old.lines().any(|other| other == *line)).collect()
}

fn built<T>(build: impl FnOnce(&mut Module) -> Result<T>) -> Module {
    let mut module = Module::new(Release::LLVM_22);
    build(&mut module).unwrap();
    module
}

fn variables(names: &[&str]) -> Module {
    built(|module| names.iter().try_for_each(|name| module.add_variable(name, TypeId::I8).map(drop)))
}

#[test]
fn globals_are_matched_by_name() -> Result<()> {
    let (before, mut after) = (variables(&["gone", "same", "other"]), variables(&["same", "new one", "other"]));
    after.set_linkage(after.global_named("other").unwrap().id(), Linkage::EXTERN_WEAK)?;
    let expected = ["removed variable @gone", "changed variable @other", "added variable @\"new one\""];
    assert_eq!(summary(&before, &after), expected);
    let differences = irpack::diff(&before, &after);
    assert_eq!((differences[0].before(), differences[0].after()), ("@gone = external global i8\n", ""));
    assert_eq!(summary(&variables(&["a", "b"]), &variables(&["b", "a"])), ["changed order of globals"]);
    Ok(())
}

#[test]
fn what_is_not_a_global_is_listed_too() -> Result<()> {
    let (before, mut after) = (tour(), tour());
    assert!(irpack::diff(&before, &after).is_empty());
    after.set_assembly("nop\n");
    after.add_struct("unused", &[])?;
    after.add_comdat("unused", ComdatSelection::ANY)?;
    after.remove_named_metadata("llvm.module.flags");
    let value = after.const_i32(1);
    after.create_annotation_map("roots")?.put(TypeId::PTR, value)?;
    let expected = [
        "changed header",
        "added comdat $unused",
        "added type %unused",
        "removed named metadata !llvm.module.flags",
        "added annotation map \"roots\"",
    ];
    assert_eq!(summary(&before, &after), expected);
    assert_eq!(summary(&Module::new(Release::LLVM_21), &Module::new(Release::LLVM_22)), ["changed producer"]);
    Ok(())
}

/// Unnamed strings in this order, each of which but "unused" a named variable points to.
fn strings(texts: &[&str]) -> Module {
    built(|module| {
        let mut unnamed: Vec<(&str, GlobalId)> = Vec::new();
        for text in texts {
            let bytes = module.const_bytes(text);
            unnamed.push((&text[..1], module.add_variable("", module.constant(bytes).ty())?));
            module.set_initializer(unnamed[unnamed.len() - 1].1, bytes)?;
        }
        unnamed.sort();
        unnamed.into_iter().filter(|entry| entry.0 != "u").try_for_each(|(name, string)| {
            let user = module.add_variable(name, TypeId::PTR)?;
            module.set_initializer(user, string)
        })
    })
}

#[test]
fn the_numbers_of_unnamed_globals_do_not_count() {
    let before = strings(&["a1", "b1"]);
    assert_eq!(summary(&before, &strings(&["b1", "a1"])), ["changed form"]);
    assert_eq!(summary(&before, &strings(&["unused", "a1", "b1"])), ["added variable @2"]);
    assert_eq!(summary(&before, &strings(&["b2", "a1"])), ["changed variable @1"]);
}

#[test]
fn an_inserted_instruction_renumbers_nothing() {
    let chain = |has_extra: bool| {
        built(|module| {
            define(module, "f", |builder| {
                let x = builder.argument(0)?;
                let mut last = builder.add(x, x)?;
                for step in 0..6 {
                    if has_extra && step == 2 {
                        builder.mul(last, x)?;
                    }
                    last = builder.add(last, x)?;
                }
                builder.ret(last).map(drop)
            })
        })
    };
    let [difference] = &irpack::diff(&chain(false), &chain(true))[..] else { panic!("not one difference") };
    assert_eq!(new_lines(difference.before(), difference.after()), ["  %9 = mul i32 %4, %0"]);
    assert_eq!(new_lines(difference.after(), difference.before()), [""; 0]);
}

#[derive(Clone, Copy, Default)]
struct Source {
    producer: &'static str,
    checksum: &'static str,
    size: u64,
    line: u32,
}

/// `@f` and `@g` in one unit. Only `@f` has the type of `size`, and only `@g` the `line`.
fn program(source: Source) -> Module {
    built(|module| {
        let file = di::File::new().filename("a.c").checksum_kind(ChecksumKind::MD5).checksum(source.checksum);
        let file = module.add_node(file)?;
        let unit = di::CompileUnit::new().language(Language::C11).file(file).producer(source.producer);
        let unit = module.add_distinct_node(unit)?;
        module.register_compile_unit(unit)?;
        for (name, size, line) in [("f", 8 + source.size, 1), ("g", 64, 2 + source.line)] {
            let ty = module.add_node(di::BasicType::new().name(name).size(size))?;
            let types = module.add_tuple([ty])?;
            let ty = module.add_node(di::SubroutineType::new().types(types))?;
            let scope = di::Subprogram::new().name(name).file(file).ty(ty).unit(unit);
            let scope = module.add_distinct_node(scope.subprogram_flags(SubprogramFlags::DEFINITION))?;
            let function = define(module, name, |builder| {
                builder.set_location(DebugLoc::new(line, 0, scope))?;
                builder.unreachable().map(drop)
            })?;
            module.set_attachment(function, "dbg", scope)?;
        }
        Ok(())
    })
}

#[test]
fn debug_info_blames_only_what_it_is_about() {
    let plain = Source::default();
    let changes = |source: Source| summary(&program(plain), &program(source));
    assert_eq!(changes(Source { producer: "newer", ..plain }), ["changed compile unit \"a.c\""]);
    assert_eq!(changes(Source { checksum: "00", ..plain }), ["changed source file \"a.c\""]);
    assert_eq!(changes(Source { line: 1, ..plain }), ["changed function @g"]);
    assert_eq!(changes(Source { size: 8, ..plain }), ["changed function @f"]);
    let difference = &irpack::diff(&program(plain), &program(Source { size: 8, ..plain }))[0];
    let [line] = new_lines(difference.before(), difference.after())[..] else { panic!("{difference:?}") };
    assert!(line.contains("!DIBasicType(") && line.ends_with("name: \"f\", size: 16)"), "{line}");
}

/// Variables that each have one of three nodes attached: two distinct and empty, and one uniqued.
fn attached(choices: [usize; 3]) -> Module {
    built(|module| {
        let empty = di::Tuple::new;
        let nodes = [module.add_distinct_node(empty())?, module.add_distinct_node(empty())?, module.add_tuple(["x"])?];
        ["a", "b", "c"].into_iter().zip(choices).try_for_each(|(name, choice)| {
            let variable = module.add_variable(name, TypeId::I8)?;
            module.set_attachment(variable, "note", nodes[choice])
        })
    })
}

#[test]
fn the_sharing_of_distinct_nodes_is_content() {
    assert_eq!(summary(&attached([0, 0, 1]), &attached([1, 1, 0])), [""; 0]);
    assert_eq!(summary(&attached([0, 0, 2]), &attached([0, 1, 2])), ["changed variable @b"]);
}

#[test]
fn a_change_of_node_does_not_blame_the_node_s_other_users() {
    let (before, after) = (attached([0, 0, 2]), attached([2, 0, 2]));
    assert_eq!(summary(&before, &after), ["changed variable @a"]);
    let expected = "@a = external global i8, !note !1\n!0 = distinct !{}\n!1 = !{!\"x\"}\n";
    assert_eq!(irpack::diff(&before, &after)[0].after(), expected);
}

#[test]
fn a_changed_struct_is_shown_with_each_user() {
    let with_field = |field: TypeId| {
        built(|module| {
            let inner = module.add_struct("inner", &[field])?;
            let array = module.array_type(inner, 2)?;
            [("a", array), ("b", inner), ("c", TypeId::I8)]
                .into_iter()
                .try_for_each(|(name, ty)| module.add_variable(name, ty).map(drop))
        })
    };
    let (before, after) = (with_field(TypeId::I8), with_field(TypeId::I16));
    assert_eq!(summary(&before, &after), ["changed type %inner", "changed variable @a", "changed variable @b"]);
    assert!(irpack::diff(&before, &after).iter().all(|found| found.after().ends_with("%inner = type { i16 }\n")));
}
