//! The fields of nodes that a vendor's LLVM writes before LLVM itself does, as Xcode's writes `ptrAuth`.

// `Header::vendor_operands` lists `Kind=N`, with commas between: the records of that kind of node have N operands.
// What does not read so is ignored, so a loader has nothing to check.

use super::nodes::Kind;
use crate::ir::Module;
use crate::ir::schema::Field;

/// No list needs more bytes, and no more are read.
const LONGEST_LIST: usize = 1024;

impl Module {
    /// How many operands the module's producer writes for a kind of node, if that is more than its release does.
    pub(crate) fn vendor_length(&self, kind: Kind) -> Option<usize> {
        let list = &self.header.vendor_operands;
        let mut entries = list[..list.len().min(LONGEST_LIST)].split(|&byte| byte == b',');
        let digits = entries.find_map(|entry| entry.strip_prefix(kind.schema().name.as_bytes())?.strip_prefix(b"="));
        str::from_utf8(digits?).ok()?.parse().ok()
    }

    pub(crate) fn set_vendor_lengths(&mut self, lengths: impl Iterator<Item = (Kind, usize)>) {
        let entries: Vec<String> = lengths.map(|(kind, len)| format!("{}={len}", kind.schema().name)).collect();
        self.header.vendor_operands = entries.join(",").into_bytes();
    }

    /// Whether the module's release, or its vendor's LLVM, has a field of a kind of node.
    #[inline]
    pub(crate) fn has_node_field(&self, kind: Kind, field: &Field) -> bool {
        // Code holds locations by value, so theirs are the release's alone.
        let is_within = |operand: u8| kind != Kind::Location && Some(operand.into()) < self.vendor_length(kind);
        self.has(field.releases) || field.operand.is_some_and(is_within)
    }
}
