//! Sets of vertices, as bits.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

/// The words in the widest set.
pub const MOST_WORDS: usize = 4;

/// A set of numbers below `64 * WORDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VertexSet<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> VertexSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    inlined! {
        pub fn only(vertex: usize) -> Self {
            Self(from_fn(|word| u64::from(WORDS == 1 || word == vertex / 64) << (vertex % 64)))
        }

        pub fn below(limit: usize) -> Self {
            Self(from_fn(|word| !u64::MAX.unbounded_shl(limit.saturating_sub(64 * word) as u32)))
        }

        pub fn with(self, vertex: usize) -> Self { self | Self::only(vertex) }
        pub fn without(self, vertex: usize) -> Self { self - Self::only(vertex) }
        pub fn has(self, vertex: usize) -> bool { self.meets(Self::only(vertex)) }
        pub fn meets(self, other: Self) -> bool { !(self & other).is_empty() }
        pub fn is_empty(self) -> bool { self.0.iter().fold(0, |any, word| any | word) == 0 }
        pub fn size(self) -> u32 { self.0.iter().map(|word| word.count_ones()).sum() }

        pub fn lowest(self) -> Option<usize> { self.into_iter().next() }
    }
}

#[derive(Clone)]
pub struct VertexIter<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Iterator for VertexIter<WORDS> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        for (index, word) in self.0.iter_mut().enumerate() {
            if *word != 0 {
                let bit = word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(64 * index + bit);
            }
        }
        None
    }
}

impl<const WORDS: usize> IntoIterator for VertexSet<WORDS> {
    type Item = usize;
    type IntoIter = VertexIter<WORDS>;

    fn into_iter(self) -> VertexIter<WORDS> {
        VertexIter(self.0)
    }
}

impl<const WORDS: usize> FromIterator<usize> for VertexSet<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(vertices: I) -> Self {
        vertices.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<const WORDS: usize> BitAnd for VertexSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> BitOr for VertexSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> Sub for VertexSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }
}
