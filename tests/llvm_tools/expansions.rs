//! Each expansion, run beside the original on every combination of edge values.

use std::fmt::Write;

use irpack::Module;

use crate::lowering::{Program, lowered};
use crate::tools::{assemble, run};

/// A line is `RESULT (A, B, C): instructions`, apart by `;`. They read `%a`, `%b` and `%c`, and the last is the result.
/// `{x|y}` makes a case of each, and all such choices on a line go together. `@.name` is `@llvm.name`.
const CASES: &str = include_str!("expansions.txt");

const HEAD: &str = r#"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
@format = constant [26 x i8] c"%d %d %lx %lx %lx %lx\0A\00\00\00\00"
@local = thread_local global i32 9
declare i32 @printf(ptr, ...)
define ptr @objc_retain(ptr %p) { ret ptr %p }
define void @show(i32 %case, i32 %turn, ptr %p) {
  %v = load <4 x i64>, ptr %p, align 8
  %a = extractelement <4 x i64> %v, i32 0
  %b = extractelement <4 x i64> %v, i32 1
  %c = extractelement <4 x i64> %v, i32 2
  %d = extractelement <4 x i64> %v, i32 3
  call i32 (ptr, ...) @printf(ptr @format, i32 %case, i32 %turn, i64 %a, i64 %b, i64 %c, i64 %d)
  store <4 x i64> zeroinitializer, ptr %p, align 8
  ret void
}
; The child must die of its trap.
define void @traps(i32 %status) {
  %child = call i32 @fork()
  %is.child = icmp eq i32 %child, 0
  br i1 %is.child, label %dies, label %waits
dies:
  call void @llvm.ubsantrap(i8 3)
  call void @_exit(i32 %status)
  unreachable
waits:
  call i32 @wait(ptr getelementptr (i8, ptr @out, i64 8))
  %signal = atomicrmw and ptr getelementptr (i8, ptr @out, i64 8), i32 127 monotonic
  ret void
}
declare i32 @fork()
declare i32 @wait(ptr)
declare void @_exit(i32)
!llvm.pseudo_probe_desc = !{!3}
!3 = !{i64 1, i64 1, !"probed"}
!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
attributes #0 = { noinline }
"#;

/// Each type, with the bits of its exponent if it is a float.
const LANES: [(&str, u32, u32); 10] = [
    ("i1", 1, 0),
    ("i8", 8, 0),
    ("i24", 24, 0),
    ("i32", 32, 0),
    ("i64", 64, 0),
    ("i128", 128, 0),
    ("half", 16, 5),
    ("float", 32, 8),
    ("double", 64, 11),
    ("x86_fp80", 80, 15),
];

fn edge_values(bits: u32, exponent_bits: u32) -> Vec<u128> {
    let (top, all) = (1u128 << (bits - 1), u128::MAX >> (128 - bits));
    if exponent_bits == 0 {
        let small =
            [0, 1, 2, 3, i128::from(bits) - 1, bits.into(), 127, 130, 1024, 2100, -1, -2, -25, -149, -1074, -16400];
        let large = [top, top - 1, top + 1, u128::MAX / 3, 0x0123_4567_89ab_cdef_fedc_ba98_7654_3210];
        return small.map(|value| value as u128).into_iter().chain(large).map(|value| value & all).collect();
    }
    let (shift, bias) = (bits - 1 - exponent_bits, (1u128 << (exponent_bits - 1)) - 1);
    // An `x86_fp80` stores the bit before the point.
    let (leading, half) = if bits == 80 { (1 << 63, 1 << 62) } else { (0, 1u128 << (shift - 1)) };
    let number = |exponent: u128, fraction: u128| exponent.min(2 * bias + 1) << shift | leading | fraction;
    let small = [0, 1, 2 * half - 1, number(1, 0), number(bias - 1, 0), number(bias, 1), number(bias, half)];
    let bounds =
        [number(bias + 1, half / 2), number(bias + 6, 2 * half - 1), number(bias + 7, 0), number(bias + 31, 0)];
    let large = [number(bias + 64, 0), number(2 * bias, 2 * half - 1)];
    let special = [0, 1, half].map(|fraction| number(2 * bias + 1, fraction));
    small.into_iter().chain(bounds).chain(large).chain(special).flat_map(|value| [value, value | top]).collect()
}

