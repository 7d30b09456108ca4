//! What attributes say of a function: how it allocates and unwinds, and how long its scalable vectors are.

use std::fmt::{self, Write};

use super::AttributeName as Name;
use super::syntax::{Mistake, Spelt, Token, Tokens, print_bits};
use super::value::Forms;
use crate::error::{Result, ensure};
use crate::ir::named::named;
use crate::ir::release::{Feature, Release};
use crate::ir::{AttributeId, AttributeSetId, Module};

fn halves(value: u64) -> (u32, u32) {
    ((value >> 32) as u32, value as u32)
}

fn of_halves(high: impl Into<u64>, low: impl Into<u64>) -> u64 {
    high.into() << 32 | low.into()
}

named! {
    /// `allockind("...")`, from LLVM 15.
    flags AllocKind {
        ALLOC = 1, "alloc";
        REALLOC = 2, "realloc";
        FREE = 4, "free";
        UNINITIALIZED = 8, "uninitialized";
        ZEROED = 16, "zeroed";
        ALIGNED = 32, "aligned";
    }
}

impl Forms for AllocKind {
    const NAMES: &'static [Name] = &[Name::ALLOCKIND];

    fn read(module: &Module, set: AttributeSetId) -> Option<Self> {
        module.attribute_number(set, Name::ALLOCKIND)?.try_into().ok().map(Self)
    }

    fn make(self, module: &mut Module) -> Result<Vec<AttributeId>> {
        module.promise(Name::ALLOCKIND, self.0.into())
    }
}

impl Spelt for AllocKind {
    fn print(value: u64, _: Release, out: &mut dyn Write) -> fmt::Result {
        out.write_char('"')?;
        print_bits(value, Self::NAMES, ",", out)?;
        out.write_char('"')
    }

    fn parse(tokens: &mut Tokens<'_>, _: Release) -> Result<u64, Mistake> {
        let kinds = tokens.take("a string of kinds of allocation, with commas between them", |token| {
            let Token::Quoted(text) = token else { return None };
            str::from_utf8(text).ok()?.split(',').try_fold(0, |all, kind| Some(all | Self::NAMES.value_of(kind)?))
        });
        let keywords = || Self::NAMES.values.iter().map(|row| row.1).collect();
        kinds.map(u64::from).map_err(|mistake| Mistake { keywords: keywords(), ..mistake })
    }
}

/// `allocsize(size, count)`: the positions of the parameters whose product is the size of the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AllocSize {
    size: u32,
    count: Option<u32>,
}

impl AllocSize {
    const NO_COUNT: u32 = u32::MAX;

    /// From the positions of the parameters.
    pub const fn new(size: u32, count: Option<u32>) -> Self {
        Self { size, count }
    }

    /// The position of the parameter that gives the size of an element.
    pub const fn size(self) -> u32 {
        self.size
    }

    /// The position of the parameter that gives the number of elements.
    pub const fn count(self) -> Option<u32> {
        self.count
    }

    fn unpack(value: u64) -> Self {
        let (size, count) = halves(value);
        Self { size, count: (count != Self::NO_COUNT).then_some(count) }
    }
}

impl Forms for AllocSize {
    const NAMES: &'static [Name] = &[Name::ALLOCSIZE];

    fn read(module: &Module, set: AttributeSetId) -> Option<Self> {
        module.attribute_number(set, Name::ALLOCSIZE).map(Self::unpack)
    }

    fn make(self, module: &mut Module) -> Result<Vec<AttributeId>> {
        ensure!(self.count != Some(self.size), Misuse, "`allocsize` names parameter {} twice", self.size);
        module.promise(Name::ALLOCSIZE, of_halves(self.size, self.count.unwrap_or(Self::NO_COUNT)))
    }
}

