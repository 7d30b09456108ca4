//! Attributes.

use super::printer::{Printer, keyword};
use crate::ir::attributes::{Kind, names::ATTRIBUTE_ROWS};
use crate::ir::release::Spelling;
use crate::ir::word::Word;
use crate::ir::{Attribute, AttributeKind, AttributeName, AttributeSetId};

/// By an attribute's number: its position in `ATTRIBUTE_ROWS`.
const RANKS: [u8; 256] = {
    let (mut ranks, mut row) = ([u8::MAX; 256], 0);
    while row < ATTRIBUTE_ROWS.len() {
        ranks[ATTRIBUTE_ROWS[row].name.0 as usize] = row as u8;
        row += 1;
    }
    ranks
};

const ALLOCATION_KINDS: [(u64, &str); 6] =
    [(1, "alloc"), (2, "realloc"), (4, "free"), (8, "uninitialized"), (16, "zeroed"), (32, "aligned")];

const CAPTURED: [(u64, &str); 4] = [(3, "address"), (1, "address_is_null"), (12, "provenance"), (4, "read_provenance")];

#[rustfmt::skip]
const FLOAT_CLASSES: [(u64, &str); 16] = [
    (0x3ff, "all"),
    (0x003, "nan"), (0x001, "snan"), (0x002, "qnan"),
    (0x204, "inf"), (0x004, "ninf"), (0x200, "pinf"),
    (0x060, "zero"), (0x020, "nzero"), (0x040, "pzero"),
    (0x090, "sub"), (0x010, "nsub"), (0x080, "psub"),
    (0x108, "norm"), (0x008, "nnorm"), (0x100, "pnorm"),
];

const DENORMAL_MODES: [&str; 4] = ["ieee", "preservesign", "positivezero", "dynamic"];

const ACCESSES: [&str; 4] = ["none", "read", "write", "readwrite"];

