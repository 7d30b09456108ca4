//! Whole ThinLTO builds whose every module went through irpack. Each program must run.

use irpack::ir::{Linkage, TypeId};
use irpack::summary::SummaryKind;
use irpack::{ExportOptions, Module};

use crate::containers::Folder;
use crate::rewriting::{output, rewritten};
use crate::tools::{assemble, disassemble, run};

/// What is done to each object or library of a build.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Treatment {
    Untouched,
    ThroughIrp,
    /// Through `.irp`, and then `irpack strip` in place.
    Stripped,
    /// The summary is dropped, and computed anew.
    Summarised,
}

const TREATMENTS: [Treatment; 4] =
    [Treatment::Untouched, Treatment::ThroughIrp, Treatment::Stripped, Treatment::Summarised];

fn modules(path: &str) -> Vec<Module> {
    let imported = irpack::import(&std::fs::read(path).unwrap(), &Default::default()).unwrap();
    imported.into_iter().map(|one| one.into_module()).collect()
}

impl Treatment {
    /// Writes the file under this name, as the treatment leaves it.
    fn apply(self, folder: &Folder, name: &str, file: &[u8]) -> String {
        if self == Self::Untouched {
            return folder.write(name, file);
        }
        let through_irp = |module: Module| Module::from_bytes(&module.to_bytes().unwrap()).unwrap();
        let path = folder.write(name, &rewritten(file, through_irp).unwrap());
        let has_debug_info = || modules(&path).iter().any(|module| module.metadata_named("llvm.dbg.cu").is_some());
        assert!(has_debug_info() && std::fs::read(&path).unwrap() != file);
        let commands: &[&[&str]] = match self {
            Self::Stripped => &[&["strip"]],
            Self::Summarised => &[&["convert", "--summary", "none"], &["convert", "--summary", "thin"]],
            Self::Untouched | Self::ThroughIrp => &[],
        };
        for command in commands {
            output(env!("CARGO_BIN_EXE_irpack"), &[command, &["--quiet", &path, "-o", &path][..]].concat());
        }
        assert_eq!(has_debug_info(), self != Self::Stripped);
        path
    }
}

const SHAPES: &str = "struct Shape { virtual int area() const = 0; virtual int sides() const = 0; };
    Shape *square(int side); Shape *triangle(int side); int made(); extern \"C\" int printf(const char *, ...);";

