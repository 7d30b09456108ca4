//! What rides along with a module: data that describes one state of it, and that an edit makes stale.
//!
//! No edit has to remember this. Each part of a module's content is [`Watched`], so reaching it through `&mut` is the
//! mark. The string pool is not, as it only grows, and a string means nothing until some content names it.

pub(crate) mod summary;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::exact::Exact;
use crate::ir::module::riders::summary::{Summary, version_of};
use crate::ir::{Module, Release};

/// A part of a module's content, which notes when it is borrowed mutably.
///
/// It is not `Clone`, so that no copy brings another module's clean mark with it. A new one counts as changed.
#[derive(Debug, Default)]
pub(crate) struct Watched<T> {
    content: T,
    is_unchanged: bool,
}

impl<T> From<T> for Watched<T> {
    fn from(content: T) -> Self {
        Self { content, is_unchanged: false }
    }
}

impl<T> Deref for Watched<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.content
    }
}

impl<T> DerefMut for Watched<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        self.is_unchanged = false;
        &mut self.content
    }
}

impl<T: PartialEq> PartialEq for Watched<T> {
    fn eq(&self, other: &Self) -> bool {
        self.content == other.content
    }
}

impl<'a, T> IntoIterator for &'a Watched<Vec<T>> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.content.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut Watched<Vec<T>> {
    type Item = &'a mut T;
    type IntoIter = std::slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

/// The data itself. None of it is content: `==` ignores it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Riders {
    /// Ask `Module::summary` for one that is true of the module.
    pub(crate) summary: Option<Arc<Summary>>,
    /// Whether the summary only says what kind to compute, and gives hints for that.
    pub(crate) is_summary_stale: bool,
    /// Whether bitcode gets a module hash. It is a choice and not a fact, so it outlives edits.
    pub(crate) is_hashed: bool,
    /// What is needed to give back the file that the module came from, byte for byte.
    pub(crate) exact: Option<Arc<Exact>>,
}

/// The riders, and the release that the module had when they were set.
#[derive(Clone, Debug, Default)]
pub(crate) struct Seat {
    riders: Riders,
    release: Option<Release>,
}

/// Names each watched field once, for all that must see every one of them.
macro_rules! watched_fields {
    ($($field:ident),*) => {
        impl Module {
            fn is_unchanged(&self) -> bool {
                self.seat.release == Some(self.release) $(&& self.$field.is_unchanged)*
            }

            /// Sets riders that are true of the module as it now is. A reader does this last.
            pub(crate) fn set_riders(&mut self, riders: Riders) {
                self.seat = Seat { riders, release: Some(self.release) };
                $(self.$field.is_unchanged = true;)*
            }
        }

        impl Clone for Module {
            fn clone(&self) -> Self {
                Self {
                    $($field: Watched { content: self.$field.content.clone(), ..self.$field },)*
                    release: self.release,
                    strings: self.strings.clone(),
                    seat: self.seat.clone(),
                    skipped_blocks: self.skipped_blocks.clone(),
                    interner: self.interner.clone(),
                    symbols: self.symbols.clone(),
                    edits: Default::default(),
                }
            }
        }
    };
}

watched_fields!(header, tables, bodies, named_metadata, custom_kinds, annotation_maps);

impl Module {
    /// The riders, unless the module was edited since they were set.
    pub(crate) fn riders(&self) -> Option<&Riders> {
        self.is_unchanged().then_some(&self.seat.riders)
    }

    /// The riders as they were last set, which may be stale: for hints and for messages, never for output.
    pub(crate) fn last_riders(&self) -> &Riders {
        &self.seat.riders
    }

    /// The version for a new summary. A vendor's linker may know only an older one than its release suggests.
    pub(crate) fn summary_version(&self) -> u32 {
        let last = self.seat.riders.summary.as_ref().filter(|_| self.seat.release == Some(self.release));
        version_of(self.release).min(last.map_or(u32::MAX, |last| last.version))
    }

    /// Changes some riders to what is true of the module as it now is. Stale ones are dropped or marked.
    pub(crate) fn update_riders(&mut self, update: impl FnOnce(&mut Riders)) {
        let mut riders = self.seat.riders.clone();
        if !self.is_unchanged() {
            let Riders { mut summary, is_hashed, .. } = riders;
            summary.iter_mut().for_each(|summary| Arc::make_mut(summary).version = self.summary_version());
            riders = Riders { summary, is_hashed, is_summary_stale: true, ..Riders::default() };
        }
        update(&mut riders);
        self.set_riders(riders);
    }

    /// Takes over the riders of a module with the same content and the same ids of globals, stale or not.
    pub(crate) fn inherit_riders(&mut self, original: &Self) {
        self.set_riders(original.seat.riders.clone());
        self.seat.release = original.seat.release;
        self.header.is_unchanged = original.is_unchanged();
    }
}
