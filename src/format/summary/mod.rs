//! The block that holds the LTO summary, and says whether the module has a hash. `spec/summary.md` defines it.
//!
//! Each field of the table in `ir/module/riders/summary/parts.rs` has columns of its own, so that like numbers stand together.

mod columns;

use std::sync::Arc;

use crate::error::{Result, ensure, error};
use crate::ir::field::{unzigzag, zigzag};
use crate::ir::module::riders::Riders;
use crate::ir::module::riders::summary::*;
use crate::ir::{GlobalId, Linkage, Module, Visibility};
use crate::limits::Budget;

type Column = std::vec::IntoIter<u32>;

/// What a reader checks against.
struct Bounds<'a> {
    globals: usize,
    budget: &'a Budget,
}

/// Something that is stored in a fixed number of columns. Both methods are given its own columns first.
trait Part: Sized {
    const COLUMNS: usize;

    /// `numbers` has the number of each global in the file.
    fn write(&self, columns: &mut [Vec<u32>], numbers: &[u32]);
    fn read(columns: &mut [Column], bounds: &Bounds<'_>) -> Result<Self>;
}

impl Part for u32 {
    const COLUMNS: usize = 1;

    fn write(&self, columns: &mut [Vec<u32>], _: &[u32]) {
        columns[0].push(*self);
    }

    fn read(columns: &mut [Column], _: &Bounds<'_>) -> Result<Self> {
        columns[0].next().ok_or_else(|| error!(Malformed, "a column has too few numbers"))
    }
}

impl<A: Part, B: Part> Part for (A, B) {
    const COLUMNS: usize = A::COLUMNS + B::COLUMNS;

    fn write(&self, columns: &mut [Vec<u32>], numbers: &[u32]) {
        self.0.write(columns, numbers);
        self.1.write(&mut columns[A::COLUMNS..], numbers);
    }

    fn read(columns: &mut [Column], bounds: &Bounds<'_>) -> Result<Self> {
        Ok((A::read(columns, bounds)?, B::read(&mut columns[A::COLUMNS..], bounds)?))
    }
}

/// A type that is stored as another. Reading gives `None` for what stands for no value.
macro_rules! stored_as {
    ($($ty:ty as $stored:ty, |$this:ident, $numbers:pat_param| $write:expr, |$raw:pat_param, $bounds:pat_param| $read:expr;)*) => {$(
        impl Part for $ty {
            const COLUMNS: usize = <$stored>::COLUMNS;

            fn write(&self, columns: &mut [Vec<u32>], numbers: &[u32]) {
                let ($this, $numbers) = (*self, numbers);
                <$stored>::write(&$write, columns, numbers);
            }

            fn read(columns: &mut [Column], bounds: &Bounds<'_>) -> Result<Self> {
                let raw = <$stored>::read(columns, bounds)?;
                let ($raw, $bounds) = (raw, bounds);
                $read.ok_or_else(|| error!(Malformed, "{raw:?} is no {}", stringify!($ty)))
            }
        }
    )*};
}

stored_as! {
    bool as u32, |flag, _| flag.into(), |raw, _| (raw < 2).then_some(raw == 1);
    u8 as u32, |byte, _| byte.into(), |raw, _| Self::try_from(raw).ok();
    u64 as (u32, u32), |number, _| (number as u32, (number >> 32) as u32),
        |(low, high), _| Some(Self::from(high) << 32 | Self::from(low));
    i64 as u64, |number, _| zigzag(number), |raw, _| Some(unzigzag(raw));
    SummaryKind as bool, |kind, _| kind == Self::Full, |is_full, _| Some(if is_full { Self::Full } else { Self::Thin });
    GlobalId as u32, |global, numbers| numbers[global.index()],
        |raw, bounds| ((raw as usize) < bounds.globals).then(|| Self::at(raw as usize));
    Target as (Option<GlobalId>, Option<u64>),
        |target, _| match target {
            Self::Global(global) => (Some(global), None),
            Self::Guid(guid) => (None, Some(guid)),
        },
        |(global, guid), _| global.map(Self::Global).xor(guid.map(Self::Guid));
}

macro_rules! named_numbers {
    ($($ty:ty),*) => {
        stored_as! {$($ty as u32, |value, _| value.number(), |raw, _| Some(Self::from_number(raw));)*}
    };
}

// A module may hold a linkage that has no name. Export refuses what bitcode cannot express.
named_numbers!(Linkage, Visibility, EntryFlags, FunctionFlags, VariableFlags, Hotness, ReferenceAccess, AllocationKind);

impl<T: Part> Part for Option<T> {
    const COLUMNS: usize = 1 + T::COLUMNS;

