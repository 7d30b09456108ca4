//! Reading what is not plain bitcode, and writing archives, objects and files of several modules.

use irpack::ir::FlagBehavior;
use irpack::{BitcodeFile, ErrorKind, Module, Rewriter};
use object::read::archive::ArchiveFile;
use object::{Object, ObjectSection};

use crate::support::{CHANGED, SAMPLE, Sandbox, archive, elf_object, sample};

fn modules(file: &[u8]) -> Vec<Module> {
    irpack::import(file, &Default::default()).unwrap().into_iter().map(irpack::Imported::into_module).collect()
}

fn stripped() -> Module {
    let mut module = sample();
    assert!(module.strip_debug_info());
    module
}

fn members(file: &[u8]) -> Vec<(String, &[u8])> {
    let members = ArchiveFile::parse(file).unwrap().members().map(Result::unwrap);
    members.map(|member| (String::from_utf8(member.name().into()).unwrap(), member.data(file).unwrap())).collect()
}

/// Each entry as `symbol in member`.
fn index(file: &[u8]) -> Vec<String> {
    let archive = ArchiveFile::parse(file).unwrap();
    let entries = archive.symbols().unwrap().unwrap().map(Result::unwrap).map(|symbol| {
        let member = archive.member(symbol.offset()).unwrap();
        format!("{} in {}", symbol.name().escape_ascii(), str::from_utf8(member.name()).unwrap())
    });
    entries.collect()
}

fn sections(file: &[u8]) -> Vec<(String, Vec<u8>)> {
    let file = object::File::parse(file).unwrap();
    let others = file.sections().filter(|section| section.name() != Ok(".llvmbc"));
    others.map(|section| (section.name().unwrap().into(), section.data().unwrap().into())).collect()
}

#[test]
fn what_is_recognised_and_not_read_is_named() {
    let sandbox = Sandbox::new();
    let tar = [&[b'a'; 257][..], b"ustar\0"].concat();
    for (magic, name) in [
        (&b"\x1f\x8b\x08"[..], "gzip"),
        (b"\xfd7zXZ\0", "xz"),
        (b"\x28\xb5\x2f\xfd", "zstd"),
        (b"BZh9", "bzip2"),
        (b"PK\x03\x04", "zip archive"),
        (&tar, "tar archive"),
        (b"\x1b[32m", "colour codes"),
        (b"MTLB", "Metal library"),
        (b"DXBC", "DirectX container"),
        (b"\x03\x02\x23\x07", "SPIR-V"),
        (b"\x01\xf7", "XCOFF"),
    ] {
        let file = [magic, &SAMPLE].concat();
        sandbox.write("input", &file);
        sandbox.run("symbols input").exits(1).says(name);
        sandbox.write("lib.a", archive(&[("a.o", &SAMPLE), ("odd.o", &file)]));
        sandbox.run("symbols lib.a").exits(0).says("did not read the member odd.o: ").says(name);
    }
}

#[test]
fn loading_names_a_compressed_file_too() {
    assert!(Module::from_bytes(b"\x1f\x8b\x08\0").unwrap_err().message().contains("gzip"));
}

#[test]
fn an_index_whose_names_overlap_is_not_written_out() {
    // Each of 1,000 entries names the same 10,000 bytes.
    let (entries, name) = ([0u32, 8].map(u32::to_le_bytes).concat().repeat(1000), [vec![b'n'; 9999], vec![0]].concat());
    let index = [&8000u32.to_le_bytes()[..], &entries, &10_000u32.to_le_bytes(), &name].concat();
    let bitcode = Module::new(irpack::Release::LLVM_22).to_bitcode().unwrap();
    let file = archive(&[("__.SYMDEF", &index), ("a.o", &bitcode)]);
    let mut rewriter = Rewriter::new(&file, &Default::default()).unwrap();
    rewriter.replace(0, bitcode).unwrap();
    assert!(rewriter.finish().unwrap_err().message().contains("overlap"));
}

#[test]
fn no_member_is_passed_over_in_silence() {
    let sandbox = Sandbox::new();
    let broken = [b"X", &SAMPLE[1..]].concat();
    let thin = b"!<thin>\nother.o/        ";
    sandbox.write("lib.a", archive(&[("broken.o", &broken), ("a.o", &SAMPLE), ("empty.o", b""), ("thin.a", thin)]));
    let ran = sandbox.run("convert lib.a -o out/").exits(0).says("broken.o: this is not LLVM bitcode");
    ran.says("empty.o: it is empty").says("thin.a: this is a thin archive");
    sandbox.write("lib.a", archive(&[("broken.o", &broken)]));
    sandbox.run("symbols lib.a").exits(1).says("broken.o");
}

