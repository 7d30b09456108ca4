//! Attributes. Each set is lowered once for each place that it stands in, and counted for each use.

use std::borrow::Cow;

use foldhash::HashMap;

use super::lists::{sets_of, without};
use super::strings::Processors;
use super::{Lowerer, Lowering, Obstacle, obstacle};
use crate::ir::attributes::names::place;
use crate::ir::attributes::{AttributeValue, Captures, DeadOnReturn, DenormalEnvironment, Memory, UnwindTable};
use crate::ir::release::{Feature, InReleases, Releases, Rule, SMALL_ARGUMENT_ALIGNMENT, since};
use crate::ir::word::{Tag, Word};
use crate::ir::{AttributeId, AttributeKind, AttributeName as Name, AttributeSetId, Module, TypeId};

/// Those that change how a value is passed, or what a symbol is.
const NEEDED: &[Name] = &[Name::BYREF, Name::PREALLOCATED, Name::SWIFTASYNC, Name::HYBRID_PATCHABLE];

const INSTRUMENTATION: &[Name] = &[
    Name::DISABLE_SANITIZER_INSTRUMENTATION,
    Name::FN_RET_THUNK_EXTERN,
    Name::NOIPA,
    Name::NOPROFILE,
    Name::NOSANITIZE_BOUNDS,
    Name::NOSANITIZE_COVERAGE,
    Name::SANITIZE_ALLOC_TOKEN,
    Name::SANITIZE_MEMTAG,
    Name::SANITIZE_NUMERICAL_STABILITY,
    Name::SANITIZE_REALTIME,
    Name::SANITIZE_REALTIME_BLOCKING,
    Name::SANITIZE_TYPE,
    Name::SKIPPROFILE,
    Name::SPECULATIVE_LOAD_HARDENING,
];

/// Those that were strings before they had a number, each with its key and value.
const FORMER_STRINGS: &[(Name, &str, &str)] = &[
    (Name::NULL_POINTER_IS_VALID, "null-pointer-is-valid", "true"),
    (Name::PRESPLITCOROUTINE, "coroutine.presplit", "0"),
    (Name::NOOUTLINE, "nooutline", ""),
];

/// The releases in which a null that is passed as `nonnull` is only poison. In older ones it is undefined behaviour.
const NONNULL_IS_POISON: Releases = since(12);

const ALIGNED_POINTER_VECTORS: Releases = since(14);

fn is_pointer_vector(module: &Module, ty: TypeId) -> bool {
    module.vector_shape(ty).is_some() && module.pointer_lane_space(ty).is_some()
}

/// One set in the making, or made.
#[derive(Default)]
pub(super) struct LoweredSet {
    pub(super) attributes: Vec<Word>,
    word: Word,
    notes: Vec<(Lowering, Cow<'static, str>)>,
    obstacles: Vec<Obstacle>,
}

impl LoweredSet {
    pub(super) fn note(&mut self, rule: Lowering, construct: impl Into<Cow<'static, str>>) {
        self.notes.push((rule, construct.into()));
    }

    fn note_name(&mut self, rule: Lowering, name: Name) {
        self.note(rule, format!("the attribute `{name:?}`"));
    }
}

/// A list, or the set of a variable.
#[derive(Clone, Default)]
struct Holder {
    word: Word,
    uses: u64,
    /// Positions in `Attributes::sets`.
    sets: Vec<usize>,
    is_refused: bool,
}

pub(super) struct Attributes {
    /// By the index of the list, and then by that of the set.
    holders: [Vec<Holder>; 2],
    sets: Vec<LoweredSet>,
    positions: HashMap<(Word, u8), usize>,
    pub(super) processors: Option<Processors>,
    /// Whether there are vectors of pointers, and the release takes no `align` on them.
    pub(super) has_vector_alignments: bool,
}

impl Attributes {
    pub(super) fn new(module: &Module) -> Self {
        Self {
            holders: [Tag::AttributeList, Tag::AttributeSet]
                .map(|tag| vec![Holder::default(); module.table(tag).len()]),
            sets: Vec::new(),
            positions: HashMap::default(),
            processors: Processors::of(module),
            has_vector_alignments: !module.has(ALIGNED_POINTER_VECTORS)
                && module.live(Tag::Type).any(|ty| is_pointer_vector(module, TypeId(ty))),
        }
    }
}

impl Lowerer<'_> {
    /// Lowers one use of a list, or of the set of a variable.
    #[inline]
    pub(super) fn lower_attributes(&mut self, word: Word) -> Word {
        let (table, index) = (usize::from(word.is(Tag::AttributeSet)), word.index());
        if self.attributes.holders[table][index].uses == 0 {
            self.attributes.holders[table][index] = self.lower_holder(word);
        }
        let holder = &mut self.attributes.holders[table][index];
        holder.uses += 1;
        let lowered = holder.word;
        if holder.is_refused {
            let obstacles = holder.sets.iter().flat_map(|&set| self.attributes.sets[set].obstacles.clone());
            obstacles.collect::<Vec<_>>().into_iter().for_each(|obstacle| self.refuse_for(obstacle));
        }
        lowered
    }

