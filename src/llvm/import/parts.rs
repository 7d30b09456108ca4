//! Reading the metadata and the bodies of a module, on several threads if it is large.
//!
//! One importer reads the metadata and the first bodies. Copies of it each read a later run of bodies, and are merged
//! in order, so that every string and record gets the index that one thread gives it. The run of a copy that meets a
//! fault or an early form is read again by the first.

use super::attachments::Attachment;
use super::importer::Importer;
use super::index::INDEXED;
use super::module::Rest;
use super::tables::Tables;
use crate::bitstream::{Bookmark, RecordBuffer};
use crate::error::Result;
use crate::ir::body::BodyData;
use crate::ir::offshoot::Offshoot;
use crate::ir::table::Entry;
use crate::ir::word::{GlobalId, Tag, Word};
use crate::limits::Budget;
use crate::llvm::codes::metadata::STRINGS;
use crate::llvm::import::BitcodeModule;
use crate::parallel::Workers;

/// The fewest bits that are worth a thread.
const MIN_PART_BITS: u64 = 1 << 19;

type Bodies = [(GlobalId, Bookmark)];

/// What a copy of the importer made of some bodies.
struct Part {
    tables: Tables,
    spent: u64,
    new: Offshoot,
    shared_attachments: usize,
}

/// Cuts the bodies into runs of about the same length. The first goes with `metadata` bits more.
fn runs(mut bodies: &Bodies, metadata: u64, total: u64, count: usize) -> Vec<&Bodies> {
    let (mut runs, mut left, mut taken) = (Vec::new(), total, metadata);
    for later in (1..=count as u64).rev() {
        let fits = |body: &&(GlobalId, Bookmark)| {
            let fits = later == 1 || taken + body.1.bit_len() / 2 < left / later;
            taken += body.1.bit_len() * u64::from(fits);
            fits
        };
        let run;
        (run, bodies) = bodies.split_at(bodies.iter().take_while(fits).count());
        runs.extend(Some(run).filter(|run| !run.is_empty() || later == count as u64));
        left -= std::mem::take(&mut taken);
    }
    runs
}

fn read_part(
    tables: Tables,
    source: &BitcodeModule<'_>,
    budget: &Budget,
    blocks: (&[Bookmark], &Bodies),
) -> Option<Part> {
    let mut copy = Importer::with_tables(tables, source, budget);
    if copy.index_metadata(blocks.0).is_none() {
        copy.read_module_metadata(blocks.0).ok()?;
    }
    let new = Offshoot::starting_at(&copy.module);
    let (spent, shared_attachments) = (budget.spent() + copy.owed, copy.kinds.on_globals.len());
    copy.read_bodies(blocks.1).ok()?;
    let spent = budget.spent() + copy.owed - spent;
    (!copy.metadata.early.are_pending()).then(|| Part { tables: copy.into_tables(), spent, new, shared_attachments })
}

impl Importer<'_> {
    pub(super) fn read_rest(&mut self, rest: &Rest) -> Result<()> {
        let metadata: u64 = rest.metadata.iter().map(Bookmark::bit_len).sum();
        let bodies: u64 = rest.bodies.iter().map(|body| body.1.bit_len()).sum();
        let workers =
            Workers::new(self.trace.is_none() && bodies >= MIN_PART_BITS && metadata + bodies >= 2 * MIN_PART_BITS);
        let count = workers.threads().min(1 + (bodies / MIN_PART_BITS) as usize);
        // A bit of a string takes far less time than one of a record.
        let strings = rest.metadata.first().filter(|_| count > 1).and_then(|&block| self.leading_blob_bits(block));
        let metadata = metadata - strings.unwrap_or(0) * 7 / 8;
        let runs = runs(&rest.bodies, metadata, metadata + bodies, count);
        let (source, later) = (self.source, &runs[1..]);
        let copies = later.iter().map(|&run| (self.copy_tables(), self.budget.part(count), run)).collect();
        let (first, parts) = workers.join(
            || self.read_module_metadata(&rest.metadata).and_then(|()| self.read_bodies(runs[0])),
            || workers.each(copies, |(tables, budget, run)| read_part(tables, source, &budget, (&rest.metadata, run))),
        );
        first?;
        for (part, run) in parts.into_iter().zip(later) {
            match part.filter(|part| self.can_take(part)) {
                Some(part) => self.take(part, run, workers)?,
                None => self.read_bodies(run)?,
            }
        }
        Ok(())
    }

    fn leading_blob_bits(&self, block: Bookmark) -> Option<u64> {
        let mut reader = self.reader.clone();
        reader.resume(block);
        reader.enter();
        reader.next_keeping_blob(&mut RecordBuffer::new(), STRINGS.into()).ok()?;
        reader.take_blob().map(|blob| 8 * blob.len() as u64)
    }

    fn can_take(&self, part: &Part) -> bool {
        // A damaged index may count other things than the block holds.
        let (own, other) = (&self.metadata.by_id, &part.tables.metadata.by_id);
        let is_same =
            |(own, other): (&Word, &Word)| own == other || other.index() >= INDEXED && own.tag() == other.tag();
        let agrees = own.len() == other.len() && own.iter().zip(other).all(is_same);
        agrees && !self.metadata.early.are_pending() && Offshoot::fits(&self.module, &part.tables.module)
    }

    fn take(&mut self, part: Part, run: &Bodies, workers: Workers) -> Result<()> {
        let Part { mut tables, spent, mut new, shared_attachments } = part;
        let (module, other) = (&mut self.module, &mut tables.module);
        new.take_strings(module, other);
        new.take_uniqued(&Offshoot::UNIQUED, module, other);
        let mut bodies: Vec<Box<BodyData>> =
            run.iter().filter_map(|body| other.bodies[body.0.index()].take()).collect();
        let (from, to) = (other.table(Tag::Node), module.table_mut(Tag::Node));
        let entries = &from.entries[new.shared(Tag::Node)..];
        new.extend(Tag::Node, (to.len()..to.len() + entries.len()).map(|index| Word::new(Tag::Node, index)));
        let by_id = &self.metadata.by_id;
        let own = |word: Word| new.get(word).unwrap_or_else(|| by_id[word.index() - INDEXED]);
        let append_nodes = || {
            let first = entries.first().map_or(from.words.len(), |entry| entry.start as usize);
            let shift = (to.words.len() as u32).wrapping_sub(first as u32);
            to.entries.extend(entries.iter().map(|&entry| Entry { start: entry.start.wrapping_add(shift), ..entry }));
            to.words.extend(from.words[first..].iter().map(|&word| own(word)));
        };
        let renumber = |(): &mut (), body: &mut Box<BodyData>| body.for_each_word_mut(|word| *word = own(*word));
        workers.join(append_nodes, || workers.map(bodies.iter_mut().collect(), || (), renumber));
        run.iter().zip(bodies).for_each(|(place, body)| module.set_body_data(place.0, Some(body)));

        let attachments = tables.kinds.on_globals[shared_attachments..].iter();
        self.kinds.on_globals.extend(attachments.map(|&it| Attachment { node: own(it.node), ..it }));
        self.metadata.first_unresolved = module.table(Tag::Node).len();
        self.metadata.longest_records.absorb(&tables.metadata.longest_records);
        self.evidence.absorb(&tables.evidence);
        self.types.has_opaque_pointers |= tables.types.has_opaque_pointers;
        tables.left_out.retain(|part| !self.left_out.contains(part));
        self.left_out.append(&mut tables.left_out);
        self.owed += spent;
        self.settle(0)
    }
}
