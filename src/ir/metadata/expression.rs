//! The rules of a `DIExpression`.

use crate::ir::dwarf::Operation as Op;
use crate::ir::nodes;
use crate::ir::release::{Releases, between, since};
use crate::ir::typing::require;

/// The number of arguments of an operation that LLVM allows in an expression.
pub(crate) fn arguments_of(op: Op) -> Option<usize> {
    match op {
        Op::LLVM_CONVERT | Op::LLVM_FRAGMENT | Op::LLVM_EXTRACT_BITS_SEXT | Op::LLVM_EXTRACT_BITS_ZEXT | Op::BREGX => {
            Some(2)
        }
        Op::CONSTU | Op::CONSTS | Op::DEREF_SIZE | Op::PLUS_UCONST | Op::REGX => Some(1),
        Op::LLVM_TAG_OFFSET | Op::LLVM_ENTRY_VALUE | Op::ENTRY_VALUE | Op::LLVM_ARG => Some(1),
        Op::PLUS | Op::MINUS | Op::MUL | Op::DIV | Op::MOD | Op::NEG | Op::ABS => Some(0),
        Op::OR | Op::AND | Op::XOR | Op::NOT | Op::SHL | Op::SHR | Op::SHRA => Some(0),
        Op::EQ | Op::NE | Op::GT | Op::GE | Op::LT | Op::LE | Op::LIT0 | Op::DUP | Op::OVER | Op::ROT | Op::SWAP => {
            Some(0)
        }
        Op::DEREF | Op::XDEREF | Op::STACK_VALUE | Op::PUSH_OBJECT_ADDRESS | Op::LLVM_IMPLICIT_POINTER => Some(0),
        _ if (Op::REG0..=Op::REG31).contains(&op) => Some(0),
        _ if (Op::BREG0..=Op::BREG31).contains(&op) => Some(1),
        _ => None,
    }
}

/// The releases that allow an operation in an expression, given that some do. Most have had a name for longer.
fn releases_of(op: Op) -> Releases {
    match op {
        Op::ENTRY_VALUE => between(9, 9),
        Op::DEREF_SIZE => since(9),
        _ if (Op::REG0..=Op::REGX).contains(&op) || op == Op::BREGX => since(10),
        Op::PUSH_OBJECT_ADDRESS => since(11),
        Op::CONSTS | Op::OVER => since(12),
        Op::EQ | Op::NE | Op::GT | Op::GE | Op::LT | Op::LE => since(17),
        Op::NEG | Op::ABS | Op::ROT => since(22),
        _ => Op::NAMES.releases_of(op.0.into()).unwrap_or(Releases::ALL),
    }
}

/// The releases in which `DW_OP_LLVM_arg 0` may come before an entry value.
const ENTRY_VALUE_AFTER_ARGUMENT: Releases = since(16);

/// What the users of an expression ask about it.
#[derive(Clone, Copy)]
pub(crate) struct ExpressionFacts {
    /// The offset and size, in bits.
    pub(crate) fragment: Option<(u64, u64)>,
    pub(crate) is_entry_value: bool,
    /// The releases to which it is valid.
    pub(crate) releases: Releases,
}

impl Default for ExpressionFacts {
    fn default() -> Self {
        Self { fragment: None, is_entry_value: false, releases: Releases::ALL }
    }
}

impl ExpressionFacts {
    fn needs(&mut self, releases: Releases) {
        self.releases.first = self.releases.first.max(releases.first);
        self.releases.last = self.releases.last.min(releases.last);
    }
}

pub(crate) fn read_expression(expression: nodes::Expression<'_>) -> Result<ExpressionFacts, String> {
    let (mut rest, mut facts) = (expression.elements(), ExpressionFacts::default());
    let (length, mut is_at_start, mut is_finished) = (rest.len(), true, false);
    while let Some(code) = rest.next() {
        let op = Op(u32::try_from(code).unwrap_or(0));
        let count = arguments_of(op).ok_or_else(|| format!("an expression cannot have the operation `{op:?}`"))?;
        require!(rest.len() >= count, "`{op:?}` lacks an argument");
        let [first, second] = [0, 1].map(|position| if position < count { rest.next().unwrap_or(0) } else { 0 });
        require!(!is_finished || op == Op::LLVM_FRAGMENT, "only a fragment can follow `DW_OP_stack_value`");
        facts.needs(releases_of(op));
        match op {
            Op::LLVM_FRAGMENT => {
                require!(rest.is_empty(), "a fragment must end its expression");
                facts.fragment = Some((first, second));
            }
            Op::STACK_VALUE => is_finished = true,
            Op::SWAP => require!(length > 1, "`DW_OP_swap` needs two values"),
            Op::LLVM_ENTRY_VALUE | Op::ENTRY_VALUE => {
                require!(is_at_start && first == 1, "an entry value must start its expression and cover one operation");
                if rest.len() + 2 < length {
                    facts.needs(ENTRY_VALUE_AFTER_ARGUMENT);
                }
                return Ok(ExpressionFacts { is_entry_value: true, ..facts });
            }
            // LLVM looks no further than a register.
            _ if (Op::REG0..=Op::BREG31).contains(&op) => break,
            _ => {}
        }
        is_at_start = op == Op::LLVM_ARG && first == 0 && rest.len() + 2 == length;
    }
    Ok(facts)
}
