//! States as keys of the memo. Most fit in one word, which needs no allocation.
//!
//! The top 4 bits hold how many numbers there are, and the numbers share the other 60 equally. So
//! `[3, 5]` is 2, then 3 in 30 bits, then 5 in 30 bits. Adding to a number adds to the word.
//!
//! Any other state is a string of bytes, with one byte for a small number and more for a large one.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use crate::game::State;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::solver) enum StateKey {
    Packed(u64),
    Wide(Box<[u8]>),
}

impl Hash for StateKey {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Packed(word) => hasher.write_u64(*word),
            Self::Wide(bytes) => hasher.write(bytes),
        }
    }
}

/// The bits for each number of a state, by its width.
const BITS: [u32; 16] = [0, 60, 30, 20, 15, 12, 10, 8, 7, 6, 6, 5, 5, 4, 4, 4];

/// `None` if the numbers do not fit.
#[inline]
pub(super) fn pack(numbers: impl ExactSizeIterator<Item = i64>) -> Option<u64> {
    let (width, mut word) = (numbers.len(), 0);
    let bits = *BITS.get(width)?;
    for number in numbers {
        if number as u64 >> bits != 0 {
            return None;
        }
        word = word << bits | number as u64;
    }
    Some((width as u64) << 60 | word)
}

/// Each number has its sign moved to its lowest bit, and is then cut into 7 bits for each byte. The
/// top bit of a byte says that another follows.
fn wide(numbers: impl ExactSizeIterator<Item = i64> + Clone) -> Box<[u8]> {
    if numbers.clone().fold(0, |all, number| all | number) as u64 >> 6 == 0 {
        return numbers.map(|number| (number << 1) as u8).collect();
    }
    let mut bytes = SmallVec::<[u8; 128]>::new();
    for number in numbers {
        let mut rest = (number << 1 ^ number >> 63) as u64;
        while rest >= 0x80 {
            bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        bytes.push(rest as u8);
    }
    bytes[..].into()
}

impl StateKey {
    #[inline]
    pub fn new(numbers: impl ExactSizeIterator<Item = i64> + Clone) -> Self {
        pack(numbers.clone()).map_or_else(|| Self::Wide(wide(numbers)), Self::Packed)
    }

    #[inline]
    pub fn of(state: &[i64]) -> Self {
        Self::new(state.iter().copied())
    }

    #[inline]
    fn for_each_number(&self, mut visit: impl FnMut(i64)) {
        match self {
            Self::Packed(word) => {
                let (width, bits) = ((word >> 60) as u32, BITS[(word >> 60) as usize]);
                for at in (0..width).rev() {
                    visit((word >> (at * bits) & ((1 << bits) - 1)) as i64);
                }
            }
            Self::Wide(bytes) => {
                for own in bytes.split_inclusive(|byte| byte & 0x80 == 0) {
                    let bits = own.iter().rfold(0, |high, byte| high << 7 | u64::from(byte & 0x7f));
                    visit((bits >> 1) as i64 ^ -((bits & 1) as i64));
                }
            }
        }
    }

    pub fn state(&self) -> State {
        let mut state = State::with_capacity(match self {
            Self::Packed(word) => (word >> 60) as usize,
            Self::Wide(bytes) => bytes.len(),
        });
        self.for_each_number(|number| state.push(number));
        state
    }

    /// The sum of its numbers, without their signs.
    pub fn size(&self) -> u64 {
        let mut sum = 0u64;
        self.for_each_number(|number| sum = sum.saturating_add(number.unsigned_abs()));
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_gives_back_its_state_at_every_edge_of_packing() {
        for width in 0..18 {
            for number in (0..63).flat_map(|bit| [(1 << bit) - 1, 1 << bit]).chain([-1, i64::MIN]) {
                let state: State =
                    (0..width).map(|at| if at % 3 == 1 { 0 } else { number }).collect();
                assert_eq!(StateKey::of(&state).state(), state);
            }
        }
    }
}
