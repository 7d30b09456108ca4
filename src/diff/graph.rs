//! The records that one module's roots reach, who uses each, and hashes that do not depend on ids.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::{Index, IndexMut};

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};

use super::flat::FlatBody;
use crate::ir::schema::Record;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{Module, globals, nodes, types};

/// How far the hash of a record looks where there are cycles.
const CYCLE_DEPTH: usize = 8;

pub(super) fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

pub(super) fn hash_all(values: impl IntoIterator<Item = u64>) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    values.into_iter().for_each(|value| hasher.write_u64(value));
    hasher.finish()
}

/// A value for each record of a module.
pub(super) struct PerRecord<T>([Vec<T>; 8]);

impl<T: Clone + Default> PerRecord<T> {
    pub(super) fn new(module: &Module) -> Self {
        Self(module.tables.each_ref().map(|table| vec![T::default(); table.len()]))
    }
}

impl<T> Index<Word> for PerRecord<T> {
    type Output = T;

    fn index(&self, word: Word) -> &T {
        &self.0[word.table()][word.index()]
    }
}

impl<T> IndexMut<Word> for PerRecord<T> {
    fn index_mut(&mut self, word: Word) -> &mut T {
        &mut self.0[word.table()][word.index()]
    }
}

pub(super) fn records_in(words: &[Word]) -> impl Iterator<Item = Word> {
    words.iter().copied().filter(|word| word.is_record())
}

pub(super) struct Graph<'m> {
    pub(super) module: &'m Module,
    /// All that the roots reach.
    pub(super) records: Vec<Word>,
    pub(super) bodies: HashMap<Word, FlatBody>,
    /// For each record, one more than the position in `uses` of its last use by a record.
    last_uses: PerRecord<u32>,
    /// A user, and the use before it, as in `last_uses`.
    uses: Vec<(Word, u32)>,
    string_hashes: Vec<u64>,
    /// Of a record's kind, numbers and strings.
    pub(super) shallow: PerRecord<u64>,
    /// Of a record and what it reaches. For a named global, a unit or a file, only of which one it is.
    pub(super) deep: PerRecord<u64>,
}

impl<'m> Graph<'m> {
    pub(super) fn both(modules: [&'m Module; 2]) -> [Self; 2] {
        let mut graphs = modules.map(Self::new);
        let files = graphs.each_ref().map(|graph| -> HashSet<&[u8]> {
            graph.records.iter().filter_map(|&word| graph.file_name(word)).collect()
        });
        graphs[0].hash_deeply(&files[1]);
        graphs[1].hash_deeply(&files[0]);
        graphs
    }

    fn new(module: &'m Module) -> Self {
        let mut graph = Self {
            module,
            records: Vec::new(),
            bodies: module.bodies().map(|body| (body.function.0, FlatBody::new(body.data))).collect(),
            last_uses: PerRecord::new(module),
            uses: Vec::new(),
            string_hashes: (0..module.strings.len()).map(|index| hash(module.strings.get(index))).collect(),
            shallow: PerRecord::new(module),
            deep: PerRecord::new(module),
        };
        let mut is_reached = PerRecord::<bool>::new(module);
        let mut is_new = |word: &Word| word.is_record() && !std::mem::replace(&mut is_reached[*word], true);
        let globals = || module.globals().map(|global| global.id.0);
        let in_bodies = globals().filter_map(|global| graph.bodies.get(&global)).flat_map(|body| &body.words);
        let named = module.named_metadata.iter().flat_map(|named| &named.nodes);
        let annotations = module.annotation_maps().flat_map(|map| map.iter()).flat_map(|(key, value)| [key.0, value.0]);
        let roots = module.unordered_roots().into_iter().chain(globals()).chain(in_bodies.chain(named).copied());
        graph.records.extend(roots.chain(annotations).filter(&mut is_new));
        let mut next = 0;
        while let Some(&user) = graph.records.get(next) {
            let record = module.record(user);
            for used in records_in(record.words) {
                graph.records.extend(Some(used).filter(&mut is_new));
                graph.uses.push((user, graph.last_uses[used]));
                graph.last_uses[used] = graph.uses.len() as u32;
            }
            let own = record.words.iter().map(|&word| graph.shallow_hash(word));
            graph.shallow[user] = hash((user.tag(), record.kind, record.storage, hash_all(own)));
            next += 1;
        }
        graph
    }

    pub(super) fn record(&self, word: Word) -> Record<'m> {
        self.module.record(word)
    }

