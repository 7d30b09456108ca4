//! Making attributes, and putting them on functions, variables and calls.

use super::{Builder, global};
use crate::error::{Result, bail, ensure};
use crate::ir::attributes::{AttributeValue, Kind};
use crate::ir::instructions::at;
use crate::ir::word::*;
use crate::ir::{Attribute, AttributeName, ConstantKind, GlobalKind, Module};

/// Where on a function or call an attribute stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AttributePlace {
    /// On the function, call or variable itself.
    Function,
    /// On the result.
    Result,
    /// On the parameter at this position.
    Parameter(u32),
}

impl AttributePlace {
    /// The position in an attribute list.
    fn position(self) -> usize {
        match self {
            Self::Function => 0,
            Self::Result => 1,
            Self::Parameter(position) => (position as usize).saturating_add(2),
        }
    }
}

/// # Making attributes
impl Module {
    /// An attribute that is only a name, such as `nounwind`.
    pub fn flag_attribute(&mut self, name: AttributeName) -> Result<AttributeId> {
        self.named_attribute(Kind::Flag, name, &[])
    }

    /// An attribute with a number, such as `align 8`, packed as in the bitcode of the module's release.
    pub fn int_attribute(&mut self, name: AttributeName, value: u64) -> Result<AttributeId> {
        let is_alignment = name == AttributeName::ALIGN || name == AttributeName::ALIGNSTACK;
        ensure!(!is_alignment || value.is_power_of_two(), Misuse, "the alignment {value} is not a power of two");
        let value = self.int_word(value);
        self.named_attribute(Kind::Integer, name, &[value])
    }

    /// An attribute with a type, such as `byval(T)`.
    pub fn type_attribute(&mut self, name: AttributeName, ty: TypeId) -> Result<AttributeId> {
        let ty = self.own(ty)?;
        self.named_attribute(Kind::Typed, name, &[ty.0])
    }

    /// `range(T lower, upper)`, whose bounds are integers of one type.
    pub fn range_attribute(&mut self, name: AttributeName, lower: ConstId, upper: ConstId) -> Result<AttributeId> {
        let bounds = self.bounds(&[lower, upper])?;
        self.named_attribute(Kind::Range, name, &bounds)
    }

    /// `initializes((lower, upper), ...)`, whose bounds are integers of one type.
    pub fn range_list_attribute(&mut self, name: AttributeName, ranges: &[(ConstId, ConstId)]) -> Result<AttributeId> {
        ensure!(!ranges.is_empty(), Misuse, "`{name:?}` needs at least one range");
        let bounds = self.bounds(&ranges.iter().flat_map(|&(lower, upper)| [lower, upper]).collect::<Vec<_>>())?;
        self.named_attribute(Kind::RangeList, name, &bounds)
    }

    /// `"key"="value"`
    pub fn text_attribute(&mut self, key: impl AsRef<[u8]>, value: impl AsRef<[u8]>) -> AttributeId {
        let words = [self.bytes_word(key.as_ref()), self.bytes_word(value.as_ref())];
        self.give(|module| module.intern(Tag::Attribute, Kind::Text as u8, &words))
    }

    fn bounds(&mut self, bounds: &[ConstId]) -> Result<Vec<Word>> {
        let words = self.own_all(bounds)?;
        for bound in bounds.iter().map(|&bound| self.constant(bound)) {
            let is_integer = matches!(bound.kind(), ConstantKind::Integer(_) | ConstantKind::WideInteger(_))
                && self.ty(bound.ty()).integer_bits().is_some();
            let is_alike = bound.ty() == self.constant(bounds[0]).ty();
            ensure!(is_integer && is_alike, Misuse, "the bounds of a range are integers of one type");
        }
        Ok(words)
    }

    fn named_attribute(&mut self, kind: Kind, name: AttributeName, payload: &[Word]) -> Result<AttributeId> {
        if let Some(row) = name.row().filter(|row| !row.takes_in(self.release, kind)) {
            bail!(Misuse, "`{name:?}` is an attribute of the kind {:?}, not {kind:?}", row.payload);
        }
        let words = [&[self.int_word(name.0.into())], payload].concat();
        Ok(self.give(|module| module.intern(Tag::Attribute, kind as u8, &words)))
    }

    /// The set of these attributes, or `None` for none. Of two with one name or key, the later one stays.
    pub fn make_attribute_set(&mut self, attributes: &[AttributeId]) -> Result<Option<AttributeSetId>> {
        let attributes = self.own_all(attributes)?;
        let set = self.attribute_set_word(&attributes);
        Ok((!set.is_null()).then_some(self.marked(AttributeSetId(set))))
    }

    /// Puts an attribute on a function or variable, in place of one with the same name or key.
    pub fn add_attribute(&mut self, global: GlobalId, place: AttributePlace, attribute: AttributeId) -> Result<()> {
        let attribute = self.own(attribute)?;
        self.change_attributes(global, place, |_, set| set.push(attribute.0))
    }

    /// Puts a value on a function or variable, in place of any attributes that spell one of its type.
    ///
    /// # Errors
    /// If the global has no such place, or no attribute can hold the value.
    pub fn set_attribute_value<V: AttributeValue>(
        &mut self,
        global: GlobalId,
        place: AttributePlace,
        value: V,
    ) -> Result<()> {
        let change = self.setting(value)?;
        self.change_attributes(global, place, change)
    }

