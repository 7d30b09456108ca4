//! `convert` and `strip` of one module.

use irpack::Module;

use crate::support::{SAMPLE, Sandbox, archive, sample};

#[test]
fn a_module_goes_through_every_format_and_back() {
    let sandbox = Sandbox::new();
    for (from, to) in [("sample.bc", "a.irp"), ("a.irp", "b.json"), ("b.json", "c.bc"), ("c.bc", "d.IRP")] {
        sandbox.run(&format!("convert {from} -o {to}")).exits(0);
    }
    assert!(sandbox.load("a.irp") == sample());
    assert!(Module::from_json(sandbox.read("b.json")).unwrap() == sample());
    assert!(Module::from_bitcode(&sandbox.read("c.bc")).unwrap() == sample());
    assert_eq!(sandbox.read("d.IRP"), sandbox.read("a.irp"));
    sandbox.run("convert a.irp -o a.ll").exits(0);
    assert_eq!(sandbox.read("a.ll"), sample().to_string().into_bytes());
}

#[test]
fn it_reports_both_sizes_the_time_and_what_is_not_kept() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("convert sample.bc -o a.irp").exits(0).says("s\nnote: not kept: ").says("symbol");
    let (read, written) = (SAMPLE.len(), sandbox.read("a.irp").len());
    let plain = ran.stderr.replace(',', "");
    assert!(plain.starts_with(&format!("sample.bc ({read} bytes) -> a.irp ({written} bytes ")), "{plain}");
    assert_eq!((plain.lines().count(), ran.text()), (2, ""));
    assert_eq!(sandbox.run("convert -q sample.bc -o a.irp").exits(0).stderr, "");
    let report = sandbox.run("convert sample.bc -o a.irp --json").exits(0).json();
    assert_eq!((&report["input_bytes"], &report["output_bytes"]), (&read.into(), &written.into()));
}

#[test]
fn input_is_known_by_its_content_and_to_overrides_the_extension() {
    let sandbox = Sandbox::new();
    sandbox.run("convert sample.bc --to irp -o packed.json").exits(0);
    assert!(sandbox.load("packed.json") == sample());
    let json = sandbox.run("convert packed.json --to json -o -").exits(0).text().replace('\n', "\r\n");
    let packed = sandbox.pipe("convert - --to irp -o -", format!("\u{feff}\r\n{json}").as_bytes()).exits(0);
    assert_eq!(packed.stdout, sandbox.read("packed.json"));
}

#[test]
fn a_toolchain_rlib_converts() {
    let sandbox = Sandbox::new();
    let folder = crate::toolchain::rustc(&["--print", "target-libdir"]).output().unwrap().stdout;
    let mut libraries = std::fs::read_dir(str::from_utf8(&folder).unwrap().trim()).unwrap().map(Result::unwrap);
    let library = libraries.find(|entry| {
        entry.file_name().to_str().is_some_and(|name| name.starts_with("libpanic_abort-") && name.ends_with(".rlib"))
    });
    std::fs::copy(library.unwrap().path(), sandbox.path("a.rlib")).unwrap();
    let ran = sandbox.run("convert a.rlib -o a.irp");
    if crate::toolchain::has_known_llvm() {
        ran.exits(0).says("bytes of bitcode");
        assert!(sandbox.load("a.irp").bodies().count() > 0);
    } else {
        ran.exits(1).says("too new");
    }
}

#[test]
fn bad_input_is_named_and_leaves_the_output_alone() {
    let sandbox = Sandbox::new();
    let mut flipped = sample().to_bytes().unwrap();
    *flipped.last_mut().unwrap() ^= 1;
    let cases: [(&[u8], &str); 5] = [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n", "this is not an .irp file"),
        (&SAMPLE[..SAMPLE.len() / 2], "at byte"),
        (&flipped, "checksum"),
        (b"{\n\"version\": }", "line 2"),
    ];
    sandbox.write("out.irp", "old");
    for (input, cause) in cases {
        sandbox.write("bad", input);
        sandbox.run("convert bad -o out.irp").exits(1).says("error: bad: ").says(cause);
    }
    sandbox.write("bad", "define void @f() {\n  ret viod\n}\n");
    sandbox.run("convert bad -o out.irp").exits(1).says("error: bad:2:7: expected a type, found `viod`");
    sandbox.run("convert missing -o out.irp").exits(1).says("error: missing: ");
    assert_eq!(sandbox.read("out.irp"), b"old");
}

#[test]
fn wrong_usage_exits_with_2_and_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("two.a", archive(&[("a.o", &SAMPLE), ("b.o", &SAMPLE)]));
    for (arguments, advice) in [
        ("convert sample.bc", "--output"),
        ("convert sample.bc -o out.txt", "--to"),
        ("convert sample.bc -o -", "--to"),
        ("convert sample.bc -o - --to ll --json", "--to json"),
        ("convert sample.bc sample.bc -o out.irp", "folder"),
        ("convert two.a -o out.irp", "--module"),
        ("convert sample.bc -o out.irp --max-count lots", "whole number"),
    ] {
        sandbox.run(arguments).exits(2).says(advice);
    }
    assert_eq!(sandbox.list(""), ["sample.bc", "two.a"]);
}

#[test]
fn each_limit_has_the_flag_that_its_error_names() {
    let sandbox = Sandbox::with_all_formats();
    for file in ["sample.bc", "sample.irp", "sample.json"] {
        for flag in ["--max-decoded-bytes", "--max-expanded-size", "--max-count", "--max-nesting"] {
            sandbox.run(&format!("convert {file} -o out.irp {flag} 0")).exits(1).says(flag);
        }
        let raised = "--max-decoded-bytes 1G --max-decoded-ratio 2k --max-expanded-size 1T --max-count 1M";
        sandbox.run(&format!("convert {file} -o out.irp {raised} --max-nesting 99")).exits(0);
    }
}

#[test]
fn strip_removes_debug_info_and_may_replace_its_input() {
    let sandbox = Sandbox::with_all_formats();
    sandbox.run("dump sample.irp").exits(0).prints("!dbg").prints("DISubprogram");
    sandbox.run("strip sample.irp -o sample.irp").exits(0);
    let text = sandbox.run("dump sample.irp").exits(0).prints("@sum(");
    assert!(!text.text().contains("!dbg") && !text.text().contains("!DI"), "{}", text.text());
}

#[cfg(unix)]
#[test]
fn a_full_disk_or_a_kill_leaves_the_old_file() {
    let sandbox = Sandbox::new();
    sandbox.write("out.json", "old");
    let convert = "ulimit -c 0; ulimit -f 1; exec \"$IRPACK\" convert sample.bc -o out.json";
    // Past the limit a write fails if the signal is ignored, and kills the process if it is not.
    sandbox.shell(&format!("trap '' XFSZ; {convert}")).exits(1).says("error: out.json: File too large");
    assert_eq!(sandbox.list(""), ["out.json", "sample.bc"]);
    assert_eq!(sandbox.shell(convert).status, None);
    assert_eq!(sandbox.read("out.json"), b"old");
}

#[cfg(unix)]
#[test]
fn a_new_file_follows_the_umask() {
    use std::os::unix::fs::MetadataExt;
    let sandbox = Sandbox::new();
    sandbox.shell("umask 027; \"$IRPACK\" convert sample.bc -o out.irp").exits(0);
    assert_eq!(sandbox.path("out.irp").metadata().unwrap().mode() & 0o777, 0o640);
}
