//! How to save.

use super::encode::Effort;

/// How [`Module::to_bytes_with`](crate::Module::to_bytes_with) encodes. Every choice loads in the same way.
///
/// ```
/// use irpack::{Module, Release, SaveOptions};
///
/// let module = Module::new(Release::LLVM_22);
/// let bytes = module.to_bytes_with(&SaveOptions::default().with_best(true))?;
/// assert!(Module::from_bytes(&bytes)? == module);
/// # Ok::<(), irpack::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SaveOptions {
    is_best: bool,
}

impl SaveOptions {
    /// Whether the file is made as small as irpack can, for archives and data sets.
    pub fn is_best(&self) -> bool {
        self.is_best
    }

    /// Sets [`is_best`](Self::is_best), which is off by default.
    ///
    /// Saving and loading then take tens of times as long, and a [`Reader`](crate::Reader) decodes larger pages.
    #[must_use]
    pub fn with_best(mut self, is_best: bool) -> Self {
        self.is_best = is_best;
        self
    }

    pub(super) fn effort(&self) -> &'static Effort {
        if self.is_best { &Effort::BEST } else { &Effort::DEFAULT }
    }
}
