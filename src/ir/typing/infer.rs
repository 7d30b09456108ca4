//! The result type of an instruction, from its operands. Importer, exporter, builder and verifier all ask here.

use crate::ir::instructions::{Kind, at, traits};
use crate::ir::module::Module;
use crate::ir::types::{self, TypeKind};
use crate::ir::word::{ConstId, Tag, TypeId, Word};

/// The length and scalability of a vector, as its type's words.
pub(crate) type Lanes = Option<[Word; 2]>;

/// A result type, described so that it can be checked without adding it to the module.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Inferred {
    /// The instruction says its own type: a load, cast, alloca, phi, `va_arg` or landing pad.
    Stated,
    /// This type, or a vector of it.
    Scalar(TypeId, Lanes),
    /// A typed pointer to this type in this address space, or a vector of them.
    PointerTo(TypeId, Word, Lanes),
    /// `{ T, i1 }`
    WithFlag(TypeId),
}

impl Module {
    fn lanes(&self, ty: TypeId) -> Lanes {
        let vector = self.ty(ty).as_vector()?.0;
        Some([vector.word(types::at::Vector::length), vector.word(types::at::Vector::is_scalable)])
    }

    /// The element of a vector type, or any other type itself.
    #[inline]
    pub(crate) fn scalar_type(&self, ty: TypeId) -> TypeId {
        self.ty(ty).as_vector().map_or(ty, |vector| vector.element())
    }