impl Spelt for AllocSize {
    fn print(value: u64, _: Release, out: &mut dyn Write) -> fmt::Result {
        match Self::unpack(value) {
            Self { size, count: Some(count) } => write!(out, "{size},{count}"),
            Self { size, count: None } => write!(out, "{size}"),
        }
    }

    fn parse(tokens: &mut Tokens<'_>, _: Release) -> Result<u64, Mistake> {
        let size = tokens.number_of_32_bits()?;
        let is_other = |count| count != size && count < Self::NO_COUNT.into();
        let count = tokens.eat_comma().then(|| tokens.number("the position of another parameter", is_other));
        Ok(of_halves(size, count.transpose()?.unwrap_or(Self::NO_COUNT.into())))
    }
}

named! {
    /// `uwtable`. LLVM 14 has only [`UnwindTable::ASYNC`], which is made there for either.
    enum UnwindTable {
        SYNC = 1, "sync";
        ASYNC = 2, "async";
    }
}

impl Forms for UnwindTable {
    const NAMES: &'static [Name] = &[Name::UWTABLE];

    fn read(module: &Module, set: AttributeSetId) -> Option<Self> {
        module.attribute_number(set, Name::UWTABLE)?.try_into().ok().map(Self)
    }

    fn make(self, module: &mut Module) -> Result<Vec<AttributeId>> {
        if module.has(Feature::UnwindTableKind) || self.0 == 0 {
            return module.promise(Name::UWTABLE, self.0.into());
        }
        Ok(vec![module.flag_attribute(Name::UWTABLE)?])
    }
}

impl Spelt for UnwindTable {
    const IMPLIED: Option<u64> = Some(Self::ASYNC.0 as u64);

    fn print(value: u64, _: Release, out: &mut dyn Write) -> fmt::Result {
        match u32::try_from(value).ok().and_then(|kind| Self(kind).name()) {
            Some(name) => out.write_str(name),
            None => write!(out, "{value}"),
        }
    }

    fn parse(tokens: &mut Tokens<'_>, _: Release) -> Result<u64, Mistake> {
        tokens.name("`sync` or `async`", Self::NAMES)
    }
}

/// `vscale_range(min, max)`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VscaleRange {
    min: u32,
    max: Option<u32>,
}

impl VscaleRange {
    /// From both bounds, which are included. Without `max` there is no upper bound.
    pub const fn new(min: u32, max: Option<u32>) -> Self {
        Self { min, max }
    }

    /// The least `vscale`.
    pub const fn min(self) -> u32 {
        self.min
    }

    /// The greatest `vscale`, if there is one.
    pub const fn max(self) -> Option<u32> {
        self.max
    }

    pub(crate) fn unpack(value: u64) -> Self {
        let (min, max) = halves(value);
        Self { min, max: (max != 0).then_some(max) }
    }
}

impl Forms for VscaleRange {
    const NAMES: &'static [Name] = &[Name::VSCALE_RANGE];

    fn read(module: &Module, set: AttributeSetId) -> Option<Self> {
        module.attribute_number(set, Name::VSCALE_RANGE).map(Self::unpack)
    }

    fn make(self, module: &mut Module) -> Result<Vec<AttributeId>> {
        let is_sound = self.min > 0 && self.max.is_none_or(|max| self.min <= max);
        ensure!(is_sound, Misuse, "a `vscale_range` cannot be empty or start at zero");
        module.promise(Name::VSCALE_RANGE, of_halves(self.min, self.max.unwrap_or(0)))
    }
}

impl Spelt for VscaleRange {
    fn print(value: u64, _: Release, out: &mut dyn Write) -> fmt::Result {
        let (min, max) = halves(value);
        write!(out, "{min},{max}")
    }

    fn parse(tokens: &mut Tokens<'_>, _: Release) -> Result<u64, Mistake> {
        let min = tokens.number_of_32_bits()?;
        Ok(of_halves(min, if tokens.eat_comma() { tokens.number_of_32_bits()? } else { min }))
    }
}
