//! Bounds on what untrusted input may make the crate do.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{Error, Result, ensure, error};

/// Bounds on what loading or importing accepts. The defaults are far above real modules.
///
/// ```
/// let limits = irpack::Limits::default().with_decoded_bytes(64 << 20);
/// assert_eq!(limits.decoded_bytes(), 64 << 20);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    decoded_bytes: u64,
    decoded_ratio: u64,
    expanded_size: u64,
    count: u64,
    nesting: u64,
}

/// What any input may decode to, however short it is.
const DECODED_ALLOWANCE: u64 = 64 << 20;

/// What a word's index can name, so no limit raises it.
const MAX_COUNT: u64 = 1 << 27;

macro_rules! limits {
    ($($(#[$doc:meta])* $name:ident, $setter:ident, $flag:literal = $default:expr;)*) => {
        impl Default for Limits {
            fn default() -> Self {
                Self { $($name: $default),* }
            }
        }

        impl Limits {
            $(
                $(#[$doc])*
                pub fn $name(&self) -> u64 {
                    self.$name
                }

                #[doc = concat!("Sets [`", stringify!($name), "`](Self::", stringify!($name), ").")]
                #[must_use]
                pub fn $setter(mut self, limit: u64) -> Self {
                    self.$name = limit;
                    self
                }
            )*
        }

        /// The errors for passing each limit.
        pub(crate) mod exceeded {
            use super::{Error, error};
            $(
                #[cold]
                pub(crate) fn $name(what: &str, limit: u64) -> Error {
                    error!(
                        LimitExceeded,
                        "{what} is past the limit `{}` of {limit}; raise it with Limits::{} or {}",
                        stringify!($name), stringify!($setter), $flag
                    )
                }
            )*
        }
    };
}

limits! {
    /// The most memory that one input may decode to. The default is 16 GiB.
    decoded_bytes, with_decoded_bytes, "--max-decoded-bytes" = 16 << 30;
    /// The most memory that an input may decode to for each of its own bytes, after the first 64 MiB.
    /// The default is 1,024.
    decoded_ratio, with_decoded_ratio, "--max-decoded-ratio" = 1024;
    /// The most leaves in all that a module's text repeats at each use: types, constants, attributes, expressions,
    /// and names and strings, of which eight bytes are one leaf. The default is 2^32.
    expanded_size, with_expanded_size, "--max-expanded-size" = 1 << 32;
    /// The most entries in one table: types, constants, nodes, globals, or one function's instructions.
    /// The default is 2^27, which is also the most that the model holds.
    count, with_count, "--max-count" = MAX_COUNT;
    /// The deepest nesting of types and of constants. Chains of metadata have no limit. The default is 2^20.
    nesting, with_nesting, "--max-nesting" = 1 << 20;
}

impl Limits {
    /// Checks the length of a table.
    pub(crate) fn check_count(&self, what: &str, count: u64) -> Result<usize> {
        ensure!(count <= MAX_COUNT, LimitExceeded, "there are {count} {what}, and a module holds at most {MAX_COUNT}");
        if count > self.count {
            Err(exceeded::count(&format!("the number of {what}"), self.count))
        } else {
            Ok(count as usize)
        }
    }
}

/// The memory that decoding one input may still take. Decoders charge it before they allocate.
#[derive(Debug)]
pub(crate) struct Budget {
    spent: AtomicU64,
    allowed: u64,
    limits: Limits,
}

impl Budget {
    pub(crate) fn new(limits: Limits, input_len: u64) -> Self {
        let proportional = input_len.saturating_mul(limits.decoded_ratio).saturating_add(DECODED_ALLOWANCE);
        Self { spent: AtomicU64::new(0), allowed: proportional.min(limits.decoded_bytes).min(1 << 60), limits }
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// One of some equal parts of what is left, for work that may be thrown away.
    pub(crate) fn part(&self, parts: usize) -> Self {
        let allowed = self.allowed.saturating_sub(self.spent()) / parts as u64;
        Self { spent: AtomicU64::new(0), allowed, limits: self.limits }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent.load(Ordering::Relaxed)
    }

    /// Charges for `count` items of `size` bytes. Atomic, so charge by the table and not by the entry.
    #[inline]
    pub(crate) fn charge(&self, count: u64, size: usize) -> Result<()> {
        let bytes = count.saturating_mul(size as u64);
        if bytes > self.allowed || self.spent.fetch_add(bytes, Ordering::Relaxed).saturating_add(bytes) > self.allowed {
            return Err(self.exhausted());
        }
        Ok(())
    }

    #[cold]
    fn exhausted(&self) -> Error {
        if self.allowed == self.limits.decoded_bytes {
            exceeded::decoded_bytes("the decoded size", self.limits.decoded_bytes)
        } else {
            exceeded::decoded_ratio("the decoded size for each byte of input", self.limits.decoded_ratio)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_count_that_the_model_holds_is_worth_raising_the_limit_for() {
        let message = |count| Limits::default().with_count(10).check_count("types", count).unwrap_err().to_string();
        assert!(message(11).contains("raise it with Limits::with_count"));
        assert_eq!(message(MAX_COUNT + 1), "there are 134217729 types, and a module holds at most 134217728");
    }
}
