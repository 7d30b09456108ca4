//! Listing the modules of a file, so that each can be imported on its own.

use super::importer::read_module;
use super::record::{text_into, unknown_block, unknown_record};
use super::support::{Side, refusal};
use super::whole::{carry, import_whole};
use super::{ImportOptions, Imported};
use crate::bitstream::{BlockReader, Entry, RecordBuffer};
use crate::error::{Error, ErrorKind, Result, bail, ensure};
use crate::ir::Release;
use crate::limits::Budget;
use crate::llvm::blocks::{block_name, locate};
use crate::llvm::codes::{MAGIC, ONLY_RECORD, block, identification};
use crate::llvm::container::{Stream, find_bitcode};
use crate::llvm::evidence::named_by;

/// The modules in a file, found but not yet read.
///
/// ```no_run
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let bytes = std::fs::read("libm.a")?;
/// for found in irpack::BitcodeFile::parse(&bytes)?.into_modules() {
///     match found.and_then(|module| module.import(&Default::default())) {
///         Ok(imported) => println!("{}", imported.name().unwrap_or("-")),
///         Err(error) => eprintln!("{error}"),
///     }
/// }
/// # Ok(()) }
/// ```
pub struct BitcodeFile<'a> {
    bytes: &'a [u8],
    modules: Vec<Result<BitcodeModule<'a>>>,
    without_bitcode: Vec<String>,
    unread: Vec<Error>,
}

impl<'a> BitcodeFile<'a> {
    /// Finds the modules in raw or wrapped bitcode, an object file or an archive. It reads only headers.
    ///
    /// # Errors
    /// If the file is of none of those kinds or holds no bitcode. Damage to one member is reported in its place.
    pub fn parse(file: &'a [u8]) -> Result<Self> {
        let contents = find_bitcode(file)?;
        let (mut modules, is_one_piece) = (Vec::new(), contents.streams.len() == 1);
        for stream in contents.streams {
            match stream {
                Ok(stream) => list(&stream, if is_one_piece { file } else { stream.bytes }, &mut modules),
                Err(error) => modules.push(Err(error)),
            }
        }
        Ok(Self { bytes: file, modules, without_bitcode: contents.without_bitcode, unread: contents.unread })
    }

    /// The modules in file order, with an error in the place of each damaged member. Never empty.
    pub fn modules(&self) -> &[Result<BitcodeModule<'a>>] {
        &self.modules
    }

    /// As [`modules`](Self::modules), by value.
    pub fn into_modules(self) -> Vec<Result<BitcodeModule<'a>>> {
        self.modules
    }

    /// `remedy` is what reads a file of several.
    pub(crate) fn into_only_module(self, remedy: &str) -> Result<BitcodeModule<'a>> {
        let mut modules = self.modules.into_iter().collect::<Result<Vec<_>>>()?;
        let count = modules.len();
        ensure!(count == 1, Misuse, "the input holds {count} modules, not one; read them with {remedy}");
        Ok(modules.remove(0))
    }

    /// Reads the first module, with the whole file as its [`original`](crate::Module::original), whatever else that
    /// holds. Only the limits of `options` count.
    ///
    /// It also takes a ThinLTO index and bitcode for a thin link, which hold no IR.
    ///
    /// # Errors
    /// If any module is damaged, too old, too new, or past a limit.
    pub fn import_exact(&self, options: &ImportOptions) -> Result<Imported> {
        match import_whole(self.bytes, &Budget::new(options.limits(), self.bytes.len() as u64)) {
            Err(error) if error.kind() == ErrorKind::UnknownFormat && self.modules.len() == 1 => {
                Ok(carry(self.bytes, options.limits()))
            }
            outcome => outcome,
        }
    }

    /// The members of an archive that are object files with machine code only.
    pub fn members_without_bitcode(&self) -> &[String] {
        &self.without_bitcode
    }

    /// The members of an archive that are of no kind that irpack reads, and so may hide bitcode: compressed files, say,
    /// or bitcode whose first bytes are damaged. Each error names a member and says what it is.
    pub fn unread_members(&self) -> &[Error] {
        &self.unread
    }
}

