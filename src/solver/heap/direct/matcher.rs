//! Which of eight values occur among the nim-sums of two runs of values.
//!
//! Each value that is sought has a *slot*, which is one bit of a byte. A *nibble* is four bits of a
//! value, and each of the four nibbles has a table from its 16 values to slots. So seeking 0x0012
//! in slot 0 sets bit 0 of entries 2, 1, 0 and 0 of the four tables. Looking up a nim-sum's nibbles
//! and taking the AND gives the slots that hold it. The test below checks against a plain search.

#![allow(unsafe_code, reason = "a vector kernel")]

use crate::solver::heap::vector::Instructions;

/// Values that are sought at once.
pub const SLOTS: usize = 8;
/// The length of every run is a multiple of this.
pub const LANES: usize = 32;

/// Some 16-bit values, as their low bytes and their high bytes.
pub type ValueRun<'a> = [&'a [u8]; 2];

/// The values that are sought, one to a slot.
#[derive(Debug, Default)]
pub struct ValueMatcher {
    /// Bit s of entry `[i][x]` says that the value in slot s has x as its nibble i.
    nibbles: [[u8; 16]; 4],
}

impl ValueMatcher {
    /// Puts a value in an empty slot, or takes it out again.
    pub fn toggle(&mut self, slot: usize, value: usize) {
        for (place, table) in self.nibbles.iter_mut().enumerate() {
            table[value >> (4 * place) & 15] ^= 1 << slot;
        }
    }

    /// The slots whose value is the nim-sum of two values at the same place in the runs.
    /// Every value, sought or in a run, is below `bound`.
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub fn find(
        &self,
        left: ValueRun,
        right: ValueRun,
        bound: usize,
        instructions: Instructions,
    ) -> u8 {
        #[cfg(target_arch = "x86_64")]
        if instructions.avx2() {
            // SAFETY: the processor has AVX2, which is all that `find` enables.
            return unsafe {
                if bound <= 1 << 12 {
                    avx2::find::<3>(&self.nibbles, left, right)
                } else {
                    avx2::find::<4>(&self.nibbles, left, right)
                }
            };
        }
        self.find_portably(left, right)
    }

    fn find_portably(&self, left: ValueRun, right: ValueRun) -> u8 {
        let mut found = 0;
        for slot in 0..SLOTS {
            let nibble =
                |place: usize| self.nibbles[place].iter().position(|slots| slots >> slot & 1 == 1);
            let byte = |place| Some((nibble(place)? | nibble(place + 1)? << 4) as u8);
            if let (Some(low), Some(high)) = (byte(0), byte(2)) {
                let lows = left[0].iter().zip(right[0]).map(|(left, right)| left ^ right ^ low);
                let highs = left[1].iter().zip(right[1]).map(|(left, right)| left ^ right ^ high);
                let least =
                    lows.zip(highs).fold(u8::MAX, |least, (low, high)| least.min(low | high));
                found |= u8::from(least == 0) << slot;
            }
        }
        found
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{LANES, ValueRun};

    /// `ValueMatcher::find_portably`, by one byte shuffle for each of the first `NIBBLES` nibbles.
    #[target_feature(enable = "avx2")]
    pub fn find<const NIBBLES: usize>(
        nibbles: &[[u8; 16]; 4],
        left: ValueRun,
        right: ValueRun,
    ) -> u8 {
        let table = |place: usize| {
            // SAFETY: the table is 16 readable bytes, and the load needs no alignment.
            _mm256_broadcastsi128_si256(unsafe { _mm_loadu_si128(nibbles[place].as_ptr().cast()) })
        };
        let load = |bytes: &[u8; LANES]| {
            // SAFETY: these are 32 readable bytes, and the load needs no alignment.
            unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) }
        };
        let look_up = |place, bytes| {
            let lower = _mm256_and_si256(bytes, _mm256_set1_epi8(15));
            let upper = _mm256_and_si256(_mm256_srli_epi16(bytes, 4), _mm256_set1_epi8(15));
            _mm256_and_si256(
                _mm256_shuffle_epi8(table(place), lower),
                _mm256_shuffle_epi8(table(place + 1), upper),
            )
        };
        let pairs = |byte: usize| left[byte].as_chunks().0.iter().zip(right[byte].as_chunks().0);

        let mut found = _mm256_setzero_si256();
        for (low, high) in pairs(0).zip(pairs(1)) {
            let low = look_up(0, _mm256_xor_si256(load(low.0), load(low.1)));
            let high = _mm256_xor_si256(load(high.0), load(high.1));
            let high =
                if NIBBLES == 3 { _mm256_shuffle_epi8(table(2), high) } else { look_up(2, high) };
            found = _mm256_or_si256(found, _mm256_and_si256(low, high));
        }
        let found = _mm_or_si128(_mm256_castsi256_si128(found), _mm256_extracti128_si256(found, 1));
        let found = _mm_cvtsi128_si64(found) | _mm_extract_epi64(found, 1);
        [32, 16, 8].into_iter().fold(found, |found, shift| found | found >> shift) as u8
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn both_paths_find_exactly_the_values_that_occur() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for bound in [64, 256, 1 << 12, 1 << 13, 1 << 16].repeat(40) {
            let len = LANES * random.random_range(1..6);
            let runs: [Vec<usize>; 2] =
                [(); 2].map(|()| (0..len).map(|_| random.random_range(0..bound)).collect());
            let sums: Vec<_> =
                runs[0].iter().zip(&runs[1]).map(|(left, right)| left ^ right).collect();
            let (mut matcher, mut expected) = (ValueMatcher::default(), 0);
            for slot in 0..random.random_range(0..=SLOTS) {
                // A sum, or a value one bit away from it.
                let value =
                    sums[random.random_range(0..len)] ^ ((1 << random.random_range(0..24)) % bound);
                matcher.toggle(slot, value);
                expected |= u8::from(sums.contains(&value)) << slot;
            }
            let [left, right] = runs.map(|run| {
                [0, 8]
                    .map(|shift| run.iter().map(|value| (value >> shift) as u8).collect::<Vec<_>>())
            });
            for wide in [false, true] {
                let found = matcher.find(
                    [&left[0], &left[1]],
                    [&right[0], &right[1]],
                    bound,
                    Instructions::new(wide),
                );
                assert_eq!(found, expected);
            }
        }
    }
}
