//! The `^` lines of an LTO summary.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::printer::{Printer, keyword};
use crate::ir::module::riders::summary::*;
use crate::ir::named::Names;
use crate::ir::{GlobalId, Linkage, Visibility, globals};
use crate::text::syntax::summary::{VIRTUAL_CALLS, words_of_flag};

/// All that has one GUID.
#[derive(Default)]
struct Line<'a> {
    name: &'a [u8],
    entries: Vec<&'a Entry>,
}

/// The number of each line.
struct Slots {
    guids: HashMap<GlobalId, u64>,
    numbers: HashMap<u64, u32>,
}

impl Slots {
    fn guid(&self, target: Target) -> u64 {
        match target {
            Target::Global(global) => self.guids[&global],
            Target::Guid(guid) => guid,
        }
    }
}

fn targets(entry: &Entry) -> impl Iterator<Item = Target> {
    let details = entry.function.iter().map(FunctionSummary::details);
    let in_details = details.flat_map(|details| {
        let passes = details.parameters.iter().flat_map(|access| &access.passes);
        details.call_stacks.iter().map(|call| call.callee).chain(passes.map(|pass| pass.callee))
    });
    (entry.references.iter().map(|reference| reference.target))
        .chain(entry.calls().iter().map(|call| call.callee))
        .chain(entry.variable.iter().flat_map(|variable| &variable.functions).map(|function| function.target))
        .chain(entry.aliasee)
        .chain(in_details)
}

impl Printer<'_, '_> {
    pub(super) fn summary(&mut self, summary: &Summary) {
        let module = self.module;
        let guids = module.globals().map(|global| (global.id(), module.guid(global))).collect();
        let mut slots = Slots { guids, numbers: HashMap::default() };
        let mut lines: BTreeMap<u64, Line<'_>> = BTreeMap::new();
        let vtables = summary.types.iter().flat_map(|ty| &ty.vtables).map(|vtable| vtable.target);
        for target in summary.entries.iter().flat_map(targets).chain(vtables) {
            lines.entry(slots.guid(target)).or_default();
        }
        for entry in &summary.entries {
            lines.entry(slots.guids[&entry.global]).or_default().entries.push(entry);
        }
        for global in module.globals() {
            let guid = slots.guids[&global.id()];
            if global.code() != globals::Kind::IFunc || lines.contains_key(&guid) {
                lines.entry(guid).or_default().name = global.name();
            }
        }
        slots.numbers = lines.keys().copied().zip(1..).collect();

        let hash = summary.hash().unwrap_or_default();
        self.out.text("\n^0 = module: (path: ").quoted(module.source_filename());
        self.numbers(", hash: ", &hash.map(u64::from));
        self.out.text(")\n");
        let mut numbers = 1u32..;
        let mut start = |printer: &mut Self, label: &str| {
            printer.out.text("^").unsigned(numbers.next().unwrap_or_default()).text(" = ").text(label);
        };
        for (guid, line) in lines {
            if !self.out.proceed() {
                return;
            }
            start(self, "gv: (");
            self.summary_line(guid, &line, &slots);
        }
        for TypeVtables { name, vtables } in &summary.types {
            start(self, "typeidCompatibleVTable: (name: ");
            self.out.quoted(name);
            self.labelled(", summary: ", vtables, |printer, vtable| {
                printer.out.text("(offset: ").unsigned(vtable.offset);
                printer.slot(", ", vtable.target, &slots);
                printer.out.text(")");
            });
            self.out.text(") ; guid = ").unsigned(guid_of_name(name)).text("\n");
        }
        if !module.has(SummaryFeature::ClosingLines) {
            return;
        }
        if summary.flags != 0 {
            start(self, "flags: ");
            self.out.unsigned(summary.flags).text("\n");
        }
        start(self, "blockcount: ");
        self.out.unsigned(summary.block_count).text("\n");
    }

