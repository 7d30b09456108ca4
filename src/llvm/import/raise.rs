//! Bringing the calls and attributes of a module that an early LLVM wrote to the forms of its release, as the reader of
//! that release does. The intrinsics of targets are left to that reader.

use std::borrow::Cow;

use foldhash::HashMap;

use crate::error::{ErrorKind, Result, error};
use crate::ir::attributes::{Kind as AttributeKind, names::type_features};
use crate::ir::dwarf::Operation;
use crate::ir::intrinsics::{Intrinsic, MangledName};
use crate::ir::word::{AttributeId, Tag, Word};
use crate::ir::{AttributeName, ConstId, GlobalId, InstId, Module, TypeId, TypeKind};
use crate::ir::{globals, groups, instructions, nodes, types};
use crate::limits::Budget;

const CALL: usize = instructions::at::Call::arguments;
/// The position of the first parameter in a list of attributes.
const FIRST_PARAMETER: usize = 2;

/// No intrinsic that changed has a longer signature.
const LONGEST_SIGNATURE: usize = 64;

/// How the arguments of an intrinsic changed.
#[derive(Clone, Copy)]
enum Change {
    None,
    /// The argument at this position became the attribute `align` of the pointers.
    Alignment(usize),
    /// The argument at this position is gone. A call for which it is not zero cannot be expressed.
    Offset(usize),
    /// It has one more, which is false.
    Flag,
}

/// Each intrinsic whose arguments changed, with how many it had.
const CHANGES: [(&str, usize, Change); 5] = [
    ("memcpy", 5, Change::Alignment(3)),
    ("memmove", 5, Change::Alignment(3)),
    ("memset", 5, Change::Alignment(3)),
    ("dbg.value", 4, Change::Offset(1)),
    ("objectsize", 2, Change::Flag),
];
const RENAMED: (&[u8], &[u8]) = (b"llvm.invariant.group.barrier", b"llvm.launder.invariant.group");

/// What becomes of a declaration: the intrinsic's name without types, the overloaded types, and the change. `work`
/// grows by the length of the name that was spelt.
fn plan(module: &mut Module, function: GlobalId, work: &mut usize) -> Option<(String, Vec<TypeId>, Change)> {
    let global = module.global(function);
    let (name, mut signature) = (global.name().to_vec(), global.value_type());
    let found = Intrinsic::find(module.release, if name.starts_with(RENAMED.0) { RENAMED.1 } else { &name })?;
    let mut words = Some(module.record(signature.0).words).filter(|words| words.len() <= LONGEST_SIGNATURE)?.to_vec();
    let first = types::at::Function::parameters;
    let row = CHANGES.iter().find(|row| (row.0, first + row.1) == (found.short_name(), words.len()));
    let change = row.map_or(Change::None, |row| row.2);
    match change {
        Change::None => {}
        Change::Alignment(position) | Change::Offset(position) => drop(words.remove(first + position)),
        Change::Flag => words.push(TypeId::I1.0),
    }
    if row.is_some() {
        signature = module.intern_type(types::Kind::Function, &words);
    }
    let overloads = found.overloads_in(module, signature)?;
    let mangled = found.mangled_name(module, &overloads);
    *work += mangled.as_ref().map_or(MangledName::LONGEST, |name| name.bytes.len());
    let mangled = mangled.filter(|name| !name.needs_number)?;
    (row.is_some() || !mangled.is(&name)).then(|| (found.name.to_owned(), overloads, change))
}

struct Raiser<'m> {
    module: &'m mut Module,
    budget: &'m Budget,
    /// The function that takes the place of each outdated one.
    successors: HashMap<Word, (GlobalId, Change)>,
    /// `llvm.dbg.declare`, if its calls on arguments have a `DW_OP_deref` too many.
    declare: Option<Word>,
    /// What each node that was looked at became.
    tags: HashMap<Word, Word>,
    expressions: HashMap<Word, Word>,
    /// Whether each attribute set and list that was looked at lacks a type that the release requires.
    lacks_types: HashMap<Word, bool>,
    is_changed: bool,
}

/// Returns whether anything changed.
pub(super) fn raise(module: &mut Module, has_implied_derefs: bool, budget: &Budget) -> Result<bool> {
    let declare = module.global_named("llvm.dbg.declare").filter(|_| has_implied_derefs).map(|it| it.id().0);
    let (successors, tags, expressions, lacks_types) = Default::default();
    let mut raiser = Raiser { module, budget, successors, declare, tags, expressions, lacks_types, is_changed: false };
    raiser.run().map_err(|why| match why.kind() {
        ErrorKind::LimitExceeded => why,
        _ => error!(Malformed, "an intrinsic is used in a way that cannot be raised: {}", why.message()),
    })?;
    let is_changed = raiser.is_changed;
    if let Cow::Owned(packed) = module.packed()? {
        *module = packed;
    }
    Ok(is_changed)
}

