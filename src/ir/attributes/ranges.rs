//! The attributes that hold ranges, with numbers for their bounds.

use std::ops::Range;

use super::value::Forms;
use super::{AttributeKind, AttributeName as Name};
use crate::error::{Result, ensure};
use crate::ir::{AttributeId, AttributeSetId, Constant, ConstantKind, Module, TypeId};

fn signed(constant: Constant<'_>) -> Option<i128> {
    let ConstantKind::WideInteger(wide) = constant.kind() else { return constant.as_i64().map(i128::from) };
    let sign = wide.bytes().last().map_or(0, |&top| i128::from(top as i8 >> 7));
    (wide.bytes().len() <= 16).then(|| wide.bytes().iter().rfold(sign, |value, &byte| value << 8 | i128::from(byte)))
}

/// `range(T lower, upper)`, from LLVM 19: the values from `lower` up to but not including `upper`, wrapping around.
///
/// Bounds are read as signed numbers. One that needs more than 128 bits is read through [`AttributeKind::Range`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ValueRange {
    ty: TypeId,
    lower: i128,
    upper: i128,
}

impl ValueRange {
    /// A range of an integer type. Each bound must fit the type as a signed or as an unsigned number.
    pub const fn new(ty: TypeId, lower: i128, upper: i128) -> Self {
        Self { ty, lower, upper }
    }

    /// The type of the bounds.
    pub const fn ty(self) -> TypeId {
        self.ty
    }

    /// The first value in the range.
    pub const fn lower(self) -> i128 {
        self.lower
    }

    /// The first value after the range.
    pub const fn upper(self) -> i128 {
        self.upper
    }
}

impl Forms for ValueRange {
    const NAMES: &'static [Name] = &[Name::RANGE];

    fn read(module: &Module, set: AttributeSetId) -> Option<Self> {
        let AttributeKind::Range(range) = module.find_attribute(Some(set), Name::RANGE)?.kind() else { return None };
        let (lower, upper) = (module.constant(range.lower()), module.constant(range.upper()));
        Some(Self::new(lower.ty(), signed(lower)?, signed(upper)?))
    }

    fn make(self, module: &mut Module) -> Result<Vec<AttributeId>> {
        let (lower, upper) = (module.const_int(self.ty, self.lower)?, module.const_int(self.ty, self.upper)?);
        ensure!(lower != upper, Misuse, "both bounds of a `range` are {}", self.lower);
        Name::RANGE
            .is_in(module.release)
            .then(|| module.range_attribute(Name::RANGE, lower, upper))
            .into_iter()
            .collect()
    }
}

/// `initializes(...)`, from LLVM 19: the bytes behind a pointer that a function writes before it reads them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Initializes(Vec<Range<i64>>);

impl Initializes {
    /// The bytes of these ranges, which may be empty, overlap, and come in any order.
    pub fn new(ranges: impl IntoIterator<Item = Range<i64>>) -> Self {
        let mut ranges: Vec<_> = ranges.into_iter().filter(|range| !range.is_empty()).collect();
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|next, kept| {
            let touches = next.start <= kept.end;
            kept.end = if touches { kept.end.max(next.end) } else { kept.end };
            touches
        });
        Self(ranges)
    }

    /// The ranges, which rise and stand apart.
    pub fn ranges(&self) -> &[Range<i64>] {
        &self.0
    }
}

impl Forms for Initializes {
    const NAMES: &'static [Name] = &[Name::INITIALIZES];

    fn read(module: &Module, set: AttributeSetId) -> Option<Self> {
        let attribute = module.find_attribute(Some(set), Name::INITIALIZES)?;
        let AttributeKind::RangeList(list) = attribute.kind() else { return None };
        let bound = |id| module.constant(id).as_i64();
        list.ranges().map(|(start, end)| Some(bound(start)?..bound(end)?)).collect::<Option<Vec<_>>>().map(Self::new)
    }

    fn make(self, module: &mut Module) -> Result<Vec<AttributeId>> {
        let bounds: Vec<_> = self.0.iter().map(|it| (module.const_i64(it.start), module.const_i64(it.end))).collect();
        let is_said = Name::INITIALIZES.is_in(module.release) && !bounds.is_empty();
        is_said.then(|| module.range_list_attribute(Name::INITIALIZES, &bounds)).into_iter().collect()
    }
}
