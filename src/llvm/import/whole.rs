//! Importing a file as one module that can give all its bytes back.

use std::sync::Arc;

use super::importer::read_module;
use super::{BitcodeFile, Imported, Trace};
use crate::error::Result;
use crate::ir::{Module, Release};
use crate::limits::{Budget, Limits};
use crate::llvm::exact::{keep, keep_without_ir};

pub(super) fn import_whole(file: &[u8], budget: &Budget) -> Result<Imported> {
    let (mut all, mut traces, mut streams) = (Vec::new(), Vec::new(), Vec::new());
    for found in BitcodeFile::parse(file)?.into_modules() {
        let (found, mut trace) = (found?, Trace::default());
        all.push(read_module(&found, budget, true, Some(&mut trace)).map_err(|error| found.stream.name(error))?);
        traces.push(trace);
        streams.push(found.stream.offset as usize..found.stream.offset as usize + found.stream.bytes.len());
    }
    streams.dedup();
    let mut first = all.remove(0);
    first.left_out.clear();
    first.notes.extend(all.iter_mut().flat_map(|other| std::mem::take(&mut other.notes)));
    let others = all.into_iter().map(Imported::into_module).collect();
    let exact = keep(file, &streams, (&first.module, others), &traces, *budget.limits());
    first.module.update_riders(|riders| riders.exact = Some(Arc::new(exact)));
    Ok(first)
}

/// An empty module that carries a file without IR.
pub(super) fn carry(file: &[u8], limits: Limits) -> Imported {
    let mut module = Module::new(Release::NEWEST);
    module.update_riders(|riders| riders.exact = Some(Arc::new(keep_without_ir(file, limits))));
    Imported { module, name: None, left_out: Vec::new(), notes: Vec::new() }
}
