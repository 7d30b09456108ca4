//! Annotation maps, as one appending global whose entries point to globals that hold a name, a key or a value.

use std::borrow::Cow;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use crate::error::{Result, ensure, error};
use crate::ir::globals::{Kind, at};
use crate::ir::table::Storage;
use crate::ir::typing::carried::{ANNOTATION_TABLE as TABLE, Obstacles};
use crate::ir::word::{Tag, Word};
use crate::ir::{
    AnnotationMap, CastOp, ConstId, ConstantKind, GlobalId, Linkage, Module, TypeId, TypeKind, constants, types,
};
use crate::llvm::import::ImportNote;

/// No code generator emits this section, and no optimiser merges constants that are in one.
const SECTION: &[u8] = b"llvm.metadata";
/// The most of a name that a note repeats, and the longest name that may be all zeros.
const NAME_LIMIT: usize = 1024;

struct Lowering<'m> {
    module: &'m mut Module,
    /// The type of an entry's fields: `ptr` or `i8*`.
    pointer: TypeId,
    /// For each key so far, the addresses of its name and of its holder.
    keys: HashMap<TypeId, [ConstId; 2]>,
    obstacles: Obstacles,
    next_name: usize,
}

pub(super) fn lower(module: &mut Module) -> Result<()> {
    let is_free = module.global_named(TABLE).is_none();
    ensure!(is_free, Unexportable, "@{TABLE}: this name is reserved in a module that has annotation maps");
    let pointer = module.pointer_to(TypeId::I8, 0)?;
    let maps = std::mem::take(&mut *module.annotation_maps);
    let mut lowering =
        Lowering { module, pointer, keys: HashMap::default(), obstacles: Obstacles::default(), next_name: 0 };
    let mut entries = Vec::new();
    for map in &maps {
        let added = lowering.add_entries(map, &mut entries);
        added.map_err(|error| error.within(format_args!("the annotation map \"{}\"", map.name().escape_ascii())))?;
    }
    let entry_type = lowering.module.struct_type(&[pointer; 4])?;
    let table = lowering.module.const_array(entry_type, &entries)?;
    let ty = lowering.module.constant(table).ty();
    lowering.add_global(TABLE, ty, Linkage::APPENDING, table.0).map(drop)
}

impl Lowering<'_> {
    fn add_entries(&mut self, map: &AnnotationMap, entries: &mut Vec<ConstId>) -> Result<()> {
        let name = self.text(map.name())?;
        if map.is_empty() {
            let null = self.module.intern_zero(self.pointer);
            entries.push(self.module.const_struct(&[name, null, null, null])?);
        }
        for (key, value) in map.iter() {
            let [key_name, key_holder] = self.key(key)?;
            if let Some(why) = self.obstacles.in_value(self.module, value) {
                let key = self.module.brief(key);
                return Err(error!(Unexportable, "the value for {key} cannot be exported: no global can hold {why}"));
            }
            let value = self.holder(value)?;
            entries.push(self.module.const_struct(&[name, key_name, key_holder, value])?);
        }
        Ok(())
    }

    /// Declares a global of the key's type. It has no name, so a linker takes it for no other module's.
    fn key(&mut self, key: TypeId) -> Result<[ConstId; 2]> {
        if let Some(&known) = self.keys.get(&key) {
            return Ok(known);
        }
        let name = match self.module.ty(key).kind() {
            TypeKind::NamedStruct(named) if !named.name().is_empty() => [b"%", named.name()].concat(),
            _ => self.module.brief(key).to_string().into_bytes(),
        };
        if let Some(why) = self.obstacles.in_key(self.module, key) {
            let name = name.escape_ascii();
            return Err(error!(Unexportable, "the key {name} cannot be exported: no global can be of {why}"));
        }
        let holders = [self.text(&name)?, self.add_global("", key, Linkage::EXTERNAL, Word::NULL)?];
        self.keys.insert(key, holders);
        Ok(holders)
    }

    fn text(&mut self, text: &[u8]) -> Result<ConstId> {
        let text = self.module.const_c_string(text);
        self.holder(text)
    }

    fn holder(&mut self, value: ConstId) -> Result<ConstId> {
        let name = loop {
            let name = format!("{TABLE}.{}", self.next_name);
            self.next_name += 1;
            if self.module.global_named(&name).is_none() {
                break name;
            }
        };
        self.add_global(&name, self.module.constant(value).ty(), Linkage::PRIVATE, value.0)
    }

    /// Adds a variable, or a function for a function type, and returns its address as an entry's field.
    fn add_global(&mut self, name: &str, ty: TypeId, linkage: Linkage, initializer: Word) -> Result<ConstId> {
        let module = &mut *self.module;
        let kind = if module.ty(ty).as_function().is_some() { Kind::Function } else { Kind::Variable };
        // A key may be a type that `pointer_to` refuses, in a module that is not valid.
        let address = if self.pointer == TypeId::PTR {
            TypeId::PTR
        } else {
            module.intern_type(types::Kind::TypedPointer, &[ty.0])
        };
        let mut words = vec![Word::NULL; kind.schema().fields.len()];
        words[at::Variable::ty] = address.0;
        words[at::Variable::name] = module.bytes_word(name.as_bytes());
        words[at::Variable::value_type] = ty.0;
        words[at::Variable::linkage] = Word::small(linkage.number());
        words[at::Variable::is_dso_local] = (linkage == Linkage::PRIVATE).into();
        words[section_field(kind)] = module.bytes_word(SECTION);
        if kind == Kind::Variable {
            words[at::Variable::is_constant] = (linkage == Linkage::PRIVATE).into();
            words[at::Variable::initializer] = initializer;
        }
        let global = module.push_record(Tag::Global, kind as u8, Storage::Distinct, &words);
        let cast = [self.pointer.0, Word::small(CastOp::BITCAST.number()), global];
        Ok(if address == self.pointer { ConstId(global) } else { module.intern_constant(constants::Kind::Cast, &cast) })
    }
}

