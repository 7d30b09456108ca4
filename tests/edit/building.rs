//! Everything can be built, in each release's dialect.

use irpack::ir::build::{AttributePlace, di, global};
use irpack::ir::dwarf::Operation;
use irpack::ir::*;
use irpack::{ErrorKind, Module, Release, Result};

use crate::samples::{describe, with_all_instructions, with_debug_info};
use crate::support::*;

#[test]
fn every_instruction_is_built_for_every_release() -> Result<()> {
    let expected = "add addrspacecast alloca atomicrmw bitcast call callbr catchpad catchret catchswitch cleanuppad \
        cleanupret cmpxchg extractelement extractvalue fcmp fence fmul fneg fpext freeze getelementptr icmp indirectbr \
        insertelement insertvalue invoke landingpad load phi resume ret select shufflevector store switch unreachable \
        va_arg";
    for release in 14..=23 {
        always(&with_all_instructions(Release::new(release)?)?, |module| {
            let insts = module.bodies().flat_map(|body| body.instructions());
            let opcodes: std::collections::BTreeSet<_> = insts.map(|inst| inst.opcode_name()).collect();
            assert_eq!(Vec::from_iter(opcodes).join(" "), expected);
        });
    }
    Ok(())
}

#[test]
fn result_types_are_inferred_in_the_dialect() -> Result<()> {
    for (release, pointer) in [(Release::LLVM_14, "i32*"), (Release::LLVM_22, "ptr")] {
        always(&with_all_instructions(release)?, |module| {
            let body = module.body(id(module, "values")).unwrap();
            let types = |opcode: &str| -> Vec<String> {
                let insts = body.instructions().filter(|inst| inst.opcode_name() == opcode);
                insts.map(|inst| module.display(inst.ty()).to_string()).collect()
            };
            assert_eq!(types("getelementptr"), [pointer, &format!("<2 x {pointer}>")]);
            assert_eq!(types("icmp"), ["<2 x i1>"]);
            assert_eq!(types("cmpxchg"), ["{ i32, i1 }"]);
            assert_eq!(types("shufflevector"), ["<3 x i32>"]);
        });
    }
    Ok(())
}

#[test]
fn types_globals_and_values_can_be_used_before_they_are_defined() -> Result<()> {
    let module = with_all_instructions(Release::LLVM_14)?;
    has_lines(&module, &["%List = type { i32, %List* }"]);
    has_lines(&module, &["@head = global %List { i32 7, %List* @head }"]);
    has_lines(&module, &["%2 = phi i32 [ %0, %entry ], [ %1, %goto ]"]);
    Ok(())
}

#[test]
fn an_open_forward_reference_cannot_be_saved() -> Result<()> {
    let mut module = new_module();
    let (mut b, _) = define(&mut module, "f", TypeId::I32, &[])?;
    let later = b.forward_reference(TypeId::I32)?;
    b.ret(later)?;
    for error in [module.to_bytes().unwrap_err(), module.to_bitcode().unwrap_err()] {
        assert!(error.kind() == ErrorKind::Unresolved && error.to_string().contains("@f"), "{error}");
    }
    Ok(())
}

#[test]
fn debug_values_take_the_form_of_the_release() -> Result<()> {
    for release in 14..=23 {
        always(&with_debug_info(Release::new(release)?)?, |module| {
            let text = module.to_string();
            let counts = [text.matches("call void @llvm.dbg.").count(), text.matches("#dbg_").count()];
            assert_eq!(counts, if release < 19 { [4, 0] } else { [0, 4] });
        });
    }
    Ok(())
}

#[test]
fn a_module_with_debug_calls_gets_no_records() -> Result<()> {
    let mut module = Module::new(Release::LLVM_19);
    let (mut b, _) = define(&mut module, "f", TypeId::VOID, &[TypeId::I32])?;
    let (function, x) = (b.function(), b.argument(0)?);
    let m = b.module_mut();
    let (scope, variable) = crate::samples::describe(m, function)?;
    let (signature, as_is) =
        (m.function_type(TypeId::VOID, &[TypeId::METADATA; 3])?, m.add_node(di::Expression::new())?);
    let intrinsic = m.add_function("llvm.dbg.value", signature)?;
    b.set_location(DebugLoc::new(1, 1, scope))?;
    let wrapped = b.wrap(x)?;
    b.call(intrinsic, &[wrapped.into(), variable.into(), as_is.into()])?;
    b.debug_value(x, variable, as_is)?;
    b.ret_void()?;
    always(&module, |module| assert_eq!(module.to_string().matches("call void @llvm.dbg.value").count(), 2));
    Ok(())
}

