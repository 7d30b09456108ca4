//! The in-memory model of LLVM IR.
//!
//! A [`Module`] owns everything. Types, constants, nodes and the rest are named by small `Copy` ids, and read
//! through views: `module.ty(id)`, `module.constant(id)`, `module.node(id)`, `module.global(id)`. Each view has a
//! `kind()` to match on, whose variants give the fields by name. An id belongs to the module that gave it out (an
//! [`InstId`], [`BlockId`] or [`ArgId`] to one function), and does not survive saving. Reading through a foreign id
//! gives some other entry or panics, as indexing does.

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
pub(crate) use record::{field, intern, named, schema, table, word};
pub use release::Release;
pub use symbols::{AssemblySymbol, AssemblySymbols};
pub use types::{Type, TypeKind};
pub(crate) use typing::infer;
pub use value::{Metadata, Value};
pub use values::codes::*;
pub(crate) use values::data_layout::DefaultSpaces;
pub use values::data_layout::{DataLayout, TypeLayout};
use values::value;
pub use values::{constants, globals, types};
pub use word::{
    ArgId, AttributeId, AttributeListId, AttributeSetId, BlockId, BlockListId, BundlesId, ComdatId, ConstId, GlobalId,
    InstId, NodeId, StringId, TypeId, WrappedId,
};
