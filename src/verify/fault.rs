//! A fault, and the words for its place.

use std::fmt::{self, Write};

use foldhash::HashMap;

use crate::ir::typing::Abridged;
use crate::ir::word::Word;
use crate::ir::{BlockId, Body, GlobalId, InstId, Module, NodeId, TypeId};

/// One breach of a rule, with its place. `Display` gives both on one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    message: String,
    place: String,
    global: Option<GlobalId>,
    is_in_function: bool,
    block: Option<BlockId>,
    instruction: Option<InstId>,
    node: Option<NodeId>,
    is_debug_info: bool,
}

impl Fault {
    /// What is wrong, without the place. The wording may change between versions.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The variable, function, alias or ifunc that the fault is in.
    pub fn global(&self) -> Option<GlobalId> {
        self.global
    }

    /// The function that the fault is in.
    pub fn function(&self) -> Option<GlobalId> {
        self.global.filter(|_| self.is_in_function)
    }

    /// The block that the fault is in.
    pub fn block(&self) -> Option<BlockId> {
        self.block
    }

    /// The instruction or debug record that the fault is in.
    pub fn instruction(&self) -> Option<InstId> {
        self.instruction
    }

    /// The metadata node that the fault is in. The rest of the place is then where it was first reached from.
    pub fn node(&self) -> Option<NodeId> {
        self.node
    }

    /// Whether only debug info is at fault. LLVM reads such a module, with a warning, by stripping all of it.
    pub fn is_debug_info(&self) -> bool {
        self.is_debug_info
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.place, if self.place.is_empty() { "" } else { ": " }, self.message)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Severity {
    Fault,
    DebugInfo,
    Warning,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Place<'a> {
    /// A root that is not a global: what comes before its name, and the name.
    pub(super) root: Option<(&'static str, &'a [u8])>,
    pub(super) global: Option<GlobalId>,
    pub(super) block: Option<BlockId>,
    pub(super) instruction: Option<InstId>,
    pub(super) node: Option<NodeId>,
}

/// What the text form calls the parts of one function.
#[derive(Default)]
struct Numbering {
    function: Option<GlobalId>,
    /// The numbers of the blocks and results that have no name.
    slots: HashMap<Word, usize>,
    /// Each instruction's line within its block, from one.
    lines: HashMap<InstId, usize>,
}

impl Numbering {
    fn of(body: Body<'_>) -> Self {
        let mut numbering = Self { function: Some(body.function()), ..Self::default() };
        let first = body.arguments().filter(|&argument| body.argument_name(argument).is_empty()).count();
        for block in body.blocks() {
            let results = block.instructions().filter(|inst| inst.ty() != TypeId::VOID && inst.name().is_empty());
            for word in block.name().is_empty().then_some(block.id().0).into_iter().chain(results.map(|it| it.id().0)) {
                numbering.slots.insert(word, first + numbering.slots.len());
            }
            numbering.lines.extend(block.entries().map(|entry| entry.id()).zip(1..));
        }
        numbering
    }

    fn name(&self, word: Word, name: &[u8]) -> String {
        self.slots.get(&word).map_or_else(|| format!("%{}", Abridged(name)), |slot| format!("%{slot}"))
    }
}

#[derive(Default)]
pub(super) struct Report {
    pub(super) faults: Vec<Fault>,
    pub(super) warnings: Vec<Fault>,
    numbering: Numbering,
    /// The numbers of the globals that have no name.
    unnamed: HashMap<GlobalId, usize>,
}

impl Report {
    pub(super) fn add(&mut self, module: &Module, place: Place<'_>, severity: Severity, message: String) {
        let fault = Fault {
            message,
            place: self.describe(module, place),
            global: place.global,
            is_in_function: place.global.is_some_and(|global| module.global(global).as_function().is_some()),
            block: place.block,
            instruction: place.instruction,
            node: place.node,
            is_debug_info: severity == Severity::DebugInfo,
        };
        if severity == Severity::Warning { self.warnings.push(fault) } else { self.faults.push(fault) }
    }

    /// The name of a block or a result, as the text form has it.
    pub(super) fn local_name(&mut self, body: Body<'_>, word: Word, name: &[u8]) -> String {
        if self.numbering.function != Some(body.function()) {
            self.numbering = Numbering::of(body);
        }
        self.numbering.name(word, name)
    }

    fn global_name(&mut self, module: &Module, global: GlobalId) -> String {
        let name = module.global(global).name();
        if name.is_empty() && self.unnamed.is_empty() {
            // The text form numbers functions last.
            let others = module.globals().filter(|global| global.as_function().is_none());
            let unnamed = others.chain(module.functions()).filter(|global| global.name().is_empty());
            self.unnamed = unnamed.map(|global| global.id()).zip(0..).collect();
        }
        self.unnamed.get(&global).map_or_else(|| format!("@{}", Abridged(name)), |slot| format!("@{slot}"))
    }

    fn describe(&mut self, module: &Module, place: Place<'_>) -> String {
        let mut parts: Vec<String> = Vec::new();
        parts.extend(place.root.map(|(sigil, name)| format!("{sigil}{}", Abridged(name))));
        parts.extend(place.global.map(|global| self.global_name(module, global)));
        if let Some((body, block)) = place.global.and_then(|global| module.body(global)).zip(place.block) {
            parts.push(format!("block {}", self.local_name(body, block.0, body.block(block).name())));
            if let Some(inst) = place.instruction.map(|id| body.instruction(id)) {
                let mut part = format!("instruction {} (", self.numbering.lines.get(&inst.id()).unwrap_or(&0));
                if inst.ty() != TypeId::VOID {
                    let _ = write!(part, "{} = ", self.numbering.name(inst.id().0, inst.name()));
                }
                parts.push(part + inst.opcode_name() + ")");
            }
        }
        if let Some(node) = place.node.map(|node| module.node(node)) {
            let position = node.code().schema().fields.iter().position(|field| field.name == "name");
            parts.push(match (node.kind_name(), position.map(|position| module.bytes(node.record.word(position)))) {
                ("", _) => "a tuple".into(),
                (kind, None | Some([])) => format!("a !{kind}"),
                (kind, Some(name)) => format!("!{kind} \"{}\"", Abridged(name)),
            });
        }
        parts.join(", ")
    }
}
