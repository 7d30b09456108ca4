//! Telling which release of LLVM wrote a module.

use crate::ir::metadata_kinds::fixed_kinds;
use crate::ir::release::{Feature, InReleases, Release, Releases};

/// How many metadata kinds LLVM 3.8 numbers itself. Writers other than LLVM list fewer, or all of a later release.
const FEWEST_KINDS: usize = 18;

/// How many metadata kinds `release` numbers itself.
fn fixed_kind_count(release: Release) -> usize {
    fixed_kinds(release).count()
}

/// The release that a producer string names. Apple's and Zig's name none: their numbers are their own.
pub(crate) fn named_by(producer: &[u8]) -> Option<Release> {
    number_after(b"LLVM", producer).map(Release)
}

/// Whether a one-word integer record under a type of more than 64 bits is extended with zeros rather than its sign.
///
/// LLVM writes no such record, but Zig does. LLVM read it with zeros up to 21, as Zig up to 0.16 counts on, and
/// reads it with its sign since. Nothing in the records tells which is meant.
pub(crate) fn extends_with_zeros(producer: &[u8]) -> bool {
    named_by(producer).is_some_and(|release| release.has(Feature::ZeroExtendedWords))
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
    needs: Release,
    /// LLVM itself writes such records only from this release on. A vendor's LLVM may do so sooner.
    suggested: Release,
    /// No newer release writes records of these shapes.
    written_by: Release,
    /// The same, for shapes from before the presumed release. Other writers have those too, so it counts only if more says so.
    written_early_by: Release,
    /// How many of the kinds that LLVM numbers itself the module lists, in their order.
    fixed_kinds: usize,
    /// The release whose list that is, so far. The lists differ in more than length, since LLVM retired a kind.
    listed_as: Release,
    /// Whether a record has a form that only releases before the presumed one write.
    has_early_form: bool,
}

impl Evidence {
    pub(crate) fn new() -> Self {
        let Releases { first, last } = Releases::ALL;
        Self {
            needs: first,
            suggested: first,
            written_by: last,
            written_early_by: last,
            fixed_kinds: 0,
            listed_as: Release::NEWEST,
            has_early_form: false,
        }
    }

    /// Notes something that no release before `first` reads.
    #[inline]
    pub(crate) fn needs(&mut self, first: Release) {
        self.needs = self.needs.max(first);
    }

    /// Notes the use of a construct.
    #[inline]
    pub(crate) fn uses(&mut self, construct: impl InReleases) {
        self.needs(construct.releases().first);
    }

    #[inline]
    pub(crate) fn uses_if(&mut self, construct: impl InReleases, is_used: bool) {
        self.uses(if is_used { construct.releases() } else { Releases::ALL });
    }

    /// Notes something that usually means a release with the construct, and that older ones can be made to write.
    #[inline]
    pub(crate) fn suggests(&mut self, construct: impl InReleases) {
        self.suggested = self.suggested.max(construct.releases().first);
    }

    /// Notes the use of a feature that later releases cannot write at all.
    pub(crate) fn uses_old(&mut self, feature: Feature) {
        self.written_until(feature.releases().last);
        self.has_early_form |= feature.releases().last < Release::PRESUMED;
    }

    /// The release of a module that states one, raised to what its records need.
    pub(crate) fn at_least(&self, stated: Release) -> Release {
        stated.max(self.needs)
    }

    /// Notes whether a record has the operands that every release with a construct writes.
    #[inline]
    pub(crate) fn shape(&mut self, construct: impl InReleases, present: bool) {
        let before = Release(construct.releases().first.0 - 1);
        if present { self.suggests(construct) } else { self.written_until(before) }
    }

    #[inline]
    fn written_until(&mut self, last: Release) {
        let bound = if last < Release::PRESUMED { &mut self.written_early_by } else { &mut self.written_by };
        *bound = last.min(*bound);
    }

    /// Notes what another reader saw in some bodies of the same module.
    pub(crate) fn absorb(&mut self, other: &Self) {
        (self.needs, self.suggested) = (self.needs.max(other.needs), self.suggested.max(other.suggested));
        self.written_by = self.written_by.min(other.written_by);
        self.written_early_by = self.written_early_by.min(other.written_early_by);
        self.has_early_form |= other.has_early_form;
    }

