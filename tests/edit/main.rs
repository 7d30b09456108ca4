//! Building and editing modules through the public API.

mod annotations;
mod attribute_values;
mod building;
mod copying;
mod editing;
mod front_end;
mod globals;
mod identity;
mod inlining;
mod intrinsics;
mod metadata;
mod misuse;
mod reference;
mod samples;
mod support;
