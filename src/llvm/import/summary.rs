//! The summary block.

use std::sync::Arc;

use foldhash::HashMap;

use super::importer::Importer;
use super::record::{Operands, entry, known, missing, signed, too_short, unknown, unknown_record};
use super::report::LeftOut;
use crate::bitstream::Bookmark;
use crate::error::{Result, bail, ensure, error};
use crate::ir::module::riders::Riders;
use crate::ir::module::riders::summary::*;
use crate::ir::word::Tag;
use crate::ir::{GlobalId, Linkage, Visibility};
use crate::llvm::blocks::locate;
use crate::llvm::summary_codes::{self as code, Bits, since_version};

const REMEDY: &str = "convert with `--summary none`, or import with `ImportOptions::with_summary(false)`";

/// What the module block has for LTO. It is read last, when all globals are known.
#[derive(Clone, Default)]
pub(super) struct LtoParts {
    pub(super) summaries: Vec<(Bookmark, SummaryKind)>,
    pub(super) hash: Option<Vec<u64>>,
}

struct SummaryReader {
    summary: Summary,
    /// Whether it is older than any that export writes. It then gives only its kind, and the rest is computed.
    is_outdated: bool,
    /// The GUIDs that have a value id and no global.
    guids: HashMap<u64, u64>,
    /// What the records so far say of the next function.
    next: FunctionDetails,
    stack_ids: Vec<u64>,
    stack_tree: Vec<u64>,
    /// The ids of the next allocation's sizes.
    context_ids: Vec<u64>,
}

fn word(operand: u64) -> Result<u32> {
    u32::try_from(operand).map_err(|_| error!(Malformed, "{operand} does not fit its field of 32 bits"))
}

fn hash_words(operands: &[u64]) -> Result<Vec<u32>> {
    ensure!(operands.len() == HASH_WORDS, Malformed, "a module hash has {HASH_WORDS} words, not {}", operands.len());
    operands.iter().copied().map(word).collect()
}

/// The next operand, which must have no bits above `last`.
fn packed(operands: &mut Operands<'_>, last: Bits, what: &str) -> Result<u64> {
    let operand = operands.next()?;
    if last.are_last_in(operand) { Ok(operand) } else { Err(unknown(what, operand)) }
}

fn halves(operands: &mut Operands<'_>) -> Result<u64> {
    Ok(u64::from(word(operands.next()?)?) << 32 | u64::from(word(operands.next()?)?))
}

fn offsets(operands: &mut Operands<'_>) -> Result<Offsets> {
    Ok(Offsets { start: signed(operands.next()?), end: signed(operands.next()?) })
}

/// Reads items until the record ends.
fn list<'r, T>(operands: &mut Operands<'r>, mut item: impl FnMut(&mut Operands<'r>) -> Result<T>) -> Result<Vec<T>> {
    std::iter::from_fn(|| (!operands.is_empty()).then(|| item(operands))).collect()
}

fn virtual_call(operands: &mut Operands<'_>) -> Result<VirtualCall> {
    Ok(VirtualCall { type_guid: operands.next()?, offset: operands.next()?, arguments: Vec::new() })
}

fn constant_call(operands: &mut Operands<'_>) -> Result<VirtualCall> {
    let call = virtual_call(operands)?;
    Ok(VirtualCall { arguments: operands.rest().to_vec(), ..call })
}

