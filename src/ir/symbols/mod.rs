//! The symbols that a linker sees in a module.

mod assembly;
#[cfg(feature = "containers")]
mod mangling;

pub use assembly::{AssemblySymbol, AssemblySymbols};
#[cfg(feature = "containers")]
pub(crate) use mangling::linker_names;
