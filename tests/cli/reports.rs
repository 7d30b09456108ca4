//! The commands that look inside a module.

use irpack::ir::TypeId;
use irpack::{Module, Release};

use crate::support::{CHANGED, SAMPLE, Sandbox, sample};

const FILES: [&str; 3] = ["sample.bc", "sample.irp", "sample.json"];

#[test]
fn dump_prints_the_same_text_from_every_format() {
    let sandbox = Sandbox::with_all_formats();
    for file in FILES {
        assert_eq!(sandbox.run(&format!("dump {file}")).exits(0).text(), sample().to_string());
        assert_eq!(sandbox.pipe("dump -", &sandbox.read(file)).exits(0).text(), sample().to_string());
    }
    assert!(Module::from_json(sandbox.run("dump sample.irp --json").exits(0).stdout).unwrap() == sample());
}

#[test]
fn dump_prints_only_the_functions_asked_for() {
    let sandbox = Sandbox::with_all_formats();
    let expected = sandbox.run("dump sample.irp --function sum").exits(0).prints("@sum(").prints("!dbg");
    assert_eq!(expected.text().matches("define ").count(), 1);
    for file in FILES {
        assert_eq!(sandbox.run(&format!("dump {file} -f @sum")).exits(0).text(), expected.text());
        sandbox.run(&format!("dump {file} -f sum -f other")).exits(0).prints("@sum(").prints("@other(");
        sandbox.run(&format!("dump {file} -f nothing")).exits(1).says(file).says("nothing");
    }
    assert_eq!(sandbox.pipe("dump - -f sum", &sandbox.read("sample.irp")).exits(0).text(), expected.text());
}

#[test]
fn the_blocks_of_an_irp_file_tile_it() {
    let sandbox = Sandbox::with_all_formats();
    let listing = sandbox.run("dump sample.irp --blocks --json").exits(0).json();
    let mut end = 0;
    for block in listing["blocks"].as_array().unwrap() {
        assert_eq!((&block["offset"], &block["intact"]), (&end.into(), &true.into()));
        end += block["bytes"].as_u64().unwrap();
    }
    assert_eq!(end, sandbox.read("sample.irp").len() as u64);
}

#[test]
fn the_blocks_of_a_damaged_file_are_listed_as_far_as_they_go() {
    let sandbox = Sandbox::with_all_formats();
    let whole = sandbox.run("dump sample.irp --blocks").exits(0);
    let mut bytes = sandbox.read("sample.irp");
    let before_the_last_checksum = bytes.len() - 5;
    bytes[before_the_last_checksum] ^= 1;
    sandbox.write("flipped.irp", bytes);
    let flipped = sandbox.run("dump flipped.irp --blocks").exits(1).says("checksum");
    assert_eq!(flipped.text().matches(" (damaged)").count(), 1);
    assert_eq!(flipped.text().replace(" (damaged)", ""), whole.text());
    sandbox.write("cut.bc", &SAMPLE[..SAMPLE.len() / 2]);
    sandbox.run("dump cut.bc --blocks").exits(1).prints("identification").prints("  types").says("at byte");
}

#[test]
fn stats_counts_and_accounts_for_the_bytes() {
    let (sandbox, module) = (Sandbox::with_all_formats(), sample());
    let instructions = module.bodies().flat_map(|body| body.instructions()).count();
    for file in FILES {
        sandbox.run(&format!("stats {file} -C")).exits(0).prints("producer  LLVM").prints("█").prints("sample::twice");
        let report = sandbox.run(&format!("stats {file} --json --top 1")).exits(0).json();
        assert_eq!(report["target"].as_str().unwrap().as_bytes(), module.target_triple());
        assert_eq!(report["counts"]["instructions"], instructions);
        assert_eq!(report["counts"]["defined_functions"], module.bodies().count());
        assert_eq!(report["largest_functions"].as_array().unwrap().len(), 1);
        assert_eq!(report["largest_functions"][0]["name"], "sum");
    }
    let report = sandbox.run("stats sample.irp --json").json();
    let total: u64 = report["blocks"].as_array().unwrap().iter().map(|block| block["bytes"].as_u64().unwrap()).sum();
    assert_eq!(total, sandbox.read("sample.irp").len() as u64);
}

#[test]
fn symbols_lists_the_same_from_every_format() {
    let sandbox = Sandbox::with_all_formats();
    let expected = sandbox.run("symbols sample.bc --demangle").exits(0);
    let expected = expected
        .prints("variable defined  external     ANSWER\n")
        .prints("function defined  internal     sample::twice\n")
        .prints("function declared external     outside\n");
    for file in FILES {
        assert_eq!(sandbox.run(&format!("symbols {file} -C")).exits(0).text(), expected.text());
    }
    assert!(!sandbox.run("symbols sample.irp").exits(0).text().contains("sample::twice"));
}

#[test]
fn demangling_knows_cpp_and_leaves_what_would_explode() {
    let (sandbox, mut module) = (Sandbox::new(), Module::new(Release::LLVM_22));
    // Each parameter is a pair of the one before.
    let pairs: String = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ".chars().map(|at| format!("S_IS{at}_S{at}_E")).collect();
    let explosive = format!("_Z1f1PIiiE{pairs}");
    for name in ["_ZN5space4sizeEPKc", "i", &explosive] {
        module.add_variable(name, TypeId::I8).unwrap();
    }
    module.save(sandbox.path("cpp.irp")).unwrap();
    sandbox.run("symbols cpp.irp -C").exits(0).prints(" space::size(char const*)\n").prints(" i\n").prints(&explosive);
}

