//! Damaged bitcode gives a module that can be used, or an error with a place.
//!
//! In a debug build, import also asserts that what it returns keeps the model's invariants.

use irpack::{BitcodeBlocks, ErrorKind, ImportOptions, Imported, Module, import};

use crate::{LLVM_3_8, LLVM_7, LLVM_14, LLVM_22, LLVM_23};

/// Returns whether the bytes were refused.
fn is_refused(bytes: &[u8]) -> bool {
    let listing = BitcodeBlocks::of(bytes);
    match import(bytes, &ImportOptions::default()) {
        Ok(modules) => {
            assert!(!listing.blocks().is_empty());
            for module in modules.iter().map(Imported::module) {
                // Whatever loads is printed, and is exported whole or refused.
                let text = module.to_string();
                if let Ok(exported) = module.to_bitcode() {
                    assert_eq!(Module::from_bitcode(&exported).unwrap().to_string(), text);
                }
            }
        }
        Err(error) => {
            assert!(error.offset().is_some() || error.kind() == ErrorKind::UnknownFormat, "{error:?}");
            return true;
        }
    }
    false
}

#[test]
fn every_cut_is_reported_as_one() {
    for len in 1..LLVM_22.len() {
        let error = Module::from_bitcode(&LLVM_22[..len]).unwrap_err();
        assert!(error.kind() == ErrorKind::Truncated && error.offset().is_some(), "at {len}: {error:?}");
    }
}

#[test]
fn flipped_bits_and_overwritten_runs_never_panic() {
    let mut state = 0x9e37_79b9_7f4a_7c15_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    let mut refused = 0;
    for original in [LLVM_3_8, LLVM_7, LLVM_14, LLVM_22, LLVM_23].repeat(240) {
        let (mut bytes, at) = (original.to_vec(), below(original.len()));
        match below(4) {
            0 => bytes[at..].iter_mut().take(8).for_each(|byte| *byte = below(256) as u8),
            1 => bytes[at..].iter_mut().take(16).for_each(|byte| *byte = 0xff),
            _ => bytes[at] ^= 1 << below(8),
        }
        refused += usize::from(is_refused(&bytes));
    }
    assert!((200..1150).contains(&refused), "both outcomes must be reached, but {refused} of 1200 were refused");
}
