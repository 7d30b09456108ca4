//! Inline assembly in Intel's dialect, where old code generators take no operand in braces, and so no modifier.

use super::{Lowerer, Lowering, Obstacle, obstacle};
use crate::ir::constants::at::InlineAsm::{assembly, is_intel_dialect};
use crate::ir::release::Rule;
use crate::ir::word::Word;
use crate::retarget::history::layouts::{X86_64, is_of};

enum Piece<'a> {
    Text(&'a [u8]),
    /// `$0`
    Bare(&'a [u8]),
    /// `${0}` or `${0:q}`
    Braced {
        number: &'a [u8],
        modifier: &'a [u8],
    },
}

fn digits(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

fn pieces(mut rest: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let (piece, length) = match rest {
            [] => return None,
            [b'$', b'{', inner @ ..] if digits(inner) > 0 => {
                let inner = inner.split(|&byte| byte == b'}').next()?;
                let (number, modifier) = inner.split_at(digits(inner));
                (Piece::Braced { number, modifier }, rest.len().min(inner.len() + 3))
            }
            [b'$', after @ ..] if digits(after) > 0 => (Piece::Bare(&after[..digits(after)]), 1 + digits(after)),
            [b'$', _, ..] => (Piece::Text(&rest[..2]), 2),
            _ => (Piece::Text(&rest[..1]), 1),
        };
        rest = &rest[length..];
        Some(piece)
    })
}

/// The text without braces, if no operand has a modifier or runs into a digit.
fn without_braces(text: &[u8]) -> Option<Vec<u8>> {
    let (mut out, mut ends_in_operand) = (Vec::new(), false);
    for piece in pieces(text) {
        match piece {
            Piece::Text(text) if ends_in_operand && digits(text) > 0 => return None,
            Piece::Text(text) => out.extend(text),
            Piece::Bare(number) | Piece::Braced { number, modifier: b"" } => out.extend([b"$", number].concat()),
            Piece::Braced { .. } => return None,
        }
        ends_in_operand = !matches!(piece, Piece::Text(_));
    }
    Some(out)
}

/// The text for AT&T's dialect, if all operands are whole registers: its modifier `V` names one without a `%`.
fn between_switches(text: &[u8]) -> Option<Vec<u8>> {
    let mut out = b".intel_syntax noprefix\n".to_vec();
    for piece in pieces(text) {
        match piece {
            Piece::Text(text) => out.extend(text),
            Piece::Braced { number, modifier: b":q" } => out.extend([b"${", number, b":V}"].concat()),
            _ => return None,
        }
    }
    out.extend(b"\n.att_syntax");
    Some(out)
}

impl Lowerer<'_> {
    pub(super) fn lower_inline_assembly(&mut self, words: &mut [Word]) -> Result<(), Obstacle> {
        const CONSTRUCT: &str = "an operand in braces in Intel assembly";
        let text = self.module.bytes(words[assembly]);
        let is_braced = |piece: Piece<'_>| matches!(piece, Piece::Braced { .. });
        if words[is_intel_dialect].is_null() || !self.loses(Rule::IntelModifiers) || !pieces(text).any(is_braced) {
            return Ok(());
        }
        let older = match without_braces(text) {
            Some(plain) => plain,
            None => {
                let switched = between_switches(text).filter(|_| is_of(self.module.target_triple(), X86_64));
                words[is_intel_dialect] = Word::NULL;
                switched.ok_or_else(|| obstacle(CONSTRUCT, Rule::IntelModifiers))?
            }
        };
        self.note(Lowering::Constant, CONSTRUCT);
        words[assembly] = self.module.bytes_word(&older);
        Ok(())
    }
}
