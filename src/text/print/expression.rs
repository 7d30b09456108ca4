//! `!DIExpression(...)`

use super::printer::Printer;
use crate::ir::dwarf::{Encoding, Operation as Op};
use crate::ir::expression::{arguments_of, read_expression};
use crate::ir::nodes::Expression;

fn operation(element: u64) -> Op {
    Op(element.try_into().unwrap_or(u32::MAX))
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
        // LLVM prints an expression that it finds wrong as plain numbers.
        let has_names = read_expression(expression).is_ok_and(|facts| self.module.has(facts.releases));
        let (mut op, mut arguments_left) = (Op::default(), 0);
        self.list(expression.elements(), |printer, element| {
            let name = if arguments_left == 0 {
                op = operation(element);
                arguments_left = arguments_of(op).unwrap_or(0);
                Op::NAMES.name_in(printer.module.release, op.0)
            } else {
                arguments_left -= 1;
                let is_encoding = op == Op::LLVM_CONVERT && arguments_left == 0;
                u32::try_from(element).ok().filter(|_| is_encoding).and_then(|encoding| Encoding(encoding).name())
            };
            printer.name_or_value(name.filter(|_| has_names), element);
        });
        self.out.text(")");
    }

    pub(super) fn name_or_value(&mut self, name: Option<&str>, value: u64) {
        match name {
            Some(name) => self.out.text(name),
            None => self.out.unsigned(value),
        };
    }
}