impl Importer<'_> {
    pub(super) fn read_lto(&mut self, is_wanted: bool) -> Result<Riders> {
        let LtoParts { summaries, hash } = std::mem::take(&mut self.lto);
        if !is_wanted {
            self.left_out.extend(summaries.first().map(|_| LeftOut::Summary));
            self.left_out.extend(hash.map(|_| LeftOut::ModuleHash));
            return Ok(Riders::default());
        }
        let mut read = || {
            let words = hash.as_deref().map(hash_words).transpose()?.unwrap_or_default();
            ensure!(summaries.len() < 2, Malformed, "the module has {} summaries", summaries.len());
            let mut riders = Riders { is_hashed: hash.is_some(), ..Riders::default() };
            if let Some(&(at, kind)) = summaries.first() {
                let summary;
                (summary, riders.is_summary_stale) =
                    self.read_summary(at, Summary { kind, hash: words, ..Summary::default() })?;
                riders.summary = Some(Arc::new(summary));
            }
            Ok(riders)
        };
        read().map_err(|error| locate(error, &self.reader, &self.source.stream).without_summary(REMEDY))
    }

    /// Fills in `summary`, and tells whether it is outdated.
    fn read_summary(&mut self, at: Bookmark, summary: Summary) -> Result<(Summary, bool)> {
        let mut reader = SummaryReader {
            summary,
            is_outdated: false,
            guids: HashMap::default(),
            next: FunctionDetails::default(),
            stack_ids: Vec::new(),
            stack_tree: Vec::new(),
            context_ids: Vec::new(),
        };
        self.reader.resume(at);
        self.each_record(|this, code, operands| {
            this.budget.charge(1, size_of::<Entry>() + size_of::<Call>() * operands.0.len())?;
            reader.record(this, code, operands)
        })?;
        ensure!(reader.summary.version != 0, Malformed, "the summary has no version");
        ensure!(reader.next.if_any().is_none(), Malformed, "the summary ends before the record of a function");
        reader.summary.settle().map(|()| (reader.summary, reader.is_outdated))
    }

    fn global_with_id(&self, id: u64) -> Result<GlobalId> {
        let word = entry(&self.values, id, "global")?.word;
        if word.is(Tag::Global) { Ok(GlobalId(word)) } else { Err(missing("global", id)) }
    }
}

