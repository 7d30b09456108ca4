//! Nodes with the fields that their release has.

use crate::generator::fields::Generator;
use crate::ir::TypeId;
use crate::ir::dwarf::SubprogramFlags;
use crate::ir::field::{Sort, zigzag};
use crate::ir::nodes::{Kind, at};
use crate::ir::release::{Feature, Release};
use crate::ir::schema::Role;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};

impl Generator<'_> {
    pub(super) fn exportable_nodes(&mut self) {
        let known: Vec<Kind> = Kind::ALL.iter().copied().filter(|&kind| self.has(kind)).collect();
        let kinds: Vec<Kind> = (0..=self.count(30)).map(|_| self.node_kind(&known)).collect();
        // The first is a tuple, which needs no earlier node to name.
        self.nodes(&[&[Kind::Tuple], &kinds[..]].concat(), Self::node);
    }

    /// The words of a node, and whether it may be uniqued.
    fn node(&mut self, kind: Kind) -> (Vec<Word>, bool) {
        let mut words = self.record(kind.schema());
        self.keep_to_release(kind.schema(), &mut words);
        for (field, word) in kind.schema().fields.iter().zip(&mut words).filter(|(_, word)| !word.is_null()) {
            match (field.role, field.sort) {
                (_, Sort::Named(names)) if self.module.release < Release::PRESUMED && !names.is_flags => {
                    word.0 *= u32::from(names.name_in(self.module.release, word.0).is_some());
                }
                (Role::Size, _) if !self.has(Feature::SizesAsMetadata) => {
                    let size = 1 + self.choose.integer(u64::MAX - 1);
                    *word = self.module.intern_integer(TypeId::I64, 64, &size.to_le_bytes()).0;
                }
                (_, Sort::I64) => *word = self.module.int_word(zigzag((self.module.int(*word) as i32).into())),
                // The record has no room for the largest, or keeps it for "absent".
                (_, Sort::OptionalU32) => *word = self.module.int_word(self.module.int(*word).min(u32::MAX.into())),
                _ => {}
            }
        }
        self.fit_irregular_fields(kind, &mut words);
        let may_be_uniqued = !self.is_spellable || self.make_node_spellable(kind, &mut words);
        let definition = u64::from(SubprogramFlags::DEFINITION.number());
        let is_always_distinct = match kind {
            Kind::Subprogram => self.module.int(words[at::Subprogram::subprogram_flags]) & definition != 0,
            _ => matches!(kind, Kind::CompileUnit | Kind::AssignId),
        };
        (words, may_be_uniqued && !is_always_distinct)
    }

    fn fit_irregular_fields(&mut self, kind: Kind, words: &mut [Word]) {
        let is_wide = self.has(Feature::WideEnumerators);
        let mut any_integer = || {
            let ty = self.integer_type();
            self.integer(ty)
        };
        match kind {
            Kind::Enumerator if !is_wide => words[at::Enumerator::value] = self.integer(TypeId::I64),
            Kind::Enumerator => words[at::Enumerator::value] = any_integer(),
            Kind::FixedPointType => {
                words[at::FixedPointType::numerator..=at::FixedPointType::denominator].fill_with(any_integer);
            }
            Kind::Subrange => self.fit_bounds(words),
            Kind::Subprogram => {
                let kept = if self.has(Feature::SubprogramFlags) { u32::MAX } else { SubprogramFlags::EARLY.0 };
                words[at::Subprogram::subprogram_flags].0 &= kept;
            }
            Kind::Location => words[at::Location::scope] = self.pick(Tag::Node),
            Kind::CompileUnit => {
                let is_versioned = self.has(Feature::VersionedLanguage) && self.choose.one_in(2);
                let unused =
                    if is_versioned { at::CompileUnit::language } else { at::CompileUnit::source_language_name };
                words[unused] = Word::NULL;
            }
            _ => {}
        }
    }

    fn fit_bounds(&mut self, words: &mut [Word]) {
        if !self.has(Feature::BoundsAsMetadata) {
            words[at::Subrange::count..=at::Subrange::lower_bound].fill_with(|| self.integer(TypeId::I64));
        }
    }

    pub(super) fn distinct_location(&mut self) -> Word {
        let mut words = [Word::small(1); at::Location::scope + 1];
        words[at::Location::scope] = self.pick(Tag::Node);
        self.module.push_record(Tag::Node, Kind::Location as u8, Storage::Distinct, &words)
    }
}
