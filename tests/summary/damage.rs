//! A damaged summary is an error that says how to go on.

use std::ops::Range;

use irpack::{BitcodeBlocks, ErrorKind, FileBlocks, ImportOptions, LeftOut, Limits, Module, Reader, fuzzing};

use crate::*;

fn summary_in_irp(irp: &[u8]) -> Range<usize> {
    let blocks = FileBlocks::of(irp);
    let block = blocks.blocks().iter().find(|block| block.name() == "LTO summary").unwrap();
    block.offset() as usize..(block.offset() + block.size()) as usize
}

/// Without the words that give the block's length.
fn summary_in_bitcode(bitcode: &[u8]) -> Range<usize> {
    let blocks = BitcodeBlocks::of(bitcode);
    let block = blocks.blocks().iter().find(|block| block.id() == 20).unwrap();
    block.offset() as usize + 12..(block.offset() + block.size()) as usize
}

fn flipped(file: &[u8], at: usize) -> Vec<u8> {
    let mut file = file.to_vec();
    file[at] ^= 1 << (at % 8);
    file
}

#[test]
fn in_bitcode() {
    let fixture = Fixture::named("everything-22");
    let (range, whole, mut errors) = (summary_in_bitcode(&fixture.bitcode), fixture.module(), 0);
    for at in range.clone().step_by(3) {
        let file = flipped(&fixture.bitcode, at);
        let Err(error) = Module::from_bitcode(&file) else {
            fuzzing::bitcode_bytes(&file);
            continue;
        };
        errors += 1;
        assert!(error.to_string().contains("--summary none") && error.offset().is_some(), "{error}");
        let imported = irpack::import(&file, &ImportOptions::default().with_summary(false)).unwrap().remove(0);
        assert!(*imported.module() == whole && imported.module().summary().is_none());
        assert!(imported.left_out().starts_with(&[LeftOut::Summary, LeftOut::ModuleHash]));
    }
    assert!(errors > range.len() / 12, "{errors} in {} bytes", range.len());
}

#[test]
fn in_an_irp_file() {
    let whole = Fixture::named("everything-22").module();
    let irp = whole.to_bytes().unwrap();
    for at in summary_in_irp(&irp) {
        let file = flipped(&irp, at);
        for error in [Module::from_bytes(&file).unwrap_err(), Reader::new(&file).unwrap().summary().unwrap_err()] {
            assert!(error.kind() == ErrorKind::Checksum && error.to_string().contains("--summary none"), "{error}");
        }
        let rest = Module::from_bytes_without_summary(&file, &Limits::default()).unwrap();
        assert!(rest == whole && rest.summary().is_none());
        // This repairs the checksum.
        fuzzing::irp_bytes(&file);
    }
}

#[test]
fn in_json() {
    let json = Fixture::named("everything-22").module().to_json().unwrap();
    let start = r#""key":"irpack.lto","value":{"hex":""#;
    let at = json.find(start).unwrap() + start.len() + 40;
    let error = Module::from_json([&json[..at], &json[at + 20..]].concat()).unwrap_err().to_string();
    assert!(error.contains("remove this entry") && error.contains(".attributes["), "{error}");
}

#[test]
fn a_summary_counts_against_the_limits() {
    let text: String = (0..3000).map(|number| format!("@g{number} = global i8 0\n")).collect();
    let mut module = Module::from_text(text.as_bytes()).unwrap();
    module.set_summary(Some(irpack::summary::SummaryKind::Thin));
    let irp = module.to_bytes().unwrap();
    let limits = (1..100).map(|step| Limits::default().with_decoded_bytes(step << 15));
    let enough = limits.into_iter().find(|limits| Module::from_bytes_without_summary(&irp, limits).is_ok()).unwrap();
    assert_eq!(Module::from_bytes_with(&irp, &enough).unwrap_err().kind(), ErrorKind::LimitExceeded);
}
