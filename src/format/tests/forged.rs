//! Files whose checksums are right and whose content is not.

use super::increment;
use crate::bitstream::BitWriter;
use crate::format::container::{Block, BlockKind, Encoding, Page, Source, write_file};
use crate::format::decode::{Codebook, File, decode_functions};
use crate::format::family::{Family, has, lane, mode};
use crate::format::prediction::{
    BASE_ORDER, CODE_BITS_ORDER, NUMBER_ORDER, PAGE_COUNT_ORDER, STEP_ORDER, base, class_and_index, zigzag,
};
use crate::format::repair_checksums;
use crate::ir::word::{Tag, Word};
use crate::ir::{DebugLoc, NodeId, TypeId, instructions, nodes, types};
use crate::{Error, ErrorKind, Module, Reader, Release};

/// A page in which every value is escaped.
fn page(count: usize, numbers: &[u32], words: &[Word]) -> Vec<u8> {
    let (mut number_bits, mut word_bits) = (BitWriter::new(), BitWriter::new());
    number_bits.write_golomb(count as u32, PAGE_COUNT_ORDER);
    numbers.iter().for_each(|&number| number_bits.write_golomb(number, NUMBER_ORDER));
    for &word in words {
        let (class, index) = class_and_index(word.0);
        word_bits.write_golomb(base::FIRST + 3 * class, BASE_ORDER);
        word_bits.write_golomb(zigzag(index), STEP_ORDER);
    }
    let numbers = number_bits.into_bytes();
    [&[numbers.len() as u8], &numbers[..], &word_bits.into_bytes()].concat()
}

fn stored_strings(texts: &[&[u8]]) -> Page {
    let (all, mut lengths) = (texts.concat(), BitWriter::new());
    lengths.write(0, 3);
    texts.iter().for_each(|text| lengths.write_golomb(text.len() as u32, 0));
    Page { bytes: [&[4 * all.len() as u8], &lengths.into_bytes()[..], &all].concat(), items: texts.len() }
}

/// Loads a file of some strings and one record without a shape: its kind and layout, then its words.
fn load_record(tag: Tag, layout: &[u32], words: &[Word], texts: &[&[u8]]) -> Result<Module, Error> {
    let bytes = page(words.len(), layout, words);
    let block = |kind, page| Block::without_codebook(kind, Encoding::Original, vec![page]);
    let blocks =
        vec![block(BlockKind::Strings, stored_strings(texts)), block(BlockKind::of(tag), Page { bytes, items: 1 })];
    Module::from_bytes(&write_file(Release::LLVM_22, blocks))
}

