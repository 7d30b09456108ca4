//! The flags of instructions and constant expressions: their keywords, which operation takes which, their bits in
//! bitcode, and their releases.

use super::instructions::{Kind, at};
use crate::ir::named::named;
use crate::ir::release::{Release, Releases, since};
use crate::ir::word::Word;
use crate::ir::{BinaryOp, CastOp, Predicate};

named! {
    /// The flags of instructions and constant expressions. On a GEP, `inbounds` is set along with `nusw`.
    flags Flags {
        NUW = 1, "nuw";
        NSW = 1 << 1, "nsw";
        EXACT = 1 << 2, "exact";
        DISJOINT = 1 << 3, "disjoint";
        NNEG = 1 << 4, "nneg";
        SAMESIGN = 1 << 5, "samesign";
        INBOUNDS = 1 << 6, "inbounds";
        NUSW = 1 << 7, "nusw";
        REASSOC = 1 << 8, "reassoc";
        NNAN = 1 << 9, "nnan";
        NINF = 1 << 10, "ninf";
        NSZ = 1 << 11, "nsz";
        ARCP = 1 << 12, "arcp";
        CONTRACT = 1 << 13, "contract";
        AFN = 1 << 14, "afn";
        FAST = 0x7f << 8, "fast";
    }
}

impl Flags {
    /// The order of LLVM's text.
    #[rustfmt::skip]
    const TEXT_ORDER: [Self; 16] = {
        use Flags as F;
        [
            F::FAST, F::REASSOC, F::NNAN, F::NINF, F::NSZ, F::ARCP, F::CONTRACT, F::AFN, F::INBOUNDS, F::NUSW, F::NUW,
            F::NSW, F::EXACT, F::DISJOINT, F::NNEG, F::SAMESIGN,
        ]
    };

    /// These flags, and those that are always set along with them.
    #[inline]
    pub(crate) const fn with_implied(self) -> Self {
        if self.contains(Self::INBOUNDS) { Self(self.0 | Self::NUSW.0) } else { self }
    }

    /// The keywords that spell these flags, in order: none that an earlier one covers. Bits without a name come last.
    #[inline]
    pub(crate) fn keywords(mut self) -> impl Iterator<Item = Self> {
        let mut order = Self::TEXT_ORDER.iter().copied();
        std::iter::from_fn(move || {
            let flag = (self != Self::EMPTY).then(|| order.find(|&flag| self.contains(flag)).unwrap_or(self))?;
            self = self.without(flag.with_implied());
            Some(flag)
        })
    }

    /// The lowest of these flags.
    pub(crate) const fn first(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }
}

/// Flags that came to an operation together.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FlagRun {
    /// What each bit stands for, the lowest first.
    bits: &'static [Flags],
    pub(crate) releases: Releases,
    /// Their name in a message, if some release lacks them.
    pub(crate) description: &'static str,
}

const fn always(bits: &'static [Flags]) -> FlagRun {
    FlagRun { bits, releases: Releases::ALL, description: "" }
}

const fn newer(bits: &'static [Flags], releases: Releases, description: &'static str) -> FlagRun {
    FlagRun { bits, releases, description }
}

const WRAP: &[Flags] = &[Flags::NUW, Flags::NSW];
/// The lowest bit is an old way to set all the others. It is read, and never written.
const FAST_MATH: &[Flags] =
    &[Flags::FAST, Flags::NNAN, Flags::NINF, Flags::NSZ, Flags::ARCP, Flags::CONTRACT, Flags::AFN, Flags::REASSOC];
const FAST_MATH_ON_INTEGERS: FlagRun = newer(FAST_MATH, since(23), "a fast-math flag on `uitofp` or `sitofp`");

/// The flags that one operation takes. In bitcode, the bits of each run lie above those of the run before.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FlagSet(&'static [FlagRun]);

/// A [`FlagSet`] of these runs.
macro_rules! runs {
    ($($run:expr),*) => {
        FlagSet(const { &[$($run),*] })
    };
}

impl FlagSet {
    pub(crate) const NONE: Self = runs![];
    /// Those of arithmetic on floats, and of a `call` that gives floats.
    pub(crate) const FAST_MATH: Self = runs![always(FAST_MATH)];
    pub(crate) const SELECT: Self = runs![newer(FAST_MATH, since(9), "a fast-math flag on `select`")];
    pub(crate) const PHI: Self = runs![newer(FAST_MATH, since(10), "a fast-math flag on `phi`")];
    pub(crate) const ADDRESS: Self = runs![
        always(&[Flags::INBOUNDS]),
        newer(&[Flags::NUSW, Flags::NUW], since(19), "`nuw` or `nusw` on `getelementptr`")
    ];

