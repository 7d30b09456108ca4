//! The strings, records and bodies of LLVM bitcode, each imported at its first use.
//!
//! The importer's tables move as they grow, so what a view may borrow is copied out of them once.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use elsa::sync::FrozenMap;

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
use crate::llvm::import::{BitcodeFile, BitcodeModule, LazyModule, MetadataIndex, OwnedRecord};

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
    annotations: Table,
    strings: FrozenMap<usize, Box<[u8]>>,
    /// By word, and whether the function's body has been read for it.
    records: FrozenMap<(Word, bool), Box<OwnedRecord>>,
    bodies: FrozenMap<GlobalId, Box<BodyData>>,
}

impl<'a> Bitcode<'a> {
    pub(super) fn of_file(mut source: Source<'a>, limits: &Limits) -> Result<Self> {
        if let Cow::Owned(bytes) = source.read(0, source.len())? {
            source = Source::Memory(bytes.into());
        }
        let (module, stream) = {
            let bytes = source.read(0, source.len())?;
            let found = BitcodeFile::parse(&bytes)?.into_only_module("BitcodeModule::reader")?;
            (LazyModule::open(&found, limits)?, found.stream_range())
        };
        Ok(Self::new(source, stream, module))
    }

    pub(super) fn of_module(found: &BitcodeModule<'a>, limits: &Limits) -> Result<Self> {
        let bytes = found.stream_bytes();
        Ok(Self::new(Source::Memory(bytes.into()), 0..bytes.len() as u64, LazyModule::open(found, limits)?))
    }

    fn new(source: Source<'a>, stream: Range<u64>, mut lazy: LazyModule) -> Self {
        let (module, mut roots, mut annotations) = (lazy.module_mut(), Table::default(), Table::default());
        roots.push(CUSTOM_KINDS, Storage::Uniqued, &module.custom_kinds);
        for named in module.named_metadata.iter() {
            roots.push(NAMED_METADATA, Storage::Uniqued, &[&[named.name], &named.nodes[..]].concat());
        }
        for map in module.annotation_maps.to_vec() {
            let entries = map.iter().flat_map(|(key, value)| [key.0, value.0]);
            let words: Vec<Word> = [module.bytes_word(map.name())].into_iter().chain(entries).collect();
            annotations.push(0, Storage::Uniqued, &words);
        }
        let (global_count, (strings, records, bodies)) = (module.table(Tag::Global).len(), Default::default());
        let (index, module) = (lazy.index(), Mutex::new(lazy));
        Self { source, stream, module, index, global_count, roots, annotations, strings, records, bodies }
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

    fn list(&self, list: Listing) -> &Table {
        match list {
            Listing::Roots => &self.roots,
            Listing::Annotations => &self.annotations,
        }
    }

    pub(super) fn list_len(&self, list: Listing) -> usize {
        self.list(list).len()
    }

    pub(super) fn listed(&self, list: Listing, item: usize) -> Result<Record<'_>> {
        Ok(self.list(list).record(item, self))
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