/// Checks the text of a variable that holds a constant.
#[track_caller]
fn prints(release: u32, expected: &str, make: impl FnOnce(&mut Module, ConstId) -> Result<ConstId>) {
    let mut module = Module::new(Release::new(release).unwrap());
    let g = module.add_variable("g", TypeId::I8).unwrap();
    let constant = make(&mut module, g.into()).unwrap();
    module.add_global(global::Variable::new().name("c").initializer(constant)).unwrap();
    has_lines(&module, &[&format!("@c = global {expected}")]);
}

#[test]
fn every_plain_constant_is_built() {
    prints(22, "i8 -1", |m, _| m.const_int(TypeId::I8, 255));
    prints(22, "i128 18446744073709551615", |m, _| m.const_int(TypeId::I128, u64::MAX));
    prints(22, "i200 -2", |m, _| m.int_type(200).and_then(|ty| m.const_wide_int(ty, [0xfe])));
    prints(22, "i1 true", |m, _| Ok(m.const_bool(true)));
    prints(22, "float 1.500000e+00", |m, _| m.const_float(TypeId::FLOAT, 1.5));
    prints(22, "x86_fp80 0xK3FFF8000000000000000", |m, _| {
        let ty = m.x86_fp80_type();
        m.const_float_bits(ty, 0x3fff_8000_0000_0000_0000)
    });
    prints(22, "i8 undef", |m, _| m.const_undef(TypeId::I8));
    prints(22, "ptr poison", |m, _| m.const_poison(TypeId::PTR));
    prints(22, "[0 x i8] zeroinitializer", |m, _| Ok(m.const_bytes("")));
    prints(22, "{} zeroinitializer", |m, _| m.const_struct(&[]));
    prints(22, "[2 x i16] [i16 1, i16 2]", |m, _| {
        m.array_type(TypeId::I16, 2).and_then(|ty| m.const_data(ty, [1, 0, 2, 0]))
    });
    prints(22, "<{ ptr }> <{ ptr @g }>", |m, g| {
        m.packed_struct_type(&[TypeId::PTR]).and_then(|ty| m.const_aggregate(ty, &[g]))
    });
    prints(22, "<2 x i32> splat (i32 5)", |m, _| m.vector_type(TypeId::I32, 2).and_then(|ty| m.const_int(ty, 5)));
    prints(22, "target(\"spirv.X\", i8, 3) zeroinitializer", |m, _| {
        m.target_type("spirv.X", &[TypeId::I8], &[3]).and_then(|ty| m.const_zero(ty))
    });
}

