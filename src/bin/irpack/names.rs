//! What the symbols of Rust and of Itanium C++ stand for: their source form, their generic function, and its path.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::sync::LazyLock;

use cpp_demangle::DemangleOptions;
use regex_lite::{Captures, Regex};

/// Back-references let a short symbol stand for gigabytes.
#[derive(Default)]
struct Bounded(String);

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.push_str(text);
        if self.0.len() > 64 << 10 { Err(fmt::Error) } else { Ok(()) }
    }
}

fn text_of(name: &[u8]) -> Option<&str> {
    str::from_utf8(name.strip_prefix(b"\x01").unwrap_or(name)).ok()
}

fn demangle(name: &str, options: DemangleOptions) -> Option<String> {
    let mut text = Bounded::default();
    if let Ok(symbol) = rustc_demangle::try_demangle(name) {
        write!(text, "{symbol:#}").ok()?;
    } else if name.starts_with("_Z") || name.starts_with("__Z") {
        cpp_demangle::Symbol::new(name).ok()?.structured_demangle(&mut text, &options).ok()?;
    } else {
        return None;
    }
    Some(text.0)
}

/// The demangled name, if it is a mangled one.
pub fn source_form(name: &[u8]) -> Option<String> {
    demangle(text_of(name)?, DemangleOptions::new())
}

/// Where the hash of a symbol in Rust's legacy mangling ends.
fn end_of_hash(name: &str) -> Option<usize> {
    let is_hash = |rest: &[u8]| rest.len() > 19 && rest[19] == b'E' && rest[3..19].iter().all(u8::is_ascii_hexdigit);
    name.rmatch_indices("17h")
        .map(|(start, _)| start)
        .find(|&start| is_hash(&name.as_bytes()[start..]))
        .map(|start| start + 20)
}

/// The source form without parameters and result, and without the suffix that a copy gets, such as `.cold` or `.2`.
pub fn plain_name(name: &[u8]) -> String {
    let Some(text) = text_of(name) else { return crate::text::Name::new(name).to_string() };
    let stem = &text[..end_of_hash(text).or_else(|| text.find('.')).unwrap_or(text.len())];
    let is_copy = |suffix: &str| suffix.starts_with(".llvm.") || suffix[1..].bytes().all(|byte| byte.is_ascii_digit());
    demangle(stem, DemangleOptions::new().no_params().no_return_type()).unwrap_or_else(|| {
        if !stem.is_empty() && stem != text && is_copy(&text[stem.len()..]) { stem } else { text }.into()
    })
}

/// The name that all copies of a template or generic function share.
pub fn generic_name(name: &[u8]) -> String {
    let plain = plain_name(name);
    // Those names spell the parameters of the definition, as in `Vec<T,A>::push`, and not what they stand for.
    let is_legacy = text_of(name).and_then(end_of_hash).is_some();
    let is_mangled = !text_of(name).is_some_and(|text| text.starts_with(&plain));
    let has_arguments = if is_legacy { plain.starts_with("core::ptr::drop_in_place<") } else { is_mangled };
    if has_arguments { without_arguments(&plain) } else { plain }
}

/// The characters of a name, each with whether it is a `<` or a `>` that is a bracket, and no part of an operator.
fn brackets(name: &str) -> impl Iterator<Item = (usize, char, bool)> {
    const OPERATORS: [&str; 11] = ["<=>", "<<=", ">>=", "->*", "<<", ">>", "<=", ">=", "->", "<", ">"];
    let mut operator_end = 0;
    name.char_indices().map(move |(at, character)| {
        if name[..at].ends_with("operator") || name[at..].starts_with("->") {
            let length = OPERATORS.iter().find(|&operator| name[at..].starts_with(operator)).map_or(0, |it| it.len());
            operator_end = operator_end.max(at + length);
        }
        (at, character, at >= operator_end && matches!(character, '<' | '>'))
    })
}

