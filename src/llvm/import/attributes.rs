//! Groups of attributes, and the lists made of them.

use foldhash::HashMap;

use super::importer::Importer;
use super::record::{Operands, bit_width, missing, optional_entry, too_short, unknown, unknown_record};
use super::support::too_old;
use crate::error::{Result, ensure};
use crate::ir::AttributeName;
use crate::ir::attributes::names::type_features;
use crate::ir::attributes::{Kind, Memory};
use crate::ir::release::Feature;
use crate::ir::word::{Tag, Word};
use crate::llvm::codes::{attribute, attribute_form as form};

#[derive(Clone, Default)]
pub(super) struct Attributes {
    /// The position in a list, and the set, of each group by id.
    groups: HashMap<u64, (u32, Word)>,
    lists: Vec<Word>,
}

impl Importer<'_> {
    /// The list of an operand, or null.
    #[inline]
    pub(super) fn attribute_list(&self, id: u64) -> Result<Word> {
        optional_entry(&self.attributes.lists, id, "attribute list")
    }

    pub(super) fn read_attribute_groups(&mut self) -> Result<()> {
        self.each_record(|this, code, operands| {
            if code != attribute::GROUP {
                return Err(unknown_record(code));
            }
            // LLVM numbers the function -1, its result 0 and the parameters from 1.
            let (id, position) = (operands.next()?, (operands.next()? as u32).wrapping_add(1));
            // Each argument of a call takes a bit at least.
            let is_possible = u64::from(position) <= 8 * this.source.bytes.len() as u64;
            ensure!(is_possible, Malformed, "attributes are given to parameter {}, which nothing has", position - 2);
            let mut attributes = Vec::new();
            while !operands.is_empty() {
                attributes.extend(this.with_words(|this, words| this.read_attribute(operands, words))?);
            }
            this.attributes.groups.insert(id, (position, this.module.attribute_set_word(&attributes)));
            Ok(())
        })
    }

    /// `None` for an attribute that says that it is absent.
    fn read_attribute(&mut self, operands: &mut Operands<'_>, words: &mut Vec<Word>) -> Result<Option<Word>> {
        let how = operands.next()?;
        let how = u32::try_from(how).map_err(|_| unknown("form of attribute", how))?;
        if matches!(how, form::KEY | form::KEY_VALUE) {
            for _ in form::KEY..=how {
                let len = operands.0.iter().position(|&operand| operand == 0).ok_or_else(too_short)?;
                words.push(self.name_word(operands.take(len as u64)?)?);
                operands.next()?;
            }
            return Ok(Some(self.module.intern(Tag::Attribute, Kind::Text as u8, words)));
        }
        let code = operands.next()?;
        words.push(self.dated(AttributeName::NAMES, code, "attribute")?);
        let features = type_features(AttributeName::from_number(code as u32));
        features.iter().for_each(|&(_, typed)| self.evidence.uses_if(typed, how != form::FLAG));
        let kind = match how {
            form::FLAG => {
                features.into_iter().for_each(|(untyped, _)| self.evidence.uses_old(untyped));
                Kind::Flag
            }
            form::INTEGER => {
                let value = operands.next()?;
                match AttributeName::from_number(code as u32) {
                    name if value == 0 && name.is_absent_at_zero() => return Ok(None),
                    AttributeName::UWTABLE => self.evidence.uses(Feature::UnwindTableKind),
                    AttributeName::DEAD_ON_RETURN => self.evidence.uses(Feature::DeadOnReturnSize),
                    AttributeName::MEMORY => {
                        let releases =
                            Memory::releases_of(value).ok_or_else(|| unknown("version of `memory`", value >> 56));
                        self.evidence.uses(releases?);
                    }
                    _ => {}
                }
                words.push(self.module.int_word(value));
                Kind::Integer
            }
            form::NO_TYPE => Kind::Typed,
            form::TYPE => {
                words.push(self.ty(operands)?.0);
                Kind::Typed
            }
            form::RANGE => {
                let bits = bit_width(operands.next()?)?;
                words.extend(self.read_range(operands, bits)?);
                Kind::Range
            }
            form::RANGE_LIST => {
                let (count, bits) = (operands.next()?, bit_width(operands.next()?)?);
                for _ in 0..count {
                    words.extend(self.read_range(operands, bits)?);
                }
                Kind::RangeList
            }
            _ => return Err(unknown("form of attribute", how.into())),
        };
        Ok(Some(self.module.intern(Tag::Attribute, kind as u8, words)))
    }

    pub(super) fn read_attribute_lists(&mut self) -> Result<()> {
        ensure!(self.attributes.lists.is_empty(), Malformed, "the module has two tables of attribute lists");
        self.each_record(|this, code, operands| match code {
            attribute::LIST => {
                let list = this.with_words(|this, sets| this.join_groups(operands.rest(), sets))?;
                this.attributes.lists.push(list);
                Ok(())
            }
            attribute::LIST_OLD => Err(too_old("a list of attributes as bit masks")),
            _ => Err(unknown_record(code)),
        })
    }

    fn join_groups(&mut self, ids: &[u64], sets: &mut Vec<Word>) -> Result<Word> {
        for &id in ids {
            let &(position, set) = self.attributes.groups.get(&id).ok_or_else(|| missing("attribute group", id))?;
            let position = position as usize;
            if position >= sets.len() {
                // A few bits can name any position.
                self.account(position - sets.len())?;
                sets.resize(position + 1, Word::NULL);
            }
            if sets[position].is_null() {
                sets[position] = set;
            } else if !set.is_null() {
                let both = [self.module.record(sets[position]).words, self.module.record(set).words].concat();
                self.account(both.len())?;
                sets[position] = self.module.attribute_set_word(&both);
            }
        }
        Ok(self.module.attribute_list_word(sets))
    }
}
