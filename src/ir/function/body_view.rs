//! Views of a function's body, its blocks and its instructions.

use std::fmt;

use crate::ir::body::{BodyData, InstData};
use crate::ir::instructions::{self, Kind, at};
use crate::ir::schema::Record;
use crate::ir::table::{Storage, StringSource};
use crate::ir::word::*;
use crate::ir::{CallingConvention, DebugLoc, InstructionKind, List, Value, groups};

/// A view of the body of a defined function.
#[derive(Clone, Copy)]
pub struct Body<'a> {
    pub(crate) function: GlobalId,
    pub(crate) data: &'a BodyData,
    pub(crate) strings: &'a dyn StringSource,
}

impl<'a> Body<'a> {
    /// The function that this is the body of.
    #[inline]
    pub fn function(&self) -> GlobalId {
        self.function
    }

    /// The arguments. [`ArgId::index`] is an argument's position.
    pub fn arguments(&self) -> impl ExactSizeIterator<Item = ArgId> + use<> {
        (0..self.data.argument_names.len()).map(ArgId::at)
    }

    /// An argument's name, which may be empty.
    ///
    /// # Panics
    /// If the argument is not of this function.
    pub fn argument_name(&self, argument: ArgId) -> &'a [u8] {
        self.strings.bytes(self.data.argument_names[argument.index()])
    }

    /// The blocks in order, the entry first.
    pub fn blocks(&self) -> impl Iterator<Item = Block<'a>> + use<'a> {
        let body = *self;
        self.data.block_order().map(move |id| Block { body, id })
    }

    /// The block that the function starts in.
    pub fn entry(&self) -> Option<Block<'a>> {
        self.blocks().next()
    }

    /// One block.
    ///
    /// # Panics
    /// The view panics when it is read, if the block is not of this function.
    #[inline]
    pub fn block(&self, id: BlockId) -> Block<'a> {
        Block { body: *self, id }
    }

    /// One instruction or debug record.
    ///
    /// # Panics
    /// If the instruction is not of this function.
    #[inline]
    pub fn instruction(&self, id: InstId) -> Instruction<'a> {
        Instruction { body: *self, id, data: &self.data.insts[id.index()] }
    }

    /// The instructions of all blocks in order, without debug records.
    pub fn instructions(&self) -> impl Iterator<Item = Instruction<'a>> + use<'a> {
        self.blocks().flat_map(|block| block.instructions())
    }

    /// What a metadata operand wraps.
    ///
    /// # Panics
    /// If the id is not of this function.
    pub fn wrapped(&self, id: WrappedId) -> Wrapped<'a> {
        match self.data.group(id.0) {
            (groups::Kind::Value, &[word]) => Wrapped::Value(crate::ir::field::FromWord::from_word(word, self.strings)),
            (_, words) => Wrapped::ArgList(List::new(words, self.strings)),
        }
    }

    /// The operand bundles of a call.
    ///
    /// # Panics
    /// If the id is not of this function.
    pub fn bundles(&self, id: Option<BundlesId>) -> impl ExactSizeIterator<Item = Bundle<'a>> + use<'a> {
        let Self { data, strings, .. } = *self;
        let bundles = id.map_or(&[][..], |id| data.group(id.0).1);
        bundles.iter().map(move |bundle| Bundle(data.groups.record(bundle.index(), strings)))
    }

    /// The indirect targets of a `callbr`.
    ///
    /// # Panics
    /// If the id is not of this function.
    pub fn block_list(&self, id: BlockListId) -> List<'a, BlockId> {
        List::new(self.data.group(id.0).1, self.strings)
    }
}

impl fmt::Debug for Body<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.blocks()).finish()
    }
}

/// Values as a metadata operand.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Wrapped<'a> {
    /// `metadata i32 %x`
    Value(Value),
    /// `!DIArgList(...)`
    ArgList(List<'a, Value>),
}

