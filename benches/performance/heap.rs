//! An allocator that counts only when asked to, so that a timed run pays one untaken branch for each call.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};

static IS_COUNTING: AtomicBool = AtomicBool::new(false);
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

/// Bytes of heap, beyond what was in use before.
pub struct Usage {
    /// Held by the result.
    pub held: isize,
    pub peak: isize,
}

pub fn count<T>(work: impl FnOnce() -> T) -> (T, Usage) {
    HELD.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    IS_COUNTING.store(true, Relaxed);
    let result = work();
    IS_COUNTING.store(false, Relaxed);
    (result, Usage { held: HELD.load(Relaxed), peak: PEAK.load(Relaxed) })
}

/// With glibc's header and rounding, since LLVM's figure from `mallinfo2` includes them.
fn chunk_size(size: usize) -> isize {
    if size == 0 { 0 } else { (size + 8).next_multiple_of(16).max(32) as isize }
}

#[inline]
fn resize(old: usize, new: usize) {
    if IS_COUNTING.load(Relaxed) {
        let change = chunk_size(new) - chunk_size(old);
        PEAK.fetch_max(HELD.fetch_add(change, Relaxed) + change, Relaxed);
    }
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        resize(0, layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        resize(0, layout.size());
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        resize(layout.size(), size);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        resize(layout.size(), 0);
        unsafe { System.dealloc(block, layout) }
    }
}
