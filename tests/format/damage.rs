//! Damage is always noticed.

use irpack::{ErrorKind, FileBlocks, Module, Reader};

use crate::samples::{chain, describe};

/// Flips bits one at a time. Returns how often the lazy reader still gave the function.
fn flip_each(module: &Module, name: &str, bits: impl Fn(usize) -> Vec<usize>) -> usize {
    let mut file = module.to_bytes().unwrap();
    let expected = describe(&Reader::new(&file).unwrap(), name).unwrap();
    let mut unaffected = 0;
    for bit in bits(8 * file.len()) {
        file[bit / 8] ^= 1 << (bit % 8);
        let error = Module::from_bytes(&file).expect_err(&format!("bit {bit}"));
        assert!(
            matches!(error.kind(), ErrorKind::Checksum | ErrorKind::UnknownFormat | ErrorKind::Truncated),
            "{error}"
        );
        assert!(error.offset().is_some() && (error.block().is_some() || bit < 48), "{error}");
        if let Ok(read) = Reader::new(&file).and_then(|reader| describe(&reader, name)) {
            assert_eq!(read, expected, "bit {bit}");
            unaffected += 1;
        }
        file[bit / 8] ^= 1 << (bit % 8);
    }
    unaffected
}

#[test]
fn every_flipped_bit_of_a_small_file_is_an_error() {
    assert!(flip_each(&chain(3), "f2", |bits| (0..bits).collect()) > 0);
}

#[test]
fn a_thousand_flips_of_a_large_file_are_errors_and_mostly_spare_one_function() {
    let spread =
        |bits: usize| (1..=1000u64).map(|n| (n.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize % bits).collect();
    assert!(flip_each(&chain(900), "f450", spread) > 500);
}

#[test]
fn every_truncation_and_any_extra_byte_is_an_error() {
    let file = chain(3).to_bytes().unwrap();
    for len in 1..file.len() {
        for error in [Module::from_bytes(&file[..len]).unwrap_err(), Reader::new(&file[..len]).unwrap_err()] {
            assert_eq!((error.kind(), error.offset()), (ErrorKind::Truncated, Some(len as u64)), "{error}");
        }
    }
    let error = Module::from_bytes(&[&file[..], &[0]].concat()).unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::Malformed, Some(file.len() as u64)));
}

#[test]
fn foreign_input_is_named() {
    let as_text = chain(1).to_bytes().unwrap().into_iter().filter(|&byte| byte != b'\r').collect::<Vec<u8>>();
    for (input, cause) in [
        (&b""[..], "empty"),
        (b"; ModuleID = 'a.c'\n", "this is LLVM text; assemble it with llvm-as"),
        (b"BC\xc0\xde5\x14\0\0", "LLVM bitcode"),
        (b"\x89PNG\r\n\x1a\n", "not an .irp file"),
        (&as_text, "copied as text"),
    ] {
        let error = Module::from_bytes(input).unwrap_err();
        assert!(error.kind() == ErrorKind::UnknownFormat && error.message().contains(cause), "{error}");
    }
}

#[test]
fn the_listing_of_a_damaged_file_shows_which_block() {
    let mut file = chain(3).to_bytes().unwrap();
    let whole = FileBlocks::of(&file);
    assert_eq!(whole.blocks().iter().map(|block| block.size()).sum::<u64>(), file.len() as u64);
    let strings = whole.blocks().iter().find(|block| block.name() == "strings").unwrap();
    file[strings.offset() as usize] ^= 1;
    let listing = FileBlocks::of(&file);
    let damaged: Vec<&str> =
        listing.blocks().iter().filter(|block| !block.is_intact()).map(|block| block.name()).collect();
    assert_eq!((damaged, listing.errors().len(), whole.errors().len()), (vec!["strings"], 1, 0));
}
