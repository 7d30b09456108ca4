//! The globals that some globals keep alive.

use crate::error::Result;
use crate::ir::module::needs::{Need, Needs};
use crate::ir::word::Tag;
use crate::ir::{GlobalId, Module};

/// Some globals, and all those that their definitions need.
///
/// A definition needs what its code, initializer, aliasee, resolver, personality, prefix or prologue names, directly or
/// through constants, and the other members of its comdat. Metadata keeps nothing alive, so
/// [`Module::erase_globals`] accepts all the globals that are not reached, unless an annotation map uses one.
#[derive(Clone, Debug)]
pub struct Reach {
    /// Sorted.
    globals: Vec<GlobalId>,
}

impl Reach {
    /// What `roots` reach, themselves included.
    ///
    /// # Errors
    /// [`ErrorKind::Misuse`](crate::ErrorKind::Misuse) if a root was erased.
    pub fn new(module: &Module, roots: impl IntoIterator<Item = GlobalId>) -> Result<Self> {
        let (mut needs, mut globals) = (Needs::new(module), Vec::new());
        for root in roots {
            needs.add(module.existing(root.0)?, Need::Definition);
        }
        while let Some((word, need)) = needs.next() {
            match word.tag() {
                Tag::Comdat => needs.add_members(word)?,
                Tag::Constant if need > Need::Mention => needs.add_parts(word, need)?,
                Tag::Global if need > Need::Mention => {
                    globals.push(GlobalId(word));
                    needs.add_definition(GlobalId(word))?;
                }
                _ => {}
            }
        }
        globals.sort_unstable();
        globals.dedup();
        Ok(Self { globals })
    }

    /// Whether a global is reached.
    pub fn contains(&self, global: GlobalId) -> bool {
        self.globals.binary_search(&global).is_ok()
    }

    /// The globals that are reached, in the order of their ids.
    pub fn globals(&self) -> &[GlobalId] {
        &self.globals
    }
}
