//! Giving a file back byte for byte.

use std::ops::Range;
use std::path::Path;

use irpack::generator::Modules;
use irpack::ir::TypeId;
use irpack::{BitcodeFile, ErrorKind, FileBlocks, ImportOptions, Limits, Module, Reader};

use crate::craft::{self, Item, function, record, returning, types};
use crate::{LLVM_3_8, LLVM_6, LLVM_7, LLVM_10, LLVM_13, LLVM_14, LLVM_22, LLVM_23};

fn exact() -> ImportOptions {
    ImportOptions::default().with_exact(true)
}

fn imported(file: &[u8]) -> Module {
    BitcodeFile::parse(file).unwrap().import_exact(&exact()).unwrap().into_module()
}

/// Where the page of exact bytes is in an `.irp` file, without its checksum.
fn page(irp: &[u8]) -> Range<usize> {
    let blocks = FileBlocks::of(irp);
    let block = blocks.blocks().iter().find(|block| block.name() == "exact bytes").unwrap();
    block.offset() as usize..(block.offset() + block.size()) as usize - 4
}

fn repair(irp: &mut [u8], page: Range<usize>) {
    let mut hasher = crc32fast::Hasher::new_with_initial(page.start as u32);
    hasher.update(&irp[page.clone()]);
    irp[page.end..page.end + 4].copy_from_slice(&hasher.finalize().to_le_bytes());
}

/// Asserts that a file comes back. Returns the predictor, and the bytes that it took.
#[track_caller]
fn round_trip(file: &[u8]) -> (u8, usize) {
    let module = imported(file);
    let saved = module.to_bytes().unwrap();
    let loaded = Module::from_bytes(&saved).unwrap();
    assert!(module.to_bitcode().unwrap() == file && loaded.to_bitcode().unwrap() == file);
    assert_eq!(loaded.original().unwrap().size(), file.len() as u64);
    assert!(loaded.to_bytes().unwrap() == saved && loaded.skipped_blocks().is_empty());
    (saved[page(&saved).start], page(&saved).len())
}

#[test]
fn what_llvm_wrote_is_predicted() {
    for file in [LLVM_7, LLVM_10, LLVM_13, LLVM_14, LLVM_22, LLVM_23] {
        let (predictor, size) = round_trip(file);
        assert!(predictor == 1 && size < file.len() / 5, "{size} of {} bytes", file.len());
        let whole = irpack::import(file, &exact()).unwrap().remove(0);
        assert!(whole.left_out().is_empty() && *whole.module() == Module::from_bitcode(file).unwrap());
        assert!(whole.module().to_bitcode().unwrap() == file);
    }
}

#[test]
fn a_raised_module_gives_the_old_file_back() {
    for file in [LLVM_3_8, LLVM_6] {
        assert_eq!(round_trip(file).0, 0, "what was raised is not predicted");
    }
}

#[test]
fn another_writer_s_orders_are_corrected() {
    for seed in 0..60 {
        let file = Modules::exportable().from_seed(seed).to_bitcode().unwrap();
        assert_eq!(round_trip(&file).0, 1, "seed {seed}");
    }
}

#[test]
fn wrappers_padding_and_further_modules_come_back() {
    let header = [0x0b17_c0de, 0, 24, LLVM_22.len() as u32, 7, 0xdead_beef].map(u32::to_le_bytes);
    let wrapped = [header.as_flattened(), LLVM_22, &[0; 7]].concat();
    let concatenated = [LLVM_22, b"\n\n\0", LLVM_14, &wrapped].concat();
    let joined = irpack::join_bitcode(&[LLVM_23, LLVM_22]).unwrap();
    for (file, others) in [(&wrapped, 0), (&concatenated, 2), (&joined, 1)] {
        let (predictor, size) = round_trip(file);
        assert!(predictor == 1 && size < file.len() / 2, "{size} of {} bytes", file.len());
        assert_eq!(imported(file).original().unwrap().other_modules().len(), others);
    }
    assert!(imported(&joined).original().unwrap().other_modules()[0] == Module::from_bitcode(LLVM_22).unwrap());

    let originals = |file: &[u8]| -> Vec<Option<Vec<u8>>> {
        let modules = irpack::import(file, &exact()).unwrap().into_iter().map(|imported| imported.into_module());
        modules.map(|module| module.original().map(|_| module.to_bitcode().unwrap())).collect()
    };
    assert!(originals(&wrapped) == [Some(wrapped.clone())]);
    assert!(originals(&joined) == [Some(joined.clone()), None]);
    assert!(originals(&concatenated) == [LLVM_22, LLVM_14, LLVM_22].map(|piece| Some(piece.to_vec())));
}

