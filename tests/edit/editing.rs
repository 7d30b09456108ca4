//! Editing instructions and blocks.

use irpack::ir::build::inst;
use irpack::ir::*;
use irpack::{Module, Release, Result};

use crate::samples::{with_all_instructions, with_debug_info};
use crate::support::*;

fn find(module: &Module, function: GlobalId, opcode: &str) -> InstId {
    module.body(function).unwrap().instructions().find(|inst| inst.opcode_name() == opcode).unwrap().id()
}

fn block(module: &Module, function: GlobalId, name: &str) -> BlockId {
    module.body(function).unwrap().blocks().find(|block| block.name() == name.as_bytes()).unwrap().id()
}

#[test]
fn uses_are_found_and_replaced_and_the_unused_is_erased() -> Result<()> {
    let mut m = new_module();
    let (mut b, _) = define(&mut m, "f", TypeId::I32, &[TypeId::I32])?;
    let (f, x) = (b.function(), b.argument(0)?);
    let sum = b.add(x, x)?;
    let product = b.mul(sum, sum)?;
    let ret = b.ret(product)?;
    assert_eq!((m.local_users(f, x)?, m.local_users(f, sum)?), (vec![sum], vec![product]));
    refused(&mut m, "still used by the `mul`", |m| m.builder(f)?.erase(sum));

    let mut b = m.builder(f)?;
    b.position_before(sum)?;
    b.replace_all_uses(sum, x)?;
    b.erase(sum)?;
    let frozen = b.freeze(x)?;
    b.replace_uses_where(x, frozen, |user| user.id() != frozen)?;
    b.set_operand(ret, 0, frozen)?;
    b.update(product, inst::Binary::new().op(BinaryOp::SHL).flags(Flags::NUW))?;
    [Value::from(x), frozen.into(), product.into()].into_iter().try_for_each(|value| b.set_name(value, "x"))?;
    assert_eq!((m.local_users(f, frozen)?, m.local_users(f, product)?), (vec![product, ret], vec![]));
    has_lines(&m, &["%x1 = freeze i32 %x", "%x2 = shl nuw i32 %x1, %x1", "ret i32 %x1"]);
    Ok(())
}

#[test]
fn debug_uses_follow_a_replacement_and_do_not_keep_a_value() -> Result<()> {
    for release in [Release::LLVM_16, Release::LLVM_22] {
        always(&with_debug_info(release)?, |m| {
            let (mut m, f) = (m.clone(), id(m, "count"));
            let (slot, sum, seven) = (find(&m, f, "alloca"), find(&m, f, "add"), m.const_i32(7));
            let mut b = m.builder(f).unwrap();
            b.erase(slot).unwrap();
            b.replace_all_uses(sum, seven).unwrap();
            b.erase(sum).unwrap();
            always(&m, |m| {
                let text = m.to_string();
                assert!(text.contains("ptr poison,") && text.contains("!DIArgList(i32 %1, i32 7)"), "{text}");
            });
        });
    }
    Ok(())
}

#[test]
fn operands_of_bundles_and_successors_of_every_terminator_are_set() -> Result<()> {
    let mut m = with_all_instructions(Release::LLVM_22)?;
    let (f, nine) = (id(&m, "flow"), m.const_i32(9));
    let call = find(&m, f, "call");
    m.builder(f)?.set_operand(call, 2, nine)?;
    refused(&mut m, "has only 3 operands", |m| m.builder(f)?.set_operand(call, 3, nine));
    has_lines(&m, &["%1 = tail call fastcc i32 @flow(i32 %0) #1 [ \"deopt\"(i32 9) ]"]);

    let blocks = m.bodies().flat_map(|body| body.blocks().map(move |block| (body.function(), block)));
    let terminators: Vec<_> = blocks.map(|(f, block)| (f, block.terminator().unwrap().id())).collect();
    for (f, terminator) in terminators {
        let mut b = m.builder(f)?;
        let mut expected: Vec<BlockId> = b.instruction(terminator)?.successors().collect();
        for index in 0..expected.len() {
            expected[index] = b.append_block("")?;
            b.set_successor(terminator, index, expected[index])?;
            assert!(b.instruction(terminator)?.successors().eq(expected.iter().copied()));
        }
        let spare = b.append_block("")?;
        refused(&mut m, "has no successor", |m| m.builder(f)?.set_successor(terminator, expected.len(), spare));
    }
    Ok(())
}

#[test]
fn a_split_block_takes_its_debug_records_and_phi_entries_along() -> Result<()> {
    let mut m = with_debug_info(Release::LLVM_22)?;
    let f = id(&m, "count");
    let (phi, sum) = (find(&m, f, "phi"), find(&m, f, "add"));
    refused(&mut m, "must stay in its block", |m| m.builder(f)?.split_block(phi, "rest"));
    m.builder(f)?.split_block(sum, "rest")?;
    always(&m, |m| {
        let body = m.body(id(m, "count")).unwrap();
        let opcodes = |block: Block| block.entries().map(|entry| entry.opcode_name()).collect::<Vec<_>>().join(" ");
        let blocks: Vec<String> = body.blocks().map(opcodes).collect();
        assert_eq!(blocks[1..], ["phi br", "#dbg_label #dbg_value add #dbg_value icmp br", "ret"]);
        assert!(body.instructions().all(|inst| inst.location().is_some()));
        assert!(m.to_string().contains("[ 0, %entry ], [ %3, %rest ]"));
    });
    Ok(())
}

