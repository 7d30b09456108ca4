//! Coding a file's list as runs of a predicted one, with holes for what the module does not have.

use foldhash::HashMap;

use super::differences::context;
use crate::bitstream::{Decoder, Encoder};
use crate::error::{Result, ensure, error};
use crate::ir::Module;
use crate::ir::word::Word;
use crate::limits::Budget;
use crate::llvm::export::prediction::{Corrector, List, part_start};
use crate::llvm::import::Trace;

/// The contexts of a list's length, and of the holes, start and length of a run.
fn contexts(list: List<'_>) -> [usize; 4] {
    let kind = match list {
        List::Types => 0,
        List::Values => 1,
        List::Metadata(_) => 2,
        List::Constants(_) => 3,
        List::Names(_) => 4,
    };
    [0, 1, 2, 3].map(|role| context::LIST + 4 * kind + role)
}

/// Encodes the corrections that import saw the need of.
pub(super) struct ListEncoder<'a> {
    pub(super) coder: &'a mut Encoder,
    pub(super) module: &'a Module,
    pub(super) trace: &'a Trace,
    pub(super) has_corrected_constants: bool,
}

impl ListEncoder<'_> {
    fn seen(&self, list: List<'_>) -> Vec<Word> {
        let (module, trace) = (self.module, self.trace);
        let resolved = |words: &[Word]| words.iter().map(|&word| module.resolve(word)).collect::<Vec<_>>();
        match list {
            List::Types => resolved(&trace.types),
            List::Values => resolved(&trace.values),
            List::Constants(function) => {
                trace.bodies.get(&function).map_or(Vec::new(), |body| resolved(&body.constants))
            }
            List::Names(function) => trace.bodies.get(&function).map_or(Vec::new(), |body| body.names.clone()),
            List::Metadata(order) => {
                let (mut all, stand_in) = (resolved(&trace.metadata), order.stand_ins());
                for (position, body) in module.bodies().enumerate() {
                    all.push(part_start(position));
                    let own = trace.bodies.get(&body.function).into_iter().flat_map(|body| &body.metadata);
                    all.extend(own.map(|&word| stand_in(position, module.resolve(word))));
                }
                all
            }
        }
    }
}

impl Corrector for ListEncoder<'_> {
    fn correct(&mut self, list: List<'_>, items: &mut Vec<Word>, predicted: usize) -> Result<()> {
        let (seen, [of_len, of_holes, of_start, of_run]) = (self.seen(list), contexts(list));
        if self.coder.flag(of_len, 0, seen == items[..predicted]) {
            items.truncate(predicted);
            return Ok(());
        }
        self.has_corrected_constants |= matches!(list, List::Values | List::Constants(_));
        self.coder.step(of_len, (seen.len() as u64).wrapping_sub(predicted as u64));
        let mut unused: HashMap<Word, usize> = items.iter().copied().zip(0..).collect();
        let places: Vec<Option<usize>> = seen.iter().map(|word| unused.remove(word)).collect();
        let (mut rest, mut end) = (&places[..], 0);
        while !rest.is_empty() {
            let holes = rest.iter().take_while(|place| place.is_none()).count();
            self.coder.number(of_holes, holes as u64);
            rest = &rest[holes..];
            let Some(&Some(start)) = rest.first() else { break };
            let len = rest.iter().zip(start..).take_while(|&(&place, next)| place == Some(next)).count();
            self.coder.step(of_start, (start as u64).wrapping_sub(end as u64));
            self.coder.number(of_run, len as u64 - 1);
            (rest, end) = (&rest[len..], start + len);
        }
        *items = places.into_iter().map(|place| place.map_or(Word::NULL, |place| items[place])).collect();
        Ok(())
    }
}

pub(super) struct ListDecoder<'a, 'b> {
    pub(super) coder: &'a mut Decoder<'b>,
    pub(super) budget: &'a Budget,
}

impl Corrector for ListDecoder<'_, '_> {
    fn correct(&mut self, list: List<'_>, items: &mut Vec<Word>, predicted: usize) -> Result<()> {
        let [of_len, of_holes, of_start, of_run] = contexts(list);
        if self.coder.flag(of_len, 0, false) {
            items.truncate(predicted);
            return Ok(());
        }
        let len = self.coder.step(of_len, 0).wrapping_add(predicted as u64);
        ensure!(len < 1 << 28, Malformed, "a list has {len} items");
        self.budget.charge(len, size_of::<Word>())?;
        let misfit = || error!(Malformed, "a run does not fit its list");
        let (len, mut end) = (len as usize, 0u64);
        let mut corrected = Vec::with_capacity(len);
        while corrected.len() < len {
            let holes = self.coder.number(of_holes, 0);
            ensure!(holes <= (len - corrected.len()) as u64, Malformed, "a list has more holes than items");
            corrected.resize(corrected.len() + holes as usize, Word::NULL);
            if corrected.len() < len {
                let start = end.wrapping_add(self.coder.step(of_start, 0));
                end = start.saturating_add(self.coder.number(of_run, 0)).saturating_add(1);
                let run = (end <= items.len() as u64).then(|| &mut items[start as usize..end as usize]);
                let run = run.filter(|run| run.len() <= len - corrected.len() && !run.contains(&Word::NULL));
                // Taken, so that nothing is listed twice.
                corrected.extend(run.ok_or_else(misfit)?.iter_mut().map(std::mem::take));
            }
        }
        *items = corrected;
        Ok(())
    }
}
