//! Attachments of instructions and globals.

use foldhash::HashMap;

use super::{Lowerer, Lowering};
use crate::ir::metadata_kinds::fixed_kinds;
use crate::ir::release::{Releases, Rule, since};
use crate::ir::word::{Tag, Word};
use crate::ir::{Module, Release, TypeId, nodes};

/// The kinds that LLVM read by name before it gave them a number.
const READ_BY_NAME: &[&str] = &["nosanitize"];

/// What is lost with a kind that is more than a hint.
const EFFECTS: &[(&str, Lowering)] = &[
    ("DIAssignID", Lowering::Assignment),
    ("call_target", Lowering::DebugField),
    ("alloc_token", Lowering::Instrumentation),
    ("callee_type", Lowering::Instrumentation),
    ("callgraph", Lowering::Instrumentation),
    ("func_sanitize", Lowering::Instrumentation),
    ("kcfi_type", Lowering::Instrumentation),
    ("pcsections", Lowering::Instrumentation),
    ("elf_section_properties", Lowering::Placement),
    ("exclude", Lowering::Placement),
    ("implicit.ref", Lowering::Placement),
];

/// The releases in which a value that breaks `!range`, `!nonnull` or `!align` is only poison, unless it is also
/// `!noundef`. In older ones it is undefined behaviour.
const BREACH_IS_POISON: Releases = since(16);
/// The releases whose optimiser and code generator track assignments when a module asks.
pub(super) const ASSIGNMENT_TRACKING: Releases = since(17);
/// Those that know how far an alias scope reaches when they duplicate code.
const SCOPE_DECLARATIONS: Releases = since(12);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Treatment {
    Drop(Lowering),
    /// `!range`, `!nonnull` or `!align`
    Promise,
    Profile,
    Annotation,
    MemoryProfile,
    Debug,
}

pub(super) struct Attachments {
    /// By the word of a kind. Any other kind stays as it is.
    treatments: HashMap<Word, (Treatment, &'static str)>,
    pub(super) noundef: Word,
    pub(super) assign_id: Word,
    profiles: HashMap<Word, Option<Word>>,
}

impl Attachments {
    pub(super) fn new(module: &mut Module, from: Release) -> Self {
        let to = module.release();
        let lacking = fixed_kinds(from).filter(|&kind| !fixed_kinds(to).any(|known| known == kind));
        let (named, mut dropped): (Vec<&str>, Vec<&str>) =
            lacking.filter_map(|kind| str::from_utf8(kind).ok()).partition(|kind| READ_BY_NAME.contains(kind));
        // In front, so that attachments stay in the order of their kinds' numbers.
        let named: Vec<Word> = named.iter().map(|kind| module.bytes_word(kind.as_bytes())).collect();
        module.custom_kinds.splice(0..0, named);
        let is_scope_declared = || module.functions().any(|it| it.name() == b"llvm.experimental.noalias.scope.decl");
        if !to.has(SCOPE_DECLARATIONS) && is_scope_declared() {
            dropped.extend(["alias.scope", "noalias"]);
        }
        dropped.extend((!to.has(ASSIGNMENT_TRACKING)).then_some("DIAssignID"));
        let changes_callee_types = to.has(Rule::GeneralizedCalleeTypes) && !from.has(Rule::GeneralizedCalleeTypes);
        dropped.extend(changes_callee_types.then_some("callee_type"));

        let effect = |kind: &str| EFFECTS.iter().find(|row| row.0 == kind).map_or(Lowering::Attachment, |row| row.1);
        let others = [
            ("range", Treatment::Promise),
            ("nonnull", Treatment::Promise),
            ("align", Treatment::Promise),
            ("prof", Treatment::Profile),
            ("annotation", Treatment::Annotation),
            ("memprof", Treatment::MemoryProfile),
            ("dbg", Treatment::Debug),
        ];
        let rows = others.into_iter().chain(dropped.into_iter().map(|kind| (kind, Treatment::Drop(effect(kind)))));
        Self {
            treatments: rows.map(|(kind, treatment)| (module.bytes_word(kind.as_bytes()), (treatment, kind))).collect(),
            noundef: module.bytes_word(b"noundef"),
            assign_id: module.bytes_word(b"DIAssignID"),
            profiles: HashMap::default(),
        }
    }
}

impl Lowerer<'_> {
    /// Fills `lowered` with what is left of the attachments of an instruction of this type.
    #[inline]
    pub(super) fn lower_attachments(&mut self, pairs: &[Word], ty: TypeId, lowered: &mut Vec<Word>) {
        lowered.clear();
        for &[kind, node] in pairs.as_chunks().0 {
            let holds = |this: &Self, name: &str| {
                let is_defined = !this.loses(BREACH_IS_POISON) || pairs.contains(&this.attachments.noundef);
                is_defined
                    && (name != "range" || this.has(Rule::VectorRanges) || this.module.vector_shape(ty).is_none())
            };
            if let Some(node) = self.lower_attachment(kind, node, holds) {
                lowered.extend([kind, node]);
            }
        }
    }

