//! Instructions, constants, attributes, intrinsics and layouts.

use crate::{X86, lower, refusals};

#[test]
fn a_flag_stays_as_long_as_the_release_has_it() {
    let text = "define ptr @f(ptr %p, i64 %x) {
        %a = or disjoint i64 %x, 1
        %b = trunc nuw i64 %a to i32
        %c = add nsw i32 %b, 1
        %d = getelementptr inbounds nuw i8, ptr %p, i32 %c
        %e = getelementptr nusw i8, ptr %d, i32 1
        ret ptr %e
    }";
    lower(22, 19, text).has(&["or disjoint", "trunc nuw", "inbounds nuw", "nusw"]).loses(&[]);
    lower(22, 18, text).has(&["or disjoint", "add nsw", "inbounds i8"]).lacks(&["nuw", "nusw"]).loses(&[("flag", 3)]);
    lower(22, 17, text).lacks(&["disjoint"]).loses(&[("flag", 4)]);
}

#[test]
fn only_a_value_that_may_be_undefined_is_frozen_in_memory() {
    let text = "define i1 @f(i1 %x, ptr %p) {
        %known = load i32, ptr %p, !noundef !{}
        %a = freeze i32 %known
        %b = freeze i32 poison
        %c = icmp eq i32 %a, %b
        %d = freeze i1 %x
        %e = and i1 %c, %d
        ret i1 %e
    }";
    lower(22, 9, text)
        .has(&["icmp eq i32 %known, 0", "alloca i8", "load volatile i8"])
        .lacks(&["freeze", "alloca i32"]);
}

#[test]
fn values_that_replace_each_other_in_unreachable_code_become_undefined() {
    let text = "define i32 @f() {
        ret i32 0
    lost:
        %a = freeze i32 %b
        %b = freeze i32 %a
        ret i32 %b
    }";
    lower(22, 9, text).has(&["ret i32 undef"]);
}

