//! Modules built from nothing, which the tests with LLVM's tools use too.

use irpack::ir::build::{AsmOptions, AttributePlace, di, global, inst};
use irpack::ir::dwarf::{EmissionKind, Encoding, Language, Operation, SubprogramFlags};
use irpack::ir::*;
use irpack::{Module, Release, Result};

use super::support::define;

/// Gives a function a subprogram, in a compile unit of its own, and returns it with a variable of it.
pub fn describe(module: &mut Module, function: GlobalId) -> Result<(NodeId, NodeId)> {
    let file = module.add_node(di::File::new().filename("a.c").directory("/src"))?;
    let unit = di::CompileUnit::new().language(Language::C99).file(file).emission_kind(EmissionKind::FULL_DEBUG);
    let unit = module.add_distinct_node(unit)?;
    module.register_compile_unit(unit)?;
    let int = module.add_node(di::BasicType::new().name("int").size(32).encoding(Encoding::SIGNED))?;
    let types = module.add_tuple([int])?;
    let ty = module.add_node(di::SubroutineType::new().types(types))?;
    let subprogram = di::Subprogram::new().name(module.global(function).name()).file(file).line(1).ty(ty).unit(unit);
    let subprogram = module.add_distinct_node(subprogram.subprogram_flags(SubprogramFlags::DEFINITION))?;
    module.set_attachment(function, "dbg", subprogram)?;
    Ok((subprogram, module.add_node(di::LocalVariable::new().name("x").scope(subprogram).file(file).ty(int))?))
}

/// `@count`: a loop with locations, variables, a label, loop hints and an attachment that is not debug info.
pub fn with_debug_info(release: Release) -> Result<Module> {
    let mut module = Module::new(release);
    let (mut b, entry) = define(&mut module, "count", TypeId::I32, &[TypeId::I32])?;
    let (function, limit) = (b.function(), b.argument(0)?);
    let m = b.module_mut();
    let (scope, variable) = describe(m, function)?;
    let (zero, one, as_is) = (m.const_i32(0), m.const_i32(1), m.add_node(di::Expression::new())?);
    let [argument, plus, value] =
        [Operation::LLVM_ARG, Operation::PLUS, Operation::STACK_VALUE].map(|op| op.number().into());
    let sum = m.add_node(di::Expression::new().elements([argument, 0u64, argument, 1, plus, value]))?;
    let file = m.node(scope).file().unwrap();
    let label = m.add_node(di::Label::new().name("again").scope(scope).file(file).line(2))?;
    let (start, hint) = (m.add_location_node(DebugLoc::new(2, 1, scope))?, m.add_tuple(["llvm.loop.mustprogress"])?);
    let hints = m.add_distinct_node(di::Tuple::new().operands([start, start, hint]))?;
    m.replace_operand(hints, 0, hints)?;
    let note = m.add_tuple(["kept"])?;

    let (body, exit) = (b.append_block("body")?, b.append_block("exit")?);
    b.set_location(DebugLoc::new(2, 3, scope))?;
    let slot = b.insert(inst::Alloca::new().allocated_type(TypeId::I32).align(Align::new(4)))?;
    b.debug_declare(slot, variable, as_is)?;
    b.br(body)?;
    b.position_at_end(body)?;
    let i = b.phi(TypeId::I32, &[(zero.into(), entry)])?;
    b.debug_label(label)?;
    b.debug_value(i, variable, as_is)?;
    let next = b.add(i, one)?;
    b.set_attachment(next, "note", note)?;
    let both = b.arg_list(&[i.into(), next.into()])?;
    b.debug_value(both, variable, sum)?;
    b.add_incoming(i, next, body)?;
    let again = b.compare(Predicate::SLT, next, limit)?;
    let branch = b.cond_br(again, body, exit)?;
    b.set_attachment(branch, "llvm.loop", hints)?;
    b.position_at_end(exit)?;
    b.ret(next)?;
    Ok(module)
}

