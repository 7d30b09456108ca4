//! Comparing modules by content. It shares nothing with the encoder, since it is what checks the encoder.

use crate::ir::body::BodyData;
use crate::ir::module::Module;
use crate::ir::word::{Tag, Word};
use crate::ir::{AnnotationMap, DebugLoc};

/// Walks two modules in step, pairing their records one to one.
struct Matcher<'a> {
    left: &'a Module,
    right: &'a Module,
    /// For each table, the partner of each record, or null.
    to_right: [Vec<Word>; 8],
    to_left: [Vec<Word>; 8],
    pending: Vec<(Word, Word)>,
}

fn all_pairs<L, R>(
    left: impl IntoIterator<Item = L>,
    right: impl IntoIterator<Item = R>,
    mut matches: impl FnMut(L, R) -> bool,
) -> bool {
    let mut right = right.into_iter();
    left.into_iter().all(|item| right.next().is_some_and(|other| matches(item, other))) && right.next().is_none()
}

impl Matcher<'_> {
    fn word(&mut self, left: Word, right: Word) -> bool {
        if left.tag() != right.tag() {
            return false;
        }
        if left.is(Tag::String) || left.is(Tag::Wide) {
            return self.left.bytes(left) == self.right.bytes(right);
        }
        if !left.is_record() {
            return left == right;
        }
        let partner = &mut self.to_right[left.table()][left.index()];
        let other_partner = &mut self.to_left[right.table()][right.index()];
        if partner.is_null() && other_partner.is_null() {
            (*partner, *other_partner) = (right, left);
            self.pending.push((left, right));
        }
        *partner == right
    }

    fn words(&mut self, left: &[Word], right: &[Word]) -> bool {
        all_pairs(left, right, |&left, &right| self.word(left, right))
    }

    fn operands(&mut self, bodies: (&BodyData, &BodyData), left: &[Word], right: &[Word]) -> bool {
        all_pairs(left, right, |&left, &right| {
            if !(left.is(Tag::Group) && right.is(Tag::Group)) {
                return self.word(left, right);
            }
            let (left, right) = (bodies.0.group(left), bodies.1.group(right));
            left.0 == right.0 && self.operands(bodies, left.1, right.1)
        })
    }

    fn location(&mut self, left: &DebugLoc, right: &DebugLoc) -> bool {
        DebugLoc { scope: right.scope, inlined_at: right.inlined_at, ..*left } == *right
            && self.word(left.scope, right.scope)
            && self.word(left.inlined_at, right.inlined_at)
    }

    fn body(&mut self, left: &BodyData, right: &BodyData) -> bool {
        self.words(&left.argument_names, &right.argument_names)
            && all_pairs(&left.blocks, &right.blocks, |a, b| a.end == b.end && self.word(a.name, b.name))
            && all_pairs(&left.insts, &right.insts, |a, b| {
                (a.kind, a.len, a.attachments) == (b.kind, b.len, b.attachments)
                    && self.word(a.ty.0, b.ty.0)
                    && self.operands((left, right), &left.words[a.whole_range()], &right.words[b.whole_range()])
                    && all_pairs(left.location(a), right.location(b), |a, b| self.location(a, b))
            })
    }

    fn map(&mut self, left: &AnnotationMap, right: &AnnotationMap) -> bool {
        left.name() == right.name()
            && all_pairs(left.iter(), right.iter(), |a, b| self.word(a.0.0, b.0.0) && self.word(a.1.0, b.1.0))
    }

    fn drain(&mut self) -> bool {
        while let Some((left, right)) = self.pending.pop() {
            let (left, right) = (self.left.record(left), self.right.record(right));
            if (left.kind, left.storage) != (right.kind, right.storage) || !self.words(left.words, right.words) {
                return false;
            }
        }
        true
    }

    fn modules(&mut self) -> bool {
        let (left, right) = (self.left, self.right);
        let ordered_roots_match = self.words(&left.custom_kinds, &right.custom_kinds)
            && all_pairs(left.globals(), right.globals(), |a, b| {
                self.word(a.id().0, b.id().0)
                    && all_pairs(left.body_data(a.id()), right.body_data(b.id()), |a, b| self.body(a, b))
            })
            && all_pairs(&left.named_metadata, &right.named_metadata, |a, b| {
                self.word(a.name, b.name) && self.words(&a.nodes, &b.nodes)
            })
            && all_pairs(&left.annotation_maps, &right.annotation_maps, |a, b| self.map(a, b));
        if !(ordered_roots_match && self.drain()) {
            return false;
        }
        let unpaired = |module: &Module, partners: &[Vec<Word>; 8]| -> Vec<Word> {
            module.unordered_roots().into_iter().filter(|root| partners[root.table()][root.index()].is_null()).collect()
        };
        self.words(&unpaired(left, &self.to_right), &unpaired(right, &self.to_left)) && self.drain()
    }
}

impl PartialEq for Module {
    fn eq(&self, other: &Self) -> bool {
        if self.release != other.release || self.header != other.header {
            return false;
        }
        let (left, right) = (self.packed_with_gaps().0, other.packed_with_gaps().0);
        let unpaired = |module: &Module| module.tables.each_ref().map(|table| vec![Word::NULL; table.len()]);
        Matcher {
            left: &left,
            right: &right,
            to_right: unpaired(&left),
            to_left: unpaired(&right),
            pending: Vec::new(),
        }
        .modules()
    }
}

impl Eq for Module {}
