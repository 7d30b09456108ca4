//! The module flags that merge otherwise in a newer release. With unequal behaviours, modules would not link.

use crate::error::Result;
use crate::ir::release::{Releases, since, until};
use crate::ir::word::{Tag, Word};
use crate::ir::{ConstId, FlagBehavior, Module, NodeId, nodes};

const FLAGS: &str = "llvm.module.flags";

/// The start of a key, its old behaviours, the new one, and the releases that read it so.
const BEHAVIORS: [(&str, &[FlagBehavior], FlagBehavior, Releases); 5] = {
    use FlagBehavior as B;
    [
        ("PIC Level", &[B::ERROR], B::MAX, until(15)),
        ("PIC Level", &[B::ERROR, B::MAX], B::MIN, since(16)),
        ("PIE Level", &[B::ERROR], B::MAX, Releases::ALL),
        ("branch-target-enforcement", &[B::ERROR], B::MIN, since(15)),
        ("sign-return-address", &[B::ERROR], B::MIN, since(15)),
    ]
};

pub(super) fn raise(module: &mut Module) -> Result<()> {
    let Some(flags) = module.metadata_named(FLAGS) else { return Ok(()) };
    let mut flags: Vec<NodeId> = flags.nodes().collect();
    for flag in &mut flags {
        if let Some(behavior) = new_behavior(module, *flag) {
            let mut words: Vec<Word> = module.record(flag.0).words.to_vec();
            words[0] = module.const_i32(behavior.0 as i32).0;
            *flag = NodeId(module.intern(Tag::Node, nodes::Kind::Tuple as u8, &words));
        }
    }
    module.set_named_metadata(FLAGS, &flags)
}

fn new_behavior(module: &Module, flag: NodeId) -> Option<FlagBehavior> {
    module.node(flag).as_tuple()?;
    let &[behavior, key, _] = module.record(flag.0).words else { return None };
    let old = behavior.is(Tag::Constant).then(|| module.constant(ConstId(behavior)).as_i64())??;
    let key = key.is(Tag::String).then(|| module.bytes(key))?;
    let mut rows = BEHAVIORS.iter().filter(|row| key.starts_with(row.0.as_bytes()) && module.has(row.3));
    rows.find(|row| row.1.iter().any(|behavior| i64::from(behavior.0) == old)).map(|row| row.2)
}
