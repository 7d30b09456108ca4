//! The data layout string. A code generator uses its own whatever a module says, so the module gets that one.

use super::{Log, Lowering, obstacle};
use crate::ir::release::{Feature, InReleases, Rule, since};
use crate::ir::{DataLayout, Module, Release, part_releases};
use crate::retarget::history::layouts::{CHANGES, LayoutChange};

pub(super) struct Layouts {
    /// What the module's code and data were made for.
    pub(super) old: DataLayout,
    pub(super) new: DataLayout,
}

pub(super) fn lower(module: &mut Module, to: Release, log: &mut Log) -> Layouts {
    let (from, old) = (module.release(), DataLayout::with_first_fault(module).0);
    let well_formed = Rule::WellFormedLayout.releases();
    if to <= well_formed.last && well_formed.last < from && DataLayout::with_first_fault(module).1.is_err() {
        log.refuse(obstacle("a malformed data layout", since(well_formed.last.0 + 1)), None);
    }
    let mut parts: Vec<&[u8]> = module.data_layout().split(|&byte| byte == b'-').collect();
    let undone = CHANGES.iter().rev().filter(|change| from.has(change.releases) && !to.has(change.releases));
    for change in undone.filter(|change| change.is_for(module.target_triple())) {
        let Some(position) = parts.iter().position(|&part| part == change.new.as_bytes()) else { continue };
        log.count(Lowering::DataLayout, format!("\"{}\"", change.new), 1);
        parts.splice(position..=position, Some(change.old.as_bytes()).filter(|old| !old.is_empty()));
    }
    parts.retain_mut(|part| {
        let Some(releases) = part_releases(part).filter(|&releases| !to.has(releases)) else { return true };
        let construct = format!("\"{}\"", part.escape_ascii());
        // These say where new globals go, what is known of the addresses of functions, and how vectors are aligned.
        if matches!(part, [b'G' | b'F' | b'v', ..]) {
            log.count(Lowering::DataLayout, construct, 1);
            return false;
        }
        log.refuse(obstacle(format_args!("{construct} in the data layout"), releases), None);
        true
    });
    let text = parts.join(&b'-');
    module.set_data_layout(text);
    module.release = to;
    let new = DataLayout::with_first_fault(module).0;
    module.release = from;
    Layouts { old, new }
}

/// The oldest release after `to` that lays out all types as the module's own does.
pub(super) fn first_with_same_layout(module: &Module, to: Release) -> Release {
    let from = module.release();
    let is_alignment = |change: &&LayoutChange| change.new.starts_with(['i', 'f', 'v']);
    let changes = CHANGES.iter().filter(is_alignment).filter(|change| change.is_for(module.target_triple()));
    let vectors = Release(Feature::VectorsAlignAsArrays.releases().last.0 + 1);
    let firsts = changes.map(|change| change.releases.first).chain([vectors]);
    firsts.filter(|&first| to < first && first <= from).max().unwrap_or(from)
}
