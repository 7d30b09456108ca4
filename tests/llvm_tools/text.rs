//! The text form against each release's own tools.

use std::fmt::Write;

use irpack::Module;
use irpack::ir::TypeId;

use crate::tools::{assemble, disassemble, run};

fn assert_same_text(expected: &str, actual: &str) {
    // The first line names the file.
    expected.lines().zip(actual.lines()).skip(1).for_each(|(expected, actual)| assert_eq!(actual, expected));
    assert_eq!(actual.lines().count(), expected.lines().count());
}

fn assert_prints_as_llvm(release: u32, source: &str) {
    let bitcode = run(&format!("llvm-as-{release}"), &["--disable-verify", "-", "-o", "-"], source.as_bytes());
    assert_same_text(&disassemble(release, &bitcode), &Module::from_bitcode(&bitcode).unwrap().to_string());
}

/// Of LLVM 23, only clang is packaged. `mode` is `-c` for bitcode, or `-S` for text.
pub fn clang_23(mode: &str, input: &[u8]) -> Vec<u8> {
    run("clang-23", &["-w", mode, "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-x", "ir", "-", "-o", "-"], input)
}

fn assert_prints_as_llvm_23(source: &str) {
    let bitcode = clang_23("-c", source.as_bytes());
    let expected = String::from_utf8(clang_23("-S", &bitcode)).unwrap();
    assert_same_text(&expected, &Module::from_bitcode(&bitcode).unwrap().to_string());
}

fn globals(ty: &str, values: impl IntoIterator<Item = String>) -> String {
    values.into_iter().fold(String::new(), |text, value| text + &format!("@{ty}.{value} = global {ty} {value}\n"))
}

#[test]
fn the_fixture_is_what_llvm_makes() {
    let (text, bitcode) = (include_str!("../text/fixtures/tour.ll"), include_bytes!("../text/fixtures/tour.bc"));
    assert_same_text(&disassemble(22, bitcode), text);
}

#[test]
fn floats_are_decimal_exactly_where_llvm_s_are() {
    let decimals =
        (-325..=308).flat_map(|power| [1, 3, 7, 524_289, 999_999, 1_234_565].map(|digits| format!("{digits}e{power}")));
    let decimals = decimals.chain((1..3000).map(|count| format!("-{count}e-3")));
    let mut doubles: Vec<u64> = decimals.map(|text| text.parse::<f64>().unwrap().to_bits()).collect();
    doubles.extend((0..64).flat_map(|shift| [1 << shift, u64::MAX >> shift]));
    doubles.sort_unstable();
    doubles.dedup();
    let floats = (0..=255u32)
        .flat_map(|exponent| [0, 1, 1 << 21, 3 << 21].map(|fraction| f32::from_bits(exponent << 23 | fraction)));
    let floats = floats.filter(|value| !value.is_nan()).map(|value| f64::from(value).to_bits());
    let hex = |bits: u64| format!("0x{bits:016X}");
    let nans = [0x7ff0_0000_2000_0000, 0xfff8_0000_0000_0000];
    assert_prints_as_llvm(
        22,
        &(globals("double", doubles.into_iter().map(hex)) + &globals("float", floats.chain(nans).map(hex))),
    );
}

#[test]
fn wide_integers_keep_their_value() {
    let digits = (1..90).flat_map(|count| ["9".repeat(count), format!("-1{}", "0".repeat(count))]);
    assert_prints_as_llvm(22, &globals("i300", digits));
    // These are too long for decimal digits, so it is enough that LLVM reads them back.
    let bitcode =
        assemble(22, &format!("@a = global [2 x i80000] [i80000 u0x9{0}, i80000 s0x9{0}]", "12".repeat(8200)));
    let module = Module::from_bitcode(&bitcode).unwrap();
    assert!(Module::from_bitcode(&assemble(22, &module.to_string())).unwrap() == module);
}

#[test]
fn expressions_have_names_exactly_where_llvm_s_do() {
    let tails = ["", ", 6", ", 6, 6", ", 1, 6", ", 1, 6, 159", ", 4096, 0, 8", ", 0, 4099, 1", ", 1, 21"];
    let ops = (0..256).chain(0x1000..0x1010).filter(|&op| op != 0x1001);
    // After a register LLVM checks nothing, and prints an operation that has no name as nothing at all.
    let tails_of = |op: u32| if (0x50..0x90).contains(&op) { &tails[1..3] } else { &tails[..] };
    let lines = ops.flat_map(|op| tails_of(op).iter().map(move |tail| format!("!DIExpression({op}{tail})")));
    let lines = lines.chain(["!DIExpression(4097, 8, 5)".into()]);
    let source = lines.enumerate().fold(String::new(), |text, (at, line)| text + &format!("!e{at} = !{{{line}}}\n"));
    (14..=22).for_each(|release| assert_prints_as_llvm(release, &source));
}

