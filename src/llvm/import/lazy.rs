//! A module of which only the head is read, and the rest when it is asked for.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::attachments::Attachment;
use super::importer::{Importer, read_module};
use super::index::{MetadataIndex, OwnedRecord};
use super::record::Operands;
use super::tables::Tables;
use super::{BitcodeModule, Imported};
use crate::bitstream::Bookmark;
use crate::error::{Result, ensure, error};
use crate::ir::body::BodyData;
use crate::ir::module::Header;
use crate::ir::module::riders::summary::Summary;
use crate::ir::word::{GlobalId, Tag, Word};
use crate::ir::{Module, Release};
use crate::limits::{Budget, Limits};
use crate::llvm::carried;

/// So many names are found by a scan, before a table of them pays.
const SCANS: u32 = 8;

/// It borrows nothing. Each call that may read is given the bytes of the module's stream.
pub(crate) struct LazyModule {
    source: BitcodeModule<'static>,
    string_table: Option<Range<usize>>,
    budget: Budget,
    /// Gone only while an importer has them.
    tables: Option<Tables>,
    /// By the index of the global.
    bodies: Vec<Option<Bookmark>>,
    attachments: HashMap<u32, Vec<Attachment>>,
    scans: u32,
}

impl Importer<'_> {
    /// Reads what every body needs, and returns the bodies. With `None`, the module can only be read as a whole.
    fn read_lazily(&mut self) -> Result<Option<Vec<(GlobalId, Bookmark)>>> {
        let Some(claimed) = self.source.identity.claimed_release().filter(|it| Release::ALL.contains(it)) else {
            return Ok(None);
        };
        let rest = self.read_head()?;
        match self.index_metadata(&rest.metadata) {
            Some(records) => {
                records
                    .iter()
                    .try_for_each(|record| self.module_metadata_record(record.0, &mut Operands(&record.1)))?;
                self.resolve_module_metadata()?;
            }
            None => self.read_module_metadata(&rest.metadata)?,
        }
        self.set_release(claimed);
        let is_plain = self.rank_kinds().is_sorted() && self.evident_release() == claimed;
        Ok((is_plain && !self.metadata.early.are_pending() && !carried::may_be_in(&self.module)).then_some(rest.bodies))
    }
}

impl LazyModule {
    /// With `None`, the module can only be imported whole.
    pub(crate) fn open(found: &BitcodeModule<'_>, limits: &Limits) -> Result<Option<Self>> {
        let budget = Budget::new(*limits, found.size());
        let mut importer = Importer::new(found, &budget);
        let bodies = importer.locating(Importer::read_lazily).map_err(|error| found.stream.name(error))?;
        let (Some(bodies), tables) = (bodies, importer.into_tables()) else { return Ok(None) };
        let mut bodies_by_global = vec![None; tables.module.table(Tag::Global).len()];
        bodies.into_iter().for_each(|(function, bookmark)| bodies_by_global[function.index()] = Some(bookmark));
        let string_table = found.string_table.filter(|table| !table.is_empty()).map(|table| {
            let start = table.as_ptr().addr() - found.stream.bytes.as_ptr().addr();
            start..start + table.len()
        });
        let (source, tables, attachments) = (found.over(&[], None), Some(tables), HashMap::default());
        let mut lazy = Self { source, string_table, budget, tables, bodies: bodies_by_global, attachments, scans: 0 };
        lazy.sort_in_attachments();
        Ok(Some(lazy))
    }

    fn tables(&mut self) -> &mut Tables {
        self.tables.as_mut().expect("an importer gives the tables back")
    }

    /// What has been read. The records of globals lack their attachments.
    pub(crate) fn module_mut(&mut self) -> &mut Module {
        &mut self.tables().module
    }

    pub(crate) fn index(&mut self) -> Option<Arc<MetadataIndex>> {
        self.tables().metadata.index.as_ref().map(|index| Arc::clone(&index.0))
    }

