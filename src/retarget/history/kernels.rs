//! The entries of `!nvvm.annotations`, and the conventions and attributes that took their place.

use crate::ir::release::{Releases, since};

/// Each entry is a global, and then pairs of a key and a value.
pub(in crate::retarget) const ANNOTATIONS: &str = "nvvm.annotations";

/// The key whose value of 1 makes a function a kernel, and the releases that say `ptx_kernel` instead.
pub(in crate::retarget) const KERNEL: (&str, Releases) = ("kernel", since(20));

/// A string attribute of a function, the key for each of the numbers that it lists, and the releases that have it.
pub(in crate::retarget) const BOUNDS: &[(&str, &[&str], Releases)] = &[
    ("nvvm.maxntid", &["maxntidx", "maxntidy", "maxntidz"], since(21)),
    ("nvvm.reqntid", &["reqntidx", "reqntidy", "reqntidz"], since(21)),
    ("nvvm.cluster_dim", &["cluster_dim_x", "cluster_dim_y", "cluster_dim_z"], since(21)),
    ("nvvm.maxclusterrank", &["maxclusterrank"], since(21)),
    ("nvvm.minctasm", &["minctasm"], since(21)),
    ("nvvm.maxnreg", &["maxnreg"], since(21)),
];

/// A string attribute of parameters, the key whose value is a tuple of their positions from 1, and the releases that
/// have the attribute.
pub(in crate::retarget) const GRID_CONSTANT: (&str, &str, Releases) =
    ("nvvm.grid_constant", "grid_constant", since(22));
