//! What a front end writes: constants in place, strings, the lists that LLVM knows by name, and debug info.

use irpack::ir::build::{DebugInfoBuilder, di, global, inst};
use irpack::ir::dwarf::{Encoding, Language, Tag};
use irpack::ir::*;
use irpack::{ErrorKind, Module, Release, Result};

use crate::support::*;

#[test]
fn constants_are_made_inside_the_arguments_of_a_call() -> Result<()> {
    let m = &mut new_module();
    let (wide, lanes) = (m.int_type(128)?, m.vector_type(TypeId::I32, 2)?);
    let (mut b, entry) = define(m, "f", TypeId::VOID, &[TypeId::I64, wide, lanes, TypeId::DOUBLE, TypeId::PTR])?;
    let arguments = [
        b.const_i64(i64::MIN),
        b.const_int(wide, 1i128 << 100)?,
        b.const_int(lanes, 7)?,
        b.const_float(TypeId::DOUBLE, 0.5)?,
        b.const_zero(TypeId::PTR)?,
    ];
    b.call(b.function(), &arguments.map(Value::from))?;
    b.inbounds_gep(TypeId::I8, b.argument(4)?, &[b.const_i64(3).into()])?;
    b.switch(b.const_bool(true), entry, &[(b.const_bool(false), entry)]).and_then(|switch| b.erase(switch))?;
    b.ret_void()?;
    has_lines(
        m,
        &[
            "call void @f(i64 -9223372036854775808, i128 1267650600228229401496703205376, <2 x i32> splat (i32 7), \
             double 5.000000e-01, ptr null)",
            "%5 = getelementptr inbounds i8, ptr %4, i64 3",
        ],
    );
    Ok(())
}

#[test]
fn a_constant_from_a_builder_is_the_modules_at_once() -> Result<()> {
    let m = &mut new_module();
    let known = m.const_i64(1 << 40);
    let (b, _) = define(m, "f", TypeId::VOID, &[])?;
    assert_eq!(b.const_i64(1 << 40), known);
    let fresh: Vec<ConstId> = (0..100).map(|n| b.const_i64(n << 41)).collect();
    assert_eq!(b.const_i64(5 << 41), fresh[5]);
    assert_eq!(m.display(fresh[1]).to_string(), "i64 2199023255552");
    assert_eq!(m.users(fresh[1])?, []);
    for m in [&mut m.clone(), m] {
        assert_eq!(m.constant_i64(fresh[99]), Some(99 << 41));
        let other = m.const_i32(9);
        assert!(!fresh.contains(&other));
        assert_eq!((0..100).map(|n| m.const_i64(n << 41)).collect::<Vec<_>>(), fresh);
    }
    Ok(())
}

#[test]
fn a_constant_reads_as_a_signed_or_an_unsigned_number() -> Result<()> {
    let m = &mut new_module();
    let rows = [
        (1, 1, Some(-1), Some(1)),
        (8, -1, Some(-1), Some(255)),
        (64, -1, Some(-1), Some(u64::MAX)),
        (128, 5, Some(5), Some(5)),
        (128, -1, Some(-1), None),
        (128, i128::from(u64::MAX), None, Some(u64::MAX)),
        (128, 1 << 64, None, None),
    ];
    for (bits, value, signed, unsigned) in rows {
        let constant = m.int_type(bits).and_then(|ty| m.const_int(ty, value))?;
        assert_eq!((m.constant_i64(constant), m.constant_u64(constant)), (signed, unsigned), "i{bits} {value}");
    }
    let null = m.const_zero(TypeId::PTR)?;
    assert_eq!(m.constant_u64(null), None);
    Ok(())
}

fn with_lists(release: Release) -> Result<Module> {
    let mut m = Module::new(release);
    let (first, second) = (m.add_global_string("hi")?, m.add_global_string("")?);
    let (mut b, _) = define(&mut m, "init", TypeId::VOID, &[])?;
    let init = b.ret_void().map(|_| b.function())?;
    let far = m.add_global(global::Variable::new().name("far").value_type(TypeId::I32).address_space(1))?;
    assert_eq!([first, init, far].map(|global| m.is_declaration(global)), [false, false, true]);
    m.add_constructor(init, 65535)?;
    m.add_constructor(init, 101)?;
    m.add_destructor(init, 7)?;
    m.mark_used(&[first, init])?;
    m.mark_used(&[first, far])?;
    m.mark_compiler_used(&[second])?;
    Ok(m)
}

#[test]
fn strings_constructors_and_used_globals_are_listed() -> Result<()> {
    let m = &mut with_lists(Release::LLVM_22)?;
    has_lines(
        m,
        &[
            r#"@.str = private unnamed_addr constant [3 x i8] c"hi\00", align 1"#,
            r#"@.str.1 = private unnamed_addr constant [1 x i8] zeroinitializer, align 1"#,
            "@far = external addrspace(1) global i32",
            "@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @init, \
             ptr null }, { i32, ptr, ptr } { i32 101, ptr @init, ptr null }]",
            "@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 7, ptr @init, ptr null }]",
            "@llvm.used = appending global [3 x ptr] [ptr @.str, ptr @init, ptr addrspacecast (ptr addrspace(1) @far to \
             ptr)], section \"llvm.metadata\"",
            r#"@llvm.compiler.used = appending global [1 x ptr] [ptr @.str.1], section "llvm.metadata""#,
        ],
    );
    always(&with_lists(Release::LLVM_14)?, |m| assert!(m.to_string().contains("i8* bitcast (void ()* @init to i8*)")));

    let (unnamed, signature) = (m.add_variable("", TypeId::I8)?, m.function_type(TypeId::VOID, &[TypeId::I8])?);
    let (takes_one, far) = (m.add_function("takes_one", signature)?, id(m, "far"));
    refused(m, "cannot be in @llvm.used", |m| m.mark_used(&[takes_one, unnamed]));
    refused(m, "has parameters", |m| m.add_constructor(takes_one, 1));
    refused(m, "not a function", |m| m.add_constructor(far, 1));
    Ok(())
}

