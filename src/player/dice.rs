//! Randomness that repeats exactly on every platform.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};

use crate::game::{Fault, Move, Part, Position, Rule};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// One of a seed's many independent streams.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mixed = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(mixed ^ stream))
    }

    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform from 0 up to, but not including, `bound`; 0 if `bound` is.
    pub fn below(&mut self, bound: u128) -> u128 {
        self.0.random_range(0..bound.max(1))
    }

    /// Uniform, with both ends included.
    pub fn between(&mut self, low: u64, high: u64) -> u64 {
        low + self.below(u128::from(high - low) + 1) as u64
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.between(0, last as u64) as usize);
        }
    }

    /// Each legal move is as likely.
    pub fn any_move(&mut self, position: &Position) -> Result<Option<Move>, Fault> {
        let moves = position.moves()?;
        Ok(moves.get(self.below(moves.count())))
    }

    /// Three to five Nim piles of 1 to 9.
    pub fn nim(&mut self, rule: Rule) -> Position {
        let piles = (0..self.between(3, 5)).map(|_| self.between(1, 9)).collect();
        Position::single(Part::nim(piles), rule)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeded_draws_are_pinned() {
        let mut dice = Dice::new(1, 0);
        let draws: Vec<_> = (0..6).map(|_| dice.below(1000)).collect();
        assert_eq!(draws, [89, 915, 519, 748, 862, 581]);
    }
}
