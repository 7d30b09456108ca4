//! Shapes on which recursion would overflow a test's stack, and a quadratic check would not finish.

use irpack::Result;
use irpack::ir::build::{di, global};
use irpack::ir::{Metadata, TypeId, Value};

use crate::with_function;

const MANY: usize = 100_000;

#[test]
fn a_long_chain_of_blocks_that_all_feed_one_phi() -> Result<()> {
    let (mut module, function) = with_function();
    let mut builder = module.builder(function)?;
    let blocks: Vec<_> = (0..=MANY).map(|_| builder.append_block("")).collect::<Result<_>>()?;
    let (condition, mut value, mut incoming) = (builder.argument(0)?, Value::from(builder.argument(1)?), Vec::new());
    for (position, pair) in blocks.windows(2).enumerate() {
        builder.position_at_end(pair[0])?;
        value = builder.freeze(value)?.into();
        builder.cond_br(condition, pair[1], if position + 1 < MANY { blocks[MANY] } else { blocks[1] })?;
        incoming.push((value, pair[0]));
    }
    builder.position_at_end(blocks[MANY])?;
    let phi = builder.phi(TypeId::I32, &incoming)?;
    let ret = builder.ret(phi)?;
    builder.module().verify()?;
    builder.set_operand(ret, 0, value)?;
    assert_eq!(module.faults().len(), 1);
    Ok(())
}

#[test]
fn deeply_nested_pads_that_all_unwind_to_the_caller() -> Result<()> {
    let (mut module, function) = with_function();
    module.update_global(function, global::Function::new().personality(function))?;
    let mut builder = module.builder(function)?;
    let (entry, mut parent) = (builder.append_block("")?, None);
    builder.position_at_end(entry)?;
    builder.unreachable()?;
    for _ in 0..MANY {
        let block = builder.append_block("")?;
        builder.position_at_end(block)?;
        let pad = builder.cleanup_pad(parent, &[])?;
        builder.cleanup_ret(pad, None)?;
        parent = Some(pad);
    }
    module.verify()
}

#[test]
fn a_long_cycle_of_nodes_and_a_long_chain_of_scopes() -> Result<()> {
    let (mut module, _) = with_function();
    let first = module.add_temporary_node(di::LexicalBlock::new())?;
    let mut scope = first;
    for _ in 0..MANY {
        scope = module.add_distinct_node(di::LexicalBlock::new().scope(Metadata::Node(scope)))?;
    }
    module.replace_temporary(first, scope)?;
    module.set_named_metadata("scopes", &[scope])?;
    let faults = module.faults();
    assert!(faults.len() == MANY && faults.iter().all(|fault| fault.message().contains("in a cycle")));
    Ok(())
}

#[test]
fn a_long_chain_of_aliases() -> Result<()> {
    let (mut module, _) = with_function();
    let (mut target, zero) = (module.add_variable("v", TypeId::I32)?, module.const_i32(0));
    module.set_initializer(target, zero)?;
    for _ in 0..MANY {
        target = module.add_global(global::Alias::new().value_type(TypeId::I32).aliasee(target))?;
    }
    module.verify()
}
