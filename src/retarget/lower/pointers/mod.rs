//! Making opaque pointers typed.
//!
//! A pointer has the type that its definition implies: a global, an `alloca` and a `getelementptr` point to what they
//! name, and a parameter to what its attributes or the caller say. Any other is *plain*, which is `i8*` in its address
//! space, as is every pointer within another type. A use that needs another type gets a cast.

mod body;
mod signatures;

use foldhash::HashMap;

use super::declarations::Declarations;
use super::remap::{Memo, Remap, is_named_struct, whole_record};
use super::stream::Stream;
use super::{Log, Lowering, obstacle, refuse_in};
use crate::error::Result;
use crate::ir::constants::{Kind, at};
use crate::ir::release::Feature;
use crate::ir::word::{Tag, Word};
use crate::ir::{CastOp, ConstId, GlobalId, Module, TypeId, TypeKind, globals, types};

/// The arrays whose entries hold a priority, a function and a global.
const STRUCTOR_LISTS: [&[u8]; 2] = [b"llvm.global_ctors", b"llvm.global_dtors"];

struct Typer<'m> {
    module: &'m mut Module,
    log: &'m mut Log,
    /// What each type, constant and attribute becomes. A type is plain, and a constant has its own type.
    memo: Memo,
    /// By the index of a type: the pointer to it in address space 0, or null.
    pointers: Vec<Word>,
    /// By the index of a global: its plain value type.
    plain_types: Vec<TypeId>,
    /// What a signature becomes under a list of attributes.
    signatures: HashMap<(TypeId, Word), TypeId>,
    declarations: Declarations,
    global: Word,
    out: Stream,
    frame: body::Frame,
}

/// The module has its new release, and all else that this release needs.
pub(super) fn make_typed(module: &mut Module, log: &mut Log) -> Result<()> {
    let memo = Memo::new(module, &[Tag::Type, Tag::Constant, Tag::Attribute, Tag::AttributeSet, Tag::AttributeList]);
    let (pointers, plain_types, signatures, declarations, global, out, frame) = Default::default();
    let mut typer = Typer { module, log, memo, pointers, plain_types, signatures, declarations, global, out, frame };
    let globals: Vec<Word> = typer.module.live(Tag::Global).collect();
    typer.retype_named_structs();
    typer.retype_globals(&globals)?;
    for &global in &globals {
        typer.global = global;
        typer.fill_global(GlobalId(global));
        typer.retype_body(GlobalId(global));
    }
    typer.global = Word::NULL;
    typer.retype_other_roots();
    typer.log.count(Lowering::TypedPointers, "a module with opaque pointers", u64::from(!globals.is_empty()));
    typer.log.count(Lowering::TypedPointers, "a cast that is added to code", typer.frame.casts);
    Ok(())
}

impl Remap for Typer<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn memo(&mut self) -> &mut Memo {
        &mut self.memo
    }

    fn remake(&mut self, word: Word) -> Word {
        if is_named_struct(self.module, word) {
            return word;
        }
        let record = self.module.record(word);
        if word.is(Tag::Type) && record.kind == types::Kind::Pointer as u8 {
            let space = self.module.ty(TypeId(word)).address_space().unwrap_or(0);
            return self.pointer(TypeId::I8, space).0;
        }
        let is_kept = |&part: &Word| !part.is(Tag::Global) && self.memo.get(part) == Some(part);
        if record.words.iter().all(is_kept) {
            return word;
        }
        let (kind, mut words) = (record.kind, whole_record(self.module, word));
        words.iter_mut().for_each(|part| *part = self.remapped(*part));
        if word.is(Tag::Constant) {
            self.retype_constant(Kind::of(kind), words)
        } else {
            self.module.intern(word.tag(), kind, &words)
        }
    }
}

