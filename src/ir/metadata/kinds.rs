//! The kinds of attachments, and their order.

use crate::ir::module::Module;
use crate::ir::release::{Release, Releases, between, since};
use crate::ir::word::Word;

/// The kinds that LLVM numbers itself, in order, each with the releases that do.
const FIXED: &[(Releases, &[&str])] = &[
    (
        Releases::ALL,
        &[
            "dbg",
            "tbaa",
            "prof",
            "fpmath",
            "range",
            "tbaa.struct",
            "invariant.load",
            "alias.scope",
            "noalias",
            "nontemporal",
            "llvm.mem.parallel_loop_access",
            "nonnull",
            "dereferenceable",
            "dereferenceable_or_null",
            "make.implicit",
            "unpredictable",
            "invariant.group",
            "align",
            "llvm.loop",
            "type",
            "section_prefix",
            "absolute_symbol",
            "associated",
            "callees",
            "irr_loop",
        ],
    ),
    (since(8), &["llvm.access.group"]),
    (since(9), &["callback", "llvm.preserve.access.index"]),
    (between(10, 11), &["misexpect"]),
    (since(10), &["vcall_visibility"]),
    (since(12), &["noundef", "annotation"]),
    (since(15), &["nosanitize", "func_sanitize", "exclude", "memprof", "callsite"]),
    (since(16), &["kcfi_type", "pcsections", "DIAssignID"]),
    (since(18), &["coro.outside.frame"]),
    (since(19), &["mmra"]),
    (since(20), &["noalias.addrspace"]),
    (since(22), &["callee_type", "nofree", "captures", "alloc_token", "implicit.ref"]),
    (
        since(23),
        &[
            "nofpclass",
            "call_target",
            "inline_history",
            "elf_section_properties",
            "guid",
            "mem.cache_hint",
            "block.uniformity.profile",
            "callgraph",
        ],
    ),
];

pub(crate) fn fixed_kinds(release: Release) -> impl Iterator<Item = &'static [u8]> {
    let known = FIXED.iter().filter(move |group| release.has(group.0));
    known.flat_map(|group| group.1).map(|name| name.as_bytes())
}

impl Module {
    /// The kinds of attachment that are not LLVM's own, in the order that numbers them.
    pub fn custom_metadata_kinds(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.custom_kinds.iter().map(|&kind| self.bytes(kind))
    }

    /// The number that LLVM gives a kind. Attachments are kept sorted by it.
    pub(crate) fn kind_rank(&self, kind: &[u8]) -> Option<usize> {
        let fixed = fixed_kinds(self.release).map(|name| -> &[u8] { name });
        fixed.chain(self.custom_metadata_kinds()).position(|name| name == kind)
    }

    /// The word for a kind in an attachment. A new custom kind is listed.
    pub(crate) fn kind_word(&mut self, kind: &[u8]) -> Word {
        let word = self.bytes_word(kind);
        if !self.custom_kinds.contains(&word) && !fixed_kinds(self.release).any(|name| name == kind) {
            self.custom_kinds.push(word);
        }
        word
    }
}
