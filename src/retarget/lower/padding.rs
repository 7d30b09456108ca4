//! Keeping every offset and size as it was, where the new release's layout would place a type otherwise.
//!
//! Such a type gets a twin: a packed struct with its padding spelt out. The twin takes its place only where memory is
//! laid out, so values, signatures and the way that they are passed stay as they are.

use foldhash::HashMap;

use super::layout::Layouts;
use super::lists::change_parameters;
use super::remap::{Memo, Remap, whole_record};
use super::stream::{Stream, read_record};
use super::{Log, Lowering, Obstacle, refuse_in};
use crate::ir::instructions::{Kind, at};
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{
    Align, AttributeId, AttributeKind, AttributeName, ConstId, Flags, GlobalId, Module, Release, TypeId, TypeKind,
    TypeLayout, constants, globals, types,
};

/// How deeply a type with a twin may nest, which bounds the recursion over its values.
const DEEPEST: u32 = 64;
/// Into how many accesses one load or store may be split.
const MOST_PIECES: u64 = 1024;

#[derive(Clone, Default)]
struct Twin {
    /// The position in the twin of each field of a struct.
    fields: Vec<u32>,
    depth: u32,
    pieces: u64,
}

struct Padder<'a> {
    module: &'a mut Module,
    log: &'a mut Log,
    layouts: &'a Layouts,
    to: Release,
    is_typed: bool,
    /// For each type its twin, itself if it needs none, or null if it can have none.
    memo: Memo,
    twins: HashMap<TypeId, Twin>,
    images: HashMap<Word, Word>,
    global: Word,
    out: Stream,
}

/// The module still has its own release.
pub(super) fn pad(module: &mut Module, layouts: &Layouts, to: Release, is_typed: bool, log: &mut Log) {
    let (memo, types) = (Memo::new(module, &[Tag::Type]), module.live(Tag::Type).collect::<Vec<_>>());
    let (twins, images, global, out) = Default::default();
    let mut padder = Padder { module, log, layouts, to, is_typed, memo, twins, images, global, out };
    let differing = types.into_iter().filter(|&ty| padder.is_placed_otherwise(TypeId(ty))).count();
    if differing == 0 {
        return;
    }
    padder.pad_addresses();
    for global in padder.module.live(Tag::Global).collect::<Vec<_>>() {
        padder.global = global;
        padder.pad_variable(GlobalId(global));
        padder.pad_body(GlobalId(global));
    }
    padder.global = Word::NULL;
    padder.pad_parameters();
}

impl Remap for Padder<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn memo(&mut self) -> &mut Memo {
        &mut self.memo
    }

    /// What has a size has no cycle through arrays and structs.
    fn needs_parts(&self, word: Word) -> bool {
        self.is_aggregate(TypeId(word)) && self.layouts.old.of_type(self.module, TypeId(word)).is_ok()
    }

    fn remake(&mut self, word: Word) -> Word {
        let ty = TypeId(word);
        let Some([old, new]) = self.measure(ty) else { return word };
        let members: Vec<TypeId> = match self.module.ty(ty).kind() {
            TypeKind::Array(array) => vec![array.element()],
            _ => self.module.ty(ty).struct_fields().into_iter().flatten().collect(),
        };
        let fields = self.module.ty(ty).struct_fields().map_or(0, |fields| fields.len());
        let is_same = old.size() == new.size()
            && members.iter().all(|member| self.memo.get(member.0) == Some(member.0))
            && (0..fields).all(|field| self.has_same_offset(ty, field));
        if is_same { word } else { self.make_twin(ty, &members, [old, new]).map_or(Word::NULL, Word::from) }
    }
}

