//! Each kind of object file and archive, as LLVM's tools make it.

use irpack::{BitcodeFile, ErrorKind, Module};

use crate::tools::run;

const LINUX: &str = "x86_64-unknown-linux-gnu";
const MACOS: &str = "x86_64-apple-macosx14";
const WINDOWS: &str = "x86_64-pc-windows-msvc";

/// A folder for the files of tools that take no standard input.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> String {
        std::fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    /// Runs a tool with `OUT` in its arguments standing for a new file, and returns that file.
    pub fn make(&self, tool: &str, arguments: &[&str]) -> Vec<u8> {
        let output = Self::new();
        let arguments: Vec<String> = arguments.iter().map(|word| word.replace("OUT", &output.path("out"))).collect();
        run(tool, &arguments.iter().map(String::as_str).collect::<Vec<_>>(), b"");
        std::fs::read(output.path("out")).unwrap()
    }

    /// Compiles a function of this name to `name.o`, and returns the path.
    fn compile(&self, name: &str, triple: &str, flags: &[&str]) -> String {
        let source = self.write(&format!("{name}.c"), format!("int {name}(int x) {{ return x + 1; }}").as_bytes());
        let object = self.make("clang-22", &[&["-c", "-target", triple, &source, "-o", "OUT"], flags].concat());
        self.write(&format!("{name}.o"), &object)
    }

    fn object(&self, triple: &str, flags: &[&str]) -> Vec<u8> {
        std::fs::read(self.compile("one", triple, flags)).unwrap()
    }
}

/// For each module, its member's name without folders, and the functions that it defines.
fn contents(file: &[u8]) -> Vec<String> {
    let describe = |imported: &irpack::Imported| {
        let module = imported.module();
        let names = module.bodies().map(|body| module.global(body.function()).name().escape_ascii().to_string());
        let member = imported.name().unwrap_or("").rsplit(['/', '\\']).next().unwrap();
        format!("{member}:{}", names.collect::<Vec<_>>().join(","))
    };
    irpack::import(file, &Default::default()).unwrap().iter().map(describe).collect()
}

#[track_caller]
fn assert_no_bitcode(file: &[u8], words: &str) {
    let error = Module::from_bitcode(file).unwrap_err();
    assert!(error.kind() == ErrorKind::NoBitcode && error.to_string().contains(words), "{error:?}");
}

#[test]
fn objects_of_every_format_hold_bitcode_a_marker_or_nothing() {
    let folder = Folder::new();
    for triple in [LINUX, "i686-linux-gnu", "powerpc64-linux-gnu", MACOS, "arm64-apple-ios17", WINDOWS, "wasm32"] {
        assert_eq!(contents(&folder.object(triple, &["-fembed-bitcode"])), [":one"], "{triple}");
        assert_eq!(contents(&folder.object(triple, &["-flto"])), [":one"], "{triple}");
        assert_no_bitcode(&folder.object(triple, &[]), "holds no bitcode; compile with -fembed-bitcode");
    }
    for triple in [LINUX, MACOS] {
        assert_no_bitcode(&folder.object(triple, &["-fembed-bitcode=marker"]), "only a marker");
    }
}

#[test]
fn a_fat_lto_object() {
    assert_eq!(contents(&Folder::new().object(LINUX, &["-flto", "-ffat-lto-objects"])), [":one"]);
}

#[test]
fn sections_that_a_linker_has_concatenated() {
    let folder = Folder::new();
    let [one, two] = ["one", "two"].map(|name| folder.compile(name, LINUX, &["-fembed-bitcode", "-fPIC"]));
    for mode in ["-r", "-shared"] {
        assert_eq!(contents(&folder.make("ld.lld-22", &[mode, &one, &two, "-o", "OUT"])), [":one", ":two"]);
    }
    let [one, two] = ["one", "two"].map(|name| folder.compile(name, WINDOWS, &["-fembed-bitcode"]));
    let library = folder.make("lld-link-22", &["/dll", "/noentry", "/nodefaultlib", &one, &two, "/out:OUT"]);
    assert_eq!(contents(&library), [":one", ":two"]);
}

#[test]
fn archives_of_every_format() {
    let folder = Folder::new();
    for (format, triple) in [("gnu", LINUX), ("bsd", LINUX), ("darwin", MACOS), ("coff", WINDOWS)] {
        let long = "a_name_too_long_for_a_header";
        let members = [("one", &["-flto"][..]), ("native", &[]), (long, &["-fembed-bitcode"])];
        let [one, native, two] = members.map(|(name, flags)| folder.compile(name, triple, flags));
        let archive = folder.make("llvm-ar-22", &[&format!("--format={format}"), "rcs", "OUT", &one, &native, &two]);
        assert_eq!(contents(&archive), ["one.o:one".into(), format!("{long}.o:{long}")], "{format}");
        assert_eq!(BitcodeFile::parse(&archive).unwrap().members_without_bitcode(), ["native.o"]);
    }
}

#[test]
fn a_windows_library() {
    let folder = Folder::new();
    let [one, two] = ["one", "two"].map(|name| folder.compile(name, WINDOWS, &["-fembed-bitcode"]));
    let mut found = contents(&folder.make("lld-link-22", &["/lib", "/out:OUT", &one, &two]));
    found.sort();
    assert_eq!(found, ["one.o:one", "two.o:two"]);
}

#[test]
fn a_thin_archive_is_named_as_such() {
    let folder = Folder::new();
    let one = folder.compile("one", LINUX, &["-flto"]);
    assert_no_bitcode(&folder.make("llvm-ar-22", &["rcs", "--thin", "OUT", &one]), "this is a thin archive");
}

#[test]
fn a_universal_binary() {
    let folder = Folder::new();
    let one = folder.compile("one", MACOS, &["-fembed-bitcode"]);
    let two = folder.compile("two", "arm64-apple-macosx14", &["-fembed-bitcode"]);
    let file = folder.make("llvm-lipo-22", &["-create", &one, &two, "-output", "OUT"]);
    assert_eq!(contents(&file), ["x86_64:one", "aarch64:two"]);
}

#[test]
fn several_modules_after_one_magic_number() {
    let folder = Folder::new();
    let [one, two] = ["one", "two"].map(|name| folder.compile(name, LINUX, &["-emit-llvm"]));
    assert_eq!(contents(&folder.make("llvm-cat-22", &["-b", &one, &two, "-o", "OUT"])), [":one", ":two"]);
    assert_eq!(contents(&folder.make("llvm-cat-22", &[&one, &two, "-o", "OUT"])), [":one", ":two"]);
}
