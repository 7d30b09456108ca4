//! Well-typed modules that the bitcode of their release can express.

mod attributes;
mod bodies;
mod constants;
mod nodes;
mod operations;
mod spellable;
mod types;

use foldhash::HashMap;

use super::fields::Generator;
use crate::ir::globals::{Kind, at};
use crate::ir::release::{Feature, InReleases};
use crate::ir::schema::Schema;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{AnnotationMap, ConstId, GlobalId, TypeId};
use crate::text::syntax::accepted::Accepted;

/// What an exportable module has decided so far.
#[derive(Default)]
pub(super) struct Typing {
    has_typed_pointers: bool,
    /// Constants and globals, by type.
    constants: HashMap<TypeId, Vec<Word>>,
    /// The function being made, and the arguments and results that it has so far.
    function: Option<GlobalId>,
    values: Vec<(TypeId, Word)>,
    /// How many nodes have been given a number of their own.
    marks: u32,
}

impl Generator<'_> {
    fn has(&self, row: impl InReleases) -> bool {
        self.module.has(row)
    }

    /// Empties the fields that the release lacks.
    fn keep_to_release(&self, schema: &Schema, words: &mut [Word]) {
        let lacking = schema.fields.iter().zip(words).filter(|(field, _)| !self.has(field.releases));
        lacking.for_each(|(_, word)| *word = Word::NULL);
    }

    pub(super) fn exportable_module(&mut self) {
        self.typing.has_typed_pointers =
            self.has(Feature::TypedPointers) && (!self.has(Feature::OpaquePointers) || self.choose.one_in(2));
        self.typing.has_typed_pointers &= !self.is_spellable || self.has(Accepted::StarsAsTypes);
        self.header();
        self.storable_types();
        self.comdats();
        let mut defined: Vec<(GlobalId, usize)> = Vec::new();
        for _ in 0..self.count(8) {
            let kind = if self.choose.one_in(2) { self.choose.pick(Kind::ALL) } else { Kind::Function };
            let is_defined = kind == Kind::Function && !self.choose.one_in(3);
            let global = self.declare(kind, is_defined);
            if is_defined {
                defined.push((global, 1 + self.choose.below(5)));
            }
        }
        self.constants(&defined);
        self.attributes(Self::attribute);
        self.exportable_nodes();
        for global in self.pool(Tag::Global).to_vec() {
            self.define(GlobalId(global), defined.iter().any(|function| function.0.0 == global));
        }
        for (function, blocks) in defined {
            self.body(function, blocks);
        }
        self.named_metadata();
        for _ in 0..self.choose.below(3) {
            let mut map = AnnotationMap::new(self.choose.bytes());
            for _ in 0..self.choose.below(4) {
                let (key, value) = (self.type_where(Self::fits_in_variable), ConstId(self.some_constant()));
                if self.fits_in_variable(self.module.constant(value).ty()) {
                    map.put(key, value);
                }
            }
            self.module.insert_annotation_map(map);
        }
    }

    fn header(&mut self) {
        const TARGETS: [(&str, &str); 4] = [
            ("", ""),
            ("x86_64-unknown-linux-gnu", "e-m:e-i64:64-f80:128-n8:16:32:64-S128"),
            ("arm64-apple-macosx14.0.0", "e-m:o-i64:64-i128:128-n32:64-S128"),
            ("wasm32-unknown-unknown", "e-m:e-p:32:32-i64:64-n32:64-S128"),
        ];
        let (triple, layout) = self.choose.pick(&TARGETS);
        self.module.set_target_triple(triple);
        self.module.set_data_layout(layout);
        self.module.set_source_filename(self.choose.bytes());
        let targets: &[&[u8]] = if self.has(Feature::AsmProperties) { &[b"", b"a", b"+b,-c"] } else { &[b""] };
        let part = |_| (self.choose.bytes(), self.choose.pick(targets).to_vec(), self.choose.pick(targets).to_vec());
        let mut parts: Vec<_> = (0..2).map(part).collect();
        // The parser drops an empty line.
        parts.iter_mut().for_each(|part| part.0.retain(|&byte| byte != b'\n' || !self.is_spellable));
        self.module.set_assembly_parts(parts).expect("no target holds a zero byte");
    }

    fn declare(&mut self, kind: Kind, is_defined: bool) -> GlobalId {
        let is_code = matches!(kind, Kind::Function | Kind::IFunc);
        let value_type = if is_code { self.signature(!is_defined) } else { self.storable_type() };
        let mut words = vec![Word::NULL; kind.schema().fields.len()];
        let is_anywhere = kind != Kind::Function || self.has(Feature::FunctionAddressSpace);
        words[at::Variable::ty] =
            if is_anywhere { self.pointer_to(value_type) } else { self.pointer_in(0, value_type) }.0;
        words[at::Variable::value_type] = value_type.0;
        let global = self.module.push_record(Tag::Global, kind as u8, Storage::Distinct, &words);
        self.offer_constant(global);
        GlobalId(global)
    }

    fn define(&mut self, id: GlobalId, has_body: bool) {
        let global = self.module.global(id);
        let (kind, ty, value_type) = (global.code(), global.ty(), global.value_type());
        let mut words = self.record_with(kind.schema(), |_| 0);
        words[at::Variable::ty] = ty.0;
        words[at::Variable::value_type] = value_type.0;
        words[at::Variable::name] = self.unique_name(words[at::Variable::name]);
        self.keep_to_release(kind.schema(), &mut words);
        let mut leave_out = |position: usize| words[position] = Word::NULL;
        match kind {
            Kind::Variable => {
                if !words[at::Variable::initializer].is_null() {
                    words[at::Variable::initializer] = self.constant(value_type);
                }
            }
            Kind::Function => leave_out(at::Function::thread_local),
            Kind::Alias => words[at::Alias::aliasee] = self.constant(ty),
            Kind::IFunc => {
                [at::IFunc::dll_storage, at::IFunc::thread_local, at::IFunc::unnamed_addr]
                    .into_iter()
                    .for_each(leave_out);
                words[at::IFunc::resolver] = self.pick(Tag::Global);
            }
        }
        if self.is_spellable {
            self.make_global_spellable(id, has_body, &mut words);
        }
        if kind != Kind::Alias {
            let arguments = if kind == Kind::Function { self.parameters(value_type).len() } else { 0 };
            words.extend(self.global_attachments(arguments));
        }
        self.fill(id.0, &words);
    }
}
