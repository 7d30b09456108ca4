//! Files with several modules, what is left out of them, and listing their blocks.

use irpack::{BitcodeBlocks, BitcodeFile, ErrorKind, ImportOptions, Imported, LeftOut, Module, import};

use crate::craft::*;
use crate::{LLVM_14, LLVM_22, LLVM_23};

fn import_all(bytes: &[u8]) -> Vec<Imported> {
    import(bytes, &ImportOptions::default()).unwrap()
}

#[test]
fn each_module_takes_the_next_string_table() {
    let one = || [identification("LLVM19.1.0"), module([types(), variable(0, I32, 0)])];
    let table = |name: &[u8]| [block(STRING_TABLE, [Item::Blob(name.to_vec())])];
    let bytes = stream([&one()[..], &one(), &table(b"x"), &one(), &table(b"y")].concat());
    let imported = import_all(&bytes);
    let names: Vec<&[u8]> = imported.iter().map(|one| one.module().globals().next().unwrap().name()).collect();
    assert_eq!(names, [b"x", b"x", b"y"]);
    let error = Module::from_bitcode(&bytes).unwrap_err();
    assert!(error.message().contains("3 modules") && error.message().contains("irpack::import"), "{error}");
}

#[test]
fn what_is_left_out_is_reported_once() {
    assert_eq!(import_all(&file("LLVM22.1.0", []))[0].left_out(), []);
    let orders = || block(18, [record(1, &[1, 0, 0])]);
    let items = [
        types(),
        function(0),
        orders(),
        returning([orders()]),
        block(20, [record(10, &[12])]),
        record(17, &[1, 2, 3, 4, 5]),
    ];
    let bytes = [file("LLVM22.1.0", items), stream([block(25, [])])[4..].to_vec()].concat();
    let all = [LeftOut::Summary, LeftOut::ModuleHash, LeftOut::SymbolTable, LeftOut::UseListOrders];
    assert_eq!(import(&bytes, &ImportOptions::default().with_summary(false)).unwrap()[0].left_out(), all);
    assert_eq!(import_all(&bytes)[0].left_out(), &all[2..]);
}

#[test]
fn a_summary_of_an_unknown_version_says_how_to_go_on() {
    for (version, words) in [(0, "version 0"), (99, "version 99")] {
        let error = refuse([types(), block(20, [record(10, &[version])])]);
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert!(error.message().contains(words) && error.message().contains("--summary none"), "{error}");
    }
}

#[test]
fn a_summary_older_than_any_that_is_written_is_computed_anew() {
    let summary = block(20, [record(10, &[2]), record(1, &[0, 0, 77, 0])]);
    let module = read([types(), function(0), returning([]), summary, record(17, &[1, 2, 3, 4, 5])]);
    let summary = module.summary().unwrap();
    assert_eq!((summary.entries()[0].instruction_count(), summary.hash()), (Some(1), None));
}

#[test]
fn a_bad_module_does_not_stop_the_others() {
    let bytes = [LLVM_14, &file("LLVM22.1.0", [record(99, &[])]), LLVM_22].concat();
    let found: Vec<_> = BitcodeFile::parse(&bytes).unwrap().into_modules().into_iter().map(Result::unwrap).collect();
    assert_eq!(found[1].producer(), Some(&b"LLVM22.1.0"[..]));
    let outcomes: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = found.iter().map(|one| scope.spawn(|| one.import(&ImportOptions::default()))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert_eq!(outcomes[0].as_ref().unwrap().module(), &Module::from_bitcode(LLVM_14).unwrap());
    assert!(outcomes[1].as_ref().unwrap_err().offset().unwrap() > LLVM_14.len() as u64, "offsets are the file's");
    assert_eq!(outcomes[2].as_ref().unwrap().module(), &Module::from_bitcode(LLVM_22).unwrap());
    assert!(import(&bytes, &ImportOptions::default()).is_err());
}

#[test]
fn the_blocks_account_for_every_byte() {
    let listing = BitcodeBlocks::of(LLVM_22);
    assert!(listing.errors().is_empty());
    assert_eq!(listing.blocks().iter().map(|block| block.own_size()).sum::<u64>() + 4, LLVM_22.len() as u64);
    let top: Vec<_> = listing.blocks().iter().filter(|block| block.depth() == 0).map(|block| block.name()).collect();
    assert_eq!(top, ["identification", "module", "symbol table", "string table"]);
    assert_eq!(listing.blocks()[0].records(), 2);
}

#[test]
fn a_cut_file_is_listed_as_far_as_it_goes() {
    let whole = BitcodeBlocks::of(LLVM_22);
    let position = whole.blocks().iter().position(|block| block.name() == "function").unwrap();
    let cut = BitcodeBlocks::of(&LLVM_22[..whole.blocks()[position].offset() as usize + 12]);
    assert_eq!(cut.blocks().len(), position + 1);
    assert!(
        matches!(cut.errors(), [error] if error.kind() == ErrorKind::Truncated && error.block() == Some("function"))
    );
}

#[test]
fn each_release_survives_saving_and_export() {
    for bitcode in [LLVM_14, LLVM_22, LLVM_23] {
        let module = Module::from_bitcode(bitcode).unwrap();
        assert_eq!(Module::from_bytes(&module.to_bytes().unwrap()).unwrap(), module);
        assert_eq!(Module::from_bitcode(&module.to_bitcode().unwrap()).unwrap(), module);
    }
}
