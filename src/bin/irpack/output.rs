//! Writing a module in one of the formats, to a file or to standard output.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use irpack::{ExportOptions, Module, SaveOptions};

use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::input::is_standard_stream;
use crate::text::{SafeJson, path_label};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// irpack's own format
    Irp,
    /// LLVM bitcode, for the release that the module came from or that --llvm names
    #[value(alias = "bitcode")]
    Bc,
    /// LLVM text
    #[value(alias = "text")]
    Ll,
    /// irpack's JSON
    Json,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Irp => "irp",
            Self::Bc => "bc",
            Self::Ll => "ll",
            Self::Json => "json",
        }
    }

    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::value_variants().iter().copied().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }
}

/// Where one module goes, and in what form.
pub struct Output {
    pub path: PathBuf,
    pub format: Format,
    pub is_best: bool,
}

impl Output {
    /// The output that `-o` and `--to` name.
    pub fn new(path: &Path, to: Option<Format>) -> Outcome<Self> {
        let Some(format) = to.or_else(|| Format::of(path)) else {
            let path = path.display();
            return Err(Failure::Usage(format!(
                "cannot tell the format of `{path}`; end it in .irp, .bc, .ll or .json, or give --to FORMAT"
            )));
        };
        if matches!(format, Format::Irp | Format::Bc) && is_terminal(path) {
            return Err(Failure::Usage(
                "binary output is not written to a terminal; give -o FILE, redirect it, or use --to ll".into(),
            ));
        }
        Ok(Self { path: path.to_owned(), format, is_best: false })
    }

    pub fn label(&self) -> String {
        Self::label_of(&self.path)
    }

    pub fn label_of(path: &Path) -> String {
        if is_standard_stream(path) { "standard output".into() } else { path_label(path) }
    }

    /// The bytes of a module that came from `source`, in a binary format.
    pub fn encode(&self, module: &Module, source: &str) -> Outcome<Vec<u8>> {
        // The command renames nothing unless --name-globals asks for it.
        let options = ExportOptions::default().with_naming(false);
        let bytes = if self.format == Format::Bc {
            module.to_bitcode_with(&options)
        } else {
            module.to_bytes_with(&SaveOptions::default().with_best(self.is_best))
        };
        bytes.map_err(|error| Failure::at(source, error))
    }

    pub fn write_bytes(&self, bytes: &[u8], console: &Console) -> Outcome<u64> {
        self.write_with(console, |out| Ok(out.write_all(bytes)?))
    }

    /// Writes a module that came from `source`, and returns the number of bytes.
    pub fn write(&self, module: &Module, source: &str, console: &Console) -> Outcome<u64> {
        match self.format {
            Format::Irp | Format::Bc => self.write_bytes(&self.encode(module, source)?, console),
            Format::Ll => self.write_with(console, |out| Ok(module.write_text(out)?)),
            Format::Json if is_terminal(&self.path) => {
                self.write_with(console, |out| module.write_json(SafeJson::new(out)))
            }
            Format::Json => self.write_with(console, |out| module.write_json(out)),
        }
    }

    pub fn write_with(
        &self,
        console: &Console,
        write: impl FnOnce(&mut Counter) -> irpack::Result<()>,
    ) -> Outcome<u64> {
        let count = |out: &mut dyn Write| {
            let mut counter = Counter { out, bytes: 0 };
            write(&mut counter).map(|()| counter.bytes)
        };
        if is_standard_stream(&self.path) {
            return console.print_plain(count);
        }
        irpack::write_atomically(&self.path, count).map_err(|error| Failure::of_writing(self.label(), error))
    }
}

fn is_terminal(path: &Path) -> bool {
    if is_standard_stream(path) {
        return io::stdout().is_terminal();
    }
    // Only a device is opened to ask: opening a pipe and closing it again would end its reader.
    #[cfg(unix)]
    if path.metadata().is_ok_and(|found| std::os::unix::fs::FileTypeExt::is_char_device(&found.file_type())) {
        return std::fs::OpenOptions::new().write(true).open(path).is_ok_and(|device| device.is_terminal());
    }
    false
}

pub struct Counter<'a> {
    out: &'a mut dyn Write,
    bytes: u64,
}

impl Write for Counter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect(|&written| self.bytes += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