impl SummaryReader {
    fn record(&mut self, importer: &Importer<'_>, code: u32, operands: &mut Operands<'_>) -> Result<()> {
        let version = self.summary.version;
        ensure!((code == code::VERSION) == (version == 0), Malformed, "the version is not the first record, alone");
        match code {
            code::VERSION => {
                let (stated, oldest) = (operands.next()?, u64::from(*KNOWN_VERSIONS.start()));
                self.is_outdated = (1..oldest).contains(&stated);
                self.summary.version = check_version(if self.is_outdated { oldest } else { stated })?;
            }
            _ if self.is_outdated => _ = operands.rest(),
            code::FLAGS => self.summary.flags = operands.next()?,
            code::BLOCK_COUNT => self.summary.block_count = operands.next()?,
            code::VALUE_GUID => {
                let id = operands.next()?;
                let guid = if version >= since_version::SPLIT_GUIDS { halves(operands) } else { operands.next() };
                self.guids.insert(id, guid?);
            }
            code::FUNCTION | code::FUNCTION_WITH_HOTNESS | code::FUNCTION_WITH_FREQUENCIES => {
                let entry = Self::head(importer, operands)?;
                let entry = self.function(importer, code, entry, operands)?;
                self.summary.entries.push(entry);
            }
            code::VARIABLE | code::VTABLE => {
                let entry = self.variable(importer, code, Self::head(importer, operands)?, operands)?;
                self.summary.entries.push(entry);
            }
            code::ALIAS => {
                let entry = Self::head(importer, operands)?;
                let aliasee = Some(self.target(importer, operands)?);
                self.summary.entries.push(Entry { aliasee, ..entry });
            }
            code::TYPE_VTABLES => {
                let name = importer.source.table_bytes(operands)?;
                importer.budget.charge(name.len() as u64, 1)?;
                let vtable = |operands: &mut Operands<'_>| {
                    Ok(Placed { offset: operands.next()?, target: self.target(importer, operands)? })
                };
                let vtables = list(operands, vtable)?;
                self.summary.types.push(TypeVtables { name: name.to_vec(), vtables });
            }
            code::TYPE_TESTS => self.next.type_tests.extend(operands.rest()),
            code::ASSUMED_CALLS => self.next.assumed_calls.extend(list(operands, virtual_call)?),
            code::CHECKED_CALLS => self.next.checked_calls.extend(list(operands, virtual_call)?),
            code::ASSUMED_CONSTANT_CALL => self.next.assumed_constant_calls.push(constant_call(operands)?),
            code::CHECKED_CONSTANT_CALL => self.next.checked_constant_calls.push(constant_call(operands)?),
            code::PARAMETERS => self.next.parameters = list(operands, |operands| self.parameter(importer, operands))?,
            code::STACK_IDS if version >= since_version::STACK_TREE => self.stack_ids = list(operands, halves)?,
            code::STACK_IDS => self.stack_ids = operands.rest().to_vec(),
            code::STACK_TREE => self.stack_tree = operands.rest().to_vec(),
            code::CONTEXT_IDS => self.context_ids = list(operands, halves)?,
            code::CALL_STACK => {
                let call = CallStack { callee: self.target(importer, operands)?, stack: self.stack(operands.rest())? };
                self.profiled_function()?.call_stacks.push(call);
            }
            code::ALLOCATION => {
                let allocation = self.allocation(importer, operands)?;
                self.profiled_function()?.allocations.push(allocation);
            }
            _ => return Err(unknown_record(code)),
        }
        Ok(())
    }

    fn target(&self, importer: &Importer<'_>, operands: &mut Operands<'_>) -> Result<Target> {
        let id = operands.next()?;
        match self.guids.get(&id) {
            Some(&guid) => Ok(Target::Guid(guid)),
            None => importer.global_with_id(id).map(Target::Global),
        }
    }

    fn references(&self, importer: &Importer<'_>, ids: &[u64]) -> Result<Vec<Reference>> {
        list(&mut Operands(ids), |id| {
            Ok(Reference { target: self.target(importer, id)?, access: ReferenceAccess::ANY })
        })
    }

    /// The two operands that every entry starts with.
    fn head(importer: &Importer<'_>, operands: &mut Operands<'_>) -> Result<Entry> {
        let global = importer.global_with_id(operands.next()?)?;
        let flags = packed(operands, code::HIGH_FLAGS, "flags of an entry")?;
        Ok(Entry {
            global,
            linkage: Linkage(known(Linkage::NAMES, code::LINKAGE.get(flags).into(), "linkage")?.0),
            visibility: Visibility(known(Visibility::NAMES, code::VISIBILITY.get(flags).into(), "visibility")?.0),
            flags: EntryFlags(code::LOW_FLAGS.get(flags) | code::HIGH_FLAGS.get(flags) << code::LOW_FLAG_COUNT),
            references: Vec::new(),
            function: None,
            variable: None,
            aliasee: None,
        })
    }

    fn function(
        &mut self,
        importer: &Importer<'_>,
        code: u32,
        head: Entry,
        operands: &mut Operands<'_>,
    ) -> Result<Entry> {
        let instructions = word(operands.next()?)?;
        let flags = FunctionFlags(packed(operands, code::FUNCTION_FLAGS, "flags of a function")? as u32);
        let count = operands.next()?;
        let mut count_of =
            |access: ReferenceAccess| if access.is_in_version(self.summary.version) { operands.next() } else { Ok(0) };
        let (read_only, write_only) = (count_of(ReferenceAccess::READ_ONLY)?, count_of(ReferenceAccess::WRITE_ONLY)?);
        let mut references = self.references(importer, operands.take(count)?)?;
        ensure!(read_only.saturating_add(write_only) <= count, Malformed, "there are fewer references than accesses");
        let accesses = std::iter::repeat_n(ReferenceAccess::WRITE_ONLY, write_only as usize)
            .chain(std::iter::repeat_n(ReferenceAccess::READ_ONLY, read_only as usize));
        references.iter_mut().rev().zip(accesses).for_each(|(reference, access)| reference.access = access);
        let calls = list(operands, |operands| {
            let mut call = Call::to(self.target(importer, operands)?);
            if code == code::FUNCTION_WITH_HOTNESS {
                let edge = packed(operands, code::TAIL_AFTER_HOTNESS, "hotness")?;
                call.hotness = Hotness(known(Hotness::NAMES, code::HOTNESS.get(edge).into(), "hotness")?.0);
                call.is_tail = code::TAIL_AFTER_HOTNESS.get(edge) == 1;
            } else if code == code::FUNCTION_WITH_FREQUENCIES {
                let edge = packed(operands, code::TAIL_AFTER_FREQUENCY, "frequency")?;
                call.relative_frequency = code::FREQUENCY.get(edge);
                call.is_tail = code::TAIL_AFTER_FREQUENCY.get(edge) == 1;
            }
            Ok(call)
        })?;
        let details = std::mem::take(&mut self.next).if_any();
        Ok(Entry { references, function: Some(FunctionSummary { instructions, flags, calls, details }), ..head })
    }

    fn variable(&self, importer: &Importer<'_>, code: u32, head: Entry, operands: &mut Operands<'_>) -> Result<Entry> {
        let has_flags = self.summary.version >= since_version::FLAGS;
        let flags = if has_flags { packed(operands, code::CALL_VISIBILITY, "flags of a variable")? } else { 0 };
        let ids = if code == code::VTABLE { operands.counted()? } else { operands.rest() };
        let variable = VariableSummary {
            flags: VariableFlags(code::VARIABLE_FLAGS.get(flags)),
            call_visibility: code::CALL_VISIBILITY.get(flags),
            functions: list(operands, |it| Ok(Placed { target: self.target(importer, it)?, offset: it.next()? }))?,
        };
        Ok(Entry { references: self.references(importer, ids)?, variable: Some(variable), ..head })
    }

    fn parameter(&self, importer: &Importer<'_>, operands: &mut Operands<'_>) -> Result<ParameterAccess> {
        let (parameter, own) = (operands.next()?, offsets(operands)?);
        let passes = (0..operands.next()?).map(|_| {
            let parameter = operands.next()?;
            Ok(ParameterPass { parameter, callee: self.target(importer, operands)?, offsets: offsets(operands)? })
        });
        Ok(ParameterAccess { parameter, offsets: own, passes: passes.collect::<Result<_>>()? })
    }

    /// The details of the function that a record of the memory profile belongs to.
    fn profiled_function(&mut self) -> Result<&mut FunctionDetails> {
        if self.summary.version < since_version::PROFILE_FOLLOWS {
            return Ok(&mut self.next);
        }
        match self.summary.entries.last_mut().and_then(|entry| entry.function.as_mut()) {
            Some(function) => Ok(function.details.get_or_insert_default()),
            None => bail!(Malformed, "a record of the memory profile follows no function"),
        }
    }

    fn stack(&self, positions: &[u64]) -> Result<Vec<u64>> {
        positions.iter().map(|&position| entry(&self.stack_ids, position, "stack id")).collect()
    }

    /// A stack in the tree is a length and then frames. A negative number skips ahead, to frames that it shares.
    fn stack_in_tree(&self, importer: &Importer<'_>, mut at: u64) -> Result<Vec<u64>> {
        let number = |at: u64| entry(&self.stack_tree, at, "place in the tree of stacks");
        let len = number(at)?;
        ensure!(len < self.stack_tree.len() as u64, Malformed, "a stack is longer than the tree of stacks");
        importer.budget.charge(len, size_of::<u64>())?;
        let frames = (0..len).map(|_| {
            at += 1;
            at += u64::from((number(at)? as i32).min(0).unsigned_abs());
            entry(&self.stack_ids, number(at)?, "stack id")
        });
        frames.collect()
    }

    fn allocation(&mut self, importer: &Importer<'_>, operands: &mut Operands<'_>) -> Result<Allocation> {
        let version = self.summary.version;
        let count = if version >= since_version::COUNTED_CONTEXTS { Some(operands.next()?) } else { None };
        let mut contexts = Vec::new();
        while count.map_or(!operands.is_empty(), |count| (contexts.len() as u64) < count) {
            let kind = AllocationKind(known(AllocationKind::NAMES, operands.next()?, "kind of allocation")?.0);
            let stack = match self.stack_tree[..] {
                [] => self.stack(operands.counted()?)?,
                _ => self.stack_in_tree(importer, operands.next()?)?,
            };
            contexts.push(AllocationContext { kind, stack, sizes: Vec::new() });
        }
        let (has_sizes, mut ids) = (!operands.is_empty(), std::mem::take(&mut self.context_ids).into_iter());
        for context in contexts.iter_mut().filter(|_| has_sizes) {
            context.sizes = if version >= since_version::STACK_TREE {
                let size = |&bytes| Ok(ContextSize { context: ids.next().ok_or_else(too_short)?, bytes });
                operands.counted()?.iter().map(size).collect::<Result<_>>()?
            } else {
                vec![ContextSize { context: 0, bytes: operands.next()? }]
            };
        }
        Ok(Allocation { contexts })
    }
}
