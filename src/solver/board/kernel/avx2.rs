//! The kernels on eight positions at once, for processors with AVX2.

#![allow(unsafe_code, reason = "a vector kernel")]

use std::arch::x86_64::*;

use super::{BATCH, Kernels, OptionBatch};
use crate::solver::board::geometry::Geometry;
use crate::solver::board::lanes::Lanes;

/// The kernels, if this processor can run them. Tested against [`Kernels::PORTABLE`].
pub fn kernels() -> Option<Kernels> {
    // SAFETY: the closures exist only if AVX2 was detected.
    is_x86_feature_detected!("avx2").then_some(Kernels {
        describe: |geometry, options, seeds, batch| unsafe {
            describe(geometry, options, seeds, batch)
        },
        estimate: |geometry, pieces| unsafe { estimate(geometry, pieces) },
    })
}

#[target_feature(enable = "avx2")]
fn describe(geometry: &Geometry, options: &[u64; BATCH], seeds: u64, batch: &mut OptionBatch) {
    super::describe::<Registers>(geometry, options, seeds, batch);
}

#[target_feature(enable = "avx2")]
fn estimate(geometry: &Geometry, pieces: &[u64; BATCH]) -> [u64; BATCH] {
    super::estimate::estimate::<Registers>(geometry, pieces)
}

/// Two registers, so that each hides the other's latency.
/// It is private, so its methods run only inside the two functions above.
#[derive(Clone, Copy)]
struct Registers(__m256i, __m256i);

/// Evaluates an expression of AVX2 intrinsics for each half of some pairs.
macro_rules! halves {
    ($($name:ident = $pair:expr),* => $body:expr) => {
        // SAFETY: AVX2 is present wherever a `Registers` is used, and no body touches memory.
        unsafe { Registers({ $(let $name = $pair.0;)* $body }, { $(let $name = $pair.1;)* $body }) }
    };
}

impl Registers {
    /// Looks up each byte in the sixteen bytes of `table`.
    #[inline(always)]
    fn look_up(self, table: u128) -> Self {
        let (low, high) = (table as i64, (table >> 64) as i64);
        halves!(a = self => _mm256_shuffle_epi8(_mm256_set_epi64x(high, low, high, low), a))
    }

    /// The low and the high four bits of each byte.
    #[inline(always)]
    fn nibbles(self) -> (Self, Self) {
        let mask = Self::splat(0x0f0f_0f0f_0f0f_0f0f);
        (self.and(mask), self.shr(4).and(mask))
    }
}

const NIBBLE_COUNTS: u128 = 0x0403_0302_0302_0201_0302_0201_0201_0100;
const NIBBLES_REVERSED: u128 = 0x0f07_0b03_0d05_0901_0e06_0a02_0c04_0800;

impl Lanes for Registers {
    const COUNT: usize = 8;

    inlined! {
        fn load(values: &[u64]) -> Self {
            let start = values[..Self::COUNT].as_ptr().cast();
            // SAFETY: AVX2 is present, and the slice holds the 64 bytes read.
            unsafe { Self(_mm256_loadu_si256(start), _mm256_loadu_si256(start.add(1))) }
        }

        fn store(self, values: &mut [u64]) {
            let start = values[..Self::COUNT].as_mut_ptr().cast();
            // SAFETY: AVX2 is present, and the slice holds the 64 bytes written.
            unsafe {
                _mm256_storeu_si256(start, self.0);
                _mm256_storeu_si256(start.add(1), self.1);
            }
        }

        fn any(self) -> bool {
            // SAFETY: AVX2 is present.
            unsafe {
                let either = _mm256_or_si256(self.0, self.1);
                _mm256_testz_si256(either, either) == 0
            }
        }

        fn splat(value: u64) -> Self { halves!(=> _mm256_set1_epi64x(value as i64)) }
        fn and(self, b: Self) -> Self { halves!(a = self, b = b => _mm256_and_si256(a, b)) }
        fn or(self, b: Self) -> Self { halves!(a = self, b = b => _mm256_or_si256(a, b)) }
        fn xor(self, b: Self) -> Self { halves!(a = self, b = b => _mm256_xor_si256(a, b)) }
        fn without(self, b: Self) -> Self { halves!(a = self, b = b => _mm256_andnot_si256(b, a)) }
        fn add(self, b: Self) -> Self { halves!(a = self, b = b => _mm256_add_epi64(a, b)) }
        fn sub(self, b: Self) -> Self { halves!(a = self, b = b => _mm256_sub_epi64(a, b)) }
        fn mul(self, b: Self) -> Self { halves!(a = self, b = b => _mm256_mul_epu32(a, b)) }
        fn above(self, b: Self) -> Self { halves!(a = self, b = b => _mm256_cmpgt_epi64(a, b)) }
        fn shr_each(self, b: Self) -> Self { halves!(a = self, b = b => _mm256_srlv_epi64(a, b)) }
        fn shr(self, count: u32) -> Self { self.shr_each(Self::splat(count.into())) }

        fn shl(self, count: u32) -> Self {
            halves!(a = self => _mm256_sllv_epi64(a, _mm256_set1_epi64x(count.into())))
        }

        fn count(self) -> Self {
            let (low, high) = self.nibbles();
            let bytes = low.look_up(NIBBLE_COUNTS).add(high.look_up(NIBBLE_COUNTS));
            halves!(a = bytes => _mm256_sad_epu8(a, _mm256_setzero_si256()))
        }

        fn reverse(self) -> Self {
            let (low, high) = self.nibbles();
            let bytes = low.look_up(NIBBLES_REVERSED << 4).or(high.look_up(NIBBLES_REVERSED));
            let (low, high) = (0x0001_0203_0405_0607, 0x0809_0a0b_0c0d_0e0f);
            halves!(a = bytes => _mm256_shuffle_epi8(a, _mm256_set_epi64x(high, low, high, low)))
        }
    }
}