impl Padder<'_> {
    fn in_new_release<T>(&mut self, ask: impl FnOnce(&Self) -> T) -> T {
        let from = std::mem::replace(&mut self.module.release, self.to);
        let answer = ask(self);
        self.module.release = from;
        answer
    }

    fn measure(&mut self, ty: TypeId) -> Option<[TypeLayout; 2]> {
        if !self.module.is_storable(ty) {
            return None;
        }
        let old = self.layouts.old.of_type(self.module, ty).ok().filter(|old| !old.is_scalable())?;
        Some([old, self.in_new_release(|this| this.layouts.new.of_type(this.module, ty)).ok()?])
    }

    fn has_same_offset(&self, ty: TypeId, field: usize) -> bool {
        let [old, new] = [&self.layouts.old, &self.layouts.new].map(|it| it.field_offset(self.module, ty, field).ok());
        old == new
    }

    fn is_aggregate(&self, ty: TypeId) -> bool {
        matches!(self.module.type_code(ty), types::Kind::Array | types::Kind::Struct | types::Kind::NamedStruct)
    }

    /// Every difference starts at a scalar or a vector. `i128` is in every module, used or not.
    fn is_placed_otherwise(&mut self, ty: TypeId) -> bool {
        !self.is_aggregate(ty) && self.measure(ty).is_some_and(|[old, new]| old != new)
    }

    fn gap(&mut self, bytes: u64) -> Option<Word> {
        (bytes > 0).then(|| self.module.array_type(TypeId::I8, bytes).ok().map(Word::from))?
    }

    fn make_twin(&mut self, ty: TypeId, members: &[TypeId], [old, new]: [TypeLayout; 2]) -> Option<TypeId> {
        let inner = |member: &TypeId| self.twins.get(member).map_or((0, 1), |twin| (twin.depth, twin.pieces));
        let depth = members.iter().map(|member| inner(member).0).max().unwrap_or(0) + 1;
        let pieces = members.iter().fold(0u64, |sum, member| sum.saturating_add(inner(member).1)).max(1);
        let twin_of = |this: &Self, member: TypeId| this.memo.get(member.0).filter(|twin| !twin.is_null());
        let (mut twin, mut fields) = (Twin { fields: Vec::new(), depth, pieces }, Vec::new());
        (depth <= DEEPEST && !self.is_typed).then_some(())?;
        if let TypeKind::Array(array) = self.module.ty(ty).kind() {
            let length = array.length();
            self.twins.insert(ty, Twin { pieces: pieces.saturating_mul(length), ..twin });
            return self.module.array_type(TypeId(twin_of(self, members[0])?), length).ok();
        }
        let mut end = 0;
        if !self.is_aggregate(ty) {
            twin.fields.push(0);
            fields.push(ty.0);
            end = new.size();
        }
        for (field, &member) in members.iter().enumerate() {
            let offset = self.layouts.old.field_offset(self.module, ty, field).ok()?;
            fields.extend(self.gap(offset - end));
            twin.fields.push(fields.len() as u32);
            fields.push(twin_of(self, member)?);
            end = offset + self.layouts.old.of_type(self.module, member).ok()?.size();
        }
        fields.extend(self.gap(old.size().checked_sub(end)?));
        self.twins.insert(ty, twin);
        Some(self.packed_struct(ty, &fields))
    }

    fn packed_struct(&mut self, original: TypeId, fields: &[Word]) -> TypeId {
        let name = if let TypeKind::NamedStruct(named) = self.module.ty(original).kind() { named.name() } else { &[] };
        let name = Some([name, b".padded"].concat()).filter(|_| !name.is_empty());
        match name.filter(|name| self.module.struct_named(name).is_none()) {
            Some(name) => {
                let words = [&[self.module.bytes_word(&name), true.into(), false.into()], fields].concat();
                TypeId(self.module.push_record(Tag::Type, types::Kind::NamedStruct as u8, Storage::Distinct, &words))
            }
            None => self.module.intern_type(types::Kind::Struct, &[&[true.into()], fields].concat()),
        }
    }

    fn refuse(&mut self, ty: TypeId) {
        let construct = format!("the layout of `{}`", self.module.brief(ty));
        let oldest = super::layout::first_with_same_layout(self.module, self.to);
        refuse_in(self.log, self.module, self.global, Obstacle { construct, oldest });
    }

    /// The twin of a type in memory, if it needs one. A lone scalar that grows only takes more room.
    fn twin(&mut self, ty: Word, may_grow: bool) -> Option<Word> {
        let twin = self.remapped(ty);
        if twin.is_null() && (!may_grow || self.is_aggregate(TypeId(ty))) {
            self.refuse(TypeId(ty));
        }
        let twin = Some(twin).filter(|&twin| twin != ty && !twin.is_null())?;
        self.log.count(Lowering::Padding, "a type that the release lays out otherwise", 1);
        Some(twin)
    }

    /// The source type and the indices of a `getelementptr`, for the twin.
    fn pad_address(&mut self, source: &mut Word, indices: &[Word]) -> Option<Vec<Word>> {
        let twin = self.twin(*source, false)?;
        let (mut ty, mut padded) = (TypeId(*source), indices.get(..1).unwrap_or_default().to_vec());
        for &index in indices.iter().skip(1) {
            let Some(fields) = self.twins.get(&ty).map(|twin| &twin.fields).filter(|fields| !fields.is_empty()) else {
                padded.push(index);
                ty = self.module.indexed_type(ty, &[index, index]).ok()?;
                continue;
            };
            if !self.is_aggregate(ty) {
                padded.extend([self.module.const_i32(0).0, index]);
                break;
            }
            let field = self.module.field_index(index)?;
            let (position, shape) = (*fields.get(field as usize)?, self.module.constant(ConstId(index)).ty());
            padded.push(self.module.const_int(shape, position).ok()?.0);
            ty = self.module.ty(ty).member(field)?;
        }
        *source = twin;
        Some(padded)
    }

    /// A constant address keeps its type and its meaning, so it is changed where it lies.
    fn pad_addresses(&mut self) {
        use constants::at::GetElementPtr::{indices, source_type};
        let is_address = |word: &Word| self.module.record(*word).kind == constants::Kind::GetElementPtr as u8;
        for address in self.module.live(Tag::Constant).filter(is_address).collect::<Vec<_>>() {
            let mut words = whole_record(self.module, address);
            let old = words.split_off(indices);
            if let Some(padded) = self.pad_address(&mut words[source_type], &old) {
                words.extend(padded);
                self.module.store_record(address, &words);
            }
        }
    }

    /// A constant as a value of its type's twin.
    fn image(&mut self, constant: Word) -> Word {
        let ty = self.module.constant(ConstId(constant)).ty();
        let (Some(twin), Some(shape)) = (self.twins.get(&ty).cloned(), self.memo.get(ty.0)) else { return constant };
        if let Some(&known) = self.images.get(&constant) {
            return known;
        }
        let kind = constant.is(Tag::Constant).then(|| constants::Kind::of(self.module.record(constant).kind));
        let parts: Vec<Word> = match kind {
            Some(kind @ (constants::Kind::Null | constants::Kind::Undef | constants::Kind::Poison)) => {
                return self.module.intern_constant(kind, &[shape]).0;
            }
            _ if !self.is_aggregate(ty) => vec![constant],
            Some(constants::Kind::Aggregate) if self.holds_its_members(constant, ty) => {
                let elements = self.module.record(constant).words[constants::at::Aggregate::elements..].to_vec();
                elements.into_iter().map(|element| self.image(element)).collect()
            }
            _ => {
                self.refuse(ty);
                return constant;
            }
        };
        let mut words = vec![shape];
        match self.module.ty(TypeId(shape)).struct_fields().map(Vec::from_iter) {
            None => words.extend(parts),
            Some(fields) => {
                let mut parts = twin.fields.iter().zip(parts).peekable();
                words.extend((0..).zip(fields).map(|(position, field)| match parts.next_if(|it| *it.0 == position) {
                    Some((_, part)) => part,
                    None => self.module.intern_zero(field).0,
                }));
            }
        }
        let image = self.module.intern_constant(constants::Kind::Aggregate, &words).0;
        self.images.insert(constant, image);
        image
    }

    fn holds_its_members(&self, aggregate: Word, ty: TypeId) -> bool {
        let elements = &self.module.record(aggregate).words[constants::at::Aggregate::elements..];
        (0..)
            .zip(elements)
            .all(|(at, &it)| self.module.ty(ty).member(at) == Some(self.module.constant(ConstId(it)).ty()))
    }

    fn pad_variable(&mut self, id: GlobalId) {
        use globals::at::Variable::{align, initializer, value_type};
        if self.module.global(id).as_variable().is_none() {
            return;
        }
        let mut words = whole_record(self.module, id.0);
        let Some([old, new]) = self.measure(TypeId(words[value_type])) else { return };
        let twin = self.twin(words[value_type], true);
        if words[align].is_null() && (twin.is_some() || old.preferred_align() > new.preferred_align()) {
            words[align] = if words[initializer].is_null() { old.align() } else { old.preferred_align() }.into();
        }
        if let Some(twin) = twin {
            words[value_type] = twin;
            if !words[initializer].is_null() {
                words[initializer] = self.image(words[initializer]);
            }
        }
        self.module.store_record(id.0, &words);
    }

    fn pad_parameters(&mut self) {
        let is_typed = |word: &Word| self.module.record(*word).kind == crate::ir::attributes::Kind::Typed as u8;
        let mut padded = HashMap::default();
        for word in self.module.live(Tag::Attribute).filter(is_typed).collect::<Vec<_>>() {
            let AttributeKind::Typed(typed) = self.module.attribute(AttributeId(word)).kind() else { continue };
            let (name, ty) = (typed.name(), typed.ty().filter(|_| typed.name() != AttributeName::ELEMENTTYPE));
            let Some((ty, [old, new])) = ty.and_then(|ty| Some((ty, self.measure(ty)?))) else { continue };
            let twin = self.twin(ty.0, true);
            if twin.is_some() || old.align() > new.align() {
                let attribute = twin.map_or(Ok(AttributeId(word)), |it| self.module.type_attribute(name, TypeId(it)));
                let align = self.module.int_attribute(AttributeName::ALIGN, old.align().bytes());
                padded.extend(attribute.ok().zip(align.ok()).map(|(attribute, align)| (word, [attribute.0, align.0])));
            }
        }
        if !padded.is_empty() {
            change_parameters(self.module, |_, attributes, _| {
                let Some(position) = attributes.iter().position(|word| padded.contains_key(word)) else { return };
                let [attribute, align] = padded[&attributes[position]];
                attributes[position] = attribute;
                // Of two with one name the later stays, so a stated alignment does.
                attributes.insert(0, align);
            });
        }
    }

    fn pad_body(&mut self, function: GlobalId) {
        if !self.has_twins_in(function) {
            return;
        }
        let Some(old) = self.out.open(self.module, function) else { return };
        let mut record = Vec::new();
        for block in 0..old.blocks.len() {
            self.out.begin_block(&old, block);
            for index in old.packed_range(block) {
                let (inst, id) = (&old.insts[index], Word::new(Tag::Instruction, index));
                read_record(&mut record, &old, inst);
                self.out.location = inst.location;
                match self.pad_instruction(inst.kind, inst.ty, &mut record) {
                    Some(value) => self.out.replace(id, value, old.name_word(inst)),
                    None => self.out.write(id, inst.kind, &record, old.attachment_words(inst), old.name_word(inst)),
                }
            }
        }
        self.out.close(self.module, function);
    }

    fn has_twins_in(&mut self, function: GlobalId) -> bool {
        let Some(body) = self.module.body_data(function) else { return false };
        let placed = body.insts.iter().filter_map(|inst| match inst.kind {
            // The type is the first field of both.
            Kind::Alloca | Kind::GetElementPtr => Some(body.words[inst.start as usize]),
            Kind::Load => Some(inst.ty.0),
            Kind::Store => {
                let value = crate::ir::Value::from_word(body.words[inst.start as usize + at::Store::value])?;
                Some(self.module.value_type(function, value).0)
            }
            _ => None,
        });
        let unsettled: Vec<Word> = placed.filter(|&ty| self.memo.get(ty) != Some(ty)).collect();
        unsettled.into_iter().any(|ty| self.remapped(ty) != ty)
    }

    /// Changes the record, or returns what takes the instruction's place.
    fn pad_instruction(&mut self, kind: Kind, ty: TypeId, record: &mut Vec<Word>) -> Option<Word> {
        match kind {
            Kind::Alloca => record[at::Alloca::allocated_type] = self.twin(record[at::Alloca::allocated_type], true)?,
            Kind::GetElementPtr => {
                let (fields, indices) = record.split_at_mut(at::GetElementPtr::indices);
                let padded = self.pad_address(&mut fields[at::GetElementPtr::source_type], indices)?;
                record.splice(at::GetElementPtr::indices.., padded);
            }
            Kind::Load => return self.split_access(ty, Word::NULL, record),
            Kind::Store => {
                let value = record[at::Store::value];
                return self.split_access(self.out.type_of(self.module, value), value, &record[at::Store::pointer..]);
            }
            _ => {}
        }
        None
    }

    /// Loads an aggregate, or stores `value`, member by member. `access` is the record of a `load`.
    fn split_access(&mut self, ty: TypeId, value: Word, access: &[Word]) -> Option<Word> {
        self.is_aggregate(ty).then_some(())?;
        self.twin(ty.0, false)?;
        if self.twins[&ty].pieces > MOST_PIECES {
            self.refuse(ty);
            return None;
        }
        Some(self.access_piece(ty, value, access, 0))
    }

    fn access_piece(&mut self, ty: TypeId, value: Word, access: &[Word], offset: u64) -> Word {
        if !self.is_aggregate(ty) || !self.twins.contains_key(&ty) {
            let (mut access, base) = (access.to_vec(), access[at::Load::pointer]);
            if offset > 0 {
                let record = [TypeId::I8.0, Word(Flags::EMPTY.0), base, self.module.const_i64(offset as i64).0];
                access[at::Load::pointer] =
                    self.out.emit(Kind::GetElementPtr, self.out.type_of(self.module, base), &record);
                access[at::Load::align] =
                    access[at::Load::align].min(Align::new(offset & offset.wrapping_neg()).into());
            }
            if value.is_null() {
                return self.out.emit(Kind::Load, ty, &access);
            }
            self.out.emit(Kind::Store, TypeId::VOID, &[&[value], &access[..]].concat());
            return Word::NULL;
        }
        let mut whole = if value.is_null() { self.module.intern_zero(ty).0 } else { Word::NULL };
        for position in 0..MOST_PIECES {
            let Some(member) = self.module.ty(ty).member(position) else { break };
            let (old, index) = (&self.layouts.old, Word(position as u32));
            let start = old.field_offset(self.module, ty, position as usize);
            let start = start.or_else(|_| old.of_type(self.module, member).map(|it| it.size() * position)).unwrap_or(0);
            if value.is_null() {
                let part = self.access_piece(member, value, access, offset + start);
                whole = self.out.emit(Kind::InsertValue, ty, &[whole, part, index]);
            } else {
                let part = self.out.emit(Kind::ExtractValue, member, &[value, index]);
                self.access_piece(member, part, access, offset + start);
            }
        }
        whole
    }
}
