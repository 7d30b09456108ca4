//! An inliner: it inlines the direct calls of small functions, and counts those that it must leave.
//!
//!     cargo run --example inline -- IN.bc OUT.bc

use std::collections::{BTreeMap, HashSet};

use irpack::ir::build::AttributePlace;
use irpack::ir::{AttributeName, Body, GlobalId, InlineObstacle, InstId};
use irpack::{Module, Result};

/// The most instructions that a callee may have.
const LIMIT: usize = 50;

/// Gives how many calls were inlined, and how many each obstacle kept.
pub fn inline_small_functions(module: &mut Module) -> Result<(usize, BTreeMap<InlineObstacle, usize>)> {
    let candidates = module.bodies().filter(|&body| is_candidate(module, body));
    let candidates: HashSet<GlobalId> = candidates.map(|body| body.function()).collect();
    // Only the calls that the module came with are inlined, so recursion ends.
    let mut calls: Vec<(GlobalId, InstId)> = Vec::new();
    for body in module.bodies() {
        for instruction in body.instructions() {
            if let Some(call) = instruction.as_call()
                && call.callee().as_global().is_some_and(|callee| candidates.contains(&callee))
                && let set = call.attributes().and_then(|list| module.attribute_list(list).function())
                && module.find_attribute(set, AttributeName::NOINLINE).is_none()
            {
                calls.push((body.function(), instruction.id()));
            }
        }
    }
    // Small functions take their turn last, so that most calls find their callee as small as it came.
    calls.sort_by_key(|(caller, _)| candidates.contains(caller));

    let (mut inlined, mut kept) = (0, BTreeMap::new());
    for (caller, call) in calls {
        let mut builder = module.builder(caller)?;
        let callee = builder.instruction(call)?.as_call().and_then(|call| call.callee().as_global());
        // Callees that grow into each other would otherwise double at every step.
        if callee
            .and_then(|callee| builder.module().body(callee))
            .is_some_and(|body| body.instructions().nth(20 * LIMIT).is_some())
        {
            continue;
        }
        match builder.inline_obstacle(call)? {
            Some(obstacle) => *kept.entry(obstacle).or_default() += 1,
            None => inlined += builder.inline_call(call).map(|_| 1)?,
        }
    }
    Ok((inlined, kept))
}

fn is_candidate(module: &Module, body: Body<'_>) -> bool {
    // Debug records are no instructions, so the calls that stand for them in older releases do not count either.
    let callee = |instruction: &irpack::ir::Instruction<'_>| instruction.as_call()?.callee().as_global();
    let is_debug = |callee| module.global(callee).name().starts_with(b"llvm.dbg.");
    let mut code = body.instructions().filter(|instruction| !callee(instruction).is_some_and(is_debug));
    let attributes = module.attributes_at(body.function(), AttributePlace::Function);
    code.nth(LIMIT).is_none() && module.find_attribute(attributes, AttributeName::NOINLINE).is_none()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, input, output] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: inline IN.bc OUT.bc".into());
    };
    let mut module = Module::from_bitcode(&std::fs::read(input)?)?;
    let (inlined, kept) = inline_small_functions(&mut module)?;
    std::fs::write(output, module.to_bitcode()?)?;
    eprintln!("{inlined} calls inlined");
    kept.iter().for_each(|(obstacle, count)| eprintln!("{count} kept, as {obstacle}"));
    Ok(())
}