#[test]
fn packed_attributes_and_conventions_are_spelled_out() {
    let mut source = String::new();
    let accesses = ["none", "read", "write", "readwrite"];
    for n in 0..1024 {
        let at = |position: usize| accesses[n >> (2 * position) & 3];
        let memory = format!(
            "{}, argmem: {}, inaccessiblemem: {}, errnomem: {}, target_mem1: {}",
            at(0),
            at(1),
            at(2),
            at(3),
            at(4)
        );
        // LLVM reads `x86_intrcc` only on a function that takes a pointer.
        let convention = Some(n % 130).filter(|&number| number != 83).unwrap_or(1023);
        writeln!(source, "declare cc{} void @f{n}(float nofpclass({})) memory({memory})", convention, n.max(1))
            .unwrap();
    }
    let components = ["none", "address", "address_is_null", "provenance", "read_provenance", "address, provenance"];
    for (n, (other, result)) in components.iter().flat_map(|other| components.map(|result| (other, result))).enumerate()
    {
        writeln!(source, "declare void @c{n}(ptr captures({other}, ret: {result}))").unwrap();
    }
    assert_prints_as_llvm(22, &source);
}

#[test]
fn intrinsics_have_llvm_s_attributes_whatever_the_module_holds() -> irpack::Result<()> {
    let mut module = Module::new(irpack::Release::LLVM_22);
    let (vector, pair) = (module.vector_type(TypeId::I8, 16)?, module.vector_type(TypeId::I64, 2)?);
    let declarations: [(&str, TypeId, &[TypeId]); 8] = [
        ("llvm.scmp.v16i8.v16i8", vector, &[vector, vector]),
        ("llvm.lifetime.start.p0", TypeId::VOID, &[TypeId::PTR]),
        ("llvm.lifetime.end.i64", TypeId::VOID, &[TypeId::I64]),
        ("llvm.x86.sse2.psad.bw", pair, &[vector, vector]),
        ("llvm.nvvm.read.ptx.sreg.nctaid.x", TypeId::I32, &[]),
        ("llvm.aarch64.dsb", TypeId::I32, &[TypeId::I32]),
        ("llvm.coro.frame", TypeId::PTR, &[TypeId::TOKEN]),
        ("llvm.trap.not", TypeId::VOID, &[]),
    ];
    for (name, result, parameters) in declarations {
        let signature = module.function_type(result, parameters)?;
        module.add_function(name, signature)?;
    }
    module.set_source_filename("a");
    assert_same_text(&disassemble(22, &module.to_bitcode()?), &module.to_string());
    Ok(())
}

#[test]
fn older_releases_get_their_own_syntax() {
    let typed = "@g = global [2 x { i8*, x86_mmx addrspace(1)* }] zeroinitializer
        @f = global void (i8, ...)* null
        @v = global <2 x i8> <i8 1, i8 1>
        @e = global i64 select (i1 icmp ult (i64 ptrtoint (<2 x i8>* @v to i64), i64 9), i64 1, i64 2)
        @r = global i8** getelementptr inbounds ([2 x { i8*, x86_mmx addrspace(1)* }], [2 x { i8*, x86_mmx addrspace(1)* }]* @g, i32 0, inrange i32 1, i32 0)
        define cc107 <2 x i8> @s(<2 x i8> %a, i8* nocapture %p) uwtable argmemonly readonly {
          %b = shufflevector <2 x i8> %a, <2 x i8> undef, <2 x i32> <i32 1, i32 undef>
          ret <2 x i8> %b
        }
        !n = !{!0}
        !0 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: null)";
    [14, 15, 16].into_iter().for_each(|release| assert_prints_as_llvm(release, typed));
    let opaque = "@v = global <2 x i8> <i8 1, i8 1>
        @r = global ptr getelementptr nuw inrange(-1, 1) (i8, ptr @v, i64 1)
        declare preserve_nonecc void @f(ptr nocapture) memory(read, argmem: write)";
    assert_prints_as_llvm(19, opaque);
}

