//! The in-memory model of LLVM IR.
//!
//! A [`Module`] owns everything. Types, constants, nodes and the rest are named by small `Copy` ids, and read
//! through views: `module.ty(id)`, `module.constant(id)`, `module.node(id)`, `module.global(id)`. Each view has a
//! `kind()` to match on, whose variants give the fields by name. An id belongs to the module that gave it out (an
//! [`InstId`], [`BlockId`] or [`ArgId`] to one function), and does not survive saving.
//!
//! # Ids of other modules
//!
//! In a release build an id is only a number. Another module's is taken for the entry of that number here; if there is
//! none, a view panics, as indexing does, and an edit is refused.
//!
//! With debug assertions an id also knows its module, so a view of the module panics on any other's, and an edit
//! refuses it. That holds for ids from the calls that make types, constants, globals, nodes, attributes, blocks and
//! instructions, and from the fields and `id()` of views. A clone counts as its original, and a loaded copy does not.
//! These are not caught: an id of another function of the same module, a local id given to a [`Body`], the nodes in a
//! [`DebugLoc`], and ids from a [`Reader`](crate::Reader), an analysis or a list of users or successors.

// Inside, everything is a record: a kind and a run of self-describing 32-bit words (`record/word.rs`). So walking,
// comparing, hashing and copying need no knowledge of the kind. Each family declares its kinds once (`records!`
// in `record/schema.rs`), which gives `Kind`, `SCHEMAS`, the field positions `at::Kind::field`, and the views.
//
// Every `Module` keeps the invariants of `module/structure.rs`, so that no call on it panics. Beyond them it may be
// invalid IR. Tables may hold garbage that no root reaches; walk from the roots. Stored words never name a
// replaced or erased entry, except in such garbage.

pub mod attributes;
pub mod build;
pub(crate) mod edit;
mod function;
pub(crate) mod intrinsics;
mod metadata;
pub(crate) mod module;
mod record;
pub(crate) mod release;
pub(crate) mod symbols;
pub(crate) mod typing;
mod values;

pub use attributes::{Attribute, AttributeKind, AttributeList, AttributeName, AttributeSet};
pub use build::Builder;
pub use constants::{Constant, ConstantKind};
pub use edit::{AnnotationMapMut, ClonedBlocks, ClonedNodes, FlagBehavior, InlineObstacle, InlinedCall, User};
pub use field::List;
pub use function::body_view::{Block, Body, Bundle, CallSite, Instruction, Wrapped};
pub use function::flags::Flags;
pub use function::instructions;
pub use function::location::DebugLoc;
pub(crate) use function::{body, flags, groups};
pub use globals::{Comdat, Global, GlobalKind};
pub use instructions::InstructionKind;
pub(crate) use metadata::{accessors, expression, kinds as metadata_kinds};
pub use metadata::{dwarf, nodes};
pub use module::annotations::AnnotationMap;
pub use module::assembly::AssemblyPart;
pub use module::exact::Original;
pub(crate) use module::structure;
pub use module::{Module, NamedMetadata};
pub use nodes::{Node, NodeKind};
pub(crate) use record::{field, intern, named, offshoot, owner, repeats, schema, table, word};
pub use release::Release;
pub use symbols::{AssemblySymbol, AssemblySymbols};
pub use types::{Type, TypeKind};
pub(crate) use typing::infer;
pub use value::{Metadata, Value};
pub use values::codes::*;
pub(crate) use values::constraints;
pub(crate) use values::data_layout::DefaultSpaces;
#[cfg(feature = "retarget")]
pub(crate) use values::data_layout::part_releases;
pub use values::data_layout::{DataLayout, TypeLayout};
use values::value;
pub use values::{constants, globals, types};
pub use word::{
    ArgId, AttributeId, AttributeListId, AttributeSetId, BlockId, BlockListId, BundlesId, ComdatId, ConstId, GlobalId,
    InstId, NodeId, StringId, TypeId, WrappedId,
};
