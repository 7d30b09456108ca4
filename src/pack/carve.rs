//! Taking one module out of a pool.

use foldhash::HashMap;

use super::outline::Outline;
use crate::error::{Result, ensure};
use crate::format::annotation_map;
use crate::ir::module::NamedData;
use crate::ir::table::Storage;
use crate::ir::word::{GlobalId, Tag, Word};
use crate::ir::{Module, Release, types};

struct Carver<'p> {
    pool: &'p Module,
    module: Module,
    /// By a word's top five bits and its index: one more than the module's index, or zero. Other words have none.
    indexes: [Vec<u32>; 32],
    /// By table: the pool's records in the module's order.
    sequences: [Vec<Word>; 8],
}

impl Carver<'_> {
    #[inline(always)]
    fn word(&mut self, word: Word) -> Word {
        let top = if word.is(Tag::Wide) { Tag::String as usize } else { (word.0 >> Word::INDEX_BITS) as usize };
        let Some(index) = self.indexes[top].get_mut(word.index()) else { return word };
        if *index == 0 {
            *index = 1 + if word.is_record() {
                self.sequences[word.table()].push(word);
                self.sequences[word.table()].len() as u32 - 1
            } else {
                self.module.strings.push(self.pool.strings.get(word.index())) as u32
            };
        }
        Word(word.0 - word.index() as u32 + *index - 1)
    }

    fn words(&mut self, words: &[Word]) -> Vec<Word> {
        words.iter().map(|&word| self.word(word)).collect()
    }

    /// Copies every record that has been named, and so on.
    fn drain(&mut self, variants: &HashMap<Word, Word>) {
        let mut words = Vec::new();
        while let Some(tag) =
            Tag::TABLES.into_iter().find(|&tag| self.module.table(tag).len() < self.sequences[tag.table()].len())
        {
            while let Some(label) = self.sequences[tag.table()].get(self.module.table(tag).len()) {
                let holder = *variants.get(label).unwrap_or(label);
                let record = self.pool.record(holder);
                words.clear();
                words.extend(record.words.iter().map(|&word| self.word(word)));
                let index = self.module.table_mut(tag).push(record.kind, record.storage, &words);
                if let Some(mut body) =
                    (tag == Tag::Global).then(|| self.pool.body_data(GlobalId(holder))).flatten().cloned()
                {
                    body.for_each_word_mut(|word| *word = self.word(*word));
                    self.module.set_body_data(GlobalId::at(index), Some(Box::new(body)));
                }
            }
        }
    }
}

/// The pool's module with this number. Its globals are numbered in the order of its outline.
///
/// Its structure is the caller's to check.
pub(super) fn carve(pool: &Module, number: usize) -> Result<Module> {
    let outline = Outline::of(pool, number)?;
    let mut indexes: [Vec<u32>; 32] = Default::default();
    indexes[Tag::String as usize] = vec![0; pool.strings.len()];
    Tag::TABLES.into_iter().for_each(|tag| indexes[tag as usize] = vec![0; pool.table(tag).len()]);
    let mut carver =
        Carver { pool, module: Module::new(Release::new(outline.release)?), indexes, sequences: Default::default() };
    (0..types::BUILTIN.len()).for_each(|index| _ = carver.word(Word::new(Tag::Type, index)));
    carver.words(&outline.globals);
    *carver.module.custom_kinds = carver.words(&outline.custom_kinds);
    for list in &outline.named_metadata {
        let named = NamedData { name: carver.word(list[0]), nodes: carver.words(&list[1..]) };
        carver.module.named_metadata.push(named);
    }
    for list in &outline.annotation_maps {
        let entries = carver.words(&list[1..]);
        carver.module.insert_annotation_map(annotation_map(pool.bytes(list[0]), &entries)?);
    }
    carver.words(&outline.unused_types);
    carver.drain(&outline.variants.iter().map(|&[label, holder]| (label, holder)).collect());
    for comdat in &outline.unused_comdats {
        let words = carver.words(comdat);
        carver.module.push_record(Tag::Comdat, 0, Storage::Distinct, &words);
    }
    let mut module = carver.module;
    let is_whole = module.table(Tag::Global).len() == outline.globals.len()
        && outline.header.len() == module.header.fields().len();
    ensure!(is_whole, Malformed, "the outline of module {number} does not list its globals or its header");
    module
        .header
        .fields()
        .into_iter()
        .zip(outline.header)
        .for_each(|((_, field), word)| *field = pool.bytes(word).to_vec());
    Ok(module)
}
