//! What is true of a type as a whole, through all its parts.

use super::Verifier;
use crate::ir::release::Rule;
use crate::ir::types::{Kind, Target};
use crate::ir::typing::{Checked, require};
use crate::ir::word::{Tag, Word};
use crate::ir::{Module, TypeId, TypeKind};

#[derive(Clone, Copy, Default)]
pub(super) struct TypeFacts {
    pub(super) is_unsized: bool,
    /// It holds a scalable vector, or a target type that is laid out as one.
    pub(super) is_scalable: bool,
    /// It holds a target type that no global can.
    pub(super) is_never_global: bool,
    /// It holds a target type that the stack cannot.
    pub(super) is_never_local: bool,
    pub(super) contains_itself: bool,
}

/// What LLVM lets a target extension type do.
#[derive(Clone, Copy)]
pub(super) struct TargetProperties {
    pub(super) has_zero: bool,
    is_sized: bool,
    is_scalable: bool,
    can_be_global: bool,
    can_be_local: bool,
}

impl TargetProperties {
    fn of(target: Target<'_>) -> Self {
        let any = Self { has_zero: true, is_sized: true, is_scalable: false, can_be_global: true, can_be_local: true };
        match target.name() {
            b"aarch64.svcount" | b"riscv.vector.tuple" => Self { is_scalable: true, can_be_global: false, ..any },
            b"amdgcn.named.barrier" => Self { has_zero: false, can_be_local: false, ..any },
            b"llvm.test.vectorelement" => Self { has_zero: false, can_be_global: false, ..any },
            name if name.starts_with(b"spirv.") || name.starts_with(b"wasm.") => any,
            name if name.starts_with(b"dx.") => Self { has_zero: false, ..any },
            _ => Self { has_zero: false, is_sized: false, can_be_global: false, can_be_local: false, ..any },
        }
    }
}

/// The types that lie within a value of this one.
fn parts(module: &Module, ty: TypeId) -> &[Word] {
    match module.ty(ty).kind() {
        TypeKind::Array(array) => &array.0.words[..1],
        TypeKind::Vector(vector) => &vector.0.words[..1],
        _ => module.ty(ty).struct_fields().map_or(&[], |fields| fields.words()),
    }
}

fn combine(module: &Module, ty: TypeId, known: &[TypeFacts]) -> TypeFacts {
    let mut facts = known[ty.index()];
    for part in parts(module, ty).iter().map(|&part| known[module.resolve(part).index()]) {
        facts.is_unsized |= part.is_unsized;
        facts.is_scalable |= part.is_scalable;
        facts.is_never_global |= part.is_never_global;
        facts.is_never_local |= part.is_never_local;
    }
    let view = module.ty(ty);
    match view.kind() {
        TypeKind::Array(_) => {}
        TypeKind::Struct(_) | TypeKind::NamedStruct(_) => {
            let mut fields = parts(module, ty).iter().map(|&field| TypeId(field));
            let first = fields.next();
            let is_uniform = module.has(Rule::SizedScalableStructs)
                && first.is_some_and(|first| module.type_code(first) == Kind::Vector && fields.all(|it| it == first));
            let is_opaque = matches!(view.kind(), TypeKind::NamedStruct(named) if named.is_opaque());
            facts.is_unsized |= is_opaque || facts.is_scalable && !is_uniform;
        }
        TypeKind::Target(target) => {
            let target = TargetProperties::of(target);
            (facts.is_unsized, facts.is_scalable) = (!target.is_sized, target.is_scalable);
            (facts.is_never_global, facts.is_never_local) = (!target.can_be_global, !target.can_be_local);
        }
        _ => {
            facts.is_scalable = module.primitive_bits(ty).1;
            facts.is_unsized |= !module.is_storable(ty);
        }
    }
    facts
}

/// The facts of every type, by its index.
pub(super) fn of_all(module: &Module) -> Vec<TypeFacts> {
    #[derive(Clone, Copy, PartialEq)]
    enum State {
        New,
        Open,
        Done,
    }
    let count = module.table(Tag::Type).len();
    let (mut facts, mut states) = (vec![TypeFacts::default(); count], vec![State::New; count]);
    let mut stack: Vec<(TypeId, usize)> = Vec::new();
    for root in module.live(Tag::Type).map(TypeId) {
        stack.extend((states[root.index()] == State::New).then_some((root, 0)));
        while let Some((ty, next)) = stack.pop() {
            states[ty.index()] = State::Open;
            let Some(part) = parts(module, ty).get(next).map(|&part| TypeId(module.resolve(part))) else {
                (facts[ty.index()], states[ty.index()]) = (combine(module, ty, &facts), State::Done);
                continue;
            };
            stack.push((ty, next + 1));
            match states[part.index()] {
                State::New => stack.push((part, 0)),
                State::Open => (facts[part.index()].contains_itself, facts[part.index()].is_unsized) = (true, true),
                State::Done => {}
            }
        }
    }
    facts
}

impl Verifier<'_> {
    pub(super) fn target_properties(&self, ty: TypeId) -> Option<TargetProperties> {
        if let TypeKind::Target(target) = self.module.ty(ty).kind() { Some(TargetProperties::of(target)) } else { None }
    }

    #[inline]
    pub(super) fn check_sized(&self, what: &str, ty: TypeId) -> Checked {
        require!(!self.types[ty.index()].is_unsized, "{what} needs a type with a size, not {}", self.module.brief(ty));
        Ok(())
    }

    pub(super) fn check_on_stack(&self, what: &str, ty: TypeId) -> Checked {
        self.check_sized(what, ty)?;
        let is_refused = self.types[ty.index()].is_never_local && self.has(Rule::TargetTypesOnStack);
        require!(!is_refused, "{what} cannot put {} on the stack", self.module.brief(ty));
        Ok(())
    }

    pub(super) fn check_target_type(&self, ty: TypeId) -> Checked {
        match self.module.ty(ty).kind() {
            TypeKind::Target(target) if self.has(Rule::TargetTypeParameters) => {
                let wanted = match target.name() {
                    b"aarch64.svcount" => (0, 0),
                    b"riscv.vector.tuple" => (1, 1),
                    b"amdgcn.named.barrier" => (0, 1),
                    _ => return Ok(()),
                };
                let types = target.parameters().filter(|parameter| parameter.0.is_some()).count();
                let fits = (types, target.parameters().len() - types) == wanted;
                require!(fits, "{} takes {} types and {} integers", self.module.brief(ty), wanted.0, wanted.1);
            }
            TypeKind::Vector(vector) => {
                if let TypeKind::Target(target) = self.module.ty(vector.element()).kind() {
                    let fits = target.name() == b"llvm.test.vectorelement";
                    require!(fits, "a vector's element cannot have type {}", self.module.brief(vector.element()));
                }
            }
            _ => {}
        }
        Ok(())
    }
}