#[test]
fn attributes_take_their_older_forms() {
    let text = r#"declare void @f(ptr captures(none), ptr captures(address)) memory(argmem: read) null_pointer_is_valid
        declare void @g() memory(read, argmem: readwrite) sanitize_memtag "frame-pointer"="all""#;
    lower(22, 20, text).has(&["ptr nocapture, ptr captures(address)", "memory(argmem: read)"]).loses(&[]);
    lower(22, 15, text)
        .has(&["(ptr nocapture, ptr)", "argmemonly null_pointer_is_valid readonly"])
        .loses(&[("attribute", 2)]);
    (lower(22, 7, text).has(&[r#""null-pointer-is-valid"="true""#, r#""no-frame-pointer-elim"="true""#]))
        .loses(&[("attribute", 2), ("instrumentation", 1)]);
}

#[test]
fn the_forms_of_llvm_23_are_undone() {
    let text = "define <2 x float> @f(ptr dead_on_return(4) %p, b64 %b) denormal_fpenv(preservesign) {
        %q = bitcast b64 %b to ptr
        %x = atomicrmw elementwise add ptr %q, <2 x i32> splat (i32 1) monotonic
        ret <2 x float> splat (float 2.0)
    }";
    (lower(23, 22, text).has(&["inttoptr i64 %b to ptr", "cmpxchg ptr %q, i64", "add <2 x i32>"]))
        .has(&[r#""denormal-fp-math"="preserve-sign,preserve-sign""#])
        .loses(&[("provenance", 1), ("attribute", 1)]);
}

#[test]
fn intrinsics_get_their_older_names_and_arguments() {
    let text = "define <2 x i32> @f(<2 x ptr> %all, <2 x i1> %mask, ...) {
        %list = alloca ptr
        call void @llvm.lifetime.start.p0(ptr %list)
        call void @llvm.va_start.p0(ptr %list)
        %mode = call i32 @llvm.get.rounding()
        %size = call i64 @llvm.objectsize.i64.p0(ptr %list, i1 false, i1 true, i1 false)
        %got = call <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr> align 8 %all, <2 x i1> %mask, <2 x i32> zeroinitializer)
        %back = call <2 x i32> @llvm.vector.reverse.v2i32(<2 x i32> %got)
        ret <2 x i32> %back
    }";
    (lower(22, 15, text).has(&["start.p0(i64 -1, ptr %list)", "@llvm.va_start(ptr %list)", "@llvm.flt.rounds()"]))
        .has(&["(<2 x ptr> %all, i32 8, <2 x i1> %mask", "@llvm.experimental.vector.reverse.v2i32"])
        .loses(&[]);
    (lower(22, 8, text).has(&["gather.v2i32.v2p0i32(<2 x i32*>", "i1 false, i1 true)", "%back = shufflevector"]))
        .lacks(&["reverse"]);
}

#[test]
fn an_unused_intrinsic_is_no_obstacle_and_a_misdeclared_one_is_not_passed_on() {
    let text = "declare token @llvm.experimental.convergence.entry()\ndeclare void @llvm.lifetime.end.i64(i64)";
    lower(22, 14, text).lacks(&["llvm."]).loses(&[]);
}

#[test]
fn a_library_is_called_only_where_there_is_one() {
    let text = "define float @f(float %x) {\n%y = call float @llvm.tan.f32(float %x)\nret float %y\n}";
    lower(22, 18, &format!("{X86}{text}")).has(&["%y = call float @tanf(float %x)"]).loses(&[]);
    assert_eq!(refusals(22, 18, &format!("target triple = \"nvptx64\"\n{text}")), ["@f: `llvm.tan` needs LLVM 19"]);
    assert_eq!(refusals(22, 18, &format!("@tanf = global i8 0\n{text}")).len(), 1);
}

#[test]
fn the_targets_of_callbr_become_arguments() {
    let text = r#"define void @f(i32 %x) {
        callbr void asm "", "r,!i,~{memory}"(i32 %x) to label %on [label %off]
    on:
        ret void
    off:
        ret void
    }"#;
    lower(22, 14, text).has(&[r#""r,X,~{memory}"(i32 %x, i8* blockaddress(@f, %off))"#]);
    assert_eq!(refusals(22, 8, text), ["@f: `callbr` needs LLVM 9"]);
}

#[test]
fn a_cmpxchg_succeeds_at_least_as_strongly_as_it_fails() {
    let text = "define void @f(ptr %p) {\n%x = cmpxchg ptr %p, i32 0, i32 1 monotonic seq_cst, align 4\nret void\n}";
    lower(22, 12, text).has(&["seq_cst seq_cst\n"]);
    assert_eq!(refusals(22, 12, &text.replace("align 4", "align 2")).len(), 1);
}

#[test]
fn a_struct_keeps_its_offsets_where_i128_is_aligned_less() {
    let text = format!(
        "{X86} %S = type {{ i8, i128 }}
        @s = global %S {{ i8 1, i128 2 }}
        @alone = global i128 3
        define %S @f(ptr %p, i64 %i) {{
            %field = getelementptr %S, ptr %p, i64 %i, i32 1
            %step = getelementptr i192, ptr %p, i64 %i
            %whole = load %S, ptr %p
            ret %S %whole
        }}"
    );
    lower(22, 18, &text).lacks(&["padded"]);
    (lower(22, 17, &text).lacks(&["i128:128"]))
        .has(&["%S.padded = type <{ i8, [15 x i8], i128 }>", "global i128 3, align 16", "define %S @f"])
        .has(&["getelementptr %S.padded, ptr %p, i64 %i, i32 2", "getelementptr <{ i192, [8 x i8] }>"])
        .has(&["getelementptr i8, ptr %p, i64 16"]);
}

#[test]
fn processors_and_features_become_ones_that_the_release_knows() {
    let text = |triple: &str, cpu: &str, features: &str| {
        format!(
            "target triple = \"{triple}\"\ndeclare void @f() \"target-cpu\"=\"{cpu}\" \"target-features\"=\"{features}\""
        )
    };
    lower(22, 16, &text("x86_64", "znver4", "+crc32")).has(&["znver4", "+crc32"]).loses(&[]);
    (lower(22, 13, &text("x86_64", "znver4", "+crc32,-avx10.1,+aes")).has(&[r#""x86-64""#, "+avx2", ",+aes\""]))
        .lacks(&["crc32", "avx10"])
        .loses(&[("processor", 2)]);
    lower(22, 11, &text("nvptx64", "sm_90a", "+ptx85")).has(&["\"sm_80\""]).lacks(&["ptx85"]);
}

#[test]
fn a_kernel_gets_its_annotations() {
    let text = r#"target triple = "nvptx64-nvidia-cuda"
        define ptx_kernel void @k(ptr byval(i32) "nvvm.grid_constant" %p) "nvvm.maxntid"="32,4" {
            call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
            call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 1)
            ret void
        }"#;
    (lower(22, 7, text).has(&["define void @k(i32* byval %p)", "@llvm.nvvm.barrier0()", "@llvm.nvvm.bar.sync(i32 1)"]))
        .has(&[r#"!{void (i32*)* @k, !"kernel", i32 1}"#, r#"!"maxntidx", i32 32"#, r#"!"maxntidy", i32 4"#])
        .has(&["!\"grid_constant\""])
        .lacks(&["maxntidz", "ptx_kernel"]);
}

#[test]
fn what_an_older_verifier_rejects_is_refused_with_the_release_that_takes_it() {
    let rethrow = "declare void @llvm.wasm.rethrow()
        define void @f() personality ptr @f {
            invoke void @llvm.wasm.rethrow() to label %a unwind label %b
        a:  ret void
        b:  landingpad i8 cleanup  ret void }";
    for (to, oldest, text) in [
        (11, 12, "declare extern_weak dllimport void @f()"),
        (7, 8, "define void @f(ptr %p) { bitcast ptr %p to <1 x ptr>  ret void }"),
        (7, 12, rethrow),
        (15, 19, "define void @f(<8192 x float> %v) { call void @f(<8192 x float> %v)  ret void }"),
        (18, 19, "declare void @f(ptr byval(i8) align 32768)"),
    ] {
        let found = refusals(22, to, text);
        assert!(matches!(&found[..], [only] if only.ends_with(&format!("needs LLVM {oldest}"))), "{found:?}");
        lower(22, oldest, text);
    }
}

#[test]
fn a_variadic_call_has_no_fast_math_flags_where_its_text_could_not_be_read() {
    let text = "declare float @v(...)  define void @f() { call nnan float (...) @v()  ret void }";
    lower(22, 9, text).has(&["call float (...) @v()"]).loses(&[("flag", 1)]);
    lower(22, 10, text).has(&["call nnan float"]);
}

#[test]
fn an_intrinsic_whose_types_have_other_shapes_is_refused() {
    let text = "declare i32 @llvm.fptoui.sat.i32.v4f64(<4 x double>)
        define void @f(<4 x double> %v) { call i32 @llvm.fptoui.sat.i32.v4f64(<4 x double> %v)  ret void }";
    assert_eq!(refusals(16, 9, text).len(), 1);
}

#[test]
fn an_intrinsic_whose_lanes_do_not_suit_its_operation_is_refused() {
    for call in [
        "float @llvm.vector.reduce.smin(<2 x float> undef)",
        "ptr @llvm.vector.reduce.add(<2 x ptr> %v)",
        "i32 @llvm.experimental.cttz.elts(<2 x ptr> %v, i1 false)",
    ] {
        let text = format!("define void @f(<2 x ptr> %v) {{ call {call}  ret void }}");
        let module = crate::parse(21, &text);
        let report = irpack::Retarget::new(irpack::Release::LLVM_11).check(&module).unwrap();
        assert_eq!(report.refusals().len(), 1, "{call}");
    }
}

#[test]
fn a_variable_loses_an_attribute_of_parameters() {
    let mut module = crate::parse(14, "@v = global i8 0");
    let sret = module.type_attribute(irpack::ir::AttributeName::SRET, irpack::ir::TypeId::I8).unwrap();
    let (set, variable) = (module.make_attribute_set(&[sret]).unwrap(), module.global_named("v").unwrap().id());
    module.update_global(variable, irpack::ir::build::global::Variable::new().attributes(set)).unwrap();
    crate::Lowered::by(irpack::Retarget::new(irpack::Release::LLVM_8), module).lacks(&["sret"]);
}

#[test]
fn a_wide_checked_product_needs_no_helper_that_libgcc_lacks() {
    let text = |target: &str, ty: &str| {
        format!(
            "{target} define void @f({ty} %a) {{ call {{{ty}, i1}} @llvm.smul.with.overflow({ty} %a, {ty} %a)  ret void }}"
        )
    };
    lower(22, 13, &text(crate::X86, "i128")).has(&["mul i256"]).lacks(&["with.overflow"]);
    lower(22, 14, &text(crate::X86, "i128")).has(&["@llvm.smul.with.overflow.i128"]);
    lower(22, 13, &text(crate::X86, "i64")).has(&["@llvm.smul.with.overflow.i64"]);
    lower(22, 13, &text(r#"target datalayout = "p:32:32""#, "i64")).has(&["mul i128"]);
    lower(22, 19, &text(r#"target triple = "aarch64-linux-gnu""#, "i128")).has(&["mul i256"]);
}

#[test]
fn intel_assembly_loses_its_braces_or_is_refused() {
    let text = |code: &str| {
        format!(r#"{} define void @f() {{ call i32 asm inteldialect "{code}", "=r"()  ret void }}"#, crate::X86)
    };
    lower(22, 11, &text("mov ${0:q}, rbx")).has(&[r#"inteldialect "mov ${0:q}, rbx""#]);
    lower(22, 10, &text("mov ${0}, $${0}")).has(&[r#"inteldialect "mov $0, $${0}""#]);
    lower(22, 7, &text("mov ${0:q}, rbx")).has(&[r#"asm ".intel_syntax noprefix\0Amov ${0:V}, rbx\0A.att_syntax""#]);
    for code in ["mov ${0:k}, ebx", "mov ${0:q}, $0", "mov ${0}1, 2"] {
        let refusals = refusals(22, 10, &text(code));
        assert!(refusals.len() == 1 && refusals[0].contains("Intel assembly") && refusals[0].contains("11"), "{code}");
    }
}

#[test]
fn the_widest_integer_is_frozen_in_a_slot_of_its_own_width() {
    lower(14, 9, "define i8388608 @f(i8388608 %a) { %b = freeze i8388608 %a  ret i8388608 %b }")
        .has(&["alloca i8388608"]);
}

#[test]
fn a_data_layout_that_only_the_newest_release_passes_over_is_refused() {
    let mut module = irpack::Module::new(irpack::Release::LLVM_23);
    module.set_data_layout("a");
    let report = irpack::Retarget::new(irpack::Release::LLVM_22).check(&module).unwrap();
    assert!(report.refusals()[0].to_string().contains("a malformed data layout"));
}
