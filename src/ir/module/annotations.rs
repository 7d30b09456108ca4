//! Named maps from types to constants.

use foldhash::HashMap;

use crate::ir::word::{ConstId, TypeId};

/// A named map from types to constants, such as a garbage collector's trace table for each type.
///
/// Entries keep the order in which their keys were first put. Unlike attachments they are never dropped.
#[derive(Clone, Debug)]
pub struct AnnotationMap {
    name: Vec<u8>,
    /// `None` where an entry was removed.
    slots: Vec<Option<(TypeId, ConstId)>>,
    positions: HashMap<TypeId, usize>,
}

impl AnnotationMap {
    /// An empty map. It is in no module until it is stored.
    pub fn new(name: impl AsRef<[u8]>) -> Self {
        Self { name: name.as_ref().to_vec(), slots: Vec::new(), positions: HashMap::default() }
    }

    /// The map's name.
    pub fn name(&self) -> &[u8] {
        &self.name
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// Whether there is no entry.
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// The annotation of a type, in constant time.
    #[inline]
    pub fn get(&self, key: TypeId) -> Option<ConstId> {
        self.slots[*self.positions.get(&key)?].map(|entry| entry.1)
    }

    /// Annotates a type, and returns the annotation that this replaces.
    pub fn put(&mut self, key: TypeId, value: impl Into<ConstId>) -> Option<ConstId> {
        let position = *self.positions.entry(key).or_insert(self.slots.len());
        if position == self.slots.len() {
            self.slots.push(None);
        }
        self.slots[position].replace((key, value.into())).map(|entry| entry.1)
    }

    /// Removes the annotation of a type, and returns it.
    pub fn remove(&mut self, key: TypeId) -> Option<ConstId> {
        let removed = self.slots[self.positions.remove(&key)?].take();
        if self.slots.len() > 2 * self.positions.len() {
            self.rewrite(|entry| entry);
        }
        removed.map(|entry| entry.1)
    }

    /// The entries, in order.
    pub fn iter(&self) -> impl Iterator<Item = (TypeId, ConstId)> + '_ {
        self.slots.iter().flatten().copied()
    }

    pub(crate) fn rewrite(&mut self, mut change: impl FnMut((TypeId, ConstId)) -> (TypeId, ConstId)) {
        self.positions.clear();
        for entry in std::mem::take(&mut self.slots).into_iter().flatten() {
            let (key, value) = change(entry);
            self.put(key, value);
        }
    }
}
