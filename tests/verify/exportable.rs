//! Whatever `verify` passes, export accepts.

use irpack::fuzzing::{Change, pieces, relabelled};
use irpack::generator::Modules;
use irpack::{Module, Release};

#[derive(Debug, Default)]
struct Tally {
    verified: usize,
    refused: usize,
    missed: Vec<String>,
}

impl Tally {
    /// Says whether the module is valid.
    fn judge(&mut self, module: &Module, origin: impl Fn() -> String) -> bool {
        let (is_valid, exported) = (module.verify().is_ok(), module.to_bitcode());
        self.verified += usize::from(is_valid);
        self.refused += usize::from(exported.is_err());
        self.missed.extend(exported.err().filter(|_| is_valid).map(|error| format!("{}: {error}", origin())));
        is_valid
    }

    /// Both sides of the property must have been tried.
    #[track_caller]
    fn assert_holds(&self, least: usize) {
        assert!(self.missed.is_empty() && self.verified >= least && self.refused >= least, "{self:#?}");
    }
}

/// `IRPACK_SEEDS` asks for a longer run.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("IRPACK_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

#[test]
fn a_valid_piece_is_refused_by_both_or_exported_in_any_other_release() {
    let (mut own, mut others) = (Tally::default(), Tally::default());
    let mut releases = (7..).map_while(|major| Release::new(major).ok()).cycle();
    for seed in seeds(12) {
        for (index, piece) in pieces(&Modules::exportable().from_seed(seed)).iter().enumerate() {
            if own.judge(piece, || format!("seed {seed}, piece {index}")) {
                for release in releases.by_ref().step_by(3).take(2) {
                    others.judge(&relabelled(piece, release), || format!("seed {seed}, piece {index}, {release}"));
                }
            }
        }
    }
    assert!(own.missed.is_empty(), "{own:#?}");
    others.assert_holds(100);
}

#[test]
fn a_piece_of_any_module_that_verifies_is_exported() {
    let mut tally = Tally::default();
    for seed in seeds(20) {
        for (index, piece) in pieces(&Modules::any().from_seed(seed)).iter().enumerate() {
            tally.judge(piece, || format!("seed {seed}, piece {index}"));
        }
    }
    tally.assert_holds(100);
}

#[test]
fn a_changed_module_that_verifies_is_exported() {
    let files: [&[u8]; 4] = [
        include_bytes!("../import/fixtures/llvm-14.bc"),
        include_bytes!("../import/fixtures/llvm-22.bc"),
        include_bytes!("../import/fixtures/llvm-23.bc"),
        include_bytes!("../text/fixtures/tour.bc"),
    ];
    let mut tally = Tally::default();
    for module in files.map(|bitcode| Module::from_bitcode(bitcode).unwrap()) {
        for (seed, change) in seeds(30).flat_map(|seed| Change::ALL.map(|change| (seed, change))) {
            if let Some((changed, done)) = change.apply(&module, seed) {
                tally.judge(&changed, || format!("{}, {done}", module.release()));
            }
        }
    }
    tally.assert_holds(20);
}
