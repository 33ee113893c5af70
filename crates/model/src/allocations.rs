//! Counts heap allocations, thread by thread, so that "this frame allocated nothing" is measured.
//! What C libraries take from `malloc` themselves does not pass through here.

#![expect(unsafe_code, reason = "an allocator is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    // Constant and without a destructor, so that reaching it never allocates.
    static COUNT: Cell<u64> = const { Cell::new(0) };
}

/// The system's allocator, counted.
///
/// ```
/// # use hadal_model::allocations::{Counter, count};
/// #[global_allocator]
/// static ALLOCATOR: Counter = Counter;
///
/// let before = count();
/// std::hint::black_box(Box::new(1));
/// assert_eq!(count() - before, 1);
/// ```
pub struct Counter;

/// How often this thread has allocated or reallocated. Stays 0 unless [`Counter`] is installed.
pub fn count() -> u64 {
    COUNT.get()
}

// SAFETY: every call goes unchanged to the system's allocator, which keeps the contract.
unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        COUNT.set(count() + 1);
        // SAFETY: the caller's guarantees are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        COUNT.set(count() + 1);
        // SAFETY: the caller's guarantees are those that `System` asks for.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        COUNT.set(count() + 1);
        // SAFETY: `block` came from `System` with this layout.
        unsafe { System.realloc(block, layout, new_size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: `block` came from `System` with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}
