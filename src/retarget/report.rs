//! What retargeting changed, lost and refused.

use std::borrow::Cow;
use std::fmt;

use foldhash::HashMap;

use super::rules::Lowering;
use crate::error::{Result, error};
use crate::ir::Release;

/// How many refusals or losses the message of an error lists.
const LISTED: usize = 100;

/// What a rule costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Effect {
    /// Nothing: the older form says the same.
    Exact,
    /// A promise to the optimiser is dropped, so the code may be slower.
    Hint,
    /// A debugger will see less.
    DebugDetail,
    /// A request for instrumentation, hardening, placement or a processor is dropped.
    Setting,
}

impl Effect {
    /// Its name in reports: `exact`, `hint`, `debug detail` or `setting`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Hint => "hint",
            Self::DebugDetail => "debug detail",
            Self::Setting => "setting",
        }
    }
}

/// All that one rule did to one construct.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    rule: Lowering,
    construct: Cow<'static, str>,
    count: u64,
}

impl Change {
    /// The name of the rule, as `docs/retargeting.md` lists it.
    pub fn rule(&self) -> &'static str {
        self.rule.name()
    }

    /// What the rule costs.
    pub fn effect(&self) -> Effect {
        self.rule.effect()
    }

    /// What the release lacks, such as `` `zext nneg` ``.
    pub fn construct(&self) -> &str {
        &self.construct
    }

    /// How often it occurred. A constant, type or node counts once, however many places use it.
    pub fn count(&self) -> u64 {
        self.count
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} ({})", self.effect().name(), self.construct, self.count)
    }
}

/// A construct that cannot be lowered, in one function or variable.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Refusal {
    obstacle: Obstacle,
    global: Option<Vec<u8>>,
}

/// Something that a release cannot have, and the oldest that can.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Obstacle {
    pub(super) construct: String,
    pub(super) oldest: Release,
}

impl Refusal {
    /// What cannot be lowered.
    pub fn construct(&self) -> &str {
        &self.obstacle.construct
    }

    /// The name of the function or variable that has it, unless it is outside all globals.
    pub fn global(&self) -> Option<&[u8]> {
        self.global.as_deref()
    }

    /// The oldest release that has it.
    pub fn oldest_release(&self) -> Release {
        self.obstacle.oldest
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.global() {
            Some([]) => f.write_str("an unnamed global: ")?,
            Some(name) => write!(f, "@{}: ", crate::ir::typing::Abridged(name))?,
            None => {}
        }
        write!(f, "{} needs {}", self.construct(), self.oldest_release())
    }
}

/// What taking one module to a release changed, lost and refused. It prints as one line of the losses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    from: Release,
    to: Release,
    changes: Vec<Change>,
    refusals: Vec<Refusal>,
}

impl Report {
    /// The release that the module had.
    pub fn source_release(&self) -> Release {
        self.from
    }

    /// The release that it was taken to.
    pub fn target_release(&self) -> Release {
        self.to
    }

    /// What lowering changed, the exact changes included, by effect, rule and construct.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The changes that are not exact.
    pub fn losses(&self) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(|change| change.effect() != Effect::Exact)
    }

    /// What cannot be lowered, in the order in which it was found. Only [`check`](super::Retarget::check) gives any.
    pub fn refusals(&self) -> &[Refusal] {
        &self.refusals
    }

    pub(super) fn verdict(&self, is_strict: bool) -> Result<()> {
        let (to, losses) = (self.to, self.losses().count());
        if !self.refusals.is_empty() {
            let lines = listed(self.refusals.iter(), self.refusals.len());
            return Err(error!(Unexportable, "cannot be lowered to {to}:{lines}"));
        }
        if is_strict && losses > 0 {
            return Err(error!(
                Unexportable,
                "cannot be lowered to {to} without loss:{}",
                listed(self.losses(), losses)
            ));
        }
        Ok(())
    }
}

fn listed(items: impl Iterator<Item = impl fmt::Display>, count: usize) -> String {
    let rest = (count > LISTED).then(|| format!("\n  and {} more", count - LISTED));
    items.take(LISTED).map(|item| format!("\n  {item}")).chain(rest).collect()
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs =
            self.changes.chunk_by(|a, b| a.effect() == b.effect()).filter(|run| run[0].effect() != Effect::Exact);
        let mut separator = "lost ";
        for run in runs {
            let count: u64 = run.iter().map(Change::count).sum();
            write!(f, "{separator}{count} {}{}", run[0].effect().name(), if count == 1 { "" } else { "s" })?;
            separator = ", ";
        }
        if self.losses().next().is_none() { f.write_str("lost nothing") } else { Ok(()) }
    }
}

/// A report in the making.
pub(super) struct Log {
    from: Release,
    to: Release,
    counts: HashMap<(Lowering, Cow<'static, str>), u64>,
    /// Each with its position in the report.
    refusals: HashMap<Refusal, usize>,
}

impl Log {
    pub(super) fn new(from: Release, to: Release) -> Self {
        Self { from, to, counts: HashMap::default(), refusals: HashMap::default() }
    }

    pub(super) fn count(&mut self, rule: Lowering, construct: impl Into<Cow<'static, str>>, count: u64) {
        if count > 0 {
            *self.counts.entry((rule, construct.into())).or_default() += count;
        }
    }

    pub(super) fn refuse(&mut self, obstacle: Obstacle, global: Option<&[u8]>) {
        let position = self.refusals.len();
        self.refusals.entry(Refusal { obstacle, global: global.map(Vec::from) }).or_insert(position);
    }

    pub(super) fn source_release(&self) -> Release {
        self.from
    }

    pub(super) fn has_refusals(&self) -> bool {
        !self.refusals.is_empty()
    }

    pub(super) fn finish(self) -> Report {
        let changes = self.counts.into_iter().map(|((rule, construct), count)| Change { rule, construct, count });
        let (mut changes, mut refusals) = (Vec::from_iter(changes), Vec::from_iter(self.refusals));
        changes.sort_by(|a, b| (a.effect(), a.rule, &a.construct).cmp(&(b.effect(), b.rule, &b.construct)));
        refusals.sort_by_key(|entry| entry.1);
        Report { from: self.from, to: self.to, changes, refusals: refusals.into_iter().map(|entry| entry.0).collect() }
    }
}
