//! LLVM's text form.
//!
//! A [`Module`] displays as the text that `llvm-dis` of its release prints, and [`Module::display`] shows one part
//! of it. The text is always printable ASCII.
//!
//! With the feature `parse`, `Module::from_text` reads such text, whoever wrote it.
//!
//! Like `llvm-dis`, the text leaves out named types and comdats that nothing uses, and for LLVM 22 it gives each
//! declared intrinsic LLVM's own attributes. The module still holds what it came with. Unlike `llvm-dis`, it upgrades
//! and folds nothing: an outdated data layout or attribute shows as it is.
//!
//! What LLVM has no syntax for is in comments: annotation maps at the end, and the attachments of arguments above
//! their function. A module that is not valid IR prints all the same. As in LLVM, a value that is in no block shows
//! as `<badref>` and a temporary node as `<temporary!>`; a number that has no name shows as `<Linkage 99>`.

#[cfg(feature = "parse")]
mod parse;
pub(crate) mod print;
pub(crate) mod syntax;

use std::{fmt, io};

#[cfg(feature = "parse")]
pub use parse::{ParseOptions, ParsedText, TextOffsets};
pub use print::Numbering;
use print::printer::Printer;
pub(crate) use print::{has_unsigned_ratio, implies_dso_local, spelling};
pub(crate) use syntax::node_layout::{Rule, rule_of};

use crate::ir::{
    AttributeId, AttributeSetId, BlockId, ComdatId, ConstId, DebugLoc, GlobalId, InstId, Instruction, Metadata, Module,
    NodeId, TypeId, Value,
};

/// Something that [`Module::display`] can show. Each of these converts into one:
///
/// | From | Shows as |
/// |---|---|
/// | [`GlobalId`] | the whole definition or declaration |
/// | `(GlobalId, BlockId)` | the block's label and instructions |
/// | `(GlobalId, InstId)`, [`Instruction`] | `%3 = add i32 %1, 2` |
/// | `(GlobalId, Value)` | `i32 %3` |
/// | [`TypeId`] | `[2 x %pair]` |
/// | [`ConstId`] | `i32 2`, `ptr @main` |
/// | [`NodeId`] | `!4 = !{i32 2, !5}` |
/// | [`Metadata`] | `!4`, `!"text"`, `i32 2` |
/// | [`DebugLoc`] | `!DILocation(line: 1, scope: !7)` |
/// | [`AttributeSetId`], [`AttributeId`] | `noundef align 8` |
/// | [`ComdatId`] | `$name = comdat any` |
#[derive(Clone, Copy, Debug)]
pub struct Item(pub(crate) Part);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    Module,
    Header,
    Global(GlobalId),
    Block(GlobalId, BlockId),
    Instruction(GlobalId, InstId),
    Value(GlobalId, Value),
    Type(TypeId),
    TypeDefinition(TypeId),
    Constant(ConstId),
    /// A constant without its type. For a global, that is its name.
    BareConstant(ConstId),
    Node(NodeId),
    Metadata(Metadata),
    Location(DebugLoc),
    AttributeSet(AttributeSetId),
    Attribute(AttributeId),
    Comdat(ComdatId),
    /// By position.
    NamedMetadata(usize),
    /// By position.
    AnnotationMap(usize),
}

macro_rules! items {
    ($($ty:ty, $from:pat => $part:expr;)*) => {$(
        impl From<$ty> for Item {
            fn from($from: $ty) -> Self {
                Self($part)
            }
        }
    )*};
}

items! {
    GlobalId, id => Part::Global(id);
    (GlobalId, BlockId), (function, id) => Part::Block(function, id);
    (GlobalId, InstId), (function, id) => Part::Instruction(function, id);
    Instruction<'_>, inst => Part::Instruction(inst.body.function, inst.id);
    (GlobalId, Value), (function, value) => Part::Value(function, value);
    TypeId, id => Part::Type(id);
    ConstId, id => Part::Constant(id);
    NodeId, id => Part::Node(id);
    Metadata, operand => Part::Metadata(operand);
    DebugLoc, location => Part::Location(location);
    AttributeSetId, id => Part::AttributeSet(id);
    AttributeId, id => Part::Attribute(id);
    ComdatId, id => Part::Comdat(id);
}

impl Numbering<'_> {
    /// Shows a part of the module, as [`Module::display`] does.
    ///
    /// # Panics
    /// When it is formatted, if an id in the item is not of the module, or of the function that it is given with.
    pub fn display(&self, item: impl Into<Item>) -> impl fmt::Display {
        let Item(part) = item.into();
        Shown(move |f: &mut fmt::Formatter<'_>| self.format(part, f))
    }

    pub(crate) fn text(&self, part: Part) -> String {
        self.display(Item(part)).to_string()
    }

    fn format(&self, part: Part, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sink = |ascii: &[u8]| str::from_utf8(ascii).is_ok_and(|text| f.write_str(text).is_ok());
        if Printer::new(self, &mut sink).print(part) { Ok(()) } else { Err(fmt::Error) }
    }
}

struct Shown<F>(F);

impl<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result> fmt::Display for Shown<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0(f)
    }
}

impl Module {
    /// Shows a part of the module as it stands in the module's text, without a final newline. See [`Item`].
    ///
    /// ```
    /// use irpack::{Module, Release, ir::TypeId};
    ///
    /// let module = Module::new(Release::LLVM_22);
    /// assert_eq!(module.display(TypeId::I32).to_string(), "i32");
    /// ```
    ///
    /// Only the numbers that the text holds are worked out: `%3` takes a pass over its function, `!3` and `#3` one
    /// over the module. To show many parts, keep a [`Numbering`].
    ///
    /// # Panics
    /// When it is formatted, if an id in the item is not of the module, or of the function that it is given with.
    pub fn display(&self, item: impl Into<Item>) -> impl fmt::Display {
        let Item(part) = item.into();
        Shown(move |f: &mut fmt::Formatter<'_>| Numbering::new(self).format(part, f))
    }

    /// Writes the module's text as it is made, in large pieces: the writer needs no buffer.
    ///
    /// It stops at the writer's first error, and returns it.
    pub fn write_text(&self, mut writer: impl io::Write) -> io::Result<()> {
        let mut outcome = Ok(());
        let mut sink = |text: &[u8]| {
            outcome = writer.write_all(text);
            outcome.is_ok()
        };
        Printer::new(&Numbering::new(self), &mut sink).print(Part::Module);
        outcome.and_then(|()| writer.flush())
    }
}

/// LLVM's text form; see [`text`](crate::text).
impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Numbering::new(self).format(Part::Module, f)
    }
}
