//! Properties that hold for every module or every input, and the limits.

mod deep;
mod documents;
mod expansion;
mod limits;
mod sources;
mod targets;
