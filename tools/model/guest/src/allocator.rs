//! The C library's allocator, counted. The guest has one thread.

#![expect(unsafe_code, reason = "an allocator is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

static COUNT: AtomicU32 = AtomicU32::new(0);

struct Counted;

#[global_allocator]
static ALLOCATOR: Counted = Counted;

/// Allocations so far.
#[inline]
pub fn count() -> u32 {
    COUNT.load(Relaxed)
}

// SAFETY: every call goes unchanged to the system's allocator, which keeps the contract.
unsafe impl GlobalAlloc for Counted {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // Not `fetch_add`, whose cost would be charged to the stores that allocate.
        COUNT.store(count().wrapping_add(1), Relaxed);
        // SAFETY: the caller's guarantees are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: `block` came from `System` with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}
