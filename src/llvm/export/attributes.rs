//! Numbering attribute lists as they are used, and writing their two tables.

use foldhash::HashMap;

use super::Exporter;
use super::formats::Formats;
use super::refusal::expressible;
use crate::bitstream::BlockWriter;
use crate::error::Result;
use crate::ir::attributes::names::type_features;
use crate::ir::attributes::{Kind, Memory};
use crate::ir::release::Feature;
use crate::ir::word::{Tag, Word};
use crate::ir::{Attribute, AttributeKind, AttributeName, AttributeSetId, Module};
use crate::llvm::codes::{attribute, attribute_form as form};

/// LLVM's index of a function's own attributes. The result's follows it, wrapping, and then each parameter's.
const FUNCTION_INDEX: u32 = u32::MAX;

pub(super) struct AttributeTables {
    /// The number of each of the module's lists, from one. Zero until it is used.
    list_numbers: Vec<u32>,
    /// The number of the list that stands for a global variable's set.
    variable_lists: HashMap<Word, u32>,
    /// A group is a set at an index.
    group_numbers: HashMap<(Word, u32), u64>,
    groups: Vec<Vec<u64>>,
    lists: Vec<Vec<u64>>,
}

impl AttributeTables {
    pub(super) fn new(module: &Module) -> Self {
        Self {
            list_numbers: vec![0; module.table(Tag::AttributeList).len()],
            variable_lists: HashMap::default(),
            group_numbers: HashMap::default(),
            groups: Vec::new(),
            lists: Vec::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.lists.len()
    }

    /// The same numbers, without the records.
    pub(super) fn numbers(&self) -> Self {
        let (variable_lists, group_numbers, groups) = Default::default();
        Self {
            list_numbers: self.list_numbers.clone(),
            variable_lists,
            group_numbers,
            groups,
            lists: vec![Vec::new(); self.len()],
        }
    }

    pub(super) fn write<'m>(&self, out: &mut BlockWriter<'m>, formats: &'m Formats) {
        let groups = (&formats.attribute_groups, attribute::GROUP, &self.groups);
        for (format, code, records) in [groups, (&formats.attribute_lists, attribute::LIST, &self.lists)] {
            if !records.is_empty() {
                out.enter(format);
                records.iter().for_each(|record| out.record(code, record));
                out.exit();
            }
        }
    }
}

impl Exporter<'_> {
    /// Pushes the number of an attribute list, or zero for null.
    #[inline]
    pub(super) fn push_attribute_list(&mut self, list: Word) -> Result<()> {
        if !list.is_null() && self.attributes.list_numbers[list.index()] == 0 {
            self.attributes.list_numbers[list.index()] = self.add_list(self.module.record(list).words)?;
        }
        self.push(if list.is_null() { 0 } else { self.attributes.list_numbers[list.index()] });
        Ok(())
    }

    pub(super) fn push_variable_attributes(&mut self, set: Option<AttributeSetId>) -> Result<()> {
        let number = match set.map(|set| (set.0, self.attributes.variable_lists.get(&set.0))) {
            None => 0,
            Some((_, Some(&number))) => number,
            Some((set, None)) => {
                let number = self.add_list(&[set])?;
                self.attributes.variable_lists.insert(set, number);
                number
            }
        };
        self.push(number);
        Ok(())
    }

    #[cold]
    fn add_list(&mut self, sets: &[Word]) -> Result<u32> {
        let mut groups = Vec::new();
        for (position, &set) in sets.iter().enumerate().filter(|(_, set)| !set.is_null()) {
            let index = FUNCTION_INDEX.wrapping_add(position as u32);
            groups.push(match self.attributes.group_numbers.get(&(set, index)) {
                Some(&number) => number,
                None => self.add_group(set, index)?,
            });
        }
        self.attributes.lists.push(groups);
        Ok(self.attributes.lists.len() as u32)
    }

    /// Makes the group's record after the operands of the record that is being made, and moves it out.
    fn add_group(&mut self, set: Word, index: u32) -> Result<u64> {
        let (module, start, number) = (self.module, self.record.len(), self.attributes.groups.len() as u64 + 1);
        self.record.extend([number, index.into()]);
        let mut attributes = module.attribute_set(AttributeSetId(set)).attributes();
        attributes.try_for_each(|id| self.push_attribute(module.attribute(id)))?;
        self.attributes.groups.push(self.record.split_off(start));
        self.attributes.group_numbers.insert((set, index), number);
        Ok(number)
    }

    fn push_attribute(&mut self, attribute: Attribute<'_>) -> Result<()> {
        let name = attribute.name().unwrap_or_default();
        if attribute.name().is_some() {
            self.check_attribute(attribute, name)?;
        }
        let start = |form: u32| [u64::from(form), name.number().into()];
        match attribute.kind() {
            AttributeKind::Flag(_) => self.record.extend(start(form::FLAG)),
            AttributeKind::Integer(integer) => {
                self.record.extend(start(form::INTEGER));
                self.push(integer.value());
            }
            AttributeKind::Typed(typed) => {
                self.record.extend(start(if typed.ty().is_some() { form::TYPE } else { form::NO_TYPE }));
                typed.ty().into_iter().try_for_each(|ty| self.push_type(ty))?;
            }
            AttributeKind::Range(range) => {
                self.record.extend(start(form::RANGE));
                self.push_ranges([(range.lower(), range.upper())].into_iter())?;
            }
            AttributeKind::RangeList(list) => {
                self.record.extend(start(form::RANGE_LIST));
                self.push_len(list.ranges().len());
                self.push_ranges(list.ranges())?;
            }
            AttributeKind::Text(text) => {
                let (key, value) = (text.key(), text.value());
                expressible!(
                    !key.contains(&0) && !value.contains(&0),
                    "a zero byte in the attribute \"{}\"",
                    key.escape_ascii()
                );
                self.push(if value.is_empty() { form::KEY } else { form::KEY_VALUE });
                for part in [key].into_iter().chain((!value.is_empty()).then_some(value)) {
                    self.push_text(part);
                    self.push(0u32);
                }
            }
        }
        Ok(())
    }

    fn check_attribute(&self, attribute: Attribute<'_>, name: AttributeName) -> Result<()> {
        self.require_in(
            AttributeName::NAMES.releases_of(name.number().into()),
            format_args!("the attribute `{name:?}`"),
        )?;
        match (name, attribute.kind()) {
            (_, AttributeKind::Integer(integer)) if name.is_absent_at_zero() && integer.value() == 0 => {
                Err(super::refusal::inexpressible(format_args!("the attribute `{name:?}` with the value zero")))
            }
            (AttributeName::UWTABLE, AttributeKind::Integer(_)) => self.require(Feature::UnwindTableKind),
            (AttributeName::DEAD_ON_RETURN, AttributeKind::Integer(_)) => self.require(Feature::DeadOnReturnSize),
            (AttributeName::MEMORY, AttributeKind::Integer(memory)) => {
                self.require_in(Memory::releases_of(memory.value()), "this form of the attribute `memory`")
            }
            // Readers give these old forms their present payload.
            (_, AttributeKind::Flag(_)) if type_features(name).is_some() => Ok(()),
            (_, AttributeKind::Typed(_)) if type_features(name).is_some() => {
                type_features(name).map_or(Ok(()), |(_, typed)| self.require(typed))
            }
            _ => {
                let fits = name.row().is_none_or(|row| row.takes(Kind::of(attribute.0.kind)));
                expressible!(fits, "the attribute `{name:?}` with this kind of argument");
                Ok(())
            }
        }
    }
}
