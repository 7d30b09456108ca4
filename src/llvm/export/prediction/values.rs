//! Listing types and constants as LLVM does: at their first use, and after their parts.

use crate::ir::Module;
use crate::ir::constants::{Kind, at};
use crate::ir::types::Kind as TypeKind;
use crate::ir::word::{Tag, Word};
use crate::llvm::export::walk::{Visitor, Walk};

/// How often a type that a struct leads back to is gone through again. LLVM has no bound.
const MOST_VISITS: u8 = 16;
const LISTED: u8 = u8::MAX;

pub(super) struct TypeOrder<'m> {
    module: &'m Module,
    visits: Vec<u8>,
    pub(super) list: Vec<Word>,
    walk: Walk<'m>,
}

impl<'m> TypeOrder<'m> {
    pub(super) fn new(module: &'m Module) -> Self {
        Self { module, visits: vec![0; module.table(Tag::Type).len()], list: Vec::new(), walk: Walk::default() }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, ty: impl Into<Word>) {
        let ty = ty.into();
        if self.visits[ty.index()] != LISTED {
            self.add_new(ty);
        }
    }

    #[inline(never)]
    fn add_new(&mut self, ty: Word) {
        let mut walk = std::mem::take(&mut self.walk);
        walk.run(ty, self);
        self.walk = walk;
    }
}

impl<'m> Visitor<'m> for TypeOrder<'m> {
    fn enter(&mut self, word: Word) -> Option<&'m [Word]> {
        let record = word.is(Tag::Type).then(|| self.module.record(word))?;
        let most = if record.kind == TypeKind::NamedStruct as u8 { 1 } else { MOST_VISITS };
        let visits = Some(&mut self.visits[word.index()]).filter(|visits| **visits < most)?;
        *visits += 1;
        Some(record.words)
    }

    fn leave(&mut self, word: Word) {
        if std::mem::replace(&mut self.visits[word.index()], LISTED) != LISTED {
            self.list.push(word);
        }
    }
}

pub(super) struct ConstantOrder<'m> {
    module: &'m Module,
    /// How often each constant was met. One that has a count is not listed again.
    pub(super) uses: Vec<u32>,
    pub(super) list: Vec<Word>,
    walk: Walk<'m>,
}

/// Lists the types of constants along with them.
struct Typed<'m, 'o>(&'o mut ConstantOrder<'m>, &'o mut TypeOrder<'m>);

impl<'m> ConstantOrder<'m> {
    pub(super) fn new(module: &'m Module) -> Self {
        Self { module, uses: vec![0; module.table(Tag::Constant).len()], list: Vec::new(), walk: Walk::default() }
    }

    /// Counts a use of a word, if that is a constant.
    #[inline(always)]
    pub(super) fn add(&mut self, word: Word, types: &mut TypeOrder<'m>) {
        if word.is(Tag::Constant) && !self.count_again(word) {
            self.add_new(word, types);
        }
    }

    #[inline(always)]
    fn count_again(&mut self, constant: Word) -> bool {
        let uses = &mut self.uses[constant.index()];
        *uses = uses.saturating_add(u32::from(*uses > 0));
        *uses > 0
    }

    #[inline(never)]
    fn add_new(&mut self, constant: Word, types: &mut TypeOrder<'m>) {
        let mut walk = std::mem::take(&mut self.walk);
        walk.run(constant, &mut Typed(self, types));
        self.walk = walk;
    }

    /// Puts integers and their vectors first, and otherwise sorts by the number of the type and by falling use.
    pub(super) fn sort(&mut self, type_numbers: &[u32]) {
        let module = self.module;
        self.list.sort_by_cached_key(|&word| {
            let ty = crate::ir::TypeId(module.table(Tag::Constant).words_of(word.index())[at::Null::ty]);
            let is_other = module.ty(module.scalar_type(ty)).code() != TypeKind::Integer;
            (is_other, type_numbers[ty.index()], std::cmp::Reverse(self.uses[word.index()]))
        });
    }

    fn is_address(&self, constant: Word) -> bool {
        self.module.table(Tag::Constant).entries[constant.index()].kind == Kind::GetElementPtr as u8
    }
}

impl<'m> Visitor<'m> for Typed<'m, '_> {
    fn enter(&mut self, word: Word) -> Option<&'m [Word]> {
        if !word.is(Tag::Constant) || self.0.count_again(word) {
            return None;
        }
        self.0.uses[word.index()] = 1;
        let words = self.0.module.table(Tag::Constant).words_of(word.index());
        self.1.add(words[at::Null::ty]);
        Some(words)
    }

    fn leave(&mut self, word: Word) {
        if self.0.is_address(word) {
            self.1.add(self.0.module.record(word).word(at::GetElementPtr::source_type));
        }
        self.0.list.push(word);
    }

    fn skipped(&self, word: Word) -> u32 {
        let bounds = 1 << at::GetElementPtr::in_range_start | 1 << at::GetElementPtr::in_range_end;
        if self.0.is_address(word) { bounds } else { 0 }
    }
}
