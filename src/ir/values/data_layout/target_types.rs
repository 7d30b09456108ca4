//! How target extension types are laid out.

use crate::ir::release::{Releases, since};
use crate::ir::types::Target;
use crate::ir::{Module, TypeId};

/// The ordinary type that a target type is laid out as.
#[derive(Clone, Copy)]
pub(super) enum StandIn {
    Pointer,
    Array { length: u64, element_bits: u32 },
    Vector { length: u64, element_bits: u32, is_scalable: bool },
}

/// The parameters of a target type.
struct Parameters<'a>(&'a Module, Target<'a>);

impl Parameters<'_> {
    fn ty(&self, position: usize) -> Option<TypeId> {
        self.1.parameters().get(position)?.0
    }

    fn integer(&self, position: usize) -> Option<u32> {
        self.1.parameters().filter(|parameter| parameter.0.is_none()).nth(position).map(|parameter| parameter.1)
    }
}

type Rule = fn(&Parameters<'_>) -> Option<StandIn>;

const POINTER: Rule = |_| Some(StandIn::Pointer);
const I32: Rule = |_| Some(StandIn::Array { length: 1, element_bits: 32 });
const PADDING: Rule = |it| Some(StandIn::Array { length: it.integer(0)?.into(), element_bits: 8 });

/// The first row that fits counts. A name that ends in a dot stands for all that begin so.
const RULES: &[(&str, Releases, Rule)] = &[
    ("aarch64.svcount", since(17), |_| Some(StandIn::Vector { length: 16, element_bits: 1, is_scalable: true })),
    ("amdgcn.named.barrier", since(20), |_| Some(StandIn::Vector { length: 4, element_bits: 32, is_scalable: false })),
    ("dx.Padding", since(22), PADDING),
    ("dx.", since(20), POINTER),
    ("llvm.test.vectorelement", since(21), I32),
    ("riscv.vector.tuple", since(20), |it| {
        // Each member takes at least a whole register.
        let member_bytes = it.0.vector_shape(it.ty(0)?)?.0.max(8);
        let length = u64::from(member_bytes) * u64::from(it.integer(0)?);
        Some(StandIn::Vector { length, element_bits: 8, is_scalable: true })
    }),
    ("spirv.IntegralConstant", since(21), |_| None),
    ("spirv.Literal", since(21), |_| None),
    ("spirv.Padding", since(22), PADDING),
    ("spirv.Type", since(21), |it| match (it.integer(1)?, it.integer(2)?) {
        (0, _) | (_, 0) => I32(it),
        (bytes, element_bits) => {
            Some(StandIn::Array { length: u64::from(bytes) * 8 / u64::from(element_bits), element_bits })
        }
    }),
    ("spirv.", since(16), POINTER),
    ("wasm.externref", since(23), POINTER),
    ("wasm.funcref", since(23), POINTER),
];

impl StandIn {
    /// `None` for a type without a size.
    pub(super) fn of(module: &Module, target: Target<'_>) -> Option<Self> {
        let is_named = |row: &str| match target.name().strip_prefix(row.as_bytes()) {
            Some(rest) => rest.is_empty() || row.ends_with('.'),
            None => false,
        };
        let (_, _, rule) = RULES.iter().find(|&&(name, releases, _)| is_named(name) && module.has(releases))?;
        rule(&Parameters(module, target))
    }
}
