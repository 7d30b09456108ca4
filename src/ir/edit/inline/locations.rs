//! The debug locations of inlined code.

use foldhash::HashMap;

use super::Site;
use crate::ir::build::{AttributePlace, Builder};
use crate::ir::nodes::{Kind, at};
use crate::ir::table::Storage;
use crate::ir::word::{NodeId, Tag, Word};
use crate::ir::{DebugLoc, Module};

pub(super) struct Locations {
    /// The distinct location of the call, which tells this copy from every other. Null if the call has none.
    call: Word,
    /// Whether the copy's code has only the call's location, and so no variables.
    pub(super) is_flat: bool,
    /// The location of a callee's instruction that has none.
    pub(super) fallback: Option<DebugLoc>,
    /// What has become of the callee's location nodes.
    chains: HashMap<Word, Word>,
}

impl Builder<'_> {
    pub(super) fn plan_locations(&mut self, site: &mut Site) -> Locations {
        let module = &mut *self.module;
        let subprogram = |module: &Module, function| module.global(function).attachment("dbg");
        // In a function with debug info, the calls that the copy brings must have a location.
        site.location = site.location.or(subprogram(module, self.function).map(|scope| DebugLoc::new(0, 0, scope)));
        let call = site.location.map_or(Word::NULL, |location| {
            let mut words = [Word::NULL; at::Location::FIELDS];
            words[at::Location::line] = module.int_word(location.line.into());
            words[at::Location::column] = module.int_word(location.column.into());
            (words[at::Location::scope], words[at::Location::inlined_at]) = (location.scope, location.inlined_at);
            module.push_record(Tag::Node, Kind::Location as u8, Storage::Distinct, &words)
        });
        let set = module.attributes_at(self.function, AttributePlace::Function);
        let is_flat = call.is_null()
            || set.and_then(|set| module.attribute_text(set, "no-inline-line-tables")).is_some_and(|it| it != b"false");
        let fallback = site.location.filter(|_| is_flat || subprogram(module, site.callee).is_none());
        Locations { call, is_flat, fallback: fallback.map(|at| at.with_atom(0, 0)), chains: HashMap::default() }
    }
}

impl Locations {
    /// The location in the caller of an instruction that had this one in the callee.
    pub(super) fn inlined(&mut self, module: &mut Module, location: Option<DebugLoc>) -> Option<DebugLoc> {
        let Some(location) = location.filter(|_| !self.is_flat) else { return self.fallback };
        Some(DebugLoc { inlined_at: self.inlined_node(module, location.inlined_at), ..location })
    }

    /// A location node with the call at the end of its chain of `inlinedAt`. For null, that is the call itself.
    pub(super) fn inlined_node(&mut self, module: &mut Module, node: Word) -> Word {
        if self.call.is_null() {
            return node;
        }
        let is_location = |word: Word| word.is(Tag::Node) && module.node(NodeId(word)).code() == Kind::Location;
        let (mut chain, mut next, mut outer) = (Vec::new(), node, self.call);
        while is_location(next) {
            if let Some(&known) = self.chains.get(&next) {
                outer = known;
                break;
            }
            // A cycle ends at the call too.
            self.chains.insert(next, self.call);
            chain.push(next);
            next = module.record(next).word(at::Location::inlined_at);
        }
        for link in chain.into_iter().rev() {
            let (mut words, storage) = (module.record(link).words.to_vec(), module.record(link).storage);
            words.resize(at::Location::FIELDS, Word::NULL);
            words[at::Location::inlined_at] = outer;
            outer = match storage {
                Storage::Uniqued => module.intern(Tag::Node, Kind::Location as u8, &words),
                _ => module.push_record(Tag::Node, Kind::Location as u8, Storage::Distinct, &words),
            };
            self.chains.insert(link, outer);
        }
        outer
    }
}
