//! The containers that can be made without LLVM's tools.

use irpack::{ErrorKind, Module, Release};

fn bitcode(name: &str, triple: &str) -> Vec<u8> {
    let mut module = Module::new(Release::LLVM_22);
    module.set_source_filename(name);
    module.set_target_triple(triple);
    module.to_bitcode().unwrap()
}

fn raw(name: &str) -> Vec<u8> {
    bitcode(name, "x86_64-unknown-linux-gnu")
}

fn wrapped(name: &str) -> Vec<u8> {
    bitcode(name, "x86_64-apple-macosx14.0.0")
}

fn sources(file: &[u8]) -> Vec<String> {
    let modules = irpack::import(file, &Default::default()).unwrap();
    modules.iter().map(|imported| imported.module().source_filename().escape_ascii().to_string()).collect()
}

#[track_caller]
fn assert_refused(file: &[u8], kind: ErrorKind, words: &str) {
    let error = Module::from_bitcode(file).unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
}

#[test]
fn the_triple_decides_the_wrapper_and_its_cpu_type() {
    for (triple, cpu) in [
        ("x86_64-apple-macosx14.0.0", Some(0x0100_0007)),
        ("i686-apple-darwin", Some(7)),
        ("thumbv7m-unknown-none-macho", Some(12)),
        ("arm64-apple-ios17.0", Some(u32::MAX)),
        ("x86_64-apple-windows", None),
        ("", None),
    ] {
        let file = bitcode("a", triple);
        let word = |index: usize| u32::from_le_bytes(file[4 * index..][..4].try_into().unwrap());
        assert_eq!((word(0) == 0x0b17_c0de).then(|| word(4)), cpu, "{triple}");
        assert!(cpu.is_none() || (file.len().is_multiple_of(16) && file.len() - (word(3) as usize) < 20 + 16));
        assert_eq!(sources(&file), ["a"]);
    }
}

#[test]
fn streams_may_follow_each_other_with_any_padding() {
    for padding in [&b""[..], b"\0", b"\0\0\0\0\0\0\0\0\0\0\0\0", b"\n\n\n"] {
        let file = [raw("a"), wrapped("b"), raw("c"), wrapped("d"), Vec::new()].join(padding);
        assert_eq!(sources(&file), ["a", "b", "c", "d"]);
    }
}

#[test]
fn more_than_padding_after_the_end_is_an_error() {
    assert!(Module::from_bitcode(&[raw("a"), b"something else entirely".to_vec()].concat()).is_err());
    assert_refused(&[wrapped("a"), b"something else entirely".to_vec()].concat(), ErrorKind::Malformed, "padding");
}

#[test]
fn every_truncation_is_an_error() {
    for (file, padding) in [(raw("a"), 0), (wrapped("a"), 16)] {
        // A module without globals is whole without its string table, which is the last block.
        let whole = file.len() - padding - if padding == 0 { 24 } else { 0 };
        for len in 0..whole {
            assert!(Module::from_bitcode(&file[..len]).is_err(), "{len} of {} bytes", file.len());
        }
    }
    assert_refused(&wrapped("a")[..100], ErrorKind::Truncated, "the bitcode wrapper promises");
}

#[test]
fn other_input_is_named_for_what_it_is() {
    assert_refused(b"", ErrorKind::UnknownFormat, "empty");
    assert_refused(b"\x89PNG\r\n\x1a\n0123456789", ErrorKind::UnknownFormat, "89 50 4e 47");
    assert_refused(b"!<thin>\n", ErrorKind::NoBitcode, "thin archive");
    for text in ["; ModuleID = 'a'\n", "\u{feff}; note\r\n\r\ndefine void @f() {\r\n", "@g = global i8 0", "!0 = !{}"] {
        assert_refused(text.as_bytes(), ErrorKind::UnknownFormat, "this is LLVM text; assemble it with llvm-as");
    }
}

#[cfg(feature = "containers")]
mod archives {
    use irpack::BitcodeFile;

    use super::*;

    fn archive(members: &[(&str, &[u8])]) -> Vec<u8> {
        let mut file = b"!<arch>\n".to_vec();
        for (name, bytes) in members {
            let name = format!("{name}/");
            file.extend(format!("{name:<16}{:<12}{:<6}{:<6}{:<8}{:<10}`\n", 0, 0, 0, 644, bytes.len()).bytes());
            file.extend(*bytes);
            file.resize(file.len().next_multiple_of(2), b'\n');
        }
        file
    }

    fn outcomes(file: &[u8]) -> Vec<String> {
        let modules = BitcodeFile::parse(file).unwrap().into_modules();
        let imported = modules.into_iter().map(|found| found?.import(&Default::default()));
        imported.map(|one| one.map_or_else(|error| error.to_string(), |one| one.name().unwrap().into())).collect()
    }

    #[test]
    fn members_keep_their_names_and_other_files_are_passed_over() {
        let inner = archive(&[("c.o", &raw("c"))]);
        let file = archive(&[("a.o", &raw("a")), ("notes", b"odd"), ("b.o", &wrapped("b")), ("in.a", &inner)]);
        assert_eq!(outcomes(&file), ["a.o", "b.o", "in.a/c.o"]);
        assert_eq!(sources(&file), ["a", "b", "c"]);
    }

    #[test]
    fn a_damaged_member_hides_no_other() {
        let good = raw("a");
        let mut file = archive(&[("cut.o", &good[..90]), ("elf.o", b"\x7fELF\x02"), ("a.o", &good), ("end.o", &good)]);
        file.truncate(file.len() - 10);
        let outcomes = outcomes(&file);
        let starts = ["cut.o: ", "elf.o: the object file is damaged", "a.o", "end.o: the file ends inside this member"];
        assert!(outcomes.len() == 4 && outcomes.iter().zip(starts).all(|(a, b)| a.starts_with(b)), "{outcomes:#?}");
    }

    #[test]
    fn an_archive_without_bitcode_names_the_flags() {
        for file in [archive(&[]), archive(&[("notes", b"text")])] {
            assert_refused(&file, ErrorKind::NoBitcode, "-fembed-bitcode");
            assert_refused(&file, ErrorKind::NoBitcode, "-Cembed-bitcode=yes");
        }
    }

    #[test]
    fn nesting_is_bounded() {
        let file = (0..2000).fold(raw("a"), |inner, _| archive(&[("a", &inner)]));
        assert_refused(&file, ErrorKind::Malformed, "nested more than 8 deep");
    }
}
