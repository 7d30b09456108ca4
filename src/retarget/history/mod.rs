//! What changed from one release to the next, in tables that read both ways.

pub(super) mod intrinsics;
pub(super) mod kernels;
pub(super) mod layouts;
