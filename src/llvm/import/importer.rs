//! The state of reading one module, and what all blocks share.

use super::attachments::Kinds;
use super::attributes::Attributes;
use super::constants::PendingConstants;
use super::file::BitcodeModule;
use super::function::FunctionState;
use super::globals::Globals;
use super::index::INDEXED;
use super::metadata::MetadataState;
use super::raise::raise;
use super::record::{Operands, text_into, unknown_block};
use super::report::{ImportNote, Imported, LeftOut};
use super::summary::LtoParts;
use super::support::{Side, explain, refusal};
use super::trace::Trace;
use super::types::Types;
use super::values::Slot;
use crate::bitstream::{BlockReader, Entry, RecordBuffer};
use crate::error::{Result, ensure};
use crate::ir::word::{Tag, Word};
use crate::ir::{DefaultSpaces, Module, Release};
use crate::limits::Budget;
use crate::llvm::blocks::{block_name, locate};
use crate::llvm::codes::{block, constant, metadata};
use crate::llvm::evidence::{Evidence, named_by};
use crate::parallel::Workers;

/// About what the model takes for a record, beside a word for each operand.
const RECORD_BYTES: u64 = 16;
/// The budget is charged, and the tables are measured, whenever this much is owed.
const SETTLE_AT: u64 = 1 << 16;

/// With fewer nodes, the last checks are over before another thread has woken.
const MIN_PARALLEL_NODES: usize = 16 << 10;

/// One more than the bytes of all strings, or the words of one table.
const POOL_LIMIT: u64 = 1 << 32;

pub(super) struct Importer<'a> {
    pub(super) reader: BlockReader<'a>,
    pub(super) source: &'a BitcodeModule<'a>,
    pub(super) budget: &'a Budget,
    pub(super) owed: u64,
    pub(super) module: Module,
    pub(super) evidence: Evidence,
    pub(super) left_out: Vec<LeftOut>,

    pub(super) spaces: DefaultSpaces,
    pub(super) types: Types,
    pub(super) attributes: Attributes,
    pub(super) globals: Globals,
    /// By LLVM's number: the module's values, and then those of the function being read.
    pub(super) values: Vec<Slot>,
    pub(super) constants: PendingConstants,
    pub(super) metadata: MetadataState,
    pub(super) kinds: Kinds,
    pub(super) bundle_tags: Vec<Word>,
    pub(super) sync_scopes: Vec<Word>,
    pub(super) function: FunctionState,
    pub(super) lto: LtoParts,
    pub(super) trace: Option<&'a mut Trace>,

    // Buffers, kept for their capacity.
    pub(super) bytes: Vec<u8>,
    pub(super) words: Vec<Word>,
}

pub(super) fn read_module(
    source: &BitcodeModule<'_>,
    budget: &Budget,
    keeps_summary: bool,
    trace: Option<&mut Trace>,
) -> Result<Imported> {
    let mut importer = Importer::new(source, budget);
    importer.trace = trace;
    importer.locating(|this| this.read_head().and_then(|rest| this.read_rest(&rest)))?;
    importer.finish(keeps_summary).map_err(|error| error.at_offset(source.stream.offset + source.bytes.start as u64))
}

