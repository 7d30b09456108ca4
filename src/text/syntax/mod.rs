//! The keywords, field names and orders of the text, for the printer and a parser alike.

#[cfg(feature = "parse")]
pub(crate) mod accepted;
pub(crate) mod early_labels;
pub(crate) mod implied;
pub(crate) mod natural;
pub(crate) mod node_layout;
#[cfg(feature = "parse")]
pub(crate) mod node_rules;
pub(crate) mod remarks;
