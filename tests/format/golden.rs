//! The frozen files open, whole, in this version.

use std::path::{Path, PathBuf};

use irpack::{Module, Reader};

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden").join(name)
}

fn frozen(name: &str, extension: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder(name)).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<PathBuf> = paths.filter(|path| path.extension().unwrap() == extension).collect();
    assert!(!paths.is_empty());
    paths
}

fn assert_prints_its_text(module: &Module, path: &Path) {
    let expected = std::fs::read_to_string(folder("v1").join(path.file_name().unwrap()).with_extension("ll")).unwrap();
    let text = module.to_string();
    let difference = text.lines().zip(expected.lines()).find(|(line, expected)| line != expected);
    assert!(text == expected, "{}: {difference:#?}", path.display());
}

#[test]
fn each_irp_file_prints_its_text_and_reads_lazily() {
    for path in ["v1", "built-in", "adaptive"].into_iter().flat_map(|name| frozen(name, "irp")) {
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
    for path in frozen("v1", "json") {
        let module = Module::from_json(std::fs::read(&path).unwrap()).unwrap();
        assert_prints_its_text(&module, &path);
        assert!(module == Module::from_bytes(&std::fs::read(path.with_extension("irp")).unwrap()).unwrap());
    }
}

#[test]
fn each_newer_encoding_holds_the_module_of_the_first() {
    let load = |path: &Path| Module::from_bytes(&std::fs::read(path).unwrap()).unwrap();
    for path in ["built-in", "adaptive"].into_iter().flat_map(|name| frozen(name, "irp")) {
        assert!(load(&path) == load(&folder("v1").join(path.file_name().unwrap())), "{}", path.display());
    }
}

#[test]
#[cfg(feature = "pack")]
fn each_pack_gives_its_files_and_finds_its_symbols() {
    let expected = std::fs::read_to_string(folder("pack").join("members.txt")).unwrap();
    for path in frozen("pack", "irpk") {
        let bytes = std::fs::read(&path).unwrap();
        let pack = irpack::pack::Pack::new(&bytes).unwrap();
        let lines = pack.members().map(Result::unwrap).map(|member| {
            let (file, name) = (pack.read(&member).unwrap(), member.path().escape_ascii());
            let mode = if member.is_executable() { " executable" } else { "" };
            format!("{name} {} {:08x}{mode}\n", file.len(), crc32fast::hash(&file))
        });
        assert_eq!(String::from_iter(lines), expected, "{}", path.display());
        let defining = pack.members_defining("_Z5use_35Point4PairIlE").unwrap();
        assert_eq!(Vec::from_iter(defining.iter().map(|it| it.path())), [&b"lib/libuse.a"[..], b"obj/use3.o"]);
    }
}
