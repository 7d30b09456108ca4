//! LLVM accepts what is built and edited, and it runs.

#[allow(dead_code)]
#[path = "../../examples/count_calls.rs"]
mod count_calls;
#[allow(dead_code)]
#[path = "../../examples/gc_roots.rs"]
mod gc_roots;
#[allow(dead_code)]
#[path = "../edit/samples.rs"]
mod samples;
#[allow(dead_code)]
#[path = "../edit/support.rs"]
mod support;

use irpack::{Module, Release, Result};

use crate::tools::{disassemble, run};

const PROGRAM: &str = "
    static int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
    struct point { int x, y; } origin;
    __attribute__((noinline)) int sum(int n) {
        int total = origin.y;
        #pragma clang loop unroll(disable)
        for (volatile int i = 0; i < n; i++) total += i;
        return total;
    }
    int main(void) { return fib(10) + sum(3) - 58; }";

fn compile(release: u32, level: &str) -> Vec<u8> {
    let arguments = [level, "-g", "-c", "-emit-llvm", "-x", "c", "-", "-o", "-"];
    run(&format!("clang-{release}"), &arguments, PROGRAM.as_bytes())
}

/// The bitcode, once LLVM's verifier has passed it without a warning.
fn verified(module: &Module) -> Vec<u8> {
    let bitcode = module.to_bitcode().unwrap();
    run("opt-22", &["-passes=verify", "-disable-output"], &bitcode);
    bitcode
}

/// Links and runs a program, which must exit with zero, and returns its output.
fn execute(bitcode: &[u8]) -> String {
    let directory = tempfile::tempdir().unwrap();
    let program = directory.path().join("program").to_str().unwrap().to_owned();
    run("clang-22", &["-no-pie", "-Wno-override-module", "-x", "ir", "-", "-o", &program], bitcode);
    String::from_utf8(run(&program, &[], &[])).unwrap()
}

#[test]
fn llvm_accepts_all_that_is_built() -> Result<()> {
    for release in [14, 15, 16, 19, 22] {
        let dialect = Release::new(release)?;
        for module in [samples::with_all_instructions(dialect)?, samples::with_debug_info(dialect)?] {
            let text = disassemble(release, &verified(&module));
            assert_eq!(text.matches("\ndefine ").count(), module.bodies().count());
            assert_eq!(
                text.matches("!DILocalVariable").count(),
                module.to_string().matches("!DILocalVariable").count()
            );
        }
    }
    Ok(())
}

#[test]
fn stripping_agrees_with_llvm_but_for_the_flags() -> Result<()> {
    for (release, level) in [(22, "-O0"), (22, "-O2"), (14, "-O2")] {
        let bitcode = compile(release, level);
        let mut ours = Module::from_bitcode(&bitcode)?;
        assert!(ours.strip_debug_info());
        let text = disassemble(release, &verified(&ours));
        assert!(!text.contains("dbg") && !text.contains("!DI") && !text.contains("Version"), "{text}");
        assert!(text.contains("llvm.loop.unroll.disable"));
        if release == 22 {
            let mut theirs = Module::from_bitcode(&run("opt-22", &["--strip-debug"], &bitcode))?;
            assert!(
                ours.remove_named_metadata("llvm.module.flags") && theirs.remove_named_metadata("llvm.module.flags")
            );
            assert_eq!(ours.to_string(), theirs.to_string());
        }
    }
    Ok(())
}

#[test]
fn the_call_counter_keeps_locations_links_and_counts() -> Result<()> {
    let bitcode = compile(22, "-O0");
    let mut module = Module::from_bitcode(&bitcode)?;
    count_calls::count_calls(&mut module)?;
    let counted = verified(&module);
    let locations = |bitcode: &[u8]| -> Vec<String> {
        let text = disassemble(22, bitcode);
        text.lines().filter_map(|line| Some(line.split_once("= !DILocation")?.1.to_owned())).collect()
    };
    assert!(locations(&bitcode).len() > 10 && locations(&bitcode) == locations(&counted));
    assert_eq!(execute(&counted), "1 sum\n1 main\n177 fib\n");
    Ok(())
}

#[test]
fn the_gc_program_keeps_its_map_through_the_optimiser_and_runs() -> Result<()> {
    let entries = |module: &Module| -> Vec<String> {
        let entries = module.annotation_map("llvm.gc.root").unwrap().iter();
        entries.map(|(key, value)| format!("{} {}", module.display(key), module.display(value))).collect()
    };
    let module = gc_roots::build()?;
    let optimised = run("opt-22", &["-O2"], &verified(&module));
    assert_eq!(entries(&module), ["%Node ptr @Node.trace", "%Pair ptr @Pair.trace"]);
    assert_eq!(entries(&Module::from_bitcode(&optimised)?), entries(&module));
    assert!(disassemble(22, &optimised).contains("call token"));
    execute(&optimised);
    Ok(())
}

#[test]
fn copied_functions_link_and_run() -> Result<()> {
    let source = Module::from_bitcode(&compile(22, "-O0"))?;
    let mut module = Module::new(Release::LLVM_22);
    for name in ["main", "sum"] {
        module.copy_function(&source, support::id(&source, name))?;
    }
    let origin = support::id(&module, "origin");
    let zero = module.const_zero(module.global(origin).value_type())?;
    module.set_initializer(origin, zero)?;
    let bitcode = verified(&module);
    assert!(disassemble(22, &bitcode).contains("!DISubprogram(name: \"fib\""));
    execute(&bitcode);
    Ok(())
}
