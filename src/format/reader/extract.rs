//! Extracting functions, with what they need, as a module that stands alone.

use std::borrow::Cow;

use foldhash::HashMap;

use super::Reader;
use super::store::Store;
use crate::error::Result;
use crate::format::container::BlockKind;
use crate::format::decode::{annotation_map, implicit_records};
use crate::format::family::CUSTOM_KINDS;
use crate::ir::globals::{Kind, at};
use crate::ir::module::NamedData;
use crate::ir::word::{GlobalId, Tag, Word};
use crate::ir::{Linkage, Module, constants, types};

/// What [`Reader::extract`] does with the globals that the chosen functions use.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ExtractOptions {
    local_definitions: bool,
}

impl Default for ExtractOptions {
    fn default() -> Self {
        Self { local_definitions: true }
    }
}

impl ExtractOptions {
    /// Whether `private` and `internal` globals are copied with their definitions, as they are by default: no other
    /// module could supply them. Otherwise they are declared, like all other globals.
    #[must_use]
    pub fn with_local_definitions(mut self, local_definitions: bool) -> Self {
        self.local_definitions = local_definitions;
        self
    }
}

/// How much is wanted of the globals that a word leads to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    /// Only metadata names it.
    Declaration,
    /// Code uses it.
    LocalDefinition,
    /// It was chosen, or is what an alias or a block address stands on.
    Definition,
}

struct Extraction<'s, 'a> {
    store: &'s Store<'a>,
    use_need: Need,
    needs: HashMap<Word, Need>,
    pending: Vec<(Word, Need)>,
}

impl<'s> Extraction<'s, '_> {
    fn want(&mut self, words: &[Word], need: Need) {
        for &word in words.iter().filter(|word| !word.is_int() && word.tag() < Tag::Instruction) {
            let word = if word.is(Tag::Wide) { Word::new(Tag::String, word.index()) } else { word };
            let need = if word.is(Tag::Constant) || word.is(Tag::Global) { need } else { Need::Declaration };
            if self.needs.get(&word).is_none_or(|&known| known < need) {
                self.needs.insert(word, need);
                self.pending.extend(word.is_record().then_some((word, need)));
            }
        }
    }

    fn is_defined(&self, global: Word) -> Result<bool> {
        let linkage = self.store.bare_record(global)?.word(at::Variable::linkage).0;
        let is_local = [Linkage::INTERNAL, Linkage::PRIVATE].contains(&Linkage::from_number(linkage));
        Ok(self.needs[&global] >= if is_local { Need::LocalDefinition } else { Need::Definition })
    }

    /// The kind and words that a record has in the new module.
    fn record(&self, word: Word) -> Result<(u8, Cow<'s, [Word]>)> {
        let record = self.store.bare_record(word)?;
        let is_declared = word.is(Tag::Global)
            && match Kind::of(record.kind) {
                Kind::Variable => record.word(at::Variable::initializer).is_null(),
                Kind::Function => !self.store.has_body(GlobalId(word))?,
                Kind::Alias | Kind::IFunc => false,
            };
        if !word.is(Tag::Global) || is_declared || self.is_defined(word)? {
            return Ok((record.kind, record.words.into()));
        }
        let is_code =
            self.store.bare_record(record.word(at::Variable::value_type))?.kind == types::Kind::Function as u8;
        let kind = if is_code { Kind::Function } else { Kind::Variable };
        let kept = if kind as u8 == record.kind { kind.schema().fields.len() } else { at::Alias::aliasee };
        let mut words = record.words[..kept].to_vec();
        words.resize(kind.schema().fields.len(), Word::NULL);
        let of_definitions: &[usize] = if is_code {
            &[at::Function::comdat, at::Function::prefix, at::Function::prologue, at::Function::personality]
        } else {
            &[at::Variable::comdat, at::Variable::initializer]
        };
        for &field in of_definitions.iter().chain(&[at::Variable::linkage, at::Variable::dll_storage]) {
            words[field] = Word::NULL;
        }
        Ok((kind as u8, words.into()))
    }

    fn close(&mut self) -> Result<()> {
        while let Some((word, need)) = self.pending.pop() {
            let (kind, words) = self.record(word)?;
            let need = match word.tag() {
                Tag::Constant if kind == constants::Kind::BlockAddress as u8 => Need::Definition,
                Tag::Global if matches!(Kind::of(kind), Kind::Alias | Kind::IFunc) => Need::Definition,
                Tag::Global => self.use_need,
                _ => need,
            };
            self.want(&words, need);
            if word.is(Tag::Global)
                && self.is_defined(word)?
                && let Some(body) = self.store.bare_body(GlobalId(word))?
            {
                for inst in &body.insts {
                    let need = if inst.kind.is_debug_record() { Need::Declaration } else { self.use_need };
                    body.for_each_leaf(&body.words[inst.whole_range()], &mut |word| self.want(&[word], need));
                }
                body.clone().for_each_word_mut(|word| self.want(&[*word], Need::Declaration));
            }
        }
        Ok(())
    }

    /// Copies all that is wanted, in the file's order, and returns how words change.
    fn copy(&self, module: &mut Module) -> Result<impl Fn(Word) -> Word + use<>> {
        let mut wanted: Vec<Word> = self.needs.keys().copied().collect();
        wanted.retain(|word| word.index() >= implicit_records(Some(word.tag())));
        wanted.sort_unstable();
        let mut indexes: HashMap<Word, usize> = HashMap::default();
        for word in wanted {
            let index = if word.is(Tag::String) {
                module.strings.push(self.store.bytes(word)?)
            } else {
                let (kind, words) = self.record(word)?;
                module.push_record(word.tag(), kind, self.store.bare_record(word)?.storage, &words).index()
            };
            if word.is(Tag::Global) && self.is_defined(word)? {
                let body = self.store.bare_body(GlobalId(word))?;
                module.set_body_data(GlobalId::at(index), body.cloned().map(Box::new));
            }
            indexes.insert(word, index);
        }
        Ok(move |word: Word| {
            let key = if word.is(Tag::Wide) { Word::new(Tag::String, word.index()) } else { word };
            indexes.get(&key).map_or(word, |&index| Word::new(word.tag(), index))
        })
    }
}

