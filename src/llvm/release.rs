//! What differs between the releases of LLVM. Import and export both ask here.

use super::codes::metadata;
use crate::ir::metadata_kinds::fixed_kinds;
use crate::ir::{CastOp, ConstantKind, Release};

/// The oldest release that is read and written.
pub(crate) const OLDEST: u32 = Release::OLDEST.number();
/// The newest release that is read and written.
pub(crate) const NEWEST: u32 = Release::NEWEST.number();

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
    SplatScalars = 19..=NOW, "a vector constant written as one scalar";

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
    FixedPointTypes = 21..=NOW, "`DIFixedPointType`";
    FixedPointPlace = 23..=NOW, "a file, line or scope on `DIFixedPointType`";
    SetterFirst = 22..=NOW, "the setter of a property before its getter";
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
}

const fn extent(last_attribute: u64, last_rmw_operation: u64, memory_version: u64) -> Extent {
    Extent { last_attribute, last_rmw_operation, memory_version }
}

const EXTENTS: [Extent; (NEWEST - OLDEST + 1) as usize] = [
    extent(78, 12, 0),  // 14
    extent(84, 14, 0),  // 15
    extent(86, 16, 0),  // 16
    extent(87, 16, 0),  // 17
    extent(91, 16, 0),  // 18
    extent(95, 16, 0),  // 19
    extent(102, 18, 0), // 20
    extent(103, 20, 1), // 21
    extent(105, 20, 1), // 22
    extent(109, 22, 2), // 23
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

/// The name of a constant expression that LLVM has removed, and the last release that has it.
pub(crate) fn last_with_expression(constant: ConstantKind<'_>) -> Option<(&'static str, u32)> {
    Some(match constant {
        ConstantKind::Unary(_) => ("fneg", 15),
        ConstantKind::Select(_) => ("select", 16),
        ConstantKind::Compare(compare) => (compare.predicate().name()?, 18),
        ConstantKind::Binary(binary) => match binary.op().name()? {
            "add" | "sub" | "xor" => return None,
            name @ "mul" => (name, 20),
            name @ "shl" => (name, 18),
            name @ ("and" | "or" | "lshr" | "ashr") => (name, 17),
            name => (name, 14),
        },
        ConstantKind::Cast(cast) if (CastOp::ZEXT..=CastOp::FPEXT).contains(&cast.op()) => (cast.op().name()?, 17),
        _ => return None,
    })
}

/// The operands of a node's record in the oldest form that is read, and then from each release that added some.
const fn node_lengths(code: u32) -> (usize, &'static [(u32, usize)]) {
    match code {
        metadata::LOCATION => (5, &[(0, 6), (21, 8)]),
        metadata::SUBRANGE => (3, &[(0, 5)]),
        metadata::BASIC_TYPE => (6, &[(0, 7), (20, 8), (22, 9), (23, 12)]),
        metadata::FILE => (3, &[(0, 6)]),
        metadata::DERIVED_TYPE => (12, &[(0, 14), (19, 15)]),
        metadata::COMPOSITE_TYPE => (16, &[(0, 22), (20, 24), (21, 26)]),
        metadata::SUBROUTINE_TYPE | metadata::TEMPLATE_TYPE => (3, &[(0, 4)]),
        metadata::COMPILE_UNIT => (17, &[(0, 22), (22, 23), (23, 24)]),
        metadata::SUBPROGRAM => (18, &[(0, 19), (15, 20), (21, 21)]),
        metadata::NAMESPACE | metadata::GLOBAL_VAR_EXPR => (3, &[(0, 3)]),
        metadata::LEXICAL_BLOCK_FILE => (4, &[(0, 4)]),
        metadata::LEXICAL_BLOCK | metadata::MACRO | metadata::MACRO_FILE | metadata::GENERIC_SUBRANGE => (5, &[(0, 5)]),
        metadata::TEMPLATE_VALUE | metadata::COMMON_BLOCK => (6, &[(0, 6)]),
        metadata::GLOBAL_VAR => (12, &[(0, 13)]),
        metadata::LOCAL_VAR => (9, &[(0, 10)]),
        metadata::OBJC_PROPERTY => (8, &[(0, 8)]),
        metadata::IMPORTED_ENTITY => (7, &[(0, 8)]),
        metadata::MODULE | metadata::STRING_TYPE => (9, &[(0, 9)]),
        metadata::LABEL => (5, &[(0, 5), (21, 7)]),
        metadata::ASSIGN_ID => (1, &[(16, 1)]),
        metadata::SUBRANGE_TYPE => (13, &[(21, 13)]),
        _ => (0, &[]),
    }
}

/// How many operands `release` writes for the node with this record code. `None` if it has no such node, or if the
/// length varies. The last of a file's, its source, is written only when there is one.
pub(crate) fn node_length(code: u32, release: u32) -> Option<usize> {
    node_lengths(code).1.iter().rfind(|&&(first, _)| first <= release).map(|&(_, len)| len)
}

/// The fewest operands that the node with this record code is read with.
pub(crate) const fn shortest_node(code: u32) -> usize {
    node_lengths(code).0
}

/// How many metadata kinds `release` numbers itself.
fn fixed_kind_count(release: u32) -> usize {
    fixed_kinds(Release(release.max(OLDEST))).count()
}

/// The release that a producer string names. Apple's and Zig's name none: their numbers are their own.
pub(crate) fn named_by(producer: &[u8]) -> Option<u32> {
    number_after(b"LLVM", producer)
}

/// Whether a one-word integer record under a type of more than 64 bits is extended with zeros rather than its sign.
///
/// LLVM writes no such record, but Zig does. LLVM read it with zeros up to 21, as Zig up to 0.16 counts on, and
/// reads it with its sign since. Nothing in the records tells which is meant.
pub(crate) fn extends_with_zeros(producer: &[u8]) -> bool {
    named_by(producer).is_some_and(|release| release <= 21)
        || number_after(b"zig 0.", producer).is_some_and(|minor| minor <= 16)
}

fn number_after(prefix: &[u8], producer: &[u8]) -> Option<u32> {
    let version = producer.strip_prefix(prefix)?.trim_ascii_start();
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
    /// How many of the kinds that LLVM numbers itself the module lists, in their order.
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

    #[inline]
    pub(crate) fn uses_if(&mut self, feature: Feature, is_used: bool) {
        self.needs(if is_used { feature.first() } else { 0 });
    }

    /// Notes the use of a feature that later releases cannot write at all.
    pub(crate) fn uses_old(&mut self, feature: Feature) {
        self.written_by = self.written_by.min(feature.last());
    }

    /// The release of a module that states one, raised to what its records need.
    pub(crate) fn at_least(&self, stated: u32) -> u32 {
        stated.max(self.needs)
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

    /// Notes the length of a node's record.
    pub(crate) fn node(&mut self, code: u32, len: usize) {
        let mut shorter = 0;
        for &(first, longer) in node_lengths(code).1 {
            if first > 0 {
                self.shape(first, len > shorter);
            }
            shorter = longer;
        }
    }

    /// Notes the next entry of the table of metadata kinds.
    pub(crate) fn kind(&mut self, id: u64, name: &[u8]) {
        if id == self.fixed_kinds as u64 && fixed_kinds(Release::NEWEST).nth(self.fixed_kinds) == Some(name) {
            self.fixed_kinds += 1;
        }
    }

    /// The module's release, which may lie outside those supported. `named` is what the producer string says.
    pub(crate) fn decide(&self, named: Option<u32>) -> u32 {
        let listed = (OLDEST..=NEWEST).map(fixed_kind_count).rfind(|&len| len <= self.fixed_kinds);
        let mut by_kinds = (OLDEST..=NEWEST).filter(|&release| Some(fixed_kind_count(release)) == listed);
        let oldest = by_kinds.next();
        let newest = by_kinds.next_back().or(oldest).filter(|&release| release < NEWEST);
        // A module's own first kind or two may happen to be those that the next release numbers.
        let named = named.filter(|&named| self.fixed_kinds <= fixed_kind_count(named) + 2);
        let guess = named.or(oldest).unwrap_or(OLDEST);
        let bound = self.written_by.min(newest.unwrap_or(NOW)).max(OLDEST);
        // What the oldest supported release reads, older ones may have written.
        if self.needs > OLDEST { guess.min(bound).max(self.needs) } else { guess.min(bound) }
    }
}

/// The attributes that LLVM takes for absent when their value is zero. Zig writes `align 0`.
pub(crate) const ABSENT_AT_ZERO: [crate::ir::AttributeName; 6] = {
    use crate::ir::AttributeName as A;
    [A::ALIGN, A::ALIGNSTACK, A::DEREFERENCEABLE, A::DEREFERENCEABLE_OR_NULL, A::NOFPCLASS, A::UWTABLE]
};

#[cfg(test)]
mod tests {
    use super::*;

    fn with_kinds_of(release: u32) -> Evidence {
        let mut evidence = Evidence::new();
        (0..).zip(fixed_kinds(Release(release))).for_each(|(id, name)| evidence.kind(id, name));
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
