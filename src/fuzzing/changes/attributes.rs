//! Adding an attribute to a function or a call, or taking one away.

use super::Changer;
use crate::ir::attributes::Kind;
use crate::ir::attributes::names::{ATTRIBUTE_ROWS, place};
use crate::ir::word::{Tag, Word};
use crate::ir::{AttributeId, AttributeName, TypeId, TypeKind, globals, instructions};

/// String attributes that some release of LLVM checks, and values that suit some of them.
const KEYS: &str = "frame-pointer no-jump-tables unsafe-fp-math approx-func-fp-math no-nans-fp-math warn-stack-size \
    patchable-function-entry patchable-function-entry-section sign-return-address sign-return-address-key \
    branch-target-enforcement guarded-control-stack denormal-fp-math target-features alloc-variant-zeroed \
    aarch64_zt0_undef aarch64_in_za loader-replaceable modular-format vector-function-abi-variant";
const VALUES: &[&str] = &["", "true", "all", "reserved", "4", "-1", "a_key", "ieee,dynamic", "+a,b", "printf,1,2,a,b"];

impl Changer<'_, '_> {
    pub(super) fn change_attribute(&mut self) -> Option<String> {
        let call = if self.choose.one_in(2) { self.pick_instruction(|inst| inst.as_call().is_some()) } else { None };
        if let Some(inst) = call {
            let (site, function, at) = (inst.as_call()?, inst.body.function(), instructions::at::Call::attributes);
            let arguments = site.arguments().map(|argument| self.old.value_type(function, argument));
            let types: Vec<TypeId> = [inst.ty()].into_iter().chain(arguments).collect();
            let (list, done) = self.change_list(inst.record().word(at), &types)?;
            self.set_field(function, inst.id(), at, list);
            return Some(format!("{}: {done}", self.place_of(inst)));
        }
        let (function, at) = (self.pick(self.old.functions())?, globals::at::Function::attributes);
        let signature = self.old.ty(function.value_type()).as_function()?;
        let types: Vec<TypeId> = [signature.result()].into_iter().chain(signature.parameters()).collect();
        let (list, done) = self.change_list(function.record.word(at), &types)?;
        self.new.set_record_word(function.id().0, at, list);
        Some(format!("{}: {done}", self.name_of(function.id())))
    }

    /// `types` are those of the result and the parameters.
    fn change_list(&mut self, list: Word, types: &[TypeId]) -> Option<(Word, String)> {
        let words_of = |word: Word| if word.is_null() { Vec::new() } else { self.old.record(word).words.to_vec() };
        let mut sets = words_of(list);
        sets.resize(sets.len().max(1 + types.len()), Word::NULL);
        let slot = self.choose.up_to(types.len());
        let mut set = words_of(sets[slot]);
        let (verb, attribute) = if !set.is_empty() && self.choose.one_in(4) {
            ("without", set.remove(self.choose.below(set.len())))
        } else {
            let place = [place::FUNCTION, place::RESULT, place::PARAMETER][slot.min(2)];
            set.push(self.attribute(place, types[slot.saturating_sub(1)])?);
            ("with", *set.last()?)
        };
        sets[slot] = self.new.attribute_set_word(&set);
        let done = format!("set {slot} {verb} {:?}", self.new.attribute(AttributeId(attribute)));
        Some((self.new.attribute_list_word(&sets), done))
    }

    /// Mostly an attribute that is meant for the place.
    fn attribute(&mut self, place: u8, ty: TypeId) -> Option<Word> {
        if place == place::FUNCTION && self.choose.one_in(3) {
            let (key, value) = (self.pick(KEYS.split_whitespace())?, self.choose.pick(VALUES));
            return Some(self.new.text_attribute(key, value).0);
        }
        let (release, places) = (self.old.release(), if self.choose.one_in(5) { u8::MAX } else { place });
        let is_known = |name: AttributeName| AttributeName::NAMES.name_in(release, name.0).is_some();
        let row = self.pick(ATTRIBUTE_ROWS.iter().filter(|row| row.places & places != 0 && is_known(row.name)))?;
        let mut words = vec![Word::small(row.name.0)];
        match row.payload {
            Kind::Flag | Kind::Text => {}
            Kind::Integer => {
                let [high, low] = [(); 2].map(|()| self.number().unsigned_abs());
                let value = match row.name {
                    AttributeName::ALLOCSIZE | AttributeName::VSCALE_RANGE => (high % 8) << 32 | (low % 8),
                    AttributeName::ALIGN | AttributeName::ALIGNSTACK => low.next_power_of_two(),
                    _ => low % 64,
                };
                words.push(self.new.int_word(value));
            }
            Kind::Typed => words.push(match self.old.ty(ty).kind() {
                TypeKind::TypedPointer(pointer) if !self.choose.one_in(4) => pointer.pointee().0,
                _ => self.pick(self.old.named_types().chain([TypeId::I8, TypeId::I64]))?.0,
            }),
            Kind::Range | Kind::RangeList => {
                let ty = if row.payload == Kind::Range { self.old.scalar_type(ty) } else { TypeId::I64 };
                words.extend([self.integer(ty)?, self.integer(ty)?]);
            }
        }
        Some(self.new.intern(Tag::Attribute, row.payload as u8, &words))
    }
}