#[test]
fn an_archive_that_is_cut_between_members_is_an_error() {
    let file =
        Rewriter::new(&archive(&[("a.o", &SAMPLE), ("b.o", &SAMPLE)]), &Default::default()).and_then(|mut rewriter| {
            rewriter.replace(0, SAMPLE.clone())?;
            rewriter.finish()
        });
    let file = file.unwrap();
    let last = ArchiveFile::parse(&*file).unwrap().symbols().unwrap().unwrap().last().unwrap().unwrap().offset().0;
    let found = BitcodeFile::parse(&file[..last as usize]).unwrap().into_modules();
    assert!(matches!(&found[..], [Ok(_), Err(error)] if error.kind() == ErrorKind::Truncated), "{found:?}");
}

#[test]
fn an_archive_keeps_its_members_and_gets_an_index() {
    let sandbox = Sandbox::new();
    let (native, fat) = (elf_object(false), elf_object(true));
    let before =
        [("native.o", &native[..]), ("café.o", &SAMPLE), ("notes", b"odd"), ("fat.o", &fat), ("café.o", &CHANGED)];
    sandbox.write("lib.a", archive(&before));
    for arguments in ["strip lib.a -o out.a", "strip lib.a -o out.LIB --to bc", "strip lib.a -o lib.a --to bc"] {
        sandbox.run(arguments).exits(0).says("3 modules");
    }
    let file = sandbox.read("lib.a");
    assert!(file == sandbox.read("out.a") && file == sandbox.read("out.LIB"));
    let after = members(&file);
    assert!(after.iter().map(|member| &member.0).eq(before.map(|member| member.0)));
    assert!(after[0].1 == native && after[2].1 == b"odd");
    assert_eq!(sections(after[3].1), sections(&fat));
    assert!(modules(&file)[0] == stripped());
    assert!(modules(&file).iter().all(|module| !module.to_string().contains("!dbg")));
    let index = index(&file);
    for entry in ["answer in native.o", "answer in fat.o"] {
        assert!(index.contains(&entry.into()), "{index:?}");
    }
    assert_eq!(index.iter().filter(|entry| entry.ends_with("sum in café.o")).count(), 2, "{index:?}");
    assert!(!index.iter().any(|entry| entry.contains("outside") || entry.contains("twice")), "{index:?}");
}

#[test]
fn the_table_of_long_names_is_kept_however_its_size_is_padded() {
    let header = |name: &str, size: &str| format!("{name:<48}{size:<10}`\n").into_bytes();
    let names = b"a_rather_long_name.o/\n".to_vec();
    let parts = [header("//", "22 x"), names, header("/0", &SAMPLE.len().to_string()), SAMPLE.clone()];
    let sandbox = Sandbox::new();
    sandbox.write("lib.a", [b"!<arch>\n".to_vec(), parts.concat()].concat());
    sandbox.run("strip lib.a -o lib.a").exits(0);
    assert_eq!(members(&sandbox.read("lib.a"))[0].0, "a_rather_long_name.o");
}

#[test]
fn module_chooses_what_changes_in_a_container() {
    let sandbox = Sandbox::new();
    sandbox.write("lib.a", archive(&[("a.o", &CHANGED), ("b.o", &SAMPLE)]));
    sandbox.run("strip lib.a --module b.o -o lib.a").exits(0);
    let file = sandbox.read("lib.a");
    assert!(members(&file)[0].1 == *CHANGED && modules(&file)[1] == stripped());
}

#[test]
fn the_index_follows_the_new_bitcode() {
    let mut module = Module::new(irpack::Release::LLVM_22);
    module.set_assembly(".globl written, wanted\nwritten: ret\nhidden: ret");
    let old = archive(&[("a.o", &SAMPLE)]);
    let rewrite = |file: &[u8], bitcode: Vec<u8>| {
        let mut rewriter = Rewriter::new(file, &Default::default()).unwrap();
        rewriter.replace(0, bitcode).unwrap();
        rewriter.finish().unwrap()
    };
    assert_eq!(index(&rewrite(&rewrite(&old, SAMPLE.clone()), module.to_bitcode().unwrap())), ["written in a.o"]);

    let mut rewriter = Rewriter::new(&old, &Default::default()).unwrap();
    let two = irpack::join_bitcode(&[&*SAMPLE, &*CHANGED]).unwrap();
    for (position, bitcode) in [(1, SAMPLE.clone()), (0, two), (0, old.clone()), (0, SAMPLE[..99].to_vec())] {
        assert!(rewriter.replace(position, bitcode).is_err());
    }
    assert!(rewriter.finish().unwrap() == old);
}

