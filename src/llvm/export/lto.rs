//! What a module needs, beside its summary, to take part in link-time optimisation.

use std::borrow::Cow;

use sha1::{Digest, Sha1};

use super::Exporter;
use super::summary::halves;
use crate::error::Result;
use crate::ir::Module;
use crate::ir::module::riders::summary::{SummaryKind, guid_of_name};
use crate::llvm::codes::module;

/// How to export.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ExportOptions {
    summary: Option<Option<SummaryKind>>,
}

impl ExportOptions {
    /// Chooses the LTO summary, as [`Module::set_summary`] would. By default it is the module's own.
    #[must_use]
    pub fn with_summary(mut self, kind: Option<SummaryKind>) -> Self {
        self.summary = Some(kind);
        self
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
    pub(super) fn of(module: &Module) -> Self {
        Self { kind: module.summary_kind(), is_hashed: module.last_riders().is_hashed }
    }

    /// ThinLTO knows a global only by its name, so one without gets a name that no other module has.
    pub(super) fn name_globals(self, mut module: Cow<'_, Module>) -> Result<Cow<'_, Module>> {
        if self.kind != Some(SummaryKind::Thin) || !self.is_hashed {
            return Ok(module);
        }
        let unnamed: Vec<_> = module.globals().filter(|it| it.name().is_empty()).map(|it| it.id()).collect();
        if !unnamed.is_empty() {
            let names: Vec<&[u8]> = module.globals().map(|it| it.name()).chain([module.source_filename()]).collect();
            let tag = guid_of_name(&names.concat());
            for (number, global) in unnamed.into_iter().enumerate() {
                module.to_mut().rename_global(global, format!("anon.{tag:016x}.{number}"))?;
            }
        }
        Ok(module)
    }
}

impl Exporter<'_> {
    /// A linker reads these in place of the `!guid` attachments. They come before the globals.
    pub(super) fn write_guid_list(&mut self) {
        let guids = self.survey.globals.iter().map(|&global| self.module.guid(self.module.global(global)));
        self.record.extend(guids.flat_map(halves));
        self.emit(module::GUID_LIST);
    }

    /// Ends the module block, whose content starts at byte `start`, with the hash of its names and of its bytes.
    pub(super) fn write_hash(&mut self, start: usize) {
        let (module, mut hasher) = (self.module, Sha1::new());
        module.comdats().for_each(|comdat| hasher.update(module.comdat(comdat).name()));
        for global in module.globals() {
            hasher.update(global.name());
            hasher.update(global.partition());
        }
        hasher.update(&self.out.bits.whole_words()[start..]);
        let digest: [u8; 20] = hasher.finalize().into();
        self.record.extend(digest.as_chunks().0.iter().map(|&word| u64::from(u32::from_be_bytes(word))));
        self.emit(module::HASH);
    }
}