/// Every kind of instruction, and every kind of global, in the dialect of a release.
pub fn with_all_instructions(release: Release) -> Result<Module> {
    let mut module = Module::new(release);
    add_globals(&mut module)?;
    add_values(&mut module)?;
    add_control_flow(&mut module)?;
    add_exceptions(&mut module)?;
    Ok(module)
}

fn add_globals(m: &mut Module) -> Result<()> {
    // A list that points to itself: both its type and its variable are used before they are defined.
    let list = m.declare_struct("List")?;
    let next = m.pointer_to(list, 0)?;
    let head = m.add_variable("head", list)?;
    m.define_struct(list, &[TypeId::I32, next])?;
    let fields = [m.const_i32(7), head.into()];
    let initializer = m.const_aggregate(list, &fields)?;
    m.set_initializer(head, initializer)?;
    m.add_global(global::Alias::new().name("first").aliasee(head))?;

    let text = global::Variable::new().name("text").initializer(m.const_c_string("hi")).is_constant(true);
    let comdat = m.add_comdat("text", ComdatSelection::ANY)?;
    m.add_global(text.linkage(Linkage::LINKONCE_ODR).comdat(comdat).section("strings").align(Align::new(2)))?;
    let local = global::Variable::new().name("local").value_type(TypeId::I8).address_space(3);
    m.add_global(local.thread_local(ThreadLocal::INITIAL_EXEC).visibility(Visibility::HIDDEN))?;

    let signature = m.function_type(TypeId::VOID, &[])?;
    let pointer = m.pointer_to(signature, 0)?;
    let (mut b, _) = define(m, "resolve", pointer, &[])?;
    let (resolver, null) = (b.function(), b.module_mut().const_zero(pointer)?);
    b.ret(null)?;
    m.add_global(global::IFunc::new().name("chosen").value_type(signature).resolver(resolver)).map(drop)
}

fn add_values(m: &mut Module) -> Result<()> {
    let (list, vector) = (m.struct_named("List").unwrap(), m.vector_type(TypeId::I32, 2)?);
    let (bytes, far) = (m.pointer_to(TypeId::I8, 0)?, m.pointer_to(TypeId::I8, 1)?);
    let (zero, one) = (m.const_i32(0), m.const_i32(1));
    let mask = m.const_vector(&[one, zero, one])?;
    let (mut b, _) = define(m, "values", TypeId::I32, &[TypeId::I32, TypeId::FLOAT, vector])?;
    let (n, x, v) = (b.argument(0)?, b.argument(1)?, b.argument(2)?);
    let sum = b.binary(BinaryOp::ADD, n, one, Flags::NSW)?;
    let negated = b.fneg(x)?;
    b.fmul(negated, x)?;
    b.fpext(x, TypeId::DOUBLE)?;
    let is_less = b.compare(Predicate::FOLT, x, negated)?;
    b.compare(Predicate::EQ, v, v)?;
    let chosen = b.select(is_less, sum, n)?;
    let frozen = b.freeze(chosen)?;
    let slot = b.alloca(list)?;
    let field = b.struct_gep(list, slot, 0)?;
    b.store(frozen, field)?;
    let atomic = inst::Load::new().result_type(TypeId::I32).pointer(field).ordering(Ordering::ACQUIRE);
    b.insert(atomic.align(Align::new(4)).is_volatile(true).sync_scope("singlethread"))?;
    b.gep(TypeId::I32, field, &[v.into()])?;
    b.fence(Ordering::SEQ_CST)?;
    let exchanged = b.compare_exchange(field, zero, one, Ordering::ACQ_REL, Ordering::MONOTONIC)?;
    b.atomic_rmw(RmwOp::XOR, field, one, Ordering::MONOTONIC)?;
    let old = b.extract_value(exchanged, &[0])?;
    b.insert_value(exchanged, is_less, &[1])?;
    let inserted = b.insert_element(v, old, zero)?;
    let shuffled = b.shuffle_vector(inserted, v, mask)?;
    let raw = b.bitcast(slot, bytes)?;
    b.addrspacecast(raw, far)?;
    b.va_arg(raw, TypeId::I64)?;
    let lane = b.extract_element(shuffled, one)?;
    b.ret(lane).map(drop)
}

