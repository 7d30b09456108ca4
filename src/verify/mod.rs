//! The rules of valid IR. `docs/verifier.md` lists them.
//!
//! A rule is a function that returns [`Checked`], and the caller files its message under the current place. A rule
//! assumes nothing that another one checks, since all run whatever was found before. What many places share (a node,
//! an attribute list) is checked once, which keeps the time in proportion to the module.

mod aliases;
mod amdgpu;
mod attachments;
mod attribute_values;
mod attributes;
mod availability;
mod body;
mod calls;
mod convergence;
mod data_layout;
mod debug_nodes;
mod debug_shapes;
mod debug_units;
mod debug_uses;
mod definitions;
mod early;
mod encodable;
mod exceptions;
mod fault;
mod funclets;
mod global_attachments;
mod globals;
mod inline_asm;
mod intrinsic_operands;
mod intrinsics;
mod lookup;
mod named_metadata;
mod reach;
mod string_attributes;
mod tbaa;
#[cfg(test)]
mod tests;
mod threads;
mod tokens;
mod type_facts;

use std::cell::{Cell, RefCell};
use std::sync::Arc;

#[cfg(feature = "retarget")]
pub(crate) use debug_shapes::suits_field;
pub use fault::Fault;
use foldhash::{HashMap, HashSet};

use self::fault::{Place, Report, Severity};
use crate::error::{Result, error};
use crate::ir::expression::ExpressionFacts;
use crate::ir::release::InReleases;
use crate::ir::release::Rule;
use crate::ir::typing::Checked;
use crate::ir::word::Word;
use crate::ir::{DataLayout, GlobalId, Module, NodeId, types};
use crate::parallel::Workers;

/// How many faults the message of an error lists.
const LISTED_FAULTS: usize = 100;

impl Module {
    /// Checks the module against the rules of LLVM IR, as they stand in its release.
    ///
    /// # Errors
    /// [`ErrorKind::Invalid`](crate::ErrorKind::Invalid), with a line for each of the first hundred faults.
    /// [`faults`](Self::faults) gives them all, as values.
    pub fn verify(&self) -> Result<()> {
        let faults = self.faults();
        let listed = faults.iter().take(LISTED_FAULTS).map(|fault| format!("\n  {fault}"));
        let unlisted = (faults.len() > LISTED_FAULTS).then(|| format!("\n  and {} more", faults.len() - LISTED_FAULTS));
        match &faults[..] {
            [] => Ok(()),
            [only] => Err(error!(Invalid, "{only}")),
            _ => Err(error!(Invalid, "{} faults:{}", faults.len(), listed.chain(unlisted).collect::<String>())),
        }
    }

    /// Every breach of a rule of LLVM IR. A valid module has none.
    ///
    /// A fault in something shared, such as a constant or a node, is given once, at the first place that uses it.
    pub fn faults(&self) -> Vec<Fault> {
        Verifier::run(self, false).faults
    }

    /// What LLVM accepts only by dropping or renaming it as it reads the bitcode, such as an attribute that does not
    /// suit its type. [`verify`](Self::verify) passes these.
    pub fn warnings(&self) -> Vec<Fault> {
        Verifier::run(self, true).warnings
    }
}

