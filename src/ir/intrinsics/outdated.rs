//! Declarations that were right for an earlier release, and that LLVM's reader brings up to date.

use super::Intrinsic;
use super::pattern::Signature;
use crate::ir::release::{Release, Releases, since};
use crate::ir::{Module, TypeId};

/// The starts of the names whose earlier signatures are upgraded, with the releases that do so. A change of any other
/// signature leaves the old one invalid.
const UPGRADED: [(&[&str], Releases); 5] = [
    (&["x86.avx512bf16."], since(16)),
    (
        &["nvvm.abs.bf16", "nvvm.fma.rn.", "nvvm.fmax.", "nvvm.fmin.", "nvvm.neg.", "riscv.aes32", "riscv.sm4"],
        since(17),
    ),
    (&["nvvm.cp.async.bulk.", "nvvm.mapa.shared.cluster"], since(21)),
    (&["lifetime.", "masked.", "x86.avx2.vpdp", "x86.avx512.vpdp", "x86.avx10.vpdp"], since(22)),
    (&["amdgcn.wmma."], since(23)),
];

/// Upgraded signatures that are older than the tables, or only one of several that the tables have.
const SIGNATURES: [(&[&str], &str); 11] = [
    (&["memcpy", "memmove"], "void T0:pointer T1:pointer T2:int i32 i1"),
    (&["memset"], "void T0:pointer i8 T1:int i32 i1"),
    (&["prefetch"], "void T0:pointer i32 i32"),
    (&["objectsize"], "T0:int T1:pointer i1"),
    (&["objectsize"], "T0:int T1:pointer i1 i1"),
    (&["ctlz", "cttz"], "T0:int =0"),
    (&["dbg.declare"], "void metadata metadata"),
    (&["dbg.value"], "void metadata i64 metadata metadata"),
    (&["ptr.annotation"], "T0:pointer =0 p0 p0 i32"),
    (&["var.annotation"], "void p0 p0 p0 i32"),
    (&["coro.end"], "i1 p0 i1"),
];

impl<'n> Intrinsic<'n> {
    /// What a name meant to the releases before this one, the latest first.
    pub(crate) fn before(release: Release, name: &'n [u8]) -> impl Iterator<Item = Self> {
        Release::ALL.iter().rev().filter(move |&&it| it < release).filter_map(move |&it| Self::find(it, name))
    }

    /// Whether LLVM's reader upgrades a declaration of this intrinsic with a signature that it no longer takes.
    /// `name` is the whole name of the function.
    pub(crate) fn is_outdated(&self, module: &Module, name: &[u8], signature: TypeId) -> bool {
        let (base, function) = (self.short_name(), module.ty(signature).as_function());
        let is_listed = SIGNATURES.iter().filter(|row| row.0.contains(&base)).any(|row| {
            Signature::parse(row.1).zip(function).is_some_and(|(old, own)| old.overloads_in(module, own).is_some())
        });
        let is_upgraded = |old: &Intrinsic<'_>| {
            let is_in = |row: &(&[&str], Releases)| {
                module.has(row.1) && row.0.iter().any(|it| old.short_name().starts_with(it))
            };
            UPGRADED.iter().any(is_in) && old.overloads_in(module, signature).is_some()
        };
        is_listed || Intrinsic::before(module.release, name).any(|old| is_upgraded(&old))
    }
}
