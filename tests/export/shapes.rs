//! Deep and shared structures, which must not overflow the stack or swell the output.

use irpack::ir::build::{di, global};
use irpack::ir::{BinaryOp, Flags, TypeId};
use irpack::{Module, Release, Result};

use crate::round_trip;
use crate::samples::define;

const DEPTH: usize = 30_000;

#[test]
fn deep_types_constants_and_nodes_need_no_stack() -> Result<()> {
    let mut module = Module::new(Release::LLVM_22);
    let one = module.const_i32(1);
    let (mut ty, mut constant, mut node) = (TypeId::I8, one, module.add_node(di::Tuple::new())?);
    for _ in 0..DEPTH {
        ty = module.array_type(ty, 1)?;
        constant = module.const_binary(BinaryOp::ADD, constant, one, Flags::EMPTY)?;
        node = module.add_tuple([node])?;
    }
    module.add_variable("deep", ty)?;
    // The second function to reach each makes it the module's.
    for name in ["f", "g"] {
        let function = define(&mut module, name, &[], |builder| builder.freeze(constant).map(drop))?;
        module.set_attachment(function, "chain", node)?;
    }
    let small_stack = std::thread::Builder::new().stack_size(256 << 10);
    small_stack.spawn(move || drop(round_trip(&module)))?.join().unwrap();
    Ok(())
}

#[test]
fn a_large_constant_is_written_once_however_many_functions_use_it() -> Result<()> {
    let mut module = Module::new(Release::LLVM_22);
    let large = module.const_bytes([0xab; 20_000]);
    for number in 0..50 {
        define(&mut module, &format!("f{number}"), &[], |builder| builder.freeze(large).map(drop))?;
    }
    assert!(module.to_bitcode()?.len() < 30_000);
    round_trip(&module);
    Ok(())
}

#[test]
fn typed_pointers_may_close_a_cycle_from_any_type_in_it() -> Result<()> {
    for start_at_pointer in [true, false] {
        let mut module = Module::new(Release::LLVM_14);
        let (list, tree) = (module.declare_struct("List")?, module.declare_struct("Tree")?);
        let (to_list, to_tree) = (module.pointer_to(list, 0)?, module.pointer_to(tree, 0)?);
        let links = module.array_type(to_list, 2)?;
        module.define_struct(list, &[to_list, to_tree])?;
        module.define_struct(tree, &[links, list])?;
        module.add_global(global::Variable::new().name("g").value_type(if start_at_pointer { links } else { tree }))?;
        round_trip(&module);
    }
    Ok(())
}
