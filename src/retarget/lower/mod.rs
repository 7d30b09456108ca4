//! Taking a module down to an older release.

use super::report::Log;
use crate::error::{Result, ensure};
use crate::ir::{Module, Release};

pub(super) fn lower(module: &mut Module, to: Release, _makes_pointers_typed: bool, _log: &mut Log) -> Result<()> {
    ensure!(module.release() == to, Unsupported, "a module for {} cannot be lowered to {to}", module.release());
    Ok(())
}
