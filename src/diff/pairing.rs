//! Choosing, for each record of one module, its counterpart in the other.
//!
//! What is alike is paired before what is only similar, so that a change in one place does not take the counterpart
//! of something that another place still uses.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::align::{align, in_order, unique_pairs};
use super::flat::FlatBody;
use super::graph::{Graph, PerRecord, hash, hash_all};
use crate::ir::instructions::Kind;
use crate::ir::schema::schemas;
use crate::ir::word::{Tag, Word};

/// What a root that is no record holds: its name, and its words.
pub(super) type Listing<'m> = (&'m [u8], Vec<Word>);

/// The named metadata or the annotation maps of both modules, and the positions that correspond.
pub(super) struct Listings<'m> {
    pub(super) sides: [Vec<Listing<'m>>; 2],
    pub(super) pairs: Vec<[Option<usize>; 2]>,
}

impl<'m> Listings<'m> {
    fn new(sides: [Vec<Listing<'m>>; 2]) -> Self {
        let pairs = in_order(sides.each_ref().map(|side| side.iter().map(|listing| listing.0).collect()));
        Self { sides, pairs }
    }
}

pub(super) struct Pairing<'g> {
    pub(super) graphs: &'g [Graph<'g>; 2],
    /// For each side, the counterpart of each record, or null.
    pub(super) partners: [PerRecord<Word>; 2],
    /// For each function of the second module whose body is not alike, the counterparts of its blocks and instructions.
    pub(super) locals: HashMap<Word, HashMap<Word, Word>>,
    pub(super) named_metadata: Listings<'g>,
    pub(super) annotation_maps: Listings<'g>,
    /// Records that stand in the same place: alike throughout, alike in themselves, and only of one kind.
    offers: [VecDeque<(Word, Word)>; 3],
}

