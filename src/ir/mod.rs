//! The in-memory model of LLVM IR.
//!
//! A [`Module`] owns everything. Types, constants, nodes and the rest are named by small `Copy` ids, and read
//! through views: `module.ty(id)`, `module.constant(id)`, `module.node(id)`, `module.global(id)`. Each view has a
//! `kind()` to match on, whose variants give the fields by name. An id belongs to the module that gave it out (an
//! [`InstId`], [`BlockId`] or [`ArgId`] to one function), and does not survive saving. Reading through a foreign id
//! gives some other entry or panics, as indexing does.

// Inside, everything is a record: a kind and a run of self-describing 32-bit words (`word.rs`). So walking,
// comparing, hashing and copying need no knowledge of the kind. Each family declares its kinds once (`records!`
// in `schema.rs`), which gives `Kind`, `SCHEMAS`, the field positions `at::Kind::field`, and the views.
//
// Every `Module` keeps the invariants of `structure.rs`, so that no call on it panics. Beyond them it may be
// invalid IR. Tables may hold garbage that no root reaches; walk from the roots. Stored words never name a
// replaced or erased entry, except in such garbage.

mod annotations;
mod assembly;
pub mod attributes;
pub(crate) mod body;
mod body_view;
pub mod build;
mod codes;
pub mod constants;
pub mod dwarf;
pub(crate) mod edit;
mod equality;
pub(crate) mod expression;
pub(crate) mod field;
pub mod globals;
pub(crate) mod groups;
pub(crate) mod infer;
pub mod instructions;
pub(crate) mod intern;
pub(crate) mod layout;
mod location;
pub(crate) mod metadata_kinds;
pub(crate) mod module;
pub(crate) mod named;
pub mod nodes;
mod pack;
pub(crate) mod schema;
pub(crate) mod structure;
pub(crate) mod table;
pub mod types;
pub(crate) mod typing;
mod value;
pub(crate) mod word;

pub use annotations::AnnotationMap;
pub use assembly::AssemblyPart;
pub use attributes::{Attribute, AttributeKind, AttributeList, AttributeName, AttributeSet};
pub use body_view::{Block, Body, Bundle, CallSite, Instruction, Wrapped};
pub use build::Builder;
pub use codes::*;
pub use constants::{Constant, ConstantKind};
pub use edit::{AnnotationMapMut, ClonedBlocks, ClonedNodes, FlagBehavior, User};
pub use field::List;
pub use globals::{Comdat, Global, GlobalKind};
pub use instructions::InstructionKind;
pub use location::DebugLoc;
pub use module::{Module, NamedMetadata, Release};
pub use nodes::{Node, NodeKind};
pub use types::{Type, TypeKind};
pub use value::{Metadata, Value};
pub use word::{
    ArgId, AttributeId, AttributeListId, AttributeSetId, BlockId, BlockListId, BundlesId, ComdatId, ConstId, GlobalId,
    InstId, NodeId, StringId, TypeId, WrappedId,
};
