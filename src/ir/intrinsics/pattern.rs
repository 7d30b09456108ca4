//! The signatures of intrinsics, whose types may be left to the declaration or follow from those that are.
//!
//! A signature is its result, its parameters and perhaps `...`. A type is one word, and then the types that it holds.
//! `N` and `M` number the overloaded types, in the order in which a name spells them.
//!
//! | Words | Type |
//! |---|---|
//! | `void`, `i32`, `half`, `mmx`, `target:NAME` and the like | That type |
//! | `p1`, `typed1 T` | A pointer in that address space; one to `T`, where pointers are typed |
//! | `v4 T`, `nxv4 T`, `struct2 T U` | A vector, a scalable vector, a struct |
//! | `TN` | The overloaded type, which `:vector`, `:scalar`, `:int`, `:float` and `:pointer` after it restrict |
//! | `pointerN:M`, `pointersN:M` | The overloaded type, which points to a lane of `M`; or to each lane |
//! | `=N`, `laneN`, `toN`, `to-laneN` | The same again; its element; a pointer to it; a pointer to its element |
//! | `wideN`, `narrowN`, `bitsN` | It, with elements of twice the width; of half the width; that are integers |
//! | `partN:3`, `splitN:2` | A third of its elements; twice as many of half the width |
//! | `lanesN T` | `T`, or as many of `T` as it has elements |

use super::shape::Shape;
use crate::ir::release::Rule;
use crate::ir::types::{Function, Kind};
use crate::ir::{Module, TypeId};

const PLAIN: [(&str, Kind); 11] = [
    ("void", Kind::Void),
    ("token", Kind::Token),
    ("metadata", Kind::Metadata),
    ("half", Kind::Half),
    ("bfloat", Kind::BFloat),
    ("float", Kind::Float),
    ("double", Kind::Double),
    ("fp128", Kind::Fp128),
    ("ppc_fp128", Kind::PpcFp128),
    ("mmx", Kind::X86Mmx),
    ("amx", Kind::X86Amx),
];

/// What an overloaded type must be.
#[derive(Clone, Copy, Debug)]
enum Restriction {
    Vector,
    Scalar,
    Integers,
    Floats,
    Pointers,
}

impl Restriction {
    fn parse(word: &str) -> Option<Self> {
        Some(match word {
            "vector" => Self::Vector,
            "scalar" => Self::Scalar,
            "int" => Self::Integers,
            "float" => Self::Floats,
            "pointer" => Self::Pointers,
            _ => return None,
        })
    }

    fn allows(self, module: &Module, ty: TypeId) -> bool {
        match self {
            Self::Vector => module.vector_shape(ty).is_some(),
            Self::Scalar => module.vector_shape(ty).is_none(),
            Self::Integers => module.integer_lane_bits(ty).is_some(),
            Self::Floats => module.float_lane_bits(ty).is_some(),
            Self::Pointers => module.pointer_lane_space(ty).is_some(),
        }
    }
}

/// How a type follows from an overloaded one.
#[derive(Clone, Copy, Debug)]
enum Derivation {
    Same,
    Lane,
    Pointer,
    PointerToLane,
    PointerToEachLane,
    Wide,
    Narrow,
    Bits,
    Part(u32),
    Split(u32),
}

