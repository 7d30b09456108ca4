//! Modules that are sound in structure and random in all else.

use irpack::generator::Modules;
use irpack::{Fault, Module};

/// The faults without what depends on ids: their places, their order, and which type of a cycle is blamed.
fn causes(faults: &[Fault]) -> Vec<&str> {
    let mut causes: Vec<&str> =
        faults.iter().map(Fault::message).filter(|it| !it.ends_with("contains itself")).collect();
    causes.sort_unstable();
    causes
}

#[test]
fn any_module_has_the_same_faults_once_it_is_saved_and_loaded() {
    let (mut accepted, mut rejected) = (0, 0);
    for seed in 0..100 {
        for module in [Modules::any().from_seed(seed), Modules::exportable().from_seed(seed)] {
            let (faults, loaded) = (module.faults(), Module::from_bytes(&module.to_bytes().unwrap()).unwrap());
            assert_eq!(causes(&faults), causes(&loaded.faults()), "seed {seed}");
            assert!(module.warnings().iter().all(|warning| !faults.contains(warning)), "seed {seed}");
            *if faults.is_empty() { &mut accepted } else { &mut rejected } += 1;
        }
    }
    assert!(accepted > 0 && rejected > 0, "{accepted} accepted, {rejected} rejected");
}
