//! Blocks, globals, attributes and nodes in forms that LLVM's text cannot spell.

use super::raw::{NULL, Raw, block, breaks, module, result, warns};
use crate::Release;
use crate::ir::attributes::Kind as A;
use crate::ir::globals::{Kind as G, at};
use crate::ir::instructions::Kind::*;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{AttributeName, InstId, Linkage, TypeId, nodes, types};

const VOID: TypeId = TypeId::VOID;

#[test]
fn a_block_ends_in_its_only_terminator() {
    breaks("does not end in a terminator", |raw| raw.end_block());
    breaks("must be the last instruction", |raw| {
        raw.body.push_inst(Unreachable, VOID, &[]);
    });
}

#[test]
fn a_phi_has_one_value_for_one_block() {
    breaks("two different values for %1", |raw| {
        let (condition, one, two) = (raw.value(TypeId::I1), raw.int(1), raw.int(2));
        raw.push(CondBranch, VOID, &[condition, block(1), block(1)]);
        raw.push(Phi, TypeId::I32, &[NULL, one, block(0), two, block(0)]);
    });
}

#[test]
fn a_debug_record_needs_a_location_and_stands_after_the_phis() {
    let fill = |raw: &mut Raw| {
        let label = raw.module.intern(Tag::Node, nodes::Kind::Label as u8, &[]);
        raw.push(DebugLabel, VOID, &[label]);
        raw.push(Phi, TypeId::I32, &[NULL]);
    };
    breaks("a debug record cannot stand before a `phi`", fill);
    breaks("the description of a label needs a location", fill);
}

#[test]
fn debug_records_and_debug_intrinsics_do_not_mix() {
    breaks("both debug records and calls of debug intrinsics", |raw| {
        let (node, name) = (raw.module.intern(Tag::Node, 0, &[]), raw.text("llvm.dbg.label"));
        let signature = raw.ty(types::Kind::Function, &[VOID.0, NULL, TypeId::METADATA.0]);
        let callee = raw.global(G::Function, signature, &[(at::Function::name, name)]);
        raw.push(DebugLabel, VOID, &[node]);
        raw.push(Call, VOID, &[callee, signature.0, NULL, NULL, NULL, NULL, NULL, node]);
    });
}

#[test]
fn a_catchswitch_has_a_handler() {
    breaks("needs a handler", |raw| {
        let (none, personality) = (raw.module.intern_zero(TypeId::TOKEN).0, raw.int(0));
        raw.fields.push((at::Function::personality, personality));
        raw.push(Unreachable, VOID, &[]);
        raw.push(CatchSwitch, TypeId::TOKEN, &[none, NULL]);
    });
}

#[test]
fn only_results_have_names_and_those_are_plain() {
    let named = |raw: &mut Raw, ty: TypeId, name: &str| {
        let (pointer, name, id) = (raw.value(TypeId::PTR), raw.text(name), InstId::at(raw.body.insts.len()));
        raw.push(Load, ty, &[pointer]);
        raw.body.rewrite_inst(id, &[pointer], &[], name);
    };
    breaks("without a result cannot have a name", |raw| named(raw, VOID, "x"));
    breaks("has a zero byte", |raw| named(raw, TypeId::I8, "x\0"));
    warns("two values are named %x", |raw| (0..2).for_each(|_| named(raw, TypeId::I8, "x")));
}

#[test]
fn an_operand_is_in_the_function() {
    breaks("an instruction that is in no block", |raw| {
        let one = raw.int(1);
        raw.push(Freeze, TypeId::I32, &[one]);
        raw.push(Freeze, TypeId::I32, &[result(0)]);
        raw.push(Unreachable, VOID, &[]);
        raw.body.detach_inst(InstId::at(0));
    });
}

#[test]
fn globals_fit_their_fields() {
    let variable = |message: &str, ty: TypeId, fields: &[(usize, Word)]| {
        breaks(message, |raw| _ = raw.global(G::Variable, ty, fields))
    };
    let function = |message: &str, field: usize, word: Word| breaks(message, |raw| raw.fields.push((field, word)));
    variable("a global variable cannot have type token", TypeId::TOKEN, &[]);
    variable("which is no pointer to i8", TypeId::I8, &[(at::Variable::ty, TypeId::I8.0)]);
    variable(
        "a declaration cannot have `internal` linkage",
        TypeId::I8,
        &[(at::Variable::linkage, Word(Linkage::INTERNAL.0))],
    );
    variable("stands for nothing", TypeId::I8, &[(at::Variable::visibility, Word(9))]);
    variable("no code model 9", TypeId::I8, &[(at::Variable::code_model, Word(9))]);
    variable(
        "cannot be `dso_local`",
        TypeId::I8,
        &[(at::Variable::dll_storage, Word(1)), (at::Variable::is_dso_local, Word(1))],
    );
    function("cannot have `common` linkage", at::Function::linkage, Word(Linkage::COMMON.0));
    function("above the largest, 2^32", at::Function::align, Word(40));
    breaks("the initializer has type i32, not i8", |raw| {
        let one = raw.int(1);
        raw.global(G::Variable, TypeId::I8, &[(at::Variable::initializer, one)]);
    });
    breaks("the aliasee has type i32, not ptr", |raw| {
        let one = raw.int(1);
        raw.global(G::Alias, TypeId::I8, &[(at::Alias::aliasee, one)]);
    });
    breaks("an argument that does not exist", |raw| {
        let attachment = [Word(1), raw.text("kind"), raw.module.intern(Tag::Node, 0, &[])];
        raw.fields.extend((at::Function::all_attachments..).zip(attachment));
    });
    warns("a local symbol has no visibility", |raw| {
        raw.fields.extend([(at::Function::linkage, Word(Linkage::PRIVATE.0)), (at::Function::visibility, Word(1))]);
    });
}

