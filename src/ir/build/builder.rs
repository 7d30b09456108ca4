//! The builder: where it stands in a function, and inserting there.

use super::InstructionFields;
use super::fields::Fields;
use super::ids::check_complete;
use crate::error::{Result, bail, ensure, error};
use crate::ir::body::BodyData;
use crate::ir::instructions::{Kind, at};
use crate::ir::schema::schemas;
use crate::ir::word::*;
use crate::ir::{Body, ConstantKind, DebugLoc, DefaultSpaces, Flags, Instruction, Module, TypeKind, Value, groups};

/// Builds and edits the body of one function.
///
/// It stands at a position, where it inserts, and stamps its debug location and chosen attachments on what it makes.
/// Operand types are checked and result types inferred. What depends on the whole function, such as dominance and
/// the places of terminators and phis, is left to `Module::verify`.
///
/// ```
/// use irpack::ir::TypeId;
/// use irpack::{Module, Release};
///
/// let mut module = Module::new(Release::LLVM_22);
/// let signature = module.function_type(TypeId::I32, &[TypeId::I32])?;
/// let double = module.add_function("double", signature)?;
/// let mut builder = module.builder(double)?;
/// let entry = builder.append_block("entry")?;
/// builder.position_at_end(entry)?;
/// let x = builder.argument(0)?;
/// let sum = builder.add(x, x)?;
/// builder.ret(sum)?;
/// # Ok::<(), irpack::Error>(())
/// ```
#[derive(Debug)]
pub struct Builder<'m> {
    pub(crate) module: &'m mut Module,
    pub(crate) function: GlobalId,
    /// A block, and what to insert before unless that is its end.
    pub(crate) position: Option<(BlockId, Option<InstId>)>,
    location: Option<DebugLoc>,
    /// The kinds stay unlisted in the module until an instruction gets one.
    stamps: Vec<(Vec<u8>, NodeId)>,
}

impl Module {
    /// A builder for a function, declared or defined. It has no position yet.
    pub fn builder(&mut self, function: GlobalId) -> Result<Builder<'_>> {
        let function = self.own_function(function)?;
        Ok(Builder { module: self, function, position: None, location: None, stamps: Vec::new() })
    }

    /// The type of any word that `own_in` has passed as a value.
    pub(crate) fn type_in(&self, function: GlobalId, word: Word) -> TypeId {
        Value::from_word(word).map_or(TypeId::VOID, |value| self.value_type(function, value))
    }

    pub(crate) fn own_location(&self, location: Option<DebugLoc>) -> Result<Option<DebugLoc>> {
        let own = |at: DebugLoc| {
            Ok(DebugLoc { scope: self.existing(at.scope)?, inlined_at: self.existing(at.inlined_at)?, ..at })
        };
        location.map(own).transpose()
    }
}

