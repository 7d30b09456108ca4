//! Taking a module down to an older release, in place.
//!
//! The steps that need the module's own release come first: kernel annotations, `half` and padding. One pass then applies all
//! other rules, from the roots down, so that garbage is neither reported nor refused. Pointers become typed last, and
//! so no other rule has to think of casts.

mod assembly;
mod atomics;
mod attachments;
mod attributes;
mod body;
mod calls;
mod debug_nodes;
mod declarations;
mod emit;
mod expand;
mod globals;
mod halves;
mod intrinsics;
mod kernels;
mod layout;
mod lists;
mod module_flags;
mod nodes;
mod padding;
mod pointers;
mod remap;
mod stream;
mod strings;
#[cfg(test)]
mod tests;
mod values;
mod variables;

use std::borrow::Cow;
use std::fmt::Display;

use foldhash::HashMap;

use self::remap::{Memo, Remap};
use self::stream::Stream;
use super::report::{Log, Obstacle};
use super::rules::Lowering;
use crate::error::Result;
use crate::ir::release::{Feature, InReleases, Rule};
use crate::ir::word::{Tag, Word};
use crate::ir::{DataLayout, GlobalId, Module, Release, TypeId, types};

/// If the log has a refusal afterwards, the module is of no use.
pub(super) fn lower(module: &mut Module, to: Release, wants_typed_pointers: bool, log: &mut Log) -> Result<()> {
    let (from, was_typed) = (module.release(), has_typed_pointers(module));
    let makes_pointers_typed = wants_typed_pointers && !was_typed;
    let has_pointers = module.live(Tag::Global).next().is_some() || module.has(Feature::OpaquePointers);
    // Raising leaves the fields that a vendor's LLVM had before their time.
    let has_work = from != to || from != log.source_release() && !module.header.vendor_operands.is_empty();
    if !(has_work || makes_pointers_typed && has_pointers) {
        return Ok(());
    }
    if let Cow::Owned(packed) = module.packed()? {
        *module = packed;
    }
    module.ensure_interner();
    if has_work {
        kernels::annotate(module, to, log)?;
        halves::define_conversions(module, to, log)?;
        let layouts = layout::lower(module, to, log);
        padding::pad(module, &layouts, to, was_typed, log);
        module.release = to;
        module.header.producer = Module::new(to).producer().into();
        module.header.vendor_operands.clear();
        Lowerer::new(module, from, layouts.new, was_typed, log).run()?;
    }
    if makes_pointers_typed && !log.has_refusals() {
        pointers::make_typed(module, log)?;
    }
    lists::drop_implied_pointees(module, log);
    // Records were changed in place, behind the back of all three.
    (module.interner, module.symbols, module.edits) = Default::default();
    // Two that differed only in what the release lacks are now one.
    module.merge_repeats(&Tag::TABLES);
    Ok(())
}

fn has_typed_pointers(module: &Module) -> bool {
    let is_typed = |ty: Word| module.type_code(TypeId(ty)) == types::Kind::TypedPointer;
    let first = module.live(Tag::Global).next().map(|global| module.global(GlobalId(global)).ty().0);
    module.has(Feature::TypedPointers) && first.map_or_else(|| module.live(Tag::Type).any(is_typed), is_typed)
}

fn obstacle(construct: impl Display, row: impl InReleases) -> Obstacle {
    Obstacle { construct: construct.to_string(), oldest: row.releases().first.max(Release::OLDEST) }
}

/// Files a refusal under a global, or under none for null.
fn refuse_in(log: &mut Log, module: &Module, global: Word, obstacle: Obstacle) {
    log.refuse(obstacle, (!global.is_null()).then(|| module.global(GlobalId(global)).name()));
}

/// The pass that applies the rules. Its module already has the new release.
struct Lowerer<'m> {
    module: &'m mut Module,
    log: &'m mut Log,
    from: Release,
    to: Release,
    layout: DataLayout,
    has_typed_pointers: bool,
    /// Whether a vector is aligned beyond what the release can pass.
    has_vast_vectors: bool,
    /// The global that is being lowered, or null.
    global: Word,
    values: Memo,
    /// Why each type or constant that cannot be lowered cannot.
    obstacles: HashMap<Word, Obstacle>,
    attributes: attributes::Attributes,
    attachments: attachments::Attachments,
    intrinsics: intrinsics::Intrinsics,
    nodes: nodes::Nodes,
    variables: variables::Variables,
    frame: body::Frame,
    out: Stream,
}

impl<'m> Lowerer<'m> {
    fn new(module: &'m mut Module, from: Release, layout: DataLayout, is_typed: bool, log: &'m mut Log) -> Self {
        let is_vast =
            |ty: TypeId| module.vector_shape(ty).is_some() && calls::is_aligned_beyond_calls(module, &layout, ty);
        Self {
            has_vast_vectors: module.has(Rule::SmallByValAlign) && module.live(Tag::Type).map(TypeId).any(is_vast),
            from,
            to: module.release(),
            layout,
            has_typed_pointers: is_typed,
            global: Word::NULL,
            values: Memo::new(module, &[Tag::Type, Tag::Constant]),
            obstacles: HashMap::default(),
            attributes: attributes::Attributes::new(module),
            attachments: attachments::Attachments::new(module, from),
            intrinsics: Default::default(),
            nodes: nodes::Nodes::new(module, from),
            variables: Default::default(),
            frame: Default::default(),
            out: Stream::default(),
            module,
            log,
        }
    }

    fn run(mut self) -> Result<()> {
        let globals: Vec<Word> = self.module.live(Tag::Global).collect();
        self.lower_named_structs();
        self.plan_intrinsics(&globals);
        self.lower_assembly();
        self.lower_module_flags()?;
        for global in globals {
            self.global = global;
            self.lower_global(GlobalId(global));
            self.lower_body(GlobalId(global));
        }
        self.global = Word::NULL;
        self.lower_other_roots();
        self.lower_reached_nodes();
        self.erase_strays();
        self.out.move_block_addresses(self.module);
        self.count_attributes();
        self.count_records();
        Ok(())
    }

    #[inline]
    fn has(&self, row: impl InReleases) -> bool {
        self.to.has(row)
    }

    /// Whether the module's own release had something that its new one lacks.
    #[inline]
    fn loses(&self, row: impl InReleases) -> bool {
        self.from.has(row) && !self.to.has(row)
    }

    fn note(&mut self, rule: Lowering, construct: impl Into<Cow<'static, str>>) {
        self.log.count(rule, construct, 1);
    }

    #[cold]
    fn refuse(&mut self, construct: impl Display, row: impl InReleases) {
        self.refuse_for(obstacle(construct, row));
    }

    #[cold]
    fn refuse_for(&mut self, obstacle: Obstacle) {
        refuse_in(self.log, self.module, self.global, obstacle);
    }

    /// What a stored word becomes. One that cannot be lowered is refused, and stays.
    #[inline]
    fn word(&mut self, word: Word) -> Word {
        if !word.is_record() {
            return word;
        }
        match word.tag() {
            Tag::Type | Tag::Constant => {
                let lowered = self.remapped(word);
                if lowered.is_null() { self.refuse_again(word) } else { lowered }
            }
            Tag::Node => {
                self.nodes.reach(word);
                word
            }
            Tag::Global => self.address_of(word),
            Tag::AttributeList | Tag::AttributeSet => self.lower_attributes(word),
            _ => word,
        }
    }

    #[cold]
    fn refuse_again(&mut self, word: Word) -> Word {
        self.refuse_for(self.obstacles[&word].clone());
        word
    }
}
