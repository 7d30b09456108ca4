//! What a summary says of one function, variable or alias.

use super::Named;
use crate::error::Result;
use crate::ir::module::riders::summary::*;
use crate::ir::named::Names;
use crate::ir::{Linkage, Visibility};
use crate::text::parse::parser::Parser;
use crate::text::syntax::summary::{VIRTUAL_CALLS, words_of_flag};

/// The labels of some flags, and some others.
fn labels(flags: &Names, others: &[&'static str]) -> Vec<&'static str> {
    flags.values.iter().map(|row| row.1).chain(others.iter().copied()).collect()
}

impl Parser<'_> {
    fn long_number(&mut self) -> Result<u64> {
        self.unsigned(u64::MAX)
    }

    fn named_number(&mut self, names: &'static Names, what: &str) -> Result<u32> {
        self.named(names, 0, what).map(|word| word.0)
    }

    /// Reads `label: value` after each comma that comes.
    fn optional_fields(
        &mut self,
        labels: &[&'static str],
        mut value: impl FnMut(&mut Self, &'static str, usize) -> Result<()>,
    ) -> Result<()> {
        while self.eat(b',') {
            let (start, label) = (self.at, self.label_among("a field of a summary", labels)?);
            value(self, label, start)?;
        }
        Ok(())
    }

    /// Reads `(label: value, ...)`, in any order.
    fn fields(
        &mut self,
        labels: &[&'static str],
        mut value: impl FnMut(&mut Self, &'static str, usize) -> Result<()>,
    ) -> Result<()> {
        self.list(*b"()", |this| {
            let (start, label) = (this.at, this.label_among("a field of a summary", labels)?);
            value(this, label, start)
        })
    }

    /// Reads `0` or `1`, and gives the flag of a label if it is set.
    fn flag_among(&mut self, names: &Names, label: &str, start: usize) -> Result<u32> {
        let bit = names.value_of(label).unwrap_or(0);
        self.require_flag(names, bit, start)?;
        Ok(if self.long_number()? == 0 { 0 } else { bit })
    }

    fn require_flag(&self, names: &Names, bit: u32, start: usize) -> Result<()> {
        names.releases_of(bit.into()).map_or(Ok(()), |releases| self.require_keyword(releases, start))
    }

    fn entry_flags(&mut self) -> Result<(Linkage, Visibility, EntryFlags)> {
        let (mut linkage, mut visibility, mut flags) = (Linkage::EXTERNAL, Visibility::DEFAULT, 0);
        self.fields(&labels(EntryFlags::NAMES, &["linkage", "visibility"]), |this, label, start| {
            let Some(bit) = EntryFlags::NAMES.value_of(label) else {
                return match label {
                    "linkage" => this.named_number(Linkage::NAMES, "a linkage").map(|it| linkage = Linkage(it)),
                    _ => this.named_number(Visibility::NAMES, "a visibility").map(|it| visibility = Visibility(it)),
                };
            };
            let words = words_of_flag(EntryFlags(bit));
            let is_set = words.iter().position(|word| this.eat_word(word));
            let is_set =
                is_set.ok_or_else(|| this.expected_among(format_args!("`{}` or `{}`", words[0], words[1]), &words))?;
            flags |= bit * is_set as u32;
            this.require_flag(EntryFlags::NAMES, bit, start)
        })?;
        Ok((linkage, visibility, EntryFlags(flags)))
    }

    /// Reads `function: (...)` or its kin. It gives no entry if that is not about this module.
    pub(super) fn entry_of(&mut self, target: Target) -> Result<Option<Entry>> {
        let kind = self.label_among("`function`, `variable` or `alias`", &["function", "variable", "alias"])?;
        self.expect(b'(')?;
        self.summary_label("module")?;
        match self.named_entry()? {
            (_, Named::Module) => self.next_label("flags")?,
            (start, _) => return Err(self.wrong_entry(start, "module")),
        }
        let ((linkage, visibility, flags), mut references) = (self.entry_flags()?, Vec::new());
        let function = (kind == "function").then(|| self.function_summary(&mut references)).transpose()?;
        let variable = (kind == "variable").then(|| self.variable_summary(&mut references)).transpose()?;
        let aliasee = (kind == "alias").then(|| self.next_label("aliasee").and_then(|()| self.target_or_null()));
        let aliasee = aliasee.transpose()?;
        self.expect(b')')?;
        let Target::Global(global) = target else {
            self.summaries.is_index = true;
            return Ok(None);
        };
        Ok(Some(Entry { global, linkage, visibility, flags, references, function, variable, aliasee }))
    }

    /// Only an index has `null` for a global.
    fn target_or_null(&mut self) -> Result<Target> {
        let is_null = self.eat_word("null");
        self.summaries.is_index |= is_null;
        if is_null { Ok(Target::Guid(0)) } else { self.target() }
    }

    fn references(&mut self) -> Result<Vec<Reference>> {
        self.items(|this| {
            let access = this.eat_named(ReferenceAccess::NAMES, ReferenceAccess::READ_ONLY.0)?;
            Ok(Reference { target: this.target()?, access: access.map_or(ReferenceAccess::ANY, ReferenceAccess) })
        })
    }

    fn variable_summary(&mut self, references: &mut Vec<Reference>) -> Result<VariableSummary> {
        let mut variable = VariableSummary::default();
        self.optional_fields(&["varFlags", "vTableFuncs", "refs"], |this, label, _| match label {
            "varFlags" => this.fields(&labels(VariableFlags::NAMES, &["vcall_visibility"]), |this, label, start| {
                match label {
                    "vcall_visibility" => variable.call_visibility = this.unsigned(3)? as u32,
                    _ => variable.flags.0 |= this.flag_among(VariableFlags::NAMES, label, start)?,
                }
                Ok(())
            }),
            "vTableFuncs" => {
                let functions = this.tuples(|this| {
                    let target = this.summary_label("virtFunc").and_then(|()| this.target())?;
                    this.next_label("offset")?;
                    Ok(Placed { target, offset: this.long_number()? })
                });
                functions.map(|functions| variable.functions.extend(functions))
            }
            _ => this.references().map(|more| references.extend(more)),
        })?;
        // Bitcode has no place to say how a variable uses what it refers to.
        references.iter_mut().for_each(|reference| reference.access = ReferenceAccess::ANY);
        Ok(variable)
    }

    fn function_summary(&mut self, references: &mut Vec<Reference>) -> Result<FunctionSummary> {
        self.next_label("insts")?;
        let mut function = FunctionSummary { instructions: self.u32()?, ..FunctionSummary::default() };
        let mut details = FunctionDetails::default();
        let fields = ["funcFlags", "calls", "typeIdInfo", "refs", "params", "allocs", "callsites"];
        self.optional_fields(&fields, |this, label, start| {
            if matches!(label, "allocs" | "callsites") {
                this.require_keyword(SummaryFeature::MemoryProfiles, start)?;
            }
            match label {
                "funcFlags" => this.fields(&labels(FunctionFlags::NAMES, &[]), |this, label, start| {
                    this.flag_among(FunctionFlags::NAMES, label, start).map(|flag| function.flags.0 |= flag)
                })?,
                "calls" => function.calls.extend(this.tuples(Self::summary_call)?),
                "typeIdInfo" => this.type_uses(&mut details)?,
                "refs" => references.extend(this.references()?),
                "params" => details.parameters.extend(this.tuples(Self::parameter_access)?),
                "allocs" => details.allocations.extend(this.tuples(Self::allocation)?),
                _ => details.call_stacks.extend(this.tuples(Self::call_stack)?),
            }
            Ok(())
        })?;
        Ok(FunctionSummary { details: details.if_any(), ..function })
    }

    fn summary_call(&mut self) -> Result<Call> {
        let mut call = Call::to(self.summary_label("callee").and_then(|()| self.target())?);
        self.optional_fields(&["hotness", "relbf", "tail"], |this, label, start| {
            match label {
                "hotness" => call.hotness = Hotness(this.named_number(Hotness::NAMES, "a hotness")?),
                "relbf" => call.relative_frequency = this.unsigned(MAX_RELATIVE_FREQUENCY.into())? as u32,
                _ => {
                    this.require_keyword(SummaryFeature::TailCalls, start)?;
                    call.is_tail = this.long_number()? != 0;
                }
            }
            let has_both = call.hotness != Hotness::UNKNOWN && call.relative_frequency != 0;
            this.ensure(!has_both, start, "a call cannot have both `hotness` and `relbf`")
        })?;
        Ok(call)
    }

    fn type_entry(&mut self) -> Result<u64> {
        match self.named_entry()? {
            (_, Named::Type(guid)) => Ok(guid),
            (start, _) => Err(self.wrong_entry(start, "type")),
        }
    }

    fn type_uses(&mut self, details: &mut FunctionDetails) -> Result<()> {
        let labels = [&VIRTUAL_CALLS.map(|row| row.0)[..], &["typeTests"]].concat();
        self.fields(&labels, |this, label, _| {
            let Some(position) = VIRTUAL_CALLS.iter().position(|row| row.0 == label) else {
                let tests = this.items(|this| if this.peek() == b'^' { this.type_entry() } else { this.long_number() });
                return tests.map(|tests| details.type_tests.extend(tests));
            };
            let calls = match VIRTUAL_CALLS[position].1 {
                true if this.module.has(SummaryFeature::GroupedConstantCalls) => {
                    this.tuples(Self::constant_virtual_call)?
                }
                true => this.items(Self::constant_virtual_call)?,
                false => this.items(Self::virtual_call)?,
            };
            let FunctionDetails {
                assumed_calls, checked_calls, assumed_constant_calls, checked_constant_calls, ..
            } = details;
            [assumed_calls, checked_calls, assumed_constant_calls, checked_constant_calls][position].extend(calls);
            Ok(())
        })
    }

    fn virtual_call(&mut self) -> Result<VirtualCall> {
        self.summary_label("vFuncId")?;
        self.in_parentheses(|this| {
            let type_guid = match this.peek() {
                b'^' => this.type_entry()?,
                _ => this.summary_label("guid").and_then(|()| this.long_number())?,
            };
            this.next_label("offset")?;
            Ok(VirtualCall { type_guid, offset: this.long_number()?, arguments: Vec::new() })
        })
    }

    fn constant_virtual_call(&mut self) -> Result<VirtualCall> {
        let mut call = self.virtual_call()?;
        let comma = self.at;
        if self.eat(b',') && self.eat_word("args") {
            call.arguments = self.expect(b':').and_then(|()| self.items(Self::long_number))?;
        } else {
            self.at = comma;
        }
        Ok(call)
    }

    /// Reads `param: N, offset: [first, last]`.
    fn parameter_offsets(&mut self) -> Result<(u64, Offsets)> {
        let parameter = self.summary_label("param").and_then(|()| self.long_number())?;
        self.next_label("offset")?;
        let start = self.expect(b'[').and_then(|()| self.signed())?;
        let last = self.expect(b',').and_then(|()| self.signed())?;
        self.expect(b']').map(|()| (parameter, Offsets { start, end: last.wrapping_add(1) }))
    }

    fn parameter_access(&mut self) -> Result<ParameterAccess> {
        let ((parameter, offsets), mut passes) = (self.parameter_offsets()?, Vec::new());
        let pass = |this: &mut Self| {
            let callee = this.summary_label("callee").and_then(|()| this.target())?;
            let (parameter, offsets) = this.expect(b',').and_then(|()| this.parameter_offsets())?;
            Ok(ParameterPass { callee, parameter, offsets })
        };
        self.optional_fields(&["calls"], |this, _, _| this.tuples(pass).map(|more| passes.extend(more)))?;
        Ok(ParameterAccess { parameter, offsets, passes })
    }

    fn allocation_kind(&mut self) -> Result<AllocationKind> {
        self.named_number(AllocationKind::NAMES, "a kind of allocation").map(AllocationKind)
    }

    fn stack(&mut self) -> Result<Vec<u64>> {
        self.next_label("stackIds").and_then(|()| self.items(Self::long_number))
    }

    /// Only a link makes versions of an allocation, or clones of a call.
    fn allocation(&mut self) -> Result<Allocation> {
        self.summary_label("versions")?;
        self.summaries.is_index |= self.items(Self::allocation_kind)? != [AllocationKind::NONE];
        self.next_label("memProf")?;
        let contexts = self.tuples(|this| {
            let kind = this.summary_label("type").and_then(|()| this.allocation_kind())?;
            Ok(AllocationContext { kind, stack: this.stack()?, sizes: Vec::new() })
        })?;
        Ok(Allocation { contexts })
    }

    fn call_stack(&mut self) -> Result<CallStack> {
        let callee = self.summary_label("callee").and_then(|()| self.target_or_null())?;
        self.next_label("clones")?;
        self.summaries.is_index |= self.items(Self::u32)? != [0];
        Ok(CallStack { callee, stack: self.stack()? })
    }
}
