//! The rules of linking, and what the text of a module cannot show.

use irpack::ir::{AnnotationMap, TypeId};
use irpack::{ErrorKind, Linker, Module, Release};

use crate::rules::{self, essence, parse};

fn link(modules: impl IntoIterator<Item = Module>) -> irpack::Result<Module> {
    let mut linker = Linker::new();
    modules
        .into_iter()
        .enumerate()
        .try_for_each(|(position, module)| linker.add(rules::Rule::name_of(position % 26), module))?;
    linker.finish()
}

fn text(text: &str) -> Module {
    parse(text, Release::LLVM_22)
}

#[test]
fn each_rule_gives_what_its_case_expects() {
    for rule in rules::all() {
        let found = match rule.link() {
            Ok((module, warnings)) => {
                module.verify().unwrap_or_else(|error| panic!("{}: {error}", rule.title));
                assert!(Module::from_bytes(&module.to_bytes().unwrap()).unwrap() == module, "{}", rule.title);
                assert!(Module::from_bitcode(&module.to_bitcode().unwrap()).is_ok(), "{}", rule.title);
                warnings + &essence(&module.to_string())
            }
            Err(error) => {
                assert_eq!(error.kind(), ErrorKind::Conflict, "{}", rule.title);
                format!("; error: {error}")
            }
        };
        assert!(found.trim_end() == rule.expected, "{}:\n{found}\nexpected:\n{}", rule.title, rule.expected);
    }
}

fn annotated(value: i32) -> Module {
    let mut module = text(&format!("%cell = type {{ ptr }}\n@table{value} = internal constant i8 0"));
    let (cell, table) = (module.struct_named("cell").unwrap(), module.globals().next().unwrap().id());
    let (mut shared, mut own) = (AnnotationMap::new("size"), AnnotationMap::new(format!("trace{value}")));
    shared.put(cell, module.const_i32(value / 10));
    own.put(TypeId::I8, table);
    module.store_annotation_map(shared).unwrap();
    module.store_annotation_map(own).unwrap();
    module
}

#[test]
fn annotation_maps_merge_and_bring_their_globals() {
    let mut linked = link([annotated(10), annotated(11)]).unwrap();
    assert_eq!(irpack::link::remove_unreachable(&mut linked).unwrap(), 0);
    let cell = linked.struct_named("cell").unwrap();
    assert_eq!(linked.constant(linked.annotation_map("size").unwrap().get(cell).unwrap()).as_i64(), Some(1));
    for value in [10, 11] {
        let table = linked.annotation_map(format!("trace{value}")).unwrap().get(TypeId::I8).unwrap();
        assert_eq!(linked.global(table.as_global().unwrap()).name(), format!("table{value}").as_bytes());
    }
    let error = link([annotated(10), annotated(11), annotated(20)]).unwrap_err();
    assert_eq!(error.to_string(), "the annotation map \"size\" has one value for %cell in a.ll and another in c.ll");
}

#[test]
fn a_conflict_names_the_input_that_defined_the_symbol_and_ends_the_link() {
    let mut linker = Linker::new();
    linker.add("user", text("declare void @f()\n@p = global ptr @f")).unwrap();
    linker.add("first", text("define void @f() { ret void }")).unwrap();
    let error = linker.add("second", text("define void @f() { ret void }")).unwrap_err();
    assert_eq!(error.to_string(), "@f is defined in both first and second");
    assert_eq!(linker.add("more", text("@v = global i8 0")).unwrap_err().kind(), ErrorKind::Misuse);
    assert_eq!(linker.finish().unwrap_err().kind(), ErrorKind::Misuse);
}

#[test]
fn older_inputs_are_raised_whenever_a_newer_one_comes() {
    let old = || parse("@p = global i8* @v\n@v = external global i8\n@own = global i8 0", Release::LLVM_14);
    let (middle, new) = (|| parse("@q = global ptr null", Release::LLVM_17), || text("@v = global i8 1"));
    for inputs in [[old(), middle(), new()], [new(), old(), middle()]] {
        let linked = link(inputs).unwrap();
        linked.verify().unwrap();
        assert_eq!((linked.release(), linked.globals().count()), (Release::LLVM_22, 4));
        assert!(linked.to_string().contains("@p = global ptr @v"));
    }
    let error = link([old(), middle(), text("@own = global i8 1")]).unwrap_err();
    assert_eq!(error.to_string(), "@own is defined in both a.ll and c.ll");
}

#[test]
fn a_required_symbol_is_linked_although_nothing_uses_it() {
    let mut linker = Linker::new();
    linker.require("wanted");
    linker.add("a", text("@wanted = linkonce global i8 0\n@other = linkonce global i8 0")).unwrap();
    assert_eq!(essence(&linker.finish().unwrap().to_string()), "@wanted = linkonce global i8 0");
}

#[test]
fn malformed_flags_and_vast_arrays_are_errors() {
    for flag in ["!{}", "!{i32 9, !\"k\", i32 1}", "!{i32 7, !\"k\", !\"text\"}", "!{i32 5, !\"k\", i32 1}"] {
        let error = link([text(&format!("!llvm.module.flags = !{{!0}}\n!0 = {flag}"))]).unwrap_err();
        assert_eq!(error.to_string(), "a.ll: its module flag number 1 is malformed");
    }
    let error = link([text("@a = appending global [99999999999 x i8] zeroinitializer")]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded);
}

#[test]
fn an_edited_module_links_and_the_result_can_be_edited() {
    let mut edited = text("define i32 @f(i32 %x) { %dead = add i32 %x, 1  %y = mul i32 %x, 3  ret i32 %y }");
    let f = edited.global_named("f").unwrap().id();
    let dead = edited.body(f).unwrap().instructions().next().unwrap().id();
    edited.builder(f).unwrap().erase(dead).unwrap();
    let mut linked = link([text("declare i32 @f(i32)\n@p = global ptr @f"), edited]).unwrap();
    linked.rename_global(linked.global_named("f").unwrap().id(), "g").unwrap();
    assert_eq!(
        essence(&linked.to_string()),
        "@p = global ptr @g\ndefine i32 @g(i32 %x) {\n  %y = mul i32 %x, 3\n  ret i32 %y\n}"
    );
}

#[test]
fn long_chains_need_no_stack() {
    const DEPTH: usize = 20_000;
    let chain = |root: &str| {
        let link =
            |n: usize| format!("%s{n} = type {{ %s{} }}\n@g{n} = internal global ptr @g{0}\n!{n} = !{{!{0}}}\n", n + 1);
        let end = format!("%s{DEPTH} = type {{ i8 }}\n@g{DEPTH} = internal global i8 0\n!{DEPTH} = !{{}}\n");
        text(
            &(String::from_iter((0..DEPTH).map(link))
                + &end
                + &format!("@{root} = global {{ ptr, %s0 }} {{ ptr @g0, %s0 undef }}, !a !0")),
        )
    };
    let linked = link([chain("first"), chain("second")]).unwrap();
    assert_eq!((linked.globals().count(), linked.named_types().count()), (2 * DEPTH + 4, DEPTH + 1));
}
