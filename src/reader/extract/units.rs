//! Cutting the lists of compile units down to what the extracted globals use.
//!
//! Every subprogram leads to its unit, and a unit lists the variables, enums and imports of the whole source file. So
//! the lists are not followed. An entry waits until something that it describes is needed.

use foldhash::HashMap;

use super::Reader;
use crate::error::Result;
use crate::ir::module::needs::{Need, Needs, Source};
use crate::ir::nodes::{Kind, at};
use crate::ir::schema::Record;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{Module, Node, NodeId};

/// The macros stay, as nothing says who uses which.
const LISTS: [usize; 4] =
    [at::CompileUnit::enums, at::CompileUnit::retained_types, at::CompileUnit::globals, at::CompileUnit::imports];

pub(super) struct Units<'r, 'a> {
    reader: &'r Reader<'a>,
    /// By node: what is needed once it is.
    waiting: HashMap<Word, Vec<Word>>,
    /// The lists that were not followed: the unit, the position in it, and the entries.
    cut: Vec<(Word, usize, &'r [Word])>,
}

impl<'r, 'a> Units<'r, 'a> {
    pub(super) fn new(reader: &'r Reader<'a>) -> Self {
        Self { reader, waiting: HashMap::default(), cut: Vec::new() }
    }

    /// The record of a word, if that is a node of one of these kinds.
    fn node(&self, word: Word, kinds: &[Kind]) -> Result<Option<Record<'r>>> {
        let record = word.is(Tag::Node).then(|| self.reader.words_of(word)).transpose()?;
        Ok(record.filter(|record| kinds.contains(&Kind::of(record.kind))))
    }

    /// The entries of one of a unit's lists. A malformed unit or list has none, and so is copied whole.
    fn list(&self, unit: Word, position: usize) -> Result<Option<&'r [Word]>> {
        let Some(unit) = self.node(unit, &[Kind::CompileUnit])?.filter(|unit| unit.storage == Storage::Distinct) else {
            return Ok(None);
        };
        let entries = self.node(unit.word(position), &[Kind::Tuple])?.map(|list| list.words);
        Ok(entries.filter(|entries| entries.iter().all(|entry| entry.is(Tag::Node) || entry.is_null())))
    }

    /// Makes each variable of a unit lead to it. Nothing else says which unit a variable in a namespace is of.
    pub(super) fn list_variables(&mut self, unit: Word) -> Result<()> {
        for &variable in self.list(unit, at::CompileUnit::globals)?.unwrap_or_default() {
            self.waiting.entry(variable).or_default().push(unit);
        }
        Ok(())
    }

    /// Adds what a node holds, but for the lists of a unit, and what waited for it.
    pub(super) fn follow(&mut self, needs: &mut Needs<'r, Reader<'a>>, node: Word) -> Result<()> {
        needs.add_all(&self.waiting.remove(&node).unwrap_or_default(), Need::Mention);
        let record = self.reader.words_of(node)?;
        let kind = Kind::of(record.kind);
        // The address that is a template's argument becomes a relocation, which must be resolved.
        let need = if kind == Kind::TemplateValueParameter { Need::Address } else { Need::Mention };
        for (position, &word) in record.words.iter().enumerate() {
            let is_list = kind == Kind::CompileUnit && LISTS.contains(&position);
            let Some(entries) = (if is_list { self.list(node, position)? } else { None }) else {
                needs.add(word, need);
                continue;
            };
            self.cut.push((node, position, entries));
            for &entry in entries.iter().filter(|entry| entry.is(Tag::Node)) {
                for subject in self.subjects(node, entry)?.into_iter().filter(|subject| subject.is(Tag::Node)) {
                    if needs.has(subject) {
                        needs.add(entry, Need::Mention);
                    } else {
                        self.waiting.entry(subject).or_default().push(entry);
                    }
                }
            }
        }
        Ok(())
    }

    /// The nodes that bring an entry along: the variable that it locates, and the function that it is local to or
    /// else what it imports.
    fn subjects(&self, unit: Word, entry: Word) -> Result<[Word; 2]> {
        let located = self.node(entry, &[Kind::GlobalVariableExpression])?;
        let own = located.map_or(entry, |located| located.word(at::GlobalVariableExpression::variable));
        let Some(record) = self.node(own, Kind::ALL)? else { return Ok([Word::NULL; 2]) };
        let scope = Node { id: NodeId(own), record }.scope().map_or(Word::NULL, |scope| scope.0);
        if self.node(scope, &[Kind::Subprogram, Kind::LexicalBlock, Kind::LexicalBlockFile])?.is_some() {
            return Ok([own, scope]);
        }
        let is_import = Kind::of(record.kind) == Kind::ImportedEntity;
        let imported = if is_import { record.word(at::ImportedEntity::entity) } else { Word::NULL };
        // A debugger loads the modules that a unit imports, whichever function it is in.
        Ok([own, if self.node(imported, &[Kind::SourceModule])?.is_some() { unit } else { imported }])
    }

    /// Empties the lists in the copies of the units, which name what was not copied.
    pub(super) fn clear_lists(&self, module: &mut Module, renumber: impl Fn(Word) -> Word) {
        for &(unit, position, _) in &self.cut {
            set_field(module, renumber(unit), position, Word::NULL);
        }
    }

    /// Lists the entries that were copied.
    pub(super) fn fill_lists(&self, module: &mut Module, copy_of: impl Fn(Word) -> Option<Word>) {
        for &(unit, position, entries) in &self.cut {
            let kept: Vec<Word> = entries.iter().filter_map(|&entry| Some(module.resolve(copy_of(entry)?))).collect();
            if let Some(unit) = copy_of(unit).filter(|_| !kept.is_empty()) {
                let list = module.intern(Tag::Node, Kind::Tuple as u8, &kept);
                set_field(module, unit, position, list);
            }
        }
    }
}

fn set_field(module: &mut Module, unit: Word, position: usize, word: Word) {
    let mut words = module.record(unit).words.to_vec();
    words.resize(Kind::CompileUnit.schema().fields.len(), Word::NULL);
    words[position] = word;
    module.store_record(unit, &words);
}
