//! Lowered programs, compiled by the release that they were lowered to, for x86-64 Linux.

use std::path::PathBuf;

use irpack::fuzzing::TOUR;
use irpack::{Module, Release, Retarget};
use tempfile::TempDir;

use crate::tools::{assemble, attempt, disassemble, run};

pub fn lowered(module: &Module, release: u32) -> Vec<u8> {
    let retarget = Retarget::new(Release::new(release).unwrap());
    retarget.run(module.clone()).unwrap().module().to_bitcode().unwrap()
}

/// A program, which lives as long as this.
pub struct Program(TempDir);

impl Program {
    pub fn compile(bitcode: &[u8], release: u32, level: &str) -> Self {
        Self::link(&run(
            &format!("llc-{release}"),
            &[level, "-filetype=obj", "-relocation-model=pic", "-o", "-"],
            bitcode,
        ))
    }

    pub fn link(object: &[u8]) -> Self {
        let program = Self(tempfile::tempdir().unwrap());
        let path = program.0.path().join("program.o");
        std::fs::write(&path, object).unwrap();
        let linked = attempt("g++", &[path.to_str().unwrap(), "-o", program.path().to_str().unwrap()], b"");
        assert!(linked.status.success(), "{}", String::from_utf8_lossy(&linked.stderr));
        program
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("program")
    }

    pub fn output(&self) -> String {
        String::from_utf8(run(self.path().to_str().unwrap(), &[], b"")).unwrap()
    }
}

#[test]
fn the_tour_runs_in_every_release() {
    for release in 7..=22 {
        let bitcode = lowered(&TOUR, release);
        assemble(release, &disassemble(release, &bitcode));
        let program = Program::compile(&bitcode, release, "-O1");
        assert_eq!(attempt(program.path().to_str().unwrap(), &[], b"").status.code(), Some(0), "LLVM {release}");
    }
}

#[test]
fn gdb_shows_the_local_variables_of_a_program_lowered_to_14() {
    let source = "struct point { int x, y; };
        __attribute__((noinline)) void stop(struct point *p) { __asm__ volatile(\"\" : : \"r\"(p) : \"memory\"); }
        __attribute__((noinline)) void move(struct point *p) { p->y += 40; }
        int main(int count, char **words) {
            struct point place = { 1, 2 };
            int answer = count * 7;
            move(&place);
            stop(&place);
            return answer * place.x - 7;
        }";
    for level in ["-O0", "-O2"] {
        let bitcode = run("clang-22", &["-x", "c", "-", level, "-g", "-c", "-emit-llvm", "-o", "-"], source.as_bytes());
        let program = Program::compile(&lowered(&Module::from_bitcode(&bitcode).unwrap(), 14), 14, level);
        let path = program.path();
        let commands = ["break stop", "run", "up", "info locals"].into_iter().flat_map(|command| ["-ex", command]);
        let arguments: Vec<&str> = ["-nx", "-batch"].into_iter().chain(commands).chain(path.to_str()).collect();
        let shown = String::from_utf8(attempt("gdb", &arguments, b"").stdout).unwrap();
        assert!(shown.contains("place = {x = 1, y = 42}"), "{level}: {shown}");
        assert!(shown.contains("answer = 7") || level == "-O2", "{shown}");
    }
}

/// No GPU runs it, so the instructions are compared.
#[test]
fn a_kernel_gives_the_same_instructions_in_llvm_7() {
    let text = r#"target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
        target triple = "nvptx64-nvidia-cuda"
        define ptx_kernel void @k(ptr addrspace(1) %p, i1 %vote, float %x) "nvvm.maxntid"="32,2,1" "target-cpu"="sm_70" {
            call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
            %count = call i32 @llvm.nvvm.barrier.cta.red.popc.aligned.all(i32 0, i1 %vote)
            %all = call i1 @llvm.nvvm.barrier.cta.red.and.aligned.all(i32 0, i1 %vote)
            %any = call i1 @llvm.nvvm.barrier.cta.red.or.aligned.all(i32 0, i1 %all)
            %a = call float @llvm.nvvm.ex2.approx.f32(float %x)
            %b = call float @llvm.nvvm.fabs.ftz.f32(float %a)
            %c = call float @llvm.nvvm.ex2.approx.ftz.f32(float %b)
            %d = call float @llvm.nvvm.fabs.f32(float %c)
            %e = select i1 %any, float %d, float %x
            %at = getelementptr float, ptr addrspace(1) %p, i32 %count
            store float %e, ptr addrspace(1) %at
            ret void
        }"#;
    let bitcode = assemble(22, text);
    for (release, bitcode) in [(7, lowered(&Module::from_bitcode(&bitcode).unwrap(), 7)), (22, bitcode)] {
        let ptx = String::from_utf8(run(&format!("llc-{release}"), &["-mcpu=sm_70", "-o", "-"], &bitcode)).unwrap();
        let barriers = ["bar.sync", "bar.red.popc.u32", "bar.red.and.pred", "bar.red.or.pred"];
        let others =
            [".entry k", ".maxntid 32, 2, 1", "ex2.approx.f32", "abs.ftz.f32", "ex2.approx.ftz.f32", "abs.f32"];
        for instruction in barriers.into_iter().chain(others) {
            assert!(ptx.contains(instruction), "no `{instruction}` from LLVM {release}:\n{ptx}");
        }
    }
}
