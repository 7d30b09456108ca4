//! Reading LLVM bitcode into the model.

mod attachments;
mod attributes;
mod calls;
mod constants;
mod debug_records;
mod early_nodes;
mod file;
mod flags;
mod function;
mod globals;
mod importer;
mod index;
mod instructions;
mod lazy;
mod memory;
mod metadata;
mod module;
mod nodes;
mod parts;
mod raise;
mod record;
mod report;
mod summary;
mod support;
mod tables;
mod trace;
mod types;
mod values;
mod whole;

pub use file::{BitcodeFile, BitcodeModule};
pub(crate) use index::{MetadataIndex, OwnedRecord};
pub(crate) use lazy::LazyModule;
pub use report::{ImportNote, Imported, LeftOut};
pub(crate) use trace::Trace;

use crate::error::Result;
use crate::ir::Module;
use crate::limits::{Budget, Limits};

/// How to import.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ImportOptions {
    limits: Limits,
    is_exact: bool,
    skips_summary: bool,
}

impl ImportOptions {
    /// The bounds on what is accepted.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Sets [`limits`](Self::limits).
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Whether the LTO summary and the module hash are read and kept.
    pub fn keeps_summary(&self) -> bool {
        !self.skips_summary
    }

    /// Sets [`keeps_summary`](Self::keeps_summary), which is on by default. An exact import always keeps them.
    ///
    /// With it off, a module can be read although its summary is damaged or of an unknown version.
    #[must_use]
    pub fn with_summary(mut self, keeps_summary: bool) -> Self {
        self.skips_summary = !keeps_summary;
        self
    }

    /// Whether a module keeps what is needed to give its input back byte for byte.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// Sets [`is_exact`](Self::is_exact), which is off by default.
    ///
    /// The module then has an [`original`](Module::original), also when it is saved as `.irp` and loaded again, until
    /// it is edited. [`Module::to_bitcode`] gives that back.
    ///
    /// The original is the whole file. Where a file holds several separate pieces of bitcode, as an archive does, it is
    /// the module's own piece; [`BitcodeFile::import_exact`] keeps such a file whole. Of modules that share a piece, as
    /// the halves of a split LTO unit do, the first has the original.
    ///
    /// ```
    /// use irpack::{ImportOptions, Module, Release};
    ///
    /// let mut file = Module::new(Release::LLVM_22).to_bitcode()?;
    /// file.extend([0; 12]);
    /// let imported = irpack::import(&file, &ImportOptions::default().with_exact(true))?;
    /// let saved = imported[0].module().to_bytes()?;
    /// assert_eq!(Module::from_bytes(&saved)?.to_bitcode()?, file);
    /// # Ok::<(), irpack::Error>(())
    /// ```
    #[must_use]
    pub fn with_exact(mut self, is_exact: bool) -> Self {
        self.is_exact = is_exact;
        self
    }
}

/// Reads every module of raw or wrapped bitcode, an object file or an archive, in file order.
///
/// The limits on decoded size hold for all the modules together. To go on past a bad member, or to import on several
/// threads, use [`BitcodeFile`].
///
/// ```no_run
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// for imported in irpack::import(&std::fs::read("libcore.rlib")?, &Default::default())? {
///     println!("{:?}: {} functions", imported.name(), imported.module().functions().count());
/// }
/// # Ok(()) }
/// ```
///
/// # Errors
/// If the file holds no bitcode, or a module is damaged, too old, too new or past a limit.
pub fn import(file: &[u8], options: &ImportOptions) -> Result<Vec<Imported>> {
    let budget = Budget::new(options.limits, file.len() as u64);
    BitcodeFile::parse(file)?.into_modules().into_iter().map(|found| found?.import_within(options, &budget)).collect()
}

impl Module {
    /// Reads LLVM bitcode that holds one module: raw, wrapped, or in an object file or archive.
    ///
    /// The symbol table and use-list orders are not kept. [`import`] says which of them there were,
    /// takes limits, and reads files with several modules.
    ///
    /// # Errors
    /// As [`import`], and if there is more than one module.
    pub fn from_bitcode(bitcode: &[u8]) -> Result<Self> {
        BitcodeFile::parse(bitcode)?
            .into_only_module("irpack::import")?
            .import(&ImportOptions::default())
            .map(Imported::into_module)
    }
}