#[test]
fn the_accessors_of_a_property_keep_their_places_in_each_release() {
    let property = r#"!0 = !DIObjCProperty(setter: "set", getter: "get")"#;
    for release in [14, 19, 22] {
        let module = Module::from_bitcode(&assemble(release, &format!("!n = !{{!0}}\n{property}"))).unwrap();
        assert!(module.to_string().contains(property), "{module}");
        assert!(disassemble(release, &module.to_bitcode().unwrap()).contains(property));
    }
}

#[test]
fn llvm_23_gets_its_own_syntax() {
    let source = r#"module asm(target_features: "+sse2", target_cpu: "k8") "nop" "nop"
        module asm "ret"
        @a = global [6 x double] [double 0.7, double 0.3, double +qnan, double -inf, double +snan(0x1), double -nan(0x20)]
        @b = global { float, float, half, bfloat, half } { float 0.1, float 0.7, half 0xH3C01, bfloat -2.0, half 0xH0001 }
        @c = global { <2 x i8>, [2 x b8], b1, <2 x b16> } { <2 x i8> splat (i8 1), [2 x b8] c"ab", b1 1, <2 x b16> <b16 1, b16 2> }
        define void @f(ptr dead_on_return %p, ptr dead_on_return(8) captures(none) dereferenceable(4) %q) prefalign(16) {
          %x = atomicrmw volatile elementwise add ptr %p, <2 x i32> splat (i32 1) monotonic
          ret void
        }
        declare void @g() denormal_fpenv(ieee|dynamic, float: positivezero|preservesign) memory(target_mem: read)
        declare void @h() denormal_fpenv(float: dynamic) memory(read, target_mem0: none) nooutline
        !n = !{!0}
        !0 = !DIBasicType(name: "t", scope: !1, file: !2, line: 3, size: 8)
        !1 = !DINamespace(scope: null)
        !2 = !DIFile(filename: "a", directory: "")"#;
    assert_prints_as_llvm_23(source);
}

#[test]
fn floats_are_decimal_exactly_where_llvm_23_s_are() {
    let ranges = [("half", 4), ("bfloat", 37), ("float", 37), ("double", 300), ("ppc_fp128", 300)];
    let mut source = String::new();
    for (ty, most) in ranges.into_iter().chain([("x86_fp80", 4900), ("fp128", 4900)]) {
        for power in (-most..most).step_by(most as usize / 40 + 1).chain(-4..4) {
            for digits in ["1.0", "-3.0", "7.0", "5.24289", "9.99999", "1.234565"] {
                writeln!(source, "@g{} = global {ty} {digits}e{power}", source.len()).unwrap();
            }
        }
    }
    assert_prints_as_llvm_23(&source);
}

#[test]
fn each_release_has_its_own_dwarf_names() {
    let vendors = [0x4081, 0x4100, 0x4200, 0x42f0, 0x4300, 0x5100, 0x6000, 0x8000, 0x8760, 0x8e50, 0xa000, 0xb000];
    let numbers = || (1..256).chain(vendors.into_iter().flat_map(|first| first..first + 0x30));
    let mut nodes: Vec<String> = numbers().map(|tag| format!("!GenericDINode(tag: {tag})")).collect();
    nodes.extend(numbers().map(|number| format!("distinct !DICompileUnit(language: {number}, file: !0)")));
    nodes.extend((1..256).map(|number| format!("!DIBasicType(encoding: {number})")));
    // LLVM prints a convention that it has no name for as a raw byte.
    let conventions = (1..=5).chain(0xb0..=0xb6).chain(0xc0..=0xcb);
    nodes.extend(conventions.map(|number| format!("!DISubroutineType(cc: {number}, types: null)")));
    nodes.extend((0..31).map(|bit| format!("!DIBasicType(flags: {})", 1 << bit)));
    let mut source = "!0 = !DIFile(filename: \"a\", directory: \"\")\n".to_owned();
    for (number, node) in (1..).zip(nodes) {
        writeln!(source, "!n{number} = !{{!{number}}}\n!{number} = {node}").unwrap();
    }
    (1..140).for_each(|number| writeln!(source, "declare cc {number} void @f{number}()").unwrap());
    (14..=22).for_each(|release| assert_prints_as_llvm(release, &source));
}

