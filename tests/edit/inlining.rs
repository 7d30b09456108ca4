//! Inlining calls and cloning functions.

use irpack::ir::build::{AttributePlace, di, global, inst};
use irpack::ir::*;
use irpack::{Module, Release, Result};

use crate::samples::{describe, with_debug_info};
use crate::support::*;

/// Adds `@caller`, which calls a function of one `i32` twice.
fn call_twice(m: &mut Module, callee: GlobalId, is_described: bool) -> Result<(GlobalId, [InstId; 2])> {
    let (mut b, _) = define(m, "caller", TypeId::I32, &[])?;
    let caller = b.function();
    if is_described {
        let (scope, _) = describe(b.module_mut(), caller)?;
        b.set_location(DebugLoc::new(9, 4, scope))?;
    }
    let first = b.call(callee, &[b.const_i32(5).into()])?;
    let second = b.call(callee, &[first.into()])?;
    b.ret(second)?;
    Ok((caller, [first, second]))
}

fn inline_all(m: &mut Module, caller: GlobalId, calls: &[InstId]) -> Result<()> {
    calls.iter().try_for_each(|&call| m.builder(caller)?.inline_call(call).map(drop))
}

fn attached(m: &Module, function: &str, kind: &str) -> Vec<NodeId> {
    m.body(id(m, function)).unwrap().instructions().filter_map(|inst| inst.attachment(kind)).collect()
}

#[test]
fn each_copy_has_its_own_call_site_and_loop() -> Result<()> {
    for release in [Release::LLVM_14, Release::LLVM_18, Release::LLVM_22] {
        let m = &mut with_debug_info(release)?;
        let (caller, calls) = call_twice(m, id(m, "count"), true)?;
        inline_all(m, caller, &calls)?;
        always(m, |m| {
            let body = m.body(id(m, "caller")).unwrap();
            let adds = body.instructions().filter(|inst| inst.opcode_name() == "add");
            let sites: Vec<NodeId> = adds.map(|add| add.location().unwrap().inlined_at().unwrap()).collect();
            assert!(sites.len() == 2 && sites[0] != sites[1]);
            let loops = attached(m, "caller", "llvm.loop");
            for (&site, &hints) in sites.iter().zip(&loops) {
                assert!(m.display(site).to_string().contains("distinct !DILocation(line: 9, column: 4"));
                let operands: Vec<NodeId> = m.node(hints).references().filter_map(Metadata::as_node).collect();
                let NodeKind::Location(start) = m.node(operands[1]).kind() else { panic!("no location") };
                assert_eq!((operands[0], start.inlined_at()), (hints, Some(site.into())));
            }
            assert!(loops.len() == 2 && !loops.contains(&attached(m, "count", "llvm.loop")[0]));
            assert_eq!(attached(m, "caller", "note"), [attached(m, "count", "note")[0]; 2]);
            assert_eq!(body.entry().unwrap().instructions().filter(|inst| inst.opcode_name() == "alloca").count(), 2);
            let text = m.display(body.function()).to_string();
            assert_eq!(text.matches("dbg_value(").count() + text.matches("dbg.value(").count(), 4, "{text}");
        });
    }
    Ok(())
}

#[test]
fn a_caller_without_debug_info_gets_none() -> Result<()> {
    for release in [Release::LLVM_16, Release::LLVM_22] {
        let m = &mut with_debug_info(release)?;
        let (caller, calls) = call_twice(m, id(m, "count"), false)?;
        inline_all(m, caller, &calls)?;
        always(m, |m| assert!(!m.display(id(m, "caller")).to_string().contains("dbg"), "{m}"));
    }
    Ok(())
}

#[test]
fn each_copy_has_its_own_alias_scopes_even_where_strings_name_them() -> Result<()> {
    let m = &mut new_module();
    let (slot, domain) = (m.add_variable("slot", TypeId::I32)?, m.add_tuple(["domain"])?);
    let name = m.add_string("scope");
    let scope = m.add_tuple([Metadata::from(name), domain.into()])?;
    let list = m.add_tuple([scope])?;
    let (mut b, _) = define(m, "f", TypeId::I32, &[TypeId::I32])?;
    let (store, load) = (b.store(b.argument(0)?, slot)?, b.load(TypeId::I32, slot)?);
    b.set_attachment(store, "alias.scope", list).and_then(|()| b.set_attachment(load, "noalias", list))?;
    let f = b.ret(load).map(|_| b.function())?;
    let (caller, calls) = call_twice(m, f, false)?;
    inline_all(m, caller, &calls)?;
    always(m, |m| {
        let (scopes, original) = (attached(m, "caller", "alias.scope"), attached(m, "f", "noalias")[0]);
        assert_eq!(scopes, attached(m, "caller", "noalias"));
        assert!(scopes[0] != scopes[1] && !scopes.contains(&original));
        assert_eq!(m.body(id(m, "caller")).unwrap().blocks().count(), 1);
    });
    Ok(())
}

