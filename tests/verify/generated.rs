//! Modules that are sound in structure and random in all else.

use irpack::generator::Modules;

#[test]
fn any_module_gets_a_verdict_that_its_faults_explain() {
    let mut rejected = 0;
    for seed in 0..100 {
        for module in [Modules::any().from_seed(seed), Modules::exportable().from_seed(seed)] {
            let faults = module.faults();
            assert_eq!(module.verify().is_ok(), faults.is_empty(), "seed {seed}");
            assert!(module.warnings().iter().all(|warning| !faults.contains(warning)), "seed {seed}");
            rejected += usize::from(!faults.is_empty());
        }
    }
    assert!(rejected > 0);
}