#[test]
fn annotations_are_one_line_each_before_and_after_export() {
    let (sandbox, mut module) = (Sandbox::new(), Module::new(Release::LLVM_22));
    let pair = module.add_struct("pair", &[TypeId::PTR, TypeId::I64]).unwrap();
    let (one, two) = (module.const_i32(1), module.const_i64(2));
    let mut map = module.create_annotation_map("roots").unwrap();
    map.put(pair, one).unwrap();
    map.put(TypeId::PTR, two).unwrap();
    module.create_annotation_map("unused").unwrap();
    module.save(sandbox.path("maps.irp")).unwrap();
    sandbox.run("convert maps.irp -o maps.bc").exits(0);
    for file in ["maps.irp", "maps.bc"] {
        let listed = sandbox.run(&format!("annotations {file}")).exits(0);
        assert_eq!(listed.text(), "roots: %pair -> i32 1\nroots: ptr -> i64 2\nunused: (empty)\n");
    }
    assert_eq!(sandbox.run("annotations maps.irp --json").json()["maps"][0]["entries"][1]["value"], "i64 2");
    assert_eq!(sandbox.run("annotations sample.bc").exits(0).text(), "");
}

#[test]
fn verify_reports_every_fault_and_goes_on_to_the_next_file() {
    let (sandbox, mut module) = (Sandbox::new(), Module::new(Release::LLVM_22));
    let signature = module.function_type(TypeId::VOID, &[]).unwrap();
    for name in ["first", "second"] {
        let function = module.add_function(name, signature).unwrap();
        let mut builder = module.builder(function).unwrap();
        let entry = builder.append_block("start").unwrap();
        builder.position_at_end(entry).unwrap();
        builder.br(entry).unwrap();
    }
    module.save(sandbox.path("broken.irp")).unwrap();
    sandbox.run("verify broken.irp sample.bc").exits(1).says("@first").says("@second").prints("sample.bc: ok");
    let report = sandbox.run("verify broken.irp --json").exits(1).json();
    assert_eq!((&report["valid"], &report["faults"][1]["function"]), (&false.into(), &"second".into()));
    assert_eq!(sandbox.run("verify sample.bc --json").exits(0).json()["valid"], true);
    assert_eq!(sandbox.run("verify sample.bc --quiet").exits(0).text(), "");
    sandbox.run("convert broken.irp -o broken.json").exits(0);
}

#[test]
fn diff_names_the_global_that_differs_and_shows_how() {
    let sandbox = Sandbox::with_all_formats();
    sandbox.write("changed.bc", &*CHANGED);
    for file in FILES {
        assert_eq!(sandbox.run(&format!("diff sample.bc {file}")).exits(0).text(), "");
    }
    let shown = sandbox.run("diff sample.irp changed.bc").exits(1).prints("twice");
    let line = |sign| shown.text().lines().find(|line| line.starts_with(sign) && line.contains(" mul ")).unwrap();
    assert!(line('-').contains(", 2") && line('+').contains(", 3"), "{}", shown.text());
    assert!(!sandbox.run("diff sample.irp changed.bc --brief").exits(1).prints("twice").text().contains(" mul "));
    assert_eq!(sandbox.run("diff sample.irp changed.bc --json").exits(1).json()["equal"], false);
    sandbox.run("diff sample.irp missing").exits(1).says("missing");
}

#[test]
fn extract_writes_a_valid_module_with_what_the_function_needs() {
    let sandbox = Sandbox::with_all_formats();
    for file in FILES {
        for (option, twice) in [("", "defined  internal    "), ("--declare-locals", "declared external    ")] {
            sandbox.run(&format!("extract {file} --function sum {option} -o part.bc")).exits(0);
            sandbox.run("verify part.bc").exits(0);
            let symbols = sandbox.run("symbols part.bc -C").prints(&format!("{twice} sample::twice"));
            assert!(!symbols.prints("defined  external     sum").text().contains("other"));
        }
        sandbox.run(&format!("extract {file} -f nothing -o none.irp")).exits(1).says("nothing");
    }
    assert!(!sandbox.path("none.irp").exists());
}

#[test]
fn a_block_from_a_newer_version_is_reported() {
    let page = |offset: usize, content: &[u8]| {
        let mut checksum = crc32fast::Hasher::new_with_initial(offset as u32);
        checksum.update(content);
        [content, &checksum.finalize().to_le_bytes()].concat()
    };
    // LLVM 22, and only block 40: it may be skipped, and has one page of 7 bytes.
    let header = page(0, b"\x89IRP\r\n\x01\x00\x07\x00\x00\x00\x16\xa1\x01\x00\x01\x0e\x01");
    let sandbox = Sandbox::new();
    sandbox.write("newer.irp", [&header[..], &page(header.len(), b"new")].concat());
    for command in ["dump newer.irp", "symbols newer.irp", "convert newer.irp -o newer.bc"] {
        sandbox.run(command).exits(0).says("newer.irp: passed over the blocks [40]");
    }
}
