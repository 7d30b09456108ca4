//! Where a reader finds strings, records and bodies, whatever the kind of file.

use std::sync::Arc;

use super::bitcode::Bitcode;
use crate::error::Result;
use crate::format::store::{Listing, Pages};
use crate::ir::body::BodyData;
use crate::ir::module::Header;
use crate::ir::module::riders::summary::Summary;
use crate::ir::schema::Record;
use crate::ir::table::StringSource;
use crate::ir::word::{GlobalId, Word};

/// It is no trait object, so that a reader may be dropped after its bytes.
pub(super) enum Store<'a> {
    Irp(Box<Pages<'a>>),
    Bitcode(Box<Bitcode<'a>>),
}

macro_rules! of_either {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $ty:ty),*) -> $result:ty;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub(super) fn $name(&self, $($argument: $ty),*) -> $result {
            match self {
                Self::Irp(pages) => pages.$name($($argument),*),
                Self::Bitcode(bitcode) => bitcode.$name($($argument),*),
            }
        }
    )*};
}

impl Store<'_> {
    of_either! {
        fn header() -> Result<Header>;
        fn summary() -> Result<Option<Arc<Summary>>>;
        fn global_count() -> usize;
        fn find(name: &[u8]) -> Result<Option<GlobalId>>;
        /// The bytes of a `String` or `Wide` word, or none for null.
        fn bytes(word: Word) -> Result<&[u8]>;
        /// A record whose strings may not be at hand yet: read only its words. It reads no body.
        fn bare_record(word: Word) -> Result<Record<'_>>;
        fn list_len(list: Listing) -> usize;
        fn listed(list: Listing, item: usize) -> Result<Record<'_>>;
        fn has_body(global: GlobalId) -> Result<bool>;
        /// A body whose strings may not be at hand yet.
        fn bare_body(global: GlobalId) -> Result<Option<&BodyData>>;
    }

    /// Decodes the strings that words name, so that a view of them cannot fail.
    pub(super) fn fetch_strings<'w>(&self, words: impl IntoIterator<Item = &'w Word>) -> Result<()> {
        if let Self::Irp(pages) = self { pages.fetch_strings(words) } else { Ok(()) }
    }

    /// A bare record, with the attachments that a function has in its body.
    pub(super) fn whole_record(&self, word: Word) -> Result<Record<'_>> {
        if let Self::Bitcode(bitcode) = self { bitcode.whole_record(word) } else { self.bare_record(word) }
    }

    /// A record that is ready for a view.
    pub(super) fn record(&self, word: Word) -> Result<Record<'_>> {
        let record = self.whole_record(word)?;
        self.fetch_strings(record.words).map(|()| record)
    }
}

impl StringSource for Store<'_> {
    fn string(&self, index: usize) -> &[u8] {
        match self {
            Self::Irp(pages) => pages.string(index),
            Self::Bitcode(bitcode) => bitcode.string(index),
        }
    }
}
