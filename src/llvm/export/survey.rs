//! What must be known before anything is written: the numbers of globals, metadata and attachment kinds, and the
//! constants of the module and of each function.

use std::ops::Range;

use foldhash::HashMap;

use super::ownership::{ConstantOwners, MODULE, MetadataMap, MetadataOwners, Owner};
use super::walk::Walk;
use super::{NameTable, UNNUMBERED};
use crate::ir::body::BodyData;
use crate::ir::metadata_kinds::fixed_kinds;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{ComdatId, GlobalId, Module, groups};

/// One defined function.
pub(super) struct FunctionSurvey<'m> {
    pub(super) id: GlobalId,
    pub(super) body: &'m BodyData,
    constants: Range<usize>,
    debug_records: usize,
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

struct Surveyor<'m> {
    module: &'m Module,
    walk: Walk<'m>,
    constants: ConstantOwners<'m>,
    metadata: MetadataOwners<'m>,
    kinds: NameTable<'m>,
    kind_numbers: HashMap<Word, u32>,
}

impl<'m> Surveyor<'m> {
    fn attachment(&mut self, kind: Word, node: Word, owner: Owner) {
        self.kind_numbers.entry(kind).or_insert_with(|| self.kinds.number(self.module.bytes(kind)));
        self.metadata.add(&mut self.walk, node, owner);
    }

    fn attachments_of(&mut self, global: GlobalId, owner: Owner) {
        for attachment in self.module.global(global).attachment_words().chunks_exact(3) {
            self.attachment(attachment[1], attachment[2], owner);
        }
    }

    /// A string is a sync scope, and no metadata, in the instructions that cannot take metadata.
    fn operands(&mut self, body: &BodyData, words: &[Word], takes_metadata: bool, owner: Owner) {
        for &word in words {
            if word.is(Tag::Constant) {
                self.constants.add(&mut self.walk, word, owner);
            } else if word.is(Tag::Node) || (takes_metadata && word.is(Tag::String)) {
                self.metadata.add(&mut self.walk, word, owner);
            } else if word.is(Tag::Group) {
                let (kind, words) = body.group(word);
                self.operands(body, &words[usize::from(kind == groups::Kind::Bundle)..], true, owner);
            }
        }
    }

    fn function(&mut self, id: GlobalId, body: &'m BodyData, owner: Owner) -> FunctionSurvey<'m> {
        let (start, mut debug_records) = (self.constants.of_functions.len(), 0);
        self.attachments_of(id, owner);
        for inst in &body.insts {
            debug_records += usize::from(inst.kind.is_debug_record());
            self.operands(body, body.record_words(inst), inst.kind.is_call() || inst.kind.is_debug_record(), owner);
            for attachment in body.attachment_words(inst).chunks_exact(2) {
                self.attachment(attachment[0], attachment[1], owner);
            }
            if let Some(location) = body.location(inst) {
                self.metadata.add(&mut self.walk, location.scope, owner);
                if !location.inlined_at.is_null() {
                    self.metadata.add(&mut self.walk, location.inlined_at, owner);
                }
            }
        }
        FunctionSurvey { id, body, constants: start..self.constants.of_functions.len(), debug_records }
    }

    fn roots(&mut self, globals: &[GlobalId]) -> Vec<FunctionSurvey<'m>> {
        let module = self.module;
        for &global in globals {
            module.record(global.0).words.iter().for_each(|&word| self.constants.add(&mut self.walk, word, MODULE));
            if module.body_data(global).is_none() {
                self.attachments_of(global, MODULE);
            }
        }
        for &node in module.named_metadata.iter().flat_map(|named| &named.nodes) {
            self.metadata.add(&mut self.walk, node, MODULE);
        }
        let bodies = globals.iter().filter_map(|&id| Some((id, module.body_data(id)?)));
        let functions = (MODULE + 1..).zip(bodies).map(|(owner, (id, body))| self.function(id, body, owner)).collect();
        self.metadata.found.iter().for_each(|&word| self.constants.add(&mut self.walk, word, MODULE));
        functions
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
        let fixed = fixed_kinds(module.release()).map(|name| -> &[u8] { name });
        Self {
            globals,
            global_numbers,
            comdats: module.comdats().collect(),
            functions: Vec::new(),
            module_constants: Vec::new(),
            function_constants: Vec::new(),
            constant_owners: Vec::new(),
            metadata: Vec::new(),
            metadata_starts: vec![0, 0],
            metadata_numbers: MetadataMap::default(),
            most_metadata: 0,
            kinds: NameTable::starting_with(fixed.chain(module.custom_metadata_kinds())),
            kind_numbers: HashMap::default(),
        }
    }

    pub(super) fn of(module: &'m Module) -> Self {
        let Self { globals, global_numbers, comdats, kinds, kind_numbers, .. } = Self::bare(module);
        let mut surveyor = Surveyor {
            module,
            walk: Walk::default(),
            constants: ConstantOwners::new(module),
            metadata: MetadataOwners::new(module),
            kinds,
            kind_numbers,
        };
        let functions = surveyor.roots(&globals);
        let Surveyor { constants, metadata: MetadataOwners { owners, found, .. }, kinds, kind_numbers, .. } = surveyor;

        let (metadata, metadata_starts) = sort_metadata(module, &found, &owners, 1 + functions.len());
        let mut metadata_numbers = owners;
        for (owner, part) in metadata_starts.windows(2).enumerate() {
            let numbers = if owner == 0 { 0.. } else { metadata_starts[1].. };
            let part = &metadata[part[0] as usize..part[1] as usize];
            numbers.zip(part).for_each(|(number, &word)| metadata_numbers.set(word, number));
        }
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