impl<'g> Pairing<'g> {
    pub(super) fn new(graphs: &'g [Graph<'g>; 2]) -> Self {
        let modules = graphs.each_ref().map(|graph| graph.module);
        let named_metadata = modules.map(|module| {
            module.named_metadata().map(|named| (named.name(), named.nodes().words().to_vec())).collect()
        });
        let annotation_maps = modules.map(|module| {
            let maps = module.annotation_maps();
            maps.map(|map| (map.name(), map.iter().flat_map(|(key, value)| [key.0, value.0]).collect())).collect()
        });
        let mut pairing = Self {
            graphs,
            partners: modules.map(PerRecord::new),
            locals: HashMap::default(),
            named_metadata: Listings::new(named_metadata),
            annotation_maps: Listings::new(annotation_maps),
            offers: Default::default(),
        };
        pairing.pair_the_unmistakable();
        pairing.offer_listings();
        pairing.take_offers(3);
        // What nothing uses: unnamed globals, and roots that share their name with another.
        pairing.pair_roots_in_order(|graph, root| graph.content_hash(root));
        pairing.pair_roots_in_order(|graph, root| hash((root.tag(), graph.record(root).kind, graph.name(root))));
        pairing
    }

    fn unpaired(&self, key: impl Fn(&Graph<'_>, Word) -> Option<u64>) -> [Vec<(u64, Word)>; 2] {
        [0, 1].map(|side| {
            let unpaired = self.graphs[side].records.iter().filter(|&&word| self.partners[side][word].is_null());
            unpaired.filter_map(|&word| Some((key(&self.graphs[side], word)?, word))).collect()
        })
    }

    fn pair_the_unmistakable(&mut self) {
        let keys: [fn(&Graph<'_>, Word) -> Option<u64>; 3] = [
            |graph, word| Some(hash((word.tag(), graph.name(word)?))),
            |graph, word| graph.name(word).is_none().then(|| graph.content_hash(word)),
            |graph, word| (graph.is_boundary(word) && word.is(Tag::Node)).then(|| graph.deep[word]),
        ];
        let mut pairs = Vec::new();
        for key in keys {
            let found = unique_pairs(self.unpaired(key));
            pairs.extend(found.into_iter().filter(|&(left, right)| self.pair(left, right)));
        }
        let [before, after] = self.graphs;
        pairs.sort_by_cached_key(|&(left, right)| before.content_hash(left) != after.content_hash(right));
        for (left, right) in pairs {
            self.offer_parts(left, right);
            self.take_offers(1);
        }
    }

    fn pair_roots_in_order(&mut self, key: fn(&Graph<'_>, Word) -> u64) {
        let is_root = |graph: &Graph<'_>, word: Word| {
            matches!(word.tag(), Tag::Global | Tag::Comdat) || graph.name(word).is_some()
        };
        let roots = self.unpaired(|graph, word| is_root(graph, word).then(|| key(graph, word)));
        let mut waiting: HashMap<u64, VecDeque<Word>> = HashMap::default();
        roots[1].iter().for_each(|&(key, root)| waiting.entry(key).or_default().push_back(root));
        for &(key, left) in &roots[0] {
            // Following one pair can pair other roots.
            while self.partners[0][left].is_null()
                && let Some(right) = waiting.get_mut(&key).and_then(VecDeque::pop_front)
            {
                if self.pair(left, right) {
                    self.offer_parts(left, right);
                    self.take_offers(3);
                }
            }
        }
    }

    fn offer_listings(&mut self) {
        let lists = [&self.named_metadata, &self.annotation_maps].into_iter().flat_map(|Listings { sides, pairs }| {
            pairs.iter().filter_map(|pair| Some((sides[0][pair[0]?].1.clone(), sides[1][pair[1]?].1.clone())))
        });
        lists.collect::<Vec<_>>().iter().for_each(|(left, right)| self.offer_lists(left, right));
    }

    fn are_free(&self, left: Word, right: Word) -> bool {
        left.is_record()
            && left.tag() == right.tag()
            && self.partners[0][left].is_null()
            && self.partners[1][right].is_null()
    }

    fn pair(&mut self, left: Word, right: Word) -> bool {
        let are_free = self.are_free(left, right);
        if are_free {
            (self.partners[0][left], self.partners[1][right]) = (right, left);
        }
        are_free
    }

    /// Takes the offers of the first `ranks` ranks, always the best first.
    fn take_offers(&mut self, ranks: usize) {
        while let Some((left, right)) = self.offers[..ranks].iter_mut().find_map(VecDeque::pop_front) {
            if self.pair(left, right) {
                self.offer_parts(left, right);
            }
        }
    }

    fn offer(&mut self, left: Word, right: Word) {
        let [before, after] = self.graphs;
        if !self.are_free(left, right) || before.name(left) != after.name(right) {
            return;
        }
        let likeness = [
            before.deep[left] == after.deep[right],
            before.shallow[left] == after.shallow[right],
            before.record(left).kind == after.record(right).kind,
        ];
        if let Some(rank) = likeness.iter().position(|&is_alike| is_alike) {
            self.offers[rank].push_back((left, right));
        }
    }

    fn offer_each(&mut self, left: &[Word], right: &[Word]) {
        left.iter().zip(right).for_each(|(&left, &right)| self.offer(left, right));
    }

    /// For lists that may have gained or lost items.
    fn offer_lists(&mut self, left: &[Word], right: &[Word]) {
        let [before, after] = self.graphs;
        if before.words_hash(left) == after.words_hash(right) {
            return self.offer_each(left, right);
        }
        let keys = |graph: &Graph<'_>, words: &[Word]| -> Vec<[u64; 3]> {
            let of_record =
                |word: Word| [graph.deep[word], graph.shallow[word], hash((word.tag(), graph.record(word).kind))];
            words
                .iter()
                .map(|&word| if word.is_record() { of_record(word) } else { [graph.shallow_hash(word); 3] })
                .collect()
        };
        align(&keys(before, left), &keys(after, right))
            .into_iter()
            .for_each(|(at, to)| self.offer(left[at], right[to]));
    }

    fn offer_parts(&mut self, left: Word, right: Word) {
        let [before, after] = self.graphs;
        let [old, new] = [before.record(left), after.record(right)].map(|record| {
            record.words.split_at(schemas(left.tag())[usize::from(record.kind)].fields.len().min(record.words.len()))
        });
        self.offer_each(old.0, new.0);
        self.offer_lists(old.1, new.1);
        let (Some(old), Some(new)) = (before.bodies.get(&left), after.bodies.get(&right)) else { return };
        if before.words_hash(&old.words) == after.words_hash(&new.words) {
            return self.offer_each(&old.words, &new.words);
        }
        let mut locals = HashMap::default();
        for (at, to) in align(&body_keys(before, old), &body_keys(after, new)) {
            self.offer_each(old.entry(at).0, new.entry(to).0);
            self.offer_each(old.entry(at).1, new.entry(to).1);
            locals.insert(new.local(to), old.local(at));
        }
        self.locals.insert(right, locals);
    }
}

/// For each block and instruction, hashes of: it with its operands and place; with its operands; alone; its kind; its
/// tag.
fn body_keys(graph: &Graph<'_>, body: &FlatBody) -> Vec<[u64; 5]> {
    let own: Vec<u64> = (0..body.len()).map(|at| graph.words_hash(body.entry(at).1)).collect();
    let is_block = |at: usize| body.local(at).is(Tag::Block);
    // Stack slots of one type are told apart by their order. Unoptimised code does little but load and store them.
    let mut slots: HashMap<u64, u32> = HashMap::default();
    let as_operand = |at: usize| {
        let count = (body.entry(at).1[0] == Word(Kind::Alloca as u32)).then(|| slots.entry(own[at]).or_default());
        hash((own[at], count.map(|count| std::mem::replace(count, *count + 1))))
    };
    let of_insts: Vec<u64> = (0..body.len()).filter(|&at| !is_block(at)).map(as_operand).collect();
    let keys = |at: usize| {
        let (place, words) = body.entry(at);
        if is_block(at) {
            let insts = (at + 1..body.len()).take_while(|&at| !is_block(at));
            let whole = hash((own[at], hash_all(insts.map(|at| own[at]))));
            return [whole, whole, own[at], 0, 0];
        }
        let operands = words.iter().filter(|word| word.is(Tag::Instruction)).map(|word| of_insts[word.index()]);
        let whole = hash((own[at], hash_all(operands)));
        [hash((whole, graph.words_hash(place))), whole, own[at], hash(words[0]), 1]
    };
    (0..body.len()).map(keys).collect()
}
