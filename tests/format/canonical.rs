//! Equal modules give equal bytes.

use irpack::generator::Modules;
use irpack::ir::TypeId;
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