    pub(super) fn lower_global_attachment(&mut self, argument: Word, kind: Word, node: Word) -> Option<Word> {
        // LLVM gives no meaning to those on arguments.
        if argument.is_null() {
            return self.lower_attachment(kind, node, |_, _| true);
        }
        if self.attachments.treatments.contains_key(&kind) {
            let name = self.module.bytes(kind).to_vec();
            self.module.kind_word(&name);
        }
        Some(self.word(node))
    }

    #[inline]
    fn lower_attachment(&mut self, kind: Word, node: Word, holds: impl Fn(&Self, &str) -> bool) -> Option<Word> {
        let Some(&(treatment, name)) = self.attachments.treatments.get(&kind) else { return Some(self.word(node)) };
        let has_nodes = || self.module.record(node).words.iter().any(|word| word.is(Tag::Node));
        let (kept, rule) = match treatment {
            Treatment::Drop(rule) => (None, rule),
            Treatment::Promise => (holds(self, name).then_some(node), Lowering::Attachment),
            Treatment::Profile => (self.lower_profile(node), Lowering::Attachment),
            Treatment::Annotation => {
                (Some(node).filter(|_| self.has(Rule::NestedAnnotations) || !has_nodes()), Lowering::Attachment)
            }
            Treatment::MemoryProfile => {
                (Some(node).filter(|_| !self.loses(Rule::ProfileEndsInPairs)), Lowering::Attachment)
            }
            Treatment::Debug => (Some(node).filter(|_| self.is_locatable(node)), Lowering::VariableLocation),
        };
        if kept.is_none() {
            self.note_attachment(rule, name);
        }
        kept.map(|node| self.word(node))
    }

    fn note_attachment(&mut self, rule: Lowering, name: &'static str) {
        match name {
            // The records that go with it are what is counted.
            "DIAssignID" => {}
            "dbg" => self.note(rule, "the location of a global variable"),
            _ => self.note(rule, format!("`!{name}`")),
        }
    }

    /// Whether this is anything but the location of a global variable that the release cannot express.
    fn is_locatable(&self, node: Word) -> bool {
        let record = self.module.record(node);
        record.kind != nodes::Kind::GlobalVariableExpression as u8
            || self.is_expressible(record.word(nodes::at::GlobalVariableExpression::expression))
    }

    fn lower_profile(&mut self, node: Word) -> Option<Word> {
        if let Some(&known) = self.attachments.profiles.get(&node) {
            return known;
        }
        let words = self.module.record(node).words;
        let text = |position: usize| Some(self.module.bytes(*words.get(position).filter(|it| it.is(Tag::String))?));
        let lowered = match (text(0), text(1)) {
            (Some(b"unknown"), _) if self.loses(Rule::UnknownProfileNamesPass) => None,
            (Some(b"unknown"), _) if self.loses(Rule::UnknownProfile) => None,
            (Some(b"branch_weights"), Some(_)) if !self.has(Rule::WeightsWithOrigin) => {
                let weights = [&words[..1], &words[2..]].concat();
                self.note(Lowering::Attachment, "the origin of branch weights");
                Some(self.module.intern(Tag::Node, nodes::Kind::Tuple as u8, &weights))
            }
            _ => Some(node),
        };
        self.attachments.profiles.insert(node, lowered);
        lowered
    }
}
