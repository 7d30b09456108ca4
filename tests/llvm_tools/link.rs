//! `llvm-link` judges each rule of linking, and programs that were linked and reduced still run.

use std::path::{Path, PathBuf};

use irpack::ir::{Global, Linkage};
use irpack::{Linker, Module, Release, link};

use crate::link_rules::{self, Rule, essence};
use crate::tools::{assemble, attempt, disassemble, run};

#[test]
fn llvm_link_agrees_with_each_rule() {
    let folder = tempfile::tempdir().unwrap();
    for rule in link_rules::all() {
        let (title, release) = (&rule.title, rule.release().number());
        let mut arguments = Vec::from_iter(rule.has_tag("only-needed").then(|| "--only-needed".to_owned()));
        for (position, text) in rule.inputs.iter().enumerate() {
            let path = folder.path().join(Rule::name_of(position)).with_extension("bc");
            std::fs::write(&path, assemble(release, text)).unwrap();
            let flag = if position > 0 && rule.has_tag("override") { "--override=" } else { "" };
            arguments.push(format!("{flag}{}", path.display()));
        }
        let theirs =
            attempt(&format!("llvm-link-{release}"), &Vec::from_iter(arguments.iter().map(String::as_str)), b"");
        let (ours, said) = (rule.link(), String::from_utf8_lossy(&theirs.stderr));
        assert_eq!(ours.is_ok(), theirs.status.success(), "{title}: {said}");
        let Ok((ours, warnings)) = ours else {
            assert!(rule.expected.contains("error"), "{title}");
            continue;
        };
        assert_eq!(warnings.lines().count(), said.matches("warning:").count(), "{title}: {said}");
        let [ours, theirs] = [ours.to_bitcode().unwrap(), theirs.stdout].map(|it| essence(&disassemble(release, &it)));
        assert!((ours == theirs) != rule.has_tag("unlike LLVM"), "{title}:\n{ours}\nLLVM:\n{theirs}");
    }
}

/// The `.bc` files of the folder `IRPACK_BITCODE`, or else the inputs of the rules.
fn files_to_pair(scratch: &Path) -> Vec<PathBuf> {
    let folder = std::env::var_os("IRPACK_BITCODE").map(PathBuf::from).unwrap_or_else(|| {
        let rules = link_rules::all().into_iter().filter(|rule| rule.release().number() == 22);
        for (number, text) in rules.flat_map(|rule| rule.inputs).enumerate() {
            let bitcode = link_rules::parse(&text, Release::LLVM_22).to_bitcode().unwrap();
            std::fs::write(scratch.join(format!("{number}.bc")), bitcode).unwrap();
        }
        scratch.into()
    });
    let mut files = Vec::from_iter(folder.read_dir().unwrap().map(|entry| entry.unwrap().path()));
    files.retain(|file| file.extension().is_some_and(|extension| extension == "bc"));
    files.sort();
    files
}

/// Each external symbol, with its kind, linkage and visibility, and whether it is defined.
fn symbols(module: &Module) -> Vec<String> {
    let is_listed = |it: &Global| !matches!(it.linkage(), Linkage::INTERNAL | Linkage::PRIVATE);
    let describe = |it: Global| {
        let traits = (it.as_variable().is_some(), it.linkage(), it.visibility(), module.is_declaration(it.id()));
        format!("{} {traits:?}", it.name().escape_ascii())
    };
    let mut symbols = Vec::from_iter(module.globals().filter(is_listed).map(describe));
    symbols.sort();
    symbols
}

/// `IRPACK_PAIRS` is the number of pairs. With `--nocapture` it prints how many link.
#[test]
fn random_pairs_link_as_they_do_in_llvm() {
    let scratch = tempfile::tempdir().unwrap();
    let files = files_to_pair(scratch.path());
    let count = std::env::var("IRPACK_PAIRS").map_or(100, |count| count.parse().unwrap());
    let draws =
        std::iter::successors(Some(1u64), |state| Some(state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1)));
    let mut draws = draws.skip(1).map(|state| &files[(state >> 33) as usize % files.len()]);
    let (mut judged, mut linked, mut unread, mut wrong) = (0, 0, 0, Vec::new());
    while judged < count {
        let pair = [(); 2].map(|()| draws.next().unwrap().to_str().unwrap());
        let theirs = attempt("llvm-link-22", &["--disable-verify", pair[0], pair[1]], b"");
        let said = String::from_utf8_lossy(&theirs.stderr);
        // LLVM cannot read all that it writes, and irpack takes no ThinLTO index for a module.
        let ([Ok(first), Ok(second)], false) =
            (pair.map(|file| Module::from_bitcode(&std::fs::read(file).unwrap())), said.contains("loading file"))
        else {
            unread += 1;
            assert!(unread * 20 <= count, "{pair:?} and too many others cannot be read: {said}");
            continue;
        };
        judged += 1;
        let expected = theirs.status.success().then(|| symbols(&Module::from_bitcode(&theirs.stdout).unwrap()));
        let mut linker = Linker::new();
        let added = linker.add(pair[0], first).and_then(|()| linker.add(pair[1], second));
        let found = added.and_then(|()| linker.finish()).map(|module| symbols(&module));
        linked += usize::from(found.is_ok());
        if found.as_ref().ok() != expected.as_ref() {
            wrong.push(format!("{pair:?}\n  {found:?}\n  {expected:?} {said}"));
        }
    }
    println!("{linked} of {count} pairs link, and {} differ; {unread} more could not be read", wrong.len());
    assert!(wrong.is_empty() && 0 < linked && linked < count, "{}", wrong.join("\n"));
}

