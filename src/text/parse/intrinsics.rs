//! Intrinsics that are used without a declaration, or declared as an older release had them.

use std::borrow::Cow;

use foldhash::HashMap;

use super::cursor::Name;
use super::parser::{Parser, Symbol};
use crate::error::{Error, Result};
use crate::ir::globals::{self, at};
use crate::ir::instructions;
use crate::ir::intrinsics::Intrinsic;
use crate::ir::release::{Release, Releases};
use crate::ir::word::{GlobalId, TypeId, Word};
use crate::text::syntax::accepted::Accepted;

const PREFIX: &[u8] = b"llvm.";

impl Parser<'_> {
    /// Whether a release has an intrinsic of just this name and type.
    fn has_intrinsic(&self, release: Release, name: &[u8], signature: TypeId) -> bool {
        let mangled =
            |found: Intrinsic<'_>| found.mangled_name(&self.module, &found.overloads_in(&self.module, signature)?);
        Intrinsic::find(release, name).and_then(mangled).is_some_and(|mangled| mangled.is(name))
    }

    /// Where only text as written will do, refuses a declaration that fits an older release better.
    pub(super) fn check_intrinsics(&self) -> Result<()> {
        if !self.is_strict {
            return Ok(());
        }
        // Texts of every release still declare intrinsics as the oldest did, so that says nothing of their age.
        let earlier = if self.module.release < Release::PRESUMED { Release::OLDEST } else { Release::PRESUMED };
        let earlier = earlier..=self.module.release;
        let declared =
            self.globals.by_name.iter().filter(|(name, it)| it.is_defined && name.bytes().starts_with(PREFIX));
        let outdated = declared.filter_map(|(name, symbol)| {
            let signature = self.module.global(GlobalId(symbol.word)).as_function()?.value_type();
            let mut releases = Release::ALL.iter().rev().copied().filter(|release| earlier.contains(release));
            Some((releases.find(|&release| self.has_intrinsic(release, name.bytes(), signature))?, symbol.first_use))
        });
        let oldest = outdated.min().filter(|&(last, _)| last != self.module.release);
        oldest.map_or(Ok(()), |(last, start)| self.upgrade(Releases { last, ..Releases::ALL }, start))
    }

    /// Declares a function for each type that an undeclared intrinsic is called with.
    pub(super) fn declare_intrinsics(&mut self) -> Result<()> {
        let is_undeclared =
            |name: &Name<'_>, symbol: &mut Symbol| !symbol.is_defined && name.bytes().starts_with(PREFIX);
        let undeclared = self.globals.by_name.extract_if(is_undeclared);
        self.globals.undeclared = undeclared.map(|(name, it)| (it.word, (name, it.first_use))).collect();
        let Some(first) = self.globals.undeclared.values().map(|entry| entry.1).min() else { return Ok(()) };
        self.accept(Accepted::UndeclaredIntrinsics, first)?;
        let (mut bodies, mut declared) = (std::mem::take(&mut *self.module.bodies), HashMap::default());
        for body in bodies.iter_mut().flatten() {
            for call in body.insts.iter().filter(|inst| inst.kind.is_call()) {
                let words = &mut body.words[call.record_range()];
                let key = (words[instructions::at::Call::callee], TypeId(words[instructions::at::Call::function_type]));
                if let Some((name, start)) =
                    self.globals.undeclared.get(&key.0).filter(|_| !declared.contains_key(&key))
                {
                    let (name, start) = (name.bytes().to_vec(), *start);
                    declared.insert(key, self.declare_intrinsic(name, self.constant_type(key.0), key.1, start)?);
                }
                words[instructions::at::Call::callee] = declared.get(&key).copied().unwrap_or(key.0);
            }
        }
        *self.module.bodies = bodies;
        Ok(())
    }

    fn declare_intrinsic(&mut self, name: Vec<u8>, ty: TypeId, signature: TypeId, start: usize) -> Result<Word> {
        let (module, release) = (&self.module, self.module.release);
        let found = Intrinsic::find(release, &name);
        let mangled = found.as_ref().and_then(|it| it.mangled_name(module, &it.overloads_in(module, signature)?));
        let is_upgraded = match &found {
            Some(found) => found.is_outdated(module, &name, signature),
            None => !Intrinsic::is_unknown(release, &name) || Intrinsic::before(release, &name).next().is_some(),
        };
        let why = if found.is_some() {
            "this intrinsic is called with a type that it cannot have"
        } else {
            "no such intrinsic"
        };
        self.ensure(mangled.is_some() || is_upgraded, start, why)?;
        let attributes = found.filter(|_| mangled.is_some()).map(|it| it.attribute_list(&mut self.module, signature));
        let attributes = attributes.transpose().map_err(|error| self.error_at(start, error.message()))?.flatten();
        let full = match mangled {
            Some(it) if it.needs_number => [it.bytes, format!(".{}", self.globals.defined.len()).into_bytes()].concat(),
            Some(it) => it.bytes,
            None => name.clone(),
        };
        let full = Name::Text(Cow::Owned(full));
        if let Some(symbol) = self.globals.by_name.get(&full).filter(|symbol| symbol.is_defined) {
            let fits = self.module.global(GlobalId(symbol.word)).value_type() == signature;
            return self.ensure(fits, start, "this intrinsic is called with two types").map(|()| symbol.word);
        }
        self.words.resize(at::Function::FIELDS, Word::NULL);
        (self.words[at::Function::ty], self.words[at::Function::value_type]) = (ty.0, signature.0);
        self.words[at::Function::attributes] = attributes.into();
        self.define_global(globals::Kind::Function, full, start)
    }

    #[cold]
    pub(super) fn misused_intrinsic(&self, placeholder: Word) -> Error {
        let start = self.globals.undeclared.get(&placeholder).map_or(0, |entry| entry.1);
        self.error_at(start, "an intrinsic without a declaration can only be called")
    }
}
