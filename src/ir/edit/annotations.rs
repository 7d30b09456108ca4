//! Putting annotation maps into a module, and changing them there.

use std::ops::Deref;

use super::uses::Site;
use crate::error::{Result, ensure};
use crate::ir::word::{ConstId, TypeId};
use crate::ir::{AnnotationMap, Module};

/// An annotation map within its module, to change. It reads as an [`AnnotationMap`].
#[derive(Debug)]
pub struct AnnotationMapMut<'m> {
    module: &'m mut Module,
    position: usize,
}

impl AnnotationMapMut<'_> {
    /// Annotates a type, and returns the annotation that this replaces.
    pub fn put(&mut self, key: TypeId, value: impl Into<ConstId>) -> Result<Option<ConstId>> {
        let (key, value) = (self.module.own(key)?, self.module.own(value.into())?);
        let replaced = self.module.annotation_maps[self.position].put(key, value);
        self.module.note_uses([Site::Annotation { key }]);
        Ok(replaced)
    }

    /// Removes the annotation of a type, and returns it.
    pub fn remove(&mut self, key: TypeId) -> Option<ConstId> {
        let key = self.module.own(key).ok()?;
        self.module.annotation_maps[self.position].remove(key)
    }
}

impl Deref for AnnotationMapMut<'_> {
    type Target = AnnotationMap;

    fn deref(&self) -> &AnnotationMap {
        &self.module.annotation_maps[self.position]
    }
}

/// # Changing annotation maps
///
/// Annotations are never dropped: they follow a replaced global, and keep a global from being erased.
impl Module {
    /// Adds an empty map, whose name must be free.
    pub fn create_annotation_map(&mut self, name: impl AsRef<[u8]>) -> Result<AnnotationMapMut<'_>> {
        let name = name.as_ref();
        let is_free = self.annotation_map(name).is_none();
        ensure!(is_free, Misuse, "there is already an annotation map \"{}\"", name.escape_ascii());
        self.insert_annotation_map(AnnotationMap::new(name));
        let position = self.annotation_maps.partition_point(|map| map.name() < name);
        Ok(AnnotationMapMut { module: self, position })
    }

    /// The map of a name, to change.
    pub fn annotation_map_mut(&mut self, name: impl AsRef<[u8]>) -> Option<AnnotationMapMut<'_>> {
        let position = self.annotation_position(name.as_ref())?;
        Some(AnnotationMapMut { module: self, position })
    }

    /// Stores a map of this module's types and constants, and returns the map of that name that it replaces.
    pub fn store_annotation_map(&mut self, map: AnnotationMap) -> Result<Option<AnnotationMap>> {
        let mut checked = AnnotationMap::new(map.name());
        for (key, value) in map.iter() {
            checked.put(self.own(key)?, self.own(value)?);
        }
        let sites: Vec<Site> = checked.iter().map(|(key, _)| Site::Annotation { key }).collect();
        let replaced = self.insert_annotation_map(checked);
        self.note_uses(sites);
        Ok(replaced)
    }

    /// Takes the map of a name out of the module.
    pub fn remove_annotation_map(&mut self, name: impl AsRef<[u8]>) -> Option<AnnotationMap> {
        let position = self.annotation_position(name.as_ref())?;
        Some(self.annotation_maps.remove(position))
    }

    fn annotation_position(&self, name: &[u8]) -> Option<usize> {
        self.annotation_maps.binary_search_by(|map| map.name().cmp(name)).ok()
    }
}