#[test]
fn constant_arguments_have_llvm_s_comments() {
    let fields =
        [("elemtype", 16), ("fill.mode", 2), ("interleave.layout", 3), ("swizzle.atomicity", 4), ("swizzle.mode", 5)];
    let mut source = "define void @f(ptr %p, ptr addrspace(6) %t) {\n".to_owned();
    for (field, value) in fields.into_iter().flat_map(|(field, count)| (0..count).map(move |value| (field, value))) {
        writeln!(source, "call void @llvm.nvvm.tensormap.replace.{field}.p0(ptr %p, i32 {value})").unwrap();
    }
    for value in 0..4 {
        let start =
            "call void @llvm.nvvm.tcgen05.mma.tensor(ptr addrspace(6) %t, ptr addrspace(6) %t, i64 0, i32 0, i1 0";
        writeln!(source, "{start}, i32 {value}, i32 1, i32 {value})").unwrap();
    }
    assert_prints_as_llvm(22, &(source + "ret void\n}"));
}

#[test]
fn a_relocation_names_its_pointers() {
    assert_prints_as_llvm(
        22,
        r#"declare void @g()
        define void @f(ptr addrspace(1) %a, ptr addrspace(1) %b) gc "statepoint-example" personality ptr @g {
          %t = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @g, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %a, ptr addrspace(1) %b) ] to label %ok unwind label %bad
        ok:
          %x = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 1)
          ret void
        bad:
          %pad = landingpad token cleanup
          %y = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %pad, i32 1, i32 1)
          ret void
        }"#,
    );
}

#[test]
fn llvm_accepts_text_with_annotations_and_argument_attachments() -> irpack::Result<()> {
    let source = "source_filename = \"a\"\ndeclare void @f(i8)\n";
    let mut module = Module::from_bitcode(&assemble(22, source))?;
    let (key, value) = (module.add_struct("key\n", &[TypeId::PTR])?, module.const_bytes("\r\n"));
    module.create_annotation_map("roots\n")?.put(key, value)?;
    let node = module.add_tuple(["why"])?;
    module.set_argument_attachment(module.global_named("f").unwrap().id(), 0, "note", node)?;
    assert_same_text(&disassemble(22, &assemble(22, source)), &disassemble(22, &assemble(22, &module.to_string())));
    Ok(())
}

#[test]
fn a_diff_follows_block_addresses_and_cycles() {
    let module = |extra_block: &str, leaf: u32| {
        let source = format!(
            "@table = global ptr blockaddress(@f, %target)
            define void @f() {{\n br label %target\n{extra_block}\ntarget:\n ret void\n}}
            @a = global i8 0, !note !0
            @b = global i8 0, !note !3
            !0 = !{{!1}}\n!1 = !{{!0, !2}}\n!2 = !{{i32 {leaf}}}\n!3 = !{{!4}}\n!4 = !{{!3, !5}}\n!5 = !{{i32 0}}"
        );
        Module::from_bitcode(&assemble(22, &source)).unwrap()
    };
    let differences = irpack::diff(&module("", 1), &module("extra:\n unreachable", 2));
    assert_eq!(differences.iter().map(|found| found.name()).collect::<Vec<_>>(), ["@a", "@f"]);
    assert_eq!(differences[0].after(), "@a = global i8 0, !note !0\n!2 = !{i32 2}\n");
}

#[test]
fn a_trip_through_text_changes_nothing_significant() {
    let source = b"enum e { A = -1, B }; enum u { C = 0x80000000 }; struct s { enum e e; enum u u; const char *p; };
        void g(struct s *); void f(void) { struct s s = { B }; g(&s); } int h(int x) { return x + 1; }";
    let bitcode = run("clang-22", &["-O2", "-g", "-c", "-emit-llvm", "-x", "c", "-", "-o", "-"], source);
    let module = Module::from_bitcode(&bitcode).unwrap();
    let blamed = |text: String| -> Vec<String> {
        let differences = irpack::diff(&module, &Module::from_bitcode(&assemble(22, &text)).unwrap());
        assert!(!differences.is_empty());
        differences
            .iter()
            .filter(|found| found.subject().is_significant())
            .map(|found| found.name().to_owned())
            .collect()
    };
    assert_eq!(blamed(module.to_string()), [""; 0]);
    assert_eq!(blamed(module.to_string().replace("add nsw", "add nuw")), ["@h"]);
}