fn section_field(kind: Kind) -> usize {
    if kind == Kind::Function { at::Function::section } else { at::Variable::section }
}

/// One entry of the table, by the globals that it points to.
struct Entry {
    map: GlobalId,
    /// The holders of the key's name, of the key and of the value. An entry for an empty map has none.
    pair: Option<[GlobalId; 3]>,
}

/// The holder that a field points to, through the cast or the `getelementptr` that typed pointers need.
fn holder_at(module: &Module, field: ConstId) -> Option<GlobalId> {
    let address = match module.constant(field).kind() {
        ConstantKind::Cast(cast) => cast.operand(),
        ConstantKind::GetElementPtr(gep) => gep.pointer(),
        _ => field,
    };
    let global = module.global(address.as_global()?);
    let is_object = matches!(global.code(), Kind::Variable | Kind::Function) && module.body_data(global.id()).is_none();
    (is_object && module.bytes(global.record.word(section_field(global.code()))) == SECTION).then_some(global.id())
}

fn content(module: &Module, holder: GlobalId) -> Option<ConstId> {
    module.global(holder).as_variable()?.initializer()
}

fn text_in(module: &Module, holder: GlobalId) -> Option<&[u8]> {
    let text = module.constant(content(module, holder)?);
    let bytes = match (text.kind(), module.ty(text.ty()).kind()) {
        (ConstantKind::Data(data), _) => data.bytes(),
        (ConstantKind::Null(_), TypeKind::Array(array)) => [0; NAME_LIMIT].get(..array.length().try_into().ok()?)?,
        _ => return None,
    };
    bytes.strip_suffix(&[0])
}

fn parse(module: &Module, table: GlobalId) -> Option<Vec<Entry>> {
    let elements = |constant: ConstId| match module.constant(constant).kind() {
        ConstantKind::Aggregate(aggregate) => Some(aggregate.elements()),
        _ => None,
    };
    let entry = |entry: ConstId| {
        let fields: [Word; 4] = elements(entry)?.words().try_into().ok()?;
        let [map, pair @ ..] = fields.map(ConstId);
        let text_holder = |field| holder_at(module, field).filter(|&holder| text_in(module, holder).is_some());
        if pair.iter().all(|&field| matches!(module.constant(field).kind(), ConstantKind::Null(_))) {
            return Some(Entry { map: text_holder(map)?, pair: None });
        }
        let value = holder_at(module, pair[2]).filter(|&holder| content(module, holder).is_some())?;
        Some(Entry { map: text_holder(map)?, pair: Some([text_holder(pair[0])?, holder_at(module, pair[1])?, value]) })
    };
    elements(content(module, holder_at(module, table.into())?)?)?.map(entry).collect()
}

/// Joins the entries into maps. Of the entries for one key the first stands.
fn gather(module: &Module, entries: &[Entry], notes: &mut Vec<ImportNote>) -> Option<Vec<AnnotationMap>> {
    let (mut maps, mut by_name, mut by_holder) = (Vec::new(), BTreeMap::new(), HashMap::default());
    let (mut key_names, mut reported) = (HashMap::default(), HashSet::default());
    let quote = |holder| text_in(module, holder).map(|text| text[..text.len().min(NAME_LIMIT)].to_vec());
    for entry in entries {
        let name = text_in(module, entry.map)?;
        let position = *by_holder.entry(entry.map).or_insert_with(|| {
            *by_name.entry(name).or_insert_with(|| {
                maps.push(AnnotationMap::new(name));
                maps.len() - 1
            })
        });
        let Some([key_name, key, value]) = entry.pair else { continue };
        let (key, value) = (module.global(key).value_type(), content(module, value)?);
        let kept = *key_names.entry((position, key)).or_insert(key_name);
        match maps[position].get(key) {
            None => drop(maps[position].put(key, value)),
            Some(first) if first != value && reported.insert((position, key_name)) => {
                let (map, kept, dropped) = (quote(entry.map)?, quote(kept)?, quote(key_name)?);
                notes.push(ImportNote::AnnotationConflict { map, kept, dropped });
            }
            Some(_) => {}
        }
    }
    maps.sort_by(|left, right| left.name().cmp(right.name()));
    Some(maps)
}

pub(super) fn restore(module: &mut Module, notes: &mut Vec<ImportNote>) {
    let mut variables = module.globals_of(Kind::Variable);
    let table = variables.find(|global| global.linkage() == Linkage::APPENDING && global.name() == TABLE.as_bytes());
    let Some(table) = table.map(|table| table.id()) else { return };
    drop(variables);
    module.ensure_interner();
    let Some(entries) = parse(module, table) else { return };
    let mut conflicts = Vec::new();
    let Some(maps) = gather(module, &entries, &mut conflicts) else { return };
    let holders = entries.iter().flat_map(|entry| entry.pair.into_iter().flatten().chain([entry.map]));
    let mut globals: Vec<GlobalId> = holders.chain([table]).collect();
    globals.sort_unstable();
    globals.dedup();
    // With the maps in place, erasing is refused if a value or any code points to a holder.
    *module.annotation_maps = maps;
    if module.erase_globals(&globals).is_ok() {
        notes.append(&mut conflicts);
        // A debug record that named a holder was edited, and an imported module has only packed bodies.
        if let Ok(Cow::Owned(packed)) = module.packed() {
            *module = packed;
        }
    } else {
        module.annotation_maps.clear();
    }
}
