//! Writing a module as the bitcode of its own release.
//!
//! A survey first decides which constants and metadata belong to the module and which to one function. Types,
//! attributes, bundle tags and sync scopes are numbered as they are first written, so their tables, which a reader
//! needs first, are made last and put in front.
//!
//! `prediction` makes the same records in LLVM's order, and stored exact bytes depend on them. Order and abbreviations
//! may change at will, but the operands of a record may not, and no module that is written today may be refused.

mod attributes;
mod calls;
mod constants;
mod early_nodes;
mod flags;
mod formats;
mod function;
mod globals;
mod instructions;
mod locals;
mod lto;
mod metadata;
mod names;
mod nodes;
mod operands;
mod ownership;
mod parts;
pub(super) mod prediction;
mod reach;
mod refusal;
mod summary;
mod survey;
mod types;
mod walk;
mod wrapper;

use std::borrow::Cow;

use self::attributes::AttributeTables;
use self::formats::Formats;
use self::globals::StringTable;
use self::locals::Locals;
pub use self::lto::ExportOptions;
use self::names::NameTable;
use self::survey::Survey;
use self::types::TypeTable;
use super::codes::{MAGIC, ONLY_RECORD, identification, module};
use super::{carried, evidence};
use crate::bitstream::{BitWriter, BlockFormat, BlockWriter};
use crate::error::{Result, ensure};
use crate::ir::metadata_kinds::fixed_kinds;
use crate::ir::module::riders::summary::Summary;
use crate::ir::release::Feature;
use crate::ir::{DefaultSpaces, GlobalId, Module, Release};
use crate::parallel::Workers;

/// The version of the module block in which values are relative and names are in the string table.
const MODULE_VERSION: u64 = 2;
/// Marks the number of a thing that has none yet.
const UNNUMBERED: u32 = u32::MAX;

impl Module {
    /// Writes the module as the LLVM bitcode of its [`release`](Self::release), in a wrapper if the target is Darwin.
    ///
    /// A module that has its [`original`](Self::original) gives the bytes of that file instead.
    ///
    /// A module that has a [`summary`](Self::summary) goes out with it and with its hash, which after an edit is that
    /// of these bytes. With a new hash for ThinLTO, globals without a name [get one](Self::name_globals).
    /// Linkers also need a source file beside a summary, so a module without one gets `<unknown>`.
    ///
    /// The module is not verified: invalid IR is written wherever bitcode can express it.
    ///
    /// ```
    /// use irpack::{Module, Release};
    ///
    /// let bitcode = Module::new(Release::LLVM_19).to_bitcode()?;
    /// assert!(bitcode.starts_with(b"BC\xc0\xde"));
    /// # Ok::<(), irpack::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Unexportable`](crate::ErrorKind::Unexportable), with the construct and its place, if the module holds
    /// something that its release lacks or that bitcode cannot express. [`Unresolved`](crate::ErrorKind::Unresolved)
    /// if it holds a temporary node or an open forward reference. An error of another kind if what was kept of its
    /// original is damaged, too new or past a limit.
    pub fn to_bitcode(&self) -> Result<Vec<u8>> {
        self.to_bitcode_with(&ExportOptions::default())
    }

    /// As [`to_bitcode`](Self::to_bitcode), with options. The original is given back only if they change nothing.
    ///
    /// # Errors
    /// As [`to_bitcode`](Self::to_bitcode).
    pub fn to_bitcode_with(&self, options: &ExportOptions) -> Result<Vec<u8>> {
        let lto = options.lto_for(self);
        if let Some(original) = self.original().filter(|_| options.change_nothing_of(self)) {
            return super::exact::original(self, original.0);
        }
        let named = options.add_names(self.packed()?)?;
        let module = carried::lower(Cow::Borrowed(&named))?;
        let workers = Workers::new(module.bulk() >= parts::MIN_PARALLEL_BULK);
        let survey = Survey::of(&module, workers);
        reach::check_removed_expressions(&module, &survey)?;
        let formats = Formats::of(&module, &survey);
        // Of what lowering adds, only the globals that carry annotation maps are in a summary.
        let summarised = if self.annotation_maps.is_empty() { &named } else { &module };
        let summary = lto.kind.map(|kind| (summarised.summary_for(kind), summary::summary_format(kind)));
        let summary = summary.as_ref().map(|(summary, format)| (&**summary, format));
        let write = |workers| Exporter::new(&module, &survey, &formats).write(summary, lto.is_hashed, workers);
        // What is numbered ahead has no place for an error to name.
        let is_large = survey.functions.iter().map(|it| it.body.insts.len()).sum::<usize>() >= parts::MIN_INSTRUCTIONS;
        let bitcode = is_large.then(|| write(Some(workers)).ok()).flatten().map_or_else(|| write(None), Ok)?;
        Ok(wrapper::wrap(bitcode, module.target_triple()))
    }
}

struct Exporter<'m> {
    module: &'m Module,
    release: Release,
    survey: &'m Survey<'m>,
    formats: &'m Formats,
    out: BlockWriter<'m>,
    /// The operands of the record being made.
    record: Vec<u64>,
    types: TypeTable,
    attributes: AttributeTables,
    strings: StringTable,
    bundle_tags: NameTable<'m>,
    sync_scopes: NameTable<'m>,
    /// The value number of each constant of the module and of the current function.
    constant_numbers: Vec<u32>,
    locals: Locals<'m>,
    /// The debug intrinsics, if the module has debug records. LLVM reads no module that uses both.
    forbidden_callees: Vec<GlobalId>,
    /// That of an `alloca` that states none.
    alloca_address_space: u32,
}