#[test]
fn erased_blocks_leave_the_phis_and_moved_blocks_keep_their_addresses() -> Result<()> {
    let mut m = with_all_instructions(Release::LLVM_22)?;
    let f = id(&m, "flow");
    let ([jump, goto, stop, done], switch) =
        (["jump", "goto", "stop", "done"].map(|name| block(&m, f, name)), find(&m, f, "switch"));
    m.builder(f)?.move_block(done, Some(jump))?;
    has_lines(&m, &["indirectbr ptr blockaddress(@flow, %goto), [label %goto]"]);
    refused(&mut m, "still used by the `switch`", |m| m.builder(f)?.erase_blocks(&[jump, goto]));
    let mut b = m.builder(f)?;
    b.set_successor(switch, 1, stop)?;
    b.erase_blocks(&[jump, goto])?;
    refused(&mut m, "was erased", |m| m.builder(f)?.position_at_end(goto));
    has_lines(&m, &["done:", "%1 = phi i32 [ %0, %entry ]", "ret i32 %1", "stop:", "unreachable", "}"]);
    Ok(())
}

/// `entry` branches to `produce`, which makes a token; `consume` uses it; `exit` has a phi.
fn with_token() -> Result<(Module, GlobalId, [BlockId; 4])> {
    let mut m = new_module();
    let signatures = [m.function_type(TypeId::TOKEN, &[])?, m.function_type(TypeId::I32, &[TypeId::TOKEN])?];
    let (make, take) = (m.add_function("llvm.make", signatures[0])?, m.add_function("llvm.take", signatures[1])?);
    let (mut b, entry) = define(&mut m, "f", TypeId::I32, &[])?;
    let [produce, consume, exit] = ["produce", "consume", "exit"].map(|name| b.append_block(name).unwrap());
    b.br(produce)?;
    b.position_at_end(produce)?;
    let token = b.call(make, &[])?;
    b.set_name(token, "token")?;
    b.br(consume)?;
    b.position_at_end(consume)?;
    let value = b.call(take, &[token.into()])?;
    b.br(exit)?;
    b.position_at_end(exit)?;
    let phi = b.phi(TypeId::I32, &[(value.into(), consume)])?;
    b.ret(phi)?;
    let f = b.function();
    Ok((m, f, [entry, produce, consume, exit]))
}

#[test]
fn the_producer_of_a_token_is_cloned_only_with_all_its_users() -> Result<()> {
    let (mut m, f, [entry, produce, consume, _]) = with_token()?;
    always(&m, |m| {
        let (mut m, f) = (m.clone(), id(m, "f"));
        let produce = block(&m, f, "produce");
        refused(&mut m, "cannot be cloned without its user, the `call`", |m| m.builder(f)?.clone_blocks(&[produce]));
    });
    let copies = m.builder(f)?.clone_blocks(&[produce, consume])?;
    assert!(copies.block(produce).is_some() && copies.block(entry).is_none());
    has_lines(&m, &["%1 = phi i32 [ %0, %consume ], [ %2, %consume3 ]", "ret i32 %1", "produce1:"]);
    has_lines(&m, &["%token2 = call token @llvm.make()", "br label %consume3"]);
    always(&m, |m| assert!(m.to_string().contains("%2 = call i32 @llvm.take(token %token2)")));
    Ok(())
}

#[test]
fn the_users_of_a_token_can_be_cloned_alone() -> Result<()> {
    let (mut m, f, [_, produce, consume, _]) = with_token()?;
    let (old, yes) = (m.body(f).unwrap().block(produce).terminator().unwrap().id(), m.const_bool(true));
    let mut b = m.builder(f)?;
    let copy = b.clone_blocks(&[consume])?.block(consume).unwrap();
    b.position_before(old)?;
    b.cond_br(yes, consume, copy)?;
    b.erase(old)?;
    has_lines(&m, &["consume1:", "%2 = call i32 @llvm.take(token %token)", "br label %exit"]);
    Ok(())
}

/// With a cost for each edit that grew with the function or the phi, this would take very long.
#[test]
fn many_edits_of_blocks_and_of_one_phi_finish() -> Result<()> {
    const COUNT: i32 = 20_000;
    let mut m = new_module();
    let note = m.add_tuple(["n"])?;
    let (mut b, entry) = define(&mut m, "f", TypeId::I32, &[TypeId::I32])?;
    let (x, exit) = (b.argument(0)?, b.append_block("exit")?);
    let switch = b.switch(x, exit, &[])?;
    b.position_at_end(exit)?;
    let phi = b.phi(TypeId::I32, &[(x.into(), entry)])?;
    b.set_attachment(phi, "note", note)?;
    b.set_name(phi, "result")?;
    b.ret(phi)?;
    let mut arms = Vec::new();
    for n in 0..COUNT {
        let (arm, number) = (b.append_block("arm")?, b.module_mut().const_i32(n));
        b.add_case(switch, number, arm)?;
        b.position_at_end(arm)?;
        let sum = b.add(x, number)?;
        b.br(exit)?;
        b.add_incoming(phi, sum, arm)?;
        b.replace_all_uses(sum, number)?;
        b.erase(sum)?;
        arms.push(arm);
    }
    for (n, &arm) in arms.iter().enumerate().skip(1) {
        b.set_successor(switch, n + 1, arms[0])?;
        if n % 2 == 0 {
            b.remove_incoming(phi, arm)?;
        }
        b.erase_blocks(&[arm])?;
    }
    has_lines(&m, &["%result = phi i32 [ %0, %entry ], [ 0, %arm ], !note !0"]);
    Ok(())
}
