//! The kernel on one register of 256 positions, for processors with AVX2.

#![allow(unsafe_code, reason = "a vector kernel")]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{ChunkJob, Kernel};
use crate::solver::census::word::{FILLED, PositionSet, WordLanes};

/// The kernel, if this processor can run it.
pub fn kernel() -> Option<Kernel> {
    let is_able = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    // SAFETY: the closure exists only if the features that it needs were detected.
    is_able.then_some(|job| unsafe { solve(job) })
}

/// Private, so that only [`solve`] can run its methods.
#[derive(Clone, Copy)]
struct Vector(__m256i);

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn solve(job: ChunkJob) -> u64 {
    job.solve::<Vector>()
}

// SAFETY, for each block below: the methods run only inside `solve`, which requires AVX2.
// `PositionSet` and `__m256i` are both 32 bytes for which every bit pattern is valid.
impl WordLanes for Vector {
    inlined! {
        fn load(word: PositionSet) -> Self {
            Self(unsafe { transmute::<PositionSet, __m256i>(word) })
        }
        fn store(self) -> PositionSet { unsafe { transmute::<__m256i, PositionSet>(self.0) } }
        fn or(self, other: Self) -> Self { Self(unsafe { _mm256_or_si256(self.0, other.0) }) }
        fn without(self, b: Self) -> Self { Self(unsafe { _mm256_andnot_si256(b.0, self.0) }) }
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