#[test]
fn an_object_keeps_its_machine_code() {
    let sandbox = Sandbox::new();
    let old = elf_object(true);
    sandbox.write("fat.o", &old);
    sandbox.run("convert fat.o -o plain.bc").exits(0);
    sandbox.run("strip plain.bc -o plain.bc").exits(0);
    sandbox.run("strip fat.o -o out.o").exits(0);
    sandbox.run("strip fat.o -o fat.o --to bc").exits(0);
    let new = sandbox.read("fat.o");
    assert!(new == sandbox.read("out.o") && new != old);
    assert_eq!(sections(&new), sections(&old));
    assert!(modules(&new) == modules(&sandbox.read("plain.bc")));

    // The section grows as well as it shrinks.
    let mut rewriter = Rewriter::new(&new, &Default::default()).unwrap();
    rewriter.replace(0, SAMPLE.clone()).unwrap();
    let grown = rewriter.finish().unwrap();
    assert!(sections(&grown) == sections(&old) && modules(&grown) == [sample()]);
}

#[test]
fn a_container_is_never_replaced_by_one_of_its_modules() {
    let sandbox = Sandbox::new();
    let file = archive(&[("a.o", &SAMPLE), ("native.o", &elf_object(false))]);
    sandbox.write("lib.a", &file);
    sandbox.write("lib.bc", &file);
    for (arguments, advice) in [
        ("convert lib.a -o lib.a --to irp", "would lose"),
        ("strip lib.a -o ./lib.a --to ll", "would lose"),
        ("extract lib.a -f sum -o lib.a --to bc", "would lose"),
        ("convert sample.bc -o new.a", "only from an archive"),
        ("convert sample.bc lib.a -o new.a", "folder"),
    ] {
        sandbox.run(arguments).exits(2).says(advice);
    }
    sandbox.run("strip lib.bc -o . --to bc").exits(0);
    assert_eq!(sandbox.list(""), ["lib-2.bc", "lib.a", "lib.bc", "sample.bc"]);
    assert!(sandbox.read("lib.a") == file && sandbox.read("lib.bc") == file);
}

#[test]
fn a_container_that_cannot_be_rewritten_is_left_as_it_was() {
    let sandbox = Sandbox::new();
    let mut wasm = b"\0asm\x01\0\0\0\0".to_vec();
    let section = [b"\x07.llvmbc", &SAMPLE[..]].concat();
    wasm.extend((0..5).map(|group| (section.len() as u64 >> (7 * group)) as u8 & 0x7f | u8::from(group < 4) << 7));
    wasm.extend(section);
    for (member, cause) in
        [(&wasm[..], "b.o: embedded bitcode can be rewritten in ELF files only"), (&SAMPLE[..200], "b.o")]
    {
        let file = archive(&[("a.o", &SAMPLE), ("b.o", member)]);
        sandbox.write("lib.a", &file);
        sandbox.run("strip lib.a -o lib.a").exits(1).says(cause);
        assert!(sandbox.read("lib.a") == file);
    }
}

#[test]
fn a_file_of_several_modules_is_written_as_one_again() {
    let sandbox = Sandbox::new();
    let mut full = Module::new(sample().release());
    full.set_source_filename(sample().source_filename());
    let zero = full.const_i32(0);
    full.set_module_flag(FlagBehavior::ERROR, "ThinLTO", zero).unwrap();
    let file = irpack::join_bitcode(&[SAMPLE.clone(), full.to_bitcode().unwrap()]).unwrap();
    sandbox.write("split.o", &file);
    sandbox.run("convert split.o -o direct.bc").exits(0).says("2 modules");
    sandbox.run("convert split.o -o halves/").exits(0);
    sandbox.run("convert halves/split-2.irp halves/split.irp -o joined.bc").exits(0);
    for name in ["direct.bc", "joined.bc"] {
        assert!(modules(&sandbox.read(name)) == [sample(), full.clone()], "{name}");
    }
    sandbox.run("strip split.o -m 1 -o split.o").exits(0);
    assert!(modules(&sandbox.read("split.o")) == [stripped(), full]);
    sandbox.run("convert sample.bc sample.bc -o two.bc").exits(2).says("not the halves");
    assert!(!sandbox.path("two.bc").exists());
}

#[test]
fn each_module_of_an_archive_is_one_line_of_json() {
    let sandbox = Sandbox::new();
    let file = archive(&[("a.o", &CHANGED), ("b.o", &SAMPLE)]);
    sandbox.write("lib.a", &file);
    let ran = sandbox.run("dump lib.a --json").exits(0);
    assert!(Vec::from_iter(ran.text().lines().map(|line| Module::from_json(line).unwrap())) == modules(&file));
    assert_eq!(sandbox.run("dump lib.a --json -m b.o").exits(0).text().lines().count(), 1);
}
