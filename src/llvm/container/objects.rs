//! Bitcode in the sections of object files, and in the members of archives and universal binaries.

use object::macho::{FatArch32, FatArch64};
use object::read::archive::ArchiveFile;
use object::read::coff::CoffFile;
use object::read::macho::{FatArch, MachOFatFile};
use object::{FileKind, Object, ObjectSection, archive, pe};

use super::{ContainerKind, Contents, Stream, streams, unrecognised};
use crate::error::{Error, Result, bail, ensure, error};

const SECTIONS: [&[u8]; 3] = [b".llvmbc", b".llvm.lto", b"__bitcode"];
/// Real files go two deep, with an archive for each architecture.
const MAX_NESTING: u32 = 8;
/// Symbols may share the bytes of their names, but a file whose names come to this many times its size is forged.
pub(super) const MAX_NAME_SHARING: usize = 16;
/// The machines of COFF objects that `object` reads, but does not recognise by itself.
const RARE_MACHINES: [pe::Machine; 12] = [
    pe::IMAGE_FILE_MACHINE_R3000,
    pe::IMAGE_FILE_MACHINE_R4000,
    pe::IMAGE_FILE_MACHINE_R10000,
    pe::IMAGE_FILE_MACHINE_WCEMIPSV2,
    pe::IMAGE_FILE_MACHINE_ALPHA,
    pe::IMAGE_FILE_MACHINE_ALPHA64,
    pe::IMAGE_FILE_MACHINE_ARM,
    pe::IMAGE_FILE_MACHINE_THUMB,
    pe::IMAGE_FILE_MACHINE_ARM64X,
    pe::IMAGE_FILE_MACHINE_IA64,
    pe::IMAGE_FILE_MACHINE_RISCV32,
    pe::IMAGE_FILE_MACHINE_RISCV64,
];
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
    } else if let Some(first) = search.contents.unread.first() {
        bail!(NoBitcode, "this {what} holds no bitcode; {HOW_TO_EMBED}. A member was not read: {first}")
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
    fn part(&mut self, part: &Stream<'a>, depth: u32) -> Result<Option<ContainerKind>> {
        let Some(what) = ContainerKind::of(part.bytes) else { return Ok(None) };
        let outcome = match (what, kind(part.bytes)) {
            (ContainerKind::Bitcode, _) => {
                streams::split(part, &mut self.contents.streams);
                Ok(())
            }
            (ContainerKind::Archive, _) => self.archive(part, depth),
            (ContainerKind::Universal, Some(FileKind::MachOFat64)) => self.universal::<FatArch64>(part, depth),
            (ContainerKind::Universal, _) => self.universal::<FatArch32>(part, depth),
            (ContainerKind::Object, _) => self.object(part),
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
                    self.member(part, &member_name(&member.decoded_name_bytes()), (offset, size), depth)?;
                    end = offset.saturating_add(size).min(part.bytes.len() as u64) as usize;
                }
                Err(error) => {
                    self.contents.streams.push(Err(part.locate(damaged("archive")(error), end)));
                    return Ok(());
                }
            }
        }
        // Only the index shows that a file was cut between two members.
        let symbols = archive.symbols().ok().flatten().into_iter().flatten().map_while(Result::ok);
        let mut offsets = symbols.scan(part.bytes.len().saturating_mul(MAX_NAME_SHARING), |allowance, symbol| {
            *allowance = allowance.checked_sub(symbol.name().len())?;
            Some(symbol.offset().0)
        });
        if offsets.any(|offset| offset >= part.bytes.len() as u64) {
            let error = error!(Truncated, "the archive ends before members that its index names");
            self.contents.streams.push(Err(part.locate(error, part.bytes.len())));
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
                self.part(&member, depth + 1).map(|what| {
                    if what.is_none() && !has_no_code(bytes) {
                        self.contents.unread.push(member.name(unread(bytes)));
                    }
                })
            }
            None => Err(member.locate(error!(Truncated, "the file ends inside this member of {} bytes", range.1), 0)),
        };
        self.contents.streams.extend(outcome.err().map(Err));
        Ok(())
    }

    fn object(&mut self, part: &Stream<'a>) -> Result<()> {
        let file = parse_object(part.bytes).map_err(damaged("object file"))?;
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
            let offset = part.offset + place_in(part.bytes, bytes) as u64;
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

pub(super) fn kind(bytes: &[u8]) -> Option<FileKind> {
    match FileKind::parse(bytes) {
        // The stubs of an import library have no sections.
        Ok(FileKind::CoffImport) => None,
        _ if bytes.starts_with(&archive::THIN_MAGIC) => None,
        Ok(kind) => Some(kind),
        Err(_) if bytes.starts_with(&archive::AIX_BIG_MAGIC) || bytes.starts_with(&archive::ZOS_MAGIC) => {
            Some(FileKind::Archive)
        }
        Err(_) if is_rare_coff(bytes) => Some(FileKind::Coff),
        // `object` wants 16 bytes before it tells, and an empty archive or wasm module has 8.
        Err(_) if bytes.starts_with(b"!<arch>\n") => Some(FileKind::Archive),
        Err(_) if bytes.starts_with(b"\0asm") => Some(FileKind::Wasm),
        Err(_) if bytes.starts_with(b"\x7fELF") => Some(FileKind::Elf64),
        Err(_) => None,
    }
}

/// Two bytes are too few to tell by, and may be letters. An object file also has no optional header.
fn is_rare_coff(bytes: &[u8]) -> bool {
    object::pod::from_bytes::<pe::ImageFileHeader>(bytes).is_ok_and(|(header, _)| {
        let endian = object::LittleEndian;
        RARE_MACHINES.contains(&header.machine.get(endian)) && header.size_of_optional_header.get(endian) == 0
    })
}

pub(super) fn parse_object(bytes: &[u8]) -> object::Result<object::File<'_>> {
    if is_rare_coff(bytes) { CoffFile::parse(bytes).map(object::File::Coff) } else { object::File::parse(bytes) }
}

/// Whether a member is a stub of an import library, or the bare metadata of an rlib.
fn has_no_code(member: &[u8]) -> bool {
    matches!(FileKind::parse(member), Ok(FileKind::CoffImport)) || member.starts_with(b"rust\0\0\0")
}

fn unread(member: &[u8]) -> Error {
    if member.is_empty() {
        return error!(UnknownFormat, "it is empty");
    }
    // Without its offset, which is not that in the file.
    let cause = unrecognised(member);
    Error::new(cause.kind(), cause.message())
}

/// A byte that is not UTF-8 is written as `\FF`, so that names which differ in one stay different.
pub(super) fn member_name(bytes: &[u8]) -> String {
    let escapes = |bytes: &[u8]| String::from_iter(bytes.iter().map(|byte| format!("\\{byte:02X}")));
    bytes.utf8_chunks().map(|chunk| chunk.valid().to_owned() + &escapes(chunk.invalid())).collect()
}

/// The offset of something that is borrowed from `file`.
pub(super) fn place_in<T: ?Sized>(file: &[u8], part: &T) -> usize {
    std::ptr::from_ref(part).cast::<u8>().addr() - file.as_ptr().addr()
}

fn slice(bytes: &[u8], (offset, size): (u64, u64)) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(size).ok()?)
}

pub(super) fn damaged(what: &'static str) -> impl Fn(object::Error) -> Error {
    move |cause| error!(Malformed, "the {what} is damaged or cut short: {cause}").with_source(cause)
}
