//! LLVM 7 to 13, each judged by its own tools.

use irpack::text::ParseOptions;
use irpack::{Module, Release};

use crate::early_samples::constructs;
use crate::tools::{assemble, attempt, disassemble};

/// Without the lines that name the file.
fn printed(release: u32, bitcode: &[u8]) -> String {
    let text = disassemble(release, bitcode);
    text.split_inclusive('\n').filter(|line| !line.starts_with("source_filename")).collect()
}

#[test]
#[ignore = "needs the tools of LLVM 7 to 13, which conda-forge has and Debian 12 does not"]
fn each_construct_starts_where_llvm_says_and_is_written_as_llvm_writes_it() {
    for (first, _, text) in constructs() {
        let before = attempt(&format!("llvm-as-{}", first - 1), &["-", "-o", "-"], text.as_bytes());
        assert!(!before.status.success(), "LLVM {} takes {text}", first - 1);
        let options = ParseOptions::default().with_release(Release::new(first).unwrap());
        let module = Module::from_text_with(text.as_bytes(), &options).unwrap().into_module();
        let expected = printed(first, &assemble(first, &text));
        assert_eq!(printed(first, &module.to_bitcode().unwrap()), expected);
        assert_eq!(printed(first, &assemble(first, &module.to_string())), expected);
    }
}

#[test]
#[ignore = "needs the tools of LLVM 7 to 13, which conda-forge has and Debian 12 does not"]
fn each_release_reads_its_own_debug_info_back() {
    for release in 7..=13 {
        let bitcode = assemble(release, &disassemble(release, include_bytes!("../import/fixtures/llvm-6.bc")));
        let module = Module::from_bitcode(&bitcode).unwrap();
        assert_eq!(module.release().number(), release);
        assert_eq!(printed(release, &module.to_bitcode().unwrap()), printed(release, &bitcode));
        assert_eq!(printed(release, &assemble(release, &module.to_string())), printed(release, &bitcode));
    }
}

#[test]
fn llvm_14_reads_a_raised_module_as_it_does_the_original() {
    let originals: [&[u8]; 2] =
        [include_bytes!("../import/fixtures/llvm-3.8.bc"), include_bytes!("../import/fixtures/llvm-6.bc")];
    // LLVM moves a declaration that it upgrades to the end, which renumbers the groups of attributes.
    let comparable = |bitcode: &[u8]| {
        let is_kept = |line: &&str| line.starts_with("  ") || line.starts_with('!') || line.starts_with('@');
        let text = printed(14, bitcode);
        text.lines().filter(is_kept).map(|line| line.split(" #").next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    for original in originals {
        let raised = Module::from_bitcode(original).unwrap().to_bitcode().unwrap();
        assert_eq!(comparable(&raised), comparable(original));
    }
}
