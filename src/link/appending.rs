//! Variables with appending linkage. Their elements are gathered, and each array is made once, in the end.

use std::collections::BTreeMap;

use super::globals::Role;
use super::output::Output;
use super::selection::Strength;
use super::transfer::Transfer;
use crate::error::{Result, bail, ensure, error};
use crate::ir::globals::{Kind, at};
use crate::ir::module::needs::linkage_of;
use crate::ir::word::{ConstId, GlobalId, Tag, TypeId, Word};
use crate::ir::{ConstantKind, Linkage, Module, TypeKind, UnnamedAddr, constants, types};

/// A few bytes of input can give a `zeroinitializer` any length.
const MOST_ELEMENTS: u64 = 1 << 24;
/// The lists whose elements have, in their third field, the global that they are for.
const KEYED_LISTS: [&[u8]; 2] = [b"llvm.global_ctors", b"llvm.global_dtors"];

/// The elements, by the output's global.
#[derive(Default)]
pub(super) struct Arrays(BTreeMap<Word, Vec<Word>>);

/// The type of an array's elements, and their number.
pub(super) fn array_of(module: &Module, global: Word) -> Option<(Word, u64)> {
    let variable = module.global(GlobalId(global));
    match module.ty(variable.value_type()).kind() {
        TypeKind::Array(array) if variable.code() == Kind::Variable => Some((array.element().0, array.length())),
        _ => None,
    }
}

impl Arrays {
    pub(super) fn has(&self, global: Word) -> bool {
        self.0.contains_key(&global)
    }

    pub(super) fn finish(&mut self, output: &mut Output) {
        for (global, elements) in std::mem::take(&mut self.0) {
            let module = &mut output.module;
            // A comdat that has won may have put something else in its place.
            let is_current =
                module.resolve(global) == global && linkage_of(module.record(global)) == Linkage::APPENDING;
            let Some((element, _)) = is_current.then(|| array_of(module, global)).flatten() else { continue };
            let length = module.int_word(elements.len() as u64);
            let ty = module.intern_type(types::Kind::Array, &[element, length]);
            let mut words = module.record(global).words.to_vec();
            words[at::Variable::value_type] = ty.0;
            words[at::Variable::initializer] = match &elements[..] {
                [] => module.intern_zero(ty).0,
                _ => module.intern_constant(constants::Kind::Aggregate, &[&[ty.0], &elements[..]].concat()).0,
            };
            if let TypeKind::TypedPointer(pointer) = module.ty(TypeId(words[at::Variable::ty])).kind() {
                let space = pointer.0.word(types::at::TypedPointer::address_space);
                words[at::Variable::ty] = module.intern_type(types::Kind::TypedPointer, &[ty.0, space]).0;
            }
            output.redefine(global, Kind::Variable as u8, &words);
        }
    }
}

