//! The analyses, and the data layout.

mod calls;
mod flow;
mod layout;
