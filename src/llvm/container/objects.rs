//! Bitcode in the sections of object files, and in the members of archives and universal binaries.

use object::read::archive::ArchiveFile;
use object::read::macho::{FatArch, MachOFatFile};
use object::{FileKind, Object, ObjectSection};

use super::{Contents, Stream, streams};
use crate::error::{Error, Result, bail, ensure, error};

const SECTIONS: [&[u8]; 3] = [b".llvmbc", b".llvm.lto", b"__bitcode"];
/// Real files go two deep, with an archive for each architecture.
const MAX_NESTING: u32 = 8;
const HOW_TO_EMBED: &str = "compile with -fembed-bitcode or -flto (clang), or -Cembed-bitcode=yes (rustc)";

/// Fills `contents` from an object file or archive. Returns false if the file is neither.
pub(super) fn search<'a>(file: &'a [u8], contents: &mut Contents<'a>) -> Result<bool> {
    let mut search =
        Search { contents, marker: false, bundle: false, unclaimed: file.len() as u64 * u64::from(MAX_NESTING) };
    let Some(what) = search.part(&Stream { name: None, offset: 0, bytes: file }, 0)? else { return Ok(false) };
    if !search.contents.streams.is_empty() {
        Ok(true)
    } else if search.bundle {
        bail!(
            Unsupported,
            "this {what} holds its bitcode in a xar bundle; extract the section __LLVM,__bundle with xar"
        )
    } else if search.marker {
        bail!(NoBitcode, "this {what} has only a marker where its bitcode would be; {HOW_TO_EMBED}")
    } else {
        bail!(NoBitcode, "this {what} holds no bitcode; {HOW_TO_EMBED}")
    }
}

struct Search<'a, 'c> {
    contents: &'c mut Contents<'a>,
    /// A bitcode section without bitcode was seen.
    marker: bool,
    /// The archive of bitcode that Apple's linker makes was seen.
    bundle: bool,
    /// Bytes that parts may still cover. Parts that overlap could otherwise multiply the work without bound.
    unclaimed: u64,
}

impl<'a> Search<'a, '_> {
    /// Searches a file or a member, and returns what it is, if it is anything known.
    fn part(&mut self, part: &Stream<'a>, depth: u32) -> Result<Option<&'static str>> {
        if streams::is_bitcode(part.bytes) {
            streams::split(part, &mut self.contents.streams);
            return Ok(Some("bitcode file"));
        }
        let (what, outcome) = match kind(part.bytes) {
            None => return Ok(None),
            Some(FileKind::Archive) => ("archive", self.archive(part, depth)),
            Some(FileKind::MachOFat32) => ("universal binary", self.universal::<object::macho::FatArch32>(part, depth)),
            Some(FileKind::MachOFat64) => ("universal binary", self.universal::<object::macho::FatArch64>(part, depth)),
            Some(_) => ("object file", self.object(part)),
        };
        outcome.map(|()| Some(what)).map_err(|error| part.locate(error, 0))
    }

    fn archive(&mut self, part: &Stream<'a>, depth: u32) -> Result<()> {
        let archive = ArchiveFile::parse(part.bytes).map_err(damaged("archive"))?;
        let mut end = 0;
        for member in archive.members() {
            match member {
                Ok(member) => {
                    let (offset, size) = member.file_range();
                    self.member(part, &String::from_utf8_lossy(member.name()), (offset, size), depth)?;
                    end = offset.saturating_add(size).min(part.bytes.len() as u64) as usize;
                }
                Err(error) => {
                    self.contents.streams.push(Err(part.locate(damaged("archive")(error), end)));
                    break;
                }
            }
        }
        Ok(())
    }

    fn universal<Arch: FatArch>(&mut self, part: &Stream<'a>, depth: u32) -> Result<()> {
        let file = MachOFatFile::<Arch>::parse(part.bytes).map_err(damaged("universal binary"))?;
        file.arches().iter().try_for_each(|slice| {
            self.member(part, &format!("{:?}", slice.architecture()).to_lowercase(), slice.file_range(), depth)
        })
    }

    /// A fault in a member is recorded in its place, so that it does not hide the others.
    fn member(&mut self, parent: &Stream<'a>, name: &str, range: (u64, u64), depth: u32) -> Result<()> {
        ensure!(depth < MAX_NESTING, Malformed, "archives are nested more than {MAX_NESTING} deep");
        let full_name = parent.name.as_ref().map_or_else(|| name.to_owned(), |parent| format!("{parent}/{name}"));
        let mut member = Stream { name: Some(full_name), offset: parent.offset.saturating_add(range.0), bytes: &[] };
        let outcome = match slice(parent.bytes, range) {
            Some(bytes) => {
                self.claim(bytes)?;
                member.bytes = bytes;
                self.part(&member, depth + 1).map(drop)
            }
            None => Err(member.locate(error!(Truncated, "the file ends inside this member of {} bytes", range.1), 0)),
        };
        self.contents.streams.extend(outcome.err().map(Err));
        Ok(())
    }

    fn object(&mut self, part: &Stream<'a>) -> Result<()> {
        let file = object::File::parse(part.bytes).map_err(damaged("object file"))?;
        let (before, mut is_rust_metadata) = (self.contents.streams.len(), false);
        for section in file.sections() {
            let name = section.name_bytes().map_err(damaged("object file"))?;
            self.bundle |= name == b"__bundle";
            is_rust_metadata |= name.starts_with(b".rmeta");
            if !SECTIONS.contains(&name) {
                continue;
            }
            let bytes = section.data().map_err(damaged("object file"))?;
            self.claim(bytes)?;
            if streams::skip_padding(bytes).is_empty() {
                self.marker = true;
                continue;
            }
            // Not every format reports a section's place in the file, but its bytes are borrowed from there.
            let offset = part.offset + (bytes.as_ptr().addr() - part.bytes.as_ptr().addr()) as u64;
            streams::split(&Stream { name: part.name.clone(), offset, bytes }, &mut self.contents.streams);
        }
        if self.contents.streams.len() == before && !is_rust_metadata {
            self.contents.without_bitcode.extend(part.name.clone());
        }
        Ok(())
    }

    fn claim(&mut self, bytes: &[u8]) -> Result<()> {
        let left = self.unclaimed.checked_sub(bytes.len() as u64);
        self.unclaimed = left.ok_or_else(|| error!(Malformed, "the file's members or sections overlap"))?;
        Ok(())
    }
}

fn kind(bytes: &[u8]) -> Option<FileKind> {
    match FileKind::parse(bytes) {
        // The stubs of an import library have no sections.
        Ok(FileKind::CoffImport) => None,
        Ok(kind) => Some(kind),
        // `object` wants 16 bytes before it tells, and an empty archive or wasm module has 8.
        Err(_) if bytes.starts_with(b"!<arch>\n") => Some(FileKind::Archive),
        Err(_) if bytes.starts_with(b"\0asm") => Some(FileKind::Wasm),
        Err(_) if bytes.starts_with(b"\x7fELF") => Some(FileKind::Elf64),
        Err(_) => None,
    }
}

fn slice(bytes: &[u8], (offset, size): (u64, u64)) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(size).ok()?)
}

fn damaged(what: &'static str) -> impl Fn(object::Error) -> Error {
    move |cause| error!(Malformed, "the {what} is damaged or cut short: {cause}").with_source(cause)
}
