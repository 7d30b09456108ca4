//! Global variables, functions, aliases and ifuncs, and their comdats.

use crate::ir::field::FromWord;
use crate::ir::schema::{Field, Record, Schema, field, records};
use crate::ir::word::{AttributeListId, AttributeSetId, ComdatId, ConstId, GlobalId, NodeId, TypeId, Word};
use crate::ir::{
    Align, CallingConvention, CodeModel, ComdatSelection, DllStorage, Linkage, List, Sanitizers, ThreadLocal,
    UnnamedAddr, Visibility,
};

/// Hands the table of globals to a macro that takes the rows of `records!`.
macro_rules! global_table {
    ($consumer:ident) => {
        $crate::ir::globals::global_table! { @rows $consumer
            /// A global variable.
            Variable {
                is_constant: bool,
                initializer: Option<ConstId>,
                align: Option<Align>,
                section: &'a [u8],
                comdat: Option<ComdatId>,
                is_externally_initialized: bool,
                attributes: Option<AttributeSetId>,
                sanitizers: Sanitizers where since(15),
                code_model: CodeModel where since(18),
            }
            /// A function, defined or only declared.
            Function {
                calling_convention: CallingConvention,
                attributes: Option<AttributeListId>,
                align: Option<Align>,
                section: &'a [u8],
                comdat: Option<ComdatId>,
                garbage_collector: &'a [u8],
                prefix: Option<ConstId>,
                prologue: Option<ConstId>,
                personality: Option<ConstId>,
                preferred_align: Option<Align> where since(23),
            }
            /// Another name for an address.
            Alias { aliasee: ConstId, }
            /// A function whose address a resolver gives at load time.
            IFunc { resolver: ConstId, }
        }
    };
    (@rows $consumer:ident $($(#[$doc:meta])* $kind:ident { $($fields:tt)* })*) => {
        $consumer! {
            /// A global, to match on.
            enum GlobalKind {}

            $($(#[$doc])* $kind = "" {
                /// It is the type of the global's address, a pointer.
                ty: TypeId,
                /// It is empty for a global that has only a number.
                name: &'a [u8],
                /// It is the type of what is at the address: for a function, its signature.
                value_type: TypeId,
                linkage: Linkage,
                visibility: Visibility,
                dll_storage: DllStorage,
                thread_local: ThreadLocal,
                unnamed_addr: UnnamedAddr,
                is_dso_local: bool,
                partition: &'a [u8] where since(9),
                $($fields)*
            } [
                /// Each is the argument it is on (`None` for the global itself), a kind and a node.
                all_attachments: (Option<u32>, &'a [u8], NodeId)
            ])*
        }
    };
}

pub(crate) use global_table;

global_table!(records);

/// A view of a global.
#[derive(Clone, Copy)]
pub struct Global<'a> {
    pub(crate) id: GlobalId,
    pub(crate) record: Record<'a>,
}

macro_rules! common_fields {
    ($($(#[$doc:meta])* $field:ident: $ty:ty;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $field(&self) -> $ty {
            self.record.get(at::Variable::$field)
        }
    )*};
}

impl<'a> Global<'a> {
    /// The global's id.
    #[inline]
    pub fn id(&self) -> GlobalId {
        self.id
    }

    /// The kind of global, with its fields.
    #[inline]
    pub fn kind(&self) -> GlobalKind<'a> {
        GlobalKind::of(self.record)
    }

    #[inline]
    pub(crate) fn code(&self) -> Kind {
        Kind::of(self.record.kind)
    }

    /// The function's fields, if this is one.
    #[inline]
    pub fn as_function(&self) -> Option<Function<'a>> {
        (self.code() == Kind::Function).then_some(Function(self.record))
    }

    /// The variable's fields, if this is one.
    #[inline]
    pub fn as_variable(&self) -> Option<Variable<'a>> {
        (self.code() == Kind::Variable).then_some(Variable(self.record))
    }

    common_fields! {
        /// The type of the global's address, a pointer.
        ty: TypeId;
        /// The name, which is empty for a global that has only a number.
        name: &'a [u8];
        /// The type of what is at the address: for a function, its signature.
        value_type: TypeId;
        /// How the global is linked.
        linkage: Linkage;
        /// Who sees the symbol.
        visibility: Visibility;
        /// Whether a DLL imports or exports the global.
        dll_storage: DllStorage;
        /// The thread-local model, if any.
        thread_local: ThreadLocal;
        /// Whether the address is insignificant.
        unnamed_addr: UnnamedAddr;
        /// Whether the symbol resolves within its linkage unit.
        is_dso_local: bool;
        /// The partition, or none.
        partition: &'a [u8];
    }

    /// The comdat of a variable or function.
    pub fn comdat(&self) -> Option<ComdatId> {
        self.as_function().map_or_else(|| self.as_variable()?.comdat(), |function| function.comdat())
    }

    /// Whether the linker or loader may put another definition in its place, given the module's flag
    /// `SemanticInterposition`.
    pub(crate) fn is_interposable(&self, has_semantic_interposition: bool) -> bool {
        match self.linkage() {
            Linkage::WEAK | Linkage::LINKONCE | Linkage::COMMON | Linkage::EXTERN_WEAK => true,
            linkage => has_semantic_interposition && !linkage.is_local() && !self.is_dso_local(),
        }
    }

    /// Three words for each attachment: zero or an argument's position plus one, the kind, the node. They are
    /// sorted by the first.
    #[inline]
    pub(crate) fn attachment_words(&self) -> &'a [Word] {
        &self.record.words[self.code().schema().fields.len()..]
    }

    fn attachments_on(&self, wanted: Option<u32>) -> impl Iterator<Item = (&'a [u8], NodeId)> + use<'a> {
        List::<(Option<u32>, &'a [u8], NodeId)>::new(self.attachment_words(), self.record.strings)
            .filter_map(move |(argument, kind, node)| (argument == wanted).then_some((kind, node)))
    }

    /// The kind and node of each attachment. A kind may occur more than once.
    pub fn attachments(&self) -> impl Iterator<Item = (&'a [u8], NodeId)> + use<'a> {
        self.attachments_on(None)
    }

    /// The first attachment of a kind.
    pub fn attachment(&self, kind: impl AsRef<[u8]>) -> Option<NodeId> {
        self.attachments().find(|attachment| attachment.0 == kind.as_ref()).map(|attachment| attachment.1)
    }

    /// The kind and node of each attachment on one argument of a function.
    pub fn argument_attachments(&self, position: u32) -> impl Iterator<Item = (&'a [u8], NodeId)> + use<'a> {
        self.attachments_on(Some(position))
    }
}

impl Linkage {
    /// Whether it is `internal` or `private`.
    pub(crate) fn is_local(self) -> bool {
        matches!(self, Self::INTERNAL | Self::PRIVATE)
    }
}

impl std::fmt::Debug for Global<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.kind().fmt(f)
    }
}

const COMDAT_FIELDS: &[Field] = &[field("name", <&[u8]>::SORT), field("selection", ComdatSelection::SORT)];

pub(crate) const COMDAT_SCHEMAS: &[Schema] =
    &[Schema { label: "comdat", ..Schema::new("Comdat", COMDAT_FIELDS, None) }];

/// A view of a comdat: a group of globals that the linker keeps or drops together.
#[derive(Clone, Copy)]
pub struct Comdat<'a>(pub(crate) Record<'a>);

impl<'a> Comdat<'a> {
    /// The name.
    pub fn name(&self) -> &'a [u8] {
        self.0.get(0)
    }

    /// How the linker chooses among comdats of this name.
    pub fn selection(&self) -> ComdatSelection {
        self.0.get(1)
    }
}
