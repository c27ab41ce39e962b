//! How caches count their memory.

/// What the allocator adds to each block, roughly.
pub(super) const BLOCK: usize = 24;

/// A cache that can be dropped and filled again.
pub(super) trait Cache: Default {
    /// In bytes.
    fn memory(&self) -> u64;
}
