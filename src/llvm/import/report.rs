//! An imported module, and what import has to say about it.

use std::fmt;

use crate::ir::{Module, Release};

/// A part of a bitcode file that the model does not keep. LLVM's tools work without each of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum LeftOut {
    /// The summary for ThinLTO or full LTO, if [`ImportOptions::with_summary`](crate::ImportOptions::with_summary)
    /// said to leave it out.
    Summary,
    /// The hash by which ThinLTO caches a module, likewise.
    ModuleHash,
    /// The symbol table that spares a linker from reading the module.
    SymbolTable,
    /// The order of each value's uses.
    UseListOrders,
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Summary => "LTO summary",
            Self::ModuleHash => "module hash",
            Self::SymbolTable => "symbol table",
            Self::UseListOrders => "use-list orders",
        })
    }
}

/// Something that import changed, or could not restore as it was exported. `Display` gives one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImportNote {
    /// The attachments on a function's arguments were dropped, because its signature changed after export.
    #[non_exhaustive]
    DroppedArgumentAttachments {
        /// The function's name.
        function: Vec<u8>,
    },
    /// Keys of an annotation map became one type after export, and had different values. The first value is kept.
    #[non_exhaustive]
    AnnotationConflict {
        /// The map's name.
        map: Vec<u8>,
        /// The name of the key whose value was kept, as it was exported.
        kept: Vec<u8>,
        /// The name of the key whose value was dropped, as it was exported.
        dropped: Vec<u8>,
    },
    /// The bitcode is older than any [`Release`] or mixes the forms of several, so it was brought to those of one.
    #[non_exhaustive]
    Raised {
        /// The string by which its writer names itself.
        producer: Vec<u8>,
        /// The release that the module now has.
        to: Release,
    },
}

impl fmt::Display for ImportNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DroppedArgumentAttachments { function } => {
                write!(f, "dropped the argument attachments of @{}, whose signature changed", function.escape_ascii())
            }
            Self::Raised { producer, to } => {
                let producer = producer[..producer.len().min(80)].escape_ascii();
                write!(f, "the bitcode from \"{producer}\" has forms older than {to}, and was raised to that release")
            }
            Self::AnnotationConflict { map, kept, dropped } => {
                let [map, kept, dropped] = [map, kept, dropped].map(|name| name.escape_ascii());
                write!(
                    f,
                    "in the annotation map \"{map}\", the keys {kept} and {dropped} are now one type; kept the first"
                )
            }
        }
    }
}

/// A module that was read from LLVM bitcode.
#[derive(Clone, Debug)]
pub struct Imported {
    pub(super) module: Module,
    pub(super) name: Option<String>,
    pub(super) left_out: Vec<LeftOut>,
    pub(super) notes: Vec<ImportNote>,
}

impl Imported {
    /// The module.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// The module, by value.
    pub fn into_module(self) -> Module {
        self.module
    }

    /// The archive member that held it, as the archive spells it: not a safe path, and maybe not unique.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The parts of the file that were not kept, sorted and each once.
    pub fn left_out(&self) -> &[LeftOut] {
        &self.left_out
    }

    /// What was changed, or could not be restored as it was exported.
    pub fn notes(&self) -> &[ImportNote] {
        &self.notes
    }
}
