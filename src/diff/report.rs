//! Going through all that two modules hold, and listing what differs.

use super::allowance::CUT;
use super::graph::Graph;
use super::pairing::{Listings, Pairing};
use super::texts::{Pair, Texts, definition};
use super::{Change, Difference, Subject};
use crate::ir::word::{Tag, Word};
use crate::ir::{ConstId, NodeId, TypeId, globals, nodes};
use crate::text::{Part, spelling};

struct Report<'g> {
    pairing: &'g Pairing<'g>,
    texts: Texts<'g>,
    differences: Vec<Difference>,
}

pub(super) fn differences(pairing: &Pairing<'_>) -> Vec<Difference> {
    let mut report = Report { pairing, texts: Texts::new(pairing), differences: Vec::new() };
    report.module_as_a_whole();
    report.records(|subject| matches!(subject, Subject::Type | Subject::Comdat));
    report.records(Subject::is_global);
    report.orders();
    report.listings(Subject::NamedMetadata, &pairing.named_metadata, Part::NamedMetadata, spelling::metadata_name);
    report.records(|subject| matches!(subject, Subject::CompileUnit | Subject::SourceFile));
    report.listings(Subject::AnnotationMap, &pairing.annotation_maps, Part::AnnotationMap, spelling::quoted);
    report.differences
}

/// What a record is listed as, if it is listed by itself.
fn subject_of(graph: &Graph<'_>, word: Word) -> Option<Subject> {
    match (word.tag(), graph.node_kind(word)) {
        (Tag::Global, _) => Some(match globals::Kind::of(graph.record(word).kind) {
            globals::Kind::Variable => Subject::Variable,
            globals::Kind::Function => Subject::Function,
            globals::Kind::Alias => Subject::Alias,
            globals::Kind::IFunc => Subject::IFunc,
        }),
        (Tag::Comdat, _) => Some(Subject::Comdat),
        (Tag::Type, _) => graph.name(word).map(|_| Subject::Type),
        (_, Some(nodes::Kind::CompileUnit)) => Some(Subject::CompileUnit),
        (_, Some(nodes::Kind::File)) => Some(Subject::SourceFile),
        _ => None,
    }
}

fn lines(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().map(|item| item + "\n").collect()
}

