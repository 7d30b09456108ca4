//! The `.irp` format, through the public API.

mod canonical;
mod damage;
mod extract;
mod reader;
mod samples;
