//! The `irpack` command, and the saving of files that it shares with the library.

mod choosing;
mod containers;
mod convert;
mod diff;
mod diff_options;
mod exact;
mod folders;
mod groups;
mod link;
mod names;
mod packs;
mod reports;
mod retarget;
mod saving;
mod summaries;
mod support;
#[cfg(target_os = "linux")]
mod system;
mod terminal;
mod text;
#[path = "../support/toolchain.rs"]
mod toolchain;
