//! Every row of the tables. `tests/llvm_tools/intrinsics.rs` holds them against LLVM.

use super::*;

/// Overloaded types that a signature takes: vectors, wherever it allows them.
fn sample_overloads(module: &mut Module, signature: &str) -> Vec<TypeId> {
    let pointer = module.pointer_to(TypeId::I32, 0).unwrap();
    let words = signature.split(' ').filter(|word| word.starts_with('T') || word.starts_with("pointer"));
    let sample = |word: &str| {
        let other = if word.contains("float") { TypeId::FLOAT } else { TypeId::I32 };
        let lane = if word.contains("pointer") { pointer } else { other };
        let is_scalar = word.contains("scalar") || word.starts_with("pointer") && !word.starts_with("pointers");
        // Every factor of `vector.interleave` divides this length.
        if is_scalar { lane } else { module.vector_type(lane, 840).unwrap() }
    };
    words.map(sample).collect()
}

#[test]
fn every_row_can_be_declared_and_is_found_again() {
    let names = Table::all_names();
    assert!(names.len() > 500 && names.iter().all(|name| PREFIX.len() + name.len() <= LONGEST_NAME));
    let mut rows = foldhash::HashSet::default();
    let mut modules: Vec<Module> = Release::ALL.iter().map(|&release| Module::new(release)).collect();
    for name in names {
        let (name, mut is_found) = (format!("{PREFIX}{name}"), false);
        for module in &mut modules {
            let Some(found) = Intrinsic::find(module.release, name.as_bytes()).filter(|it| it.name == name) else {
                continue;
            };
            is_found = true;
            if !rows.insert((found.row.signature, found.row.function_attributes, found.row.other_attributes)) {
                continue;
            }
            let overloads = sample_overloads(module, found.row.signature);
            let function = module.declare_intrinsic(&name, &overloads).unwrap();
            let function = module.global(function);
            assert_eq!(Intrinsic::find(module.release, function.name()).unwrap().name, name);
            assert_eq!(found.overloads_in(module, function.value_type()), Some(overloads), "{found:?}");
        }
        assert!(is_found, "{name}");
    }
}
