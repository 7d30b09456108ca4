//! The records of globals, and the module's other roots.

use super::remap::whole_record;
use super::{Lowerer, Lowering};
use crate::ir::globals::{Kind, at};
use crate::ir::release::{Feature, InReleases, Releases, Rule, since};
use crate::ir::word::{Tag, Word};
use crate::ir::{CallingConvention, ConstId, DllStorage, GlobalId, Linkage, TypeId};

/// The largest alignment of the releases without `Feature::LargeAlignments`, as a field holds it.
pub(super) const SMALL_ALIGNMENT: Word = Word(30);

/// The releases in which a function that is only declared can have a subprogram, for the sites that call it.
const DESCRIBED_DECLARATIONS: Releases = since(9);

impl Lowerer<'_> {
    pub(super) fn lower_global(&mut self, id: GlobalId) {
        if self.intrinsics.is_planned(id.0) {
            return;
        }
        let global = self.module.global(id);
        let kind = global.code();
        if global.linkage() == Linkage::EXTERN_WEAK
            && global.dll_storage() == DllStorage::DLLIMPORT
            && self.loses(Rule::WeakImports)
        {
            self.refuse("`extern_weak` with `dllimport`", Rule::WeakImports);
        }
        let (fields, mut words) = (kind.schema().fields, whole_record(self.module, id.0));
        let attachments = words.split_off(fields.len());
        for (field, word) in fields.iter().zip(&mut words).filter(|(_, word)| !word.is_null()) {
            if self.has(field.releases) {
                *word = self.word(*word);
            } else {
                let is_instrumentation =
                    field.releases == Feature::GlobalSanitizer.releases() && kind == Kind::Variable;
                let rule = if is_instrumentation { Lowering::Instrumentation } else { Lowering::Placement };
                self.note(rule, format!("`{}` of a global", field.name));
                *word = Word::NULL;
            }
        }
        match kind {
            Kind::Variable => self.check_object_alignment(words[at::Variable::align]),
            Kind::Function => {
                self.check_object_alignment(words[at::Function::align]);
                let signature = self.module.record(words[at::Function::value_type]).words;
                if self.attributes.has_vector_alignments {
                    let types: Vec<TypeId> =
                        signature.iter().filter(|word| word.is(Tag::Type)).map(|&ty| TypeId(ty)).collect();
                    self.drop_vector_alignments(&mut words[at::Function::attributes], &types);
                }
                self.check_convention(words[at::Function::calling_convention]);
                if self.module.ty(TypeId(words[at::Function::ty])).address_space() != Some(0) {
                    self.require(Feature::FunctionAddressSpace);
                }
            }
            Kind::Alias | Kind::IFunc => {}
        }
        for &[argument, name, node] in attachments.as_chunks().0 {
            if kind == Kind::IFunc && !self.has(Rule::IFuncAttachments) {
                self.note(Lowering::Attachment, "an attachment of an ifunc");
            } else if self.is_early_subprogram(id, argument, name) {
                self.note(Lowering::DebugNode, "the subprogram of a function that is only declared");
            } else if let Some(node) = self.lower_global_attachment(argument, name, node) {
                words.extend([argument, name, node]);
            }
        }
        self.module.table_mut(Tag::Global).rewrite(id.index(), &words);
    }

    fn is_early_subprogram(&self, id: GlobalId, argument: Word, kind: Word) -> bool {
        let is_declared = self.module.global(id).as_function().is_some() && self.module.body_data(id).is_none();
        !self.has(DESCRIBED_DECLARATIONS) && is_declared && argument.is_null() && self.module.bytes(kind) == b"dbg"
    }

    pub(super) fn require(&mut self, feature: Feature) {
        if !self.has(feature) {
            self.refuse(feature.description(), feature);
        }
    }

    pub(super) fn check_object_alignment(&mut self, align: Word) {
        if align > SMALL_ALIGNMENT {
            self.require(Feature::LargeAlignments);
        }
    }

    #[inline]
    pub(super) fn check_convention(&mut self, convention: Word) {
        if !convention.is_null()
            && let Some(releases) = CallingConvention::NAMES.releases_of(convention.0.into())
            && self.loses(releases)
        {
            self.refuse(format_args!("the convention `{:?}`", CallingConvention(convention.0)), releases);
        }
    }

    pub(super) fn lower_assembly(&mut self) {
        if !self.has(Feature::AsmProperties) && !self.module.header.assembly_targets.is_empty() {
            self.note(Lowering::Processor, Feature::AsmProperties.description());
            self.module.header.assembly_targets.clear();
        }
    }

    pub(super) fn lower_other_roots(&mut self) {
        self.module.named_metadata.iter().flat_map(|named| &named.nodes).for_each(|&node| self.nodes.reach(node));
        let mut maps = std::mem::take(&mut *self.module.annotation_maps);
        for map in &mut maps {
            map.rewrite(|(key, value)| (TypeId(self.word(key.0)), ConstId(self.word(value.0))));
        }
        *self.module.annotation_maps = maps;
    }
}
