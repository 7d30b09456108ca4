//! Work that runs on rayon's threads where there are any, and gives the same results where there are none.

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

    /// How many parts to cut work into, where each part has a cost of its own.
    pub(crate) fn parts(self) -> usize {
        #[cfg(feature = "threads")]
        if self.is_parallel {
            return 2 * rayon::current_num_threads();
        }
        1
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

    pub(crate) fn join<A: Send, B: Send>(self, a: impl FnOnce() -> A + Send, b: impl FnOnce() -> B + Send) -> (A, B) {
        #[cfg(feature = "threads")]
        if self.is_parallel {
            return rayon::join(a, b);
        }
        (a(), b())
    }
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
