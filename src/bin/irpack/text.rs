//! Names and numbers as people read them, and with nothing in them that a terminal would obey.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use crate::names::source_form;

/// Control codes, and the marks that break a line or turn its direction.
fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Writes what is not UTF-8 as LLVM does, `\1B` for each byte. So too each character that `must_escape`, which is
/// shown what follows it.
fn escape_where(bytes: &[u8], must_escape: impl Fn(char, &[u8]) -> bool) -> String {
    let mut text = String::with_capacity(bytes.len());
    let push_escapes = |text: &mut String, bytes: &[u8]| text.extend(bytes.iter().map(|byte| format!("\\{byte:02X}")));
    for chunk in bytes.utf8_chunks() {
        let mut characters = chunk.valid().chars();
        while let Some(character) = characters.next() {
            if must_escape(character, characters.as_str().as_bytes()) {
                push_escapes(&mut text, character.encode_utf8(&mut [0; 4]).as_bytes());
            } else {
                text.push(character);
            }
        }
        push_escapes(&mut text, chunk.invalid());
    }
    text
}

/// A message or a label, fit for a terminal. Escapes that it has already stay as they are.
pub fn escaped(bytes: impl AsRef<[u8]>) -> String {
    escape_where(bytes.as_ref(), |character, _| is_unsafe(character))
}

/// Bytes as a string for a JSON report. UTF-8 is unchanged, but for a backslash that would be taken for an escape.
fn json_string(bytes: &[u8]) -> String {
    escape_where(bytes, |character, rest| {
        character == '\\'
            && matches!(rest, [b'8' | b'9' | b'A'..=b'F', b'0'..=b'9' | b'A'..=b'F', ..] | [b'5', b'C', ..])
    })
}

/// A path in a report or a message. Where a backslash parts folders, it is no escape.
pub fn path_label(path: &Path) -> String {
    if cfg!(windows) { path.display().to_string() } else { json_string(path.as_os_str().as_encoded_bytes()) }
}

/// Bytes from a module. Different bytes are shown differently, on a terminal and in JSON.
#[derive(Clone)]
pub struct Name(Vec<u8>);

impl Name {
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        Self(bytes.into())
    }

    /// As for a terminal, with `placeholder` for a name that is empty.
    pub fn or(&self, placeholder: &str) -> String {
        if self.0.is_empty() { placeholder.into() } else { self.to_string() }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&escape_where(&self.0, |character, _| character == '\\' || is_unsafe(character)))
    }
}

impl serde::Serialize for Name {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&json_string(&self.0))
    }
}

/// The bytes of a name that is given as the command prints it: `main`, `@main`, `\01_main` or `@"\01_main"`.
pub fn unescaped(name: &str) -> Vec<u8> {
    let name = name.strip_prefix('@').unwrap_or(name);
    let mut rest = name.strip_prefix('"').and_then(|name| name.strip_suffix('"')).unwrap_or(name).as_bytes();
    let mut bytes = Vec::new();
    let digit = |rest: &[u8], at: usize| char::from(*rest.get(at)?).to_digit(16);
    while let Some(&first) = rest.first() {
        let (byte, length) = match (first, digit(rest, 1), digit(rest, 2)) {
            (b'\\', Some(high), Some(low)) => ((high * 16 + low) as u8, 3),
            _ if rest.starts_with(br"\\") => (first, 2),
            _ => (first, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    bytes
}

/// Passes JSON on, with `\u` escapes for the unsafe characters that JSON allows in a string.
pub struct SafeJson<W> {
    out: W,
    /// The start of a character that a write ended in.
    pending: Vec<u8>,
}

impl<W: Write> SafeJson<W> {
    pub fn new(out: W) -> Self {
        Self { out, pending: Vec::new() }
    }
}

impl<W: Write> Write for SafeJson<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let plain = bytes.iter().position(|&byte| byte >= 0x7f).unwrap_or(bytes.len());
        if plain > 0 || bytes.is_empty() {
            return self.out.write(&bytes[..plain]);
        }
        self.pending.push(bytes[0]);
        if let Some(character) = str::from_utf8(&self.pending).ok().and_then(|text| text.chars().next()) {
            if is_unsafe(character) {
                write!(self.out, "\\u{:04x}", u32::from(character))?;
            } else {
                self.out.write_all(&self.pending)?;
            }
            self.pending.clear();
        }
        Ok(1)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// The source form of a Rust or Itanium C++ symbol. Any other name is left as it is.
pub fn demangled(name: &[u8]) -> Name {
    source_form(name).map_or_else(|| Name::new(name), Name::new)
}

/// `1,234,567`
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 module`, `2 modules`
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

/// `4.2 ms`, `1.30 s`
pub fn duration(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    if seconds < 1.0 { format!("{:.1} ms", seconds * 1e3) } else { format!("{seconds:.2} s") }
}

/// A bar of up to `width` columns, in eighths of a column, that is never empty for a part above zero.
pub fn bar(part: u64, whole: u64, width: u64) -> String {
    let eighths = (part.saturating_mul(width * 8).div_ceil(whole.max(1))) as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
