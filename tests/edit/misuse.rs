//! Misuse is an error that leaves the module as it was.

use irpack::ir::build::{AttributePlace, di, global, inst};
use irpack::ir::*;
use irpack::{Module, Release, Result};

use crate::samples::{with_all_instructions, with_debug_info};
use crate::support::*;

#[test]
fn impossible_types_constants_and_attributes_are_refused() -> Result<()> {
    let m = &mut new_module();
    let (one, wide) = (m.const_i32(1), m.const_i64(1));
    let (named, opaque) = (m.add_struct("S", &[])?, m.declare_struct("O")?);
    refused(m, "0 bits", |m| m.int_type(0));
    refused(m, "cannot have type token", |m| m.array_type(TypeId::TOKEN, 1));
    refused(m, "cannot have type void", |m| m.add_struct("T", &[TypeId::VOID]));
    refused(m, "already a type %S", |m| m.declare_struct("S"));
    refused(m, "not an opaque struct", |m| m.define_struct(named, &[]));
    refused(m, "cannot contain itself", |m| m.define_struct(opaque, &[opaque]));
    refused(m, "has no typed pointers", |m| m.typed_pointer_type(TypeId::I8, 0));
    refused(&mut Module::new(Release::LLVM_14), "has typed pointers", |m| m.pointer_type(0));
    refused(m, "256 does not fit in 8 bits", |m| m.const_int(TypeId::I8, 256));
    refused(m, "-129 does not fit in 8 bits", |m| m.const_int(TypeId::I8, -129));
    refused(m, "not an integer type", |m| m.const_int(TypeId::FLOAT, 1));
    refused(m, "does not fit in 32 bits", |m| m.const_float_bits(TypeId::FLOAT, 1 << 32));
    refused(m, "cannot be the type of a value", |m| m.const_zero(TypeId::VOID));
    refused(m, "i64", |m| m.const_array(TypeId::I32, &[one, wide]));
    refused(m, "not a vector", |m| m.const_extract_element(one, one));
    refused(m, "of the kind Integer", |m| m.flag_attribute(AttributeName::ALIGN));
    refused(m, "not a power of two", |m| m.int_attribute(AttributeName::ALIGN, 3));
    refused(m, "integers of one type", |m| m.range_attribute(AttributeName::RANGE, one, wide));
    Ok(())
}

#[test]
fn impossible_globals_and_nodes_are_refused() -> Result<()> {
    let m = &mut with_all_instructions(Release::LLVM_22)?;
    let (head, flow, one, node) = (id(m, "head"), id(m, "flow"), m.const_i32(1), m.add_tuple(["a"])?);
    let (signature, cold) = (m.function_type(TypeId::VOID, &[])?, m.flag_attribute(AttributeName::COLD)?);
    refused(m, "there is already a @head", |m| m.add_function("head", signature));
    refused(m, "@flow is not a function of type void ()", |m| m.declare_function("flow", signature));
    refused(m, "cannot be the type of a Function", |m| m.add_function("f", TypeId::I8));
    refused(m, "cannot be the type of a Variable", |m| m.add_variable("v", TypeId::TOKEN));
    refused(m, "needs its `value_type`", |m| m.add_global(global::Variable::new()));
    refused(m, "needs its `aliasee`", |m| m.add_global(global::Alias::new().value_type(TypeId::I8)));
    refused(m, "the initializer has type i32, not %List", |m| m.set_initializer(head, one));
    refused(m, "@flow is not a Variable", |m| m.set_initializer(flow, one));
    refused(m, "signature cannot change", |m| m.update_global(flow, global::Function::new().value_type(signature)));
    refused(m, "cannot change", |m| m.update_global(head, global::Variable::new().address_space(1)));
    refused(m, "already a comdat $text", |m| m.add_comdat("text", ComdatSelection::LARGEST));
    refused(m, "no Parameter(1)", |m| m.add_attribute(flow, AttributePlace::Parameter(1), cold));
    refused(m, "none at 1", |m| m.set_argument_attachment(flow, 1, "new.kind", node));
    refused(m, "@head is not a function", |m| m.builder(head).map(drop));
    refused(m, "must be distinct", |m| m.add_node(di::CompileUnit::new()));
    refused(m, "needs its `value`", |m| m.add_node(di::Enumerator::new()));
    refused(m, "must be an integer", |m| m.add_node(di::Enumerator::new().value(head)));
    refused(m, "none at 1", |m| m.replace_operand(node, 1, "b"));
    refused(m, "is a Tuple, not a File", |m| m.replace_fields(node, di::File::new()));
    Ok(())
}

