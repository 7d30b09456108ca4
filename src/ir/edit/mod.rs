//! Changing a module, and the side tables that only edits need.
//!
//! The tables are built when an edit first asks for them. Records that were appended since are caught up with then;
//! whatever is changed in place goes through `store.rs`, which tells them.

mod annotations;
pub(crate) mod attachments;
mod blocks;
mod catalog;
mod clone;
mod clone_function;
mod copy;
mod erase;
mod identities;
mod inline;
mod instructions;
mod named_metadata;
mod replace;
mod store;
mod strip;
mod uses;

pub use annotations::AnnotationMapMut;
pub use blocks::ClonedBlocks;
pub use clone::ClonedNodes;
pub use inline::{InlineObstacle, InlinedCall};
#[cfg(feature = "link")]
pub(crate) use named_metadata::FLAGS;
pub use named_metadata::FlagBehavior;
pub use uses::User;

use std::sync::Mutex;

use foldhash::HashMap;

use super::word::GlobalId;

/// Nothing here is content: all of it can be dropped, and is then built again.
#[derive(Default)]
pub(crate) struct EditState {
    /// Behind a lock, so that finding users needs only `&Module`.
    uses: Mutex<uses::Uses>,
    catalog: catalog::Catalog,
    local_names: HashMap<GlobalId, catalog::LocalNames>,
    rooms: HashMap<GlobalId, store::Rooms>,
    pub(crate) uses_debug_calls: Option<bool>,
}

impl Clone for EditState {
    fn clone(&self) -> Self {
        Self::default()
    }
}
