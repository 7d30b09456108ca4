//! Bitcode from the Rust toolchain that runs the tests.

use irpack::Module;

use crate::round_trip;
use crate::toolchain::{has_known_llvm, rustc};

const PROGRAM: &str = r#"
    use std::sync::atomic::{AtomicU64, Ordering};
    pub static HITS: AtomicU64 = AtomicU64::new(0);
    pub enum Tree { Leaf(u128), Fork(Box<Tree>, Box<Tree>) }
    pub fn sum(tree: &Tree) -> u128 {
        HITS.fetch_add(1, Ordering::SeqCst);
        match tree { Tree::Leaf(n) => n ^ (u128::MAX / 3), Tree::Fork(a, b) => sum(a) + sum(b) }
    }
    pub fn show(values: &[f32], with: &dyn Fn(f32) -> String) -> Vec<String> {
        values.iter().map(|value| with(value * 0.5)).collect()
    }
"#;

fn compile(options: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let (source, output) = (folder.path().join("sample.rs"), folder.path().join("sample.out"));
    std::fs::write(&source, PROGRAM).unwrap();
    let mut command = rustc(&["--crate-type=lib", "--edition=2021", "-Ccodegen-units=1"]);
    assert!(command.args(options).arg(source).arg("-o").arg(&output).status().unwrap().success());
    std::fs::read(output).unwrap()
}

/// What was read or, from an LLVM that irpack does not know, nothing: that must be refused as too new.
#[track_caller]
fn unless_too_new<T>(read: irpack::Result<T>) -> Option<T> {
    if has_known_llvm() {
        return Some(read.unwrap());
    }
    let error = read.err().expect("bitcode of an unknown release is refused");
    assert!(error.kind() == irpack::ErrorKind::Unsupported && error.message().contains("too new"), "{error}");
    None
}

fn assert_holds_the_program(module: &Module) {
    let is_sum = |name: &[u8]| name.windows(10).any(|part| part == b"sample3sum");
    assert!(module.bodies().any(|body| is_sum(module.global(body.function()).name())));
}

#[test]
fn emitted_bitcode_comes_back_equal() {
    for options in [&["-g"][..], &["-O"], &["-O", "-g"]] {
        let bitcode = compile(&[&["--emit=llvm-bc"], options].concat());
        let Some(module) = unless_too_new(Module::from_bitcode(&bitcode)) else { continue };
        assert_holds_the_program(&round_trip(&module));
        assert_eq!(module.metadata_named("llvm.dbg.cu").is_some(), options.contains(&"-g"));
    }
}

#[cfg(feature = "containers")]
#[test]
fn an_rlib_holds_bitcode_only_if_it_is_embedded() {
    unless_too_new(Module::from_bitcode(&compile(&["-Cembed-bitcode=yes"]))).iter().for_each(assert_holds_the_program);
    let error = Module::from_bitcode(&compile(&["-Cembed-bitcode=no"])).unwrap_err();
    assert!(error.kind() == irpack::ErrorKind::NoBitcode && error.to_string().contains("-Cembed-bitcode=yes"));
}

#[cfg(feature = "containers")]
#[test]
fn every_rlib_of_the_toolchain_comes_back_equal() {
    let folder = String::from_utf8(rustc(&["--print", "target-libdir"]).output().unwrap().stdout).unwrap();
    let paths = std::fs::read_dir(folder.trim_end()).unwrap().map(|entry| entry.unwrap().path());
    let rlibs: Vec<_> = paths.filter(|path| path.extension().is_some_and(|extension| extension == "rlib")).collect();
    assert!(rlibs.len() >= 10, "too few rlibs in {folder}");
    std::thread::scope(|scope| {
        for path in &rlibs {
            let named_for_a_panic = std::thread::Builder::new().name(path.display().to_string());
            let check = move || {
                let modules = irpack::import(&std::fs::read(path).unwrap(), &Default::default());
                for imported in unless_too_new(modules).into_iter().flatten() {
                    assert!(imported.name().is_some_and(|name| name.ends_with(".o")));
                    round_trip(imported.module());
                }
            };
            named_for_a_panic.spawn_scoped(scope, check).unwrap();
        }
    });
}
