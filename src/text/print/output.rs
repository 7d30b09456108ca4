//! The buffer that text goes through, and the spelling of integers, strings and names.

/// Takes a piece of text, and says whether it wants more.
pub(super) type Sink<'s> = &'s mut dyn FnMut(&[u8]) -> bool;

const PIECE: usize = 64 << 10;

pub(super) struct Output<'s> {
    buffer: Vec<u8>,
    sink: Sink<'s>,
    is_open: bool,
    /// Whether a backslash in a string is written as two, and not by its number.
    pub(super) doubles_backslash: bool,
}

const IS_PLAIN_IN_NAME: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_');
        byte += 1;
    }
    table
};

/// Has no branch, so that a test of many bytes is vectorised.
#[inline]
fn is_plain_in_string(byte: u8) -> bool {
    (byte.wrapping_sub(b' ') < 95) & (byte != b'"') & (byte != b'\\')
}

impl<'s> Output<'s> {
    pub(super) fn new(sink: Sink<'s>) -> Self {
        Self { buffer: Vec::new(), sink, is_open: true, doubles_backslash: true }
    }

    /// Passes the buffer on if it is full. False once the sink has failed: the caller's loop should end.
    #[inline]
    pub(super) fn proceed(&mut self) -> bool {
        if self.buffer.len() >= PIECE { self.flush() } else { self.is_open }
    }

    #[cold]
    pub(super) fn flush(&mut self) -> bool {
        self.is_open = self.is_open && (self.sink)(&self.buffer);
        self.buffer.clear();
        self.is_open
    }

    /// Passes on what is buffered, and then text that was made elsewhere.
    pub(super) fn pass_on(&mut self, text: &[u8]) {
        self.is_open = self.flush() && (self.sink)(text);
    }

    /// A position to measure from, until the next `proceed`.
    pub(super) fn mark(&self) -> usize {
        self.buffer.len()
    }

    /// Adds at least one space, and as many as make what was written since `mark` this wide.
    pub(super) fn pad(&mut self, mark: usize, width: usize) {
        self.buffer.resize((mark + width).max(self.buffer.len() + 1), b' ');
    }

    #[inline(always)]
    pub(super) fn text(&mut self, text: &str) -> &mut Self {
        self.buffer.extend_from_slice(text.as_bytes());
        self
    }

    #[inline(always)]
    pub(super) fn text_if(&mut self, condition: bool, text: &str) -> &mut Self {
        if condition { self.text(text) } else { self }
    }

    #[inline]
    pub(super) fn unsigned(&mut self, value: impl Into<u64>) -> &mut Self {
        self.digits(value.into());
        self
    }

    fn digits(&mut self, mut value: u64) {
        let count = value.checked_ilog10().unwrap_or(0) as usize + 1;
        let start = self.buffer.len();
        // A copy of fixed length is inlined.
        self.buffer.extend_from_slice(&[0; 20]);
        self.buffer.truncate(start + count);
        for digit in self.buffer[start..].iter_mut().rev() {
            *digit = b'0' + (value % 10) as u8;
            value /= 10;
        }
    }

    pub(super) fn signed(&mut self, value: i64) -> &mut Self {
        self.text_if(value < 0, "-").unsigned(value.unsigned_abs())
    }

    /// The low `count` hexadecimal digits.
    pub(super) fn hex(&mut self, value: u64, count: u32) -> &mut Self {
        self.buffer.extend((0..count).rev().map(|at| b"0123456789ABCDEF"[(value >> (4 * at)) as usize & 15]));
        self
    }

    pub(super) fn escaped(&mut self, bytes: &[u8]) -> &mut Self {
        if bytes.iter().fold(true, |all, &byte| all & is_plain_in_string(byte)) {
            self.buffer.extend_from_slice(bytes);
            return self;
        }
        for &byte in bytes {
            match byte {
                b'\\' if self.doubles_backslash => _ = self.text("\\\\"),
                _ if is_plain_in_string(byte) => self.buffer.push(byte),
                _ => _ = self.text("\\").hex(byte.into(), 2),
            }
        }
        self
    }

    pub(super) fn quoted(&mut self, bytes: &[u8]) -> &mut Self {
        self.text("\"").escaped(bytes).text("\"")
    }

    /// `label"bytes"`, unless there are no bytes.
    pub(super) fn quoted_if_any(&mut self, label: &str, bytes: &[u8]) -> &mut Self {
        if bytes.is_empty() { self } else { self.text(label).quoted(bytes) }
    }

    /// The name of a value, type or comdat, without its sigil.
    pub(super) fn name(&mut self, name: &[u8]) -> &mut Self {
        let starts_plainly = name.first().is_some_and(|first| !first.is_ascii_digit());
        if starts_plainly && name.iter().all(|&byte| IS_PLAIN_IN_NAME[usize::from(byte)]) {
            self.buffer.extend_from_slice(name);
            return self;
        }
        self.quoted(name)
    }

    /// `!name`, of named metadata or a kind of attachment. These take escapes but no quotes.
    pub(super) fn metadata_name(&mut self, name: &[u8]) -> &mut Self {
        self.text("!").text_if(name.is_empty(), "<empty name> ");
        for (position, &byte) in name.iter().enumerate() {
            if (IS_PLAIN_IN_NAME[usize::from(byte)] || byte == b'$') && !(position == 0 && byte.is_ascii_digit()) {
                self.buffer.push(byte);
            } else {
                self.text("\\").hex(byte.into(), 2);
            }
        }
        self
    }
}