/// The lines of one section, with their choices made.
fn cases(section: &str) -> Vec<String> {
    let lines = CASES.lines().skip_while(|&line| line != section).skip(1).take_while(|line| !line.starts_with('['));
    let expand = |line: &str| {
        let pieces: Vec<Vec<&str>> = line.split(['{', '}']).map(|piece| piece.split('|').collect()).collect();
        let made = (0..pieces.iter().map(Vec::len).max().unwrap())
            .map(|at| pieces.iter().map(|it| it[at % it.len()]).collect());
        made.map(|case: String| case.replace("@.", "@llvm.").replace("((", "{").replace("))", "}")).collect::<Vec<_>>()
    };
    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).flat_map(expand).collect()
}

fn program(cases: &[String]) -> String {
    let (mut text, mut main) = (HEAD.to_owned(), String::new());
    for (name, bits, exponent_bits) in LANES {
        // Twice, so that a vector can start at any of them.
        let values = edge_values(bits, exponent_bits).repeat(2);
        let list: Vec<String> = values.iter().map(|value| format!("i128 {}", *value as i128)).collect();
        writeln!(text, "@{name} = constant [{} x i128] [{}]", list.len(), list.join(", ")).unwrap();
    }
    for (number, case) in cases.iter().enumerate() {
        let (head, body) = case.split_once("): ").unwrap();
        let (result, parameters) = head.split_once(" (").unwrap();
        let (mut reads, mut turns) = (String::new(), 1);
        for (ty, name) in parameters.split(", ").zip(["a", "b", "c"]) {
            turns *= read_argument(&mut reads, ty, name, turns);
        }
        let (steps, last) = body.rsplit_once("; ").unwrap_or(("", body));
        // Which NaN comes out is open.
        let finish = if lane_of(result).2 > 0 {
            let flags = result.split_once(" x ").map_or("i1".into(), |(length, _)| format!("{length} x i1>"));
            let nan = if flags == "i1" {
                "0x7FF8000000000000".into()
            } else {
                format!("splat ({} 0x7FF8000000000000)", lane_of(result).0)
            };
            let nan = if result == "x86_fp80" { "0xK7FFFC000000000000000".into() } else { nan };
            format!(
                "%nan = fcmp uno {result} %r, %r\n%s = select {flags} %nan, {result} {nan}, {result} %r\nstore {result} %s"
            )
        } else {
            format!("store {result} %r")
        };
        let steps = steps.replace("; ", "\n");
        writeln!(
            text,
            "define void @case{number}(ptr %out) #0 {{\nbr label %turn\nturn:\n%i = phi i32 [0, %0], [%next, %turn]\n\
             {reads}{steps}\n%r = {last}\n{finish}, ptr %out, align 8\ncall void @show(i32 {number}, i32 %i, ptr %out)\n\
             %next = add i32 %i, 1\n%done = icmp eq i32 %next, {turns}\nbr i1 %done, label %end, label %turn\n\
             end:\nret void\n}}"
        )
        .unwrap();
        writeln!(main, "call void @case{number}(ptr @out)").unwrap();
    }
    format!(
        "{text}@out = global [4 x i64] zeroinitializer\n@cell = global [8 x i64] zeroinitializer, align 64\ndefine i32 @main() {{\n{main}ret i32 0\n}}"
    )
}

fn lane_of(ty: &str) -> (&'static str, u32, u32) {
    let name = ty.trim_end_matches('>').rsplit(' ').next().unwrap();
    LANES.into_iter().find(|lane| lane.0 == name).unwrap()
}

