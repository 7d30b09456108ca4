//! What the attributes of a caller must be, and must become, for it to hold a callee's code.

use foldhash::HashMap;

use super::obstacles::{InlineObstacle as Obstacle, Judged, forbid};
use crate::error::Result;
use crate::ir::attributes::{DenormalEnvironment, DenormalMode, Denormals};
use crate::ir::build::{AttributePlace::Function, global};
use crate::ir::{AttributeKind, AttributeName as Name, AttributeSetId, GlobalId, Module};

/// These change how all of a function's code is compiled, so both must have them or neither.
const ALIKE: [Name; 11] = [
    Name::STRICTFP,
    Name::SAFESTACK,
    Name::SHADOWCALLSTACK,
    Name::SANITIZE_ADDRESS,
    Name::SANITIZE_ALLOC_TOKEN,
    Name::SANITIZE_HWADDRESS,
    Name::SANITIZE_MEMORY,
    Name::SANITIZE_MEMTAG,
    Name::SANITIZE_NUMERICAL_STABILITY,
    Name::SANITIZE_THREAD,
    Name::SANITIZE_TYPE,
];
const ALIKE_TEXTS: [&str; 3] = ["aarch64_pstate_sm_enabled", "aarch64_pstate_sm_body", "use-soft-float"];

/// The caller gains these from the callee, unless it has its own.
const GAINED: [Name; 3] = [Name::NULL_POINTER_IS_VALID, Name::NOIMPLICITFLOAT, Name::SPECULATIVE_LOAD_HARDENING];
const GAINED_TEXTS: [&str; 3] = ["probe-stack", "stack-probe-size", "no-jump-tables"];

/// The caller keeps these promises about its code only if the callee makes them too.
const KEPT_TEXTS: [&str; 6] = [
    "less-precise-fpmad",
    "no-infs-fp-math",
    "no-nans-fp-math",
    "no-signed-zeros-fp-math",
    "approx-func-fp-math",
    "unsafe-fp-math",
];

/// The weakest first.
const STACK_PROTECTORS: [Name; 3] = [Name::SSP, Name::SSPSTRONG, Name::SSPREQ];

/// Without it, any width may be needed.
const VECTOR_WIDTH: &str = "min-legal-vector-width";

/// The attributes of one function.
#[derive(Clone, Copy)]
struct Own<'m>(&'m Module, Option<AttributeSetId>);

impl<'m> Own<'m> {
    fn of(module: &'m Module, function: GlobalId) -> Self {
        Self(module, module.attributes_at(function, Function))
    }

    fn has(self, name: Name) -> bool {
        self.0.find_attribute(self.1, name).is_some()
    }

    fn text(self, key: &str) -> Option<&'m [u8]> {
        self.0.attribute_text(self.1?, key)
    }

    /// Whether each feature is on. A later mention overrides an earlier one.
    fn features(self) -> HashMap<&'m [u8], bool> {
        let features = self.text("target-features").unwrap_or_default().split(|&byte| byte == b',');
        features.filter_map(<[u8]>::split_first).map(|(&sign, name)| (name, sign == b'+')).collect()
    }

    fn denormals(self) -> [Denormals; 4] {
        let modes = self.0.attribute_value::<DenormalEnvironment>(self.1).unwrap_or_default();
        let [[a, b], [c, d]] = [modes.general(), modes.float()].map(|it: DenormalMode| [it.output(), it.input()]);
        [a, b, c, d]
    }

    fn vector_width(self) -> Option<u64> {
        str::from_utf8(self.text(VECTOR_WIDTH)?).ok()?.parse().ok()
    }

    fn stack_protector(self) -> Option<usize> {
        STACK_PROTECTORS.iter().rposition(|&name| self.has(name))
    }
}

