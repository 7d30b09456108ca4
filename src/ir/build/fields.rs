//! Describing a record by field name, apart from any module.

use crate::error::Result;
use crate::ir::field::zigzag;
use crate::ir::owner::{Owned, Owner};
use crate::ir::schema::{Role, Schema};
use crate::ir::word::*;
use crate::ir::{Align, Metadata, Module, Value};

/// The content of one field, before the module has given it a word.
#[derive(Clone, Debug)]
pub(crate) enum Operand {
    Word(Word),
    Id(Word, Owner),
    Number(u64),
    /// Null if empty.
    Bytes(Vec<u8>),
    /// A string even if empty.
    Text(Vec<u8>),
    I64Constant(u64),
}

/// It is public only to appear in [`IntoField`], which it seals.
#[derive(Clone, Debug, Default)]
pub struct Operands(pub(crate) Vec<Operand>);

/// What can be given for a field that reads as `T`.
///
/// That is a `T`, and also: the content of an `Option`; any id that converts into a [`Value`] or [`Metadata`]; any
/// `AsRef<[u8]>` for bytes; and for metadata a `&str` (a string) or a `u64` (an `i64` constant).
pub trait IntoField<T> {
    #[doc(hidden)]
    fn push_to(self, operands: &mut Operands);
}

macro_rules! conversions {
    ($($field:ty: $($given:ty),+ => $convert:expr;)*) => {$($(
        impl $crate::ir::build::IntoField<$field> for $given {
            fn push_to(self, operands: &mut $crate::ir::build::fields::Operands) {
                let convert: fn(Self) -> $crate::ir::build::fields::Operand = $convert;
                operands.0.push(convert(self));
            }
        }
    )+)*};
}

pub(crate) use conversions;

fn word(value: impl Into<Word>) -> Operand {
    Operand::Word(value.into())
}

fn id(id: impl Owned) -> Operand {
    Operand::Id(id.into(), id.owner())
}

conversions! {
    bool: bool => word;
    u32: u32 => |value| Operand::Number(value.into());
    u64: u64 => Operand::Number;
    u64: crate::ir::dwarf::Operation => |operation| Operand::Number(operation.number().into());
    i64: i64 => |value| Operand::Number(zigzag(value));
    Option<u32>: u32 => |value| Operand::Number(u64::from(value) + 1);
    Option<u32>: Option<u32> => |value| Operand::Number(value.map_or(0, |value| u64::from(value) + 1));
    Option<Align>: Align, Option<Align> => word;
    ConstId: GlobalId => id;
    Option<ConstId>: GlobalId => id;
    Value: ConstId, GlobalId, ArgId, InstId, BlockId, NodeId, StringId, WrappedId => id;
    Option<Value>: ConstId, GlobalId, ArgId, InstId => id;
    Option<Metadata>: NodeId, StringId, ConstId, GlobalId => id;
    Option<Metadata>: &str => |text| Operand::Text(text.into());
    Option<Metadata>: u64 => Operand::I64Constant;
}

macro_rules! ids {
    ($($id:ty),*) => {
        conversions!($($id: $id => id; Option<$id>: $id, Option<$id> => id;)*);
    };
}

ids!(TypeId, ConstId, NodeId, AttributeSetId, AttributeListId, ComdatId, BlockId, BundlesId, BlockListId);
ids!(Value, Metadata);

impl<B: AsRef<[u8]>> IntoField<&[u8]> for B {
    fn push_to(self, operands: &mut Operands) {
        operands.0.push(Operand::Bytes(self.as_ref().to_vec()));
    }
}

impl<B: AsRef<[u8]>> IntoField<Option<&[u8]>> for B {
    fn push_to(self, operands: &mut Operands) {
        operands.0.push(Operand::Text(self.as_ref().to_vec()));
    }
}

macro_rules! tuples {
    ($(($($field:ident $given:ident $at:tt),*))*) => {$(
        impl<$($field, $given: IntoField<$field>),*> IntoField<($($field,)*)> for ($($given,)*) {
            fn push_to(self, operands: &mut Operands) {
                $(self.$at.push_to(operands);)*
            }
        }
    )*};
}

tuples!((A X 0, B Y 1) (A X 0, B Y 1, C Z 2));

/// Some fields of a record of any family.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fields {
    pub(crate) kind: u8,
    /// The position of each of `values`.
    positions: Vec<usize>,
    values: Operands,
    pub(crate) tail: Option<Operands>,
    /// Of an instruction.
    pub(crate) result_type: Option<TypeId>,
    /// Of a global.
    pub(crate) address_space: Option<u32>,
}

impl Fields {
    pub(crate) fn of_kind(kind: u8) -> Self {
        Self { kind, ..Self::default() }
    }

