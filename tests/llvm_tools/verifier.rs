//! Each rule of the verifier that LLVM's text can break, with LLVM's own verdict beside irpack's.
//!
//! A file of `verifier/` starts with lines that all its cases share. A case starts with `;; fault: TEXT`,
//! `;; warning: TEXT` or `;; valid: WHY`, where the message must contain TEXT.

use irpack::{Fault, Module};

use crate::tools::{attempt, run};

struct Case {
    heading: &'static str,
    text: String,
}

fn cases(file: &'static str) -> Vec<Case> {
    let (shared, rest) = file.split_once(";; ").unwrap();
    let parts = rest.split("\n;; ").map(|case| case.split_once('\n').unwrap());
    parts.map(|(heading, body)| Case { heading, text: format!("{body}\n{shared}") }).collect()
}

fn check_against_llvm_22(case: &Case) {
    let bitcode = run("llvm-as-22", &["-disable-verify", "-disable-auto-upgrade-debug-info"], case.text.as_bytes());
    // With its map of types on, `opt` does not look for compile units that are not listed.
    let llvm = attempt("opt-22", &["-passes=verify", "-disable-output", "-disable-debug-info-type-map"], &bitcode);
    let module = Module::from_bitcode(&bitcode).unwrap();
    let (faults, warnings, (kind, text)) = (module.faults(), module.warnings(), case.heading.split_once(": ").unwrap());
    let context = format!("{}\n{faults:#?}\n{warnings:#?}\n{}", case.heading, String::from_utf8_lossy(&llvm.stderr));
    let mentions = |found: &[Fault]| found.iter().any(|fault| fault.message().contains(text));
    assert_eq!(llvm.status.success() && llvm.stderr.is_empty(), kind != "fault", "{context}");
    match kind {
        "fault" => assert!(mentions(&faults), "{context}"),
        "warning" => assert!(faults.is_empty() && mentions(&warnings), "{context}"),
        _ => assert!(faults.is_empty() && warnings.is_empty(), "{context}"),
    }
}

/// A rule that came after a release must not be held against that release's modules.
fn check_against_older(case: &Case, release: u32) {
    let output = attempt(&format!("llvm-as-{release}"), &[], case.text.as_bytes());
    if output.status.success() && output.stderr.is_empty() {
        let verdict = Module::from_bitcode(&output.stdout).unwrap().verify();
        assert!(verdict.is_ok(), "LLVM {release} accepts this: {}\n{verdict:?}", case.heading);
    }
}

macro_rules! families {
    ($($family:ident),*) => {$(
        #[test]
        fn $family() {
            for case in cases(include_str!(concat!("verifier/", stringify!($family), ".ll"))) {
                check_against_llvm_22(&case);
                [15, 19].into_iter().for_each(|release| check_against_older(&case, release));
            }
        }
    )*};
}

families!(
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
    tokens
);
