//! Renaming, replacing and deleting globals, and finding their users.

use irpack::ir::build::{di, global};
use irpack::ir::*;
use irpack::{Release, Result};

use crate::samples::{describe, with_all_instructions};
use crate::support::*;

#[test]
fn a_renamed_global_frees_its_old_name() -> Result<()> {
    let mut m = new_module();
    let (a, b) = (m.add_variable("a", TypeId::I8)?, m.add_variable("b", TypeId::I16)?);
    refused(&mut m, "there is already a @b", |m| m.rename_global(a, "b"));
    m.rename_global(b, "c")?;
    m.rename_global(a, "b")?;
    assert!(m.global_named("a").is_none() && id(&m, "b") == a);
    has_lines(&m, &["@b = external global i8", "@c = external global i16"]);
    Ok(())
}

#[test]
fn replacing_reaches_code_constants_and_globals_and_merges_constants() -> Result<()> {
    let mut m = new_module();
    let (old, new) = (m.add_variable("old", TypeId::I8)?, m.add_variable("new", TypeId::I8)?);
    let [of_old, of_new] = [old, new].map(|g| m.const_cast(CastOp::PTRTOINT, g, TypeId::I64).unwrap());
    let pair = m.const_struct(&[of_old, old.into()])?;
    let holder = m.add_global(global::Variable::new().name("holder").initializer(pair))?;
    m.const_struct(&[old.into()])?;
    let (mut b, _) = define(&mut m, "f", TypeId::I64, &[])?;
    let (f, freeze) = (b.function(), b.freeze(old)?);
    b.ret(of_old)?;
    assert_eq!(m.users(old)?, [User::Constant(of_old), User::Constant(pair), User::Instruction(f, freeze)]);
    assert_eq!(m.users(pair)?, [User::Global(holder)]);

    m.replace_global(old, new)?;
    assert_eq!(m.users(old)?, []);
    assert_eq!(m.const_struct(&[of_old, new.into()])?, m.const_struct(&[of_new, new.into()])?);
    m.erase_global(old)?;
    has_lines(&m, &["@holder = global { i64, ptr } { i64 ptrtoint (ptr @new to i64), ptr @new }"]);
    has_lines(&m, &["%0 = freeze ptr @new", "ret i64 ptrtoint (ptr @new to i64)"]);
    Ok(())
}

#[test]
fn a_replacement_that_cannot_stand_in_is_refused() -> Result<()> {
    let mut m = new_module();
    let signature = m.function_type(TypeId::VOID, &[])?;
    let (f, one, null) = (m.add_function("f", signature)?, m.const_i64(1), m.const_zero(TypeId::PTR)?);
    let (past, no_cfi) = (m.const_gep(TypeId::I8, f, &[one], Flags::EMPTY)?, m.const_no_cfi(f)?);
    let holder = m.add_global(global::Variable::new().initializer(no_cfi))?;
    refused(&mut m, "has type i64, not ptr", |m| m.replace_global(f, one));
    refused(&mut m, "is made from it", |m| m.replace_global(f, past));
    refused(&mut m, "must be a global", |m| m.replace_global(f, null));
    m.set_initializer(holder, past)?;
    m.replace_global(f, null)?;
    has_lines(&m, &["@0 = global ptr getelementptr (i8, ptr null, i64 1)"]);
    Ok(())
}

#[test]
fn what_is_still_used_cannot_be_deleted() -> Result<()> {
    let mut m = with_all_instructions(Release::LLVM_22)?;
    let [head, first, throw, flow] = ["head", "first", "throw", "flow"].map(|name| id(&m, name));
    let comdat = m.comdats().next().unwrap();
    refused(&mut m, "@head is still used by @first", |m| m.erase_global(head));
    refused(&mut m, "@throw is still used by the `invoke`", |m| m.erase_globals(&[first, throw]));
    refused(&mut m, "$text is still used by @text", |m| m.erase_comdat(comdat));
    // These use themselves and each other.
    m.erase_globals(&[head, first, flow, id(&m, "text")])?;
    m.erase_comdat(comdat)?;
    m.add_comdat("text", ComdatSelection::LARGEST).and_then(|other| m.erase_comdat(other))?;
    refused(&mut m, "was erased", |m| m.erase_global(head));
    always(&m, |m| assert!(["@head", "@first", "@flow", "$text"].iter().all(|name| !m.to_string().contains(name))));
    Ok(())
}

#[test]
fn a_debug_record_of_a_deleted_global_gets_poison() -> Result<()> {
    for release in [Release::LLVM_16, Release::LLVM_22] {
        let mut m = irpack::Module::new(release);
        let (g, as_is) = (m.add_variable("g", TypeId::I8)?, m.add_node(di::Expression::new())?);
        let (mut b, _) = define(&mut m, "f", TypeId::VOID, &[])?;
        let f = b.function();
        let (scope, variable) = describe(b.module_mut(), f)?;
        b.set_location(DebugLoc::new(1, 1, scope))?;
        b.debug_value(g, variable, as_is)?;
        b.ret_void()?;
        m.erase_global(g)?;
        always(&m, |m| assert!(m.to_string().contains("ptr poison,")));
    }
    Ok(())
}

#[test]
fn a_body_goes_unless_the_address_of_a_block_is_used_elsewhere() -> Result<()> {
    let mut m = with_all_instructions(Release::LLVM_22)?;
    let (flow, landing) = (id(&m, "flow"), id(&m, "landing"));
    let block = m.body(flow).unwrap().blocks().last().unwrap().id();
    let address = m.const_block_address(flow, block)?;
    let table = m.add_global(global::Variable::new().name("table").initializer(address))?;
    refused(&mut m, "a block's address is still used by @table", |m| m.erase_body(flow));
    m.erase_global(table)?;
    m.erase_body(flow)?;
    m.set_linkage(landing, Linkage::INTERNAL)?;
    m.erase_body(landing)?;
    has_lines(&m, &["declare fastcc i32 @flow(i32 signext) #0"]);
    always(&m, |m| assert!(m.global(id(m, "landing")).as_function().unwrap().personality().is_none()));
    Ok(())
}

/// With a cost for each edit that grew with the module, this would take very long.
#[test]
fn many_edits_of_globals_and_chains_finish() -> Result<()> {
    const COUNT: usize = 20_000;
    let mut m = new_module();
    let (kept, forward) = (m.add_variable("kept", TypeId::I8)?, m.add_temporary_node(di::Tuple::new())?);
    let end = m.add_tuple(["end"])?;
    let mut chains = [forward, end];
    for n in 0..COUNT {
        let g = m.add_variable(format!("g{n}"), TypeId::I8)?;
        let node = m.add_tuple([g])?;
        m.append_named_metadata("roots", node)?;
        m.replace_global(g, kept)?;
        m.erase_global(g)?;
        chains = [m.add_tuple([chains[0]])?, m.add_tuple([chains[1]])?];
    }
    m.replace_temporary(forward, end)?;
    assert_eq!(m.node(chains[0]).id(), chains[1]);
    assert_eq!((m.users(kept)?.len(), m.globals().count()), (COUNT, 1));
    m.replace_operand(end, 0, end)?;
    assert_eq!(m.clone_nodes(&[chains[0]])?.iter().len(), COUNT + 2);
    Ok(())
}
