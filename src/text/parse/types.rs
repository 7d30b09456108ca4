//! Types.

use std::sync::LazyLock;

use super::cursor::{NAME, WORD, is};
use super::keywords::Keywords;
use super::parser::{Parser, Symbol, Symbols};
use crate::error::Result;
use crate::ir::release::{Feature, InReleases};
use crate::ir::table::Storage;
use crate::ir::types::{Kind, at};
use crate::ir::word::{Tag, TypeId, Word};
use crate::ir::{TypeKind, TypeLayout};
use crate::text::syntax::accepted::Accepted;

pub(super) static TYPE_WORDS: LazyLock<Keywords<Kind>> =
    LazyLock::new(|| Keywords::new(Kind::ALL.iter().map(|&kind| (kind.schema().label, kind))));

/// A type whose parts are being read.
#[derive(Clone, Copy)]
struct Open {
    kind: Kind,
    /// Where its record is on the stack.
    base: usize,
    start: usize,
}

#[derive(Clone, Default)]
pub(super) struct Types<'t> {
    pub(super) by_name: Symbols<'t>,
    pub(super) has_typed_pointers: bool,
    open: Vec<Open>,
    /// By index: whether the type is known to have a size.
    is_sized: Vec<bool>,
}

impl Parser<'_> {
    /// Where a release has both kinds of pointer, the first one in the text decides.
    pub(super) fn choose_pointers(&mut self) {
        self.types.has_typed_pointers = !self.module.has(Feature::OpaquePointers) || {
            let start = self.at;
            self.skip_to_pointer();
            let is_typed = if self.is_at_end() { self.remarks_start_with_star() } else { self.peek() == b'*' };
            self.at = start;
            is_typed
        };
    }

    pub(super) fn skip_to_pointer(&mut self) {
        while self.module.has(Accepted::StarsAsTypes) && !self.is_at_end() && self.peek() != b'*' {
            if self.run(NAME, self.at) == b"ptr" && self.byte(self.at + 3) != b':' {
                break;
            }
            self.skip_token();
        }
    }

    /// The type of the address of a `pointee`.
    #[inline]
    pub(super) fn pointer_to(&mut self, pointee: TypeId, space: u32) -> TypeId {
        match self.types.has_typed_pointers {
            true => self.module.intern_pointer_to(pointee, Word::small(space)),
            false => self.opaque_pointer(space),
        }
    }

    #[inline]
    pub(super) fn opaque_pointer(&mut self, space: u32) -> TypeId {
        if space == 0 { TypeId::PTR } else { self.module.intern_type(Kind::Pointer, &[Word::small(space)]) }
    }

    /// Reads `addrspace(N)`, if it is there.
    #[inline]
    pub(super) fn address_space(&mut self) -> Result<Option<u32>> {
        if self.eat_word("addrspace") { self.in_parentheses(Self::space_number).map(Some) } else { Ok(None) }
    }

    fn space_number(&mut self) -> Result<u32> {
        let start = self.at;
        if self.peek() != b'"' {
            return self.unsigned((1 << 24) - 1).map(|space| space as u32);
        }
        self.accept(Accepted::NamedAddressSpaces, start)?;
        let name = self.string()?;
        self.layout.address_space_named(name).ok_or_else(|| self.error_at(start, "no address space has this name"))
    }

    /// The size and alignment of a type, for an instruction that states no alignment.
    pub(super) fn layout_of(&self, ty: TypeId, at: usize) -> Result<TypeLayout> {
        self.layout.of_type(&self.module, ty).map_err(|error| self.error_at(at, error.message()))
    }

    /// Requires that what a `getelementptr` steps over has a size.
    #[inline]
    pub(super) fn require_size(&mut self, ty: TypeId, at: usize) -> Result<()> {
        if self.types.is_sized.get(ty.index()) == Some(&true) { Ok(()) } else { self.find_size(ty, at) }
    }

    #[inline(never)]
    fn find_size(&mut self, root: TypeId, at: usize) -> Result<()> {
        let (module, known) = (&self.module, &mut self.types.is_sized);
        known.resize(module.table(Tag::Type).len(), false);
        let mut pending = vec![root];
        // A type without a size ends the reading, so each is marked as it is met.
        while let Some(ty) = pending.pop() {
            if std::mem::replace(&mut known[ty.index()], true) {
                continue;
            }
            match module.ty(ty).kind() {
                TypeKind::Array(array) => pending.push(array.element()),
                TypeKind::Struct(literal) => pending.extend(literal.fields()),
                TypeKind::NamedStruct(named) if !named.is_opaque() => pending.extend(named.fields()),
                _ if self.layout.of_type(module, ty).is_ok() => {}
                _ => return Err(self.error_at(at, format_args!("{} has no size", module.brief(ty)))),
            }
        }
        Ok(())
    }

    /// Reads any type, `void` too.
    #[inline(always)]
    pub(super) fn any_type(&mut self) -> Result<TypeId> {
        let (start, (ty, len)) = (self.at, self.builtin_type());
        if len != 0 && !is(WORD, self.byte(start + len)) {
            self.advance(len);
            if !matches!(self.rest(), [b'*' | b'(', ..] | [b'a', b'd', b'd', b'r', ..]) {
                return Ok(ty);
            }
            self.at = start;
        }
        self.other_type()
    }

    /// Reads a type that values can have.
    #[inline(always)]
    pub(super) fn ty(&mut self) -> Result<TypeId> {
        let (start, ty) = (self.at, self.any_type()?);
        self.ensure(ty != TypeId::VOID, start, "only the result of a function can be `void`").map(|()| ty)
    }

    /// One of the commonest types, and its length; or else a length of zero.
    #[inline(always)]
    fn builtin_type(&self) -> (TypeId, usize) {
        match self.rest() {
            [b'p', b't', b'r', ..] if !self.types.has_typed_pointers => (TypeId::PTR, 3),
            [b'i', b'3', b'2', ..] => (TypeId::I32, 3),
            [b'i', b'6', b'4', ..] => (TypeId::I64, 3),
            [b'i', b'1', b'6', ..] => (TypeId::I16, 3),
            [b'i', b'8', ..] => (TypeId::I8, 2),
            [b'i', b'1', ..] => (TypeId::I1, 2),
            [b'v', b'o', b'i', b'd', ..] => (TypeId::VOID, 4),
            [b'l', b'a', b'b', b'e', b'l', ..] => (TypeId::LABEL, 5),
            _ => (TypeId::VOID, 0),
        }
    }

    #[inline(never)]
    fn other_type(&mut self) -> Result<TypeId> {
        loop {
            let mut start = self.at;
            let mut finished = self.begin_type()?;
            while let Some(ty) = finished {
                finished = match self.peek() {
                    b'*' => Some(self.star(ty, 0, start)?),
                    b'a' if self.is_at_word("addrspace") => {
                        let space = self.address_space()?.unwrap_or(0);
                        Some(self.star(ty, space, start)?)
                    }
                    b'(' => {
                        self.advance(1);
                        self.open_type(Kind::Function, &[ty.0, Word::NULL], start)?;
                        if self.eat(b')') { self.close_type().map(Some)? } else { self.next_parameter()? }
                    }
                    _ => {
                        let Some(&open) = self.types.open.last() else { return Ok(ty) };
                        start = open.start;
                        self.add_part(open, ty)?
                    }
                };
            }
        }
    }

    fn star(&mut self, pointee: TypeId, space: u32, start: usize) -> Result<TypeId> {
        let star = self.at;
        self.expect(b'*')?;
        self.tick()?;
        let is_ptr = self.run(WORD, start) == b"ptr" && self.module.type_code(pointee) == Kind::Pointer;
        self.ensure(!is_ptr, star, "`ptr*` is no type; write `ptr`")?;
        self.checked(self.module.check_type_parts(Kind::TypedPointer, &[pointee.0]), start)?;
        if !self.types.has_typed_pointers {
            self.upgrade(Accepted::StarsAsTypes, star)?;
        }
        Ok(self.pointer_to(pointee, space))
    }

    /// Reads a whole type without its suffixes, or opens one whose first part comes next.
    fn begin_type(&mut self) -> Result<Option<TypeId>> {
        let start = self.at;
        match self.peek() {
            b'%' => return self.named_type().map(Some),
            b'[' => {
                self.advance(1);
                let length = self.unsigned(u64::MAX).map(|length| self.module.int_word(length))?;
                self.expect_word("x")?;
                self.open_type(Kind::Array, &[Word::NULL, length], start)?;
            }
            b'{' | b'<' => {
                let is_packed = self.eat(b'<');
                if self.eat(b'{') {
                    self.open_type(Kind::Struct, &[is_packed.into()], start)?;
                    return if self.eat(b'}') { self.close_type().map(Some) } else { Ok(None) };
                }
                let is_scalable = self.eat_word("vscale") && self.expect_word("x").map(|()| true)?;
                if is_scalable {
                    self.require_feature(Feature::ScalableVectors, start)?;
                }
                let length = self.u32().map(|length| self.module.int_word(length.into()))?;
                self.expect_word("x")?;
                self.open_type(Kind::Vector, &[Word::NULL, length, is_scalable.into()], start)?;
            }
            _ if self.eat_word("target") => {
                self.require(Kind::Target, Feature::TargetTypes.description(), start)?;
                self.expect(b'(')?;
                let name = self.bytes_word()?;
                self.open_type(Kind::Target, &[name], start)?;
                return self.next_target_parameter();
            }
            _ => return self.word_type().map(Some),
        }
        Ok(None)
    }

    fn word_type(&mut self) -> Result<TypeId> {
        let (start, base) = (self.at, self.words.len());
        let kind = match self.word() {
            b"ptr" if self.module.has(Feature::MixedPointers) => {
                // It was an experiment there, so such a text is not taken for that release's unless asked.
                self.upgrade(Kind::Pointer, start)?;
                self.advance(3);
                let space = self.address_space()?.unwrap_or(0);
                return Ok(self.opaque_pointer(space));
            }
            b"ptr" if self.types.has_typed_pointers => {
                self.require(Kind::Pointer, "`ptr`", start)?;
                return Err(self.lacking_opaque_pointers(start));
            }
            b"ptr" => {
                self.advance(3);
                let space = self.address_space()?.unwrap_or(0);
                return Ok(self.opaque_pointer(space));
            }
            [letter @ (b'i' | b'b'), b'0'..=b'9', ..] => {
                self.at += 1;
                let bits = self.u32()?;
                self.words.push(self.module.int_word(bits.into()));
                if *letter == b'i' { Kind::Integer } else { Kind::Byte }
            }
            _ => self.keyword(&TYPE_WORDS, "a type")?,
        };
        self.require_keyword(kind, start)?;
        self.make_type(kind, base, start)
    }

    #[cold]
    fn lacking_opaque_pointers(&self, at: usize) -> crate::Error {
        // A later release reads both as `ptr`.
        self.needed.set(Some(Feature::OpaquePointers.releases()));
        self.error_at(at, format_args!("`ptr` cannot follow a typed pointer in {}", self.module.release))
    }

    fn open_type(&mut self, kind: Kind, fields: &[Word], start: usize) -> Result<()> {
        self.check_nesting("a type", self.types.open.len())?;
        self.types.open.push(Open { kind, base: self.words.len(), start });
        self.words.extend_from_slice(fields);
        Ok(())
    }

    /// Gives the open type a part, and returns it if that was its last.
    fn add_part(&mut self, open: Open, part: TypeId) -> Result<Option<TypeId>> {
        match open.kind {
            Kind::Array | Kind::Vector => {
                self.words[open.base] = part.0;
                self.expect(if open.kind == Kind::Array { b']' } else { b'>' })?;
            }
            Kind::Target => {
                self.words.extend([part.0, Word::NULL]);
                return self.next_target_parameter();
            }
            Kind::Function => {
                self.words.push(part.0);
                if self.more_until(b')')? {
                    return self.next_parameter();
                }
            }
            _ => {
                self.words.push(part.0);
                if self.more_until(b'}')? {
                    return Ok(None);
                }
            }
        }
        self.close_type().map(Some)
    }

    fn next_parameter(&mut self) -> Result<Option<TypeId>> {
        let Some(open) = self.types.open.last().copied().filter(|_| self.eat_ellipsis()) else { return Ok(None) };
        self.words[open.base + at::Function::is_variadic] = true.into();
        self.expect(b')')?;
        self.close_type().map(Some)
    }

    fn next_target_parameter(&mut self) -> Result<Option<TypeId>> {
        while self.more_until(b')')? {
            if !self.peek().is_ascii_digit() {
                return Ok(None);
            }
            let number = self.u32()?;
            self.words.extend([Word::NULL, self.module.int_word(number.into())]);
        }
        self.close_type().map(Some)
    }

    fn close_type(&mut self) -> Result<TypeId> {
        let Open { kind, base, start } = self.types.open.pop().expect("a type is closed only after it is opened");
        if kind == Kind::Struct && !self.words[base + at::Struct::is_packed].is_null() {
            self.expect(b'>')?;
        }
        self.make_type(kind, base, start)
    }

    /// The type whose record is on top of the stack. It is checked when it is first seen.
    #[inline]
    pub(super) fn make_type(&mut self, kind: Kind, base: usize, start: usize) -> Result<TypeId> {
        let known = self.module.table(Tag::Type).len();
        let ty = self.intern_top(Tag::Type, kind as u8, base);
        if ty.index() == known {
            self.checked(self.module.check_type_parts(kind, self.module.record(ty).words), start)?;
        }
        Ok(TypeId(ty))
    }

    fn named_type(&mut self) -> Result<TypeId> {
        let (first_use, name) = (self.at, self.name()?);
        if let Some(symbol) = self.types.by_name.get(&name) {
            return Ok(TypeId(symbol.word));
        }
        let opaque = [self.name_word(&name)?, false.into(), true.into()];
        let word = self.module.push_record(Tag::Type, Kind::NamedStruct as u8, Storage::Distinct, &opaque);
        self.types.by_name.insert(name, Symbol { word, is_defined: false, is_typed: true, first_use });
        Ok(TypeId(word))
    }

    /// `%name = type ...`
    pub(super) fn type_definition(&mut self) -> Result<()> {
        let (start, name) = (self.at, self.name()?);
        self.expect(b'=')?;
        self.expect_word("type")?;
        if self.types.by_name.get(&name).is_some_and(|symbol| symbol.is_defined) {
            return Err(self.defined_twice(start));
        }
        let (body, is_opaque, is_packed) = (self.at, self.eat_word("opaque"), self.peek() == b'<');
        let word = if is_opaque || (!is_packed || self.eat(b'<')) && self.peek() == b'{' {
            let record = [self.name_word(&name)?, (is_packed && !is_opaque).into(), is_opaque.into()];
            self.words.extend(record);
            if !is_opaque {
                self.list(*b"{}", |this| this.ty().map(|field| this.words.push(field.0)))?;
                is_packed.then(|| self.expect(b'>')).transpose()?;
            }
            self.checked(self.module.check_type_parts(Kind::NamedStruct, &self.words), body)?;
            match self.types.by_name.get(&name).map(|symbol| symbol.word) {
                Some(used) => {
                    self.module.table_mut(Tag::Type).rewrite(used.index(), &self.words);
                    used
                }
                None => self.module.push_record(Tag::Type, Kind::NamedStruct as u8, Storage::Distinct, &self.words),
            }
        } else {
            self.at = body;
            let ty = self.ty()?;
            let is_unused = !self.types.by_name.contains_key(&name);
            self.ensure(is_unused, start, "only a struct can be used before it is defined").map(|()| ty.0)?
        };
        self.words.clear();
        self.types.by_name.insert(name, Symbol { word, is_defined: true, is_typed: true, first_use: start });
        Ok(())
    }
}