impl Derivation {
    fn apply(self, module: &Module, ty: TypeId) -> Option<Shape> {
        let (lane, lanes) = (module.scalar_type(ty), module.vector_shape(ty));
        let bits = module.integer_lane_bits(ty).or_else(|| lanes.and(module.float_lane_bits(ty)));
        let pointer = || Shape::Pointer(None, Some(Box::new(Shape::Known(lane))));
        let narrowed = |factor: u32| {
            let bits = bits.filter(|bits| bits.is_multiple_of(factor))? / factor;
            match (module.float_lane_bits(ty), bits) {
                (None, _) => Some(Shape::Integer(bits)),
                (Some(..=64), 32) => Some(Shape::Plain(Kind::Float)),
                (Some(..=64), 16) => Some(Shape::Plain(Kind::Half)),
                _ => None,
            }
        };
        Some(match self {
            Self::Same => Shape::Known(ty),
            Self::Lane => lanes.map(|_| Shape::Known(lane))?,
            Self::Pointer => Shape::Pointer(None, Some(Box::new(Shape::Known(ty)))),
            Self::PointerToLane => lanes.map(|_| pointer())?,
            Self::PointerToEachLane => pointer().in_lanes(Some(lanes?)),
            Self::Wide | Self::Narrow
                if module.float_lane_bits(ty).is_some() && module.has(Rule::ResizedIntegersOnly) =>
            {
                return None;
            }
            Self::Wide => Shape::Integer(bits?.checked_mul(2)?).in_lanes(lanes),
            Self::Narrow => narrowed(2)?.in_lanes(lanes),
            Self::Bits => Shape::Integer(bits?).in_lanes(Some(lanes?)),
            Self::Part(divisor) => {
                let (length, is_scalable) = lanes.filter(|lanes| lanes.0.is_multiple_of(divisor))?;
                Shape::Known(lane).in_lanes(Some((length / divisor, is_scalable)))
            }
            Self::Split(factor) => narrowed(factor)?.in_lanes(Some((lanes?.0.checked_mul(factor)?, lanes?.1))),
        })
    }
}

/// One type of a signature. The numbers of the type `usize` are those of overloaded types.
#[derive(Debug)]
enum Pattern {
    Fixed(Shape),
    TypedPointer(u32, Box<Pattern>),
    Vector((u32, bool), Box<Pattern>),
    Struct(Vec<Pattern>),
    Overloaded(usize, Vec<Restriction>),
    /// An overloaded type that follows from another but for its address space.
    OverloadedPointer(usize, Derivation, usize),
    Derived(Derivation, usize),
    InLanesOf(usize, Box<Pattern>),
}

impl Pattern {
    fn parse(words: &mut impl Iterator<Item = &'static str>) -> Option<Self> {
        let word = words.next()?;
        if let Some(plain) = PLAIN.iter().find(|plain| plain.0 == word) {
            return Some(Self::Fixed(Shape::Plain(plain.1)));
        }
        if let Some(name) = word.strip_prefix("target:") {
            return Some(Self::Fixed(Shape::Target(name)));
        }
        let (head, rest) = word.split_at(word.find(|letter: char| letter.is_ascii_digit())?);
        let mut rest = rest.split(':');
        let number: u32 = rest.next()?.parse().ok()?;
        let (index, second) = (number as usize, rest.clone().next().and_then(|second| second.parse::<u32>().ok()));
        let mut inner = || Self::parse(words);
        Some(match head {
            "i" => Self::Fixed(Shape::Integer(number)),
            "p" => Self::Fixed(Shape::Pointer(Some(number), None)),
            "typed" => Self::TypedPointer(number, Box::new(inner()?)),
            "v" | "nxv" => Self::Vector((number, head == "nxv"), Box::new(inner()?)),
            "struct" => Self::Struct((0..number).map(|_| inner()).collect::<Option<_>>()?),
            "T" => Self::Overloaded(index, rest.map(Restriction::parse).collect::<Option<_>>()?),
            "pointer" => Self::OverloadedPointer(index, Derivation::PointerToLane, second? as usize),
            "pointers" => Self::OverloadedPointer(index, Derivation::PointerToEachLane, second? as usize),
            "=" => Self::Derived(Derivation::Same, index),
            "lane" => Self::Derived(Derivation::Lane, index),
            "to" => Self::Derived(Derivation::Pointer, index),
            "to-lane" => Self::Derived(Derivation::PointerToLane, index),
            "wide" => Self::Derived(Derivation::Wide, index),
            "narrow" => Self::Derived(Derivation::Narrow, index),
            "bits" => Self::Derived(Derivation::Bits, index),
            "part" => Self::Derived(Derivation::Part(second?), index),
            "split" => Self::Derived(Derivation::Split(second?), index),
            "lanes" => Self::InLanesOf(index, Box::new(inner()?)),
            _ => return None,
        })
    }

