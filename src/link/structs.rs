//! Merging named structs. Two are one if they came with the same name and the same body, however deep.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};

use super::appending::array_of;
use super::transfer::Transfer;
use crate::ir::module::needs::linkage_of;
use crate::ir::release::Feature;
use crate::ir::schema::Record;
use crate::ir::table::Storage;
use crate::ir::types::{Kind, at};
use crate::ir::word::{GlobalId, Tag, Word};
use crate::ir::{Linkage, Module};

/// The output's structs. All names but those of `taken` are the ones that they came with.
#[derive(Default)]
pub(super) struct Structs {
    taken: HashSet<Word>,
    last_suffix: u64,
    names: HashMap<Word, Word>,
    first_by_name: HashMap<Word, Word>,
    by_fingerprint: HashMap<u64, Vec<Word>>,
}

#[derive(Default)]
pub(super) struct InputStructs<'a> {
    /// By the index of the type. It is zero until it is computed.
    fingerprints: Vec<u64>,
    /// Pairs of a type of the input and one of the output that are known to differ.
    unlike: HashSet<(Word, Word)>,
    /// The structs that the output has from this input, with their copies. They are not merged with each other.
    added: Vec<(Word, Word)>,
    names: Option<HashSet<&'a [u8]>>,
}

fn is_named(ty: Record<'_>) -> bool {
    ty.kind == Kind::NamedStruct as u8
}

fn is_opaque(ty: Record<'_>) -> bool {
    is_named(ty) && ty.get(at::NamedStruct::is_opaque)
}

/// The types that a type holds in place. Those behind a pointer may be opaque in one module and not in another.
fn held_types<'m>(ty: Record<'m>) -> impl Iterator<Item = Word> + 'm {
    ty.words.iter().copied().filter(move |word| word.is(Tag::Type) && ty.kind != Kind::TypedPointer as u8)
}

impl InputStructs<'_> {
    /// A hash that types of any two modules share if they can be one.
    fn fingerprint(&mut self, source: &Module, root: Word) -> u64 {
        self.fingerprints.resize(source.table(Tag::Type).len(), 0);
        let mut pending = vec![(root, false)];
        while let Some((ty, has_parts)) = pending.pop() {
            let record = source.record(ty);
            if has_parts {
                let mut hasher = FixedState::default().build_hasher();
                record.kind.hash(&mut hasher);
                for &word in record.words.iter().filter(|word| !word.is(Tag::Type)) {
                    if word.is_int() { word.hash(&mut hasher) } else { source.bytes(word).hash(&mut hasher) }
                }
                held_types(record).for_each(|part| self.fingerprints[part.index()].hash(&mut hasher));
                self.fingerprints[ty.index()] = hasher.finish() | 1;
            } else if self.fingerprints[ty.index()] == 0 {
                // This ends the walk of a struct that holds itself.
                self.fingerprints[ty.index()] = 1;
                pending.push((ty, true));
                pending.extend(held_types(record).map(|part| (part, false)));
            }
        }
        self.fingerprints[root.index()]
    }
}

