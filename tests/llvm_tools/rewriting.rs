//! Rewritten archives and objects, as LLVM's tools and linkers see them.

use irpack::{ErrorKind, Module, Rewriter};

use crate::containers::Folder;
use crate::tools::{assemble, run};

/// The file with each module changed and exported again.
pub fn rewritten(file: &[u8], change: impl Fn(Module) -> Module) -> irpack::Result<Vec<u8>> {
    let mut rewriter = Rewriter::new(file, &Default::default())?;
    for position in 0..rewriter.modules().len() {
        let module = rewriter.modules()[position].import(&Default::default())?.into_module();
        rewriter.replace(position, change(module).to_bitcode()?)?;
    }
    rewriter.finish()
}

pub fn strip(mut module: Module) -> Module {
    module.strip_debug_info();
    module
}

pub fn output(tool: &str, arguments: &[&str]) -> String {
    String::from_utf8(run(tool, arguments, b"")).unwrap()
}

fn compile(folder: &Folder, name: &str, source: &str, flags: &[&str]) -> String {
    let source = folder.write("source.c", source.as_bytes());
    folder.write(name, &folder.make("clang-22", &[&["-c", "-g", &source, "-o", "OUT"], flags].concat()))
}

/// The entries of an archive's index, in order.
fn index(folder: &Folder, archive: &[u8]) -> Vec<String> {
    let listing = output("llvm-nm-22", &["--print-armap", "--quiet", &folder.write("listed.a", archive)]);
    let entries = listing.lines().skip_while(|line| *line != "Archive map").skip(1);
    entries.take_while(|line| !line.is_empty()).map(Into::into).collect()
}

const GLOBALS: &str = r#"
    module asm ".globl in_assembly, only_named"
    module asm "in_assembly: kept_in: ret"
    @variable = global i32 0
    @common = common global i32 0
    @hidden = hidden global i32 0
    @0 = global i32 0
    @local = internal global i32 0
    @outside = external global i32
    @borrowed = available_externally global i32 0
    @note = global i32 0, section "llvm.metadata"
    @llvm.used = appending global [1 x ptr] [ptr @local]
    @"\01verbatim" = global i32 0
    @alias = alias void (i8, i64), ptr @standard
    @alias_of_alias = weak alias void (i8, i64), ptr @alias
    declare void @declared()
    define linkonce_odr void @inline() { ret void }
    define private void @private() { ret void }
    define x86_stdcallcc void @standard(i8, i64) { ret void }
    define x86_stdcallcc void @copies(ptr sret(i64), ptr byval([9 x i8])) { ret void }
    define x86_stdcallcc void @varies(i32, ...) { ret void }
    define x86_stdcallcc void @only_varies(...) { ret void }
    define x86_stdcallcc void @"?decorated@@YGXXZ"() { ret void }
    define x86_fastcallcc void @fast(i32) { ret void }
    define x86_vectorcallcc void @vector(<4 x float>, i8) { ret void }
"#;

#[test]
fn the_index_is_the_one_that_llvm_ar_makes() {
    let folder = Folder::new();
    for (format, triple, layout) in [
        ("gnu", "x86_64-linux-gnu", "e-m:e"),
        ("bsd", "x86_64-freebsd", "e-m:e"),
        ("darwin", "x86_64-apple-macosx14", "e-m:o"),
        ("coff", "x86_64-pc-windows-msvc", "e-m:w"),
        ("coff", "i686-pc-windows-msvc", "e-m:x-p:32:32"),
    ] {
        let text = format!("target triple = \"{triple}\"\ntarget datalayout = \"{layout}\"\n{GLOBALS}");
        let globals = folder.write("a_name_too_long_for_a_header.o", &assemble(22, &text));
        let native = compile(
            &folder,
            "native.o",
            "int machine; static int own; int *code() { return &own; }",
            &["-target", triple],
        );
        let last = compile(&folder, "é.o", "int last(void) { return 1; }", &["-target", triple, "-flto"]);
        let archive =
            |mode| folder.make("llvm-ar-22", &[&format!("--format={format}"), mode, "OUT", &globals, &native, &last]);
        let old = archive("rcs");
        let mut expected = index(&folder, &old);
        assert_eq!(expected.len(), 19, "{expected:#?}");
        let new = rewritten(&old, strip).unwrap();
        assert!(new.len() < old.len());
        assert_eq!(index(&folder, &new), expected, "{triple}");
        assert_eq!(
            output("llvm-ar-22", &["t", &folder.path("listed.a")]),
            "a_name_too_long_for_a_header.o\nnative.o\né.o\n"
        );

        // With no old index to learn from. Only its index makes a library COFF's, where the names are sorted.
        let mut found = index(&folder, &rewritten(&archive("rcS"), strip).unwrap());
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{triple}");
    }
}