impl Typer<'_> {
    #[inline]
    fn pointer(&mut self, pointee: TypeId, space: u32) -> TypeId {
        match self.pointers.get(pointee.index()) {
            Some(&known) if space == 0 && !known.is_null() => TypeId(known),
            _ => self.new_pointer(pointee, space),
        }
    }

    fn new_pointer(&mut self, pointee: TypeId, space: u32) -> TypeId {
        let words = [pointee.0, self.module.int_word(space.into())];
        let ty = self.module.intern_type(types::Kind::TypedPointer, &words);
        if self.module.check_type_parts(types::Kind::TypedPointer, &words).is_err() {
            let construct = format!("a pointer to `{}`", self.module.brief(pointee));
            refuse_in(self.log, self.module, self.global, obstacle(construct, Feature::OpaquePointers));
        } else if space == 0 {
            self.pointers.resize(self.pointers.len().max(pointee.index() + 1), Word::NULL);
            self.pointers[pointee.index()] = ty.0;
        }
        ty
    }

    /// A pointer, or a vector of pointers, with another pointee. Any other type stays as it is.
    #[inline]
    fn repointed(&mut self, ty: TypeId, pointee: TypeId) -> TypeId {
        match self.module.ty(ty).kind() {
            TypeKind::TypedPointer(own) if own.pointee() == pointee => ty,
            TypeKind::TypedPointer(own) => self.pointer(pointee, own.address_space()),
            TypeKind::Vector(vector) if self.module.is_pointer(vector.element()) => {
                let (element, mut words) = (vector.element(), whole_record(self.module, ty.0));
                words[types::at::Vector::element] = self.repointed(element, pointee).0;
                self.module.intern_type(types::Kind::Vector, &words)
            }
            _ => ty,
        }
    }

    fn pointee(&self, ty: TypeId) -> Option<TypeId> {
        match self.module.ty(self.module.scalar_type(ty)).kind() {
            TypeKind::TypedPointer(typed) => Some(typed.pointee()),
            _ => None,
        }
    }

    #[inline]
    fn plain(&mut self, ty: TypeId) -> TypeId {
        // No builtin type is a typed pointer.
        if ty.index() < types::BUILTIN.len() { ty } else { self.repointed(ty, TypeId::I8) }
    }

    fn type_of_constant(&self, constant: Word) -> TypeId {
        self.module.constant(ConstId(constant)).ty()
    }

    /// A constant as a pointer of another type, with at most one cast.
    fn cast_constant(&mut self, constant: Word, ty: TypeId) -> Word {
        let own = self.type_of_constant(constant);
        if own == ty || self.pointee(own).is_none() || self.pointee(ty).is_none() {
            return constant;
        }
        let record = self.module.record(constant);
        match constant.is(Tag::Constant).then(|| Kind::of(record.kind)) {
            Some(kind @ (Kind::Null | Kind::Undef | Kind::Poison)) => self.module.intern_constant(kind, &[ty.0]).0,
            Some(Kind::Cast) if record.word(at::Cast::op) == Word(CastOp::INTTOPTR.0) => {
                let words = [ty.0, Word(CastOp::INTTOPTR.0), record.word(at::Cast::operand)];
                self.module.intern_constant(Kind::Cast, &words).0
            }
            _ => self.module.intern_constant(Kind::Cast, &[ty.0, Word(CastOp::BITCAST.0), constant]).0,
        }
    }

    fn plain_constant(&mut self, constant: Word) -> Word {
        let ty = self.plain(self.type_of_constant(constant));
        self.cast_constant(constant, ty)
    }

    /// Its parts are typed, each with its own type, and its type is plain.
    fn retype_constant(&mut self, kind: Kind, mut words: Vec<Word>) -> Word {
        let plain = TypeId(words[at::Null::ty]);
        let pointee = match kind {
            Kind::GetElementPtr => {
                use at::GetElementPtr::{indices, pointer, source_type};
                let source = TypeId(words[source_type]);
                let base = self.repointed(self.type_of_constant(words[pointer]), source);
                words[pointer] = self.cast_constant(words[pointer], base);
                self.module.indexed_type(source, &words[indices..]).ok()
            }
            Kind::Cast if words[at::Cast::op] == Word(CastOp::BITCAST.0) && self.pointee(plain).is_some() => {
                return words[at::Cast::operand];
            }
            Kind::Cast => self.pointee(self.type_of_constant(words[at::Cast::operand])),
            Kind::DsoLocalEquivalent | Kind::NoCfi => self.pointee(self.type_of_constant(words[at::NoCfi::global])),
            Kind::InlineAsm => Some(TypeId(words[at::InlineAsm::function_type])),
            Kind::BlockAddress => None,
            _ => {
                let parts = words.iter_mut().filter(|word| word.is(Tag::Constant) || word.is(Tag::Global));
                parts.for_each(|part| *part = self.plain_constant(*part));
                None
            }
        };
        words[at::Null::ty] = pointee.map_or(plain, |pointee| self.repointed(plain, pointee)).0;
        self.module.intern_constant(kind, &words).0
    }

    fn retype_named_structs(&mut self) {
        for ty in self.module.live(Tag::Type).filter(|&ty| is_named_struct(self.module, ty)).collect::<Vec<_>>() {
            let words: Vec<Word> =
                self.module.record(ty).words.to_vec().into_iter().map(|it| self.remapped(it)).collect();
            self.module.table_mut(Tag::Type).rewrite(ty.index(), &words);
        }
    }

    /// Gives a global its initializer, aliasee and the like, now that all globals have their types.
    fn fill_global(&mut self, id: GlobalId) {
        use globals::at::{Alias, IFunc, Variable};
        let global = self.module.global(id);
        let (kind, ty, value_type) = (global.code(), global.ty(), global.value_type());
        let mut words = global.record.words.to_vec();
        let rest = words[Alias::aliasee..].iter_mut().filter(|word| word.is(Tag::Constant));
        rest.for_each(|word| *word = self.remapped(*word));
        match kind {
            globals::Kind::Variable if !words[Variable::initializer].is_null() => {
                let initializer = words[Variable::initializer];
                words[Variable::initializer] = if value_type == self.plain_types[id.index()] {
                    self.cast_constant(initializer, value_type)
                } else {
                    self.structor_entries(initializer, value_type).unwrap_or(initializer)
                };
            }
            globals::Kind::Alias => words[Alias::aliasee] = self.cast_constant(words[Alias::aliasee], ty),
            globals::Kind::IFunc => {
                let resolver = self.module.intern_type(types::Kind::Function, &[ty.0, false.into()]);
                let resolver = self.repointed(self.type_of_constant(words[IFunc::resolver]), resolver);
                words[IFunc::resolver] = self.cast_constant(words[IFunc::resolver], resolver);
            }
            globals::Kind::Variable | globals::Kind::Function => {}
        }
        self.module.table_mut(Tag::Global).rewrite(id.index(), &words);
    }

    /// The type of a list of constructors or destructors, whose functions cannot be plain pointers.
    fn structor_list(&mut self, plain: TypeId) -> Option<TypeId> {
        let TypeKind::Array(array) = self.module.ty(plain).kind() else { return None };
        let (length, mut fields) = (array.length(), Vec::from_iter(self.module.ty(array.element()).struct_fields()?));
        let procedure = self.module.function_type(TypeId::VOID, &[]).ok()?;
        *fields.get_mut(1)? = self.repointed(*fields.get(1)?, procedure);
        let entry = self.module.struct_type(&fields).ok()?;
        self.module.array_type(entry, length).ok()
    }

    fn structor_entries(&mut self, list: Word, ty: TypeId) -> Option<Word> {
        let record = list.is(Tag::Constant).then(|| self.module.record(list))?;
        let (kind, mut words) = (Kind::of(record.kind), record.words.to_vec());
        words[at::Null::ty] = ty.0;
        for (position, part) in (0..).zip(&mut words[at::Aggregate::elements..]).filter(|_| kind == Kind::Aggregate) {
            let member = self.module.ty(ty).member(position)?;
            *part = match self.module.ty(member).struct_fields() {
                Some(_) if self.module.type_code(ty) == types::Kind::Array => self.structor_entries(*part, member)?,
                _ => self.cast_constant(self.without_cast(*part), member),
            };
        }
        Some(self.module.intern_constant(kind, &words).0)
    }

    fn without_cast(&self, constant: Word) -> Word {
        let record = self.module.record(constant);
        let is_cast = constant.is(Tag::Constant) && record.kind == Kind::Cast as u8;
        let is_bitcast = is_cast && record.word(at::Cast::op) == Word(CastOp::BITCAST.0);
        let operand = record.word(at::Cast::operand);
        if is_bitcast && self.module.is_pointer(self.type_of_constant(operand)) { operand } else { constant }
    }

    /// Metadata and annotations take a value of any type, so they name a global itself, as their readers expect.
    fn retype_other_roots(&mut self) {
        let mut words = std::mem::take(&mut self.module.table_mut(Tag::Node).words);
        words.iter_mut().filter(|word| word.is(Tag::Constant)).for_each(|word| *word = self.remapped(*word));
        self.module.table_mut(Tag::Node).words = words;
        let mut maps = std::mem::take(&mut *self.module.annotation_maps);
        for map in &mut maps {
            map.rewrite(|(key, value)| (TypeId(self.remapped(key.0)), ConstId(self.remapped(value.0))));
        }
        *self.module.annotation_maps = maps;
    }
}
