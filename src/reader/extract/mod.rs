//! Extracting functions, with what they need, as a module that stands alone.

mod units;

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use self::units::Units;
use super::Reader;
use super::store::Store;
use crate::error::Result;
use crate::format::store::Listing;
use crate::format::{CUSTOM_KINDS, annotation_map};
use crate::ir::body::BodyData;
use crate::ir::globals::{Kind, at};
use crate::ir::module::NamedData;
use crate::ir::module::needs::{Need, Needs, Source, comdat_of, is_local, is_unlinkable, linkage_of};
use crate::ir::schema::Record;
use crate::ir::word::{GlobalId, Tag, Word};
use crate::ir::{Linkage, Module, Visibility, types};

const UNITS: &[u8] = b"llvm.dbg.cu";

/// What [`Reader::extract`] does with the globals that the chosen functions use.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ExtractOptions {
    local_definitions: bool,
    is_linkable: bool,
    is_recursive: bool,
}

impl Default for ExtractOptions {
    fn default() -> Self {
        Self { local_definitions: true, is_linkable: true, is_recursive: false }
    }
}

impl ExtractOptions {
    /// Whether `private`, `internal` and `linkonce` globals are copied with their definitions, as they are by default:
    /// no other module is bound to supply them.
    ///
    /// Otherwise they are declared, like all other globals, and the piece is made to link with other such pieces. A
    /// local symbol becomes external and hidden, a chosen `linkonce` function becomes `weak`, and the module's
    /// assembly is left out, since every piece would define its symbols.
    #[must_use]
    pub fn with_local_definitions(mut self, local_definitions: bool) -> Self {
        self.local_definitions = local_definitions;
        self
    }

    /// Whether the piece is to be compiled and linked, as it is by default. A comdat then comes with all its members,
    /// and an external definition that had to come along unchosen becomes `weak_odr`, so that it clashes with no other
    /// piece.
    ///
    /// Otherwise the piece is for reading: each definition keeps its linkage, and less of the file is decoded.
    #[must_use]
    pub fn with_linkable(mut self, is_linkable: bool) -> Self {
        self.is_linkable = is_linkable;
        self
    }

    /// Whether every definition that the chosen globals reach is copied, so that the piece declares only what the module
    /// does. It is off by default.
    #[must_use]
    pub fn with_recursive(mut self, is_recursive: bool) -> Self {
        self.is_recursive = is_recursive;
        self
    }

    fn shares_locals(&self) -> bool {
        self.is_linkable && !self.local_definitions
    }
}

impl Source for Reader<'_> {
    fn words_of(&self, record: Word) -> Result<Record<'_>> {
        self.store.bare_record(record)
    }

    fn definition_of(&self, global: GlobalId) -> Result<Record<'_>> {
        self.store.whole_record(global.0)
    }

    fn body_of(&self, global: GlobalId) -> Result<Option<&BodyData>> {
        self.store.bare_body(global)
    }

    fn symbol(&self, name: &[u8]) -> Result<Option<GlobalId>> {
        self.find(name)
    }

    fn all_globals(&self) -> impl Iterator<Item = Word> {
        (0..self.store.global_count()).map(|index| Word::new(Tag::Global, index))
    }
}

struct Extraction<'r, 'a> {
    reader: &'r Reader<'a>,
    options: ExtractOptions,
    chosen: HashSet<GlobalId>,
    needs: Needs<'r, Reader<'a>>,
    units: Units<'r, 'a>,
}

/// A wide integer and a string of the same index are one entry.
fn entry_of(word: Word) -> Word {
    if word.is(Tag::Wide) { Word::new(Tag::String, word.index()) } else { word }
}

