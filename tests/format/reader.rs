//! The lazy reader.

use irpack::ir::{NodeKind, TypeId};
use irpack::{ErrorKind, Module, Reader};

use crate::samples::{chain, describe};

#[test]
fn it_finds_each_function_with_and_without_an_index() {
    for count in [5, 400] {
        let bytes = chain(count).to_bytes().unwrap();
        let (module, reader) = (Module::from_bytes(&bytes).unwrap(), Reader::new(&bytes).unwrap());
        for number in (0..count).rev() {
            let body = reader.function(format!("f{number}")).unwrap();
            assert_eq!(format!("{body:?}"), format!("{:?}", module.body(body.function()).unwrap()));
            let position = reader.source_position(body.instructions().next().unwrap().location().unwrap()).unwrap();
            assert_eq!((position.filename(), position.directory()), (format!("f{number}.c").as_bytes(), &b"/src"[..]));
            assert_eq!((position.line(), position.column()), (number + 1, 3));
        }
        assert!(reader.globals().map(|global| global.unwrap().name()).eq(module.globals().map(|global| global.name())));
    }
}

#[test]
fn a_missing_or_undefined_function_is_not_found() {
    let bytes = chain(100).to_bytes().unwrap();
    let reader = Reader::new(&bytes).unwrap();
    for (name, cause) in
        [("f100", "no function named @f100"), ("", "no function"), ("external", "no body"), ("table3", "no body")]
    {
        let error = reader.function(name).unwrap_err();
        assert!(error.kind() == ErrorKind::NotFound && error.message().contains(cause), "{error}");
    }
}

#[test]
fn it_reads_one_node_and_one_map() {
    let bytes = chain(10).to_bytes().unwrap();
    let reader = Reader::new(&bytes).unwrap();
    let scope = reader.global_named("f7").unwrap().unwrap().attachment("dbg").unwrap();
    let NodeKind::Subprogram(subprogram) = reader.node(scope).unwrap().kind() else { panic!() };
    assert_eq!((subprogram.name(), subprogram.line()), (Some(&b"f7"[..]), 7));
    assert_eq!(subprogram.unit().unwrap().as_node(), reader.metadata_named("llvm.dbg.cu").unwrap().unwrap().next());

    assert!(reader.annotation_map_names().map(Result::unwrap).eq([b"empty", b"sizes"]));
    let size = reader.annotation_map("sizes").unwrap().unwrap().get(TypeId::PTR).unwrap();
    assert_eq!(reader.constant(size).unwrap().as_i64(), Some(8));
    assert!(reader.annotation_map("other").unwrap().is_none());
    assert_eq!(reader.target_triple().unwrap(), b"x86_64-unknown-linux-gnu");
}

#[test]
#[cfg(feature = "mmap")]
fn a_file_and_a_mapping_read_like_a_slice_from_many_threads() {
    let (directory, module) = (tempfile::tempdir().unwrap(), chain(200));
    let (path, bytes) = (directory.path().join("chain.irp"), module.to_bytes().unwrap());
    module.save(&path).unwrap();
    // SAFETY: nothing changes the file.
    let readers = [Reader::open(&path).unwrap(), unsafe { Reader::map(&path) }.unwrap()];
    let slice = Reader::new(&bytes).unwrap();
    std::thread::scope(|scope| {
        for reader in readers.iter().chain(&readers) {
            let slice = &slice;
            scope.spawn(move || {
                for name in (0..200).map(|number| format!("f{number}")) {
                    assert_eq!(describe(reader, &name).unwrap(), describe(slice, &name).unwrap());
                }
            });
        }
    });
}

#[test]
#[cfg(all(feature = "fs", unix))]
fn a_file_cut_short_while_open_is_an_error() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("chain.irp");
    chain(3).save(&path).unwrap();
    let reader = Reader::open(&path).unwrap();
    std::fs::File::create(&path).unwrap();
    assert_eq!(reader.function("f1").unwrap_err().kind(), ErrorKind::Truncated);
}
