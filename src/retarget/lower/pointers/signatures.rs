//! The types of globals, and the pointees of parameters and results.

use super::{STRUCTOR_LISTS, Typer};
use crate::error::{Result, ensure, error};
use crate::ir::globals::{Kind, at};
use crate::ir::intrinsics::Intrinsic;
use crate::ir::release::Feature;
use crate::ir::types::at::Function::{parameters as FIRST, result as RESULT};
use crate::ir::word::{Tag, Word};
use crate::ir::{AttributeId, AttributeKind, AttributeName, ConstId, GlobalId, Metadata, NodeId, TypeId, types};
use crate::retarget::Retarget;
use crate::retarget::lower::declarations::{Declarations, reserved_name};
use crate::retarget::lower::lists::FIRST_PARAMETER;
use crate::retarget::lower::remap::Remap;
use crate::retarget::lower::{obstacle, refuse_in};

/// The attachment in which Julia's compilers for GPUs list pointees.
const LISTED_POINTEES: &str = "arg_eltypes";

/// The intrinsics whose pointer must point to their whole vector, although their signatures do not say so.
const VECTOR_ACCESSES: [&str; 4] = ["masked.load", "masked.store", "vp.load", "vp.store"];

impl Typer<'_> {
    pub(super) fn retype_globals(&mut self, globals: &[Word]) -> Result<()> {
        // The first typed pointer makes them the module's dialect.
        self.remapped(TypeId::PTR.0);
        let release = self.module.release();
        let name_of = |this: &Self, global: Word| {
            let name = reserved_name(this.module, global)?;
            let signature = this.module.global(GlobalId(global)).value_type();
            Some((name.to_vec(), Intrinsic::find(release, name)?.overloads_in(this.module, signature)?))
        };
        self.declarations = Declarations::except(self.module, |global| name_of(self, global).is_some());
        self.plain_types.resize(self.module.table(Tag::Global).len(), TypeId::VOID);
        let intrinsics: Vec<_> = globals.iter().map(|&global| name_of(self, global)).collect();
        for (&global, intrinsic) in globals.iter().zip(intrinsics) {
            self.global = global;
            self.retype_global(GlobalId(global))?;
            if let Some((name, overloads)) = intrinsic
                && self.retype_intrinsic(global, &name, &overloads).is_none()
            {
                self.refuse_intrinsic(&name);
            }
        }
        Ok(())
    }

    pub(super) fn refuse_intrinsic(&mut self, name: &[u8]) {
        let construct = format!("this use of `{}`", name.escape_ascii());
        refuse_in(self.log, self.module, self.global, obstacle(construct, Feature::OpaquePointers));
    }

    fn retype_global(&mut self, id: GlobalId) -> Result<()> {
        let global = self.module.global(id);
        let (kind, space, old) = (global.code(), self.module.ty(global.ty()).address_space(), global.value_type());
        let (is_structor_list, mut words) = (STRUCTOR_LISTS.contains(&global.name()), global.record.words.to_vec());
        let plain = TypeId(self.remapped(old.0));
        let value_type = match kind {
            Kind::Function => {
                words[at::Function::attributes] = self.remapped(words[at::Function::attributes]);
                let fixed =
                    self.with_fixed_pointees(id, old, plain).map_err(|error| error.within(self.module.at(id)))?;
                self.under_attributes(fixed, words[at::Function::attributes])
            }
            Kind::Variable if is_structor_list => self.structor_list(plain).unwrap_or(plain),
            Kind::Variable | Kind::Alias | Kind::IFunc => plain,
        };
        self.plain_types[id.index()] = plain;
        words[at::Variable::value_type] = value_type.0;
        words[at::Variable::ty] = self.pointer(value_type, space.unwrap_or(0)).0;
        self.module.table_mut(Tag::Global).rewrite(id.index(), &words);
        Ok(())
    }

    /// The position in a function type and the constant of each pointee that the caller has fixed, the weakest first.
    fn fixed_pointees(&self, id: GlobalId, signature: TypeId) -> Result<Vec<(usize, TypeId)>> {
        let (module, function, mut fixed) = (&*self.module, self.module.global(id), Vec::new());
        if let Some(value) = module.annotation_map(Retarget::POINTEES).and_then(|map| map.get(signature)) {
            let fields = module.ty(module.constant(value).ty()).struct_fields();
            let fields = fields
                .ok_or_else(|| error!(Misuse, "an entry of the map `{}` must be a struct", Retarget::POINTEES))?;
            let is_given =
                |ty: TypeId| module.type_code(ty) != types::Kind::Struct || module.ty(ty).member(0).is_some();
            fixed.extend((FIRST..).zip(fields).filter(|entry| is_given(entry.1)));
        }
        let constants = |node: NodeId| -> Option<Vec<_>> {
            module.node(node).as_tuple()?.map(|operand| operand.and_then(Metadata::as_constant)).collect()
        };
        // Newer releases have no constant of an opaque struct, but a variable may hold one.
        let type_shown_by = |value: ConstId| {
            let variable = value.as_global().map(|id| module.global(id)).filter(|it| it.code() == Kind::Variable);
            variable.map_or_else(|| module.constant(value).ty(), |variable| variable.value_type())
        };
        if let Some(node) = function.attachment(LISTED_POINTEES) {
            let pair = |pair: &[_]| match *pair {
                [position, value] => {
                    let position = usize::try_from(module.constant_u64(position)?).ok()?.checked_add(FIRST)?;
                    Some((position, type_shown_by(value)))
                }
                _ => None,
            };
            let pairs: Option<Vec<_>> = constants(node).and_then(|all| all.chunks(2).map(pair).collect());
            fixed.extend(
                pairs.ok_or_else(|| {
                    error!(Misuse, "`!{LISTED_POINTEES}` must hold pairs of a position and a constant")
                })?,
            );
        }
        for &[argument, kind, node] in function.attachment_words().as_chunks().0 {
            if module.bytes(kind) == Retarget::POINTEE.as_bytes() {
                let only = constants(NodeId(node)).and_then(|all| <[_; 1]>::try_from(all).ok());
                let [value] = only.ok_or_else(|| error!(Misuse, "`!{}` must hold one constant", Retarget::POINTEE))?;
                let position =
                    (module.int(argument) as usize).checked_sub(1).map_or(RESULT, |position| FIRST + position);
                fixed.push((position, type_shown_by(value)));
            }
        }
        Ok(fixed)
    }

    fn with_fixed_pointees(&mut self, id: GlobalId, old: TypeId, plain: TypeId) -> Result<TypeId> {
        let fixed = self.fixed_pointees(id, old)?;
        if fixed.is_empty() || reserved_name(self.module, id.0).is_some() {
            return Ok(plain);
        }
        let mut words = self.module.record(plain.0).words.to_vec();
        for (position, pointee) in fixed {
            let place =
                position.checked_sub(FIRST).map_or("the result".into(), |position| format!("parameter {position}"));
            let is_pointer = words.get(position).is_some_and(|&ty| self.pointee(TypeId(ty)).is_some());
            ensure!(is_pointer, Misuse, "a pointee is given for {place}, which is not a pointer");
            let pointee = TypeId(self.remapped(pointee.0));
            ensure!(self.module.is_storable(pointee), Misuse, "{place} cannot point to {}", self.module.brief(pointee));
            words[position] = self.repointed(TypeId(words[position]), pointee).0;
        }
        Ok(self.module.intern_type(types::Kind::Function, &words))
    }

    /// What the attributes of a parameter in a list, which is typed and may be null, say that it points to.
    pub(super) fn stated_pointee(&mut self, list: Word, position: usize) -> Option<TypeId> {
        let set = (!list.is_null()).then(|| self.module.record(list).word(FIRST_PARAMETER + position));
        let attributes = self.module.record(set.filter(|set| !set.is_null())?).words.iter();
        let stated =
            attributes.map(|&word| self.module.attribute(AttributeId(word))).find_map(|it| match it.kind() {
                AttributeKind::Typed(typed) => typed.ty().map(Some),
                _ => (it.name() == Some(AttributeName::SWIFTERROR)).then_some(None),
            })?;
        Some(stated.unwrap_or_else(|| self.pointer(TypeId::I8, 0)))
    }

    /// A signature whose parameters point to what their attributes say.
    #[inline]
    pub(super) fn under_attributes(&mut self, signature: TypeId, list: Word) -> TypeId {
        if list.is_null() || self.module.type_code(signature) != types::Kind::Function {
            return signature;
        }
        if let Some(&known) = self.signatures.get(&(signature, list)) {
            return known;
        }
        let mut words = self.module.record(signature.0).words.to_vec();
        for (position, word) in words[FIRST..].iter_mut().enumerate() {
            *word =
                self.stated_pointee(list, position).map_or(*word, |pointee| self.repointed(TypeId(*word), pointee).0);
        }
        let stated = self.module.intern_type(types::Kind::Function, &words);
        self.signatures.insert((signature, list), stated);
        stated
    }

    /// Gives an intrinsic the pointees that its release defines, and the name that spells them.
    fn retype_intrinsic(&mut self, global: Word, name: &[u8], overloads: &[TypeId]) -> Option<()> {
        let intrinsic = Intrinsic::find(self.module.release(), name)?;
        let mut overloads: Vec<TypeId> = overloads.iter().map(|ty| TypeId(self.remapped(ty.0))).collect();
        let repoint_rest = |this: &mut Self, overloads: &mut [TypeId], pointee: TypeId| {
            overloads.iter_mut().skip(1).for_each(|ty| *ty = this.repointed(*ty, pointee));
        };
        if let Some(&vector) = overloads.first().filter(|_| VECTOR_ACCESSES.contains(&intrinsic.short_name())) {
            repoint_rest(self, &mut overloads, vector);
        }
        let defined = intrinsic.function_type(self.module, &overloads).ok().or_else(|| {
            let lane = self.module.scalar_type(*overloads.first()?);
            repoint_rest(self, &mut overloads, lane);
            intrinsic.function_type(self.module, &overloads).ok()
        })?;
        // The definition leaves some address spaces open.
        let mut words = self.module.record(self.plain_types[global.index()].0).words.to_vec();
        for (position, word) in words.iter_mut().enumerate().filter(|(_, word)| word.is(Tag::Type)) {
            let pointee = self.pointee(TypeId(self.module.record(defined.0).word(position)));
            *word = pointee.map_or(*word, |pointee| self.repointed(TypeId(*word), pointee).0);
        }
        let signature = self.module.intern_type(types::Kind::Function, &words);
        self.declare_like(global, intrinsic, signature, true).filter(|&declared| declared == global).map(drop)
    }

    /// Declares an intrinsic in the address space of `original` and, if so asked, in its place.
    pub(super) fn declare_like(
        &mut self,
        original: Word,
        it: Intrinsic<'_>,
        signature: TypeId,
        replaces: bool,
    ) -> Option<Word> {
        let ty = self.repointed(self.type_of_constant(original), signature);
        self.declarations.declare(self.module, it, (signature, ty), replaces.then_some(original))
    }
}
