//! Text as editors save it, and files that are no text of LLVM's.

use irpack::{ErrorKind, Module};

use crate::{cases, read};

#[test]
fn line_ends_marks_and_tabs_change_nothing() {
    let with_map = (22, "module asm \"a\nb\"\n; Annotation map \"m\"\n;   i8 -> i8 1\n".to_owned(), String::new());
    for (release, text, _) in cases().into_iter().chain([with_map]) {
        let clean = read(release, &text).unwrap();
        let variants = [
            text.replace('\n', "\r\n"),
            format!("\u{feff}{text}"),
            text.replace("\n  ", "\n\t"),
            text.trim_end().into(),
        ];
        for variant in variants {
            assert!(read(release, &variant).unwrap() == clean, "{variant:?}");
        }
    }
}

#[test]
fn line_ends_and_marks_move_no_position() {
    for text in ["@x = global i8 ?\n\n", "\u{feff}@x = global i8 ?\r\n"] {
        assert_eq!(read(22, text).unwrap_err().position().unwrap().to_string(), "1:16");
    }
    assert_eq!(read(22, "\r\n\r\n@x = ?\r\n").unwrap_err().position().unwrap().excerpt(), " 3 | @x = ?\n   |      ^");
}

#[test]
fn what_is_not_text_is_named() {
    let little = Vec::from_iter("\u{feff}@x = global i8 0".encode_utf16().flat_map(u16::to_le_bytes));
    let big = Vec::from_iter("@x = global i8 0".encode_utf16().flat_map(u16::to_be_bytes));
    let rows: [(&[u8], &str); 7] = [
        (&little, "UTF-16"),
        (&big, "UTF-16"),
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"/* A program. */\nint main(void) { return 0; }\n", "looks like C"),
        (b"// A program.\n", "looks like C"),
        (include_bytes!("../text/fixtures/tour.bc"), "bitcode"),
    ];
    for (bytes, cause) in rows {
        let error = Module::from_text(bytes).unwrap_err();
        assert!(error.kind() == ErrorKind::UnknownFormat && error.message().contains(cause), "{error:?}");
    }
}

#[test]
fn what_an_editor_does_not_show_is_named() {
    for (unseen, name) in [("\x1b[32m", "colour code"), ("\u{a0}", "no-break space"), ("\u{feff}", "byte order mark")] {
        assert!(read(22, format!("@x = global {unseen}i8 0")).unwrap_err().message().ends_with(name));
    }
}

#[test]
fn an_excerpt_is_short_and_safe_to_print() {
    let text = format!("@x = global [0 x i8] {}\x1b[2J{}", " ".repeat(500), "a".repeat(500));
    let shown = read(22, text).unwrap_err().to_string();
    assert!(shown.len() < 400 && shown.contains("?[2J") && !shown.contains('\x1b'), "{shown}");
}

#[test]
fn a_text_that_is_cut_anywhere_gives_a_module_or_a_placed_error() {
    for (release, text, _) in cases() {
        for error in (1..text.len()).filter_map(|len| read(release, &text.as_bytes()[..len]).err()) {
            assert!(error.position().is_some(), "{error}");
        }
    }
}
