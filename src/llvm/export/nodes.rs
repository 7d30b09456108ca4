//! The records of metadata nodes. The model's table gives the operand of each field; the rest is here.

use super::Exporter;
use super::refusal::expressible;
use crate::error::Result;
use crate::ir::dwarf::SubprogramFlags;
use crate::ir::field::{Sort, unzigzag};
use crate::ir::nodes::{Enumerator, FixedPointType, Kind, Subprogram, at};
use crate::ir::release::{Feature, InReleases, Release};
use crate::ir::schema::{Record, Role};
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{ConstId, DebugLoc, Module, TypeId};
use crate::llvm::codes::metadata;
use crate::llvm::node_codes::{VERSIONED_LANGUAGE, code_and_form, node_length_for, size_bit};

/// More than the operands of any record of fixed length.
pub(super) const MOST_OPERANDS: usize = 32;

/// The fields whose constants the record holds as numbers, as bits.
pub(super) fn inline_fields(kind: Kind, release: Release) -> u32 {
    match kind {
        Kind::Enumerator => 1 << at::Enumerator::value,
        Kind::FixedPointType => 1 << at::FixedPointType::numerator | 1 << at::FixedPointType::denominator,
        Kind::Subrange if !release.has(Feature::BoundsAsMetadata) => 1 << at::Subrange::lower_bound,
        _ if release.has(Feature::SizesAsMetadata) => 0,
        _ => kind.schema().fields.iter().rev().fold(0, |bits, field| bits << 1 | u32::from(field.role == Role::Size)),
    }
}

/// The operands of a location after an instruction.
#[inline]
pub(super) fn location_length(release: Release) -> usize {
    4 + usize::from(release.has(Feature::ImplicitCode)) + 2 * usize::from(release.has(Feature::LocationAtoms))
}

/// How one release writes one kind of node.
#[derive(Clone)]
pub(super) struct NodeLayout {
    code: u32,
    form: u64,
    /// The operands of the record, or of its part of fixed length. `None` if the release has no such node.
    len: Option<usize>,
    /// The operand of each field. An irregular one has the last, which is in no record.
    operands: [u8; MOST_OPERANDS],
    /// The fields that are not simply a number or a reference, or that the release lacks, as bits.
    unusual: u32,
}

impl NodeLayout {
    pub(super) fn new(kind: Kind, module: &Module) -> Self {
        let release = module.release();
        let (code, mut form) = code_and_form(kind);
        if release.has(Feature::SizesAsMetadata) {
            form |= size_bit(kind);
        }
        let len = match kind {
            Kind::Tuple | Kind::Expression => Some(1),
            Kind::Enumerator => Some(3),
            Kind::Generic => Some(4),
            Kind::FixedPointType => Some(9),
            _ => node_length_for(kind, module),
        };
        let len = len.filter(|_| release.has(kind));
        let (mut operands, mut unusual) = ([MOST_OPERANDS as u8 - 1; MOST_OPERANDS], inline_fields(kind, release));
        for (position, field) in kind.schema().fields.iter().enumerate() {
            operands[position] = field.operand.unwrap_or(operands[position]);
            let is_plain = field.operand.is_some() && module.has_node_field(kind, field) && field.sort != Sort::I64;
            unusual |= u32::from(!is_plain) << position;
        }
        Self { code, form, len, operands, unusual }
    }
}

/// LLVM holds the signed fields of nodes in 32 bits.
fn signed_operand(value: i64) -> Result<u64> {
    expressible!(i32::try_from(value).is_ok(), "the number {value} in a field of 32 bits");
    Ok(value as u64)
}

/// Refuses the highest value of an optional field, which stands for its absence. `stored` is one more than the value.
fn check_optional(stored: u64) -> Result<()> {
    expressible!(stored <= u32::MAX.into(), "the number {} in an optional field of a node", u32::MAX);
    Ok(())
}

impl<'m> Exporter<'m> {
    #[inline]
    fn node_operand(&self, word: Word) -> u64 {
        if word.is_int() || word.is(Tag::Wide) {
            self.module.int(word)
        } else {
            (self.metadata_number(word) + 1).into()
        }
    }

    pub(super) fn write_node(&mut self, node: Record<'m>) -> Result<()> {
        let (kind, is_distinct) = (Kind::of(node.kind), node.storage == Storage::Distinct);
        if kind == Kind::Tuple {
            node.words.iter().for_each(|&word| self.push(self.optional_metadata(word)));
            self.emit(if is_distinct { metadata::DISTINCT_NODE } else { metadata::NODE });
            return Ok(());
        }
        let layout = &self.formats.nodes[kind as usize];
        let Some(mut len) = layout.len else { return Err(self.lacks(Some(kind.releases()), kind.schema().label)) };
        let (fields, tail) = node.words.split_at(node.words.len().min(kind.schema().fields.len()));
        let mut operands = [0; MOST_OPERANDS];
        operands[0] = layout.form | u64::from(is_distinct);
        for (position, (&word, &operand)) in fields.iter().zip(&layout.operands).enumerate() {
            operands[usize::from(operand) % MOST_OPERANDS] = if layout.unusual >> position & 1 == 0 || word.is_null() {
                self.node_operand(word)
            } else {
                self.unusual_operand(kind, position, word)?
            };
        }
        self.adjust(kind, node, &mut operands, &mut len)?;
        if self.release < Release::PRESUMED {
            self.make_early_form(node, &mut operands, &mut len)?;
        }
        if !matches!(kind, Kind::Expression | Kind::Generic | Kind::Enumerator | Kind::FixedPointType) {
            self.out.record(layout.code, &operands[..len]);
            return Ok(());
        }
        self.record.extend(&operands[..len]);
        tail.iter().for_each(|&word| self.push(self.node_operand(word)));
        match kind {
            Kind::Enumerator if self.has(Feature::WideEnumerators) => self.finish_enumerator(Enumerator(node))?,
            Kind::FixedPointType => self.finish_fixed_point(FixedPointType(node))?,
            _ => {}
        }
        self.emit(layout.code);
        Ok(())
    }

