//! The comments that explain the constant arguments of a few intrinsics: `/* (nan) */ i32 3`.

use super::printer::Printer;
use crate::ir::intrinsics::Intrinsic;
use crate::ir::release::{Releases, since};
use crate::ir::word::{Tag, Word};
use crate::ir::{AttributeName, ConstId, GlobalId};

/// What a comment says of an argument's value.
#[derive(Clone, Copy)]
enum Meaning {
    FloatClasses,
    /// `label=name`, with the names by value. A value without a name has only the label.
    Choice(&'static str, &'static [&'static str]),
}

use Meaning::{Choice, FloatClasses};

#[rustfmt::skip]
const ELEMENT_TYPES: [&str; 16] = [
    "u8", "u16", "u32", "s32", "u64", "s64", "f16", "f32", "f32.ftz", "f64", "bf16", "tf32", "tf32.ftz",
    "b4x16", "b4x16_p64", "b6x16_p32",
];

/// The intrinsic, the position of the argument, its comment, and the releases that print that.
#[rustfmt::skip]
const COMMENTS: [(&str, usize, Meaning, Releases); 11] = [
    ("llvm.is.fpclass", 1, FloatClasses, since(23)),
    ("llvm.nvvm.st.async.gpu", 2, Choice("isMultimem", &[]), since(23)),
    ("llvm.nvvm.st.async.sys", 2, Choice("isMultimem", &[]), since(23)),
    ("llvm.nvvm.tcgen05.mma.tensor", 5, Choice("kind", &["f16", "tf32", "f8f6f4", "i8"]), since(22)),
    ("llvm.nvvm.tcgen05.mma.tensor", 6, Choice("cta_group", &[]), since(22)),
    ("llvm.nvvm.tcgen05.mma.tensor", 7, Choice("collector", &["discard", "lastuse", "fill", "use"]), since(22)),
    ("llvm.nvvm.tensormap.replace.elemtype", 1, Choice("elemtype", &ELEMENT_TYPES), since(22)),
    ("llvm.nvvm.tensormap.replace.fill.mode", 1, Choice("fill_mode", &["Zero fill", "OOB-NaN fill"]), since(22)),
    ("llvm.nvvm.tensormap.replace.interleave.layout", 1,
        Choice("interleave_layout", &["No interleave", "16B interleave", "32B interleave"]), since(22)),
    ("llvm.nvvm.tensormap.replace.swizzle.atomicity", 1,
        Choice("swizzle_atomicity", &["16B", "32B", "32B + 8B flip", "64B"]), since(22)),
    ("llvm.nvvm.tensormap.replace.swizzle.mode", 1,
        Choice("swizzle_mode", &["No swizzling", "32B swizzling", "64B swizzling", "128B swizzling", "96B swizzling"]),
        since(22)),
];

impl<'m> Printer<'m, '_> {
    /// The name of the intrinsic that is called, if some of its arguments have comments.
    #[inline]
    pub(super) fn commented_intrinsic(&self, callee: Word) -> Option<&'m str> {
        let name = callee.is(Tag::Global).then(|| self.module.global(GlobalId(callee)).name())?;
        // Most calls stop here, before the table of intrinsics is asked.
        name.starts_with(b"llvm.").then_some(())?;
        COMMENTS.iter().find(|row| name.starts_with(row.0.as_bytes()) && self.module.has(row.3))?;
        Intrinsic::find(self.module.release, name).map(|intrinsic| intrinsic.name)
    }

    /// The comment of an argument and a space, if it has one.
    pub(super) fn argument_comment(&mut self, intrinsic: &str, position: usize, argument: Word) {
        let row = COMMENTS.iter().find(|row| (row.0, row.1) == (intrinsic, position) && self.module.has(row.3));
        let value = argument.is(Tag::Constant).then(|| self.module.constant(ConstId(argument)).as_i64()).flatten();
        let Some((row, value)) = row.zip(value) else { return };
        self.out.text("/* ");
        match row.2 {
            FloatClasses => self.attribute_number(AttributeName::NOFPCLASS, value as u64, false),
            Choice(label, names) => {
                let name = usize::try_from(value).ok().and_then(|value| names.get(value));
                self.out.text(label).text("=").text(name.unwrap_or(&""));
            }
        }
        self.out.text(" */ ");
    }
}
