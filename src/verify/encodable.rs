//! What the model can hold and LLVM cannot. With these rules, whatever passes can be exported.

use super::Verifier;
use super::body::BodyVerifier;
use super::calls::Call;
use crate::ir::attributes::names::type_features;
use crate::ir::attributes::{self, Memory};
use crate::ir::field::{Sort, unzigzag};
use crate::ir::flags::FlagSet;
use crate::ir::instructions::Kind;
use crate::ir::release::{Feature, InReleases, Release, Rule};
use crate::ir::schema::Role;
use crate::ir::typing::carried::{ANNOTATION_TABLE, ARGUMENTS_KIND, Obstacles};
use crate::ir::typing::{Abridged, Checked, require};
use crate::ir::word::{Tag, Word};
use crate::ir::{
    AnnotationMap, Attribute, AttributeKind, AttributeName as Name, Constant, ConstantKind, DllStorage, Flags, Global,
    GlobalKind, Instruction, InstructionKind, Module, Node, NodeKind, Ordering, RmwOp, Sanitizers, ThreadLocal, TypeId,
    TypeKind, UnnamedAddr, types,
};

impl Verifier<'_> {
    pub(super) fn check_assembly(&self) -> Checked {
        let (module, mut tidy) = (self.module, Module::new(self.module.release()));
        let parts = module.assembly_parts().map(|part| (part.text(), part.target_cpu(), part.target_features()));
        tidy.set_assembly_parts(parts).map_err(|error| error.to_string())?;
        require!(
            tidy.assembly() == module.assembly() && tidy.header.assembly_targets == module.header.assembly_targets,
            "module assembly must be in whole lines, with one part for each run of a target"
        );
        if module.header.assembly_targets.is_empty() { Ok(()) } else { self.require(Feature::AsmProperties) }
    }

    pub(super) fn check_annotation_map(&self, map: &AnnotationMap, obstacles: &mut Obstacles) -> Checked {
        let module = self.module;
        require!(
            module.global_named(ANNOTATION_TABLE).is_none(),
            "the name @{ANNOTATION_TABLE} is reserved in a module that has annotation maps"
        );
        map.iter().try_for_each(|(key, value)| {
            let (in_key, in_value, key) =
                (obstacles.in_key(module, key), obstacles.in_value(module, value), module.brief(key));
            in_key.map_or(Ok(()), |why| Err(format!("{key} cannot be a key, since no global can be of {why}")))?;
            in_value
                .map_or(Ok(()), |why| Err(format!("the value for {key} cannot be {why}, since no global can hold it")))
        })
    }

    pub(super) fn check_type_form(&self, ty: TypeId) -> Checked {
        let view = self.module.ty(ty);
        let is_scalable = |part: TypeId| self.module.vector_shape(part).is_some_and(|shape| shape.1);
        match view.kind() {
            TypeKind::Pointer(_) | TypeKind::TypedPointer(_) if !self.has(Feature::MixedPointers) => {
                let first = self.pointer_kind.get().unwrap_or(view.code());
                self.pointer_kind.set(Some(first));
                require!(first == view.code(), "a module cannot have both typed and opaque pointers");
            }
            TypeKind::Array(array) => require!(
                self.has(Rule::ScalableArrays) || !is_scalable(array.element()),
                "an array cannot hold scalable vectors"
            ),
            TypeKind::Struct(_) | TypeKind::NamedStruct(_)
                if !self.has(Rule::ScalableStructs) && view.struct_fields().into_iter().flatten().any(is_scalable) =>
            {
                return self.require_in(Rule::ScalableStructs.releases(), "a scalable vector in a struct");
            }
            TypeKind::NamedStruct(named) => {
                require!(!named.is_opaque() || !named.is_packed(), "an opaque struct cannot be packed");
            }
            TypeKind::Target(target) => require!(
                target.parameters().all(|(ty, integer)| ty.is_none() || integer == 0),
                "a parameter of a target type cannot be both a type and an integer"
            ),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn check_constant_form(&self, constant: Constant<'_>) -> Checked {
        let view = self.module.ty(constant.ty());
        match constant.kind() {
            ConstantKind::Null(_) => require!(
                !matches!(view.code(), types::Kind::Integer | types::Kind::Byte) && view.float_bits().is_none(),
                "the zero of {} is a number, not a null constant",
                self.module.brief(constant.ty())
            ),
            ConstantKind::Integer(_) | ConstantKind::WideInteger(_) | ConstantKind::Float(_)
                if view.as_vector().is_some() =>
            {
                self.require(Feature::SplatScalars)?;
            }
            ConstantKind::Binary(binary) => {
                let others = binary.flags().without(Flags::NUW | Flags::NSW | Flags::EXACT);
                require!(others == Flags::EMPTY, "a constant expression cannot have the flag `{:?}`", others.first());
            }
            ConstantKind::GetElementPtr(gep) => {
                self.check_flags_available(FlagSet::ADDRESS, gep.flags())?;
            }
            _ => {}
        }
        Ok(())
    }

    /// The rules of an attribute wherever it stands, even where LLVM's reader drops or replaces it.
    pub(super) fn check_attribute_form(&self, attribute: Attribute<'_>) -> Checked {
        let Some(name) = attribute.name() else {
            let mut texts = attribute.0.words.iter().map(|&word| self.module.bytes(word));
            let zeroed = texts.find(|text| text.contains(&0));
            return zeroed
                .map_or(Ok(()), |text| Err(format!("\"{}\" in an attribute has a zero byte", Abridged(text))));
        };
        let known = Name::NAMES.releases_of(name.0.into()).zip(name.row());
        let (releases, row) = known.ok_or_else(|| format!("the unknown attribute {} is in no release", name.0))?;
        self.require_in(releases, format_args!("the attribute `{name:?}`"))?;
        match (name, attribute.kind()) {
            (_, AttributeKind::Integer(it)) if name.is_absent_at_zero() && it.value() == 0 => {
                Err(format!("`{name:?}` cannot be zero"))
            }
            (Name::UWTABLE, AttributeKind::Integer(_)) => self.require(Feature::UnwindTableKind),
            (Name::DEAD_ON_RETURN, AttributeKind::Integer(_)) => self.require(Feature::DeadOnReturnSize),
            (Name::MEMORY, AttributeKind::Integer(memory)) => {
                let releases = Memory::releases_of(memory.value()).ok_or("`memory` has an unknown version")?;
                self.require_in(releases, "this form of `memory`")
            }
            _ if !row.takes_in(self.module.release(), attributes::Kind::of(attribute.0.kind)) => {
                Err(format!("`{name:?}` has the wrong sort of value"))
            }
            (Name::BYVAL | Name::SRET | Name::INALLOCA, AttributeKind::Typed(_)) => {
                type_features(name).map_or(Ok(()), |(_, typed)| self.require(typed))
            }
            (Name::HYBRID_PATCHABLE, _) => Err("LLVM writes `hybrid_patchable`, but no release reads it back".into()),
            (_, AttributeKind::Range(range)) => self.module.check_bounds("`range`", range.lower(), range.upper()),
            (_, AttributeKind::RangeList(list)) => {
                let bounds = || list.ranges().flat_map(|(lower, upper)| [lower, upper]);
                bounds()
                    .zip(bounds().skip(1))
                    .try_for_each(|(a, b)| self.module.check_bounds("`initializes`", a, b))?;
                let are_rising = bounds().map(|bound| self.integer(bound.0)).is_sorted_by(|a, b| a.is_some() && a < b);
                require!(are_rising, "`initializes` must have ranges that rise and stand apart");
                Ok(())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_global_form(&self, global: Global<'_>) -> Checked {
        self.check_available(Tag::Global, global.record)?;
        self.check_alignments(global.code().schema(), global.record)?;
        let is_shared = global.thread_local() == ThreadLocal::NONE;
        match global.kind() {
            GlobalKind::Variable(variable) => {
                let known = Sanitizers::NAMES.values.iter().fold(0, |all, flag| all | flag.0);
                require!(variable.sanitizers().0 & !known == 0, "the sanitizer settings have an unknown bit");
            }
            GlobalKind::Function(function) => {
                require!(is_shared, "a function cannot be thread-local");
                if self.module.ty(global.ty()).address_space() != Some(0) {
                    self.require(Feature::FunctionAddressSpace)?;
                }
                let has_carried = global.attachment_words().iter().step_by(3).any(|argument| !argument.is_null());
                require!(
                    !has_carried || global.attachment(ARGUMENTS_KIND).is_none(),
                    "`!{}` is reserved for attachments on arguments",
                    Abridged(ARGUMENTS_KIND)
                );
                let convention = function.calling_convention().0;
                require!(convention < 1024, "the calling convention {convention} is above the largest, 1023");
            }
            GlobalKind::Alias(_) => require!(global.attachment_words().is_empty(), "an alias cannot have attachments"),
            GlobalKind::IFunc(_) => require!(
                is_shared && global.dll_storage() == DllStorage::DEFAULT && global.unnamed_addr() == UnnamedAddr::NONE,
                "an ifunc cannot be thread-local, or have DLL storage or `unnamed_addr`"
            ),
        }
        Ok(())
    }

    pub(super) fn check_node_form(&self, node: Node<'_>) -> Checked {
        self.check_available(Tag::Node, node.record)?;
        for (field, &word) in node.code().schema().fields.iter().zip(node.record.words) {
            match field.sort {
                _ if word.is_null() => {}
                Sort::I64 => require!(
                    i32::try_from(unzigzag(self.module.int(word))).is_ok(),
                    "`{}:` does not fit in 32 bits",
                    field.label
                ),
                Sort::OptionalU32 => {
                    require!(self.module.int(word) <= u32::MAX.into(), "`{}:` must be below {}", field.label, u32::MAX);
                }
                _ if field.role == Role::Size && !self.has(Feature::SizesAsMetadata) && !self.is_plain_size(word) => {
                    self.require(Feature::SizesAsMetadata)?;
                }
                _ => {}
            }
        }
        match node.kind() {
            _ if self.module.release() < Release::PRESUMED => self.check_early_node(node)?,
            NodeKind::CompileUnit(unit) => require!(
                unit.language().0 == 0 || unit.source_language_name().0 == 0,
                "a compile unit cannot have both `language:` and `sourceLanguageName:`"
            ),
            NodeKind::FixedPointType(ty) => require!(
                [ty.numerator(), ty.denominator()].iter().flatten().all(|it| self.integer_type(it.0).is_some()),
                "the ratio of a fixed-point type must be of integers"
            ),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn is_plain_size(&self, word: Word) -> bool {
        self.integer_type(word) == Some(TypeId::I64)
    }
}

impl<'a> BodyVerifier<'_, 'a> {
    #[inline]
    pub(super) fn check_instruction_form(&self, inst: Instruction<'a>) -> Checked {
        let (kind, record) = (inst.data.kind, inst.record());
        self.check_available(Tag::Instruction, record)?;
        if self.module.release() < Release::PRESUMED {
            self.check_early_instruction(inst)?;
        }
        if let Some((set, flags)) = FlagSet::of_instruction(kind, record.words) {
            self.check_flags_available(set, flags)?;
            let is_struct = || self.module.type_code(inst.ty()) == types::Kind::Struct;
            if kind == Kind::Call && flags != Flags::EMPTY && is_struct() {
                self.require_in(Rule::FastMathStructs.releases(), "a fast-math flag on a call that gives a struct")?;
            }
        } else if let InstructionKind::AtomicRmw(rmw) = inst.kind() {
            if self.module.is_pointer(inst.ty()) && rmw.op() == RmwOp::XCHG {
                self.require_in(Rule::AtomicPointerExchange.releases(), "`atomicrmw xchg` of a pointer")?;
            } else if self.module.vector_shape(inst.ty()).is_some() {
                self.require_in(Rule::AtomicFloatVectors.releases(), "`atomicrmw` of a vector")?;
            }
            let is_refused =
                rmw.is_elementwise() && rmw.ordering() == Ordering::SEQ_CST && self.has(Rule::ElementwiseOrdering);
            require!(!is_refused, "`atomicrmw elementwise` cannot be `seq_cst`");
        } else if kind.is_debug_record() {
            let is_bare = inst.data.attachments == 0 && !inst.data.is_named;
            require!(is_bare, "a debug record cannot have an attachment or a name");
        } else if kind == Kind::Alloca && !self.has(Feature::AllocaAddressSpace) {
            let is_usual = self.module.ty(inst.ty()).address_space() == Some(self.layout.alloca_address_space());
            return if is_usual { Ok(()) } else { self.require(Feature::AllocaAddressSpace) };
        }
        Ok(())
    }

    pub(super) fn check_call_form(&self, call: Call<'a>, signature: types::Function<'a>) -> Checked {
        for (&argument, &parameter) in call.arguments.iter().zip(signature.parameters().words()) {
            require!(
                parameter != TypeId::LABEL.0 || argument.is(Tag::Block) && call.inst.data.kind != Kind::Invoke,
                "a label can be passed only as a block, and not by `invoke`"
            );
        }
        for operand in call.bundles().flat_map(|bundle| bundle.1) {
            require!(!operand.is(Tag::Block), "a bundle cannot hold a block");
            if matches!(operand.tag(), Tag::Node | Tag::String | Tag::Group) {
                self.require(Feature::MetadataInBundles)?;
            }
        }
        Ok(())
    }
}
