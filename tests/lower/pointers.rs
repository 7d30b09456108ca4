//! Typed pointers, and the pointees that a caller fixes.

use irpack::ir::{AnnotationMap, TypeId};
use irpack::{ErrorKind, Retarget};

use crate::{Lowered, lower, parse, release};

const COPY: &str = "define void @copy(ptr addrspace(1) %to, i32 %n, ptr addrspace(1) %from) {
    %x = load float, ptr addrspace(1) %from
    store float %x, ptr addrspace(1) %to
    ret void
}
define void @caller(ptr addrspace(1) %p) {
    call void @copy(ptr addrspace(1) %p, i32 1, ptr addrspace(1) null)
    ret void
}";

#[test]
fn pointers_are_typed_up_to_14_and_on_request_up_to_16() {
    lower(22, 16, COPY).has(&["ptr addrspace(1) %to"]);
    lower(22, 14, COPY).has(&["(i8 addrspace(1)* %to", "to float addrspace(1)*"]).loses(&[]);
    let typed = |to| Retarget::new(release(to)).with_typed_pointers(true);
    Lowered::by(typed(16), parse(22, COPY)).has(&["(i8 addrspace(1)* %to"]);
    Lowered::by(typed(16), parse(16, COPY)).has(&["(i8 addrspace(1)* %to"]);
    assert_eq!(typed(17).run(parse(22, COPY)).unwrap_err().kind(), ErrorKind::Misuse);
}

#[test]
fn an_attachment_on_an_argument_fixes_its_pointee_and_survives() {
    let mut module = parse(22, COPY);
    let (copy, float) = (module.global_named("copy").unwrap().id(), module.const_zero(TypeId::FLOAT).unwrap());
    let node = module.add_tuple([float]).unwrap();
    module.set_argument_attachment(copy, 2, Retarget::POINTEE, node).unwrap();
    let lowered = Lowered::by(Retarget::new(release(14)), module.clone());
    lowered.has(&["(i8 addrspace(1)* %to, i32 %n, float addrspace(1)* %from)", "float addrspace(1)* null)"]);
    assert_eq!(lowered.module.global(copy).argument_attachments(2).count(), 1);

    module.set_argument_attachment(copy, 1, Retarget::POINTEE, node).unwrap();
    let error = Retarget::new(release(14)).run(module).unwrap_err();
    assert_eq!(error.to_string(), "@copy: a pointee is given for parameter 1, which is not a pointer");
}

#[test]
fn an_annotation_map_fixes_the_pointees_of_a_signature_and_survives() {
    let mut module = parse(22, COPY);
    let (float, unchanged) = (module.const_zero(TypeId::FLOAT).unwrap(), module.const_struct(&[]).unwrap());
    let mut map = AnnotationMap::new(Retarget::POINTEES);
    map.put(
        module.global_named("copy").unwrap().value_type(),
        module.const_struct(&[float, unchanged, float]).unwrap(),
    );
    module.store_annotation_map(map).unwrap();
    let lowered = Lowered::by(Retarget::new(release(7)), module);
    lowered.has(&["(float addrspace(1)* %to, i32 %n, float addrspace(1)* %from)"]);
    assert_eq!(lowered.module.annotation_map(Retarget::POINTEES).unwrap().len(), 1);
}

#[test]
fn attachments_on_a_function_fix_its_parameters_and_its_result() {
    let text = "%texture = type opaque
        declare !arg_eltypes !0 !pointee !1 ptr @sample(i32, ptr addrspace(1))
        define ptr @f(ptr addrspace(1) %t) personality ptr @f {
            %a = call ptr @sample(i32 0, ptr addrspace(1) %t)
            %b = invoke ptr @sample(i32 0, ptr addrspace(1) %t) to label %on unwind label %off
        off:
            %caught = landingpad ptr cleanup
            br label %on
        on:
            %c = phi ptr [ %b, %0 ], [ %a, %off ]
            ret ptr %c
        }
        @texture = external global %texture
        !0 = !{i32 1, ptr @texture}
        !1 = !{half 0.0}";
    lower(22, 14, text).has(&[
        "half* @sample(i32, %texture addrspace(1)*)",
        "%a = call half* @sample",
        "invoke i8* bitcast",
    ]);
}

#[test]
fn what_cannot_be_cast_gets_its_type_from_its_attributes() {
    let text = r#"target triple = "aarch64"
        @resolved = ifunc void (), ptr @resolver
        define ptr @resolver() { ret ptr null }
        declare void @throws(ptr swifterror)
        declare void @variadic(...)
        define void @f(ptr %p) {
            %error = alloca swifterror ptr
            call void @throws(ptr swifterror %error)
            call void (...) @variadic(ptr byval(i64) %p)
            %a = call i64 @llvm.aarch64.ldxr.p0(ptr elementtype(i16) %p)
            %b = call i64 @llvm.aarch64.ldxr.p0(ptr elementtype(i32) %p)
            call void asm "", "=*m"(ptr elementtype(double) %p)
            ret void
        }"#;
    (lower(22, 14, text).has(&["i8** swifterror %error", "i64* byval(i64)", "ldxr.p0i16(i16*", "ldxr.p0i32(i32*"]))
        .has(&["double* elementtype(double)", "to void ()* ()*)"]);
    lower(22, 8, text).has(&["i64* byval %", "ldxr.p0i16(i16* %", "(double* %"]).loses(&[]);
}

#[test]
fn a_value_may_be_used_in_a_block_that_stands_before_its_own() {
    let text = "define i32 @f(ptr %p) {
        br label %first
    second:
        %x = load i32, ptr %field
        ret i32 %x
    first:
        %field = getelementptr { i64, i16 }, ptr %p, i32 0, i32 1
        br label %second
    }";
    lower(22, 14, text).has(&["bitcast i16* %field to i32*"]);
}
