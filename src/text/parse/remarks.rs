//! What LLVM has no syntax for, which the printer puts in comments: attachments on arguments, and annotation maps.

use super::cursor::{METADATA_NAME, is};
use super::parser::Parser;
use crate::error::Result;
use crate::ir::AnnotationMap;
use crate::ir::word::{ConstId, Word};
use crate::text::syntax::remarks::{ARGUMENT, MAP, MAP_ARROW, MAP_ENTRY};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Argument,
    Map,
    Entry,
}

/// A comment that has a meaning.
#[derive(Clone, Copy)]
pub(super) struct Remark {
    kind: Kind,
    /// Where it goes on after its first words, and where it ends.
    inside: usize,
    end: usize,
    pub(super) next_token: usize,
}

/// Whether this is `N: !kind !`, and so not someone's prose.
fn is_attachment(inside: &[u8]) -> bool {
    let digits = inside.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let Some(kind) = inside[digits..].strip_prefix(b": !").filter(|_| digits != 0) else { return false };
    kind[kind.iter().take_while(|&&byte| is(METADATA_NAME, byte)).count()..].starts_with(b" !")
}

impl Parser<'_> {
    /// Notes the comment that comes next, if it has a meaning.
    #[inline]
    pub(super) fn note_remark(&mut self, comment: &[u8]) {
        if !matches!(comment, [_, b' ', b'A' | b' ', ..]) || self.remarks.last().is_some_and(|last| self.at < last.end)
        {
            return;
        }
        let inside = |start: &str| comment.strip_prefix(start.as_bytes());
        let follows_map = |last: &Remark| last.kind != Kind::Argument && self.at <= last.end + b"\r\n".len();
        let is_name = |inside: &&[u8]| inside.starts_with(b"\"") && inside.trim_ascii_end().ends_with(b"\"");
        let (kind, inside) = if let Some(inside) = inside(ARGUMENT).filter(|inside| is_attachment(inside)) {
            (Kind::Argument, inside)
        } else if let Some(inside) = inside(MAP).filter(is_name) {
            (Kind::Map, inside)
        } else if let Some(inside) = inside(MAP_ENTRY).filter(|_| self.remarks.last().is_some_and(follows_map)) {
            (Kind::Entry, inside)
        } else {
            return;
        };
        let end = self.at + comment.len();
        self.remarks.push(Remark { kind, inside: end - inside.len(), end, next_token: end });
    }

    /// Reads a remark as if the text ended with it.
    fn within<T>(&mut self, remark: Remark, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (text, at) = (self.text, self.at);
        self.text = &text[..remark.end];
        self.seek(remark.inside);
        let inside = read(self)?;
        if !self.is_at_end() {
            return Err(self.expected("the end of the line"));
        }
        (self.text, self.at) = (text, at);
        Ok(inside)
    }

    /// Whether the first pointer in the annotation maps is a typed one.
    pub(super) fn remarks_start_with_star(&mut self) -> bool {
        let (text, mut first) = (self.text, None);
        for remark in self.remarks.clone().into_iter().filter(|remark| remark.kind == Kind::Entry) {
            self.text = &text[..remark.end];
            self.seek(remark.inside);
            self.skip_to_pointer();
            first = first.or((!self.is_at_end()).then(|| self.peek()));
        }
        self.text = text;
        first == Some(b'*')
    }

    /// Pushes the attachments that stand right above the function that starts at `keyword`.
    pub(super) fn push_argument_attachments(&mut self, keyword: usize) -> Result<()> {
        let first = self.remarks.partition_point(|remark| remark.next_token < keyword);
        for position in first..self.remarks.partition_point(|remark| remark.next_token <= keyword) {
            let remark = self.remarks[position];
            if remark.kind == Kind::Argument {
                self.within(remark, |this| {
                    let argument = this.unsigned(u64::from(Word::INT_LIMIT) - 2)?;
                    this.expect(b':')?;
                    this.push_global_attachment(Word::small(argument as u32 + 1))
                })?;
            }
        }
        Ok(())
    }

    pub(super) fn annotation_maps(&mut self) -> Result<()> {
        let mut maps: Vec<(AnnotationMap, usize)> = Vec::new();
        for remark in self.remarks.clone() {
            match (remark.kind, maps.last_mut()) {
                (Kind::Map, _) => maps.push((AnnotationMap::new(self.within(remark, Self::string)?), remark.inside)),
                (Kind::Entry, Some((map, _))) => self.within(remark, |this| {
                    let key = this.any_type()?;
                    let arrow = MAP_ARROW.trim();
                    if !this.rest().starts_with(arrow.as_bytes()) {
                        return Err(this.expected(format_args!("`{arrow}`")));
                    }
                    this.advance(arrow.len());
                    map.put(key, ConstId(this.typed_constant()?));
                    this.make_room(remark.end - remark.inside)
                })?,
                _ => {}
            }
        }
        maps.sort_by(|left, right| left.0.name().cmp(right.0.name()));
        if let Some(pair) = maps.windows(2).find(|pair| pair[0].0.name() == pair[1].0.name()) {
            return Err(self.defined_twice(pair[1].1));
        }
        *self.module.annotation_maps = maps.into_iter().map(|entry| entry.0).collect();
        Ok(())
    }
}
