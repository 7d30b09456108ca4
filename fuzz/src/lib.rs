//! What the fuzz targets share beyond their bodies.

use std::path::PathBuf;
use std::{env, fs};

const SEEDS: u64 = 200;

/// Writes a target's first inputs into the folder that `IRPACK_SEEDS` names, if it is set.
///
/// The target does this itself so that seeding needs no second build of the crate.
pub fn seed(name: &str) {
    let Some(folder) = env::var_os("IRPACK_SEEDS").map(PathBuf::from) else { return };
    let target = irpack::fuzzing::TARGETS.iter().find(|target| target.name == name).expect("the target is listed");
    for seed in 0..SEEDS {
        fs::write(folder.join(format!("seed-{seed}")), (target.seed)(seed)).expect("the folder can be written to");
    }
}
