//! What a module lists beside its globals: kinds of attachment, named metadata and annotation maps.

use foldhash::{HashMap, HashSet};

use super::output::Origin;
use super::transfer::Transfer;
use crate::error::{Result, bail};
use crate::ir::AnnotationMap;
use crate::ir::edit::FLAGS;
use crate::ir::module::NamedData;
use crate::ir::word::{ConstId, TypeId, Word};

#[derive(Default)]
pub(super) struct Lists {
    /// The position of each custom kind.
    kinds: HashMap<Word, usize>,
    /// The position of each name among the named metadata.
    names: HashMap<Word, usize>,
    /// Each name with each node that it lists.
    listed: HashSet<(Word, Word)>,
    /// By the name of the map, and the key.
    annotations: HashMap<(Vec<u8>, Word), Origin>,
}

impl Lists {
    /// Sorts attachments of `N` words, which end in a kind and a node. LLVM's own kinds come first, and are in order.
    pub(super) fn sort_attachments<const N: usize>(&self, words: &mut [Word]) {
        let argument = |attachment: &[Word; N]| if N == 3 { attachment[0] } else { Word::NULL };
        words.as_chunks_mut::<N>().0.sort_by_key(|it| (argument(it), self.kinds.get(&it[N - 2])));
    }
}

impl Transfer<'_> {
    pub(super) fn merge_kinds(&mut self) {
        let mut positions = Vec::new();
        for &kind in &self.source.custom_kinds {
            let kind = self.word(kind);
            let kinds = &mut self.linker.output.module.custom_kinds;
            positions.push(*self.linker.lists.kinds.entry(kind).or_insert_with(|| {
                kinds.push(kind);
                kinds.len() - 1
            }));
        }
        self.must_sort_attachments = !positions.is_sorted();
    }

    pub(super) fn merge_named_metadata(&mut self) -> Result<()> {
        let source = self.source;
        let is_flags = |named: &&NamedData| source.bytes(named.name) == FLAGS.as_bytes();
        for named in source.named_metadata.iter().filter(|named| !is_flags(named)) {
            let name = self.word(named.name);
            let nodes: Vec<Word> = named.nodes.iter().map(|&node| self.word(node)).collect();
            let position = self.position_of_list(name);
            let (listed, list) =
                (&mut self.linker.lists.listed, &mut self.linker.output.module.named_metadata[position]);
            list.nodes.extend(nodes.into_iter().filter(|&node| listed.insert((name, node))));
        }
        let flags = source.named_metadata.iter().find(is_flags);
        let flags =
            flags.map(|flags| (self.word(flags.name), Vec::from_iter(flags.nodes.iter().map(|&it| self.word(it)))));
        self.fill_hollow();
        let Some((name, flags)) = flags else { return Ok(()) };
        let position = self.position_of_list(name);
        self.linker.flags.merge(&mut self.linker.output, position, &flags)
    }

    fn position_of_list(&mut self, name: Word) -> usize {
        let lists = &mut self.linker.output.module.named_metadata;
        *self.linker.lists.names.entry(name).or_insert_with(|| {
            lists.push(NamedData { name, nodes: Vec::new() });
            lists.len() - 1
        })
    }

    pub(super) fn merge_annotations(&mut self) -> Result<()> {
        let source = self.source;
        for map in source.annotation_maps() {
            let entries: Vec<_> = map.iter().map(|(key, value)| (key, self.word(key.0), self.word(value.0))).collect();
            let (origins, output) = (&mut self.linker.lists.annotations, &mut self.linker.output);
            let empty = || AnnotationMap::new(map.name());
            let mut merged = output.module.insert_annotation_map(empty()).unwrap_or_else(empty);
            for (original, key, value) in entries {
                let origin = *origins.entry((map.name().to_vec(), key)).or_insert(output.origin());
                if merged.put(TypeId(key), ConstId(value)).is_some_and(|old| output.module.resolve(old.0) != value) {
                    let (name, ty, (earlier, later)) =
                        (map.name().escape_ascii(), source.brief(original), output.both(origin));
                    bail!(
                        Conflict,
                        "the annotation map \"{name}\" has one value for {ty} in {earlier} and another in {later}"
                    );
                }
            }
            output.module.insert_annotation_map(merged);
        }
        Ok(())
    }
}
