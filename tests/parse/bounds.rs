//! Text that is deep, long or past a limit.

use irpack::text::ParseOptions;
use irpack::{ErrorKind, Limits, Module, Result};

fn within(limits: Limits, text: &str) -> Result<Module> {
    Module::from_text_with(text.as_bytes(), &ParseOptions::default().with_limits(limits)).map(|it| it.into_module())
}

#[track_caller]
fn assert_past(outcome: Result<Module>, limit: &str) {
    let error = outcome.unwrap_err();
    assert!(error.kind() == ErrorKind::LimitExceeded && error.message().contains(limit), "{error:?}");
}

/// A type, a constant and a node of this depth.
fn nested(depth: usize) -> [String; 3] {
    let (sums, ends) = ("add (i64 ".repeat(depth - 3), ", i64 1)".repeat(depth - 3));
    [
        format!("@x = external global {}i8{}", "[1 x ".repeat(depth - 1), "]".repeat(depth - 1)),
        format!("@x = global i64 add (i64 {sums}1{ends}, i64 1)"),
        format!("!0 = {}{}", "!{".repeat(depth), "}".repeat(depth)),
    ]
}

#[test]
fn depth_takes_no_stack() {
    let read_all = || nested(40_000).map(|text| text.parse::<Module>().map(drop).unwrap());
    std::thread::Builder::new().stack_size(256 << 10).spawn(read_all).unwrap().join().unwrap();
}

#[test]
fn nesting_is_limited() {
    let limits = Limits::default().with_nesting(50);
    nested(50).iter().for_each(|text| drop(within(limits, text).unwrap()));
    nested(52).iter().for_each(|text| assert_past(within(limits, text), "`nesting`"));
}

#[test]
fn counts_and_sizes_are_limited() {
    let nodes = |count| String::from_iter((0..count).map(|number| format!("!{number} = distinct !{{}}\n")));
    within(Limits::default().with_count(100), &nodes(100)).unwrap();
    assert_past(within(Limits::default().with_count(100), &nodes(101)), "`count`");
    let body = format!("define void @f() {{\n{}ret void }}", "fence acquire\n".repeat(100));
    assert_past(within(Limits::default().with_count(100), &body), "`count`");
    assert_past(within(Limits::default().with_decoded_bytes(10_000), &nodes(1000)), "`decoded_bytes`");
    assert_past("@x = global <4000000000 x i64> splat (i64 1)".parse(), "`decoded_ratio`");
    let doubled =
        String::from_iter((0..40).map(|level| format!("%t{} = type [2 x {{ %t{level}, %t{level} }}]\n", level + 1)));
    assert_past(format!("%t0 = type i8\n{doubled}@x = external global %t40").parse(), "`expanded_size`");
}

#[test]
fn only_decimal_digits_are_limited() {
    let global = |digits: String| format!("@x = global i8388608 {digits}").parse::<Module>();
    global("9".repeat(20_000)).unwrap();
    assert_past(global("9".repeat(1_000_000)), "100000");
    global(format!("u0x{}", "F".repeat(1_000_000))).unwrap();
}

#[test]
fn a_number_takes_no_room_by_its_size() {
    let text = "@4000000000 = global %4000000000 zeroinitializer, !a !4000000000 #4000000000
        %4000000000 = type {}
        define void @f(i8 %4000000000) { ret void }
        attributes #4000000000 = { \"a\" }
        !4000000000 = !{}";
    let module = within(Limits::default().with_decoded_bytes(2000), text).unwrap();
    assert!(module.to_string().contains("@0 = global %0 zeroinitializer, !a !0 #0"));
}

#[test]
fn many_forward_references_are_resolved() {
    const COUNT: usize = 20_000;
    let line = |at: usize| format!("%v{at} = select i1 true, ptr @g{at}, ptr %v{}, !a !{at}\n", at + 1);
    let uses = String::from_iter((0..COUNT).map(line));
    let definitions =
        String::from_iter((0..COUNT).rev().map(|at| format!("@g{at} = global i8 0\n!{at} = !{{i32 {at}}}\n")));
    let text = format!("define void @f() {{\n{uses}%v{COUNT} = alloca i8\nret void }}\n{definitions}");
    let printed = text.parse::<Module>().unwrap().to_string();
    assert!(printed.contains(&line(COUNT - 1)) && printed.contains("!777 = !{i32 777}"));
}
