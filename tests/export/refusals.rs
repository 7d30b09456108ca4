//! What a release lacks, or bitcode cannot express, is refused with its name and place.

use std::ops::RangeInclusive;

use irpack::ir::build::{AttributePlace, Builder, di, global, inst};
use irpack::ir::{
    Align, AttributeName, BinaryOp, CastOp, CodeModel, DebugLoc, Flags, NodeId, Ordering, Predicate, RmwOp, TypeId,
};
use irpack::{ErrorKind, Module, Release, Result};

use crate::round_trip;
use crate::samples::{define, releases};

#[track_caller]
fn assert_refused(module: &Module, place: &str, construct: &str) {
    let Err(error) = module.to_bitcode() else { panic!("{construct} was written for {}", module.release()) };
    let text = error.to_string();
    assert!(error.kind() == ErrorKind::Unexportable && text.starts_with(place) && text.contains(construct), "{text}");
}

/// Requires a round trip in the releases that have a construct, and a refusal in the others.
#[track_caller]
fn only_in(has: RangeInclusive<u32>, place: &str, construct: &str, add: impl Fn(&mut Module) -> Result<()>) {
    for release in releases() {
        let mut module = Module::new(release);
        add(&mut module).unwrap();
        if has.contains(&release.number()) {
            round_trip(&module);
        } else {
            assert_refused(&module, place, construct);
        }
    }
}

/// As `only_in`, for the code of `@f(i32, double, pointer to i32)`.
#[track_caller]
fn code_since(first: u32, construct: &str, fill: impl Fn(&mut Builder<'_>) -> Result<irpack::ir::InstId>) {
    only_in(first..=23, "@f: %entry: instruction 0 (`", construct, |module| {
        let pointer = module.pointer_to(TypeId::I32, 0)?;
        define(module, "f", &[TypeId::I32, TypeId::DOUBLE, pointer], |builder| fill(builder).map(drop)).map(drop)
    });
}

#[track_caller]
fn node_since(first: u32, construct: &str, make: impl Fn(&mut Module) -> Result<NodeId>) {
    only_in(first..=23, "!nodes: ", construct, |module| {
        let node = make(module)?;
        let outer = module.add_tuple([node])?;
        module.set_named_metadata("nodes", &[outer])
    });
}

#[test]
fn instructions_need_their_release() {
    let cast = |b: &mut Builder<'_>, op, argument, ty, flags| {
        b.insert(inst::Cast::new().op(op).operand(b.argument(argument)?).result_type(ty).flags(flags))
    };
    code_since(18, "`or disjoint`", |b| b.binary(BinaryOp::OR, b.argument(0)?, b.argument(0)?, Flags::DISJOINT));
    code_since(18, "`zext nneg`", |b| cast(b, CastOp::ZEXT, 0, TypeId::I64, Flags::NNEG));
    code_since(19, "`uitofp nneg`", |b| cast(b, CastOp::UITOFP, 0, TypeId::FLOAT, Flags::NNEG));
    code_since(19, "on `trunc`", |b| cast(b, CastOp::TRUNC, 0, TypeId::I8, Flags::NSW));
    code_since(20, "on `fptrunc`", |b| cast(b, CastOp::FPTRUNC, 1, TypeId::FLOAT, Flags::FAST));
    code_since(22, "`ptrtoaddr`", |b| cast(b, CastOp::PTRTOADDR, 2, TypeId::I64, Flags::EMPTY));
    code_since(20, "usub_sat", |b| b.atomic_rmw(RmwOp::USUB_SAT, b.argument(2)?, b.argument(0)?, Ordering::SEQ_CST));
    code_since(20, "`icmp samesign`", |b| {
        let x = b.argument(0)?;
        b.insert(inst::Compare::new().predicate(Predicate::ULT).left(x).right(x).flags(Flags::SAMESIGN))
    });
    code_since(19, "`nuw`", |b| {
        let gep = inst::GetElementPtr::new().source_type(TypeId::I32).pointer(b.argument(2)?).flags(Flags::NUW);
        b.insert(gep.indices([b.argument(0)?]))
    });
    code_since(21, "an atom group", |b| {
        let scope = b.module_mut().add_node(di::Subprogram::new())?;
        b.set_location(DebugLoc::new(1, 2, scope).with_atom(3, 1))?;
        b.freeze(b.argument(0)?)
    });
    code_since(19, "a debug record", |b| {
        let (scope, label) =
            (b.module_mut().add_node(di::Subprogram::new())?, b.module_mut().add_node(di::Label::new())?);
        b.set_location(DebugLoc::new(1, 2, scope))?;
        b.insert(inst::DebugLabel::new().label(label))
    });
}

#[test]
fn nodes_and_their_fields_need_their_release() {
    node_since(16, "DIAssignID", |m| m.add_distinct_node(di::AssignId::new()));
    node_since(21, "DISubrangeType", |m| m.add_node(di::SubrangeType::new()));
    node_since(21, "DIFixedPointType", |m| m.add_node(di::FixedPointType::new()));
    node_since(15, "`targetFuncName:`", |m| m.add_node(di::Subprogram::new().target_func_name("t")));
    node_since(19, "`ptrAuth:`", |m| m.add_node(di::DerivedType::new().pointer_auth(5)));
    node_since(21, "`enumKind:`", |m| m.add_node(di::CompositeType::new().enum_kind(Some(0))));
    node_since(21, "`isArtificial:`", |m| m.add_node(di::Label::new().is_artificial(true)));
    node_since(22, "`dataSize:`", |m| m.add_node(di::BasicType::new().size(32u64).data_size(24)));
    node_since(23, "`line:` on DIBasicType", |m| m.add_node(di::BasicType::new().line(3)));
    node_since(21, "a size or an offset given as metadata", |m| {
        let size = m.add_node(di::Expression::new())?;
        m.add_node(di::DerivedType::new().size(size))
    });
}

