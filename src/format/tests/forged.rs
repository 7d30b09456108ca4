//! Files whose checksums are right and whose content is not.

use super::increment;
use crate::bitstream::BitWriter;
use crate::format::container::{Block, BlockKind, Page, write_file};
use crate::format::prediction::{
    BASE_ORDER, NUMBER_ORDER, PAGE_COUNT_ORDER, STEP_ORDER, base, class_and_index, zigzag,
};
use crate::format::{repair_checksums, strings};
use crate::ir::word::{Tag, Word};
use crate::ir::{TypeId, nodes, types};
use crate::{Error, ErrorKind, Module, Release};

/// Loads a file of some strings and one record without a shape: its kind and layout, then its words.
fn load_record(tag: Tag, layout: &[u32], words: &[Word], texts: &[&[u8]]) -> Result<Module, Error> {
    let (mut numbers, mut bits) = (BitWriter::new(), BitWriter::new());
    numbers.write_golomb(words.len() as u32, PAGE_COUNT_ORDER);
    layout.iter().for_each(|&number| numbers.write_golomb(number, NUMBER_ORDER));
    for &word in words {
        let (class, index) = class_and_index(word.0);
        bits.write_golomb(base::FIRST + 3 * class, BASE_ORDER);
        bits.write_golomb(zigzag(index), STEP_ORDER);
    }
    let numbers = numbers.into_bytes();
    let bytes = [&[numbers.len() as u8], &numbers[..], &bits.into_bytes()].concat();
    let block = |kind, page| Block { kind, codebook: Vec::new(), pages: vec![page] };
    let blocks = vec![
        block(BlockKind::Strings, strings::encode_page(texts.iter().copied(), true, &mut Vec::new())),
        block(BlockKind::of(tag), Page { bytes, items: 1 }),
    ];
    Module::from_bytes(&write_file(Release::LLVM_22, blocks))
}

fn array(words: &[Word], texts: &[&[u8]]) -> Result<Module, Error> {
    load_record(Tag::Type, &[types::Kind::Array as u32, words.len() as u32], words, texts)
}

#[track_caller]
fn assert_refused(loaded: Result<Module, Error>, kind: ErrorKind, cause: &str) {
    let error = loaded.unwrap_err();
    assert!(error.kind() == kind && error.message().contains(cause), "{error:?}");
}

#[test]
fn words_must_fit_their_fields_and_name_what_exists() {
    let (byte, wide) = (TypeId::I8.0, Word::new(Tag::Wide, 0));
    assert!(array(&[byte, Word(3)], &[]).is_ok() && array(&[byte, wide], &[&[0xff; 8]]).is_ok());
    assert_refused(array(&[Word(3), Word(3)], &[]), ErrorKind::Malformed, "not of the sort");
    assert_refused(array(&[Word::new(Tag::Type, 14), Word(3)], &[]), ErrorKind::Malformed, "there is no type 14");
    assert_refused(array(&[Word::new(Tag::Type, 13), Word(3)], &[]), ErrorKind::Malformed, "contains itself");
    assert_refused(array(&[byte, Word::NULL], &[]), ErrorKind::Malformed, "ends in a null field");
    assert_refused(array(&[], &[]), ErrorKind::Malformed, "cannot have 0 fields");
    assert_refused(array(&[byte, wide], &[b"short"]), ErrorKind::Malformed, "wide integer");
    assert_refused(array(&[byte, wide], &[&7u64.to_le_bytes()]), ErrorKind::Malformed, "wide integer");
}

#[test]
fn only_metadata_may_name_an_empty_string() {
    let empty = [Word::new(Tag::String, 0)];
    assert!(load_record(Tag::Node, &[nodes::Kind::Tuple as u32, 0, 1], &empty, &[b""]).is_ok());
    assert_refused(load_record(Tag::Comdat, &[0, 1], &empty, &[b""]), ErrorKind::Malformed, "empty name");
}

#[test]
fn an_unknown_kind_or_field_says_to_upgrade() {
    assert_refused(load_record(Tag::Type, &[200], &[], &[]), ErrorKind::Unsupported, "upgrade irpack");
    assert_refused(array(&[TypeId::I8.0, Word(3), Word(1)], &[]), ErrorKind::Unsupported, "upgrade irpack");
}

#[test]
fn a_list_cannot_be_longer_than_its_page() {
    let layout = [nodes::Kind::Tuple as u32, 0, 200_000_000];
    assert_refused(load_record(Tag::Node, &layout, &[], &[]), ErrorKind::Malformed, "longer than its page");
}

#[test]
fn no_flip_under_a_repaired_checksum_breaks_the_invariants() {
    let generated = (0..6).map(|seed| crate::generator::Modules::any().from_seed(seed));
    let (mut loaded, mut refused) = (0, 0);
    for file in generated.chain([increment()]).map(|module| module.to_bytes().unwrap()) {
        for bit in (0..8 * file.len()).step_by(1 + file.len() / 100) {
            let mut forged = file.clone();
            forged[bit / 8] ^= 1 << (bit % 8);
            repair_checksums(&mut forged);
            match Module::from_bytes(&forged) {
                Ok(module) => {
                    loaded += usize::from(module.check_structure(&Default::default()).map(|()| true).unwrap())
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(loaded > 100 && refused > 100, "{loaded} loaded, {refused} refused");
}
