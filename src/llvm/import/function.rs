//! A function block, and packing what it held into a body.

use foldhash::HashMap;

use super::attachments::Attachment;
use super::importer::Importer;
use super::record::{Operands, entry, missing, unknown_block, unknown_record};
use super::report::LeftOut;
use super::values::{Ahead, Slot};
use crate::bitstream::{Entry, RecordBuffer};
use crate::error::{Result, bail, ensure, error};
use crate::ir::body::{BlockData, BodyData};
use crate::ir::instructions::Kind;
use crate::ir::types;
use crate::ir::word::{GlobalId, Tag, TypeId, Word};
use crate::llvm::blocks::block_name;
use crate::llvm::codes::{block, symtab};

/// Few instructions have more.
const USUAL_WORDS: usize = 8;

/// The function being read. Its buffers serve every function, and each body is copied out at its exact size.
#[derive(Default)]
pub(super) struct FunctionState {
    pub(super) body: BodyData,
    pub(super) declared_blocks: u64,
    /// The id of the first argument.
    pub(super) first_value: usize,
    /// The id of the last instruction's result.
    pub(super) last_result: usize,
    pub(super) has_values_ahead: bool,
    /// The types that uses gave to values ahead of them, by their stand-ins.
    pub(super) types_ahead: HashMap<Word, TypeId>,
    /// The operand bundles for the next call.
    pub(super) bundles: Vec<Word>,
    /// What `DEBUG_LOC_AGAIN` repeats, as in `InstData::location`.
    pub(super) last_location: u32,
    pub(super) attachments: Vec<Attachment>,
    value_names: Vec<(u64, Word)>,
    block_names: Vec<(u64, Word)>,
    inst_names: Vec<Word>,
}

