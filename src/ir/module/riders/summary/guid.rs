//! The numbers by which summaries and profiles name a global across modules.

use md5::{Digest, Md5};

use super::SummaryFeature;
use crate::ir::release::Feature;
use crate::ir::{Global, Module};

/// What stands for the source file of a module that names none.
pub(crate) const UNKNOWN_SOURCE: &[u8] = b"<unknown>";

fn guid_of_parts(parts: &[&[u8]]) -> u64 {
    let digest: [u8; 16] = parts.iter().fold(Md5::new(), Digest::chain_update).finalize().into();
    u128::from_le_bytes(digest) as u64
}

/// The GUID of a type, or of a global that is not local.
pub(crate) fn guid_of_name(name: &[u8]) -> u64 {
    guid_of_parts(&[name])
}

impl Module {
    pub(crate) fn guid(&self, global: Global<'_>) -> u64 {
        if let Some(assigned) = self.assigned_guid(global) {
            return assigned;
        }
        // This byte only tells the code generator to leave the name alone.
        let name = global.name().strip_prefix(b"\x01").unwrap_or(global.name());
        if !global.linkage().is_local() {
            return guid_of_name(name);
        }
        let file = if self.source_filename().is_empty() { UNKNOWN_SOURCE } else { self.source_filename() };
        guid_of_parts(&[file, if self.has(SummaryFeature::SemicolonInGuids) { b";" } else { b":" }, name])
    }

    fn assigned_guid(&self, global: Global<'_>) -> Option<u64> {
        let node = global.attachment("guid").filter(|_| self.has(Feature::GuidList))?;
        Some(self.constant(self.node(node).as_tuple()?.next()??.as_constant()?).as_i64()? as u64)
    }
}