    fn setting<V: AttributeValue>(&mut self, value: V) -> Result<impl FnOnce(&Self, &mut Vec<Word>) + use<V>> {
        let attributes = self.value_attributes(value)?;
        Ok(move |module: &Self, set: &mut Vec<Word>| {
            set.retain(|&id| !V::is_form(module.attribute(AttributeId(id))));
            set.extend(attributes.into_iter().map(Word::from));
        })
    }

    /// The attributes at one place of a function or variable.
    ///
    /// # Panics
    /// If the global is not of this module.
    pub fn attributes_at(&self, global: GlobalId, place: AttributePlace) -> Option<AttributeSetId> {
        match self.global(global).kind() {
            GlobalKind::Function(function) => self.attribute_list(function.attributes()?).at(place),
            GlobalKind::Variable(variable) if place == AttributePlace::Function => variable.attributes(),
            _ => None,
        }
    }

    /// Keeps only those attributes at one place of a function or variable for which `keep` holds.
    pub fn retain_attributes(
        &mut self,
        global: GlobalId,
        place: AttributePlace,
        mut keep: impl FnMut(Attribute<'_>) -> bool,
    ) -> Result<()> {
        self.change_attributes(global, place, |module, set| set.retain(|&id| keep(module.attribute(AttributeId(id)))))
    }

    fn change_attributes(
        &mut self,
        id: GlobalId,
        place: AttributePlace,
        change: impl FnOnce(&Self, &mut Vec<Word>),
    ) -> Result<()> {
        self.own(id)?;
        match self.global(id).kind() {
            GlobalKind::Function(function) => {
                let count = self.ty(function.value_type()).as_function().map_or(0, |ty| ty.parameters().len());
                let list = self.changed_list(function.attributes().into(), place, count, change)?;
                self.update_global(id, global::Function::new().attributes(list))
            }
            GlobalKind::Variable(variable) if place == AttributePlace::Function => {
                let set = self.changed_set(variable.attributes().into(), change);
                self.update_global(
                    id,
                    global::Variable::new().attributes((!set.is_null()).then_some(AttributeSetId(set))),
                )
            }
            _ => bail!(Misuse, "{} has no attributes at {place:?}", self.at(id)),
        }
    }

    fn words_or_none(&self, record: Word) -> Vec<Word> {
        if record.is_null() { Vec::new() } else { self.record(record).words.to_vec() }
    }

    fn changed_set(&mut self, set: Word, change: impl FnOnce(&Self, &mut Vec<Word>)) -> Word {
        let mut attributes = self.words_or_none(set);
        change(self, &mut attributes);
        self.attribute_set_word(&attributes)
    }

    fn changed_list(
        &mut self,
        list: Word,
        place: AttributePlace,
        parameters: usize,
        change: impl FnOnce(&Self, &mut Vec<Word>),
    ) -> Result<Option<AttributeListId>> {
        let (mut sets, position) = (self.words_or_none(list), place.position());
        ensure!(position < parameters + 2, Misuse, "there is no {place:?} among {parameters} parameters");
        sets.resize(sets.len().max(position + 1), Word::NULL);
        sets[position] = self.changed_set(sets[position], change);
        let list = self.attribute_list_word(&sets);
        Ok((!list.is_null()).then_some(AttributeListId(list)))
    }
}

/// # Attributes of calls
impl Builder<'_> {
    /// Puts an attribute on a call, in place of one with the same name or key.
    pub fn add_attribute(&mut self, call: InstId, place: AttributePlace, attribute: AttributeId) -> Result<()> {
        let attribute = self.module.own(attribute)?;
        self.change_attributes(call, place, |_, set| set.push(attribute.0))
    }

    /// Puts a value on a call, in place of any attributes that spell one of its type.
    ///
    /// # Errors
    /// If the instruction is not a call or has no such place, or no attribute can hold the value.
    pub fn set_attribute_value(
        &mut self,
        call: InstId,
        place: AttributePlace,
        value: impl AttributeValue,
    ) -> Result<()> {
        let change = self.module.setting(value)?;
        self.change_attributes(call, place, change)
    }

    /// Keeps only those attributes at one place of a call for which `keep` holds.
    pub fn retain_attributes(
        &mut self,
        call: InstId,
        place: AttributePlace,
        mut keep: impl FnMut(Attribute<'_>) -> bool,
    ) -> Result<()> {
        self.change_attributes(call, place, |module, set| set.retain(|&id| keep(module.attribute(AttributeId(id)))))
    }

    fn change_attributes(
        &mut self,
        call: InstId,
        place: AttributePlace,
        change: impl FnOnce(&Module, &mut Vec<Word>),
    ) -> Result<()> {
        let Some(site) = self.instruction(call)?.as_call() else { bail!(Misuse, "{call:?} is not a call") };
        let (list, count) = (site.attributes(), site.arguments().len());
        let list = self.module.changed_list(list.into(), place, count, change)?;
        self.module.set_inst_word(self.function, call, at::Call::attributes, list.into());
        Ok(())
    }
}
