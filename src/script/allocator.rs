//! Counting memory by thread, so that a script is not charged for what others hold.

#![allow(unsafe_code, reason = "an allocator")]

#[cfg(not(target_env = "musl"))]
use std::alloc::System;
use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;

// musl's own allocator takes over ten times as long as glibc's for the small blocks of a script.
#[cfg(target_env = "musl")]
use mimalloc::MiMalloc as System;

thread_local! {
    // Constant and without a destructor, so using it never allocates and works during thread exit.
    static HELD: Cell<isize> = const { Cell::new(0) };
    #[cfg(test)]
    static ALLOCATED: Cell<u64> = const { Cell::new(0) };
}

/// Bytes that this thread has ever allocated: a measure of work that does not vary as time does.
#[cfg(test)]
pub(super) fn bytes_allocated() -> u64 {
    ALLOCATED.get()
}

/// Bytes that this thread has allocated, less those it has freed. Only differences mean anything.
#[inline]
pub(super) fn bytes_held() -> isize {
    HELD.get()
}

/// The bytes that a copy of this value allocates.
pub(super) fn clone_bytes<T: Clone>(value: &T) -> isize {
    let before = bytes_held();
    let _copy = std::hint::black_box(value.clone());
    bytes_held().wrapping_sub(before)
}

#[inline]
fn count(block: *mut u8, bytes: isize) -> *mut u8 {
    if !block.is_null() {
        HELD.set(HELD.get().wrapping_add(bytes));
        #[cfg(test)]
        ALLOCATED.set(ALLOCATED.get() + bytes.max(0) as u64);
    }
    block
}

/// The system's allocator with a count. Unless it is the global allocator, a script's memory is
/// checked only where one call asks for a great deal.
pub struct CountingAllocator;

// SAFETY: each method hands its arguments to `System` unchanged and returns its result, so the
// caller's guarantees and `System`'s carry over. Counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(unsafe { System.alloc(layout) }, layout.size() as isize)
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(unsafe { System.alloc_zeroed(layout) }, layout.size() as isize)
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let growth = size as isize - layout.size() as isize;
        count(unsafe { System.realloc(block, layout, size) }, growth)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(block, -(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }
}