impl Reader<'_> {
    /// A module that defines the named functions, and declares or copies the globals that they use.
    ///
    /// It has the file's named metadata and annotation maps, and so all that those reach. It is an error of kind
    /// `NotFound` if a function is not defined.
    pub fn extract(&self, functions: &[impl AsRef<[u8]>], options: &ExtractOptions) -> Result<Module> {
        let store = &self.store;
        let use_need = if options.local_definitions { Need::LocalDefinition } else { Need::Declaration };
        let mut extraction = Extraction { store, use_need, needs: HashMap::default(), pending: Vec::new() };
        for name in functions {
            extraction.want(&[self.defined_function(name.as_ref())?.0], Need::Definition);
        }
        let mut module = Module::new(self.release);
        *module.header = self.header()?.clone();
        for item in 0..store.file.directory.items(BlockKind::Roots) {
            let record = store.listed(BlockKind::Roots, item)?;
            extraction.want(record.words, Need::Declaration);
            match record.words {
                kinds if record.kind == CUSTOM_KINDS => module.custom_kinds.extend_from_slice(kinds),
                words => module.named_metadata.push(NamedData { name: words[0], nodes: words[1..].to_vec() }),
            }
        }
        for item in 0..store.file.directory.items(BlockKind::Annotations) {
            let entries = &store.listed(BlockKind::Annotations, item)?.words[1..];
            extraction.want(entries, use_need);
            module.insert_annotation_map(annotation_map(self.map_name(item)?, entries)?);
        }
        extraction.close()?;
        let renumber = extraction.copy(&mut module)?;
        module.rewrite_words(renumber);
        module.check_structure(store.file.budget.limits())?;
        Ok(module)
    }
}
