//! Module flags, and the other named metadata that LLVM reads.

use foldhash::{HashMap, HashSet};

use super::Verifier;
use super::fault::Place;
use crate::ir::release::Rule;
use crate::ir::typing::{Abridged, Checked, require};
use crate::ir::word::{Tag, Word};
use crate::ir::{NodeId, nodes};

const FLAGS: &[u8] = b"llvm.module.flags";
const UNITS: &[u8] = b"llvm.dbg.cu";

/// How the linker merges a module flag.
mod behaviour {
    pub(super) const ERROR: i64 = 1;
    pub(super) const REQUIRE: i64 = 3;
    pub(super) const APPEND: i64 = 5;
    pub(super) const APPEND_UNIQUE: i64 = 6;
    pub(super) const MAX: i64 = 7;
    pub(super) const MIN: i64 = 8;
}

impl<'a> Verifier<'a> {
    fn nodes_named(&self, name: &[u8]) -> &'a [Word] {
        self.module.metadata_named(name).map_or(&[], |named| named.nodes().words())
    }

    pub(super) fn integer_flag(&self, key: &[u8]) -> Option<i64> {
        self.nodes_named(FLAGS).iter().find_map(|&flag| match self.tuple(flag)? {
            &[_, name, value] if self.text(name) == Some(key) => self.integer(value),
            _ => None,
        })
    }

    /// Whether LLVM's reader keeps the module's debug info.
    pub(super) fn has_debug_version(&self) -> bool {
        self.integer_flag(b"Debug Info Version") == Some(3)
    }

    pub(super) fn check_named_metadata(&self) {
        let mut names = HashSet::default();
        for named in self.module.named_metadata() {
            let (name, nodes) = (named.name(), named.nodes().words());
            self.place.set(Place { root: Some(("!", name)), ..Place::default() });
            self.reach(nodes);
            if !names.insert(name) {
                self.check(Err("other named metadata has this name".into()));
            } else if name == FLAGS {
                self.check_flags(nodes);
            } else if name == UNITS {
                let are_units = nodes.iter().all(|&node| self.node_kind(node) == Some(nodes::Kind::CompileUnit));
                self.check_debug(are_units.then_some(()).ok_or("this list can hold only compile units".into()));
            } else if name.starts_with(b"llvm.dbg.") {
                self.check_debug(Err("`llvm.dbg.cu` is the only name that can start with `llvm.dbg.`".into()));
            } else if name == b"llvm.errno.tbaa" && nodes.is_empty() && self.has(Rule::ErrnoTypes) {
                self.check(Err("this list cannot be empty".into()));
            } else if matches!(name, b"llvm.ident" | b"llvm.commandline") {
                let are_strings =
                    nodes.iter().all(|&node| matches!(self.tuple(node), Some([only]) if only.is(Tag::String)));
                self.check(are_strings.then_some(()).ok_or("each entry must hold one string".into()));
            } else if name == b"llvm.dependent-libraries" {
                // LLVM has no such rule, and crashes as it writes the module.
                let are_named =
                    nodes.iter().all(|&node| matches!(self.tuple(node), Some([first, ..]) if first.is(Tag::String)));
                self.check(are_named.then_some(()).ok_or("each entry must start with the name of a library".into()));
            }
        }
    }

    fn check_flags(&self, flags: &[Word]) {
        let (mut values, mut requirements) = (HashMap::default(), Vec::new());
        for &flag in flags {
            self.check(self.check_flag(flag, &mut values, &mut requirements));
        }
        for (key, value) in requirements {
            if values.get(key) != Some(&value) {
                self.check(Err(format!(
                    "the flag \"{}\" is missing, or lacks the value that another requires",
                    Abridged(key)
                )));
            }
        }
        let [platform, version] = [&b"aarch64-elf-pauthabi-platform"[..], b"aarch64-elf-pauthabi-version"]
            .map(|key| values.contains_key(key));
        if platform != version && self.has(Rule::PairedPointerAuthFlags) {
            self.check(Err("the flags of the pointer authentication ABI's platform and version go together".into()));
        }
    }

    fn check_flag(
        &self,
        flag: Word,
        values: &mut HashMap<&'a [u8], Word>,
        requirements: &mut Vec<(&'a [u8], Word)>,
    ) -> Checked {
        let Some(&[merge, key, value]) = self.tuple(flag) else { return Err("a flag must have three operands".into()) };
        let last = if self.has(Rule::MinimumFlags) { behaviour::MIN } else { behaviour::MAX };
        let merge = self.integer(merge).filter(|merge| (behaviour::ERROR..=last).contains(merge));
        let merge = merge.ok_or_else(|| format!("a flag must start with a behaviour from 1 to {last}"))?;
        let key = self.text(key).ok_or("the name of a flag must be a string")?;
        let name = Abridged(key);
        if merge == behaviour::REQUIRE {
            let pair = self.tuple(value).and_then(|pair| <[Word; 2]>::try_from(pair).ok());
            let required = pair.and_then(|[key, value]| Some((self.text(key)?, value)));
            requirements.push(
                required.ok_or_else(|| format!("the flag \"{name}\" must require a pair of a name and a value"))?,
            );
            return Ok(());
        }
        require!(values.insert(key, value).is_none(), "the flag \"{name}\" is given twice");
        let needs_integer = matches!(merge, behaviour::MAX | behaviour::MIN)
            || matches!(key, b"wchar_size" | b"SemanticInterposition" | b"Code Model");
        require!(!needs_integer || self.integer_type(value).is_some(), "the flag \"{name}\" must be an integer");
        require!(
            merge != behaviour::MIN || self.integer(value).is_none_or(|value| value >= 0),
            "the flag \"{name}\" cannot be negative"
        );
        let needs_node = matches!(merge, behaviour::APPEND | behaviour::APPEND_UNIQUE) || key == b"CG Profile";
        require!(!needs_node || value.is(Tag::Node), "the flag \"{name}\" must be a node");
        if key == b"CG Profile" {
            let is_function = |word: Word| {
                word.is_null() || self.as_global(self.strip_casts(word)).is_some_and(|it| it.as_function().is_some())
            };
            let is_edge = |&edge: &Word| match self.tuple(edge) {
                Some(&[from, to, count]) => is_function(from) && is_function(to) && self.integer_type(count).is_some(),
                _ => false,
            };
            require!(
                self.tuple(value).unwrap_or_default().iter().all(is_edge),
                "each entry of \"CG Profile\" must be two functions and a count"
            );
        }
        Ok(())
    }

    pub(super) fn check_compile_units(&self) {
        let (units, listed) = (&self.reached.borrow().compile_units, HashSet::from_iter(self.nodes_named(UNITS)));
        for &unit in units.iter().filter(|unit| !listed.contains(&unit.0)) {
            self.place.set(Place { node: Some::<NodeId>(unit), ..Place::default() });
            self.check_debug(Err("the compile unit is not listed in `!llvm.dbg.cu`".into()));
        }
        self.place.take();
        self.warn(|| {
            let is_versioned = units.is_empty() || self.has_debug_version();
            require!(is_versioned, "debug info is dropped without the module flag \"Debug Info Version\" of 3");
            Ok(())
        });
    }
}
