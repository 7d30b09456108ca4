//! The labels of a summary's `^` entries that the model's tables do not give.

use crate::ir::module::riders::summary::EntryFlags;

/// The lists of virtual calls in the order of the model's fields, each with whether its calls have arguments.
pub(crate) const VIRTUAL_CALLS: [(&str, bool); 4] = [
    ("typeTestAssumeVCalls", false),
    ("typeCheckedLoadVCalls", false),
    ("typeTestAssumeConstVCalls", true),
    ("typeCheckedLoadConstVCalls", true),
];

/// A flag's words for off and on.
pub(crate) fn words_of_flag(flag: EntryFlags) -> [&'static str; 2] {
    if flag == EntryFlags::IMPORT_DECLARATION { ["definition", "declaration"] } else { ["0", "1"] }
}
