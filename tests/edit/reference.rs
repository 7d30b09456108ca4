//! Random edits, applied to a module and to a naive statement of the identity rules.

use std::collections::HashMap;

use irpack::Module;
use irpack::ir::build::di;
use irpack::ir::{CastOp, GlobalId, Metadata, NodeId, TypeId};

use crate::support::{always, new_module};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operand {
    Null,
    Text(u8),
    Node(usize),
    Global(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Uniqued,
    Distinct,
    Temporary,
    Became(usize),
}

/// Every rule is a search through all nodes.
#[derive(Default)]
struct Naive {
    nodes: Vec<(State, Vec<Operand>)>,
}

impl Naive {
    fn resolve(&self, node: usize) -> usize {
        if let State::Became(other) = self.nodes[node].0 { self.resolve(other) } else { node }
    }

    fn add(&mut self, state: State, operands: Vec<Operand>) -> usize {
        let new = (state, operands);
        self.nodes.iter().position(|old| state == State::Uniqued && *old == new).unwrap_or_else(|| {
            self.nodes.push(new);
            self.nodes.len() - 1
        })
    }

    fn names_itself(&self, node: usize) -> bool {
        self.nodes[node].0 == State::Uniqued && self.nodes[node].1.contains(&Operand::Node(node))
    }

    fn twin(&self, node: usize) -> Option<usize> {
        let is_twin = |&other: &usize| other != node && self.nodes[other] == self.nodes[node];
        (0..self.nodes.len()).find(is_twin).filter(|_| self.nodes[node].0 == State::Uniqued)
    }

    fn change_in_place(&mut self, node: usize, operands: Vec<Operand>) {
        self.nodes[node].1 = operands;
        if self.names_itself(node) || self.twin(node).is_some() {
            self.nodes[node].0 = State::Distinct;
        }
    }

    fn replaced(&self, node: usize, old: Operand, new: Operand) -> Vec<Operand> {
        self.nodes[node].1.iter().map(|&operand| if operand == old { new } else { operand }).collect()
    }

    fn replace_node(&mut self, old: usize, new: usize) {
        self.nodes[old] = (State::Became(new), Vec::new());
        for node in 0..self.nodes.len() {
            self.nodes[node].1 = self.replaced(node, Operand::Node(old), Operand::Node(new));
            if self.names_itself(node) {
                self.nodes[node].0 = State::Distinct;
            }
        }
        if let Some((node, twin)) = (0..self.nodes.len()).find_map(|node| Some((node, self.twin(node)?))) {
            self.replace_node(node, twin);
        }
    }

    fn replace_global(&mut self, old: usize, new: Operand) {
        for node in 0..self.nodes.len() {
            if self.nodes[node].1.contains(&Operand::Global(old)) {
                if new == Operand::Null && self.nodes[node].0 == State::Uniqued {
                    self.nodes[node].0 = State::Distinct;
                }
                self.change_in_place(node, self.replaced(node, Operand::Global(old), new));
            }
        }
    }
}

/// A module and its reference, with every id that was ever given out.
struct Pair {
    module: Module,
    naive: Naive,
    held: Vec<(NodeId, usize)>,
    globals: Vec<GlobalId>,
    /// Whether nodes name globals through constant expressions.
    is_indirect: bool,
}

impl Pair {
    fn global(&mut self, index: usize) -> Metadata {
        let global = self.globals[index];
        if self.is_indirect {
            self.module.const_cast(CastOp::PTRTOINT, global, TypeId::I64).unwrap().into()
        } else {
            global.into()
        }
    }

    fn node(&self, choice: u8) -> (NodeId, usize) {
        let (id, node) = self.held[usize::from(choice) % self.held.len()];
        (id, self.naive.resolve(node))
    }

    /// There are few kinds of leaves, so that collisions are common.
    fn operand(&mut self, choice: u8) -> (Option<Metadata>, Operand) {
        match choice % 8 {
            0 => (None, Operand::Null),
            1 => (Some(self.module.add_string([choice / 128]).into()), Operand::Text(choice / 128)),
            2 | 3 => (Some(self.global(usize::from(choice / 8) % 3)), Operand::Global(usize::from(choice / 8) % 3)),
            _ => {
                let (id, node) = self.node(choice / 8);
                (Some(id.into()), Operand::Node(node))
            }
        }
    }

    fn hold(&mut self, id: NodeId, node: usize) {
        self.module.append_named_metadata("roots", id).unwrap();
        self.held.push((id, node));
    }

    fn add(&mut self, state: State, choices: &[u8]) {
        let (real, naive): (Vec<_>, Vec<_>) = choices.iter().map(|&choice| self.operand(choice)).unzip();
        let tuple = di::Tuple::new().operands(real);
        let id = match state {
            State::Uniqued => self.module.add_node(tuple),
            State::Distinct => self.module.add_distinct_node(tuple),
            _ => self.module.add_temporary_node(tuple),
        };
        let node = self.naive.add(state, naive);
        self.hold(id.unwrap(), node);
    }

    fn replace_temporary(&mut self, (old_id, old): (NodeId, usize), (new_id, new): (NodeId, usize)) {
        let is_allowed = self.naive.nodes[old].0 == State::Temporary && old != new;
        assert_eq!(self.module.replace_temporary(self.module.node(old_id).id(), new_id).is_ok(), is_allowed);
        if is_allowed {
            self.naive.replace_node(old, new);
        }
    }

    fn temporaries(&self) -> Vec<(NodeId, usize)> {
        self.held.iter().copied().filter(|&(_, node)| self.naive.nodes[node].0 == State::Temporary).collect()
    }

    fn step(&mut self, [action, a, b, c]: [u8; 4]) {
        let (old, new) = (usize::from(a) % 3, usize::from(b) % 3);
        match action % 16 {
            0..=5 => self.add(State::Uniqued, &[a, b][..1 + usize::from(c % 4 == 0)]),
            6 => self.add(State::Distinct, &[a]),
            7 | 8 => self.add(State::Temporary, &[a]),
            9 | 10 => {
                let mut candidates = self.temporaries();
                candidates.push(self.node(c));
                self.replace_temporary(candidates[usize::from(a) % candidates.len()], self.node(b));
            }
            11..=13 => {
                let ((id, node), (real, naive)) = (self.node(a), self.operand(b));
                let (state, mut operands) = self.naive.nodes[node].clone();
                let index = usize::from(c) % operands.len();
                operands[index] = naive;
                if action % 16 == 11 {
                    let (id, node) =
                        (self.module.with_operand(id, index, real).unwrap(), self.naive.add(state, operands));
                    self.hold(id, node);
                } else {
                    self.module.replace_operand(id, index, real).unwrap();
                    self.naive.change_in_place(node, operands);
                }
            }
            14 => self.replace_global(old, new),
            _ => {
                self.module.erase_global(self.globals[old]).unwrap();
                self.naive.replace_global(old, Operand::Null);
                self.globals[old] = self.module.add_variable("", TypeId::I8).unwrap();
            }
        }
    }

    /// The rules leave open which of two changed nodes that collide stays uniqued, so the module's choice is taken.
    fn replace_global(&mut self, old: usize, new: usize) {
        self.module.replace_global(self.globals[old], self.globals[new]).unwrap();
        for &(id, node) in &self.held {
            let node = self.naive.resolve(node);
            let operands = self.naive.replaced(node, Operand::Global(old), Operand::Global(new));
            if self.naive.nodes[node].0 == State::Uniqued && !self.module.node(id).is_distinct() {
                self.naive.change_in_place(node, operands);
            }
        }
        self.naive.replace_global(old, Operand::Global(new));
    }

    fn compare(&mut self) {
        let mut ids: HashMap<usize, NodeId> = HashMap::new();
        let mut nodes: HashMap<NodeId, usize> = HashMap::new();
        let stored = crate::support::roots(&self.module);
        for (&(id, node), stored) in self.held.iter().zip(stored) {
            let (id, node) = (self.module.node(id).id(), self.naive.resolve(node));
            assert_eq!((*ids.entry(node).or_insert(id), *nodes.entry(id).or_insert(node), stored), (id, node, id));
        }
        for (&node, &id) in &ids {
            let (state, operands) = self.naive.nodes[node].clone();
            let expected = operands.into_iter().map(|operand| match operand {
                Operand::Null => None,
                Operand::Text(text) => Some(self.module.add_string([text]).into()),
                Operand::Node(node) => Some(ids[&node].into()),
                Operand::Global(index) => Some(self.global(index)),
            });
            let expected = (state == State::Distinct, state == State::Temporary, expected.collect::<Vec<_>>());
            let view = self.module.node(id);
            assert_eq!((view.is_distinct(), view.is_temporary(), view.as_tuple().unwrap().collect()), expected);
        }
    }
}

#[test]
fn random_edits_agree_with_the_naive_rules() {
    let script = (bolero::produce::<bool>(), bolero::produce::<Vec<[u8; 4]>>().with().len(0..80usize));
    bolero::check!().with_iterations(1000).with_test_time(std::time::Duration::MAX).with_generator(script).for_each(
        |(is_indirect, steps)| {
            let mut module = new_module();
            let globals = (0..3).map(|_| module.add_variable("", TypeId::I8).unwrap()).collect();
            let mut pair =
                Pair { module, naive: Naive::default(), held: Vec::new(), globals, is_indirect: *is_indirect };
            pair.add(State::Distinct, &[0]);
            for &step in steps {
                pair.step(step);
                pair.compare();
            }
            for temporary in pair.temporaries() {
                pair.replace_temporary(temporary, pair.node(0));
                pair.compare();
            }
            always(&pair.module, |module| assert_eq!(crate::support::roots(module).len(), pair.held.len()));
        },
    );
}
