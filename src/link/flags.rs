//! Merging module flags, each by the behaviour that it names.

use foldhash::{HashMap, HashSet};

use super::output::{Origin, Output};
use crate::error::{Result, bail, error};
use crate::ir::release::Rule;
use crate::ir::table::Storage;
use crate::ir::word::{ConstId, NodeId, Tag, Word};
use crate::ir::{FlagBehavior as B, Module, nodes};

struct Flag {
    behavior: B,
    key: Word,
    value: Word,
    /// The node that it came as, or null if it has changed since.
    node: Word,
    origin: Origin,
    /// The last input that had it.
    seen_in: Origin,
    /// In the place of `value`, once something was appended to it.
    list: Option<(Vec<Word>, HashSet<Word>)>,
}

#[derive(Default)]
pub(super) struct Flags {
    /// Their position among the named metadata.
    position: Option<usize>,
    all: Vec<Flag>,
    /// By key or, for a requirement, by its pair of a key and a value.
    positions: HashMap<Word, usize>,
    minimums: Vec<usize>,
}

/// The behaviour that LLVM's reader gives a flag, which older producers wrote with a stricter one.
fn relaxed(module: &Module, key: &[u8], behavior: B) -> B {
    let has_minimum = module.has(Rule::MinimumFlags);
    let is_protection = key == b"branch-target-enforcement" || key.starts_with(b"sign-return-address");
    match (key, behavior) {
        (b"PIC Level", B::ERROR | B::MAX) if has_minimum => B::MIN,
        (b"PIC Level" | b"PIE Level", B::ERROR) => B::MAX,
        (_, B::ERROR) if is_protection && has_minimum => B::MIN,
        _ => behavior,
    }
}

fn number(module: &Module, word: Word) -> Option<u64> {
    let constant = word.is(Tag::Constant).then(|| module.constant(ConstId(word)))?;
    let bits = module.ty(constant.ty()).integer_bits()?.clamp(1, 64);
    Some(constant.as_i64()? as u64 & u64::MAX >> (64 - bits))
}

fn operands(module: &Module, word: Word) -> Option<&[Word]> {
    Some(word.is(Tag::Node).then(|| module.node(NodeId(word)))?.as_tuple()?.words())
}

/// A value, for a message.
fn shown(module: &Module, value: Word) -> String {
    match number(module, value) {
        Some(number) => number.to_string(),
        None if value.is(Tag::String) => format!("\"{}\"", module.bytes(value).escape_ascii()),
        None => match operands(module, value) {
            Some(operands) => format!("a list of {}", operands.len()),
            None => "a value".into(),
        },
    }
}

impl Flag {
    fn read(output: &Output, node: Word) -> Option<Self> {
        let (module, origin) = (&output.module, output.origin());
        let &[behavior, key, value] =
            operands(module, node).filter(|it| it.get(1).is_some_and(|key| key.is(Tag::String)))?
        else {
            return None;
        };
        let written = B::from_number(number(module, behavior)?.try_into().ok()?);
        let behavior = relaxed(module, module.bytes(key), written);
        let is_well_formed = match behavior {
            B::MAX | B::MIN => number(module, value).is_some(),
            B::APPEND | B::APPEND_UNIQUE => operands(module, value).is_some(),
            B::REQUIRE => matches!(operands(module, value), Some([key, _]) if key.is(Tag::String)),
            _ => behavior.name().is_some(),
        };
        let node = if behavior == written { node } else { Word::NULL };
        is_well_formed.then_some(Self { behavior, key, value, node, origin, seen_in: origin, list: None })
    }

