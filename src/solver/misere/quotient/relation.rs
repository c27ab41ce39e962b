//! A symmetric relation on small numbers, as rows of bits.

use crate::solver::bits::insert;

/// A symmetric relation on the numbers below a bound that can grow.
#[derive(Default)]
pub struct Relation {
    /// Words in a row.
    stride: usize,
    words: Vec<u64>,
}

impl Relation {
    /// The bytes that `grow` would newly allocate.
    pub fn growth(&self, bound: usize) -> usize {
        if bound <= 64 * self.stride { 0 } else { Self::stride_for(bound).pow(2) * 64 * 8 }
    }

    fn stride_for(bound: usize) -> usize {
        (bound + bound / 3).div_ceil(64)
    }

    /// Copying a large relation takes a good part of a second, so `go_on` is asked along the way.
    /// If it fails, nothing has changed.
    pub fn grow<E>(&mut self, bound: usize, go_on: impl Fn() -> Result<(), E>) -> Result<(), E> {
        if bound > 64 * self.stride {
            let stride = Self::stride_for(bound);
            let mut words = vec![0; 64 * stride * stride];
            let rows = words.chunks_mut(stride).zip(self.words.chunks(self.stride.max(1)));
            for (index, (new, old)) in rows.enumerate() {
                if index % 256 == 255 {
                    go_on()?;
                }
                new[..old.len()].copy_from_slice(old);
            }
            *self = Self { stride, words };
        }
        Ok(())
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.words[..])
    }

    /// The set of all that are related to `a`.
    pub fn row(&self, a: usize) -> &[u64] {
        &self.words[a * self.stride..][..self.stride]
    }

    pub fn relate(&mut self, a: usize, b: usize) {
        insert(&mut self.words[a * self.stride..], b);
        insert(&mut self.words[b * self.stride..], a);
    }
}
