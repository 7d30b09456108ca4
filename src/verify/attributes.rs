//! Attributes: where each may stand, and which exclude each other.

use std::ops::BitOr;

use super::Verifier;
use crate::ir::attributes::Kind;
use crate::ir::attributes::names::place;
use crate::ir::release::Rule;
use crate::ir::release::SMALL_ARGUMENT_ALIGNMENT;
use crate::ir::typing::{Checked, require};
use crate::ir::word::{Tag, Word};
use crate::ir::{
    AttributeId, AttributeKind, AttributeListId, AttributeName as Name, AttributeSetId, Module, TypeId, TypeKind,
    globals, types,
};

/// A set of the names of attributes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Names(u128);

impl Names {
    pub(super) const fn of(names: &[Name]) -> Self {
        match names {
            [] => Self(0),
            [first, rest @ ..] => Self(Self::of(rest).0 | if first.0 < u128::BITS { 1 << first.0 } else { 0 }),
        }
    }

    #[inline]
    pub(super) fn has(self, name: Name) -> bool {
        self.0.checked_shr(name.0).is_some_and(|bits| bits & 1 == 1)
    }

    #[inline]
    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    fn iter(self) -> impl Iterator<Item = Name> {
        let rests = std::iter::successors(Some(self.0), |&bits| Some(bits & bits.wrapping_sub(1)));
        rests.take_while(|&bits| bits != 0).map(|bits| Name(bits.trailing_zeros()))
    }
}

impl BitOr for Names {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

pub(super) fn names_of_all(module: &Module) -> Vec<Names> {
    let names_of = |index: usize| {
        let attributes = module.table(Tag::AttributeSet).words_of(index).iter();
        let names = attributes.filter_map(|&word| module.attribute(AttributeId(word)).name());
        names.fold(Names::default(), |all, name| all | Names::of(&[name]))
    };
    (0..module.table(Tag::AttributeSet).len()).map(names_of).collect()
}

/// What an attribute list is on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Function,
    Call { is_intrinsic: bool, is_asm: bool },
}

const FOR_POINTERS: Names = Names::of(&[
    Name::NOALIAS,
    Name::NOCAPTURE,
    Name::CAPTURES,
    Name::NONNULL,
    Name::READNONE,
    Name::READONLY,
    Name::DEREFERENCEABLE,
    Name::DEREFERENCEABLE_OR_NULL,
    Name::WRITABLE,
    Name::DEAD_ON_UNWIND,
    Name::DEAD_ON_RETURN,
    Name::INITIALIZES,
    Name::NEST,
    Name::SWIFTERROR,
    Name::PREALLOCATED,
    Name::INALLOCA,
    Name::BYVAL,
    Name::SRET,
    Name::BYREF,
    Name::ELEMENTTYPE,
    Name::ALLOCPTR,
]);

/// No two of a group go together.
const EXCLUSIVE: [&[Name]; 15] = [
    &[Name::BYVAL, Name::INALLOCA, Name::PREALLOCATED, Name::NEST, Name::BYREF, Name::SRET],
    &[Name::BYVAL, Name::INALLOCA, Name::PREALLOCATED, Name::NEST, Name::BYREF, Name::INREG],
    &[Name::INALLOCA, Name::READONLY],
    &[Name::SRET, Name::RETURNED],
    &[Name::ZEROEXT, Name::SIGNEXT],
    &[Name::READNONE, Name::READONLY, Name::WRITEONLY],
    &[Name::READNONE, Name::READONLY, Name::WRITABLE],
    &[Name::NOINLINE, Name::ALWAYSINLINE],
    &[Name::OPTNONE, Name::OPTSIZE, Name::OPTDEBUG],
    &[Name::OPTNONE, Name::MINSIZE, Name::OPTDEBUG],
    &[Name::SANITIZE_REALTIME, Name::SANITIZE_REALTIME_BLOCKING],
    &[Name::READNONE, Name::INACCESSIBLEMEMONLY],
    &[Name::READNONE, Name::INACCESSIBLEMEM_OR_ARGMEMONLY],
    &[Name::IMMARG, Name::ZEROEXT],
    &[Name::IMMARG, Name::SIGNEXT],
];

/// At most one parameter has each of these.
const SINGULAR: [Name; 6] =
    [Name::NEST, Name::RETURNED, Name::SRET, Name::SWIFTSELF, Name::SWIFTASYNC, Name::SWIFTERROR];

