//! The 32-bit word that all records are made of, and the typed ids over it.

use std::fmt;

use super::owner::{Mark, Owned, Owner};

/// What a [`Word`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u8)]
pub(crate) enum Tag {
    /// An integer below 2^30. Zero is also "absent", and every field's default.
    Int = 7,
    /// An integer of 2^30 or more, as the index of a string of its eight little-endian bytes.
    Wide,
    String,
    Type,
    Constant,
    Global,
    Node,
    Attribute,
    AttributeSet,
    AttributeList,
    Comdat,
    // The rest index into one function's body. A block address holds a `Block` of the function it names.
    Instruction,
    Argument,
    Block,
    Group,
}

impl Tag {
    pub(crate) const ALL: [Self; 15] = {
        use Tag::*;
        [
            Int,
            Wide,
            String,
            Type,
            Constant,
            Global,
            Node,
            Attribute,
            AttributeSet,
            AttributeList,
            Comdat,
            Instruction,
            Argument,
            Block,
            Group,
        ]
    };

    /// The tags that have a table in the module, in the order of `Module::tables`.
    pub(crate) const TABLES: [Self; 8] = {
        use Tag::*;
        [Type, Constant, Global, Node, Attribute, AttributeSet, AttributeList, Comdat]
    };

    /// The position in [`Self::TABLES`], for a tag that is in it.
    #[inline]
    pub(crate) const fn table(self) -> usize {
        self as usize - Self::Type as usize
    }

    #[inline]
    pub(crate) const fn bit(self) -> u32 {
        1 << self as u32
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Int | Self::Wide => "integer",
            Self::String => "string",
            Self::Type => "type",
            Self::Constant => "constant",
            Self::Global => "global",
            Self::Node => "node",
            Self::Attribute => "attribute",
            Self::AttributeSet => "attribute set",
            Self::AttributeList => "attribute list",
            Self::Comdat => "comdat",
            Self::Instruction => "instruction",
            Self::Argument => "argument",
            Self::Block => "block",
            Self::Group => "operand group",
        }
    }
}

/// A small integer, or a tag in the top five bits over an index.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub(crate) struct Word(pub(crate) u32);

impl Word {
    pub(crate) const NULL: Self = Self(0);
    pub(crate) const INDEX_BITS: u32 = 27;
    /// One more than the largest index.
    pub(crate) const INDEX_LIMIT: usize = 1 << Self::INDEX_BITS;
    /// What stands for the index of an id of another module.
    pub(crate) const FOREIGN_INDEX: usize = Self::INDEX_LIMIT - 1;
    /// One more than the largest integer held inline. `Module::int_word` takes any.
    pub(crate) const INT_LIMIT: u32 = 1 << 30;

    #[inline]
    pub(crate) const fn new(tag: Tag, index: usize) -> Self {
        debug_assert!(index < Self::INDEX_LIMIT && !matches!(tag, Tag::Int));
        Self((tag as u32) << Self::INDEX_BITS | index as u32)
    }

    /// An integer known to be below [`Self::INT_LIMIT`].
    #[inline]
    pub(crate) const fn small(value: u32) -> Self {
        debug_assert!(value < Self::INT_LIMIT);
        Self(value)
    }

    #[inline]
    pub(crate) const fn tag(self) -> Tag {
        const TAGS: [Tag; 32] = {
            let mut tags = [Tag::Int; 32];
            let mut i = 0;
            while i < Tag::ALL.len() {
                tags[Tag::ALL[i] as usize] = Tag::ALL[i];
                i += 1;
            }
            tags
        };
        TAGS[(self.0 >> Self::INDEX_BITS) as usize]
    }

    /// Whether this is a reference with that tag.
    #[inline]
    pub(crate) const fn is(self, tag: Tag) -> bool {
        debug_assert!(!matches!(tag, Tag::Int));
        self.0 >> Self::INDEX_BITS == tag as u32
    }

    #[inline]
    pub(crate) const fn is_int(self) -> bool {
        self.0 < Self::INT_LIMIT
    }

    #[inline]
    pub(crate) const fn is_null(self) -> bool {
        self.0 == 0
    }

