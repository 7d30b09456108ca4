//! A module cut into the smallest modules that still hold each of its parts.
//!
//! A whole generated module nearly always breaks some rule, which hides whether the verifier sees its other faults.

use crate::ir::body::{BlockData, BodyData};
use crate::ir::module::NamedData;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{ArgId, GlobalId, Instruction, Module, Release, TypeId, Value, globals, instructions, nodes, types};

/// The module as one of another release, with nothing converted.
pub fn relabelled(module: &Module, release: Release) -> Module {
    let mut relabelled = module.clone();
    relabelled.release = release;
    relabelled
}

/// A module for the header, and one for each constant, node, attribute, global, instruction and annotation map.
///
/// `module` must be as it was generated or loaded, without edits.
pub fn pieces(module: &Module) -> Vec<Module> {
    let mut bare = module.clone();
    bare.ensure_interner();
    let mut header = Module::new(module.release());
    *header.header = module.header.clone();
    bare.set_assembly("");
    bare.bodies.clear();
    bare.named_metadata.clear();
    bare.annotation_maps.clear();
    for root in module.live(Tag::Global).chain(module.live(Tag::Comdat)).chain(module.named_types().map(|ty| ty.0)) {
        bare.erase_record(root);
    }
    let cut = |fill: &dyn Fn(&mut Piece<'_>)| {
        let mut piece = Piece { whole: module, module: bare.clone() };
        fill(&mut piece);
        piece.module
    };
    let mut pieces = vec![header];
    pieces.extend(module.live(Tag::Constant).map(|constant| cut(&|piece| piece.keep(constant))));
    pieces.extend(module.live(Tag::Node).map(|node| cut(&|piece| piece.keep_node(node))));
    pieces.extend(module.live(Tag::Attribute).map(|attribute| cut(&|piece| piece.keep_attribute(attribute))));
    for global in module.live(Tag::Global) {
        let fields = module.global(GlobalId(global)).code().schema().fields.len();
        // All of a global's random fields together are seldom valid, so they come one at a time.
        pieces.extend((0..=fields).map(|position| cut(&|piece| piece.keep_global(global, position))));
    }
    let entries = module.bodies().flat_map(|body| body.blocks()).flat_map(|block| block.entries());
    pieces.extend(entries.map(|inst| cut(&|piece| piece.keep_instruction(inst))));
    for map in module.annotation_maps() {
        pieces.push(cut(&|piece| {
            piece.module.insert_annotation_map(map.clone());
            map.iter().for_each(|(key, value)| piece.revive(&[key.0, value.0]));
        }));
    }
    pieces
}

struct Piece<'a> {
    whole: &'a Module,
    module: Module,
}