/// Writes the code that makes an argument from the turn, and returns how many values it goes through.
fn read_argument(code: &mut String, ty: &str, name: &str, step: usize) -> usize {
    let (lane, bits, exponent_bits) = lane_of(ty);
    let count = edge_values(bits, exponent_bits).len();
    let length = ty.strip_prefix('<').map(|rest| rest.split(' ').next().unwrap().parse().unwrap());
    writeln!(code, "%{name}.turn = udiv i32 %i, {step}\n%{name}.start = urem i32 %{name}.turn, {count}").unwrap();
    let mut whole = "poison".to_owned();
    for position in 0..length.unwrap_or(1) {
        let it = format!("%{name}.{position}");
        let narrow = if bits == 128 { "bitcast" } else { "trunc" };
        writeln!(code, "{it}.at = add i32 %{name}.start, {position}").unwrap();
        writeln!(code, "{it}.p = getelementptr i128, ptr @{lane}, i32 {it}.at\n{it}.wide = load i128, ptr {it}.p")
            .unwrap();
        writeln!(code, "{it}.bits = {narrow} i128 {it}.wide to i{bits}\n{it} = bitcast i{bits} {it}.bits to {lane}")
            .unwrap();
        if length.is_some() {
            writeln!(code, "{it}.all = insertelement {ty} {whole}, {lane} {it}, i32 {position}").unwrap();
        }
        whole = if length.is_some() { format!("{it}.all") } else { it };
    }
    writeln!(code, "%{name} = bitcast {ty} {whole} to {ty}").unwrap();
    count
}

fn compare(cases: &[String], bitcode: &[u8], original: Program, releases: &[u32]) {
    let (module, expected) = (Module::from_bitcode(bitcode).unwrap(), original.output());
    assert!(expected.lines().count() > 20 * cases.len());
    for &release in releases {
        let found = Program::compile(&lowered(&module, release), release, "-O1").output();
        let mut wrong: Vec<(&str, &str)> = expected.lines().zip(found.lines()).filter(|(a, b)| a != b).collect();
        let case_of = |line: &str| line.split(' ').next().unwrap().parse::<usize>().unwrap();
        wrong.dedup_by_key(|pair| case_of(pair.0));
        let wrong: Vec<String> =
            wrong.iter().map(|(a, b)| format!("{}\n  wanted {a}\n   found {b}", cases[case_of(a)])).collect();
        assert!(wrong.is_empty() && found.len() == expected.len(), "LLVM {release}:\n{}", wrong.join("\n"));
    }
}

#[test]
fn the_expansions_for_llvm_22_compute_what_it_does() {
    let cases = cases("[22]");
    let bitcode = assemble(22, &program(&cases));
    let expanded = run(
        "opt-22",
        &["-passes=lower-constant-intrinsics,lower-allow-check,lower-widenable-condition,instsimplify"],
        &bitcode,
    );
    compare(&cases, &bitcode, Program::compile(&expanded, 22, "-O1"), &[7, 11, 14, 18]);
}

#[test]
fn the_expansions_for_llvm_23_compute_what_it_does() {
    let cases = cases("[23]");
    let compile = |flags: &[&str]| {
        let arguments =
            [&["-w", "-x", "ir", "-", "-c", "-fPIC", "-o", "-", "-Xclang", "-disable-llvm-passes"], flags].concat();
        run("clang-23", &arguments, program(&cases).as_bytes())
    };
    compare(&cases, &compile(&["-emit-llvm"]), Program::link(&compile(&["-O1"])), &[7, 22]);
}

/// The page is checked against the code in turn.
#[test]
fn every_expansion_on_the_page_has_a_case() {
    let all = [cases("[22]"), cases("[23]")].concat().join("\n") + HEAD + include_str!("lowering.rs");
    let table = include_str!("../../docs/retargeting.md").split_once("<!-- expansions -->").unwrap().1.trim_start();
    let cells = table.lines().take_while(|line| line.starts_with('|')).map(|row| row.split('|').nth(1).unwrap());
    let names: Vec<&str> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let missing: Vec<&&str> = names.iter().filter(|name| !all.contains(&format!("@llvm.{name}"))).collect();
    assert!(names.len() > 80 && missing.is_empty(), "{missing:?}");
}
