//! The record of each instruction.

use super::Exporter;
use super::constants::{is_integer, sign_last};
use super::refusal::{expressible, inexpressible, number_of};
use crate::error::Result;
use crate::ir::body::InstData;
use crate::ir::flags::FlagSet;
use crate::ir::infer::Inferred;
use crate::ir::instructions::{Alloca, AtomicRmw, CompareExchange, Kind, at};
use crate::ir::release::Feature;
use crate::ir::schema::Record;
use crate::ir::table::Storage;
use crate::ir::word::Word;
use crate::ir::{ConstId, Ordering, RmwOp, TypeId};
use crate::llvm::codes::{RMW_ELEMENTWISE, function};

impl<'m> Exporter<'m> {
    #[inline]
    pub(super) fn write_instruction(&mut self, inst: &InstData) -> Result<()> {
        let (module, words) = (self.module, self.locals.body.record_words(inst));
        let record = Record { kind: inst.kind as u8, storage: Storage::Distinct, words, strings: &module.strings };
        let code = match inst.kind {
            kind if kind.is_call() => self.call_record(kind, record)?,
            kind if kind.is_terminator() => self.terminator_record(kind, record)?,
            kind => self.operation_record(kind, record, inst.ty)?,
        };
        self.emit(code);
        // A reader works the type out for itself, and numbers values by it.
        let type_of = |word: Word| self.value(word).map_or(TypeId::VOID, |value| value.1);
        let inferred = module.infer(inst.kind, words, type_of);
        let fits = match inferred.map_err(|why| inexpressible(format_args!("this instruction: {why}")))? {
            Inferred::Stated => inst.ty != TypeId::VOID,
            inferred => module.is_inferred(inst.ty, inferred),
        };
        expressible!(fits, "a result of another type than the operands give");
        self.type_number(inst.ty)?;
        self.locals.next += u32::from(inst.ty != TypeId::VOID);
        Ok(())
    }

    fn terminator_record(&mut self, kind: Kind, record: Record<'m>) -> Result<u32> {
        let words = record.words;
        Ok(match kind {
            Kind::Return => {
                words.iter().try_for_each(|&value| self.push_value(value).map(drop))?;
                function::RET
            }
            Kind::Branch => {
                self.push_blocks(words);
                function::BR
            }
            Kind::CondBranch => {
                self.push_blocks(&words[at::CondBranch::if_true..]);
                self.push_value_of(words[at::CondBranch::condition], TypeId::I1)?;
                function::BR
            }
            Kind::Switch => {
                let ty = self.push_type_and_value(words[at::Switch::value])?;
                self.push_blocks(&[words[at::Switch::default]]);
                for case in words[at::Switch::cases..].chunks_exact(2) {
                    expressible!(is_integer(self.module.constant(ConstId(case[0]))), "a case that is no integer");
                    self.push(self.value_of(case[0], ty)?);
                    self.push_blocks(&case[1..]);
                }
                function::SWITCH
            }
            Kind::IndirectBranch => {
                self.push_type_and_value(words[at::IndirectBranch::address])?;
                self.push_blocks(&words[at::IndirectBranch::targets..]);
                function::INDIRECTBR
            }
            Kind::Resume => {
                self.push_value(words[at::Resume::value])?;
                function::RESUME
            }
            Kind::CleanupReturn | Kind::CatchReturn => {
                self.push_value_of(words[at::CatchReturn::pad], TypeId::TOKEN)?;
                self.push_blocks(&words[at::CatchReturn::target..]);
                if kind == Kind::CatchReturn { function::CATCHRET } else { function::CLEANUPRET }
            }
            Kind::CatchSwitch => {
                let handlers = &words[at::CatchSwitch::handlers..];
                self.push_value_of(words[at::CatchSwitch::parent], TypeId::TOKEN)?;
                self.push_len(handlers.len());
                self.push_blocks(handlers);
                self.push_blocks(&[words[at::CatchSwitch::unwind]]);
                function::CATCHSWITCH
            }
            _ => function::UNREACHABLE,
        })
    }

