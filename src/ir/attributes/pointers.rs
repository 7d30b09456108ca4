//! What attributes promise of a pointer: its alignment, its extent, and what becomes of it.

use std::fmt::{self, Write};

use super::AttributeName as Name;
use super::syntax::{Frame, Mistake, Spelt, Tokens, print_bits};
use super::value::Forms;
use crate::error::Result;
use crate::ir::named::named;
use crate::ir::release::{Feature, Release, Releases, until};
use crate::ir::{Align, AttributeId, AttributeSetId, Module};

/// `align`
impl Forms for Align {
    const NAMES: &'static [Name] = &[Name::ALIGN];

    fn read(module: &Module, set: AttributeSetId) -> Option<Self> {
        Self::new(module.attribute_number(set, Name::ALIGN)?)
    }

    fn make(self, module: &mut Module) -> Result<Vec<AttributeId>> {
        module.promise(Name::ALIGN, self.bytes())
    }
}

impl Spelt for Align {
    const FRAME: Frame = Frame::SpaceOrEquals;

    fn parse(tokens: &mut Tokens<'_>, _: Release) -> Result<u64, Mistake> {
        tokens.number("a power of two up to 2^32", |bytes| bytes.is_power_of_two() && bytes <= 1 << 32)
    }
}

/// `alignstack(N)`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StackAlign(Align);

impl StackAlign {
    /// The stack has this alignment.
    pub const fn new(align: Align) -> Self {
        Self(align)
    }

    /// The alignment.
    pub const fn align(self) -> Align {
        self.0
    }
}

impl Forms for StackAlign {
    const NAMES: &'static [Name] = &[Name::ALIGNSTACK];

    fn read(module: &Module, set: AttributeSetId) -> Option<Self> {
        Align::new(module.attribute_number(set, Name::ALIGNSTACK)?).map(Self)
    }

    fn make(self, module: &mut Module) -> Result<Vec<AttributeId>> {
        module.promise(Name::ALIGNSTACK, self.0.bytes())
    }
}

impl Spelt for StackAlign {
    const FRAME: Frame = Frame::ParenthesesOrEquals;

    fn parse(tokens: &mut Tokens<'_>, release: Release) -> Result<u64, Mistake> {
        <Align as Spelt>::parse(tokens, release)
    }
}

macro_rules! extents {
    ($($(#[$doc:meta])* $extent:ident = $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $extent(u64);

        impl $extent {
            /// So many bytes can be read. Zero promises nothing, and makes no attribute.
            pub const fn new(bytes: u64) -> Self {
                Self(bytes)
            }

            /// How many bytes can be read.
            pub const fn bytes(self) -> u64 {
                self.0
            }
        }

        impl Forms for $extent {
            const NAMES: &'static [Name] = &[Name::$name];

            fn read(module: &Module, set: AttributeSetId) -> Option<Self> {
                module.attribute_number(set, Name::$name).map(Self)
            }

            fn make(self, module: &mut Module) -> Result<Vec<AttributeId>> {
                module.promise(Name::$name, self.0)
            }
        }

        impl Spelt for $extent {
            fn parse(tokens: &mut Tokens<'_>, _: Release) -> Result<u64, Mistake> {
                tokens.number("a number of bytes other than zero", |bytes| bytes != 0)
            }
        }
    )*};
}

extents! {
    /// `dereferenceable(N)`
    Dereferenceable = DEREFERENCEABLE;
    /// `dereferenceable_or_null(N)`
    DereferenceableOrNull = DEREFERENCEABLE_OR_NULL;
}

/// `dead_on_return`, from LLVM 21, and with a size from LLVM 23.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DeadOnReturn(u64);

impl DeadOnReturn {
    /// All that the pointer points to is dead.
    pub const WHOLE: Self = Self(u64::MAX);

    /// So many bytes are dead.
    pub const fn new(bytes: u64) -> Self {
        Self(bytes)
    }

    /// How many bytes are dead, unless all are.
    pub fn bytes(self) -> Option<u64> {
        (self != Self::WHOLE).then_some(self.0)
    }
}

impl Forms for DeadOnReturn {
    const NAMES: &'static [Name] = &[Name::DEAD_ON_RETURN];

    fn read(module: &Module, set: AttributeSetId) -> Option<Self> {
        module.attribute_number(set, Name::DEAD_ON_RETURN).map(Self)
    }

    fn make(self, module: &mut Module) -> Result<Vec<AttributeId>> {
        if module.has(Feature::DeadOnReturnSize) && self.0 != 0 {
            return module.promise(Name::DEAD_ON_RETURN, self.0);
        }
        let is_said = self == Self::WHOLE && Name::DEAD_ON_RETURN.is_in(module.release);
        is_said.then(|| module.flag_attribute(Name::DEAD_ON_RETURN)).into_iter().collect()
    }
}

impl Spelt for DeadOnReturn {
    const IMPLIED: Option<u64> = Some(Self::WHOLE.0);

    fn parse(tokens: &mut Tokens<'_>, release: Release) -> Result<u64, Mistake> {
        Dereferenceable::parse(tokens, release)
    }
}

named! {
    /// The parts of a pointer that may be captured.
    flags Captured {
        NONE = 0, "none";
        ADDRESS = 3, "address";
        ADDRESS_IS_NULL = 1, "address_is_null";
        PROVENANCE = 12, "provenance";
        READ_PROVENANCE = 4, "read_provenance";
    }
}

/// `captures(...)`: what a function may keep of a pointer. Up to LLVM 20, [`Captures::NONE`] is `nocapture`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Captures {
    elsewhere: Captured,
    by_result: Captured,
}

