//! Modules that are a great many of one thing.

use irpack::ir::build::{di, global};
use irpack::ir::{Builder, ConstId, Metadata, NodeId, Predicate, TypeId, Value};
use irpack::{Module, Release, Result};

type Fill = fn(&mut Module, usize) -> Result<()>;

pub const SHAPES: &[(&str, Fill)] = &[
    ("Blocks in a function", blocks),
    ("Operands of a phi", phi),
    ("Nodes in a chain", chain),
    ("Uniqued nodes in a cycle", |module, count| cycle(module, count, false)),
    ("Distinct nodes in a cycle", |module, count| cycle(module, count, true)),
    ("Globals", globals),
];

pub fn build(fill: Fill, count: usize) -> Result<Module> {
    let mut module = Module::new(Release::LLVM_22);
    fill(&mut module, count).map(|()| module)
}

fn function<'m>(module: &'m mut Module, name: &str) -> Result<Builder<'m>> {
    let signature = module.function_type(TypeId::I32, &[TypeId::I32])?;
    let function = module.add_function(name, signature)?;
    let mut builder = module.builder(function)?;
    let entry = builder.append_block("")?;
    builder.position_at_end(entry)?;
    Ok(builder)
}

/// Each block uses a value of the one before and of the entry, and may jump far back: the dominator tree is as deep
/// as it can be, and loops overlap.
fn blocks(module: &mut Module, count: usize) -> Result<()> {
    let mut builder = function(module, "blocks")?;
    let blocks = (0..=count).map(|_| builder.append_block("")).collect::<Result<Vec<_>>>()?;
    let first = builder.freeze(builder.argument(0)?)?;
    builder.br(blocks[0])?;
    let mut sum = first;
    for index in 0..count {
        builder.position_at_end(blocks[index])?;
        sum = builder.add(sum, first)?;
        let goes_on = builder.compare(Predicate::NE, sum, first)?;
        builder.cond_br(goes_on, blocks[index + 1], blocks[index / 2])?;
    }
    builder.position_at_end(blocks[count])?;
    builder.ret(sum).map(drop)
}

/// A switch whose cases meet in one phi.
fn phi(module: &mut Module, count: usize) -> Result<()> {
    let numbers: Vec<ConstId> = (0..count as i32).map(|number| module.const_i32(number)).collect();
    let mut builder = function(module, "phi")?;
    let cases = numbers.iter().map(|&number| Ok((number, builder.append_block("")?))).collect::<Result<Vec<_>>>()?;
    let join = builder.append_block("")?;
    builder.switch(builder.argument(0)?, cases[0].1, &cases[1..])?;
    for &(_, block) in &cases {
        builder.position_at_end(block)?;
        builder.br(join)?;
    }
    builder.position_at_end(join)?;
    let incoming: Vec<_> = cases.iter().map(|&(number, block)| (Value::from(number), block)).collect();
    let chosen = builder.phi(TypeId::I32, &incoming)?;
    builder.ret(chosen).map(drop)
}

/// Returns the last of `count` nodes, each of which names the one before and a number.
fn link_nodes(module: &mut Module, first: NodeId, count: usize, is_distinct: bool) -> Result<NodeId> {
    (0..count as i32).try_fold(first, |previous, number| {
        let tuple = di::Tuple::new().operands([Metadata::Node(previous), module.const_i32(number).into()]);
        if is_distinct { module.add_distinct_node(tuple) } else { module.add_node(tuple) }
    })
}

fn chain(module: &mut Module, count: usize) -> Result<()> {
    let first = module.add_node(di::Tuple::new())?;
    let last = link_nodes(module, first, count, false)?;
    module.set_named_metadata("chain", &[last])
}

fn cycle(module: &mut Module, count: usize, is_distinct: bool) -> Result<()> {
    let first = module.add_temporary_node(di::Tuple::new())?;
    let last = link_nodes(module, first, count, is_distinct)?;
    module.set_named_metadata("cycle", &[last])?;
    module.replace_temporary(first, last)
}

/// Variables that each point to the one before, and for each a function that loads from it.
fn globals(module: &mut Module, count: usize) -> Result<()> {
    let mut previous = module.const_zero(TypeId::PTR)?;
    for index in 0..count.div_ceil(2) {
        let variable = global::Variable::new().name(format!("variable{index}")).initializer(previous);
        previous = module.add_global(variable)?.into();
        let mut builder = function(module, &format!("function{index}"))?;
        let loaded = builder.load(TypeId::I32, previous)?;
        builder.ret(loaded)?;
    }
    Ok(())
}