#[test]
fn types_attributes_and_globals_need_their_release() {
    only_in(16..=23, "@g: ", "a target extension type", |m| {
        let ty = m.target_type("spirv.Event", &[TypeId::I8], &[1])?;
        m.add_variable("g", ty).map(drop)
    });
    only_in(23..=23, "%S: ", "a byte type", |m| {
        let ty = m.byte_type(8)?;
        m.add_struct("S", &[ty]).map(drop)
    });
    only_in(15..=23, "%S: ", "an opaque pointer", |m| m.add_struct("S", &[TypeId::PTR]).map(drop));
    only_in(18..=23, "@g: ", "a code model", |m| {
        m.add_global(global::Variable::new().name("g").value_type(TypeId::I8).code_model(CodeModel::LARGE)).map(drop)
    });
    only_in(23..=23, "", "on module assembly", |m| m.set_assembly_parts([("nop", "k8", "+sse"), ("hlt", "", "")]));
    for (first, name, value, construct) in [
        (16, AttributeName::MEMORY, 1, "`memory`"),
        (21, AttributeName::MEMORY, 1 << 56, "`memory`"),
        (15, AttributeName::UWTABLE, 2, "`uwtable` with a kind"),
    ] {
        only_in(first..=23, "@f: ", construct, |m| {
            let (function, attribute) = (define(m, "f", &[], |_| Ok(()))?, m.int_attribute(name, value)?);
            m.add_attribute(function, AttributePlace::Function, attribute)
        });
    }
}

#[test]
fn a_removed_expression_is_refused_where_no_reader_can_make_it_an_instruction() {
    let masked = |m: &mut Module| {
        let variable = m.add_variable("v", TypeId::I8)?;
        let (address, mask) = (m.const_cast(CastOp::PTRTOINT, variable, TypeId::I64)?, m.const_i64(7));
        m.const_binary(BinaryOp::AND, address, mask, Flags::EMPTY)
    };
    only_in(14..=17, "@g: ", "`and` as a constant expression exists only up to LLVM 17", |m| {
        let value = masked(m)?;
        m.add_global(global::Variable::new().name("g").initializer(value)).map(drop)
    });
    only_in(14..=23, "", "", |m| {
        let value = masked(m)?;
        ["f", "g"].into_iter().try_for_each(|name| define(m, name, &[], |b| b.freeze(value).map(drop)).map(drop))
    });
}

#[test]
fn what_no_bitcode_can_express_is_refused() -> Result<()> {
    let mut module = Module::new(Release::LLVM_22);
    let function = define(&mut module, "f", &[], |_| Ok(()))?;
    let sound = module.clone();
    module.builder(function)?.append_block("open")?;
    assert_refused(&module, "@f: %open: ", "a block that does not end at its first terminator");

    module = sound.clone();
    module.update_global(function, global::Function::new().align(Align::new(1 << 40)))?;
    assert_refused(&module, "@f: ", "an alignment above 2^32");

    module = sound.clone();
    let alias = module.add_global(global::Alias::new().name("a").aliasee(function))?;
    let node = module.add_node(di::Tuple::new())?;
    module.set_attachment(alias, "note", node)?;
    assert_refused(&module, "@a: ", "an attachment on an alias");

    module = sound;
    let node = module.add_node(di::Subprogram::new().this_adjustment(1i64 << 40))?;
    module.set_attachment(function, "note", node)?;
    assert_refused(&module, "@f: ", "in a field of 32 bits");

    module = Module::new(Release::LLVM_15);
    let typed = module.typed_pointer_type(TypeId::I8, 0)?;
    module.add_struct("Both", &[typed, TypeId::PTR])?;
    assert_refused(&module, "%Both: ", "typed and opaque pointers in one module");
    Ok(())
}

#[test]
fn a_temporary_node_is_unresolved() -> Result<()> {
    let mut module = Module::new(Release::LLVM_22);
    module.add_temporary_node(di::Tuple::new())?;
    assert_eq!(module.to_bitcode().unwrap_err().kind(), ErrorKind::Unresolved);
    Ok(())
}

#[test]
fn invalid_ir_is_written_where_bitcode_can_express_it() -> Result<()> {
    let mut module = Module::new(Release::LLVM_22);
    let function = define(&mut module, "uses_before_defining", &[TypeId::I32], |_| Ok(()))?;
    let mut builder = module.builder(function)?;
    let (entry, other) = (builder.body()?.entry().unwrap().id(), builder.append_block("other")?);
    builder.position_at_end(other)?;
    let late = builder.freeze(builder.argument(0)?)?;
    builder.br(entry)?;
    builder.position_at_start(entry)?;
    builder.freeze(late)?;
    round_trip(&module);
    Ok(())
}

#[test]
fn an_attribute_that_llvm_would_read_as_absent_is_refused() {
    let mut module = Module::new(Release::LLVM_22);
    let signature = module.function_type(TypeId::PTR, &[]).unwrap();
    let function = module.add_function("f", signature).unwrap();
    let attribute = module.int_attribute(AttributeName::DEREFERENCEABLE, 0).unwrap();
    module.add_attribute(function, AttributePlace::Result, attribute).unwrap();
    assert_refused(&module, "@f", "`dereferenceable` with the value zero");
}