#[test]
fn names_are_not_given_twice() {
    let twice = |raw: &mut Raw, tag: Tag, kind: u8, rest: &[Word]| {
        let words = [&[raw.text("name")], rest].concat();
        (0..2).for_each(|_| _ = raw.module.push_record(tag, kind, Storage::Distinct, &words));
    };
    breaks("another comdat has this name", |raw| twice(raw, Tag::Comdat, 0, &[]));
    warns("another type has this name", |raw| twice(raw, Tag::Type, types::Kind::NamedStruct as u8, &[NULL, NULL]));
    breaks("other named metadata has this name", |raw| (0..2).for_each(|_| raw.keep(TypeId::I8.0)));
    breaks("another global has this name", |raw| {
        let name = raw.text("f");
        raw.global(G::Variable, TypeId::I8, &[(at::Variable::name, name)]);
    });
}

#[test]
fn attributes_stand_in_their_places() {
    // `place` is 0 for the function, 1 for the result, and then each parameter.
    let attribute = |message: &str, place: usize, kind: A, words: &[Word]| {
        breaks(message, |raw| {
            raw.value(TypeId::PTR);
            let (attribute, mut sets) = (raw.module.intern(Tag::Attribute, kind as u8, words), vec![NULL; place]);
            sets.push(raw.module.attribute_set_word(&[attribute]));
            raw.fields.push((at::Function::attributes, raw.module.attribute_list_word(&sets)));
        });
    };
    let name = |name: AttributeName| Word(name.0);
    attribute("the function cannot have the attribute `nonnull`", 0, A::Flag, &[name(AttributeName::NONNULL)]);
    attribute("the result cannot have the attribute `returned`", 1, A::Flag, &[name(AttributeName::RETURNED)]);
    attribute("parameter 0 cannot have the attribute `cold`", 2, A::Flag, &[name(AttributeName::COLD)]);
    attribute("past the last parameter", 3, A::Flag, &[name(AttributeName::NOUNDEF)]);
    attribute("the unknown attribute 127", 0, A::Flag, &[Word(127)]);
    attribute("the unknown attribute 4000", 0, A::Flag, &[Word(4000)]);
    attribute("the wrong sort of value", 2, A::Flag, &[name(AttributeName::ALIGN)]);
    attribute("not a power of two", 2, A::Integer, &[name(AttributeName::ALIGN), Word(3)]);
    attribute("`byval` without a type", 2, A::Typed, &[name(AttributeName::BYVAL)]);
    attribute("ranges that rise", 2, A::RangeList, &[name(AttributeName::INITIALIZES)]);
}

#[test]
fn a_struct_does_not_contain_itself() {
    breaks("%s contains itself", |raw| {
        let words = [raw.text("s"), NULL, NULL, Word::new(Tag::Type, raw.module.table(Tag::Type).len())];
        raw.module.push_record(Tag::Type, types::Kind::NamedStruct as u8, Storage::Distinct, &words);
    });
}

#[test]
fn the_data_layout_is_well_formed() {
    for layout in ["x", "e-", "i8:7", "i32:64:32", "p:0:8", "p:32:32:32:64", "m:q", "n0", "Fx8", "ni:0"] {
        breaks("the data layout has a malformed part", |raw| raw.module.set_data_layout(layout));
    }
}

#[test]
fn nodes_have_the_storage_and_the_order_that_their_kinds_need() {
    use nodes::Kind as N;
    // `u32::MAX` stands for the node itself.
    let node = |message: &str, kind: N, storage: Storage, words: &[u32]| {
        breaks(message, |raw| {
            let own = Word::new(Tag::Node, raw.module.table(Tag::Node).len());
            let words: Vec<Word> = words.iter().map(|&word| if word == u32::MAX { own } else { Word(word) }).collect();
            raw.module.push_record(Tag::Node, kind as u8, storage, &words);
            raw.keep(own);
        });
    };
    node("an assignment id must be distinct", N::AssignId, Storage::Uniqued, &[]);
    node(
        "the definition of a subprogram must be distinct",
        N::Subprogram,
        Storage::Uniqued,
        &[0, 0, 0, 0, 0, 0, 0, 0, 8],
    );
    node("within each other in a cycle", N::LexicalBlock, Storage::Distinct, &[u32::MAX]);
    node("`file:` must be a file", N::CompileUnit, Storage::Distinct, &[]);
    node("`var:` must be a global variable", N::GlobalVariableExpression, Storage::Uniqued, &[]);
    node("a temporary node was never replaced", N::Tuple, Storage::Temporary, &[]);
}

#[test]
fn uniqued_entries_are_stored_once_where_the_roots_reach() {
    let with_twins = |is_reached: bool| {
        let mut module = module(Release::LLVM_22, |raw| {
            let strings = [(); 2].map(|()| Word::new(Tag::String, raw.module.strings.push(b"twin")));
            let nodes = [(); 2].map(|()| raw.module.push_record(Tag::Node, 0, Storage::Uniqued, &[]));
            let all = raw.module.push_record(Tag::Node, 0, Storage::Distinct, [strings, nodes].as_flattened());
            raw.module.named_metadata.push(crate::ir::module::NamedData {
                name: NULL,
                nodes: vec![if is_reached { all } else { nodes[0] }],
            });
        });
        module.shrink_to_fit();
        module.faults().iter().map(|fault| fault.message().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(with_twins(true), ["the string \"twin\" is stored twice", "a uniqued node is stored twice"]);
    assert!(with_twins(false).is_empty());
}
