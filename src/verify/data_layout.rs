//! The data layout string: its form, and the little of it that other rules need.

use foldhash::HashMap;

use super::Verifier;
use crate::ir::release::{Release, Rule};
use crate::ir::typing::{Abridged, Checked, require};
use crate::ir::{CastOp, TypeId};

#[derive(Clone, Copy)]
pub(super) struct PointerWidths {
    pub(super) bits: u32,
    pub(super) index_bits: u32,
}

#[derive(Default)]
pub(super) struct DataLayout {
    pointers: HashMap<u32, PointerWidths>,
}

fn number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|&number| number < 1 << 24 && !text.starts_with('+'))
}

/// Whether these are an alignment and perhaps a preferred one that is no less, in bits.
fn are_alignments(fields: &[&str], may_be_zero: bool) -> bool {
    let is_valid = |bits: u32| bits.is_multiple_of(8) && bits.is_power_of_two() || bits == 0 && may_be_zero;
    let bits: Option<Vec<u32>> = fields.iter().map(|field| number(field).filter(|&bits| is_valid(bits))).collect();
    bits.is_some_and(|bits| (1..=2).contains(&bits.len()) && bits.is_sorted())
}

impl DataLayout {
    pub(super) fn read(&mut self, text: &[u8], release: Release) -> Checked {
        for part in text.split(|&byte| byte == b'-').filter(|_| !text.is_empty()) {
            let is_understood = str::from_utf8(part).ok().and_then(|part| self.read_part(part)) == Some(true);
            // Releases before 20 pass much that is malformed, and those after 22 have further forms.
            require!(
                is_understood || !release.has(Rule::WellFormedLayout),
                "the data layout has a malformed part, \"{}\"",
                Abridged(part)
            );
        }
        Ok(())
    }

    fn read_part(&mut self, part: &str) -> Option<bool> {
        let (letter, rest) = part.split_at_checked(1)?;
        let fields: Vec<&str> = rest.split(':').collect();
        let is_positive = |field: &&str| number(field).is_some_and(|number| number > 0);
        Some(match (letter, &fields[..]) {
            ("e" | "E", [""]) | ("s", _) => true,
            ("m", ["", style]) => ["e", "l", "o", "m", "x", "w", "a"].contains(style),
            ("A" | "G" | "P", [space]) => number(space).is_some(),
            ("S", _) => fields.len() == 1 && are_alignments(&fields, true),
            ("F", [field]) => are_alignments(&[field.strip_prefix(['i', 'n'])?], false),
            ("n", ["i", spaces @ ..]) => !spaces.is_empty() && spaces.iter().all(is_positive),
            ("n", widths) => widths.iter().all(is_positive),
            ("i" | "f" | "v", [width, alignments @ ..]) => is_positive(width) && are_alignments(alignments, false),
            ("a", ["" | "0", alignments @ ..]) => are_alignments(alignments, true),
            ("p", [space, bits, rest @ ..]) => {
                let space = space.trim_start_matches(['u', 'e']).split('(').next()?;
                let (alignments, index) = rest.split_at(rest.len().min(2));
                let widths = PointerWidths { bits: number(bits)?, index_bits: number(index.first().unwrap_or(bits))? };
                self.pointers.insert(if space.is_empty() { 0 } else { number(space)? }, widths);
                index.len() <= 1 && (1..=widths.bits).contains(&widths.index_bits) && are_alignments(alignments, false)
            }
            _ => false,
        })
    }
}

impl Verifier<'_> {
    /// The widths of a pointer, or of the pointers of a vector.
    pub(super) fn pointer_widths(&self, ty: TypeId) -> Option<PointerWidths> {
        let listed = self.layout.pointers.get(&self.module.pointer_lane_space(ty)?).or(self.layout.pointers.get(&0));
        Some(listed.copied().unwrap_or(PointerWidths { bits: 64, index_bits: 64 }))
    }

    #[inline]
    pub(super) fn check_address_width(&self, op: CastOp, from: TypeId, to: TypeId) -> Checked {
        if op == CastOp::PTRTOADDR
            && let Some(PointerWidths { index_bits, .. }) = self.pointer_widths(from)
        {
            let fits = self.module.integer_lane_bits(to) == Some(index_bits);
            require!(fits, "`ptrtoaddr` must give the {index_bits} bits of an address, not {}", self.module.brief(to));
        }
        Ok(())
    }

    pub(super) fn check_atomic_pointer(&self, ty: TypeId) -> Checked {
        let lanes = self.module.vector_shape(ty).map_or(1, |shape| u64::from(shape.0));
        let bits = self.pointer_widths(ty).map_or(8, |widths| u64::from(widths.bits) * lanes);
        require!(
            bits >= 8 && bits.is_power_of_two(),
            "an atomic access takes a power of two of bytes, not {bits} bits"
        );
        Ok(())
    }
}
