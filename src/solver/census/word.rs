//! Sets of 256 positions that differ only in eight squares, one bit for each position.

#![allow(unsafe_code, reason = "a vector kernel")]

/// How many squares vary within a word.
pub const LANE_SQUARES: usize = 8;

/// Entry `s` marks the bits of a `u64` whose index has bit `s` set.
const FILLED: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

/// A word as it is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct PositionSet(pub [u64; 4]);

impl PositionSet {
    /// The word whose first `count` bits are set.
    pub fn first(count: usize) -> Self {
        Self(std::array::from_fn(|part| {
            !u64::MAX.unbounded_shl(count.saturating_sub(part * 64) as u32)
        }))
    }

    #[inline(always)]
    pub fn count(self) -> u64 {
        self.0.iter().map(|part| u64::from(part.count_ones())).sum()
    }
}

/// A word as it is computed with. [`PositionSet`] itself is the portable version.
pub trait WordLanes: Copy {
    fn load(word: PositionSet) -> Self;
    fn store(self) -> PositionSet;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn same(self, other: Self) -> bool;
    /// The positions of `self` that lack this lane square, with the square added.
    fn with_square(self, square: usize) -> Self;
}

impl WordLanes for PositionSet {
    #[inline(always)]
    fn load(word: PositionSet) -> Self {
        word
    }

    #[inline(always)]
    fn store(self) -> PositionSet {
        self
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|part| self.0[part] | other.0[part]))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|part| self.0[part] & !other.0[part]))
    }

    #[inline(always)]
    fn same(self, other: Self) -> bool {
        self == other
    }

    #[inline(always)]
    fn with_square(self, square: usize) -> Self {
        let [a, b, c, _] = self.0;
        Self(match square {
            0..6 => self.0.map(|part| part << (1 << square) & FILLED[square]),
            6 => [0, a, 0, c],
            _ => [0, 0, a, b],
        })
    }
}

#[cfg(target_arch = "x86_64")]
pub mod avx2 {
    use super::{FILLED, PositionSet, WordLanes};
    use std::arch::x86_64::*;
    use std::mem::transmute;

    /// Private, so that only [`solve`] can run its methods.
    #[derive(Clone, Copy)]
    struct Vector(__m256i);

    #[target_feature(enable = "avx2,bmi1,popcnt")]
    pub fn solve(job: super::super::chunk::ChunkJob) -> u64 {
        job.solve::<Vector>()
    }

    // SAFETY, for each block below: the methods run only inside `solve`, which requires AVX2.
    // `PositionSet` and `__m256i` are both 32 bytes for which every bit pattern is valid.
    impl WordLanes for Vector {
        #[inline(always)]
        fn load(word: PositionSet) -> Self {
            Self(unsafe { transmute::<PositionSet, __m256i>(word) })
        }

        #[inline(always)]
        fn store(self) -> PositionSet {
            unsafe { transmute::<__m256i, PositionSet>(self.0) }
        }

        #[inline(always)]
        fn or(self, other: Self) -> Self {
            Self(unsafe { _mm256_or_si256(self.0, other.0) })
        }

        #[inline(always)]
        fn without(self, other: Self) -> Self {
            Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
        }

        #[inline(always)]
        fn same(self, other: Self) -> bool {
            unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, other.0)) == -1 }
        }

        #[inline(always)]
        fn with_square(self, square: usize) -> Self {
            Self(unsafe {
                match square {
                    0..3 => _mm256_and_si256(
                        _mm256_sll_epi64(self.0, _mm_cvtsi32_si128(1 << square)),
                        _mm256_set1_epi64x(FILLED[square] as i64),
                    ),
                    3 => _mm256_slli_epi16::<8>(self.0),
                    4 => _mm256_slli_epi32::<16>(self.0),
                    5 => _mm256_slli_epi64::<32>(self.0),
                    6 => _mm256_bslli_epi128::<8>(self.0),
                    _ => _mm256_permute2x128_si256::<0x08>(self.0, self.0),
                }
            })
        }
    }
}