impl Transfer<'_> {
    /// The output's struct for one that has no copy yet.
    pub(super) fn named_struct(&mut self, ty: Word) -> Word {
        let (source, record) = (self.source, self.source.record(ty));
        let name = self.word(record.word(at::NamedStruct::name));
        let fingerprint = self.structs.fingerprint(source, ty);
        let structs = &self.linker.structs;
        let alike = structs.by_fingerprint.get(&fingerprint).into_iter().flatten();
        let candidates: Vec<Word> = alike.chain(structs.first_by_name.get(&name)).copied().collect();
        if let Some(merged) = candidates.into_iter().find(|&candidate| self.unify(ty, candidate, true)) {
            return merged;
        }
        let free = self.free_struct_name(name);
        let copy =
            self.module().push_record(Tag::Type, record.kind, Storage::Distinct, &[free, Word::NULL, true.into()]);
        self.linker.structs.names.insert(copy, name);
        self.structs.added.push((ty, copy));
        self.hollow.push_back((ty, copy));
        copy
    }

    fn free_struct_name(&mut self, name: Word) -> Word {
        let (source, structs, module) = (self.source, &mut self.linker.structs, &mut self.linker.output.module);
        let mut free = name;
        while !name.is_null() && !structs.taken.insert(free) {
            let names = self.structs.names.get_or_insert_with(|| {
                source.named_types().map(|ty| source.bytes(source.record(ty.0).word(at::NamedStruct::name))).collect()
            });
            let numbered = [module.bytes(name), format!(".{}", structs.last_suffix).as_bytes()].concat();
            structs.last_suffix += 1;
            if !names.contains(&numbered[..]) {
                free = module.string_word(&numbered);
            }
        }
        free
    }

    pub(super) fn list_new_structs(&mut self) {
        for (ty, copy) in std::mem::take(&mut self.structs.added) {
            let (fingerprint, structs) = (self.structs.fingerprint(self.source, ty), &mut self.linker.structs);
            let name = structs.names[&copy];
            if !name.is_null() {
                structs.first_by_name.entry(name).or_insert(copy);
            }
            if !name.is_null() || !is_opaque(self.source.record(ty)) {
                structs.by_fingerprint.entry(fingerprint).or_default().push(copy);
            }
        }
    }

    /// Makes the types of namesakes one where they must be, whatever the names of their structs.
    pub(super) fn match_types(&mut self, global: Word, namesake: Word) {
        let (source, module) = (self.source, &self.linker.output.module);
        let types = if linkage_of(source.record(global)) == Linkage::APPENDING {
            array_of(source, global).zip(array_of(module, namesake)).map(|(own, other)| (own.0, other.0))
        } else {
            let (own, other) = (source.global(GlobalId(global)), module.global(GlobalId(namesake)));
            self.is_intrinsic(global).then(|| (own.value_type().0, other.value_type().0))
        };
        if let Some((own, other)) = types {
            self.unify_by_shape(own, other);
        }
    }

    pub(super) fn unify_by_shape(&mut self, ty: Word, other: Word) -> bool {
        self.copies.get(ty).map_or_else(|| self.unify(ty, other, false), |copy| copy == other)
    }

    /// Makes a type of the output the copy of one of the input, with all that they hold, if they can be one.
    fn unify(&mut self, ty: Word, other: Word, is_by_name: bool) -> bool {
        // Each pair that is taken to be alike, with the pair that it was found in.
        let mut assumed: HashMap<(Word, Word), Option<(Word, Word)>> = HashMap::from_iter([((ty, other), None)]);
        let (mut pending, mut bound) = (vec![(ty, other)], Vec::new());
        while let Some(pair) = pending.pop() {
            let is_known_unlike = is_by_name && self.structs.unlike.contains(&pair);
            let Some(parts) = (!is_known_unlike).then(|| self.parts_to_unify(pair, is_by_name, &mut bound)).flatten()
            else {
                bound.into_iter().for_each(|(ty, _)| self.copies.set(ty, Word::NULL));
                let path = std::iter::successors(Some(pair), |pair| assumed[pair]);
                self.structs.unlike.extend(path.filter(|_| is_by_name));
                return false;
            };
            for part in parts {
                assumed.entry(part).or_insert_with(|| {
                    pending.push(part);
                    Some(pair)
                });
            }
        }
        for (ty, copy) in bound {
            if is_opaque(self.linker.output.module.record(copy)) && !is_opaque(self.source.record(ty)) {
                self.hollow.push_back((ty, copy));
                self.structs.added.push((ty, copy));
            }
        }
        true
    }

    /// The pairs that must be alike for this one to be, or `None` if it is not. A struct gets its copy on trust.
    fn parts_to_unify(
        &mut self,
        (ty, copy): (Word, Word),
        is_by_name: bool,
        bound: &mut Vec<(Word, Word)>,
    ) -> Option<Vec<(Word, Word)>> {
        if let Some(known) = self.copies.get(ty) {
            return (known == copy).then(Vec::new);
        }
        let (source, module) = (self.source, &self.linker.output.module);
        let (own, other) = (source.record(ty), module.record(copy));
        (own.kind == other.kind).then_some(())?;
        let mut parts = own.words.iter().copied().zip(other.words.iter().copied());
        if is_named(own) {
            let name = source.bytes(parts.next()?.0);
            let is_namesake = name == module.bytes(self.linker.structs.names[&copy]);
            (is_namesake || !is_by_name).then_some(())?;
            self.copies.set(ty, copy);
            bound.push((ty, copy));
            if is_opaque(own) || is_opaque(other) {
                let fits = is_opaque(own) == is_opaque(other) || module.has(Feature::StructsCompletedByLinking);
                return (fits && is_namesake && !name.is_empty()).then(Vec::new);
            }
        }
        let is_alike = |(own, other): (Word, Word)| match own.tag() {
            tag if tag != other.tag() => false,
            Tag::Type => true,
            Tag::Int => own == other,
            _ => source.bytes(own) == module.bytes(other),
        };
        let fits = own.words.len() == other.words.len() && parts.clone().all(is_alike);
        fits.then(|| parts.filter(|part| part.0.is(Tag::Type)).collect())
    }
}