#[test]
fn a_function_inlines_into_itself() -> Result<()> {
    let m = &mut new_module();
    let (mut b, _) = define(m, "f", TypeId::I32, &[TypeId::I32])?;
    let (again, done, n) = (b.append_block("again")?, b.append_block("done")?, b.argument(0)?);
    let is_zero = b.compare(Predicate::EQ, n, b.const_i32(0))?;
    b.cond_br(is_zero, done, again)?;
    b.position_at_end(done).and_then(|()| b.ret(b.const_i32(7)))?;
    b.position_at_end(again)?;
    let less = b.sub(n, b.const_i32(1))?;
    let call = b.insert(inst::Call::new().callee(b.function()).arguments([less]).tail_call(TailCall::TAIL))?;
    b.ret(call)?;
    let inlined = b.inline_call(call)?;
    assert_eq!(inlined.calls().len(), 1);
    assert_eq!(b.instruction(inlined.result().unwrap().as_instruction().unwrap())?.opcode_name(), "phi");
    has_lines(
        m,
        &["%3 = icmp eq i32 %2, 0", "br i1 %3, label %done.i, label %again.i", "again.i:", "%4 = sub i32 %2, 1"],
    );
    has_lines(m, &["f.exit:", "%6 = phi i32 [ %5, %again.i ], [ 7, %done.i ]", "ret i32 %6"]);
    Ok(())
}

#[test]
fn what_cannot_be_inlined_says_why_and_changes_nothing() -> Result<()> {
    fn text(b: &mut Builder, key: &str, value: &str) -> Result<()> {
        let (f, attribute) = (b.function(), b.module_mut().text_attribute(key, value));
        b.module_mut().add_attribute(f, AttributePlace::Function, attribute)
    }
    fn update(b: &mut Builder, change: global::Function) -> Result<()> {
        let f = b.function();
        b.module_mut().update_global(f, change)
    }
    type Spoil = fn(&mut Builder) -> Result<()>;
    let rows: [(InlineObstacle, Spoil); 8] = [
        (InlineObstacle::Interposable, |b| update(b, global::Function::new().linkage(Linkage::WEAK))),
        (InlineObstacle::Unfinished, |b| b.append_block("empty").map(drop)),
        (InlineObstacle::Target, |b| text(b, "target-features", "+avx2")),
        (InlineObstacle::Attributes, |b| text(b, "denormal-fp-math", "preserve-sign")),
        (InlineObstacle::Varargs, |b| {
            let (start, list) =
                (b.module_mut().declare_intrinsic("llvm.va_start", &[TypeId::PTR])?, b.alloca(TypeId::PTR)?);
            b.call(start, &[list.into()]).map(drop)
        }),
        (InlineObstacle::Tokens, |b| {
            let entry = b.module_mut().declare_intrinsic("llvm.experimental.convergence.entry", &[])?;
            b.call(entry, &[]).map(drop)
        }),
        (InlineObstacle::MustTail, |b| {
            let call = inst::Call::new().callee(b.function()).arguments([b.argument(0)?]);
            b.insert(call.tail_call(TailCall::MUSTTAIL)).map(drop)
        }),
        (InlineObstacle::BlockAddress, |b| {
            let (f, block) = (b.function(), b.current_block().unwrap());
            let address = b.module_mut().const_block_address(f, block)?;
            b.freeze(address).map(drop)
        }),
    ];
    for (obstacle, spoil) in rows {
        let m = &mut new_module();
        let (mut b, _) = define(m, "f", TypeId::I32, &[TypeId::I32])?;
        spoil(&mut b)?;
        let f = b.ret(b.const_i32(0)).map(|_| b.function())?;
        let (caller, [call, _]) = call_twice(m, f, false)?;
        assert_eq!(m.builder(caller)?.inline_obstacle(call)?, Some(obstacle));
        refused(m, &obstacle.to_string(), |m| m.builder(caller)?.inline_call(call));
    }
    Ok(())
}

#[test]
fn a_clone_has_its_own_debug_info_and_shares_the_unit() -> Result<()> {
    for release in [Release::LLVM_14, Release::LLVM_22] {
        let m = &mut with_debug_info(release)?;
        let count = id(m, "count");
        let old = m.global(count).attachment("dbg").unwrap();
        let variable = m.add_node(di::LocalVariable::new().name("unused").scope(old))?;
        let retained = m.add_tuple([variable])?;
        m.replace_fields(old, di::Subprogram::new().retained_nodes(retained))?;
        let (caller, calls) = call_twice(m, count, true)?;
        inline_all(m, caller, &calls[..1])?;
        let before = m.display(count).to_string();
        m.clone_function(count, "count.copy")?;
        m.clone_function(caller, "caller.copy")?;
        assert_eq!(m.display(count).to_string(), before);
        refused(m, "there is already a @count", |m| m.clone_function(count, "count"));
        always(m, |m| {
            let text = m.to_string();
            let counts = ["!DICompileUnit(", "!DISubprogram(", "name: \"unused\"", "!DILabel(", "!DIBasicType("];
            assert_eq!(counts.map(|word| text.matches(word).count()), [2, 4, 2, 2, 1], "{text}");
            assert!(text.contains("define internal i32 @count.copy(") && text.contains("linkageName: \"count.copy\""));
            assert_ne!(attached(m, "count", "llvm.loop"), attached(m, "count.copy", "llvm.loop"));
        });
    }
    Ok(())
}

