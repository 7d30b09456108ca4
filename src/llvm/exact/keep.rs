//! Working out what must be stored of a file that was just imported.

use super::align::encode_edits;
use super::differences::{Differences, context};
use super::lists::ListEncoder;
use super::offsets::Offsets;
use super::replay::{gap, predict};
use super::tape::Tape;
use super::{NO_PREDICTOR, PREDICTOR, compress, original};
use crate::bitstream::{BitCursor, Dissector, Encoder, Fields, Item, RecordBuffer};
use crate::error::{Result, ensure, error};
use crate::ir::Module;
use crate::ir::module::exact::Exact;
use crate::limits::{Budget, Limits};
use crate::llvm::codes::{MAGIC, block};
use crate::llvm::export::prediction::Orders;
use crate::llvm::import::Trace;

/// What gives `file` back from its first module. `streams` are where its bitcode is, and `traces` are of all modules.
///
/// Whatever keeps a prediction from working, such as padding that is not zero or a module that export refuses, the
/// file is then stored as it is.
pub(crate) fn keep(
    file: &[u8],
    streams: &[std::ops::Range<usize>],
    (first, others): (&Module, Vec<Module>),
    traces: &[Trace],
    limits: Limits,
) -> Exact {
    let mut exact = Exact { others, ..without_parts(file, limits) };
    let modules: Vec<(&Module, &Trace)> = std::iter::once(first).chain(&exact.others).zip(traces).collect();
    let parts = Keeper::new(&modules, Budget::new(limits, exact.len)).parts(file, streams);
    exact.parts = parts.unwrap_or_default();
    if !original(first, &exact).is_ok_and(|again| again == file) {
        (exact.predictor, exact.parts) = (NO_PREDICTOR, vec![compress(file)]);
    }
    exact
}

/// What gives back a file that holds no IR, from which nothing could be predicted.
pub(crate) fn keep_without_ir(file: &[u8], limits: Limits) -> Exact {
    Exact { predictor: NO_PREDICTOR, holds_ir: false, parts: vec![compress(file)], ..without_parts(file, limits) }
}

fn without_parts(file: &[u8], limits: Limits) -> Exact {
    let (len, checksum, parts, others) = (file.len() as u64, crc32fast::hash(file), Vec::new(), Vec::new());
    Exact { predictor: PREDICTOR, len, checksum, holds_ir: true, parts, others, limits, input_len: len }
}

struct Keeper<'a> {
    modules: &'a [(&'a Module, &'a Trace)],
    budget: Budget,
    /// The share of the next module without a script, as far as it is read.
    tape: Tape,
    has_module: bool,
    literals: Vec<u8>,
    scripts: Vec<Vec<u8>>,
}

impl<'a> Keeper<'a> {
    fn new(modules: &'a [(&'a Module, &'a Trace)], budget: Budget) -> Self {
        Self { modules, budget, tape: Tape::default(), has_module: false, literals: Vec::new(), scripts: Vec::new() }
    }

    fn parts(mut self, file: &[u8], streams: &[std::ops::Range<usize>]) -> Result<Vec<Vec<u8>>> {
        let (mut dissector, mut offsets, mut operands, mut end) =
            (Dissector::new(), Offsets::default(), RecordBuffer::new(), 0);
        self.tape.reserve_for(streams.iter().map(|stream| stream.len()).sum::<usize>() / self.modules.len().max(1));
        for stream in streams {
            let start = stream.start + MAGIC.len();
            self.push(true, gap(file.get(end..start).ok_or_else(|| error!(Malformed, "streams overlap"))?))?;
            let mut cursor = BitCursor::new(&file[start..stream.end]);
            while cursor.bits_left() > 0 {
                let (within, position) = (dissector.block(), 8 * start as u64 + cursor.position());
                let mut item = dissector.read(&mut cursor, &mut operands)?;
                if let (Some(worked), Item::Record(fields)) = (offsets.pass(within, item, position), item)
                    && worked.operands == fields.operands
                {
                    item = Item::Record(Fields { operands: &fields.operands[..worked.stored], ..fields });
                }
                self.push(within.is_none(), item)?;
            }
            ensure!(dissector.block().is_none(), Truncated, "a block is left open");
            end = stream.end;
        }
        if end < file.len() {
            self.push(true, gap(&file[end..]))?;
        }
        self.finish_module()?;
        Ok([compress(&self.literals), dissector.finish()].into_iter().chain(self.scripts).collect())
    }

    /// A module's share of the file ends where the next one, or the next stream, starts.
    fn push(&mut self, is_outermost: bool, item: Item<'_>) -> Result<()> {
        if is_outermost {
            let is_start = matches!(item, Item::Record(_) | Item::Enter(block::IDENTIFICATION | block::MODULE));
            if is_start && self.has_module && self.scripts.len() + 1 < self.modules.len() {
                self.finish_module()?;
            }
            self.has_module |= item == Item::Enter(block::MODULE);
        }
        self.budget.charge(Tape::cost(item), 1)?;
        self.tape.push(item);
        Ok(())
    }

    fn finish_module(&mut self) -> Result<()> {
        let ((module, trace), budget) = (self.modules[self.scripts.len()], &self.budget);
        ensure!(!trace.is_outdated, Unsupported, "a module that was raised cannot be predicted");
        let module = &*module.packed()?;
        // A file does not say whether its writer sorted constants.
        let attempt = |sorts_constants: bool| {
            let mut coder = Encoder::new();
            coder.flag(context::SORTS_CONSTANTS, 0, sorts_constants);
            let mut lists = ListEncoder { coder: &mut coder, module, trace, has_corrected_constants: false };
            let (orders, may_be_bettered) =
                (Orders::of(module, sorts_constants, &mut lists, budget)?, lists.has_corrected_constants);
            Ok::<_, crate::Error>((orders, coder, may_be_bettered))
        };
        let (orders, coder, _) = match attempt(true)? {
            sorted @ (_, _, true) => std::cmp::min_by_key(sorted, attempt(false)?, |it| it.1.arithmetic.len()),
            sorted => sorted,
        };
        let (mut predicted, mut room) = (Tape::with_room_of(&self.tape), Ok(()));
        predict(&orders, &mut |item| {
            if room.is_ok() {
                room = budget.charge(Tape::cost(item), 1).map(|()| predicted.push(item));
            }
        })?;
        room?;
        let mut differences = Differences::new(coder, &mut self.literals, budget);
        encode_edits(&predicted, &std::mem::take(&mut self.tape), &mut differences)?;
        self.scripts.push(differences.coder.arithmetic.finish());
        self.has_module = false;
        Ok(())
    }
}
