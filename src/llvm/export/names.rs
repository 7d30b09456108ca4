//! The tables of names that records refer to by number.

use foldhash::HashMap;

/// Few tables have more names, and searching these costs less than hashing them.
const SEARCHED: usize = 64;

/// Names, numbered from zero in the order of their first use.
#[derive(Clone, Default)]
pub(super) struct NameTable<'m> {
    pub(super) names: Vec<&'m [u8]>,
    /// For those that are not searched.
    numbers: HashMap<&'m [u8], u32>,
}

impl<'m> NameTable<'m> {
    pub(super) fn starting_with(names: impl IntoIterator<Item = &'m [u8]>) -> Self {
        let mut table = Self::default();
        names.into_iter().for_each(|name| _ = table.number(name));
        table
    }

    /// As `starting_with`, for names of which none comes twice.
    pub(super) fn of_distinct(names: impl IntoIterator<Item = &'m [u8]>) -> Self {
        let mut table = Self { names: Vec::with_capacity(SEARCHED), ..Self::default() };
        names.into_iter().for_each(|name| _ = table.push(name));
        table
    }

    fn push(&mut self, name: &'m [u8]) -> u32 {
        let number = self.names.len() as u32;
        if self.names.len() >= SEARCHED {
            self.numbers.insert(name, number);
        }
        self.names.push(name);
        number
    }

    pub(super) fn number(&mut self, name: &'m [u8]) -> u32 {
        // Not `==`, since `memcmp` is very slow on the dangling pointer of an empty name.
        let found = self.names.iter().take(SEARCHED).position(|known| known.iter().eq(name)).map(|at| at as u32);
        found.or_else(|| self.numbers.get(name).copied()).unwrap_or_else(|| self.push(name))
    }
}