impl Raiser<'_> {
    fn run(&mut self) -> Result<()> {
        let functions: Vec<GlobalId> = self.module.functions().map(|function| function.id()).collect();
        let (defined, declared): (Vec<_>, Vec<_>) =
            functions.iter().partition(|&&it| self.module.body_data(it).is_some());
        let mut plans = Vec::new();
        for old in declared {
            let mut work = 0;
            plans.extend(plan(self.module, old, &mut work).map(|plan| (old, plan)));
            self.budget.charge(work as u64, 1)?;
        }
        let outdated: Vec<GlobalId> = plans.iter().map(|plan| plan.0).collect();
        // The new name may be the old one.
        outdated.iter().try_for_each(|&old| self.module.rename_global(old, ""))?;
        for (old, (name, overloads, change)) in plans {
            self.successors.insert(old.0, (self.module.declare_intrinsic(&name, &overloads)?, change));
        }
        for function in functions {
            let record = self.module.record(function.0);
            let (list, signature) =
                (record.word(globals::at::Function::attributes), record.word(globals::at::Function::value_type));
            let type_at =
                |module: &Module, position| types::Function(module.record(signature)).parameters().get(position);
            if let Some(list) = self.with_types(list, type_at)? {
                self.module.set_record_word(function.0, globals::at::Function::attributes, list);
            }
        }
        for function in defined {
            let count = self.module.body_data(function).map_or(0, |body| body.insts.len());
            (0..count).try_for_each(|index| self.raise_instruction(function, InstId::at(index)))?;
        }
        self.is_changed |= !outdated.is_empty();
        if outdated.is_empty() { Ok(()) } else { self.module.erase_globals(&outdated) }
    }

    fn raise_instruction(&mut self, function: GlobalId, inst: InstId) -> Result<()> {
        let Some(data) = self.module.body_data(function).map(|body| body.insts[inst.index()]) else { return Ok(()) };
        if !data.kind.is_call() && data.attachments == 0 {
            return Ok(());
        }
        let before = self.module.inst_parts(function, inst);
        let (mut words, mut pairs, name) = before.clone();
        for [kind, node] in pairs.as_chunks_mut().0 {
            if self.module.bytes(*kind) == b"tbaa" {
                *node = self.access_tag(*node);
            }
        }
        if data.kind.is_call() {
            use instructions::at::Call as at;
            let type_at = |module: &Module, position: usize| {
                let value = words.get(CALL + position).filter(|word| !word.is(Tag::Group)).copied();
                value.and_then(crate::ir::Value::from_word).map(|value| module.value_type(function, value))
            };
            words[at::attributes] = self.with_types(words[at::attributes], type_at)?.unwrap_or(words[at::attributes]);
            if self.declare == Some(words[at::callee]) {
                self.drop_implied_deref(function, &mut words[CALL..]);
            }
            let is_as_declared =
                |module: &Module| module.global(GlobalId(words[at::callee])).value_type().0 == words[at::function_type];
            if let Some(&(new, change)) =
                self.successors.get(&words[at::callee]).filter(|_| is_as_declared(self.module))
            {
                if let Change::Offset(position) = change
                    && self.integer(words[CALL + position]) != Some(0)
                {
                    return self.module.builder(function)?.erase(inst);
                }
                (words[at::callee], words[at::function_type]) = (new.0, self.module.global(new).value_type().0);
                if !matches!(change, Change::None) {
                    self.change_arguments(&mut words, change)?;
                    // LLVM makes a new call.
                    pairs.clear();
                    if data.kind == instructions::Kind::Call {
                        words[at::tail_call] = Word::NULL;
                    }
                }
            }
        }
        if (&words, &pairs) != (&before.0, &before.1) {
            self.module.store_inst(function, inst, &words, &pairs, name);
            self.is_changed = true;
        }
        Ok(())
    }

    fn integer(&self, word: Word) -> Option<i64> {
        word.is(Tag::Constant).then(|| self.module.constant(ConstId(word)).as_i64())?
    }

    fn change_arguments(&mut self, words: &mut Vec<Word>, change: Change) -> Result<()> {
        let list = std::mem::take(&mut words[instructions::at::Call::attributes]);
        match change {
            Change::None => {}
            Change::Flag => words.push(self.module.intern_zero(TypeId::I1).0),
            Change::Offset(position) => drop(words.remove(CALL + position)),
            Change::Alignment(position) => {
                let align = self.integer(words.remove(CALL + position)).map(|align| u64::from(align as u32));
                let set_at = |position| if list.is_null() { list } else { self.module.record(list).word(position) };
                let mut sets: Vec<Word> = (0..=FIRST_PARAMETER + words.len() - CALL).map(set_at).collect();
                sets.remove(FIRST_PARAMETER + position);
                let signature = self.module.record(words[instructions::at::Call::function_type]);
                let are_pointers: Vec<bool> =
                    types::Function(signature).parameters().map(|ty| self.module.is_pointer(ty)).collect();
                if let Some(align) = align.filter(|align| align.is_power_of_two()) {
                    let words = [Word::small(AttributeName::ALIGN.0), self.module.int_word(align)];
                    let align = self.module.intern(Tag::Attribute, AttributeKind::Integer as u8, &words);
                    for (set, _) in sets[FIRST_PARAMETER..].iter_mut().zip(are_pointers).filter(|it| it.1) {
                        let others = if set.is_null() { &[] } else { self.module.record(*set).words };
                        self.budget.charge(others.len() as u64, size_of::<Word>())?;
                        *set = self.module.attribute_set_word(&[others, &[align]].concat());
                    }
                }
                words[instructions::at::Call::attributes] = self.module.attribute_list_word(&sets);
            }
        }
        Ok(())
    }

    fn drop_implied_deref(&mut self, function: GlobalId, arguments: &mut [Word]) {
        let Some((body, [address, _, expression])) = self.module.body_data(function).zip(arguments.first_chunk_mut())
        else {
            return;
        };
        let is_of_argument = address.is(Tag::Group)
            && matches!(body.group(*address), (groups::Kind::Value, [value]) if value.is(Tag::Argument));
        if !is_of_argument || !expression.is(Tag::Node) {
            return;
        }
        let record = self.module.record(*expression);
        if record.kind == nodes::Kind::Expression as u8 && record.word(0) == Word::small(Operation::DEREF.0) {
            let module = &mut *self.module;
            *expression = *self.expressions.entry(*expression).or_insert_with_key(|&old| {
                let rest = module.record(old).words[1..].to_vec();
                module.intern(Tag::Node, nodes::Kind::Expression as u8, &rest)
            });
        }
    }

    /// The tag for an access to the whole of a type, where a bare type stood for that.
    fn access_tag(&mut self, node: Word) -> Word {
        let record = self.module.record(node);
        if record.kind != nodes::Kind::Tuple as u8 || !record.word(0).is(Tag::String) {
            return node;
        }
        let module = &mut *self.module;
        *self.tags.entry(node).or_insert_with(|| {
            let (tuple, offset) = (nodes::Kind::Tuple as u8, module.intern_zero(TypeId::I64).0);
            match *module.record(node).words {
                [name, parent, is_constant] => {
                    let ty = module.intern(Tag::Node, tuple, &[name, parent]);
                    module.intern(Tag::Node, tuple, &[ty, ty, offset, is_constant])
                }
                _ => module.intern(Tag::Node, tuple, &[node, node, offset]),
            }
        })
    }

    /// Whether an attribute, a set or a list has `byval` or its kin without the type that the release requires.
    fn lacks_type(&mut self, word: Word) -> bool {
        if word.is(Tag::Attribute) {
            let attribute = self.module.attribute(AttributeId(word));
            let features = attribute.name().and_then(type_features);
            return features.is_some_and(|(untyped, _)| !self.module.has(untyped)) && attribute.0.word(1).is_null();
        }
        if !word.is_null() && !self.lacks_types.contains_key(&word) {
            let parts = self.module.record(word).words.to_vec();
            let is_lacking = parts.into_iter().any(|part| self.lacks_type(part));
            self.lacks_types.insert(word, is_lacking);
        }
        self.lacks_types.get(&word) == Some(&true)
    }

    /// A list in which each such attribute has the type that its parameter points to, if that changes it.
    fn with_types(&mut self, list: Word, type_at: impl Fn(&Module, usize) -> Option<TypeId>) -> Result<Option<Word>> {
        if !self.lacks_type(list) {
            return Ok(None);
        }
        let mut sets = self.module.record(list).words.to_vec();
        self.budget.charge(sets.len() as u64, size_of::<Word>())?;
        for (position, set) in sets.iter_mut().skip(FIRST_PARAMETER).enumerate().filter(|it| !it.1.is_null()) {
            let pointer = type_at(self.module, position).map(|ty| self.module.ty(ty).kind());
            let Some(TypeKind::TypedPointer(pointer)) = pointer else { continue };
            let (pointee, mut attributes) = (pointer.pointee().0, self.module.record(*set).words.to_vec());
            self.budget.charge(attributes.len() as u64, size_of::<Word>())?;
            for attribute in &mut attributes {
                if self.lacks_type(*attribute) {
                    let name = self.module.record(*attribute).word(0);
                    *attribute = self.module.intern(Tag::Attribute, AttributeKind::Typed as u8, &[name, pointee]);
                }
            }
            *set = self.module.attribute_set_word(&attributes);
        }
        let new = Some(self.module.attribute_list_word(&sets)).filter(|&new| new != list);
        self.is_changed |= new.is_some();
        Ok(new)
    }
}
