//! Metadata blocks: strings, values, named metadata, and the references among nodes.

use std::hint::select_unpredictable;
use std::sync::Arc;

use foldhash::HashMap;

use super::early_nodes::EarlyLinks;
use super::importer::Importer;
use super::index::MetadataIndex;
use super::nodes::LongestRecords;
use super::record::{Operands, entry, missing, text};
use super::support::too_old;
use super::values::Ahead;
use crate::bitstream::{BitCursor, Inside};
use crate::error::{Error, Result, bail, ensure, error};
use crate::ir::groups;
use crate::ir::module::NamedData;
use crate::ir::release::Feature;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, TypeId, Word};
use crate::llvm::codes::metadata;

#[derive(Clone, Default)]
pub(super) struct MetadataState {
    /// By LLVM's id: a string, node or constant, and in a function also a local value or a list of arguments.
    pub(super) by_id: Vec<Word>,
    /// The first node whose operands may still be stand-ins.
    pub(super) first_unresolved: usize,
    pub(super) has_operands_ahead: bool,
    /// With it, the module's own strings and nodes are not in the tables.
    pub(super) index: Option<(Arc<MetadataIndex>, Inside)>,
    pub(super) longest_records: LongestRecords,
    pub(super) early: EarlyLinks,
    next_name: Option<Word>,
    /// The name and the ids of each record of named metadata.
    named: Vec<(Word, Vec<u64>)>,
    /// The operands of each record that attaches nodes to a global.
    global_attachments: Vec<Vec<u64>>,
}

#[inline(always)]
fn fit_operand(word: Word, is_text: bool) -> Result<Word> {
    const ANY: u32 = 1 | Tag::String.bit() | Tag::Node.bit() | Tag::Constant.bit() | Tag::Global.bit();
    let tags = select_unpredictable(is_text, 1 | Tag::String.bit(), ANY);
    if tags >> (word.0 >> Word::INDEX_BITS) & 1 == 1 { Ok(word) } else { Err(misfit(is_text)) }
}

#[cold]
fn misfit(is_text: bool) -> Error {
    match is_text {
        true => error!(Malformed, "a field of a node that must be a string is not one"),
        false => error!(Malformed, "a node holds a value that is local to a function"),
    }
}

/// Takes apart a blob that holds the lengths of some strings and then their bytes: where each ends, and the bytes.
pub(super) fn split_strings<'a>(operands: &mut Operands<'_>, blob: Option<&'a [u8]>) -> Result<(Vec<usize>, &'a [u8])> {
    let misfit = || error!(Malformed, "the lengths of the metadata strings do not fit their bytes");
    let (count, offset) = (operands.next()?, operands.next()?);
    let blob = blob.ok_or_else(|| error!(Malformed, "the metadata strings are not a blob"))?;
    let split = usize::try_from(offset).ok().and_then(|offset| blob.split_at_checked(offset));
    let (lengths, bytes) = split.filter(|_| count <= offset * 8 / 6).ok_or_else(misfit)?;
    let (mut lengths, mut end) = (BitCursor::new(lengths), 0u64);
    let mut next_end = || {
        end = end.saturating_add(lengths.read_vbr6().unwrap_or(u64::MAX));
        end as usize
    };
    let ends = (0..count).map(|_| next_end()).collect();
    if lengths.overran() || end > bytes.len() as u64 { Err(misfit()) } else { Ok((ends, bytes)) }
}

