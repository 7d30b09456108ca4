//! Starting the threads that the command and the library share.

use std::sync::Once;

use rayon::ThreadPoolBuilder;

/// Starts `jobs` threads, or one for each core, unless an earlier call has. The main thread does the work itself if
/// one is asked for, or if they cannot start.
pub fn start(jobs: Option<u16>) {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        let start_all = || ThreadPoolBuilder::new().num_threads(jobs.unwrap_or(0).into()).build_global();
        if jobs == Some(1) || start_all().is_err() {
            // Rayon gives work to the pool of the thread that asks, so this one must last.
            std::mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
        }
    });
}
