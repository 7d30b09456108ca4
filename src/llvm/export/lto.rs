//! What a module needs, beside its summary, to take part in link-time optimisation.

use std::borrow::Cow;

use sha1::{Digest, Sha1};

use super::Exporter;
use super::summary::halves;
use crate::error::Result;
use crate::ir::Module;
use crate::ir::module::riders::summary::{HASH_WORDS, SummaryKind, UNKNOWN_SOURCE};
use crate::llvm::codes::module;

/// How to export.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ExportOptions {
    summary: Option<Option<SummaryKind>>,
    leaves_unnamed: bool,
}

impl ExportOptions {
    /// Chooses the LTO summary, as [`Module::set_summary`] would. By default it is the module's own.
    #[must_use]
    pub fn with_summary(mut self, kind: Option<SummaryKind>) -> Self {
        self.summary = Some(kind);
        self
    }

    /// Whether a module that gets a new hash for ThinLTO has its [globals named](Module::name_globals) in the bitcode.
    /// It is on by default.
    #[must_use]
    pub fn with_naming(mut self, names_globals: bool) -> Self {
        self.leaves_unnamed = !names_globals;
        self
    }

    /// The module with the names that linkers need of one with a summary. One that keeps its hash stays as it is.
    pub(super) fn add_names<'m>(&self, mut module: Cow<'m, Module>) -> Result<Cow<'m, Module>> {
        let Lto { kind: Some(kind), is_hashed } = self.lto_for(&module) else { return Ok(module) };
        if module.kept_summary(kind).is_some_and(|kept| kept.hash().is_some()) {
            return Ok(module);
        }
        // LLVM takes a summary without this name for an index, and crashes.
        if module.source_filename().is_empty() {
            module.to_mut().set_source_filename(UNKNOWN_SOURCE);
        }
        let is_wanted = !self.leaves_unnamed && kind == SummaryKind::Thin && is_hashed;
        if is_wanted && module.globals().any(|global| global.name().is_empty()) {
            module.to_mut().name_globals()?;
        }
        Ok(module)
    }

    /// An original may have a summary although its module was loaded without.
    pub(super) fn change_nothing_of(&self, module: &Module) -> bool {
        self.summary != Some(None) && self.lto_for(module) == Lto::of(module)
    }

    pub(super) fn lto_for(&self, module: &Module) -> Lto {
        self.summary.map_or(Lto::of(module), |kind| Lto { kind, is_hashed: kind == Some(SummaryKind::Thin) })
    }
}

/// Which summary is written, and whether a hash is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Lto {
    pub(super) kind: Option<SummaryKind>,
    pub(super) is_hashed: bool,
}

impl Lto {
    fn of(module: &Module) -> Self {
        Self { kind: module.summary_kind(), is_hashed: module.last_riders().is_hashed }
    }
}

impl Exporter<'_> {
    /// A linker reads these in place of the `!guid` attachments. They come before the globals.
    pub(super) fn write_guid_list(&mut self) {
        let guids = self.survey.globals.iter().map(|&global| self.module.guid(self.module.global(global)));
        self.record.extend(guids.flat_map(halves));
        self.emit(module::GUID_LIST);
    }

    /// Ends the module block, whose content starts at byte `start`, with the hash that was kept or else a new one.
    pub(super) fn write_hash(&mut self, kept: Option<[u32; HASH_WORDS]>, start: usize) {
        self.record.extend(kept.unwrap_or_else(|| self.hash_from(start)).map(u64::from));
        self.emit(module::HASH);
    }

    /// The hash of the module's names, and of its block so far.
    fn hash_from(&self, start: usize) -> [u32; HASH_WORDS] {
        let (module, mut hasher) = (self.module, Sha1::new());
        module.comdats().for_each(|comdat| hasher.update(module.comdat(comdat).name()));
        for global in module.globals() {
            hasher.update(global.name());
            hasher.update(global.partition());
        }
        hasher.update(&self.out.bits.whole_words()[start..]);
        let digest: [u8; 20] = hasher.finalize().into();
        std::array::from_fn(|word| u32::from_be_bytes(digest.as_chunks().0[word]))
    }
}
