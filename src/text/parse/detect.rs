//! Choosing the release of a text.
//!
//! The release that `llvm.ident` names is tried first, and then the newest. An error that some releases would not give
//! says which, so the next try is the newest of those. Only if the text is valid as written in none may a release upgrade
//! its older spellings.

use memchr::memmem;

use super::{Failure, ParsedText};
use crate::error::{ErrorKind, Result};
use crate::ir::Release;

/// The first minor version of rustc with each release, from LLVM 7 on.
const FIRST_RUSTC: [(u32, u32); 16] = [
    (7, 28),
    (8, 30),
    (9, 38),
    (10, 45),
    (11, 47),
    (12, 52),
    (13, 56),
    (14, 60),
    (15, 65),
    (16, 70),
    (17, 73),
    (18, 78),
    (19, 82),
    (20, 87),
    (21, 91),
    (22, 95),
];

/// What follows `name =` at the start of a line, up to the end of that line.
fn definition<'t>(text: &'t [u8], name: &[u8]) -> Option<&'t [u8]> {
    memmem::find_iter(text, name).find_map(|at| {
        let before = text[..at].iter().rfind(|byte| !b" \t".contains(byte));
        let rest = before.is_none_or(|&byte| byte == b'\n').then(|| text[at + name.len()..].trim_ascii_start())?;
        rest.strip_prefix(b"=")?.split(|&byte| byte == b'\n').next()
    })
}

fn digits_after<'t>(text: &'t [u8], words: &[u8]) -> Option<&'t str> {
    let rest = &text[memmem::find(text, words)? + words.len()..];
    str::from_utf8(&rest[..rest.iter().take(9).take_while(|byte| byte.is_ascii_digit()).count()]).ok()
}

/// The release of the compiler that `llvm.ident` names first. Apple's numbers are its own.
fn named_by_ident(text: &[u8]) -> Option<Release> {
    let operands = definition(text, b"!llvm.ident")?.splitn(2, |&byte| byte == b'{').nth(1)?;
    let ident = definition(text, format!("!{}", digits_after(operands, b"!")?).as_bytes())?;
    let number = |words: &[u8]| digits_after(ident, words)?.parse::<u32>().ok();
    let of_rustc = |minor| FIRST_RUSTC.iter().rfind(|row| row.1 <= minor).map(|row| row.0);
    let major = number(b"lang version ").filter(|_| memmem::find(ident, b"Apple").is_none());
    Release::new(major.or_else(|| number(b"rustc version 1.").and_then(of_rustc))?).ok()
}

/// `attempt` takes a release, and whether the text must be valid in it as written.
pub(super) fn in_any_release(
    text: &[u8],
    mut attempt: impl FnMut(Release, bool) -> Result<ParsedText, Failure>,
) -> Result<ParsedText> {
    let (named, mut furthest) = (named_by_ident(text), None::<Failure>);
    let mut has_old_spellings = false;
    for is_strict in [true, false] {
        let mut tried = Vec::new();
        for first in named.into_iter().chain([Release::NEWEST]) {
            let mut next = Some(first);
            while let Some(release) = next.filter(|release| !tried.contains(release)) {
                tried.push(release);
                let failure = match attempt(release, is_strict) {
                    Ok(parsed) => return Ok(parsed),
                    Err(failure) if failure.error.kind() == ErrorKind::LimitExceeded => return Err(failure.error),
                    Err(failure) => failure,
                };
                next =
                    failure.needed.map(|needed| needed.last).filter(|last| (Release::OLDEST..release).contains(last));
                has_old_spellings |= failure.needed.is_some();
                let rank = |failure: &Failure| (failure.reached, failure.needed.is_none(), !failure.is_strict);
                furthest = furthest.filter(|other| rank(other) >= rank(&failure)).or(Some(failure));
            }
        }
        if !has_old_spellings {
            break;
        }
    }
    Err(furthest.expect("the newest release is always tried").error)
}