impl<'a> Verifier<'a> {
    #[inline]
    pub(super) fn names(&self, set: Option<AttributeSetId>) -> Names {
        set.map_or_else(Names::default, |set| self.attribute_names[set.0.index()])
    }

    #[inline]
    pub(super) fn function_set(&self, list: Option<AttributeListId>) -> Option<AttributeSetId> {
        self.module.attribute_list(list?).function()
    }

    #[inline]
    pub(super) fn parameter_set(&self, list: Option<AttributeListId>, position: usize) -> Option<AttributeSetId> {
        let word = self.module.record(list?.0).word(2 + position);
        (!word.is_null()).then_some(AttributeSetId(word))
    }

    #[inline]
    pub(super) fn function_names(&self, list: Option<AttributeListId>) -> Names {
        self.names(self.function_set(list))
    }

    #[inline]
    pub(super) fn parameter_names(&self, list: Option<AttributeListId>, position: usize) -> Names {
        self.names(self.parameter_set(list, position))
    }

    /// The names that LLVM's reader leaves on a value of a type.
    #[inline]
    pub(super) fn kept(&self, names: Names, ty: TypeId) -> Names {
        if names.meets(FOR_POINTERS) && !self.module.is_pointer(ty) { Names(names.0 & !FOR_POINTERS.0) } else { names }
    }

    /// What the reader leaves on each parameter of a function.
    pub(super) fn kept_parameters(&self, function: globals::Function<'a>) -> impl Iterator<Item = Names> {
        let types = types::Function(self.module.record(function.value_type().0)).parameters().enumerate();
        types.map(move |(position, ty)| self.kept(self.parameter_names(function.attributes(), position), ty))
    }

    pub(super) fn find_attribute(&self, set: Option<AttributeSetId>, name: Name) -> Option<AttributeId> {
        let mut attributes = self.module.attribute_set(set.filter(|_| self.names(set).has(name))?).attributes();
        attributes.find(|&id| self.module.attribute(id).name() == Some(name))
    }

