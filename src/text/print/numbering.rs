//! The numbers that the text gives to what has no name.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use foldhash::HashMap;

use super::groups::{Group, Groups};
use super::locals::Locals;
use super::node_order::{NodeOrder, Numbered};
use super::type_order::identified_structs;
use crate::ir::globals::Kind;
use crate::ir::intrinsics::Intrinsic;
use crate::ir::release::Spelling;
use crate::ir::word::{Tag, Word};
use crate::ir::{Body, DefaultSpaces, Global, GlobalId, Module, Node, NodeId, types};

/// Records of one table, numbered from zero in the order of their first use.
#[derive(Default)]
pub(super) struct Sequence {
    pub(super) order: Vec<Word>,
    numbers: HashMap<Word, u32>,
}

impl Sequence {
    fn number(&self, word: Word) -> u32 {
        // What the module does not use still gets a number that nothing else has.
        self.numbers.get(&word).copied().unwrap_or((self.order.len() + word.index()) as u32)
    }
}

impl FromIterator<Word> for Sequence {
    fn from_iter<I: IntoIterator<Item = Word>>(words: I) -> Self {
        let mut sequence = Self::default();
        for word in words {
            sequence.numbers.entry(word).or_insert_with(|| {
                sequence.order.push(word);
                sequence.order.len() as u32 - 1
            });
        }
        sequence
    }
}

/// The numbers (`%1`, `@1`, `!1`, `#1`) of a module's text, for showing many parts of it.
///
/// Each sort is worked out when it is first needed, and kept.
///
/// ```
/// # let module = irpack::Module::new(irpack::Release::LLVM_22);
/// let numbering = irpack::text::Numbering::new(&module);
/// for call in module.bodies().flat_map(|body| body.instructions()).filter(|inst| inst.as_call().is_some()) {
///     println!("{}", numbering.display(call));
/// }
/// ```
pub struct Numbering<'m> {
    pub(super) module: &'m Module,
    /// Whether the text is for a diff: locations and attribute groups are written where they are used, and no
    /// comment repeats what the text says elsewhere.
    pub(crate) is_for_diff: bool,
    /// Numbers that nodes, unnamed globals and unnamed structs take instead of their own.
    pub(crate) borrowed: HashMap<Word, u32>,
    globals: OnceLock<Sequence>,
    structs: OnceLock<(Sequence, Vec<Word>)>,
    groups: OnceLock<Groups>,
    nodes: OnceLock<NodeOrder>,
    locals: Mutex<HashMap<GlobalId, Arc<Locals>>>,
    has_program_address_space: OnceLock<bool>,
}

impl<'m> Numbering<'m> {
    /// The numbering of a module. This does no work yet.
    pub fn new(module: &'m Module) -> Self {
        Self {
            module,
            is_for_diff: false,
            borrowed: HashMap::default(),
            globals: OnceLock::new(),
            structs: OnceLock::new(),
            groups: OnceLock::new(),
            nodes: OnceLock::new(),
            locals: Mutex::default(),
            has_program_address_space: OnceLock::new(),
        }
    }

