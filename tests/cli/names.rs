//! Names and paths in reports, and the symbols of assembly.

use irpack::ir::{AssemblySymbols, TypeId};
use irpack::{Module, Release};

use crate::support::Sandbox;

#[test]
fn different_names_are_shown_differently_and_can_be_given_back() {
    let sandbox = Sandbox::new();
    let mut module = Module::new(Release::LLVM_22);
    let signature = module.function_type(TypeId::VOID, &[]).unwrap();
    for name in [&b"a\xff"[..], br"a\FF", br"a\5CFF", b"a\x1b", br"a\1B", br"a\\b"] {
        let function = module.add_function(name, signature).unwrap();
        let mut builder = module.builder(function).unwrap();
        let entry = builder.append_block("").unwrap();
        builder.position_at_end(entry).unwrap();
        builder.unreachable().unwrap();
    }
    sandbox.write("a.irp", module.to_bytes().unwrap());
    let ran = sandbox.run("symbols a.irp").exits(0);
    let shown = Vec::from_iter(ran.text().lines().map(|line| line.rsplit(' ').next().unwrap()));
    assert_eq!(shown, [r"a\FF", r"a\5CFF", r"a\5C5CFF", r"a\1B", r"a\5C1B", r"a\5C\5Cb"]);
    for (name, function) in shown.iter().zip(module.functions()) {
        let dumped = Module::from_json(sandbox.run(&format!("dump a.irp --json -f @{name}")).exits(0).stdout).unwrap();
        assert!(dumped.functions().map(|only| only.name()).eq([function.name()]), "{name}");
    }
    let report = sandbox.run("symbols a.irp --json").exits(0).json();
    let names = Vec::from_iter(report["symbols"].as_array().unwrap().iter().map(|symbol| &symbol["name"]));
    assert_eq!(names, [r"a\FF", r"a\5CFF", r"a\5C5CFF", "a\x1b", r"a\1B", r"a\\b"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_that_is_not_utf_8_keeps_its_bytes_in_a_report() {
    let sandbox = Sandbox::new();
    let script = r#"a=$(printf 'a\376.bc'); cp sample.bc $a; "$IRPACK" convert $a -o $(printf 'b\377.irp') --json"#;
    let report = sandbox.shell(script).exits(0).json();
    assert_eq!([&report["input"], &report["output"]], [r"a\FE.bc", r"b\FF.irp"]);
}

#[test]
fn symbols_lists_those_of_assembly_and_says_when_there_may_be_more() {
    let sandbox = Sandbox::new();
    let mut module = Module::new(Release::LLVM_22);
    module.set_assembly(".globl entry\nentry: ret");
    sandbox.write("a.irp", module.to_bytes().unwrap());
    sandbox.write("a.bc", module.to_bitcode().unwrap());
    for file in ["a.irp", "a.bc"] {
        let ran = sandbox.run(&format!("symbols {file}")).exits(0);
        assert_eq!((ran.text(), &*ran.stderr), ("assembly defined  external     entry\n", ""));
    }
    module.set_assembly(".include \"more.s\"");
    sandbox.write("a.irp", module.to_bytes().unwrap());
    sandbox.run("symbols a.irp").exits(0).says("may define more symbols");
}

#[test]
fn labels_and_directives_give_the_symbols_of_assembly() {
    let assembly = br#"
        .text; .GLOBL first, "with space", elsewhere # not_this:
        first: local : 1: .Ltemporary: movl %fs:0, %eax
        /* nor_this: */ "with space": ret // .globl local
        .ascii "nor; this: \" one; either:"
        .weak soft; .hidden soft; .set soft, first
        .set noreorder
        .comm shared, 8, 8
        answer = 42
        .macro define name
        inside: .globl \name
        .endm
        after:"#;
    let found = AssemblySymbols::of(assembly);
    let described = found.symbols().iter().map(|symbol| {
        let [linkage, visibility] = [symbol.linkage().name(), symbol.visibility().name()].map(Option::unwrap);
        format!("{} {} {linkage} {visibility}", symbol.name().escape_ascii(), symbol.is_defined())
    });
    let expected = [
        "first true external default",
        "with space true external default",
        "elsewhere false external default",
        "local true internal default",
        "soft true weak hidden",
        "shared true common default",
        "answer true internal default",
        "after true internal default",
    ];
    assert_eq!(Vec::from_iter(described), expected);
    assert!(!found.is_complete());
}