    fn summary_line(&mut self, guid: u64, line: &Line<'_>, slots: &Slots) {
        match line.name {
            [] => self.out.text("guid: ").unsigned(guid),
            name => self.out.text("name: ").quoted(name),
        };
        self.labelled(", summaries: ", &line.entries, |printer, entry| printer.summary_entry(entry, slots));
        self.out.text(")");
        if !line.name.is_empty() {
            self.out.text(" ; guid = ").unsigned(guid);
        }
        self.out.text("\n");
    }

    /// `label(a, b)`, unless there are no items.
    fn labelled<T>(&mut self, label: &str, items: &[T], write: impl FnMut(&mut Self, &T)) {
        if !items.is_empty() {
            self.out.text(label).text("(");
            self.list(items, write);
            self.out.text(")");
        }
    }

    /// `label(1, 2)`, even if there are none.
    fn numbers(&mut self, label: &str, numbers: &[u64]) {
        self.out.text(label).text("(");
        self.list(numbers, |printer, &number| _ = printer.out.unsigned(number));
        self.out.text(")");
    }

    fn slot(&mut self, label: &str, target: Target, slots: &Slots) {
        self.out.text(label).text("^").unsigned(slots.numbers[&slots.guid(target)]);
    }

    /// The flags of a table that are set or that the release has, with their names.
    fn flags_to_show(&self, names: &'static Names, flags: u32) -> Vec<(u32, &'static str)> {
        let shown = flags | flags_in(names, self.module.release());
        names.values.iter().copied().filter(|row| row.0 & shown != 0).collect()
    }

    /// `name: 0, name: 1`
    fn each_flag(&mut self, names: &'static Names, flags: u32) {
        self.list(self.flags_to_show(names, flags), |printer, (bit, name)| {
            _ = printer.out.text(name).text(": ").unsigned(flags & bit != 0)
        });
    }

    fn summary_entry(&mut self, entry: &Entry, slots: &Slots) {
        let kind = match (&entry.function, &entry.variable) {
            (Some(_), _) => "function",
            (_, Some(_)) => "variable",
            _ => "alias",
        };
        self.out.text(kind).text(": (module: ^0, flags: (linkage: ");
        keyword!(self, Linkage, entry.linkage);
        if self.module.has(SummaryFeature::Visibilities) {
            self.out.text(", visibility: ");
            keyword!(self, Visibility, entry.visibility);
        }
        for (bit, name) in self.flags_to_show(EntryFlags::NAMES, entry.flags.number()) {
            let values = words_of_flag(EntryFlags(bit));
            self.out.text(", ").text(name).text(": ").text(values[usize::from(entry.flags.contains(EntryFlags(bit)))]);
        }
        self.out.text(")");
        entry.function.iter().for_each(|function| self.function_summary(function, slots));
        entry.variable.iter().for_each(|variable| self.variable_summary(variable, slots));
        entry.aliasee.iter().for_each(|&aliasee| self.slot(", aliasee: ", aliasee, slots));
        self.labelled(", refs: ", &entry.references, |printer, reference| {
            if reference.access != ReferenceAccess::ANY {
                keyword!(printer, ReferenceAccess, reference.access);
                printer.out.text(" ");
            }
            printer.slot("", reference.target, slots);
        });
        self.out.text(")");
    }

    fn variable_summary(&mut self, variable: &VariableSummary, slots: &Slots) {
        if self.flags_to_show(VariableFlags::NAMES, variable.flags.number()).is_empty() {
            return;
        }
        self.out.text(", varFlags: (");
        self.each_flag(VariableFlags::NAMES, variable.flags.number());
        if !variable.functions.is_empty() && self.module.has(SummaryFeature::CallVisibility) {
            self.out.text(", vcall_visibility: ").unsigned(variable.call_visibility);
        }
        self.out.text(")");
        self.labelled(", vTableFuncs: ", &variable.functions, |printer, function| {
            printer.slot("(virtFunc: ", function.target, slots);
            printer.out.text(", offset: ").unsigned(function.offset).text(")");
        });
    }

