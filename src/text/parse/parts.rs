//! Reading a large text on several threads.
//!
//! One parser reads up to the first function, which brings the named types. Copies of it each read a later run of
//! functions or numbered nodes, and are merged in order. A run starts at a line that only looks like the start of such an
//! item, so it counts only if the parser before it ends just there. What a copy cannot take, the first reads itself.

use memchr::memmem;

use super::cursor::Name;
use super::metadata::LOCATION;
use super::module::AssemblyPart;
use super::parser::{Parser, Symbol};
use crate::error::{Result, ensure};
use crate::ir::body::BodyData;
use crate::ir::globals::at;
use crate::ir::offshoot::Offshoot;
use crate::ir::table::Storage;
use crate::ir::word::{GlobalId, Tag, TypeId, Word};
use crate::ir::{DataLayout, DebugLoc, nodes};
use crate::parallel::Workers;

/// The fewest bytes that are worth a thread.
pub(super) const MIN_PART_LEN: usize = 256 << 10;

/// What a copy has read, from `start` to where it stands.
struct Part<'t> {
    start: usize,
    copy: Parser<'t>,
    new: Offshoot,
    /// How many definitions of globals and unchecked constants it started with.
    shared: [usize; 2],
}

/// The first line from `from` on that starts as a function or a numbered node does.
fn next_start(text: &[u8], from: usize) -> Option<usize> {
    let mut starts = memchr::memchr_iter(b'\n', &text[from..]).map(|end| from + end + 1);
    starts.find(|&start| text[start..].starts_with(b"define ") || matches!(text[start..], [b'!', b'0'..=b'9', ..]))
}

impl<'t> Parser<'t> {
    fn copy(&self, parts: usize) -> Self {
        let mut copy = Self::new(&[], self.module.release, *self.budget.limits());
        (copy.text, copy.length, copy.has_crlf, copy.is_strict) =
            (self.text, self.length, self.has_crlf, self.is_strict);
        (copy.budget, copy.module, copy.layout) =
            (self.budget.part(parts), self.module.clone(), DataLayout::with_first_fault(&self.module).0);
        (copy.spaces, copy.types, copy.constants) = (self.spaces, self.types.clone(), self.constants.clone());
        (copy.globals, copy.attributes, copy.metadata) =
            (self.globals.clone(), self.attributes.clone(), self.metadata.clone());
        copy
    }

    /// What a copy may not change, as it would take more than renumbering to merge.
    fn fixed_counts(&self) -> [usize; 6] {
        [
            self.types.by_name.len(),
            self.globals.comdats.len(),
            self.globals.next_number as usize,
            self.constants.block_addresses.len() + self.locals.gapped_blocks.len(),
            self.metadata.sparse_slots.len(),
            self.remarks.len(),
        ]
    }