impl Module {
    pub(super) fn judge_attributes(&self, caller: GlobalId, callee: GlobalId) -> Judged {
        let (caller, callee) = (Own::of(self, caller), Own::of(self, callee));
        if caller.1 == callee.1 {
            return Ok(());
        }
        let processor = callee.text("target-cpu");
        forbid(processor.is_some() && processor != caller.text("target-cpu"), Obstacle::Target)?;
        if caller.text("target-features") != callee.text("target-features") {
            let own = caller.features();
            // What the caller turns off, the callee may have by its processor.
            let (other, is_on) = (callee.features(), |(_, is_on): &(&&[u8], &bool)| **is_on);
            let lacks = other.iter().filter(is_on).any(|(name, _)| own.get(name) != Some(&true));
            let forbids = own.iter().any(|(name, &is_on)| !is_on && processor.is_some() && !other.contains_key(name));
            forbid(lacks || forbids, Obstacle::Target)?;
        }
        let mut denormals = caller.denormals().into_iter().zip(callee.denormals());
        let are_alike = ALIKE.iter().all(|&name| caller.has(name) == callee.has(name))
            && ALIKE_TEXTS.iter().all(|key| caller.text(key) == callee.text(key))
            && denormals.all(|(own, other)| own == other || other == Denormals::Dynamic);
        forbid(!are_alike, Obstacle::Attributes)
    }

    /// Gives a caller what the code of a callee needs, and takes the promises that this code does not make.
    pub(super) fn merge_into_caller(&mut self, caller: GlobalId, callee: GlobalId) -> Result<()> {
        if let (Some(own), Some(other)) = (self.global(caller).as_function(), self.global(callee).as_function()) {
            let (personality, collector) = (own.personality().or(other.personality()), own.garbage_collector());
            let collector = if collector.is_empty() { other.garbage_collector() } else { collector };
            if (personality, collector) != (own.personality(), own.garbage_collector()) {
                let change = global::Function::new().personality(personality).garbage_collector(collector);
                self.update_global(caller, change)?;
            }
        }
        let (own, other) = (Own::of(self, caller), Own::of(self, callee));
        if own.1 == other.1 {
            return Ok(());
        }
        let mut gained: Vec<Name> = GAINED.into_iter().filter(|&name| other.has(name) && !own.has(name)).collect();
        let mut lost = Vec::from_iter((!other.has(Name::MUSTPROGRESS)).then_some(Name::MUSTPROGRESS));
        // A caller without a protector may be the code that sets the canary up.
        if let Some(level) =
            other.stack_protector().filter(|&level| own.stack_protector().is_some_and(|own| own < level))
        {
            lost.extend(STACK_PROTECTORS);
            gained.push(STACK_PROTECTORS[level]);
        }
        let gained_texts = GAINED_TEXTS.into_iter().filter(|key| own.text(key).is_none());
        let mut texts: Vec<(&str, Vec<u8>)> =
            gained_texts.filter_map(|key| Some((key, other.text(key)?.into()))).collect();
        let is_true = |function: Own<'_>, key: &str| function.text(key) == Some(b"true");
        let broken = KEPT_TEXTS.into_iter().filter(|key| is_true(own, key) && !is_true(other, key));
        texts.extend(broken.map(|key| (key, b"false".into())));
        let width = own.vector_width().zip(other.vector_width()).map(|(own, other)| own.max(other));
        texts.extend(width.map(|width| (VECTOR_WIDTH, width.to_string().into())));

        self.retain_attributes(caller, Function, |attribute| match attribute.kind() {
            AttributeKind::Text(text) => text.key() != VECTOR_WIDTH.as_bytes(),
            _ => !attribute.name().is_some_and(|name| lost.contains(&name)),
        })?;
        let mut added = gained.into_iter().map(|name| self.flag_attribute(name)).collect::<Result<Vec<_>>>()?;
        added.extend(texts.into_iter().map(|(key, value)| self.text_attribute(key, value)));
        added.into_iter().try_for_each(|attribute| self.add_attribute(caller, Function, attribute))
    }
}
