//! A summary can be computed of any module, and comes back from each form.

use crate::Module;
use crate::generator::Modules;
use crate::summary::SummaryKind;

const KINDS: [Option<SummaryKind>; 3] = [Some(SummaryKind::Thin), Some(SummaryKind::Full), None];

/// A module that has a summary of either kind or none, by its seed.
pub(super) fn seed(modules: Modules, seed: u64) -> Module {
    let mut module = modules.from_seed(seed);
    module.set_summary(KINDS[seed as usize % KINDS.len()]);
    module
}

/// The `^` lines but the first, which has the hash. Unlike the summary, they do not depend on ids.
fn lines(module: &Module) -> Vec<String> {
    module.to_string().lines().skip_while(|line| !line.starts_with("^0 = ")).skip(1).map(Into::into).collect()
}

/// The input chooses a kind of summary and a module, which need not be valid.
pub fn summary_round_trip(input: &[u8]) {
    let Some((&choice, input)) = input.split_first() else { return };
    let (kind, is_exportable) = (KINDS[usize::from(choice & 1)], choice & 2 != 0);
    let mut module = if is_exportable { Modules::exportable() } else { Modules::any() }.from_bytes(input);
    module.set_summary(kind);
    let bytes = module.to_bytes().expect("any module can be saved");
    let loaded = Module::from_bytes(&bytes).expect("what is saved loads");
    assert_eq!(loaded.summary_kind(), kind);
    assert_eq!(lines(&loaded), lines(&module));
    let json = loaded.to_json().expect("any module can be saved");
    let read = Module::from_json(json).expect("what is saved loads");
    assert!(read.riders().is_some_and(|riders| !riders.is_summary_stale), "JSON that was not edited counts as edited");
    assert!(read.to_bytes().is_ok_and(|again| again == bytes), "JSON changes the summary");
    if is_exportable {
        let import = |module: &Module| {
            let bitcode = module.to_bitcode().expect("the module is exportable");
            Module::from_bitcode(&bitcode).expect("what is exported can be imported")
        };
        // The first export may name globals.
        let first = import(&loaded);
        assert_eq!(first.summary_kind(), kind);
        assert!(import(&first).to_bytes().ok() == first.to_bytes().ok(), "bitcode changes the summary or the hash");
    }
}