    fn source<'a>(&self, stream: &'a [u8]) -> BitcodeModule<'a> {
        self.source.over(stream, self.string_table.clone().map(|range| &stream[range]))
    }

    /// Lends the tables to an importer. After a fault they are as good as before.
    fn reading<T>(&mut self, stream: &[u8], read: impl FnOnce(&mut Importer<'_>) -> Result<T>) -> Result<T> {
        let (source, tables) = (self.source(stream), self.tables.take().expect("an importer gives the tables back"));
        let before = (tables.values.len(), tables.metadata.by_id.len(), tables.module.table(Tag::Node).len());
        let mut importer = Importer::with_tables(tables, &source, &self.budget);
        let outcome = importer.locating(read).and_then(|read| {
            let is_early = importer.metadata.early.are_pending();
            ensure!(!is_early, Unsupported, "its metadata has forms of LLVM 6 or earlier; import the module whole");
            Ok(read)
        });
        let tables = self.tables.insert(importer.into_tables());
        if outcome.is_err() {
            tables.values.truncate(before.0);
            tables.metadata.by_id.truncate(before.1);
            tables.module.table_mut(Tag::Node).entries.truncate(before.2);
            tables.kinds.on_globals.clear();
            (tables.metadata.first_unresolved, tables.metadata.early) = (before.2, Default::default());
        }
        outcome.map_err(|error| source.stream.name(error))
    }

    fn sort_in_attachments(&mut self) {
        let mut read = std::mem::take(&mut self.tables().kinds.on_globals);
        read.sort_by_key(|attachment| attachment.kind);
        read.into_iter().for_each(|attachment| self.attachments.entry(attachment.owner).or_default().push(attachment));
    }

    /// The release and the header, by all that has been read so far.
    pub(crate) fn identity(&mut self, stream: &[u8]) -> (Release, Header) {
        // It reads nothing, and so cannot fail.
        _ = self.reading(stream, |importer| {
            let release = importer.evident_release().clamp(Release::OLDEST, Release::NEWEST);
            importer.set_release(release);
            Ok(())
        });
        (self.module_mut().release, Header::clone(&self.module_mut().header))
    }

    pub(crate) fn summary(&mut self, stream: &[u8]) -> Result<Option<Arc<Summary>>> {
        let read = |importer: &mut Importer<'_>| {
            let parts = importer.lto.clone();
            let riders = importer.read_lto(true);
            importer.lto = parts;
            Ok(riders)
        };
        let riders = self.reading(stream, read)??;
        if !riders.is_summary_stale {
            return Ok(riders.summary);
        }
        // It may have to be computed.
        let source = self.source(stream);
        let Imported { module, .. } =
            read_module(&source, &Budget::new(*self.budget.limits(), source.size()), true, None)?;
        Ok(module.summary().map(|summary| Arc::new(summary.into_owned())))
    }

    pub(crate) fn find(&mut self, name: &[u8]) -> Option<GlobalId> {
        self.scans = self.scans.saturating_add(1);
        let (is_early, module) = (self.scans <= SCANS, self.module_mut());
        let found =
            if is_early { module.globals().find(|global| global.name() == name) } else { module.global_named(name) };
        found.map(|global| GlobalId::at(global.id().index()))
    }

    pub(crate) fn string(&mut self, index: usize) -> Option<&[u8]> {
        let strings = &self.module_mut().strings;
        (index < strings.len()).then(|| strings.get(index))
    }

    /// A defined function has its attachments only if they are asked for, and once its body is taken.
    pub(crate) fn record(&mut self, stream: &[u8], word: Word, is_whole: bool) -> Result<OwnedRecord> {
        let absent = || error!(NotFound, "the file has no {} {}", word.tag().name(), word.index());
        if word.index() >= self.module_mut().table(word.tag()).len() {
            let is_node = word.is(Tag::Node);
            return is_node
                .then(|| self.reading(stream, |importer| importer.indexed_node(word)))
                .transpose()?
                .flatten()
                .ok_or_else(absent);
        }
        let has_attachments = word.is(Tag::Global) && (is_whole || self.bodies[word.index()].is_none());
        let attachments = self.attachments.get(&(word.index() as u32)).filter(|_| has_attachments).cloned();
        let Tables { module, kinds, .. } = self.tables();
        let record = module.record(word);
        let attachments =
            attachments.into_iter().flatten().flat_map(|it| [Word::NULL, kinds.names[it.kind as usize], it.node]);
        Ok((record.kind, record.storage, record.words.iter().copied().chain(attachments).collect()))
    }

    fn place_of_body(&self, global: GlobalId) -> Result<Option<Bookmark>> {
        let index = global.index();
        self.bodies.get(index).copied().ok_or_else(|| error!(NotFound, "the file has no global {index}"))
    }

    pub(crate) fn has_body(&self, global: GlobalId) -> Result<bool> {
        Ok(self.place_of_body(global)?.is_some())
    }

    /// Reads the body of a defined function. The caller keeps it, and asks for none twice.
    pub(crate) fn take_body(&mut self, stream: &[u8], global: GlobalId) -> Result<Option<Box<BodyData>>> {
        let Some(bookmark) = self.place_of_body(global)? else { return Ok(None) };
        self.reading(stream, |importer| importer.read_bodies(&[(global, bookmark)]))?;
        self.sort_in_attachments();
        Ok(self.module_mut().bodies[global.index()].take())
    }
}
