//! States as keys of the memo. Most fit in one word, which needs no allocation.
//!
//! The top 4 bits hold how many numbers there are, and the numbers share the other 60 equally. So
//! `[3, 5]` is 2, then 3 in 30 bits, then 5 in 30 bits. Adding to a number adds to the word.

use std::hash::{Hash, Hasher};

use crate::game::State;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::solver) enum StateKey {
    Packed(u64),
    Wide(Box<[i64]>),
}

impl Hash for StateKey {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Packed(word) => hasher.write_u64(*word),
            Self::Wide(numbers) => numbers.hash(hasher),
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

impl StateKey {
    pub fn new(numbers: impl ExactSizeIterator<Item = i64> + Clone) -> Self {
        pack(numbers.clone()).map_or_else(|| Self::Wide(numbers.collect()), Self::Packed)
    }

    pub fn of(state: &[i64]) -> Self {
        Self::new(state.iter().copied())
    }

    fn numbers(&self) -> impl Iterator<Item = i64> {
        let (word, wide) = match self {
            Self::Packed(word) => (*word, &[][..]),
            Self::Wide(numbers) => (0, &numbers[..]),
        };
        let (width, bits) = ((word >> 60) as u32, BITS[(word >> 60) as usize]);
        let packed =
            (0..width).rev().map(move |at| (word >> (at * bits) & ((1 << bits) - 1)) as i64);
        packed.chain(wide.iter().copied())
    }

    pub fn state(&self) -> State {
        self.numbers().collect()
    }

    /// The sum of its numbers, without their signs.
    pub fn size(&self) -> u64 {
        self.numbers().fold(0, |sum, number| number.unsigned_abs().saturating_add(sum))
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
