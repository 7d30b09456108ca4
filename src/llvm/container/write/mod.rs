//! Putting new bitcode in the place of a file's modules.

#[cfg(feature = "containers")]
mod archive;
mod bitcode;
#[cfg(feature = "containers")]
mod elf;
#[cfg(feature = "containers")]
mod index;
#[cfg(feature = "containers")]
mod symbols;

use std::borrow::Cow;
use std::collections::BTreeMap;

pub use bitcode::join_bitcode;

use self::bitcode::Piece;
use super::{ContainerKind, Stream, find_bitcode};
use crate::error::{Result, bail, ensure};
use crate::llvm::import::{BitcodeFile, BitcodeModule, ImportOptions};

/// Replaces modules in a bitcode file, an archive or an ELF file, and keeps all else that the file holds.
///
/// An archive keeps its members with their order, names, dates and modes, and gets a new symbol index. An ELF file
/// keeps its machine code. Modules that shared a file, as the halves of a split LTO unit do, share one again.
///
/// ```no_run
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let (old, options) = (std::fs::read("libm.a")?, Default::default());
/// let mut rewriter = irpack::Rewriter::new(&old, &options)?;
/// for position in 0..rewriter.modules().len() {
///     let mut module = rewriter.modules()[position].import(&options)?.into_module();
///     module.strip_debug_info();
///     rewriter.replace(position, module.to_bitcode()?)?;
/// }
/// std::fs::write("libm-small.a", rewriter.finish()?)?;
/// # Ok(()) }
/// ```
pub struct Rewriter<'a> {
    file: &'a [u8],
    options: ImportOptions,
    modules: Vec<BitcodeModule<'a>>,
    /// The new bitcode of each module that has some.
    replacements: Vec<Option<Vec<u8>>>,
}

impl<'a> Rewriter<'a> {
    /// Finds the modules of a file. The limits of `options` hold when an archive's modules are read for its index.
    ///
    /// # Errors
    /// As [`BitcodeFile::parse`], and if any member is damaged.
    pub fn new(file: &'a [u8], options: &ImportOptions) -> Result<Self> {
        let modules = BitcodeFile::parse(file)?.into_modules().into_iter().collect::<Result<Vec<_>>>()?;
        let options = ImportOptions::default().with_limits(options.limits());
        Ok(Self { file, options, replacements: vec![None; modules.len()], modules })
    }

    /// The modules as they were, in the order of [`BitcodeFile::modules`].
    pub fn modules(&self) -> &[BitcodeModule<'a>] {
        &self.modules
    }

    /// Sets the new bitcode of the module at `position`. A module that gets none stays as it is.
    ///
    /// # Errors
    /// If there is no such module, or `bitcode` is not the bitcode of one module.
    pub fn replace(&mut self, position: usize, bitcode: Vec<u8>) -> Result<()> {
        let count = self.modules.len();
        ensure!(position < count, Misuse, "there is no module {position} among the file's {count}");
        let found = Piece::of_file(&bitcode)?.len();
        ensure!(found == 1, Misuse, "the new bitcode holds {found} modules, not one");
        self.replacements[position] = Some(bitcode);
        Ok(())
    }

    /// The file with its new bitcode.
    ///
    /// # Errors
    /// [`Unsupported`](crate::ErrorKind::Unsupported) if a module was replaced in a container that irpack cannot write:
    /// a COFF, Mach-O or wasm object, a universal binary, an AIX or ARM64EC archive, or an ELF section that the
    /// program loads. As [`import`](crate::import) if a module cannot be read for an archive's index.
    pub fn finish(self) -> Result<Vec<u8>> {
        let (mut replacements, mut streams) = (self.replacements.iter(), BTreeMap::new());
        for stream in find_bitcode(self.file)?.streams {
            let stream = stream?;
            let (mut pieces, mut is_changed) = (Piece::of_stream(stream.bytes), false);
            for (piece, replacement) in pieces.iter_mut().zip(&mut replacements) {
                if let Some(bitcode) = replacement {
                    (*piece, is_changed) = (Piece::of_file(bitcode)?[0], true);
                }
            }
            if is_changed {
                streams.insert(stream.offset, bitcode::join(&pieces));
            }
        }
        let changes = Changes { streams, options: &self.options };
        Ok(changes.apply(&Stream { name: None, offset: 0, bytes: self.file })?.into_owned())
    }
}

impl std::fmt::Debug for Rewriter<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Rewriter").field("modules", &self.modules).finish_non_exhaustive()
    }
}

/// What is to change in a file.
struct Changes<'c> {
    /// The new streams, by the offset of the old ones.
    streams: BTreeMap<u64, Vec<u8>>,
    #[cfg_attr(not(feature = "containers"), allow(dead_code))]
    options: &'c ImportOptions,
}

impl Changes<'_> {
    fn touch(&self, part: &Stream<'_>) -> bool {
        self.streams.range(part.offset..part.offset + part.bytes.len() as u64).next().is_some()
    }

    /// The new bytes of a file or a member. Finding the streams has bounded how deep members nest.
    fn apply<'a>(&self, part: &Stream<'a>) -> Result<Cow<'a, [u8]>> {
        if !self.touch(part) {
            return Ok(Cow::Borrowed(part.bytes));
        }
        Ok(Cow::Owned(match ContainerKind::of(part.bytes) {
            Some(ContainerKind::Bitcode) => bitcode::rewrite(part, self)?,
            #[cfg(feature = "containers")]
            Some(ContainerKind::Archive) => archive::rewrite(part, self)?,
            #[cfg(feature = "containers")]
            Some(ContainerKind::Object) if elf::is_elf(part.bytes) => elf::rewrite(part, self)?,
            Some(ContainerKind::Universal) => {
                bail!(Unsupported, "a universal binary cannot be rewritten; take it apart with lipo -thin")
            }
            _ => bail!(Unsupported, "embedded bitcode can be rewritten in ELF files only, not in COFF, Mach-O or wasm"),
        }))
    }
}
