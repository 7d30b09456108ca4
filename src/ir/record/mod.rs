//! How everything is stored: words, the records made of them, their schemas, and the tables that hold them.

pub(crate) mod field;
pub(crate) mod intern;
pub(crate) mod named;
pub(crate) mod offshoot;
pub(crate) mod owner;
pub(crate) mod repeats;
pub(crate) mod reserve;
pub(crate) mod schema;
pub(crate) mod table;
pub(crate) mod word;