    fn function_summary(&mut self, function: &FunctionSummary, slots: &Slots) {
        self.out.text(", insts: ").unsigned(function.instructions);
        if function.flags != FunctionFlags::EMPTY {
            self.out.text(", funcFlags: (");
            self.each_flag(FunctionFlags::NAMES, function.flags.number());
            self.out.text(")");
        }
        self.labelled(", calls: ", &function.calls, |printer, call| {
            printer.slot("(callee: ", call.callee, slots);
            if call.hotness != Hotness::UNKNOWN {
                printer.out.text(", hotness: ");
                keyword!(printer, Hotness, call.hotness);
            } else if call.relative_frequency != 0 {
                printer.out.text(", relbf: ").unsigned(call.relative_frequency);
            }
            printer.out.text_if(call.is_tail, ", tail: 1").text(")");
        });
        let details = function.details();
        self.type_uses(details);
        self.memory_profile(details, slots);
        self.labelled(", params: ", &details.parameters, |printer, access| {
            printer.parameter_offsets("(", access.parameter, access.offsets);
            printer.labelled(", calls: ", &access.passes, |printer, pass| {
                printer.slot("(callee: ", pass.callee, slots);
                printer.parameter_offsets(", ", pass.parameter, pass.offsets);
                printer.out.text(")");
            });
            printer.out.text(")");
        });
    }

    fn parameter_offsets(&mut self, lead: &str, parameter: u64, Offsets { start, end }: Offsets) {
        self.out.text(lead).text("param: ").unsigned(parameter);
        self.out.text(", offset: [").signed(start).text(", ").signed(end.wrapping_sub(1)).text("]");
    }

    fn type_uses(&mut self, details: &FunctionDetails) {
        let lists = [
            &details.assumed_calls,
            &details.checked_calls,
            &details.assumed_constant_calls,
            &details.checked_constant_calls,
        ];
        let lists: Vec<_> = VIRTUAL_CALLS.into_iter().zip(lists).filter(|list| !list.1.is_empty()).collect();
        if details.type_tests.is_empty() && lists.is_empty() {
            return;
        }
        self.out.text(", typeIdInfo: (");
        if !details.type_tests.is_empty() {
            self.numbers("typeTests: ", &details.type_tests);
            self.out.text_if(!lists.is_empty(), ", ");
        }
        self.list(lists, |printer, ((label, is_constant), calls)| {
            let is_grouped = is_constant && printer.module.has(SummaryFeature::GroupedConstantCalls);
            printer.out.text(label);
            printer.labelled(": ", calls, |printer, call| {
                printer.out.text_if(is_grouped, "(").text("vFuncId: (guid: ").unsigned(call.type_guid);
                printer.out.text(", offset: ").unsigned(call.offset).text(")");
                if !call.arguments.is_empty() {
                    printer.numbers(", args: ", &call.arguments);
                }
                printer.out.text_if(is_grouped, ")");
            });
        });
        self.out.text(")");
    }

    fn memory_profile(&mut self, details: &FunctionDetails, slots: &Slots) {
        self.labelled(", allocs: ", &details.allocations, |printer, allocation| {
            printer.out.text("(versions: (");
            keyword!(printer, AllocationKind, AllocationKind::NONE);
            printer.out.text("), memProf: (");
            printer.list(&allocation.contexts, |printer, context| {
                printer.out.text("(type: ");
                keyword!(printer, AllocationKind, context.kind);
                printer.numbers(", stackIds: ", &context.stack);
                printer.out.text(")");
            });
            printer.out.text("))");
        });
        self.labelled(", callsites: ", &details.call_stacks, |printer, call| {
            printer.slot("(callee: ", call.callee, slots);
            printer.numbers(", clones: (0), stackIds: ", &call.stack);
            printer.out.text(")");
        });
    }
}