    fn merge(&mut self, new: Self, output: &mut Output) -> Result<()> {
        let (module, (earlier, later)) = (&output.module, output.both(self.origin));
        let key = module.bytes(self.key).escape_ascii();
        let (behaviors, differs) = ([self.behavior, new.behavior], self.value != new.value);
        let difference = || {
            let [old, new] = [self.value, new.value].map(|value| shown(module, value));
            let but = if old == new { ", which differ" } else { "" };
            format!("the module flag \"{key}\" is {old} in {earlier} and {new} in {later}{but}")
        };
        let behavior = match behaviors {
            [B::OVERRIDE, B::OVERRIDE] | [B::ERROR, B::ERROR] if differs => bail!(Conflict, "{}", difference()),
            [B::OVERRIDE, _] => return Ok(()),
            [_, B::OVERRIDE] => {
                *self = new;
                return Ok(());
            }
            [B::WARNING, bound @ (B::MIN | B::MAX)] | [bound @ (B::MIN | B::MAX), B::WARNING] => bound,
            [old, new] if old == new => old,
            [old, new] => {
                bail!(Conflict, "the module flag \"{key}\" merges by {old:?} in {earlier} and by {new:?} in {later}")
            }
        };
        let warning = (differs && behaviors.contains(&B::WARNING)).then(difference);
        let numbers = [self.value, new.value].map(|value| number(module, value));
        match behavior {
            B::MIN | B::MAX if numbers.contains(&None) => bail!(Conflict, "{}", difference()),
            B::MIN | B::MAX => {
                if if behavior == B::MIN { numbers[1] < numbers[0] } else { numbers[1] > numbers[0] } {
                    (self.value, self.origin) = (new.value, new.origin);
                }
                (self.behavior, self.node) = (behavior, Word::NULL);
            }
            B::APPEND | B::APPEND_UNIQUE => {
                let [old, new] = [self.value, new.value].map(|value| operands(module, value).unwrap_or_default());
                let (list, seen) = self.list.get_or_insert_with(|| (old.to_vec(), old.iter().copied().collect()));
                list.extend(new.iter().filter(|&&operand| behavior == B::APPEND || seen.insert(operand)));
                self.node = Word::NULL;
            }
            _ => {}
        }
        output.warnings.extend(warning);
        Ok(())
    }

    fn write(&mut self, module: &mut Module) -> Word {
        let tuple = |module: &mut Module, words: &[Word], is_distinct: bool| match is_distinct {
            true => module.push_record(Tag::Node, nodes::Kind::Tuple as u8, Storage::Distinct, words),
            false => module.intern(Tag::Node, nodes::Kind::Tuple as u8, words),
        };
        if let Some((list, _)) = &self.list {
            self.value = tuple(module, list, true);
        }
        if self.node.is_null() {
            let behavior = module.const_i32(self.behavior.0 as i32).0;
            self.node = tuple(module, &[behavior, self.key, self.value], self.list.is_some());
        }
        self.node
    }
}

impl Flags {
    /// Merges the flags of the input at hand, whose nodes are the output's already.
    pub(super) fn merge(&mut self, output: &mut Output, position: usize, nodes: &[Word]) -> Result<()> {
        self.position = Some(position);
        let (origin, known) = (output.origin(), self.all.len());
        for (number, &node) in (1..).zip(nodes) {
            let malformed = || error!(Invalid, "its module flag number {number} is malformed").within(output.both(0).1);
            let new = Flag::read(output, node).ok_or_else(malformed)?;
            let identity = if new.behavior == B::REQUIRE { new.value } else { new.key };
            let position = *self.positions.entry(identity).or_insert(self.all.len());
            let was_minimum = self.all.get(position).is_some_and(|old| old.behavior == B::MIN);
            match self.all.get_mut(position) {
                Some(old) if old.behavior != B::REQUIRE => old.merge(new, output)?,
                Some(_) => {}
                None => self.all.push(new),
            }
            self.all[position].seen_in = origin;
            self.minimums.extend((!was_minimum && self.all[position].behavior == B::MIN).then_some(position));
        }
        // A minimum is zero if either side has flags and lacks this one. It then stays so.
        self.minimums.retain(|&position| {
            let flag = &mut self.all[position];
            let is_lacking = flag.behavior == B::MIN && known > 0 && (position >= known || flag.seen_in != origin);
            if is_lacking {
                let ty = output.module.constant(ConstId(flag.value)).ty();
                (flag.value, flag.node) = (output.module.intern_zero(ty).0, Word::NULL);
            }
            !is_lacking
        });
        Ok(())
    }

    pub(super) fn finish(&mut self, module: &mut Module) {
        if let Some(position) = self.position {
            module.named_metadata[position].nodes = self.all.iter_mut().map(|flag| flag.write(module)).collect();
        }
    }

    pub(super) fn check_requirements(&self, output: &Output) -> Result<()> {
        let (module, inputs) = (&output.module, &output.inputs);
        for requirement in self.all.iter().filter(|flag| flag.behavior == B::REQUIRE) {
            let Some(&[key, value]) = operands(module, requirement.value) else { continue };
            let found = match self.positions.get(&key).map(|&position| &self.all[position]) {
                Some(flag) if flag.value == value && flag.list.is_none() => continue,
                Some(flag) => format!("it is {} from {}", shown(module, flag.value), inputs[flag.origin as usize]),
                None => "no input has it".into(),
            };
            let (input, key) = (&inputs[requirement.origin as usize], module.bytes(key).escape_ascii());
            bail!(Conflict, "{input} requires the module flag \"{key}\" to be {}, but {found}", shown(module, value));
        }
        Ok(())
    }
}