    fn lower_holder(&mut self, word: Word) -> Holder {
        let is_list = word.is(Tag::AttributeList);
        let mut words = if is_list { self.module.record(word).words.to_vec() } else { vec![word] };
        let places = [place::FUNCTION, place::RESULT].into_iter().chain(std::iter::repeat(place::PARAMETER));
        let mut holder = Holder::default();
        for (set, place) in words.iter_mut().zip(places).filter(|(set, _)| !set.is_null()) {
            let position = self.attributes.positions.get(&(*set, place)).copied().unwrap_or_else(|| {
                let lowered = self.lower_set(AttributeSetId(*set), place);
                self.attributes.positions.insert((*set, place), self.attributes.sets.len());
                self.attributes.sets.push(lowered);
                self.attributes.sets.len() - 1
            });
            holder.sets.push(position);
            holder.is_refused |= !self.attributes.sets[position].obstacles.is_empty();
            *set = self.attributes.sets[position].word;
        }
        holder.word = if is_list { self.module.attribute_list_word(&words) } else { words[0] };
        holder
    }

    /// `types` are those of the result and the parameters that a list, which is lowered, is for.
    pub(super) fn drop_vector_alignments(&mut self, list: &mut Word, types: &[TypeId]) {
        let mut sets = sets_of(self.module, *list, 0);
        for (set, &ty) in sets[1..].iter_mut().zip(types) {
            let kept = if is_pointer_vector(self.module, ty) { without(self.module, *set, Name::ALIGN) } else { *set };
            if std::mem::replace(set, kept) != kept {
                self.note(Lowering::Attribute, "`align` on a vector of pointers");
            }
        }
        *list = self.module.attribute_list_word(&sets);
    }

    pub(super) fn count_attributes(&mut self) {
        let mut uses = vec![0; self.attributes.sets.len()];
        for holder in self.attributes.holders.iter().flatten() {
            holder.sets.iter().for_each(|&set| uses[set] += holder.uses);
        }
        for (set, uses) in self.attributes.sets.drain(..).zip(uses) {
            set.notes.into_iter().for_each(|(rule, construct)| self.log.count(rule, construct, uses));
        }
    }

    fn lower_set(&mut self, old: AttributeSetId, place: u8) -> LoweredSet {
        let mut set = LoweredSet::default();
        for attribute in self.module.record(old.0).words.to_vec() {
            match self.module.attribute(AttributeId(attribute)).name() {
                Some(name) => self.lower_named(old, (attribute, name), place, &mut set),
                None => set.attributes.push(attribute),
            }
        }
        if place == place::FUNCTION {
            self.lower_strings(&mut set);
        }
        set.word = self.module.attribute_set_word(&set.attributes);
        set
    }