impl Report<'_> {
    fn push(&mut self, subject: Subject, name: String, is_present: [bool; 2], mut texts: [String; 2]) {
        let change = match is_present {
            [false, _] => Change::Added,
            [_, false] => Change::Removed,
            _ => Change::Changed,
        };
        if texts[0] == texts[1] {
            let place =
                if texts[0].ends_with(CUT) { "what is not shown" } else { "a way that LLVM's text does not show" };
            texts[1].push_str(&format!("; This differs in {place}.\n"));
        }
        let name = self.texts.allowances[usize::from(!is_present[0])].name(name);
        self.differences.push(Difference { subject, change, name, texts });
    }

    fn push_if_unequal(&mut self, subject: Subject, name: &str, texts: [String; 2]) {
        if texts[0] != texts[1] {
            self.push(subject, name.to_owned(), [true; 2], texts);
        }
    }

    fn module_as_a_whole(&mut self) {
        let modules = self.pairing.graphs.each_ref().map(|graph| graph.module);
        let producers = modules.map(|module| {
            let operands = &module.header.vendor_operands;
            let operands =
                if operands.is_empty() { String::new() } else { format!(" with {}", spelling::quoted(operands)) };
            format!("; {}, written by {}{operands}\n", module.release, spelling::quoted(module.producer()))
        });
        self.push_if_unequal(Subject::Producer, "", producers);
        let [old, new] = modules.map(|module| crate::ir::module::Header {
            producer: Vec::new(),
            vendor_operands: Vec::new(),
            ..module.header.clone()
        });
        if old != new {
            let texts = self.texts.numberings.each_ref().map(|numbering| numbering.text(Part::Header));
            self.push(Subject::Header, String::new(), [true; 2], texts);
        }
        let kinds = modules.map(|module| lines(module.custom_metadata_kinds().map(spelling::metadata_name)));
        self.push_if_unequal(Subject::MetadataKinds, "", kinds);
    }

    fn name_of(&self, side: usize, word: Word) -> String {
        let (graph, numbering) = (&self.pairing.graphs[side], &self.texts.numberings[side]);
        match word.tag() {
            Tag::Global => numbering.text(Part::BareConstant(ConstId(word))),
            Tag::Type => numbering.text(Part::Type(TypeId(word))),
            Tag::Comdat => spelling::comdat_name(graph.name(word).unwrap_or_default()),
            _ => {
                let file = graph.module.node(NodeId(word)).file();
                spelling::quoted(file.and_then(|file| graph.file_name(file.0)).unwrap_or_default())
            }
        }
    }

    fn records(&mut self, is_wanted: impl Fn(Subject) -> bool) {
        for (side, graph) in self.pairing.graphs.iter().enumerate() {
            for &word in &graph.records {
                if let Some(subject) = subject_of(graph, word).filter(|&subject| is_wanted(subject))
                    && (side == 0 || self.pairing.partners[1][word].is_null())
                {
                    self.record(subject, side, self.texts.pair_of(side, word));
                }
            }
        }
    }

    /// `side` is the first that has the record.
    fn record(&mut self, subject: Subject, side: usize, pair: Pair) {
        let present = pair.map(|word| Some(word).filter(|word| !word.is_null()));
        let words = [0, 1].map(|side| {
            let (graph, word) = (&self.pairing.graphs[side], present[side]?);
            Some([graph.record(word).words, graph.bodies.get(&word).map_or(&[], |body| &body.words)].concat())
        });
        let words = words.each_ref().map(Option::as_deref);
        let blame = &self.texts.blames[side];
        if blame.differs[pair[side]] || blame.touches(self.pairing, words[0].unwrap_or_default()) {
            let texts = self.texts.explain(pair, present.map(|word| word.map(definition)), words);
            self.push(subject, self.name_of(side, pair[side]), present.map(|word| word.is_some()), texts);
        }
    }

    fn listings(
        &mut self,
        subject: Subject,
        listings: &Listings<'_>,
        part: fn(usize) -> Part,
        spell: fn(&[u8]) -> String,
    ) {
        for pair in &listings.pairs {
            let present = [0, 1].map(|side| pair[side].map(|position| &listings.sides[side][position]));
            let words = present.map(|listing| listing.map(|listing| &listing.1[..]));
            let is_same = words[0].zip(words[1]).is_some_and(|(old, new)| {
                self.pairing.are_same(old, new) && !self.texts.blames[0].touches(self.pairing, old)
            });
            if let Some((name, _)) = present[0].or(present[1]).filter(|_| !is_same) {
                let texts = self.texts.explain([Word::NULL; 2], pair.map(|position| position.map(part)), words);
                self.push(subject, spell(name), pair.map(|position| position.is_some()), texts);
            }
        }
    }

    fn orders(&mut self) {
        let Pairing { graphs, partners, named_metadata, .. } = self.pairing;
        // A global that has become another kind of global moves for that reason alone.
        let globals = [0, 1].map(|side| -> Vec<Word> {
            let is_kept = |&word: &Word| {
                let partner = partners[side][word];
                !partner.is_null() && graphs[side].record(word).kind == graphs[1 - side].record(partner).kind
            };
            let named = graphs[side].module.globals().filter(|global| !global.name().is_empty());
            named.map(|global| global.id.0).filter(is_kept).collect()
        });
        if !self.pairing.are_same(&globals[0], &globals[1]) {
            let texts = [0, 1].map(|side| lines(globals[side].iter().map(|&global| self.name_of(side, global))));
            self.push(Subject::Order, "of globals".to_owned(), [true; 2], texts);
        }
        let names = [0, 1].map(|side| {
            let kept = named_metadata.pairs.iter().filter(|pair| pair[1 - side].is_some());
            let mut positions: Vec<usize> = kept.filter_map(|pair| pair[side]).collect();
            positions.sort_unstable();
            lines(positions.into_iter().map(|position| spelling::metadata_name(named_metadata.sides[side][position].0)))
        });
        self.push_if_unequal(Subject::Order, "of named metadata", names);
    }
}
