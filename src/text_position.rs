//! A place in a text, as a compiler shows it.

use std::fmt;
use std::ops::Range;

pub(crate) const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// Of a longer line, this many bytes are shown before the place, and as many after it.
const CONTEXT: usize = 80;

/// A line and a column in a text. It displays as `line:column`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextPosition {
    line: usize,
    column: usize,
    /// The line before the mark, under it and after it, in characters that are safe to print.
    parts: [String; 3],
}

fn printable(bytes: &[u8]) -> String {
    let safe = |it: char| {
        if it == '\t' {
            ' '
        } else if it == ' ' || it.is_ascii_graphic() {
            it
        } else {
            '?'
        }
    };
    String::from_utf8_lossy(bytes).chars().map(safe).collect()
}

impl TextPosition {
    /// The position of each of some offsets in a text, in their order. It takes one pass over the text.
    pub fn of_offsets(text: &[u8], offsets: &[usize]) -> Vec<Self> {
        let mut order: Vec<usize> = (0..offsets.len()).collect();
        order.sort_unstable_by_key(|&index| offsets[index]);
        let mut walk = Walk::new(text);
        let mut found: Vec<_> =
            order.into_iter().map(|index| (index, walk.to(offsets[index]..offsets[index]))).collect();
        found.sort_unstable_by_key(|entry| entry.0);
        found.into_iter().map(|entry| entry.1).collect()
    }

    #[cfg(feature = "parse")]
    pub(crate) fn marking(text: &[u8], marked: Range<usize>) -> Self {
        Walk::new(text).to(marked)
    }

    /// The line, from one.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, in characters and from one.
    pub fn column(&self) -> usize {
        self.column
    }

    /// Two lines: the line itself, and a mark under the place. Of a long line only the part around the place is shown,
    /// and `?` stands for each character that is not printable ASCII.
    pub fn excerpt(&self) -> String {
        let ([before, marked, after], line) = (&self.parts, self.line.to_string());
        let (margin, indent, mark) =
            (" ".repeat(line.len()), " ".repeat(before.len()), "^".repeat(marked.len().max(1)));
        format!(" {line} | {before}{marked}{after}\n {margin} | {indent}{mark}")
    }
}

impl fmt::Display for TextPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// Counts lines and columns on the way through a text.
struct Walk<'t> {
    text: &'t [u8],
    at: usize,
    line_start: usize,
    line: usize,
    column: usize,
}

impl<'t> Walk<'t> {
    fn new(text: &'t [u8]) -> Self {
        let at = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        Self { text, at, line_start: at, line: 1, column: 1 }
    }

    fn to(&mut self, marked: Range<usize>) -> TextPosition {
        let text = self.text;
        // The end of the text is shown after its last token, and not on a line that is not there.
        let start = if marked.start < text.len() { marked.start } else { text.trim_ascii_end().len() }.max(self.at);
        for (at, &byte) in (self.at..).zip(&text[self.at..start]) {
            match byte {
                b'\r' if text.get(at + 1) == Some(&b'\n') => {}
                b'\n' | b'\r' => (self.line, self.column, self.line_start) = (self.line + 1, 1, at + 1),
                _ => self.column += usize::from(byte & 0xc0 != 0x80),
            }
        }
        self.at = start;
        let shown = &text[start..text.len().min(start + CONTEXT)];
        let len = shown.iter().position(|byte| b"\r\n".contains(byte));
        let (marked, after) =
            shown[..len.unwrap_or(shown.len())].split_at(marked.len().min(len.unwrap_or(shown.len())));
        let first = self.line_start.max(start.saturating_sub(CONTEXT));
        let dots = |is_cut: bool| if is_cut { "..." } else { "" };
        let before = format!("{}{}", dots(first > self.line_start), printable(&text[first..start]));
        let after = printable(after) + dots(len.is_none() && start + CONTEXT < text.len());
        TextPosition { line: self.line, column: self.column, parts: [before, printable(marked), after] }
    }
}
