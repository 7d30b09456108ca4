//! What differs between the releases of LLVM. Import and export both ask here.
//!
//! The fields of debug-info nodes carry their first release in the model's own table.

/// The oldest release that is read and written.
pub(crate) const OLDEST: u32 = 14;
/// The newest release that is read and written.
pub(crate) const NEWEST: u32 = 23;

macro_rules! features {
    ($($name:ident = $first:literal ..= $last:expr, $description:literal;)*) => {
        /// A construct, or a way of writing one, that only some releases have.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Feature {
            $(#[doc = $description] $name),*
        }

        impl Feature {
            /// The first release that reads it.
            pub(crate) const fn first(self) -> u32 {
                match self { $(Self::$name => $first),* }
            }

            /// The last release that writes it. Later ones upgrade it as they read.
            pub(crate) const fn last(self) -> u32 {
                match self { $(Self::$name => $last),* }
            }

            /// Its name in a message.
            pub(crate) const fn description(self) -> &'static str {
                match self { $(Self::$name => $description),* }
            }
        }
    };
}

const NOW: u32 = u32::MAX;

features! {
    TypedPointers = 0..=16, "a typed pointer";
    MmxType = 0..=19, "the type `x86_mmx`";
    OpaquePointers = 15..=NOW, "an opaque pointer";
    TargetTypes = 16..=NOW, "a target extension type";
    ByteTypes = 23..=NOW, "a byte type";

    GlobalSanitizer = 15..=NOW, "a sanitizer setting on a global variable";
    GlobalCodeModel = 18..=NOW, "a code model on a global variable";
    PreferredAlignment = 23..=NOW, "`prefalign`";
    AsmProperties = 23..=NOW, "a target CPU or features on module assembly";
    GuidList = 23..=NOW, "the index of GUIDs";

    UnwindTableKind = 15..=NOW, "`uwtable` with a kind";
    DeadOnReturnSize = 23..=NOW, "`dead_on_return` with a size";

    InrangeIndex = 0..=18, "`inrange` on an index of a constant `getelementptr`";
    GepFlags = 19..=NOW, "`nuw`, `nusw` or `inrange` with offsets on `getelementptr`";
    PtrAuth = 19..=NOW, "a `ptrauth` constant";
    PtrAuthDeactivation = 22..=NOW, "a deactivation symbol on a `ptrauth` constant";
    SplatScalars = 23..=NOW, "a vector constant written as one scalar";

    AllocaAddressSpace = 15..=NOW, "`alloca` outside the data layout's address space";
    BlockAddressUsers = 15..=NOW, "the index of functions that take a block's address";
    Disjoint = 18..=NOW, "`or disjoint`";
    ZextNonNegative = 18..=NOW, "`zext nneg`";
    UiToFpNonNegative = 19..=NOW, "`uitofp nneg`";
    TruncFlags = 19..=NOW, "`nuw` or `nsw` on `trunc`";
    FloatCastFastMath = 20..=NOW, "a fast-math flag on `fptrunc` or `fpext`";
    IntCastFastMath = 23..=NOW, "a fast-math flag on `uitofp` or `sitofp`";
    SameSign = 20..=NOW, "`icmp samesign`";
    PtrToAddr = 22..=NOW, "`ptrtoaddr`";
    ElementwiseAtomics = 23..=NOW, "`atomicrmw elementwise`";
    MetadataInBundles = 20..=NOW, "metadata in an operand bundle";

    DebugRecords = 19..=NOW, "a debug record";
    DeclareValueRecords = 22..=NOW, "`#dbg_declare_value`";
    LocationAtoms = 21..=NOW, "an atom group on a debug location";
    SizesAsMetadata = 21..=NOW, "a size or an offset given as metadata";
    VersionedLanguage = 22..=NOW, "a versioned source language name";
}

impl Feature {
    /// Whether `release` writes it.
    pub(crate) const fn is_in(self, release: u32) -> bool {
        self.first() <= release && release <= self.last()
    }
}