    fn unusual_operand(&self, kind: Kind, position: usize, word: Word) -> Result<u64> {
        let field = &kind.schema().fields[position];
        self.require_in(Some(field.releases), format_args!("`{}:` on {}", field.label, kind.schema().label))?;
        match field.operand {
            None => Ok(0),
            Some(_) if field.sort == Sort::I64 => signed_operand(unzigzag(self.module.int(word))),
            Some(_) => {
                let size = word.is(Tag::Constant).then(|| self.module.constant(ConstId(word)));
                match size.filter(|size| size.ty() == TypeId::I64).and_then(|size| size.as_i64()) {
                    Some(size) => Ok(size as u64),
                    None => {
                        let feature =
                            if field.role == Role::Size { Feature::SizesAsMetadata } else { Feature::BoundsAsMetadata };
                        Err(self.lacks(Some(feature.releases()), feature.description()).within(kind.schema().label))
                    }
                }
            }
        }
    }

    /// Sets the operands that do not simply hold a field.
    #[inline]
    fn adjust(&self, kind: Kind, node: Record<'_>, operands: &mut [u64; MOST_OPERANDS], len: &mut usize) -> Result<()> {
        let int = |position: usize| self.module.int(node.word(position));
        match kind {
            Kind::Location => {
                expressible!(operands[3] != 0, "a DILocation without a scope");
                operands[3] -= 1;
            }
            Kind::Generic => operands[3] = self.node_operand(node.word(at::Generic::header)),
            Kind::Enumerator => operands[0] |= int(at::Enumerator::is_unsigned) << 1,
            Kind::Namespace => operands[0] |= int(at::Namespace::export_symbols) << 1,
            Kind::Subprogram => {
                let is_definition = Subprogram(node).subprogram_flags().contains(SubprogramFlags::DEFINITION);
                expressible!(!is_definition || operands[0] & 1 == 1, "a DISubprogram definition that is not distinct");
            }
            Kind::DerivedType => check_optional(operands[12])?,
            // These two are written as they are, and absent is all ones.
            Kind::CompositeType => {
                check_optional(operands[24])?;
                operands[24] = (operands[24] as u32).wrapping_sub(1).into();
            }
            Kind::Label => {
                check_optional(operands[6])?;
                operands[6] = operands[6].wrapping_sub(1);
                operands[0] |= int(at::Label::is_artificial) << 1;
            }
            Kind::File => *len -= usize::from(node.word(at::File::source).is_null()),
            Kind::CompileUnit => {
                expressible!(operands[0] & 1 == 1, "a DICompileUnit that is not distinct");
                let (language, name) = (int(at::CompileUnit::language), int(at::CompileUnit::source_language_name));
                expressible!(language == 0 || name == 0, "a DICompileUnit with a language and a source language name");
                operands[1] = if name == 0 { language } else { name | VERSIONED_LANGUAGE };
            }
            _ => {}
        }
        Ok(())
    }

    fn finish_enumerator(&mut self, enumerator: Enumerator<'_>) -> Result<()> {
        let bits = self.integer_width(enumerator.value())?;
        self.record[1] = bits.into();
        self.push_words(self.module.constant(enumerator.value()), bits).map(drop)
    }

    fn finish_fixed_point(&mut self, fixed: FixedPointType<'_>) -> Result<()> {
        self.record[8] = signed_operand(fixed.factor())?;
        for integer in [fixed.numerator(), fixed.denominator()] {
            let Some(integer) = integer else {
                // One word, of an integer without bits.
                self.record.extend([1 << 32, 0]);
                continue;
            };
            let (bits, head) = (self.integer_width(integer)?, self.record.len());
            self.push(bits);
            self.record[head] |= self.push_words(self.module.constant(integer), bits)? << 32;
        }
        let place = [at::FixedPointType::file, at::FixedPointType::line, at::FixedPointType::scope];
        let place = place.map(|position| self.node_operand(fixed.0.word(position)));
        if self.has(Feature::FixedPointPlace) {
            self.record.extend(place);
        }
        Ok(())
    }

    /// The operands that a location has both as a node and after an instruction, and how many the release has.
    /// The scope is one more than its number.
    #[inline]
    pub(super) fn location_operands(&self, location: &DebugLoc) -> Result<([u64; 7], usize)> {
        let operands = [
            location.line.into(),
            location.column.into(),
            (self.metadata_number(location.scope) + 1).into(),
            self.optional_metadata(location.inlined_at).into(),
            location.is_implicit.into(),
            location.atom_group,
            location.atom_rank.into(),
        ];
        if location.atom_group != 0 || location.atom_rank != 0 {
            self.require(Feature::LocationAtoms)?;
        }
        if location.is_implicit {
            self.require(Feature::ImplicitCode)?;
        }
        Ok((operands, location_length(self.release)))
    }

    pub(super) fn write_location_node(&mut self, location: &DebugLoc) -> Result<()> {
        let (mut operands, len) = self.location_operands(location)?;
        operands[2] -= 1;
        self.push(false);
        self.record.extend(&operands[..len]);
        self.emit(metadata::LOCATION);
        Ok(())
    }
}