/// A view of an operand bundle.
#[derive(Clone, Copy)]
pub struct Bundle<'a>(Record<'a>);

impl<'a> Bundle<'a> {
    /// The tag, such as `deopt`.
    pub fn tag(&self) -> &'a [u8] {
        self.0.get(0)
    }

    /// The operands.
    pub fn operands(&self) -> List<'a, Value> {
        List::new(&self.0.words[1..], self.0.strings)
    }
}

/// A view of a basic block.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub(crate) body: Body<'a>,
    pub(crate) id: BlockId,
}

impl<'a> Block<'a> {
    /// The block's id.
    #[inline]
    pub fn id(&self) -> BlockId {
        self.body.strings.marked(self.id)
    }

    /// The name, which may be empty.
    pub fn name(&self) -> &'a [u8] {
        self.body.strings.bytes(self.body.data.blocks[self.id.index()].name)
    }

    /// The instructions and debug records, in order.
    pub fn entries(&self) -> impl Iterator<Item = Instruction<'a>> + use<'a> {
        let body = self.body;
        body.data.inst_order(self.id).map(move |id| body.instruction(id))
    }

    /// The instructions in order, without debug records.
    pub fn instructions(&self) -> impl Iterator<Item = Instruction<'a>> + use<'a> {
        self.entries().filter(|entry| !entry.is_debug_record())
    }

    /// The last instruction, if it is a terminator.
    pub fn terminator(&self) -> Option<Instruction<'a>> {
        self.body.data.last_inst(self.id).map(|id| self.body.instruction(id)).filter(Instruction::is_terminator)
    }
}

impl fmt::Debug for Block<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.entries()).finish()
    }
}

/// A view of an instruction or debug record.
#[derive(Clone, Copy)]
pub struct Instruction<'a> {
    pub(crate) body: Body<'a>,
    pub(crate) id: InstId,
    pub(crate) data: &'a InstData,
}

impl<'a> Instruction<'a> {
    /// The instruction's id.
    #[inline]
    pub fn id(&self) -> InstId {
        self.body.strings.marked(self.id)
    }