    fn overload_count(&self) -> usize {
        match self {
            Self::Overloaded(..) | Self::OverloadedPointer(..) => 1,
            Self::Struct(fields) => fields.iter().map(Self::overload_count).sum(),
            Self::TypedPointer(_, inner) | Self::Vector(_, inner) | Self::InLanesOf(_, inner) => inner.overload_count(),
            Self::Fixed(_) | Self::Derived(..) => 0,
        }
    }

    /// Notes the parts of `ty` that stand where this has an overloaded type.
    fn bind(&self, module: &Module, ty: TypeId, overloads: &mut [TypeId]) {
        match self {
            Self::Overloaded(index, _) | Self::OverloadedPointer(index, ..) => overloads[*index] = ty,
            Self::Struct(fields) => {
                let types = module.ty(ty).struct_fields().into_iter().flatten();
                fields.iter().zip(types).for_each(|(field, ty)| field.bind(module, ty, overloads));
            }
            Self::Vector(_, lane) | Self::InLanesOf(_, lane) => lane.bind(module, module.scalar_type(ty), overloads),
            Self::Fixed(_) | Self::TypedPointer(..) | Self::Derived(..) => {}
        }
    }

    fn shape(&self, module: &Module, overloads: &[TypeId]) -> Option<Shape> {
        let shape = |inner: &Self| inner.shape(module, overloads);
        match *self {
            Self::Fixed(ref fixed) => Some(fixed.clone()),
            Self::TypedPointer(space, ref pointee) => Some(Shape::Pointer(Some(space), Some(shape(pointee)?.into()))),
            Self::Vector(lanes, ref lane) => Some(shape(lane)?.in_lanes(Some(lanes))),
            Self::Struct(ref fields) => fields.iter().map(shape).collect::<Option<_>>().map(Shape::Struct),
            Self::Overloaded(index, ref restrictions) => {
                let ty = overloads[index];
                restrictions.iter().all(|restriction| restriction.allows(module, ty)).then_some(Shape::Known(ty))
            }
            Self::OverloadedPointer(index, derivation, other) => {
                let ty = overloads[index];
                derivation.apply(module, overloads[other])?.fits(module, ty).then_some(Shape::Known(ty))
            }
            Self::Derived(derivation, index) => derivation.apply(module, overloads[index]),
            Self::InLanesOf(index, ref lane) => Some(shape(lane)?.in_lanes(module.vector_shape(overloads[index]))),
        }
    }
}

#[derive(Debug)]
pub(super) struct Signature {
    /// The result, and then the parameters.
    places: Vec<Pattern>,
    pub(super) is_variadic: bool,
}

impl Signature {
    pub(super) fn parse(text: &'static str) -> Option<Self> {
        let fixed = text.strip_suffix(" ...");
        let (mut words, mut places) = (fixed.unwrap_or(text).split(' ').peekable(), Vec::new());
        while words.peek().is_some() {
            places.push(Pattern::parse(&mut words)?);
        }
        Some(Self { places, is_variadic: fixed.is_some() })
    }

    pub(super) fn overload_count(&self) -> usize {
        self.places.iter().map(Pattern::overload_count).sum()
    }

    /// The result and the parameters, if these are overloaded types that the intrinsic takes.
    pub(super) fn shapes(&self, module: &Module, overloads: &[TypeId]) -> Option<Vec<Shape>> {
        (overloads.len() == self.overload_count()).then_some(())?;
        self.places.iter().map(|place| place.shape(module, overloads)).collect()
    }

    /// The overloaded types with which this is the type `function`, if there are any.
    pub(super) fn overloads_in(&self, module: &Module, function: Function<'_>) -> Option<Vec<TypeId>> {
        (function.is_variadic() == self.is_variadic && function.parameters().len() + 1 == self.places.len())
            .then_some(())?;
        let types = || std::iter::once(function.result()).chain(function.parameters());
        let mut overloads = vec![TypeId::VOID; self.overload_count()];
        self.places.iter().zip(types()).for_each(|(place, ty)| place.bind(module, ty, &mut overloads));
        let shapes = self.shapes(module, &overloads)?;
        shapes.iter().zip(types()).all(|(shape, ty)| shape.fits(module, ty)).then_some(overloads)
    }
}