impl Transfer<'_> {
    /// The output's global for a definition that is appending, or whose namesake is.
    pub(super) fn appending_global(&mut self, global: Word) -> Word {
        let incoming = self.incoming[global.index()];
        if incoming.rival == Strength::Declaration {
            let copy = self.add_global(global, Role::Definition);
            if array_of(self.source, global).is_some() && linkage_of(self.source.record(global)) == Linkage::APPENDING {
                self.linker.arrays.0.insert(copy, Vec::new());
            }
            return copy;
        }
        match self.first_difference(global, incoming.namesake) {
            None => self.extend_later(global, incoming.namesake),
            Some(property) => {
                let (name, earlier, later) = self.parties(global);
                let error =
                    error!(Conflict, "{name} of {later} cannot be appended to that of {earlier}: {property} differs");
                self.failure.get_or_insert(error);
            }
        }
        incoming.namesake
    }

    fn first_difference(&mut self, global: Word, namesake: Word) -> Option<&'static str> {
        use at::Variable::{align, is_constant, linkage, section, visibility};
        let source = self.source;
        let (Some((element, _)), true) = (array_of(source, global), self.linker.arrays.has(namesake)) else {
            return Some("the linkage or the type");
        };
        let element = self.word(element);
        let fields = [
            (linkage, "the linkage"),
            (is_constant, "being constant"),
            (align, "the alignment"),
            (visibility, "the visibility"),
        ];
        let module = &self.linker.output.module;
        let (own, other) = (source.global(GlobalId(global)), module.global(GlobalId(namesake)));
        let is_insignificant = |it: UnnamedAddr| it == UnnamedAddr::GLOBAL;
        let others = [
            (source.bytes(own.record.word(section)) != module.bytes(other.record.word(section)), "the section"),
            (is_insignificant(own.unnamed_addr()) != is_insignificant(other.unnamed_addr()), "`unnamed_addr`"),
            (source.ty(own.ty()).address_space() != module.ty(other.ty()).address_space(), "the address space"),
            (array_of(module, namesake).is_none_or(|other| other.0 != element), "the type of the elements"),
        ];
        let fields = fields.map(|(position, name)| (own.record.word(position) != other.record.word(position), name));
        fields.into_iter().chain(others).find(|row| row.0).map(|row| row.1)
    }

    /// Adds the elements of a global to the output's array.
    pub(super) fn append(&mut self, global: Word, array: Word) {
        match self.elements_of(global) {
            Ok(elements) => self.linker.arrays.0.entry(array).or_default().extend(elements),
            Err(error) => {
                let (name, input) = (self.source.at(GlobalId(global)), self.linker.output.both(0).1);
                let error = error.within(name).within(input);
                self.failure.get_or_insert(error);
            }
        }
    }

    fn elements_of(&mut self, global: Word) -> Result<Vec<Word>> {
        let source = self.source;
        let (view, (element, length)) = (source.global(GlobalId(global)), array_of(source, global).unwrap_or_default());
        let initializer = source.constant(ConstId(view.record.word(at::Variable::initializer)));
        let ty = TypeId(self.word(element));
        let filler = match initializer.kind() {
            ConstantKind::Aggregate(aggregate) => {
                let mut elements = aggregate.elements().words().to_vec();
                if KEYED_LISTS.contains(&view.name()) {
                    elements.retain(|&entry| self.key_of(entry).is_none_or(|key| self.is_taken(key)));
                }
                return Ok(elements.into_iter().map(|element| self.word(element)).collect());
            }
            ConstantKind::Data(data) => {
                let (module, view) = (self.module(), source.ty(TypeId(element)));
                let bits = view.integer_bits().or(view.float_bits()).filter(|bits| matches!(bits, 8 | 16 | 32 | 64));
                let bits = bits.ok_or_else(|| error!(Invalid, "its elements are not plain numbers"))?;
                let number = |bytes: &[u8]| match view.integer_bits() {
                    Some(_) => Ok(module.intern_integer(ty, bits, bytes).0),
                    None => {
                        let pattern = bytes.iter().rev().fold(0, |high, &byte| high << 8 | u128::from(byte));
                        Ok(module.const_float_bits(ty, pattern)?.0)
                    }
                };
                return data.bytes().chunks_exact(bits as usize / 8).map(number).collect();
            }
            ConstantKind::Null(_) => self.module().intern_zero(ty),
            ConstantKind::Undef(_) => self.module().intern_constant(constants::Kind::Undef, &[ty.0]),
            ConstantKind::Poison(_) => self.module().intern_constant(constants::Kind::Poison, &[ty.0]),
            _ => bail!(Invalid, "its initializer is not a list of elements"),
        };
        ensure!(length <= MOST_ELEMENTS, LimitExceeded, "it has {length} elements, and may have {MOST_ELEMENTS}");
        Ok(vec![filler.0; length as usize])
    }

    /// The global that a constructor or destructor runs only with.
    fn key_of(&self, entry: Word) -> Option<Word> {
        let fields = entry.is(Tag::Constant).then(|| self.source.constant(ConstId(entry)).kind());
        let Some(ConstantKind::Aggregate(fields)) = fields else { return None };
        self.source_global(fields.elements().get(2)?.0)
    }
}
