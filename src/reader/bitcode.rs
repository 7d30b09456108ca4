//! The strings, records and bodies of LLVM bitcode, each imported at its first use.
//!
//! The importer's tables move as they grow, so what a view may borrow is copied out of them once.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use elsa::sync::FrozenMap;

use super::Reader;
use super::store::Store;
use crate::error::{Result, error};
use crate::format::store::Listing;
use crate::format::{CUSTOM_KINDS, NAMED_METADATA, Source};
use crate::ir::Release;
use crate::ir::body::BodyData;
use crate::ir::module::Header;
use crate::ir::module::riders::summary::Summary;
use crate::ir::schema::Record;
use crate::ir::table::{Storage, StringSource, Table};
use crate::ir::word::{GlobalId, Tag, Word};
use crate::limits::Limits;
use crate::llvm::container::ContainerKind;
use crate::llvm::import::{BitcodeFile, BitcodeModule, ImportOptions, LazyModule, MetadataIndex, OwnedRecord};

/// Enough of a file to tell whether it may hold bitcode.
const START_LEN: u64 = 1024;

pub(super) fn may_be_in(source: &Source<'_>) -> Result<bool> {
    let start = source.read(0, source.len().min(START_LEN))?;
    Ok(!crate::is_irp(&start) && ContainerKind::of(&start).is_some())
}

pub(super) struct Bitcode<'a> {
    /// In memory or mapped.
    source: Source<'a>,
    stream: Range<u64>,
    module: Mutex<LazyModule>,
    index: Option<Arc<MetadataIndex>>,
    global_count: usize,
    roots: Table,
    strings: FrozenMap<usize, Box<[u8]>>,
    /// By word, and whether the function's body has been read for it.
    records: FrozenMap<(Word, bool), Box<OwnedRecord>>,
    bodies: FrozenMap<GlobalId, Box<BodyData>>,
}

/// The `.irp` file of a module that cannot be read in parts.
fn converted(found: &BitcodeModule<'_>, limits: &Limits) -> Result<Reader<'static>> {
    let options = ImportOptions::default().with_limits(*limits);
    // As in any other file, damage to the summary hides no function.
    let imported = found.import(&options).or_else(|_| found.import(&options.with_summary(false)))?;
    Reader::over(Source::Memory(imported.module().to_bytes()?.into()), limits)
}

impl<'a> Reader<'a> {
    pub(super) fn of_bitcode_file(mut source: Source<'a>, limits: &Limits) -> Result<Self> {
        if let Cow::Owned(bytes) = source.read(0, source.len())? {
            source = Source::Memory(bytes.into());
        }
        let (lazy, stream) = {
            let bytes = source.read(0, source.len())?;
            let found = BitcodeFile::parse(&bytes)?.into_only_module("BitcodeModule::reader")?;
            let Some(lazy) = LazyModule::open(&found, limits)? else { return converted(&found, limits) };
            (lazy, found.stream_range())
        };
        Ok(Self::of_bitcode(Bitcode::new(source, stream, lazy), limits))
    }

    fn of_bitcode(bitcode: Bitcode<'a>, limits: &Limits) -> Self {
        let (release, len) = (bitcode.identity().0, bitcode.source.len());
        Self::of(Store::Bitcode(Box::new(bitcode)), release, len, limits)
    }
}

impl<'a> BitcodeModule<'a> {
    /// A reader of single functions and nodes of the module.
    ///
    /// # Errors
    /// If what it reads at once is damaged, too old, too new, or past a limit.
    pub fn reader(&self, limits: &Limits) -> Result<Reader<'a>> {
        let (Some(lazy), bytes) = (LazyModule::open(self, limits)?, self.stream_bytes()) else {
            return converted(self, limits);
        };
        Ok(Reader::of_bitcode(Bitcode::new(Source::Memory(bytes.into()), 0..bytes.len() as u64, lazy), limits))
    }
}