    /// Whether this names a record in one of the module's tables.
    #[inline]
    pub(crate) const fn is_record(self) -> bool {
        (self.0 >> Self::INDEX_BITS).wrapping_sub(Tag::Type as u32) < Tag::TABLES.len() as u32
    }

    /// The position of this word's table in [`Tag::TABLES`]. Only for words that are `is_record`.
    #[inline]
    pub(crate) const fn table(self) -> usize {
        debug_assert!(self.is_record());
        ((self.0 >> Self::INDEX_BITS).wrapping_sub(Tag::Type as u32) & 7) as usize
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize & (Self::INDEX_LIMIT - 1)
    }
}

impl From<bool> for Word {
    #[inline]
    fn from(value: bool) -> Self {
        Self(u32::from(value))
    }
}

impl<T: Into<Word>> From<Option<T>> for Word {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::NULL, Into::into)
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.index() {
            _ if self.is_int() => write!(f, "{}", self.0),
            Self::FOREIGN_INDEX if cfg!(debug_assertions) => write!(f, "a foreign {}", self.tag().name()),
            index => write!(f, "{:?}#{index}", self.tag()),
        }
    }
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {
        mod declared {
            use super::{Mark, Word};

            $(
                $(#[$doc])*
                #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
                pub struct $name(pub(crate) Word, pub(super) Mark);
            )*
        }

        pub use declared::*;

        $(ids!(@one $name);)*
    };
    (@one $name:ident) => {
        /// The id of a word. It stands in for the constructor, which would also want the mark.
        #[allow(non_snake_case)]
        #[inline(always)]
        pub(crate) const fn $name(word: Word) -> $name {
            declared::$name(word, Mark::new(word, Owner::UNKNOWN))
        }

        impl Owned for $name {
            #[inline(always)]
            fn owner(self) -> Owner {
                self.1.owner()
            }

            #[inline(always)]
            fn owned_by(self, owner: Owner) -> Self {
                Self(self.0, Mark::new(self.0, owner))
            }
        }

        impl From<$name> for Word {
            #[inline]
            fn from(id: $name) -> Self {
                id.0
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

ids! {
    /// A metadata string.
    StringId;
    /// A type. Equal types have equal ids.
    TypeId;
    /// A constant. The address of a global is one too.
    ConstId;
    /// A global variable, function, alias or ifunc.
    GlobalId;
    /// A metadata node.
    NodeId;
    /// One attribute.
    AttributeId;
    /// The attributes of one function, result, parameter or variable.
    AttributeSetId;
    /// The attribute sets of a function or call, its result and its parameters.
    AttributeListId;
    /// An instruction or debug record of one function.
    InstId;
    /// An argument of one function.
    ArgId;
    /// A basic block of one function.
    BlockId;
    /// Values of one function, wrapped as a metadata operand.
    WrappedId;
    /// The operand bundles of a call.
    BundlesId;
    /// The indirect targets of a `callbr`.
    BlockListId;
}

/// A comdat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ComdatId(pub(crate) Word);
impl From<ComdatId> for Word {
    fn from(id: ComdatId) -> Self {
        id.0
    }
}
impl Owned for ComdatId {
    fn owner(self) -> Owner {
        Owner::UNKNOWN
    }
    fn owned_by(self, _: Owner) -> Self {
        self
    }
}

macro_rules! dense_ids {
    ($($name:ident = $tag:ident),*) => {$(
        impl $name {
            #[inline]
            pub(crate) const fn at(index: usize) -> Self {
                $name(Word::new(Tag::$tag, index))
            }

            /// A small number that no other id of this sort and owner has, for indexing side tables.
            #[inline]
            pub const fn index(self) -> usize {
                self.0.index()
            }
        }
    )*};
}

dense_ids!(TypeId = Type, GlobalId = Global, NodeId = Node, InstId = Instruction, ArgId = Argument, BlockId = Block);

impl ConstId {
    /// The global whose address this is, if it is one.
    pub fn as_global(self) -> Option<GlobalId> {
        self.0.is(Tag::Global).then_some(GlobalId(self.0).owned_by(self.owner()))
    }
}

impl From<GlobalId> for ConstId {
    fn from(global: GlobalId) -> Self {
        ConstId(global.0).owned_by(global.owner())
    }
}
