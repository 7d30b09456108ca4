//! `--summary`, and what becomes of a summary without it.

use irpack::summary::SummaryKind::{self, Full, Thin};
use irpack::{FileBlocks, Module};

use crate::support::{CHANGED, SAMPLE, Sandbox, archive, elf_object, sample};

/// Of each module, the kind of its summary and its hash.
fn summaries(file: &[u8]) -> Vec<Option<(SummaryKind, Option<[u32; 5]>)>> {
    let modules = irpack::import(file, &Default::default()).unwrap();
    modules.iter().map(|it| it.module().summary().map(|summary| (summary.kind(), summary.hash()))).collect()
}

fn kinds(file: &[u8]) -> Vec<Option<SummaryKind>> {
    summaries(file).into_iter().map(|summary| Some(summary?.0)).collect()
}

#[test]
fn it_is_kept_without_a_word_and_dumped() {
    let sandbox = Sandbox::new();
    for step in ["sample.bc -o a.irp", "a.irp -o a.json", "a.json -o a.bc"] {
        let said = sandbox.run(&format!("convert {step}")).exits(0).stderr;
        assert!(!said.contains("summary") && !said.contains("hash"), "{said}");
    }
    assert!(matches!(summaries(&SAMPLE)[..], [Some((Thin, Some(_)))]));
    assert_eq!(summaries(&sandbox.read("a.bc")), summaries(&SAMPLE));
    sandbox.run("dump a.irp").exits(0).prints("\n^0 = module: (").prints("gv: (name: \"sum\", summaries: (function:");
}

#[test]
fn the_flag_chooses_for_any_module() {
    let sandbox = Sandbox::with_all_formats();
    sandbox.run("convert sample.bc --summary none -o bare.bc").exits(0).says("not kept: LTO summary, module hash");
    for input in ["bare.bc", "sample.bc", "sample.irp", "sample.json"] {
        for (word, kind) in [("thin", Some(Thin)), ("full", Some(Full)), ("none", None)] {
            sandbox.run(&format!("convert {input} --summary {word} -o a.bc")).exits(0);
            let found = summaries(&sandbox.read("a.bc"))[0];
            assert_eq!(found.map(|(kind, hash)| (kind, hash.is_some())), kind.map(|kind| (kind, kind == Thin)));
        }
    }
    sandbox.run("convert sample.bc --summary thin --exact -o a.irp").exits(2);
}

#[test]
fn strip_gives_each_module_of_a_container_a_new_hash() {
    let sandbox = Sandbox::new();
    let file = archive(&[("a.o", &CHANGED), ("fat.o", &elf_object(true))]);
    sandbox.write("lib.a", &file);
    sandbox.run("convert lib.a -o same.a").exits(0);
    assert_eq!(summaries(&sandbox.read("same.a")), summaries(&file));
    sandbox.run("strip lib.a -o lib.a").exits(0);
    let new = summaries(&sandbox.read("lib.a"));
    assert!(matches!(new[..], [Some((Thin, Some(_))), Some((Thin, Some(_)))]) && new[0] != new[1]);
    assert!(summaries(&file).iter().all(|old| !new.contains(old)));
}

#[test]
fn the_second_half_of_a_split_unit_stays_for_full_lto() {
    let sandbox = Sandbox::new();
    let flags = "!llvm.module.flags = !{!0, !1}\n!0 = !{i32 1, !\"ThinLTO\", i32 0}\n\
                 !1 = !{i32 1, !\"EnableSplitLTOUnit\", i32 1}";
    let text = format!("@vtable = constant i8 0, !type !{{i64 0, !\"Base\"}}\n{flags}");
    let mut full = Module::from_text(text.as_bytes()).unwrap();
    full.set_source_filename(sample().source_filename());
    sandbox.write("full.bc", full.to_bitcode().unwrap());
    sandbox.write("split.o", irpack::join_bitcode(&[SAMPLE.clone(), sandbox.read("full.bc")]).unwrap());
    for inputs in ["split.o", "full.bc sample.bc"] {
        sandbox.run(&format!("convert {inputs} --summary thin -o a.bc")).exits(0);
        assert_eq!(kinds(&sandbox.read("a.bc")), [Some(Thin), Some(Full)]);
    }
    sandbox.run("convert full.bc --summary thin -o a.bc").exits(0).says("will not see its vtables");
    assert_eq!(kinds(&sandbox.read("a.bc")), [Some(Thin)]);
}

#[test]
fn the_advice_on_a_damaged_summary_works() {
    let sandbox = Sandbox::new();
    let mut irp = sample().to_bytes().unwrap();
    let at = FileBlocks::of(&irp).blocks().iter().find(|block| block.name() == "LTO summary").unwrap().offset();
    irp[at as usize] ^= 1;
    sandbox.write("bad.irp", irp);
    sandbox.run("convert bad.irp -o a.bc").exits(1).says("--summary none");
    assert!(!sandbox.path("a.bc").exists());
    sandbox.run("convert bad.irp --summary none -o a.bc").exits(0);
    assert!(Module::from_bitcode(&sandbox.read("a.bc")).unwrap() == sample());
}

#[test]
fn another_summary_costs_the_exact_bytes() {
    let sandbox = Sandbox::new();
    sandbox.run("convert sample.bc -o a.irp --exact").exits(0);
    sandbox.run("convert a.irp --summary thin -o a.bc").exits(0);
    assert!(sandbox.read("a.bc") == *SAMPLE);
    for (word, kind) in [("full", Some(Full)), ("none", None)] {
        sandbox.run(&format!("convert a.irp --summary {word} -o a.bc")).exits(0).says("not kept: exact bytes");
        assert_eq!(kinds(&sandbox.read("a.bc")), [kind]);
    }
    sandbox.write("two.bc", irpack::join_bitcode(&[&*SAMPLE, &*CHANGED]).unwrap());
    sandbox.run("convert two.bc -o two.irp --exact").exits(0);
    sandbox.run("convert two.irp --summary none -o b.bc").exits(1).says("1 more module");
}

#[test]
fn globals_are_named_only_on_request() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ll", "@0 = private constant i8 1\n@a = alias i8, ptr @0");
    sandbox.run("convert a.ll --summary thin -o a.bc").exits(0).says("--name-globals");
    // As in LLVM, an alias of what has no name has no entry.
    sandbox.run("dump a.bc").exits(0).prints("@0 = private").prints("gv: (name: \"a\") ;");
    let said = sandbox.run("convert a.bc --summary thin --name-globals -o b.bc").exits(0).stderr;
    assert!(!said.contains("warning"), "{said}");
    sandbox.run("dump b.bc").exits(0).prints("alias i8, ptr @anon.").prints("summaries: (alias: ");
}