/// Links modules, leaves what `main` reaches, and compiles and runs that with these libraries.
fn run_reduced(modules: Vec<Module>, folder: &Path, libraries: &[&str]) -> (Module, String) {
    let mut linker = Linker::new();
    modules.into_iter().enumerate().for_each(|(position, module)| linker.add(position, module).unwrap());
    let mut program = linker.finish().unwrap();
    assert!(link::internalize(&mut program, |global| global.name() == b"main") > 0);
    assert!(link::remove_unreachable(&mut program).unwrap() > 0);
    program.verify().unwrap();
    let [object, executable] = ["program.o", "program"].map(|name| folder.join(name).display().to_string());
    run("llc-22", &["-O0", "-filetype=obj", "-relocation-model=pic", "-o", &object], &program.to_bitcode().unwrap());
    run("g++", &[&[&object[..], "-o", &executable], libraries].concat(), b"");
    let printed = String::from_utf8(run(&executable, &[], b"")).unwrap();
    (program, printed)
}

#[test]
fn a_cpp_program_of_several_files_runs() {
    const HEADER: &str = r#"extern "C" int printf(const char *, ...);
        struct Shape { virtual ~Shape() {} virtual int area() const = 0; };
        template <class T> struct Counter { static inline int made = printf("once "); static T next() { static T n; return ++n; } };
        Shape *square(int); void fail(); static int own() { return __LINE__; }"#;
    let files = [
        r#"int main() { Shape *s = square(3); printf("%d %d %d ", s->area(), Counter<int>::next(), Counter<int>::made); delete s;
            try { fail(); } catch (int e) { printf("%d\n", e + own() * 0); } }"#,
        r#"struct Square : Shape { int n; Square(int n) : n(n) {} int area() const override { return n * n; } };
            Shape *square(int n) { Counter<int>::next(); return new Square(n + Counter<int>::made * own() * 0); }"#,
        "void fail() { throw Counter<int>::next(); }  int never_called() { return own(); }",
    ];
    let compile = |file: &str| {
        let flags = ["-x", "c++", "-g", "-O0", "-fPIC", "-w", "-c", "-emit-llvm", "-", "-o", "-"];
        Module::from_bitcode(&run("clang-22", &flags, format!("{HEADER}\n{file}").as_bytes())).unwrap()
    };
    let (program, printed) = run_reduced(files.map(compile).into(), tempfile::tempdir().unwrap().path(), &[]);
    assert_eq!(printed, "once 9 2 5 3\n");
    assert!(program.global_named("_Z12never_calledv").is_none());
    assert_eq!(program.to_string().matches("identifier: \"_ZTS5Shape\"").count(), 1);
}

#[test]
fn a_rust_program_runs_with_the_standard_library_linked_in() {
    const SOURCE: &str = r#"fn main() {
        let words: std::collections::BTreeSet<String> = "b a b".split(' ').map(str::to_uppercase).collect();
        std::panic::set_hook(Box::new(|_| {}));
        println!("{words:?} {}", std::panic::catch_unwind(|| panic!()).is_err());
    }"#;
    let folder = tempfile::tempdir().unwrap();
    let place = folder.path().to_str().unwrap();
    // The temporary files include the module of the allocator's shims, which no library has.
    let flags = ["-", "--edition=2021", "-Csave-temps", "-Ccodegen-units=1", "--print=link-args", "--out-dir", place];
    let command = String::from_utf8(run("rustc", &flags, SOURCE.as_bytes())).unwrap();
    let mut modules = Vec::new();
    for file in command.split(['"', ' ']).map(Path::new) {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let bitcode = match file.extension().and_then(|extension| extension.to_str()) {
            Some("o") if name.ends_with(".rcgu.o") => file.with_extension("bc"),
            Some("rlib") if !name.starts_with("libcompiler_builtins") => file.to_owned(),
            _ => continue,
        };
        let imported = irpack::import(&std::fs::read(bitcode).unwrap(), &Default::default()).unwrap();
        modules.extend(imported.into_iter().map(|imported| imported.into_module()));
    }
    assert!(modules.len() > 10, "{command}");
    modules.iter_mut().for_each(|module| _ = module.strip_debug_info());
    let (_, printed) = run_reduced(modules, folder.path(), &["-lpthread", "-ldl"]);
    assert_eq!(printed, "{\"A\", \"B\"} true\n");
}