#[test]
fn every_constant_expression_is_built() {
    let address = |m: &mut Module, g: ConstId| m.const_cast(CastOp::PTRTOINT, g, TypeId::I64);
    const A: &str = "i64 ptrtoint (ptr @g to i64)";
    prints(22, &format!("i64 add nuw ({A}, i64 1)"), |m, g| {
        let (left, right) = (address(m, g)?, m.const_i64(1));
        m.const_binary(BinaryOp::ADD, left, right, Flags::NUW)
    });
    prints(22, "ptr getelementptr inbounds inrange(0, 1) (i8, ptr @g, i64 1)", |m, g| {
        let (zero, one) = (m.const_i64(0), m.const_i64(1));
        m.const_gep(TypeId::I8, g, &[one], Flags::INBOUNDS).and_then(|gep| m.const_gep_in_range(gep, zero, one))
    });
    prints(16, "ptr getelementptr (i8, ptr @g, inrange i64 1)", |m, g| {
        let one = m.const_i64(1);
        m.const_gep(TypeId::I8, g, &[one], Flags::EMPTY).and_then(|gep| m.const_gep_in_range_index(gep, 0))
    });
    prints(15, "ptr select (i1 icmp ult (ptr @g, ptr null), ptr @g, ptr null)", |m, g| {
        let null = m.const_zero(TypeId::PTR)?;
        m.const_compare(Predicate::ULT, g, null).and_then(|is_less| m.const_select(is_less, g, null))
    });
    prints(15, &format!("double fneg (double bitcast ({A} to double))"), |m, g| {
        let operand = address(m, g).and_then(|bits| m.const_cast(CastOp::BITCAST, bits, TypeId::DOUBLE))?;
        m.const_unary(UnaryOp::FNEG, operand)
    });
    prints(22, &format!("ptr extractelement (<1 x ptr> <ptr @g>, {A})"), |m, g| {
        let (vector, index) = (m.const_vector(&[g])?, address(m, g)?);
        m.const_extract_element(vector, index)
    });
    prints(22, "ptr ptrauth (ptr @g, i32 2, i64 9)", |m, g| m.const_pointer_auth(g, 2, 9, None, None));
    let function = |m: &mut Module| m.function_type(TypeId::VOID, &[]).and_then(|ty| m.add_function("f", ty));
    prints(22, "ptr no_cfi @f", |m, _| function(m).and_then(|f| m.const_no_cfi(f)));
    prints(22, "ptr dso_local_equivalent @f", |m, _| function(m).and_then(|f| m.const_dso_local_equivalent(f)));
}

#[test]
fn a_scalable_splat_is_a_shuffle() -> Result<()> {
    let mut module = new_module();
    let ty = module.scalable_vector_type(TypeId::I32, 4)?;
    let splat = module.const_int(ty, 3)?;
    assert!(matches!(module.constant(splat).kind(), ConstantKind::ShuffleVector(_)));
    define(&mut module, "f", ty, &[])?.0.ret(splat)?;
    always(&module, |module| assert!(module.to_string().contains("i32 3")));
    Ok(())
}

#[test]
fn every_kind_of_attribute_is_added_and_removed() -> Result<()> {
    let mut m = new_module();
    let signature = m.function_type(TypeId::I64, &[TypeId::PTR, TypeId::PTR])?;
    let (f, zero, eight) = (m.add_function("f", signature)?, m.const_i64(0), m.const_i64(8));
    let attributes = [
        (AttributePlace::Result, m.range_attribute(AttributeName::RANGE, zero, eight)?),
        (AttributePlace::Parameter(0), m.int_attribute(AttributeName::ALIGN, 4)?),
        (AttributePlace::Parameter(0), m.int_attribute(AttributeName::ALIGN, 8)?),
        (AttributePlace::Parameter(0), m.type_attribute(AttributeName::BYVAL, TypeId::I32)?),
        (AttributePlace::Parameter(1), m.range_list_attribute(AttributeName::INITIALIZES, &[(zero, eight)])?),
        (AttributePlace::Parameter(1), m.flag_attribute(AttributeName::NONNULL)?),
    ];
    attributes.into_iter().try_for_each(|(place, attribute)| m.add_attribute(f, place, attribute))?;
    has_lines(&m, &["declare range(i64 0, 8) i64 @f(ptr byval(i32) align 8, ptr nonnull initializes((0, 8)))"]);
    m.retain_attributes(f, AttributePlace::Parameter(0), |attribute| attribute.name() != Some(AttributeName::BYVAL))?;
    m.retain_attributes(f, AttributePlace::Parameter(1), |_| false)?;
    has_lines(&m, &["declare range(i64 0, 8) i64 @f(ptr align 8, ptr)"]);
    Ok(())
}

#[test]
fn address_spaces_follow_the_data_layout() -> Result<()> {
    let mut module = new_module();
    module.set_data_layout("e-A5-G1-P2");
    module.add_variable("g", TypeId::I8)?;
    let (mut b, _) = define(&mut module, "f", TypeId::VOID, &[])?;
    b.alloca(TypeId::I8)?;
    b.ret_void()?;
    always(&module, |module| {
        let slot = module.body(id(module, "f")).unwrap().instructions().next().unwrap().ty();
        let types = [slot, module.global(id(module, "g")).ty(), module.global(id(module, "f")).ty()];
        assert_eq!(types.map(|ty| module.ty(ty).address_space()), [Some(5), Some(1), Some(2)]);
    });
    Ok(())
}

