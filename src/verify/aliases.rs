//! Aliases and ifuncs.

use foldhash::HashMap;

use super::Verifier;
use super::fault::Place;
use super::lookup::is_constant;
use crate::ir::globals::{Alias, IFunc, Kind, at};
use crate::ir::release::Rule;
use crate::ir::typing::{Abridged, Checked, require};
use crate::ir::word::{Tag, Word};
use crate::ir::{ConstantKind, GlobalKind, Linkage, TypeKind, constants, types};

fn check_linkage(what: &str, linkage: Linkage) -> Checked {
    let is_refused = matches!(linkage, Linkage::APPENDING | Linkage::COMMON | Linkage::EXTERN_WEAK)
        || linkage == Linkage::AVAILABLE_EXTERNALLY && what == "ifunc";
    require!(!is_refused, "an {what} cannot have `{linkage:?}` linkage");
    Ok(())
}

impl<'a> Verifier<'a> {
    pub(super) fn check_alias(&self, alias: Alias<'a>) -> Checked {
        let (module, aliasee) = (self.module, alias.aliasee().0);
        check_linkage("alias", alias.linkage())?;
        module.expect_type("the aliasee", module.constant(alias.aliasee()).ty(), alias.ty())?;
        let expressions = constants::Kind::Binary as u8..=constants::Kind::ShuffleVector as u8;
        let is_address = aliasee.is(Tag::Global) || expressions.contains(&module.record(aliasee).kind);
        require!(is_address, "an aliasee must be a global or a constant expression");
        if alias.linkage() == Linkage::AVAILABLE_EXTERNALLY {
            let is_alike =
                self.as_global(aliasee).is_some_and(|target| target.linkage() == Linkage::AVAILABLE_EXTERNALLY);
            require!(
                is_alike || !self.has(Rule::AvailableAliasee),
                "an `available_externally` alias must name a global of that linkage"
            );
            return Ok(());
        }
        let mut pending = vec![aliasee];
        while let Some(word) = pending.pop() {
            if let Some(target) = self.as_global(word) {
                let name = Abridged(target.name());
                require!(!self.is_defined_elsewhere(target), "an alias must name a definition, which @{name} is not");
                require!(
                    target.code() != Kind::Alias || !self.is_interposable(target),
                    "an alias cannot name @{name}, an alias that the linker may replace"
                );
            } else if self.is_new("aliasee", [word]) {
                pending.extend(self.alias_parts(word).iter().filter(|&&part| is_constant(part)));
            }
        }
        Ok(())
    }

    /// The words among which are those that an alias's address is worked out from.
    fn alias_parts(&self, word: Word) -> &'a [Word] {
        match (self.as_global(word).map(|global| global.kind()), self.constant_kind(word)) {
            (Some(GlobalKind::Alias(alias)), _) => &alias.0.words[at::Alias::aliasee..=at::Alias::aliasee],
            (_, None | Some(ConstantKind::Global(_))) => &[],
            _ => self.module.record(word).words,
        }
    }

    pub(super) fn check_alias_cycles(&self) {
        let mut is_open: HashMap<Word, bool> = HashMap::default();
        for alias in self.module.globals_of(Kind::Alias) {
            let mut stack = Vec::from_iter((!is_open.contains_key(&alias.id().0)).then_some((alias.id().0, 0)));
            while let Some((word, next)) = stack.pop() {
                let part = self.alias_parts(word).get(next);
                is_open.insert(word, part.is_some());
                let Some(&part) = part else { continue };
                stack.push((word, next + 1));
                match is_open.get(&part) {
                    None if is_constant(part) => stack.push((part, 0)),
                    Some(true) => {
                        self.place.set(Place { global: Some(alias.id()), ..Place::default() });
                        self.check(Err("the alias leads into a cycle of aliases".into()));
                    }
                    _ => {}
                }
            }
        }
    }

    pub(super) fn check_ifunc(&self, ifunc: IFunc<'a>) -> Checked {
        let module = self.module;
        if self.has(Rule::IFuncLinkage) {
            check_linkage("ifunc", ifunc.linkage())?;
        }
        let resolver =
            self.strip_casts_and_aliases(ifunc.resolver().0).filter(|global| global.code() == Kind::Function);
        let resolver = resolver.ok_or("the resolver of an ifunc must be a function")?;
        require!(
            !self.is_defined_elsewhere(resolver) || !self.has(Rule::DefinedResolver),
            "the resolver of an ifunc must be defined"
        );
        let result = types::Function(module.record(resolver.value_type().0)).result();
        require!(
            module.is_pointer(result) || !self.has(Rule::ResolverType),
            "the resolver of an ifunc must return a pointer"
        );
        if let TypeKind::TypedPointer(pointer) = module.ty(module.constant(ifunc.resolver()).ty()).kind() {
            let fits = module.ty(pointer.pointee()).as_function().is_some_and(|it| {
                it.parameters().is_empty() && !it.is_variadic() && module.may_point_to(it.result(), ifunc.value_type())
            });
            require!(fits, "the resolver of an ifunc must take nothing, and return a pointer to its type");
        }
        let space = |ty| module.ty(ty).address_space();
        let is_alike = space(module.constant(ifunc.resolver()).ty()) == space(ifunc.ty());
        require!(
            is_alike || !self.has(Rule::ResolverType),
            "the resolver of an ifunc must be in the ifunc's address space"
        );
        Ok(())
    }
}
