//! Verifying on several threads, which can only tell that there is nothing to report.
//!
//! Where a fault is filed depends on what was checked before it. So one thread finds the faults again, in order.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use foldhash::HashSet;

use super::Verifier;
use super::debug_units::is_of_fortran;
use crate::ir::{DataLayout, Global, nodes};
use crate::parallel::{Workers, runs};

/// Below this many instructions and nodes, threads cost more than they save.
pub(super) const MIN_PARALLEL_BULK: usize = 16 << 10;
const INSTRUCTIONS_PER_RUN: usize = 1024;

impl Verifier<'_> {
    /// One that has the same facts and marks, and has found nothing yet.
    fn fork(&self) -> Self {
        Self {
            layout: DataLayout::with_first_fault(self.module).0,
            gaps: self.gaps.clone(),
            types: Arc::clone(&self.types),
            attribute_names: Arc::clone(&self.attribute_names),
            globals: Arc::clone(&self.globals),
            marks: Arc::clone(&self.marks),
            pointer_kind: Cell::default(),
            is_fortran: Cell::default(),
            place: Cell::default(),
            report: RefCell::default(),
            reached: RefCell::default(),
            applied: RefCell::default(),
            chain_ends: RefCell::default(),
            expressions: RefCell::default(),
            across_functions: RefCell::default(),
            ..*self
        }
    }

    fn has_found_nothing(&self) -> bool {
        let report = self.report.borrow();
        report.faults.is_empty() && report.warnings.is_empty()
    }

    /// Adds what a fork has met, and says whether that is free of faults and agrees with the rest.
    fn absorb(&mut self, other: Self) -> bool {
        let (own_kind, other_kind) = (self.pointer_kind.get(), other.pointer_kind.get());
        let agrees = other.has_found_nothing() && own_kind.zip(other_kind).is_none_or(|(own, other)| own == other);
        self.pointer_kind.set(own_kind.or(other_kind));
        let (reached, other_reached) = (self.reached.get_mut(), other.reached.into_inner());
        reached.compile_units.extend(other_reached.compile_units);
        reached.has_removed_expression |= other_reached.has_removed_expression;
        let (own, other) = (self.across_functions.get_mut(), other.across_functions.into_inner());
        own.has_debug_records |= other.has_debug_records;
        own.has_debug_intrinsics |= other.has_debug_intrinsics;
        agrees
            && other.owners.into_iter().all(|(node, owner)| *own.owners.entry(node).or_insert(owner) == owner)
            && other.assignments.iter().all(|(&id, uses)| own.assignments.entry(id).or_default().absorb(uses))
    }

    pub(super) fn finds_nothing(mut self, workers: Workers) -> bool {
        let module = self.module;
        let globals: Vec<Global<'_>> = module.globals().collect();
        let weight = |global: &Global<'_>| 8 + module.body_data(global.id()).map_or(0, |body| body.insts.len());
        let (runs, next) = (runs(&globals, INSTRUCTIONS_PER_RUN, weight), AtomicUsize::new(0));
        let forks = workers.each((0..workers.threads()).map(|_| self.fork()).collect(), |fork| {
            while let Some(run) = runs.get(next.fetch_add(1, Ordering::Relaxed)).filter(|_| fork.has_found_nothing()) {
                run.iter().for_each(|&global| fork.check_global(global, None));
            }
            fork
        });
        let mut names = HashSet::with_capacity_and_hasher(globals.len(), Default::default());
        let are_names_unique = globals.iter().all(|global| global.name().is_empty() || names.insert(global.name()));
        if !(are_names_unique && forks.into_iter().all(|fork| self.absorb(fork))) {
            return false;
        }
        self.check_globals_together();
        self.check_named_metadata();
        self.check_other_roots(workers);
        // What holds for a type depends on the last unit before it, if any is of Fortran.
        let is_fortran = |unit: &crate::ir::NodeId| is_of_fortran(nodes::CompileUnit(module.record(unit.0)));
        self.has_found_nothing() && !self.reached.get_mut().compile_units.iter().any(is_fortran)
    }
}
