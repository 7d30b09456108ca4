//! Calls: their flags, their bundles and the labels of `callbr`.

use foldhash::{HashMap, HashSet};

use super::lists::{FIRST_PARAMETER, sets_of};
use super::remap::whole_record;
use super::{Lowerer, Lowering, Obstacle, obstacle};
use crate::analysis::{Cfg, Dominators};
use crate::ir::constraints::Constraint;
use crate::ir::instructions::{Kind, at};
use crate::ir::release::{Feature, InReleases, Releases, Rule, SMALL_ARGUMENT_ALIGNMENT, since};
use crate::ir::word::{Tag, Word};
use crate::ir::{
    AttributeName, DataLayout, GlobalId, InstructionKind, Module, TailCall, TypeId, Value, constants, groups, types,
};

/// The bundles that code generators have learnt, with the releases that have them.
const BUNDLES: &[(&str, Releases)] = &[
    ("cfguardtarget", since(10)),
    ("preallocated", since(11)),
    ("gc-live", since(11)),
    ("clang.arc.attachedcall", since(14)),
    ("ptrauth", since(15)),
    ("kcfi", since(16)),
    ("convergencectrl", since(17)),
    ("deactivation-symbol", since(22)),
];
/// The bundle that only asks for a check.
const CHECK_BUNDLE: &str = "kcfi";

/// The releases that read the bundles of an `assume`, and those that know `separate_storage` among them.
const ASSUMPTION_BUNDLES: Releases = since(12);
const SEPARATE_STORAGE: Releases = since(16);
const BRANCHING_RESULTS: Releases = since(11);

pub(super) fn is_aligned_beyond_calls(module: &Module, layout: &DataLayout, ty: TypeId) -> bool {
    layout.of_type(module, ty).is_ok_and(|layout| layout.align().bytes() > SMALL_ARGUMENT_ALIGNMENT)
}

pub(super) fn overaligned_argument() -> Obstacle {
    obstacle("an argument or a result aligned above 2^14", since(Rule::SmallByValAlign.releases().last.0 + 1))
}

