//! Annotation maps and argument attachments, through LLVM's optimiser, linker and code generator.

#[path = "../export/samples.rs"]
#[allow(dead_code, reason = "shared with other tests")]
mod samples;

use irpack::ir::TypeId;
use irpack::ir::build::di;
use irpack::{ImportNote, Imported, Module, Release, Result};

use self::samples::{annotated, annotation_lines};
use crate::containers::Folder;
use crate::tools::{assemble, run};

fn import(bitcode: &[u8]) -> Imported {
    irpack::import(bitcode, &Default::default()).unwrap().remove(0)
}

fn optimise(module: &Module, passes: &str) -> Imported {
    import(&run("opt-22", &[passes, "-", "-o", "-"], &module.to_bitcode().unwrap()))
}

fn link(modules: [&Module; 2]) -> Imported {
    let folder = Folder::new();
    let [first, second] = [0, 1].map(|n| folder.write(&format!("{n}.bc"), &modules[n].to_bitcode().unwrap()));
    import(&folder.make("llvm-link-22", &[&first, &second, "-o", "OUT"]))
}

/// A module whose map "sizes" gives a number to one struct.
fn sized(name: &str, fields: &[TypeId], size: i32) -> Result<Module> {
    let mut module = Module::new(Release::LLVM_22);
    let (key, value) = (module.add_struct(name, fields)?, module.const_i32(size));
    module.create_annotation_map("sizes")?.put(key, value)?;
    Ok(module)
}

#[test]
fn maps_survive_the_optimiser_and_keep_what_they_name() -> Result<()> {
    let expected = annotation_lines(&annotated(Release::LLVM_22)?);
    for release in [Release::LLVM_14, Release::LLVM_19, Release::LLVM_22] {
        for passes in ["-O2", "-O3", "-passes=thinlto-pre-link<O2>", "-passes=lto<O2>"] {
            let optimised = optimise(&annotated(release)?, passes);
            assert_eq!(annotation_lines(optimised.module()), expected, "{release} {passes}");
            assert_eq!(optimised.module().globals().map(|global| global.name()).collect::<Vec<_>>(), [b"trace"]);
            assert_eq!(optimised.notes(), []);
        }
    }
    Ok(())
}

#[test]
fn maps_compile_to_nothing() -> Result<()> {
    let bitcode = annotated(Release::LLVM_22)?.to_bitcode()?;
    for triple in ["x86_64-linux-gnu", "arm64-apple-macosx14", "x86_64-pc-windows-msvc", "wasm32"] {
        let object = run("llc-22", &["-mtriple", triple, "-filetype=obj", "-", "-o", "-"], &bitcode);
        let symbols = String::from_utf8(run("llvm-nm-22", &["-"], &object)).unwrap();
        assert!(symbols.contains("trace") && !symbols.contains("irpack") && !symbols.contains("unnamed"), "{symbols}");
    }
    Ok(())
}

#[test]
fn linking_joins_maps() -> Result<()> {
    let first = annotated(Release::LLVM_22)?;
    let linked = link([&first, &sized("Wide", &[TypeId::I128], 16)?]);
    let expected = [annotation_lines(&first), vec!["map sizes".into(), "%Wide -> i32 16".into()]].concat();
    assert_eq!(annotation_lines(linked.module()), expected);

    let linked = link([&sized("A", &[TypeId::I8], 1)?, &sized("B", &[TypeId::I16], 2)?]);
    assert_eq!(annotation_lines(linked.module()), ["map sizes", "%A -> i32 1", "%B -> i32 2"]);
    assert_eq!((linked.notes(), linked.module().globals().count()), (&[][..], 0));
    Ok(())
}

#[test]
fn merged_keys_conflict_only_if_their_values_differ() -> Result<()> {
    let metres = sized("Metres", &[TypeId::DOUBLE], 1)?;
    let agreeing = link([&metres, &sized("Feet", &[TypeId::DOUBLE], 1)?]);
    assert_eq!(agreeing.notes(), []);

    let differing = link([&metres, &sized("Feet", &[TypeId::DOUBLE], 2)?]);
    assert_eq!(annotation_lines(differing.module()), ["map sizes", "%Metres -> i32 1"]);
    let [ImportNote::AnnotationConflict { map, kept, dropped, .. }] = differing.notes() else { panic!("no conflict") };
    assert_eq!([&map[..], kept, dropped], [&b"sizes"[..], b"%Metres", b"%Feet"]);
    Ok(())
}

#[test]
fn a_table_in_another_form_stays_an_ordinary_global() {
    let text = "@irpack.annotations = appending global [1 x i32] [i32 1], section \"llvm.metadata\"";
    let module = import(&assemble(22, text)).into_module();
    assert_eq!((module.annotation_maps().len(), module.globals().count()), (0, 1));
}

fn with_argument_attachments(text: &str, functions: &[&str]) -> Result<Module> {
    let mut module = import(&assemble(22, text)).into_module();
    let node = module.add_distinct_node(di::Tuple::new())?;
    for name in functions {
        module.set_argument_attachment(module.global_named(name).unwrap().id(), 1, "unit", node)?;
    }
    Ok(module)
}

fn attached(module: &Module, function: &str) -> Vec<u32> {
    let function = module.global_named(function).unwrap();
    (0..2).filter(|&position| function.argument_attachments(position).any(|(kind, _)| kind == b"unit")).collect()
}

#[test]
fn argument_attachments_survive_unless_the_signature_changes() -> Result<()> {
    let text = "define internal i32 @shrinks(i32 %unused, i32 %x) noinline {\n  %y = mul i32 %x, %x\n  ret i32 %y\n}\n\
                define i32 @stays(i32 %a, i32 %b) {\n  %c = call i32 @shrinks(i32 %a, i32 %b)\n  ret i32 %c\n}\n";
    let optimised = optimise(&with_argument_attachments(text, &["shrinks", "stays"])?, "-O2");
    assert_eq!((attached(optimised.module(), "stays"), attached(optimised.module(), "shrinks")), (vec![1], vec![]));
    let notes: Vec<String> = optimised.notes().iter().map(ToString::to_string).collect();
    assert_eq!(notes, ["dropped the argument attachments of @shrinks, whose signature changed"]);
    assert!(!optimised.module().to_string().contains("irpack"));
    Ok(())
}

#[test]
fn a_struct_that_the_linker_renames_is_no_change_of_signature() -> Result<()> {
    let first = with_argument_attachments("%A = type { i8 }\n@a = global %A zeroinitializer", &[])?;
    let second = with_argument_attachments("%B = type { i8 }\ndefine void @f(i1 %c, %B %b) {\n  ret void\n}", &["f"])?;
    let linked = link([&first, &second]);
    assert!(linked.module().to_string().contains("%A %b"));
    assert_eq!((attached(linked.module(), "f"), linked.notes()), (vec![1], &[][..]));
    Ok(())
}
