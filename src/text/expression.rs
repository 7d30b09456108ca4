//! `!DIExpression(...)`

use super::printer::Printer;
use crate::ir::dwarf::{Encoding, Operation as Op};
use crate::ir::nodes::Expression;

fn operation(element: u64) -> Op {
    Op(element.try_into().unwrap_or(u32::MAX))
}

/// How many elements LLVM takes an operation to have, itself included.
fn length(op: Op) -> usize {
    match op {
        Op::LLVM_CONVERT | Op::LLVM_FRAGMENT | Op::LLVM_EXTRACT_BITS_SEXT | Op::LLVM_EXTRACT_BITS_ZEXT | Op::BREGX => 3,
        Op::CONSTU | Op::CONSTS | Op::DEREF_SIZE | Op::PLUS_UCONST | Op::REGX => 2,
        Op::LLVM_TAG_OFFSET | Op::LLVM_ENTRY_VALUE | Op::LLVM_ARG => 2,
        _ if (Op::BREG0..=Op::BREG31).contains(&op) => 2,
        _ => 1,
    }
}

/// Each operation with its arguments, which are too few if the expression ends early.
fn operations(mut elements: &[u64]) -> impl Iterator<Item = (Op, &[u64])> {
    std::iter::from_fn(move || {
        let op = operation(*elements.first()?);
        let (whole, rest) = elements.split_at(length(op).min(elements.len()));
        elements = rest;
        Some((op, &whole[1..]))
    })
}

/// The operations that may stand anywhere.
#[rustfmt::skip]
const UNRESTRICTED: &[Op] = &[
    Op::DEREF, Op::PLUS_UCONST, Op::CONSTU, Op::CONSTS, Op::LLVM_ARG, Op::LLVM_CONVERT, Op::PLUS, Op::MINUS, Op::MUL,
    Op::DIV, Op::MOD, Op::OR, Op::AND, Op::XOR, Op::SHL, Op::SHR, Op::SHRA, Op::NOT, Op::EQ, Op::NE, Op::GT, Op::GE,
    Op::LT, Op::LE, Op::DUP, Op::OVER, Op::LIT0, Op::DEREF_SIZE, Op::XDEREF, Op::REGX, Op::BREGX,
    Op::PUSH_OBJECT_ADDRESS, Op::LLVM_IMPLICIT_POINTER, Op::LLVM_TAG_OFFSET, Op::LLVM_EXTRACT_BITS_SEXT,
    Op::LLVM_EXTRACT_BITS_ZEXT,
];

/// Whether LLVM names the operations. An expression that it finds wrong is printed as plain numbers.
fn is_well_formed(elements: &[u64]) -> bool {
    let mut start = 0;
    for (op, arguments) in operations(elements) {
        let Some(rest) = elements.get(start + length(op)..) else { return false };
        let is_in_place = match op {
            _ if (Op::REG0..=Op::BREG31).contains(&op) => return true,
            Op::LLVM_FRAGMENT => return rest.is_empty(),
            Op::LLVM_ENTRY_VALUE => {
                return arguments == [1] && (start == 0 || elements[..start] == [Op::LLVM_ARG.0.into(), 0]);
            }
            Op::STACK_VALUE => rest.first().is_none_or(|&next| operation(next) == Op::LLVM_FRAGMENT),
            Op::SWAP => elements.len() > 1,
            _ => UNRESTRICTED.contains(&op),
        };
        if !is_in_place {
            return false;
        }
        start += length(op);
    }
    true
}

/// The number that an expression pushes, if it is a signed constant and no more.
pub(super) fn signed_constant(expression: Expression<'_>) -> Option<i64> {
    let is = |position: usize, op: Op| expression.elements().get(position).map(operation) == Some(op);
    let is_alone = match expression.elements().len() {
        2 => true,
        3 => is(2, Op::STACK_VALUE),
        6 => is(2, Op::STACK_VALUE) && is(3, Op::LLVM_FRAGMENT),
        _ => false,
    };
    expression.elements().get(1).filter(|_| is_alone && is(0, Op::CONSTS)).map(|value| value as i64)
}

impl Printer<'_, '_> {
    pub(super) fn expression(&mut self, expression: Expression<'_>) {
        self.out.text("!DIExpression(");
        let elements: Vec<u64> = expression.elements().collect();
        if is_well_formed(&elements) {
            let mut position = 0;
            self.list(operations(&elements), |printer, (op, arguments)| {
                printer.name_or_value(op.name(), elements[position]);
                position += 1 + arguments.len();
                for (index, &argument) in arguments.iter().enumerate() {
                    let encoding = u32::try_from(argument).ok().filter(|_| op == Op::LLVM_CONVERT && index == 1);
                    printer.out.text(", ");
                    printer.name_or_value(encoding.and_then(|encoding| Encoding(encoding).name()), argument);
                }
            });
        } else {
            self.list(elements, |printer, element| _ = printer.out.unsigned(element));
        }
        self.out.text(")");
    }

    pub(super) fn name_or_value(&mut self, name: Option<&str>, value: u64) {
        match name {
            Some(name) => self.out.text(name),
            None => self.out.unsigned(value),
        };
    }
}
