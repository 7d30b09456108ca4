//! Any bytes give the members of a pack or errors, and what is packed comes back.

use super::loading::{limits, put_to_use};
use super::summaries;
use crate::SaveOptions;
use crate::generator::Modules;
use crate::pack::{Pack, PackWriter};

/// So many members are opened, each of which may take as long as a load.
const OPENED: usize = 4;

fn packed(files: &[Vec<u8>], is_best: bool) -> Vec<u8> {
    let (options, mut bytes) = (SaveOptions::default().with_best(is_best), Vec::new());
    let mut writer = PackWriter::new().with_options(options).with_limits(limits());
    for (number, file) in files.iter().enumerate() {
        writer.add_bytes(format!("folder/{number}.o"), file.clone(), number % 2 == 0).expect("the paths differ");
    }
    writer.write(&mut bytes, |_| ()).expect("anything can be packed");
    bytes
}

pub(super) fn seed(seed: u64) -> Vec<u8> {
    let bitcode =
        |seed: u64| summaries::seed(Modules::exportable(), seed).to_bitcode().expect("the module is exportable");
    packed(&[bitcode(seed), b"not bitcode".to_vec(), bitcode(seed + 1)][..1 + seed as usize % 3], seed % 4 == 3)
}

/// Gives the pages of a pack the checksums of what they now hold.
pub fn repair_pack(bytes: &mut [u8]) {
    crate::pack::repair_checksums(bytes);
}

/// The input is a pack. Its checksums are repaired first, so that damage reaches the decoders. The files that come out
/// are packed again.
pub fn pack_bytes(input: &[u8]) {
    let mut bytes = input.to_vec();
    crate::pack::repair_checksums(&mut bytes);
    let Ok(pack) = Pack::new_with(&bytes, &limits()) else { return };
    let mut files = Vec::new();
    for member in pack.members().flatten().take(OPENED) {
        for module in pack.modules(&member).iter().flatten().take(OPENED) {
            module.check_structure(&limits()).expect("a pack keeps the model's invariants");
            put_to_use(module);
            drop(module.globals().next().map(|global| pack.members_defining(global.name())));
            files.extend(module.to_bitcode());
        }
        files.extend(pack.read(&member).inspect(|file| assert_eq!(file.len() as u64, member.size())));
    }
    files.truncate(OPENED);
    let again = packed(&files, false);
    let again = Pack::new(&again).expect("what is packed opens");
    let read = again.members().map(|member| again.read(&member?)).collect::<crate::Result<Vec<_>>>();
    assert!(read.expect("what is packed comes out") == files, "a file changes in a pack");
}
