//! Reading LLVM's text.
//!
//! Each `read/NAME.N.ll` is text of release N, and `read/NAME.N.printed` is what `llvm-as` and then `llvm-dis` of that
//! release make of it. `refused.txt` holds texts with their errors.

mod bounds;
mod files;
mod releases;
mod summaries;

use std::fs;
use std::path::Path;

use irpack::ir::TypeId;
use irpack::text::ParseOptions;
use irpack::{Module, Release, Result, TextPosition};

fn read(release: u32, text: impl AsRef<[u8]>) -> Result<Module> {
    let options = ParseOptions::default().with_release(Release::new(release)?);
    Module::from_text_with(text.as_ref(), &options).map(|parsed| parsed.into_module())
}

/// The release, the text and what it prints, for each case in `read/`.
fn cases() -> Vec<(u32, String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/parse/read");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let case = |path: &Path| {
        let release = path.with_extension("").extension().unwrap().to_str().unwrap().parse().unwrap();
        (release, fs::read_to_string(path).unwrap(), fs::read_to_string(path.with_extension("printed")).unwrap())
    };
    let cases = Vec::from_iter(paths.filter(|path| path.extension().unwrap() == "ll").map(|path| case(&path)));
    assert!(cases.len() >= 6);
    cases
}

#[test]
fn text_is_read_as_llvm_reads_it() {
    for (release, text, printed) in cases() {
        let module = read(release, &text).unwrap();
        assert_eq!(module.to_string().split_once('\n').unwrap().1, printed);
        assert_eq!(read(release, &printed).unwrap().to_string(), module.to_string());
    }
}

#[test]
fn a_mistake_has_its_cause_and_its_place() {
    for case in include_str!("refused.txt").split("=== ").skip(1) {
        let (release, rest) = case.split_once('\n').unwrap();
        let (text, error) = rest.split_once("---\n").unwrap();
        assert_eq!(format!("{}\n", read(release.parse().unwrap(), text).unwrap_err()), error);
    }
}

#[test]
fn what_llvm_s_parser_checks_is_checked() {
    let body = |code: &str| format!("%T = type opaque\ndefine void @f(ptr %p) {{\n{code}\nret void }}");
    let rows = [
        ("@a = common alias i8, ptr null".into(), "an alias cannot have this linkage"),
        ("@a = internal dllexport global i8 0".into(), "cannot have DLL storage"),
        ("declare i8 @f(ptr sret(i8))".into(), "must return `void`"),
        ("declare void @f() builtin".into(), "only a call can be `builtin`"),
        ("define void @f(...) { musttail call void (...) @f() ret void }".into(), "must pass `...` last"),
        ("@a = global ptr getelementptr inrange(4, 4) (i8, ptr @a, i8 1)".into(), "must end after it starts"),
        ("!0 = !DIBasicType(encoding: 256)".into(), "from 0 to 255"),
        (body("musttail call void @f(ptr %p, ...)"), "expected a type"),
        (body("getelementptr [1 x %T], ptr %p, i8 1"), "%T has no size"),
        (body("call void asm \"\", \"r\"()"), "1 inputs cannot have 0 parameters"),
    ];
    for (text, cause) in rows {
        let error = read(22, &text).unwrap_err();
        assert!(error.message().contains(cause), "{text}: {error}");
    }
}

#[test]
fn llvm_s_quirks_are_followed() {
    let rows = [
        (22, "declare void @f() #0 attributes #0 = { cold } attributes #0 = { hot }", "#0 = { hot }"),
        (22, "@x = global i8 0, section \"__DATA, __objc_catlist, regular\"", "__DATA,__objc_catlist,regular"),
        (
            22,
            "define void @f() addrspace(1) { call addrspace(1) void blockaddress(@f, %b)() br label %b b: ret void }",
            "void blockaddress(@f, %b)()",
        ),
        (22, "!a = !{!0, !1} !0 = !DIBasicType() !1 = !DIBasicType(size: 0)", "!a = !{!0, !1}"),
        (20, "!a = !{!0, !1} !0 = !DIBasicType() !1 = !DIBasicType(size: 0)", "!a = !{!0, !0}"),
        (22, "module asm \"a\" module asm \"\" module asm \"b\"", "\"a\"\nmodule asm \"b\""),
        (23, "module asm \"a\" \"\" \"b\"", "\"a\"\n    \"\"\n    \"b\""),
        (15, "; Annotation map \"m\"\n;   i8* -> i8 1\n", "i8* -> i8 1"),
    ];
    for (release, text, part) in rows {
        let printed = read(release, text).unwrap().to_string();
        assert!(printed.contains(part), "{printed}");
    }
}