impl<'r> Extraction<'r, '_> {
    /// Takes the named metadata, the custom kinds and the annotation maps.
    fn add_roots(&mut self, module: &mut Module) -> Result<()> {
        let store = &self.reader.store;
        for item in 0..store.list_len(Listing::Roots) {
            let record = store.listed(Listing::Roots, item)?;
            if record.kind == CUSTOM_KINDS {
                self.needs.add_all(record.words, Need::Mention);
                module.custom_kinds.extend_from_slice(record.words);
                continue;
            }
            let (name, nodes) = (record.words[0], &record.words[1..]);
            if store.bytes(name)? == UNITS {
                nodes.iter().try_for_each(|&unit| self.units.list_variables(unit))?;
            } else {
                self.needs.add_all(nodes, Need::Mention);
            }
            self.needs.add(name, Need::Mention);
            module.named_metadata.push(NamedData { name, nodes: nodes.to_vec() });
        }
        for item in 0..store.list_len(Listing::Annotations) {
            let entries = &store.listed(Listing::Annotations, item)?.words[1..];
            self.needs.add_all(entries, Need::Address);
            module.insert_annotation_map(annotation_map(self.reader.map_name(item)?, entries)?);
        }
        Ok(())
    }

    fn close(&mut self) -> Result<()> {
        while let Some((word, need)) = self.needs.next() {
            match word.tag() {
                Tag::String | Tag::Wide => {}
                Tag::Global => self.follow_global(GlobalId(word), need)?,
                Tag::Node => self.units.follow(&mut self.needs, word)?,
                _ => self.needs.add_parts(word, need)?,
            }
            if word.is(Tag::Comdat) && self.options.is_linkable {
                self.needs.add_members(word)?;
            }
        }
        Ok(())
    }

    fn has_definition(&self, global: GlobalId) -> Result<bool> {
        let record = self.reader.words_of(global.0)?;
        Ok(match Kind::of(record.kind) {
            Kind::Variable => !record.word(at::Variable::initializer).is_null(),
            Kind::Function => self.reader.has_body(global)?,
            Kind::Alias | Kind::IFunc => true,
        })
    }

    fn follow_global(&mut self, global: GlobalId, need: Need) -> Result<()> {
        let record = self.reader.words_of(global.0)?;
        let is_copied = match need {
            Need::Mention => false,
            Need::Address if self.options.is_recursive => true,
            Need::Address if self.options.local_definitions => is_unlinkable(record),
            // Without a name, no other piece could supply it.
            Need::Address => self.options.is_linkable && record.word(at::Variable::name).is_null(),
            Need::Definition | Need::ThisDefinition => true,
        };
        if !is_copied && self.has_definition(global)? {
            return self.needs.add_declaration(global);
        }
        self.needs.add_definition(global)?;
        // The body is copied as it is stored, with any group or location that no instruction uses.
        if let Some(body) = self.reader.body_of(global)? {
            self.needs.add_all(&body.groups.words, Need::Mention);
            body.locations.iter().for_each(|at| self.needs.add_all(&[at.scope, at.inlined_at], Need::Mention));
        }
        Ok(())
    }

    /// The linkage that lets a definition link with those of other pieces.
    fn linkage_in_piece(&self, global: GlobalId, record: Record<'_>) -> Linkage {
        let (linkage, is_chosen) = (linkage_of(record), self.chosen.contains(&global));
        // Any piece's copy of a comdat may be the one that is kept, so all of them must offer the same symbols.
        let is_offered = self.options.shares_locals()
            && (is_chosen || !comdat_of(record).is_null())
            && !record.word(at::Variable::name).is_null();
        match linkage {
            Linkage::INTERNAL | Linkage::PRIVATE if is_offered => Linkage::EXTERNAL,
            Linkage::LINKONCE if is_offered => Linkage::WEAK,
            Linkage::LINKONCE_ODR if is_offered => Linkage::WEAK_ODR,
            Linkage::EXTERNAL if self.options.is_linkable && !is_chosen => Linkage::WEAK_ODR,
            _ => linkage,
        }
    }

    /// The kind and words that a record has in the new module.
    fn record(&self, word: Word) -> Result<(u8, Cow<'r, [Word]>)> {
        let (record, global) = (self.reader.words_of(word)?, GlobalId(word));
        if !word.is(Tag::Global) || !self.has_definition(global)? {
            return Ok((record.kind, record.words.into()));
        }
        let (kind, mut words) = if self.needs.is_defined(global) {
            let mut words = self.reader.definition_of(global)?.words.to_vec();
            let linkage = self.linkage_in_piece(global, record);
            // One without a name is the record's own, and may be too wide for a word.
            if linkage.name().is_some() {
                words[at::Variable::linkage] = Word::small(linkage.0);
            }
            (Kind::of(record.kind), words)
        } else {
            self.reader.declaration_of(global)?
        };
        if is_local(record) && !is_local(Record { words: &words, ..record }) {
            words[at::Variable::visibility] = Word::small(Visibility::HIDDEN.0);
            words[at::Variable::is_dso_local] = true.into();
        }
        Ok((kind as u8, words.into()))
    }

    /// Copies all that is needed, in the file's order, and returns the new index of each entry.
    fn copy(&self, module: &mut Module) -> Result<HashMap<Word, usize>> {
        let store = &self.reader.store;
        let mut wanted: Vec<Word> = self.needs.words().map(entry_of).collect();
        wanted.retain(|word| !word.is(Tag::Type) || word.index() >= types::BUILTIN.len());
        wanted.sort_unstable();
        wanted.dedup();
        let mut indexes = HashMap::default();
        for word in wanted {
            let index = if word.is(Tag::String) {
                module.strings.push(store.bytes(word)?)
            } else {
                let (kind, words) = self.record(word)?;
                module.push_record(word.tag(), kind, store.bare_record(word)?.storage, &words).index()
            };
            if self.needs.is_defined(GlobalId(word)) {
                module.set_body_data(GlobalId::at(index), store.bare_body(GlobalId(word))?.cloned().map(Box::new));
            }
            indexes.insert(word, index);
        }
        Ok(indexes)
    }
}

