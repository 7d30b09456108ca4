//! What attributes say of floating-point numbers: which classes cannot occur, and what becomes of denormals.

use std::fmt::{self, Write};

use super::AttributeName as Name;
use super::syntax::{Mistake, Spelt, Token, Tokens, print_bits};
use super::value::Forms;
use crate::error::{Result, ensure};
use crate::ir::named::named;
use crate::ir::release::Release;
use crate::ir::{AttributeId, AttributeSetId, Module};

named! {
    /// `nofpclass(...)`, from LLVM 17: the classes that a value is not of.
    flags FloatClasses {
        ALL = 0x3ff, "all";
        NAN = 0x003, "nan";
        SIGNALING_NAN = 0x001, "snan";
        QUIET_NAN = 0x002, "qnan";
        INFINITY = 0x204, "inf";
        NEGATIVE_INFINITY = 0x004, "ninf";
        POSITIVE_INFINITY = 0x200, "pinf";
        ZERO = 0x060, "zero";
        NEGATIVE_ZERO = 0x020, "nzero";
        POSITIVE_ZERO = 0x040, "pzero";
        SUBNORMAL = 0x090, "sub";
        NEGATIVE_SUBNORMAL = 0x010, "nsub";
        POSITIVE_SUBNORMAL = 0x080, "psub";
        NORMAL = 0x108, "norm";
        NEGATIVE_NORMAL = 0x008, "nnorm";
        POSITIVE_NORMAL = 0x100, "pnorm";
    }
}

impl FloatClasses {
    /// Whether a number is of at least one class, and of none that is unknown.
    pub(crate) fn is_valid(value: u64) -> bool {
        (1..=Self::ALL.0.into()).contains(&value)
    }
}

impl Forms for FloatClasses {
    const NAMES: &'static [Name] = &[Name::NOFPCLASS];

    fn read(module: &Module, set: AttributeSetId) -> Option<Self> {
        module.attribute_number(set, Name::NOFPCLASS)?.try_into().ok().map(Self)
    }

    fn make(self, module: &mut Module) -> Result<Vec<AttributeId>> {
        ensure!(Self::ALL.contains(self), Misuse, "{self:?} has an unknown class");
        module.promise(Name::NOFPCLASS, self.0.into())
    }
}

impl Spelt for FloatClasses {
    fn print(value: u64, _: Release, out: &mut dyn Write) -> fmt::Result {
        if value == 0 { out.write_str("none") } else { print_bits(value, Self::NAMES, " ", out) }
    }

    fn parse(tokens: &mut Tokens<'_>, _: Release) -> Result<u64, Mistake> {
        if let Some(Token::Number(_)) = tokens.peek() {
            return tokens.number("a mask of classes from 1 to 1023", Self::is_valid);
        }
        let mut classes = 0;
        while classes == 0 || !tokens.is_done() {
            classes |= tokens.name("a class of floating-point numbers", Self::NAMES)?;
        }
        Ok(classes)
    }
}

/// What becomes of a denormal number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Denormals {
    /// It is kept.
    #[default]
    Ieee,
    /// It is flushed to the zero of its sign.
    PreserveSign,
    /// It is flushed to positive zero.
    PositiveZero,
    /// That is decided when the program runs.
    Dynamic,
}

/// By their two bits: the keyword, and the word in the string attributes of old.
const DENORMALS: [(Denormals, &str, &str); 4] = [
    (Denormals::Ieee, "ieee", "ieee"),
    (Denormals::PreserveSign, "preservesign", "preserve-sign"),
    (Denormals::PositiveZero, "positivezero", "positive-zero"),
    (Denormals::Dynamic, "dynamic", "dynamic"),
];

/// What becomes of denormal results and operands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DenormalMode {
    output: Denormals,
    input: Denormals,
}

impl DenormalMode {
    /// From what becomes of results and of operands.
    pub const fn new(output: Denormals, input: Denormals) -> Self {
        Self { output, input }
    }

    /// What becomes of results.
    pub const fn output(self) -> Denormals {
        self.output
    }

    /// What becomes of operands.
    pub const fn input(self) -> Denormals {
        self.input
    }

    fn unpack(bits: u64) -> Self {
        Self::new(DENORMALS[bits as usize & 3].0, DENORMALS[bits as usize >> 2 & 3].0)
    }

    fn pack(self) -> u64 {
        self.output as u64 | (self.input as u64) << 2
    }

