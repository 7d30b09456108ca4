//! Bringing a module to one form where LLVM has several for the same text.
//!
//! Clang and `llvm-as` choose differently. Without this, nearly every global of a module with debug info would differ
//! from itself after a trip through text.

use crate::ir::constants::ConstantKind;
use crate::ir::field::Sort;
use crate::ir::globals::at;
use crate::ir::nodes::Kind;
use crate::ir::word::{Tag, Word};
use crate::ir::{ConstId, Module, NodeId, NodeKind, TypeId};
use crate::text::{self, Numbering, Rule};

/// A copy of a packed module, with the same text.
pub(super) fn plain_copy(module: &Module) -> Module {
    let mut plain = module.clone();
    plain.ensure_interner();
    let numbering = Numbering::new(&plain);
    let globals: Vec<_> = plain
        .globals()
        .map(|global| (global.id, text::implies_dso_local(global), numbering.is_intrinsic(global)))
        .collect();
    for (global, is_local, is_intrinsic) in globals {
        let words = plain.table_mut(Tag::Global).words_of_mut(global.index());
        if is_local {
            words[at::Variable::is_dso_local] = true.into();
        }
        if is_intrinsic {
            words[at::Function::attributes] = Word::NULL;
        }
    }
    let mut words = Vec::new();
    for node in plain.live(Tag::Node).collect::<Vec<_>>() {
        let kind = Kind::of(plain.record(node).kind);
        words.clear();
        words.extend_from_slice(plain.record(node).words);
        for (position, word) in words.iter_mut().enumerate().take(kind.schema().fields.len()) {
            *word = plain_field(&mut plain, node, position, *word);
        }
        plain.table_mut(Tag::Node).rewrite(node.index(), kind.schema().trim(&words));
    }
    plain.merge_duplicates();
    plain
}

fn plain_field(module: &mut Module, node: Word, position: usize, word: Word) -> Word {
    let kind = Kind::of(module.record(node).kind);
    if kind.schema().fields[position].sort == Sort::Text {
        let may_be_empty = text::rule_of(kind, position) == Rule::MayBeEmpty;
        return if module.bytes(word).is_empty() && !may_be_empty { Word::NULL } else { word };
    }
    if !word.is(Tag::Constant) {
        return word;
    }
    let (is_unsigned, hides_zero) = match (text::rule_of(kind, position), module.node(NodeId(node)).kind()) {
        (Rule::Size, _) => (true, true),
        (Rule::Bound, _) => (false, false),
        (Rule::Dependent, NodeKind::Enumerator(enumerator)) => (enumerator.is_unsigned(), false),
        (Rule::Dependent, NodeKind::FixedPointType(ty)) => (text::has_unsigned_ratio(ty), false),
        _ => return word,
    };
    match value_bytes(module, ConstId(word), is_unsigned) {
        Some(bytes) if hides_zero && bytes.iter().all(|&byte| byte == 0) => Word::NULL,
        // The text shows no type, so any one will do that holds the value.
        Some(bytes) => module.intern_integer(TypeId::I128, 128, &bytes).0,
        None => word,
    }
}

/// The number that the text shows for an integer constant, if it fits in 128 signed bits.
fn value_bytes(module: &Module, constant: ConstId, is_unsigned: bool) -> Option<[u8; 16]> {
    let constant = module.constant(constant);
    let bits = module.ty(constant.ty()).integer_bits()?;
    let value = match constant.kind() {
        ConstantKind::Integer(integer) => i128::from(integer.value()),
        ConstantKind::WideInteger(wide) if wide.bytes().len() <= 16 => {
            let sign = wide.bytes().last().map_or(0, |&top| i128::from(top as i8 >> 7));
            wide.bytes().iter().rev().fold(sign, |value, &byte| value << 8 | i128::from(byte))
        }
        _ => return None,
    };
    let value = if is_unsigned && value < 0 { (bits < 127).then(|| value + (1 << bits))? } else { value };
    Some(value.to_le_bytes())
}
