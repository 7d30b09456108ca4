//! What releases before LLVM 14 refuse, where no table of kinds or fields says so.

use super::Verifier;
use super::body::BodyVerifier;
use crate::ir::dwarf::{ChecksumKind, EmissionKind, NameTableKind, SubprogramFlags, Tag as DwarfTag};
use crate::ir::field::Sort;
use crate::ir::instructions::Kind;
use crate::ir::named::Names;
use crate::ir::nodes::{self, at};
use crate::ir::release::{Feature, InReleases, Rule};
use crate::ir::schema::{Record, Schema};
use crate::ir::typing::{Checked, require};
use crate::ir::word::{Tag, Word};
use crate::ir::{Align, Flags, Instruction, InstructionKind, Node, NodeKind, RmwOp, groups, types};

impl Verifier<'_> {
    fn require_if(&self, is_used: bool, feature: Feature) -> Checked {
        if is_used { self.require(feature) } else { Ok(()) }
    }

    fn allow_if(&self, is_used: bool, rule: Rule, what: &str) -> Checked {
        if is_used { self.require_in(rule.releases(), what) } else { Ok(()) }
    }

    fn require_name(&self, names: &Names, value: u32) -> Checked {
        let known = names.releases_of(value.into()).zip(names.name_of(value));
        known.map_or(Ok(()), |(releases, name)| self.require_in(releases, format_args!("`{name}`")))
    }

    pub(super) fn check_alignments(&self, schema: &Schema, record: Record<'_>) -> Checked {
        let mut aligns = schema.fields.iter().zip(record.words).filter(|(field, _)| field.sort == Sort::Align);
        self.require_if(aligns.any(|(_, align)| align.0 >= Word::from(Align::LARGE).0), Feature::LargeAlignments)
    }

    pub(super) fn check_early_node(&self, node: Node<'_>) -> Checked {
        let word = |position: usize| node.record.word(position);
        match node.kind() {
            NodeKind::Subrange(_) => {
                let (count, lower) = (word(at::Subrange::count), word(at::Subrange::lower_bound));
                self.require_if(!lower.is_null() && !self.is_plain_size(lower), Feature::BoundsAsMetadata)?;
                require!(!count.is_null() || self.has(Feature::BoundsAsMetadata), "a subrange needs a count");
                let is_computed = self.node_kind(count) == Some(nodes::Kind::Expression);
                self.allow_if(is_computed, Rule::ExpressionCounts, "an expression as a count")
            }
            NodeKind::Enumerator(it) => self.require_if(!self.is_plain_size(it.value().0), Feature::WideEnumerators),
            NodeKind::Subprogram(it) => {
                self.require_if(it.subprogram_flags().without(SubprogramFlags::EARLY).0 != 0, Feature::SubprogramFlags)
            }
            NodeKind::File(it) => self.require_name(ChecksumKind::NAMES, it.checksum_kind().0),
            NodeKind::CompileUnit(unit) => {
                self.require_if(unit.name_table_kind() > NameTableKind::GNU, Feature::NameTableKinds)?;
                self.require_name(EmissionKind::NAMES, unit.emission_kind().0)
            }
            NodeKind::GlobalVariable(it) => {
                self.allow_if(it.ty().is_none(), Rule::TypelessExternals, "a global variable without a type")
            }
            NodeKind::BasicType(it) => {
                self.allow_if(it.tag() == DwarfTag::STRING_TYPE, Rule::StringsAsBasicTypes, "a basic type for strings")
            }
            NodeKind::DerivedType(it) => {
                self.allow_if(it.tag() == DwarfTag::SET_TYPE, Rule::SetTypes, "a set type")?;
                self.allow_if(it.tag() == DwarfTag::IMMUTABLE_TYPE, Rule::ImmutableTypes, "an immutable type")
            }
            NodeKind::CompositeType(it) => {
                self.allow_if(it.tag() == DwarfTag::NAMELIST, Rule::NameLists, "a name list")
            }
            _ => Ok(()),
        }
    }
}

impl<'a> BodyVerifier<'_, 'a> {
    pub(super) fn check_early_instruction(&self, inst: Instruction<'a>) -> Checked {
        let (kind, record, body) = (inst.data.kind, inst.record(), inst.body.data);
        self.check_alignments(kind.schema(), record)?;
        self.require_if(body.location(inst.data).is_some_and(|it| it.is_implicit), Feature::ImplicitCode)?;
        let is_list = |&word: &Word| word.is(Tag::Group) && body.group(word).0 == groups::Kind::ArgList;
        self.require_if(kind == Kind::Call && record.words.iter().any(is_list), Feature::ArgumentLists)?;
        match inst.kind() {
            InstructionKind::Call(call) => {
                let is_array = call.flags() != Flags::EMPTY && self.module.type_code(inst.ty()) == types::Kind::Array;
                self.allow_if(is_array, Rule::FastMathArrays, "a fast-math flag on a call that gives an array")
            }
            InstructionKind::AtomicRmw(rmw) => {
                let is_of_float = rmw.op() == RmwOp::XCHG && self.module.ty(inst.ty()).float_bits().is_some();
                self.allow_if(is_of_float, Rule::AtomicFloatExchange, "`atomicrmw xchg` of a float")
            }
            InstructionKind::CompareExchange(it) => self.allow_if(
                it.failure_ordering() > it.success_ordering(),
                Rule::AnyFailureOrdering,
                "a `cmpxchg` that fails with a stronger ordering than it succeeds with",
            ),
            _ => Ok(()),
        }
    }
}
