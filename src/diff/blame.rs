//! Which records differ from their counterparts, and which reach one that does.

use std::collections::VecDeque;

use super::graph::{PerRecord, records_in};
use super::pairing::Pairing;
use crate::ir::constants::{self, at};
use crate::ir::word::{Tag, Word};

impl Pairing<'_> {
    /// Whether words of the first module and of the second are the same, taking counterparts for one.
    pub(super) fn are_same(&self, left: &[Word], right: &[Word]) -> bool {
        let is_same = |(&left, &right): (&Word, &Word)| match left.tag() {
            tag if tag != right.tag() => false,
            Tag::String | Tag::Wide => self.graphs[0].module.bytes(left) == self.graphs[1].module.bytes(right),
            _ if left.is_record() => self.partners[0][left] == right,
            _ => left == right,
        };
        left.len() == right.len() && left.iter().zip(right).all(is_same)
    }

    fn is_same_record(&self, left: Word, right: Word) -> bool {
        let [before, after] = self.graphs;
        let (old, new) = (before.record(left), after.record(right));
        if (old.kind, old.storage) != (new.kind, new.storage) {
            return false;
        }
        if left.is(Tag::Constant)
            && new.kind == constants::Kind::BlockAddress as u8
            && let Some(locals) = self.locals.get(&new.word(at::BlockAddress::function))
        {
            // The function is reported. A block of it has not changed by having others put before it.
            let block = at::BlockAddress::block;
            return self.are_same(&old.words[..block], &new.words[..block])
                && locals.get(&new.word(block)) == Some(&old.word(block));
        }
        let bodies = (before.bodies.get(&left), after.bodies.get(&right));
        self.are_same(old.words, new.words)
            && self.are_same(bodies.0.map_or(&[], |body| &body.words), bodies.1.map_or(&[], |body| &body.words))
    }
}

/// What has changed on one side.
pub(super) struct Blame {
    /// Whether a record has no counterpart, or a text other than its counterpart's.
    pub(super) differs: PerRecord<bool>,
    /// The nearest node or struct that differs among all that a record reaches, or null.
    pub(super) causes: PerRecord<Word>,
}

impl Blame {
    pub(super) fn new(pairing: &Pairing<'_>, side: usize) -> Self {
        let graph = &pairing.graphs[side];
        let mut blame = Self { differs: PerRecord::new(graph.module), causes: PerRecord::new(graph.module) };
        let differs = |&word: &Word| match (pairing.partners[side][word], side) {
            (Word::NULL, _) => true,
            (partner, 0) => !pairing.is_same_record(word, partner),
            (partner, _) => !pairing.is_same_record(partner, word),
        };
        let mut found: Vec<Word> = graph.records.iter().copied().filter(differs).collect();
        let mut queue = VecDeque::new();
        while let Some(word) = found.pop() {
            if std::mem::replace(&mut blame.differs[word], true) {
                continue;
            }
            if graph.is_inline(word) {
                found.extend(graph.users(word));
            } else if !graph.is_boundary(word) {
                blame.causes[word] = word;
                queue.push_back(word);
            }
        }
        while let Some(word) = queue.pop_front() {
            for user in graph.users(word).filter(|&user| !graph.is_boundary(user)) {
                if blame.causes[user].is_null() {
                    blame.causes[user] = blame.causes[word];
                    queue.push_back(user);
                }
            }
        }
        blame
    }

    /// Whether any of the first module's `words` is or reaches a change that its users answer for.
    pub(super) fn touches(&self, pairing: &Pairing<'_>, words: &[Word]) -> bool {
        records_in(words)
            .any(|word| !self.causes[word].is_null() || self.differs[word] && !pairing.graphs[0].is_boundary(word))
    }
}
