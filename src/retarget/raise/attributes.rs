//! The attributes that a newer release spells otherwise.

use foldhash::HashMap;

use super::Step;
use crate::error::Result;
use crate::ir::attributes::{Access, MemoryLocation};
use crate::ir::attributes::{AttributeValue, Captures, DeadOnReturn, DenormalEnvironment, Memory, UnwindTable};
use crate::ir::release::{Releases, Spelling, since};
use crate::ir::word::{Tag, Word};
use crate::ir::{AttributeId, AttributeKind, AttributeName, AttributeSetId, Module};
use crate::retarget::history::layouts::{AARCH64, is_of};

/// The releases that read the older keys for the frame pointer as `"frame-pointer"`.
const ONE_FRAME_POINTER_KEY: Releases = since(10);

/// The module is still of the old release, by which the numbers of its attributes are read.
pub(super) fn raise(module: &mut Module, step: Step) -> Result<()> {
    let mut sets: HashMap<(Word, bool), Word> = HashMap::default();
    let mut lists: HashMap<Word, Word> = HashMap::default();
    for list in module.live(Tag::AttributeList).collect::<Vec<_>>() {
        let mut places = module.record(list).words.to_vec();
        for (position, set) in places.iter_mut().enumerate().filter(|(_, set)| !set.is_null()) {
            let key = (*set, position == 0);
            *set = match sets.get(&key) {
                Some(&raised) => raised,
                None => Set::new(module, AttributeSetId(*set), step).raised(key.1)?,
            };
            sets.insert(key, *set);
        }
        let raised = module.attribute_list_word(&places);
        lists.extend((raised != list).then_some((list, raised)));
    }
    if !lists.is_empty() {
        // Only globals and instructions name a list, so nothing that is uniqued changes.
        module
            .rewrite_words(|word| if word.is(Tag::AttributeList) { *lists.get(&word).unwrap_or(&word) } else { word });
    }
    Ok(())
}

struct Set<'m> {
    module: &'m mut Module,
    step: Step,
    old: AttributeSetId,
    new: Vec<Word>,
}

impl<'m> Set<'m> {
    fn new(module: &'m mut Module, old: AttributeSetId, step: Step) -> Self {
        let new = module.record(old.0).words.to_vec();
        Self { module, step, old, new }
    }

    fn raised(mut self, is_on_function: bool) -> Result<Word> {
        if !is_on_function {
            self.respell::<Captures>(Some)?;
            self.respell::<DeadOnReturn>(Some)?;
            return Ok(self.module.attribute_set_word(&self.new));
        }
        let to = self.step.to;
        self.respell::<UnwindTable>(Some)?;
        if AttributeName::MEMORY.is_in(to) {
            // LLVM's reader takes an older `memory` to spare the target's own state. Only AArch64 has any, so that is
            // true elsewhere, and there it would be a promise that the module never made.
            let spares_target = self.step.gains(Spelling::TargetMemory)
                && self.module.find_attribute(Some(self.old), AttributeName::MEMORY).is_some()
                && !is_of(self.module.target_triple(), AARCH64);
            let spared = [MemoryLocation::Target0, MemoryLocation::Target1].into_iter().filter(|_| spares_target);
            self.respell::<Memory>(|old| Some(spared.clone().fold(old, |it, place| it.with(place, Access::None))))?;
        }
        if AttributeName::DENORMAL_FPENV.is_in(to) {
            self.respell::<DenormalEnvironment>(|value| {
                Some(value).filter(|&it| it != DenormalEnvironment::default())
            })?;
        }
        if AttributeName::NULL_POINTER_IS_VALID.is_in(to) && self.take("null-pointer-is-valid") == Some(true) {
            self.new.push(self.module.flag_attribute(AttributeName::NULL_POINTER_IS_VALID)?.0);
        }
        if to.has(ONE_FRAME_POINTER_KEY) {
            self.name_frame_pointer();
        }
        Ok(self.module.attribute_set_word(&self.new))
    }

    /// Writes what `change` makes of a value as the new release does.
    fn respell<V: AttributeValue>(&mut self, change: impl Fn(V) -> Option<V>) -> Result<()> {
        let Some(value) = self.module.attribute_value::<V>(Some(self.old)) else { return Ok(()) };
        self.new.retain(|&id| !V::is_form(self.module.attribute(AttributeId(id))));
        self.module.release = self.step.to;
        let attributes = change(value).map_or(Ok(Vec::new()), |value| self.module.value_attributes(value));
        self.module.release = self.step.from;
        self.new.extend(attributes?.into_iter().map(Word::from));
        Ok(())
    }

    /// Takes out a string attribute, and tells whether it was `"true"`.
    fn take(&mut self, key: &str) -> Option<bool> {
        let is_true = self.module.attribute_text(self.old, key)? == b"true";
        let has_key =
            |kind: AttributeKind<'_>| matches!(kind, AttributeKind::Text(text) if text.key() == key.as_bytes());
        self.new.retain(|&id| !has_key(self.module.attribute(AttributeId(id)).kind()));
        Some(is_true)
    }

    fn name_frame_pointer(&mut self) {
        let value = match (self.take("no-frame-pointer-elim"), self.take("no-frame-pointer-elim-non-leaf")) {
            (Some(true), _) => "all",
            (_, Some(_)) => "non-leaf",
            (Some(false), None) => "none",
            (None, None) => return,
        };
        self.new.push(self.module.text_attribute("frame-pointer", value).0);
    }
}
