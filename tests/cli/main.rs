//! The `irpack` command, and the saving of files that it shares with the library.

mod saving;
