//! How caches count their memory.

/// What the allocator adds to each block, roughly.
pub(super) const BLOCK: usize = 24;

/// A cache that can be dropped and filled again.
pub trait SolverCache: Default {
    /// In bytes.
    fn memory(&self) -> u64;
}

impl SolverCache for () {
    fn memory(&self) -> u64 {
        0
    }
}

/// The bytes that a vector holds.
pub fn bytes<T>(vector: &Vec<T>) -> u64 {
    (vector.capacity() * size_of::<T>()) as u64
}
