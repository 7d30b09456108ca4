//! The records of a function block: which is which, and the instructions that need no file of their own.

use super::importer::Importer;
use super::record::{Operands, known, missing, signed, unknown_record};
use super::support::too_old;
use super::values::require_constant;
use crate::error::{Result, ensure};
use crate::ir::flags::FlagSet;
use crate::ir::instructions::Kind;
use crate::ir::release::Feature;
use crate::ir::word::{ConstId, TypeId, Word};
use crate::ir::{UnaryOp, types};
use crate::llvm::codes::function as code;

impl Importer<'_> {
    /// The commonest records are read here, in the loop over the block.
    #[inline(always)]
    pub(super) fn function_record(&mut self, record: u32, operands: &mut Operands<'_>) -> Result<()> {
        match record {
            code::DEBUG_LOC => self.read_location(operands)?,
            code::DEBUG_LOC_AGAIN => self.set_location(self.function.last_location)?,
            code::LOAD => self.read_load(operands, false)?,
            code::STORE => self.read_store(operands, false)?,
            code::GEP => self.read_element_address(operands)?,
            code::CALL => self.read_call(operands)?,
            code::BR => {
                let target = self.block(operands)?;
                if operands.is_empty() {
                    self.emit(Kind::Branch, TypeId::VOID, &[target]);
                } else {
                    let (otherwise, condition) = (self.block(operands)?, self.value(operands)?);
                    self.emit(Kind::CondBranch, TypeId::VOID, &[condition, target, otherwise]);
                }
            }
            code::CMP | code::CMP_OLD => {
                let (left, right) = (self.typed_value(operands)?, self.value(operands)?);
                let [predicate, flags] = self.comparison(operands.next()?, operands.or_zero())?;
                let words = [predicate, left.word, right, flags];
                // No builtin type is a vector.
                if left.ty.index() < types::BUILTIN.len() {
                    self.emit(Kind::Compare, TypeId::I1, &words);
                } else {
                    self.emit_inferred(Kind::Compare, &words)?;
                }
            }
            code::BINOP => {
                let (left, right) = (self.typed_value(operands)?, self.value(operands)?);
                let [op, flags] = self.binary_operation(operands.next()?, left.ty, operands.or_zero())?;
                self.emit(Kind::Binary, left.ty, &[op, left.word, right, flags]);
            }
            code::CAST => {
                let (operand, ty) = (self.typed_value(operands)?, self.ty(operands)?);
                let [op, flags] = self.cast_operation(operands.next()?, operands.or_zero())?;
                self.emit(Kind::Cast, ty, &[op, operand.word, flags]);
            }
            code::DEBUG_VALUE..=code::DEBUG_DECLARE_VALUE => self.read_debug_record(record, operands)?,
            _ => self.with_words(|this, words| this.rarer_record(record, operands, words))?,
        }
        Ok(())
    }

    #[inline(never)]
    fn rarer_record(&mut self, record: u32, operands: &mut Operands<'_>, words: &mut Vec<Word>) -> Result<()> {
        let kind = match record {
            code::DECLAREBLOCKS => {
                ensure!(self.function.declared_blocks == 0, Malformed, "the function declares its blocks twice");
                self.function.declared_blocks = self.budget.limits().check_count("blocks", operands.next()?)? as u64;
                return Ok(());
            }
            // An index of the functions that name this one's blocks.
            code::BLOCKADDR_USERS => {
                self.evidence.uses(Feature::BlockAddressUsers);
                operands.rest();
                return Ok(());
            }
            code::ALLOCA => return self.read_alloca(operands),
            code::LOADATOMIC => return self.read_load(operands, true),
            code::STOREATOMIC => return self.read_store(operands, true),
            code::FENCE => return self.read_fence(operands),
            code::CMPXCHG => return self.read_compare_exchange(operands),
            code::ATOMICRMW | code::ATOMICRMW_OLD => return self.read_read_modify_write(record, operands),
            code::OPERAND_BUNDLE => return self.read_bundle(operands, words),
            code::INVOKE => return self.read_invoke(operands, words),
            code::CALLBR => return self.read_call_branch(operands, words),
            code::PHI => return self.read_phi(operands, words),
            code::LANDINGPAD => return self.read_landing_pad(operands, words),
            code::VAARG => {
                self.ty(operands)?;
                let (list, ty) = (self.value(operands)?, self.ty(operands)?);
                self.emit(Kind::VaArg, ty, &[list]);
                return Ok(());
            }
            code::GEP_OLD
            | code::INBOUNDS_GEP_OLD
            | code::SELECT_OLD
            | code::STORE_OLD
            | code::STOREATOMIC_OLD
            | code::CMPXCHG_OLD
            | code::LANDINGPAD_OLD => return Err(too_old(format_args!("instruction record {record}"))),
            _ => match self.read_control(record, operands, words)? {
                Some(kind) => kind,
                None => self.read_operation(record, operands, words)?,
            },
        };
        self.emit_inferred(kind, words)
    }

    /// Reads the fields of a terminator or a funclet pad, if the record is one.
    fn read_control(
        &mut self,
        record: u32,
        operands: &mut Operands<'_>,
        words: &mut Vec<Word>,
    ) -> Result<Option<Kind>> {
        Ok(Some(match record {
            code::RET => {
                if !operands.is_empty() {
                    words.push(self.typed_value(operands)?.word);
                }
                Kind::Return
            }
            code::SWITCH => {
                self.ty(operands)?;
                words.extend([self.value(operands)?, self.block(operands)?]);
                while let Some(case) = operands.optional() {
                    // Zig writes a pointer as a cast of it, and counts on the reader to fold that.
                    let case = self.module.folded_integer(ConstId(self.constant_at(case)?));
                    words.extend([case.0, self.block(operands)?]);
                }
                Kind::Switch
            }
            code::INDIRECTBR => {
                self.ty(operands)?;
                words.push(self.value(operands)?);
                self.blocks(operands.rest(), words)?;
                Kind::IndirectBranch
            }
            code::UNREACHABLE => Kind::Unreachable,
            code::RESUME => {
                words.push(self.typed_value(operands)?.word);
                Kind::Resume
            }
            code::CLEANUPRET => {
                words.extend([self.value(operands)?, self.optional_block(operands)?]);
                Kind::CleanupReturn
            }
            code::CATCHRET => {
                words.extend([self.value(operands)?, self.block(operands)?]);
                Kind::CatchReturn
            }
            code::CATCHSWITCH => {
                let (parent, handlers) = (self.value(operands)?, operands.counted()?);
                words.extend([parent, self.optional_block(operands)?]);
                self.blocks(handlers, words)?;
                Kind::CatchSwitch
            }
            code::CATCHPAD | code::CLEANUPPAD => {
                words.push(self.value(operands)?);
                for _ in 0..operands.next()? {
                    words.push(self.typed_value(operands)?.word);
                }
                if record == code::CATCHPAD { Kind::CatchPad } else { Kind::CleanupPad }
            }
            _ => return Ok(None),
        }))
    }

    /// Reads the fields of an instruction that only computes.
    fn read_operation(&mut self, record: u32, operands: &mut Operands<'_>, words: &mut Vec<Word>) -> Result<Kind> {
        let kind = match record {
            code::UNOP => Kind::Unary,
            code::FREEZE => Kind::Freeze,
            code::SELECT => Kind::Select,
            code::EXTRACTELT => Kind::ExtractElement,
            code::INSERTELT => Kind::InsertElement,
            code::SHUFFLEVEC => Kind::ShuffleVector,
            code::EXTRACTVAL => Kind::ExtractValue,
            code::INSERTVAL => Kind::InsertValue,
            _ => return Err(unknown_record(record)),
        };
        self.evidence.uses(kind);
        let first = self.typed_value(operands)?.word;
        match kind {
            Kind::Unary => {
                let op = known(UnaryOp::NAMES, operands.next()?, "unary operation")?;
                words.extend([op, first, self.fast_math(operands.or_zero())?]);
            }
            Kind::Select => {
                let (otherwise, condition) = (self.value(operands)?, self.typed_value(operands)?.word);
                words.extend([condition, first, otherwise, self.flags(FlagSet::SELECT, operands.or_zero())?]);
            }
            Kind::ExtractElement | Kind::InsertValue => words.extend([first, self.typed_value(operands)?.word]),
            Kind::InsertElement => words.extend([first, self.value(operands)?, self.typed_value(operands)?.word]),
            Kind::ShuffleVector => {
                words.extend([first, self.value(operands)?, require_constant(self.typed_value(operands)?.word)?]);
            }
            _ => words.push(first),
        }
        if matches!(kind, Kind::ExtractValue | Kind::InsertValue) {
            for &index in operands.rest() {
                words.push(self.u32_word(index)?);
            }
        }
        Ok(kind)
    }

    fn read_phi(&mut self, operands: &mut Operands<'_>, words: &mut Vec<Word>) -> Result<()> {
        let ty = self.ty(operands)?;
        words.push(Word::NULL);
        while operands.0.len() >= 2 {
            let distance = signed(operands.next()?);
            let id = (self.values.len() as u64).checked_add_signed(distance.saturating_neg());
            words.extend([self.value_at(id.ok_or_else(|| missing("value", u64::MAX))?)?, self.block(operands)?]);
        }
        words[0] = self.flags(FlagSet::PHI, operands.or_zero())?;
        self.emit(Kind::Phi, ty, words);
        Ok(())
    }

    fn read_landing_pad(&mut self, operands: &mut Operands<'_>, words: &mut Vec<Word>) -> Result<()> {
        let ty = self.ty(operands)?;
        words.push(operands.flag()?);
        for _ in 0..operands.next()? {
            words.extend([operands.flag()?, require_constant(self.typed_value(operands)?.word)?]);
        }
        self.emit(Kind::LandingPad, ty, words);
        Ok(())
    }

    fn optional_block(&self, operands: &mut Operands<'_>) -> Result<Word> {
        if operands.is_empty() { Ok(Word::NULL) } else { self.block(operands) }
    }

    pub(super) fn blocks(&self, ids: &[u64], words: &mut Vec<Word>) -> Result<()> {
        ids.chunks(1).try_for_each(|id| self.block(&mut Operands(id)).map(|block| words.push(block)))
    }
}
