//! The attributes that an intrinsic has by definition.

use crate::error::{Result, error};
use crate::ir::attributes::syntax::Token;
use crate::ir::word::Word;
use crate::ir::{AttributeName, Module, TypeId};

/// The attributes of one place of an intrinsic, as the table spells them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct DefinedAttributes(pub(super) &'static str);

impl DefinedAttributes {
    pub(crate) fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// LLVM's text of all but the `range`, which comes last.
    pub(crate) fn text(self) -> &'static str {
        self.0.split("range(").next().unwrap_or_default().trim_end()
    }

    /// The bounds of the `range` on a place of this type, with the width of its integers that they are cut to.
    pub(crate) fn range(self, module: &Module, ty: TypeId) -> Option<(u32, [i64; 2])> {
        let (lower, upper) = self.0.split_once("range(")?.1.strip_suffix(')')?.split_once(", ")?;
        let bits = module.integer_lane_bits(ty).filter(|&bits| bits > 0)?;
        let spare = i64::BITS.saturating_sub(bits);
        let bounds = [lower.parse::<i64>().ok()?, upper.parse().ok()?].map(|bound| bound << spare >> spare);
        (bounds[0] != bounds[1]).then_some((bits, bounds))
    }

    /// Each but the `range`, with the text of its value.
    fn parts(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let mut rest = self.text();
        std::iter::from_fn(move || {
            let (name, after) = rest.split_at(rest.find([' ', '(']).unwrap_or(rest.len()));
            let (value, after) = match after.strip_prefix('(') {
                Some(inside) => inside.split_once(')')?,
                // As in `align 8`.
                None => {
                    let after = after.trim_start();
                    after.split_at(after.find(|digit: char| !digit.is_ascii_digit()).unwrap_or(after.len()))
                }
            };
            rest = after.trim_start();
            (!name.is_empty()).then_some((name, value))
        })
    }

    /// The names of all but the `range`.
    pub(crate) fn names(self) -> impl Iterator<Item = AttributeName> {
        self.parts().filter_map(|(name, _)| AttributeName::NAMES.value_of(name).map(AttributeName))
    }

    /// The set, or null for none, for a place of this type.
    pub(super) fn make(self, module: &mut Module, ty: TypeId) -> Result<Word> {
        let mut attributes = Vec::new();
        for (text, value) in self.parts() {
            let unknown = || error!(Unsupported, "the table of intrinsics has the unknown attribute `{text}({value})`");
            let name = AttributeName::NAMES.value_of(text).map(AttributeName).ok_or_else(unknown)?;
            attributes.push(if value.is_empty() {
                module.flag_attribute(name)?.0
            } else {
                let number = name.syntax().and_then(|syntax| syntax.parse(&tokens(value), module.release).ok());
                module.int_attribute(name, number.ok_or_else(unknown)?)?.0
            });
        }
        if let Some((_, [lower, upper])) = self.range(module, ty) {
            let lane = module.scalar_type(ty);
            let (lower, upper) = (module.const_int(lane, lower)?, module.const_int(lane, upper)?);
            attributes.push(module.range_attribute(AttributeName::RANGE, lower, upper)?.0);
        }
        Ok(module.attribute_set_word(&attributes))
    }
}

fn tokens(value: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    for piece in value.split(' ') {
        let word = piece.trim_end_matches([',', ':']);
        tokens.push(word.parse().map_or(Token::Word(word.as_bytes()), Token::Number));
        tokens.extend(piece[word.len()..].bytes().map(Token::Mark));
    }
    tokens
}
