//! The module block: its own records, and the order in which the blocks inside it are read.

use super::importer::Importer;
use super::record::{Operands, text, unknown, unknown_block, unknown_record};
use super::report::LeftOut;
use super::support::too_old;
use crate::bitstream::{Bookmark, Entry, RecordBuffer};
use crate::error::{Error, Result, bail, ensure, error};
use crate::ir::module::riders::summary::SummaryKind;
use crate::ir::release::Feature;
use crate::ir::word::Word;
use crate::ir::{DataLayout, DefaultSpaces, GlobalId, Release};
use crate::llvm::blocks::block_name;
use crate::llvm::codes::{ONLY_RECORD, block, module, symtab};

/// The version of the module block since LLVM 5: relative operands, and names in a string table.
const VERSION: u64 = 2;
/// The version before that, in which each name has a record.
const VERSION_WITHOUT_STRING_TABLE: u64 = 1;
/// The operands of a global in bitcode for a thin link.
const BARE_SYMBOL_LEN: usize = 6;

/// A part of the module's assembly: its text, CPU and features.
type AssemblyPart = (Vec<u8>, Vec<u8>, Vec<u8>);

/// What is put off until every global and constant is known, since writers differ in where they place it.
#[derive(Default)]
struct Deferred {
    metadata: Vec<Bookmark>,
    bodies: Vec<Bookmark>,
    /// Where the symbol table says that the body of each value is.
    body_offsets: foldhash::HashMap<u64, u64>,
    assembly: Vec<AssemblyPart>,
    next_assembly: AssemblyPart,
    has_version: bool,
    /// Whether globals came with no more than a name and a linkage.
    has_bare_symbols: bool,
}

/// The blocks that are left to read after the head of a module.
pub(super) struct Rest {
    pub(super) metadata: Vec<Bookmark>,
    pub(super) bodies: Vec<(GlobalId, Bookmark)>,
}

#[cold]
fn without_ir(what: &str) -> Error {
    error!(UnknownFormat, "this is {what}. It holds no IR; give the module's own bitcode instead")
}