/// Two of them have a local of one name, which can be promoted only if their hashes differ.
const SOURCES: [(&str, &str); 3] = [
    (
        "main.o",
        "int main(int count, char **) {
            Shape *shapes[] = {square(count + 2), triangle(count + 3)};
            for (int i = 0; i <= count; i++) printf(\"%d %d \", shapes[i]->area(), shapes[i]->sides());
            printf(\"%d\", made());
        }",
    ),
    (
        "square.o",
        "static int count;
        struct Square : Shape { int side; int area() const { return side * side; } int sides() const { return 4; } };
        int made() { return count; }
        Shape *square(int side) { static Square one; one.side = side; count += side; return &one; }",
    ),
    (
        "triangle.o",
        "static int count;
        struct Triangle : Shape { int side; int area() const { return side * count; } int sides() const { return 3; } };
        Shape *triangle(int side) { static Triangle one; one.side = side; count += 2; return &one; }",
    ),
];
const PRINTED: &str = "9 4 8 3 3";

fn compile_one(source: &str, flags: &[&str]) -> Vec<u8> {
    let common = ["-x", "c++", "-c", "-O2", "-g", "-flto=thin", "-fvisibility=hidden", "-", "-o", "-"];
    run("clang-22", &[&common, flags].concat(), format!("{SHAPES}{source}").as_bytes())
}

fn compile(flags: &[&str]) -> [(&'static str, Vec<u8>); 3] {
    SOURCES.map(|(name, source)| (name, compile_one(source, flags)))
}

/// Links a program with lld, and returns its path.
fn link(folder: &Folder, arguments: &[&str]) -> String {
    let program = folder.path("program");
    output("clang++-22", &[&["-O2", "-flto=thin", "-fuse-ld=lld-22", "-o", &program], arguments].concat());
    program
}

fn cache_entries(cache: &str) -> usize {
    let names = std::fs::read_dir(cache).unwrap().map(|entry| entry.unwrap().file_name());
    names.filter(|name| name.to_str().unwrap().starts_with("llvmcache-")).count()
}

#[test]
fn lld_links_and_caches_a_program_with_whole_program_vtables() {
    for (split, halves) in [("-fsplit-lto-unit", 2), ("-fno-split-lto-unit", 1)] {
        let (objects, folder) = (compile(&["-fwhole-program-vtables", split]), Folder::new());
        let cache = folder.path("cache");
        for treatment in TREATMENTS {
            let [main, square, triangle] = objects.each_ref().map(|(name, file)| {
                // An archive, once it is made, gets the treatment as a whole.
                if *name == "main.o" { treatment } else { Treatment::Untouched }.apply(&folder, name, file)
            });
            let archive = folder.make("llvm-ar-22", &["rcs", "OUT", &square, &triangle]);
            let library = treatment.apply(&folder, "libshapes.a", &archive);
            assert_eq!(modules(&library).len(), 2 * halves);
            let program = link(&folder, &[&main, &library, &format!("-Wl,--thinlto-cache-dir={cache}")]);
            assert_eq!(output(&program, &[]), PRINTED, "{split} {treatment:?}");
            // What was not edited is found in the cache, and what was is not.
            let expected = match treatment {
                Treatment::Untouched | Treatment::ThroughIrp => 3,
                Treatment::Stripped => 6,
                Treatment::Summarised => 9,
            };
            assert_eq!(cache_entries(&cache), expected, "{split} {treatment:?}");
        }
    }
}

#[test]
fn a_call_with_one_target_is_still_made_direct() {
    let sources = ["int main(int count, char **) { return square(count)->area() - 1; }", SOURCES[1].1];
    for split in ["-fsplit-lto-unit", "-fno-split-lto-unit"] {
        let objects = sources.map(|source| compile_one(source, &["-fwhole-program-vtables", split]));
        for treatment in TREATMENTS {
            let folder = Folder::new();
            let [main, square] = [0, 1].map(|number| treatment.apply(&folder, SOURCES[number].0, &objects[number]));
            let program = link(&folder, &[&main, &square, "-Wl,--save-temps"]);
            assert_eq!(output(&program, &[]), "");
            let optimised = output("llvm-dis-22", &[&format!("{main}.4.opt.bc"), "-o", "-"]);
            assert!(optimised.contains("@main(") && !optimised.contains("call noundef i32 %"), "{split} {treatment:?}");
        }
    }
}

#[test]
fn treated_objects_link_with_untouched_ones() {
    let (objects, folder) = (compile(&["-fwhole-program-vtables", "-fsplit-lto-unit"]), Folder::new());
    let paths = [0, 1, 2].map(|number| TREATMENTS[number].apply(&folder, objects[number].0, &objects[number].1));
    assert_eq!(output(&link(&folder, &paths.each_ref().map(String::as_str)), &[]), PRINTED);
}

#[test]
fn a_distributed_build_imports_across_modules() {
    let objects = compile(&[]);
    for treatment in TREATMENTS {
        let folder = Folder::new();
        let paths = objects.each_ref().map(|(name, file)| treatment.apply(&folder, name, file));
        let flags = ["-Wl,--thinlto-index-only", "-Wl,--thinlto-emit-imports-files"];
        link(&folder, &[&paths.each_ref().map(String::as_str)[..], &flags].concat());
        let imports = std::fs::read_to_string(folder.path("main.o.imports")).unwrap();
        assert!(imports.contains("square.o") && imports.contains("triangle.o"), "{treatment:?}: {imports}");
        let native = paths.map(|path| {
            let (index, native) = (format!("-fthinlto-index={path}.thinlto.bc"), format!("{path}.native"));
            output("clang-22", &["-c", "-O2", "-x", "ir", &path, &index, "-o", &native]);
            native
        });
        assert_eq!(output(&link(&folder, &native.each_ref().map(String::as_str)), &[]), PRINTED, "{treatment:?}");
    }
}

#[test]
fn a_built_module_joins_a_build() {
    let (folder, objects) = (Folder::new(), compile(&[]));
    let model = Module::from_bitcode(&objects[0].1).unwrap();
    let mut module = Module::new(model.release());
    module.set_target_triple(model.target_triple());
    module.set_data_layout(model.data_layout());
    module.set_summary(Some(SummaryKind::Thin));
    let signature = module.function_type(TypeId::I32, &[]).unwrap();
    let (answer, number) = (module.add_function("answer", signature).unwrap(), module.const_i32(42));
    // A linker crashes on this unless export names it.
    let unnamed = module.add_variable("", TypeId::I32).unwrap();
    module.set_initializer(unnamed, number).unwrap();
    module.set_linkage(unnamed, Linkage::PRIVATE).unwrap();
    let mut builder = module.builder(answer).unwrap();
    let entry = builder.append_block("").unwrap();
    builder.position_at_end(entry).unwrap();
    let loaded = builder.load(TypeId::I32, unnamed).unwrap();
    builder.ret(loaded).unwrap();
    let built = folder.write("built.o", &module.to_bitcode().unwrap());
    let source = "extern \"C\" int answer(); int main() { printf(\"%d\", answer()); }";
    let (main, cache) = (folder.write("main.o", &compile_one(source, &[])), folder.path("cache"));
    let program = link(&folder, &[&main, &built, &format!("-Wl,--thinlto-cache-dir={cache}")]);
    assert_eq!((&*output(&program, &[]), cache_entries(&cache)), ("42", 2));
}

#[test]
fn a_new_hash_is_the_one_that_llvm_checks() {
    let folder = Folder::new();
    let path = Treatment::Stripped.apply(&folder, "square.o", &compile_one(SOURCES[1].1, &[]));
    let module = modules(&path).remove(0);
    let comdats = module.comdats().map(|comdat| module.comdat(comdat).name());
    let names = String::from_utf8(comdats.chain(module.globals().map(|it| it.name())).collect::<Vec<_>>().concat());
    let analysis = output("llvm-bcanalyzer-22", &["-dump", &format!("-check-hash={}", names.unwrap()), &path]);
    assert!(analysis.contains("(match)"));
}

#[test]
fn rustc_links_rewritten_rlibs_with_thin_lto() {
    let sources = [
        (
            "base",
            "static mut COUNT: u32 = 0; #[inline(never)] fn bump(by: u32) -> u32 { unsafe { COUNT += by; COUNT } }
            pub fn next(by: u32) -> u32 { bump(by) }
            pub mod words { pub fn spell(n: u32) -> String { format!(\"<{n}>\") } }",
        ),
        ("middle", "pub fn twice(by: u32) -> String { base::next(by); base::words::spell(base::next(by)) }"),
        ("program", "fn main() { print!(\"{}\", middle::twice(std::env::args().count() as u32 + 20)); }"),
    ];
    let build = |folder: &Folder, (name, source): (&str, &str), flags: &[&str]| {
        let (source, here) = (folder.write(&format!("{name}.rs"), source.as_bytes()), folder.path(""));
        let common = ["--edition=2021", "-O", "-g", "-Ccodegen-units=4", "-L", &here, "--out-dir", &here, &source];
        output("rustc", &[&common, flags].concat());
    };
    let first = Folder::new();
    build(&first, sources[0], &["--crate-type=rlib"]);
    // Its members are bitcode, where those of the other are objects that embed it.
    build(&first, sources[1], &["--crate-type=rlib", "--extern=base", "-Clinker-plugin-lto"]);
    for treatment in &TREATMENTS[1..] {
        let folder = Folder::new();
        for name in ["libbase.rlib", "libmiddle.rlib"] {
            treatment.apply(&folder, name, &std::fs::read(first.path(name)).unwrap());
        }
        build(&folder, sources[2], &["--extern=middle", "-Clto=thin"]);
        assert_eq!(output(&folder.path("program"), &[]), "<42>", "{treatment:?}");
    }
}

#[test]
fn globals_that_stay_unnamed_get_the_summary_that_opt_writes() {
    let text = "source_filename = \"a.c\"\n@x = external global i8\n@y = external global i8
        @0 = private constant ptr @x\n@1 = private global ptr @y\n@a = alias ptr, ptr @1";
    let bare = assemble(22, text);
    let options = ExportOptions::default().with_summary(Some(SummaryKind::Thin)).with_naming(false);
    let ours = Module::from_bitcode(&bare).unwrap().to_bitcode_with(&options).unwrap();
    let entries = |bitcode: &[u8]| {
        Vec::from_iter(disassemble(22, bitcode).lines().filter(|line| line.contains(" = gv: ")).map(str::to_owned))
    };
    assert_eq!(entries(&ours), entries(&run("opt-22", &["-module-summary", "-", "-o", "-"], &bare)));
    assert_eq!(entries(&ours).len(), 4);
}
