//! Stating the alignments that older releases left to the data layout.

use super::Step;
use super::code::for_each_picked;
use crate::error::Result;
use crate::ir::instructions::{Kind, at};
use crate::ir::release::Feature;
use crate::ir::{Align, DataLayout, Module};

pub(super) fn align(module: &mut Module, step: Step) -> Result<()> {
    let (is_plain_stated, is_atomic_stated) =
        (step.loses(Feature::ImpliedAlignment), step.gains(Feature::AtomicAlignment));
    if !is_plain_stated && !is_atomic_stated {
        return Ok(());
    }
    let layout = DataLayout::with_first_fault(module).0;
    for_each_picked(
        module,
        |_, inst| {
            // The position of the alignment, and that of what gives the type, unless the result does.
            let (align, typed) = match inst.data.kind {
                Kind::Alloca if is_plain_stated => (at::Alloca::align, None),
                Kind::Load if is_plain_stated => (at::Load::align, None),
                Kind::Store if is_plain_stated => (at::Store::align, Some(at::Store::value)),
                Kind::AtomicRmw if is_atomic_stated => (at::AtomicRmw::align, None),
                Kind::CompareExchange if is_atomic_stated => {
                    (at::CompareExchange::align, Some(at::CompareExchange::expected))
                }
                _ => return None,
            };
            inst.record().word(align).is_null().then_some((align, typed))
        },
        |site, (position, typed)| {
            let (kind, mut words) = (site.kind(), site.words());
            let ty = match typed {
                Some(value) => site.type_of(words[value]),
                None if kind == Kind::Alloca => site.view().record().get(at::Alloca::allocated_type),
                None => site.view().ty(),
            };
            let measured = layout.of_type(site.module, ty)?;
            let align = match kind {
                Kind::Alloca => Some(measured.preferred_align()),
                Kind::Load | Kind::Store => Some(measured.align()),
                _ => measured.store_size().checked_next_power_of_two().and_then(Align::new),
            };
            words[position] = align.into();
            site.set_words(&words);
            Ok(())
        },
    )
}
