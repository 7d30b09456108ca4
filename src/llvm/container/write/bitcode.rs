//! Files and sections that are nothing but bitcode: taking their modules apart, and putting modules together.

use super::Changes;
use crate::error::{Result, ensure};
use crate::llvm::codes::{MAGIC, block};
use crate::llvm::container::{Stream, find_bitcode, streams};

/// The top-level blocks that make up one module. Offsets within them are relative, so they can be moved.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    identification: &'a [u8],
    module: &'a [u8],
    /// The first that follows, which other modules may share.
    string_table: &'a [u8],
    /// The whole stream, if this is its only module.
    alone: Option<&'a [u8]>,
}

impl<'a> Piece<'a> {
    pub(super) fn of_stream(stream: &'a [u8]) -> Vec<Self> {
        let (mut pieces, mut identification, mut waiting) = (Vec::<Self>::new(), &[][..], 0);
        let mut rest = &stream[MAGIC.len()..];
        while let Some((id, bytes)) = streams::first_block(rest) {
            match id {
                block::IDENTIFICATION => identification = bytes,
                block::MODULE => {
                    let identification = std::mem::take(&mut identification);
                    pieces.push(Self { identification, module: bytes, string_table: &[], alone: None });
                }
                block::STRTAB => {
                    pieces[waiting..].iter_mut().for_each(|piece| piece.string_table = bytes);
                    waiting = pieces.len();
                }
                _ => {}
            }
            rest = &rest[bytes.len()..];
        }
        if let [only] = &mut pieces[..] {
            only.alone = Some(stream);
        }
        pieces
    }

    pub(super) fn of_file(file: &'a [u8]) -> Result<Vec<Self>> {
        ensure!(
            streams::is_bitcode(file),
            Misuse,
            "the bytes that were given as bitcode are not raw or wrapped bitcode"
        );
        crate::BitcodeFile::parse(file)?.into_modules().into_iter().try_for_each(|module| module.map(drop))?;
        let mut pieces = Vec::new();
        for stream in find_bitcode(file)?.streams {
            pieces.extend(Self::of_stream(stream?.bytes));
        }
        Ok(pieces)
    }
}

/// One stream with all the modules. A symbol table describes a whole stream, so only a module that stays alone keeps it.
pub(super) fn join(pieces: &[Piece<'_>]) -> Vec<u8> {
    if let [Piece { alone: Some(stream), .. }] = pieces {
        return stream.to_vec();
    }
    let mut parts = vec![&MAGIC[..]];
    for run in pieces.chunk_by(|a, b| std::ptr::eq(a.string_table, b.string_table)) {
        parts.extend(run.iter().flat_map(|piece| [piece.identification, piece.module]));
        parts.push(run[0].string_table);
    }
    parts.concat()
}

/// Makes one bitcode file of several, as `llvm-cat -b` does. The modules are not linked: they stand side by side, as
/// the halves of a split LTO unit must. The result is wrapped if the first file is.
///
/// ```
/// use irpack::{Module, Release};
///
/// let half = Module::new(Release::LLVM_22).to_bitcode()?;
/// let both = irpack::join_bitcode(&[&half, &half])?;
/// assert_eq!(irpack::import(&both, &Default::default())?.len(), 2);
/// # Ok::<(), irpack::Error>(())
/// ```
///
/// # Errors
/// If there is no file, or one is not raw or wrapped bitcode, or is cut short.
pub fn join_bitcode(files: &[impl AsRef<[u8]>]) -> Result<Vec<u8>> {
    ensure!(!files.is_empty(), Misuse, "there is no bitcode to join");
    let pieces = files.iter().map(|file| Piece::of_file(file.as_ref())).collect::<Result<Vec<_>>>()?;
    Ok(streams::wrap_like(files[0].as_ref(), join(&pieces.concat())))
}

/// The streams of a file or a section one after another, each in a wrapper if it had one.
pub(super) fn rewrite(part: &Stream<'_>, changes: &Changes<'_>) -> Result<Vec<u8>> {
    let mut out = Vec::new();
    for found in streams::each(part) {
        let (start, stream) = found?;
        let bytes = changes.streams.get(&stream.offset).map_or(stream.bytes, Vec::as_slice);
        out.extend(streams::wrap_like(start, bytes.to_vec()));
    }
    Ok(out)
}
