//! The two texts of a difference.

use foldhash::{HashMap, HashSet};

use super::allowance::Allowance;
use super::blame::Blame;
use super::graph::{Graph, PerRecord, records_in};
use super::pairing::Pairing;
use crate::ir::word::{Tag, Word};
use crate::ir::{ComdatId, GlobalId, NodeId, TypeId};
use crate::text::{Numbering, Part};

/// A record on each side. One of them may be null.
pub(super) type Pair = [Word; 2];

/// How many of the definitions around a cause are shown again with each later difference that has it.
const REPEATED_CONTEXT: usize = 16;

pub(super) struct Texts<'g> {
    pairing: &'g Pairing<'g>,
    pub(super) blames: [Blame; 2],
    pub(super) numberings: [Numbering<'g>; 2],
    /// What an earlier difference has searched for causes. Searching it for each would take quadratic time.
    is_searched: [PerRecord<bool>; 2],
    /// The context of the causes that an earlier difference has shown, as far as it is repeated.
    contexts: HashMap<Pair, Vec<Pair>>,
    pub(super) allowances: [Allowance; 2],
}

/// The definition of a record that is not inline.
pub(super) fn definition(word: Word) -> Part {
    match word.tag() {
        Tag::Global => Part::Global(GlobalId(word)),
        Tag::Node => Part::Node(NodeId(word)),
        Tag::Comdat => Part::Comdat(ComdatId(word)),
        _ => Part::TypeDefinition(TypeId(word)),
    }
}

/// The nodes, structs and comdats that the text of `words` names.
fn mentions(graph: &Graph<'_>, words: &[Word]) -> Vec<Word> {
    let (mut seen, mut found) = (HashSet::default(), Vec::new());
    let mut stack: Vec<Word> = words.iter().rev().copied().collect();
    while let Some(word) = stack.pop() {
        if word.is_record() && !word.is(Tag::Global) && seen.insert(word) {
            if graph.is_inline(word) { stack.extend(graph.record(word).words.iter().rev()) } else { found.push(word) }
        }
    }
    found
}

impl<'g> Texts<'g> {
    pub(super) fn new(pairing: &'g Pairing<'g>) -> Self {
        let modules = pairing.graphs.each_ref().map(|graph| graph.module);
        let mut texts = Self {
            pairing,
            blames: [0, 1].map(|side| Blame::new(pairing, side)),
            numberings: modules.map(Numbering::new),
            is_searched: modules.map(PerRecord::new),
            contexts: HashMap::default(),
            allowances: modules.map(Allowance::new),
        };
        texts.numberings.iter_mut().for_each(|numbering| numbering.is_for_diff = true);
        texts.borrow_numbers();
        pairing.locals.iter().for_each(|(&function, partners)| texts.borrow_local_numbers(function, partners));
        texts
    }

