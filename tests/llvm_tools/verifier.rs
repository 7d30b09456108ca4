//! Each rule of the verifier that LLVM's text can break, with the verdict of every release beside irpack's.
//!
//! A file of `verifier/` starts with lines that all its cases share. A case starts with `;; fault: TEXT`,
//! `;; warning: TEXT` or `;; valid: WHY`, where the message must contain TEXT. That is what LLVM 22 must make of it, or
//! with `;; fault in 18: TEXT` another release. In every other release, `verify` must agree with `opt`.

use irpack::{Fault, Module, Release};

use crate::tools::attempt;

const USUAL_RELEASE: u32 = 22;

macro_rules! files {
    ($($name:ident),*) => {
        &[$(include_str!(concat!("verifier/", stringify!($name), ".ll"))),*]
    };
}

const FILES: &[&str] = files!(
    attachments,
    attributes,
    calls,
    convergence,
    debug_nodes,
    debug_uses,
    exceptions,
    flow,
    globals,
    intrinsics,
    intrinsic_operands,
    tokens
);

struct Case {
    heading: &'static str,
    kind: &'static str,
    release: u32,
    message: &'static str,
    text: String,
}

fn cases(file: &'static str) -> impl Iterator<Item = Case> {
    let (shared, rest) = file.split_once(";; ").unwrap();
    rest.split("\n;; ").map(move |case| {
        let (heading, body) = case.split_once('\n').unwrap();
        let (kind, message) = heading.split_once(": ").unwrap();
        let (kind, release) = kind.split_once(" in ").map_or((kind, USUAL_RELEASE), |it| (it.0, it.1.parse().unwrap()));
        Case { heading, kind, release, message, text: format!("{body}\n{shared}") }
    })
}

/// The text with `i8*` for each `ptr`, which is right for most cases.
fn with_typed_pointers(text: &str) -> String {
    let is_in_word = |c: char| c.is_alphanumeric() || "._\"".contains(c);
    let text = (1..10)
        .fold(text.to_owned(), |text, n| text.replace(&format!("ptr addrspace({n})"), &format!("i8 addrspace({n})*")));
    let words = text.split_inclusive(|c| !is_in_word(c));
    let typed = words.map(|word| match word.strip_prefix("ptr") {
        Some(rest) if !rest.starts_with(is_in_word) => format!("i8*{rest}"),
        _ => word.to_owned(),
    });
    let text: String = typed.collect();
    text.replace("i8* @personality", "i32 (...)* @personality").replace(".p0(", ".p0i8(")
}

/// The case as bitcode of a release, unless its text has no way to say it.
fn assemble(case: &Case, release: u32) -> Option<Vec<u8>> {
    let text = if release == 14 { with_typed_pointers(&case.text) } else { case.text.clone() };
    let output = attempt(&format!("llvm-as-{release}"), &["-disable-verify"], text.as_bytes());
    output.status.success().then_some(output.stdout)
}

/// What is wrong with irpack's verdict, given what LLVM's judge did.
fn disagreement(case: &Case, release: u32, bitcode: &[u8], llvm: &std::process::Output) -> Option<String> {
    let is_accepted = llvm.status.success() && llvm.stderr.is_empty();
    let said = String::from_utf8_lossy(&llvm.stderr).lines().take(2).collect::<Vec<_>>().join(" ");
    let module = match Module::from_bitcode(bitcode) {
        Ok(module) => module,
        Err(error) => return (is_accepted || release == case.release).then(|| format!("{}: {error}", case.heading)),
    };
    let (faults, warnings) = (module.faults(), module.warnings());
    let mentions = |found: &[Fault]| found.iter().any(|fault| fault.message().contains(case.message));
    let is_as_headed = match case.kind {
        _ if release != case.release => true,
        "fault" => mentions(&faults),
        "warning" => faults.is_empty() && mentions(&warnings),
        _ => faults.is_empty() && warnings.is_empty(),
    };
    let ours: Vec<&str> = faults.iter().chain(&warnings).map(Fault::message).collect();
    let agrees = is_as_headed && faults.is_empty() == is_accepted && module.release().number() == release;
    (!agrees).then(|| format!("{}\n  {}: {ours:?}\n  LLVM: {said}", case.heading, module.release()))
}

/// `unwritable` is the number of cases that the text of the release cannot say.
fn check_release(release: u32, unwritable: usize) {
    let (mut judged, mut skipped, mut wrong) = (0, 0, Vec::new());
    for case in FILES.iter().flat_map(|file| cases(file)) {
        let Some(bitcode) = assemble(&case, release) else {
            wrong.extend((release == case.release).then(|| format!("{}: llvm-as refuses it", case.heading)));
            skipped += 1;
            continue;
        };
        // With its map of types on, `opt` does not look for compile units that are not listed.
        let arguments = ["-passes=verify", "-disable-output", "-disable-debug-info-type-map"];
        wrong.extend(disagreement(&case, release, &bitcode, &attempt(&format!("opt-{release}"), &arguments, &bitcode)));
        judged += 1;
    }
    let counts = format!("LLVM {release} judged {judged} cases, and cannot write {skipped}");
    println!("{counts}");
    assert!(wrong.is_empty() && skipped <= unwritable, "{counts}\n{}", wrong.join("\n"));
}

macro_rules! releases {
    ($($name:ident: $release:literal, $unwritable:literal;)*) => {$(
        #[test]
        fn $name() {
            check_release($release, $unwritable);
        }
    )*};
}

releases! {
    llvm_14: 14, 127;
    llvm_15: 15, 46;
    llvm_16: 16, 38;
    llvm_17: 17, 36;
    llvm_18: 18, 31;
    llvm_19: 19, 13;
    llvm_20: 20, 11;
    llvm_21: 21, 6;
    llvm_22: 22, 4;
}

/// LLVM 23 comes with clang alone, which reads no invalid text. So LLVM 22 assembles its cases, and clang judges them.
#[test]
fn llvm_23() {
    let judge = |case: Case| {
        let older = Module::from_bitcode(&assemble(&case, USUAL_RELEASE).expect(case.heading)).unwrap();
        let bitcode = irpack::fuzzing::relabelled(&older, Release::LLVM_23).to_bitcode().unwrap();
        let arguments =
            ["-cc1", "-triple=x86_64-linux-gnu", "-disable-llvm-passes", "-emit-llvm-bc", "-x", "ir", "-o", "-"];
        let llvm = attempt("clang-23", &[&arguments[..], &["-Wno-override-module"]].concat(), &bitcode);
        disagreement(&case, 23, &bitcode, &llvm)
    };
    let wrong: Vec<String> =
        FILES.iter().flat_map(|file| cases(file)).filter(|it| it.release == 23).filter_map(judge).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
