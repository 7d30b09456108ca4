//! The debug info of early releases: records whose operands stood elsewhere, and links that have since turned around.

use foldhash::HashMap;

use super::importer::Importer;
use super::record::{entry, too_short};
use super::values::is_constant;
use crate::error::Result;
use crate::ir::dwarf::{DebugFlags, Operation as Op};
use crate::ir::nodes::{CompositeType, Kind, at};
use crate::ir::release::Feature;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{ConstId, GlobalId};
use crate::llvm::early_forms::*;
use crate::llvm::node_codes::{code_and_form, node_length};

/// What early records said that has no place in their nodes. Ids count from one, as operands do.
#[derive(Clone, Default)]
pub(super) struct EarlyLinks {
    /// Each unit that lists its subprograms, with the id of that list.
    units: Vec<(Word, u64)>,
    /// Each subprogram that names its function, with the id of that.
    subprograms: Vec<(Word, u64)>,
    /// Each variable that holds its global or value, with the id of that.
    variables: Vec<(Word, u64)>,
    /// The composite types that others may name by their identifiers.
    identified: Vec<Word>,
    by_identifier: HashMap<Word, Word>,
    /// The list of types that each list of identifiers and types became.
    type_lists: HashMap<Word, Word>,
    /// Whether `llvm.dbg.declare` of an argument says `DW_OP_deref` where it now says nothing.
    pub(super) has_implied_derefs: bool,
    /// Whether any form was older than LLVM 7.
    pub(super) is_raised: bool,
}

impl EarlyLinks {
    /// Whether nodes may change after they are read.
    pub(super) fn are_pending(&self) -> bool {
        self.is_raised || !self.identified.is_empty() || !self.by_identifier.is_empty()
    }
}

/// The fields that could name a type by its identifier.
fn type_fields(kind: Kind) -> &'static [usize] {
    match kind {
        Kind::DerivedType => &[at::DerivedType::scope, at::DerivedType::base_type, at::DerivedType::extra_data],
        Kind::CompositeType => {
            &[at::CompositeType::scope, at::CompositeType::base_type, at::CompositeType::vtable_holder]
        }
        Kind::Subprogram => &[at::Subprogram::scope, at::Subprogram::containing_type],
        Kind::TemplateTypeParameter => &[at::TemplateTypeParameter::ty],
        Kind::TemplateValueParameter => &[at::TemplateValueParameter::ty],
        Kind::GlobalVariable => &[at::GlobalVariable::ty],
        Kind::LocalVariable => &[at::LocalVariable::ty],
        Kind::ObjCProperty => &[at::ObjCProperty::ty],
        Kind::ImportedEntity => &[at::ImportedEntity::entity],
        _ => &[],
    }
}

/// The elements of an expression of an earlier version, as they are now spelt.
fn raise_expression(version: u64, elements: &[u64]) -> Vec<u64> {
    let [deref, fragment, piece, plus, minus, constant] =
        [Op::DEREF, Op::LLVM_FRAGMENT, Op::BIT_PIECE, Op::PLUS, Op::MINUS, Op::CONSTU].map(|op| u64::from(op.0));
    let (mut elements, mut end) = (elements.to_vec(), elements.len());
    if let [.., op, _, _] = &mut elements[..]
        && (*op == fragment || version == 0 && *op == piece)
    {
        (*op, end) = (fragment, end - 3);
    }
    if version <= 1 && end > 0 && elements[0] == deref {
        elements[..end].rotate_left(1);
    }
    let (mut raised, mut rest) = (Vec::with_capacity(elements.len()), &elements[..]);
    while let Some((&op, after)) = rest.split_first() {
        let count = if op == fragment { 2 } else { usize::from([plus, minus, constant].contains(&op)) };
        let arguments;
        (arguments, rest) = after.split_at(count.min(after.len()));
        raised.push(match op {
            _ if op == plus => Op::PLUS_UCONST.0.into(),
            _ if op == minus => constant,
            _ => op,
        });
        raised.extend(arguments);
        raised.extend((op == minus).then_some(minus));
    }
    raised
}

