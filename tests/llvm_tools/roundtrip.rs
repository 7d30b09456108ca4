//! LLVM's own tools read what export writes.

use irpack::Module;

use crate::containers::Folder;
use crate::tools::{assemble, disassemble, run};

const LIBRARY: &str = r#"
    struct shape { long double area; unsigned __int128 id; int sides : 5; struct shape *next; };
    static const char *const names[] = { "none", "caf\303\251", "" };
    _Thread_local int calls;
    static inline int twice(int x) { return x + x; }
    int count(const struct shape *s) {
        static void *steps[] = { &&done, &&more };
        int total = names[1][0] - 'c';
    more:
        total += twice(s->sides);
        s = s->next;
        __atomic_fetch_add(&calls, 1, __ATOMIC_RELAXED);
        goto *steps[s != 0];
    done:
        __asm__ volatile("" : "+r"(total));
        return total;
    }
"#;
const MAIN: &str = r#"
    struct shape { long double area; unsigned __int128 id; int sides : 5; struct shape *next; };
    int count(const struct shape *);
    int main(void) {
        struct shape last = { 1.5L, (unsigned __int128)3 << 100, 4, 0 }, first = { -0.0L, 1, 3, &last };
        return count(&first) != 14;
    }
"#;

fn compile(source: &str, flags: &[&str]) -> Vec<u8> {
    run("clang-22", &[&["-xc", "-", "-c", "-emit-llvm", "-o", "-"], flags].concat(), source.as_bytes())
}

fn export(bitcode: &[u8]) -> Vec<u8> {
    Module::from_bitcode(bitcode).unwrap().to_bitcode().unwrap()
}

/// The text without what depends on the order of uses or on the file's name.
fn text(bitcode: &[u8]) -> Vec<String> {
    let text = disassemble(22, bitcode);
    text.lines().skip(1).map(|line| line.split("; preds =").next().unwrap().trim_end().into()).collect()
}

#[test]
fn llvm_prints_the_same_text() {
    for flags in
        [&["-O0", "-g", "-fno-discard-value-names"][..], &["-O2", "-g"], &["-O2", "-target", "arm64-apple-macosx14"]]
    {
        let original = compile(LIBRARY, flags);
        let exported = export(&original);
        assert_eq!(text(&exported), text(&original), "{flags:?}");
        assert_eq!(exported[..4], original[..4]);
        assert!(exported.len() <= original.len());
    }
}

#[test]
fn a_program_links_and_runs_with_and_without_lto() {
    let folder = Folder::new();
    let [library, main] = [("library.bc", LIBRARY), ("main.bc", MAIN)]
        .map(|(name, source)| folder.write(name, &export(&compile(source, &["-O1", "-g"]))));
    let [library_object, main_object] =
        [&library, &main].map(|path| folder.write(&format!("{path}.o"), &std::fs::read(path).unwrap()));
    let linked = folder.write("linked.bc", &folder.make("llvm-link-22", &[&main, &library, "-o", "OUT"]));
    let program = folder.path("program");
    for inputs in [&[linked.as_str()][..], &["-flto", "-fuse-ld=lld-22", &main_object, &library_object]] {
        run("clang-22", &[&["-O2", "-o", &program], inputs].concat(), b"");
        run(&program, &[], b"");
    }
}

#[test]
fn a_lazy_reader_finds_one_function_and_its_metadata() {
    let folder = Folder::new();
    let source: String =
        (0..40).map(|n| format!("struct s{n} {{ int m; }} g{n}; int f{n}() {{ return g{n}.m; }}\n")).collect();
    let original = compile(&source, &["-O1", "-g"]);
    let exported = export(&original);
    let analysis = String::from_utf8(run("llvm-bcanalyzer-22", &["-dump", "-"], &exported)).unwrap();
    assert!(analysis.contains("(offset match)"), "the metadata index is missing or misplaced");

    let extract = |bitcode: &[u8]| text(&run("llvm-extract-22", &["--func=f27", "-", "-o", "-"], bitcode));
    assert_eq!(extract(&exported), extract(&original));

    // Importing a function loads metadata on demand, through the index.
    let user = folder.write("user.bc", &compile("int f27(); int user() { return f27(); }", &["-O1", "-g"]));
    let import = |bitcode: &[u8]| {
        let summarised = folder.write("source.bc", &run("opt-22", &["-module-summary", "-", "-o", "-"], &original));
        let index = folder.path("index");
        run("llvm-lto-22", &["-thinlto", "-o", &index, &summarised], b"");
        let import = format!("-import=f27:{}", folder.write("source.bc", bitcode));
        let index = format!("-summary-index={index}.thinlto.bc");
        text(&folder.make("llvm-link-22", &[&user, &index, &import, "-o", "OUT"]))
    };
    let imported = import(&exported);
    assert!(imported.iter().any(|line| line.starts_with("define available_externally") && line.contains("@f27")));
    assert_eq!(imported, import(&original));
}

#[test]
fn a_block_s_address_in_another_function_survives_lazy_linking() {
    let original = assemble(
        22,
        "define void @owner(ptr %to) {\n  indirectbr ptr %to, [label %target]\ntarget:\n  ret void\n}\n\
         define ptr @taker() {\n  ret ptr getelementptr (i8, ptr blockaddress(@owner, %target), i64 1)\n}\n",
    );
    let link = |bitcode: &[u8]| text(&run("llvm-link-22", &["-", "-o", "-"], bitcode));
    assert_eq!(link(&export(&original)), link(&original));
    let analysis = String::from_utf8(run("llvm-bcanalyzer-22", &["-dump", "-"], &export(&original))).unwrap();
    assert!(analysis.contains("<BLOCKADDR_USERS op0=1/>"));
}

#[test]
fn constants_that_functions_share_may_stand_in_the_module() {
    let body = format!(
        "{{\n  call void asm \"{}\", \"\"()\n  store <2 x ptr> <ptr @a, ptr blockaddress(@a, %end)>, ptr null\n  \
         br label %end\nend:\n  ret void\n}}\n",
        "nop;".repeat(500)
    );
    let original = assemble(22, &format!("define void @a() {body}define void @b() {body}"));
    assert_eq!(text(&export(&original)), text(&original));
}

#[test]
fn a_bare_summary_is_refused_as_an_index() {
    let index = assemble(22, "^0 = module: (path: \"main.bc\", hash: (1, 2, 3, 4, 5))\n^1 = flags: 97\n");
    assert!(irpack::Module::from_bitcode(&index).unwrap_err().message().contains("a ThinLTO index"));
}
