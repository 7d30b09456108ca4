//! The top level of a text.

use super::parser::Parser;
use crate::error::Result;
use crate::ir::release::{Feature, Spelling};
use crate::ir::{DataLayout, DefaultSpaces};
use crate::parallel::Workers;
use crate::text_position::BYTE_ORDER_MARK;

/// Some lines of module-level assembly, their CPU and their features.
pub(super) type AssemblyPart = (Vec<u8>, Vec<u8>, Vec<u8>);

impl Parser<'_> {
    pub(super) fn whole_text(&mut self, workers: Workers) -> Result<()> {
        self.seek(if self.text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 });
        let (first, mut assembly) = (self.at, Vec::new());
        self.choose_pointers();
        self.header()?;
        if workers.threads() > 1 {
            self.read_in_parts(workers, first, &mut assembly)?;
        }
        self.top_level(self.text.len(), first, &mut assembly)?;
        self.module.set_assembly_parts(assembly).map_err(|error| self.error_at(first, error.message()))?;
        self.annotation_maps()
    }

    /// Reads the items that start before `end`. The text's own first token is at `first`.
    pub(super) fn top_level(&mut self, end: usize, first: usize, assembly: &mut Vec<AssemblyPart>) -> Result<()> {
        while self.at < end {
            self.tick()?;
            let start = self.at;
            match self.peek() {
                b'!' => self.metadata_definition()?,
                b'@' => self.global_definition()?,
                b'%' => self.type_definition()?,
                b'$' => self.comdat_definition()?,
                b'^' => self.note_summary_entry()?,
                _ if self.eat_word("define") => self.function(true, start)?,
                _ if self.eat_word("declare") => self.function(false, start)?,
                _ if self.eat_word("attributes") => self.attribute_group()?,
                _ if self.eat_word("module") => assembly.push(self.assembly()?),
                _ if self.eat_word("uselistorder") => self.typed_constant().and_then(|_| self.use_list_order())?,
                _ if self.eat_word("uselistorder_bb") => self.block_use_list_order()?,
                _ if self.is_at_word("target") || self.is_at_word("source_filename") => {
                    return Err(self.error_at(start, format_args!("{} must come before all else", self.shown(start))));
                }
                _ => return Err(self.stray(start == first)),
            }
        }
        Ok(())
    }

    fn assigned_string(&mut self) -> Result<Vec<u8>> {
        self.expect(b'=')?;
        Ok(self.string()?.into_owned())
    }

    fn header(&mut self) -> Result<()> {
        let mut layout_start = 0;
        loop {
            if self.eat_word("source_filename") {
                self.module.header.source_filename = self.assigned_string()?;
            } else if !self.eat_word("target") {
                break;
            } else if self.eat_word("triple") {
                self.module.header.target_triple = self.assigned_string()?;
            } else if self.is_at_word("datalayout") {
                layout_start = self.at;
                self.skip_token();
                self.module.header.data_layout = self.assigned_string()?;
            } else {
                return Err(self.expected_among("`triple` or `datalayout`", &["triple", "datalayout"]));
            }
        }
        let (layout, outcome) = DataLayout::with_first_fault(&self.module);
        (self.layout, self.spaces) = (layout, DefaultSpaces::of(&self.module));
        self.checked(outcome, layout_start)
    }

    /// What follows `module`.
    fn assembly(&mut self) -> Result<AssemblyPart> {
        self.expect_word("asm")?;
        let (mut part, start) = (AssemblyPart::default(), self.at);
        if self.peek() == b'(' {
            self.require(Feature::AsmProperties, Feature::AsmProperties.description(), start)?;
            self.list(*b"()", |this| {
                let property = match () {
                    () if this.eat_label("target_cpu") => &mut part.1,
                    () if this.eat_label("target_features") => &mut part.2,
                    () => return Err(this.expected_among("a property of assembly", &["target_cpu", "target_features"])),
                };
                this.string().map(|value| *property = value.into_owned())
            })?;
        }
        loop {
            part.0.extend_from_slice(&self.string()?);
            // Earlier releases drop an empty line.
            if self.module.has(Spelling::AssemblyParts) || part.0.last().is_some_and(|&last| last != b'\n') {
                part.0.push(b'\n');
            }
            if self.peek() != b'"' {
                return Ok(part);
            }
            self.require(Spelling::AssemblyParts, Spelling::AssemblyParts.description(), self.at)?;
        }
    }

    fn block_use_list_order(&mut self) -> Result<()> {
        self.global_of_any_type()?;
        self.expect(b',')?;
        self.name_after(b'%', "the label of a block")?;
        self.use_list_order()
    }
}