    pub(super) fn parameter_attribute(
        &self,
        list: Option<AttributeListId>,
        position: usize,
        name: Name,
    ) -> Option<AttributeKind<'a>> {
        self.find_attribute(self.parameter_set(list, position), name).map(|id| self.module.attribute(id).kind())
    }

    /// Checks a list against a signature. `type_at` gives the type of each parameter or argument.
    pub(super) fn check_attribute_list(
        &self,
        list: Option<AttributeListId>,
        function_type: TypeId,
        owner: Owner,
        type_at: &dyn Fn(usize) -> Option<TypeId>,
    ) {
        let Some(id) = list else { return };
        let (view, signature) = (self.module.attribute_list(id), types::Function(self.module.record(function_type.0)));
        if view.parameters().len().checked_sub(1).is_some_and(|last| type_at(last).is_none()) {
            self.check(Err("there are attributes past the last parameter".into()));
            return;
        }
        let role = match owner {
            Owner::Function => 4,
            Owner::Call { is_intrinsic, is_asm } => u32::from(is_intrinsic) << 1 | u32::from(is_asm),
        };
        // The types of variadic arguments differ from call to call.
        if !self.is_new("attribute list", [id.0, function_type.0, Word(role)]) && !signature.is_variadic() {
            return;
        }
        if let Some(set) = view.function() {
            if self.is_new("function attributes", [set.0]) {
                self.check(
                    self.check_set(set, place::FUNCTION, self.names(Some(set)))
                        .map_err(|fault| format!("the function {fault}")),
                );
            }
            self.check(self.check_function_attributes(id, signature));
            let checked = self.check_strings_against(set, function_type, owner);
            self.check(checked.map_err(|fault| format!("the function {fault}")));
            if owner != Owner::Function && self.names(Some(set)).has(Name::DENORMAL_FPENV) {
                self.check(Err("a call cannot have `denormal_fpenv`".into()));
            }
        }
        self.check_value_attributes(view.result(), place::RESULT, signature.result(), &"the result");
        let mut earlier = Names::default();
        for (position, set) in view.parameters().enumerate() {
            let (ty, what) = (type_at(position).unwrap_or(TypeId::VOID), format_args!("parameter {position}"));
            let names = self.check_value_attributes(set, place::PARAMETER, ty, &what);
            let checked = self.check_parameter(names, earlier, (position, ty), signature, owner);
            self.check(checked.map_err(|fault| format!("{what} {fault}")));
            earlier = earlier | names;
        }
    }

    /// Checks the attributes of a parameter or result, and returns those that suit its type.
    fn check_value_attributes(
        &self,
        set: Option<AttributeSetId>,
        place: u8,
        ty: TypeId,
        what: &dyn std::fmt::Display,
    ) -> Names {
        let Some(id) = set else { return Names::default() };
        let (names, unsuited) = (self.names(set), self.unsuited(id, ty));
        let suited = Names(names.0 & !unsuited.0);
        if self.is_new("value attributes", [id.0, ty.0, Word(place.into())]) {
            self.warn(|| {
                let dropped = Names(names.0 & unsuited.0).iter().next();
                dropped.map_or(Ok(()), |name| {
                    Err(format!("`{name:?}` does not suit {what}, of type {}", self.module.brief(ty)))
                })
            });
            let checked = self.check_set(id, place, suited).and_then(|()| self.check_against_type(id, suited, ty));
            self.check(checked.map_err(|fault| format!("{what} {fault}")));
        }
        suited
    }

    /// The attributes that LLVM's reader takes off a value of this type.
    fn unsuited(&self, set: AttributeSetId, ty: TypeId) -> Names {
        let module = self.module;
        let range = self.find_attribute(Some(set), Name::RANGE).map(|id| module.attribute(id).kind());
        let range_fits = match range {
            Some(AttributeKind::Range(_)) if !self.has(Rule::RangesOfOtherWidths) => {
                module.integer_lane_bits(ty).is_some()
            }
            Some(AttributeKind::Range(range)) => module.constant(range.lower()).ty() == module.scalar_type(ty),
            _ => false,
        };
        let rows = [
            (module.is_pointer(ty), FOR_POINTERS),
            (module.pointer_lane_space(ty).is_some(), Names::of(&[Name::ALIGN])),
            (module.type_code(ty) == types::Kind::Integer, Names::of(&[Name::ALLOCALIGN])),
            (
                module.integer_lane_bits(ty).is_some() || module.type_code(ty) == types::Kind::Byte,
                Names::of(&[Name::ZEROEXT, Name::SIGNEXT]),
            ),
            (range_fits, Names::of(&[Name::RANGE])),
            (self.names(Some(set)).has(Name::NOFPCLASS) && module.is_made_of_floats(ty), Names::of(&[Name::NOFPCLASS])),
            (ty != TypeId::VOID, Names::of(&[Name::NOUNDEF])),
        ];
        rows.into_iter().filter(|row| !row.0).fold(Names::default(), |all, row| all | row.1)
    }

    /// Checks a set by itself, as far as `names` go.
    fn check_set(&self, set: AttributeSetId, place: u8, names: Names) -> Checked {
        for name in names.iter() {
            let row = name.row().ok_or_else(|| format!("has the unknown attribute {}", name.0))?;
            // The reader turns the first three into `memory`, and `align` into the function's own alignment.
            let is_old_form = place == place::FUNCTION
                && matches!(name, Name::READNONE | Name::READONLY | Name::WRITEONLY | Name::ALIGN);

            let is_in_place = match (name, place) {
                (Name::ELEMENTTYPE, place::RESULT) => self.has(Rule::ElementTypeOfResults),
                (Name::ALIGNSTACK, place::RESULT) => self.has(Rule::StackAlignOfResults),
                (Name::ALIGNSTACK, place::PARAMETER) => self.has(Rule::StackAlignOfParameters),
                (Name::NOFREE, place::PARAMETER) => self.has(Rule::NoFreeParameters),
                _ => row.places & place != 0 || is_old_form,
            };
            require!(is_in_place, "cannot have the attribute `{name:?}`");
            if let Some(attribute) = self.find_attribute(Some(set), name).map(|id| self.module.attribute(id)) {
                require!(
                    row.takes_in(self.module.release(), Kind::of(attribute.0.kind)),
                    "has `{name:?}` with the wrong sort of value"
                );
                self.check_attribute_value(attribute.kind())?;
            }
        }
        // Where `memory` exists, the reader folds all its old forms into it.
        let is_folded = place == place::FUNCTION && Name::MEMORY.is_in(self.module.release());
        for group in EXCLUSIVE.into_iter().filter(|group| !is_folded || group[0] != Name::READNONE) {
            let mut present = Names(names.0 & Names::of(group).0).iter();
            if let Some((first, second)) = present.next().zip(present.next()) {
                return Err(format!("cannot have both `{first:?}` and `{second:?}`"));
            }
        }
        let companions = &[Name::IMMARG, Name::RANGE][..1 + usize::from(self.has(Rule::ImmediatesWithRange))];
        let others = Names(names.0 & !Names::of(companions).0);
        require!(
            !names.has(Name::IMMARG) || others == Names::default(),
            "cannot have `immarg` with any attribute but `range`"
        );
        require!(!names.has(Name::OPTNONE) || names.has(Name::NOINLINE), "has `optnone`, which needs `noinline`");
        if self.is_new("whole set", [set.0, Word(place.into())]) {
            self.check_string_attributes(set, place == place::FUNCTION)?;
        }
        Ok(())
    }

    fn check_against_type(&self, set: AttributeSetId, names: Names, value: TypeId) -> Checked {
        let range = self.find_attribute(Some(set), Name::RANGE).filter(|_| names.has(Name::RANGE));
        if let Some(AttributeKind::Range(range)) = range.map(|id| self.module.attribute(id).kind()) {
            let fits = self.module.constant(range.lower()).ty() == self.module.scalar_type(value);
            require!(fits, "has a `range` of another width");
        }
        if names.has(Name::BYVAL) && self.has(Rule::SmallByValAlign) {
            let align = self.module.attribute_number(set, Name::ALIGN).unwrap_or(1);
            require!(align <= SMALL_ARGUMENT_ALIGNMENT, "has `byval` with an alignment above 2^14");
        }
        if let (true, TypeKind::TypedPointer(typed)) = (names.has(Name::SWIFTERROR), self.module.ty(value).kind()) {
            require!(self.module.is_pointer(typed.pointee()), "is `swifterror`, but does not point to a pointer");
        }
        for name in [Name::BYVAL, Name::BYREF, Name::INALLOCA, Name::PREALLOCATED, Name::SRET, Name::ELEMENTTYPE] {
            let attribute = self.find_attribute(Some(set), name).filter(|_| names.has(name));
            let Some(AttributeKind::Typed(typed)) = attribute.map(|id| self.module.attribute(id).kind()) else {
                continue;
            };
            let Some(ty) = typed.ty() else {
                let is_typed = matches!(self.module.ty(value).kind(), TypeKind::TypedPointer(_));
                require!(is_typed, "has `{name:?}` without a type");
                continue;
            };
            require!(self.module.may_point_to(value, ty), "has `{name:?}` with a type that it does not point to");
            if !matches!(name, Name::SRET | Name::ELEMENTTYPE) {
                let what = format!("has `{name:?}`, which");
                if name == Name::BYVAL {
                    self.check_on_stack(&what, ty)?
                } else {
                    self.check_sized(&what, ty)?
                }
                require!(
                    !self.has(Rule::SmallPointees)
                        || self.layout.of_type(self.module, ty).is_ok_and(|it| it.size() < 1 << 32),
                    "has `{name:?}` of 4 GB or more"
                );
            }
        }
        Ok(())
    }

    fn check_parameter(
        &self,
        names: Names,
        earlier: Names,
        (position, ty): (usize, TypeId),
        signature: types::Function<'_>,
        owner: Owner,
    ) -> Checked {
        let (count, module) = (signature.parameters().len(), self.module);
        let repeated = SINGULAR
            .iter()
            .find(|&&name| names.has(name) && earlier.has(name) && (position < count || name != Name::SRET));
        repeated.map_or(Ok(()), |name| Err(format!("is not the only one with `{name:?}`")))?;
        if names.has(Name::RETURNED) {
            let result = signature.result();
            let are_vectors = [ty, result].iter().all(|&ty| module.vector_shape(ty).is_some());
            let are_pointers =
                module.is_pointer(ty) && module.ty(ty).address_space() == module.ty(result).address_space();
            let fits = ty == result
                || are_pointers
                || are_vectors && module.primitive_bits(ty) == module.primitive_bits(result);
            require!(fits, "is `returned`, but its type is not the result's");
        }
        if position < count {
            require!(!names.has(Name::SRET) || position < 2, "is `sret`, which only the first or second can be");
            require!(!names.has(Name::INALLOCA) || position + 1 == count, "is `inalloca`, which only the last can be");
            let is_on_intrinsic = matches!(owner, Owner::Call { is_intrinsic: true, .. });
            require!(!names.has(Name::IMMARG) || is_on_intrinsic, "is `immarg`, which is only for intrinsics");
            let takes_types = is_on_intrinsic || matches!(owner, Owner::Call { is_asm: true, .. });
            require!(
                !names.has(Name::ELEMENTTYPE) || takes_types,
                "has `elementtype`, which is only for calls of intrinsics and inline assembly"
            );
        }
        Ok(())
    }
}