    #[inline]
    pub(crate) fn record(&self) -> Record<'a> {
        let words = self.body.data.record_words(self.data);
        Record { kind: self.data.kind as u8, storage: Storage::Distinct, words, strings: self.body.strings }
    }

    /// The kind of instruction, with its fields.
    #[inline]
    pub fn kind(&self) -> InstructionKind<'a> {
        InstructionKind::of(self.record())
    }

    /// The opcode as LLVM's text spells it, such as `add` or `#dbg_value`. One without a name is empty.
    pub fn opcode_name(&self) -> &'static str {
        match self.kind() {
            InstructionKind::Unary(unary) => unary.op().name().unwrap_or_default(),
            InstructionKind::Binary(binary) => binary.op().name().unwrap_or_default(),
            InstructionKind::Cast(cast) => cast.op().name().unwrap_or_default(),
            InstructionKind::Compare(compare) if compare.predicate().is_float() => "fcmp",
            InstructionKind::Compare(_) => "icmp",
            _ => self.data.kind.schema().label,
        }
    }

    /// The type of the result, or `void`.
    #[inline]
    pub fn ty(&self) -> TypeId {
        self.body.strings.marked(self.data.ty)
    }

    /// The name, which may be empty.
    #[inline]
    pub fn name(&self) -> &'a [u8] {
        self.body.strings.bytes(self.body.data.name_word(self.data))
    }

    /// The block that the instruction is in, unless it was erased or never placed.
    pub fn block(&self) -> Option<BlockId> {
        self.body.data.block_of(self.id)
    }

    /// The debug location.
    #[inline]
    pub fn location(&self) -> Option<DebugLoc> {
        self.body.data.location(self.data).copied()
    }

    /// The kind and node of each attachment. The debug location is not among them.
    #[inline]
    pub fn attachments(&self) -> List<'a, (&'a [u8], NodeId)> {
        List::new(self.body.data.attachment_words(self.data), self.body.strings)
    }

    /// The attachment of a kind, such as `tbaa`.
    pub fn attachment(&self, kind: impl AsRef<[u8]>) -> Option<NodeId> {
        self.attachments().find(|attachment| attachment.0 == kind.as_ref()).map(|attachment| attachment.1)
    }

    /// Whether the instruction ends a block.
    #[inline]
    pub fn is_terminator(&self) -> bool {
        self.data.kind.is_terminator()
    }

    /// Whether this is a debug record rather than an instruction.
    #[inline]
    pub fn is_debug_record(&self) -> bool {
        self.data.kind.is_debug_record()
    }

    /// What `call`, `invoke` and `callbr` share, if this is one of them.
    #[inline]
    pub fn as_call(&self) -> Option<CallSite<'a>> {
        self.data.kind.is_call().then_some(CallSite(*self))
    }

    /// The values that the instruction takes, in the order of its fields, and then those of its bundles.
    pub fn operands(&self) -> impl Iterator<Item = Value> + use<'a> {
        let schema = self.data.kind.schema();
        let is_value = move |at: usize| schema.sort_at(at).is_some_and(|sort| sort.tags() & Tag::Constant.bit() != 0);
        let own = self.record().words.iter().enumerate().filter(move |&(at, _)| is_value(at));
        let bundles = self.body.bundles(self.as_call().and_then(|call| call.bundles_id()));
        let strings = self.body.strings;
        own.filter_map(move |(_, &word)| strings.marked(Value::from_word(word)))
            .chain(bundles.flat_map(|bundle| bundle.operands()))
    }

    /// The blocks that a terminator may go to, once for each edge.
    pub fn successors(&self) -> impl Iterator<Item = BlockId> + use<'a> {
        let words = self.record().words;
        let (direct, indirect): (&[Word], &[Word]) = match self.data.kind {
            Kind::Invoke => (&words[at::Invoke::normal..=at::Invoke::unwind], &[]),
            Kind::CallBranch => (
                &words[at::CallBranch::default..=at::CallBranch::default],
                self.body.data.group(words[at::CallBranch::indirect_targets]).1,
            ),
            Kind::Branch => (words, &[]),
            // The first field of the other terminators is a value.
            kind if kind.is_terminator() => (words.get(1..).unwrap_or_default(), &[]),
            _ => (&[], &[]),
        };
        direct.iter().chain(indirect).filter(|word| word.is(Tag::Block)).map(|&word| BlockId(word))
    }
}

impl fmt::Debug for Instruction<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} = {:?}", self.id, self.kind())
    }
}

/// A view of a `call`, `invoke` or `callbr`.
#[derive(Clone, Copy, Debug)]
pub struct CallSite<'a>(pub(crate) Instruction<'a>);

impl<'a> CallSite<'a> {
    fn shared(&self) -> instructions::Call<'a> {
        instructions::Call(self.0.record())
    }

    /// What is called.
    pub fn callee(&self) -> Value {
        self.shared().callee()
    }

    /// The signature that the call assumes.
    pub fn function_type(&self) -> TypeId {
        self.shared().function_type()
    }

    /// The call's own attributes.
    pub fn attributes(&self) -> Option<AttributeListId> {
        self.shared().attributes()
    }

    /// The calling convention.
    pub fn calling_convention(&self) -> CallingConvention {
        self.shared().calling_convention()
    }

    fn bundles_id(&self) -> Option<BundlesId> {
        self.shared().bundles()
    }

    /// The operand bundles.
    pub fn bundles(&self) -> impl ExactSizeIterator<Item = Bundle<'a>> + use<'a> {
        self.0.body.bundles(self.bundles_id())
    }

    /// The arguments.
    pub fn arguments(&self) -> List<'a, Value> {
        List::new(&self.0.record().words[self.0.data.kind.schema().fields.len()..], self.0.body.strings)
    }
}
