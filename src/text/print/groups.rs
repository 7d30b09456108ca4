//! The attribute groups, `#N`.

use foldhash::HashMap;

use super::numbering::Numbering;
use super::printer::Printer;
use crate::ir::globals::Kind;
use crate::ir::{AttributeListId, AttributeSetId};

/// The attributes of a function or variable itself.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Group {
    Stored(AttributeSetId),
    OfIntrinsic(&'static str),
}

#[derive(Default)]
pub(super) struct Groups {
    pub(super) order: Vec<Group>,
    numbers: HashMap<Group, u32>,
}

impl Groups {
    pub(super) fn new(numbering: &Numbering<'_>) -> Self {
        let module = numbering.module;
        let stored = |list: Option<AttributeListId>| module.attribute_list(list?).function().map(Group::Stored);
        let variables = module.globals_of(Kind::Variable);
        let of_variables = variables.map(|global| global.as_variable()?.attributes().map(Group::Stored));
        let of_functions = module.functions().map(|global| numbering.function_group(global));
        let insts = module.bodies().flat_map(|body| body.blocks()).flat_map(|block| block.entries());
        let of_calls = insts.map(|inst| stored(inst.as_call()?.attributes()));

        let mut groups = Self::default();
        // An intrinsic's attributes are only text, so it is by their text that groups are one.
        let mut by_text: HashMap<Result<Vec<u8>, Group>, u32> = HashMap::default();
        of_variables.chain(of_functions).chain(of_calls).flatten().for_each(|group| {
            groups.numbers.entry(group).or_insert_with(|| {
                *by_text.entry(short_text_of(group, numbering).ok_or(group)).or_insert_with(|| {
                    groups.order.push(group);
                    groups.order.len() as u32 - 1
                })
            });
        });
        groups
    }

    pub(super) fn number(&self, group: Group) -> Option<u32> {
        self.numbers.get(&group).copied()
    }
}

/// `None` for a text far longer than any intrinsic's, which is not worth holding in memory.
fn short_text_of(group: Group, numbering: &Numbering<'_>) -> Option<Vec<u8>> {
    const LONGEST: usize = 1 << 10;
    let mut text = Vec::new();
    let mut sink = |piece: &[u8]| {
        text.extend_from_slice(piece);
        text.len() <= LONGEST
    };
    let mut printer = Printer::new(numbering, &mut sink);
    printer.group_members(group, true);
    let is_short = printer.out.flush();
    is_short.then_some(text)
}

impl Printer<'_, '_> {
    pub(super) fn group_members(&mut self, group: Group, is_in_braces: bool) {
        match group {
            Group::Stored(set) => self.attribute_set(set, is_in_braces),
            Group::OfIntrinsic(text) => _ = self.out.text(text),
        }
    }

    /// ` #N`, if there is a group. One that the module does not use is written out.
    pub(super) fn attribute_group(&mut self, group: Option<Group>) {
        let Some(group) = group else { return };
        self.out.text(" ");
        let groups = (!self.numbering.is_for_diff).then(|| self.numbering.groups());
        match groups.and_then(|groups| groups.number(group)) {
            Some(number) => _ = self.out.text("#").unsigned(number),
            None => self.group_members(group, false),
        }
    }
}
