//! The frozen files open, whole, in this version.

use std::path::{Path, PathBuf};

use irpack::{Module, Reader};

fn frozen(extension: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden/v1");
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<PathBuf> = paths.filter(|path| path.extension().unwrap() == extension).collect();
    assert!(!paths.is_empty());
    paths
}

fn assert_prints_its_text(module: &Module, path: &Path) {
    let expected = std::fs::read_to_string(path.with_extension("ll")).unwrap();
    let text = module.to_string();
    let difference = text.lines().zip(expected.lines()).find(|(line, expected)| line != expected);
    assert!(text == expected, "{}: {difference:#?}", path.display());
}

#[test]
fn each_irp_file_prints_its_text_and_reads_lazily() {
    for path in frozen("irp") {
        let bytes = std::fs::read(&path).unwrap();
        let (module, reader) = (Module::from_bytes(&bytes).unwrap(), Reader::new(&bytes).unwrap());
        assert_prints_its_text(&module, &path);
        assert!(Module::from_bytes(&module.to_bytes().unwrap()).unwrap() == module);
        for global in module.globals().filter(|global| !global.name().is_empty()) {
            assert_eq!(reader.global_named(global.name()).unwrap().unwrap().name(), global.name());
            assert_eq!(format!("{:?}", reader.body(global.id()).unwrap()), format!("{:?}", module.body(global.id())));
        }
    }
}

#[test]
#[cfg(feature = "json")]
fn each_json_file_is_the_module_of_its_irp_file() {
    for path in frozen("json") {
        let module = Module::from_json(std::fs::read(&path).unwrap()).unwrap();
        assert_prints_its_text(&module, &path);
        assert!(module == Module::from_bytes(&std::fs::read(path.with_extension("irp")).unwrap()).unwrap());
    }
}
