//! The type rules of instructions, constants and types.

use super::raw::{NULL, Raw, block, breaks, module, result};
use crate::Release;
use crate::ir::constants::Kind as C;
use crate::ir::instructions::Kind::{self, *};
use crate::ir::types::Kind as T;
use crate::ir::word::Word;
use crate::ir::{BinaryOp, CastOp, Flags, Ordering, Predicate, RmwOp, TypeId};

const VOID: TypeId = TypeId::VOID;
const I1: TypeId = TypeId::I1;
const I8: TypeId = TypeId::I8;
const I32: TypeId = TypeId::I32;
const PTR: TypeId = TypeId::PTR;
const FLOAT: TypeId = TypeId::FLOAT;
const TOKEN: TypeId = TypeId::TOKEN;

/// Checks an instruction, where a type stands for a value of that type.
#[track_caller]
fn instruction(message: &str, kind: Kind, ty: TypeId, make: impl FnOnce(&mut Raw) -> Vec<Word>) {
    breaks(message, |raw| push(raw, kind, ty, make));
}

fn push(raw: &mut Raw, kind: Kind, ty: TypeId, make: impl FnOnce(&mut Raw) -> Vec<Word>) {
    let mut words = make(raw);
    for (position, word) in words.iter_mut().enumerate() {
        if !kind.schema().sort_at(position).unwrap().allows(*word) {
            *word = raw.value(TypeId(*word));
        }
    }
    raw.push(kind, ty, &words);
}

/// A record from ids and named numbers.
macro_rules! words {
    ($($part:expr),*) => { vec![$($part.word()),*] };
}

trait AsWord {
    fn word(self) -> Word;
}

macro_rules! as_word {
    ($($ty:ty: $convert:expr),*) => {$(
        impl AsWord for $ty {
            fn word(self) -> Word {
                $convert(self.0)
            }
        }
    )*};
}

as_word!(Word: Word, TypeId: Word::from, BinaryOp: Word, CastOp: Word);
as_word!(Flags: Word, Ordering: Word, Predicate: Word, RmwOp: Word);

#[test]
fn operators_take_their_own_types_and_flags() {
    instruction("have types i8 and i32", Binary, I8, |_| words![BinaryOp::ADD, I8, I32]);
    instruction("`add` takes integers", Binary, FLOAT, |_| words![BinaryOp::ADD, FLOAT, FLOAT]);
    instruction("`fadd` takes floats", Binary, I8, |_| words![BinaryOp::FADD, I8, I8]);
    instruction("no binary operation 99", Binary, I8, |_| words![Word(99), I8, I8]);
    instruction("`xor` cannot have the flag `nsw`", Binary, I8, |_| words![BinaryOp::XOR, I8, I8, Flags::NSW]);
    instruction("the result has type i32, not i8", Binary, I32, |_| words![BinaryOp::ADD, I8, I8]);
    instruction("`fneg` takes floats", Unary, I8, |_| words![NULL, I8]);
    instruction("no unary operation", Unary, FLOAT, |_| words![Word(1), FLOAT]);
    instruction("`icmp` takes integers or pointers", Compare, I1, |_| words![Predicate::EQ, TOKEN, TOKEN]);
    instruction("`fcmp` takes floats", Compare, I1, |_| words![Predicate::FOEQ, I8, I8]);
    instruction("have types ptr and i8", Compare, I1, |_| words![Predicate::EQ, PTR, I8]);
    instruction("no predicate 20", Compare, I1, |_| words![Word(20), I8, I8]);
    instruction("do not give a result of type i1", Compare, I1, |raw| {
        words![Predicate::EQ, raw.vector(I8, 2), raw.vector(I8, 2)]
    });
    instruction("cannot choose between tokens", Select, TOKEN, |_| words![I1, TOKEN, TOKEN]);
    instruction("the second choice", Select, I8, |_| words![I1, I8, I32]);
    instruction("of type i8 cannot select", Select, I8, |_| words![I8, I8, I8]);
    instruction("cannot have fast-math flags", Select, I8, |_| words![I1, I8, I8, Flags::NNAN]);
}