    /// Notes the next entry of the table of metadata kinds.
    pub(crate) fn kind(&mut self, id: u64, name: &[u8]) {
        let position = self.fixed_kinds;
        let is_next_in = |&release: &Release| id == position as u64 && fixed_kinds(release).nth(position) == Some(name);
        let same_start =
            |&release: &Release| fixed_kinds(release).take(position).eq(fixed_kinds(self.listed_as).take(position));
        let others = Release::ALL.iter().rev().copied().filter(is_next_in).filter(same_start);
        if let Some(release) = Some(self.listed_as).filter(is_next_in).into_iter().chain(others).next() {
            (self.listed_as, self.fixed_kinds) = (release, position + 1);
        }
    }

    /// Whether the list of kinds is that of a release from 3.8 on, and ends before those of `release` do.
    pub(crate) fn lists_fewer_kinds_than(&self, release: Release) -> bool {
        (FEWEST_KINDS..fixed_kind_count(release)).contains(&self.fixed_kinds)
    }

    /// The module's release, which may lie outside those supported. `named` is what the producer string says.
    pub(crate) fn decide(&self, named: Option<Release>) -> Release {
        let has_signs_of_age = self.has_early_form || self.lists_fewer_kinds_than(Release::PRESUMED);
        let is_early = named.map_or(has_signs_of_age, |named| named < Release::PRESUMED);
        let floor = if is_early { Release::OLDEST } else { Release::PRESUMED };
        let listed = Release::ALL.iter().copied().map(fixed_kind_count).rfind(|&len| len <= self.fixed_kinds);
        let mut by_kinds = Release::ALL.iter().copied().filter(|&release| Some(fixed_kind_count(release)) == listed);
        let oldest = by_kinds.next();
        let newest = by_kinds.next_back().or(oldest).filter(|&release| release < Release::NEWEST);
        let written_by = if is_early { self.written_by.min(self.written_early_by) } else { self.written_by };
        let bound = written_by.min(newest.unwrap_or(Releases::ALL.last)).max(floor);
        // A module's own kinds may be those that later releases number, so a longer list says nothing against a name.
        let guess = named.unwrap_or(oldest.unwrap_or(floor).max(floor)).min(bound);
        // Records that are longer than the other clues allow end in a vendor's operands.
        let is_confirmed = named.is_some() && oldest.is_some();
        let suggested = Some(self.suggested).filter(|&release| release <= bound && !is_confirmed);
        // What the oldest release reads, older ones may have written.
        suggested.into_iter().chain([self.needs]).filter(|&release| release > floor).fold(guess, Release::max)
    }
}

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
        assert_eq!(named_by(b"LLVM22.1.2-rust-1.95.0-stable"), Some(Release(22)));
        assert_eq!(named_by(b"LLVM3.8.0"), Some(Release(3)));
        assert_eq!(named_by(b"APPLE_1_1500.3.9.4_0"), None);
        assert_eq!(named_by(b"zig 0.15.2"), None);
    }

    #[test]
    fn the_producer_decides_unless_the_kinds_are_too_few_for_it() {
        assert_eq!(with_kinds_of(17).decide(Some(Release(17))), Release(17));
        assert_eq!(with_kinds_of(17).decide(None), Release(16));
        assert_eq!(with_kinds_of(19).decide(Some(Release(22))), Release(19));
        assert_eq!(with_kinds_of(22).decide(Some(Release(15))), Release(15), "any kind can be the module's own");
        assert_eq!(
            with_kinds_of(19).decide(Some(Release(18))),
            Release(18),
            "`mmra` can be a kind of the module's own"
        );
        assert_eq!(with_kinds_of(14).decide(Some(Release(13))), Release(13));
        assert_eq!(with_kinds_of(11).decide(None), Release(10));
        assert_eq!(with_kinds_of(12).decide(None), Release(14), "12, 13 and 14 list the same kinds");
        assert_eq!(with_kinds_of(9).decide(Some(Release(15))), Release(14));
        assert_eq!(with_kinds_of(23).decide(Some(Release(24))), Release(24));
    }

    #[test]
    fn short_records_make_a_module_early_only_beside_other_signs() {
        let mut evidence = with_kinds_of(18);
        evidence.shape(Feature::Partitions, false);
        assert_eq!(evidence.decide(None), Release(18));
        evidence.uses_old(Feature::UntypedByVal);
        assert_eq!((evidence.decide(None), evidence.decide(Some(Release(18)))), (Release(8), Release(18)));
    }

    #[test]
    fn what_a_module_needs_outweighs_the_shapes_of_its_records() {
        let mut evidence = Evidence::new();
        evidence.shape(Feature::GlobalCodeModel, false);
        assert_eq!(evidence.decide(Some(Release(22))), Release(17));
        evidence.uses(Feature::MetadataInBundles);
        assert_eq!(evidence.decide(None), Release(20));
    }
}