impl Piece<'_> {
    /// Brings back the roots that some words reach, each global as a plain declaration.
    fn revive(&mut self, words: &[Word]) {
        let (mut pending, mut seen) = (words.to_vec(), foldhash::HashSet::default());
        while let Some(word) = pending.pop() {
            if !word.is_record() || !seen.insert(word) {
                continue;
            }
            if self.module.record(word).storage == Storage::Erased {
                self.module.tables[word.table()].entries[word.index()].storage = Storage::Distinct;
                if word.is(Tag::Global) {
                    let global = self.whole.global(GlobalId(word));
                    let is_function = self.whole.ty(global.value_type()).as_function().is_some();
                    let kind = if is_function { globals::Kind::Function } else { globals::Kind::Variable };
                    self.rewrite_global(word, kind, &declaration(kind, global.ty(), global.value_type()));
                }
            }
            pending.extend(self.module.record(word).words);
        }
    }

    fn rewrite_global(&mut self, global: Word, kind: globals::Kind, words: &[Word]) {
        let table = self.module.table_mut(Tag::Global);
        table.rewrite(global.index(), words);
        table.entries[global.index()].kind = kind as u8;
    }

    fn keep(&mut self, metadata: Word) {
        self.revive(&[metadata]);
        let tuple = self.module.intern(Tag::Node, nodes::Kind::Tuple as u8, &[metadata]);
        self.module.named_metadata.push(NamedData { name: Word::NULL, nodes: vec![tuple] });
    }

    /// Keeps a node without the other nodes that it names.
    fn keep_node(&mut self, node: Word) {
        let record = self.whole.record(node);
        let words: Vec<Word> = record.words.iter().map(|&it| if it.is(Tag::Node) { Word::NULL } else { it }).collect();
        let words = nodes::Kind::of(record.kind).schema().trim(&words);
        let alone = self.module.push_record(Tag::Node, record.kind, Storage::Distinct, words);
        self.keep(alone);
    }

    fn keep_global(&mut self, word: Word, position: usize) {
        let global = self.whole.global(GlobalId(word));
        let mut words = declaration(global.code(), global.ty(), global.value_type());
        if matches!(global.code(), globals::Kind::Alias | globals::Kind::IFunc) {
            words[globals::at::Alias::aliasee] = global.record.word(globals::at::Alias::aliasee);
        }
        match words.get_mut(position) {
            Some(field) => *field = global.record.word(position),
            None => words.extend(global.attachment_words()),
        }
        self.revive(&[word]);
        self.rewrite_global(word, global.code(), &words);
        self.revive(&words);
    }

    fn add_global(&mut self, kind: globals::Kind, value_type: TypeId, field: (usize, Word)) -> Word {
        let ty = self.module.pointer_to(value_type, 0).unwrap_or(TypeId::PTR);
        let mut words = declaration(kind, ty, value_type);
        words[field.0] = field.1;
        self.revive(&words);
        self.module.push_record(Tag::Global, kind as u8, Storage::Distinct, &words)
    }

    /// Any attribute can stand on a variable.
    fn keep_attribute(&mut self, attribute: Word) {
        let set = self.module.attribute_set_word(&[attribute]);
        self.add_global(globals::Kind::Variable, TypeId::I8, (globals::at::Variable::attributes, set));
    }

    /// Makes a function with a parameter for each local value that the instruction uses, and a block to go to.
    fn keep_instruction(&mut self, inst: Instruction<'_>) {
        let (mut body, mut signature) = (BodyData::default(), vec![TypeId::VOID.0, Word::NULL]);
        let mut words = self.transplant(inst, inst.record().words, &mut body, &mut signature);
        if inst.data.kind.is_call() {
            words[instructions::at::Call::attributes] = Word::NULL;
        }
        body.push_inst(inst.data.kind, inst.ty(), &words);
        self.revive(&[inst.ty().0]);
        for needs_end in [!inst.is_terminator(), true] {
            if needs_end {
                body.push_inst(instructions::Kind::Unreachable, TypeId::VOID, &[]);
            }
            body.blocks.push(BlockData { name: Word::NULL, end: body.insts.len() as u32 });
        }
        body.argument_names = vec![Word::NULL; signature.len() - types::at::Function::parameters];
        let ty = self.module.intern_type(types::Kind::Function, &signature);
        let function = self.add_global(globals::Kind::Function, ty, (globals::at::Function::name, Word::NULL));
        self.module.set_body_data(GlobalId(function), Some(Box::new(body)));
    }

    /// This recurses only into groups, which nest three deep.
    fn transplant(
        &mut self,
        inst: Instruction<'_>,
        words: &[Word],
        body: &mut BodyData,
        signature: &mut Vec<Word>,
    ) -> Vec<Word> {
        self.revive(words);
        let transplant = |&word: &Word| match (word.tag(), Value::from_word(word)) {
            (Tag::Instruction | Tag::Argument, Some(value)) => {
                signature.push(self.whole.value_type(inst.body.function(), value).0);
                ArgId::at(signature.len() - 1 - types::at::Function::parameters).0
            }
            (Tag::Block, _) => Word::new(Tag::Block, 1),
            (Tag::Group, _) => {
                let (kind, inner) = inst.body.data.group(word);
                let inner = self.transplant(inst, inner, body, signature);
                body.push_group(kind, &inner)
            }
            _ => word,
        };
        words.iter().map(transplant).collect()
    }
}

fn declaration(kind: globals::Kind, ty: TypeId, value_type: TypeId) -> Vec<Word> {
    let mut words = vec![Word::NULL; kind.schema().fields.len()];
    (words[globals::at::Variable::ty], words[globals::at::Variable::value_type]) = (ty.0, value_type.0);
    words
}