impl Importer<'_> {
    pub(super) fn read_body(&mut self, function: GlobalId) -> Result<()> {
        let (first_value, first_metadata) = (self.values.len(), self.metadata.by_id.len());
        let signature = self.module.global(function).value_type().0;
        self.account(self.module.record(signature).words.len())?;
        let parameters = &self.module.record(signature).words[types::at::Function::parameters..];
        let arguments = parameters.iter().enumerate();
        self.values
            .extend(arguments.map(|(index, &ty)| Slot { word: Word::new(Tag::Argument, index), ty: TypeId(ty) }));
        let argument_names = vec![Word::NULL; parameters.len()];
        (self.function.first_value, self.function.declared_blocks, self.function.last_location) = (first_value, 0, 0);

        let mut buffer = RecordBuffer::new();
        self.reader.enter();
        loop {
            match self.reader.next(&mut buffer)? {
                Entry::Record(code) => {
                    self.account(buffer.len())?;
                    let mut operands = Operands(&buffer);
                    self.function_record(code, &mut operands)?;
                    operands.finish(code)?;
                }
                Entry::Block(id) => {
                    self.function_subblock(id, function).map_err(|error| error.in_block(block_name(id)))?
                }
                Entry::End => break,
            }
        }

        let body = self.pack_body(argument_names)?;
        self.module.set_body_data(function, Some(Box::new(body)));
        self.trace_body(function, first_metadata);
        self.values.truncate(first_value);
        self.metadata.by_id.truncate(first_metadata);
        Ok(())
    }

    #[inline(never)]
    fn function_subblock(&mut self, id: u32, function: GlobalId) -> Result<()> {
        match id {
            block::CONSTANTS => self.read_constants().and_then(|()| self.resolve_constants()),
            block::METADATA => self.read_metadata(true).and_then(|()| self.resolve_nodes()),
            block::METADATA_ATTACHMENT => self.read_attachments(function),
            block::VALUE_SYMTAB => self.each_record(|this, code, operands| {
                let named = (operands.next()?, this.name_word(operands.rest())?);
                this.trace.iter_mut().for_each(|trace| trace.names.push((code, named.0)));
                match code {
                    symtab::ENTRY => this.function.value_names.push(named),
                    symtab::BBENTRY => this.function.block_names.push(named),
                    _ => return Err(unknown_record(code)),
                }
                Ok(())
            }),
            block::USELIST => self.leave_out(LeftOut::UseListOrders),
            _ => Err(unknown_block(id)),
        }
    }

    /// Adds an instruction, and numbers its result if it has one.
    #[inline(always)]
    pub(super) fn emit(&mut self, kind: Kind, ty: TypeId, words: &[Word]) {
        let inst = self.function.body.push_inst(kind, ty, words);
        if ty != TypeId::VOID {
            self.function.last_result = self.values.len();
            self.values.push(Slot { word: inst.0, ty });
        }
    }

    /// Adds an instruction whose type follows from its operands.
    pub(super) fn emit_inferred(&mut self, kind: Kind, words: &[Word]) -> Result<()> {
        let type_of = |word: Word| match word.tag() {
            Tag::Instruction => self.function.body.insts[word.index()].ty,
            Tag::Argument => self.values[self.function.first_value + word.index()].ty,
            Tag::Constant | Tag::Global => TypeId(self.module.record(word).word(0)),
            _ => self.function.types_ahead.get(&word).copied().unwrap_or(TypeId::METADATA),
        };
        let inferred = self.module.infer(kind, words, type_of);
        let inferred =
            inferred.map_err(|why| error!(Malformed, "in an instruction `{}`, {why}", kind.schema().label))?;
        let ty = self.module.intern_inferred(inferred).unwrap_or(TypeId::VOID);
        self.emit(kind, ty, words);
        Ok(())
    }

    fn pack_body(&mut self, mut argument_names: Vec<Word>) -> Result<BodyData> {
        ensure!(self.function.bundles.is_empty(), Malformed, "an operand bundle is followed by no call");
        self.budget.limits().check_count("instructions", self.function.body.insts.len() as u64)?;
        self.resolve_values()?;
        let blocks = self.pack_blocks()?;
        let state = &mut self.function;
        for (id, name) in state.value_names.drain(..) {
            let word = entry(&self.values, id, "value")?.word;
            match word.tag() {
                Tag::Argument => argument_names[word.index()] = name,
                Tag::Instruction => {
                    state.inst_names.resize(state.body.insts.len(), Word::NULL);
                    state.inst_names[word.index()] = name;
                }
                _ => bail!(Malformed, "value {id} is given a local name, but is no argument or instruction"),
            }
        }
        let is_plain = state.inst_names.is_empty() && state.attachments.is_empty();
        let words = if is_plain { state.body.words.clone() } else { self.words_with_extras()? };
        let scratch = &mut self.function.body;
        let (insts, locations, groups) = (scratch.insts.clone(), scratch.locations.clone(), scratch.groups.clone());
        scratch.insts.clear();
        scratch.words.clear();
        scratch.locations.clear();
        scratch.groups.entries.clear();
        scratch.groups.words.clear();
        Ok(BodyData { insts, words, blocks, argument_names, locations, groups, links: None })
    }

    /// Replaces the stand-ins for values that were used before they were defined.
    fn resolve_values(&mut self) -> Result<()> {
        let state = &mut self.function;
        if !std::mem::take(&mut state.has_values_ahead) {
            return Ok(());
        }
        for word in state.body.words.iter_mut().chain(&mut state.body.groups.words) {
            if Ahead::Value.is(*word) {
                *word = entry(&self.values, word.index() as u64, "value")?.word;
            }
        }
        // Taken rather than drained, so that one large function does not slow all later ones.
        let types_ahead = std::mem::take(&mut state.types_ahead).into_iter();
        let is_wrong = |&(word, ty): &(Word, TypeId)| self.values.get(word.index()).is_none_or(|slot| slot.ty != ty);
        match types_ahead.filter(is_wrong).map(|(word, _)| word.index()).min() {
            Some(id) => bail!(Malformed, "value {id} is used with another type than it has"),
            None => Ok(()),
        }
    }

    fn pack_blocks(&mut self) -> Result<Vec<BlockData>> {
        let state = &mut self.function;
        let mut blocks = Vec::with_capacity(state.body.insts.len().min(state.declared_blocks as usize));
        let terminators = state.body.insts.iter().zip(1..).filter(|(inst, _)| inst.kind.is_terminator());
        blocks.extend(terminators.map(|(_, end)| BlockData { name: Word::NULL, end }));
        let (declared, found) = (state.declared_blocks, blocks.len() as u64);
        ensure!(declared == found, Malformed, "the function declares {declared} blocks but has {found}");
        let is_closed = blocks.last().map_or(0, |block| block.end as usize) == state.body.insts.len();
        ensure!(is_closed, Malformed, "the function's last block has no terminator");
        for (id, name) in state.block_names.drain(..) {
            blocks.get_mut(id.min(found) as usize).ok_or_else(|| missing("block", id))?.name = name;
        }
        Ok(blocks)
    }

    /// The body's words with each instruction's attachments and name after its record.
    fn words_with_extras(&mut self) -> Result<Vec<Word>> {
        let mut attachments = std::mem::take(&mut self.function.attachments);
        let key = |attachment: &Attachment| (attachment.owner, attachment.kind);
        if !attachments.is_sorted_by(|a, b| key(a) < key(b)) {
            // Of two of one kind, the later stays.
            attachments.reverse();
            attachments.sort_by_key(key);
            attachments.dedup_by_key(|attachment| key(attachment));
        }
        let names = self.function.inst_names.iter().filter(|name| !name.is_null()).count();
        let mut words =
            Vec::with_capacity(self.function.body.words.len() + 2 * attachments.len() + names + USUAL_WORDS);
        ensure!(
            words.capacity() as u64 <= u32::MAX.into(),
            LimitExceeded,
            "the function is more than the model can hold"
        );
        let (mut rest, mut number) = (&attachments[..], 0);
        for index in 0..self.function.body.insts.len() {
            let mut inst = self.function.body.insts[index];
            let record = &self.function.body.words[inst.record_range()];
            let old_start = std::mem::replace(&mut inst.start, words.len() as u32) as usize;
            // A copy of fixed length needs no call.
            match self.function.body.words[old_start..].first_chunk::<USUAL_WORDS>() {
                Some(usual) if record.len() <= USUAL_WORDS => words.extend_from_slice(usual),
                _ => words.extend_from_slice(record),
            }
            words.truncate(inst.record_range().end);
            if !inst.kind.is_debug_record() {
                while let [attachment, later @ ..] = rest
                    && attachment.owner == number
                {
                    rest = later;
                    if self.kinds.location == Some(attachment.kind) {
                        inst.location = self.location_of_node(attachment.node)?;
                        continue;
                    }
                    ensure!(inst.attachments < u16::MAX, LimitExceeded, "an instruction has too many attachments");
                    inst.attachments += 1;
                    words.extend([self.kinds.names[attachment.kind as usize], attachment.node]);
                }
                number += 1;
            }
            if let Some(&name) = self.function.inst_names.get(index).filter(|name| !name.is_null()) {
                inst.is_named = true;
                words.push(name);
            }
            self.function.body.insts[index] = inst;
        }
        if let Some(stray) = rest.first() {
            return Err(missing("instruction", stray.owner.into()));
        }
        self.function.inst_names.clear();
        attachments.clear();
        self.function.attachments = attachments;
        Ok(words)
    }
}