    fn lower_named(&mut self, old: AttributeSetId, (word, name): (Word, Name), place: u8, set: &mut LoweredSet) {
        let releases = self.releases_at(name, place);
        let is_number = matches!(self.module.attribute(AttributeId(word)).kind(), AttributeKind::Integer(_));
        match name {
            // A variable may have any attribute, and these mean nothing there.
            Name::BYVAL | Name::SRET | Name::INALLOCA if place == place::FUNCTION => {
                set.note_name(Lowering::Attribute, name)
            }
            Name::MEMORY => self.respell::<Memory>(old, name, set),
            Name::CAPTURES if !self.has(releases) || self.has(Captures::AS_FLAG) => {
                self.respell::<Captures>(old, name, set);
            }
            Name::DEAD_ON_RETURN if is_number && !self.has(Feature::DeadOnReturnSize) => {
                self.respell::<DeadOnReturn>(old, name, set);
            }
            Name::DENORMAL_FPENV if !self.has(releases) => self.respell::<DenormalEnvironment>(old, name, set),
            // The plain form asks for the fuller table.
            Name::UWTABLE if is_number && !self.has(Feature::UnwindTableKind) => {
                set.note(Lowering::AttributeForm, Feature::UnwindTableKind.description());
                let forms = self.module.value_attributes(UnwindTable::ASYNC).unwrap_or_default();
                set.attributes.extend(forms.into_iter().map(Word::from));
            }
            // A call need not repeat what its intrinsic says, and may not say more.
            Name::IMMARG => set.note_name(Lowering::AttributeForm, name),
            Name::NONNULL
                if self.loses(NONNULL_IS_POISON) && self.module.find_attribute(Some(old), Name::NOUNDEF).is_none() =>
            {
                set.note(Lowering::Attribute, "`nonnull` without `noundef`");
            }
            Name::BYVAL
                if self.has(Rule::SmallByValAlign)
                    && self.module.attribute_number(old, Name::ALIGN) > Some(SMALL_ARGUMENT_ALIGNMENT) =>
            {
                set.obstacles.push(super::calls::overaligned_argument());
            }
            Name::ALIGN
                if self.module.attribute_number(old, name) > Some(1 << 29) && !self.has(Feature::LargeAlignments) =>
            {
                set.note(Lowering::Access, Feature::LargeAlignments.description());
            }
            // The type of a pointer takes its place later.
            _ if self.has(releases) || name == Name::ELEMENTTYPE && place == place::PARAMETER => {
                let record = self.module.record(word);
                let (kind, mut words) = (record.kind, record.words.to_vec());
                words.iter_mut().for_each(|part| *part = self.word(*part));
                set.attributes.push(self.module.intern(Tag::Attribute, kind, &words));
            }
            _ if NEEDED.contains(&name) || name == Name::ALIGNSTACK => {
                set.obstacles.push(obstacle(format_args!("the attribute `{name:?}`"), releases));
            }
            _ if INSTRUMENTATION.contains(&name) => set.note_name(Lowering::Instrumentation, name),
            _ => match FORMER_STRINGS.iter().find(|row| row.0 == name) {
                Some(&(_, key, value)) => {
                    set.note_name(Lowering::AttributeForm, name);
                    set.attributes.push(self.module.text_attribute(key, value).0);
                }
                None => set.note_name(Lowering::Attribute, name),
            },
        }
    }

    /// The releases that take an attribute at a place.
    fn releases_at(&self, name: Name, place: u8) -> Releases {
        match (name, place) {
            (Name::NOFREE, place::PARAMETER) => Rule::NoFreeParameters.releases(),
            (Name::ALIGNSTACK, place::PARAMETER) => Rule::StackAlignOfParameters.releases(),
            (Name::ALIGNSTACK, place::RESULT) => Rule::StackAlignOfResults.releases(),
            (Name::ELEMENTTYPE, place::RESULT) => Rule::ElementTypeOfResults.releases(),
            _ => Name::NAMES.releases_of(name.0.into()).unwrap_or(Releases::ALL),
        }
    }

    /// Says as much of a value as the new release can.
    fn respell<V: AttributeValue + PartialEq + Copy>(&mut self, old: AttributeSetId, name: Name, set: &mut LoweredSet) {
        self.module.release = self.from;
        let value = self.module.attribute_value::<V>(Some(old));
        self.module.release = self.to;
        let forms = value.and_then(|value| self.module.value_attributes(value).ok()).unwrap_or_default();
        let forms: Vec<Word> = forms.into_iter().map(Word::from).collect();
        let said = self.module.attribute_set_word(&forms);
        let said = self.module.attribute_value::<V>((!said.is_null()).then_some(AttributeSetId(said)));
        let is_same_form = forms.iter().all(|form| self.module.record(old.0).words.contains(form));
        if said != value {
            set.note_name(Lowering::Attribute, name);
        } else if !is_same_form {
            set.note_name(Lowering::AttributeForm, name);
        }
        set.attributes.extend(forms);
    }
}
