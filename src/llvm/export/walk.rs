//! A depth-first walk over records that uses no call stack.

use crate::ir::word::Word;

/// Decides where a walk goes.
pub(super) trait Visitor<'m> {
    /// The words to go on to from `word`, or `None` to pass it by.
    fn enter(&mut self, word: Word) -> Option<&'m [Word]>;

    /// Called for each word that was entered, after all that it leads to.
    fn leave(&mut self, word: Word);

    /// The positions among the first 32 words of `word` that are not followed, as bits.
    #[inline]
    fn skipped(&self, _word: Word) -> u32 {
        0
    }
}

struct Frame<'m> {
    word: Word,
    rest: &'m [Word],
    skipped: u32,
}

/// The stack of a walk, kept so that the next one allocates nothing.
#[derive(Default)]
pub(super) struct Walk<'m>(Vec<Frame<'m>>);

impl<'m> Walk<'m> {
    pub(super) fn run(&mut self, root: Word, visitor: &mut impl Visitor<'m>) {
        let Some(rest) = visitor.enter(root) else { return };
        let mut frame = Frame { word: root, rest, skipped: visitor.skipped(root) };
        loop {
            if let Some((&word, rest)) = frame.rest.split_first() {
                let is_followed = !word.is_int() && frame.skipped & 1 == 0;
                (frame.rest, frame.skipped) = (rest, frame.skipped >> 1);
                if is_followed && let Some(rest) = visitor.enter(word) {
                    self.0.push(std::mem::replace(&mut frame, Frame { word, rest, skipped: visitor.skipped(word) }));
                }
                continue;
            }
            visitor.leave(frame.word);
            let Some(outer) = self.0.pop() else { return };
            frame = outer;
        }
    }
}
