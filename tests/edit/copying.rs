//! Copying functions between modules.

use irpack::ir::build::global;
use irpack::ir::*;
use irpack::{Module, Release, Result};

use crate::samples::{with_all_instructions, with_debug_info};
use crate::support::*;

#[test]
fn a_function_comes_with_its_debug_info() -> Result<()> {
    for release in [Release::LLVM_14, Release::LLVM_22] {
        always(&with_debug_info(release)?, |source| {
            let mut target = Module::new(release);
            target.copy_function(source, id(source, "count")).unwrap();
            always(&target, |target| assert!(target == source, "{target}"));
        });
    }
    Ok(())
}

#[test]
fn every_instruction_is_copied_into_a_module_with_other_ids() -> Result<()> {
    for release in [Release::LLVM_14, Release::LLVM_22] {
        let source = with_all_instructions(release)?;
        let (mut target, functions) =
            (with_debug_info(release)?, Vec::from_iter(source.bodies().map(|b| b.function())));
        // `llvm.dbg.*` has attributes, which would shift the numbers of the groups.
        target.strip_debug_info();
        let copies = target.copy_functions(&source, &functions)?;
        assert_eq!(copies.len(), functions.len());
        always(&target, |target| {
            for &function in &functions {
                let copy = target.global_named(source.global(function).name()).unwrap().id();
                assert_eq!(target.display(copy).to_string(), source.display(function).to_string());
            }
        });
    }
    Ok(())
}

/// `@f` uses the internal `@table` of type `%T`, the external definition `@shared`, and `@inline` in a comdat.
fn source() -> Result<Module> {
    let mut m = new_module();
    let (ty, one) = (m.add_struct("T", &[TypeId::I32])?, m.const_i32(1));
    let variable = |name: &str, value: ConstId| global::Variable::new().name(name).initializer(value);
    let (value, comdat) = (m.const_aggregate(ty, &[one])?, m.add_comdat("inline", ComdatSelection::ANY)?);
    let table = m.add_global(variable("table", value).linkage(Linkage::INTERNAL))?;
    let shared = m.add_global(variable("shared", one))?;
    let inline = m.add_global(variable("inline", one).linkage(Linkage::LINKONCE_ODR).comdat(comdat))?;
    m.add_global(variable("guard", one).linkage(Linkage::LINKONCE_ODR).comdat(comdat))?;
    let unrelated = m.add_global(variable("unrelated", one))?;
    let mut map = m.create_annotation_map("map")?;
    map.put(ty, shared)?;
    map.put(TypeId::DOUBLE, unrelated)?;
    let (mut b, _) = define(&mut m, "f", TypeId::VOID, &[])?;
    [table, shared, inline].into_iter().try_for_each(|global| b.freeze(global).map(drop))?;
    b.ret_void()?;
    Ok(m)
}

#[test]
fn what_can_be_linked_is_declared_and_the_rest_is_copied() -> Result<()> {
    let (source, mut m) = (source()?, new_module());
    m.copy_function(&source, id(&source, "f"))?;
    has_lines(
        &m,
        &[
            "@table = internal global %T { i32 1 }",
            "@shared = external global i32",
            "@inline = linkonce_odr global i32 1, comdat",
            "@guard = linkonce_odr global i32 1, comdat($inline)",
        ],
    );
    always(&m, |m| {
        let entries: Vec<_> = m.annotation_map("map").unwrap().iter().collect();
        assert_eq!(entries, [(m.named_types().next().unwrap(), id(m, "shared").into())]);
        assert!(m.global_named("unrelated").is_none());
    });
    Ok(())
}

#[test]
fn names_are_shared_where_they_mean_the_same_and_get_a_suffix_where_not() -> Result<()> {
    let source = source()?;
    for (fields, table) in [(Some(TypeId::I32), "%T"), (None, "%T"), (Some(TypeId::I8), "%T.1")] {
        let mut m = new_module();
        let (ty, signature) = (m.declare_struct("T")?, m.function_type(TypeId::VOID, &[])?);
        fields.map(|field| m.define_struct(ty, &[field])).transpose()?;
        m.add_variable("table", ty)?;
        let (shared, declared) = (m.add_variable("shared", TypeId::I32)?, m.add_function("f", signature)?);
        assert_eq!(m.copy_function(&source, id(&source, "f"))?, declared);
        assert_eq!(m.users(shared)?.len(), 2);
        has_lines(&m, &[&format!("@table.1 = internal global {table} {{ i32 1 }}")]);
        has_lines(&m, &["%0 = freeze ptr @table.1", "%1 = freeze ptr @shared"]);
    }
    Ok(())
}

#[test]
fn a_function_whose_frame_is_read_comes_along() -> Result<()> {
    let mut source = new_module();
    let escape = source.variadic_function_type(TypeId::VOID, &[])?;
    let recover = source.function_type(TypeId::PTR, &[TypeId::PTR, TypeId::PTR, TypeId::I32])?;
    let (escape, recover) =
        (source.add_function("llvm.localescape", escape)?, source.add_function("llvm.localrecover", recover)?);
    let zero = source.const_i32(0);
    let (mut b, _) = define(&mut source, "parent", TypeId::VOID, &[])?;
    let (parent, slot) = (b.function(), b.alloca(TypeId::I32)?);
    b.call(escape, &[slot.into()])?;
    b.ret_void()?;
    let (mut b, _) = define(&mut source, "filter", TypeId::VOID, &[TypeId::PTR])?;
    b.call(recover, &[parent.into(), b.argument(0)?.into(), zero.into()])?;
    b.ret_void()?;
    let mut m = new_module();
    m.copy_function(&source, id(&source, "filter"))?;
    has_lines(&m, &["define void @parent() {"]);
    Ok(())
}

#[test]
fn a_conflict_is_refused() -> Result<()> {
    let mut source = source()?;
    source.set_data_layout("e");
    let check = |words: &str, prepare: &dyn Fn(&mut Module) -> Result<()>| {
        let mut m = new_module();
        prepare(&mut m).unwrap();
        refused(&mut m, words, |m| m.copy_function(&source, id(&source, "f")));
    };
    check("@f is already defined here", &|m| m.copy_function(&source, id(&source, "f")).map(drop));
    check("@f has another type here", &|m| m.add_variable("f", TypeId::I8).map(drop));
    check("another selection", &|m| m.add_comdat("inline", ComdatSelection::LARGEST).map(drop));
    check("@shared is internal or private here", &|m| {
        m.add_variable("shared", TypeId::I8).and_then(|shared| m.set_linkage(shared, Linkage::INTERNAL))
    });
    let mut m = new_module();
    m.set_data_layout("E");
    refused(&mut m, "data layouts differ", |m| m.copy_function(&source, id(&source, "f")));
    refused(&mut Module::new(Release::LLVM_19), "LLVM 19", |m| m.copy_function(&source, id(&source, "f")));
    Ok(())
}
