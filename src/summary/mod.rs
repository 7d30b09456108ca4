//! Summaries for link-time optimisation.
//!
//! A module that came with a summary keeps it and its hash, in every form. After an edit the summary is computed anew
//! from the IR whenever it is asked for or written, and export makes a new hash, so stale ones never go out.
//!
//! ```
//! use irpack::ir::TypeId;
//! use irpack::summary::{SummaryKind, Target};
//! use irpack::{Module, Reader, Release};
//!
//! let mut module = Module::new(Release::LLVM_22);
//! module.set_summary(Some(SummaryKind::Thin));
//! let signature = module.function_type(TypeId::VOID, &[])?;
//! let (main, work) = (module.add_function("main", signature)?, module.add_function("work", signature)?);
//! let mut builder = module.builder(main)?;
//! let entry = builder.append_block("entry")?;
//! builder.position_at_end(entry)?;
//! builder.call(work, &[])?;
//! builder.ret_void()?;
//!
//! let bytes = module.to_bytes()?;
//! let reader = Reader::new(&bytes)?;
//! let summary = reader.summary()?.expect("it was saved"); // No function is decoded.
//! let Target::Global(callee) = summary.entries()[0].calls()[0].callee() else { panic!() };
//! assert_eq!(reader.global(callee)?.name(), b"work");
//! # Ok::<(), irpack::Error>(())
//! ```

mod compute;
mod frequency;
mod function;
mod memory_profile;
mod names;
mod ordered_set;
mod profile;
mod references;
mod values;
mod virtual_calls;
mod vtables;

use std::borrow::Cow;
use std::sync::Arc;

use crate::ir::Module;
pub use crate::ir::module::riders::summary::{
    Call, Entry, EntryFlags, FunctionFlags, Hotness, Reference, Summary, SummaryKind, Target, VariableFlags,
};

impl Module {
    /// The summary, if the module came with one or was [given one](Self::set_summary).
    ///
    /// After an edit, each call computes it from the IR, with the hotness that the remaining calls had.
    pub fn summary(&self) -> Option<Cow<'_, Summary>> {
        self.summary_kind().map(|kind| self.summary_for(kind))
    }

    /// The kind of the module's summary. It computes nothing.
    pub fn summary_kind(&self) -> Option<SummaryKind> {
        self.last_riders().summary.as_ref().map(|summary| summary.kind)
    }

    /// Chooses the summary that the module has from now on, whatever edits follow. One for ThinLTO goes out with a
    /// module hash, and the others without.
    ///
    /// A summary of this kind that the module came with is kept. With `None` the [`original`](Self::original) goes too.
    pub fn set_summary(&mut self, kind: Option<SummaryKind>) {
        let (is_hashed, release) = (kind == Some(SummaryKind::Thin), self.release);
        let is_new_kind = kind != self.summary_kind();
        if kind.is_some() && !is_new_kind && is_hashed == self.last_riders().is_hashed {
            return;
        }
        self.update_riders(|riders| {
            (riders.exact, riders.is_hashed) = (None, is_hashed);
            if is_new_kind {
                let last = riders.summary.take().map(Arc::unwrap_or_clone);
                riders.summary =
                    kind.map(|kind| Summary { kind, ..last.unwrap_or_else(|| Summary::new(kind, release)) }.into());
                riders.is_summary_stale = true;
            } else if let Some(summary) = &mut riders.summary {
                Arc::make_mut(summary).hash.clear();
            }
        });
    }

    /// The summary that the module came with, if it is of this kind and still true.
    pub(crate) fn kept_summary(&self, kind: SummaryKind) -> Option<&Summary> {
        let riders = self.riders().filter(|riders| !riders.is_summary_stale)?;
        riders.summary.as_deref().filter(|summary| summary.kind == kind)
    }

    /// A summary of this kind that is true of the module.
    pub(crate) fn summary_for(&self, kind: SummaryKind) -> Cow<'_, Summary> {
        match self.kept_summary(kind) {
            Some(kept) => Cow::Borrowed(kept),
            None => Cow::Owned(compute::summarise(self, kind, self.last_riders().summary.as_deref())),
        }
    }
}