impl<'m> Exporter<'m> {
    fn new(module: &'m Module, survey: &'m Survey<'m>, formats: &'m Formats) -> Self {
        Self {
            module,
            release: module.release(),
            survey,
            formats,
            out: BlockWriter::inside(&formats.module, BitWriter::new()),
            record: Vec::new(),
            types: TypeTable::new(module),
            attributes: AttributeTables::new(module),
            strings: StringTable::new(module),
            bundle_tags: NameTable::default(),
            sync_scopes: NameTable::starting_with([&b"singlethread"[..], b""]),
            constant_numbers: vec![UNNUMBERED; module.table(crate::ir::word::Tag::Constant).len()],
            locals: Locals::new(),
            forbidden_callees: if survey.has_debug_records() { calls::debug_intrinsics(module) } else { Vec::new() },
            alloca_address_space: DefaultSpaces::of(module).stack,
        }
    }

    /// With `workers`, whether there are several or not, what the functions use is numbered ahead.
    fn write(
        mut self,
        summary: Option<(&Summary, &'m BlockFormat)>,
        is_hashed: bool,
        workers: Option<Workers>,
    ) -> Result<Vec<u8>> {
        let (survey, formats) = (self.survey, self.formats);
        let constants = self.number_constants(survey.module_constants.iter().copied(), survey.globals.len() as u32);
        if summary.is_some() && self.has(Feature::GuidList) {
            self.write_guid_list();
        }
        self.write_globals()?;
        let index_offset_field = (!survey.functions.is_empty()).then(|| {
            self.out.record(module::VSTOFFSET, &[0]);
            self.out.bits.bit_len() - 32
        });
        self.write_constants(&constants)?;
        self.write_metadata_kinds();
        let (mut content, starts) = self.write_metadata_and_functions(workers)?;
        if let Some((summary, format)) = summary {
            self.write_summary(summary, format)?;
        }
        self.number_unused_types()?;

        content.push(std::mem::replace(&mut self.out, BlockWriter::new()).bits.into_bytes());
        let module_start = self.write_tables();
        let content_start = self.out.bits.bit_len();
        let len: usize = content.iter().map(Vec::len).sum();
        self.out.bits.write_parts(content, len / 32 + self.strings.len() + 1024);
        if let Some(field) = index_offset_field {
            self.out.bits.patch_u32(content_start + field, (self.out.bits.bit_len() / 32) as u32);
            self.write_function_index(&starts, content_start);
        }
        if is_hashed {
            self.write_hash(summary.and_then(|(summary, _)| summary.hash()), module_start);
        }
        self.out.exit();
        self.out.enter(&formats.string_table);
        self.out.record_with_blob(ONLY_RECORD, &[], self.strings.parts(self.module));
        self.out.exit();
        ensure!(self.out.bits.bit_len() < 8 << 32, Unexportable, "the bitcode would be larger than 4 GiB");
        Ok(self.out.bits.into_bytes())
    }

    /// Writes the start of the file: all that comes before the globals. Returns the byte at which the content of
    /// the module block starts.
    fn write_tables(&mut self) -> usize {
        let formats = self.formats;
        self.out.bits.write_bytes(&MAGIC);
        self.write_identification();
        self.out.enter(&formats.module);
        let start = self.out.bits.whole_words().len();
        self.out.record(module::VERSION, &[MODULE_VERSION]);
        self.out.block_info(&formats.shared(self.survey));
        self.write_types();
        self.attributes.write(&mut self.out, formats);
        let (tags, scopes) = (std::mem::take(&mut self.bundle_tags), std::mem::take(&mut self.sync_scopes));
        self.write_names(&formats.bundle_tags, &tags);
        self.write_names(&formats.sync_scopes, &scopes);
        start
    }

    fn write_identification(&mut self) {
        let producer = self.module.producer();
        self.out.enter(&self.formats.identification);
        if !producer.is_empty() {
            self.emit_text(identification::STRING, producer);
        }
        self.push(0u32);
        // LLVM reads only the first operand. Import takes the second where it could not tell the release otherwise.
        let first_own_kind = self.module.custom_metadata_kinds().next();
        if evidence::named_by(producer) != Some(self.release)
            || fixed_kinds(Release::NEWEST).any(|kind| Some(kind) == first_own_kind)
        {
            self.push(self.release.number());
        }
        self.emit(identification::EPOCH);
        self.out.exit();
    }

    fn write_names(&mut self, format: &'m BlockFormat, table: &NameTable<'_>) {
        if !table.names.is_empty() {
            self.out.enter(format);
            table.names.iter().for_each(|name| self.emit_text(ONLY_RECORD, name));
            self.out.exit();
        }
    }

    #[inline]
    fn push(&mut self, operand: impl Into<u64>) {
        self.record.push(operand.into());
    }

    #[inline]
    fn push_len(&mut self, len: usize) {
        self.record.push(len as u64);
    }

    fn push_text(&mut self, text: &[u8]) {
        self.record.extend(text.iter().copied().map(u64::from));
    }

    /// Writes the operands that were pushed, as a record.
    #[inline]
    fn emit(&mut self, code: u32) {
        self.out.record(code, &self.record);
        self.record.clear();
    }

    /// As `emit`, with `text` as the last operands.
    fn emit_text(&mut self, code: u32, text: &[u8]) {
        self.push_text(text);
        self.emit(code);
    }
}
