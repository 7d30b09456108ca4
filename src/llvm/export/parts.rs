//! Writing the metadata and the functions of a module, on several threads if it is large.
//!
//! Types and attribute lists are numbered ahead, so that a block needs nothing of those before it. A part that still
//! meets something new is written again, in its turn. So the bytes are those of one thread.

use std::ops::Range;

use super::Exporter;
use super::globals::StringTable;
use super::reach::{AddressUsers, block_address_users};
use crate::bitstream::BitWriter;
use crate::error::Result;
use crate::ir::TypeId;
use crate::ir::release::Feature;
use crate::ir::word::Tag;
use crate::parallel::{Workers, runs};

/// Below this many instructions and nodes, threads cost more than they save.
pub(super) const MIN_PARALLEL_BULK: usize = 16 << 10;
/// Below this many instructions, nothing is numbered ahead.
pub(super) const MIN_INSTRUCTIONS: usize = 4 << 10;
const PARTS_PER_THREAD: usize = 6;

/// The module's metadata, or some functions by their positions.
type Part = Option<Range<usize>>;

impl Exporter<'_> {
    fn number_ahead(&mut self) -> Result<()> {
        let (module, survey) = (self.module, self.survey);
        let of_constants = survey.all_constants().flat_map(|constant| module.record(constant).words);
        for &word in survey.used_by_code.iter().chain(of_constants) {
            match word.tag() {
                Tag::Type => _ = self.type_number(TypeId(word))?,
                Tag::AttributeList => self.push_attribute_list(word)?,
                _ => {}
            }
        }
        self.record.clear();
        Ok(())
    }

    /// How much has been numbered at its first use.
    fn numbered(&self) -> [usize; 4] {
        [self.types.len(), self.attributes.len(), self.bundle_tags.names.len(), self.sync_scopes.names.len()]
    }

    fn write_part(&mut self, part: Part, users: &AddressUsers) -> Result<Vec<u64>> {
        match part {
            None => self.write_module_metadata().map(|()| Vec::new()),
            Some(positions) => self.write_functions(positions, users),
        }
    }

    fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::replace(&mut self.out.bits, BitWriter::new()).into_bytes()
    }

    /// Returns the content of the module's block that comes before what `out` then has, and the bit of that block's
    /// content at which each function starts.
    pub(super) fn write_metadata_and_functions(
        &mut self,
        workers: Option<Workers>,
    ) -> Result<(Vec<Vec<u8>>, Vec<u64>)> {
        let Self { module, survey, formats, .. } = *self;
        let users =
            if self.has(Feature::BlockAddressUsers) { block_address_users(module, survey) } else { Default::default() };
        if workers.is_some() {
            self.number_ahead()?;
        }
        let Some(workers) = workers.filter(|workers| workers.threads() > 1) else {
            self.write_module_metadata()?;
            return Ok((Vec::new(), self.write_functions(0..survey.functions.len(), &users)?));
        };
        let total: usize = survey.functions.iter().map(|function| function.body.insts.len()).sum();
        let runs = runs(&survey.functions, total / (PARTS_PER_THREAD * workers.threads()), |function| {
            function.body.insts.len()
        });
        let ranges = runs.iter().scan(0, |end, run| Some(Some(std::mem::replace(end, *end + run.len())..*end)));
        let (parts, numbered): (Vec<Part>, _) = ([None].into_iter().chain(ranges).collect(), self.numbered());
        let Self { types, attributes, bundle_tags, sync_scopes, constant_numbers, .. } = &*self;
        let written = workers.in_turn(&parts, |part| {
            let (types, attributes, strings) = (types.clone(), attributes.numbers(), StringTable::default());
            let (bundle_tags, sync_scopes, constant_numbers) =
                (bundle_tags.clone(), sync_scopes.clone(), constant_numbers.clone());
            let mut copy = Exporter {
                types,
                attributes,
                strings,
                bundle_tags,
                sync_scopes,
                constant_numbers,
                ..Exporter::new(module, survey, formats)
            };
            let starts = copy.write_part(part.clone(), &users).ok().filter(|_| copy.numbered() == numbered)?;
            Some((copy.take_bytes(), starts))
        });
        let (mut content, mut starts) = (vec![self.take_bytes()], Vec::with_capacity(survey.functions.len()));
        let mut origin = 8 * content[0].len() as u64;
        for (part, written) in parts.into_iter().zip(written) {
            let (bytes, own) = match written {
                Some(written) => written,
                None => self.write_part(part, &users).map(|starts| (self.take_bytes(), starts))?,
            };
            starts.extend(own.into_iter().map(|start| origin + start));
            origin += 8 * bytes.len() as u64;
            content.push(bytes);
        }
        Ok((content, starts))
    }
}
