//! Telling the kinds of file that may hold bitcode.

use super::streams;

/// A kind of file that may hold LLVM bitcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ContainerKind {
    /// Bitcode and nothing else, raw or in Darwin's wrapper. It may have several modules.
    Bitcode,
    /// An object file, executable or shared library, which may have bitcode in a section.
    Object,
    /// A static library: `.a`, `.lib` or `.rlib`.
    Archive,
    /// A Mach-O file with a part for each of several architectures.
    Universal,
}

impl ContainerKind {
    /// The kind of a file, by its first bytes. Without the `containers` feature only bitcode is recognised.
    ///
    /// ```
    /// use irpack::{ContainerKind, Module, Release};
    ///
    /// let module = Module::new(Release::LLVM_22);
    /// assert_eq!(ContainerKind::of(&module.to_bitcode()?), Some(ContainerKind::Bitcode));
    /// assert_eq!(ContainerKind::of(&module.to_bytes()?), None);
    /// # Ok::<(), irpack::Error>(())
    /// ```
    pub fn of(file: &[u8]) -> Option<Self> {
        if streams::is_bitcode(file) {
            return Some(Self::Bitcode);
        }
        #[cfg(feature = "containers")]
        return super::objects::kind(file).map(|kind| match kind {
            object::FileKind::Archive => Self::Archive,
            object::FileKind::MachOFat32 | object::FileKind::MachOFat64 => Self::Universal,
            _ => Self::Object,
        });
        #[cfg(not(feature = "containers"))]
        None
    }
}

impl std::fmt::Display for ContainerKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Bitcode => "bitcode file",
            Self::Object => "object file",
            Self::Archive => "archive",
            Self::Universal => "universal binary",
        })
    }
}
