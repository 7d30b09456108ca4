//! The `.irp` format, through the public API.

mod bitcode;
mod canonical;
mod damage;
mod extract;
mod golden;
mod pack;
#[path = "../support/program.rs"]
mod program;
mod reader;
mod samples;
mod threads;