/// What a release has of the things that only grow.
struct Extent {
    last_attribute: u64,
    last_rmw_operation: u64,
    /// The version in the top byte of the `memory` attribute.
    memory_version: u64,
    /// How many of [`FIXED_KINDS`].
    fixed_kinds: usize,
}

const fn extent(last_attribute: u64, last_rmw_operation: u64, memory_version: u64, fixed_kinds: usize) -> Extent {
    Extent { last_attribute, last_rmw_operation, memory_version, fixed_kinds }
}

const EXTENTS: [Extent; (NEWEST - OLDEST + 1) as usize] = [
    extent(78, 12, 0, 31),  // 14
    extent(84, 14, 0, 36),  // 15
    extent(86, 16, 0, 39),  // 16
    extent(87, 16, 0, 39),  // 17
    extent(91, 16, 0, 40),  // 18
    extent(95, 16, 0, 41),  // 19
    extent(102, 18, 0, 42), // 20
    extent(103, 20, 1, 42), // 21
    extent(105, 20, 1, 47), // 22
    extent(109, 22, 2, 55), // 23
];

fn first_release(has: impl Fn(&Extent) -> bool) -> Option<u32> {
    EXTENTS.iter().position(has).map(|index| OLDEST + index as u32)
}

/// The first release that reads the attribute with this code, if any does.
pub(crate) fn first_with_attribute(code: u64) -> Option<u32> {
    first_release(|extent| (1..=extent.last_attribute).contains(&code))
}

/// The first release that reads the `atomicrmw` operation with this code, if any does.
pub(crate) fn first_with_rmw_operation(code: u64) -> Option<u32> {
    first_release(|extent| code <= extent.last_rmw_operation)
}

/// The first release that reads this value of the `memory` attribute, version byte included, if any does.
pub(crate) fn first_with_memory(value: u64) -> Option<u32> {
    // The two target locations came a release after the version that holds them.
    let by_locations = if value as u32 >> 8 == 0 { OLDEST } else { 22 };
    first_release(|extent| value >> 56 <= extent.memory_version).map(|release| release.max(by_locations))
}

/// The metadata kinds that LLVM numbers itself, in that order. Each release has a prefix of them.
#[rustfmt::skip]
pub(crate) const FIXED_KINDS: [&str; 55] = [
    "dbg", "tbaa", "prof", "fpmath", "range", "tbaa.struct", "invariant.load", "alias.scope", "noalias", "nontemporal",
    "llvm.mem.parallel_loop_access", "nonnull", "dereferenceable", "dereferenceable_or_null", "make.implicit",
    "unpredictable", "invariant.group", "align", "llvm.loop", "type", "section_prefix", "absolute_symbol", "associated",
    "callees", "irr_loop", "llvm.access.group", "callback", "llvm.preserve.access.index", "vcall_visibility", "noundef",
    "annotation", "nosanitize", "func_sanitize", "exclude", "memprof", "callsite", "kcfi_type", "pcsections",
    "DIAssignID", "coro.outside.frame", "mmra", "noalias.addrspace", "callee_type", "nofree", "captures", "alloc_token",
    "implicit.ref", "nofpclass", "call_target", "inline_history", "elf_section_properties", "guid", "mem.cache_hint",
    "block.uniformity.profile", "callgraph",
];

/// The metadata kinds that `release` numbers itself.
pub(crate) fn fixed_kinds(release: u32) -> &'static [&'static str] {
    &FIXED_KINDS[..EXTENTS[(release.clamp(OLDEST, NEWEST) - OLDEST) as usize].fixed_kinds]
}

/// The release that a producer string names. Apple's and Zig's name none: their numbers are their own.
pub(crate) fn named_by(producer: &[u8]) -> Option<u32> {
    let version = producer.strip_prefix(b"LLVM")?.trim_ascii_start();
    let digits = version.iter().take_while(|byte| byte.is_ascii_digit()).count();
    str::from_utf8(&version[..digits]).ok()?.parse().ok()
}

