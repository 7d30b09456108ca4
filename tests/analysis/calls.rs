//! The call graph, and what globals reach.

use irpack::analysis::{CallGraph, Reach};
use irpack::ir::build::{di, global};
use irpack::ir::{ComdatSelection, GlobalId, Linkage, TypeId};
use irpack::{ErrorKind, Module, Release, Result};

fn id(module: &Module, name: char) -> GlobalId {
    module.global_named(name.to_string()).unwrap().id()
}

fn names(module: &Module, globals: impl IntoIterator<Item = GlobalId>) -> String {
    globals.into_iter().map(|global| char::from(module.global(global).name()[0])).collect()
}

/// Declares a function for each letter.
fn declared(names: &str) -> Result<Module> {
    let mut module = Module::new(Release::LLVM_22);
    let signature = module.function_type(TypeId::VOID, &[])?;
    names.chars().try_for_each(|name| module.add_function(name.to_string(), signature).map(drop))?;
    Ok(module)
}

fn define(module: &mut Module, caller: char, callees: &str) -> Result<()> {
    let (caller, callees) = (id(module, caller), Vec::from_iter(callees.chars().map(|name| id(module, name))));
    let mut builder = module.builder(caller)?;
    let entry = builder.append_block("")?;
    builder.position_at_end(entry)?;
    callees.into_iter().try_for_each(|callee| builder.call(callee, &[]).map(drop))?;
    builder.ret_void().map(drop)
}

fn add_alias(module: &mut Module, name: &str, aliasee: char, linkage: Linkage) -> Result<GlobalId> {
    module.add_global(global::Alias::new().name(name).aliasee(id(module, aliasee)).linkage(linkage))
}

#[test]
fn callees_come_before_their_callers() -> Result<()> {
    let mut module = declared("mabcsx")?;
    for (caller, callees) in [('m', "saas"), ('a', "b"), ('b', "cx"), ('c', "as"), ('s', "sx")] {
        define(&mut module, caller, callees)?;
    }
    let graph = CallGraph::new(&module);
    assert_eq!(names(&module, graph.callees(id(&module, 'm'))), "sa");
    assert_eq!(names(&module, graph.callers(id(&module, 's'))), "mcs");
    let sorted = |group: &[GlobalId]| names(&module, std::collections::BTreeSet::from_iter(group.iter().copied()));
    assert_eq!(graph.bottom_up().map(sorted).collect::<Vec<_>>(), ["x", "s", "abc", "m"]);
    assert_eq!(names(&module, module.functions().map(|it| it.id()).filter(|&it| graph.is_recursive(it))), "abcs");
    assert_eq!(CallGraph::new(&declared("")?).bottom_up().len(), 0);
    Ok(())
}

#[test]
fn a_call_through_an_alias_is_direct_unless_the_linker_may_replace_it() -> Result<()> {
    let mut module = declared("fgt")?;
    define(&mut module, 't', "")?;
    add_alias(&mut module, "a", 't', Linkage::EXTERNAL)?;
    add_alias(&mut module, "w", 't', Linkage::WEAK)?;
    define(&mut module, 'f', "a")?;
    define(&mut module, 'g', "w")?;
    let graph = CallGraph::new(&module);
    assert_eq!(names(&module, graph.callers(id(&module, 't'))), "f");
    assert!(!graph.calls_indirectly(id(&module, 'f')) && graph.calls_indirectly(id(&module, 'g')));
    Ok(())
}

#[test]
fn code_data_and_comdats_keep_a_global_alive_but_metadata_does_not() -> Result<()> {
    let mut module = declared("mfgpdu")?;
    let comdat = module.add_comdat("f", ComdatSelection::ANY)?;
    for (caller, callees) in [('m', "f"), ('f', ""), ('g', ""), ('p', ""), ('d', "u")] {
        define(&mut module, caller, callees)?;
    }
    module.update_global(id(&module, 'f'), global::Function::new().comdat(comdat))?;
    module.update_global(id(&module, 'g'), global::Function::new().comdat(comdat))?;
    add_alias(&mut module, "a", 'g', Linkage::EXTERNAL)?;
    let table = module.const_struct(&[id(&module, 'p').into()])?;
    module.add_global(global::Variable::new().name("t").initializer(table))?;
    let mention = module.add_node(di::TemplateValueParameter::new().value(id(&module, 'd')))?;
    module.set_attachment(id(&module, 'm'), "mention", mention)?;

    let reached = |roots: &str| Reach::new(&module, roots.chars().map(|name| id(&module, name))).unwrap();
    assert_eq!(names(&module, reached("t").globals().iter().copied()), "pt");
    let live = reached("m");
    assert_eq!(names(&module, live.globals().iter().copied()), "mfga");
    let dead: Vec<_> = module.globals().map(|it| it.id()).filter(|&it| !live.contains(it)).collect();
    module.erase_globals(&dead)?;
    assert_eq!(Reach::new(&module, dead).unwrap_err().kind(), ErrorKind::Misuse);
    Ok(())
}
