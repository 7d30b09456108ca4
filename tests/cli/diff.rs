//! The hunks of `irpack diff` on long functions.

use irpack::ir::TypeId;
use irpack::{Module, Release, Result};

use crate::support::Sandbox;

/// A function that makes a call with each number.
fn calling(numbers: &[i32]) -> Result<Vec<u8>> {
    let mut module = Module::new(Release::LLVM_22);
    let signature = module.function_type(TypeId::VOID, &[TypeId::I32])?;
    let function = module.add_function("f", signature)?;
    let numbers = Vec::from_iter(numbers.iter().map(|&number| module.const_i32(number)));
    let mut builder = module.builder(function)?;
    let entry = builder.append_block("")?;
    builder.position_at_end(entry)?;
    numbers.into_iter().try_for_each(|number| builder.call(function, &[number.into()]).map(drop))?;
    builder.ret_void()?;
    module.to_bytes()
}

/// Checks that the hunks make the second text of the first, and returns how many lines they remove and add.
fn changed_lines(before: &[i32], after: &[i32]) -> [usize; 2] {
    let sandbox = Sandbox::new();
    sandbox.write("a.irp", calling(before).unwrap());
    sandbox.write("b.irp", calling(after).unwrap());
    let (shown, report) = (sandbox.run("diff a.irp b.irp").exits(1), sandbox.run("diff a.irp b.irp --json").json());
    let [old, new] =
        ["before", "after"].map(|side| Vec::from_iter(report["differences"][0][side].as_str().unwrap().lines()));
    let (mut made, mut next, mut counts) = (Vec::new(), 0, [0, 0]);
    for line in shown.text().lines().skip(1).filter(|line| !line.is_empty()) {
        let (sign, text) = line.split_at(1);
        if sign == "@" {
            let start = text["@ -".len()..].split([',', ' ']).next().unwrap().parse::<usize>().unwrap() - 1;
            made.extend_from_slice(&old[std::mem::replace(&mut next, start)..start]);
            continue;
        }
        if sign != "+" {
            assert_eq!(old[next], text);
            next += 1;
        }
        made.extend((sign != "-").then_some(text));
        counts = [counts[0] + usize::from(sign == "-"), counts[1] + usize::from(sign == "+")];
    }
    assert!([&made, &old[next..]].concat() == new);
    counts
}

/// Numbers below 50, in no order.
fn scattered(seed: u64, len: usize) -> Vec<i32> {
    std::iter::successors(Some(seed), |x| Some(x * 16_807 % 2_147_483_647)).take(len).map(|x| (x % 50) as i32).collect()
}

#[test]
fn unrelated_functions_get_true_hunks() {
    changed_lines(&scattered(1, 1500), &scattered(2, 1100));
    changed_lines(&scattered(1, 5), &scattered(2, 1500));
}

#[test]
fn a_few_changes_among_repeated_lines_stay_few() {
    let before = scattered(1, 3000);
    let mut after = before.clone();
    after.drain(2500..2520);
    after.splice(1200..1200, [-1; 30]);
    after[10] = -2;
    assert_eq!(changed_lines(&before, &after), [21, 31]);
}

#[test]
fn a_long_insertion_is_found_by_the_lines_that_occur_once() {
    let before = Vec::from_iter(0..2000);
    let after = [&[-1][..], &before[..1000], &[-2; 1500], &before[1000..], &[-3]].concat();
    assert_eq!(changed_lines(&before, &after), [0, 1502]);
}