impl std::fmt::Debug for BitcodeFile<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BitcodeFile").field("modules", &self.modules).finish_non_exhaustive()
    }
}

/// One module of a [`BitcodeFile`], not yet read.
#[derive(Clone)]
pub struct BitcodeModule<'a> {
    pub(super) stream: Stream<'a>,
    pub(super) identity: Identity,
    /// Where the module block starts and ends in the stream.
    pub(super) bytes: std::ops::Range<usize>,
    pub(super) string_table: Option<&'a [u8]>,
    pub(super) has_symbol_table: bool,
    /// What an exact import gives back, if this is the first module of its stream.
    original: Option<&'a [u8]>,
}

/// What the identification block says.
#[derive(Clone, Debug, Default)]
pub(super) struct Identity {
    pub(super) producer: Option<Vec<u8>>,
    /// The release that export states when the producer string does not.
    pub(super) release: Option<Release>,
}

impl Identity {
    /// The release that it states or names, which need not be a supported one.
    pub(super) fn claimed_release(&self) -> Option<Release> {
        self.release.or_else(|| named_by(self.producer.as_deref()?))
    }
}

impl<'a> BitcodeModule<'a> {
    pub(crate) fn stream_bytes(&self) -> &'a [u8] {
        self.stream.bytes
    }

    /// Where its stream is in the file.
    pub(crate) fn stream_range(&self) -> std::ops::Range<u64> {
        self.stream.offset..self.stream.offset + self.stream.bytes.len() as u64
    }

    /// The same module over a copy of its stream or over nothing, and with the string table given.
    pub(super) fn over<'b>(&self, bytes: &'b [u8], string_table: Option<&'b [u8]>) -> BitcodeModule<'b> {
        let stream = Stream { name: self.stream.name.clone(), offset: self.stream.offset, bytes };
        let (identity, has_symbol_table) = (self.identity.clone(), self.has_symbol_table);
        BitcodeModule { stream, identity, bytes: self.bytes.clone(), string_table, has_symbol_table, original: None }
    }

    /// The archive member that holds it, as the archive spells it: not a safe path, and maybe not unique.
    pub fn name(&self) -> Option<&str> {
        self.stream.name.as_deref()
    }

    /// Whether it shares its bitcode with the module before it, as the second half of a split LTO unit does.
    pub fn shares_with_previous(&self) -> bool {
        self.original.is_none()
    }

    /// The string by which its writer names itself.
    pub fn producer(&self) -> Option<&[u8]> {
        self.identity.producer.as_deref()
    }

    /// The bytes of the module and of its string table, which other modules may share.
    pub fn size(&self) -> u64 {
        (self.bytes.len() + self.string_table.map_or(0, <[u8]>::len)) as u64
    }

    /// Reads the module.
    ///
    /// # Errors
    /// If it is damaged, too old, too new, or past a limit.
    pub fn import(&self, options: &ImportOptions) -> Result<Imported> {
        let kept = self.original.filter(|_| options.is_exact());
        self.import_within(options, &Budget::new(options.limits(), kept.map_or(self.size(), |file| file.len() as u64)))
    }

    pub(super) fn import_within(&self, options: &ImportOptions, budget: &Budget) -> Result<Imported> {
        match self.original.filter(|_| options.is_exact()) {
            // A stream by itself knows neither its name nor its place.
            Some(file) if file.len() == self.stream.bytes.len() => match import_whole(file, budget) {
                Ok(imported) => Ok(Imported { name: self.stream.name.clone(), ..imported }),
                Err(error) => Err(self.stream.name(error)),
            },
            Some(file) => import_whole(file, budget),
            None => read_module(self, budget, options.keeps_summary(), None).map_err(|error| self.stream.name(error)),
        }
    }
}

impl std::fmt::Debug for BitcodeModule<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BitcodeModule").field("name", &self.name()).field("size", &self.size()).finish_non_exhaustive()
    }
}