    /// Gives each record of the second module its counterpart's number, or one that the first does not use.
    fn borrow_numbers(&mut self) {
        let ([before, after], [old, new]) = (self.pairing.graphs, &mut self.numberings);
        let has_number = |graph: &Graph<'_>, word: Word| {
            !graph.is_inline(word) && !word.is(Tag::Comdat) && graph.name(word).is_none()
        };
        let mut unused = [0; 8];
        for &word in before.records.iter().filter(|&&word| has_number(before, word)) {
            unused[word.table()] = unused[word.table()].max(old.number(word) + 1);
        }
        unused[Tag::Node.table()] = unused[Tag::Node.table()].max(old.node_count());
        for &word in after.records.iter().filter(|&&word| has_number(after, word)) {
            let partner = Some(self.pairing.partners[1][word]).filter(|partner| !partner.is_null());
            let number = partner.filter(|&partner| has_number(before, partner)).map(|partner| old.number(partner));
            new.borrowed.insert(word, number.unwrap_or(unused[word.table()]));
            unused[word.table()] += u32::from(number.is_none());
        }
    }

    fn borrow_local_numbers(&mut self, function: Word, partners: &HashMap<Word, Word>) {
        let [before, after] = self.pairing.graphs;
        let counterpart = GlobalId(self.pairing.partners[1][function]);
        let Some((old_body, body)) = before.module.body(counterpart).zip(after.module.body(GlobalId(function))) else {
            return;
        };
        let old = self.numberings[0].locals(old_body);
        let (mut new, mut unused) = ((*self.numberings[1].locals(body)).clone(), old.count..);
        let flat = &after.bodies[&function];
        let arguments = body.arguments().map(|argument| (argument.0, Some(argument.0)));
        let others = (0..flat.len()).map(|at| (flat.local(at), partners.get(&flat.local(at)).copied()));
        for (local, partner) in arguments.chain(others) {
            if new.number(local).is_some()
                && let Some(number) = partner.and_then(|partner| old.number(partner)).or_else(|| unused.next())
            {
                new.set_number(local, number);
            }
        }
        self.numberings[1].set_locals(GlobalId(function), new);
    }

    pub(super) fn pair_of(&self, side: usize, word: Word) -> Pair {
        let partner = self.pairing.partners[side][word];
        if side == 0 { [word, partner] } else { [partner, word] }
    }

    /// The records that differ among those that `starts` reach.
    fn causes(&mut self, side: usize, starts: &[Word]) -> Vec<Word> {
        let (graph, blame, is_searched) = (&self.pairing.graphs[side], &self.blames[side], &mut self.is_searched[side]);
        let starts = starts.iter().filter(|&&start| !blame.causes[start].is_null());
        let mut found: Vec<Word> = starts.clone().map(|&start| blame.causes[start]).collect();
        let mut stack: Vec<Word> = starts.copied().collect();
        while let Some(word) = stack.pop() {
            if !blame.causes[word].is_null() && !std::mem::replace(&mut is_searched[word], true) {
                found.extend((blame.causes[word] == word).then_some(word));
                stack.extend(records_in(graph.record(word).words));
            }
        }
        found
    }

    /// What one side names and the other does not.
    fn one_sided(&self, mentioned: &[Vec<Word>; 2]) -> Vec<Pair> {
        let pairs = [0, 1].map(|side| mentioned[side].iter().map(|&word| self.pair_of(side, word)).collect::<Vec<_>>());
        let sets = pairs.each_ref().map(|pairs| pairs.iter().collect::<HashSet<_>>());
        pairs.iter().flatten().filter(|pair| !sets.iter().all(|set| set.contains(pair))).copied().collect()
    }

    /// The definitions that explain why things that hold `words` differ.
    fn explanations(&mut self, own: Pair, words: [Option<&[Word]>; 2]) -> Vec<Pair> {
        let graphs = self.pairing.graphs;
        let mentioned = [0, 1].map(|side| mentions(&graphs[side], words[side].unwrap_or_default()));
        let mut seen = HashSet::from_iter([own]);
        let mut shown = Vec::new();
        for (side, starts) in mentioned.iter().enumerate() {
            let causes = self.causes(side, starts);
            shown.extend(causes.into_iter().map(|word| self.pair_of(side, word)).filter(|&pair| seen.insert(pair)));
        }
        let mut context = if words.contains(&None) { Vec::new() } else { self.one_sided(&mentioned) };
        for &pair in shown.iter().filter(|pair| !pair.contains(&Word::NULL)) {
            if let Some(repeated) = self.contexts.get(&pair) {
                context.extend(repeated);
                continue;
            }
            let whole =
                self.one_sided(&[0, 1].map(|side| mentions(&graphs[side], graphs[side].record(pair[side]).words)));
            self.contexts.insert(pair, whole.iter().copied().take(REPEATED_CONTEXT).collect());
            context.extend(whole);
        }
        shown.extend(context.into_iter().filter(|&pair| seen.insert(pair)));
        shown.sort_by_key(|pair| {
            let side = usize::from(pair[0].is_null());
            pair[side].is(Tag::Node).then(|| self.numberings[side].number(pair[side]))
        });
        shown
    }

    /// The texts of something that is `parts` and holds `words`. If it is a record, that is `own`.
    pub(super) fn explain(&mut self, own: Pair, parts: [Option<Part>; 2], words: [Option<&[Word]>; 2]) -> [String; 2] {
        let explanations = self.explanations(own, words);
        [0, 1].map(|side| {
            let Some(part) = parts[side] else { return String::new() };
            let others = explanations.iter().filter(|pair| !pair[side].is_null()).map(|pair| definition(pair[side]));
            self.allowances[side].lines(&self.numberings[side], std::iter::once(part).chain(others))
        })
    }
}
