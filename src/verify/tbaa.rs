//! Access tags for type-based alias analysis. One that is malformed makes LLVM's reader drop them all.

use super::body::BodyVerifier;
use crate::ir::Instruction;
use crate::ir::instructions::Kind;
use crate::ir::typing::{Checked, require};
use crate::ir::word::{Tag, Word};

impl<'a> BodyVerifier<'_, 'a> {
    pub(super) fn check_access_tag(&self, inst: Instruction<'a>, tag: Word) -> Checked {
        use Kind::*;
        let is_access = matches!(inst.data.kind, Load | Store | Call | VaArg | AtomicRmw | CompareExchange);
        require!(is_access, "`{}` cannot have `!tbaa`", inst.opcode_name());
        let operands = self.tuple(tag).unwrap_or_default();
        // The reader turns a bare type, which starts with its name, into a tag.
        if !self.is_new("access tag", [tag]) || operands.first().is_some_and(|first| first.is(Tag::String)) {
            return Ok(());
        }
        let (types, numbers) = operands.split_at_checked(2).unwrap_or_default();
        let has_sizes =
            types.get(1).and_then(|&access| self.tuple(access)?.first()).is_some_and(|first| first.is(Tag::Node));
        let (fixed, flag) =
            numbers.split_at_checked(1 + usize::from(has_sizes)).ok_or("a `!tbaa` tag has too few operands")?;
        require!(
            fixed.iter().all(|&number| self.integer_type(number).is_some()),
            "the offset and size of a `!tbaa` tag must be integers"
        );
        let is_flag = flag.len() <= 1 && flag.iter().all(|&flag| matches!(self.unsigned(flag), Some(0 | 1)));
        require!(is_flag, "a `!tbaa` tag can end only in a 0 or a 1");
        let mut pending = types.to_vec();
        while let Some(ty) = pending.pop() {
            if self.is_new("access type", [ty]) {
                pending.extend(self.access_type_parts(ty, has_sizes).ok_or("a type of `!tbaa` is malformed")?);
            }
        }
        Ok(())
    }

    /// The parent or the members of a type, if it is well formed.
    fn access_type_parts(&self, ty: Word, has_sizes: bool) -> Option<Vec<Word>> {
        let operands = self.tuple(ty)?;
        if operands.len() < 2 {
            return Some(Vec::new());
        }
        let (head, members) = operands.split_at_checked(if has_sizes { 3 } else { 1 })?;
        if let (false, &[parent]) = (has_sizes, members) {
            return Some(vec![parent]);
        }
        let members = members.chunks(if has_sizes { 3 } else { 2 });
        let offsets: Option<Vec<u64>> = members.clone().map(|member| self.unsigned(*member.get(1)?)).collect();
        let parent = has_sizes.then_some(head[0]);
        (offsets?.is_sorted() && (has_sizes || head[0].is(Tag::String)))
            .then(|| members.map(|member| member[0]).chain(parent).collect())
    }
}
