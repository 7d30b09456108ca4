//! Control flow and dominators.

use irpack::analysis::{Cfg, Dominators, phis};
use irpack::ir::{BlockId, GlobalId, TypeId, Value};
use irpack::{Module, Release, Result};

/// A function with a block for each list of targets.
fn function(targets: &[&[usize]]) -> Result<(Module, GlobalId, Vec<BlockId>)> {
    let mut module = Module::new(Release::LLVM_22);
    let signature = module.function_type(TypeId::VOID, &[TypeId::I1])?;
    let function = module.add_function("f", signature)?;
    let mut builder = module.builder(function)?;
    let blocks = targets.iter().map(|_| builder.append_block("")).collect::<Result<Vec<_>>>()?;
    let condition = builder.argument(0)?;
    for (&block, targets) in blocks.iter().zip(targets) {
        builder.position_at_end(block)?;
        match **targets {
            [only] => builder.br(blocks[only])?,
            [first, second] => builder.cond_br(condition, blocks[first], blocks[second])?,
            _ => builder.ret_void()?,
        };
    }
    Ok((module, function, blocks))
}

fn numbers(blocks: impl Iterator<Item = BlockId>) -> Vec<usize> {
    blocks.map(BlockId::index).collect()
}

/// A diamond in a loop, an exit that has two edges, and a block that cannot be reached.
const LOOP: &[&[usize]] = &[&[1], &[2, 3], &[4], &[4], &[1, 5], &[6, 6], &[], &[4]];

#[test]
fn edges_are_listed_from_both_ends() -> Result<()> {
    let (module, function, blocks) = function(LOOP)?;
    let cfg = Cfg::new(module.body(function).unwrap());
    blocks.iter().zip(LOOP).for_each(|(&block, targets)| assert_eq!(numbers(cfg.successors(block)), *targets));
    let sources: Vec<_> = blocks.iter().map(|&block| numbers(cfg.predecessors(block))).collect();
    assert_eq!(sources, [&[][..], &[0, 4], &[1], &[1], &[2, 3, 7], &[4], &[5, 5], &[]]);
    assert_eq!(numbers(cfg.reverse_post_order()), [0, 1, 3, 2, 4, 5, 6]);
    Ok(())
}

#[test]
fn dominators_of_blocks_and_of_edges() -> Result<()> {
    let (module, function, at) = function(LOOP)?;
    let tree = Dominators::new(&Cfg::new(module.body(function).unwrap()));
    let parents: Vec<_> = at.iter().map(|&block| tree.immediate_dominator(block).map(BlockId::index)).collect();
    assert_eq!(parents, [None, Some(0), Some(1), Some(1), Some(1), Some(4), Some(5), None]);
    assert_eq!(numbers(tree.children(at[1])), [2, 4, 3]);
    assert!(tree.dominates(at[1], at[6]) && tree.dominates(at[2], at[2]) && !tree.dominates(at[2], at[4]));
    assert!(!tree.is_reachable(at[7]) && tree.dominates(at[6], at[7]) && !tree.dominates(at[7], at[4]));
    assert!(tree.edge_dominates((at[0], at[1]), at[4]) && tree.edge_dominates((at[4], at[5]), at[6]));
    for (from, to) in [(4, 1), (2, 4), (5, 6)] {
        assert!(!tree.edge_dominates((at[from], at[to]), at[6]), "{from} to {to}");
    }
    Ok(())
}

#[test]
fn a_long_chain_takes_no_stack() -> Result<()> {
    let targets: Vec<Vec<usize>> = (1..=40_000).map(|next| vec![next % 40_000, next / 2]).collect();
    let (module, function, blocks) = function(&targets.iter().map(Vec::as_slice).collect::<Vec<_>>())?;
    let tree = Dominators::new(&Cfg::new(module.body(function).unwrap()));
    assert!(blocks.windows(2).all(|pair| tree.immediate_dominator(pair[1]) == Some(pair[0])));
    Ok(())
}

#[test]
fn an_unfinished_function_has_a_graph_and_phis() -> Result<()> {
    let (mut module, function, blocks) = function(&[&[]])?;
    let mut builder = module.builder(function)?;
    let open = builder.append_block("open")?;
    builder.position_at_end(open)?;
    let argument = Value::from(builder.argument(0)?);
    let made = [builder.phi(TypeId::I1, &[(argument, blocks[0])])?, builder.phi(TypeId::I1, &[])?];
    builder.add(argument, argument)?;
    let body = module.body(function).unwrap();
    assert_eq!(Cfg::new(body).successors(open).len(), 0);
    let found: Vec<_> = phis(body.block(open)).map(|(id, phi)| (id, phi.incoming().collect::<Vec<_>>())).collect();
    assert_eq!(found, [(made[0], vec![(argument, blocks[0])]), (made[1], vec![])]);
    assert_eq!(phis(body.block(blocks[0])).count(), 0);
    Ok(())
}
