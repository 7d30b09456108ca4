//! Finding the constants and metadata that roots reach, and which of them only one function does.

use super::constants::is_small;
use super::nodes::inline_fields;
use super::walk::{Visitor, Walk};
use crate::ir::Module;
use crate::ir::nodes::Kind;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};

/// The module, or a defined function. Functions count up from `MODULE`, in order.
pub(super) type Owner = u32;
pub(super) const NOBODY: Owner = 0;
pub(super) const MODULE: Owner = 1;

/// Lists constants after their operands. Small ones are listed for each function that uses them.
pub(super) struct ConstantOwners<'m> {
    module: &'m Module,
    /// The module, or else the last function that used the constant.
    pub(super) owners: Vec<Owner>,
    pub(super) of_module: Vec<Word>,
    /// One run for each function. It may hold constants that went to the module later.
    pub(super) of_functions: Vec<Word>,
    current: Owner,
}

impl<'m> ConstantOwners<'m> {
    pub(super) fn new(module: &'m Module) -> Self {
        let owners = vec![NOBODY; module.table(Tag::Constant).len()];
        Self { module, owners, of_module: Vec::new(), of_functions: Vec::new(), current: MODULE }
    }

    #[inline]
    pub(super) fn add(&mut self, walk: &mut Walk<'m>, word: Word, owner: Owner) {
        if word.is(Tag::Constant) && self.owners[word.index()] != owner && self.owners[word.index()] != MODULE {
            let outer = std::mem::replace(&mut self.current, owner);
            walk.run(word, self);
            self.current = outer;
        }
    }
}

impl<'m> Visitor<'m> for ConstantOwners<'m> {
    fn enter(&mut self, word: Word) -> Option<&'m [Word]> {
        let owner = word.is(Tag::Constant).then(|| self.owners[word.index()])?;
        if owner == self.current || owner == MODULE {
            return None;
        }
        if owner != NOBODY && self.current != MODULE && !is_small(self.module, word) {
            self.add(&mut Walk::default(), word, MODULE);
            return None;
        }
        self.owners[word.index()] = self.current;
        Some(self.module.table(Tag::Constant).words_of(word.index()))
    }

    fn leave(&mut self, word: Word) {
        if self.current == MODULE { &mut self.of_module } else { &mut self.of_functions }.push(word);
    }
}

/// A number for each thing that can be metadata: a string, node, constant or global.
#[derive(Default)]
pub(super) struct MetadataMap {
    /// Where each tag's entries start.
    starts: [u32; 32],
    entries: Vec<u32>,
}

impl MetadataMap {
    pub(super) fn new(module: &Module) -> Self {
        let (mut starts, mut len) = ([0; 32], module.strings.len());
        for tag in [Tag::Node, Tag::Constant, Tag::Global] {
            starts[tag as usize] = len as u32;
            len += module.table(tag).len();
        }
        Self { starts, entries: vec![0; len] }
    }

    #[inline]
    fn position(&self, word: Word) -> usize {
        self.starts[(word.0 >> Word::INDEX_BITS) as usize] as usize + word.index()
    }

    #[inline]
    pub(super) fn get(&self, word: Word) -> u32 {
        self.entries[self.position(word)]
    }

    #[inline]
    pub(super) fn set(&mut self, word: Word, value: u32) {
        let position = self.position(word);
        self.entries[position] = value;
    }

    pub(super) fn clear(&mut self) {
        self.entries.fill(0);
    }
}

/// Lists metadata so that a uniqued node follows the uniqued nodes that it names, wherever there is no cycle.
/// LLVM reads that order fastest.
pub(super) struct MetadataOwners<'m> {
    module: &'m Module,
    pub(super) owners: MetadataMap,
    pub(super) found: Vec<Word>,
    /// For each kind of node, the fields that its record holds in place.
    inline_fields: Vec<u32>,
    current: Owner,
    /// The node that the walk starts from. Other distinct nodes wait for walks of their own.
    root: Word,
    waiting: Vec<Word>,
    shared: Vec<Word>,
}

impl<'m> MetadataOwners<'m> {
    pub(super) fn new(module: &'m Module) -> Self {
        Self {
            module,
            owners: MetadataMap::new(module),
            found: Vec::new(),
            inline_fields: Kind::ALL.iter().map(|&kind| inline_fields(kind, module.release())).collect(),
            current: MODULE,
            root: Word::NULL,
            waiting: Vec::new(),
            shared: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn add(&mut self, walk: &mut Walk<'m>, word: Word, owner: Owner) {
        let known = self.owners.get(word);
        if known != owner && known != MODULE {
            self.add_new(walk, word, owner);
        }
    }

    fn add_new(&mut self, walk: &mut Walk<'m>, word: Word, owner: Owner) {
        self.current = owner;
        self.waiting.push(word);
        while let Some(root) = self.waiting.pop() {
            self.root = root;
            walk.run(root, self);
        }
        // What two functions reach goes to the module, and with it all that it reaches.
        while let Some(word) = self.shared.pop() {
            if self.owners.get(word) == MODULE {
                continue;
            }
            self.owners.set(word, MODULE);
            if word.is(Tag::Node) {
                let skipped = self.skipped(word);
                let words = self.module.table(Tag::Node).words_of(word.index()).iter().enumerate();
                let named = words.filter(|&(at, &word)| is_metadata(word) && (at >= 32 || skipped >> at & 1 == 0));
                self.shared.extend(named.map(|(_, &word)| word));
            }
        }
    }
}

#[inline]
pub(super) fn is_metadata(word: Word) -> bool {
    !word.is_int() && !word.is(Tag::Wide)
}

impl<'m> Visitor<'m> for MetadataOwners<'m> {
    #[inline]
    fn enter(&mut self, word: Word) -> Option<&'m [Word]> {
        let owner = is_metadata(word).then(|| self.owners.get(word))?;
        if owner != NOBODY {
            if owner != self.current && owner != MODULE {
                self.shared.push(word);
            }
            return None;
        }
        if !word.is(Tag::Node) {
            self.owners.set(word, self.current);
            self.found.push(word);
            return None;
        }
        let nodes = self.module.table(Tag::Node);
        if nodes.entries[word.index()].storage != Storage::Uniqued && word != self.root {
            self.waiting.push(word);
            return None;
        }
        self.owners.set(word, self.current);
        Some(nodes.words_of(word.index()))
    }

    #[inline]
    fn leave(&mut self, word: Word) {
        self.found.push(word);
    }

    #[inline]
    fn skipped(&self, word: Word) -> u32 {
        self.inline_fields[usize::from(self.module.table(Tag::Node).entries[word.index()].kind)]
    }
}
