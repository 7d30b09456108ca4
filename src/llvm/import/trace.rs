//! How a file numbered what it holds. The module does not say, and exact bytes need it.

use foldhash::HashMap;

use super::importer::Importer;
use super::values::is_constant;
use crate::ir::word::{GlobalId, Tag, Word};
use crate::llvm::codes::symtab;

/// Each list is in the file's order.
#[derive(Default)]
pub(crate) struct Trace {
    pub(crate) types: Vec<Word>,
    pub(crate) values: Vec<Word>,
    pub(crate) metadata: Vec<Word>,
    pub(crate) bodies: HashMap<GlobalId, BodyTrace>,
    /// Whether the module was raised since, so that the lists no longer fit it.
    pub(crate) is_outdated: bool,
    /// The code and the id in each record of a name, for the function being read.
    pub(super) names: Vec<(u32, u64)>,
}

pub(crate) struct BodyTrace {
    pub(crate) constants: Vec<Word>,
    /// Up to the last that is not local to the function, with a null for each that is.
    pub(crate) metadata: Vec<Word>,
    /// What has a name.
    pub(crate) names: Vec<Word>,
}

impl Importer<'_> {
    pub(super) fn trace_module(&mut self) {
        let Some(trace) = &mut self.trace else { return };
        trace.types = self.types.by_id.iter().map(|ty| ty.0).collect();
        trace.values = self.values.iter().map(|slot| slot.word).collect();
        trace.metadata.clone_from(&self.metadata.by_id);
    }

    /// For a body that was just packed, so that its names are known to be of something.
    pub(super) fn trace_body(&mut self, function: GlobalId, first_metadata: usize) {
        let Some(trace) = &mut self.trace else { return };
        let values = self.values[self.function.first_value..].iter().map(|slot| slot.word);
        let constants = values.skip_while(|word| word.is(Tag::Argument)).take_while(|&word| is_constant(word));
        let is_of_module = |word: Word| word.is(Tag::Node) || word.is(Tag::String) || is_constant(word);
        let own = &self.metadata.by_id[first_metadata..];
        let own = &own[..own.iter().rposition(|&word| is_of_module(word)).map_or(0, |last| last + 1)];
        let names = trace.names.drain(..).map(|(code, id)| match code {
            symtab::BBENTRY => Word::new(Tag::Block, id as usize),
            _ => self.values[id as usize].word,
        });
        let metadata = own.iter().map(|&word| if is_of_module(word) { word } else { Word::NULL }).collect();
        let body = BodyTrace { constants: constants.collect(), metadata, names: names.collect() };
        trace.bodies.insert(function, body);
    }
}
