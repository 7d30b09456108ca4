//! The summary block.

use foldhash::HashMap;

use super::Exporter;
use super::refusal::{inexpressible, number_of};
use crate::bitstream::Operand::{Fixed, Vbr8};
use crate::bitstream::{BlockFormat, Rest};
use crate::error::Result;
use crate::ir::module::riders::summary::*;
use crate::ir::{GlobalId, Release};
use crate::llvm::codes::block;
use crate::llvm::summary_codes::{self as code, Bits, since_version};

pub(super) fn summary_format(kind: SummaryKind) -> BlockFormat {
    let id = match kind {
        SummaryKind::Thin => block::SUMMARY,
        SummaryKind::Full => block::FULL_LTO_SUMMARY,
    };
    let entries = [code::FUNCTION, code::FUNCTION_WITH_HOTNESS, code::VARIABLE].into_iter();
    (entries.fold(BlockFormat::new(id), |format, code| format.with(code, &[Vbr8, Vbr8], Rest::Vbr6)))
        .with(code::VALUE_GUID, &[Vbr8, Fixed(32), Fixed(32)], Rest::None)
        .with(code::STACK_IDS, &[], Rest::Fixed(32))
}

pub(super) fn halves(number: u64) -> [u64; 2] {
    [number >> 32, number & u64::from(u32::MAX)]
}

fn pack(fields: &[(Bits, u32)]) -> Result<u64> {
    let operand = fields.iter().try_fold(0, |operand, &(bits, value)| Some(operand | bits.put(value)?));
    operand.ok_or_else(|| inexpressible("a summary with an unknown flag"))
}

fn offsets(offsets: Offsets) -> [u64; 2] {
    [offsets.start, offsets.end].map(|offset| offset.unsigned_abs() << 1 | u64::from(offset < 0))
}

/// Numbers, each with its position in the order of first use.
#[derive(Default)]
struct Table {
    numbers: Vec<u64>,
    positions: HashMap<u64, u64>,
}

impl Table {
    fn position(&mut self, number: u64) -> u64 {
        *self.positions.entry(number).or_insert_with(|| {
            self.numbers.push(number);
            self.numbers.len() as u64 - 1
        })
    }
}

/// Makes the records of the entries. The tables that they fill must be written before them.
struct Records<'a> {
    version: u32,
    release: Release,
    global_numbers: &'a [u32],
    /// The value id of the first GUID that has no global.
    first_guid: u64,
    guids: Table,
    stack_ids: Table,
    stack_tree: Vec<u64>,
    records: Vec<(u32, Vec<u64>)>,
}