    /// The records that name a record, once for each time.
    pub(super) fn users(&self, word: Word) -> impl Iterator<Item = Word> {
        let at = |position: u32| self.uses.get((position as usize).wrapping_sub(1));
        std::iter::successors(at(self.last_uses[word]), move |later| at(later.1)).map(|entry| entry.0)
    }

    pub(super) fn node_kind(&self, word: Word) -> Option<nodes::Kind> {
        word.is(Tag::Node).then(|| nodes::Kind::of(self.record(word).kind))
    }

    /// The name of a global, named struct or comdat, if it has one.
    pub(super) fn name(&self, word: Word) -> Option<&'m [u8]> {
        let record = self.record(word);
        let name = match word.tag() {
            Tag::Global => record.word(globals::at::Variable::name),
            Tag::Type if record.kind == types::Kind::NamedStruct as u8 => record.word(types::at::NamedStruct::name),
            Tag::Comdat => record.word(0),
            _ => Word::NULL,
        };
        (!name.is_null()).then(|| self.module.bytes(name))
    }

    pub(super) fn file_name(&self, word: Word) -> Option<&'m [u8]> {
        (self.node_kind(word)? == nodes::Kind::File)
            .then(|| nodes::File(self.record(word)).filename().unwrap_or_default())
    }

    /// Whether a change to a record is its own affair, and not that of its users.
    pub(super) fn is_boundary(&self, word: Word) -> bool {
        word.is(Tag::Global) || matches!(self.node_kind(word), Some(nodes::Kind::CompileUnit | nodes::Kind::File))
    }

    /// Whether the text of a record is part of the text of its users.
    pub(super) fn is_inline(&self, word: Word) -> bool {
        self.node_kind(word)
            .map_or_else(|| self.record(word).storage == Storage::Uniqued, |kind| kind == nodes::Kind::Expression)
    }

    /// Of a number or a string. Of any other word, only of its tag.
    pub(super) fn shallow_hash(&self, word: Word) -> u64 {
        match word.tag() {
            Tag::Int | Tag::Argument | Tag::Group => word.0.into(),
            Tag::String | Tag::Wide => self.string_hashes[word.index()],
            tag => !(tag as u64),
        }
    }

    pub(super) fn deep_hash(&self, word: Word) -> u64 {
        if word.is_record() { self.deep[word] } else { self.shallow_hash(word) }
    }

    pub(super) fn words_hash(&self, words: &[Word]) -> u64 {
        hash_all(words.iter().map(|&word| self.deep_hash(word)))
    }

    /// Of all that a record reaches, with its body, even if it is a boundary.
    pub(super) fn content_hash(&self, word: Word) -> u64 {
        let body = self.bodies.get(&word).map(|body| self.words_hash(&body.words));
        hash((self.combined(word), body))
    }

    fn combined(&self, word: Word) -> u64 {
        hash((self.shallow[word], hash_all(records_in(self.record(word).words).map(|part| self.deep[part]))))
    }

    fn hash_deeply(&mut self, other_files: &HashSet<&[u8]>) {
        // How many operands of each record have no hash yet.
        let mut pending = PerRecord::<u32>::new(self.module);
        let mut ready = Vec::new();
        for &word in &self.records {
            if self.is_boundary(word) && (word.is(Tag::Node) || self.name(word).is_some()) {
                // Files that the other module lacks all look alike, since they may have been renamed.
                let name = self.name(word).or(self.file_name(word).filter(|name| other_files.contains(name)));
                self.deep[word] = hash((self.node_kind(word), name));
            } else {
                self.deep[word] = self.shallow[word];
                pending[word] = records_in(self.record(word).words).count() as u32;
            }
            ready.extend((pending[word] == 0).then_some(word));
        }
        while let Some(word) = ready.pop() {
            let start = ready.len();
            for user in self.users(word) {
                ready.extend((pending[user] == 1).then_some(user));
                pending[user] = pending[user].saturating_sub(1);
            }
            ready[start..].iter().for_each(|&user| self.deep[user] = self.combined(user));
        }
        let cyclic: Vec<Word> = self.records.iter().copied().filter(|&word| pending[word] > 0).collect();
        for _ in 0..CYCLE_DEPTH {
            let hashes: Vec<u64> = cyclic.iter().map(|&word| self.combined(word)).collect();
            cyclic.iter().zip(hashes).for_each(|(&word, hash)| self.deep[word] = hash);
        }
    }
}
