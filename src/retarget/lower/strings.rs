//! The string attributes that code generators read.

use foldhash::HashMap;

use super::attributes::LoweredSet;
use super::{Lowerer, Lowering};
use crate::ir::attributes::DenormalEnvironment;
use crate::ir::release::{Releases, since};
use crate::ir::word::Word;
use crate::ir::{AttributeId, AttributeKind, Module, Release};
use crate::retarget::history::layouts::{AARCH64, ARM, NVPTX, X86, is_of};

const CPU: &str = "target-cpu";
const FEATURES: &str = "target-features";

/// A key and a value, the releases that take them, and what stands for them in older ones. Later rows see that too.
type Form = (&'static str, &'static str, Releases, Lowering, &'static [(&'static str, &'static str)]);

const FORMS: &[Form] = &[
    ("frame-pointer", "non-leaf-no-reserve", since(22), Lowering::AttributeForm, &[("frame-pointer", "non-leaf")]),
    ("frame-pointer", "reserved", since(19), Lowering::AttributeForm, &[("frame-pointer", "non-leaf")]),
    ("frame-pointer", "all", since(8), Lowering::AttributeForm, &[("no-frame-pointer-elim", "true")]),
    ("frame-pointer", "none", since(8), Lowering::AttributeForm, &[("no-frame-pointer-elim", "false")]),
    (
        "frame-pointer",
        "non-leaf",
        since(8),
        Lowering::AttributeForm,
        &[("no-frame-pointer-elim", "false"), ("no-frame-pointer-elim-non-leaf", "")],
    ),
    ("branch-target-enforcement", "", since(19), Lowering::AttributeForm, &[("branch-target-enforcement", "true")]),
    // An older code generator would call a function of that name.
    ("probe-stack", "inline-asm", since(11), Lowering::Instrumentation, &[]),
];

/// The releases whose modes of denormals name the output and the input apart, and those that have `dynamic`.
const DENORMAL_PAIRS: Releases = since(11);
const DYNAMIC_DENORMALS: Releases = since(17);

/// The names of the targets in `processors.txt`, and the starts of their triples.
const TARGETS: &[(&str, &[&str])] = &[
    ("aarch64", AARCH64),
    ("arm", ARM),
    ("nvptx64", NVPTX),
    ("powerpc64", &["powerpc", "ppc"]),
    ("riscv64", &["riscv"]),
    ("s390x", &["s390x"]),
    ("wasm32", &["wasm"]),
    ("x86_64", X86),
];

/// What each level of x86-64 adds to the one before, from the second on.
const X86_LEVELS: [&str; 3] = [
    "+cx16,+popcnt,+sahf,+sse4.2",
    "+avx2,+bmi,+bmi2,+f16c,+fma,+lzcnt,+movbe,+xsave",
    "+avx512bw,+avx512cd,+avx512dq,+avx512f,+avx512vl",
];

/// The first release that knows each processor and feature of one target.
pub(super) struct Processors {
    processors: HashMap<&'static str, Release>,
    features: HashMap<&'static str, Release>,
    /// The last release that the table covers.
    last: Release,
}

impl Processors {
    /// Those of the module's target, if the table has it for the module's release.
    pub(super) fn of(module: &Module) -> Option<Self> {
        let (target, _) = TARGETS.iter().find(|row| is_of(module.target_triple(), row.1))?;
        let mut all = Self { processors: HashMap::default(), features: HashMap::default(), last: Release::OLDEST };
        for line in include_str!("../history/processors.txt").lines() {
            let mut words = line.split_ascii_whitespace();
            let (own, sort, first) = (words.next()?, words.next()?, Release(words.next()?.parse().ok()?));
            all.last = all.last.max(first);
            if own == *target {
                let names = if sort == "cpu" { &mut all.processors } else { &mut all.features };
                names.extend(words.map(|name| (name, first)));
            }
        }
        all.processors.values().any(|&first| first <= module.release()).then_some(all)
    }

    /// A name that is in no release of the table is new only if the module is newer than all of those.
    fn is_lost(&self, first: Option<&Release>, (from, to): (Release, Release)) -> bool {
        first.map_or(from > self.last, |&first| first > to)
    }

    /// The processor and the features that come closest to one that a release lacks, from below.
    fn stand_in(&self, name: &str, triple: &[u8], to: Release) -> (Option<&'static str>, String) {
        if is_of(triple, X86) {
            // Those with `_` are other names of old processors. All that are really new have the third level.
            let level = name.strip_prefix("x86-64-v").and_then(|level| level.parse().ok());
            let level = level.unwrap_or(if name.contains('_') { 1 } else { 3usize }).clamp(1, 4);
            let base = if is_of(triple, &X86[..2]) { "x86-64" } else { "pentium4" };
            return (Some(base), X86_LEVELS[..level - 1].join(","));
        }
        let number = |name: &str| name.strip_prefix("sm_")?.parse::<u32>().ok();
        let wanted = number(name.trim_end_matches(['a', 'f']));
        let older = self.processors.iter().filter(|&(name, &first)| first <= to && number(name) <= wanted);
        (older.filter_map(|(&name, _)| Some((number(name)?, name))).max().map(|found| found.1), String::new())
    }
}

impl Lowerer<'_> {
    fn text_in(&self, set: &LoweredSet, key: &str) -> Option<String> {
        set.attributes.iter().find_map(|&word| match self.module.attribute(AttributeId(word)).kind() {
            AttributeKind::Text(text) if text.key() == key.as_bytes() => String::from_utf8(text.value().into()).ok(),
            _ => None,
        })
    }

    fn set_text(&mut self, set: &mut LoweredSet, key: &str, value: Option<&str>) {
        let is_other = |word: &Word| self.module.attribute(AttributeId(*word)).sort_key().1 != key.as_bytes();
        set.attributes.retain(is_other);
        set.attributes.extend(value.map(|value| self.module.text_attribute(key, value).0));
    }

    pub(super) fn lower_strings(&mut self, set: &mut LoweredSet) {
        for &(key, value, releases, rule, older) in FORMS {
            if !self.has(releases) && self.text_in(set, key).is_some_and(|own| own == value) {
                set.note(rule, format!("\"{key}\"=\"{value}\""));
                self.set_text(set, key, None);
                older.iter().for_each(|&(key, value)| self.set_text(set, key, Some(value)));
            }
        }
        for key in DenormalEnvironment::OLD_KEYS {
            let Some(modes) = self.text_in(set, key) else { continue };
            if modes.contains("dynamic") && self.loses(DYNAMIC_DENORMALS) {
                set.note(Lowering::Processor, "the mode of denormals `dynamic`");
                self.set_text(set, key, None);
            } else if let Some((output, input)) = modes.split_once(',').filter(|_| !self.has(DENORMAL_PAIRS)) {
                let rule = if output == input { Lowering::AttributeForm } else { Lowering::Processor };
                set.note(rule, "a pair of modes of denormals");
                self.set_text(set, key, Some(output));
            }
        }
        if let Some(known) = self.attributes.processors.take() {
            self.lower_features(&known, set);
            self.lower_processors(&known, set);
            self.attributes.processors = Some(known);
        }
    }

    fn lower_features(&mut self, known: &Processors, set: &mut LoweredSet) {
        let Some(features) = self.text_in(set, FEATURES) else { return };
        let first = |feature: &str| known.features.get(feature.trim_start_matches(['+', '-']));
        let is_lost = |feature: &&str| !feature.is_empty() && known.is_lost(first(feature), (self.from, self.to));
        let (lost, kept): (Vec<&str>, Vec<&str>) = features.split(',').partition(is_lost);
        for feature in &lost {
            // Switching off what a release does not have changes nothing.
            let rule = if feature.starts_with('-') { Lowering::AttributeForm } else { Lowering::Processor };
            set.note(rule, format!("the feature `{}`", feature.escape_debug()));
        }
        if !lost.is_empty() {
            self.set_text(set, FEATURES, Some(&kept.join(",")));
        }
    }

    fn lower_processors(&mut self, known: &Processors, set: &mut LoweredSet) {
        for key in [CPU, "tune-cpu"] {
            let name = self.text_in(set, key).filter(|name| !name.is_empty());
            let is_lost = |name: &String| known.is_lost(known.processors.get(&name[..]), (self.from, self.to));
            let Some(name) = name.filter(is_lost) else { continue };
            set.note(Lowering::Processor, format!("the processor `{}`", name.escape_debug()));
            let (older, implied) = known.stand_in(&name, self.module.target_triple(), self.to);
            self.set_text(set, key, older.filter(|_| key == CPU));
            if key == CPU && !implied.is_empty() {
                let own = self.text_in(set, FEATURES).filter(|own| !own.is_empty());
                let features: Vec<String> = [implied].into_iter().chain(own).collect();
                self.set_text(set, FEATURES, Some(&features.join(",")));
            }
        }
    }
}