impl Importer<'_> {
    pub(super) fn read_metadata(&mut self, in_function: bool) -> Result<()> {
        self.each_record(|this, code, operands| {
            let word = match code {
                metadata::STRINGS => return this.read_strings(operands),
                metadata::STRING_OLD => this.module.string_word(&text(operands.rest())?),
                metadata::VALUE => {
                    let (ty, id) = (this.ty(operands)?, operands.next()?);
                    ensure!(ty != TypeId::METADATA && ty != TypeId::VOID, Malformed, "metadata holds what is no value");
                    if in_function { this.movable_value(id)? } else { this.constant_at(id)? }
                }
                metadata::ARG_LIST if in_function => this.read_argument_list(operands.rest())?,
                metadata::NAME | metadata::NAMED_NODE | metadata::GLOBAL_DECL_ATTACHMENT | metadata::KIND
                    if !in_function =>
                {
                    return this.module_metadata_record(code, operands);
                }
                // Offsets for reading nodes lazily.
                metadata::INDEX_OFFSET | metadata::INDEX => {
                    operands.rest();
                    return Ok(());
                }
                metadata::OLD_NODE | metadata::OLD_FN_NODE => return Err(too_old("a node of typed values")),
                _ => this.read_node(code, operands)?,
            };
            this.metadata.by_id.push(word);
            Ok(())
        })
    }

    pub(super) fn module_metadata_record(&mut self, code: u32, operands: &mut Operands<'_>) -> Result<()> {
        match code {
            metadata::KIND => self.read_kind(operands)?,
            metadata::NAME => self.metadata.next_name = Some(self.name_word(operands.rest())?),
            metadata::NAMED_NODE => {
                let Some(name) = self.metadata.next_name.take() else { bail!(Malformed, "named metadata has no name") };
                self.metadata.named.push((name, operands.rest().to_vec()));
            }
            _ => self.metadata.global_attachments.push(operands.rest().to_vec()),
        }
        Ok(())
    }

    fn read_strings(&mut self, operands: &mut Operands<'_>) -> Result<()> {
        let (ends, bytes) = split_strings(operands, self.reader.take_blob())?;
        self.account(ends.len())?;
        self.account_bytes(bytes.len())?;
        self.module.reserve_interned(Tag::String, ends.len());
        self.module.strings.bytes.reserve(bytes.len());
        ends.into_iter().fold(0, |start, end| {
            self.metadata.by_id.push(self.module.string_word(&bytes[start..end]));
            end
        });
        Ok(())
    }

    fn read_argument_list(&mut self, ids: &[u64]) -> Result<Word> {
        self.evidence.uses(Feature::ArgumentLists);
        self.with_words(|this, words| {
            for &id in ids {
                let word = entry(&this.metadata.by_id, id, "metadata")?;
                ensure!(!is_metadata_itself(word), Malformed, "a list of arguments holds metadata that is no value");
                words.push(word);
            }
            Ok(this.function.body.push_group(groups::Kind::ArgList, words))
        })
    }

    /// The operand of a node whose id counts from one, or a stand-in for it.
    #[inline(always)]
    pub(super) fn node_operand(&mut self, id: u64, is_text: bool) -> Result<Word> {
        // Whether it is null is too hard to predict for a branch.
        let (is_null, id) = (id == 0, id.saturating_sub(1));
        match usize::try_from(id).ok().and_then(|index| self.metadata.by_id.get(index)) {
            Some(&word) => fit_operand(select_unpredictable(is_null, Word::NULL, word), is_text),
            None if is_null => Ok(Word::NULL),
            None => {
                self.metadata.has_operands_ahead = true;
                if is_text { Ahead::Text } else { Ahead::Metadata }.word(id)
            }
        }
    }

    /// The node of an id.
    #[inline]
    pub(super) fn node_at(&self, id: u64) -> Result<Word> {
        let word = entry(&self.metadata.by_id, id, "metadata")?;
        if word.is(Tag::Node) { Ok(word) } else { Err(missing("node with the id", id)) }
    }

    /// Metadata as the operand of a call.
    #[inline]
    pub(super) fn metadata_operand(&mut self, id: u64) -> Result<Word> {
        let word = entry(&self.metadata.by_id, id, "metadata")?;
        Ok(if is_metadata_itself(word) { word } else { self.function.body.push_group(groups::Kind::Value, &[word]) })
    }

    /// Replaces the stand-ins in the nodes read since the last call.
    pub(super) fn resolve_nodes(&mut self) -> Result<()> {
        let first = self.metadata.first_unresolved;
        let had_operands_ahead = std::mem::take(&mut self.metadata.has_operands_ahead);
        let is_relinked = self.metadata.early.are_pending();
        if is_relinked {
            (first..self.module.table(Tag::Node).len()).try_for_each(|index| self.resolve_operands(index).map(drop))?;
            self.relink_nodes(first)?;
        }
        self.metadata.first_unresolved = self.module.table(Tag::Node).len();
        for index in (first..self.metadata.first_unresolved).take_while(|_| is_relinked || had_operands_ahead) {
            let node = Word::new(Tag::Node, index);
            let names_itself = match is_relinked {
                true => self.module.record(node).words.contains(&node),
                false => self.resolve_operands(index)?,
            };
            if names_itself {
                self.module.table_mut(Tag::Node).entries[index].storage = Storage::Distinct;
            }
        }
        Ok(())
    }

    /// Replaces the stand-ins in one node, and returns whether one was for the node itself.
    #[inline]
    fn resolve_operands(&mut self, index: usize) -> Result<bool> {
        let mut names_itself = false;
        for word in self.module.table_mut(Tag::Node).words_of_mut(index) {
            if Ahead::Text.is(*word) || Ahead::Metadata.is(*word) {
                let found = entry(&self.metadata.by_id, word.index() as u64, "metadata")?;
                *word = fit_operand(found, Ahead::Text.is(*word))?;
                names_itself |= found == Word::new(Tag::Node, index);
            }
        }
        Ok(names_itself)
    }

    pub(super) fn resolve_module_metadata(&mut self) -> Result<()> {
        self.resolve_nodes()?;
        let mut positions: HashMap<Word, usize> = HashMap::default();
        for (name, ids) in std::mem::take(&mut self.metadata.named) {
            let nodes = ids.into_iter().map(|id| self.node_at(id)).collect::<Result<Vec<_>>>()?;
            let named = &mut self.module.named_metadata;
            let position = *positions.entry(name).or_insert(named.len());
            match named.get_mut(position) {
                Some(earlier) => earlier.nodes.extend(nodes),
                None => named.push(NamedData { name, nodes }),
            }
        }
        for record in std::mem::take(&mut self.metadata.global_attachments) {
            let mut operands = Operands(&record);
            let id = operands.next()?;
            let global = entry(&self.values, id, "global")?.word;
            if !global.is(Tag::Global) {
                return Err(missing("global with the id", id));
            }
            self.attach_to_global(global, &mut operands)?;
        }
        if self.metadata.early.is_raised {
            self.place_attached_variables()?;
            self.resolve_nodes()?;
        }
        Ok(())
    }
}

/// Whether an entry of the metadata table is more than a value.
#[inline]
fn is_metadata_itself(word: Word) -> bool {
    word.is(Tag::Node) || word.is(Tag::String) || word.is(Tag::Group)
}