    #[inline]
    pub(crate) fn of_binary(op: BinaryOp) -> Self {
        use BinaryOp as B;
        match op {
            B::ADD | B::SUB | B::MUL | B::SHL => runs![always(WRAP)],
            B::UDIV | B::SDIV | B::LSHR | B::ASHR => runs![always(&[Flags::EXACT])],
            B::OR => runs![newer(&[Flags::DISJOINT], since(18), "`or disjoint`")],
            B::FADD | B::FSUB | B::FMUL | B::FDIV | B::FREM => Self::FAST_MATH,
            _ => Self::NONE,
        }
    }

    #[inline]
    pub(crate) fn of_cast(op: CastOp) -> Self {
        use CastOp as C;
        match op {
            C::TRUNC => runs![newer(WRAP, since(19), "`nuw` or `nsw` on `trunc`")],
            C::ZEXT => runs![newer(&[Flags::NNEG], since(18), "`zext nneg`")],
            C::UITOFP => runs![newer(&[Flags::NNEG], since(19), "`uitofp nneg`"), FAST_MATH_ON_INTEGERS],
            C::SITOFP => runs![FAST_MATH_ON_INTEGERS],
            C::FPTRUNC | C::FPEXT => runs![newer(FAST_MATH, since(20), "a fast-math flag on `fptrunc` or `fpext`")],
            _ => Self::NONE,
        }
    }

    #[inline]
    pub(crate) fn of_compare(predicate: Predicate) -> Self {
        if predicate.is_float() {
            Self::FAST_MATH
        } else {
            runs![newer(&[Flags::SAMESIGN], since(20), "`icmp samesign`")]
        }
    }

    /// The flags that an instruction may have and those that it has, if its kind has any.
    pub(crate) fn of_instruction(kind: Kind, words: &[Word]) -> Option<(Self, Flags)> {
        let number = |position: usize| words.get(position).map_or(0, |word| word.0);
        let (set, position) = match kind {
            Kind::Unary => (Self::FAST_MATH, at::Unary::flags),
            Kind::Binary => (Self::of_binary(BinaryOp(number(at::Binary::op))), at::Binary::flags),
            Kind::Cast => (Self::of_cast(CastOp(number(at::Cast::op))), at::Cast::flags),
            Kind::Compare => (Self::of_compare(Predicate(number(at::Compare::predicate))), at::Compare::flags),
            Kind::GetElementPtr => (Self::ADDRESS, at::GetElementPtr::flags),
            Kind::Phi => (Self::PHI, at::Phi::flags),
            Kind::Select => (Self::SELECT, at::Select::flags),
            Kind::Call => (Self::FAST_MATH, at::Call::flags),
            _ => return None,
        };
        Some((set, Flags(number(position))))
    }

    /// The flags that the operation takes in some release.
    #[inline]
    pub(crate) fn all(self) -> Flags {
        self.0.iter().fold(Flags::EMPTY, |all, run| all | run.all())
    }

    /// The first run that `flags` draw on and `release` lacks.
    #[inline]
    pub(crate) fn lacking(self, flags: Flags, release: Release) -> Option<&'static FlagRun> {
        let mut rest = flags;
        self.0.iter().find(|run| {
            let used = Flags(rest.0 & run.all().0);
            rest = rest.without(used.with_implied());
            used != Flags::EMPTY && !run.releases.contains(release)
        })
    }

    /// The flags that an operand of bitcode stands for, and the first release that writes it. `None` for unknown bits.
    #[inline]
    pub(crate) fn decode(self, mut stored: u64) -> Option<(Flags, Release)> {
        let (mut flags, mut first) = (Flags::EMPTY, Releases::ALL.first);
        for run in self.0 {
            for &flag in run.bits {
                if stored & 1 == 1 {
                    (flags, first) = (flags | flag, first.max(run.releases.first));
                }
                stored >>= 1;
            }
        }
        (stored == 0).then_some((flags.with_implied(), first))
    }

    /// The operand that a release writes for flags. Those that it lacks are left out.
    #[inline]
    pub(crate) fn encode(self, flags: Flags, release: Release) -> u64 {
        let (mut stored, mut bit) = (0, 0);
        for run in self.0 {
            for &flag in run.bits {
                let is_set = flags.contains(flag) && flag.0.is_power_of_two() && run.releases.contains(release);
                stored |= u64::from(is_set) << bit;
                bit += 1;
            }
        }
        stored
    }
}

impl FlagRun {
    #[inline]
    fn all(&self) -> Flags {
        self.bits.iter().fold(Flags::EMPTY, |all, &flag| all | flag)
    }
}