#[test]
fn what_cannot_be_predicted_is_stored_whole() {
    let file = |version: Item| craft::file("LLVM22.1.0", [version, types(), function(0), returning([])]);
    assert_eq!(round_trip(&file(record(1, &[2]))).0, 1);
    let in_two_chunks = Item::Fields(vec![(3, craft::ID_WIDTH), (1, 6), (1, 6), (32 | 2, 6), (0, 6)]);
    assert_eq!(round_trip(&file(in_two_chunks)).0, 0);

    // Export refuses an `i64` where the instruction implies an `i32`.
    let long = craft::block(craft::CONSTANTS, [record(1, &[craft::I64]), record(4, &[2])]);
    let ill_typed = craft::file("LLVM22.1.0", [types(), function(0), returning([long, record(2, &[2, 1, 0])])]);
    assert_eq!(Module::from_bitcode(&ill_typed).unwrap().to_bitcode().unwrap_err().kind(), ErrorKind::Unexportable);
    assert_eq!(round_trip(&ill_typed).0, 0);
}

#[test]
fn an_edit_drops_the_original() {
    let edits: [fn(&mut Module); 3] = [
        |module| module.set_source_filename("other.c"),
        |module| _ = module.add_variable("new", TypeId::I8).unwrap(),
        Module::forget_original,
    ];
    for edit in edits {
        let (mut module, mut plain) = (imported(LLVM_22), Module::from_bitcode(LLVM_22).unwrap());
        let copy = module.clone();
        edit(&mut module);
        edit(&mut plain);
        assert!(module.original().is_none() && copy.to_bitcode().unwrap() == LLVM_22);
        assert!(module.to_bytes().unwrap() == plain.to_bytes().unwrap());
        assert!(module.to_bitcode().unwrap() == plain.to_bitcode().unwrap());
    }
}

#[test]
fn a_damaged_block_never_gives_other_bytes() {
    let saved = imported(LLVM_22).to_bytes().unwrap();
    let (page, mut errors) = (page(&saved), 0);
    for at in page.clone() {
        let mut irp = saved.clone();
        irp[at] ^= 1 << (at % 8);
        assert_eq!(Module::from_bytes(&irp).unwrap_err().kind(), ErrorKind::Checksum);
        repair(&mut irp, page.clone());
        match Module::from_bytes(&irp).and_then(|module| module.to_bitcode()) {
            // The last bytes of a coded stream have bits that decide nothing.
            Ok(bytes) => assert!(bytes == LLVM_22),
            Err(error) => {
                assert!(error.to_string().contains("exact bytes"), "{error}");
                errors += 1;
            }
        }
    }
    assert!(errors > page.len() * 9 / 10, "{errors} of {}", page.len());
}

#[test]
fn a_newer_predictor_loads_and_says_to_upgrade() {
    let mut irp = imported(LLVM_22).to_bytes().unwrap();
    let page = page(&irp);
    irp[page.start] = 9;
    repair(&mut irp, page);
    let mut module = Module::from_bytes(&irp).unwrap();
    let error = module.to_bitcode().unwrap_err();
    assert!(error.kind() == ErrorKind::Unsupported && error.to_string().contains("predictor 9"), "{error}");
    assert!(module.to_bytes().unwrap() == irp && Reader::new(&irp).is_ok());
    module.forget_original();
    assert!(Module::from_bitcode(&module.to_bitcode().unwrap()).unwrap() == module);
}

#[test]
fn the_limits_of_loading_bound_the_original() {
    let padded = [LLVM_22, &vec![0; 4 << 20]].concat();
    let saved = imported(&padded).to_bytes().unwrap();
    let within = |bytes| Module::from_bytes_with(&saved, &Limits::default().with_decoded_bytes(bytes)).unwrap();
    assert_eq!(within(2 << 20).to_bitcode().unwrap_err().kind(), ErrorKind::LimitExceeded);
    assert!(within(16 << 20).to_bitcode().unwrap() == padded);
}

/// A failure here means that a change to export or to loading has made stored files useless. Undo that change.
#[test]
fn each_frozen_file_gives_its_original() {
    ["exact", "large", "indexed"].into_iter().for_each(assert_frozen_files_give_their_originals);
}

fn assert_frozen_files_give_their_originals(folder: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden").join(folder);
    let listing = std::fs::read_to_string(folder.join("originals.txt")).unwrap();
    for line in listing.lines() {
        let (name, expected) = line.split_once(' ').unwrap();
        let module = Module::from_bytes(&std::fs::read(folder.join(name)).unwrap()).unwrap();
        let file = module.to_bitcode().unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(format!("{} {:08x}", file.len(), crc32fast::hash(&file)), expected, "{name}");
    }
    assert_eq!(listing.lines().count() + 1, std::fs::read_dir(folder).unwrap().count());
}