#[test]
fn a_symbol_that_only_an_assembler_finds_stays_in_the_index() {
    let folder = Folder::new();
    let source = r#"__asm__(".irp name, one, two\n.globl \\name\n\\name: ret\n.endr");"#;
    let member = compile(&folder, "a.o", source, &["-target", "x86_64-linux-gnu", "-flto"]);
    let old = folder.make("llvm-ar-22", &["rcs", "OUT", &member]);
    let mut found = index(&folder, &rewritten(&old, strip).unwrap());
    found.sort();
    assert_eq!(found, ["one in a.o", "two in a.o"]);
}

#[test]
fn each_linker_finds_the_members_of_a_rewritten_archive() {
    let folder = Folder::new();
    let darwin = ["-arch", "x86_64", "-platform_version", "macos", "14", "14", "-e", "_start", "-o", "OUT"];
    for (format, triple, linker, flags) in [
        ("gnu", "x86_64-linux-gnu", "ld.lld-22", &["-e", "start", "-o", "OUT"][..]),
        ("darwin", "x86_64-apple-macosx14", "ld64.lld-22", &darwin),
        ("coff", "x86_64-pc-windows-msvc", "lld-link-22", &["/entry:start", "/subsystem:console", "/out:OUT"]),
    ] {
        let [lto, native] = [["-target", triple, "-flto"], ["-target", triple, "-O1"]];
        let start = compile(&folder, "start.o", "int one(void); int start(void) { return one(); }", &native);
        let one = compile(&folder, "one.o", "int two(void); int one(void) { return two(); }", &lto);
        let two = compile(&folder, "two.o", "int two(void) { return 2; }", &native);
        let old = folder.make("llvm-ar-22", &[&format!("--format={format}"), "rcs", "OUT", &one, &two]);
        let library = folder.write("new.lib", &rewritten(&old, strip).unwrap());
        assert!(!folder.make(linker, &[flags, &[&start, &library]].concat()).is_empty());
    }
}

#[test]
fn an_elf_file_of_any_kind_changes_only_in_its_bitcode() {
    let folder = Folder::new();
    let source = "extern int outside; static int own; int *one(int x) { return x ? &own : &outside; }";
    let mut files = Vec::new();
    for triple in ["x86_64-linux-gnu", "i686-linux-gnu", "powerpc64-linux-gnu", "mips-linux-gnu", "armv7-linux-gnueabi"]
    {
        for flags in [&["-fembed-bitcode"][..], &["-flto=thin", "-ffat-lto-objects"]] {
            let flags = [flags, &["-target", triple, "-O1"]].concat();
            files.push(std::fs::read(compile(&folder, "one.o", source, &flags)).unwrap());
        }
    }
    let flags = ["-target", "x86_64-linux-gnu", "-fembed-bitcode", "-fPIC"];
    let (one, two) = (compile(&folder, "one.o", source, &flags), compile(&folder, "two.o", "int two;", &flags));
    files.extend(["-r", "-shared"].map(|mode| folder.make("ld.lld-22", &[mode, &one, &two, "-o", "OUT"])));
    let modules =
        |file: &[u8]| irpack::import(file, &Default::default()).unwrap().into_iter().map(|one| one.into_module());
    let all_else = |file: &[u8]| {
        let path = folder.write("file", file);
        folder.make("llvm-objcopy-22", &["--remove-section=.llvmbc", "--remove-section=.llvm.lto", &path, "OUT"])
    };
    for old in files {
        let new = rewritten(&old, strip).unwrap();
        assert!(modules(&new).eq(modules(&old).map(strip)) && modules(&new).ne(modules(&old)));
        assert!(all_else(&new) == all_else(&old));
    }
}

#[test]
fn other_containers_are_read_and_not_rewritten() {
    let folder = Folder::new();
    let embedding = |name, triple| compile(&folder, name, "int one;", &["-target", triple, "-fembed-bitcode"]);
    let [intel, arm] = [embedding("intel.o", "x86_64-apple-macosx14"), embedding("arm.o", "arm64-apple-macosx14")];
    let loaded = folder.make(
        "llvm-objcopy-22",
        &["--set-section-flags=.llvmbc=alloc,readonly", &embedding("elf.o", "x86_64-linux-gnu"), "OUT"],
    );
    let loaded = folder.write("loaded.o", &loaded);
    let bitcode = folder.write("a.o", &assemble(22, "@one = global i32 0"));
    for (file, words) in [
        (std::fs::read(&intel).unwrap(), "ELF files only"),
        (std::fs::read(embedding("mips.o", "mipsel-windows-gnu")).unwrap(), "ELF files only"),
        (folder.make("llvm-lipo-22", &["-create", &intel, &arm, "-output", "OUT"]), "universal binary"),
        (folder.make("llvm-ar-22", &["--format=bigarchive", "rc", "OUT", &bitcode]), "AIX"),
        (folder.make("ld.lld-22", &["-shared", &loaded, "-o", "OUT"]), "what the program loads"),
    ] {
        assert!(
            irpack::import(&file, &Default::default()).unwrap()[0].module().globals().any(|one| one.name() == b"one")
        );
        let error = rewritten(&file, strip).unwrap_err();
        assert!(error.kind() == ErrorKind::Unsupported && error.message().contains(words), "{error:?}");
    }
}
