//! The comments that hold what LLVM has no syntax for.

/// Starts an attachment on an argument, above its function.
pub(crate) const ARGUMENT: &str = "; Argument ";
/// Starts an annotation map.
pub(crate) const MAP: &str = "; Annotation map ";
/// Starts each entry of a map, on the lines right after it.
pub(crate) const MAP_ENTRY: &str = ";   ";
/// Stands between the key and the value of an entry.
pub(crate) const MAP_ARROW: &str = " -> ";
