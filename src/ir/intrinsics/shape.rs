//! A type that a signature asks for, described so that it can be checked without adding it to the module.

use crate::error::Result;
use crate::ir::types::Kind;
use crate::ir::{Module, TypeId, TypeKind};

/// It nests only as deeply as the tables' signatures do.
#[derive(Clone, Debug)]
pub(super) enum Shape {
    Known(TypeId),
    /// A kind of type that has no fields.
    Plain(Kind),
    Integer(u32),
    Target(&'static str),
    /// The address space and, should pointers be typed, the pointee. `None` allows any.
    Pointer(Option<u32>, Option<Box<Shape>>),
    /// The length, whether it is scalable, and the element.
    Vector((u32, bool), Box<Shape>),
    Struct(Vec<Shape>),
}

impl Shape {
    /// This, or a vector of it.
    pub(super) fn in_lanes(self, lanes: Option<(u32, bool)>) -> Self {
        match lanes {
            Some(lanes) => Self::Vector(lanes, Box::new(self)),
            None => self,
        }
    }

    pub(super) fn fits(&self, module: &Module, ty: TypeId) -> bool {
        let view = module.ty(ty);
        match self {
            Self::Known(known) => *known == ty,
            Self::Plain(kind) => view.code() == *kind,
            Self::Integer(bits) => view.integer_bits() == Some(*bits),
            Self::Target(name) => matches!(view.kind(), TypeKind::Target(target) if target.name() == name.as_bytes()),
            Self::Pointer(space, pointee) => {
                let points_right = match (view.kind(), pointee) {
                    (TypeKind::TypedPointer(typed), Some(pointee)) => pointee.fits(module, typed.pointee()),
                    _ => true,
                };
                points_right && view.address_space().is_some_and(|own| space.is_none_or(|space| space == own))
            }
            Self::Vector(lanes, lane) => {
                module.vector_shape(ty) == Some(*lanes) && lane.fits(module, module.scalar_type(ty))
            }
            // A struct with a name will do: LLVM 14 takes it, and the readers of later releases put it right.
            Self::Struct(fields) => view.struct_fields().is_some_and(|types| {
                types.len() == fields.len() && fields.iter().zip(types).all(|(field, ty)| field.fits(module, ty))
            }),
        }
    }

    pub(super) fn make(&self, module: &mut Module) -> Result<TypeId> {
        match self {
            Self::Known(ty) => Ok(*ty),
            Self::Plain(kind) => Ok(module.intern_type(*kind, &[])),
            Self::Integer(bits) => module.int_type(*bits),
            Self::Target(name) => module.target_type(name, &[], &[]),
            Self::Pointer(space, pointee) => {
                let pointee = pointee.as_ref().map_or(Ok(TypeId::I8), |pointee| pointee.make(module))?;
                module.pointer_to(pointee, space.unwrap_or(0))
            }
            Self::Vector((length, is_scalable), lane) => {
                let lane = lane.make(module)?;
                if *is_scalable {
                    module.scalable_vector_type(lane, *length)
                } else {
                    module.vector_type(lane, *length)
                }
            }
            Self::Struct(fields) => {
                let fields = Self::make_all(fields, module)?;
                module.struct_type(&fields)
            }
        }
    }

    pub(super) fn make_all(shapes: &[Self], module: &mut Module) -> Result<Vec<TypeId>> {
        shapes.iter().map(|shape| shape.make(module)).collect()
    }
}
