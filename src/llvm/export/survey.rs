//! What must be known before anything is written: the numbers of globals, metadata and attachment kinds, and the
//! constants of the module and of each function.

use std::ops::Range;

use foldhash::HashMap;

use super::ownership::{ConstantOwners, MODULE, MetadataMap, MetadataOwners, Owner};
use super::walk::Walk;
use super::{NameTable, UNNUMBERED};
use crate::ir::body::{BodyData, InstData};
use crate::ir::metadata_kinds::fixed_kinds;
use crate::ir::table::{Storage, gather};
use crate::ir::word::{Tag, Word};
use crate::ir::{ComdatId, GlobalId, Module, groups};
use crate::parallel::Workers;

/// One defined function.
pub(super) struct FunctionSurvey<'m> {
    pub(super) id: GlobalId,
    pub(super) body: &'m BodyData,
    constants: Range<usize>,
    pub(super) debug_records: usize,
}

pub(super) struct Survey<'m> {
    /// In the order of their value numbers.
    pub(super) globals: Vec<GlobalId>,
    pub(super) global_numbers: Vec<u32>,
    pub(super) comdats: Vec<ComdatId>,
    pub(super) functions: Vec<FunctionSurvey<'m>>,
    /// Each after its operands.
    pub(super) module_constants: Vec<Word>,
    function_constants: Vec<Word>,
    constant_owners: Vec<Owner>,
    /// The types and attribute lists of instructions, each once.
    pub(super) used_by_code: Vec<Word>,
    /// The module's and then each function's: strings, constants, distinct nodes, uniqued nodes.
    pub(super) metadata: Vec<Word>,
    /// Where the module's and each function's part of `metadata` starts, and where the last one ends.
    metadata_starts: Vec<u32>,
    /// Those of a function go on from the module's.
    pub(super) metadata_numbers: MetadataMap,
    /// About the highest metadata number in any function.
    pub(super) most_metadata: usize,
    pub(super) kinds: NameTable<'m>,
    pub(super) kind_numbers: HashMap<Word, u32>,
}

struct MetadataSurveyor<'m> {
    module: &'m Module,
    walk: Walk<'m>,
    metadata: MetadataOwners<'m>,
    kinds: NameTable<'m>,
    kind_numbers: HashMap<Word, u32>,
}

/// The defined functions, each with its owner.
fn bodies<'m>(module: &'m Module, globals: &[GlobalId]) -> impl Iterator<Item = (Owner, (GlobalId, &'m BodyData))> {
    (MODULE + 1..).zip(globals.iter().filter_map(|&id| Some((id, module.body_data(id)?))))
}

#[inline(always)]
fn has_tag(word: Word, tags: u32) -> bool {
    tags >> (word.0 >> Word::INDEX_BITS) & 1 == 1
}

/// Moves the words with some tags to the front, with no branch that depends on them. Returns how many they are.
fn keep_tags(words: &mut [Word], tags: u32) -> usize {
    let mut len = 0;
    for at in 0..words.len() {
        words[len] = words[at];
        len += usize::from(has_tag(words[at], tags));
    }
    len
}

impl<'m> MetadataSurveyor<'m> {
    fn attachment(&mut self, kind: Word, node: Word, owner: Owner) {
        self.kind_numbers.entry(kind).or_insert_with(|| self.kinds.number(self.module.bytes(kind)));
        self.metadata.add(&mut self.walk, node, owner);
    }

    fn attachments_of(&mut self, global: GlobalId, owner: Owner) {
        for attachment in self.module.global(global).attachment_words().chunks_exact(3) {
            self.attachment(attachment[1], attachment[2], owner);
        }
    }

    fn operands(&mut self, body: &BodyData, words: &[Word], owner: Owner) {
        for &word in words.iter().filter(|&&word| has_tag(word, Tag::Node.bit() | Tag::String.bit() | Tag::Group.bit()))
        {
            if word.is(Tag::Group) {
                let (kind, words) = body.group(word);
                self.operands(body, &words[usize::from(kind == groups::Kind::Bundle)..], owner);
            } else {
                self.metadata.add(&mut self.walk, word, owner);
            }
        }
    }

    /// Returns how many debug records the function has.
    fn function(&mut self, id: GlobalId, body: &'m BodyData, owner: Owner) -> usize {
        let mut debug_records = 0;
        self.attachments_of(id, owner);
        for inst in &body.insts {
            debug_records += usize::from(inst.kind.is_debug_record());
            // Any other takes no metadata, and its string is a sync scope.
            if inst.kind.is_call() | inst.kind.is_debug_record() {
                self.operands(body, body.record_words(inst), owner);
            }
            for attachment in body.attachment_words(inst).chunks_exact(2) {
                self.attachment(attachment[0], attachment[1], owner);
            }
            if let Some(location) = body.location(inst) {
                self.metadata.add(&mut self.walk, location.scope, owner);
                self.metadata.add(&mut self.walk, location.outermost_node(), owner);
            }
        }
        debug_records
    }

    fn roots(&mut self, globals: &[GlobalId]) -> Vec<usize> {
        let module = self.module;
        globals.iter().filter(|&&id| module.body_data(id).is_none()).for_each(|&id| self.attachments_of(id, MODULE));
        for &node in module.named_metadata.iter().flat_map(|named| &named.nodes) {
            self.metadata.add(&mut self.walk, node, MODULE);
        }
        bodies(module, globals).map(|(owner, (id, body))| self.function(id, body, owner)).collect()
    }
}

/// Finds the constants of each function, and the types and attribute lists of all.
struct ValueSurveyor<'m> {
    walk: Walk<'m>,
    constants: ConstantOwners<'m>,
    /// By index, for types and then attribute lists.
    is_listed: [Vec<bool>; 2],
    listed: Vec<Word>,
}

