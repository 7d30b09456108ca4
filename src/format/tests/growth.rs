//! Files from a later version.

use super::increment;
use crate::format::container::{Encoding, write_varint};
use crate::format::repair_checksums;
use crate::{ErrorKind, FileBlocks, Module, Reader};

/// The file with one more block at its end, of one page.
fn with_block(mut file: Vec<u8>, kind: u64, encoding: u64) -> Vec<u8> {
    let (page, mut entry) = (b"from the future....", Vec::new());
    [kind, 2 * encoding, 1, 2 * page.len() as u64, 1].into_iter().for_each(|number| write_varint(&mut entry, number));
    let len = u32::from_le_bytes(file[8..12].try_into().unwrap()) as usize;
    file[8..12].copy_from_slice(&((len + entry.len()) as u32).to_le_bytes());
    file.splice(12 + len..12 + len, entry);
    file.extend(page);
    repair_checksums(&mut file);
    file
}

fn assert_says_to_upgrade(file: &[u8]) {
    for error in [Module::from_bytes(file).unwrap_err(), Reader::new(file).unwrap_err()] {
        assert_eq!(error.kind(), ErrorKind::Unsupported, "{error}");
        assert!(error.message().contains("upgrade irpack") && error.offset().is_some(), "{error}");
    }
}

#[test]
fn a_skippable_block_is_passed_over_and_reported() {
    let plain = increment().to_bytes().unwrap();
    for (number, encoding) in [(40, 0), (13, 7)] {
        let file = with_block(plain.clone(), 4 * u64::from(number) + 1, encoding);
        let (module, reader) = (Module::from_bytes(&file).unwrap(), Reader::new(&file).unwrap());
        assert_eq!((module.skipped_blocks(), reader.skipped_blocks()), (&[number][..], &[number][..]));
        assert_eq!(
            (module.to_bytes().unwrap(), reader.function("inc").unwrap().instructions().count()),
            (plain.clone(), 2)
        );
        assert_eq!(FileBlocks::of(&file).blocks().last().unwrap().name(), format!("unknown {number}"));
    }
}

#[test]
fn damage_to_a_skipped_block_is_still_noticed() {
    let mut file = with_block(increment().to_bytes().unwrap(), 4 * 40 + 1, 0);
    *file.iter_mut().nth_back(6).unwrap() ^= 1;
    let error = Module::from_bytes(&file).unwrap_err();
    assert_eq!((error.kind(), error.block()), (ErrorKind::Checksum, Some("unknown 40")));
}

#[test]
fn a_required_block_or_encoding_says_to_upgrade() {
    assert_says_to_upgrade(&with_block(increment().to_bytes().unwrap(), 4 * 40, 0));
    assert_says_to_upgrade(&with_block(increment().to_bytes().unwrap(), 4 * 12, Encoding::ALL.len() as u64));
}

#[test]
fn a_newer_version_or_release_says_to_upgrade() {
    for (offset, value) in [(6, 2), (12, 99)] {
        let mut file = increment().to_bytes().unwrap();
        file[offset] = value;
        repair_checksums(&mut file);
        assert_says_to_upgrade(&file);
    }
}