#[test]
fn wrong_operands_are_refused() -> Result<()> {
    let m = &mut new_module();
    let (wide, note, none) = (m.const_i64(1), m.add_tuple(["n"])?, m.const_zero(TypeId::TOKEN)?);
    let (mut b, entry) = define(m, "f", TypeId::I32, &[TypeId::I32, TypeId::PTR])?;
    let (f, x, p) = (b.function(), b.argument(0)?, b.argument(1)?);
    let phi = b.phi(TypeId::I32, &[])?;
    let (load, store) = (b.load(TypeId::I32, p)?, b.store(x, p)?);
    let switch = b.switch(load, entry, &[])?;
    let mut check = |words: &str, edit: &dyn Fn(&mut Builder) -> Result<()>| {
        refused(m, words, |m| {
            let mut b = at_end(m, f, entry)?;
            b.stamp("new.kind", note)?;
            edit(&mut b)
        });
    };
    check("i64", &|b| b.add(x, wide).map(drop));
    check("`fadd`", &|b| b.fadd(x, x).map(drop));
    check("exact", &|b| b.binary(BinaryOp::ADD, x, x, Flags::EXACT).map(drop));
    check("has no result", &|b| b.freeze(store).map(drop));
    check("the result of @f has type i64, not i32", &|b| b.ret(wide).map(drop));
    check("the result of @f has type void, not i32", &|b| b.ret_void().map(drop));
    check("has 0 arguments", &|b| b.call(f, &[]).map(drop));
    check("needs its `function_type`", &|b| b.call(p, &[]).map(drop));
    check("cannot merge tokens", &|b| b.phi(TypeId::TOKEN, &[]).map(drop));
    check("token", &|b| b.store(none, p).map(drop));
    check("needs its `right`", &|b| b.insert(inst::Binary::new().left(x)).map(drop));
    check("needs its `result_type`", &|b| b.insert(inst::Load::new().pointer(p)).map(drop));
    check("forward_reference", &|b| b.insert(inst::Placeholder::new()).map(drop));
    check("needs a location", &|b| b.debug_label(note).map(drop));
    check("does not belong here", &|b| b.wrap(note).map(drop));
    check("an incoming value has type i64", &|b| b.add_incoming(phi, wide, entry));
    check("is not a `phi`", &|b| b.add_incoming(load, x, entry));
    check("has no value for", &|b| b.remove_incoming(phi, entry));
    check("a case has type i64", &|b| b.add_case(switch, wide, entry));
    check("pointer", &|b| b.set_operand(load, 0, x));
    check("must stay i32", &|b| b.update(load, inst::Load::new().result_type(TypeId::I8)));
    check("is a Load, not a Store", &|b| b.update(load, inst::Store::new()));
    check("the replacement has type i64", &|b| b.replace_all_uses(load, wide));
    check("cannot have a name", &|b| b.set_name(store, "s"));
    check("is its location", &|b| b.set_attachment(load, "dbg", note));
    refused(m, "has no position", |m| m.builder(f)?.unreachable());
    Ok(())
}