#[test]
fn each_cast_has_its_own_direction() {
    let casts = [
        (CastOp::TRUNC, I8, I32),
        (CastOp::ZEXT, I32, I8),
        (CastOp::SEXT, I8, I8),
        (CastOp::FPTRUNC, FLOAT, TypeId::DOUBLE),
        (CastOp::FPEXT, FLOAT, FLOAT),
        (CastOp::FPTOUI, I8, I8),
        (CastOp::SITOFP, FLOAT, FLOAT),
        (CastOp::PTRTOINT, I8, I8),
        (CastOp::INTTOPTR, PTR, PTR),
        (CastOp::ADDRSPACECAST, PTR, PTR),
        (CastOp::BITCAST, I8, FLOAT),
        (CastOp::BITCAST, PTR, TypeId::I64),
    ];
    for (op, from, to) in casts {
        instruction("cannot turn", Cast, to, |_| words![op, from]);
    }
    instruction("cannot turn <2 x i8> into i32", Cast, I32, |raw| words![CastOp::ZEXT, raw.vector(I8, 2)]);
    instruction("`sext` cannot have the flag `nneg`", Cast, I32, |_| words![CastOp::SEXT, I8, Flags::NNEG]);
}

#[test]
fn bytes_convert_only_by_bitcast() {
    let is_valid = |op: CastOp, to: TypeId| {
        let fill = |raw: &mut Raw| push(raw, Cast, to, |raw| words![op, raw.ty(T::Byte, &[Word(64)])]);
        module(Release::LLVM_23, fill).verify().is_ok()
    };
    assert!(is_valid(CastOp::BITCAST, PTR) && is_valid(CastOp::BITCAST, TypeId::DOUBLE));
    assert!(!is_valid(CastOp::BITCAST, I32) && !is_valid(CastOp::TRUNC, I32));
}

#[test]
fn vectors_and_aggregates_are_indexed_within_their_types() {
    instruction("the operand is not a vector", ExtractElement, I8, |_| words![I8, I32]);
    instruction("the index has type float", ExtractElement, I8, |raw| words![raw.vector(I8, 2), FLOAT]);
    instruction("the element has type i32, not i8", InsertElement, I8, |raw| words![raw.vector(I8, 2), I32, I32]);
    let shuffle = |message: &str, right: u32, lane_type: TypeId, lane: u32| {
        instruction(message, ShuffleVector, I8, |raw| {
            let mask = raw.vector(lane_type, 2);
            words![raw.vector(I8, 2), raw.vector(I8, right), raw.constant(C::Integer, &[mask.0, Word(2 * lane)])]
        });
    };
    shuffle("the second vector", 3, I32, 0);
    shuffle("a mask of type <2 x i8>", 2, I8, 0);
    shuffle("a number below 4", 2, I32, 4);
    let pair = |raw: &mut Raw| raw.ty(T::Struct, &[NULL, I8.0, I8.0]);
    instruction("selects no member", ExtractValue, I8, |raw| words![pair(raw), Word(2)]);
    instruction("`extractvalue` needs an index", ExtractValue, I8, |_| words![I8]);
    instruction("`insertvalue` needs an index", InsertValue, I8, |_| words![I8, I8]);
    instruction("the element has type i32, not i8", InsertValue, I8, |raw| words![pair(raw), I32, NULL]);
    instruction("the base is not a pointer", GetElementPtr, PTR, |_| words![I8, NULL, I8]);
    instruction("an index has type float", GetElementPtr, PTR, |_| words![I8, NULL, PTR, FLOAT]);
    instruction("not a constant i32", GetElementPtr, PTR, |raw| words![pair(raw), NULL, PTR, I32, I32]);
    instruction("past the end of its struct", GetElementPtr, PTR, |raw| words![pair(raw), NULL, PTR, I32, raw.int(2)]);
    instruction("has no members", GetElementPtr, PTR, |_| words![I8, NULL, PTR, I32, I32]);
    instruction("differ in length", GetElementPtr, PTR, |raw| words![I8, NULL, raw.vector(PTR, 2), raw.vector(I8, 3)]);
    instruction("a struct of scalable vectors", GetElementPtr, PTR, |raw| {
        let scalable = raw.ty(T::Vector, &[I8.0, Word(1), Word(1)]);
        words![raw.ty(T::Struct, &[NULL, scalable.0]), NULL, PTR]
    });
}

