//! How two modules differ, apart from their numbering.

// The records of the two modules are paired one to one (`pairing`), guided by hashes (`graph`) and by the alignment
// of lists (`align`). The hashes only choose the pairs. What differs is then found by exact comparison (`blame`), so a
// poor choice can make a report longer, but never hides a difference.

mod align;
mod allowance;
mod blame;
mod flat;
mod graph;
mod options;
mod pairing;
mod plain;
mod report;
mod texts;

pub use self::options::DiffOptions;
use crate::ir::Module;

/// Lists how `after` differs from `before`.
///
/// Globals, named types, comdats, named metadata and annotation maps are matched by name. Nodes, unnamed globals and
/// unnamed values are matched by their content and by what uses them, so their numbers do not count.
///
/// A global has changed if its own definition has, or any type, attribute or metadata that it reaches. What it reaches
/// ends at other globals, at compile units and at source files: a change to one of those is listed once, by itself.
///
/// The result is empty exactly when the modules are `==`. Some of what `==` sees says nothing about the program, and
/// changes on a trip through `llvm-dis` and `llvm-as`. No global is blamed for that: it is listed under the subjects
/// that are not [`Subject::is_significant`].
///
/// ```
/// use irpack::{Module, Release, diff::Subject};
///
/// let before = Module::new(Release::LLVM_22);
/// let mut after = before.clone();
/// assert!(irpack::diff(&before, &after).is_empty());
///
/// after.set_target_triple("wasm32-unknown-unknown");
/// let differences = irpack::diff(&before, &after);
/// assert_eq!(differences[0].subject(), Subject::Header);
/// assert_eq!(differences[0].after(), "target triple = \"wasm32-unknown-unknown\"\n");
/// ```
pub fn diff(before: &Module, after: &Module) -> Vec<Difference> {
    let packed = [before, after].map(|module| module.packed_with_gaps().0);
    if packed[0] == packed[1] {
        return Vec::new();
    }
    let plain = packed.map(|module| plain::plain_copy(&module));
    let graphs = graph::Graph::both(plain.each_ref());
    let mut differences = report::differences(&pairing::Pairing::new(&graphs));
    if differences.is_empty() {
        let texts = [String::new(), "; The same IR is held in another form.\n".to_owned()];
        differences.push(Difference { subject: Subject::Form, change: Change::Changed, name: String::new(), texts });
    }
    differences
}

/// As [`diff()`], but for what the options ignore. With any of them, a difference of [form](Subject::Form) is not listed.
///
/// ```
/// use irpack::Module;
/// use irpack::diff::{DiffOptions, diff_with};
///
/// let before = Module::from_text(b"@.str.1 = private constant i8 7  @p = global ptr @.str.1")?;
/// let after = Module::from_text(b"@.str.2 = private constant i8 7  @p = global ptr @.str.2")?;
/// assert!(diff_with(&before, &after, &DiffOptions::default().with_private_names(false)).is_empty());
/// # Ok::<(), irpack::Error>(())
/// ```
pub fn diff_with(before: &Module, after: &Module, options: &DiffOptions<'_>) -> Vec<Difference> {
    let mut differences = diff(&options.apply(before), &options.apply(after));
    differences.retain(|difference| !options.ignores_any() || difference.subject != Subject::Form);
    differences
}

/// One thing that differs between two modules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    subject: Subject,
    change: Change,
    name: String,
    texts: [String; 2],
}

impl Difference {
    /// What sort of thing differs.
    pub fn subject(&self) -> Subject {
        self.subject
    }

    /// Whether it is in one module or in both.
    pub fn change(&self) -> Change {
        self.change
    }

    /// Its name in printable ASCII, as the text spells it: `@main`, `%struct.pair`, `!llvm.ident`, `"main.c"`.
    ///
    /// It is empty for what a module has only one of, and says for an [order](Subject::Order) what it is of.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its text in the first module, in whole lines of printable ASCII. It is empty for what was added.
    ///
    /// The definition comes first, with its locations and attribute groups written out. After it come the nodes and
    /// named types that make it differ. Where several differences share many of those, the first has them all and the
    /// others at least one. The numbers are those of the first module's text.
    ///
    /// The texts of all differences together stay in proportion to the module. One that is far longer than real IR
    /// prints, as that of many nested `{T, T}` is, is cut, and ends in a comment that says so.
    pub fn before(&self) -> &str {
        &self.texts[0]
    }

    /// Its text in the second module, which is never the same as [`before`](Self::before). It is empty for what was
    /// removed.
    ///
    /// What has a counterpart in the first module takes that one's number, so a comparison of the lines shows no
    /// renumbering.
    pub fn after(&self) -> &str {
        &self.texts[1]
    }
}

/// Whether something is in one module or in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// Only the second has it.
    Added,
    /// Only the first has it.
    Removed,
    /// Both have it, and not alike.
    Changed,
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Changed => "changed",
        })
    }
}

macro_rules! subjects {
    ($($(#[$doc:meta])* $name:ident = $text:literal,)*) => {
        /// What sort of thing differs. It displays as a few words, such as `named metadata`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Subject {
            $($(#[$doc])* $name,)*
        }

        impl std::fmt::Display for Subject {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $(Self::$name => $text,)* })
            }
        }
    };
}

subjects! {
    /// The release of LLVM, or the name of what wrote the bitcode. LLVM's text shows neither.
    Producer = "producer",
    /// The source file's name, the target, the data layout or the module-level assembly.
    Header = "header",
    /// The list of custom kinds of attachment, which LLVM's text does not show.
    MetadataKinds = "metadata kinds",
    /// A named struct.
    Type = "type",
    /// A comdat.
    Comdat = "comdat",
    /// A global variable.
    Variable = "variable",
    /// A function.
    Function = "function",
    /// An alias.
    Alias = "alias",
    /// An ifunc.
    IFunc = "ifunc",
    /// The order of the named globals, or of the named metadata, that both modules have.
    Order = "order",
    /// `!name = !{...}`
    NamedMetadata = "named metadata",
    /// A `DICompileUnit`, by the name of its file.
    CompileUnit = "compile unit",
    /// A `DIFile`, by its name.
    SourceFile = "source file",
    /// An annotation map.
    AnnotationMap = "annotation map",
    /// How the same IR is held: the places of unnamed globals, the width of a number in debug info, an offset of zero
    /// or none, the attributes stored for an intrinsic. It is listed only when nothing else is.
    Form = "form",
}

impl Subject {
    /// Whether the program, or what it says about itself, differs. That is so for all but [`Producer`](Self::Producer),
    /// [`MetadataKinds`](Self::MetadataKinds) and [`Form`](Self::Form).
    pub fn is_significant(self) -> bool {
        !matches!(self, Self::Producer | Self::MetadataKinds | Self::Form)
    }

    /// Whether this is a variable, function, alias or ifunc.
    fn is_global(self) -> bool {
        matches!(self, Self::Variable | Self::Function | Self::Alias | Self::IFunc)
    }
}
