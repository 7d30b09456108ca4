//! Any module prints and compares, on a small stack.

use irpack::diff::Subject;
use irpack::generator::Modules;
use irpack::ir::TypeId;
use irpack::ir::build::di;
use irpack::{Module, Release, Result};

use crate::assert_printable;

fn on_a_small_stack(test: fn() -> Result<()>) {
    std::thread::Builder::new().stack_size(256 << 10).spawn(test).unwrap().join().unwrap().unwrap();
}

#[test]
fn generated_modules_print_as_printable_text() {
    for seed in 0..150 {
        for modules in [Modules::any(), Modules::exportable()] {
            let module = modules.from_seed(seed);
            let text = module.to_string();
            assert_printable(&text);
            assert!(
                module.globals().all(|global| text.contains(&module.display(global.id()).to_string())),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn new_ids_are_no_difference() {
    for seed in 0..300 {
        let module = Modules::any().from_seed(seed);
        let mut renumbered = Module::from_bytes(&module.to_bytes().unwrap()).unwrap();
        assert_eq!(renumbered.to_string(), module.to_string(), "seed {seed}");
        renumbered.set_source_filename("another name");
        let subjects: Vec<Subject> = irpack::diff(&module, &renumbered).iter().map(|found| found.subject()).collect();
        assert_eq!(subjects, [Subject::Header], "seed {seed}");
    }
}

#[test]
fn modules_that_are_one_choice_apart_differ_exactly_when_they_are_unequal() {
    let mut state = 1u64;
    let mut random = move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 40) as usize
    };
    let mut unequal = 0;
    for round in 0..300 {
        let mut choices: Vec<u8> = (0..3000).map(|_| random() as u8).collect();
        let before = Modules::any().from_bytes(&choices);
        choices[random() % 3000] ^= 1 << (random() % 8);
        let after = Modules::any().from_bytes(&choices);
        let differences = irpack::diff(&before, &after);
        assert_eq!(differences.is_empty(), before == after, "round {round}");
        unequal += usize::from(!differences.is_empty());
        for difference in differences {
            assert_ne!(difference.before(), difference.after());
            [difference.name(), difference.before(), difference.after()].into_iter().for_each(assert_printable);
        }
    }
    assert!(unequal > 50, "only {unequal} pairs were unequal");
}

const DEPTH: usize = 20_000;

/// A module with a deep type, a deep constant and a long chain of nodes, which all end in `leaf`.
fn deep(leaf: i32) -> Result<Module> {
    let mut module = Module::new(Release::LLVM_22);
    let innermost = module.array_type(TypeId::I8, leaf as u64)?;
    let ty = (0..DEPTH).try_fold(innermost, |ty, _| module.struct_type(&[ty]))?;
    let typed = module.add_variable("type", ty)?;
    let index = module.const_i32(leaf);
    let mut address = module.const_gep(TypeId::I8, typed, &[index], Default::default())?;
    for _ in 0..DEPTH {
        address = module.const_gep(TypeId::I8, address, &[index], Default::default())?;
    }
    let holder = module.add_variable("constant", TypeId::PTR)?;
    module.set_initializer(holder, address)?;
    let end = module.add_tuple([index])?;
    let chain = (0..DEPTH).try_fold(end, |node, _| module.add_distinct_node(di::Tuple::new().operands([node])))?;
    module.append_named_metadata("chain", chain)?;
    Ok(module)
}

#[test]
fn deep_things_print() {
    on_a_small_stack(|| {
        let text = deep(1)?.to_string();
        assert!(text.contains(&format!("{}[1 x i8]{}", "{ ".repeat(DEPTH), " }".repeat(DEPTH))));
        assert_eq!(text.matches("getelementptr").count(), DEPTH + 1);
        assert!(text.ends_with(&format!("!{DEPTH} = !{{i32 1}}\n")));
        Ok(())
    });
}

#[test]
fn a_change_at_the_end_of_a_deep_thing_is_found() {
    on_a_small_stack(|| {
        let differences = irpack::diff(&deep(1)?, &deep(2)?);
        assert_eq!(differences.iter().map(|found| found.name()).collect::<Vec<_>>(), ["@type", "@constant", "!chain"]);
        assert_eq!(differences[2].after(), format!("!chain = !{{!0}}\n!{DEPTH} = !{{i32 2}}\n"));
        Ok(())
    });
}