/// The name of a rule, and the things that it was applied to.
type Application = (&'static str, [Word; 3]);

struct Verifier<'a> {
    module: &'a Module,
    wants_warnings: bool,
    layout: DataLayout,
    gaps: availability::Gaps,
    types: Arc<[type_facts::TypeFacts]>,
    /// By the index of the attribute set.
    attribute_names: Arc<[attributes::Names]>,
    /// By the index of the global.
    globals: Arc<[lookup::GlobalFacts<'a>]>,
    has_semantic_interposition: bool,
    /// The kind of the first pointer type that was met.
    pointer_kind: Cell<Option<types::Kind>>,
    /// Whether the last compile unit that was met is of Fortran.
    is_fortran: Cell<bool>,
    place: Cell<Place<'a>>,
    report: RefCell<Report>,
    /// All threads share these.
    marks: Arc<reach::Marks>,
    reached: RefCell<reach::Reached>,
    applied: RefCell<HashSet<Application>>,
    /// Where each chain that was followed ends, by the kind of chain and a link in it.
    chain_ends: RefCell<HashMap<(lookup::Chain, Word), Option<Word>>>,
    expressions: RefCell<HashMap<Word, Option<ExpressionFacts>>>,
    across_functions: RefCell<AcrossFunctions>,
}

/// What one function leaves for the checks of others.
#[derive(Default)]
struct AcrossFunctions {
    /// The function that each subprogram is attached to.
    owners: HashMap<NodeId, Word>,
    assignments: HashMap<Word, debug_uses::AssignmentUses>,
    /// How many allocas each function passes to `localescape`.
    escaped: HashMap<GlobalId, u64>,
    has_debug_records: bool,
    has_debug_intrinsics: bool,
}

impl<'a> Verifier<'a> {
    fn new(module: &'a Module, wants_warnings: bool) -> Self {
        let (layout, parsed) = DataLayout::with_first_fault(module);
        let mut verifier = Self {
            module,
            wants_warnings,
            layout,
            gaps: availability::Gaps::of(module.release()),
            types: type_facts::of_all(module).into(),
            attribute_names: attributes::names_of_all(module).into(),
            globals: lookup::facts_of_all(module).into(),
            has_semantic_interposition: false,
            pointer_kind: Cell::default(),
            is_fortran: Cell::default(),
            place: Cell::default(),
            report: RefCell::default(),
            marks: Arc::new(reach::Marks::new(module)),
            reached: RefCell::default(),
            applied: RefCell::default(),
            chain_ends: RefCell::default(),
            expressions: RefCell::default(),
            across_functions: RefCell::default(),
        };
        verifier.has_semantic_interposition = verifier.integer_flag(b"SemanticInterposition").is_some_and(|on| on != 0);
        if module.has(Rule::WellFormedLayout) {
            verifier.check(parsed);
        } else if module.release() < crate::Release::PRESUMED {
            verifier.check(DataLayout::check_release(module));
        }
        verifier
    }

    fn run(module: &'a Module, wants_warnings: bool) -> Report {
        let workers = Workers::new(module.bulk() >= threads::MIN_PARALLEL_BULK);
        if workers.threads() > 1 && Self::new(module, wants_warnings).finds_nothing(workers) {
            return Report::default();
        }
        let (verifier, mut names) = (Self::new(module, wants_warnings), HashSet::default());
        module.globals().for_each(|global| verifier.check_global(global, Some(&mut names)));
        verifier.check_globals_together();
        verifier.check_named_metadata();
        verifier.check_other_roots(Workers::new(false));
        verifier.report.into_inner()
    }

    /// Whether the module's release has a rule, or a construct.
    #[inline]
    fn has(&self, row: impl InReleases) -> bool {
        self.module.has(row)
    }

    /// Files the outcome of a rule, and says whether it held.
    #[inline]
    fn check(&self, checked: Checked) -> bool {
        checked.map_err(|message| self.file(Severity::Fault, message)).is_ok()
    }

    /// As `check`, for a rule of debug info.
    #[inline]
    fn check_debug(&self, checked: Checked) -> bool {
        checked.map_err(|message| self.file(Severity::DebugInfo, message)).is_ok()
    }

    /// Applies a rule whose breach LLVM's reader mends, if warnings are wanted.
    #[inline]
    fn warn(&self, rule: impl FnOnce() -> Checked) {
        if self.wants_warnings
            && let Err(message) = rule()
        {
            self.file(Severity::Warning, message);
        }
    }

    #[cold]
    fn file(&self, severity: Severity, message: String) {
        self.report.borrow_mut().add(self.module, self.place.get(), severity, message);
    }

    /// Whether a rule has not yet been applied to these words. From now on it has.
    fn is_new<const N: usize>(&self, rule: &'static str, words: [Word; N]) -> bool {
        let padded = std::array::from_fn(|position| words.get(position).copied().unwrap_or_default());
        self.applied.borrow_mut().insert((rule, padded))
    }
}