#[test]
fn stale_ids_are_refused() -> Result<()> {
    let m = &mut new_module();
    let g = m.add_variable("g", TypeId::I8)?;
    let address = m.const_cast(CastOp::PTRTOINT, g, TypeId::I64)?;
    let (mut b, entry) = define(m, "f", TypeId::VOID, &[TypeId::I32])?;
    let (f, x) = (b.function(), b.argument(0)?);
    let (gone, later) = (b.freeze(x)?, b.forward_reference(TypeId::I32)?);
    let bundles = b.bundles(&[("deopt", &[gone.into()][..])])?;
    b.erase(gone)?;
    b.replace_all_uses(later, x)?;
    m.erase_global(g)?;
    for stale in [Value::from(gone), later.into(), g.into(), address.into()] {
        refused(m, "was erased", |m| at_end(m, f, entry)?.freeze(stale));
    }
    let call = inst::Call::new().callee(f).arguments([x]).bundles(bundles);
    refused(m, "was erased", |m| at_end(m, f, entry)?.insert(call));
    refused(m, "was erased", |m| m.builder(f)?.erase(gone));
    refused(m, "was erased", |m| m.local_users(f, gone));

    let mut b = at_end(m, f, entry)?;
    b.module_mut().erase_global(f)?;
    assert!(b.ret_void().is_err() && b.append_block("").is_err());
    Ok(())
}

#[test]
fn ids_that_the_module_never_gave_out_are_refused() -> Result<()> {
    let mut other = with_debug_info(Release::LLVM_22)?;
    (0..20).try_for_each(|n| other.add_variable(n.to_string(), TypeId::I8).map(drop))?;
    let (ty, constant, string) = (other.add_struct("S", &[])?, other.const_i64(99), other.add_string("s"));
    let (g, node) = (id(&other, "19"), other.add_tuple(["t"])?);
    let last = other.body(id(&other, "count")).unwrap().instructions().last().unwrap();
    let (inst, block) = (last.id(), last.block().unwrap());

    let m = &mut new_module();
    let (b, entry) = define(m, "f", TypeId::VOID, &[])?;
    let f = b.function();
    refused(m, "not of this module", |m| m.array_type(ty, 1));
    refused(m, "not of this module", |m| m.const_struct(&[constant]));
    refused(m, "not of this module", |m| m.add_tuple([string]));
    refused(m, "not of this module", |m| m.erase_global(g));
    refused(m, "not of this module", |m| m.users(g));
    refused(m, "not of this module", |m| m.append_named_metadata("roots", node));
    refused(m, "not of this module", |m| m.builder(f)?.set_location(DebugLoc::new(1, 1, node)));
    refused(m, "not of @f", |m| m.builder(f)?.position_before(inst));
    refused(m, "not of @f", |m| at_end(m, f, entry)?.br(block));
    Ok(())
}

#[test]
#[cfg(debug_assertions)]
fn ids_of_another_module_are_caught_though_their_numbers_exist_here() -> Result<()> {
    let [mut other, mut own] = [(); 2].map(|()| with_debug_info(Release::LLVM_22).unwrap());
    let make = |m: &mut Module| (m.int_type(7).unwrap(), m.const_i64(9), m.add_tuple(["n"]).unwrap(), id(m, "count"));
    let ((ty, constant, node, function), mine) = (make(&mut other), make(&mut own));
    assert_eq!((ty, constant, node, function), mine);
    let inst = other.body(function).unwrap().instructions().last().unwrap().id();
    let loaded = Module::from_bytes(&own.to_bytes()?)?;
    let signature = loaded.global(id(&loaded, "count")).value_type();

    let m = &mut own;
    refused(m, "a foreign type", |m| m.array_type(ty, 1));
    refused(m, "a foreign type", |m| m.add_function("g", signature));
    refused(m, "a foreign constant", |m| m.const_array(TypeId::I64, &[constant]));
    refused(m, "a foreign constant", |m| m.add_global(global::Variable::new().initializer(constant)));
    refused(m, "a foreign node", |m| m.add_tuple([node]));
    refused(m, "a foreign global", |m| m.builder(function).map(drop));
    refused(m, "a foreign instruction", |m| m.builder(mine.3)?.erase(inst));
    let read = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| m.constant(constant).ty()));
    assert!(read.unwrap_err().downcast_ref::<String>().unwrap().contains("is of another module"));

    // A clone shares its ids, and every module has the builtin types.
    let (mut clone, builtin) = (other.clone(), other.int_type(32)?);
    clone.const_array(TypeId::I64, &[constant])?;
    clone.builder(function)?.position_before(inst)?;
    assert!(matches!(builtin, TypeId::I32));
    m.array_type(builtin, 1).map(drop)
}