impl Lowerer<'_> {
    /// All of the record is lowered, but for the callee.
    #[inline]
    pub(super) fn lower_call(&mut self, kind: Kind, ty: TypeId, record: &mut Vec<Word>) -> Option<Word> {
        self.check_convention(record[at::Call::calling_convention]);
        if !record[at::Call::bundles].is_null() {
            record[at::Call::bundles] = self.lower_bundles(record[at::Call::callee], record[at::Call::bundles]);
        }
        if kind == Kind::Call {
            self.frame.is_returning |= record[at::Call::tail_call] == Word(TailCall::MUSTTAIL.0);
            self.lower_call_flags(ty, TypeId(record[at::Call::function_type]), &mut record[at::Call::flags]);
        }
        if self.has_vast_vectors {
            self.check_passed_alignments(TypeId(record[at::Call::function_type]));
        }
        let mut replacement = None;
        if self.intrinsics.is_planned(record[at::Call::callee]) {
            replacement = self.lower_intrinsic_call(kind, ty, record);
        } else {
            record[at::Call::callee] = self.word(record[at::Call::callee]);
            if kind == Kind::CallBranch {
                self.lower_branching_call(ty, record);
            }
        }
        if self.attributes.has_vector_alignments && replacement.is_none() {
            let arguments = record[kind.schema().fields.len()..].iter().map(|&argument| self.type_of(argument));
            let types: Vec<TypeId> = [ty].into_iter().chain(arguments).collect();
            self.drop_vector_alignments(&mut record[at::Call::attributes], &types);
        }
        replacement
    }

    fn lower_call_flags(&mut self, ty: TypeId, signature: TypeId, flags: &mut Word) {
        const OF_AGGREGATE: &str = "a fast-math flag on a call that gives an aggregate";
        let (rule, construct) = match self.module.type_code(ty) {
            _ if flags.is_null() => return,
            types::Kind::Struct => (Rule::FastMathStructs, OF_AGGREGATE),
            types::Kind::Array => (Rule::FastMathArrays, OF_AGGREGATE),
            _ if self.module.ty(signature).as_function().is_some_and(|it| it.is_variadic()) => {
                (Rule::FastMathVariadicCalls, "a fast-math flag on a variadic call")
            }
            _ => return,
        };
        if !self.has(rule) {
            self.note(Lowering::Flag, construct);
            *flags = Word::NULL;
        }
    }

    fn check_passed_alignments(&mut self, signature: TypeId) {
        let mut passed = self.module.record(signature.0).words.iter().filter(|word| word.is(Tag::Type));
        if passed.any(|&ty| is_aligned_beyond_calls(self.module, &self.layout, TypeId(ty))) {
            self.refuse_for(overaligned_argument());
        }
    }

    fn lower_bundles(&mut self, callee: Word, bundles: Word) -> Word {
        let old = self.out.body.group(bundles).1.to_vec();
        let intrinsic = self.intrinsics.name_of(callee).map(String::from);
        let kept: Vec<Word> = old.iter().copied().filter(|&it| self.keeps_bundle(intrinsic.as_deref(), it)).collect();
        match kept.len() {
            0 => Word::NULL,
            count if count == old.len() => bundles,
            _ => self.out.body.push_group(groups::Kind::Bundles, &kept),
        }
    }

    fn keeps_bundle(&mut self, intrinsic: Option<&str>, bundle: Word) -> bool {
        let words = self.out.body.group(bundle).1.to_vec();
        let (tag, operands) = (String::from_utf8_lossy(self.module.bytes(words[0])).into_owned(), &words[1..]);
        let construct = || format!("the bundle `{}`", tag.escape_debug());
        if intrinsic == Some("assume") {
            let is_kept = self.has(ASSUMPTION_BUNDLES) && self.knows_assumption(&tag, operands);
            if !is_kept {
                self.note(Lowering::IntrinsicHint, construct());
            }
            return is_kept;
        }
        if operands.iter().any(|word| matches!(word.tag(), Tag::Node | Tag::String | Tag::Group)) {
            self.require(Feature::MetadataInBundles);
        }
        // A statepoint once had all that its bundles hold among its arguments.
        let as_tag = if intrinsic == Some("experimental.gc.statepoint") { "gc-live" } else { &tag };
        match BUNDLES.iter().find(|row| row.0 == as_tag && self.loses(row.1)) {
            Some(_) if tag == CHECK_BUNDLE => {
                self.note(Lowering::Instrumentation, construct());
                return false;
            }
            Some(row) => self.refuse(construct(), row.1),
            None => {}
        }
        true
    }

    fn knows_assumption(&self, tag: &str, operands: &[Word]) -> bool {
        let is_number = |word: &Word| self.integer_of(*word).is_some();
        match (tag, operands) {
            ("ignore", _) | ("align", [_, _] | [_, _, _]) => true,
            ("separate_storage", _) => self.has(SEPARATE_STORAGE),
            ("dereferenceable", [_, size]) => is_number(size) || self.has(Rule::AssumedSizeIsAnyInteger),
            _ => {
                let is_known =
                    AttributeName::NAMES.value_of(tag).is_some_and(|name| AttributeName(name).is_in(self.to));
                is_known && operands.iter().skip(1).all(is_number)
            }
        }
    }

    /// Refuses a `callbr` whose result is used beyond its normal edge, where an old release has none.
    pub(super) fn check_branching_results(&mut self, function: GlobalId) {
        let rule = Rule::CallBranchResultOnEdge;
        let Some(body) = self.module.body(function).filter(|_| self.has(rule) && !self.from.has(rule)) else { return };
        if !body.data.insts.iter().any(|inst| inst.kind == Kind::CallBranch && inst.ty != TypeId::VOID) {
            return;
        }
        let edge_of = |block: crate::ir::Block<'_>| match block.terminator().map(|last| (last.id(), last.kind()))? {
            (id, InstructionKind::CallBranch(branch)) => Some((Value::Instruction(id), (block.id(), branch.default()))),
            _ => None,
        };
        let edges: HashMap<Value, _> = body.blocks().filter_map(edge_of).collect();
        let tree = Dominators::new(&Cfg::new(body));
        let is_defined = |value, block| edges.get(&value).is_none_or(|&edge| tree.edge_dominates(edge, block));
        let fits = body.blocks().filter(|block| tree.is_reachable(block.id())).all(|block| {
            block.instructions().all(|inst| match inst.kind() {
                InstructionKind::Phi(phi) => {
                    phi.incoming().all(|(it, from)| edges.get(&it) == Some(&(from, block.id())) || is_defined(it, from))
                }
                _ => inst.operands().all(|value| is_defined(value, block.id())),
            })
        });
        if !fits {
            self.refuse("the result of a `callbr` on an indirect edge", since(rule.releases().last.0 + 1));
        }
    }

    /// Passes the address of each indirect target, in the place of its constraint `!i`.
    fn lower_branching_call(&mut self, ty: TypeId, record: &mut Vec<Word>) {
        use at::CallBranch::{arguments, attributes, callee, default, function_type, indirect_targets};
        use constants::at::InlineAsm;
        if !self.has(Kind::CallBranch) {
            return self.refuse("`callbr`", Kind::CallBranch);
        } else if ty != TypeId::VOID && self.loses(BRANCHING_RESULTS) {
            return self.refuse("a `callbr` with a result", BRANCHING_RESULTS);
        } else if !self.loses(Rule::CallBranchLabels)
            || !self.is_constant_of(record[callee], constants::Kind::InlineAsm)
        {
            return;
        }
        let targets = self.out.body.group(record[indirect_targets]).1.to_vec();
        if HashSet::from_iter(targets.iter().chain([&record[default]])).len() <= targets.len() {
            return self.refuse("a `callbr` that has a target twice", Rule::CallBranchLabels);
        }
        self.note(Lowering::Instruction, "the label constraints of `callbr`");
        let space = self.module.ty(self.module.global(GlobalId(self.global)).ty()).address_space().unwrap_or(0);
        let (address, mut asm) = (self.pointer_to(TypeId::I8, space), whole_record(self.module, record[callee]));
        let mut sets = sets_of(self.module, record[attributes], record.len() - arguments);
        let text = self.module.bytes(asm[InlineAsm::constraints]).to_vec();
        let (mut constraints, mut targets, mut position) = (Vec::new(), targets.into_iter(), 0);
        let sorts: Vec<Constraint> =
            Constraint::all(constants::InlineAsm(self.module.record(record[callee]))).collect();
        for (constraint, sort) in text.split(|&byte| byte == b',').zip(sorts) {
            let target = (sort == Constraint::Label).then(|| targets.next()).flatten();
            if let Some(target) = target.filter(|_| arguments + position <= record.len()) {
                let words = [address.0, self.global, target];
                record
                    .insert(arguments + position, self.module.intern_constant(constants::Kind::BlockAddress, &words).0);
                sets.insert(FIRST_PARAMETER + position, Word::NULL);
            }
            constraints.push(if target.is_some() { b"X" } else { constraint });
            position += usize::from(sort.has_argument() || target.is_some());
        }
        let signature = self.signature(ty, &record[arguments..]);
        let asm_space = self.module.ty(TypeId(asm[InlineAsm::ty])).address_space().unwrap_or(0);
        (asm[InlineAsm::ty], asm[InlineAsm::function_type]) = (self.pointer_to(signature, asm_space).0, signature.0);
        asm[InlineAsm::constraints] = self.module.bytes_word(&constraints.join(&b','));
        record[callee] = self.module.intern_constant(constants::Kind::InlineAsm, &asm).0;
        (record[function_type], record[attributes]) = (signature.0, self.module.attribute_list_word(&sets));
    }
}
