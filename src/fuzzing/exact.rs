//! Whatever imports comes back byte for byte, and no script makes a module give other bytes.

use std::sync::Arc;

use crate::generator::Modules;
use crate::ir::module::exact::Exact;
use crate::{BitcodeFile, ImportOptions, Limits, Module};

/// If all of a file's modules import, the file comes back from the module and from its `.irp`.
pub(super) fn comes_back(file: &[u8], limits: Limits) {
    let options = ImportOptions::default().with_limits(limits);
    let Ok(imported) = BitcodeFile::parse(file).and_then(|file| file.import_exact(&options)) else {
        assert!(crate::import(file, &options).is_err(), "what imports does not import exactly");
        return;
    };
    let saved = imported.module().to_bytes().expect("what is imported can be saved");
    let loaded = Module::from_bytes(&saved).expect("what is saved loads");
    assert!(loaded.to_bitcode().expect("the exact bytes are whole") == file, "other bytes came back");
    assert!(loaded.to_bytes().is_ok_and(|again| again == saved), "saving again gives other bytes");
}

/// Predicts a module of any kind, under a script and a form that were not made for it.
pub(super) fn refuses_script(mut module: Module, noise: &[u8], limits: Limits) {
    let no_literals = [0; 9].to_vec();
    // An empty script leaves every list as it is predicted.
    for script in [&[], noise] {
        let parts = vec![no_literals.clone(), noise.to_vec(), script.to_vec()];
        let exact = Exact {
            predictor: 1,
            len: 4097,
            checksum: 0,
            holds_ir: true,
            parts,
            others: Vec::new(),
            limits,
            input_len: 0,
        };
        module.update_riders(|riders| riders.exact = Some(Arc::new(exact)));
        assert!(module.to_bitcode().is_err(), "bytes came back that are not the original's");
    }
}

/// An `.irp` file with exact bytes: of one module, or of two in one file.
pub(super) fn seed(seed: u64) -> Vec<u8> {
    let export = |seed| Modules::exportable().from_seed(seed).to_bitcode().expect("the module is exportable");
    let file = crate::join_bitcode(&Vec::from_iter((seed..).take(1 + usize::from(seed % 8 == 7)).map(export)));
    let imported = file.and_then(|file| BitcodeFile::parse(&file)?.import_exact(&ImportOptions::default()));
    imported.and_then(|imported| imported.module().to_bytes()).expect("what is exported can be imported and saved")
}
