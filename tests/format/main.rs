//! The `.irp` format, through the public API.

mod canonical;
mod damage;
mod extract;
mod golden;
mod reader;
mod samples;
