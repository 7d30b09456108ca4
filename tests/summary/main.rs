//! LTO summaries and the module hash, against what LLVM made of the same modules.

#![cfg(all(feature = "json", feature = "parse"))]

mod computing;
mod damage;
mod frozen;
mod keeping;

use std::path::{Path, PathBuf};

use irpack::summary::{Entry, Summary, Target};
use irpack::{Module, Release};

/// Bitcode from LLVM, and the `^` lines that LLVM prints of it.
struct Fixture {
    name: String,
    bitcode: Vec<u8>,
    lines: Vec<String>,
}

fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let paths: Vec<PathBuf> = paths.filter(|path| path.extension().unwrap() == extension).collect();
    assert!(!paths.is_empty());
    paths
}

impl Fixture {
    fn all() -> Vec<Self> {
        let stem = |path: &PathBuf| Self::named(path.file_stem().unwrap().to_str().unwrap());
        files_in("tests/summary/fixtures", "bc").iter().map(stem).collect()
    }

    fn named(name: &str) -> Self {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/summary/fixtures").join(name);
        let lines = entry_lines(&std::fs::read_to_string(path.with_extension("txt")).unwrap());
        Self { name: name.into(), bitcode: std::fs::read(path.with_extension("bc")).unwrap(), lines }
    }

    fn module(&self) -> Module {
        Module::from_bitcode(&self.bitcode).unwrap_or_else(|error| panic!("{}: {error}", self.name))
    }
}

/// The `^` lines but the first, which has the path and the hash.
fn entry_lines(text: &str) -> Vec<String> {
    text.lines().filter(|line| line.starts_with('^')).skip(1).map(Into::into).collect()
}

/// The words of each line that has a summary, sorted, with GUIDs for the numbers of lines. Clang, the only tool of
/// LLVM 23 at hand, prints the summary before it is written: without unused declarations, and in another order.
fn unnumbered(lines: &[String]) -> Vec<String> {
    let guid_of = |word: &str| {
        let line = lines.iter().find(|line| line.starts_with(&format!("{word} = ")))?;
        Some(line.rsplit(' ').next()?.to_owned())
    };
    let words = |line: &String| {
        let mut words = Vec::from_iter(line.split(['(', ')', ',', ' ']).map(|it| guid_of(it).unwrap_or(it.into())));
        words.sort();
        words.join(" ")
    };
    lines.iter().filter(|line| line.contains("summar")).map(words).collect()
}

#[track_caller]
fn assert_lines(module: &Module, expected: &[String], label: &str) {
    let (mut found, mut expected) = (entry_lines(&module.to_string()), expected.to_vec());
    if module.release() == Release::LLVM_23 {
        (found, expected) = (unnumbered(&found), unnumbered(&expected));
    }
    found.iter().zip(&expected).for_each(|(found, expected)| assert_eq!(found, expected, "{label}"));
    assert_eq!(found.len(), expected.len(), "{label}");
}

fn through_bitcode(module: &Module) -> Module {
    Module::from_bitcode(&module.to_bitcode().unwrap()).unwrap()
}

fn through_irp(module: &Module) -> Module {
    Module::from_bytes(&module.to_bytes().unwrap()).unwrap()
}

fn through_json(module: &Module) -> Module {
    Module::from_json(module.to_json().unwrap()).unwrap()
}

/// The hash that a module goes out with.
fn exported_hash(module: &Module) -> Option<[u32; 5]> {
    through_bitcode(module).summary()?.hash()
}

fn entry<'s>(module: &Module, summary: &'s Summary, name: &str) -> Option<&'s Entry> {
    summary.entries().iter().find(|entry| module.global(entry.global()).name() == name.as_bytes())
}

fn name_of(module: &Module, target: Target) -> String {
    match target {
        Target::Global(global) => module.global(global).name().escape_ascii().to_string(),
        other => format!("{other:?}"),
    }
}