impl Importer<'_> {
    /// Reads all but the metadata and the bodies.
    pub(super) fn read_head(&mut self) -> Result<Rest> {
        let (mut deferred, mut buffer) = (Deferred::default(), RecordBuffer::new());
        self.reader.next(&mut buffer)?;
        self.reader.enter();
        loop {
            match self.reader.next(&mut buffer)? {
                Entry::Record(code) => {
                    self.account(buffer.len())?;
                    let mut operands = Operands(&buffer);
                    self.module_record(code, &mut operands, &mut deferred)?;
                    operands.finish(code)?;
                }
                Entry::Block(id) => self.module_subblock(id, &mut deferred)?,
                Entry::End => break,
            }
        }
        self.end_head(deferred)
    }

    fn module_subblock(&mut self, id: u32, deferred: &mut Deferred) -> Result<()> {
        match id {
            block::BLOCKINFO => self.reader.read_block_info(),
            block::TYPE => self.read_types(),
            block::PARAMATTR_GROUP => self.read_attribute_groups(),
            block::PARAMATTR => self.read_attribute_lists(),
            block::CONSTANTS => self.read_constants(),
            block::METADATA_KIND => self.read_kinds(),
            block::OPERAND_BUNDLE_TAGS => self.read_names().map(|tags| self.bundle_tags = tags),
            block::SYNC_SCOPE_NAMES => self.read_names().map(|scopes| self.sync_scopes = scopes),
            block::VALUE_SYMTAB => self.each_record(|this, code, operands| {
                let (id, has_name) = (operands.next()?, this.globals.are_named_in_place);
                match code {
                    symtab::FNENTRY => drop(deferred.body_offsets.insert(id, operands.next()?)),
                    symtab::ENTRY if has_name => {}
                    _ => return Err(unknown_record(code)),
                }
                if has_name { this.name_global(id, operands.rest()) } else { Ok(()) }
            }),
            block::METADATA | block::FUNCTION => {
                let list = if id == block::METADATA { &mut deferred.metadata } else { &mut deferred.bodies };
                list.push(self.reader.bookmark());
                self.reader.skip()
            }
            block::USELIST => self.leave_out(LeftOut::UseListOrders),
            block::MODULE_STRTAB => {
                Err(without_ir("a ThinLTO index, which a linker makes from the summaries of modules"))
            }
            block::SUMMARY | block::FULL_LTO_SUMMARY if !self.types.is_read => {
                Err(without_ir("bitcode for a thin link, cut down to a module's symbols and summary"))
            }
            block::SUMMARY | block::FULL_LTO_SUMMARY => {
                let kind = if id == block::SUMMARY { SummaryKind::Thin } else { SummaryKind::Full };
                self.lto.summaries.push((self.reader.bookmark(), kind));
                self.reader.skip()
            }
            _ => Err(unknown_block(id)),
        }
    }

    fn read_names(&mut self) -> Result<Vec<Word>> {
        let mut names = Vec::new();
        self.each_record(|this, code, operands| match code {
            ONLY_RECORD => this.name_word(operands.rest()).map(|name| names.push(name)),
            _ => Err(unknown_record(code)),
        })?;
        Ok(names)
    }

    fn module_record(&mut self, code: u32, operands: &mut Operands<'_>, deferred: &mut Deferred) -> Result<()> {
        match code {
            module::VERSION => match operands.next()? {
                VERSION => deferred.has_version = true,
                VERSION_WITHOUT_STRING_TABLE if self.source.identity.producer.is_some() => {
                    (deferred.has_version, self.globals.are_named_in_place) = (true, true);
                    self.evidence.uses_old(Feature::EarlyRecords);
                }
                ..VERSION => return Err(self.older_than_readable()),
                version => return Err(unknown("version of the module block,", version)),
            },
            module::TRIPLE => self.module.header.target_triple = text(operands.rest())?,
            module::DATALAYOUT => {
                self.module.header.data_layout = text(operands.rest())?;
                self.spaces = DefaultSpaces::of(&self.module);
                for (_, releases) in DataLayout::dated_parts(&self.module) {
                    self.evidence.needs(releases.first.min(Release::PRESUMED));
                }
            }
            module::SOURCE_FILENAME => self.module.header.source_filename = text(operands.rest())?,
            module::ASM => {
                deferred.next_assembly.0 = text(operands.rest())?;
                deferred.assembly.push(std::mem::take(&mut deferred.next_assembly));
            }
            module::ASM_PROPERTY => {
                self.evidence.uses(Feature::AsmProperties);
                match text(operands.rest())?.split(|&byte| byte == 0).collect::<Vec<_>>()[..] {
                    [b"target_cpu", cpu] => deferred.next_assembly.1 = cpu.to_vec(),
                    [b"target_features", features] => deferred.next_assembly.2 = features.to_vec(),
                    [name, _] => bail!(Unsupported, "unknown property \"{}\" of assembly", name.escape_ascii()),
                    _ => bail!(Malformed, "a property of assembly is not a name and a value"),
                }
            }
            module::SECTIONNAME => self.name_word(operands.rest()).map(|name| self.globals.sections.push(name))?,
            module::GCNAME => self.name_word(operands.rest()).map(|name| self.globals.collectors.push(name))?,
            module::COMDAT | module::GLOBALVAR | module::FUNCTION | module::ALIAS | module::IFUNC => {
                if !deferred.has_version {
                    return Err(too_old("a module block without a version"));
                }
                if code != module::COMDAT && !self.types.is_read && operands.0.len() == BARE_SYMBOL_LEN {
                    operands.rest();
                    deferred.has_bare_symbols = true;
                } else {
                    self.read_global(code, operands)?;
                }
            }
            module::HASH => self.lto.hash = Some(operands.rest().to_vec()),
            // Indexes into what is read anyway. The GUIDs repeat the `!guid` attachments.
            module::VSTOFFSET | module::METADATA_VALUES => drop(operands.next()?),
            module::GUID_LIST => {
                operands.rest();
                self.evidence.uses(Feature::GuidList);
            }
            module::ALIAS_OLD | module::DEPLIB => return Err(too_old(format_args!("module record {code}"))),
            _ => return Err(unknown_record(code)),
        }
        Ok(())
    }

    /// The error for a module of a form that LLVM 3.8 no longer wrote. Its triple tells DXIL from other such bitcode.
    #[cold]
    fn older_than_readable(&mut self) -> Error {
        let mut operands = RecordBuffer::new();
        loop {
            match self.reader.next(&mut operands) {
                Ok(Entry::Record(module::TRIPLE))
                    if text(&operands).is_ok_and(|triple| triple.starts_with(b"dxil")) =>
                {
                    return too_old("DXIL, which is the bitcode of LLVM 3.7");
                }
                Ok(Entry::Record(_)) => {}
                Ok(Entry::Block(_)) if self.reader.skip().is_ok() => {}
                _ => return too_old("a module block of LLVM 3.7 or earlier"),
            }
        }
    }

    fn end_head(&mut self, deferred: Deferred) -> Result<Rest> {
        ensure!(!deferred.has_bare_symbols, Malformed, "the module has globals, and no table of types");
        self.module.set_assembly_parts(deferred.assembly)?;
        self.resolve_constants()?;
        self.resolve_globals()?;
        let mut defined: Vec<(u64, GlobalId)> = std::mem::take(&mut self.globals.defined);
        let (functions, bodies) = (defined.len(), deferred.bodies.len());
        ensure!(functions == bodies, Malformed, "the module defines {functions} functions but has {bodies} bodies");
        // Bodies come in the order of their functions, unless the symbol table says otherwise.
        if defined.iter().all(|(value, _)| deferred.body_offsets.contains_key(value)) {
            defined.sort_by_cached_key(|(value, _)| deferred.body_offsets[value]);
        }
        let bodies = defined.into_iter().map(|(_, function)| function).zip(deferred.bodies).collect();
        Ok(Rest { metadata: deferred.metadata, bodies })
    }

    pub(super) fn read_module_metadata(&mut self, blocks: &[Bookmark]) -> Result<()> {
        for &bookmark in blocks {
            self.reader.resume(bookmark);
            self.read_metadata(false)?;
        }
        self.resolve_module_metadata()
    }

    pub(super) fn read_bodies(&mut self, bodies: &[(GlobalId, Bookmark)]) -> Result<()> {
        for &(function, bookmark) in bodies {
            self.reader.resume(bookmark);
            self.read_body(function).map_err(|error| {
                let error = error.in_block(block_name(self.reader.block().unwrap_or(block::FUNCTION)));
                error.within(format_args!("@{}", self.module.global(function).name().escape_ascii()))
            })?;
        }
        Ok(())
    }
}