#[test]
fn a_clone_jumps_to_its_own_blocks() -> Result<()> {
    let m = &mut new_module();
    let (mut b, _) = define(m, "f", TypeId::VOID, &[])?;
    let (f, target) = (b.function(), b.append_block("target")?);
    let address = b.module_mut().const_block_address(f, target)?;
    b.indirect_br(address, &[target])?;
    b.position_at_end(target).and_then(|()| b.ret_void())?;
    m.clone_function(f, "g")?;
    has_lines(m, &["indirectbr ptr blockaddress(@g, %target), [label %target]"]);
    has_lines(m, &["indirectbr ptr blockaddress(@f, %target), [label %target]"]);
    m.add_global(global::Variable::new().name("table").initializer(address))?;
    refused(m, "is used by @table", |m| m.clone_function(f, "h"));
    Ok(())
}

#[test]
fn what_unwinds_out_of_an_inlined_invoke_goes_to_its_landing_pad() -> Result<()> {
    let m = &mut new_module();
    let signature = m.function_type(TypeId::VOID, &[])?;
    let (risky, personality) = (m.add_function("risky", signature)?, m.add_function("personality", signature)?);
    let mut invoking = |name: &str, callee: GlobalId, is_cleanup: bool| -> Result<(GlobalId, InstId)> {
        let (mut b, _) = define(m, name, TypeId::VOID, &[])?;
        let (f, done, pad) = (b.function(), b.append_block("done")?, b.append_block("pad")?);
        b.module_mut().update_global(f, global::Function::new().personality(personality))?;
        let invoke = b.invoke(callee, &[], done, pad)?;
        b.position_at_end(done).and_then(|()| b.call(risky, &[])).and_then(|_| b.ret_void())?;
        b.position_at_end(pad)?;
        let clauses = Vec::from_iter((!is_cleanup).then_some((false, b.const_zero(TypeId::PTR)?)));
        b.landing_pad(TypeId::I32, is_cleanup, &clauses).and_then(|exception| b.resume(exception))?;
        Ok((f, invoke))
    };
    let (callee, _) = invoking("callee", risky, true)?;
    let (caller, invoke) = invoking("caller", callee, false)?;
    assert_eq!(m.builder(caller)?.inline_call(invoke)?.calls().len(), 2);
    has_lines(m, &["done.i:", "invoke void @risky()", "to label %0 unwind label %pad"]);
    has_lines(m, &["pad.i:", "%1 = landingpad i32", "cleanup", "catch ptr null", "br label %3"]);
    has_lines(m, &["%4 = phi i32 [ %2, %pad ], [ %1, %pad.i ]", "resume i32 %4"]);
    Ok(())
}

#[test]
fn a_byval_argument_is_copied_and_a_growing_stack_is_restored() -> Result<()> {
    let m = &mut new_module();
    let pair = m.struct_type(&[TypeId::I8, TypeId::I32])?;
    let (shared, byval) = (m.add_variable("shared", pair)?, m.type_attribute(AttributeName::BYVAL, pair)?);
    let (mut b, _) = define(m, "f", TypeId::VOID, &[TypeId::PTR, TypeId::I32])?;
    let slots = b.insert(inst::Alloca::new().allocated_type(TypeId::I8).count(b.argument(1)?))?;
    b.store(slots, b.argument(0)?)?;
    let f = b.ret_void().map(|_| b.function())?;
    m.add_attribute(f, AttributePlace::Parameter(0), byval)?;
    let (mut b, _) = define(m, "caller", TypeId::VOID, &[TypeId::I32])?;
    let call = b.call(f, &[shared.into(), b.argument(0)?.into()])?;
    b.ret_void().and_then(|_| b.inline_call(call))?;
    m.verify()?;
    let text = m.display(id(m, "caller")).to_string();
    let expected = [
        "%1 = alloca { i8, i32 }, align 8",
        "call void @llvm.memcpy.p0.p0.i64(ptr align 8 %1, ptr @shared, i64 8, i1 false)",
        "%2 = call ptr @llvm.stacksave.p0()",
        "%3 = alloca i8, i32 %0",
        "store ptr %3, ptr %1",
        "call void @llvm.stackrestore.p0(ptr %2)",
    ];
    assert!(
        text.lines().skip(2).zip(expected).filter(|(line, start)| line.trim().starts_with(start)).count() == 6,
        "{text}"
    );
    Ok(())
}