impl Builder<'_> {
    /// The module.
    pub fn module(&self) -> &Module {
        self.module
    }

    /// The module, for making types, constants and metadata on the way. Inside the arguments of another call, use
    /// [`const_i32`](Self::const_i32) and its kin.
    pub fn module_mut(&mut self) -> &mut Module {
        self.module
    }

    /// The function that is being built.
    pub fn function(&self) -> GlobalId {
        self.function
    }

    /// A view of the body. It is an error if there is no block yet.
    pub fn body(&self) -> Result<Body<'_>> {
        Ok(Body { function: self.function, data: self.data()?, strings: &self.module.strings })
    }

    /// A view of an instruction or debug record that is in a block.
    pub fn instruction(&self, inst: InstId) -> Result<Instruction<'_>> {
        self.module.check_local(self.function, self.module.word_of(inst))?;
        let view = self.body()?.instruction(inst);
        ensure!(view.data.kind != Kind::Placeholder, Misuse, "{inst:?} is a forward reference, not an instruction");
        Ok(view)
    }

    /// The argument at a position.
    pub fn argument(&self, position: usize) -> Result<ArgId> {
        let count = self.parameter_count();
        ensure!(position < count, Misuse, "{} has {count} arguments, so none at {position}", self.name());
        Ok(self.module.marked(ArgId::at(position)))
    }

    fn parameter_count(&self) -> usize {
        let signature = self.module.ty(self.module.global(self.function).value_type()).as_function();
        signature.map_or(0, |signature| signature.parameters().len())
    }

    pub(crate) fn name(&self) -> String {
        self.module.at(self.function)
    }

    pub(crate) fn data(&self) -> Result<&BodyData> {
        self.module.defined_body(self.function)
    }

    pub(crate) fn own(&mut self, value: impl Into<Value>) -> Result<Word> {
        self.module.own_in(self.function, self.module.word_of(value.into()))
    }

    pub(crate) fn type_of(&self, word: Word) -> TypeId {
        self.module.type_in(self.function, word)
    }

    /// The block of an instruction, which must be in one.
    pub(crate) fn block_of(&self, inst: InstId) -> Result<BlockId> {
        self.instruction(inst)?.block().ok_or_else(|| error!(Misuse, "{inst:?} is in no block"))
    }

    /// Adds a block after all others. The name may be empty, and gets a suffix if it is taken.
    pub fn append_block(&mut self, name: impl AsRef<[u8]>) -> Result<BlockId> {
        self.module.own(self.function)?;
        if self.module.body_data(self.function).is_none() {
            let body = BodyData { argument_names: vec![Word::NULL; self.parameter_count()], ..BodyData::default() };
            self.module.set_body_data(self.function, Some(Box::new(body)));
        }
        let name = self.module.claim_local_name(self.function, name.as_ref());
        let body = self.module.body_mut(self.function);
        let block = body.add_block(name);
        body.place_block(block, None);
        Ok(self.module.marked(block))
    }

    /// The block that the builder stands in.
    pub fn current_block(&self) -> Option<BlockId> {
        self.position.map(|(block, before)| before.and_then(|inst| self.block_of(inst).ok()).unwrap_or(block))
    }

    /// Stands at the end of a block, keeping the current location.
    pub fn position_at_end(&mut self, block: BlockId) -> Result<()> {
        self.own(block)?;
        self.position = Some((block, None));
        Ok(())
    }

    /// Stands at the first place in a block that is after its phis and its exception pad, and adopts the location of
    /// the instruction that follows, if one does. The block of a `catchswitch` takes only phis there.
    pub fn position_at_start(&mut self, block: BlockId) -> Result<()> {
        self.own(block)?;
        let (body, view) = (self.data()?, self.body()?.block(block));
        let leads =
            |inst: &Instruction<'_>| inst.data.kind == Kind::Phi || inst.data.kind.is_pad() && !inst.is_terminator();
        let last_leader = view.instructions().take_while(leads).last();
        let first = last_leader.map_or_else(|| body.first_inst(block), |leader| body.next_inst(block, leader.id()));
        let location = view.instructions().find(|inst| !leads(inst)).map_or(self.location, |inst| inst.location());
        (self.position, self.location) = (Some((block, first)), location);
        Ok(())
    }

    /// Stands just before an instruction, and adopts its location, or its lack of one.
    pub fn position_before(&mut self, inst: InstId) -> Result<()> {
        (self.position, self.location) = (Some((self.block_of(inst)?, Some(inst))), self.instruction(inst)?.location());
        Ok(())
    }

    /// Stands just after an instruction, and adopts its location, or its lack of one.
    pub fn position_after(&mut self, inst: InstId) -> Result<()> {
        self.position_before(inst)?;
        self.step_past(inst);
        Ok(())
    }

    /// Keeps the position meaningful when an instruction is about to leave its place.
    pub(crate) fn step_past(&mut self, inst: InstId) {
        if self.position.is_some_and(|(_, before)| before == Some(inst))
            && let (Ok(body), Ok(block)) = (self.data(), self.block_of(inst))
        {
            self.position = Some((block, body.next_inst(block, inst)));
        }
    }

    pub(crate) fn insertion_point(&self) -> Result<(BlockId, Option<InstId>)> {
        match self.position {
            Some((_, Some(before))) => Ok((self.block_of(before)?, Some(before))),
            Some((block, None)) => self.module.check_local(self.function, block.0).map(|()| (block, None)),
            None => bail!(Misuse, "the builder of {} has no position; call `position_at_end` first", self.name()),
        }
    }

    /// The insertion point, if an instruction of this kind can ever stand there.
    pub(crate) fn insertion_point_for(&self, kind: Kind) -> Result<(BlockId, Option<InstId>)> {
        let (block, before) = self.insertion_point()?;
        let body = self.data()?;
        let is_code = kind != Kind::Phi && !kind.is_pad() && !kind.is_terminator() && !kind.is_debug_record();
        let has_switch = body.last_inst(block).is_some_and(|last| body.insts[last.index()].kind == Kind::CatchSwitch);
        ensure!(
            !(is_code && has_switch && before.is_some()),
            Misuse,
            "only a phi can stand before the `catchswitch` of {block:?}"
        );
        Ok((block, before))
    }

    /// The location that is stamped on what the builder makes.
    pub fn location(&self) -> Option<DebugLoc> {
        self.location
    }

    /// Sets the location that is stamped on what the builder makes from now on.
    pub fn set_location(&mut self, location: impl Into<Option<DebugLoc>>) -> Result<()> {
        self.location = self.module.own_location(location.into())?;
        Ok(())
    }

    /// Stamps an attachment on every instruction that the builder makes from now on. `None` stops that.
    pub fn stamp(&mut self, kind: impl AsRef<[u8]>, node: impl Into<Option<NodeId>>) -> Result<()> {
        let kind = kind.as_ref();
        crate::ir::edit::attachments::check_instruction_kind(kind, self.stamps.len())?;
        let node = node.into().map(|node| self.module.own(node)).transpose()?;
        self.stamps.retain(|stamp| stamp.0 != kind);
        self.stamps.extend(node.map(|node| (kind.to_vec(), node)));
        Ok(())
    }

    /// Inserts any instruction or debug record, described by field name.
    ///
    /// A call takes its `function_type` and `calling_convention` from its callee unless they are set. An `alloca` is
    /// of one element, in the data layout's address space. Without `align`, LLVM uses the alignment of the type.
    pub fn insert(&mut self, description: impl Into<InstructionFields>) -> Result<InstId> {
        let mut fields = description.into().0;
        let kind = Kind::of(fields.kind);
        let (block, before) = self.insertion_point_for(kind)?;
        ensure!(kind != Kind::Placeholder, Misuse, "a placeholder is made by `forward_reference`");
        let mut words = self.module.apply_fields(Some(self.function), kind.schema(), &[], &fields)?;
        self.fill_defaults(kind, &mut words, &mut fields)?;
        let ty = self.check_record(kind, &mut words, fields.result_type)?;
        let location = self.module.own_location(self.location)?;
        let mut attachments = Vec::new();
        if kind.is_debug_record() {
            ensure!(location.is_some(), Misuse, "a debug record needs a location; call `set_location` first");
        } else {
            for (kind, node) in &self.stamps {
                attachments.extend([self.module.bytes_word(kind), self.module.resolve(node.0)]);
            }
            self.module.sort_attachments::<2>(&mut attachments);
        }
        let body = self.module.body_mut(self.function);
        let inst = body.push_inst(kind, ty, &words);
        body.insts[inst.index()].location = location.map_or(0, |location| body.push_location(location));
        body.place_inst(inst, block, before);
        self.module.store_inst(self.function, inst, &words, &attachments, Word::NULL);
        Ok(self.module.marked(inst))
    }

    fn fill_defaults(&mut self, kind: Kind, words: &mut [Word], fields: &mut Fields) -> Result<()> {
        if kind.is_call() && !words[at::Call::callee].is_null() {
            let is_known = self.follow_callee(words, fields);
            ensure!(is_known, Misuse, "an indirect call needs its `function_type`; use `call_indirect`");
        }
        if kind == Kind::Alloca && !words[at::Alloca::allocated_type].is_null() {
            if !fields.sets(at::Alloca::count) {
                words[at::Alloca::count] = self.module.const_i32(1).0;
            }
            if fields.result_type.is_none() {
                let (allocated, space) = (words[at::Alloca::allocated_type], DefaultSpaces::of(self.module).stack);
                fields.result_type = Some(self.module.pointer_to(TypeId(allocated), space)?);
            }
        }
        Ok(())
    }

    /// Gives a call the signature and calling convention of its callee, where that has them and `fields` does not.
    /// It tells whether either had a signature.
    pub(crate) fn follow_callee(&mut self, words: &mut [Word], fields: &Fields) -> bool {
        let callee = words[at::Call::callee];
        let function = callee.is(Tag::Global).then(|| self.module.global(GlobalId(callee)).as_function());
        if let Some(function) = function.flatten().filter(|_| !fields.sets(at::Call::calling_convention)) {
            words[at::Call::calling_convention] = self.module.int_word(function.calling_convention().0.into());
        }
        let signature = self.signature_of(callee).filter(|_| !fields.sets(at::Call::function_type));
        words[at::Call::function_type] = signature.map_or(words[at::Call::function_type], Word::from);
        signature.is_some() || fields.sets(at::Call::function_type)
    }

    fn signature_of(&self, callee: Word) -> Option<TypeId> {
        let constant = Value::from_word(callee).and_then(Value::as_constant).map(|id| self.module.constant(id).kind());
        let ty = match (constant, self.module.ty(self.type_of(callee)).kind()) {
            (Some(ConstantKind::Global(global)), _) => self.module.global(global).value_type(),
            (Some(ConstantKind::InlineAsm(asm)), _) => asm.function_type(),
            (_, TypeKind::TypedPointer(pointer)) => pointer.pointee(),
            _ => return None,
        };
        self.module.ty(ty).as_function().map(|_| ty)
    }

    /// Brings a record with all its fields to its stored form, checks its types, and gives the type of its result.
    pub(crate) fn check_record(&mut self, kind: Kind, words: &mut [Word], stated: Option<TypeId>) -> Result<TypeId> {
        let schema = kind.schema();
        check_complete(schema, words)?;
        if kind == Kind::GetElementPtr {
            let flags = Flags(self.module.int(words[at::GetElementPtr::flags]) as u32);
            words[at::GetElementPtr::flags] = self.module.int_word(flags.with_implied().0.into());
        }
        if kind.is_debug_record() {
            for word in words.iter_mut().filter(|word| word.is(Tag::Group)) {
                if let (groups::Kind::Value, &[value]) = self.data()?.group(*word) {
                    *word = value;
                }
            }
        }
        let misuse =
            |cause: &str| error!(Misuse, "{cause}").within(format_args!("a {} in {}", schema.name, self.name()));
        let inferred = self.module.infer(kind, words, |word| self.type_of(word)).map_err(misuse)?;
        let stated = stated.map(|ty| self.module.type_with_values(ty)).transpose()?;
        let ty = self.module.intern_inferred(inferred).or(stated);
        let ty = ty.ok_or_else(|| error!(Misuse, "a {} needs its `result_type`", schema.name))?;
        let checked = self.module.check_operand_types(kind, ty, schema.trim(words), |word| self.type_of(word));
        checked
            .map_err(|cause| error!(Misuse, "{cause}").within(format_args!("a {} in {}", schema.name, self.name())))?;
        if kind == Kind::Return {
            let signature = self.module.ty(self.module.global(self.function).value_type()).as_function();
            let (found, expected) = (self.type_of(words[at::Return::value]), signature.map(|ty| ty.result()));
            self.module.check_same_type(&format!("the result of {}", self.name()), found, expected.unwrap_or(found))?;
        }
        Ok(ty)
    }

    /// A value of a type that can be used now and is defined later, by
    /// [`replace_all_uses`](Self::replace_all_uses). Saving while one is still used is an error.
    pub fn forward_reference(&mut self, ty: TypeId) -> Result<InstId> {
        self.data()?;
        let ty = self.module.type_with_values(ty)?;
        Ok(self.module.body_mut(self.function).push_inst(Kind::Placeholder, ty, &[]))
    }

    /// `metadata i32 %x`: a value as a metadata operand of a call.
    pub fn wrap(&mut self, value: impl Into<Value>) -> Result<WrappedId> {
        self.group(groups::Kind::Value, &[self.module.word_of(value.into())]).map(WrappedId)
    }

    /// `!DIArgList(...)`, for a debug record or call whose expression takes several values.
    pub fn arg_list(&mut self, values: &[Value]) -> Result<WrappedId> {
        let words: Vec<Word> = values.iter().map(|&value| self.module.word_of(value)).collect();
        self.group(groups::Kind::ArgList, &words).map(WrappedId)
    }

    /// The operand bundles for the `bundles` of a call: each a tag, such as `deopt`, and its operands.
    pub fn bundles(&mut self, bundles: &[(impl AsRef<[u8]>, &[Value])]) -> Result<Option<BundlesId>> {
        let mut all = Vec::new();
        for (tag, operands) in bundles {
            let mut words = vec![self.module.bytes_word(tag.as_ref())];
            words.extend(operands.iter().map(|&operand| self.module.word_of(operand)));
            all.push(self.group(groups::Kind::Bundle, &words)?);
        }
        (!all.is_empty()).then(|| self.group(groups::Kind::Bundles, &all).map(BundlesId)).transpose()
    }

    /// The blocks for the `indirect_targets` of a `callbr`.
    pub fn block_list(&mut self, blocks: &[BlockId]) -> Result<BlockListId> {
        let words: Vec<Word> = blocks.iter().map(|&block| self.module.word_of(block)).collect();
        self.group(groups::Kind::Blocks, &words).map(BlockListId)
    }

    pub(crate) fn group(&mut self, kind: groups::Kind, words: &[Word]) -> Result<Word> {
        self.data()?;
        let words = self.module.own_record(Some(self.function), &schemas(Tag::Group)[kind as usize], words)?;
        let is_void = |&word: &Word| word.is(Tag::Instruction) && self.type_of(word) == TypeId::VOID;
        ensure!(!words.iter().any(is_void), Misuse, "an instruction without a result cannot be an operand");
        Ok(self.module.body_mut(self.function).push_group(kind, &words))
    }
}