impl Importer<'_> {
    /// Runs `read`, and gives its error the place in the file.
    pub(super) fn locating<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        read(self).map_err(|error| {
            let error = if self.reader.block().is_some() { error } else { error.in_block(block_name(block::MODULE)) };
            explain(locate(error, &self.reader, &self.source.stream), &self.source.identity)
        })
    }

    /// The release by all that has been read, which may lie outside those supported.
    pub(super) fn evident_release(&mut self) -> Release {
        self.weigh_opaque_pointers();
        let identity = &self.source.identity;
        match identity.release {
            Some(stated) => self.evidence.at_least(stated),
            None => self.evidence.decide(identity.producer.as_deref().and_then(named_by)),
        }
    }

    pub(super) fn set_release(&mut self, release: Release) {
        self.module.release = release;
        self.module.header.producer = self.source.identity.producer.clone().unwrap_or_default();
        self.note_vendor_operands();
    }

    fn finish(mut self, keeps_summary: bool) -> Result<Imported> {
        let (release, identity) = (self.evident_release(), &self.source.identity);
        let is_unsupported = release < Release::OLDEST && identity.release.is_some();
        if let Some(side) = Side::of(release).or(is_unsupported.then_some(Side::Older)) {
            return Err(refusal(side, identity, format_args!("it is that of {release}")));
        }
        let claimed = identity.claimed_release();
        let is_older = match claimed {
            Some(claimed) => claimed < Release::OLDEST,
            None => self.globals.are_named_in_place || self.evidence.lists_fewer_kinds_than(Release::OLDEST),
        };
        let release = release.max(Release::OLDEST);
        // A vendor's LLVM mixes the forms of several releases, so all of its early modules are looked through.
        let may_have_older_forms = release < Release::PRESUMED && (is_older || claimed.is_none());
        self.set_release(release);
        self.order_attachments();
        self.settle(0)?;
        let mut riders = self.read_lto(keeps_summary)?;
        self.trace_module();
        let Self { mut module, mut left_out, .. } = self;
        // Nodes were not entered into it, since only a foreign writer leaves two equal ones.
        module.interner = None;
        let workers = Workers::new(module.table(Tag::Node).len() >= MIN_PARALLEL_NODES);
        let (checked, has_repeats) =
            workers.join(|| module.check_graph(self.budget.limits()), || module.has_repeats(Tag::Node));
        checked?;
        if has_repeats {
            module.merge_duplicates();
        }
        let early = &self.metadata.early;
        let is_edited = may_have_older_forms && raise(&mut module, early.has_implied_derefs, self.budget)?;
        let is_reshaped = is_edited || early.is_raised;
        self.trace.into_iter().for_each(|trace| trace.is_outdated = is_reshaped);
        let mut notes = crate::llvm::carried::restore(&mut module);
        if is_older || is_reshaped {
            notes.insert(0, ImportNote::Raised { producer: module.producer().to_vec(), to: release });
        }
        module.shrink_to_fit();
        // The summary has entries for the globals that carried these.
        riders.is_summary_stale |= is_edited || !module.annotation_maps.is_empty();
        module.set_riders(riders);
        debug_assert_eq!(module.check_words().map_err(|error| error.to_string()), Ok(()));
        left_out.sort_unstable();
        Ok(Imported { module, name: self.source.stream.name.clone(), left_out, notes })
    }

    /// Enters the block just announced, which holds no other, and hands each record to `read`.
    #[inline]
    pub(super) fn each_record(
        &mut self,
        mut read: impl FnMut(&mut Self, u32, &mut Operands<'_>) -> Result<()>,
    ) -> Result<()> {
        self.reader.enter();
        let in_constants = self.reader.block() == Some(block::CONSTANTS);
        let blob = if self.reader.block() == Some(block::METADATA) { metadata::STRINGS.into() } else { u64::MAX };
        let mut buffer = RecordBuffer::new();
        loop {
            match self.reader.next_keeping_blob(&mut buffer, blob)? {
                Entry::Record(code) => {
                    // These become one string, and are accounted for as that.
                    let is_data = in_constants && matches!(code, constant::STRING | constant::CSTRING | constant::DATA);
                    self.account(if is_data { 0 } else { buffer.len() })?;
                    let mut operands = Operands(&buffer);
                    read(self, code, &mut operands)?;
                    operands.finish(code)?;
                }
                Entry::Block(id) => return Err(unknown_block(id)),
                Entry::End => break,
            }
        }
        Ok(())
    }

    /// Passes over the block just announced, and tells the caller so.
    pub(super) fn leave_out(&mut self, part: LeftOut) -> Result<()> {
        if !self.left_out.contains(&part) {
            self.left_out.push(part);
        }
        self.reader.skip()
    }

    /// Accounts for a record of this many words, before it is made.
    #[inline(always)]
    pub(super) fn account(&mut self, words: usize) -> Result<()> {
        self.owed += RECORD_BYTES + 4 * words as u64;
        if self.owed < SETTLE_AT { Ok(()) } else { self.settle(words) }
    }

    /// Accounts for this many bytes of strings, before they are added.
    pub(super) fn account_bytes(&mut self, bytes: usize) -> Result<()> {
        self.owed += bytes as u64;
        if self.owed < SETTLE_AT {
            return Ok(());
        }
        let total = self.module.strings.bytes.len() as u64 + bytes as u64;
        ensure!(
            total + 16 * SETTLE_AT < POOL_LIMIT,
            LimitExceeded,
            "the strings and data take {total} bytes, and a module holds 4 GiB"
        );
        self.settle(0)
    }

    /// Charges what is owed, and checks that no table is past its limit or can overflow before the next time.
    #[inline(never)]
    pub(super) fn settle(&mut self, coming: usize) -> Result<()> {
        self.budget.charge(std::mem::take(&mut self.owed), 1)?;
        let (module, body) = (&self.module, &self.function.body);
        let tables = Tag::TABLES.map(|tag| (tag.name(), module.table(tag).len(), module.table(tag).words.len()));
        let others = [
            ("string", module.strings.len(), module.strings.bytes.len()),
            ("instruction", body.insts.len(), body.words.len()),
            ("operand group", body.groups.len(), body.groups.words.len()),
        ];
        // An operand adds at most two entries to a table, and eight items to a pool.
        let margin = 2 * (SETTLE_AT + coming as u64);
        ensure!(
            margin < Word::INDEX_LIMIT as u64,
            LimitExceeded,
            "a record has {coming} operands, and may have about 2^26"
        );
        let most = if self.metadata.index.is_some() { INDEXED } else { Word::INDEX_LIMIT };
        for (what, count, pool) in tables.into_iter().chain(others) {
            if count as u64 > self.budget.limits().count() {
                self.budget.limits().check_count(&format!("{what}s"), count as u64)?;
            }
            let fits = count as u64 + margin < most as u64 && pool as u64 + 4 * margin < POOL_LIMIT;
            ensure!(
                fits,
                LimitExceeded,
                "a record of {coming} operands may not fit beside {count} {what}s of {pool} items: a module holds 2^27 \
                 {what}s, of 2^32 items together"
            );
        }
        Ok(())
    }

    /// The word for a name that is stored as one operand for each byte.
    #[inline]
    pub(super) fn name_word(&mut self, operands: &[u64]) -> Result<Word> {
        self.bytes.clear();
        text_into(operands, &mut self.bytes)?;
        Ok(self.module.bytes_word(&self.bytes))
    }

    /// The word for an integer that LLVM holds in 32 bits.
    #[inline]
    pub(super) fn u32_word(&mut self, value: u64) -> Result<Word> {
        if value < u64::from(Word::INT_LIMIT) {
            return Ok(Word(value as u32));
        }
        ensure!(value <= u32::MAX.into(), Malformed, "{value} does not fit its field of 32 bits");
        Ok(self.module.int_word(value))
    }

    /// Runs `build` on an empty buffer of words.
    #[inline(always)]
    pub(super) fn with_words<T>(&mut self, build: impl FnOnce(&mut Self, &mut Vec<Word>) -> Result<T>) -> Result<T> {
        let mut words = std::mem::take(&mut self.words);
        words.clear();
        let built = build(self, &mut words);
        self.words = words;
        built
    }
}
