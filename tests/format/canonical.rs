//! Equal modules give equal bytes.

use irpack::generator::Modules;
use irpack::ir::build::di;
use irpack::ir::{DebugLoc, TypeId, Value};
use irpack::{Module, Release};

fn assert_round_trips(module: &Module) -> Vec<u8> {
    let bytes = module.to_bytes().unwrap();
    let loaded = Module::from_bytes(&bytes).unwrap();
    assert!(loaded == *module && loaded.to_bytes().unwrap() == bytes);
    bytes
}

#[test]
fn the_order_of_interning_and_garbage_leave_no_trace() {
    let build = |is_untidy: bool| {
        let mut module = Module::new(Release::LLVM_22);
        let mut names = ["one", "two"];
        if is_untidy {
            names.reverse();
            let unused = module.add_string("sizes");
            module.add_tuple([unused]).unwrap();
            module.const_i32(2);
            module.int_type(77).unwrap();
        }
        for name in names {
            module.add_struct(name, &[TypeId::I8]).unwrap();
            module.create_annotation_map(format!("{name}s")).unwrap();
        }
        module.create_annotation_map("sizes").unwrap();
        let operands = [module.const_i32(1), module.const_i32(2)];
        let node = module.add_tuple(operands).unwrap();
        module.set_named_metadata("kept", &[node]).unwrap();
        module
    };
    assert_eq!(assert_round_trips(&build(true)), assert_round_trips(&build(false)));
}

#[test]
fn a_module_without_maps_has_no_block_for_them() {
    let bytes = assert_round_trips(&Module::new(Release::LLVM_22));
    let listing = irpack::FileBlocks::of(&bytes);
    assert_eq!(listing.blocks().iter().map(|block| block.name()).collect::<Vec<_>>(), ["directory", "header"]);
}

/// Their codes come from a sample, so the other pages hold values that must be escaped.
#[test]
fn large_modules_come_back() {
    assert_round_trips(&crate::samples::chain(1500));
    for seed in 0..4 {
        assert_round_trips(&Modules::any().with_scale(300).from_seed(seed));
    }
}

/// Only the start of the function is sampled, and its locations are coded in many batches.
#[test]
fn one_long_function_comes_back_with_every_location() -> irpack::Result<()> {
    let mut module = Module::new(Release::LLVM_22);
    let signature = module.function_type(TypeId::I64, &[TypeId::I64])?;
    let function = module.add_function("long", signature)?;
    let scopes: Vec<_> = (0..5).map(|_| module.add_distinct_node(di::Subprogram::new())).collect::<Result<_, _>>()?;
    let mut builder = module.builder(function)?;
    let entry = builder.append_block("")?;
    builder.position_at_end(entry)?;
    let (mut values, mut locations): (Vec<Value>, _) = (vec![builder.argument(0)?.into()], vec![None]);
    for step in 1..9000u64 {
        let noise = step.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let pick = |shift: u64, count: usize| (noise >> shift) as usize % count;
        let fresh = DebugLoc::new((noise >> pick(8, 64)) as u32, (noise >> 30) as u16, scopes[pick(40, 5)])
            .with_inlined_at(scopes.get(pick(44, 8)).copied())
            .with_implicit_code(pick(48, 7) == 0)
            .with_atom(noise >> pick(50, 64) >> 1, pick(20, 3) as u8 * 127);
        locations.push([None, Some(fresh), locations[pick(16, locations.len())]][pick(56, 3)]);
        builder.set_location(locations[step as usize])?;
        values.push(builder.xor(values[values.len() - 1], values[pick(24, values.len())])?.into());
    }
    let loaded = Module::from_bytes(&assert_round_trips(&module))?;
    let found: Vec<_> = loaded.bodies().flat_map(|body| body.instructions()).map(|inst| inst.location()).collect();
    let numbers = |at: &Option<DebugLoc>| {
        at.map(|at| (at.line(), at.column(), at.atom_group(), at.atom_rank(), at.is_implicit_code()))
    };
    assert!(found.iter().map(numbers).eq(locations[1..].iter().map(numbers)));
    Ok(())
}