    pub(crate) fn set<T>(&mut self, position: usize, value: impl IntoField<T>) {
        self.positions.push(position);
        value.push_to(&mut self.values);
    }

    pub(crate) fn set_tail<T>(&mut self, elements: impl IntoIterator<Item = impl IntoField<T>>) {
        let tail = self.tail.insert(Operands::default());
        elements.into_iter().for_each(|element| element.push_to(tail));
    }

    pub(crate) fn sets(&self, position: usize) -> bool {
        self.positions.contains(&position)
    }
}

macro_rules! families {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name(pub(crate) Fields);
    )*};
}

families! {
    /// Any of the descriptions in [`di`](super::di).
    NodeFields;
    /// Any of the descriptions in [`global`](super::global).
    GlobalFields;
    /// Any of the descriptions in [`inst`](super::inst).
    InstructionFields;
}

/// Takes the rows of `records!`, and makes for each kind a struct with a setter for each field. `Family`, `Kind` and
/// `at` must be in scope.
macro_rules! descriptions {
    (
        $(#[$family_doc:meta])* enum $family:ident {}
        $(
            $(#[$doc:meta])* $kind:ident = $label:literal
            $(as $($trait:ident)|+)? $(where $bound:ident $releases:tt)? {
                $(
                    $(#[$field_doc:meta])* $field:ident: $ty:ty $(= $text:literal $(@ $operand:literal)?)?
                    $(as $role:ident)? $(where $field_bound:ident $field_releases:tt)?
                ),* $(,)?
            } $([$(#[$tail_doc:meta])* $tail:ident: $element:ty])?
        )*
    ) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug)]
        #[must_use]
        pub struct $kind($crate::ir::build::fields::Fields);

        // Only the fields that hold bytes use the lifetime, and setters are named as their fields are.
        #[allow(clippy::extra_unused_lifetimes, clippy::needless_lifetimes, clippy::wrong_self_convention)]
        impl $kind {
            /// A description that sets no field.
            pub fn new() -> Self {
                Self($crate::ir::build::fields::Fields::of_kind(Kind::$kind as u8))
            }

            $(
                #[doc = concat!("Sets `", stringify!($field), "`", $(", `", $text, ":` in LLVM's text",)? ".")]
                $(#[$field_doc])*
                pub fn $field<'a>(mut self, value: impl $crate::ir::build::IntoField<$ty>) -> Self {
                    self.0.set(at::$kind::$field, value);
                    self
                }
            )*

            $(
                #[doc = concat!("Sets the whole list `", stringify!($tail), "`.")]
                $(#[$tail_doc])*
                pub fn $tail<'a>(
                    mut self,
                    elements: impl IntoIterator<Item = impl $crate::ir::build::IntoField<$element>>,
                ) -> Self {
                    self.0.set_tail(elements);
                    self
                }
            )?
        }

        impl Default for $kind {
            fn default() -> Self {
                Self::new()
            }
        }

        impl From<$kind> for Family {
            fn from(description: $kind) -> Self {
                Self(description.0)
            }
        }
    )*};
}

pub(crate) use descriptions;

impl Module {
    /// The word for an operand at a position of a record. It is not yet checked.
    pub(crate) fn operand_word(&mut self, schema: &Schema, position: usize, operand: &Operand) -> Word {
        let role = schema.fields.get(position).map_or(Role::MayBeEmpty, |field| field.role);
        match *operand {
            Operand::Word(word) => word,
            Operand::Id(word, owner) => self.word_from(word, owner),
            Operand::Number(number) => self.int_word(number),
            Operand::Text(ref text) if role == Role::MayBeEmpty => self.string_word(text),
            Operand::Bytes(ref bytes) | Operand::Text(ref bytes) => self.bytes_word(bytes),
            Operand::I64Constant(0) if role == Role::Size => Word::NULL,
            Operand::I64Constant(number) => self.const_i64(number as i64).0,
        }
    }

    /// The words of `base` with `fields` set, and with every field present. The words that were set are checked.
    pub(crate) fn apply_fields(
        &mut self,
        function: Option<GlobalId>,
        schema: &Schema,
        base: &[Word],
        fields: &Fields,
    ) -> Result<Vec<Word>> {
        let (mut words, count) = (base.to_vec(), schema.fields.len());
        let tail = fields.tail.as_ref().map(|tail| &tail.0[..]);
        words.resize(tail.map_or(base.len().max(count), |tail| count + tail.len()), Word::NULL);
        let given = fields.positions.iter().copied().zip(&fields.values.0);
        for (position, operand) in given.chain((count..).zip(tail.unwrap_or_default())) {
            let word = self.operand_word(schema, position, operand);
            words[position] = self.own_field(function, schema, position, word)?;
        }
        Ok(words)
    }
}