#[test]
fn memory_is_reached_through_pointers_and_with_fitting_orderings() {
    const ALIGN: Word = Word(1);
    use Ordering as O;
    instruction("`load` needs a pointer to i8, not i32", Load, I8, |_| words![I32]);
    instruction("needs a pointer to i8, not i32*", Store, VOID, |raw| words![I8, raw.ty(T::TypedPointer, &[I32.0])]);
    instruction("`alloca` cannot keep a token", Alloca, PTR, |_| words![TOKEN, I32]);
    instruction("the count of an `alloca`", Alloca, PTR, |_| words![I8, FLOAT]);
    instruction("above the largest, 2^32", Load, I8, |_| words![PTR, Word(34)]);
    instruction("cannot have the ordering `release`", Load, I8, |_| words![PTR, ALIGN, NULL, O::RELEASE]);
    instruction("cannot have the ordering `acquire`", Store, VOID, |_| words![I8, PTR, ALIGN, NULL, O::ACQUIRE]);
    instruction("needs an alignment", Load, I8, |_| words![PTR, NULL, NULL, O::ACQUIRE]);
    instruction("cannot have a sync scope", Load, I8, |raw| words![PTR, ALIGN, NULL, NULL, raw.text("singlethread")]);
    instruction("a `fence` cannot have", Fence, VOID, |_| words![O::MONOTONIC]);
    instruction("the replacement", CompareExchange, I8, |_| words![PTR, I8, I32, ALIGN, O::SEQ_CST, O::SEQ_CST]);
    instruction("a `cmpxchg` cannot have", CompareExchange, I8, |_| {
        words![PTR, I8, I8, ALIGN, O::UNORDERED, O::SEQ_CST]
    });
    instruction("that fails cannot have", CompareExchange, I8, |_| words![PTR, I8, I8, ALIGN, O::SEQ_CST, O::RELEASE]);
    instruction("an `atomicrmw` cannot have", AtomicRmw, I8, |_| words![RmwOp::ADD, PTR, I8, ALIGN, O::UNORDERED]);
    instruction("`atomicrmw fadd` cannot work on i8", AtomicRmw, I8, |_| {
        words![RmwOp::FADD, PTR, I8, ALIGN, O::SEQ_CST]
    });
    instruction("`atomicrmw add` cannot work on ptr", AtomicRmw, PTR, |_| {
        words![RmwOp::ADD, PTR, PTR, ALIGN, O::SEQ_CST]
    });
    instruction("only from LLVM 23", AtomicRmw, I8, |_| {
        words![RmwOp::ADD, PTR, I8, ALIGN, O::SEQ_CST, NULL, NULL, Word(1)]
    });
}

#[test]
fn control_flow_and_calls_take_their_own_types() {
    instruction("the value returned has type i8, not void", Return, VOID, |_| words![I8]);
    instruction("the condition has type i8", CondBranch, VOID, |_| words![I8, block(0), block(0)]);
    instruction("`switch` takes an integer", Switch, VOID, |_| words![PTR, block(0)]);
    instruction("a case has type i32, not i8", Switch, VOID, |raw| words![I8, block(0), raw.int(1), block(0)]);
    instruction("not a plain integer", Switch, VOID, |raw| {
        words![I8, block(0), raw.constant(C::Undef, &[I8.0]), block(0)]
    });
    instruction("have one value", Switch, VOID, |raw| {
        words![I32, block(0), raw.int(1), block(0), raw.int(1), block(0)]
    });
    instruction("`indirectbr` takes a pointer", IndirectBranch, VOID, |_| words![I8]);
    instruction("the parent has type i8, not token", CleanupPad, TOKEN, |_| words![I8]);
    instruction("an incoming value has type i32", Phi, I8, |_| words![NULL, I32, block(0)]);
    instruction("the result cannot have type void", VaArg, VOID, |_| words![PTR]);
    instruction("only a call's argument can be a block", Freeze, TypeId::LABEL, |_| words![block(0)]);
    instruction("an instruction that has no result", Freeze, VOID, |_| words![result(0)]);
    let call = |message: &str, callee: TypeId, convention: u32, arguments: &[Word]| {
        instruction(message, Call, VOID, |raw| {
            let signature = raw.ty(T::Function, &[VOID.0, Word(1), I8.0]);
            [words![callee, signature, NULL, Word(convention), NULL, NULL, NULL], arguments.to_vec()].concat()
        });
    };
    call("the callee has type i8", I8, 0, &[I8.0]);
    call("the call has 0 arguments", PTR, 0, &[]);
    call("argument 0 has type i32, not i8", PTR, 0, &[I32.0]);
    call("above the largest, 1023", PTR, 1024, &[I8.0]);
    call("a variadic argument cannot be a block", PTR, 0, &[I8.0, block(0)]);
}

