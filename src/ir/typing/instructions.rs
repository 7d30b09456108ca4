//! The operands and the result of one instruction.

use super::operators::check_flags;
use super::{Checked, field, require};
use crate::ir::flags::FlagSet;
use crate::ir::infer::Inferred;
use crate::ir::instructions::{Kind, at};
use crate::ir::schema::Record;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{ConstantKind, InstructionKind, Module, TypeId, UnaryOp, Value, types};

impl Module {
    /// Checks one instruction by itself: its operands and flags, and that `ty` is the type of its result.
    ///
    /// `words` fit the kind's schema, trimmed or not. `type_of` is asked only about values.
    #[inline]
    pub(crate) fn check_operand_types(
        &self,
        kind: Kind,
        ty: TypeId,
        words: &[Word],
        type_of: impl Fn(Word) -> TypeId,
    ) -> Checked {
        self.check_instruction(kind, ty, words, &type_of)
    }

    fn check_instruction(&self, kind: Kind, ty: TypeId, words: &[Word], type_of: &dyn Fn(Word) -> TypeId) -> Checked {
        let schema = kind.schema();
        if !kind.is_debug_record() {
            for (position, &word) in words.iter().enumerate() {
                let is_plain = match word.tag() {
                    Tag::Instruction => {
                        require!(type_of(word) != TypeId::VOID, "an operand is an instruction that has no result");
                        true
                    }
                    Tag::Block | Tag::Node | Tag::String | Tag::Group => {
                        schema.sort_at(position).is_none_or(|sort| sort.tags() & Tag::Instruction.bit() == 0)
                    }
                    _ => true,
                };
                let is_argument = kind.is_call() && position >= schema.fields.len();
                require!(is_plain || is_argument, "only a call's argument can be a block or metadata");
            }
        }
        let inferred = self.infer(kind, words, type_of)?;
        self.check_operands(kind, ty, words, type_of)?;
        if let Inferred::Scalar(wanted, None) = inferred {
            return self.expect_type("the result", ty, wanted);
        }
        require!(self.is_inferred(ty, inferred), "the operands do not give a result of type {}", self.brief(ty));
        let is_value = self.is_first_class(ty) && (ty != TypeId::METADATA || kind == Kind::Placeholder);
        require!(is_value, "the result cannot have type {}", self.brief(ty));
        Ok(())
    }

