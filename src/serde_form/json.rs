//! The readable form as JSON text, with one line for each record and instruction.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use serde_json::error::Category;
use serde_json::ser::Formatter;

use super::tape::Tape;
use super::write::Writer;
use crate::error::{Error, Result, ensure, error};
use crate::limits::Budget;
use crate::{Limits, Module};

impl Module {
    /// The module as JSON, which loses nothing. Equal modules give the same text.
    ///
    /// ```
    /// # use irpack::{Module, Release};
    /// let mut module = Module::new(Release::LLVM_22);
    /// module.set_source_filename("hello.c");
    /// let json = module.to_json()?;
    /// assert!(json.contains(r#""source_filename":"hello.c""#));
    /// assert!(Module::from_json(json)? == module);
    /// # Ok::<(), irpack::Error>(())
    /// ```
    pub fn to_json(&self) -> Result<String> {
        let mut json = Vec::new();
        self.write_json(&mut json)?;
        Ok(String::from_utf8(json).expect("JSON is UTF-8"))
    }

    /// Writes [`to_json`](Self::to_json) as it is made. The writer needs no buffer of its own.
    pub fn write_json(&self, writer: impl Write) -> Result<()> {
        let (module, mut writer) = (self.packed()?, BufWriter::with_capacity(1 << 16, writer));
        let mut serializer = serde_json::Serializer::with_formatter(&mut writer, Lines::default());
        Writer::new(&module).serialize(&mut serializer).map_err(io::Error::from)?;
        writer.write_all(b"\n")?;
        Ok(writer.flush()?)
    }

    /// Reads a module from JSON in UTF-8, and checks all that loading checks. An error names its line or its path.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self> {
        Self::from_json_with(json, &Limits::default())
    }

    /// As [`from_json`](Self::from_json), under other limits.
    pub fn from_json_with(json: impl AsRef<[u8]>, limits: &Limits) -> Result<Self> {
        let json = json.as_ref();
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        ensure!(!json.trim_ascii().is_empty(), UnknownFormat, "the input is empty");
        let is_utf16 = matches!(json, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'{', 0, ..] | [0, b'{', ..]);
        ensure!(!is_utf16, UnknownFormat, "this looks like UTF-16; save the JSON as UTF-8");
        let budget = Budget::new(*limits, json.len() as u64);
        let mut tape = Tape::new(&budget);
        let mut deserializer = serde_json::Deserializer::from_slice(json);
        let recorded = tape.record(&mut deserializer).and_then(|()| deserializer.end());
        recorded.map_err(|error| tape.refusal.take().unwrap_or_else(|| syntax_error(&error)))?;
        super::read::module(&tape)
    }
}

fn syntax_error(error: &serde_json::Error) -> Error {
    match error.classify() {
        Category::Eof => error!(Truncated, "the JSON ends too early: {error}"),
        _ => error!(Malformed, "bad JSON: {error}"),
    }
}

/// Starts a line for each key of the module, each entry of its lists, each block and each instruction.
#[derive(Default)]
struct Lines {
    /// For each open list or object, whether its members get lines.
    open: Vec<bool>,
    indent: usize,
    /// Whether the last string was the key of a list of code.
    is_code: bool,
    is_empty: bool,
}

impl Lines {
    fn new_line<W: ?Sized + Write>(&self, writer: &mut W) -> io::Result<()> {
        writer.write_all(&b"\n        "[..1 + 2 * self.indent])
    }

    fn begin<W: ?Sized + Write>(&mut self, writer: &mut W, bracket: &[u8], has_lines: bool) -> io::Result<()> {
        self.open.push(has_lines);
        self.indent += usize::from(has_lines);
        self.is_empty = true;
        writer.write_all(bracket)
    }

    fn member<W: ?Sized + Write>(&mut self, writer: &mut W, is_first: bool) -> io::Result<()> {
        (self.is_empty, self.is_code) = (false, false);
        if !is_first {
            writer.write_all(b",")?;
        }
        if self.open.last() == Some(&true) { self.new_line(writer) } else { Ok(()) }
    }

    fn end<W: ?Sized + Write>(&mut self, writer: &mut W, bracket: &[u8]) -> io::Result<()> {
        let had_lines = self.open.pop() == Some(true);
        self.indent -= usize::from(had_lines);
        if !std::mem::take(&mut self.is_empty) && had_lines {
            self.new_line(writer)?;
        }
        writer.write_all(bracket)
    }
}

impl Formatter for Lines {
    fn begin_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.begin(writer, b"[", self.open.len() == 1 || self.is_code)
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, writer: &mut W, is_first: bool) -> io::Result<()> {
        self.member(writer, is_first)
    }

    fn end_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.end(writer, b"]")
    }

    fn begin_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.begin(writer, b"{", self.open.is_empty())
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, writer: &mut W, is_first: bool) -> io::Result<()> {
        self.member(writer, is_first)
    }

    fn end_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.end(writer, b"}")
    }

    fn write_string_fragment<W: ?Sized + Write>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        self.is_code = matches!(fragment, "blocks" | "instructions");
        writer.write_all(fragment.as_bytes())
    }
}