    #[inline]
    fn operation_record(&mut self, kind: Kind, record: Record<'m>, ty: TypeId) -> Result<u32> {
        let words = record.words;
        Ok(match kind {
            Kind::Load => {
                let pointer = self.push_value(words[at::Load::pointer])?;
                self.check_pointee(pointer, ty)?;
                self.push_type(ty)?;
                if self.push_access(record, at::Load::align)? { function::LOADATOMIC } else { function::LOAD }
            }
            Kind::Store => {
                let pointer = self.push_value(words[at::Store::pointer])?;
                let stored = self.push_value(words[at::Store::value])?;
                self.check_pointee(pointer, stored)?;
                if self.push_access(record, at::Store::align)? { function::STOREATOMIC } else { function::STORE }
            }
            Kind::GetElementPtr => {
                let source = TypeId(words[at::GetElementPtr::source_type]);
                self.push(self.flags_operand(record.get(at::GetElementPtr::flags), FlagSet::ADDRESS)?);
                self.push_type(source)?;
                let base = self.push_value(words[at::GetElementPtr::pointer])?;
                self.check_pointee(if base == TypeId::PTR { base } else { self.module.scalar_type(base) }, source)?;
                self.push_values(&words[at::GetElementPtr::indices..])?;
                function::GEP
            }
            Kind::Unary => {
                self.require_kind(kind, "fneg")?;
                self.push_value(words[at::Unary::operand])?;
                self.push(number_of!(record.get::<crate::ir::UnaryOp>(at::Unary::op))?);
                self.push_flags(record.get(at::Unary::flags), FlagSet::FAST_MATH)?;
                function::UNOP
            }
            Kind::Binary => {
                let (op, ty) = (record.get(at::Binary::op), self.push_pair(&words[at::Binary::left..])?);
                self.push(self.binary_code(op, ty)?);
                self.push_flags(record.get(at::Binary::flags), FlagSet::of_binary(op))?;
                function::BINOP
            }
            Kind::Cast => {
                let op = record.get(at::Cast::op);
                self.push_value(words[at::Cast::operand])?;
                self.push_type(ty)?;
                self.push(self.cast_code(op)?);
                self.push_flags(record.get(at::Cast::flags), FlagSet::of_cast(op))?;
                function::CAST
            }
            Kind::Compare => {
                let ty = self.push_pair(&words[at::Compare::left..])?;
                self.push_predicate(record.get(at::Compare::predicate), ty, record.get(at::Compare::flags))?;
                function::CMP
            }
            Kind::Phi => {
                self.push_type(ty)?;
                for incoming in words[at::Phi::incoming..].chunks_exact(2) {
                    let distance = i64::from(self.locals.next) - i64::from(self.value_of(incoming[0], ty)?);
                    self.record.extend([sign_last(distance), incoming[1].index() as u64]);
                }
                self.push_flags(record.get(at::Phi::flags), FlagSet::PHI)?;
                function::PHI
            }
            Kind::Select => {
                self.push_pair(&words[at::Select::if_true..])?;
                self.push_value(words[at::Select::condition])?;
                self.push_flags(record.get(at::Select::flags), FlagSet::SELECT)?;
                function::SELECT
            }
            Kind::Alloca => self.alloca_record(Alloca(record), ty)?,
            Kind::CompareExchange => self.exchange_record(CompareExchange(record))?,
            Kind::AtomicRmw => self.rmw_record(AtomicRmw(record))?,
            Kind::Fence => {
                self.push_ordering(record.get(at::Fence::ordering), record.get(at::Fence::sync_scope))?;
                function::FENCE
            }
            Kind::Freeze => {
                self.require_kind(kind, kind.schema().label)?;
                self.push_values(words).map(|()| function::FREEZE)?
            }
            Kind::ExtractElement => self.push_values(words).map(|()| function::EXTRACTELT)?,
            Kind::VaArg => {
                self.push_type_and_value(words[at::VaArg::list])?;
                self.push_type(ty)?;
                function::VAARG
            }
            Kind::InsertElement => {
                let vector = self.push_value(words[at::InsertElement::vector])?;
                let vector =
                    self.module.ty(vector).as_vector().ok_or_else(|| inexpressible("inserting into no vector"))?;
                self.push_value_of(words[at::InsertElement::element], vector.element())?;
                self.push_value(words[at::InsertElement::index])?;
                function::INSERTELT
            }
            Kind::ShuffleVector => {
                self.push_pair(words)?;
                self.push_value(words[at::ShuffleVector::mask])?;
                function::SHUFFLEVEC
            }
            Kind::ExtractValue | Kind::InsertValue => {
                let (values, indices) = words.split_at(kind.schema().fields.len());
                expressible!(!indices.is_empty(), "this instruction without an index");
                self.push_values(values)?;
                self.push_ints(indices);
                if kind == Kind::InsertValue { function::INSERTVAL } else { function::EXTRACTVAL }
            }
            Kind::LandingPad => {
                let clauses = words[at::LandingPad::clauses..].chunks_exact(2);
                self.push_type(ty)?;
                self.push_ints(&[words[at::LandingPad::is_cleanup]]);
                self.push_len(clauses.len());
                for clause in clauses {
                    self.push_ints(&clause[..1]);
                    self.push_value(clause[1])?;
                }
                function::LANDINGPAD
            }
            Kind::CleanupPad | Kind::CatchPad => {
                let arguments = &words[at::CatchPad::arguments..];
                self.push_value_of(words[at::CatchPad::parent], TypeId::TOKEN)?;
                self.push_len(arguments.len());
                self.push_values(arguments)?;
                if kind == Kind::CatchPad { function::CATCHPAD } else { function::CLEANUPPAD }
            }
            _ => return Err(inexpressible("a value that is not yet made")),
        })
    }