impl<'a> Bitcode<'a> {
    fn new(source: Source<'a>, stream: Range<u64>, mut lazy: LazyModule) -> Self {
        let (module, mut roots) = (lazy.module_mut(), Table::default());
        roots.push(CUSTOM_KINDS, Storage::Uniqued, &module.custom_kinds);
        for named in module.named_metadata.iter() {
            roots.push(NAMED_METADATA, Storage::Uniqued, &[&[named.name], &named.nodes[..]].concat());
        }
        let (global_count, (strings, records, bodies)) = (module.table(Tag::Global).len(), Default::default());
        let (index, module) = (lazy.index(), Mutex::new(lazy));
        Self { source, stream, module, index, global_count, roots, strings, records, bodies }
    }

    fn stream(&self) -> &[u8] {
        match self.source.read(self.stream.start, self.stream.end - self.stream.start) {
            Ok(Cow::Borrowed(bytes)) => bytes,
            _ => unreachable!("the stream was found in these bytes"),
        }
    }

    fn module(&self) -> MutexGuard<'_, LazyModule> {
        self.module.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The release and the header, by all that has been read so far.
    pub(super) fn identity(&self) -> (Release, Header) {
        self.module().identity(self.stream())
    }

    pub(super) fn header(&self) -> Result<Header> {
        Ok(self.identity().1)
    }

    pub(super) fn summary(&self) -> Result<Option<Arc<Summary>>> {
        self.module().summary(self.stream())
    }

    pub(super) fn global_count(&self) -> usize {
        self.global_count
    }

    pub(super) fn find(&self, name: &[u8]) -> Result<Option<GlobalId>> {
        Ok(self.module().find(name))
    }

    pub(super) fn bytes(&self, word: Word) -> Result<&[u8]> {
        let index = word.index();
        if word.is_null() {
            return Ok(&[]);
        }
        let indexed = self.index.as_ref().and_then(|metadata| metadata.string(self.stream(), index));
        let kept = || self.strings.get(&index);
        let copied = || Some(self.strings.insert(index, self.module().string(index)?.into()));
        indexed.or_else(kept).or_else(copied).ok_or_else(|| error!(NotFound, "the file has no string {index}"))
    }

    fn record(&self, key: (Word, bool)) -> Result<Record<'_>> {
        let (kind, storage, words) = match self.records.get(&key) {
            Some(record) => record,
            None => self.records.insert(key, Box::new(self.module().record(self.stream(), key.0, key.1)?)),
        };
        Ok(Record { kind: *kind, storage: *storage, words, strings: self })
    }

    pub(super) fn bare_record(&self, word: Word) -> Result<Record<'_>> {
        self.record((word, false))
    }

    pub(super) fn whole_record(&self, word: Word) -> Result<Record<'_>> {
        self.record((word, word.is(Tag::Global) && self.bare_body(GlobalId(word))?.is_some()))
    }

    /// A module with annotation maps is never read in parts.
    pub(super) fn list_len(&self, list: Listing) -> usize {
        if matches!(list, Listing::Roots) { self.roots.len() } else { 0 }
    }

    pub(super) fn listed(&self, _: Listing, item: usize) -> Result<Record<'_>> {
        Ok(self.roots.record(item, self))
    }

    pub(super) fn has_body(&self, global: GlobalId) -> Result<bool> {
        self.module().has_body(global)
    }

    pub(super) fn bare_body(&self, global: GlobalId) -> Result<Option<&BodyData>> {
        // Under the lock, so that no two threads read one body.
        let mut module = self.module();
        if let Some(body) = self.bodies.get(&global) {
            return Ok(Some(body));
        }
        Ok(module.take_body(self.stream(), global)?.map(|body| self.bodies.insert(global, body)))
    }
}

impl StringSource for Bitcode<'_> {
    fn string(&self, index: usize) -> &[u8] {
        self.bytes(Word::new(Tag::String, index)).expect("a record names only strings that exist")
    }
}