fn array(words: &[Word], texts: &[&[u8]]) -> Result<Module, Error> {
    load_record(Tag::Type, &[types::Kind::Array as u32, words.len() as u32], words, texts)
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(loaded: Result<T, Error>, kind: ErrorKind, cause: &str) {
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

/// Decodes a function of one instruction, whose location has this mode and these values.
fn location(mode: u32, numbers: &[u32], words: &[Word]) -> Result<Vec<DebugLoc>, Error> {
    let mut module = increment();
    let scope = module.add_node(crate::ir::build::di::Tuple::new())?;
    module.set_named_metadata("scope", &[scope])?;
    let bytes = module.to_bytes()?;
    let file = File::open(Source::Memory(bytes[..].into()), &Default::default())?;
    let start = [0, has::LOCATIONS, 0, 1, instructions::Kind::Unreachable as u32, 0, mode];
    let page = page(1, &[&start, numbers].concat(), &[&[TypeId::VOID.0], words].concat());
    let coding = (Codebook::empty(Family::of(BlockKind::Functions)), &file.counts);
    Ok(decode_functions(&page, (0..1, 1), coding, &file.budget, &mut Default::default())?.0.remove(0).1.locations)
}

#[test]
fn a_location_must_be_whole_and_in_range() {
    let (scope, placed) = (Word::new(Tag::Node, 0), mode::NEW + mode::SCOPE + mode::LINE);
    let long_atom = placed + mode::ATOM + mode::LONG_ATOM_STEP;
    let expected = DebugLoc::new(7, 65_535, NodeId(scope)).with_atom(1 << 32 | 3, 255);
    assert_eq!(location(long_atom, &[14, 65_535, 255, 6, 2], &[scope]).unwrap(), [expected]);
    assert_eq!(location(mode::SAME, &[], &[]).unwrap(), []);
    assert_refused(location(placed, &[14, 65_536], &[scope]), ErrorKind::Malformed, "too large a column");
    assert_refused(location(long_atom, &[14, 1, 256, 6, 2], &[scope]), ErrorKind::Malformed, "or rank");
    assert_refused(location(mode::NEW, &[0], &[]), ErrorKind::Malformed, "no scope");
    assert_refused(location(mode::REPEAT, &[0], &[]), ErrorKind::Malformed, "before its function's first");
    assert_refused(location(placed, &[14, 1], &[scope, scope]), ErrorKind::Malformed, "goes on");
    for unknown in [placed + mode::LONG_ATOM_STEP, mode::NEW + mode::ALL + 1] {
        assert_refused(location(unknown, &[], &[]), ErrorKind::Unsupported, "upgrade irpack");
    }
}

#[test]
fn a_broken_code_stops_a_load_and_any_look_up_that_needs_it() {
    // A list of named metadata, with a codebook whose only code has three symbols of one bit.
    let file = |lane: usize| {
        let (mut codebook, mut code) = (BitWriter::new(), BitWriter::new());
        [(0, 0), (1, 0), (0, 0), (lane as u32, 1)]
            .into_iter()
            .for_each(|(value, order)| codebook.write_golomb(value, order));
        code.write_golomb(3, 0);
        codebook.append_with_length(&mut code, CODE_BITS_ORDER);
        codebook.write_golomb(0, 0);
        let pages = vec![Page { bytes: page(1, &[1, 1, 0], &[Word::new(Tag::String, 0)]), items: 1 }];
        let roots =
            Block { kind: BlockKind::Roots, encoding: Encoding::Indexed, codebook: codebook.into_bytes(), pages };
        let strings = Block::without_codebook(BlockKind::Strings, Encoding::Original, vec![stored_strings(&[b"list"])]);
        write_file(Release::LLVM_22, vec![strings, roots])
    };
    let has_list = |file: &[u8]| Ok(Reader::new(file)?.metadata_named("list")?.is_some());
    let (used, unused) = (file(lane::NEXT_SHAPE), file(lane::NAME));
    assert_refused(Module::from_bytes(&used), ErrorKind::Malformed, "too many symbols");
    assert_refused(Module::from_bytes(&unused), ErrorKind::Malformed, "too many symbols");
    assert_refused(has_list(&used), ErrorKind::Malformed, "too many symbols");
    assert!(has_list(&unused).unwrap());
}

#[test]
fn a_fault_late_in_a_page_stops_a_load_and_any_look_up_that_reaches_it() {
    let page = Page { bytes: page(0, &[nodes::Kind::Tuple as u32, 1, 0].repeat(40), &[Word(1)]), items: 40 };
    let block = Block::without_codebook(BlockKind::of(Tag::Node), Encoding::Original, vec![page]);
    let file = write_file(Release::LLVM_22, vec![block]);
    let reader = Reader::new(&file).unwrap();
    let is_distinct = |index| reader.node(NodeId(Word::new(Tag::Node, index))).map(|node| node.is_distinct());
    assert!(is_distinct(3).unwrap());
    assert_refused(is_distinct(39), ErrorKind::Malformed, "goes on");
    assert!(is_distinct(2).unwrap());
    assert_refused(Module::from_bytes(&file), ErrorKind::Malformed, "goes on");
}

#[test]
fn no_flip_under_a_repaired_checksum_breaks_the_invariants() {
    let generated = (0..6).map(|seed| crate::generator::Modules::any().from_seed(seed));
    let (mut loaded, mut refused) = (0, 0);
    for file in generated.chain([increment()]).flat_map(|module| crate::format::in_every_encoding(&module).unwrap()) {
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