    fn check_operands(&self, kind: Kind, ty: TypeId, words: &[Word], word_type: &dyn Fn(Word) -> TypeId) -> Checked {
        let type_of = |value: Value| word_type(value.into());
        let lane_index = |index: Value| {
            let is_integer = self.type_code(type_of(index)) == types::Kind::Integer;
            require!(is_integer, "the index has type {}, not an integer type", self.brief(type_of(index)));
            Ok(())
        };
        let token = |what: &str, value: Value| self.expect_type(what, type_of(value), TypeId::TOKEN);
        let record = Record { kind: kind as u8, storage: Storage::Distinct, words, strings: &self.strings };
        match InstructionKind::of(record) {
            InstructionKind::CondBranch(br) => self.expect_type("the condition", type_of(br.condition()), TypeId::I1),
            InstructionKind::Switch(switch) => {
                let value = type_of(switch.value());
                let is_integer = self.type_code(value) == types::Kind::Integer;
                require!(is_integer, "`switch` takes an integer, not {}", self.brief(value));
                switch.cases().try_for_each(|(case, _)| {
                    let case = self.constant(case);
                    let is_number = matches!(case.kind(), ConstantKind::Integer(_) | ConstantKind::WideInteger(_));
                    require!(is_number, "a case of a `switch` is not a plain integer");
                    self.expect_type("a case", case.ty(), value)
                })
            }
            InstructionKind::IndirectBranch(branch) => {
                let address = type_of(branch.address());
                require!(self.is_pointer(address), "`indirectbr` takes a pointer, not {}", self.brief(address));
                Ok(())
            }
            InstructionKind::Call(call) => {
                require!(call.tail_call().name().is_some(), "there is no kind of tail call {}", call.tail_call().0);
                self.check_result_flags("call", call.flags(), ty)?;
                self.check_call(kind, words, word_type)
            }
            InstructionKind::Invoke(_) | InstructionKind::CallBranch(_) => self.check_call(kind, words, word_type),
            InstructionKind::CleanupReturn(ret) => token("the pad", ret.pad()),
            InstructionKind::CatchReturn(ret) => token("the pad", ret.pad()),
            InstructionKind::CatchSwitch(pad) => token("the parent", pad.parent()),
            InstructionKind::CleanupPad(pad) => token("the parent", pad.parent()),
            InstructionKind::CatchPad(pad) => token("the parent", pad.parent()),
            InstructionKind::Unary(unary) => {
                let operand = type_of(unary.operand());
                require!(unary.op() == UnaryOp::FNEG, "there is no unary operation {}", unary.op().0);
                require!(self.float_lane_bits(operand).is_some(), "`fneg` takes floats, not {}", self.brief(operand));
                check_flags("fneg", unary.flags(), FlagSet::FAST_MATH)
            }
            InstructionKind::Binary(it) => {
                self.check_binary(it.op(), type_of(it.left()), type_of(it.right()), it.flags())
            }
            InstructionKind::Cast(cast) => self.check_cast(cast.op(), type_of(cast.operand()), ty, cast.flags()),
            InstructionKind::Compare(it) => {
                self.check_compare(it.predicate(), type_of(it.left()), type_of(it.right()), it.flags())
            }
            InstructionKind::GetElementPtr(gep) => {
                self.check_address(gep.source_type(), gep.flags(), &words[at::GetElementPtr::pointer..], word_type)
            }
            InstructionKind::Phi(phi) => {
                require!(!self.is_token_like(ty), "a `phi` cannot merge tokens");
                phi.incoming().try_for_each(|(value, _)| self.expect_type("an incoming value", type_of(value), ty))?;
                self.check_result_flags("phi", phi.flags(), ty)
            }
            InstructionKind::Select(it) => {
                self.check_select(type_of(it.condition()), type_of(it.if_true()), type_of(it.if_false()))?;
                self.check_result_flags("select", it.flags(), ty)
            }
            InstructionKind::ExtractElement(extract) => lane_index(extract.index()),
            InstructionKind::InsertElement(insert) => {
                let vector = self.ty(type_of(insert.vector())).as_vector().ok_or("the operand is not a vector")?;
                self.expect_type("the element", type_of(insert.element()), vector.element())?;
                lane_index(insert.index())
            }
            InstructionKind::ShuffleVector(it) => {
                self.check_shuffle(type_of(it.left()), type_of(it.right()), it.mask())
            }
            InstructionKind::ExtractValue(extract) => {
                require!(!extract.indices().is_empty(), "`extractvalue` needs an index");
                Ok(())
            }
            InstructionKind::InsertValue(insert) => {
                require!(!insert.indices().is_empty(), "`insertvalue` needs an index");
                let member = self.member_type(type_of(insert.aggregate()), insert.indices().words())?;
                self.expect_type("the element", type_of(insert.element()), member)
            }
            InstructionKind::LandingPad(pad) => pad.clauses().try_for_each(|(is_filter, clause)| {
                let clause = self.constant(clause);
                if is_filter {
                    let is_listed = matches!(clause.kind(), ConstantKind::Aggregate(_) | ConstantKind::Null(_));
                    let is_array = self.type_code(clause.ty()) == types::Kind::Array;
                    require!(is_listed && is_array, "a `filter` clause must be an array of constants");
                } else {
                    require!(self.is_pointer(clause.ty()), "a `catch` clause must be a pointer");
                }
                Ok(())
            }),
            other => self.check_memory(other, ty, &type_of),
        }
    }

    fn check_call(&self, kind: Kind, words: &[Word], type_of: &dyn Fn(Word) -> TypeId) -> Checked {
        let (callee, function_type) = (type_of(words[at::Call::callee]), TypeId(words[at::Call::function_type]));
        require!(
            self.may_point_to(callee, function_type),
            "the callee has type {}, which is not a pointer to {}",
            self.brief(callee),
            self.brief(function_type)
        );
        let convention = self.int(field(words, at::Call::calling_convention));
        require!(convention < 1024, "the calling convention {convention} is above the largest, 1023");
        let signature = self.ty(function_type).as_function().ok_or("the type of the call is not a function type")?;
        let (arguments, count) = (&words[kind.schema().fields.len()..], signature.parameters().len());
        require!(
            arguments.len() == count || signature.is_variadic() && arguments.len() > count,
            "the call has {} arguments, but its type {} takes {count}",
            arguments.len(),
            self.brief(function_type)
        );
        for (position, (&argument, parameter)) in arguments.iter().zip(signature.parameters()).enumerate() {
            self.expect_type(format_args!("argument {position}"), type_of(argument), parameter)?;
        }
        let is_plain = |&argument: &Word| !matches!(argument.tag(), Tag::Block | Tag::Node | Tag::String | Tag::Group);
        require!(arguments[count..].iter().all(is_plain), "a variadic argument cannot be a block or metadata");
        Ok(())
    }
}
