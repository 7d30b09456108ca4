//! The `irpack` command, and the saving of files that it shares with the library.

mod convert;
mod folders;
mod reports;
mod saving;
mod support;
mod terminal;
