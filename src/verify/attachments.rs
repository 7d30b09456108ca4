//! The attachments of instructions: what each kind may be on, and the shape of its node.

use super::Verifier;
use super::body::BodyVerifier;
use super::lookup::is_constant;
use crate::ir::attributes::FloatClasses;
use crate::ir::instructions::Kind;
use crate::ir::release::Rule;
use crate::ir::typing::{Checked, require};
use crate::ir::word::{Tag, Word};
use crate::ir::{ConstantKind, Instruction, InstructionKind, TypeId, nodes};

const CALLS: &[Kind] = &[Kind::Call, Kind::Invoke, Kind::CallBranch];

/// The kinds of attachment that only some instructions take, each with its rule unless all releases say so.
/// The only cast that takes any is `inttoptr`.
const CARRIERS: &[(&str, Option<Rule>, &[Kind])] = &[
    ("range", None, &[Kind::Load, Kind::Call, Kind::Invoke]),
    ("nonnull", None, &[Kind::Load]),
    ("align", None, &[Kind::Load]),
    ("dereferenceable", None, &[Kind::Load, Kind::Cast]),
    ("dereferenceable_or_null", None, &[Kind::Load, Kind::Cast]),
    ("invariant.group", None, &[Kind::Load, Kind::Store]),
    ("memprof", Some(Rule::MemoryProfiles), CALLS),
    ("callsite", Some(Rule::MemoryProfiles), CALLS),
    (
        "mmra",
        Some(Rule::MemoryModelTags),
        &[
            Kind::Load,
            Kind::Store,
            Kind::CompareExchange,
            Kind::AtomicRmw,
            Kind::Fence,
            Kind::Call,
            Kind::Invoke,
            Kind::CallBranch,
        ],
    ),
    (
        "noalias.addrspace",
        Some(Rule::ExcludedAddressSpaces),
        &[Kind::Load, Kind::Store, Kind::CompareExchange, Kind::AtomicRmw, Kind::Call],
    ),
    ("callee_type", Some(Rule::CalleeTypes), CALLS),
    ("alloc_token", Some(Rule::AllocationTokens), CALLS),
    ("captures", Some(Rule::StoreCaptures), &[Kind::Store]),
    ("nofree", Some(Rule::NoFreeCasts), &[Kind::Cast]),
    ("noundef", Some(Rule::LoadHints), &[Kind::Load]),
    ("nofpclass", Some(Rule::LoadHints), &[Kind::Load]),
    ("invariant.load", Some(Rule::LoadHints), &[Kind::Load, Kind::Call]),
    ("inline_history", Some(Rule::InlineHistory), CALLS),
];

/// The integers from `lower` up to `upper`, which may wrap round.
#[derive(Clone, Copy)]
pub(super) struct Interval {
    lower: u128,
    upper: u128,
    mask: u128,
}

impl Interval {
    pub(super) fn contains(self, value: u128) -> bool {
        value.wrapping_sub(self.lower) & self.mask < self.upper.wrapping_sub(self.lower) & self.mask
    }

    fn touches(self, other: Self) -> bool {
        self.contains(other.lower)
            || other.contains(self.lower)
            || self.upper == other.lower
            || other.upper == self.lower
    }
}

