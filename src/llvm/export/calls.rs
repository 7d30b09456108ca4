//! The records of `call`, `invoke` and `callbr`, and of their operand bundles.

use super::Exporter;
use super::globals::convention_code;
use super::operands::is_metadata;
use super::refusal::{expressible, inexpressible};
use crate::error::Result;
use crate::ir::flags::FlagSet;
use crate::ir::instructions::{Call, Kind, at};
use crate::ir::release::Feature;
use crate::ir::schema::Record;
use crate::ir::word::{Tag, Word};
use crate::ir::{GlobalId, Module, TailCall, TypeId, TypeKind, types};
use crate::llvm::codes::call::{HAS_FLAGS, HAS_TYPE, INVOKE_HAS_TYPE, MUST_TAIL, NO_TAIL, TAIL};
use crate::llvm::codes::{BUNDLE_METADATA_MARKER, function};

/// The declarations of the intrinsics that debug records took the place of.
pub(super) fn debug_intrinsics(module: &Module) -> Vec<GlobalId> {
    let is_one = |name: &[u8]| {
        matches!(name.strip_prefix(b"llvm.dbg."), Some(b"value" | b"declare" | b"assign" | b"label" | b"addr"))
    };
    module.functions().filter(|function| is_one(function.name())).map(|function| function.id()).take(5).collect()
}

impl<'m> Exporter<'m> {
    pub(super) fn call_record(&mut self, kind: Kind, record: Record<'m>) -> Result<u32> {
        let (call, words) = (Call(record), record.words);
        if !words[at::Call::bundles].is_null() {
            self.write_bundles(words[at::Call::bundles])?;
        }
        self.push_attribute_list(words[at::Call::attributes])?;
        let convention = u64::from(convention_code(call.calling_convention())?);
        let code = match kind {
            Kind::Invoke => {
                self.push(convention | INVOKE_HAS_TYPE);
                self.push_blocks(&[words[at::Invoke::normal], words[at::Invoke::unwind]]);
                function::INVOKE
            }
            Kind::CallBranch => {
                self.require_kind(kind, kind.schema().label)?;
                let indirect = self.locals.body.group(words[at::CallBranch::indirect_targets]).1;
                self.push(convention << 1 | HAS_TYPE);
                self.push_blocks(&[words[at::CallBranch::default]]);
                self.push_len(indirect.len());
                self.push_blocks(indirect);
                function::CALLBR
            }
            _ => {
                let tail = match call.tail_call() {
                    TailCall::NONE => 0,
                    TailCall::TAIL => TAIL,
                    TailCall::MUSTTAIL => TAIL | MUST_TAIL,
                    TailCall::NOTAIL => NO_TAIL,
                    other => return Err(inexpressible(format_args!("{other:?}"))),
                };
                let has_flags = if words[at::Call::flags].is_null() { 0 } else { HAS_FLAGS };
                self.push(convention << 1 | HAS_TYPE | tail | has_flags);
                self.push_flags(call.flags(), FlagSet::FAST_MATH)?;
                function::CALL
            }
        };
        self.push_type(call.function_type())?;
        self.push_callee(words[at::Call::callee], call.function_type())?;
        self.push_arguments(kind, call.function_type(), &words[kind.schema().fields.len()..])?;
        Ok(code)
    }

    fn push_callee(&mut self, callee: Word, signature: TypeId) -> Result<()> {
        let is_mixed = self.forbidden_callees.contains(&GlobalId(callee));
        expressible!(!is_mixed, "calls of debug intrinsics in a module that has debug records");
        let ty = self.push_value(callee)?;
        self.check_pointee(ty, signature)
    }

    /// A reader refuses an access through anything but a pointer, and through a typed one to another type.
    #[inline]
    pub(super) fn check_pointee(&self, pointer: TypeId, accessed: TypeId) -> Result<()> {
        let fits = pointer == TypeId::PTR
            || match self.module.ty(pointer).kind() {
                TypeKind::TypedPointer(typed) => typed.pointee() == accessed,
                kind => matches!(kind, TypeKind::Pointer(_)),
            };
        expressible!(fits, "an access through a value that does not point to the type accessed");
        Ok(())
    }

    fn push_arguments(&mut self, kind: Kind, signature: TypeId, arguments: &[Word]) -> Result<()> {
        let signature = self.module.ty(signature).as_function();
        let signature = signature.ok_or_else(|| inexpressible("a call whose type is no function type"))?;
        let parameters = &signature.0.words[types::at::Function::parameters..];
        let is_enough =
            arguments.len() == parameters.len() || (arguments.len() > parameters.len() && signature.is_variadic());
        expressible!(is_enough, "a call with {} arguments for {} parameters", arguments.len(), parameters.len());
        for (&argument, &parameter) in arguments.iter().zip(parameters) {
            match TypeId(parameter) {
                TypeId::METADATA if is_metadata(argument) => self.push_relative(self.operand_metadata(argument)?),
                TypeId::LABEL => {
                    expressible!(
                        argument.is(Tag::Block) && kind != Kind::Invoke,
                        "this argument for a label parameter"
                    );
                    self.push_blocks(&[argument]);
                }
                ty => self.push_value_of(argument, ty)?,
            }
        }
        arguments[parameters.len()..].iter().try_for_each(|&argument| self.push_value(argument).map(drop))
    }

    fn write_bundles(&mut self, bundles: Word) -> Result<()> {
        let body = self.locals.body;
        for &bundle in body.group(bundles).1 {
            let words = body.group(bundle).1;
            let tag = self.bundle_tags.number(self.module.bytes(words[0]));
            self.push(tag);
            for &operand in &words[1..] {
                if is_metadata(operand) {
                    self.require(Feature::MetadataInBundles)?;
                    self.push(BUNDLE_METADATA_MARKER);
                    self.push_relative(self.operand_metadata(operand)?);
                } else {
                    self.push_value(operand)?;
                }
            }
            self.emit(function::OPERAND_BUNDLE);
        }
        Ok(())
    }
}