    /// Infers from a record, given the types of values. The error says why the operands give no type; other faults
    /// in them are not looked for.
    #[inline]
    pub(crate) fn infer(
        &self,
        kind: Kind,
        words: &[Word],
        type_of: impl Fn(Word) -> TypeId,
    ) -> Result<Inferred, &'static str> {
        let same = |ty: TypeId| Inferred::Scalar(ty, None);
        let operand = |position: usize| type_of(words[position]);
        let element = |ty: TypeId| self.ty(ty).as_vector().map(|v| v.element()).ok_or("the operand is not a vector");
        Ok(match kind {
            _ if kind.is::<{ traits::NO_RESULT }>() => same(TypeId::VOID),
            _ if kind.is::<{ traits::STATES_TYPE }>() => Inferred::Stated,
            _ if kind.is::<{ traits::LIKE_OPERAND }>() => same(type_of(
                *words.iter().find(|word| !word.is_int() && !word.is(Tag::Wide)).ok_or("it has no operand")?,
            )),
            Kind::Call | Kind::Invoke | Kind::CallBranch => {
                let signature = self.ty(TypeId(words[at::Call::function_type])).as_function();
                same(signature.ok_or("the type of the call is not a function type")?.result())
            }
            Kind::CatchSwitch | Kind::CleanupPad | Kind::CatchPad => same(TypeId::TOKEN),
            Kind::Compare => Inferred::Scalar(TypeId::I1, self.lanes(operand(at::Compare::left))),
            Kind::Select => same(operand(at::Select::if_true)),
            Kind::AtomicRmw => same(operand(at::AtomicRmw::value)),
            Kind::CompareExchange => Inferred::WithFlag(operand(at::CompareExchange::expected)),
            Kind::ExtractElement => same(element(operand(at::ExtractElement::vector))?),
            Kind::ShuffleVector => {
                let lanes = self.lanes(operand(at::ShuffleVector::mask)).ok_or("the mask is not a vector")?;
                Inferred::Scalar(element(operand(at::ShuffleVector::left))?, Some(lanes))
            }
            Kind::ExtractValue => {
                same(self.member_type(operand(at::ExtractValue::aggregate), &words[at::ExtractValue::indices..])?)
            }
            Kind::GetElementPtr => {
                let source = TypeId(words[at::GetElementPtr::source_type]);
                self.infer_address(source, &words[at::GetElementPtr::pointer..], &type_of)?
            }
            _ => return Err("the table gives this kind of instruction no rule for its result"),
        })
    }

    /// The type that the integer `indices` of an `extractvalue` or `insertvalue` select.
    pub(crate) fn member_type(&self, aggregate: TypeId, indices: &[Word]) -> Result<TypeId, &'static str> {
        let step = |ty: TypeId, &index: &Word| self.ty(ty).member(self.int(index));
        indices.iter().try_fold(aggregate, step).ok_or("an index selects no member of the aggregate")
    }

    /// The result of a GEP, instruction or constant, whose `operands` are the pointer and the indices.
    #[inline]
    pub(crate) fn infer_address(
        &self,
        source: TypeId,
        operands: &[Word],
        type_of: impl Fn(Word) -> TypeId,
    ) -> Result<Inferred, &'static str> {
        // No builtin type is a vector, which spares most operands a look-up.
        let lanes_of = |ty: TypeId| if ty.index() < types::BUILTIN.len() { None } else { self.lanes(ty) };
        let lanes = operands.iter().find_map(|&operand| lanes_of(type_of(operand)));
        let pointer = self.scalar_type(type_of(operands[0]));
        match self.ty(pointer).kind() {
            TypeKind::Pointer(_) => Ok(Inferred::Scalar(pointer, lanes)),
            TypeKind::TypedPointer(typed) => {
                let address_space = typed.0.word(types::at::TypedPointer::address_space);
                Ok(Inferred::PointerTo(self.indexed_type(source, &operands[1..])?, address_space, lanes))
            }
            _ => Err("the base is not a pointer"),
        }
    }

    /// The type that all the `indices` of a GEP select within its source type.
    pub(crate) fn indexed_type(&self, source: TypeId, indices: &[Word]) -> Result<TypeId, &'static str> {
        indices.iter().skip(1).try_fold(source, |ty, &index| match self.ty(ty).kind() {
            TypeKind::Array(array) => Ok(array.element()),
            TypeKind::Vector(vector) => Ok(vector.element()),
            TypeKind::Struct(_) | TypeKind::NamedStruct(_) => {
                let position = self.field_index(index).ok_or("an index into a struct is not a constant i32")?;
                self.ty(ty).member(position).ok_or("an index is past the end of its struct")
            }
            _ => Err("an index goes into a type that has no members"),
        })
    }

    /// The value of a constant `i32`, or of a vector of copies of one.
    pub(crate) fn field_index(&self, index: Word) -> Option<u64> {
        use crate::ir::ConstantKind;
        let constant = self.constant(ConstId(index.is(Tag::Constant).then_some(index)?));
        let value = match constant.kind() {
            ConstantKind::Integer(integer) => integer.value() as u32,
            ConstantKind::Null(_) => 0,
            ConstantKind::Data(data) => {
                let first = data.bytes().first_chunk::<4>()?;
                data.bytes().chunks(4).all(|lane| lane == first).then(|| u32::from_le_bytes(*first))?
            }
            ConstantKind::Aggregate(aggregate) => {
                let first = aggregate.elements().next()?;
                aggregate.elements().all(|lane| lane == first).then(|| self.constant(first).as_i64())?? as u32
            }
            _ => return None,
        };
        (self.scalar_type(constant.ty()) == TypeId::I32).then_some(u64::from(value))
    }

    /// A typed pointer or, where LLVM 13 has one point to an opaque pointer, an opaque one.
    #[inline]
    pub(crate) fn intern_pointer_to(&mut self, pointee: TypeId, address_space: Word) -> TypeId {
        match self.type_code(pointee) {
            types::Kind::Pointer => self.intern_type(types::Kind::Pointer, &[address_space]),
            _ => self.intern_type(types::Kind::TypedPointer, &[pointee.0, address_space]),
        }
    }

    /// The type described, or `None` for `Stated`.
    #[inline]
    pub(crate) fn intern_inferred(&mut self, inferred: Inferred) -> Option<TypeId> {
        let (scalar, lanes) = match inferred {
            Inferred::Stated => return None,
            Inferred::Scalar(scalar, lanes) => (scalar, lanes),
            Inferred::PointerTo(pointee, address_space, lanes) => {
                (self.intern_pointer_to(pointee, address_space), lanes)
            }
            Inferred::WithFlag(ty) => (self.intern_type(types::Kind::Struct, &[Word::NULL, ty.0, TypeId::I1.0]), None),
        };
        Some(
            lanes.map_or(scalar, |[length, scalable]| {
                self.intern_type(types::Kind::Vector, &[scalar.0, length, scalable])
            }),
        )
    }

    /// Whether `ty` is the type described. Any type is `Stated`.
    #[inline]
    pub(crate) fn is_inferred(&self, ty: TypeId, inferred: Inferred) -> bool {
        let is = |ty: TypeId, kind: types::Kind, words: &[Word]| {
            let record = self.record(ty.0);
            record.kind == kind as u8 && record.words == kind.schema().trim(words)
        };
        match inferred {
            Inferred::Stated => true,
            Inferred::Scalar(scalar, None) => ty == scalar,
            Inferred::Scalar(scalar, lanes) => self.lanes(ty) == lanes && self.scalar_type(ty) == scalar,
            Inferred::PointerTo(pointee, space, lanes) if self.type_code(pointee) == types::Kind::Pointer => {
                self.lanes(ty) == lanes && is(self.scalar_type(ty), types::Kind::Pointer, &[space])
            }
            Inferred::PointerTo(pointee, space, lanes) => {
                self.lanes(ty) == lanes && is(self.scalar_type(ty), types::Kind::TypedPointer, &[pointee.0, space])
            }
            Inferred::WithFlag(value) => is(ty, types::Kind::Struct, &[Word::NULL, value.0, TypeId::I1.0]),
        }
    }
}