impl Verifier<'_> {
    /// A plain integer of up to 128 bits, sign-extended.
    pub(super) fn bits_of(&self, word: Word) -> Option<u128> {
        match self.constant_kind(word)? {
            ConstantKind::WideInteger(wide) if wide.bytes().len() <= 16 => {
                let sign = wide.bytes().last().map_or(0, |&top| i128::from(top as i8 >> 7));
                Some(wide.bytes().iter().rev().fold(sign, |value, &byte| value << 8 | i128::from(byte)) as u128)
            }
            _ => self.integer(word).map(|value| i128::from(value) as u128),
        }
    }

    pub(super) fn interval(&self, lower: Word, upper: Word) -> Option<Interval> {
        let bits = self.module.ty(self.integer_type(lower)?).integer_bits()?;
        let mask = u128::MAX.checked_shr(128u32.checked_sub(bits)?)?;
        Some(Interval { lower: self.bits_of(lower)?, upper: self.bits_of(upper)?, mask })
    }

    /// Checks a list of pairs of bounds, each an integer of `bits` bits.
    pub(super) fn check_ranges(&self, what: &str, node: Word, bits: Option<u32>, may_be_full: bool) -> Checked {
        if !self.is_new("ranges", [node, Word(bits.unwrap_or(0)), may_be_full.into()]) {
            return Ok(());
        }
        let bounds = self.tuple(node).unwrap_or_default();
        require!(!bounds.is_empty() && bounds.len().is_multiple_of(2), "{what} must hold pairs of bounds");
        let fits = |&bound: &Word| self.integer_type(bound).is_some_and(|ty| self.module.ty(ty).integer_bits() == bits);
        require!(bounds.iter().all(fits), "the bounds of {what} must be integers of the type that it is about");
        let pairs = bounds.as_chunks().0;
        let is_proper = |&[lower, upper]: &[Word; 2]| lower != upper || may_be_full && self.integer(lower) == Some(-1);
        require!(pairs.iter().all(is_proper), "a range of {what} cannot be empty or hold everything");
        let intervals: Vec<Interval> = pairs.iter().filter_map(|&[lower, upper]| self.interval(lower, upper)).collect();
        let are_apart =
            intervals.is_sorted_by(|left, right| (left.lower as i128) < right.lower as i128 && !left.touches(*right));
        let wraps_onto_first = matches!(intervals[..], [first, _, .., last] if first.touches(last));
        require!(are_apart && !wraps_onto_first, "the ranges of {what} must rise and stand apart");
        Ok(())
    }

    /// What a rule of lists sees of a node. Most nodes of debug info have operands, which no such rule takes.
    pub(super) fn operands(&self, node: Word) -> &[Word] {
        let is_bare = matches!(self.node_kind(node), Some(nodes::Kind::Expression | nodes::Kind::AssignId));
        self.tuple(node).unwrap_or(if is_bare { &[] } else { &[Word::NULL] })
    }

    /// Checks a list of alias scopes.
    pub(super) fn check_scopes(&self, list: Word) -> Checked {
        if !self.is_new("alias scopes", [list]) {
            return Ok(());
        }
        // Both a scope and a domain are an identity, a fixed number of nodes and perhaps a description.
        let parts = |node: Word, count: usize| {
            let (&identity, rest) = self.tuple(node)?.split_first()?;
            let (parts, description) = rest.split_at_checked(count)?;
            let is_described = description.len() <= 1 && description.iter().all(|word| word.is(Tag::String));
            (is_described && (identity == node || identity.is(Tag::String))).then_some(parts)
        };
        for &scope in self.operands(list) {
            let scope =
                parts(scope, 1).ok_or("an alias scope must be itself or a name, a domain and perhaps a description")?;
            parts(scope[0], 0).ok_or("an alias domain must be itself or a name, and perhaps a description")?;
        }
        Ok(())
    }

    /// The rules of a node that are the same whatever instruction it is on.
    fn check_attachment_shape(&self, kind: &str, node: Word) -> Checked {
        let operands = self.operands(node);
        let are_strings = |words: &[Word]| words.iter().all(|word| word.is(Tag::String));
        let are_integers = |words: &[Word]| !words.is_empty() && self.are_integers(words);
        let one_i64 =
            || <[Word; 1]>::try_from(operands).ok().filter(|&[it]| self.integer_type(it) == Some(TypeId::I64));
        let (fits, shape) = match kind {
            "nonnull" if self.has(Rule::EmptyNonNull) => (operands.is_empty(), "be empty"),
            "noundef" if self.has(Rule::LoadHints) => (operands.is_empty(), "be empty"),
            "nofpclass" if self.has(Rule::LoadHints) => {
                let is_mask = |word: Word| {
                    self.integer_type(word) == Some(TypeId::I32)
                        && self.unsigned(word).is_some_and(FloatClasses::is_valid)
                };
                (matches!(operands, &[mask] if is_mask(mask)), "hold one i32 of known classes")
            }
            "inline_history" if self.has(Rule::InlineHistory) => {
                let is_function =
                    |word: Word| self.strip_casts_and_aliases(word).is_some_and(|it| it.as_function().is_some());
                (operands.iter().all(|&word| word.is_null() || is_function(word)), "hold functions")
            }
            "nofree" if self.has(Rule::NoFreeCasts) => (operands.is_empty(), "be empty"),
            "dereferenceable" | "dereferenceable_or_null" => (one_i64().is_some(), "hold one i64"),
            "align" => {
                let align = one_i64().and_then(|[align]| self.unsigned(align));
                (
                    align.is_some_and(|align| align.is_power_of_two() && align <= 1 << 32),
                    "hold one i64, a power of two up to 2^32",
                )
            }
            "fpmath" => {
                let is_positive = |word| match self.constant_kind(word) {
                    Some(ConstantKind::Float(it)) => it.ty() == TypeId::FLOAT && (1..0x7f80_0000).contains(&it.bits()),
                    _ => false,
                };
                (matches!(operands, &[accuracy] if is_positive(accuracy)), "hold one positive float")
            }
            "llvm.access.group" if self.has(Rule::AccessGroups) => {
                let is_group = |word: Word| {
                    self.tuple(word) == Some(&[]) && self.module.node(crate::ir::NodeId(word)).is_distinct()
                };
                (operands.iter().all(|&group| is_group(group)), "be a distinct empty node, or a list of them")
            }
            "annotation" => {
                let is_note = |&word: &Word| {
                    word.is(Tag::String)
                        || self.has(Rule::NestedAnnotations) && self.tuple(word).is_some_and(are_strings)
                };
                (!operands.is_empty() && operands.iter().all(is_note), "hold strings, or tuples of strings")
            }
            "callsite" if self.has(Rule::MemoryProfiles) => (are_integers(operands), "hold integers"),
            "memprof" if self.has(Rule::MemoryProfiles) => {
                let is_block = |&block: &Word| match self.tuple(block) {
                    Some([stack, rest @ ..]) if !rest.is_empty() => {
                        self.tuple(*stack).is_some_and(are_integers) && self.is_profile_tail(rest)
                    }
                    _ => false,
                };
                (
                    !operands.is_empty() && operands.iter().all(is_block),
                    "hold nodes that each start with a call stack and a string",
                )
            }
            "mmra" if self.has(Rule::MemoryModelTags) => {
                let is_tag = |word: Word| self.tuple(word).is_some_and(|pair| pair.len() == 2 && are_strings(pair));
                (is_tag(node) || operands.iter().all(|&tag| is_tag(tag)), "be a pair of strings, or a list of them")
            }
            "captures" if self.has(Rule::StoreCaptures) => {
                let is_part = |&word: &Word| {
                    matches!(
                        self.text(word),
                        Some(b"address" | b"address_is_null" | b"provenance" | b"read_provenance")
                    )
                };
                (!operands.is_empty() && operands.iter().all(is_part), "name the parts of a pointer")
            }
            "alloc_token" if self.has(Rule::AllocationTokens) => (
                matches!(operands, &[name, flag] if name.is(Tag::String) && are_integers(&[flag])),
                "hold a string and an integer",
            ),
            "callee_type" if self.has(Rule::GeneralizedCalleeTypes) => {
                let is_type = |&word: &Word| {
                    matches!(self.tuple(word), Some(&[offset, name]) if self.integer(offset) == Some(0)
                        && self.text(name).is_some_and(|name| name.ends_with(b".generalized")))
                };
                (operands.iter().all(is_type), "hold generalized function types")
            }
            "alias.scope" | "noalias" => return self.check_scopes(node),
            "noalias.addrspace" if self.has(Rule::ExcludedAddressSpaces) => {
                return self.check_ranges("`!noalias.addrspace`", node, Some(32), false);
            }
            "prof" => return self.check_profile_shape(operands),
            _ => return Ok(()),
        };
        require!(fits, "`!{}` must {shape}", kind.escape_debug());
        Ok(())
    }

    /// Only a loop's id, which names itself first, may lead to a location.
    fn check_no_location(&self, kind: &str, node: Word) -> Checked {
        let mut pending = vec![node];
        while let Some(node) = pending.pop() {
            let operands = self.tuple(node).filter(|_| self.is_new("without location", [node])).unwrap_or_default();
            for &operand in operands.iter().filter(|word| word.is(Tag::Node)) {
                let is_location = self.node_kind(operand) == Some(nodes::Kind::Location);
                require!(!is_location, "`!{}` must not hold a `DILocation`", kind.escape_debug());
                pending
                    .extend(Some(operand).filter(|it| self.tuple(*it).is_some_and(|words| words.first() != Some(it))));
            }
        }
        Ok(())
    }

    pub(super) fn are_integers(&self, words: &[Word]) -> bool {
        words.iter().all(|&word| self.integer_type(word).is_some())
    }

    /// Whether this may follow the call stack in an entry of `!memprof`.
    fn is_profile_tail(&self, tail: &[Word]) -> bool {
        let (strings, rest) = tail.split_at(tail.iter().take_while(|word| word.is(Tag::String)).count());
        let is_pair = |&word: &Word| self.tuple(word).is_some_and(|pair| pair.len() == 2 && self.are_integers(pair));
        rest.is_empty()
            || self.has(Rule::ProfileEndsInSize) && rest.len() == 1 && self.are_integers(rest)
            || self.has(Rule::ProfileEndsInPairs) && !strings.is_empty() && rest.iter().all(is_pair)
    }

    pub(super) fn check_profile_shape(&self, operands: &[Word]) -> Checked {
        let name = operands.first().and_then(|&name| self.text(name)).ok_or("`!prof` must start with a string")?;
        require!(operands.len() > 1 || self.has(Rule::UnknownProfile), "`!prof` must hold more than its name");
        match name {
            b"branch_weights" => require!(self.are_integers(self.weights(operands)), "branch weights must be integers"),
            b"VP" if self.has(Rule::KnownProfiles) => {
                let fits =
                    operands.len() > 3 && operands.len() % 2 == 1 && matches!(self.integer(operands[1]), Some(0..=2));
                require!(fits, "a value profile must be a kind from 0 to 2, a total and pairs of numbers");
            }
            b"unknown" if self.has(Rule::UnknownProfileNamesPass) => {
                require!(
                    matches!(operands, &[_, pass] if self.text(pass).is_some_and(|it| !it.is_empty())),
                    "an unknown profile must name one pass"
                );
            }
            b"unknown" if self.has(Rule::UnknownProfile) => {
                require!(operands.len() == 1, "an unknown profile cannot hold more than its name")
            }
            _ => require!(
                !self.has(Rule::KnownProfiles),
                "an instruction's `!prof` must be branch weights or a value profile"
            ),
        }
        Ok(())
    }

    /// The operands of branch weights after the name and, if there is one, the origin.
    fn weights<'w>(&self, operands: &'w [Word]) -> &'w [Word] {
        let has_origin = operands.get(1).is_some_and(|word| word.is(Tag::String)) && self.has(Rule::WeightsWithOrigin);
        operands.get(1 + usize::from(has_origin)..).unwrap_or_default()
    }
}

