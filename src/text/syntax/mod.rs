//! The keywords, field names and orders of the text, for the printer and a parser alike.

pub(crate) mod node_layout;
