//! The callee's part of the stack: its `alloca`s, and its own copies of `byval` arguments.

use super::obstacles::{InlineObstacle as Obstacle, Judged, forbid};
use super::{Site, Source};
use crate::error::{Result, error};
use crate::ir::build::{AttributePlace, Builder, inst};
use crate::ir::instructions::Kind;
use crate::ir::release::{Releases, since};
use crate::ir::word::{BlockId, GlobalId, InstId, TypeId};
use crate::ir::{
    Align, AttributeKind, AttributeName, CallSite, DataLayout, DefaultSpaces, Instruction, InstructionKind, Module,
    TypeKind, Value,
};

/// The releases in which `llvm.stacksave` and `llvm.stackrestore` are overloaded by their pointer.
const OVERLOADED_STACK: Releases = since(18);

/// An argument that the callee has its own copy of.
pub(super) struct ByValue {
    position: usize,
    ty: TypeId,
    size: u64,
    align: Align,
}

/// Whether this is an `alloca` that, in an entry block, is a fixed part of the frame.
pub(super) fn is_static_alloca(module: &Module, inst: Instruction<'_>) -> bool {
    matches!(inst.kind(), InstructionKind::Alloca(it) if !it.is_inalloca() && module.constant_i64(it.count()).is_some())
}

impl Module {
    pub(super) fn by_value_arguments(&self, call: CallSite<'_>, callee: GlobalId) -> Judged<Vec<ByValue>> {
        let (mut found, mut layout) = (Vec::new(), None);
        let parameters = self.body_data(callee).map_or(0, |body| body.argument_names.len());
        for (position, argument) in call.arguments().enumerate().take(parameters) {
            let place = AttributePlace::Parameter(position as u32);
            let sets =
                [self.attributes_at(callee, place), call.attributes().and_then(|it| self.attribute_list(it).at(place))];
            let Some(byval) = sets.iter().find_map(|&set| self.find_attribute(set, AttributeName::BYVAL)) else {
                continue;
            };
            let pointer = self.ty(self.value_type(call.0.body.function, argument));
            let ty = match (byval.kind(), pointer.kind()) {
                (_, TypeKind::TypedPointer(pointer)) => Some(pointer.pointee()),
                (AttributeKind::Typed(typed), _) => typed.ty(),
                _ => None,
            };
            let layout = layout.get_or_insert_with(|| DataLayout::new(self).ok()).as_ref();
            let (ty, layout) = ty.zip(layout).ok_or(Obstacle::ByValue)?;
            let shape = layout.of_type(self, ty).map_err(|_| Obstacle::ByValue)?;
            let is_on_stack = pointer.address_space() == Some(layout.alloca_address_space());
            forbid(shape.is_scalable() || !is_on_stack, Obstacle::ByValue)?;
            let stated = sets.into_iter().filter_map(|set| self.attribute_value::<Align>(set));
            let align = stated.fold(shape.preferred_align(), Align::max);
            found.push(ByValue { position, ty, size: shape.size(), align });
        }
        Ok(found)
    }
}

impl Builder<'_> {
    pub(super) fn entry_block(&self) -> Result<BlockId> {
        self.data()?.first_block().ok_or_else(|| error!(Misuse, "{} has no block", self.name()))
    }

    fn stand_before(&mut self, inst: InstId, site: &Site) -> Result<()> {
        self.position_before(inst)?;
        self.set_location(self.location().or(site.location))
    }

    fn byte_pointer(&mut self) -> Result<TypeId> {
        let space = DefaultSpaces::of(self.module).stack;
        self.module.pointer_to(TypeId::I8, space)
    }

    /// Copies each `byval` argument to a new slot, which takes its place among the arguments.
    pub(super) fn copy_by_value(&mut self, site: &mut Site, arguments: &[ByValue]) -> Result<()> {
        for argument in arguments {
            let bytes = self.byte_pointer()?;
            let memcpy = self.module.declare_intrinsic("llvm.memcpy", &[bytes, bytes, TypeId::I64])?;
            self.position_at_start(self.entry_block()?)?;
            self.set_location(None)?;
            let slot = self.insert(inst::Alloca::new().allocated_type(argument.ty).align(argument.align))?;
            let original = std::mem::replace(&mut site.arguments[argument.position], slot.0);
            self.stand_before(site.call, site)?;
            let mut operands = Vec::new();
            for pointer in [slot.0, original].into_iter().filter_map(Value::from_word) {
                let is_bytes = self.type_of(pointer.into()) == bytes;
                operands.push(if is_bytes { pointer } else { self.bitcast(pointer, bytes)?.into() });
            }
            operands.extend([self.const_i64(argument.size as i64), self.const_bool(false)].map(Value::from));
            let copy = self.call(memcpy, &operands)?;
            self.set_attribute_value(copy, AttributePlace::Parameter(0), argument.align)?;
            site.is_tail = false;
        }
        Ok(())
    }

    fn stack_intrinsic(&mut self, name: &str) -> Result<GlobalId> {
        let overloads = Vec::from_iter(self.module.has(OVERLOADED_STACK).then_some(self.byte_pointer()?));
        self.module.declare_intrinsic(name, &overloads)
    }

    /// Notes where the stack stands, if the callee has `alloca`s that would otherwise pile up in a loop.
    pub(super) fn save_stack(&mut self, site: &Site, source: &Source) -> Result<Option<InstId>> {
        let body = source.body(self.module);
        let is_dynamic = |inst: Instruction<'_>| {
            inst.data.kind == Kind::Alloca
                && !(inst.block() == source.0.first_block() && is_static_alloca(self.module, inst))
        };
        if !body.instructions().any(is_dynamic) {
            return Ok(None);
        }
        let save = self.stack_intrinsic("llvm.stacksave")?;
        self.stand_before(site.call, site)?;
        self.call(save, &[]).map(Some)
    }

    pub(super) fn restore_stack(&mut self, site: &Site, saved: InstId, copied: &[InstId]) -> Result<()> {
        for &inst in copied {
            if self.instruction(inst)?.data.kind == Kind::Return {
                let restore = self.stack_intrinsic("llvm.stackrestore")?;
                self.stand_before(inst, site)?;
                self.call(restore, &[saved.into()])?;
            }
        }
        Ok(())
    }

    /// Moves before a call in the entry block what must stay in that block when it is split there.
    pub(super) fn keep_entry_allocas(&mut self, call: InstId) -> Result<()> {
        let (entry, body) = (self.entry_block()?, self.body()?);
        if self.block_of(call)? != entry {
            return Ok(());
        }
        let stays = |&inst: &InstId| {
            let inst = body.instruction(inst);

            is_static_alloca(self.module, inst) || self.module.callee_name(inst) == b"llvm.localescape"
        };
        let later = std::iter::successors(Some(call), |&inst| body.data.next_inst(entry, inst));
        for inst in later.filter(stays).collect::<Vec<_>>() {
            self.module.body_mut(self.function).place_inst(inst, entry, Some(call));
        }
        Ok(())
    }
}
