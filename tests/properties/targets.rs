//! The body of each fuzz target, on the same inputs in every run.

use irpack::fuzzing::{TARGETS, Target};

fn target(name: &str) -> &'static Target {
    TARGETS.iter().find(|target| target.name == name).unwrap()
}

/// Runs a target on its first seeds, and on each of them with `damages` changes of a few bytes.
fn check(name: &str, seeds: u64, damages: u64) {
    let target = target(name);
    bolero::check!().with_generator(0..seeds).exhaustive().for_each(|&seed| {
        let input = (target.seed)(seed);
        (target.run)(&input);
        for damage in 0..damages {
            (target.run)(&irpack::fuzzing::damaged(&input, seed * damages + damage));
        }
    });
}

macro_rules! targets {
    ($($name:ident: $seeds:literal, $damages:literal;)*) => {
        $(
            #[test]
            fn $name() {
                check(stringify!($name), $seeds, $damages);
            }
        )*

        #[test]
        fn every_target_is_tested() {
            assert_eq!(TARGETS.iter().map(|target| target.name).collect::<Vec<_>>(), [$(stringify!($name)),*]);
        }
    };
}

targets! {
    any_module: 200, 0;
    bit_cursor: 200, 0;
    bitcode_bytes: 20, 20;
    bitcode_round_trip: 400, 0;
    irp_bytes: 20, 20;
    irp_round_trip: 400, 0;
    json_bytes: 20, 20;
    json_round_trip: 200, 0;
    lazy_reader: 200, 0;
    pack_bytes: 12, 20;
    retarget: 300, 0;
    link_modules: 60, 0;
    summary_round_trip: 200, 0;
    text_bytes: 20, 20;
    text_round_trip: 200, 0;
}
