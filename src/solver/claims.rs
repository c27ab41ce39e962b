//! What each thread of a search is working on. It is only a hint, so races do no harm.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Default)]
#[repr(align(64))]
struct Slot(AtomicU64);

/// Questions by their hashes, in a power of two of slots. One thread alone has no slots.
pub struct Claims<const SLOTS: usize>(Vec<Slot>);

impl<const SLOTS: usize> Claims<SLOTS> {
    pub fn new(threads: u64) -> Self {
        Self((0..if threads > 1 { SLOTS } else { 0 }).map(|_| Slot::default()).collect())
    }

    pub fn has_several_threads(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn is_claimed(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash
    }

    pub fn set(&self, hash: u64, claimed: bool) {
        self.slot(hash).store(if claimed { hash } else { 0 }, Relaxed);
    }

    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.0[(hash >> (64 - SLOTS.ilog2())) as usize].0
    }
}