/// What a module's records say about the release that wrote it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Evidence {
    /// No older release reads the module.
    needs: u32,
    /// No newer release writes records of these shapes.
    written_by: u32,
    /// How many of [`FIXED_KINDS`] the module lists, in their order.
    fixed_kinds: usize,
}

impl Evidence {
    pub(crate) fn new() -> Self {
        Self { needs: 0, written_by: NOW, fixed_kinds: 0 }
    }

    /// Notes the use of a feature.
    #[inline]
    pub(crate) fn uses(&mut self, feature: Feature) {
        self.needs(feature.first());
    }

    /// Notes something that no release before `first` reads.
    #[inline]
    pub(crate) fn needs(&mut self, first: u32) {
        self.needs = self.needs.max(first);
    }

    /// Notes whether a record has the operands that every release from `first` on writes.
    #[inline]
    pub(crate) fn shape(&mut self, first: u32, present: bool) {
        if present { self.needs(first) } else { self.written_by = self.written_by.min(first - 1) }
    }

    /// Notes the next entry of the table of metadata kinds.
    pub(crate) fn kind(&mut self, id: u64, name: &[u8]) {
        if id == self.fixed_kinds as u64 && FIXED_KINDS.get(id as usize).is_some_and(|fixed| fixed.as_bytes() == name) {
            self.fixed_kinds += 1;
        }
    }

    /// The module's release, which may lie outside those supported. `named` is what the producer string says.
    pub(crate) fn decide(&self, named: Option<u32>) -> u32 {
        let listed = (OLDEST..=NEWEST).map(|release| fixed_kinds(release).len()).rfind(|&len| len <= self.fixed_kinds);
        let mut by_kinds = (OLDEST..=NEWEST).filter(|&release| Some(fixed_kinds(release).len()) == listed);
        let oldest = by_kinds.next();
        let newest = by_kinds.next_back().or(oldest).filter(|&release| release < NEWEST);
        // A module's own first kind or two may happen to be those that the next release numbers.
        let named = named.filter(|&named| self.fixed_kinds <= fixed_kinds(named).len() + 2);
        let guess = named.or(oldest).unwrap_or(OLDEST);
        let bound = self.written_by.min(newest.unwrap_or(NOW)).max(OLDEST);
        // What the oldest supported release reads, older ones may have written.
        if self.needs > OLDEST { guess.min(bound).max(self.needs) } else { guess.min(bound) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_kinds_of(release: u32) -> Evidence {
        let mut evidence = Evidence::new();
        (0..).zip(fixed_kinds(release)).for_each(|(id, name)| evidence.kind(id, name.as_bytes()));
        evidence
    }

    #[test]
    fn only_llvm_s_own_numbers_name_a_release() {
        assert_eq!(named_by(b"LLVM22.1.2-rust-1.95.0-stable"), Some(22));
        assert_eq!(named_by(b"LLVM3.8.0"), Some(3));
        assert_eq!(named_by(b"APPLE_1_1500.3.9.4_0"), None);
        assert_eq!(named_by(b"zig 0.15.2"), None);
    }

    #[test]
    fn the_producer_breaks_ties_and_no_more() {
        assert_eq!(with_kinds_of(17).decide(Some(17)), 17);
        assert_eq!(with_kinds_of(17).decide(None), 16);
        assert_eq!(with_kinds_of(19).decide(Some(22)), 19);
        assert_eq!(with_kinds_of(22).decide(Some(15)), 22);
        assert_eq!(with_kinds_of(19).decide(Some(18)), 18, "`mmra` can be a kind of the module's own");
        assert_eq!(with_kinds_of(14).decide(Some(13)), 13);
        assert_eq!(with_kinds_of(23).decide(Some(24)), 24);
    }

    #[test]
    fn what_a_module_needs_outweighs_the_shapes_of_its_records() {
        let mut evidence = Evidence::new();
        evidence.shape(Feature::GlobalCodeModel.first(), false);
        assert_eq!(evidence.decide(Some(22)), 17);
        evidence.uses(Feature::SameSign);
        assert_eq!(evidence.decide(None), 20);
    }
}