#[test]
fn debug_info_is_built_and_read_by_field_name() -> Result<()> {
    let mut module = new_module();
    let value = module.const_i64(-3);
    let node = module.add_node(di::Enumerator::new().name("LOW").value(value))?;
    let int = module.add_node(di::BasicType::new().name("").size(0))?;
    module.set_named_metadata("roots", &[node, int])?;
    assert_eq!(int, module.add_node(di::BasicType::new())?, "an empty name and a size of zero are absent");
    always(&module, |module| {
        let NodeKind::Enumerator(read) = module.node(roots(module)[0]).kind() else { panic!() };
        assert_eq!((read.name(), module.constant(read.value()).as_i64()), (Some(&b"LOW"[..]), Some(-3)));
    });
    Ok(())
}

#[test]
fn vector_constants_packed_structs_and_indirect_calls_are_built() -> Result<()> {
    let mut module = new_module();
    let (pair, one, zero) = (module.vector_type(TypeId::I32, 2)?, module.const_i32(1), module.const_i32(0));
    let packed = module.declare_struct("packed")?;
    module.define_packed_struct(packed, &[TypeId::I8, pair])?;
    assert_eq!(Vec::from_iter(module.ty(packed).struct_fields().unwrap()), [TypeId::I8, pair]);
    let (ones, cell) = (module.const_splat(pair, one)?, module.add_variable("cell", packed)?);
    // LLVM folds these unless an operand is an address.
    let address = module.const_cast(CastOp::PTRTOINT, cell, TypeId::I32)?;
    let (inserted, mask) = (module.const_insert_element(ones, zero, address)?, module.const_zero(pair)?);
    let shuffled = module.const_shuffle_vector(inserted, ones, mask)?;
    let signature = module.function_type(TypeId::VOID, &[pair])?;
    let (mut b, entry) = define(&mut module, "f", TypeId::VOID, &[TypeId::PTR])?;
    assert_eq!(b.current_block(), Some(entry));
    b.call_indirect(signature, b.argument(0)?, &[shuffled.into()])?;
    b.ret_void()?;
    has_lines(&module, &["%packed = type <{ i8, <2 x i32> }>"]);
    let call = "call void %0(<2 x i32> shufflevector (<2 x i32> insertelement (<2 x i32> splat (i32 1), i32 0, \
        i32 ptrtoint (ptr @cell to i32)), <2 x i32> splat (i32 1), <2 x i32> zeroinitializer))";
    has_lines(&module, &[call]);
    Ok(())
}

#[test]
fn an_assignment_record_keeps_its_operands_apart() -> Result<()> {
    let mut module = new_module();
    let (mut b, _) = define(&mut module, "f", TypeId::VOID, &[TypeId::I32])?;
    let (function, value) = (b.function(), b.argument(0)?);
    let m = b.module_mut();
    let (scope, variable) = describe(m, function)?;
    let (assignment, as_is) = (m.add_distinct_node(di::AssignId::new())?, m.add_node(di::Expression::new())?);
    let loaded = m.add_node(di::Expression::new().elements([u64::from(Operation::DEREF.number())]))?;
    b.set_location(DebugLoc::new(2, 3, scope))?;
    let slot = b.alloca(TypeId::I32)?;
    b.set_attachment(slot, "DIAssignID", assignment)?;
    b.debug_assign(variable, assignment, (value, as_is), (slot, loaded))?;
    b.ret_void()?;
    always(&module, |module| {
        let text = module.to_string();
        let record = text.lines().find(|line| line.contains("#dbg_assign(i32 %0, ")).unwrap();
        assert!(
            record.contains(", !DIExpression(), ") && record.contains(", ptr %1, !DIExpression(DW_OP_deref), "),
            "{record}"
        );
    });
    Ok(())
}
