//! Which functions call which.

use super::graph::{Adjacency, NONE, Search};
use crate::ir::word::Tag;
use crate::ir::{CastOp, ConstId, ConstantKind, GlobalId, GlobalKind, Linkage, Module, Value};

/// How many casts and aliases a callee is followed through. Only invalid IR has a cycle of them.
const MAX_INDIRECTIONS: usize = 64;

/// The direct calls between the functions of a module.
///
/// A `call`, `invoke` or `callbr` is direct if it names a function, perhaps through pointer casts, or through aliases
/// that the linker cannot replace. Declarations, intrinsics among them, are callees like any other.
///
/// # Panics
/// Each method panics on a global that the module did not have when the graph was made.
#[derive(Clone, Debug)]
pub struct CallGraph {
    callees: Adjacency,
    callers: Adjacency,
    /// By the index of the global.
    calls_indirectly: Vec<bool>,
    is_recursive: Vec<bool>,
    /// The functions of each component, end to end.
    members: Vec<GlobalId>,
    /// Where each component starts in `members`, and where the last ends.
    bounds: Vec<usize>,
}

enum Callee {
    Function(GlobalId),
    Assembly,
    Unknown,
}

fn resolve(module: &Module, callee: Value) -> Callee {
    let Value::Constant(mut constant) = callee else { return Callee::Unknown };
    for _ in 0..MAX_INDIRECTIONS {
        constant = match module.constant(constant).kind() {
            ConstantKind::InlineAsm(_) => return Callee::Assembly,
            ConstantKind::Cast(cast) if [CastOp::BITCAST, CastOp::ADDRSPACECAST].contains(&cast.op()) => cast.operand(),
            ConstantKind::DsoLocalEquivalent(equivalent) => ConstId(equivalent.global().0),
            ConstantKind::NoCfi(plain) => ConstId(plain.global().0),
            ConstantKind::Global(id) => match module.global(id).kind() {
                GlobalKind::Function(_) => return Callee::Function(id),
                GlobalKind::Alias(alias) if ![Linkage::WEAK, Linkage::LINKONCE].contains(&alias.linkage()) => {
                    alias.aliasee()
                }
                _ => break,
            },
            _ => break,
        };
    }
    Callee::Unknown
}

fn global_at(&node: &u32) -> GlobalId {
    GlobalId::at(node as usize)
}

impl CallGraph {
    /// The graph of a module.
    pub fn new(module: &Module) -> Self {
        let count = module.table(Tag::Global).len();
        let (mut calls_indirectly, mut last_callers, mut edges) = (vec![false; count], vec![NONE; count], Vec::new());
        for body in module.bodies() {
            let caller = body.function().index() as u32;
            for call in body.instructions().filter_map(|instruction| instruction.as_call()) {
                match resolve(module, call.callee()) {
                    Callee::Function(callee) => {
                        if std::mem::replace(&mut last_callers[callee.index()], caller) != caller {
                            edges.push((caller, callee.index() as u32));
                        }
                    }
                    Callee::Assembly => {}
                    Callee::Unknown => calls_indirectly[caller as usize] = true,
                }
            }
        }
        let mut graph = Self {
            callees: Adjacency::new(count, edges.iter().copied()),
            callers: Adjacency::new(count, edges.iter().map(|&(caller, callee)| (callee, caller))),
            calls_indirectly,
            is_recursive: vec![false; count],
            members: Vec::new(),
            bounds: Vec::new(),
        };
        let functions: Vec<u32> = module.functions().map(|function| function.id().index() as u32).collect();
        graph.find_components(&functions, &edges);
        graph
    }

    /// Kosaraju's method. An added node, with an edge to each function, starts both searches.
    fn find_components(&mut self, functions: &[u32], edges: &[(u32, u32)]) {
        let root = self.callees.count() as u32;
        let search = |mut edges: Vec<(u32, u32)>, starts: &[u32]| {
            edges.extend(starts.iter().rev().filter(|&&start| start != root).map(|&start| (root, start)));
            Search::new(&Adjacency::new(root as usize + 1, edges.into_iter()), root)
        };
        let upward = search(edges.iter().map(|&(caller, callee)| (callee, caller)).collect(), functions);
        let downward = search(edges.to_vec(), &upward.postorder);
        self.members = downward.preorder[1..].iter().map(global_at).collect();
        let is_first = |&position: &usize| downward.parent.get(position + 1).is_none_or(|&parent| parent == 0);
        self.bounds = (0..=self.members.len()).filter(is_first).collect();
        for component in self.bounds.windows(2).map(|bounds| &self.members[bounds[0]..bounds[1]]) {
            for member in component.iter().map(|member| member.index()) {
                self.is_recursive[member] =
                    component.len() > 1 || self.callees.of(member as u32).contains(&(member as u32));
            }
        }
    }

    /// The functions that one calls directly, each once, in the order of its first call to them.
    pub fn callees(&self, function: GlobalId) -> impl ExactSizeIterator<Item = GlobalId> {
        self.callees.of(function.index() as u32).iter().map(global_at)
    }

    /// The functions that call one directly, each once, in the module's order.
    pub fn callers(&self, function: GlobalId) -> impl ExactSizeIterator<Item = GlobalId> {
        self.callers.of(function.index() as u32).iter().map(global_at)
    }

    /// Whether a function has a call that is neither direct nor of inline assembly, and so may have other callees.
    pub fn calls_indirectly(&self, function: GlobalId) -> bool {
        self.calls_indirectly[function.index()]
    }

    /// Whether direct calls lead from a function back to itself.
    pub fn is_recursive(&self, function: GlobalId) -> bool {
        self.is_recursive[function.index()]
    }

    /// All functions, grouped with those that they are mutually recursive with. A group comes after all that it calls.
    pub fn bottom_up(&self) -> impl DoubleEndedIterator<Item = &[GlobalId]> + ExactSizeIterator {
        self.bounds.windows(2).map(|bounds| &self.members[bounds[0]..bounds[1]])
    }
}
