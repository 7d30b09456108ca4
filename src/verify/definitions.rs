//! Declarations of intrinsics against their definitions, which LLVM's reader puts in place of their attributes.

use super::Verifier;
use super::attributes::Names;
use crate::ir::CallSite;
use crate::ir::attributes::Memory;
use crate::ir::intrinsics::{DefinedAttributes, Intrinsic};
use crate::ir::release::Rule;
use crate::ir::typing::{Abridged, Checked, require};
use crate::ir::word::{Tag, Word};
use crate::ir::{AttributeListId, AttributeName, Global, Module, TypeId};

/// How a declaration's signature stands to its intrinsic.
#[derive(Clone)]
enum Fit {
    /// With these overloaded types.
    Right(Vec<TypeId>),
    Outdated,
    Wrong,
}

/// What a release defines for a declaration of one of its intrinsics.
#[derive(Clone)]
pub(super) struct Definition<'a> {
    intrinsic: Intrinsic<'a>,
    fit: Fit,
    function_names: Names,
    /// Up to the last parameter that has attributes.
    parameters: Vec<(Names, DefinedAttributes)>,
}

impl<'a> Definition<'a> {
    pub(super) fn of(module: &Module, function: Global<'a>) -> Option<Box<Self>> {
        let (intrinsic, signature) = (Intrinsic::find(module.release, function.name())?, function.value_type());
        let fit = match intrinsic.overloads_in(module, signature) {
            Some(overloads) => Fit::Right(overloads),
            None if intrinsic.is_outdated(module, function.name(), signature) => Fit::Outdated,
            None => Fit::Wrong,
        };
        let names = |set: DefinedAttributes| set.names().fold(Names::default(), |all, name| all | Names::of(&[name]));
        let parameters = intrinsic.value_attributes().skip(1).map(|set| (names(set), set)).collect();
        Some(Box::new(Self { intrinsic, fit, function_names: names(intrinsic.function_attributes()), parameters }))
    }

    pub(super) fn short_name(&self) -> &'a str {
        self.intrinsic.short_name()
    }
}

impl<'a> Verifier<'a> {
    #[inline]
    pub(super) fn definition(&self, word: Word) -> Option<&Definition<'a>> {
        if word.is(Tag::Global) { self.globals[word.index()].definition.as_deref() } else { None }
    }

    /// The definition, if it holds for the declaration's parameters.
    #[inline]
    fn fitting_definition(&self, word: Word) -> Option<&Definition<'a>> {
        self.definition(word).filter(|definition| matches!(definition.fit, Fit::Right(_)))
    }

    /// The attributes of a function that LLVM does not replace.
    #[inline]
    pub(super) fn kept_attributes(&self, function: Word) -> Option<AttributeListId> {
        self.as_global(function)?.as_function()?.attributes().filter(|_| self.fitting_definition(function).is_none())
    }

    /// Whether a call or its callee promises to touch no memory. Bundles take the callee's promise back.
    pub(super) fn touches_no_memory(&self, call: CallSite<'a>) -> bool {
        let memory = |list: Option<AttributeListId>| {
            self.module.attribute_value::<Memory>(self.module.attribute_list(list?).function())
        };
        let callee = Some(Word::from(call.callee())).filter(|_| call.bundles().len() == 0).unwrap_or_default();
        let declared = self.as_global(callee).and_then(|_| memory(self.kept_attributes(callee)));
        let defined = self.fitting_definition(callee).map(|it| it.intrinsic.function_attributes().text());
        defined.is_some_and(|text| text.contains("memory(none)"))
            || declared.into_iter().chain(memory(call.attributes())).reduce(Memory::intersection) == Some(Memory::NONE)
    }

    /// The attributes that a function itself has once LLVM has read it.
    #[inline]
    pub(super) fn callee_names(&self, function: Word) -> Names {
        match self.definition(function) {
            Some(definition) => definition.function_names,
            None => self.function_names(self.kept_attributes(function)),
        }
    }

    /// As `callee_names`, for a parameter.
    #[inline]
    pub(super) fn callee_parameter_names(&self, function: Word, position: usize) -> Names {
        match self.fitting_definition(function) {
            Some(definition) => definition.parameters.get(position).map_or(Names::default(), |it| it.0),
            None => self.parameter_names(self.kept_attributes(function), position),
        }
    }

    /// Whether an argument of a call may be marked `immarg`. Where nothing is known of the intrinsic, any may.
    pub(super) fn may_be_immediate(&self, function: Word, position: usize) -> bool {
        self.callee_parameter_names(function, position).has(AttributeName::IMMARG)
            || self.fitting_definition(function).is_none() && self.kept_attributes(function).is_none()
    }

    /// Whether a constant is outside the `range` that an intrinsic defines for its parameter.
    pub(super) fn is_outside_defined_range(&self, function: Word, position: usize, argument: Word) -> bool {
        let is_outside = || {
            let set = self.fitting_definition(function)?.parameters.get(position)?.1;
            let (bits, [lower, upper]) = set.range(self.module, self.integer_type(argument)?)?;
            let above_lower = |number: i64| (number.wrapping_sub(lower) as u64) << u64::BITS.saturating_sub(bits);
            Some(above_lower(self.integer(argument)?) >= above_lower(upper))
        };
        is_outside() == Some(true)
    }

    pub(super) fn check_signature(&self, function: Word, signature: TypeId) -> Checked {
        let is_wrong = self.definition(function).is_some_and(|definition| matches!(definition.fit, Fit::Wrong));
        require!(!is_wrong, "this intrinsic cannot have type {}", self.module.brief(signature));
        Ok(())
    }

    pub(super) fn check_intrinsic_declaration(&self, function: Global<'a>) {
        let Some(definition) = self.definition(function.id().0) else { return };
        if self.has(Rule::SignaturesOfUnusedIntrinsics) {
            self.check(self.check_signature(function.id().0, function.value_type()));
        }
        self.warn(|| match &definition.fit {
            Fit::Right(overloads) => match definition.intrinsic.mangled_name(self.module, overloads) {
                Some(name) if !name.is(function.name()) => {
                    Err(format!("LLVM renames this intrinsic for its types, to @{}", Abridged(&name.bytes)))
                }
                _ => Ok(()),
            },
            Fit::Outdated => Err("LLVM upgrades this intrinsic, whose signature is that of an earlier release".into()),
            Fit::Wrong => Ok(()),
        });
    }
}
