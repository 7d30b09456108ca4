//! Facts about a function or a module, for passes. The verifier and the printer work from the same ones.
//!
//! Each is a plain value that borrows nothing, so it can be kept while the module is edited. It describes the module
//! as it was: make it again after an edit that changes what it is about. None recurses, and each takes time in
//! proportion to its input, or very nearly.
//!
//! | To find | Use |
//! |---|---|
//! | A block's predecessors and successors, and an order to visit blocks in | [`Cfg`] |
//! | Which blocks lie on every path to a block | [`Dominators`] |
//! | The values that meet at the start of a block | [`phis`] |
//! | Who calls whom, and callees before their callers | [`CallGraph`] |
//! | The globals that some globals keep alive | [`Reach`] |

mod call_graph;
mod cfg;
pub(crate) mod cycles;
mod dominators;
pub(crate) mod graph;
mod reach;

pub use call_graph::CallGraph;
pub(crate) use cfg::node_of;
pub use cfg::{Cfg, phis};
pub use dominators::Dominators;
pub use reach::Reach;
