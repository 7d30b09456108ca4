//! Packs, through the library.

use irpack::generator::Modules;
use irpack::pack::{Member, Pack, PackReport, PackWriter};
use irpack::{ErrorKind, Limits, Module, SaveOptions};

use crate::program::program;

type Files = Vec<(String, Vec<u8>)>;

fn bitcode(functions: std::ops::Range<usize>) -> Vec<u8> {
    program(functions).parse::<Module>().unwrap().to_bitcode().unwrap()
}

fn pack_with(mut writer: PackWriter, files: &Files) -> (Vec<u8>, PackReport) {
    files.iter().for_each(|(path, bytes)| writer.add_bytes(path, bytes.clone(), path.ends_with(".sh")).unwrap());
    let (mut bytes, mut done) = (Vec::new(), 0);
    let report = writer.write(&mut bytes, |more| done += more).unwrap();
    assert_eq!((done, report.size()), (writer.input_size(), bytes.len() as u64));
    (bytes, report)
}

fn pack(files: &Files) -> Vec<u8> {
    pack_with(PackWriter::new(), files).0
}

fn members(pack: &Pack) -> Vec<Member> {
    pack.members().map(Result::unwrap).collect()
}

fn contents(bytes: &[u8]) -> Files {
    let pack = Pack::new(bytes).unwrap();
    members(&pack).iter().map(|it| (String::from_utf8(it.path().into()).unwrap(), pack.read(it).unwrap())).collect()
}

fn mixed() -> Files {
    let (first, second) = (bitcode(0..2), bitcode(1..3));
    let (both, cut) = (irpack::join_bitcode(&[first.clone(), second.clone()]).unwrap(), first[..300].to_vec());
    let files = [
        ("a/1.o", first),
        ("a/2.o", second),
        ("both.o", both),
        ("cut.o", cut),
        ("empty", vec![]),
        ("run.sh", b"ls".into()),
    ];
    files.map(|(path, bytes)| (path.to_owned(), bytes)).into()
}

#[test]
fn every_sort_of_file_comes_back_and_is_counted() {
    for is_best in [false, true] {
        let (bytes, report) =
            pack_with(PackWriter::new().with_options(SaveOptions::default().with_best(is_best)), &mixed());
        assert!(contents(&bytes) == mixed());
        assert_eq!((report.files(), report.other_files(), report.unread_bitcode()), (6, 2, 1));
        let listed = Vec::from_iter(
            members(&Pack::new(&bytes).unwrap()).iter().map(|it| (it.module_count(), it.is_executable())),
        );
        assert_eq!(listed, [(1, false), (1, false), (2, false), (0, false), (0, false), (0, true)]);
    }
}

#[test]
fn random_modules_are_stored_as_modules_in_one_pool() {
    let modules: Vec<Module> = (0..40).map(|seed| Modules::exportable().from_seed(seed)).collect();
    let files: Files = modules.iter().zip(100..).map(|(it, n)| (n.to_string(), it.to_bitcode().unwrap())).collect();
    let (bytes, report) = pack_with(PackWriter::new(), &files);
    assert!(contents(&bytes) == files && report.unread_bitcode() == 0, "{report:?}");
    let pack = Pack::new(&bytes).unwrap();
    assert!(members(&pack).iter().zip(&modules).all(|(member, module)| pack.modules(member).unwrap()[0] == *module));
}

#[test]
fn equal_functions_and_equal_files_are_stored_once() {
    let size =
        |files: &[Vec<u8>]| pack(&files.iter().enumerate().map(|(n, it)| (n.to_string(), it.clone())).collect()).len();
    let (first, shifted, other) = (bitcode(0..100), bitcode(1..101), bitcode(200..300));
    let alone = size(std::slice::from_ref(&first));
    assert!(size(&[first.clone(), shifted]) - alone < (size(&[first.clone(), other]) - alone) / 4);
    assert!(size(&[first.clone(), first]) < alone + 500);
}

#[test]
fn the_same_files_give_the_same_bytes_in_any_order_and_on_any_threads() {
    let mut files = mixed();
    files.extend((0..600).map(|n| (format!("many/{n}"), format!("{n} ").repeat(50).into_bytes())));
    let on = |threads, files: &Files| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| pack(files))
    };
    assert!(on(1, &files) == on(3, &files.iter().rev().cloned().collect()));
}

#[test]
fn members_are_found_by_path_and_by_symbol() {
    let mut files = mixed();
    files.extend((0..300).map(|n| (format!("b/{n}"), n.to_string().into_bytes())));
    let bytes = pack(&files);
    let pack = Pack::new(&bytes).unwrap();
    assert!(files.iter().all(|(path, file)| pack.read(&pack.member_named(path).unwrap().unwrap()).unwrap() == *file));
    assert!(["", "a", "b/150x", "z"].iter().all(|path| pack.member_named(path).unwrap().is_none()));
    let defining = |symbol| Vec::from_iter(pack.members_defining(symbol).unwrap().iter().map(|it| it.path().to_vec()));
    assert_eq!(defining("f2"), [&b"a/2.o"[..], b"both.o"]);
    assert!(defining("shared").is_empty() && defining("absent").is_empty());
    let both = pack.member_named("both.o").unwrap().unwrap();
    assert!(pack.reader(&both, 1).unwrap().function("f2").is_ok() && pack.reader(&both, 2).is_err());
}

