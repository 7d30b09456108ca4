//! The walk from the roots, which checks each type, constant and node once, at the place that first uses it.

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashSet;

use super::Verifier;
use super::availability::removal;
use super::fault::Place;
use super::lookup::{CONSTRUCTOR_LISTS, USED_LISTS};
use crate::ir::release::Rule;
use crate::ir::repeats::repeats;
use crate::ir::table::Storage;
use crate::ir::typing::carried::Obstacles;
use crate::ir::typing::{Abridged, Checked, require};
use crate::ir::word::{Tag, Word};
use crate::ir::{AttributeId, ConstId, ConstantKind, Module, NodeId, TypeId, constants, globals, nodes, types};
use crate::parallel::Workers;

/// Which strings and records have been reached. Two threads may both find one new, and then both check it.
pub(super) struct Marks {
    /// By a word's top five bits: where its marks start, or `UNMARKED`.
    starts: [usize; 32],
    marks: Vec<AtomicBool>,
}

const UNMARKED: usize = usize::MAX / 2;

impl Marks {
    pub(super) fn new(module: &Module) -> Self {
        let (mut starts, mut len) = ([UNMARKED; 32], module.strings.len());
        (starts[Tag::Wide as usize], starts[Tag::String as usize]) = (0, 0);
        for tag in Tag::TABLES {
            starts[tag as usize] = len;
            len += module.table(tag).len();
        }
        Self { starts, marks: std::iter::repeat_with(AtomicBool::default).take(len).collect() }
    }

    /// Marks a word, and lists it if it is a record that is new.
    #[inline(always)]
    fn add(&self, word: Word, pending: &mut Vec<Word>) {
        // Any other word gets the mark of the first built-in type, so that no branch waits for a word's tag.
        let start = self.starts[(word.0 >> Word::INDEX_BITS) as usize];
        let mark =
            &self.marks[select_unpredictable(start == UNMARKED, self.starts[Tag::Type as usize], start + word.index())];
        if !mark.load(Relaxed) {
            mark.store(true, Relaxed);
            pending.extend(word.is_record().then_some(word));
        }
    }

    fn has(&self, tag: Tag, index: usize) -> bool {
        self.marks[self.starts[tag as usize] + index].load(Relaxed)
    }

    fn of(&self, tag: Tag, len: usize) -> impl Iterator<Item = usize> {
        (0..len).filter(move |&index| self.has(tag, index))
    }
}

/// What one thread has found.
#[derive(Default)]
pub(super) struct Reached {
    pending: Vec<Word>,
    pub(super) compile_units: Vec<NodeId>,
    /// Whether some constant is an expression that only code can use.
    pub(super) has_removed_expression: bool,
}

impl<'a> Verifier<'a> {
    /// Checks whatever these words reach that was not reached before.
    #[inline]
    pub(super) fn reach(&self, words: &[Word]) {
        let mut reached = self.reached.borrow_mut();
        words.iter().for_each(|&word| self.marks.add(word, &mut reached.pending));
        while let Some(word) = reached.pending.pop() {
            let record = self.module.record(word);
            if !self.module.tables[word.table()].entries[word.index()].is_live() {
                self.check(Err(format!("a {} that was deleted is still in use", word.tag().name())));
                continue;
            }
            match word.tag() {
                // A global is a root, and is checked in its turn.
                Tag::Global => continue,
                Tag::Type => _ = self.check(self.check_type(TypeId(word))),
                Tag::Constant => {
                    reached.has_removed_expression |= removal(self.module, ConstId(word)).is_some();
                    self.check(self.check_constant(ConstId(word)));
                }
                Tag::Attribute => _ = self.check(self.check_attribute_form(self.module.attribute(AttributeId(word)))),
                Tag::Node => {
                    if record.kind == nodes::Kind::CompileUnit as u8 {
                        reached.compile_units.push(NodeId(word));
                    }
                    let place = self.place.replace(Place { node: Some(NodeId(word)), ..self.place.get() });
                    self.check_node(self.module.node(NodeId(word)));
                    self.place.set(place);
                }
                _ => {}
            }
            record.words.iter().for_each(|&part| self.marks.add(part, &mut reached.pending));
        }
    }

    fn check_type(&self, ty: TypeId) -> Checked {
        let record = self.module.record(ty.0);
        self.module.check_type_parts(types::Kind::of(record.kind), record.words)?;
        self.check_available(Tag::Type, record)?;
        self.check_type_form(ty)?;
        let is_refused = self.types[ty.index()].contains_itself && self.has(Rule::NoRecursiveTypes);
        require!(!is_refused, "{} contains itself", self.module.brief(ty));
        self.check_target_type(ty)
    }

