//! The frozen files with summaries open, whole, in this version.

use irpack::Module;

use crate::*;

#[test]
fn each_has_the_summary_and_the_hash_of_the_bitcode_that_it_was_made_from() {
    let files = |extension| files_in("tests/golden/summary", extension).into_iter();
    let irp = files("irp").map(|path| (Module::from_bytes(&std::fs::read(&path).unwrap()), path));
    let json = files("json").map(|path| (Module::from_json(std::fs::read(&path).unwrap()), path));
    for (module, path) in irp.chain(json) {
        let (module, fixture) = (module.unwrap(), Fixture::named(path.file_stem().unwrap().to_str().unwrap()));
        assert_lines(&module, &fixture.lines, &fixture.name);
        assert_eq!(exported_hash(&module).unwrap(), fixture.module().summary().unwrap().hash().unwrap());
    }
}