    #[inline]
    fn push_values(&mut self, words: &[Word]) -> Result<()> {
        words.iter().try_for_each(|&word| self.push_value(word).map(drop))
    }

    /// Pushes the first two of `words`, which share a type, and returns that.
    #[inline]
    fn push_pair(&mut self, words: &[Word]) -> Result<TypeId> {
        let ty = self.push_value(words[0])?;
        self.push_value_of(words[1], ty)?;
        Ok(ty)
    }

    fn push_ordering(&mut self, ordering: Ordering, scope: &'m [u8]) -> Result<()> {
        let scope = self.sync_scopes.number(scope);
        self.push_all([number_of!(ordering)?, scope]);
        Ok(())
    }

    /// Pushes the last four fields of a load or store, which start at `align`. Returns whether it is atomic.
    #[inline]
    fn push_access(&mut self, record: Record<'m>, align: usize) -> Result<bool> {
        let [align, is_volatile, ordering, scope] = [0, 1, 2, 3].map(|field| align + field);
        self.push_all([self.align_code(record.word(align))?, record.word(is_volatile).0]);
        if record.word(ordering).is_null() {
            expressible!(record.word(scope).is_null(), "a sync scope on an access that is not atomic");
            return Ok(false);
        }
        self.push_ordering(record.get(ordering), record.get(scope))?;
        Ok(true)
    }

    fn alloca_record(&mut self, alloca: Alloca<'_>, ty: TypeId) -> Result<u32> {
        const EXPLICIT_TYPE: u32 = 1 << 6;
        self.check_pointee(ty, alloca.allocated_type())?;
        let (count, count_type) = self.value(alloca.count().into())?;
        self.push_type(alloca.allocated_type())?;
        self.push_type(count_type)?;
        let align = self.align_code(alloca.align().into())?;
        let flags = u32::from(alloca.is_inalloca()) << 5 | EXPLICIT_TYPE | u32::from(alloca.is_swifterror()) << 7;
        self.push_all([count, align & 31 | flags | align >> 5 << 8]);
        let space = self.module.ty(ty).address_space();
        if space != Some(self.alloca_address_space) {
            self.require(Feature::AllocaAddressSpace)?;
            self.record.extend(space.map(u64::from));
        }
        Ok(function::ALLOCA)
    }

    fn exchange_record(&mut self, exchange: CompareExchange<'m>) -> Result<u32> {
        let pointer = self.push_value(exchange.pointer().into())?;
        let ty = self.push_pair(&exchange.0.words[at::CompareExchange::expected..])?;
        self.check_pointee(pointer, ty)?;
        self.push(exchange.is_volatile());
        self.push_ordering(exchange.success_ordering(), exchange.sync_scope())?;
        self.push(number_of!(exchange.failure_ordering())?);
        self.push(exchange.is_weak());
        self.push_atomic_align(exchange.align().into())?;
        Ok(function::CMPXCHG)
    }

    fn rmw_record(&mut self, rmw: AtomicRmw<'m>) -> Result<u32> {
        let op = u64::from(rmw.op().number());
        self.require_in(RmwOp::NAMES.releases_of(op), format_args!("`atomicrmw {:?}`", rmw.op()))?;
        if rmw.is_elementwise() {
            self.require(Feature::ElementwiseAtomics)?;
        }
        let (pointer, is_untyped) = (self.push_value(rmw.pointer().into())?, self.has(Feature::RmwTypeFromPointer));
        if is_untyped {
            let ty = self.value(rmw.value().into())?.1;
            self.check_pointee(pointer, ty)?;
            self.push_value_of(rmw.value().into(), ty)?;
        } else {
            self.push_value(rmw.value().into())?;
        }
        self.push(if rmw.is_elementwise() { op | RMW_ELEMENTWISE } else { op });
        self.push(rmw.is_volatile());
        self.push_ordering(rmw.ordering(), rmw.sync_scope())?;
        self.push_atomic_align(rmw.align().into())?;
        Ok(if is_untyped { function::ATOMICRMW_OLD } else { function::ATOMICRMW })
    }

    fn push_atomic_align(&mut self, align: Word) -> Result<()> {
        self.push_since(Feature::AtomicAlignment, self.align_code(align)?, !align.is_null())
    }
}