#[test]
fn every_flipped_bit_and_every_cut_is_an_error() {
    let bytes = pack(&vec![("a.o".into(), bitcode(0..1)), ("b".into(), b"text".into())]);
    let is_sound = |bytes: &[u8]| Pack::new(bytes).is_ok_and(|pack| pack.faults().is_empty());
    assert!(is_sound(&bytes));
    assert!((0..bytes.len()).all(|len| !is_sound(&bytes[..len])));
    for bit in 0..8 * bytes.len() {
        let mut damaged = bytes.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert!(!is_sound(&damaged), "bit {bit}");
    }
}

#[test]
fn damage_names_its_members_and_leaves_the_others() {
    let files: Files = (1000..1300).map(|n| (n.to_string(), n.to_string().into_bytes())).collect();
    let (mut bytes, folder) = (pack(&files), tempfile::tempdir().unwrap());
    bytes[20] ^= 1;
    let pack = Pack::new(&bytes).unwrap();
    let failures = pack.unpack(&members(&pack), folder.path(), |_| ()).unwrap();
    assert!(
        failures
            .iter()
            .zip(1000..)
            .all(|(it, n)| it.kind() == ErrorKind::Checksum && it.to_string().starts_with(&n.to_string())),
        "{failures:?}"
    );
    assert_eq!((failures.len(), folder.path().read_dir().unwrap().count()), (256, 44));
}

#[test]
fn limits_refuse_before_anything_is_written() {
    let (bytes, folder) = (pack(&vec![("zeros".into(), vec![0; 1 << 20])]), tempfile::tempdir().unwrap());
    let (pack, out) =
        (Pack::new_with(&bytes, &Limits::default().with_decoded_bytes(1 << 19)).unwrap(), folder.path().join("out"));
    assert_eq!(pack.unpack(&members(&pack), &out, |_| ()).unwrap_err().kind(), ErrorKind::LimitExceeded);
    assert!(pack.read(&members(&pack)[0]).unwrap_err().kind() == ErrorKind::LimitExceeded && !out.exists());
}

#[test]
fn a_writer_takes_only_safe_paths_and_each_once() {
    let mut writer = PackWriter::new();
    for path in ["", "/a", "../a", "a/../../b", "a//b", "./a", "a/", "a\0"] {
        assert_eq!(writer.add_bytes(path, vec![], false).unwrap_err().kind(), ErrorKind::Misuse, "{path}");
    }
    writer.add_bytes("a", vec![1], false).unwrap();
    assert_eq!(writer.add_bytes("a", vec![2], false).unwrap_err().kind(), ErrorKind::Conflict);
    writer.add_bytes("a/b", vec![], false).unwrap();
    assert_eq!(writer.write(Vec::new(), |_| ()).unwrap_err().kind(), ErrorKind::Conflict);
}

#[test]
#[cfg(unix)]
fn nothing_is_written_outside_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    let (out, outside) = (folder.path().join("out"), folder.path().join("outside"));
    [&out, &outside].into_iter().for_each(|it| std::fs::create_dir(it).unwrap());
    std::fs::write(outside.join("kept"), "old").unwrap();
    std::os::unix::fs::symlink(&outside, out.join("link")).unwrap();
    std::os::unix::fs::symlink(outside.join("kept"), out.join("replaced")).unwrap();
    let absolute = format!("0{}/absolute", &outside.to_str().unwrap()[1..]);
    let paths = ["!!/outside/up", &absolute, "Case", "case", "link/through", "replaced"];
    let mut bytes = pack(&paths.iter().map(|path| (path.to_string(), path.as_bytes().into())).collect());
    for (stored, forged) in [("!!/out", "../out"), (&absolute[..4], &format!("/{}", &absolute[1..4]))] {
        let at = bytes.windows(stored.len()).rposition(|it| it == stored.as_bytes()).unwrap();
        bytes[at..at + stored.len()].copy_from_slice(forged.as_bytes());
    }
    irpack::fuzzing::repair_pack(&mut bytes);
    let pack = Pack::new(&bytes).unwrap();
    let failures = pack.unpack(&members(&pack), &out, |_| ()).unwrap();
    let causes = ["`..`", "is absolute", "symbolic link"];
    assert!(failures.iter().zip(causes).all(|(failure, cause)| failure.message().contains(cause)), "{failures:?}");
    assert_eq!((outside.read_dir().unwrap().count(), std::fs::read(outside.join("kept")).unwrap()), (1, b"old".into()));
    assert_eq!(["Case", "replaced"].map(|name| std::fs::read_to_string(out.join(name)).unwrap()), ["Case", "replaced"]);
}