impl<'a> BodyVerifier<'_, 'a> {
    pub(super) fn check_attachments(&self, inst: Instruction<'a>) {
        for &[kind_word, node] in self.body.data.attachment_words(inst.data).as_chunks().0 {
            let kind = str::from_utf8(self.module.bytes(kind_word)).unwrap_or_default();
            if !matches!(kind, "llvm.loop" | "llvm.mem.parallel_loop_access") {
                self.check(self.check_no_location(kind, node));
            }
            match kind {
                "prof" if self.loses_weights(inst, node) => self.warn(|| self.check_carrier(inst, kind, node)),
                "tbaa" | "llvm.loop" if self.stops_reader(kind, node) => {
                    self.check(Err(format!("`!{kind}` lacks its first operand")));
                }
                "tbaa" => self.warn(|| self.check_access_tag(inst, node)),
                "DIAssignID" if self.has(nodes::Kind::AssignId) => {
                    self.check_debug_attachment(self.check_assignment_attachment(inst, node))
                }
                "dbg" => _ = self.check(Err("a debug location cannot be an attachment of an instruction".into())),
                _ => {
                    if self.check(self.check_carrier(inst, kind, node)) && self.is_new("attachment", [kind_word, node])
                    {
                        self.check(self.check_attachment_shape(kind, node));
                    }
                }
            }
        }
    }

    /// Whether LLVM's reader crashes on a tag that it would upgrade, or on a loop that it would strip of debug info.
    fn stops_reader(&self, kind: &str, node: Word) -> bool {
        match (kind, self.tuple(node)) {
            ("tbaa", Some([])) => !self.has(Rule::EmptyAccessTags),
            ("tbaa", Some([first, ..])) => first.is_null(),
            (_, operands) => operands == Some(&[]) && !self.has_debug_version(),
        }
    }

    fn check_carrier(&self, inst: Instruction<'a>, kind: &str, node: Word) -> Checked {
        let (module, ty) = (self.module, inst.ty());
        if let Some(row) = CARRIERS.iter().find(|row| row.0 == kind && row.1.is_none_or(|rule| self.has(rule))) {
            let is_other_cast =
                matches!(inst.kind(), InstructionKind::Cast(cast) if cast.op() != crate::ir::CastOp::INTTOPTR);
            require!(
                row.2.contains(&inst.data.kind) && !is_other_cast,
                "`{}` cannot have `!{kind}`",
                inst.opcode_name()
            );
        }
        match kind {
            "nonnull" | "align" | "dereferenceable" | "dereferenceable_or_null" => {
                require!(module.is_pointer(ty), "`!{kind}` is only for pointers");
            }
            "captures" if self.has(Rule::StoreCaptures) => {
                require!(module.is_pointer(self.type_of(inst.record().word(0))), "`!captures` is only for pointers");
            }
            "mmra" if self.has(Rule::MemoryModelTags) => {
                let is_pure = inst.as_call().is_some_and(|call| self.touches_no_memory(call));
                require!(!is_pure, "a call that touches no memory cannot have `!mmra`");
            }
            "fpmath" => require!(module.is_made_of_floats(ty), "`!fpmath` is only for floats"),
            "nofpclass" if self.has(Rule::LoadHints) => {
                require!(module.is_made_of_floats(ty), "`!nofpclass` is only for floats")
            }
            "range" => {
                let lane = if self.has(Rule::VectorRanges) { module.scalar_type(ty) } else { ty };
                self.check_ranges("`!range`", node, module.ty(lane).integer_bits(), false)?;
            }
            "prof" => self.check_profile_carrier(inst, self.tuple(node).unwrap_or_default())?,
            "llvm.loop" if self.is_new("loop locations", [self.id().0, node]) => {
                let locations = self.tuple(node).unwrap_or_default().iter().filter(|&&word| !is_constant(word));
                locations.for_each(|&location| _ = self.check_debug(self.check_location_node(location)));
            }
            _ => {}
        }
        Ok(())
    }

    fn check_profile_carrier(&self, inst: Instruction<'a>, operands: &[Word]) -> Checked {
        let (name, found) = (operands.first().and_then(|&name| self.text(name)), self.weights(operands).len());
        if name == Some(b"VP") && self.has(Rule::KnownProfiles) {
            let is_about_calls = operands.get(1).is_some_and(|&kind| matches!(self.integer(kind), Some(0 | 1)));
            require!(!is_about_calls || inst.data.kind.is_call(), "this value profile is only for calls");
        }
        if name != Some(b"branch_weights") && !(name == Some(b"unknown") && self.has(Rule::UnknownProfile)) {
            return Ok(());
        }
        let wanted = ways(inst, found).ok_or_else(|| format!("`{}` cannot have branch weights", inst.opcode_name()))?;
        require!(found == wanted || name == Some(b"unknown"), "there are {found} branch weights for {wanted} ways");
        Ok(())
    }

    /// Whether LLVM's reader drops these branch weights for their number, whatever they hold.
    fn loses_weights(&self, inst: Instruction<'a>, node: Word) -> bool {
        let operands = self.tuple(node).unwrap_or_default();
        let found = self.weights(operands).len();
        operands.first().and_then(|&name| self.text(name)) == Some(b"branch_weights")
            && !matches!(inst.data.kind, Kind::Invoke | Kind::CallBranch)
            && ways(inst, found).is_some_and(|wanted| wanted != found)
    }
}

/// How many branch weights an instruction takes, if any. An `invoke` takes one or two.
fn ways(inst: Instruction<'_>, found: usize) -> Option<usize> {
    match inst.data.kind {
        Kind::Branch | Kind::CondBranch | Kind::Switch | Kind::IndirectBranch | Kind::CallBranch => {
            Some(inst.successors().count())
        }
        Kind::Call => Some(1),
        Kind::Select => Some(2),
        Kind::Invoke => Some(found.clamp(1, 2)),
        _ => None,
    }
}