#[test]
fn the_debug_info_builder_keeps_the_lists_and_flags() -> Result<()> {
    for release in [Release::LLVM_14, Release::LLVM_22, Release::LLVM_23] {
        let m = &mut Module::new(release);
        let file = m.add_node(di::File::new().filename("a.c").directory("/src"))?;
        let mut debug = DebugInfoBuilder::new(m, di::CompileUnit::new().language(Language::C99).file(file))?;
        let int = debug.add(m, di::BasicType::new().name("int").size(32).encoding(Encoding::SIGNED))?;
        let color = debug.add(m, di::CompositeType::new().tag(Tag::ENUMERATION_TYPE).name("color").line(1))?;
        debug.retain(m, int).and_then(|()| debug.retain(m, int))?;
        let zero = m.const_i32(0);
        let count = m.add_global(global::Variable::new().name("count").initializer(zero).linkage(Linkage::INTERNAL))?;
        let pair = debug.describe_variable(m, count, di::GlobalVariable::new().line(2).ty(int))?;

        let (mut b, _) = define(m, "_Z1fi", TypeId::VOID, &[TypeId::I32])?;
        let (f, ty) = (b.function(), debug.function_type(b.module_mut(), None, &[int])?);
        let scope = debug.describe_function(b.module_mut(), f, di::Subprogram::new().name("f").line(3).ty(ty))?;
        let block = debug.add(b.module_mut(), di::LexicalBlock::new().scope(scope).line(4))?;
        let unused = debug.add(b.module_mut(), di::LocalVariable::new().name("unused").scope(block).line(5).ty(int))?;
        b.set_location(DebugLoc::new(6, 1, block))?;
        b.ret_void()?;
        let lost = debug.add(m, di::LocalVariable::new().name("lost").scope(file)).unwrap_err();
        assert!(lost.to_string().contains("needs a `scope` in a function"), "{lost}");

        let early = m.to_bytes().unwrap_err();
        assert!(early.kind() == ErrorKind::Unresolved && early.to_string().contains("finish"), "{early}");
        let unit = debug.unit();
        debug.finish(m)?;
        let list = |list: Option<Metadata>| -> Vec<NodeId> {
            m.node(list.unwrap().as_node().unwrap()).references().filter_map(Metadata::as_node).collect()
        };
        let NodeKind::CompileUnit(unit) = m.node(unit).kind() else { panic!("no unit") };
        assert_eq!([unit.enums(), unit.retained_types(), unit.globals()].map(list), [[color], [int], [pair]]);
        let NodeKind::Subprogram(subprogram) = m.node(scope).kind() else { panic!("no subprogram") };
        assert_eq!(list(subprogram.retained_nodes()), [unused]);
        assert_eq!((subprogram.linkage_name(), subprogram.scope_line()), (Some(&b"_Z1fi"[..]), 3));
        assert_eq!(m.node(unused).file(), Some(file));
        always(m, |m| {
            let flags = ["Dwarf Version", "Debug Info Version"].map(|key| m.module_flag(key)?.as_constant());
            assert_eq!(flags.map(|flag| m.constant_u64(flag?)), [Some(5), Some(3)]);
            assert!(m.to_string().contains("isLocal: true, isDefinition: true"));
        });
    }
    Ok(())
}

#[test]
fn a_new_callee_brings_its_convention_by_either_call() -> Result<()> {
    let m = &mut new_module();
    let signature = m.function_type(TypeId::I64, &[])?;
    let fast = global::Function::new()
        .name("fast")
        .value_type(signature)
        .calling_convention(CallingConvention::from_number(8));
    let fast = m.add_global(fast)?;
    let (mut b, _) = define(m, "f", TypeId::VOID, &[])?;
    let (first, second, third) = (b.call(b.function(), &[])?, b.call(b.function(), &[])?, b.call(b.function(), &[])?);
    b.set_operand(first, 0, fast)?;
    b.update(second, inst::Call::new().callee(fast))?;
    let old = b.instruction(third)?.as_call().unwrap().function_type();
    b.update(third, inst::Call::new().callee(fast).function_type(old))?;
    b.ret_void()?;
    has_lines(m, &["%0 = call fastcc i64 @fast()", "%1 = call fastcc i64 @fast()", "call fastcc void @fast()"]);
    Ok(())
}

#[test]
fn splitting_keeps_the_ids_of_both_parts_whichever_is_shorter() -> Result<()> {
    let m = &mut new_module();
    let (mut b, entry) = define(m, "f", TypeId::VOID, &[TypeId::I32])?;
    let insts = (0..20_000).map(|_| b.freeze(b.argument(0)?)).collect::<Result<Vec<_>>>()?;
    b.ret_void()?;
    // From both ends towards the middle. Moving the longer part each time would take 10^8 steps.
    let mut blocks = vec![entry; insts.len()];
    for position in (1..insts.len() / 2).flat_map(|step| [step, insts.len() - step]).chain([insts.len() / 2]) {
        blocks[position] = b.split_block(insts[position], "")?;
    }
    let body = b.body()?;
    assert!(body.blocks().map(|block| block.id()).eq(blocks.iter().copied()));
    assert!(insts.iter().zip(&blocks).all(|(&inst, &block)| body.instruction(inst).block() == Some(block)));
    assert!(body.blocks().zip(&insts).all(|(block, &inst)| block.entries().next().map(|it| it.id()) == Some(inst)));
    m.verify()
}
