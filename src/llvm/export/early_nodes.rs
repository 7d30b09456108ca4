//! Turning the operands of a node into the form that its record had in an early release.

use super::Exporter;
use super::nodes::MOST_OPERANDS;
use super::refusal::expressible;
use crate::error::Result;
use crate::ir::dwarf::{ChecksumKind, EmissionKind, NameTableKind};
use crate::ir::field::zigzag;
use crate::ir::named::Names;
use crate::ir::nodes::{Enumerator, Kind, at};
use crate::ir::release::Feature;
use crate::ir::schema::Record;
use crate::ir::{TypeId, dwarf::SubprogramFlags};
use crate::llvm::early_forms::*;

impl Exporter<'_> {
    pub(super) fn make_early_form(
        &self,
        node: Record<'_>,
        operands: &mut [u64; MOST_OPERANDS],
        len: &mut usize,
    ) -> Result<()> {
        let (kind, distinct) = (Kind::of(node.kind), operands[0] & 1);
        match kind {
            Kind::Subprogram if !self.has(Feature::SubprogramFlags) => {
                let (later, place) = (*operands, operand_of(kind, at::Subprogram::subprogram_flags));
                let mut rest = later[place] & !VIRTUALITY;
                SUBPROGRAM_OPERANDS.iter().zip(later).for_each(|(&early, operand)| operands[early] = operand);
                operands[SUBPROGRAM_OPERANDS[place]] &= VIRTUALITY;
                for (early, SubprogramFlags(flag)) in SUBPROGRAM_FLAGS {
                    operands[early] = u64::from(rest & u64::from(flag) != 0);
                    rest &= !u64::from(flag);
                }
                if rest != 0 {
                    self.require(Feature::SubprogramFlags)?;
                }
                (operands[0], *len) = (FIRST_VERSION | distinct, SUBPROGRAM_OPERANDS[*len - 1] + 1);
            }
            Kind::GlobalVariable if !self.has(Feature::VariableTemplates) => {
                // The declaration follows an operand that is no longer used.
                let declaration = operand_of(kind, at::GlobalVariable::declaration);
                operands.swap(declaration, declaration + 1);
                operands[0] = FIRST_VERSION | distinct;
            }
            Kind::Subrange if !self.has(Feature::BoundsAsMetadata) => {
                expressible!(operands[1] != 0, "a DISubrange without a count in {}", self.release);
                (operands[0], operands[2], *len) = (FIRST_VERSION | distinct, zigzag(operands[2] as i64), 3);
            }
            Kind::Enumerator if !self.has(Feature::WideEnumerators) => {
                let value = self.module.constant(Enumerator(node).value());
                match value.as_i64().filter(|_| value.ty() == TypeId::I64) {
                    Some(value) => (operands[0], operands[1]) = (operands[0] & 3, zigzag(value)),
                    None => self.require(Feature::WideEnumerators)?,
                }
            }
            Kind::File => self.require_named(ChecksumKind::NAMES, operands[3], ChecksumKind::SHA256.0)?,
            Kind::CompileUnit => {
                let [emission, names] = [at::CompileUnit::emission_kind, at::CompileUnit::name_table_kind]
                    .map(|field| operands[operand_of(kind, field)]);
                self.require_named(EmissionKind::NAMES, emission, EmissionKind::DEBUG_DIRECTIVES_ONLY.0)?;
                if names > NameTableKind::GNU.0.into() {
                    self.require(Feature::NameTableKinds)?;
                }
            }
            _ => {}
        }
        if let Some((operand, _)) = inserted_field(kind).filter(|(_, field)| !self.release.has(field.releases)) {
            operands.copy_within(operand + 1.., operand);
        }
        Ok(())
    }

    /// Refuses the value `late` where the release lacks it. Its tools index a table by it without a check.
    fn require_named(&self, names: &Names, value: u64, late: u32) -> Result<()> {
        if value != u64::from(late) {
            return Ok(());
        }
        self.require_in(names.releases_of(value), format_args!("`{}`", names.name_of(late).unwrap_or_default()))
    }
}