impl Records<'_> {
    fn global(&self, global: GlobalId) -> u64 {
        self.global_numbers[global.index()].into()
    }

    fn target(&mut self, target: Target) -> u64 {
        match target {
            Target::Global(global) => self.global(global),
            Target::Guid(guid) => self.first_guid + self.guids.position(guid),
        }
    }

    fn add(&mut self, code: u32, operands: Vec<u64>) {
        if !operands.is_empty() {
            self.records.push((code, operands));
        }
    }

    fn entry(&mut self, global: GlobalId, entry: &Entry) -> Result<()> {
        let flags = entry.flags.number();
        let flags = pack(&[
            (code::LINKAGE, number_of!(entry.linkage)?),
            (code::LOW_FLAGS, flags % (1 << code::LOW_FLAG_COUNT)),
            (code::VISIBILITY, number_of!(entry.visibility)?),
            (code::HIGH_FLAGS, flags >> code::LOW_FLAG_COUNT),
        ])?;
        let mut record = vec![self.global(global), flags];
        let references: Vec<u64> = entry.references.iter().map(|reference| self.target(reference.target)).collect();
        if let Some(function) = &entry.function {
            let count = |access| entry.references.iter().filter(|it| it.access == access).count() as u64;
            record.extend([function.instructions.into(), pack(&[(code::FUNCTION_FLAGS, function.flags.number())])?]);
            record.push(references.len() as u64);
            let accesses = [ReferenceAccess::READ_ONLY, ReferenceAccess::WRITE_ONLY].into_iter();
            record.extend(accesses.filter(|access| access.is_in_version(self.version)).map(count));
            record.extend(references);
            return self.function(function, record);
        }
        let Some(VariableSummary { flags, call_visibility, functions }) = &entry.variable else {
            record.extend(entry.aliasee.map(|aliasee| self.target(aliasee)));
            self.add(code::ALIAS, record);
            return Ok(());
        };
        let flags = pack(&[(code::VARIABLE_FLAGS, flags.number()), (code::CALL_VISIBILITY, *call_visibility)])?;
        record.extend((self.version >= since_version::FLAGS).then_some(flags));
        record.extend((!functions.is_empty()).then_some(references.len() as u64));
        record.extend(references);
        record.extend(functions.iter().flat_map(|function| [self.target(function.target), function.offset]));
        self.add(if functions.is_empty() { code::VARIABLE } else { code::VTABLE }, record);
        Ok(())
    }

    /// Ends a function's record with its calls, and adds it among those of its details.
    fn function(&mut self, function: &FunctionSummary, mut record: Vec<u64>) -> Result<()> {
        let any = |test: fn(&Call) -> bool| function.calls.iter().any(test);
        let code = match (any(|call| call.hotness != Hotness::UNKNOWN), any(|call| call.relative_frequency != 0)) {
            (false, true) => code::FUNCTION_WITH_FREQUENCIES,
            (false, false) if !self.release.has(SummaryFeature::TailCalls) && !any(Call::is_tail) => code::FUNCTION,
            _ => code::FUNCTION_WITH_HOTNESS,
        };
        for call in &function.calls {
            record.push(self.target(call.callee));
            let is_tail = call.is_tail.into();
            if code == code::FUNCTION_WITH_HOTNESS {
                record.push(pack(&[(code::HOTNESS, number_of!(call.hotness)?), (code::TAIL_AFTER_HOTNESS, is_tail)])?);
            } else if code == code::FUNCTION_WITH_FREQUENCIES {
                record
                    .push(pack(&[(code::FREQUENCY, call.relative_frequency), (code::TAIL_AFTER_FREQUENCY, is_tail)])?);
            }
        }
        let details = function.details();
        self.types_and_parameters(details);
        if self.version >= since_version::PROFILE_FOLLOWS {
            self.add(code, record);
            return self.memory_profile(details);
        }
        self.memory_profile(details).map(|()| self.add(code, record))
    }

    fn types_and_parameters(&mut self, details: &FunctionDetails) {
        self.add(code::TYPE_TESTS, details.type_tests.clone());
        for (code, calls) in
            [(code::ASSUMED_CALLS, &details.assumed_calls), (code::CHECKED_CALLS, &details.checked_calls)]
        {
            self.add(code, calls.iter().flat_map(|call| [call.type_guid, call.offset]).collect());
        }
        let assumed = details.assumed_constant_calls.iter().map(|call| (code::ASSUMED_CONSTANT_CALL, call));
        let checked = details.checked_constant_calls.iter().map(|call| (code::CHECKED_CONSTANT_CALL, call));
        for (code, call) in assumed.chain(checked) {
            self.add(code, [&[call.type_guid, call.offset], &call.arguments[..]].concat());
        }
        let mut record = Vec::new();
        for access in &details.parameters {
            record.push(access.parameter);
            record.extend(offsets(access.offsets));
            record.push(access.passes.len() as u64);
            for pass in &access.passes {
                record.extend([pass.parameter, self.target(pass.callee)].into_iter().chain(offsets(pass.offsets)));
            }
        }
        self.add(code::PARAMETERS, record);
    }

    fn memory_profile(&mut self, details: &FunctionDetails) -> Result<()> {
        for call in &details.call_stacks {
            let mut record = vec![self.target(call.callee)];
            record.extend(call.stack.iter().map(|&id| self.stack_ids.position(id)));
            self.add(code::CALL_STACK, record);
        }
        details.allocations.iter().try_for_each(|allocation| self.allocation(&allocation.contexts))
    }

    fn allocation(&mut self, contexts: &[AllocationContext]) -> Result<()> {
        let (is_counted, has_tree) =
            (self.version >= since_version::COUNTED_CONTEXTS, self.version >= since_version::STACK_TREE);
        let mut record = Vec::from_iter(is_counted.then_some(contexts.len() as u64));
        for context in contexts {
            record.push(number_of!(context.kind)?.into());
            record.extend(has_tree.then_some(self.stack_tree.len() as u64));
            // A tree in which no stacks share frames is a tree all the same.
            let stacks = if has_tree { &mut self.stack_tree } else { &mut record };
            stacks.push(context.stack.len() as u64);
            stacks.extend(context.stack.iter().map(|&id| self.stack_ids.position(id)));
        }
        let sizes = || contexts.iter().flat_map(|context| &context.sizes);
        if has_tree {
            self.add(code::CONTEXT_IDS, sizes().flat_map(|size| halves(size.context)).collect());
        }
        for context in contexts.iter().filter(|_| is_counted && sizes().next().is_some()) {
            let bytes = context.sizes.iter().map(|size| size.bytes);
            if has_tree {
                record.extend([bytes.len() as u64].into_iter().chain(bytes));
            } else {
                record.push(bytes.fold(0, u64::saturating_add));
            }
        }
        self.records.push((code::ALLOCATION, record));
        Ok(())
    }
}

