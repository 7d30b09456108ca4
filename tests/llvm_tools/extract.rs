//! Extracted pieces compile and link.

use irpack::{ExtractOptions, Module, Reader};

use crate::containers::Folder;
use crate::tools::run;

/// It has local and inline functions, a comdat of several members, and debug info of each listed kind.
const PROGRAM: &str = r#"
    namespace outer { struct pair { int a, b; }; enum kind { one = 1, two }; enum unused { three }; }
    using namespace outer;
    template <class T> struct box { T value; box(T given) : value(given) {} T get() { return value; } };
    template struct box<int>;
    static int twice(int x) { return 2 * x; }
    inline int thrice(int x) { return twice(x) + x; }
    int first(kind k) { using outer::pair; pair p = { k, 2 }; return thrice(p.a); }
    int second() { unused u = three; return box<int>(u + 4).get() + twice(1); }
    int main() { return first(two) + second() != 12; }
"#;

const WINDOWS_PROGRAM: &str = r#"
    struct base { virtual int get() { return 1; } };
    int start();
    template <class T> struct holder { static T value; };
    template <class T> T holder<T>::value = start();
    inline int counter() { static int count = start(); return count++; }
    int make() { base b; return b.get() + holder<int>::value + counter(); }
    int guarded(int x) { __try { return start(); } __except (x > 0) { return 0; } }
"#;

fn compile(source: &str, flags: &[&str]) -> Module {
    let arguments = [&["-xc++", "-", "-c", "-g", "-emit-llvm", "-o", "-"], flags].concat();
    Module::from_bitcode(&run("clang-22", &arguments, source.as_bytes())).unwrap()
}

/// Compiles a piece for each function, and returns the paths of the objects. A warning fails the test.
fn compile_pieces(module: &Module, options: ExtractOptions, folder: &Folder) -> Vec<String> {
    let bytes = module.to_bytes().unwrap();
    let reader = Reader::new(&bytes).unwrap();
    let object = |(position, body): (usize, irpack::ir::Body<'_>)| {
        let piece = reader.extract(&[module.global(body.function()).name()], &options).unwrap();
        piece.verify().unwrap();
        // Optimising drops the definitions that nothing is bound to keep.
        let optimised = run("opt-22", &["-passes=globaldce", "-", "-o", "-"], &piece.to_bitcode().unwrap());
        folder.write(&format!("{position}.o"), &run("llc-22", &["-filetype=obj", "-relocation-model=pic"], &optimised))
    };
    module.bodies().enumerate().map(object).collect()
}

fn each_way() -> [ExtractOptions; 2] {
    [true, false].map(|copies_locals| ExtractOptions::default().with_local_definitions(copies_locals))
}

#[test]
fn the_pieces_of_a_program_link_and_run() {
    let module = compile(PROGRAM, &["-fno-exceptions"]);
    for options in each_way() {
        let folder = Folder::new();
        let (mut arguments, program) = (compile_pieces(&module, options, &folder), folder.path("program"));
        arguments.extend(["-o".into(), program.clone()]);
        run("clang-22", &Vec::from_iter(arguments.iter().map(String::as_str)), b"");
        run(&program, &[], b"");
    }
}

#[test]
fn the_pieces_of_a_windows_program_compile() {
    let module = compile(WINDOWS_PROGRAM, &["-target", "x86_64-pc-windows-msvc"]);
    each_way().into_iter().for_each(|options| assert!(compile_pieces(&module, options, &Folder::new()).len() >= 7));
}

#[test]
fn a_piece_has_the_enums_and_imports_that_it_uses() {
    let bytes = compile(PROGRAM, &[]).to_bytes().unwrap();
    let piece = Reader::new(&bytes).unwrap().extract(&["_Z5firstN5outer4kindE"], &ExtractOptions::default()).unwrap();
    let text = piece.to_string();
    for kept in ["enums: ", "name: \"kind\"", "DW_TAG_imported_module", "DW_TAG_imported_declaration"] {
        assert!(text.contains(kept), "no {kept} in\n{text}");
    }
    assert!(!text.contains("unused") && !text.contains("box"), "{text}");
}
