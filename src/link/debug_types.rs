//! Debug types that have an identifier, and their members. By the one-definition rule, each is kept once.
//!
//! A type that the output has is not looked into again, which spares most of the debug info of a C++ or Rust input.

use foldhash::HashMap;

use super::transfer::Transfer;
use crate::ir::dwarf::{self, DebugFlags, SubprogramFlags};
use crate::ir::nodes::{Kind, at};
use crate::ir::schema::Record;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};

struct Identified {
    node: Word,
    tag: dwarf::Tag,
    is_declaration: bool,
}

#[derive(Default)]
pub(super) struct DebugTypes {
    by_identifier: HashMap<Word, Identified>,
    /// By their type, their kind, and their name or linkage name.
    members: HashMap<(Word, u8, Word), Word>,
}

fn is_identified(node: Record<'_>) -> bool {
    node.kind == Kind::CompositeType as u8 && !node.word(at::CompositeType::identifier).is_null()
}

impl Transfer<'_> {
    /// The copy of a record, if it is a node that all inputs share.
    #[inline]
    pub(super) fn shared_debug_node(&mut self, word: Word, node: Record<'_>) -> Option<Word> {
        let (scope, name) = match word.is(Tag::Node).then(|| Kind::of(node.kind))? {
            _ if is_identified(node) => return self.identified_type(word, node),
            Kind::DerivedType if node.get::<dwarf::Tag>(at::DerivedType::tag) == dwarf::Tag::MEMBER => {
                (at::DerivedType::scope, at::DerivedType::name)
            }
            Kind::Subprogram
                if !node
                    .get::<SubprogramFlags>(at::Subprogram::subprogram_flags)
                    .contains(SubprogramFlags::DEFINITION) =>
            {
                (at::Subprogram::scope, at::Subprogram::linkage_name)
            }
            _ => return None,
        };
        let (scope, name) = (node.word(scope), node.word(name));
        let is_member = scope.is(Tag::Node) && !name.is_null() && is_identified(self.source.record(scope));
        if !is_member || node.storage != Storage::Uniqued {
            return None;
        }
        let key = (self.word(scope), node.kind, self.word(name));
        let known = self.linker.debug_types.members.get(&key).copied();
        Some(known.unwrap_or_else(|| {
            // Its key keeps it apart from every other node, so it needs no look-up by content.
            let copy = self.add_hollow(word, Storage::Uniqued);
            self.linker.debug_types.members.insert(key, copy);
            copy
        }))
    }

    fn identified_type(&mut self, word: Word, node: Record<'_>) -> Option<Word> {
        let identifier = self.word(node.word(at::CompositeType::identifier));
        let tag = node.get(at::CompositeType::tag);
        let is_declaration = node.get::<DebugFlags>(at::CompositeType::flags).contains(DebugFlags::FWD_DECL);
        let Some(known) = self.linker.debug_types.by_identifier.get_mut(&identifier) else {
            let node = self.add_hollow(word, Storage::Distinct);
            self.linker.debug_types.by_identifier.insert(identifier, Identified { node, tag, is_declaration });
            return Some(node);
        };
        if known.tag != tag {
            // It is distinct so that its members can name it before it is filled.
            return Some(self.add_hollow(word, Storage::Distinct));
        }
        if known.is_declaration && !is_declaration {
            known.is_declaration = false;
            self.hollow.push_back((word, known.node));
        }
        Some(known.node)
    }
}