impl Captures {
    /// `captures(none)`
    pub const NONE: Self = Self::new(Captured::NONE);

    /// The releases that write `nocapture`. Later ones read it as `captures(none)`.
    pub(crate) const AS_FLAG: Releases = until(20);

    /// These parts may be captured in any way.
    pub const fn new(parts: Captured) -> Self {
        Self { elsewhere: parts, by_result: parts }
    }

    /// This, with other parts for `ret:`.
    #[must_use]
    pub const fn with_result(self, by_result: Captured) -> Self {
        Self { by_result, ..self }
    }

    /// What may be captured by being returned.
    pub const fn by_result(self) -> Captured {
        self.by_result
    }

    /// What may be captured in any other way.
    pub const fn elsewhere(self) -> Captured {
        self.elsewhere
    }

    fn split(value: u64) -> (u64, u64) {
        (value >> 4, value & 15)
    }

    fn join(elsewhere: u64, by_result: u64) -> u64 {
        elsewhere << 4 | by_result & 15
    }
}

impl Forms for Captures {
    const NAMES: &'static [Name] = &[Name::CAPTURES, Name::NOCAPTURE];

    fn read(module: &Module, set: AttributeSetId) -> Option<Self> {
        if module.find_attribute(Some(set), Name::NOCAPTURE).is_some() {
            return Some(Self::NONE);
        }
        let (elsewhere, by_result) = Self::split(module.attribute_number(set, Name::CAPTURES)?);
        Some(Self { elsewhere: Captured(elsewhere.try_into().ok()?), by_result: Captured(by_result as u32) })
    }

    fn make(self, module: &mut Module) -> Result<Vec<AttributeId>> {
        if self == Self::NONE && module.has(Self::AS_FLAG) {
            return Ok(vec![module.flag_attribute(Name::NOCAPTURE)?]);
        }
        module.promise(Name::CAPTURES, Self::join(self.elsewhere.0.into(), self.by_result.0.into()))
    }
}

impl Spelt for Captures {
    fn print(value: u64, _: Release, out: &mut dyn Write) -> fmt::Result {
        let (elsewhere, by_result) = Self::split(value);
        if elsewhere != 0 || by_result == 0 {
            print_bits(elsewhere, Captured::NAMES, ", ", out)?;
        }
        if by_result != elsewhere {
            out.write_str(if elsewhere == 0 { "ret: " } else { ", ret: " })?;
            print_bits(by_result, Captured::NAMES, ", ", out)?;
        }
        Ok(())
    }

    fn parse(tokens: &mut Tokens<'_>, _: Release) -> Result<u64, Mistake> {
        // The parts before `ret:` and after it, each `None` until it has one.
        let (mut parts, mut side) = ([None; 2], 0);
        loop {
            if side == 0 && tokens.eat_label("ret") {
                side = 1;
            }
            let mixed = tokens.expected("`none` alone, or parts of a pointer without it");
            let part = tokens.name("a part of a pointer, or `none`", Captured::NAMES)?;
            parts[side] = match parts[side] {
                Some(earlier) if earlier == 0 || part == 0 => return Err(mixed),
                earlier => Some(earlier.unwrap_or(0) | part),
            };
            if !tokens.eat_comma() {
                let elsewhere = parts[0].unwrap_or(0);
                return Ok(Self::join(elsewhere, parts[1].unwrap_or(elsewhere)));
            }
        }
    }
}
