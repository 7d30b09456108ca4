//! Module flags. Two flags of one key link only if their behaviours are equal, so each takes its release's.

use super::attachments::ASSIGNMENT_TRACKING;
use super::{Lowerer, Lowering};
use crate::error::Result;
use crate::ir::release::{Releases, Rule, since};
use crate::ir::word::{Tag, Word};
use crate::ir::{ConstId, FlagBehavior, NodeId, nodes};

const FLAGS: &str = "llvm.module.flags";

/// A key, the behaviour that it has in these releases, and the one that it had before.
const BEHAVIOURS: &[(&str, FlagBehavior, Releases, FlagBehavior)] = &[
    ("PIC Level", FlagBehavior::MIN, since(16), FlagBehavior::MAX),
    ("Dwarf Version", FlagBehavior::MAX, since(10), FlagBehavior::WARNING),
];

/// A key, a value that only these releases take, and the value for older ones. Later rows see that too.
const VALUES: &[(&str, i64, Releases, i32, Lowering)] = &[
    ("Dwarf Version", 6, since(23), 5, Lowering::DwarfVersion),
    ("Dwarf Version", 5, since(11), 4, Lowering::DwarfVersion),
    ("frame-pointer", 4, since(22), 1, Lowering::ModuleFlag),
    ("frame-pointer", 3, since(19), 1, Lowering::ModuleFlag),
    ("uwtable", 2, since(15), 1, Lowering::ModuleFlag),
];

impl Lowerer<'_> {
    pub(super) fn lower_module_flags(&mut self) -> Result<()> {
        let Some(flags) = self.module.metadata_named(FLAGS) else { return Ok(()) };
        let flags: Vec<NodeId> = flags.nodes().collect();
        let flags: Vec<NodeId> = flags.into_iter().filter_map(|flag| self.lower_module_flag(flag)).collect();
        self.module.set_named_metadata(FLAGS, &flags)
    }

    fn lower_module_flag(&mut self, flag: NodeId) -> Option<NodeId> {
        let tuple = self.module.node(flag).as_tuple().map(|tuple| tuple.words());
        let Some(&[mut behaviour, name, mut value]) = tuple.filter(|it| it.len() == 3 && it[1].is(Tag::String)) else {
            return Some(flag);
        };
        let key = String::from_utf8_lossy(self.module.bytes(name)).into_owned();
        if key == "debug-info-assignment-tracking" && !self.has(ASSIGNMENT_TRACKING) {
            return None;
        }
        let old = [behaviour, name, value];
        let is = |number: Option<i64>, wanted: FlagBehavior| number == Some(wanted.0.into());
        let own = self.integer_of(behaviour);
        let row = BEHAVIOURS.iter().find(|row| row.0 == key && is(own, row.1) && !self.has(row.2));
        let minimum = (is(own, FlagBehavior::MIN) && !self.has(Rule::MinimumFlags)).then_some(FlagBehavior::ERROR);
        if let Some(older) = row.map(|row| row.3).or(minimum) {
            self.note(Lowering::ModuleFlag, format!("the behaviour of the flag \"{}\"", key.escape_debug()));
            behaviour = self.module.const_i32(older.0 as i32).0;
        }
        for &(_, newer, releases, older, rule) in VALUES.iter().filter(|row| row.0 == key) {
            if self.loses(releases) && self.integer_of(value) == Some(newer) {
                self.note(rule, format!("the flag \"{key}\" of {newer}"));
                value = self.module.const_i32(older).0;
            }
        }
        let new = [behaviour, name, value];
        Some(if new == old { flag } else { NodeId(self.module.intern(Tag::Node, nodes::Kind::Tuple as u8, &new)) })
    }

    /// The sign-extended value of a word that is a plain integer constant.
    pub(super) fn integer_of(&self, word: Word) -> Option<i64> {
        word.is(Tag::Constant).then(|| self.module.constant(ConstId(word)).as_i64())?
    }
}
