//! The table of intrinsics against each release's own.

use std::collections::BTreeMap;

use irpack::ir::{GlobalId, TypeId};
use irpack::{Module, Release};

use crate::text::clang_23;
use crate::tools::disassemble;

/// Every name of one of the tables, whose lines `src/ir/intrinsics/table.rs` describes.
fn names(table: &str) -> impl Iterator<Item = String> {
    table.split_ascii_whitespace().scan(String::new(), |name, word| {
        let (shared, rest) = word.split('=').next()?.split_once(':')?;
        *name = format!("{}{rest}", &name[..shared.parse().ok()?]);
        Some(format!("llvm.{name}"))
    })
}

/// Declares an intrinsic with the first of some types that it takes.
fn declare(module: &mut Module, name: &str) -> Option<GlobalId> {
    let scalars = [TypeId::FLOAT, TypeId::I32, module.pointer_to(TypeId::I32, 0).unwrap()];
    let choices = [scalars.map(|scalar| module.vector_type(scalar, 840).unwrap()), scalars].concat();
    let count = (0..=3).find(|&count| match module.declare_intrinsic(name, &choices[..count]) {
        Ok(_) => true,
        Err(error) => error.to_string().contains("cannot be overloaded"),
    })?;
    (0..6usize.pow(count as u32)).find_map(|number| {
        let overloads: Vec<_> = (0..count as u32).map(|digit| choices[number / 6usize.pow(digit) % 6]).collect();
        module.declare_intrinsic(name, &overloads).ok()
    })
}

fn text_of(release: Release, module: &Module) -> String {
    let bitcode = module.to_bitcode().unwrap();
    if release < Release::LLVM_23 {
        return disassemble(release.number(), &bitcode);
    }
    String::from_utf8(clang_23("-S", &bitcode)).unwrap()
}

/// Each declaration by its name, with its group of attributes written out.
fn declarations(text: &str) -> BTreeMap<&str, String> {
    let groups: BTreeMap<&str, &str> =
        text.lines().filter_map(|line| line.strip_prefix("attributes #")?.split_once(" = ")).collect();
    let lines = text.lines().filter(|line| line.starts_with("declare "));
    let parts = lines.map(|line| line.rsplit_once(" #").map_or((line, ""), |(start, group)| (start, groups[group])));
    parts
        .map(|(start, group)| (start.split('@').nth(1).unwrap().split('(').next().unwrap(), format!("{start} {group}")))
        .collect()
}

/// LLVM's reader renames a declaration whose name misspells its types and gives each its own attributes. From LLVM 21
/// it does neither for a wrong signature.
fn assert_llvm_changes_nothing(releases: impl IntoIterator<Item = u32>) {
    for release in releases.into_iter().map(|number| Release::new(number).unwrap()) {
        let mut module = Module::new(release);
        let common = names(include_str!("../../src/ir/intrinsics/tables/common/names.txt"));
        let of_targets = names(include_str!("../../src/ir/intrinsics/tables/targets/names.txt"));
        // The readers that have debug records drop the declarations of `llvm.dbg.*`.
        let sample = common.chain(of_targets.skip(release.number() as usize).step_by(10));
        let declared: Vec<_> =
            sample.filter(|name| !name.starts_with("llvm.dbg.")).filter_map(|it| declare(&mut module, &it)).collect();
        assert!(declared.len() > 1000, "{release}: {}", declared.len());
        module.verify().unwrap();

        let mut bare = module.clone();
        for &function in &declared {
            bare.update_global(function, irpack::ir::build::global::Function::new().attributes(None)).unwrap();
        }
        let (expected, printed) = (text_of(release, &bare), bare.to_string());
        assert!(!expected.contains("; Unknown intrinsic"), "{release}");
        // Under another name, a function prints the attributes that it was given.
        for function in module.functions().map(|function| function.id()).collect::<Vec<_>>() {
            let name = [b"held.", module.global(function).name()].concat();
            module.rename_global(function, name).unwrap();
        }
        for actual in [printed, module.to_string().replace("@held.", "@")] {
            let (actual, mut expected) = (declarations(&actual), declarations(&expected));
            // LLVM 18 lists these under no target, and so does not find them by their names.
            expected.retain(|name, _| release != Release::LLVM_18 || !name.starts_with("llvm.aarch64.sve.pmov."));
            // LLVM still lists a few that its reader replaces, such as `llvm.x86.avx512.broadcastmw.128`.
            let replaced: Vec<_> = actual.keys().filter(|name| !expected.contains_key(*name)).collect();
            println!("{release} replaces {replaced:?}");
            assert!(replaced.len() < 10, "{release}: {replaced:?}");
            for (name, line) in &actual {
                assert_eq!(line, expected.get(name).unwrap_or(line), "{release}");
            }
        }
    }
}

#[test]
fn declared_intrinsics_are_llvm_s() {
    assert_llvm_changes_nothing(14..=22);
}

#[test]
fn declared_intrinsics_are_llvm_23_s() {
    assert_llvm_changes_nothing([23]);
}