#[test]
fn a_module_with_attribute_groups_can_be_verified() {
    read(22, "declare void @f() cold #7\nattributes #7 = { nounwind }").unwrap().verify().unwrap();
}

#[test]
fn text_gives_the_module_that_its_bitcode_gives() {
    let imported = Module::from_bitcode(include_bytes!("../text/fixtures/tour.bc")).unwrap();
    for text in [include_str!("../text/fixtures/tour.ll"), &imported.to_string()] {
        let mut module = read(22, text).unwrap();
        module.set_source_filename(imported.source_filename());
        assert_eq!(module.to_string(), imported.to_string());
    }
}

#[test]
fn annotation_maps_and_attachments_on_arguments_come_back() {
    let text = "; ModuleID = ''

%pair = type { i8, ptr }

@root = global %pair zeroinitializer

; Argument 1: !range !0
declare void @f(i8, i8)

!0 = !{i8 0, i8 2}

; Annotation map \"empty\"

; Annotation map \"gc \\22roots\\22\"
;   %pair -> [2 x i8] c\";a\"
;   i32 -> ptr @root
";
    let module: Module = text.parse().unwrap();
    let root = module.global_named("root").unwrap().id();
    assert_eq!(module.annotation_map("gc \"roots\"").unwrap().get(TypeId::I32), Some(root.into()));
    assert_eq!(module.global_named("f").unwrap().argument_attachments(1).count(), 1);
    assert_eq!(module.to_string(), text);
    assert!(text.replace("i32 ->", "i32 =>").parse::<Module>().unwrap_err().message().contains("`->`"));
}

#[test]
fn prose_in_comments_is_only_prose() {
    let module: Module =
        "; Argument 1: the length!\n; Annotation map of sorts\n;   here\ndeclare void @f()".parse().unwrap();
    assert_eq!(module.to_string(), "; ModuleID = ''\n\ndeclare void @f()\n");
}

#[test]
fn offsets_lead_back_to_the_text() {
    let text = b"@p = global ptr @f\ndefine void @f() {\n  ; \xc3\xa9\n  unreachable\n\"\xc3\xa9\": ret void, !a !0\n}\n!0 = !{}";
    let parsed = Module::from_text_with(text, &ParseOptions::default().with_offsets(true)).unwrap();
    let (module, offsets) = (parsed.module(), parsed.offsets());
    let function = module.global_named("f").unwrap().id();
    let last = module.body(function).unwrap().instructions().last().unwrap();
    let node = last.attachment("a").unwrap();
    let found = [offsets.of_node(node), offsets.of_global(function), offsets.of_instruction(function, last.id())];
    let positions = TextPosition::of_offsets(text, &found.map(Option::unwrap));
    assert_eq!(Vec::from_iter(positions.iter().map(ToString::to_string)), ["7:1", "2:13", "5:6"]);
}

#[test]
fn use_list_orders_are_checked_and_reported() {
    let text = |order| format!("define void @f(i8 %x) {{\n add i8 %x, %x\n ret void\n uselistorder i8 %x, {order}\n}}");
    let read = |order| Module::from_text_with(text(order).as_bytes(), &ParseOptions::default());
    assert!(read("{ 1, 0 }").unwrap().had_use_list_orders());
    assert_eq!(read("{ 2, 0 }").unwrap_err().message(), "this order does not hold each position once");
}