impl<'m> Printer<'m, '_> {
    /// The attributes of a set, in LLVM's order.
    pub(super) fn sorted_attributes(&self, set: AttributeSetId) -> Vec<Attribute<'m>> {
        let module = self.module;
        let mut attributes: Vec<_> = module.attribute_set(set).attributes().map(|id| module.attribute(id)).collect();
        attributes.sort_by_key(|attribute| {
            let name = match attribute.name() {
                // With a size, it stands among the attributes that have a number.
                Some(AttributeName::DEAD_ON_RETURN) if attribute.0.kind == Kind::Integer as u8 => {
                    Some(AttributeName::CAPTURES)
                }
                name => name,
            };
            (attribute.0.kind, name.and_then(|name| RANKS.get(name.0 as usize)).unwrap_or(&u8::MAX))
        });
        attributes
    }

    pub(super) fn attribute_set(&mut self, set: AttributeSetId, is_in_group: bool) {
        for (position, attribute) in self.sorted_attributes(set).into_iter().enumerate() {
            self.out.text_if(position > 0, " ");
            self.attribute(attribute, is_in_group);
        }
    }

    /// A space and a set, if there is one.
    #[inline]
    pub(super) fn spaced_attributes(&mut self, set: Option<AttributeSetId>) {
        if let Some(set) = set {
            self.out.text(" ");
            self.attribute_set(set, false);
        }
    }

    pub(super) fn attribute(&mut self, attribute: Attribute<'m>, is_in_group: bool) {
        if let Some(name) = attribute.name() {
            match RANKS.get(name.0 as usize).and_then(|&rank| AttributeName::NAMES.values.get(usize::from(rank))) {
                Some((_, text)) => self.out.text(text),
                None => keyword!(self, AttributeName, name),
            };
        }
        match attribute.kind() {
            AttributeKind::Flag(_) => {}
            AttributeKind::Text(text) => _ = self.out.quoted(text.key()).quoted_if_any("=", text.value()),
            AttributeKind::Integer(integer) => self.attribute_number(integer.name(), integer.value(), is_in_group),
            AttributeKind::Typed(typed) => {
                if let Some(ty) = typed.ty() {
                    self.out.text("(");
                    self.ty(ty.0);
                    self.out.text(")");
                }
            }
            AttributeKind::Range(range) => {
                self.out.text("(");
                self.ty(self.type_of(range.lower().0).0);
                self.out.text(" ");
                self.bounds([range.lower().0, range.upper().0]);
            }
            AttributeKind::RangeList(list) => {
                self.out.text("(");
                self.list(list.ranges(), |printer, (lower, upper)| {
                    printer.out.text("(");
                    printer.bounds([lower.0, upper.0]);
                });
                self.out.text(")");
            }
        }
    }

    fn bounds(&mut self, bounds: [Word; 2]) {
        self.list(bounds, |printer, bound| printer.bare_integer(bound, false));
        self.out.text(")");
    }

    fn attribute_number(&mut self, name: AttributeName, value: u64, is_in_group: bool) {
        let (high, low) = ((value >> 32) as u32, value as u32);
        match name {
            AttributeName::ALIGN | AttributeName::ALIGNSTACK if is_in_group => _ = self.out.text("=").unsigned(value),
            AttributeName::ALIGN => _ = self.out.text(" ").unsigned(value),
            AttributeName::DEAD_ON_RETURN if value == u64::MAX => {}
            AttributeName::UWTABLE if matches!(value, 1 | 2) => _ = self.out.text_if(value == 1, "(sync)"),
            _ => {
                self.out.text("(");
                match name {
                    AttributeName::ALLOCSIZE if low == u32::MAX => _ = self.out.unsigned(high),
                    AttributeName::ALLOCSIZE | AttributeName::VSCALE_RANGE => {
                        self.out.unsigned(high).text(",").unsigned(low);
                    }
                    AttributeName::ALLOCKIND => {
                        self.out.text("\"");
                        self.bit_names(value, &ALLOCATION_KINDS, ",", "");
                        self.out.text("\"");
                    }
                    AttributeName::NOFPCLASS => self.bit_names(value, &FLOAT_CLASSES, " ", "none"),
                    AttributeName::CAPTURES => self.captures(value >> 4, value & 15),
                    AttributeName::DENORMAL_FPENV if value < 256 => self.denormal_modes(value & 15, value >> 4),
                    AttributeName::MEMORY => self.memory(value),
                    _ => _ = self.out.unsigned(value),
                }
                self.out.text(")");
            }
        }
    }

    /// Takes each name whose bits are all set. Bits that are left over follow as a number.
    fn bit_names(&mut self, value: u64, names: &[(u64, &str)], separator: &str, empty: &str) {
        let mut rest = value;
        for &(bits, name) in names {
            if rest & bits == bits {
                self.out.text_if(rest != value, separator).text(name);
                rest &= !bits;
            }
        }
        if rest != 0 {
            self.out.text_if(rest != value, separator).unsigned(rest);
        }
        self.out.text_if(value == 0, empty);
    }

    fn captures(&mut self, elsewhere: u64, by_result: u64) {
        if elsewhere != 0 || by_result == 0 {
            self.bit_names(elsewhere, &CAPTURED, ", ", "none");
        }
        if by_result != elsewhere {
            self.out.text_if(elsewhere != 0, ", ").text("ret: ");
            self.bit_names(by_result, &CAPTURED, ", ", "none");
        }
    }

    /// Each mode has two bits for results and two for operands.
    fn denormal_modes(&mut self, general: u64, of_float: u64) {
        let modes = [
            (general != 0 || of_float == 0).then_some(("", general)),
            (of_float != general).then_some(("float: ", of_float)),
        ];
        self.list(modes.into_iter().flatten(), |printer, (label, mode)| {
            let (output, input) = (DENORMAL_MODES[mode as usize & 3], DENORMAL_MODES[mode as usize >> 2]);
            printer.out.text(label).text(output).text_if(input != output, "|").text_if(input != output, input);
        });
    }

    /// The value has two bits for each location, and in its top byte the version of their order.
    fn memory(&mut self, value: u64) {
        let access = |position: u32| (value >> (2 * position)) as usize & 3;
        let (other, errno, targets) = match value >> 56 {
            0 => (access(2), access(2), [0, 0]),
            _ => (access(3), access(2), [access(4), access(5)]),
        };
        let is_joint = self.module.has(Spelling::JointTargetMemory) && targets[0] == targets[1];
        let locations = [
            ("argmem: ", access(0)),
            ("inaccessiblemem: ", access(1)),
            ("errnomem: ", errno),
            (if is_joint { "target_mem: " } else { "target_mem0: " }, targets[0]),
            ("target_mem1: ", targets[1]),
        ];
        let has_targets = self.module.has(Spelling::TargetMemory) || targets != [0, 0];
        let known = &locations[..if has_targets { 5 - usize::from(is_joint) } else { 3 }];
        let special = known.iter().copied().filter(|location| location.1 != other);
        let default = (other != 0 || special.clone().next().is_none()).then_some(("", other));
        self.list(default.into_iter().chain(special), |printer, (label, access)| {
            printer.out.text(label).text(ACCESSES[access]);
        });
    }
}
