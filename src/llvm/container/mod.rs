//! Finding and replacing bitcode in a file: raw, wrapped, concatenated, or inside objects and archives.

mod kind;
#[cfg(feature = "containers")]
mod objects;
mod streams;
mod write;

use crate::error::{Error, Result, ensure, error};
use crate::magics::Foreign;

pub use kind::ContainerKind;
pub(crate) use streams::wrap;
pub use write::{Rewriter, join_bitcode};

/// One run of top-level blocks after a magic number. It may hold several modules.
#[derive(Clone, Debug)]
pub(crate) struct Stream<'a> {
    /// The archive member or the slice of a universal binary that holds it, as the file spells it: not a safe path.
    pub(crate) name: Option<String>,
    /// Where `bytes` starts in the file.
    pub(crate) offset: u64,
    /// From the magic number to the end of the last block. If the blocks are damaged, to the end of what holds them.
    pub(crate) bytes: &'a [u8],
}

/// What a file holds.
#[derive(Debug, Default)]
pub(crate) struct Contents<'a> {
    /// In file order, and never empty. An error stands for a member that is damaged, and names it.
    pub(crate) streams: Vec<Result<Stream<'a>>>,
    /// The archive members that are object files with machine code only.
    pub(crate) without_bitcode: Vec<String>,
    /// The members of a kind that is not read. Each error names one, and says what it is.
    pub(crate) unread: Vec<Error>,
}

/// Finds every bitcode stream of a file.
pub(crate) fn find_bitcode(file: &[u8]) -> Result<Contents<'_>> {
    ensure!(!file.is_empty(), UnknownFormat, "the input is empty");
    let mut contents = Contents::default();
    if streams::is_bitcode(file) {
        streams::split(&Stream { name: None, offset: 0, bytes: file }, &mut contents.streams);
        return Ok(contents);
    }
    #[cfg(feature = "containers")]
    if objects::search(file, &mut contents)? {
        return Ok(contents);
    }
    Err(unrecognised(file))
}

fn unrecognised(file: &[u8]) -> Error {
    if streams::is_cut_magic(file) {
        return error!(Truncated, "the input ends inside the magic number of LLVM bitcode")
            .at_offset(file.len() as u64);
    }
    if let Some(foreign) = Foreign::of(file) {
        return foreign.refusal();
    }
    if is_llvm_text(file) {
        return error!(UnknownFormat, "this is LLVM text; assemble it with llvm-as, or read it with Module::from_text");
    }
    let start: Vec<String> = file.iter().take(4).map(|byte| format!("{byte:02x}")).collect();
    let expected = if cfg!(feature = "containers") {
        "LLVM bitcode, an object file or an archive"
    } else {
        "LLVM bitcode (object files and archives need the `containers` feature)"
    };
    error!(UnknownFormat, "this is not {expected}: it starts with the bytes {}", start.join(" ")).at_offset(0)
}

/// Whether the first line that is no comment starts as a top-level entity of LLVM's text does.
fn is_llvm_text(file: &[u8]) -> bool {
    const KEYWORDS: [&str; 7] =
        ["source_filename", "target triple", "target datalayout", "define ", "declare ", "module asm", "attributes #"];
    let text = file.strip_prefix(b"\xef\xbb\xbf").unwrap_or(file);
    let mut lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    text.starts_with(b"; ModuleID")
        || lines.find(|line| !line.is_empty() && line[0] != b';').is_some_and(|line| {
            KEYWORDS.iter().any(|keyword| line.starts_with(keyword.as_bytes()))
                || (b"@%!$".contains(&line[0]) && line.contains(&b'=') && !line.contains(&0))
        })
}

impl Stream<'_> {
    /// Places an error `at` bytes into this part of the file.
    fn locate(&self, error: Error, at: usize) -> Error {
        self.name(error.at_offset(self.offset + at as u64))
    }

    /// Says which member an error is in.
    pub(crate) fn name(&self, error: Error) -> Error {
        match &self.name {
            Some(name) => error.within(name.escape_debug()),
            None => error,
        }
    }
}
