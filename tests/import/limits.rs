//! Input that is deep, or that asks for far more than its size.

use irpack::{ErrorKind, ImportOptions, Limits, import};

use crate::craft::*;

/// The name of the limit that refuses the input, if one does.
fn refused_by(bytes: &[u8], limits: Limits) -> Option<String> {
    let error = import(bytes, &ImportOptions::default().with_limits(limits)).err()?;
    assert_eq!(error.kind(), ErrorKind::LimitExceeded, "{error}");
    error.message().split('`').nth(1).map(str::to_owned)
}

/// `depth` constants, each the sum of the next and the last.
fn nested_sums(depth: u64) -> Item {
    block(CONSTANTS, (1..=depth).map(|next| record(10, &[0, next, depth])).chain([record(4, &[2])]))
}

#[test]
fn count_bounds_each_table() {
    let nodes = file("LLVM22.1.0", [block(METADATA, vec![record(5, &[]); 100])]);
    let instructions = file("LLVM22.1.0", [types(), function(0), returning(vec![record(58, &[1]); 99])]);
    for bytes in [nodes, instructions] {
        assert_eq!(refused_by(&bytes, Limits::default().with_count(100)), None);
        assert_eq!(refused_by(&bytes, Limits::default().with_count(99)).unwrap(), "count");
    }
}

#[test]
fn nesting_bounds_constants() {
    let bytes = file("LLVM22.1.0", [types(), nested_sums(20)]);
    assert_eq!(refused_by(&bytes, Limits::default().with_nesting(22)), None);
    assert_eq!(refused_by(&bytes, Limits::default().with_nesting(21)).unwrap(), "nesting");
}

#[test]
fn doubling_types_are_past_the_expanded_size() {
    let pairs = |depth| (0..depth).map(|inner| record(18, &[0, inner, inner]));
    let bytes = |depth| file("LLVM22.1.0", [block(TYPES, [record(7, &[8])].into_iter().chain(pairs(depth)))]);
    assert_eq!(refused_by(&bytes(20), Limits::default()), None);
    assert_eq!(refused_by(&bytes(40), Limits::default()).unwrap(), "expanded_size");
}

#[test]
fn arguments_that_take_no_bits_are_charged() {
    let signature = record(21, &[0; 2000]);
    let types = block(TYPES, [record(7, &[32]), record(25, &[0]), signature]);
    let bytes = file("LLVM22.1.0", [vec![types], vec![function(0); 200], vec![returning([]); 200]].concat());
    assert_eq!(refused_by(&bytes, Limits::default().with_decoded_bytes(2 << 20)), None);
    assert_eq!(refused_by(&bytes, Limits::default().with_decoded_bytes(1 << 20)).unwrap(), "decoded_bytes");
}

#[test]
fn abbreviations_cannot_multiply_the_input() {
    // 1,023 literals for a triple, used again and again at four bits each.
    let mut fields = vec![(2, ID_WIDTH), (31, 5), (31, 5), (3, 5)];
    fields.extend([(1, 1), (2, 8)].repeat(1023));
    fields.extend(vec![(4, ID_WIDTH); 1000]);
    assert!(refuse([Item::Fields(fields)]).message().contains("abbreviations expand"));
}

#[test]
fn long_chains_fit_a_small_stack() {
    const DEPTH: u64 = 50_000;
    let arrays = block(TYPES, [record(7, &[32])].into_iter().chain((0..DEPTH).map(|inner| record(11, &[1, inner]))));
    let cycle = (0..DEPTH).map(|id| record(3, &[(id + 1) % DEPTH + 1])).chain(named_metadata(&[0]));
    let bytes = file("LLVM22.1.0", [arrays, nested_sums(DEPTH), block(METADATA, cycle)]);
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(move || refused_by(&bytes, Limits::default()));
    assert_eq!(thread.unwrap().join().unwrap(), None);
}