#[test]
fn constants_fit_their_types() {
    #[track_caller]
    fn constant(message: &str, kind: C, make: impl FnOnce(&mut Raw) -> Vec<Word>) {
        breaks(message, |raw| {
            let words = make(raw);
            let constant = raw.constant(kind, &words);
            raw.keep(constant);
        });
    }
    let pair = |raw: &mut Raw| raw.ty(T::Array, &[I32.0, Word(2)]);
    constant("a null constant cannot have type void", C::Null, |_| words![VOID]);
    constant("has no zero value", C::Null, |raw| {
        let name = raw.text("other");
        words![raw.ty(T::Target, &[name])]
    });
    constant("cannot have type float", C::Integer, |_| words![FLOAT]);
    constant("200 is not a value of i8", C::Integer, |_| words![I8, Word(400)]);
    constant("over 64 bits cannot have type i8", C::WideInteger, |_| words![I8]);
    constant("more bytes than", C::WideInteger, |raw| words![TypeId::I128, raw.text("a\0")]);
    constant("a float with these bits", C::Float, |_| words![FLOAT, NULL, Word(1)]);
    constant("an aggregate cannot have type i8", C::Aggregate, |_| words![I8]);
    constant("has 2 elements, not 1", C::Aggregate, |raw| words![pair(raw), raw.int(1)]);
    constant("element 1 has type ptr", C::Aggregate, |raw| {
        words![pair(raw), raw.int(1), raw.constant(C::Null, &[PTR.0])]
    });
    constant("3 bytes do not make", C::Data, |raw| words![pair(raw), raw.text("abc")]);
    constant("plain data cannot have type i8", C::Data, |raw| words![I8, raw.text("a")]);
    constant("`fadd` takes floats", C::Binary, |raw| words![I32, BinaryOp::FADD, raw.int(1), raw.int(1)]);
    constant("cannot turn i32 into ptr", C::Cast, |raw| words![PTR, CastOp::BITCAST, raw.int(1)]);
    constant("needs both a start and an end", C::GetElementPtr, |raw| {
        words![PTR, I8, NULL, raw.int(0), NULL, NULL, raw.constant(C::Null, &[PTR.0])]
    });
    constant("the pointer of a `ptrauth`", C::PointerAuth, |raw| {
        words![PTR, raw.int(0), raw.int(0), raw.int(0), raw.int(0)]
    });
    constant("needs a function type", C::InlineAsm, |_| words![PTR, I8]);
    let asm = |message: &str, signature: &[Word], constraints: &str| {
        constant(message, C::InlineAsm, |raw| words![PTR, raw.ty(T::Function, signature), NULL, raw.text(constraints)]);
    };
    asm("cannot be variadic", &[VOID.0, Word(1)], "~{memory}");
    asm("outputs, then inputs", &[I8.0, NULL, I8.0], "r,=r");
    asm("with 2 outputs cannot return i8", &[I8.0, NULL], "=r,=r");
    asm("with 1 inputs cannot have 0 parameters", &[VOID.0, NULL], "r");
    instruction("inline assembly can only be called", Freeze, PTR, |raw| {
        let signature = raw.ty(T::Function, &[VOID.0, NULL]);
        words![raw.constant(C::InlineAsm, &[PTR.0, signature.0])]
    });
}

#[test]
fn types_hold_only_what_they_can() {
    let rows: [(&str, T, &[Word]); 10] = [
        ("a width of 0 bits", T::Integer, &[]),
        ("does not fit in 24 bits", T::Pointer, &[Word(1 << 24)]),
        ("points to cannot have type void", T::TypedPointer, &[VOID.0]),
        ("an array's element cannot have type token", T::Array, &[TOKEN.0, Word(1)]),
        ("a vector's element cannot have type token", T::Vector, &[TOKEN.0, Word(1)]),
        ("cannot have no elements", T::Vector, &[I8.0]),
        ("a struct's field cannot have type token", T::Struct, &[NULL, TOKEN.0]),
        ("a function's result cannot have type label", T::Function, &[TypeId::LABEL.0, NULL]),
        ("a parameter cannot have type void", T::Function, &[VOID.0, NULL, VOID.0]),
        ("must come before its integers", T::Target, &[NULL, NULL, Word(1), I8.0, NULL]),
    ];
    for (message, kind, words) in rows {
        breaks(message, |raw| {
            let ty = raw.ty(kind, words);
            raw.keep(ty.0);
        });
    }
}