impl Reader<'_> {
    /// A module that defines the named functions, and declares or copies the globals that they use.
    ///
    /// It has the file's named metadata and annotation maps, and so all that those reach. Of debug info it has only
    /// the compile units that its globals are in, and of their variables, enums, types and imports those that it uses.
    ///
    /// # Errors
    /// [`ErrorKind::NotFound`](crate::ErrorKind::NotFound) if a function is not defined, and those of any look-up if
    /// the file is damaged or past a limit.
    pub fn extract(&self, functions: &[impl AsRef<[u8]>], options: &ExtractOptions) -> Result<Module> {
        let chosen = functions.iter().map(|name| self.defined_function(name.as_ref())).collect::<Result<Vec<_>>>()?;
        self.extract_globals(&chosen, options)
    }

    /// As [`extract`](Self::extract), for globals of any kind. One that is only declared stays so.
    ///
    /// # Errors
    /// Those of any look-up.
    pub fn extract_globals(&self, globals: &[GlobalId], options: &ExtractOptions) -> Result<Module> {
        let chosen = globals.iter().map(|&id| Ok(self.global(id)?.id())).collect::<Result<HashSet<_>>>()?;
        let mut needs = Needs::new(self);
        chosen.iter().for_each(|function| needs.add(function.0, Need::ThisDefinition));
        let mut extraction = Extraction { reader: self, options: *options, chosen, needs, units: Units::new(self) };
        let mut module = Module::new(self.release);
        extraction.add_roots(&mut module)?;
        extraction.close()?;
        // Only the list of units can name what is not needed.
        module.named_metadata.retain_mut(|named| {
            let was_empty = named.nodes.is_empty();
            named.nodes.retain(|&node| extraction.needs.has(node));
            was_empty || !named.nodes.is_empty()
        });
        let indexes = extraction.copy(&mut module)?;
        (module.release, *module.header) = match &self.store {
            Store::Irp(_) => (self.release, self.header()?.clone()),
            Store::Bitcode(bitcode) => bitcode.identity(),
        };
        if options.shares_locals() {
            (module.header.assembly, module.header.assembly_targets) = Default::default();
        }
        let copy_of = |word: Word| indexes.get(&entry_of(word)).map(|&index| Word::new(word.tag(), index));
        let renumber = |word: Word| copy_of(word).unwrap_or(word);
        extraction.units.clear_lists(&mut module, renumber);
        module.rewrite_words(renumber);
        module.check_structure(&self.limits)?;
        if matches!(self.store, Store::Bitcode(_)) {
            module.merge_duplicates();
        }
        extraction.units.fill_lists(&mut module, copy_of);
        module.canonicalize_attributes();
        module.shrink_to_fit();
        Ok(module)
    }
}