    fn check_constant(&self, id: ConstId) -> Checked {
        let (module, record) = (self.module, self.module.record(id.0));
        module.check_constant_types(constants::Kind::of(record.kind), record.words)?;
        self.check_available(Tag::Constant, record)?;
        self.check_constant_form(module.constant(id))?;
        let kind = ConstantKind::of(record);
        if !matches!(kind, ConstantKind::BlockAddress(_)) {
            record.words.iter().try_for_each(|&part| self.check_address_use(part))?;
        }
        match kind {
            ConstantKind::Null(null) => {
                let has_zero = self.target_properties(null.ty()).is_none_or(|target| target.has_zero);
                require!(has_zero, "{} has no zero value", module.brief(null.ty()));
            }
            ConstantKind::Cast(cast) => {
                self.check_address_width(cast.op(), module.constant(cast.operand()).ty(), cast.ty())?
            }
            ConstantKind::BlockAddress(address) => {
                let body = module.body_data(address.function()).filter(|body| body.has_block(address.block()));
                let body = body.ok_or("a `blockaddress` names a block that is not in its function")?;
                require!(body.first_block() != Some(address.block()), "a `blockaddress` cannot name the entry block");
            }
            ConstantKind::DsoLocalEquivalent(equivalent) => {
                let is_function =
                    module.type_code(module.global(equivalent.global()).value_type()) == types::Kind::Function;
                require!(is_function, "`dso_local_equivalent` takes a function, or an alias or ifunc of one");
            }
            ConstantKind::PointerAuth(auth) => {
                let fits = auth.deactivation_symbol().is_none_or(|it| it.as_global().is_some() || self.is_null(it.0));
                require!(fits, "the deactivation symbol of a `ptrauth` must be a global or null");
            }
            ConstantKind::InlineAsm(asm) => self.module.check_constraints(asm)?,
            _ => {}
        }
        Ok(())
    }

    /// Checks a word that a constant or a global holds as a value.
    pub(super) fn check_address_use(&self, word: Word) -> Checked {
        if let Some(ConstantKind::InlineAsm(_)) = self.constant_kind(word) {
            return Err("inline assembly can only be called".into());
        }
        let Some(global) = self.as_global(word) else { return Ok(()) };
        let name = global.name();
        let is_list =
            global.code() == globals::Kind::Variable && [CONSTRUCTOR_LISTS, USED_LISTS].as_flattened().contains(&name);
        require!(!is_list || !self.has(Rule::ListsAreNotValues), "@{} cannot be used as a value", Abridged(name));
        require!(self.definition(word).is_none(), "the intrinsic @{} has no address", Abridged(name));
        Ok(())
    }

    /// Checks the roots that are neither globals nor named metadata, and then all that was reached.
    pub(super) fn check_other_roots(&self, workers: Workers) {
        let module = self.module;
        let mut names = HashSet::default();
        for ty in module.named_types() {
            let name = module.bytes(module.record(ty.0).word(types::at::NamedStruct::name));
            self.place.set(Place { root: Some(("%", name)), ..Place::default() });
            self.reach(&[ty.0]);
            self.warn(|| names.insert(name).then_some(()).ok_or("another type has this name".into()));
        }
        let mut obstacles = Obstacles::default();
        for map in module.annotation_maps() {
            self.place.set(Place { root: Some(("the annotation map ", map.name())), ..Place::default() });
            map.iter().for_each(|(key, value)| self.reach(&[key.0, value.0]));
            self.check(self.check_annotation_map(map, &mut obstacles));
        }
        self.place.take();
        self.check(self.check_assembly());
        self.check_compile_units();
        self.check_nodes_at_large();
        // The interner keeps duplicates from arising.
        if module.interner.is_none() {
            self.check_duplicates(workers);
        }
    }

    /// The rules that span all nodes, or that hold even for those that nothing reaches.
    fn check_nodes_at_large(&self) {
        let (module, reached) = (self.module, self.reached.borrow());
        let nodes = self.marks.of(Tag::Node, module.table(Tag::Node).len());
        if reached.has_removed_expression {
            self.check_removed_expressions(nodes.map(NodeId::at));
        }
        for (index, entry) in module.table(Tag::Node).entries.iter().enumerate() {
            if entry.storage == Storage::Temporary && !self.marks.has(Tag::Node, index) {
                self.place.set(Place { node: Some(NodeId::at(index)), ..Place::default() });
                self.check_node(module.node(NodeId::at(index)));
            }
        }
        self.place.take();
    }

    fn check_duplicates(&self, workers: Workers) {
        let (module, marks) = (self.module, &*self.marks);
        let (strings, records) = workers.join(
            || repeats(marks.of(Tag::String, module.strings.len()), |index| module.strings.get(index)),
            || Tag::TABLES.map(|tag| module.repeated_records(tag, marks.of(tag, module.table(tag).len()))),
        );
        for index in strings {
            self.check(Err(format!("the string \"{}\" is stored twice", Abridged(module.strings.get(index)))));
        }
        for word in records.into_iter().flatten() {
            self.place.set(Place { node: word.is(Tag::Node).then_some(NodeId(word)), ..Place::default() });
            self.check(Err(format!("a uniqued {} is stored twice", word.tag().name())));
        }
    }
}
