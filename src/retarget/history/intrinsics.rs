//! The intrinsics that changed their name or their list of arguments. Names are without `llvm.` and without types.
//!
//! A change of only the types that a name spells needs no row: the table of intrinsics gives each release's spelling.

use crate::ir::release::{Releases, since};

/// An old name, the name that took its place, and the releases that have that one. The arguments are the same.
pub(in crate::retarget) const RENAMED: &[(&str, &str, Releases)] = &[
    ("x86.seh.recoverfp", "eh.recoverfp", since(8)),
    ("experimental.vector.reduce.add", "vector.reduce.add", since(12)),
    ("experimental.vector.reduce.mul", "vector.reduce.mul", since(12)),
    ("experimental.vector.reduce.and", "vector.reduce.and", since(12)),
    ("experimental.vector.reduce.or", "vector.reduce.or", since(12)),
    ("experimental.vector.reduce.xor", "vector.reduce.xor", since(12)),
    ("experimental.vector.reduce.smax", "vector.reduce.smax", since(12)),
    ("experimental.vector.reduce.smin", "vector.reduce.smin", since(12)),
    ("experimental.vector.reduce.umax", "vector.reduce.umax", since(12)),
    ("experimental.vector.reduce.umin", "vector.reduce.umin", since(12)),
    ("experimental.vector.reduce.fmax", "vector.reduce.fmax", since(12)),
    ("experimental.vector.reduce.fmin", "vector.reduce.fmin", since(12)),
    ("experimental.vector.reduce.v2.fadd", "vector.reduce.fadd", since(12)),
    ("experimental.vector.reduce.v2.fmul", "vector.reduce.fmul", since(12)),
    ("experimental.vector.extract", "vector.extract", since(15)),
    ("experimental.vector.insert", "vector.insert", since(15)),
    ("flt.rounds", "get.rounding", since(16)),
    ("experimental.vector.reverse", "vector.reverse", since(19)),
    ("experimental.vector.splice", "vector.splice", since(19)),
    ("experimental.vector.interleave2", "vector.interleave2", since(19)),
    ("experimental.vector.deinterleave2", "vector.deinterleave2", since(19)),
    ("experimental.stepvector", "stepvector", since(20)),
    ("nvvm.bar.sync", "nvvm.barrier.cta.sync.aligned.all", since(21)),
    ("nvvm.barrier", "nvvm.barrier.cta.sync.aligned.count", since(21)),
    ("nvvm.barrier.sync", "nvvm.barrier.cta.sync.all", since(21)),
    ("nvvm.barrier.sync.cnt", "nvvm.barrier.cta.sync.count", since(21)),
    ("experimental.vector.partial.reduce.add", "vector.partial.reduce.add", since(22)),
];

/// What happened to one argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::retarget) enum Argument {
    /// It is new. A call of old meant its zero, which for a token is `none`.
    Added,
    /// It was the `i64` size of an object, where -1 is the whole of it.
    SizeRemoved,
    /// It was the `i32` alignment of the pointer before it, which now has the attribute `align`.
    AlignmentRemoved,
}

/// An intrinsic, the position of an argument in the longer of its two lists, and the releases that have the new list.
pub(in crate::retarget) const ARGUMENTS: &[(&str, usize, Argument, Releases)] = &[
    ("objectsize", 3, Argument::Added, since(9)),
    ("var.annotation", 4, Argument::Added, since(12)),
    ("ptr.annotation", 4, Argument::Added, since(12)),
    ("coro.end", 2, Argument::Added, since(18)),
    ("lifetime.start", 0, Argument::SizeRemoved, since(22)),
    ("lifetime.end", 0, Argument::SizeRemoved, since(22)),
    ("masked.load", 1, Argument::AlignmentRemoved, since(22)),
    ("masked.gather", 1, Argument::AlignmentRemoved, since(22)),
    ("masked.store", 2, Argument::AlignmentRemoved, since(22)),
    ("masked.scatter", 2, Argument::AlignmentRemoved, since(22)),
];

/// The intrinsics that gave an `i1`, with the releases in which they give nothing.
pub(in crate::retarget) const RESULTS_REMOVED: &[(&str, Releases)] =
    &[("coro.end", since(22)), ("coro.end.async", since(22))];