    fn read_part(mut self, start: usize, end: usize) -> Option<Part<'t>> {
        let (new, fixed) = (Offshoot::starting_at(&self.module), self.fixed_counts());
        let shared = [self.globals.defined.len(), self.constants.unchecked.len()];
        self.seek(start);
        while self.at < end {
            self.tick().ok()?;
            match (self.at, self.rest()) {
                (_, [b'!', b'0'..=b'9', ..]) => self.metadata_definition().ok()?,
                (keyword, _) if self.eat_word("define") => self.function(true, keyword).ok()?,
                (keyword, _) if self.eat_word("declare") => self.function(false, keyword).ok()?,
                _ => break,
            }
        }
        (self.fixed_counts() == fixed).then_some(Part { start, copy: self, new, shared })
    }

    /// Reads as much of the text as threads can share.
    pub(super) fn read_in_parts(
        &mut self,
        workers: Workers,
        first: usize,
        assembly: &mut Vec<AssemblyPart>,
    ) -> Result<()> {
        let text = self.text;
        let Some(code) = next_start(text, self.at) else { return Ok(()) };
        self.top_level(code, first, assembly)?;
        let (from, left) = (self.at, text.len() - self.at);
        let count = workers.threads().min(left / MIN_PART_LEN);
        if count < 2 || !self.metadata.slots.is_empty() || !self.metadata.sparse_slots.is_empty() {
            return Ok(());
        }
        let mut starts: Vec<usize> =
            (1..count).filter_map(|part| next_start(text, from + left / count * part)).collect();
        // A copy stops at the attribute groups, which stand before the nodes.
        if let Some(&own_end) = starts.first() {
            starts.extend(memmem::find(&text[own_end..], b"\n!0 = ").map(|at| own_end + at + 1));
        }
        starts.sort_unstable();
        starts.dedup();
        let ends = starts.iter().copied().skip(1).chain([text.len()]);
        let copies = starts.iter().zip(ends).map(|(&start, end)| (self.copy(starts.len()), start, end)).collect();
        let (own, parts) = workers.join(
            || self.top_level(starts.first().map_or(0, |&start| start), first, assembly),
            || workers.each(copies, |(copy, start, end): (Self, usize, usize)| copy.read_part(start, end)),
        );
        own?;
        for part in parts.into_iter().flatten() {
            self.top_level(part.start, first, assembly)?;
            // A remark may be about the item after it.
            if self.at == part.start && self.remarks.is_empty() && Offshoot::fits(&self.module, &part.copy.module) {
                self.has_taken_parts = true;
                self.take(part, workers)?;
            }
        }
        Ok(())
    }

    /// Its errors need no place, since one thread then reads the text again.
    fn take(
        &mut self,
        Part { mut copy, mut new, shared: [defined, unchecked], .. }: Part<'t>,
        workers: Workers,
    ) -> Result<()> {
        new.take_strings(&mut self.module, &copy.module);
        let (types, others) = Offshoot::UNIQUED.split_at(1);
        new.take_uniqued(types, &mut self.module, &copy.module);
        let mut symbols: Vec<(Name<'t>, Symbol)> = copy.globals.by_name.drain().collect();
        symbols.sort_unstable_by_key(|entry| entry.1.word);
        self.take_symbols(&symbols, &copy, &mut new)?;
        new.take_uniqued(others, &mut self.module, &copy.module);
        self.take_kinds(&copy)?;

        let mut bodies: Vec<(GlobalId, Box<BodyData>)> = Vec::new();
        self.take_nodes(&copy, &mut new)?;
        for &global in &copy.globals.defined[defined..] {
            let (record, own, (name, symbol)) =
                (copy.module.record(global), new.word(global), &symbols[global.index()]);
            let earlier = self.globals.by_name.insert(name.clone(), Symbol { word: own, ..*symbol });
            ensure!(earlier.is_none_or(|earlier| !earlier.is_defined), Malformed, "a global is defined twice");
            let (table, words) =
                (self.module.table_mut(Tag::Global), Vec::from_iter(record.words.iter().map(|&it| new.word(it))));
            table.rewrite(own.index(), &words);
            table.entries[own.index()].kind = record.kind;
            self.globals.defined.push(own);
            bodies.extend(
                copy.module.bodies.get_mut(global.index()).and_then(Option::take).map(|body| (GlobalId(own), body)),
            );
        }
        workers.map(
            bodies.iter_mut().collect(),
            || (),
            |(), (_, body)| {
                body.for_each_word_mut(|word| *word = new.word(*word));
                body.insts.iter_mut().for_each(|inst| inst.location = new.word(Word(inst.location)).0);
            },
        );
        bodies.into_iter().for_each(|(function, body)| self.module.set_body_data(function, Some(body)));

        self.constants.unchecked.extend(copy.constants.unchecked[unchecked..].iter().map(|it| (new.word(it.0), it.1)));
        copy.metadata.has_records.map_or(Ok(()), |is_record| self.note_debug_form(is_record, self.at))?;
        self.has_use_list_orders |= copy.has_use_list_orders;
        self.body_bytes += copy.body_bytes;
        self.at = copy.at;
        self.settle(0)
    }

    /// Gives each global that the copy names a record. They are in the order of the copy's table.
    fn take_symbols(&mut self, symbols: &[(Name<'t>, Symbol)], copy: &Parser<'t>, new: &mut Offshoot) -> Result<()> {
        for (name, symbol) in symbols {
            let ty = TypeId(new.word(copy.module.record(symbol.word).word(at::Variable::ty)));
            let own = match self.globals.by_name.get(name) {
                _ if symbol.is_typed => self.global_named(name.clone(), ty, symbol.first_use)?,
                Some(known) => known.word,
                None => self.add_placeholder(name.clone(), None, symbol.first_use),
            };
            new.extend(Tag::Global, (symbol.word.index() >= new.shared(Tag::Global)).then_some(own));
        }
        Ok(())
    }

    /// The attachments of an instruction are sorted by their kinds, so both parsers must rank those alike.
    fn take_kinds(&mut self, copy: &Parser<'t>) -> Result<()> {
        let mut kinds: Vec<(u32, &'t [u8])> = copy.metadata.kinds.iter().map(|(&raw, kind)| (kind.rank, raw)).collect();
        kinds.sort_unstable();
        let ranks =
            kinds.into_iter().map(|(_, raw)| Ok(self.new_attachment_kind(raw)?.rank)).collect::<Result<Vec<_>>>()?;
        ensure!(ranks.is_sorted(), Malformed, "the kinds of attachment come in two orders");
        Ok(())
    }

    fn take_nodes(&mut self, copy: &Parser<'t>, new: &mut Offshoot) -> Result<()> {
        let from = copy.module.table(Tag::Node);
        self.module.table_mut(Tag::Node).words.reserve_exact(from.words.len());
        for entry in &from.entries[new.shared(Tag::Node)..] {
            self.words.extend(from.words[entry.range()].iter().map(|&word| new.word(word)));
            let node = match entry.kind == nodes::Kind::Expression as u8 && entry.storage == Storage::Uniqued {
                true => self.module.intern(Tag::Node, entry.kind, &self.words),
                false => {
                    Word::new(Tag::Node, self.module.table_mut(Tag::Node).push(entry.kind, entry.storage, &self.words))
                }
            };
            new.extend(Tag::Node, [node]);
            self.words.clear();
        }
        let first = self.metadata.locations.len();
        let own = |at: &DebugLoc| DebugLoc { scope: new.word(at.scope), inlined_at: new.word(at.inlined_at), ..*at };
        self.metadata.locations.reserve_exact(copy.metadata.locations.len());
        self.metadata.locations.extend(copy.metadata.locations.iter().map(own));
        ensure!(self.metadata.locations.len() < super::parser::AHEAD, LimitExceeded, "there are too many locations");
        for (slot, &word) in copy.metadata.slots.iter().enumerate().filter(|(_, word)| !word.is_null()) {
            ensure!(self.metadata.get(slot).is_null(), Malformed, "a node is defined twice");
            self.metadata
                .set(slot, if word.is(LOCATION) { Word::new(LOCATION, first + word.index()) } else { new.word(word) });
        }
        Ok(())
    }
}
