//! The bodies of the fuzz targets, which fuzz/ and the property tests share. Nothing here is a stable API.
//!
//! Each body takes any bytes, and panics if a property does not hold.

mod bits;
mod changes;
mod exact;
mod lazy;
mod linking;
mod loading;
mod packs;
mod pieces;
mod retarget;
mod round_trips;
mod summaries;
mod text;

pub use bits::bit_cursor;
pub use changes::Change;
pub use lazy::{assert_extracts_alike, lazy_reader};
pub use linking::link_modules;
pub use loading::{any_module, bitcode_bytes, irp_bytes, json_bytes};
pub use packs::{pack_bytes, repair_pack};
pub use pieces::{pieces, relabelled};
pub use retarget::{TOUR, retarget};
pub use round_trips::{bitcode_round_trip, irp_round_trip, json_round_trip};
pub use summaries::summary_round_trip;
pub use text::{text_bytes, text_round_trip};

use crate::generator::Modules;
use crate::generator::choices::{Choices, seeded_bytes};

/// One fuzz target.
pub struct Target {
    /// Its name in fuzz/.
    pub name: &'static str,
    /// Its body.
    pub run: fn(&[u8]),
    /// A good input for each number.
    pub seed: fn(u64) -> Vec<u8>,
}

macro_rules! targets {
    ($($name:ident = $seed:expr,)*) => {
        /// All the targets.
        pub const TARGETS: &[Target] = &[$(Target { name: stringify!($name), run: $name, seed: $seed }),*];
    };
}

targets! {
    any_module = choices,
    bit_cursor = |seed| noise(seed, 400),
    bitcode_bytes = |seed| summaries::seed(Modules::exportable(), seed).to_bitcode().expect("the module is exportable"),
    bitcode_round_trip = choices,
    irp_bytes = |seed| match seed % 4 {
        3 => exact::seed(seed),
        choice => round_trips::in_some_encoding(&summaries::seed(Modules::any(), seed), choice as usize),
    },
    irp_round_trip = choices,
    json_bytes = |seed| summaries::seed(Modules::any(), seed).to_json().expect("any module can be saved").into(),
    json_round_trip = choices,
    lazy_reader = choices,
    pack_bytes = packs::seed,
    retarget = choices,
    link_modules = |seed| noise(seed, 16384),
    summary_round_trip = choices,
    text_bytes = |seed| text::spellable(&noise(seed, 100 + 40 * (seed % 50) as usize)).to_string().into(),
    text_round_trip = choices,
}

fn noise(seed: u64, len: usize) -> Vec<u8> {
    std::iter::repeat_with(seeded_bytes(seed)).take(len).collect()
}

/// Enough choices for nearly any module of the default size.
fn choices(seed: u64) -> Vec<u8> {
    noise(seed, 8192)
}

/// An input with a few bits flipped, a byte replaced, or its end cut off. Each seed damages it in its own way.
pub fn damaged(input: &[u8], seed: u64) -> Vec<u8> {
    let (mut bytes, mut damaged) = (seeded_bytes(seed), input.to_vec());
    let mut choose = Choices::new(&mut bytes);
    for _ in 0..=choose.below(3) {
        let at = choose.below(damaged.len());
        match (choose.below(16), damaged.get_mut(at)) {
            (0, _) | (_, None) => damaged.truncate(at),
            (1..=3, Some(byte)) => *byte = choose.byte(),
            (_, Some(byte)) => *byte ^= 1 << choose.below(8),
        }
    }
    damaged
}
