//! Intrinsics. A release takes one that it does not know for a plain function, so each is given a plan: it is declared
//! as the release spells it, or its calls are expanded, or they are refused.

use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::declarations::{Declarations, reserved_name};
use super::expand::{Expansion, MOST_BITS, Site};
use super::lists::{FIRST_PARAMETER, sets_of, without};
use super::{Lowerer, Lowering, Obstacle};
use crate::ir::instructions::{Kind, at};
use crate::ir::intrinsics::{Intrinsic, PREFIX};
use crate::ir::release::{Releases, Rule};
use crate::ir::word::{Tag, Word};
use crate::ir::{AttributeName, AttributeSetId, GlobalId, Release, TypeId, constants, types};
use crate::retarget::history::intrinsics::{ARGUMENTS, Argument, RENAMED, RESULTS_REMOVED};
use crate::retarget::history::layouts::{AARCH64, is_of};

/// An intrinsic as the new release has it.
struct Form {
    callee: Word,
    signature: TypeId,
    /// What a call has to undo.
    argument: Option<(usize, Argument)>,
    gives_flag: bool,
    is_changed: bool,
    /// The positions of the arguments that have to be plain numbers.
    immediates: Vec<usize>,
    is_speculatable: bool,
}

struct Plan {
    /// Without `llvm.` and without types.
    name: String,
    signature: TypeId,
    form: Option<Form>,
    expansion: Option<&'static Expansion>,
    construct: String,
    obstacle: OnceCell<Obstacle>,
}

#[derive(Default)]
pub(super) struct Intrinsics {
    /// By the index of the global that was the intrinsic.
    plans: Vec<Option<Rc<Plan>>>,
    declarations: Declarations,
    /// The declarations that have an intrinsic's name and not its signature, unless they are seen to be used.
    strays: HashSet<Word>,
    /// Those that expansions have asked for, by name and signature.
    wanted: HashMap<(&'static str, TypeId), Option<Word>>,
    /// The functions of libraries that expansions have asked for.
    pub(super) library: HashMap<String, Word>,
}

impl Intrinsics {
    #[inline]
    fn plan(&self, callee: Word) -> Option<&Rc<Plan>> {
        self.plans.get(callee.index()).filter(|_| callee.is(Tag::Global))?.as_ref()
    }

    #[inline]
    pub(super) fn is_planned(&self, callee: Word) -> bool {
        self.plan(callee).is_some()
    }

    pub(super) fn name_of(&self, callee: Word) -> Option<&str> {
        self.plan(callee).map(|plan| &plan.name[..])
    }
}

/// The intrinsic of exactly this name, given with `llvm.`.
fn named(release: Release, name: &str) -> Option<Intrinsic<'_>> {
    Intrinsic::find(release, name.as_bytes()).filter(|found| found.name == name)
}