/// Adds the modules of one stream. Damage takes the place of those whose string table it hides.
fn list<'a>(stream: &Stream<'a>, original: &'a [u8], modules: &mut Vec<Result<BitcodeModule<'a>>>) {
    let mut reader = BlockReader::new(stream.bytes, MAGIC.len());
    let mut found = Vec::new();
    let outcome = walk(stream, &mut reader, &mut found);
    found.iter_mut().take(1).for_each(|first| first.original = Some(original));
    modules.extend(found.into_iter().filter(|module| outcome.is_ok() || module.string_table.is_some()).map(Ok));
    modules.extend(outcome.err().map(|error| Err(stream.name(locate(error, &reader, stream)))));
}

fn walk<'a>(stream: &Stream<'a>, reader: &mut BlockReader<'a>, found: &mut Vec<BitcodeModule<'a>>) -> Result<()> {
    let (mut identity, mut operands) = (None, RecordBuffer::new());
    while reader.bits_left() > 0 {
        let Entry::Block(id) = reader.next(&mut operands)? else { bail!(Malformed, "a record lies outside any block") };
        let skip = |reader: &mut BlockReader<'_>| reader.skip().map_err(|error| error.in_block(block_name(id)));
        match id {
            block::IDENTIFICATION => identity = Some(read_identity(reader, &mut operands)?),
            block::MODULE => {
                skip(reader)?;
                found.push(BitcodeModule {
                    stream: stream.clone(),
                    identity: identity.take().unwrap_or_default(),
                    bytes: reader.entry_offset() as usize..reader.announced_end() as usize,
                    string_table: None,
                    has_symbol_table: false,
                    original: None,
                });
            }
            block::STRTAB => {
                let table = read_string_table(reader, &mut operands)?;
                let waiting = found.iter_mut().rev().take_while(|module| module.string_table.is_none());
                waiting.for_each(|module| module.string_table = Some(table));
            }
            block::SYMTAB => {
                skip(reader)?;
                let covered = found.iter_mut().rev().take_while(|module| !module.has_symbol_table);
                covered.for_each(|module| module.has_symbol_table = true);
            }
            _ => return Err(unknown_block(id)),
        }
    }
    ensure!(identity.is_none() && !found.is_empty(), Truncated, "the bitcode ends where a module should start");
    Ok(())
}

fn read_identity(reader: &mut BlockReader<'_>, operands: &mut RecordBuffer) -> Result<Identity> {
    let mut identity = Identity::default();
    reader.enter();
    loop {
        match reader.next(operands)? {
            Entry::End => return Ok(identity),
            Entry::Record(identification::STRING) => text_into(operands, identity.producer.get_or_insert_default())?,
            Entry::Record(identification::EPOCH) => match operands[..] {
                [0] => {}
                [0, release] => identity.release = Some(Release(u32::try_from(release).unwrap_or(u32::MAX))),
                [] | [0, ..] => bail!(Malformed, "the epoch record has {} operands", operands.len()),
                [epoch, ..] => return Err(refusal(Side::Newer, &identity, format_args!("its epoch is {epoch}"))),
            },
            Entry::Record(code) => return Err(unknown_record(code)),
            Entry::Block(id) => return Err(unknown_block(id)),
        }
    }
}

fn read_string_table<'a>(reader: &mut BlockReader<'a>, operands: &mut RecordBuffer) -> Result<&'a [u8]> {
    let mut table: &[u8] = &[];
    reader.enter();
    loop {
        match reader.next_keeping_blob(operands, ONLY_RECORD.into())? {
            Entry::End => return Ok(table),
            Entry::Record(ONLY_RECORD) => match reader.take_blob() {
                Some(blob) => table = blob,
                None => bail!(Malformed, "the string table is not a blob"),
            },
            Entry::Record(code) => return Err(unknown_record(code)),
            Entry::Block(id) => return Err(unknown_block(id)),
        }
    }
}