    /// The mode for the value of `"denormal-fp-math"`.
    pub(crate) fn of_string(text: &str) -> Option<Self> {
        let read = |word: &str, empty| match word {
            "" => Some(empty),
            _ => DENORMALS.iter().find(|row| row.2 == word).map(|row| row.0),
        };
        let (output, input) = text.split_once(',').unwrap_or((text, ""));
        let output = read(output, Denormals::Ieee)?;
        Some(Self::new(output, read(input, output)?))
    }

    fn print(self, out: &mut dyn Write) -> fmt::Result {
        out.write_str(DENORMALS[self.output as usize].1)?;
        if self.input == self.output { Ok(()) } else { write!(out, "|{}", DENORMALS[self.input as usize].1) }
    }

    fn parse(tokens: &mut Tokens<'_>) -> Result<Self, Mistake> {
        let read =
            |tokens: &mut Tokens<'_>| tokens.keyword("a mode for denormals", DENORMALS.map(|row| (row.0, row.1)));
        let output = read(tokens)?;
        Ok(Self::new(output, if tokens.eat(Token::Mark(b'|')) { read(tokens)? } else { output }))
    }
}

/// `denormal_fpenv(...)`. Up to LLVM 22 it is `"denormal-fp-math"` and `"denormal-fp-math-f32"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DenormalEnvironment {
    general: DenormalMode,
    float: DenormalMode,
}

impl DenormalEnvironment {
    /// The string attributes of old: for all types, and for `float`.
    pub(crate) const OLD_KEYS: [&'static str; 2] = ["denormal-fp-math", "denormal-fp-math-f32"];

    /// One mode for all types.
    pub const fn new(mode: DenormalMode) -> Self {
        Self { general: mode, float: mode }
    }

    /// This, with another mode for `float`.
    #[must_use]
    pub const fn with_float(self, float: DenormalMode) -> Self {
        Self { float, ..self }
    }

    /// The mode of every type but `float`.
    pub const fn general(self) -> DenormalMode {
        self.general
    }

    /// The mode of `float`.
    pub const fn float(self) -> DenormalMode {
        self.float
    }

    fn unpack(value: u64) -> Option<Self> {
        (value < 256).then(|| Self { general: DenormalMode::unpack(value), float: DenormalMode::unpack(value >> 4) })
    }

    fn pack(self) -> u64 {
        self.general.pack() | self.float.pack() << 4
    }
}

impl Forms for DenormalEnvironment {
    const NAMES: &'static [Name] = &[Name::DENORMAL_FPENV];
    const KEYS: &'static [&'static str] = &Self::OLD_KEYS;

    fn read(module: &Module, set: AttributeSetId) -> Option<Self> {
        if let Some(value) = module.attribute_number(set, Name::DENORMAL_FPENV) {
            return Self::unpack(value);
        }
        let [general, float] =
            Self::OLD_KEYS.map(|key| DenormalMode::of_string(str::from_utf8(module.attribute_text(set, key)?).ok()?));
        Some(Self { general: general.unwrap_or_default(), float: float.or(general)? })
    }

    fn make(self, module: &mut Module) -> Result<Vec<AttributeId>> {
        if Name::DENORMAL_FPENV.is_in(module.release) {
            return module.promise(Name::DENORMAL_FPENV, self.pack());
        }
        let modes = [Some(self.general), (self.float != self.general).then_some(self.float)];
        let text = |mode: DenormalMode| [mode.output, mode.input].map(|way| DENORMALS[way as usize].2).join(",");
        let strings = Self::OLD_KEYS.into_iter().zip(modes);
        Ok(strings.filter_map(|(key, mode)| Some(module.text_attribute(key, text(mode?)))).collect())
    }
}

impl Spelt for DenormalEnvironment {
    fn print(value: u64, _: Release, out: &mut dyn Write) -> fmt::Result {
        let Some(Self { general, float }) = Self::unpack(value) else { return write!(out, "{value}") };
        let has_general = general != DenormalMode::default() || float == general;
        if has_general {
            general.print(out)?;
        }
        if float != general {
            out.write_str(if has_general { ", float: " } else { "float: " })?;
            float.print(out)?;
        }
        Ok(())
    }

    fn parse(tokens: &mut Tokens<'_>, _: Release) -> Result<u64, Mistake> {
        let mut modes = Self::default();
        if !tokens.is_at_label() {
            modes = Self::new(DenormalMode::parse(tokens)?);
            if !tokens.eat_comma() {
                return Ok(modes.pack());
            }
        }
        if !tokens.eat_label("float") {
            return Err(tokens.expected("`float:`"));
        }
        Ok(modes.with_float(DenormalMode::parse(tokens)?).pack())
    }
}