    /// The metadata nodes that have a line of their own in the text, in its order, but for uniqued locations.
    pub fn numbered_nodes(&self) -> impl Iterator<Item = Node<'m>> {
        self.nodes().order.iter().filter_map(|numbered| match *numbered {
            Numbered::Node(word) => Some(self.module.node(NodeId(word))),
            Numbered::Location(_) => None,
        })
    }

    /// The number of a node, or of a global or struct that has no name.
    #[inline]
    pub(crate) fn number(&self, word: Word) -> u32 {
        if self.is_for_diff
            && let Some(&number) = self.borrowed.get(&word)
        {
            return number;
        }
        match word.tag() {
            Tag::Node => self.nodes().number(word),
            Tag::Global => self.globals().number(word),
            _ => self.structs().0.number(word),
        }
    }

    fn globals(&self) -> &Sequence {
        self.globals.get_or_init(|| {
            let kinds = [Kind::Variable, Kind::Alias, Kind::IFunc, Kind::Function];
            let globals = kinds.into_iter().flat_map(|kind| self.module.globals_of(kind));
            globals.filter(|global| global.name().is_empty()).map(|global| global.id.0).collect()
        })
    }

    /// The structs with an identity that the text uses: those without a name, and those with one.
    pub(super) fn structs(&self) -> &(Sequence, Vec<Word>) {
        self.structs.get_or_init(|| {
            let is_unnamed = |&ty: &Word| self.module.record(ty).word(types::at::NamedStruct::name).is_null();
            let (unnamed, named): (Vec<Word>, _) = identified_structs(self.module).into_iter().partition(is_unnamed);
            (unnamed.into_iter().collect(), named)
        })
    }

    pub(super) fn groups(&self) -> &Groups {
        self.groups.get_or_init(|| Groups::new(self))
    }

    /// The intrinsic whose attributes are printed in place of a function's own.
    pub(super) fn intrinsic<'g>(&self, function: Global<'g>) -> Option<Intrinsic<'g>> {
        let module = self.module;
        Intrinsic::find(module.release, function.name()).filter(|intrinsic| {
            !module.has(Spelling::MisdeclaredIntrinsics)
                || intrinsic.overloads_in(module, function.value_type()).is_some()
        })
    }

    /// Whether the text shows LLVM's attributes for a global, and not its own.
    pub(crate) fn is_intrinsic(&self, global: Global<'_>) -> bool {
        global.as_function().is_some() && self.intrinsic(global).is_some()
    }

    pub(super) fn function_group(&self, function: Global<'_>) -> Option<Group> {
        match self.intrinsic(function) {
            Some(intrinsic) => Some(intrinsic.function_attributes())
                .filter(|set| !set.is_empty())
                .map(|set| Group::OfIntrinsic(set.text())),
            None => self.module.attribute_list(function.as_function()?.attributes()?).function().map(Group::Stored),
        }
    }

    #[inline]
    pub(super) fn nodes(&self) -> &NodeOrder {
        self.nodes.get_or_init(|| NodeOrder::new(self.module))
    }

    /// How many numbers the nodes and locations take.
    pub(crate) fn node_count(&self) -> u32 {
        self.nodes().order.len() as u32
    }

    pub(crate) fn locals(&self, body: Body<'_>) -> Arc<Locals> {
        let known = self.known_locals().get(&body.function).cloned();
        known.unwrap_or_else(|| {
            let locals = Arc::new(Locals::new(body));
            self.known_locals().entry(body.function).or_insert(locals).clone()
        })
    }

    fn known_locals(&self) -> MutexGuard<'_, HashMap<GlobalId, Arc<Locals>>> {
        self.locals.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps the text of a whole module from holding the numbers of all its functions.
    pub(super) fn forget_locals(&self, function: GlobalId) {
        // A diff's numbers are given to it, and cannot be worked out again.
        if !self.is_for_diff {
            self.known_locals().remove(&function);
        }
    }

    pub(crate) fn set_locals(&mut self, function: GlobalId, locals: Locals) {
        self.known_locals().insert(function, Arc::new(locals));
    }

    pub(super) fn has_program_address_space(&self) -> bool {
        *self.has_program_address_space.get_or_init(|| DefaultSpaces::of(self.module).program != 0)
    }
}

impl fmt::Debug for Numbering<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Numbering").field("module", self.module).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::super::printer::Printer;
    use super::*;
    use crate::generator::Modules;
    use crate::text::Part;

    #[test]
    fn printing_a_module_keeps_no_function_s_numbers() {
        let modules = (0..20).map(|seed| Modules::exportable().from_seed(seed));
        // The address of a block needs its function's numbers again.
        let plain =
            modules.filter(|module| module.bodies().count() > 1 && !module.to_string().contains("blockaddress"));
        let kept = |module: Module| {
            let numbering = Numbering::new(&module);
            assert!(Printer::new(&numbering, &mut |_: &[u8]| true).print(Part::Module));
            numbering.known_locals().len()
        };
        assert_eq!(plain.map(kept).max(), Some(0));
    }
}
