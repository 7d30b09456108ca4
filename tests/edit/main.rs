//! Building and editing modules through the public API.

mod annotations;
mod building;
mod copying;
mod editing;
mod globals;
mod identity;
mod metadata;
mod misuse;
mod reference;
mod samples;
mod support;
