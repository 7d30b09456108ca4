//! A generated module comes back from each form as it went.

use crate::Module;
use crate::generator::Modules;

/// Asserts equality, and shows the first line of JSON that differs.
#[track_caller]
pub(super) fn assert_same(found: &Module, wanted: &Module) {
    if found != wanted {
        let [found, wanted] = [found, wanted].map(|module| module.to_json().unwrap_or_default());
        let (found, wanted) = found.lines().zip(wanted.lines()).find(|(left, right)| left != right).unwrap_or_default();
        panic!("the modules differ\n found: {found}\nwanted: {wanted}");
    }
}

/// The module that the input chooses. Now and then the input is only a seed, for a module that fills several pages.
pub(super) fn small_or_large(input: &[u8]) -> Module {
    match input {
        [0xfe | 0xff, seed, ..] => Modules::any().with_scale(100).from_seed((*seed).into()),
        _ => Modules::any().from_bytes(input),
    }
}

/// The input chooses a module, which goes to `.irp`, to an equal module, and to the same bytes again.
pub fn irp_round_trip(input: &[u8]) {
    let module = small_or_large(input);
    let bytes = module.to_bytes().expect("any module can be saved");
    let again = Module::from_bytes(&bytes).expect("what is saved loads");
    assert_same(&again, &module);
    assert!(again.to_bytes().is_ok_and(|again| again == bytes), "equal modules give other bytes");
    for bytes in &crate::format::in_every_encoding(&module).expect("any module can be saved")[1..] {
        assert_same(&Module::from_bytes(bytes).expect("what is saved loads"), &module);
    }
}

/// The module in the encoding that a number chooses.
pub(super) fn in_some_encoding(module: &Module, choice: usize) -> Vec<u8> {
    let mut all = crate::format::in_every_encoding(module).expect("any module can be saved");
    let chosen = choice % all.len();
    std::mem::take(&mut all[chosen])
}

/// The input chooses a module, which goes to JSON, to an equal module, and to the same JSON and `.irp` again.
pub fn json_round_trip(input: &[u8]) {
    let module = Modules::any().from_bytes(input);
    let json = module.to_json().expect("any module can be saved");
    let again = Module::from_json(&json).expect("what is saved loads");
    assert_same(&again, &module);
    assert!(again.to_json().is_ok_and(|again| again == json), "equal modules give other JSON");
    assert!(again.to_bytes().ok() == module.to_bytes().ok(), "equal modules give other bytes");
}

/// The input chooses a module, which goes to LLVM bitcode and to an equal module.
pub fn bitcode_round_trip(input: &[u8]) {
    let module = Modules::exportable().from_bytes(input);
    let bitcode = module.to_bitcode().expect("the module is exportable");
    assert_same(&Module::from_bitcode(&bitcode).expect("what is exported can be imported"), &module);
}
