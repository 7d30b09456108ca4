//! Work that runs on rayon's threads where there are any, and gives the same results where there are none.

use std::sync::atomic::{AtomicUsize, Ordering};

/// Whether to use threads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Workers {
    #[cfg_attr(not(feature = "threads"), allow(dead_code))]
    is_parallel: bool,
}

impl Workers {
    /// Small work stays on the caller's thread, and never starts a pool.
    pub(crate) fn new(is_large: bool) -> Self {
        #[cfg(feature = "threads")]
        let is_large = is_large && has_pool() && rayon::current_num_threads() > 1;
        Self { is_parallel: is_large }
    }

    pub(crate) fn threads(self) -> usize {
        #[cfg(feature = "threads")]
        if self.is_parallel {
            return rayon::current_num_threads();
        }
        1
    }

    /// Cuts items into few parts, for work where each part has a cost of its own.
    pub(crate) fn cut<T>(self, items: &[T]) -> Vec<&[T]> {
        let parts = if self.threads() > 1 { 2 * self.threads() } else { 1 };
        items.chunks(items.len().div_ceil(parts).max(1)).collect()
    }

    /// Maps in order. Each thread's run of items shares a state from `init`.
    pub(crate) fn map<T: Send, S, R: Send>(
        self,
        items: Vec<T>,
        init: impl Fn() -> S + Send + Sync,
        work: impl Fn(&mut S, T) -> R + Send + Sync,
    ) -> Vec<R> {
        #[cfg(feature = "threads")]
        if self.is_parallel {
            use rayon::prelude::*;
            // Short runs, so that a thread that falls idle always finds some to take.
            return items.into_par_iter().with_max_len(8).map_init(init, work).collect();
        }
        let mut state = init();
        items.into_iter().map(|item| work(&mut state, item)).collect()
    }

    /// As `map`, for a few long tasks, of which no two should wait for one thread.
    pub(crate) fn each<T: Send, R: Send>(self, tasks: Vec<T>, work: impl Fn(T) -> R + Send + Sync) -> Vec<R> {
        #[cfg(feature = "threads")]
        if self.is_parallel {
            use rayon::prelude::*;
            return tasks.into_par_iter().with_max_len(1).map(work).collect();
        }
        tasks.into_iter().map(work).collect()
    }

    /// As `each`, but the tasks are started in their order, so that a long one should come first.
    pub(crate) fn in_turn<T: Sync, R: Send>(self, tasks: &[T], work: impl Fn(&T) -> R + Send + Sync) -> Vec<R> {
        let next = AtomicUsize::new(0);
        let take = || Some(next.fetch_add(1, Ordering::Relaxed)).and_then(|at| Some((at, work(tasks.get(at)?))));
        let done = self.each(vec![(); self.threads()], |()| std::iter::from_fn(take).collect::<Vec<_>>());
        let mut done: Vec<(usize, R)> = done.into_iter().flatten().collect();
        done.sort_unstable_by_key(|task| task.0);
        done.into_iter().map(|task| task.1).collect()
    }

    /// As `join`, where the first must run on the caller's thread.
    pub(crate) fn overlap<A, B: Send>(self, here: impl FnOnce() -> A, elsewhere: impl FnOnce() -> B + Send) -> (A, B) {
        #[cfg(feature = "threads")]
        if self.is_parallel {
            let mut other = None;
            let own = rayon::in_place_scope(|scope| {
                scope.spawn(|_| other = Some(elsewhere()));
                here()
            });
            return (own, other.expect("a scope waits for its work"));
        }
        (here(), elsewhere())
    }

    pub(crate) fn join<A: Send, B: Send>(self, a: impl FnOnce() -> A + Send, b: impl FnOnce() -> B + Send) -> (A, B) {
        #[cfg(feature = "threads")]
        if self.is_parallel {
            return rayon::join(a, b);
        }
        (a(), b())
    }
}

/// Cuts items into runs, each of which ends once it has this much weight.
pub(crate) fn runs<T>(items: &[T], enough: usize, weight: impl Fn(&T) -> usize) -> Vec<&[T]> {
    let mut sum = 0;
    let is_last = |item: &T| {
        sum = if sum >= enough { 0 } else { sum } + weight(item);
        sum >= enough
    };
    items.split_inclusive(is_last).collect()
}

/// Starts rayon's global pool unless the caller is in another. Rayon itself would panic where no thread can start.
#[cfg(feature = "threads")]
fn has_pool() -> bool {
    static HAS_GLOBAL_POOL: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        // The error has no source if the pool is there already.
        let outcome = rayon::ThreadPoolBuilder::new().build_global();
        outcome.err().is_none_or(|error| std::error::Error::source(&error).is_none())
    });
    // On WebAssembly rayon falls back to the caller's thread, which a failed attempt here would prevent.
    cfg!(target_family = "wasm") || rayon::current_thread_index().is_some() || *HAS_GLOBAL_POOL
}
