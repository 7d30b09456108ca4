//! Guessing which globals, structs and nodes of several modules are the same thing.
//!
//! A wrong guess costs some bytes and nothing else, and no reader needs to know how it was made.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::RandomState;

use crate::ir::nodes::{Kind, at};
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{Module, NodeId, constants, globals};

/// How far a block's subprogram is looked for.
const MOST_SCOPES: usize = 32;

/// Whether a record gets a label. Uniqued composite types do too, since most cycles pass through one.
#[inline]
pub(super) fn has_label(module: &Module, word: Word) -> bool {
    let entry = &module.table(word.tag()).entries[word.index()];
    entry.storage != Storage::Uniqued || word.is(Tag::Node) && entry.kind == Kind::CompositeType as u8
}

/// The same for records that should share a label. `user` is the name of the global that first reaches this one.
pub(super) fn key(hasher: &RandomState, module: &Module, word: Word, user: &[u8]) -> u64 {
    let (record, mut state) = (module.record(word), hasher.build_hasher());
    let text = |word: Word| if word.is(Tag::String) { module.bytes(word) } else { &[] };
    word.tag().name().hash(&mut state);
    match word.tag() {
        Tag::Global => {
            // The name of a string literal says nothing.
            let is_variable = record.kind == globals::Kind::Variable as u8;
            let value =
                Some(record.word(globals::at::Variable::initializer)).filter(|it| is_variable && it.is(Tag::Constant));
            let data = value.map(|it| module.record(it)).filter(|it| it.kind == constants::Kind::Data as u8);
            (text(record.word(globals::at::Variable::name)), data.map(|it| text(it.word(1)))).hash(&mut state);
        }
        Tag::Comdat => (text(record.word(0)), record.word(1)).hash(&mut state),
        Tag::Node => {
            let (kind, identifier) = (Kind::of(record.kind), record.word(at::CompositeType::identifier));
            record.kind.hash(&mut state);
            if kind == Kind::CompositeType && !identifier.is_null() {
                text(identifier).hash(&mut state);
                return state.finish();
            }
            let (mut has_text, is_subprogram) = (false, kind == Kind::Subprogram);
            for &word in record.words {
                has_text |= word.is(Tag::String);
                (text(word), if word.is_int() && !is_subprogram { word } else { Word::NULL }).hash(&mut state);
            }
            match kind {
                Kind::LexicalBlock | Kind::LexicalBlockFile => subprogram_names(module, word).hash(&mut state),
                _ if has_text || kind == Kind::CompositeType => {}
                _ => user.hash(&mut state),
            }
        }
        _ => text(record.word(0)).hash(&mut state),
    }
    state.finish()
}

fn subprogram_names(module: &Module, block: Word) -> Option<[&[u8]; 2]> {
    let scopes = std::iter::successors(Some(module.node(NodeId(block))), |node| Some(module.node(node.scope()?)));
    let subprogram = scopes.take(MOST_SCOPES).find(|node| node.code() == Kind::Subprogram)?.record;
    Some([at::Subprogram::name, at::Subprogram::linkage_name].map(|field| module.bytes(subprogram.word(field))))
}
