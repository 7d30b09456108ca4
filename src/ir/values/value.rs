//! The operands of instructions and of metadata nodes.

use crate::ir::owner::{Owned, Owner};
use crate::ir::word::{ArgId, ConstId, GlobalId, InstId, NodeId, StringId, Tag, Word, WrappedId};

/// An operand of an instruction or debug record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// A constant, or the address of a global.
    Constant(ConstId),
    /// An argument of the enclosing function.
    Argument(ArgId),
    /// The result of an instruction.
    Instruction(InstId),
    /// A basic block as an operand of type `label`, which only calls take.
    Block(crate::ir::BlockId),
    /// `metadata !0`
    Node(NodeId),
    /// `metadata !"text"`
    String(StringId),
    /// `metadata i32 %x`, `metadata i32 1` or `metadata !DIArgList(...)`
    Wrapped(WrappedId),
}

/// An operand of a metadata node. It is never an argument or an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metadata {
    /// Another node.
    Node(NodeId),
    /// A string.
    String(StringId),
    /// A constant, or the address of a global.
    Constant(ConstId),
}

macro_rules! operand_enum {
    ($name:ident { $($variant:ident($id:ty) = $($tag:ident)|+, $getter:ident;)* }) => {
        impl $name {
            /// `None` for a word that is no such operand, null among them.
            #[inline]
            pub(crate) fn from_word(word: Word) -> Option<Self> {
                match word.tag() {
                    $($(Tag::$tag)|+ => Some(Self::$variant(<$id as crate::ir::field::Id>::wrap(word))),)*
                    _ => None,
                }
            }

            $(
                #[doc = concat!("The id, if this is [`Self::", stringify!($variant), "`].")]
                pub fn $getter(self) -> Option<$id> {
                    if let Self::$variant(id) = self { Some(id) } else { None }
                }
            )*

            /// The global, if this is its address.
            pub fn as_global(self) -> Option<GlobalId> {
                self.as_constant()?.as_global()
            }
        }

        impl From<$name> for Word {
            #[inline]
            fn from(operand: $name) -> Self {
                match operand {
                    $($name::$variant(id) => id.0,)*
                }
            }
        }

        impl Owned for $name {
            #[inline(always)]
            fn owner(self) -> Owner {
                match self {
                    $(Self::$variant(id) => id.owner(),)*
                }
            }

            #[inline(always)]
            fn owned_by(self, owner: Owner) -> Self {
                match self {
                    $(Self::$variant(id) => Self::$variant(id.owned_by(owner)),)*
                }
            }
        }

        impl From<GlobalId> for $name {
            fn from(global: GlobalId) -> Self {
                Self::Constant(global.into())
            }
        }

        $(impl From<$id> for $name {
            fn from(id: $id) -> Self {
                Self::$variant(id)
            }
        })*
    };
}

operand_enum!(Value {
    Constant(ConstId) = Constant | Global, as_constant;
    Argument(ArgId) = Argument, as_argument;
    Instruction(InstId) = Instruction, as_instruction;
    Block(crate::ir::BlockId) = Block, as_block;
    Node(NodeId) = Node, as_node;
    String(StringId) = String, as_string;
    Wrapped(WrappedId) = Group, as_wrapped;
});

operand_enum!(Metadata {
    Node(NodeId) = Node, as_node;
    String(StringId) = String, as_string;
    Constant(ConstId) = Constant | Global, as_constant;
});
