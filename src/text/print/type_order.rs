//! The structs that the text defines, in the order in which LLVM finds them.

use bitvec::vec::BitVec;

use crate::ir::globals::{Kind, at};
use crate::ir::word::{Tag, Word};
use crate::ir::{Instruction, Module, types};
use crate::text::syntax::node_layout::push_operands;

struct Finder<'m> {
    module: &'m Module,
    /// In the order of `Tag::TABLES`.
    seen: [BitVec; 8],
    stack: Vec<Word>,
    types: Vec<Word>,
    found: Vec<Word>,
    /// How many structs there are to find.
    total: usize,
}

pub(super) fn identified_structs(module: &Module) -> Vec<Word> {
    let is_struct = |&ty: &Word| module.record(ty).kind == types::Kind::NamedStruct as u8;
    let total = module.live(Tag::Type).filter(is_struct).count();
    let seen = module.tables.each_ref().map(|table| BitVec::repeat(false, table.len()));
    let mut finder = Finder { module, seen, stack: Vec::new(), types: Vec::new(), found: Vec::new(), total };
    finder.search_as_llvm();
    finder.search_the_rest();
    finder.found
}

impl Finder<'_> {
    fn is_done(&self) -> bool {
        self.found.len() == self.total
    }

    fn search_as_llvm(&mut self) {
        let module = self.module;
        let searched: [(Kind, &[usize]); 4] = [
            (Kind::Variable, &[at::Variable::initializer]),
            (Kind::Alias, &[at::Alias::aliasee]),
            (Kind::IFunc, &[]),
            (
                Kind::Function,
                &[at::Function::attributes, at::Function::personality, at::Function::prefix, at::Function::prologue],
            ),
        ];
        for (kind, fields) in searched {
            for global in module.globals_of(kind) {
                if self.is_done() {
                    return;
                }
                self.visit(global.value_type().0);
                fields.iter().for_each(|&field| self.visit(global.record.word(field)));
                let mut records: Vec<Instruction<'_>> = Vec::new();
                for inst in
                    module.body(global.id).iter().flat_map(|body| body.blocks()).flat_map(|block| block.entries())
                {
                    if inst.is_debug_record() {
                        records.push(inst);
                    } else {
                        self.instruction(inst);
                        records.drain(..).for_each(|record| self.leaves(record, |word| word.is(Tag::Constant)));
                    }
                }
            }
        }
        module.named_metadata.iter().flat_map(|named| &named.nodes).for_each(|&node| self.visit(node));
    }

    /// LLVM does not look everywhere, and then prints text that uses a type which it does not define.
    fn search_the_rest(&mut self) {
        let module = self.module;
        for global in module.globals() {
            if self.is_done() {
                return;
            }
            global.record.words.iter().for_each(|&word| self.visit(word));
            let Some(body) = module.body(global.id) else { continue };
            for inst in body.blocks().flat_map(|block| block.entries()) {
                self.leaves(inst, |_| true);
                inst.location().iter().flat_map(|at| [at.scope, at.inlined_at]).for_each(|node| self.visit(node));
            }
        }
        for (key, value) in module.annotation_maps().flat_map(|map| map.iter()) {
            self.visit(key.0);
            self.visit(value.0);
        }
    }

    #[inline]
    fn leaves(&mut self, inst: Instruction<'_>, is_wanted: impl Fn(Word) -> bool) {
        inst.body.data.for_each_leaf(inst.record().words, &mut |word| {
            if is_wanted(word) {
                self.visit(word);
            }
        });
    }

    fn instruction(&mut self, inst: Instruction<'_>) {
        self.visit(inst.ty().0);
        if let Some(call) = inst.as_call() {
            let operands = call.bundles().map(|bundle| bundle.operands().words());
            for words in std::iter::once(call.arguments().words()).chain(operands) {
                inst.body.data.for_each_leaf(words, &mut |word| self.visit(word));
            }
            self.visit(inst.record().word(crate::ir::instructions::at::Call::callee));
            self.visit(call.attributes().into());
        } else {
            self.leaves(inst, |word| !word.is(Tag::Type));
            self.leaves(inst, |word| word.is(Tag::Type));
        }
        inst.body.data.attachment_words(inst.data).iter().for_each(|&word| self.visit(word));
    }

    #[inline]
    fn is_new(&self, word: Word) -> bool {
        word.is_record() && !word.is(Tag::Global) && !self.seen[word.table()][word.index()]
    }

    #[inline]
    fn visit(&mut self, word: Word) {
        if self.is_new(word) {
            self.search(word);
        }
    }

    fn search(&mut self, start: Word) {
        self.stack.push(start);
        while let Some(word) = self.stack.pop() {
            if !self.is_new(word) {
                continue;
            }
            self.seen[word.table()].set(word.index(), true);
            match word.tag() {
                Tag::Type => self.search_type(word),
                Tag::Node => push_operands(self.module.record(word), &mut self.stack),
                _ => self.stack.extend(self.module.record(word).words.iter().rev()),
            }
        }
    }

    /// Unlike all else, a type counts as seen from when it is put on the stack.
    fn search_type(&mut self, start: Word) {
        self.types.push(start);
        while let Some(ty) = self.types.pop() {
            let record = self.module.record(ty);
            if record.kind == types::Kind::NamedStruct as u8 {
                self.found.push(ty);
            }
            for &part in record.words.iter().rev().filter(|part| part.is(Tag::Type)) {
                if !self.seen[Tag::Type.table()].replace(part.index(), true) {
                    self.types.push(part);
                }
            }
        }
    }
}