impl Lowerer<'_> {
    pub(super) fn plan_intrinsics(&mut self, globals: &[Word]) {
        let known: Vec<(Word, String)> = globals.iter().filter_map(|&it| Some((it, self.meaning_of(it)?))).collect();
        let is_renewed = |word: Word| known.binary_search_by_key(&word, |entry| entry.0).is_ok();
        self.intrinsics.declarations = Declarations::except(self.module, is_renewed);
        let is_known = |name| Intrinsic::find(self.to, name).is_some();
        let is_stray = |&word: &Word| !is_renewed(word) && reserved_name(self.module, word).is_some_and(is_known);
        self.intrinsics.strays = globals.iter().copied().filter(is_stray).collect();
        self.intrinsics.plans.resize(self.module.table(Tag::Global).len(), None);
        for (global, name) in known {
            let view = self.module.global(GlobalId(global));
            let (spelt, old) = (view.name().to_vec(), view.value_type());
            self.global = global;
            let signature = TypeId(self.word(old.0));
            let form = self.find_form(&name, &spelt, signature, Some(global));
            if form.as_ref().is_none_or(|form| form.callee != global) {
                self.module.erase_record(global);
            }
            let (expansion, construct) = (Expansion::of(&name, self.from), format!("`{PREFIX}{name}`"));
            let plan = Plan { name, signature, form, expansion, construct, obstacle: OnceCell::new() };
            self.intrinsics.plans[global.index()] = Some(Rc::new(plan));
        }
        self.global = Word::NULL;
    }

    /// LLVM's own upgrades leave such declarations behind, and older readers crash on them.
    pub(super) fn erase_strays(&mut self) {
        self.intrinsics.strays.drain().for_each(|stray| self.module.erase_record(stray));
    }

    /// The intrinsic that a global is. One that every reader from the new release on upgrades, or that none knows, is
    /// left as a plain function.
    fn meaning_of(&self, global: Word) -> Option<String> {
        let (name, signature) =
            (reserved_name(self.module, global)?, self.module.global(GlobalId(global)).value_type());
        let since_then = Release::ALL.iter().rev().filter(|&&release| self.to <= release && release <= self.from);
        let mut found = since_then.filter_map(|&release| Intrinsic::find(release, name));
        found
            .find(|intrinsic| intrinsic.overloads_in(self.module, signature).is_some())
            .map(|it| it.short_name().into())
    }

    /// Whether a release's code generators and verifier take an intrinsic that its table has.
    fn is_usable(&self, release: Release, name: &str, signature: TypeId) -> bool {
        let result = self.module.ty(signature).as_function().map(|function| function.result());
        let is_vector = result.is_some_and(|ty| self.module.vector_shape(ty).is_some());
        Expansion::of(name, self.from).is_none_or(|expansion| release.has(expansion.usable))
            && match name {
                "lrint" | "llrint" if is_vector => release.has(Rule::VectorRint),
                "lround" | "llround" if is_vector => release.has(Rule::VectorRound),
                "smul.with.overflow" => !self.needs_overflow_helper(release, signature),
                _ => true,
            }
    }

    /// Whether a release would call `__muloti4` or `__mulodi4`, which libgcc lacks, where the module's own does not.
    fn needs_overflow_helper(&self, release: Release, signature: TypeId) -> bool {
        let is_aarch64 = is_of(self.module.target_triple(), AARCH64);
        let rule = if is_aarch64 { Rule::WideSignedOverflowOnAArch64 } else { Rule::WideSignedOverflow };
        let factor = self.module.ty(signature).as_function().and_then(|function| function.parameters().next());
        let bits = factor.and_then(|ty| self.module.integer_lane_bits(ty)).unwrap_or(0);
        self.from.has(rule) && !release.has(rule) && bits > self.layout.pointer_bits(0) && bits <= MOST_BITS
    }

    /// The signature that a release gives an intrinsic, with what a call has to undo for it.
    fn older_signature(&mut self, release: Release, name: &str, signature: TypeId) -> Option<Form> {
        let is_undone = |releases: Releases| self.from.has(releases) && !release.has(releases);
        let argument = ARGUMENTS.iter().find(|row| row.0 == name && is_undone(row.3)).map(|row| (row.1, row.2));
        let gives_flag = RESULTS_REMOVED.iter().any(|row| row.0 == name && is_undone(row.1));
        let mut words = self.module.record(signature.0).words.to_vec();
        if let Some((position, change)) = argument {
            let position = Some(types::at::Function::parameters + position).filter(|&at| at <= words.len())?;
            match change {
                Argument::Added => _ = (position < words.len()).then(|| words.remove(position))?,
                Argument::SizeRemoved => words.insert(position, TypeId::I64.0),
                Argument::AlignmentRemoved => words.insert(position, TypeId::I32.0),
            }
        }
        if gives_flag {
            words[types::at::Function::result] = TypeId::I1.0;
        }
        let older = self.module.intern_type(types::Kind::Function, &words);
        let (callee, immediates, is_changed) = (Word::NULL, Vec::new(), older != signature);
        Some(Form { callee, signature: older, argument, gives_flag, is_changed, immediates, is_speculatable: false })
    }

    /// The name under which a release has an intrinsic with this signature. `spelt` is its name with its types, which
    /// may once have been an intrinsic of its own.
    fn older_name(&self, release: Release, name: &str, spelt: &[u8], signature: TypeId) -> Option<String> {
        let renamed = RENAMED.iter().filter(|row| row.1 == name && !release.has(row.2)).map(|row| row.0);
        let names = renamed.chain([name]).map(|name| format!("{PREFIX}{name}"));
        let fits =
            |name: &String| named(release, name).is_some_and(|it| it.overloads_in(self.module, signature).is_some());
        names.chain(String::from_utf8(spelt.into())).find(fits).filter(|_| self.is_usable(release, name, signature))
    }

    fn find_form(&mut self, name: &str, spelt: &[u8], signature: TypeId, slot: Option<Word>) -> Option<Form> {
        let mut form = self.older_signature(self.to, name, signature)?;
        // A module may have kept the older form, which its own reader would upgrade.
        let older = self.older_name(self.to, name, spelt, form.signature).or_else(|| {
            form = Form {
                signature,
                argument: None,
                gives_flag: false,
                is_changed: false,
                immediates: Vec::new(),
                ..form
            };
            self.older_name(self.to, name, spelt, signature)
        })?;
        let intrinsic = named(self.to, &older)?;
        let own_space = slot.and_then(|slot| self.module.ty(self.module.global(GlobalId(slot)).ty()).address_space());
        let space = own_space.unwrap_or(self.layout.program_address_space());
        let types = (form.signature, self.pointer_to(form.signature, space));
        form.callee = self.intrinsics.declarations.declare(self.module, intrinsic, types, slot)?;
        form.is_changed |= slot.is_some() && self.module.global(GlobalId(form.callee)).name() != spelt;
        let parameters = intrinsic.value_attributes().skip(1).enumerate();
        let immediates = parameters.filter(|(_, set)| set.names().any(|name| name == AttributeName::IMMARG));
        form.immediates = immediates.map(|(position, _)| position).collect();
        form.is_speculatable = intrinsic.function_attributes().names().any(|name| name == AttributeName::SPECULATABLE);
        Some(form)
    }

    fn obstacle_of(&mut self, plan: &Plan) -> Obstacle {
        let (from, to) = (self.from, self.to);
        let mut between = Release::ALL.iter().copied().filter(|&release| to < release && release <= from);
        let oldest = between.find(|&release| {
            let form = self.older_signature(release, &plan.name, plan.signature);
            form.is_some_and(|form| self.older_name(release, &plan.name, b"", form.signature).is_some())
        });
        let has_other_form = named(to, &format!("{PREFIX}{}", plan.name)).is_some();
        let construct = format!("{}{}", if has_other_form { "this use of " } else { "" }, plan.construct);
        Obstacle { construct, oldest: oldest.filter(|_| plan.form.is_none()).unwrap_or(from) }
    }

    /// What a global becomes where it is not called.
    #[inline]
    pub(super) fn address_of(&mut self, global: Word) -> Word {
        let Some(plan) = self.intrinsics.plan(global).cloned() else {
            if !self.intrinsics.strays.is_empty() {
                self.intrinsics.strays.remove(&global);
            }
            return global;
        };
        plan.form.as_ref().map(|form| form.callee).unwrap_or_else(|| self.refuse_plan(&plan).unwrap_or(global))
    }

    #[cold]
    fn refuse_plan(&mut self, plan: &Plan) -> Option<Word> {
        let obstacle = plan.obstacle.get_or_init(|| self.obstacle_of(plan)).clone();
        self.refuse_for(obstacle);
        None
    }

    pub(super) fn lower_intrinsic_call(&mut self, kind: Kind, ty: TypeId, record: &mut Vec<Word>) -> Option<Word> {
        let plan = self.intrinsics.plan(record[at::Call::callee])?.clone();
        let (start, parameters) =
            (kind.schema().fields.len(), self.module.ty(plan.signature).as_function()?.parameters());
        let is_proper = record[at::Call::function_type] == plan.signature.0 && record.len() >= start + parameters.len();
        if !is_proper {
            record[at::Call::callee] = self.address_of(record[at::Call::callee]);
            return None;
        }
        if kind == Kind::CallBranch && !self.has(Rule::CallBranchToKill) {
            self.refuse("`callbr` of an intrinsic", Rule::CallBranchToKill);
        }
        let invoking = [("wasm.rethrow", Rule::InvokedRethrow), ("wasm.throw", Rule::InvokedThrow)];
        if let Some(&(name, rule)) =
            invoking.iter().find(|it| kind == Kind::Invoke && it.0 == plan.name && self.loses(it.1))
        {
            self.refuse(format_args!("`invoke` of `llvm.{name}`"), rule);
        }
        if let Some(name) = plan.name.strip_prefix("dbg.").filter(|_| kind == Kind::Call) {
            return self.lower_debug_call(name, &record[start..]);
        }
        self.frame.is_returning |= plan.name == "experimental.deoptimize";
        let site = Site { name: &plan.name, ty, arguments: &record[start..], attributes: record[at::Call::attributes] };
        let form = plan.form.as_ref().filter(|form| self.fits(form, &site));
        if let Some(expansion) = plan.expansion.filter(|it| kind == Kind::Call && (form.is_none() || it.is_tried_first))
            && let Some(value) = expansion.expand(self, &site)
        {
            self.note(expansion.rule, plan.construct.clone());
            return Some(value);
        }
        let Some(form) = form else { return self.refuse_plan(&plan) };
        if form.is_changed {
            self.note(Lowering::IntrinsicForm, plan.construct.clone());
        }
        self.reshape(form, start, record);
        form.gives_flag.then(|| self.out.emit(kind, TypeId::I1, record)).map(|_| Word::NULL)
    }

    /// Whether the arguments of a call are what the older form takes.
    fn fits(&self, form: &Form, site: &Site<'_>) -> bool {
        let is_number = |&word: &Word| {
            [constants::Kind::Integer, constants::Kind::WideInteger, constants::Kind::Float]
                .into_iter()
                .any(|kind| self.is_constant_of(word, kind))
        };
        match form.argument {
            // The results of a coroutine have no older form.
            Some((position, Argument::Added)) => {
                let added = site.arguments[position];
                self.type_of(added) != TypeId::TOKEN || added.is(Tag::Constant)
            }
            Some(_) => true,
            None => form.immediates.iter().filter_map(|&position| site.arguments.get(position)).all(is_number),
        }
    }

    fn reshape(&mut self, form: &Form, start: usize, record: &mut Vec<Word>) {
        (record[at::Call::callee], record[at::Call::function_type]) = (form.callee, form.signature.0);
        let list = record[at::Call::attributes];
        let function_set =
            (!list.is_null()).then(|| self.module.attribute_list(crate::ir::AttributeListId(list)).function());
        let is_unbacked = !form.is_speculatable
            && self.module.find_attribute(function_set.flatten(), AttributeName::SPECULATABLE).is_some();
        if form.argument.is_none() && !is_unbacked {
            return;
        }
        let mut sets = sets_of(self.module, list, record.len() - start);
        if is_unbacked {
            self.note(Lowering::Attribute, "the attribute `speculatable`");
            sets[0] = without(self.module, sets[0], AttributeName::SPECULATABLE);
        }
        match form.argument {
            Some((position, Argument::Added)) => {
                sets.remove(FIRST_PARAMETER + position);
                let removed = record.remove(start + position);
                if removed != self.zero(self.type_of(removed)) {
                    self.note(Lowering::IntrinsicHint, "the last argument of `objectsize` or of an annotation");
                }
            }
            Some((position, Argument::SizeRemoved)) => {
                sets.insert(FIRST_PARAMETER + position, Word::NULL);
                record.insert(start + position, self.module.const_i64(-1).0);
            }
            Some((position, Argument::AlignmentRemoved)) => {
                let of_pointer = FIRST_PARAMETER + position - 1;
                let align = self.alignment_in(sets[of_pointer]).min(1 << 29);
                sets[of_pointer] = without(self.module, sets[of_pointer], AttributeName::ALIGN);
                sets.insert(FIRST_PARAMETER + position, Word::NULL);
                record.insert(start + position, self.module.const_i32(align as i32).0);
            }
            None => {}
        }
        record[at::Call::attributes] = self.module.attribute_list_word(&sets);
    }

    /// The alignment that a set, which may be null, promises.
    pub(super) fn alignment_in(&self, set: Word) -> u64 {
        let set = Some(set).filter(|set| !set.is_null());
        set.and_then(|set| self.module.attribute_number(AttributeSetId(set), AttributeName::ALIGN)).unwrap_or(1)
    }

    /// The function for an intrinsic that the release has with just this signature.
    pub(super) fn declared(&mut self, name: &'static str, signature: TypeId) -> Option<Word> {
        if let Some(&known) = self.intrinsics.wanted.get(&(name, signature)) {
            return known;
        }
        let callee = self.find_form(name, b"", signature, None).map(|form| form.callee);
        self.intrinsics.wanted.insert((name, signature), callee);
        callee
    }

    /// Calls an intrinsic, or expands it in turn.
    pub(super) fn intrinsic(&mut self, name: &'static str, ty: TypeId, arguments: &[Word]) -> Option<Word> {
        let signature = self.signature(ty, arguments);
        match self.declared(name, signature) {
            Some(callee) => Some(self.call(callee, signature, ty, arguments)),
            None => Expansion::of(name, Release::NEWEST)?
                .expand(self, &Site { name, ty, arguments, attributes: Word::NULL }),
        }
    }
}
