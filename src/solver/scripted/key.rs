//! States as keys of the memo. Most fit in one word, which needs no allocation.
//!
//! The top 4 bits hold how many numbers there are, and the numbers share the other 60 equally. So
//! `[3, 5]` is 2, then 3 in 30 bits, then 5 in 30 bits. Adding to a number adds to the word.
//!
//! Any other state is a string of bytes: its width, and then its numbers. A small one takes one byte.

use std::hash::{Hash, Hasher};

use crate::game::State;
use crate::solver::cache::BLOCK;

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
    let (width, mut word, mut all) = (numbers.len(), 0, 0);
    let bits = *BITS.get(width)?;
    for number in numbers {
        all |= number as u64;
        word = word << bits | number as u64;
    }
    (all >> bits == 0).then_some((width as u64) << 60 | word)
}

pub(super) fn unpack(word: u64) -> impl Iterator<Item = i64> {
    let (width, bits) = ((word >> 60) as u32, BITS[(word >> 60) as usize]);
    (0..width).rev().map(move |at| (word >> (at * bits) & ((1 << bits) - 1)) as i64)
}

/// Each number has its sign moved to its lowest bit, and is then cut into 7 bits for each byte. The
/// top bit of a byte says that another follows.
#[inline]
pub(super) fn write_bytes(
    numbers: impl ExactSizeIterator<Item = i64> + Clone,
    bytes: &mut Vec<u8>,
) {
    let width = numbers.len() as i64;
    bytes.clear();
    if numbers.clone().fold(width, |all, number| all | number) >> 6 == 0 {
        bytes.push((width << 1) as u8);
        return bytes.extend(numbers.map(|number| (number << 1) as u8));
    }
    for number in [width].into_iter().chain(numbers) {
        let mut rest = (number << 1 ^ number >> 63) as u64;
        while rest >= 0x80 {
            bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        bytes.push(rest as u8);
    }
}

/// The state with which these bytes begin.
pub(super) fn read_bytes(bytes: &[u8]) -> impl Iterator<Item = i64> {
    let mut numbers = bytes.split_inclusive(|byte| byte & 0x80 == 0).map(|own| {
        let bits = own.iter().rfold(0, |high, byte| high << 7 | u64::from(byte & 0x7f));
        (bits >> 1) as i64 ^ -((bits & 1) as i64)
    });
    let width = numbers.next().unwrap_or(0);
    numbers.take(width as usize)
}

/// The sum of a state's numbers, without their signs.
pub(super) fn size(numbers: impl Iterator<Item = i64>) -> u64 {
    numbers.fold(0, |sum, number| number.unsigned_abs().saturating_add(sum))
}

impl StateKey {
    #[inline]
    pub fn new(numbers: impl ExactSizeIterator<Item = i64> + Clone) -> Self {
        pack(numbers.clone()).map(Self::Packed).unwrap_or_else(|| {
            let mut bytes = Vec::with_capacity(1 + numbers.len());
            write_bytes(numbers, &mut bytes);
            Self::Wide(bytes.into())
        })
    }

    pub fn of(state: &[i64]) -> Self {
        Self::new(state.iter().copied())
    }

    pub fn state(&self) -> State {
        match self {
            Self::Packed(word) => unpack(*word).collect(),
            Self::Wide(bytes) => read_bytes(bytes).collect(),
        }
    }

    pub fn heap_bytes(&self) -> usize {
        if let Self::Wide(bytes) = self { bytes.len() + BLOCK } else { 0 }
    }

    pub fn size(&self) -> u64 {
        match self {
            Self::Packed(word) => size(unpack(*word)),
            Self::Wide(bytes) => size(read_bytes(bytes)),
        }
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