impl<'m> ValueSurveyor<'m> {
    const TAGS: u32 = Tag::Constant.bit() | Tag::Group.bit() | Tag::Type.bit() | Tag::AttributeList.bit();

    #[inline(always)]
    fn list(&mut self, word: Word) {
        if !std::mem::replace(&mut self.is_listed[usize::from(!word.is(Tag::Type))][word.index()], true) {
            self.listed.push(word);
        }
    }

    fn operands(&mut self, body: &BodyData, words: &[Word], owner: Owner) {
        for &word in words.iter().filter(|&&word| has_tag(word, Self::TAGS)) {
            match word.tag() {
                Tag::Constant => self.constants.add(&mut self.walk, word, owner),
                Tag::Group => self.operands(body, body.group(word).1, owner),
                _ => self.list(word),
            }
        }
    }

    fn roots(&mut self, module: &'m Module, globals: &[GlobalId]) -> Vec<FunctionSurvey<'m>> {
        for &global in globals {
            module.record(global.0).words.iter().for_each(|&word| self.constants.add(&mut self.walk, word, MODULE));
        }
        let mut room = Vec::new();
        let function = |(owner, (id, body)): (Owner, (GlobalId, &'m BodyData))| {
            let start = self.constants.of_functions.len();
            body.insts.iter().for_each(|inst| self.list(inst.ty.0));
            for insts in body.insts.chunks(256) {
                let gathered = gather(&body.words, insts.iter().map(InstData::record_range), &mut room);
                let len = keep_tags(gathered, Self::TAGS);
                self.operands(body, &gathered[..len], owner);
            }
            FunctionSurvey { id, body, constants: start..self.constants.of_functions.len(), debug_records: 0 }
        };
        bodies(module, globals).map(function).collect()
    }
}

/// Sorts metadata by owner and then by class, keeping its order otherwise, and returns where each owner's starts.
fn sort_metadata(module: &Module, found: &[Word], owners: &MetadataMap, owner_count: usize) -> (Vec<Word>, Vec<u32>) {
    const CLASSES: usize = 4;
    let bucket = |&word: &Word| {
        let class = match word.tag() {
            Tag::String => 0,
            Tag::Node => 2 + usize::from(module.table(Tag::Node).entries[word.index()].storage == Storage::Uniqued),
            _ => 1,
        };
        ((owners.get(word) - MODULE) as usize * CLASSES + class) as u32
    };
    let buckets: Vec<u32> = found.iter().map(bucket).collect();
    let (sorted, starts) = sort_into_buckets(found, &buckets, owner_count * CLASSES);
    (sorted, starts.into_iter().step_by(CLASSES).collect())
}

/// A stable sort by the bucket of each word. Returns also where each bucket starts, and where the last one ends.
pub(super) fn sort_into_buckets(words: &[Word], buckets: &[u32], count: usize) -> (Vec<Word>, Vec<u32>) {
    let mut next = vec![0u32; count + 1];
    buckets.iter().for_each(|&bucket| next[bucket as usize + 1] += 1);
    (1..next.len()).for_each(|bucket| next[bucket] += next[bucket - 1]);
    let starts = next.clone();
    let mut sorted = vec![Word::NULL; words.len()];
    for (&word, &bucket) in words.iter().zip(buckets) {
        sorted[next[bucket as usize] as usize] = word;
        next[bucket as usize] += 1;
    }
    (sorted, starts)
}

impl<'m> Survey<'m> {
    /// Only the globals and the kinds that the module lists. No constant, metadata or function has a place.
    pub(super) fn bare(module: &'m Module) -> Self {
        let globals: Vec<GlobalId> = module.globals().map(|global| global.id()).collect();
        let mut global_numbers = vec![UNNUMBERED; module.table(Tag::Global).len()];
        (0..).zip(&globals).for_each(|(number, global)| global_numbers[global.index()] = number);
        let mut kinds = NameTable::of_distinct(fixed_kinds(module.release()).map(|name| -> &[u8] { name }));
        module.custom_metadata_kinds().for_each(|name| _ = kinds.number(name));
        Self {
            globals,
            global_numbers,
            comdats: module.comdats().collect(),
            functions: Vec::new(),
            module_constants: Vec::new(),
            function_constants: Vec::new(),
            constant_owners: Vec::new(),
            used_by_code: Vec::new(),
            metadata: Vec::new(),
            metadata_starts: vec![0, 0],
            metadata_numbers: MetadataMap::default(),
            most_metadata: 0,
            kinds,
            kind_numbers: HashMap::default(),
        }
    }

    pub(super) fn of(module: &'m Module, workers: Workers) -> Self {
        let Self { globals, global_numbers, comdats, kinds, kind_numbers, .. } = Self::bare(module);
        let of_metadata = || {
            let (walk, metadata) = (Walk::default(), MetadataOwners::new(module));
            let mut surveyor = MetadataSurveyor { module, walk, metadata, kinds, kind_numbers };
            let debug_records = surveyor.roots(&globals);
            let MetadataOwners { owners, found, .. } = &mut surveyor.metadata;
            let (sorted, starts) = sort_metadata(module, found, owners, 1 + debug_records.len());
            for (owner, part) in starts.windows(2).enumerate() {
                let numbers = if owner == 0 { 0.. } else { starts[1].. };
                let part = &sorted[part[0] as usize..part[1] as usize];
                numbers.zip(part).for_each(|(number, &word)| owners.set(word, number));
            }
            (surveyor, debug_records, sorted, starts)
        };
        let of_values = || {
            let is_listed = [Tag::Type, Tag::AttributeList].map(|tag| vec![false; module.table(tag).len()]);
            let (walk, constants) = (Walk::default(), ConstantOwners::new(module));
            let mut surveyor = ValueSurveyor { walk, constants, is_listed, listed: Vec::new() };
            (surveyor.roots(module, &globals), surveyor)
        };
        let ((surveyor, debug_records, metadata, metadata_starts), (mut functions, values)) =
            workers.join(of_metadata, of_values);
        let MetadataSurveyor {
            metadata: MetadataOwners { owners: metadata_numbers, found, .. },
            kinds,
            kind_numbers,
            ..
        } = surveyor;
        let ValueSurveyor { mut walk, mut constants, listed: used_by_code, .. } = values;
        found.iter().for_each(|&word| constants.add(&mut walk, word, MODULE));
        functions.iter_mut().zip(debug_records).for_each(|(function, count)| function.debug_records = count);
        let own = metadata_starts[1..].windows(2).zip(&functions);
        let most_own = own.map(|(part, function)| (part[1] - part[0]) as usize + 2 * function.debug_records).max();
        Self {
            globals,
            global_numbers,
            comdats,
            functions,
            module_constants: constants.of_module,
            function_constants: constants.of_functions,
            constant_owners: constants.owners,
            used_by_code,
            metadata,
            most_metadata: metadata_starts[1] as usize + most_own.unwrap_or(0),
            metadata_starts,
            metadata_numbers,
            kinds,
            kind_numbers,
        }
    }

    pub(super) fn module_metadata(&self) -> &[Word] {
        &self.metadata[..self.metadata_starts[1] as usize]
    }

    /// The metadata that only the function at this position reaches.
    pub(super) fn metadata_of(&self, position: usize) -> &[Word] {
        &self.metadata[self.metadata_starts[position + 1] as usize..self.metadata_starts[position + 2] as usize]
    }

    /// The constants that a function uses and the module does not hold, each after its operands.
    pub(super) fn constants_of(&self, function: &FunctionSurvey<'_>) -> impl Iterator<Item = Word> {
        let used = self.function_constants[function.constants.clone()].iter().copied();
        used.filter(|constant| self.constant_owners[constant.index()] != MODULE)
    }

    /// All constants, each after its operands, and some more than once.
    pub(super) fn all_constants(&self) -> impl Iterator<Item = Word> {
        self.module_constants.iter().chain(&self.function_constants).copied()
    }

    pub(super) fn has_debug_records(&self) -> bool {
        self.functions.iter().any(|function| function.debug_records > 0)
    }
}
