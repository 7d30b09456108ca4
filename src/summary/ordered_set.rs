//! A set that keeps the order in which its items came.

use std::hash::Hash;

use foldhash::HashSet;

pub(super) struct OrderedSet<T> {
    pub(super) items: Vec<T>,
    seen: HashSet<T>,
}

impl<T> Default for OrderedSet<T> {
    fn default() -> Self {
        Self { items: Vec::new(), seen: HashSet::default() }
    }
}

impl<T: Clone + Eq + Hash> OrderedSet<T> {
    /// Returns whether the item is new.
    pub(super) fn insert(&mut self, item: T) -> bool {
        let is_new = self.seen.insert(item.clone());
        self.items.extend(is_new.then_some(item));
        is_new
    }

    pub(super) fn contains(&self, item: &T) -> bool {
        self.seen.contains(item)
    }
}
