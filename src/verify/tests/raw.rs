//! Modules made word by word, so that they can break the rules which neither the builder nor LLVM's parser lets by.

use crate::ir::body::{BlockData, BodyData};
use crate::ir::instructions::Kind;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{ArgId, GlobalId, TypeId, constants, globals, types};
use crate::{Module, Release};

pub(super) const NULL: Word = Word::NULL;

pub(super) fn block(index: usize) -> Word {
    Word::new(Tag::Block, index)
}

pub(super) fn result(index: usize) -> Word {
    Word::new(Tag::Instruction, index)
}

/// A module with one function, `void @f(...)`, that gains a parameter for each value asked for.
pub(super) struct Raw {
    pub(super) module: Module,
    pub(super) body: BodyData,
    parameters: Vec<Word>,
    /// Fields of the function, by position.
    pub(super) fields: Vec<(usize, Word)>,
}

impl Raw {
    pub(super) fn value(&mut self, ty: TypeId) -> Word {
        self.parameters.push(ty.0);
        ArgId::at(self.parameters.len() - 1).0
    }

    pub(super) fn ty(&mut self, kind: types::Kind, words: &[Word]) -> TypeId {
        self.module.intern_type(kind, words)
    }

    pub(super) fn vector(&mut self, element: TypeId, length: u32) -> TypeId {
        self.ty(types::Kind::Vector, &[element.0, Word(length)])
    }

    pub(super) fn constant(&mut self, kind: constants::Kind, words: &[Word]) -> Word {
        self.module.intern_constant(kind, words).0
    }

    pub(super) fn int(&mut self, value: i32) -> Word {
        self.module.const_i32(value).0
    }

    pub(super) fn text(&mut self, text: &str) -> Word {
        self.module.string_word(text.as_bytes())
    }

    /// Adds an instruction, and ends the block if it is a terminator.
    pub(super) fn push(&mut self, kind: Kind, ty: TypeId, words: &[Word]) {
        self.body.push_inst(kind, ty, words);
        if kind.is_terminator() {
            self.end_block();
        }
    }

    pub(super) fn end_block(&mut self) {
        self.body.blocks.push(BlockData { name: NULL, end: self.body.insts.len() as u32 });
    }

    /// Makes a type, a constant or a node reachable.
    pub(super) fn keep(&mut self, word: Word) {
        let word = if word.is(Tag::Type) { self.constant(constants::Kind::Poison, &[word]) } else { word };
        let tuple = self.module.intern(Tag::Node, 0, &[word]);
        self.module.named_metadata.push(crate::ir::module::NamedData { name: NULL, nodes: vec![tuple] });
    }

    pub(super) fn global(&mut self, kind: globals::Kind, value_type: TypeId, fields: &[(usize, Word)]) -> Word {
        let mut words = vec![NULL; kind.schema().fields.len()];
        (words[globals::at::Variable::ty], words[globals::at::Variable::value_type]) = (TypeId::PTR.0, value_type.0);
        for &(position, word) in fields {
            words.resize(words.len().max(position + 1), NULL);
            words[position] = word;
        }
        self.module.push_record(Tag::Global, kind as u8, Storage::Distinct, &words)
    }
}

pub(super) fn module(release: Release, fill: impl FnOnce(&mut Raw)) -> Module {
    let mut raw =
        Raw { module: Module::new(release), body: BodyData::default(), parameters: Vec::new(), fields: Vec::new() };
    raw.module.ensure_interner();
    fill(&mut raw);
    if raw.body.blocks.last().is_none_or(|last| (last.end as usize) < raw.body.insts.len()) {
        raw.push(Kind::Unreachable, TypeId::VOID, &[]);
    }
    let signature = raw.ty(types::Kind::Function, &[&[TypeId::VOID.0, NULL], &raw.parameters[..]].concat());
    let fields = [&[(globals::at::Function::name, raw.text("f"))], &raw.fields[..]].concat();
    let function = raw.global(globals::Kind::Function, signature, &fields);
    raw.body.argument_names = vec![NULL; raw.parameters.len()];
    raw.module.set_body_data(GlobalId(function), Some(Box::new(raw.body)));
    raw.module
}

#[track_caller]
pub(super) fn breaks(message: &str, fill: impl FnOnce(&mut Raw)) {
    let faults = module(Release::LLVM_22, fill).faults();
    assert!(faults.iter().any(|fault| fault.message().contains(message)), "no `{message}` in {faults:#?}");
}

#[track_caller]
pub(super) fn warns(message: &str, fill: impl FnOnce(&mut Raw)) {
    let module = module(Release::LLVM_22, fill);
    module.verify().unwrap();
    let warnings = module.warnings();
    assert!(warnings.iter().any(|warning| warning.message().contains(message)), "no `{message}` in {warnings:#?}");
}
