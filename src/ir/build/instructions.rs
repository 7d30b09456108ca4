//! A short way to build each instruction. `Builder::insert` reaches the fields that these leave out.

use super::{Builder, inst};
use crate::error::Result;
use crate::ir::word::{BlockId, ConstId, InstId, TypeId};
use crate::ir::{BinaryOp, CastOp, Flags, Ordering, Predicate, RmwOp, UnaryOp, Value};

macro_rules! binary_operations {
    ($($name:ident = $op:ident),*) => {$(
        #[doc = concat!("`", stringify!($name), " left, right`")]
        pub fn $name(&mut self, left: impl Into<Value>, right: impl Into<Value>) -> Result<InstId> {
            self.binary(BinaryOp::$op, left, right, Flags::EMPTY)
        }
    )*};
}

macro_rules! casts {
    ($($name:ident = $op:ident),*) => {$(
        #[doc = concat!("`", stringify!($name), " operand to ty`")]
        pub fn $name(&mut self, operand: impl Into<Value>, ty: TypeId) -> Result<InstId> {
            self.cast(CastOp::$op, operand, ty)
        }
    )*};
}

/// # Instructions
///
/// Each of these inserts one instruction at the builder's position. For the fields that they leave out, such as
/// alignments, orderings and bundles, use [`insert`](Self::insert) or [`update`](Self::update).
impl Builder<'_> {
    /// `ret value`
    pub fn ret(&mut self, value: impl Into<Value>) -> Result<InstId> {
        self.insert(inst::Return::new().value(value.into()))
    }

    /// `ret void`
    pub fn ret_void(&mut self) -> Result<InstId> {
        self.insert(inst::Return::new())
    }

    /// `br label %target`
    pub fn br(&mut self, target: BlockId) -> Result<InstId> {
        self.insert(inst::Branch::new().target(target))
    }

    /// `br i1 condition, label %if_true, label %if_false`
    pub fn cond_br(&mut self, condition: impl Into<Value>, if_true: BlockId, if_false: BlockId) -> Result<InstId> {
        self.insert(inst::CondBranch::new().condition(condition.into()).if_true(if_true).if_false(if_false))
    }

    /// `switch`. [`add_case`](Self::add_case) adds more cases.
    pub fn switch(
        &mut self,
        value: impl Into<Value>,
        default: BlockId,
        cases: &[(ConstId, BlockId)],
    ) -> Result<InstId> {
        self.insert(inst::Switch::new().value(value.into()).default(default).cases(cases.iter().copied()))
    }

    /// `indirectbr`
    pub fn indirect_br(&mut self, address: impl Into<Value>, targets: &[BlockId]) -> Result<InstId> {
        self.insert(inst::IndirectBranch::new().address(address.into()).targets(targets.iter().copied()))
    }

    /// `unreachable`
    pub fn unreachable(&mut self) -> Result<InstId> {
        self.insert(inst::Unreachable::new())
    }

    /// `call` of a global or of inline assembly, with the callee's signature and calling convention.
    pub fn call(&mut self, callee: impl Into<Value>, arguments: &[Value]) -> Result<InstId> {
        self.insert(inst::Call::new().callee(callee.into()).arguments(arguments.iter().copied()))
    }

    /// `call` through any pointer.
    pub fn call_indirect(
        &mut self,
        signature: TypeId,
        callee: impl Into<Value>,
        arguments: &[Value],
    ) -> Result<InstId> {
        let call = inst::Call::new().function_type(signature).callee(callee.into());
        self.insert(call.arguments(arguments.iter().copied()))
    }

    /// `invoke` of a global or of inline assembly.
    pub fn invoke(
        &mut self,
        callee: impl Into<Value>,
        arguments: &[Value],
        normal: BlockId,
        unwind: BlockId,
    ) -> Result<InstId> {
        let invoke = inst::Invoke::new().callee(callee.into()).normal(normal).unwind(unwind);
        self.insert(invoke.arguments(arguments.iter().copied()))
    }

    /// `callbr` of inline assembly.
    pub fn call_br(
        &mut self,
        callee: impl Into<Value>,
        arguments: &[Value],
        default: BlockId,
        indirect_targets: &[BlockId],
    ) -> Result<InstId> {
        let targets = self.block_list(indirect_targets)?;
        let call = inst::CallBranch::new().callee(callee.into()).default(default).indirect_targets(targets);
        self.insert(call.arguments(arguments.iter().copied()))
    }

    /// `landingpad`. Each clause says whether it is a `filter` rather than a `catch`, and what it matches.
    pub fn landing_pad(&mut self, ty: TypeId, is_cleanup: bool, clauses: &[(bool, ConstId)]) -> Result<InstId> {
        self.insert(inst::LandingPad::new().result_type(ty).is_cleanup(is_cleanup).clauses(clauses.iter().copied()))
    }

    /// `resume`
    pub fn resume(&mut self, value: impl Into<Value>) -> Result<InstId> {
        self.insert(inst::Resume::new().value(value.into()))
    }

    /// `catchswitch` within a pad or none. Without `unwind`, it unwinds to the caller.
    pub fn catch_switch(
        &mut self,
        parent: Option<InstId>,
        handlers: &[BlockId],
        unwind: Option<BlockId>,
    ) -> Result<InstId> {
        let parent = self.parent_pad(parent);
        self.insert(inst::CatchSwitch::new().parent(parent).unwind(unwind).handlers(handlers.iter().copied()))
    }

    /// `catchpad` within a `catchswitch`.
    pub fn catch_pad(&mut self, switch: InstId, arguments: &[Value]) -> Result<InstId> {
        self.insert(inst::CatchPad::new().parent(switch).arguments(arguments.iter().copied()))
    }

    /// `catchret`
    pub fn catch_ret(&mut self, pad: InstId, target: BlockId) -> Result<InstId> {
        self.insert(inst::CatchReturn::new().pad(pad).target(target))
    }

    /// `cleanuppad` within a pad or none.
    pub fn cleanup_pad(&mut self, parent: Option<InstId>, arguments: &[Value]) -> Result<InstId> {
        let parent = self.parent_pad(parent);
        self.insert(inst::CleanupPad::new().parent(parent).arguments(arguments.iter().copied()))
    }

    /// `cleanupret`. Without `unwind`, it unwinds to the caller.
    pub fn cleanup_ret(&mut self, pad: InstId, unwind: Option<BlockId>) -> Result<InstId> {
        self.insert(inst::CleanupReturn::new().pad(pad).unwind(unwind))
    }

    fn parent_pad(&mut self, parent: Option<InstId>) -> Value {
        parent.map_or_else(|| self.module.intern_zero(TypeId::TOKEN).into(), Value::from)
    }

    /// `fneg operand`
    pub fn fneg(&mut self, operand: impl Into<Value>) -> Result<InstId> {
        self.insert(inst::Unary::new().op(UnaryOp::FNEG).operand(operand.into()))
    }

    /// Any operation on two values, with flags such as `nsw`.
    pub fn binary(
        &mut self,
        op: BinaryOp,
        left: impl Into<Value>,
        right: impl Into<Value>,
        flags: Flags,
    ) -> Result<InstId> {
        self.insert(inst::Binary::new().op(op).left(left.into()).right(right.into()).flags(flags))
    }

    binary_operations!(add = ADD, sub = SUB, mul = MUL, udiv = UDIV, sdiv = SDIV, urem = UREM, srem = SREM);
    binary_operations!(shl = SHL, lshr = LSHR, ashr = ASHR, and = AND, or = OR, xor = XOR);
    binary_operations!(fadd = FADD, fsub = FSUB, fmul = FMUL, fdiv = FDIV, frem = FREM);

    /// Any conversion.
    pub fn cast(&mut self, op: CastOp, operand: impl Into<Value>, ty: TypeId) -> Result<InstId> {
        self.insert(inst::Cast::new().op(op).operand(operand.into()).result_type(ty))
    }

    casts!(trunc = TRUNC, zext = ZEXT, sext = SEXT, fptrunc = FPTRUNC, fpext = FPEXT);
    casts!(fptoui = FPTOUI, fptosi = FPTOSI, uitofp = UITOFP, sitofp = SITOFP);
    casts!(ptrtoint = PTRTOINT, ptrtoaddr = PTRTOADDR, inttoptr = INTTOPTR);
    casts!(bitcast = BITCAST, addrspacecast = ADDRSPACECAST);

    /// `icmp` or `fcmp`, as the predicate says.
    pub fn compare(&mut self, predicate: Predicate, left: impl Into<Value>, right: impl Into<Value>) -> Result<InstId> {
        self.insert(inst::Compare::new().predicate(predicate).left(left.into()).right(right.into()))
    }

    /// `alloca ty`
    pub fn alloca(&mut self, ty: TypeId) -> Result<InstId> {
        self.insert(inst::Alloca::new().allocated_type(ty))
    }

    /// `load ty, pointer`
    pub fn load(&mut self, ty: TypeId, pointer: impl Into<Value>) -> Result<InstId> {
        self.insert(inst::Load::new().result_type(ty).pointer(pointer.into()))
    }

    /// `store value, pointer`
    pub fn store(&mut self, value: impl Into<Value>, pointer: impl Into<Value>) -> Result<InstId> {
        self.insert(inst::Store::new().value(value.into()).pointer(pointer.into()))
    }

    /// `getelementptr source_type, pointer, indices`
    pub fn gep(&mut self, source_type: TypeId, pointer: impl Into<Value>, indices: &[Value]) -> Result<InstId> {
        let gep = inst::GetElementPtr::new().source_type(source_type).pointer(pointer.into());
        self.insert(gep.indices(indices.iter().copied()))
    }

    /// `getelementptr inbounds source_type, pointer, indices`
    pub fn inbounds_gep(
        &mut self,
        source_type: TypeId,
        pointer: impl Into<Value>,
        indices: &[Value],
    ) -> Result<InstId> {
        let gep = inst::GetElementPtr::new().source_type(source_type).pointer(pointer.into());
        self.insert(gep.flags(Flags::INBOUNDS).indices(indices.iter().copied()))
    }

    /// The address of one field of a struct: `getelementptr inbounds ty, pointer, i32 0, i32 field`.
    pub fn struct_gep(&mut self, ty: TypeId, pointer: impl Into<Value>, field: u32) -> Result<InstId> {
        self.inbounds_gep(ty, pointer, &[0, field].map(|index| self.const_i32(index as i32).into()))
    }

    /// `fence`
    pub fn fence(&mut self, ordering: Ordering) -> Result<InstId> {
        self.insert(inst::Fence::new().ordering(ordering))
    }

    /// `cmpxchg`
    pub fn compare_exchange(
        &mut self,
        pointer: impl Into<Value>,
        expected: impl Into<Value>,
        replacement: impl Into<Value>,
        success: Ordering,
        failure: Ordering,
    ) -> Result<InstId> {
        let exchange = inst::CompareExchange::new().pointer(pointer.into()).expected(expected.into());
        self.insert(exchange.replacement(replacement.into()).success_ordering(success).failure_ordering(failure))
    }

    /// `atomicrmw`
    pub fn atomic_rmw(
        &mut self,
        op: RmwOp,
        pointer: impl Into<Value>,
        value: impl Into<Value>,
        ordering: Ordering,
    ) -> Result<InstId> {
        self.insert(inst::AtomicRmw::new().op(op).pointer(pointer.into()).value(value.into()).ordering(ordering))
    }

    /// `phi`. [`add_incoming`](Self::add_incoming) adds more values.
    pub fn phi(&mut self, ty: TypeId, incoming: &[(Value, BlockId)]) -> Result<InstId> {
        self.insert(inst::Phi::new().result_type(ty).incoming(incoming.iter().copied()))
    }

    /// `select`
    pub fn select(
        &mut self,
        condition: impl Into<Value>,
        if_true: impl Into<Value>,
        if_false: impl Into<Value>,
    ) -> Result<InstId> {
        self.insert(inst::Select::new().condition(condition.into()).if_true(if_true.into()).if_false(if_false.into()))
    }

    /// `freeze`
    pub fn freeze(&mut self, operand: impl Into<Value>) -> Result<InstId> {
        self.insert(inst::Freeze::new().operand(operand.into()))
    }

    /// `va_arg list, ty`
    pub fn va_arg(&mut self, list: impl Into<Value>, ty: TypeId) -> Result<InstId> {
        self.insert(inst::VaArg::new().list(list.into()).result_type(ty))
    }

    /// `extractelement`
    pub fn extract_element(&mut self, vector: impl Into<Value>, index: impl Into<Value>) -> Result<InstId> {
        self.insert(inst::ExtractElement::new().vector(vector.into()).index(index.into()))
    }

    /// `insertelement`
    pub fn insert_element(
        &mut self,
        vector: impl Into<Value>,
        element: impl Into<Value>,
        index: impl Into<Value>,
    ) -> Result<InstId> {
        self.insert(inst::InsertElement::new().vector(vector.into()).element(element.into()).index(index.into()))
    }

    /// `shufflevector`
    pub fn shuffle_vector(&mut self, left: impl Into<Value>, right: impl Into<Value>, mask: ConstId) -> Result<InstId> {
        self.insert(inst::ShuffleVector::new().left(left.into()).right(right.into()).mask(mask))
    }

    /// `extractvalue`
    pub fn extract_value(&mut self, aggregate: impl Into<Value>, indices: &[u32]) -> Result<InstId> {
        self.insert(inst::ExtractValue::new().aggregate(aggregate.into()).indices(indices.iter().copied()))
    }

    /// `insertvalue`
    pub fn insert_value(
        &mut self,
        aggregate: impl Into<Value>,
        element: impl Into<Value>,
        indices: &[u32],
    ) -> Result<InstId> {
        let insert = inst::InsertValue::new().aggregate(aggregate.into()).element(element.into());
        self.insert(insert.indices(indices.iter().copied()))
    }
}