    fn write(&self, columns: &mut [Vec<u32>], numbers: &[u32]) {
        self.is_some().write(columns, numbers);
        self.iter().for_each(|part| part.write(&mut columns[1..], numbers));
    }

    fn read(columns: &mut [Column], bounds: &Bounds<'_>) -> Result<Self> {
        bool::read(columns, bounds)?.then(|| T::read(&mut columns[1..], bounds)).transpose()
    }
}

impl<T: Part> Part for Box<T> {
    const COLUMNS: usize = T::COLUMNS;

    fn write(&self, columns: &mut [Vec<u32>], numbers: &[u32]) {
        T::write(self, columns, numbers);
    }

    fn read(columns: &mut [Column], bounds: &Bounds<'_>) -> Result<Self> {
        bounds.budget.charge(1, size_of::<T>())?;
        T::read(columns, bounds).map(Self::new)
    }
}

impl<T: Part> Part for Vec<T> {
    const COLUMNS: usize = 1 + T::COLUMNS;

    fn write(&self, columns: &mut [Vec<u32>], numbers: &[u32]) {
        columns[0].push(self.len() as u32);
        self.iter().for_each(|part| part.write(&mut columns[1..], numbers));
    }

    fn read(columns: &mut [Column], bounds: &Bounds<'_>) -> Result<Self> {
        let len = u32::read(columns, bounds)? as usize;
        // Every part takes a number from its first column.
        ensure!(len <= columns[1].len(), Malformed, "a list is longer than its columns");
        if len > 0 {
            bounds.budget.charge(len as u64, size_of::<T>())?;
        }
        let mut list = Self::with_capacity(len);
        for _ in 0..len {
            list.push(T::read(&mut columns[1..], bounds)?);
        }
        Ok(list)
    }
}

macro_rules! structs {
    ($($(#[$meta:meta])* $vis:vis struct $name:ident { $($(#[$doc:meta])* $field:ident: $ty:ty,)* })*) => {$(
        impl Part for $name {
            const COLUMNS: usize = 0 $(+ <$ty>::COLUMNS)*;

            fn write(&self, mut columns: &mut [Vec<u32>], numbers: &[u32]) {
                $(self.$field.write(take(&mut columns, <$ty>::COLUMNS), numbers);)*
            }

            fn read(mut columns: &mut [Column], bounds: &Bounds<'_>) -> Result<Self> {
                Ok(Self { $($field: <$ty>::read(take(&mut columns, <$ty>::COLUMNS), bounds)?,)* })
            }
        }
    )*};
}

summary_table!(structs);

fn take<'a, T>(columns: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    columns.split_off_mut(..count).expect("a part has the columns of all its fields")
}

/// Whether the module has a hash, and its summary.
type Content = (bool, Option<Summary>);

/// The page for a module that has a summary or a hash. `numbers` gives the number of each global in the file.
pub(crate) fn encode_summary(module: &Module, numbers: impl FnOnce() -> Vec<u32>) -> Option<Vec<u8>> {
    let (is_hashed, summary) = (module.last_riders().is_hashed, module.summary());
    (is_hashed || summary.is_some()).then(|| {
        let (mut columns, numbers) = (vec![Vec::new(); Content::COLUMNS], &numbers());
        (is_hashed, summary.is_some()).write(&mut columns, numbers);
        summary.iter().for_each(|summary| summary.write(&mut columns[2..], numbers));
        columns::encode(&columns)
    })
}

/// The riders that a page holds, in a file with this many globals.
pub(crate) fn decode_summary(page: &[u8], globals: usize, budget: &Budget) -> Result<Riders> {
    let mut columns: Vec<Column> =
        columns::decode(page, Content::COLUMNS, budget)?.into_iter().map(Vec::into_iter).collect();
    let (is_hashed, mut summary) = Content::read(&mut columns, &Bounds { globals, budget })?;
    ensure!(columns.iter().all(|column| column.len() == 0), Malformed, "a column has too many numbers");
    summary.as_mut().map_or(Ok(()), Summary::settle)?;
    Ok(Riders { summary: summary.map(Arc::new), is_hashed, ..Riders::default() })
}
