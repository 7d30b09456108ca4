//! Attributes, each with the payload that its row declares.

use crate::generator::fields::Generator;
use crate::ir::attributes::names::{ATTRIBUTE_ROWS, type_features};
use crate::ir::attributes::{Kind, Memory, at};
use crate::ir::release::Feature;
use crate::ir::word::{Tag, Word};
use crate::ir::{AttributeName, TypeId};

impl Generator<'_> {
    pub(super) fn attribute(&mut self) -> Word {
        let row = &ATTRIBUTE_ROWS[self.choose.below(ATTRIBUTE_ROWS.len())];
        let kind = match row.name {
            _ if !row.name.is_in(self.module.release) || self.choose.one_in(8) => Kind::Text,
            AttributeName::UWTABLE if !self.has(Feature::UnwindTableKind) => Kind::Flag,
            AttributeName::DEAD_ON_RETURN if self.has(Feature::DeadOnReturnSize) => Kind::Integer,
            name if type_features(name).is_some_and(|(_, typed)| !self.has(typed)) => Kind::Flag,
            _ => row.payload,
        };
        let mut words = self.record_with(kind.schema(), |_| 0);
        if kind != Kind::Text {
            words[at::Flag::name] = Word::small(row.name.number());
        }
        match kind {
            Kind::Text => words.iter_mut().for_each(|word| *word = self.without_zeros(*word)),
            Kind::Integer if row.name == AttributeName::MEMORY => {
                let version = Memory::NONE.pack(self.module.release);
                words[at::Integer::value] = self.module.int_word(version | self.choose.bits(6));
            }
            Kind::Integer if row.name.is_absent_at_zero() && words[at::Integer::value].is_null() => {
                words[at::Integer::value] = Word::small(1);
            }
            Kind::Range => {
                let ty = self.integer_type();
                words[at::Range::lower..].fill_with(|| self.integer(ty));
            }
            Kind::RangeList => words.extend((0..2 + 2 * self.choose.below(3)).map(|_| self.integer(TypeId::I64))),
            _ => {}
        }
        if self.is_spellable && kind == Kind::Integer {
            let value = self.spellable_number(row.name, self.module.int(words[at::Integer::value]));
            words[at::Integer::value] = self.module.int_word(value);
        }
        self.module.intern(Tag::Attribute, kind as u8, &words)
    }

    pub(super) fn without_zeros(&mut self, text: Word) -> Word {
        let text: Vec<u8> = self.module.bytes(text).iter().copied().filter(|&byte| byte != 0).collect();
        self.module.bytes_word(&text)
    }
}