fn add_control_flow(m: &mut Module) -> Result<()> {
    let (zero, one) = (m.const_i32(0), m.const_i32(1));
    let (bytes, is_old) = (m.pointer_to(TypeId::I8, 0)?, m.release() == Release::LLVM_14);
    let asm_type = m.function_type(TypeId::VOID, &[bytes][..usize::from(is_old)])?;
    let asm = m.const_inline_asm(asm_type, "", if is_old { "X" } else { "!i" }, AsmOptions::SIDE_EFFECTS)?;
    let (cold, extended) = (m.flag_attribute(AttributeName::COLD)?, m.flag_attribute(AttributeName::SIGNEXT)?);
    let key = m.text_attribute("key", "value");
    let (mut b, entry) = define(m, "flow", TypeId::I32, &[TypeId::I32])?;
    let (flow, n) = (b.function(), b.argument(0)?);
    b.module_mut().update_global(flow, global::Function::new().calling_convention(CallingConvention::FAST))?;
    b.module_mut().add_attribute(flow, AttributePlace::Function, key)?;
    b.module_mut().add_attribute(flow, AttributePlace::Parameter(0), extended)?;
    let [jump, goto, stop, done] = ["jump", "goto", "stop", "done"].map(|name| b.append_block(name).unwrap());
    let [to_goto, to_stop] = [goto, stop].map(|block| b.module_mut().const_block_address(flow, block).unwrap());
    let switch = b.switch(n, done, &[(zero, jump)])?;
    b.add_case(switch, one, stop)?;
    b.position_at_end(done)?;
    let later = b.forward_reference(TypeId::I32)?;
    let result = b.phi(TypeId::I32, &[(n.into(), entry), (later.into(), goto)])?;
    b.ret(result)?;
    b.position_at_end(jump)?;
    b.indirect_br(to_goto, &[goto])?;
    b.position_at_end(goto)?;
    let bundles = b.bundles(&[("deopt", &[n.into()][..])])?;
    let call = b.insert(inst::Call::new().callee(flow).arguments([n]).bundles(bundles).tail_call(TailCall::TAIL))?;
    b.add_attribute(call, AttributePlace::Function, cold)?;
    b.replace_all_uses(later, call)?;
    b.call_br(asm, &[to_stop.into()][..usize::from(is_old)], done, &[stop])?;
    b.position_at_end(stop)?;
    b.unreachable().map(drop)
}

fn add_exceptions(m: &mut Module) -> Result<()> {
    let (signature, bytes) = (m.function_type(TypeId::VOID, &[])?, m.pointer_to(TypeId::I8, 0)?);
    let (throw, personality) = (m.add_function("throw", signature)?, m.add_function("personality", signature)?);
    let (exception, anything) = (m.struct_type(&[bytes, TypeId::I32])?, m.const_zero(bytes)?);
    for name in ["landing", "funclets"] {
        let (mut b, _) = define(m, name, TypeId::VOID, &[])?;
        let function = b.function();
        b.module_mut().update_global(function, global::Function::new().personality(personality))?;
        let (done, unwind) = (b.append_block("done")?, b.append_block("unwind")?);
        b.invoke(throw, &[], done, unwind)?;
        b.position_at_end(done)?;
        b.ret_void()?;
        b.position_at_end(unwind)?;
        if name == "landing" {
            let pad = b.landing_pad(exception, true, &[(false, anything)])?;
            b.resume(pad)?;
            continue;
        }
        let (handler, cleanup) = (b.append_block("handler")?, b.append_block("cleanup")?);
        let switch = b.catch_switch(None, &[handler], Some(cleanup))?;
        b.position_at_end(handler)?;
        let pad = b.catch_pad(switch, &[anything.into()])?;
        b.catch_ret(pad, done)?;
        b.position_at_end(cleanup)?;
        let pad = b.cleanup_pad(None, &[])?;
        b.cleanup_ret(pad, None)?;
    }
    Ok(())
}