/// Without the lists of arguments. The brackets of Rust's `<Type as Trait>` and `<impl ...>` stay.
pub fn without_arguments(name: &str) -> String {
    let (mut text, mut depth) = (String::new(), 0usize);
    for (at, character, is_bracket) in brackets(name) {
        let follows_name = || text.ends_with(|last: char| !"<(&[,*".contains(last)) && !text.ends_with(" as ");
        match (character, is_bracket) {
            ('<', true) if depth > 0 => depth += 1,
            ('<', true) if follows_name() && !name[at..].starts_with("<impl ") => {
                text.truncate(text.trim_end_matches([':', ' ']).len());
                depth = 1;
            }
            ('>', true) if depth > 0 => depth -= 1,
            _ if depth == 0 => text.push(character),
            _ => {}
        }
    }
    text
}

/// The parts of a name between the separators that lie in no brackets.
fn split_outside_brackets<'a>(name: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0usize);
    for (at, character, is_bracket) in brackets(name) {
        match (character, is_bracket) {
            ('<', true) | ('(' | '[' | '{', _) => depth += 1,
            ('>', true) | (')' | ']' | '}', _) => depth = depth.saturating_sub(1),
            _ if depth == 0 && at >= start && name[at..].starts_with(separator) => {
                parts.push(&name[start..at]);
                start = at + separator.len();
            }
            _ => {}
        }
    }
    parts.push(&name[start..]);
    parts
}

/// The namespaces and types that a function is in, and then its own name. A method of a trait is under its type or, if
/// that is in no crate, under the trait.
pub fn path_of(name: &str) -> Vec<&str> {
    // A thunk goes with its function.
    let name = ["{virtual override thunk(", "non-virtual thunk to ", "virtual thunk to "]
        .iter()
        .find_map(|start| name.strip_prefix(start))
        .map_or(name, |rest| {
            rest.strip_suffix(")}").and_then(|rest| split_outside_brackets(rest, ", ").pop()).unwrap_or(rest)
        });
    let mut path = split_outside_brackets(name, "::");
    if let Some(inner) = path[0].strip_prefix('<').and_then(|first| first.strip_suffix('>'))
        && path.len() > 1
    {
        let bare = |ty| {
            ["&", "*const ", "*mut ", "mut ", "dyn "].iter().fold(ty, |ty: &str, start| ty.trim_start_matches(start))
        };
        let owners = split_outside_brackets(inner, " as ").into_iter().map(|ty| split_outside_brackets(bare(ty), "::"));
        let owner = owners.into_iter().find(|owner| owner.len() > 1);
        path.splice(..1, owner.unwrap_or_else(|| vec!["core", inner]));
    }
    path
}

/// A symbol, or a string with symbols in it, without what rustc and ThinLTO derive from hashes.
pub fn without_hashes(text: &str) -> Cow<'_, str> {
    static HASHES: LazyLock<Regex> = LazyLock::new(|| {
        let of_constants = r"^(?:alloc_[0-9a-f]{32}|anon\.[0-9a-f]{32}\.\d+)|^[0-9a-f]{28,32}$";
        let of_files = r"[.-][0-9a-f]{14,16}\b";
        Regex::new(&format!(r"17h[0-9a-f]{{16}}E|\.(?:llvm|__uniq)\.[0-9A-F]+|\b_R[A-Z]\w+|{of_constants}|{of_files}"))
            .expect("the pattern is valid")
    });
    HASHES.replace_all(text, |found: &Captures| match found[0].as_bytes() {
        [b'1', b'7', b'h', ..] => "E".into(),
        // Its back-references count the bytes of its hashes, so they cannot just be cut out.
        [b'_', b'R', ..] => source_form(found[0].as_bytes()).unwrap_or_else(|| found[0].into()),
        [b'.' | b'-', ..] => String::new(),
        _ => "anon".into(),
    })
}
