//! Changes to attachments and to nodes.

use super::Changer;
use crate::ir::field::Sort;
use crate::ir::metadata_kinds::fixed_kinds;
use crate::ir::nodes::Kind;
use crate::ir::word::{Tag, Word};
use crate::ir::{ConstId, NodeId, TypeId};

/// Strings that mean something in some node or to some intrinsic.
const STRINGS: &str = "branch_weights function_entry_count VP unknown expected address round.dynamic fpexcept.strict \
    oeq eq x";

impl Changer<'_, '_> {
    pub(super) fn describe(&self, word: Word) -> String {
        match word.tag() {
            Tag::Node => format!("{:?}", self.new.node(NodeId(word))),
            Tag::Constant => format!("{:?}", self.new.constant(ConstId(word))),
            Tag::String => format!("\"{}\"", self.new.bytes(word).escape_ascii()),
            _ => format!("{word:?}"),
        }
    }

    fn some_string(&mut self) -> Option<Word> {
        let text = self.pick(STRINGS.split_whitespace())?;
        Some(self.new.string_word(text.as_bytes()))
    }

    /// Anything that a tuple can hold.
    pub(super) fn some_metadata(&mut self) -> Option<Word> {
        match self.choose.below(8) {
            0 => Some(Word::NULL),
            1 => self.some_string(),
            2 => self.integer(TypeId::I32),
            3 => self.integer(TypeId::I64),
            _ => self.pick(self.old.live(Tag::Node)),
        }
    }

    /// A node of the module, or a new tuple of a few numbers, perhaps after a string.
    fn some_node(&mut self) -> Option<NodeId> {
        if self.choose.one_in(3) {
            return self.pick(self.old.live(Tag::Node)).map(NodeId);
        }
        let ty = self.choose.pick(&[TypeId::I32, TypeId::I64]);
        let mut operands = Vec::from_iter(if self.choose.one_in(3) { self.some_string() } else { None });
        for _ in 0..self.choose.below(3) {
            operands.push(self.integer(ty)?);
        }
        Some(NodeId(self.new.intern(Tag::Node, Kind::Tuple as u8, &operands)))
    }

    pub(super) fn change_attachment(&mut self) -> Option<String> {
        let (kind, node) = (self.pick(fixed_kinds(self.old.release()))?, self.some_node()?);
        let place = if self.choose.one_in(4) {
            let global = self.pick(self.old.globals())?.id();
            self.new.set_attachment(global, kind, node).ok()?;
            self.name_of(global)
        } else {
            let inst = self.pick_instruction(|_| true)?;
            self.new.builder(inst.body.function()).ok()?.set_attachment(inst.id(), kind, node).ok()?;
            self.place_of(inst)
        };
        Some(format!("{place}: !{} {}", kind.escape_ascii(), self.describe(node.0)))
    }

    pub(super) fn change_node(&mut self) -> Option<String> {
        let picked = self.pick(self.old.live(Tag::Node))?;
        let node = self.old.node(NodeId(picked));
        let (schema, mut words) = (node.code().schema(), node.record.words.to_vec());
        words.resize(words.len().max(schema.fields.len()), Word::NULL);
        let position = self.choose.below(words.len() + usize::from(schema.tail.is_some()));
        let (sort, old) = (schema.sort_at(position)?, node.record.word(position));
        let new = match sort {
            Sort::Text if old.is_null() => self.some_string()?,
            Sort::Text => Word::NULL,
            Sort::Reference { .. } => self.some_metadata().filter(|&word| sort.allows(word))?,
            _ => self.setting(sort, old)?,
        };
        let is_in_list = (schema.fields.len()..words.len()).contains(&position);
        let done = if is_in_list && self.choose.one_in(4) {
            words.remove(position);
            "removed".into()
        } else {
            words.resize(words.len().max(position + 1), Word::NULL);
            words[position] = new;
            format!("from {} to {}", self.describe(old), self.describe(new))
        };
        self.new.store_node(picked, &words);
        Some(format!("{picked:?} ({}): word {position} ({}) {done}", schema.name, schema.name_at(position)))
    }
}
