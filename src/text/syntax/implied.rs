//! What the text leaves unsaid, or says in another order than the model.

use crate::ir::instructions::{Kind, at};
use crate::ir::{Linkage, Visibility};

/// Whether a global is `dso_local` without the text's saying so.
pub(crate) fn is_dso_local_implied(linkage: Linkage, visibility: Visibility) -> bool {
    matches!(linkage, Linkage::INTERNAL | Linkage::PRIVATE)
        || visibility != Visibility::DEFAULT && linkage != Linkage::EXTERN_WEAK
}

/// Where a debug record holds a location that is a node. In the text, that operand comes last.
#[inline]
pub(crate) fn location_position(record: Kind) -> usize {
    if record == Kind::DebugLabel { at::DebugLabel::location_node } else { at::DebugValue::location_node }
}