impl<'m> Exporter<'m> {
    pub(super) fn write_summary(&mut self, summary: &Summary, format: &'m BlockFormat) -> Result<()> {
        let mut records = Records {
            version: summary.version,
            release: self.release,
            global_numbers: &self.survey.global_numbers,
            first_guid: (self.survey.globals.len() + self.survey.module_constants.len()) as u64,
            guids: Table::default(),
            stack_ids: Table::default(),
            stack_tree: Vec::new(),
            records: Vec::new(),
        };
        // Unnamed variables share a GUID, and LLVM writes the entry of the first for each. ThinLTO can use neither that
        // nor their own.
        let mut unnamed: HashMap<u64, &Entry> = HashMap::default();
        for entry in &summary.entries {
            let global = self.module.global(entry.global);
            let is_shared = summary.kind == SummaryKind::Thin && entry.variable.is_some() && global.name().is_empty();
            let content = if is_shared { *unnamed.entry(self.module.guid(global)).or_insert(entry) } else { entry };
            records.entry(entry.global, content)?;
        }
        for TypeVtables { name, vtables } in &summary.types {
            let mut record = vec![self.strings.append(name), name.len() as u64];
            record.extend(vtables.iter().flat_map(|vtable| [vtable.offset, records.target(vtable.target)]));
            records.add(code::TYPE_VTABLES, record);
        }
        records.add(code::BLOCK_COUNT, Vec::from_iter(Some(summary.block_count).filter(|&count| count != 0)));

        let out = &mut self.out;
        out.enter(format);
        out.record(code::VERSION, &[summary.version.into()]);
        if summary.version >= since_version::FLAGS {
            out.record(code::FLAGS, &[summary.flags]);
        }
        let wide = |numbers: &[u64], split_since: u32| -> Vec<u64> {
            if summary.version >= split_since {
                numbers.iter().copied().flat_map(halves).collect()
            } else {
                numbers.into()
            }
        };
        for (id, &guid) in (records.first_guid..).zip(&records.guids.numbers) {
            out.record(code::VALUE_GUID, &[vec![id], wide(&[guid], since_version::SPLIT_GUIDS)].concat());
        }
        let stack_ids = wide(&records.stack_ids.numbers, since_version::STACK_TREE);
        let tables = [(code::STACK_IDS, stack_ids), (code::STACK_TREE, records.stack_tree)];
        for (code, operands) in tables.into_iter().filter(|table| !table.1.is_empty()).chain(records.records) {
            out.record(code, &operands);
        }
        out.exit();
        Ok(())
    }
}
