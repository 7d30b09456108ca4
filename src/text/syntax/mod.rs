//! The keywords, field names and orders of the text, for the printer and a parser alike.

#[cfg(any(feature = "generator", feature = "parse"))]
#[cfg_attr(not(feature = "parse"), allow(dead_code))]
pub(crate) mod accepted;
pub(crate) mod early_labels;
pub(crate) mod implied;
pub(crate) mod natural;
pub(crate) mod node_layout;
#[cfg(any(feature = "generator", feature = "parse"))]
#[cfg_attr(not(feature = "parse"), allow(dead_code))]
pub(crate) mod node_rules;
pub(crate) mod remarks;
pub(crate) mod summary;