impl Importer<'_> {
    /// The record in its present form, if it has an earlier one.
    #[inline(always)]
    pub(super) fn present_form(&mut self, kind: Kind, record: &[u64]) -> Result<Option<Vec<u64>>> {
        let (version, len) = (record.first().ok_or_else(too_short)? >> 1, record.len());
        let is_early = match kind {
            Kind::Subprogram | Kind::GlobalVariable => version < 2,
            Kind::Expression => version < 3,
            Kind::LocalVariable => version == 0,
            Kind::Namespace => len == 5,
            Kind::ImportedEntity => len == 6,
            Kind::CompileUnit => (14..17).contains(&len) || record.get(11).is_some_and(|&list| list != 0),
            Kind::CompositeType => {
                if version & 1 == 0 && record.get(15).is_some_and(|&identifier| identifier != 0) {
                    self.metadata.early.identified.push(self.next_node());
                }
                false
            }
            Kind::StringType | Kind::SourceModule | Kind::TemplateValueParameter => {
                return Ok(self.with_inserted_field(kind, record));
            }
            _ => false,
        };
        if is_early {
            return self.reshape(kind, record).map(Some);
        }
        self.evidence.uses_if(Feature::SubprogramFlags, kind == Kind::Subprogram);
        self.evidence.uses_if(Feature::VariableTemplates, kind == Kind::GlobalVariable);
        Ok(None)
    }

    fn next_node(&self) -> Word {
        Word::new(Tag::Node, self.module.table(Tag::Node).len())
    }

    fn with_inserted_field(&mut self, kind: Kind, record: &[u64]) -> Option<Vec<u64>> {
        let (operand, field) = inserted_field(kind)?;
        let has_field = Some(record.len()) >= node_length(kind, field.releases.first);
        self.evidence.shape(field.releases, has_field);
        self.evidence.uses_if(field.releases, has_field);
        let (before, after) = record.split_at_checked(operand).filter(|_| !has_field)?;
        Some([before, &[0], after].concat())
    }

    #[cold]
    fn reshape(&mut self, kind: Kind, early: &[u64]) -> Result<Vec<u64>> {
        let (node, version, mut record) = (self.next_node(), early[0] >> 1, early.to_vec());
        let links = &mut self.metadata.early;
        let mut is_of_oldest_release = false;
        match kind {
            Kind::Subprogram if early.len() >= 18 => {
                // Where the unit now is, there was nothing, and before that the function.
                let unit = SUBPROGRAM_OPERANDS[operand_of(kind, at::Subprogram::unit)];
                match (version, early.len()) {
                    (0, 18) => record.insert(unit, 0),
                    (0, _) => links.subprograms.push((node, std::mem::take(&mut record[unit]))),
                    _ => is_of_oldest_release = true,
                }
                let extra = record.split_off(record.len().min(SUBPROGRAM_OPERANDS[17] + 1));
                let flags =
                    SUBPROGRAM_FLAGS.iter().filter(|flag| record[flag.0] != 0).fold(0, |all, flag| all | flag.1.0);
                record = SUBPROGRAM_OPERANDS.iter().map(|&at| record.get(at).copied().unwrap_or(0)).collect();
                let place = operand_of(kind, at::Subprogram::subprogram_flags);
                record[place] = record[place] & VIRTUALITY | u64::from(flags);
                record.extend(extra);
            }
            Kind::GlobalVariable if early.len() >= 11 => {
                let declaration = operand_of(kind, at::GlobalVariable::declaration);
                record.resize(record.len().max(12), 0);
                record.swap(declaration, declaration + 1);
                let value = std::mem::take(&mut record[declaration + 1]);
                is_of_oldest_release = version == 1;
                links.variables.extend((version == 0).then_some((node, value)));
            }
            Kind::Expression => {
                links.has_implied_derefs |= version <= 1;
                record.splice(1.., raise_expression(version, &early[1..]));
            }
            Kind::LocalVariable if early.len() >= 8 => {
                // A longer record starts with a tag, and may end in where the variable was inlined.
                if early.len() > 8 {
                    record.remove(1);
                }
                record.truncate(8);
                record.push(0);
            }
            Kind::Namespace => record = vec![early[0], early[1], early[3]],
            // A line means nothing without a file.
            Kind::ImportedEntity => record = [&early[..4], &[0, early[5], 0]].concat(),
            Kind::CompileUnit => {
                links.units.push((node, std::mem::take(&mut record[11])));
                let inlining = operand_of(kind, at::CompileUnit::split_debug_inlining);
                record.resize(record.len().max(inlining), 0);
                record.extend((record.len() == inlining).then_some(1));
            }
            _ => return Err(too_short()),
        }
        links.is_raised |= !is_of_oldest_release;
        self.evidence.uses_old(Feature::EarlyRecords);
        if kind != Kind::Namespace {
            record[0] = early[0] & 1 | code_and_form(kind).1;
        }
        Ok(record)
    }

    /// What an id that counts from one stands for, or null.
    fn metadata_at(&self, id: u64) -> Result<Word> {
        id.checked_sub(1).map_or(Ok(Word::NULL), |id| entry(&self.metadata.by_id, id, "metadata"))
    }

    fn node_kind(&self, word: Word) -> Option<Kind> {
        word.is(Tag::Node).then(|| Kind::of(self.module.record(word).kind))
    }

    /// The operands of a tuple. Anything else has none.
    fn listed(&mut self, list: Word) -> Result<Vec<Word>> {
        let is_list = self.node_kind(list) == Some(Kind::Tuple);
        let operands = if is_list { self.module.record(list).words.to_vec() } else { Vec::new() };
        self.account(operands.len()).map(|()| operands)
    }

    /// Changes a node that is not yet uniqued.
    fn set_field(&mut self, node: Word, position: usize, word: Word) {
        let mut words = self.module.record(node).words.to_vec();
        words.resize(words.len().max(position + 1), Word::NULL);
        words[position] = word;
        self.module.table_mut(Tag::Node).rewrite(node.index(), &words);
    }

    fn add_node(&mut self, kind: Kind, storage: Storage, words: &[Word]) -> Result<Word> {
        self.account(words.len())?;
        Ok(self.module.push_record(Tag::Node, kind as u8, storage, words))
    }

    /// Gives the nodes from `first` on, whose operands are known and which are not yet uniqued, their present links.
    pub(super) fn relink_nodes(&mut self, first: usize) -> Result<()> {
        self.resolve_identifiers(first)?;
        for (subprogram, id) in std::mem::take(&mut self.metadata.early.subprograms) {
            let function = Some(self.metadata_at(id)?).filter(|word| word.is(Tag::Global));
            let is_defined =
                |&function: &Word| self.globals.defined.binary_search_by_key(&GlobalId(function), |it| it.1).is_ok();
            function.filter(is_defined).into_iter().for_each(|function| self.attach_debug_info(function, subprogram));
        }
        let located = self.locate_variables()?;
        for (unit, id) in std::mem::take(&mut self.metadata.early.units) {
            for subprogram in self.listed(self.metadata_at(id)?)? {
                if self.node_kind(subprogram) == Some(Kind::Subprogram) && subprogram.index() >= first {
                    self.set_field(subprogram, at::Subprogram::unit, unit);
                }
            }
        }
        let Some(located) = located else { return Ok(()) };
        for unit in (first..self.module.table(Tag::Node).len()).map(|index| Word::new(Tag::Node, index)) {
            if self.node_kind(unit) == Some(Kind::CompileUnit) {
                let mut list = self.listed(self.module.record(unit).word(at::CompileUnit::globals))?;
                for variable in &mut list {
                    *variable = located.get(variable).copied().map_or_else(|| self.with_place(*variable), Ok)?;
                }
                if !list.is_empty() {
                    let list = self.add_node(Kind::Tuple, Storage::Uniqued, &list)?;
                    self.set_field(unit, at::CompileUnit::globals, list);
                }
            }
        }
        Ok(())
    }

    /// A global variable as units and globals now name it. Any other node stays as it is.
    pub(super) fn with_place(&mut self, node: Word) -> Result<Word> {
        if self.node_kind(node) != Some(Kind::GlobalVariable) {
            return Ok(node);
        }
        let nowhere = self.add_node(Kind::Expression, Storage::Uniqued, &[])?;
        self.add_node(Kind::GlobalVariableExpression, Storage::Distinct, &[node, nowhere])
    }

    /// Attaches each variable to the global that it held. Returns those that held a value, each with that as its
    /// place, unless no variable was of this form.
    fn locate_variables(&mut self) -> Result<Option<HashMap<Word, Word>>> {
        let (variables, mut located) = (std::mem::take(&mut self.metadata.early.variables), HashMap::default());
        for &(variable, id) in &variables {
            let mut held = self.metadata_at(id)?;
            if held.is(Tag::Global) && self.module.global(GlobalId(held)).as_variable().is_some() {
                let placed = self.with_place(variable)?;
                self.attach_debug_info(held, placed);
                continue;
            }
            if is_constant(held) {
                let constant = self.module.constant(ConstId(held));
                let Some((value, bits)) = constant.as_i64().zip(self.module.ty(constant.ty()).integer_bits()) else {
                    continue;
                };
                let elements =
                    [Op::CONSTU.0.into(), value as u64 & u64::MAX >> (64 - bits.min(64)), Op::STACK_VALUE.0.into()];
                let words = elements.map(|element| self.module.int_word(element));
                held = self.add_node(Kind::Expression, Storage::Uniqued, &words)?;
            }
            if held.is(Tag::Node) {
                located.insert(
                    variable,
                    self.add_node(Kind::GlobalVariableExpression, Storage::Distinct, &[variable, held])?,
                );
            }
        }
        Ok((!variables.is_empty()).then_some(located))
    }

    /// Puts types in the place of their identifiers. A definition goes before a declaration, and then the first.
    fn resolve_identifiers(&mut self, first: usize) -> Result<()> {
        let (module, links) = (&self.module, &mut self.metadata.early);
        let mut identified = std::mem::take(&mut links.identified);
        identified.sort_by_key(|&ty| CompositeType(module.record(ty)).flags().contains(DebugFlags::FWD_DECL));
        for ty in identified {
            links.by_identifier.entry(module.record(ty).word(at::CompositeType::identifier)).or_insert(ty);
        }
        if links.by_identifier.is_empty() {
            return Ok(());
        }
        for node in (first..module.table(Tag::Node).len()).map(|index| Word::new(Tag::Node, index)) {
            let kind = Kind::of(self.module.record(node).kind);
            for &position in type_fields(kind) {
                if let Some(&ty) = self.metadata.early.by_identifier.get(&self.module.record(node).word(position)) {
                    self.set_field(node, position, ty);
                    self.metadata.early.is_raised = true;
                }
            }
            if kind == Kind::SubroutineType {
                let list = self.resolve_type_list(self.module.record(node).word(at::SubroutineType::types))?;
                list.into_iter().for_each(|list| self.set_field(node, at::SubroutineType::types, list));
            }
        }
        Ok(())
    }

    /// A list with types for its identifiers, if it has any. The list itself may have other users.
    fn resolve_type_list(&mut self, list: Word) -> Result<Option<Word>> {
        if !self.metadata.early.type_lists.contains_key(&list) {
            let (old, by_identifier) = (self.listed(list)?, &self.metadata.early.by_identifier);
            let types: Vec<Word> = old.iter().map(|word| *by_identifier.get(word).unwrap_or(word)).collect();
            let new = if types == old { list } else { self.add_node(Kind::Tuple, Storage::Uniqued, &types)? };
            self.metadata.early.is_raised |= new != list;
            self.metadata.early.type_lists.insert(list, new);
        }
        Ok(Some(self.metadata.early.type_lists[&list]).filter(|&new| new != list))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_version_of_an_expression_is_raised() {
        let (deref, constu, minus, plus, plus_uconst, piece, fragment) = (6, 0x10, 0x1c, 0x22, 0x23, 0x9d, 0x1000);
        assert_eq!(raise_expression(0, &[deref, plus, 8, piece, 0, 32]), [plus_uconst, 8, deref, fragment, 0, 32]);
        assert_eq!(raise_expression(1, &[deref, minus, 4]), [constu, 4, minus, deref]);
        assert_eq!(raise_expression(2, &[deref, constu, plus, plus, 1]), [deref, constu, plus, plus_uconst, 1]);
        assert_eq!(raise_expression(0, &[minus]), [constu, minus]);
    }
}
