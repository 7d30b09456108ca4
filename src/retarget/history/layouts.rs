//! How the data layout that each target's code generator uses has changed.

use crate::ir::release::{Releases, since};

/// One change of one target's layout.
pub(in crate::retarget) struct LayoutChange {
    /// The starts of the triples that it is for.
    architectures: &'static [&'static str],
    /// What such a triple must also hold.
    environment: &'static str,
    /// The part that there was. It is empty if the new one was added.
    pub(in crate::retarget) old: &'static str,
    pub(in crate::retarget) new: &'static str,
    /// Those that have the new part.
    pub(in crate::retarget) releases: Releases,
}

impl LayoutChange {
    pub(in crate::retarget) fn is_for(&self, triple: &[u8]) -> bool {
        is_of(triple, self.architectures) && String::from_utf8_lossy(triple).contains(self.environment)
    }
}

/// Whether a triple starts as one of these do.
pub(in crate::retarget) fn is_of(triple: &[u8], architectures: &[&str]) -> bool {
    architectures.iter().any(|start| triple.starts_with(start.as_bytes()))
}

pub(in crate::retarget) const X86: &[&str] = &["x86_64", "amd64", "i386", "i486", "i586", "i686"];
pub(in crate::retarget) const AARCH64: &[&str] = &["aarch64", "arm64"];
pub(in crate::retarget) const ARM: &[&str] = &["armv", "armeb", "arm-", "thumb"];
pub(in crate::retarget) const NVPTX: &[&str] = &["nvptx"];
pub(in crate::retarget) const X86_64: &[&str] = X86.split_at(2).0;
const X86_32: &[&str] = X86.split_at(2).1;
const AMDGPU: &[&str] = &["amdgcn"];
const POWERPC: &[&str] = &["powerpc", "ppc"];
const POWERPC_64: &[&str] = &["powerpc64", "ppc64"];
const WASM: &[&str] = &["wasm"];

const fn changed(architectures: &'static [&str], old: &'static str, new: &'static str, first: u32) -> LayoutChange {
    LayoutChange { architectures, environment: "", old, new, releases: since(first) }
}

const fn added(architectures: &'static [&str], new: &'static str, first: u32) -> LayoutChange {
    changed(architectures, "", new, first)
}

/// The changes of one target are in the order in which they were made.
pub(in crate::retarget) const CHANGES: &[LayoutChange] = &[
    added(X86, "p270:32:32", 10),
    added(X86, "p271:32:32", 10),
    added(X86, "p272:64:64", 10),
    LayoutChange { environment: "msvc", ..changed(X86_32, "f80:32", "f80:128", 14) },
    added(X86, "i128:128", 18),
    added(AARCH64, "Fn32", 19),
    added(AARCH64, "p270:32:32", 20),
    added(AARCH64, "p271:32:32", 20),
    added(AARCH64, "p272:64:64", 20),
    added(ARM, "Fi8", 9),
    added(NVPTX, "p6:32:32", 21),
    added(NVPTX, "i256:256", 22),
    added(AMDGPU, "ni:7", 9),
    added(AMDGPU, "G1", 12),
    added(AMDGPU, "p7:160:256:256:32", 17),
    added(AMDGPU, "p8:128:128", 17),
    changed(AMDGPU, "ni:7", "ni:7:8", 17),
    added(AMDGPU, "p9:192:256:256:32", 18),
    changed(AMDGPU, "ni:7:8", "ni:7:8:9", 18),
    changed(AMDGPU, "p8:128:128", "p8:128:128:128:48", 21),
    added(AMDGPU, "m:e", 22),
    added(WASM, "ni:1:10:20", 13),
    LayoutChange { environment: "emscripten", ..added(WASM, "f128:64", 13) },
    added(WASM, "p10:8:8", 14),
    added(WASM, "p20:8:8", 14),
    added(WASM, "i128:128", 20),
    changed(&["riscv64"], "n64", "n32:64", 16),
    added(POWERPC_64, "v256:256:256", 12),
    added(POWERPC_64, "v512:512:512", 12),
    added(POWERPC_64, "S128", 13),
    added(POWERPC, "Fn32", 17),
    added(POWERPC, "Fi32", 17),
    added(POWERPC, "Fi64", 17),
    added(POWERPC_64, "i128:128", 20),
    added(&["s390x"], "v128:64", 16),
    added(&["s390x"], "S64", 23),
    added(&["mips64", "mipsisa64", "sparc"], "i128:128", 20),
    added(&["bpf"], "i128:128", 11),
];
